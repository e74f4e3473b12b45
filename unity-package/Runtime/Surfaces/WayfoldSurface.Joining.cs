using System.Linq;
using UnityEngine;

namespace Wayfold.Unity
{
    // Surfaces that join are pieces of a shared surface with no ground of its own, so that any of them can go.
    public sealed partial class WayfoldSurface
    {
        /// <summary>The widest gap between the floors of two surfaces that join, in metres.</summary>
        private const float JoinDistance = 0.01f;

        private readonly PlacedPiece membership = new PlacedPiece();

        /// <summary>It outlasts a script reload.</summary>
        private bool isShared;

        /// <summary>
        /// Whether it becomes one navmesh with the other surfaces that have this set and the same up axis, wherever their
        /// floors meet. Their agents then avoid each other, whatever their types. It no longer carries agents when it moves.
        /// </summary>
        public bool joinsOthers { get => m_JoinsOthers; set => Set(ref m_JoinsOthers, value); }

        /// <summary>The surface that holds its ground: itself, unless it has joined others.</summary>
        internal WayfoldSurface Host => membership.Home is null ? this : membership.Home;

        internal bool IsMadeByWayfold => isShared || IsInstance;

        internal bool IsShared => isShared;

        internal override void LeaveSurface(WayfoldSurface leaving) => membership.LeaveSurface(leaving);

        private void Join()
        {
            bool hasGround = m_NavMeshData != null && m_NavMeshData.Meshes.Count > 0 && !isRemoved;
            membership.Place(hasGround ? FindShared() : null, hasGround ? m_NavMeshData.Meshes : null, transform, JoinDistance);
        }

        internal WayfoldSurface FindShared()
        {
            // Degrees. The library refuses a piece that is tilted by much more.
            const float MaxTilt = 0.01f;
            Vector3 UpOf(WayfoldSurface surface) => surface.transform.rotation * surface.Tilt * Vector3.up;
            WayfoldSurface shared = WayfoldWorld.Members(Stage.Surfaces).OfType<WayfoldSurface>()
                .FirstOrDefault(other => other.isShared && other.IsFlat == IsFlat && (UpOf(other) - UpOf(this)).magnitude < MaxTilt * Mathf.Deg2Rad);
            if (shared == null)
            {
                bool isLevel = (UpOf(this) - Tilt * Vector3.up).magnitude < MaxTilt * Mathf.Deg2Rad;
                shared = Holders.Add<WayfoldSurface>("Joined Surfaces", Vector3.zero, isLevel ? Quaternion.identity : transform.rotation);
                (shared.isShared, shared.m_UseGeometry) = (true, m_UseGeometry);
            }
            return shared;
        }

        /// <summary>The shared surface outlasts the level, so its agents are told which part of it has gone for good.</summary>
        private protected override void OnDestroy()
        {
            if (membership.LastHome is WayfoldSurface shared && shared != null)
            {
                Bounds gone = membership.Reach;
                WayfoldWorld.Tell(member => (member as WayfoldAgent)?.ForgetOrderWithin(shared, gone));
            }
        }
    }
}

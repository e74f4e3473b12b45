using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// A part of a level with a navmesh of its own, such as a room. It stands for <c>NavMesh.AddNavMeshData</c>.
    /// It joins its surface's other ground wherever their floors meet, and may be enabled, moved and turned about
    /// the up axis at any time. The surface's own bake leaves out what is under it.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Piece")]
    [DefaultExecutionOrder(-101)]
    public sealed class WayfoldPiece : WayfoldBehaviour
    {
        /// <summary>Metres by which it must move on its surface for the ground to be built again.</summary>
        private const float LeastMove = 1e-3f;

        [Tooltip("A surface's baked navmesh, in this object's space. Scale has no effect on it.")]
        [SerializeField] private WayfoldNavMeshData m_NavMeshData;
        [Tooltip("The surface that it is part of. By default the one that it is under, or else the first.")]
        [SerializeField] private WayfoldSurface m_Surface;
        [Tooltip("The widest gap between floors across which it joins other ground.")]
        [SerializeField, Min(0)] private float m_JoinDistance = 0.01f;

        private readonly List<Link> links = new List<Link>();
        [NonSerialized] private Piece handle;
        [NonSerialized] private WayfoldSurface home;
        [NonSerialized] private List<BakedMesh> loaded;
        [NonSerialized] private float loadedJoinDistance;
        [NonSerialized] private Matrix4x4 anchor;
        [NonSerialized] private Bounds reach;

        /// <summary>A baked navmesh, in this object's space. Scale has no effect on it.</summary>
        public WayfoldNavMeshData navMeshData { get => m_NavMeshData; set => Set(ref m_NavMeshData, value); }

        /// <summary>The surface that it is part of. By default the one that it is under, or else the first.</summary>
        public WayfoldSurface surface { get => m_Surface; set => Set(ref m_Surface, value); }

        /// <summary>The widest gap between floors across which it joins other ground.</summary>
        public float joinDistance { get => m_JoinDistance; set => Set(ref m_JoinDistance, value); }

        internal override Stage Stage => Stage.Fixtures;

        private Quaternion Rotation => (transform.rotation * home.Tilt).normalized;
        private Matrix4x4 PlaceOnSurface => home.ToLocal(Matrix4x4.TRS(transform.position, Rotation, Vector3.one));

        /// <summary>The box in its surface's space outside which nothing can be in the way of agents on it.</summary>
        internal Bounds Reach => reach;

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref m_NavMeshData).Keep(ref m_Surface).Keep(ref m_JoinDistance).KeepList(links).Keep(ref handle)
                .Keep(ref home).Keep(ref loaded).Keep(ref loadedJoinDistance).Keep(ref anchor).Keep(ref reach);

        internal override void Refresh()
        {
            List<BakedMesh> wanted = m_NavMeshData != null && m_NavMeshData.Meshes.Count > 0 ? m_NavMeshData.Meshes : null;
            WayfoldSurface wantedHome = wanted == null ? null : FindSurface();
            if (home == wantedHome && loaded == wanted && loadedJoinDistance == m_JoinDistance && !HasMoved())
            {
                return;
            }
            Detach();
            if (wantedHome != null && wantedHome.MakeRoomForPieces(wanted))
            {
                Add(wantedHome, wanted);
            }
        }

        internal override void BeforeStep(float seconds)
        {
            if (HasMoved())
            {
                Refresh();
            }
        }

        private bool HasMoved() => home != null && Helpers.Shift(PlaceOnSurface, anchor) > LeastMove;

        private WayfoldSurface FindSurface()
        {
            WayfoldSurface found = m_Surface != null ? m_Surface : GetComponentInParent<WayfoldSurface>();
            found = found != null ? found : WayfoldSurface.activeSurfaces.FirstOrDefault();
            return found != null && found.IsEnrolled ? found : null;
        }

        private void Add(WayfoldSurface target, List<BakedMesh> baked)
        {
            // These are set first, so that a piece which is refused is not tried again until it changes.
            (home, loaded, loadedJoinDistance) = (target, baked, m_JoinDistance);
            home.FollowTransform();
            anchor = PlaceOnSurface;
            var meshes = new List<Navmesh>();
            try
            {
                WayfoldSurface.ReadMeshes(baked, meshes);
                PieceSettings settings = PieceSettings.Default;
                (settings.Pose, settings.JoinDistance) = (new RigidPose(transform.position, Rotation), m_JoinDistance);
                handle = home.Handle.AddPiece(meshes.ToArray(), settings);
                reach = WayfoldSurface.ReachOf(meshes).PlacedBy(anchor);
            }
            finally
            {
                meshes.ForEach(mesh => mesh.Dispose());
            }
            foreach ((BakedLink link, int agentTypes) in WayfoldSurface.LinksOf(baked))
            {
                links.Add(home.AddBakedLink(link, agentTypes, transform.position + Rotation * link.start, transform.position + Rotation * link.end));
            }
            home.NotePiece(this);
        }

        internal override void NoticeGround() => MarkStale();

        internal override void LeaveSurface(WayfoldSurface leaving)
        {
            if (home == leaving)
            {
                links.ForEach(LinkDirectory.Forget);
                Forget();
            }
        }

        internal override void Detach()
        {
            if (!handle.IsNull)
            {
                links.ForEach(LinkDirectory.Remove);
                handle.Remove();
                home.NoteChange();
            }
            Forget();
        }

        private void Forget()
        {
            links.Clear();
            (handle, home, loaded) = (default, null, null);
        }
    }
}

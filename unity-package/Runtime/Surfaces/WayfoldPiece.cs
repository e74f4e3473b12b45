using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>
    /// A part of a level with a navmesh of its own, such as a room.
    /// It joins its surface's other ground wherever their floors meet, and may be enabled, moved and turned about
    /// the up axis at any time. The surface's own bake leaves out what is under it.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Piece")]
    [DefaultExecutionOrder(-101)]
    [ExecuteAlways]
    public sealed class WayfoldPiece : WayfoldBehaviour
    {
        [Tooltip("A surface's baked navmesh, in this object's space. Scale has no effect on it.")]
        [SerializeField] private WayfoldNavMeshData m_NavMeshData;
        [Tooltip("The surface that it is part of. By default the one that it is under, or else the first.")]
        [SerializeField] private WayfoldSurface m_Surface;
        [Tooltip("The widest gap between floors across which it joins other ground.")]
        [SerializeField, Min(0)] private float m_JoinDistance = 0.01f;

        private readonly PlacedPiece piece = new PlacedPiece();

        /// <summary>A baked navmesh, in this object's space. Scale has no effect on it.</summary>
        public WayfoldNavMeshData navMeshData { get => m_NavMeshData; set => Set(ref m_NavMeshData, value); }

        /// <summary>The surface that it is part of. By default the one that it is under, or else the first.</summary>
        public WayfoldSurface surface { get => m_Surface; set => Set(ref m_Surface, value); }

        /// <summary>The widest gap between floors across which it joins other ground.</summary>
        public float joinDistance { get => m_JoinDistance; set => Set(ref m_JoinDistance, value); }

        internal override Stage Stage => Stage.Fixtures;

        internal override void Keep(Ledger ledger) => piece.Keep(ledger.Keep(ref m_NavMeshData).Keep(ref m_Surface).Keep(ref m_JoinDistance));

        internal override void Refresh()
        {
            List<BakedMesh> wanted = m_NavMeshData != null && m_NavMeshData.Meshes.Count > 0 ? m_NavMeshData.Meshes : null;
            piece.Place(wanted == null ? null : FindSurface(), wanted, transform, m_JoinDistance);
        }

        internal override void BeforeStep(float seconds)
        {
            if (piece.HasMoved(transform))
            {
                Refresh();
            }
        }

        private WayfoldSurface FindSurface()
        {
            WayfoldSurface found = m_Surface != null ? m_Surface : GetComponentInParent<WayfoldSurface>();
            found = found != null ? found : WayfoldSurface.activeSurfaces.FirstOrDefault();
            return found == null || !found.IsEnrolled ? null : found.joinsOthers ? found.FindShared() : found;
        }

        internal override void NoticeGround() => MarkStale();

        internal override void LeaveSurface(WayfoldSurface leaving) => piece.LeaveSurface(leaving);

        internal override void Detach() => piece.Remove();
    }
}

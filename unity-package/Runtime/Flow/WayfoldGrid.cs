using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// Square cells with costs, for flow fields and influence maps. It covers the navmesh of a surface and
    /// follows what is carved out of that, or it covers open ground of its own in XZ. Every <see cref="WayfoldFootprint"/> is stamped on it.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Grid")]
    public sealed class WayfoldGrid : WayfoldBehaviour
    {
        [SerializeField, Min(0.01f)] private float m_CellSize = 1;
        [Tooltip("Take the cells from a navmesh. Without this the grid is open ground, and agents cannot follow its fields.")]
        [SerializeField] private bool m_FromNavMesh = true;
        [Tooltip("If empty, the nearest. Where storeys stack, the one nearest to this object counts.")]
        [SerializeField] private WayfoldSurface m_Surface;
        [SerializeField, AgentType] private int m_AgentTypeID;
        [SerializeField, AreaMask] private int m_AreaMask = WayfoldNavMesh.AllAreas;
        [Tooltip("Cells along x and z, round this object, for a grid that is not from a navmesh.")]
        [SerializeField] private Vector2Int m_CellCount = new Vector2Int(64, 64);

        [NonSerialized] private CostGrid handle;
        [NonSerialized] private WayfoldSurface home;
        [NonSerialized] private object baked;

        /// <summary>The side of a cell.</summary>
        public float cellSize { get => m_CellSize; set => Set(ref m_CellSize, value); }

        /// <summary>Without this it is open ground, and agents cannot follow its fields.</summary>
        public bool fromNavMesh { get => m_FromNavMesh; set => Set(ref m_FromNavMesh, value); }

        /// <summary>Whose navmesh it covers; null for the nearest. It is made again when that is baked again.</summary>
        public WayfoldSurface surface { get => m_Surface; set => Set(ref m_Surface, value); }

        /// <summary>Which of the surface's navmeshes it covers.</summary>
        public int agentTypeID { get => m_AgentTypeID; set => Set(ref m_AgentTypeID, value); }

        /// <summary>The areas that are open.</summary>
        public int areaMask { get => m_AreaMask; set => Set(ref m_AreaMask, value); }

        /// <summary>Cells along x and z, round this object, for a grid that is not from a navmesh.</summary>
        public Vector2Int cellCount { get => m_CellCount; set => Set(ref m_CellCount, value); }

        /// <summary>The library's grid, to read and set costs; null while there is none.</summary>
        public CostGrid native => IsEnrolled && WayfoldWorld.Prepare() ? handle : default;

        internal override Stage Stage => Stage.Grids;
        internal CostGrid Handle => handle;

        /// <summary>The surface that it moves with, or null.</summary>
        internal WayfoldSurface Home => home;

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref m_CellSize).Keep(ref m_FromNavMesh).Keep(ref m_Surface).Keep(ref m_AgentTypeID)
                .Keep(ref m_AreaMask).Keep(ref m_CellCount).Keep(ref handle).Keep(ref home).Keep(ref baked);

        internal override void Refresh()
        {
            Detach();
            if (m_FromNavMesh)
            {
                QuerySettings query = WayfoldNavMesh.SettingsFor(new WayfoldQueryFilter { areaMask = m_AreaMask, agentTypeID = m_AgentTypeID });
                home = MeshQueries.Home(m_Surface, transform.position, ref query);
                if (home is null)
                {
                    return;
                }
                handle = WayfoldWorld.Current.AddGridFromNavmesh(m_CellSize, home.ToLocal(home.InPlane(transform.position)).y, query);
                baked = home.Baked;
            }
            else
            {
                const int MostCells = 8192;
                int columns = Mathf.Clamp(m_CellCount.x, 1, MostCells), rows = Mathf.Clamp(m_CellCount.y, 1, MostCells);
                var costs = new byte[columns * rows];
                costs.AsSpan().Fill(1);
                Vector3 corner = transform.position - new Vector3(columns, 0, rows) * (m_CellSize / 2);
                handle = WayfoldWorld.Current.AddGrid(default, new CellLayout(corner, m_CellSize, columns, rows), costs);
            }
            UnseatRiders();
            WayfoldWorld.Members(Stage.Footprints).ForEach(footprint => footprint?.MarkStale());
        }

        internal override void Detach()
        {
            if (!handle.IsNull)
            {
                UnseatRiders();
                home = null;
                Helpers.Take(ref handle).Remove();
            }
        }

        internal override void LeaveSurface(WayfoldSurface leaving)
        {
            if (ReferenceEquals(leaving, home))
            {
                Detach();
            }
        }

        internal override void NoticeGround()
        {
            if (handle.IsNull || (m_FromNavMesh && baked != home.Baked))
            {
                MarkStale();
            }
        }
    }
}

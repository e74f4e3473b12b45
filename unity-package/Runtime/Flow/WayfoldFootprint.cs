using System;
using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// The ground that a building stands on. It blocks cells of every <see cref="WayfoldGrid"/>, or makes them
    /// dear, and fields repair themselves round it. One that blocks is also carved out of the navmesh under each
    /// grid, and so stops all agents. It follows its transform.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Footprint")]
    public sealed class WayfoldFootprint : WayfoldBehaviour
    {
        [Tooltip("Along the object's x and z, or x and y in 2D. Its scale applies.")]
        [SerializeField] private Vector2 m_Size = Vector2.one;
        [Tooltip("A circle whose diameter is the longer side.")]
        [SerializeField] private bool m_Round;
        [Tooltip("Added on every side, so that followers keep their radius from it.")]
        [SerializeField, Min(0)] private float m_Margin = 0.5f;
        [Tooltip("The least that its cells cost. With 0 they are blocked.")]
        [SerializeField, Range(0, 255)] private int m_Cost;
        [Tooltip("If it blocks, it is also carved out of the navmesh. Without this it stops only the followers of grid fields.")]
        [SerializeField] private bool m_Carves = true;

        private readonly List<(WayfoldGrid grid, Footprint stamp, Matrix4x4 placement)> stamps = new List<(WayfoldGrid, Footprint, Matrix4x4)>();
        [NonSerialized] private Matrix4x4 seenTransform;
        [NonSerialized] private int version;

        /// <summary>Along the object's x and z, or x and y in 2D. Its scale applies.</summary>
        public Vector2 size { get => m_Size; set => Set(ref m_Size, value); }

        /// <summary>Whether it is a circle whose diameter is the longer side.</summary>
        public bool isRound { get => m_Round; set => Set(ref m_Round, value); }

        /// <summary>Added on every side, so that followers keep their radius from it.</summary>
        public float margin { get => m_Margin; set => Set(ref m_Margin, value); }

        /// <summary>The least that its cells cost, up to 255. With 0 they are blocked.</summary>
        public int cost { get => m_Cost; set => Set(ref m_Cost, value); }

        /// <summary>If it blocks, it is also carved out of the navmesh. Without this it stops only the followers of grid fields.</summary>
        public bool carves { get => m_Carves; set => Set(ref m_Carves, value); }

        internal override Stage Stage => Stage.Footprints;

        /// <summary>Counts the times that it has been stamped anew.</summary>
        internal int Version => version;

        /// <summary>Places a square in XZ with sides of 1.</summary>
        internal Matrix4x4 Placement(bool isFlat) => Placement(isFlat, m_Margin);

        private Matrix4x4 Placement(bool isFlat, float rim)
        {
            Vector3 scale = transform.lossyScale.Abs();
            var sides = new Vector3(Mathf.Abs(m_Size.x) * scale.x + 2 * rim, 1, Mathf.Abs(m_Size.y) * (isFlat ? scale.y : scale.z) + 2 * rim);
            sides.x = m_Round ? sides.z = Mathf.Max(sides.x, sides.z) : sides.x;
            return Matrix4x4.TRS(transform.position, isFlat ? transform.rotation * Helpers.IntoXY : transform.rotation, sides);
        }

        /// <summary>Its stamp on a grid, or with null on the first; null if there is none.</summary>
        internal Footprint On(WayfoldGrid grid)
        {
            int index = stamps.FindIndex(stamp => grid is null || stamp.grid == grid);
            return index < 0 ? default : stamps[index].stamp;
        }

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref m_Size).Keep(ref m_Round).Keep(ref m_Margin).Keep(ref m_Cost).Keep(ref m_Carves).KeepList(stamps)
                .Keep(ref seenTransform).Keep(ref version);

        internal override void Refresh()
        {
            Detach();
            foreach (WayfoldBehaviour member in WayfoldWorld.Members(Stage.Grids))
            {
                if (member is WayfoldGrid grid && !grid.Handle.IsNull)
                {
                    Ride(grid);
                    stamps.Add((grid, Stamp(grid, m_Margin, false), Relative(grid)));
                    if (m_Carves && m_Cost == 0 && !(grid.Home is null))
                    {
                        // Carving adds the agents' radius itself, so this one has next to no margin.
                        stamps.Add((grid, Stamp(grid, Mathf.Min(m_Margin, 1e-4f), true), Relative(grid)));
                    }
                }
            }
            version++;
        }

        private Matrix4x4 Relative(WayfoldGrid grid) => grid.Home is null ? Placement(false) : grid.Home.ToLocal(Placement(grid.Home.IsFlat));

        private Footprint Stamp(WayfoldGrid grid, float rim, bool isCarved)
        {
            grid.Home?.FollowTransform();
            Matrix4x4 placement = Placement(grid.Home?.IsFlat ?? false, rim);
            FootprintShape shape = FootprintShape.Default;
            (shape.Centre, shape.Cost, shape.Carves) = (transform.position, m_Cost, isCarved);
            if (m_Round)
            {
                (shape.Kind, shape.Radius) = (FootprintKind.Circle, ((Vector3)placement.GetColumn(0)).magnitude / 2);
                return grid.Handle.AddFootprint(shape);
            }

            // Corners hold on a surface that is tilted, where a yaw would not.
            shape.Kind = FootprintKind.Polygon;
            Vec3 Corner(float x, float z) => placement.MultiplyPoint3x4(new Vector3(x / 2, 0, z / 2));
            return grid.Handle.AddFootprint(shape, stackalloc[] { Corner(-1, -1), Corner(1, -1), Corner(1, 1), Corner(-1, 1) });
        }

        internal override void BeforeStep(float seconds)
        {
            Matrix4x4 now = transform.localToWorldMatrix;
            bool hasMoved = !now.Equals(seenTransform);
            seenTransform = now;
            foreach ((WayfoldGrid grid, _, Matrix4x4 placement) in stamps)
            {
                if ((hasMoved || grid.Home?.HasMoved == true) && Helpers.Shift(Relative(grid), placement) > grid.cellSize / 8)
                {
                    MarkStale();
                }
            }
        }

        internal override void Detach()
        {
            var gone = stamps.ToArray();
            stamps.Clear();
            Array.ForEach(gone, stamp => stamp.stamp.Remove());
        }
    }
}

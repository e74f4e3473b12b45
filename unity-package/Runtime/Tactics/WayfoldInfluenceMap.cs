using System;
using Unity.Collections;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// A value for each cell of a <see cref="WayfoldGrid"/>, such as danger or control. It goes round walls.
    /// It starts from zero whenever its grid is made again, and while it has no grid, it reads as zero.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Influence Map")]
    public sealed class WayfoldInfluenceMap : WayfoldBehaviour
    {
        [Tooltip("If empty, the nearest on this object or its parents.")]
        [SerializeField] private WayfoldGrid m_Grid;
        [Tooltip("Seconds in which every value halves; 0 for never.")]
        [SerializeField, Min(0)] private float m_HalfLife = 2;
        [Tooltip("Metres a second at which values spread.")]
        [SerializeField, Min(0)] private float m_SpreadSpeed;
        [Tooltip("Metres of spreading in which a value halves.")]
        [SerializeField, Min(0.01f)] private float m_HalfDistance = 4;

        [NonSerialized] private InfluenceMap handle;
        [NonSerialized] private WayfoldGrid usedGrid;

        /// <summary>What it lies on; null for the nearest on this object or its parents.</summary>
        public WayfoldGrid grid { get => m_Grid; set => Set(ref m_Grid, value); }

        /// <summary>Seconds in which every value halves; 0 for never.</summary>
        public float halfLife { get => m_HalfLife; set => Set(ref m_HalfLife, value); }

        /// <summary>Metres a second at which values spread.</summary>
        public float spreadSpeed { get => m_SpreadSpeed; set => Set(ref m_SpreadSpeed, value); }

        /// <summary>Metres of spreading in which a value halves.</summary>
        public float halfDistance { get => m_HalfDistance; set => Set(ref m_HalfDistance, value); }

        /// <summary>The library's map, which can also be combined, saved and loaded; null while it has no grid.</summary>
        public InfluenceMap native => IsEnrolled && WayfoldWorld.Prepare() ? handle : default;

        internal override Stage Stage => Stage.Fields;

        /// <summary>Puts influence round a point, weakening evenly to zero at the radius.</summary>
        public void Stamp(Vector3 position, float radius, float strength = 1, Combination combination = Combination.Add)
        {
            if (!native.IsNull)
            {
                InfluenceStamp stamp = InfluenceStamp.Default;
                (stamp.Position, stamp.Radius, stamp.Strength, stamp.Combination) = (position, radius, strength, combination);
                handle.ApplyStamp(stamp);
            }
        }

        /// <summary>Sets every cell to zero.</summary>
        public void Clear()
        {
            if (!native.IsNull)
            {
                handle.Fill(0);
            }
        }

        /// <summary>The value at a point.</summary>
        public float Sample(Vector3 position) => native.IsNull ? 0 : handle.Sample(position);

        /// <summary>The value at each point, in one native call.</summary>
        public void Sample(NativeArray<Vector3> positions, NativeArray<float> values)
        {
            values.ToSpan().Clear();
            if (!native.IsNull)
            {
                handle.Sample(positions.ToReadOnlySpan().AsVec3(), values.ToSpan());
            }
        }

        /// <summary>Finds the open cell with the highest or lowest value within a walk of a point. Of equals the nearest wins.</summary>
        public bool FindBest(Vector3 centre, float radius, bool lowest, out Vector3 position)
        {
            InfluenceSearch search = InfluenceSearch.Default;
            (search.Centre, search.Radius, search.Lowest) = (centre, radius, lowest);
            InfluenceCell cell = native.IsNull ? default : handle.FindBest(search);
            position = cell.Found ? (Vector3)cell.Position : centre;
            return cell.Found;
        }

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref m_Grid).Keep(ref m_HalfLife).Keep(ref m_SpreadSpeed).Keep(ref m_HalfDistance)
                .Keep(ref handle).Keep(ref usedGrid);

        internal override void Refresh()
        {
            WayfoldGrid wanted = m_Grid != null ? m_Grid : GetComponentInParent<WayfoldGrid>();
            if (wanted != usedGrid)
            {
                Detach();
            }
            usedGrid = wanted != null ? wanted : throw new InvalidOperationException("It has no WayfoldGrid, and nor has its object or any parent.");
            Ride(wanted);
            InfluenceSettings settings = InfluenceSettings.Default;
            (settings.HalfLife, settings.SpreadSpeed, settings.HalfDistance) = (m_HalfLife > 0 ? m_HalfLife : float.PositiveInfinity, m_SpreadSpeed, m_HalfDistance);
            if (!handle.IsNull)
            {
                handle.SetSettings(settings);
            }
            else if (!wanted.Handle.IsNull)
            {
                handle = wanted.Handle.AddInfluenceMap(settings);
            }
        }

        internal override void Detach()
        {
            if (!handle.IsNull)
            {
                Helpers.Take(ref handle).Remove();
            }
        }
    }
}

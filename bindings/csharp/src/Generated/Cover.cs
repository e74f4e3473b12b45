// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>What to do about a threat.</summary>
    public enum Tactic
    {
        /// <summary>
        /// The nearest place where something close by hides the whole body. It is not beyond the
        /// threat, and the way there keeps at least half of the present distance from it. One who
        /// is well in cover already stays.
        /// </summary>
        Cover = 0,

        /// <summary>
        /// A place with a clear shot at the threat, from half the radius to the radius away from
        /// it and 60 to 135 degrees off its facing. The way there does not lead through the
        /// threat.
        /// </summary>
        Flank = 1,

        /// <summary>
        /// A place further from the threat and not beyond it, out of its sight if that costs
        /// little. The way there keeps at least 70% of the present distance. One who is cornered
        /// gets none.
        /// </summary>
        Retreat = 2,
    }

    /// <summary>
    /// A ready-made query for one who faces a threat. Start from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Encounter
    {
        private int size;

        /// <summary>Default cover.</summary>
        public Tactic Tactic;

        /// <summary>Its feet.</summary>
        public Vec3 Position;

        /// <summary>The threat's feet.</summary>
        public Vec3 Threat;

        /// <summary>
        /// Where the threat looks, for a flank. With zero, the default, it looks at
        /// <c>Position</c>.
        /// </summary>
        public Vec3 ThreatFacing;

        /// <summary>
        /// Metres to look round <c>Position</c>; for a flank, round the threat. Default 15.
        /// </summary>
        public float Radius;

        /// <summary>
        /// Metres from feet to eyes, for both. Below 0, as by default: 85% of the navmesh's agent
        /// height.
        /// </summary>
        public float EyeHeight;

        /// <summary>
        /// Metres of the body that cover must hide; give less for one that crouches. Below 0, as
        /// by default: the navmesh's agent height.
        /// </summary>
        public float BodyHeight;

        /// <summary>
        /// Metres from its middle to its sides. Below 0, as by default: the navmesh's agent
        /// radius.
        /// </summary>
        public float BodyRadius;

        /// <summary>
        /// Metres that each position must be from every better one, as for a squad. Default 0.
        /// </summary>
        public float Separation;

        /// <summary>The layers of occluders that block its rays. Default all.</summary>
        public int OccluderLayers;
    }

    public sealed unsafe partial class World
    {
        /// <summary>As <c>World.ShowPositionScores</c>, for a tactic.</summary>
        public void ShowTacticScores(in Encounter encounter, ReadOnlySpan<Criterion> criteria, in QuerySettings settings)
        {
            fixed (Encounter* encounterPointer = &encounter)
            fixed (Criterion* criteriaPointer = criteria)
            fixed (QuerySettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_world_show_tactic_scores(Id, encounterPointer, criteriaPointer, criteria.Length, settingsPointer), this);
            }
        }

        /// <summary>As <c>World.ShowPositionScores</c>, for a tactic.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public void ShowTacticScores(in Encounter encounter, ReadOnlySpan<Criterion> criteria)
            => ShowTacticScores(in encounter, criteria, Core.QuerySettings.Default);
    }

    public unsafe partial struct Encounter
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static Encounter Default
        {
            get
            {
                Library.EnsureLoaded();
                Encounter encounterValue = default;
                Library.Check(Imports.wf_default_encounter(&encounterValue, sizeof(Encounter)));
                return encounterValue;
            }
        }
    }

    public unsafe partial struct Queries
    {
        /// <summary>
        /// As <c>Queries.Positions</c>, for cover, a flank or a retreat. <c>criteria</c> join the
        /// tactic's own, as for more threats or an influence map: a point of score is worth about
        /// a metre's walk.
        /// </summary>
        public Ranking Tactic(in Encounter encounter, ReadOnlySpan<Criterion> criteria, in QuerySettings settings, Span<ScoredPosition> positions)
        {
            Ranking rankingValue = default;
            fixed (Encounter* encounterPointer = &encounter)
            fixed (Criterion* criteriaPointer = criteria)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (ScoredPosition* positionsPointer = positions)
            {
                Library.Check(Imports.wf_query_tactic(World.Id, encounterPointer, criteriaPointer, criteria.Length, settingsPointer, positionsPointer, positions.Length, &rankingValue), owner);
            }
            return rankingValue;
        }

        /// <summary>
        /// As <c>Queries.Positions</c>, for cover, a flank or a retreat. <c>criteria</c> join the
        /// tactic's own, as for more threats or an influence map: a point of score is worth about
        /// a metre's walk.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Ranking Tactic(in Encounter encounter, ReadOnlySpan<Criterion> criteria, Span<ScoredPosition> positions)
            => Tactic(in encounter, criteria, Core.QuerySettings.Default, positions);

        /// <summary>
        /// Finds the best position for each of <c>count</c> encounters, in parallel.
        /// <c>criteria</c> has as many for each, those of the first encounter first, or none. A
        /// position is zero if its ranking has none.
        /// </summary>
        public void TacticBatch(ReadOnlySpan<Encounter> encounters, ReadOnlySpan<Criterion> criteria, in QuerySettings settings, Span<ScoredPosition> positions, Span<Ranking> rankings)
        {
            Require.Room(positions.Length, nameof(positions), encounters.Length, nameof(encounters));
            Require.Room(rankings.Length, nameof(rankings), encounters.Length, nameof(encounters));
            fixed (Encounter* encountersPointer = encounters)
            fixed (Criterion* criteriaPointer = criteria)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (ScoredPosition* positionsPointer = positions)
            fixed (Ranking* rankingsPointer = rankings)
            {
                Library.Check(Imports.wf_query_tactic_batch(World.Id, encountersPointer, encounters.Length, criteriaPointer, criteria.Length, settingsPointer, positionsPointer, rankingsPointer), owner);
            }
        }

        /// <summary>
        /// Finds the best position for each of <c>count</c> encounters, in parallel.
        /// <c>criteria</c> has as many for each, those of the first encounter first, or none. A
        /// position is zero if its ranking has none.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void TacticBatch(ReadOnlySpan<Encounter> encounters, ReadOnlySpan<Criterion> criteria, Span<ScoredPosition> positions, Span<Ranking> rankings)
            => TacticBatch(encounters, criteria, Core.QuerySettings.Default, positions, rankings);
    }
}

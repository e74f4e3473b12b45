// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>
    /// Where candidates come from. Grids and rings have one on each storey, and a point that
    /// misses the mesh moves by up to the spacing onto it.
    /// </summary>
    public enum CandidateGenerator
    {
        /// <summary>A square grid.</summary>
        Grid = 0,

        /// <summary>Rings, from the radius in to the inner radius.</summary>
        Ring = 1,

        /// <summary>Spots along the walls of the navmesh.</summary>
        CoverSpots = 2,

        /// <summary>Nowhere: there are only the points that the call is given.</summary>
        Points = 3,
    }

    /// <summary>How far a position query got.</summary>
    public enum RankingStatus
    {
        /// <summary>These are the best positions. There may be none.</summary>
        Complete = 0,

        /// <summary>
        /// The expansion budget ran out. The positions passed every test, but there may be better.
        /// </summary>
        BudgetExhausted = 1,

        /// <summary>No open ground lies near the start.</summary>
        StartOffMesh = 2,
    }

    /// <summary>
    /// Who asks, and among which candidates. It is refused if it would have more than 65,536.
    /// Start from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct PositionQuery
    {
        private int size;

        /// <summary>Where the one who asks stands.</summary>
        public Vec3 Start;

        /// <summary>Default a grid.</summary>
        public CandidateGenerator Generator;

        /// <summary>
        /// The middle of the generator. With infinity in all three coordinates, the default: the
        /// start.
        /// </summary>
        public Vec3 Centre;

        /// <summary>
        /// Metres that it reaches in plan view, and also up and down. Default 10.
        /// </summary>
        public float Radius;

        /// <summary>Metres round the centre that it leaves out. Default 0.</summary>
        public float InnerRadius;

        /// <summary>
        /// Metres between its candidates. With 0, the default, a twelfth of the radius.
        /// </summary>
        public float Spacing;

        private int includeStart;

        /// <summary>
        /// If true, the start is a candidate too, so that one who is well placed stays. Default
        /// false.
        /// </summary>
        public bool IncludeStart
        {
            readonly get => includeStart != 0;
            set => includeStart = value ? 1 : 0;
        }

        /// <summary>
        /// Metres that each position must be from every better one, as for a squad. Default 0.
        /// </summary>
        public float Separation;

        /// <summary>The layers of occluders that block its rays. Default all.</summary>
        public int OccluderLayers;
    }

    /// <summary>A candidate that passed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct ScoredPosition
    {
        /// <summary>On the mesh.</summary>
        public Vec3 Position;

        /// <summary>The sum over the criteria.</summary>
        public float Score;
    }

    /// <summary>How a position query went.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Ranking
    {
        /// <summary>Its status.</summary>
        public RankingStatus Status;

        /// <summary>The positions that it wrote.</summary>
        public int PositionCount;

        /// <summary>How many candidates there were.</summary>
        public int Candidates;

        /// <summary>How many failed before it had its answer.</summary>
        public int Rejected;

        /// <summary>
        /// The index of the criterion that most of those failed, or <c>Constants.None</c>. A
        /// tactic's own criteria come after the caller's.
        /// </summary>
        public int StrictestCriterion;

        /// <summary>Rays that it cast.</summary>
        public int Rays;

        /// <summary>Paths that it searched for.</summary>
        public int Searches;

        /// <summary>The work of all those searches.</summary>
        public int Expansions;

        private fixed int reserved[4];
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Scores every candidate of a query now, which is slow, for <c>World.Draw</c> to show in
        /// place of any earlier ones.
        /// </summary>
        public void ShowPositionScores(in PositionQuery query, ReadOnlySpan<Criterion> criteria, ReadOnlySpan<Vec3> points, in QuerySettings settings)
        {
            fixed (PositionQuery* queryPointer = &query)
            fixed (Criterion* criteriaPointer = criteria)
            fixed (Vec3* pointsPointer = points)
            fixed (QuerySettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_world_show_position_scores(Id, queryPointer, criteriaPointer, criteria.Length, pointsPointer, points.Length, settingsPointer), this);
            }
        }

        /// <summary>
        /// Scores every candidate of a query now, which is slow, for <c>World.Draw</c> to show in
        /// place of any earlier ones.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void ShowPositionScores(in PositionQuery query, ReadOnlySpan<Criterion> criteria, ReadOnlySpan<Vec3> points)
            => ShowPositionScores(in query, criteria, points, Core.QuerySettings.Default);

        /// <summary>Stops showing scores.</summary>
        public void HideScores()
        {
            Library.Check(Imports.wf_world_hide_scores(Id), this);
        }
    }

    public unsafe partial struct PositionQuery
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static PositionQuery Default
        {
            get
            {
                Library.EnsureLoaded();
                PositionQuery queryValue = default;
                Library.Check(Imports.wf_default_position_query(&queryValue, sizeof(PositionQuery)));
                return queryValue;
            }
        }
    }

    public unsafe partial struct Queries
    {
        /// <summary>
        /// Finds as many positions as <c>positions</c> has room for, which is at most 1,024: best
        /// first, and of equals the nearest to the start. The result says how many there were.
        /// There may be 64 criteria, in any order. <c>points</c> are more candidates, such as
        /// spots that a designer placed.
        /// </summary>
        public Ranking Positions(in PositionQuery query, ReadOnlySpan<Criterion> criteria, ReadOnlySpan<Vec3> points, in QuerySettings settings, Span<ScoredPosition> positions)
        {
            Ranking rankingValue = default;
            fixed (PositionQuery* queryPointer = &query)
            fixed (Criterion* criteriaPointer = criteria)
            fixed (Vec3* pointsPointer = points)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (ScoredPosition* positionsPointer = positions)
            {
                Library.Check(Imports.wf_query_positions(World.Id, queryPointer, criteriaPointer, criteria.Length, pointsPointer, points.Length, settingsPointer, positionsPointer, positions.Length, &rankingValue), owner);
            }
            return rankingValue;
        }

        /// <summary>
        /// Finds as many positions as <c>positions</c> has room for, which is at most 1,024: best
        /// first, and of equals the nearest to the start. The result says how many there were.
        /// There may be 64 criteria, in any order. <c>points</c> are more candidates, such as
        /// spots that a designer placed.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Ranking Positions(in PositionQuery query, ReadOnlySpan<Criterion> criteria, ReadOnlySpan<Vec3> points, Span<ScoredPosition> positions)
            => Positions(in query, criteria, points, Core.QuerySettings.Default, positions);

        /// <summary>
        /// Finds the best position for each of <c>count</c> queries, in parallel. <c>criteria</c>
        /// has as many for each query, those of the first query first. A position is zero if its
        /// ranking has none.
        /// </summary>
        public void PositionBatch(ReadOnlySpan<PositionQuery> queries, ReadOnlySpan<Criterion> criteria, in QuerySettings settings, Span<ScoredPosition> positions, Span<Ranking> rankings)
        {
            Require.Room(positions.Length, nameof(positions), queries.Length, nameof(queries));
            Require.Room(rankings.Length, nameof(rankings), queries.Length, nameof(queries));
            fixed (PositionQuery* queriesPointer = queries)
            fixed (Criterion* criteriaPointer = criteria)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (ScoredPosition* positionsPointer = positions)
            fixed (Ranking* rankingsPointer = rankings)
            {
                Library.Check(Imports.wf_query_position_batch(World.Id, queriesPointer, queries.Length, criteriaPointer, criteria.Length, settingsPointer, positionsPointer, rankingsPointer), owner);
            }
        }

        /// <summary>
        /// Finds the best position for each of <c>count</c> queries, in parallel. <c>criteria</c>
        /// has as many for each query, those of the first query first. A position is zero if its
        /// ranking has none.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void PositionBatch(ReadOnlySpan<PositionQuery> queries, ReadOnlySpan<Criterion> criteria, Span<ScoredPosition> positions, Span<Ranking> rankings)
            => PositionBatch(queries, criteria, Core.QuerySettings.Default, positions, rankings);
    }
}

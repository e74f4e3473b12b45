// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public static partial class Constants
    {
        /// <summary>In <c>PathPoint.Flags</c>: a link leads from this point to the next.</summary>
        public const int PathPointLink = 1;
    }

    /// <summary>How far a path got, and why no further.</summary>
    public enum PathStatus
    {
        /// <summary>It ends at the goal.</summary>
        Complete = 0,

        /// <summary>
        /// No way leads to the goal. The path heads for the reachable point nearest to it.
        /// </summary>
        Unreachable = 1,

        /// <summary>
        /// The goal can be reached, but the budget ran out. The path ends at the most promising
        /// corner.
        /// </summary>
        BudgetExhausted = 2,

        /// <summary>No open ground lies near the start. There are no points.</summary>
        StartOffMesh = 3,

        /// <summary>No open ground lies near the goal. There are no points.</summary>
        GoalOffMesh = 4,
    }

    /// <summary>The answer to a path query.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct PathResult
    {
        /// <summary>Its status.</summary>
        public PathStatus Status;

        /// <summary>Where its points start in the buffer of points.</summary>
        public int FirstPoint;

        /// <summary>Its point count.</summary>
        public int PointCount;

        /// <summary>
        /// The work that the search did, in the units of <c>Search.ExpansionBudget</c>.
        /// </summary>
        public int Expansions;

        /// <summary>Metres in plan view, links included.</summary>
        public float Length;

        /// <summary>Each metre times the cost of its area, plus the costs of links.</summary>
        public float Cost;

        private fixed int reserved[2];
    }

    /// <summary>
    /// The start of a path, a point where it turns in plan view, or its end. All are on the
    /// mesh.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct PathPoint
    {
        /// <summary>Its position.</summary>
        public Vec3 Position;

        /// <summary>WF_PATH_POINT_ bits.</summary>
        public int Flags;

        /// <summary>
        /// The link that starts here. Null if none does, or if a bake generated it.
        /// </summary>
        public LinkId Link;
    }

    public unsafe partial struct Job
    {
        /// <summary>
        /// Reads the paths of a job that is done. They can be read until the job is released.
        /// </summary>
        public void GetPaths(ResultList<PathResult> paths, ResultList<PathPoint> points)
        {
            Require.NotNull(paths, nameof(paths)).Clear();
            int pathCount;
            Require.NotNull(points, nameof(points)).Clear();
            int pointCount;
            while (!TryGetPaths(paths.Room, out pathCount, points.Room, out pointCount))
            {
                Require.Grown(paths.Grow(pathCount) | points.Grow(pointCount));
            }
            paths.Fill(pathCount);
            points.Fill(pointCount);
        }

        /// <summary>
        /// Reads the paths of a job that is done. They can be read until the job is released.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetPaths(Span<PathResult> paths, out int pathCount, Span<PathPoint> points, out int pointCount)
        {
            pathCount = 0;
            pointCount = 0;
            bool fitted;
            fixed (PathResult* pathsPointer = paths)
            fixed (int* pathCountPointer = &pathCount)
            fixed (PathPoint* pointsPointer = points)
            fixed (int* pointCountPointer = &pointCount)
            {
                fitted = Library.Fitted(Imports.wf_job_get_paths(World.Id, Id, pathsPointer, paths.Length, pathCountPointer, pointsPointer, points.Length, pointCountPointer), owner);
            }
            return fitted;
        }
    }

    public unsafe partial struct Queries
    {
        /// <summary>Finds the cheapest path.</summary>
        public PathResult Path(Vec3 start, Vec3 goal, in QuerySettings settings, ResultList<PathPoint> points)
        {
            Require.NotNull(points, nameof(points)).Clear();
            int pointCount;
            PathResult path;
            while (!TryPath(start, goal, in settings, out path, points.Room, out pointCount))
            {
                Require.Grown(points.Grow(pointCount));
            }
            points.Fill(pointCount);
            return path;
        }

        /// <summary>Finds the cheapest path.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryPath(Vec3 start, Vec3 goal, in QuerySettings settings, out PathResult path, Span<PathPoint> points, out int pointCount)
        {
            PathResult pathValue = default;
            pointCount = 0;
            bool fitted;
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (PathPoint* pointsPointer = points)
            fixed (int* pointCountPointer = &pointCount)
            {
                fitted = Library.Fitted(Imports.wf_query_path(World.Id, start, goal, settingsPointer, &pathValue, pointsPointer, points.Length, pointCountPointer), owner);
            }
            path = pathValue;
            return fitted;
        }

        /// <summary>Finds the cheapest path.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public PathResult Path(Vec3 start, Vec3 goal, ResultList<PathPoint> points)
            => Path(start, goal, Core.QuerySettings.Default, points);

        /// <summary>Finds a path from the start to the end of each segment, in parallel.</summary>
        public void Paths(ReadOnlySpan<Segment> segments, in QuerySettings settings, Span<PathResult> paths, ResultList<PathPoint> points)
        {
            Require.NotNull(points, nameof(points)).Clear();
            int pointCount;
            while (!TryPaths(segments, in settings, paths, points.Room, out pointCount))
            {
                Require.Grown(points.Grow(pointCount));
            }
            points.Fill(pointCount);
        }

        /// <summary>Finds a path from the start to the end of each segment, in parallel.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryPaths(ReadOnlySpan<Segment> segments, in QuerySettings settings, Span<PathResult> paths, Span<PathPoint> points, out int pointCount)
        {
            Require.Room(paths.Length, nameof(paths), segments.Length, nameof(segments));
            pointCount = 0;
            bool fitted;
            fixed (Segment* segmentsPointer = segments)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (PathResult* pathsPointer = paths)
            fixed (PathPoint* pointsPointer = points)
            fixed (int* pointCountPointer = &pointCount)
            {
                fitted = Library.Fitted(Imports.wf_query_paths(World.Id, segmentsPointer, segments.Length, settingsPointer, pathsPointer, pointsPointer, points.Length, pointCountPointer), owner);
            }
            return fitted;
        }

        /// <summary>Finds a path from the start to the end of each segment, in parallel.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public void Paths(ReadOnlySpan<Segment> segments, Span<PathResult> paths, ResultList<PathPoint> points)
            => Paths(segments, Core.QuerySettings.Default, paths, points);

        /// <summary>As <c>Queries.Paths</c>, as a job on the world as it is now.</summary>
        public Job StartPaths(ReadOnlySpan<Segment> segments, in QuerySettings settings)
        {
            JobId jobValue = default;
            fixed (Segment* segmentsPointer = segments)
            fixed (QuerySettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_query_start_paths(World.Id, segmentsPointer, segments.Length, settingsPointer, &jobValue), owner);
            }
            return new Job(owner, jobValue);
        }

        /// <summary>As <c>Queries.Paths</c>, as a job on the world as it is now.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Job StartPaths(ReadOnlySpan<Segment> segments)
            => StartPaths(segments, Core.QuerySettings.Default);
    }
}

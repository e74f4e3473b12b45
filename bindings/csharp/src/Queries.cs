using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    // One question at a time. The forms that take spans are quicker for many.
    public readonly unsafe partial struct Queries
    {
        /// <summary>The nearest open point to a position.</summary>
        public MeshPoint NearestPoint(Vec3 position, in QuerySettings settings)
            => NearestPoint(position, settings, out _);

        /// <summary>The nearest open point to a position, and its surface.</summary>
        public MeshPoint NearestPoint(Vec3 position, in QuerySettings settings, out Surface surface)
        {
            MeshPoint point = default;
            SurfaceId id = default;
            NearestPoints(One(ref position), settings, One(ref point), One(ref id));
            surface = new Surface(World, id);
            return point;
        }

        /// <summary>The ground straight above or below a position, along its surface's up axis.</summary>
        public MeshPoint Ground(Vec3 position, in QuerySettings settings)
        {
            MeshPoint point = default;
            Ground(One(ref position), settings, One(ref point));
            return point;
        }

        /// <summary>The area type of the nearest open point, or <see cref="Constants.None"/>.</summary>
        public int Area(Vec3 position, in QuerySettings settings)
        {
            int area = 0;
            Areas(One(ref position), settings, One(ref area));
            return area;
        }

        /// <summary>The nearest place within <paramref name="maxDistance"/> where open ground ends.</summary>
        public MeshHit NearestWall(Vec3 position, float maxDistance, in QuerySettings settings)
        {
            MeshHit hit = default;
            NearestWalls(One(ref position), maxDistance, settings, One(ref hit));
            return hit;
        }

        /// <summary>Walks straight, up and down with the ground, until a wall stops it.</summary>
        public MeshHit Raycast(Vec3 start, Vec3 end, in QuerySettings settings)
        {
            MeshHit hit = default;
            Raycasts(stackalloc[] { new Segment(start, end) }, settings, One(ref hit));
            return hit;
        }

        /// <summary>Where a body ends up that moves straight, and slides along the walls that it meets.</summary>
        public MeshPoint MoveAlong(Vec3 start, Vec3 end, in QuerySettings settings)
        {
            MeshPoint point = default;
            MoveAlong(stackalloc[] { new Segment(start, end) }, settings, One(ref point));
            return point;
        }

        /// <summary>Whether a complete path joins two points. It takes no search.</summary>
        public bool Reachable(Vec3 start, Vec3 goal, in QuerySettings settings)
        {
            int flag = 0;
            Reachable(stackalloc[] { new Segment(start, goal) }, settings, One(ref flag));
            return flag != 0;
        }

        /// <summary>Whether an occluder on one of <paramref name="layers"/> blocks a line. -1 is all.</summary>
        public bool Occluded(Vec3 from, Vec3 to, int layers = -1)
        {
            bool blocked = false;
            Occlusion(stackalloc[] { new Segment(from, to) }, layers, One(ref blocked));
            return blocked;
        }

        /// <summary>The best place for cover, a flank or a retreat, if there is one.</summary>
        public MeshPoint Tactic(in Encounter encounter, in QuerySettings settings)
        {
            ScoredPosition best = default;
            bool found = Tactic(encounter, default, settings, One(ref best)).PositionCount > 0;
            return new MeshPoint { Position = best.Position, Found = found };
        }

        /// <summary>A point of the open ground, uniform by area. It advances <paramref name="random"/>.</summary>
        public MeshPoint RandomPoint(ref RandomState random, in QuerySettings settings)
        {
            MeshPoint point = default;
            RandomPoints(ref random, settings, One(ref point));
            return point;
        }

        /// <summary>A point within <paramref name="radius"/> that can be reached from the centre.</summary>
        public MeshPoint RandomPointNear(Vec3 centre, float radius, ref RandomState random, in QuerySettings settings)
        {
            MeshPoint point = default;
            RandomPointsNear(centre, radius, ref random, settings, One(ref point));
            return point;
        }

        /// <summary>The status, length and cost of the cheapest path, without its points.</summary>
        public PathResult MeasurePath(Vec3 start, Vec3 goal, in QuerySettings settings)
        {
            PathResult path = default;
            fixed (QuerySettings* pinned = &settings)
            {
                Library.Check(Imports.wf_query_path(World.Id, start, goal, pinned, &path, null, 0, null), owner);
            }
            return path;
        }

        /// <summary>As <see cref="MeasurePath"/> for each segment, in parallel.</summary>
        public void MeasurePaths(ReadOnlySpan<Segment> segments, in QuerySettings settings, Span<PathResult> paths)
        {
            Require.Room(paths.Length, nameof(paths), segments.Length, nameof(segments));
            fixed (Segment* input = segments)
            fixed (QuerySettings* pinned = &settings)
            fixed (PathResult* output = paths)
            {
                Library.Check(
                    Imports.wf_query_paths(World.Id, input, segments.Length, pinned, output, null, 0, null), owner);
            }
        }

        private static Span<T> One<T>(ref T item) => MemoryMarshal.CreateSpan(ref item, 1);
    }

    public partial struct PathResult
    {
        /// <summary>This path's part of the points of its batch.</summary>
        public readonly ReadOnlySpan<PathPoint> PointsIn(ReadOnlySpan<PathPoint> points)
            => points.Slice(FirstPoint, PointCount);
    }

    public partial struct PathPoint
    {
        /// <summary>Whether a link leads from this point to the next.</summary>
        public readonly bool StartsLink => (Flags & Constants.PathPointLink) != 0;
    }

    public partial struct RandomState
    {
        /// <summary>Starts a generator. Any value is a seed.</summary>
        public RandomState(ulong seed) => State = seed;
    }
}

// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public static partial class Constants
    {
        /// <summary>In place of a budget: there is none.</summary>
        public const int NoLimit = -1;
    }

    /// <summary>What ground a query or an agent may use, and how hard it searches.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Search
    {
        /// <summary>Bit n opens area type n. Default all.</summary>
        public int AreaMask;

        private fixed float areaCosts[Constants.AreaCount];

        /// <summary>
        /// The cost of a metre in each area type, from 0.001 to 1,000,000. Default 1.
        /// </summary>
        public readonly float GetAreaCost(int index) => areaCosts[Require.Index(index, Constants.AreaCount)];

        /// <summary>
        /// The cost of a metre in each area type, from 0.001 to 1,000,000. Default 1.
        /// </summary>
        public void SetAreaCost(int index, float value) => areaCosts[Require.Index(index, Constants.AreaCount)] = value;

        /// <summary>How far a point may be from the mesh, in metres. Default 4.</summary>
        public float SnapDistance;

        /// <summary>
        /// The most expansions that one search may make. An expansion is one corner visited or one
        /// polygon looked through. Default <c>Constants.NoLimit</c>.
        /// </summary>
        public int ExpansionBudget;
    }

    /// <summary>Which ground a query uses. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct QuerySettings
    {
        private int size;

        /// <summary>Which navmesh of each surface. Default 0.</summary>
        public int AgentType;

        /// <summary>
        /// Only this surface. With null, the default, a point belongs to whichever surface is
        /// nearest, and paths may cross the links between surfaces.
        /// </summary>
        public SurfaceId Surface;

        /// <summary>Its search.</summary>
        public Search Search;

        /// <summary>
        /// Metres to keep from walls and ledges, if that is more than the navmesh was made for. It
        /// is rounded up by at most 5%. Default 0.
        /// </summary>
        public float Clearance;
    }

    /// <summary>A point on the mesh, if there is one.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MeshPoint
    {
        /// <summary>Its position.</summary>
        public Vec3 Position;

        private int found;

        /// <summary>Whether there is one. Without it the position is zero.</summary>
        public bool Found
        {
            readonly get => found != 0;
            set => found = value ? 1 : 0;
        }
    }

    /// <summary>Where a ray or a search for a wall ended.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MeshHit
    {
        /// <summary>On the mesh: at the wall, or else above or below the end of the ray.</summary>
        public Vec3 Position;

        /// <summary>
        /// The wall's level unit normal, which points into open ground. Zero without a wall.
        /// </summary>
        public Vec3 Normal;

        /// <summary>Metres from the start.</summary>
        public float Distance;

        private int found;

        /// <summary>If true, there is an answer. Without it all else is zero.</summary>
        public bool Found
        {
            readonly get => found != 0;
            set => found = value ? 1 : 0;
        }

        private int blocked;

        /// <summary>If true, the position is at a wall, or at closed ground.</summary>
        public bool Blocked
        {
            readonly get => blocked != 0;
            set => blocked = value ? 1 : 0;
        }

        private fixed int reserved[3];
    }

    /// <summary>
    /// All of a random generator. Any value is a seed, and gives the same points on every
    /// platform.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct RandomState
    {
        /// <summary>Its state.</summary>
        public ulong State;
    }

    /// <summary>
    /// Questions about the level. A point that is too far from the mesh is an answer, not a
    /// failure.
    /// </summary>
    public readonly unsafe partial struct Queries
    {
        private readonly World owner;

        internal Queries(World owner) => this.owner = owner;

        private World World => owner ?? throw Require.Unassigned(nameof(Queries));
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Questions about the level. A point that is too far from the mesh is an answer, not a
        /// failure.
        /// </summary>
        public Queries Query => new Queries(this);
    }

    public unsafe partial struct Queries
    {
        /// <summary>
        /// The nearest open point to each position, and its surface. <c>surfaces</c> may be empty.
        /// </summary>
        public void NearestPoints(ReadOnlySpan<Vec3> positions, in QuerySettings settings, Span<MeshPoint> points, Span<SurfaceId> surfaces = default)
        {
            Require.Room(points.Length, nameof(points), positions.Length, nameof(positions));
            if (!surfaces.IsEmpty) Require.Room(surfaces.Length, nameof(surfaces), positions.Length, nameof(positions));
            fixed (Vec3* positionsPointer = positions)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (MeshPoint* pointsPointer = points)
            fixed (SurfaceId* surfacesPointer = surfaces)
            {
                Library.Check(Imports.wf_query_nearest_points(World.Id, positionsPointer, positions.Length, settingsPointer, pointsPointer, surfacesPointer), owner);
            }
        }

        /// <summary>
        /// The nearest open point to each position, and its surface. <c>surfaces</c> may be empty.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void NearestPoints(ReadOnlySpan<Vec3> positions, Span<MeshPoint> points, Span<SurfaceId> surfaces = default)
            => NearestPoints(positions, Core.QuerySettings.Default, points, surfaces);

        /// <summary>
        /// The ground straight above or below each position, along its surface's up axis.
        /// </summary>
        public void Ground(ReadOnlySpan<Vec3> positions, in QuerySettings settings, Span<MeshPoint> points)
        {
            Require.Room(points.Length, nameof(points), positions.Length, nameof(positions));
            fixed (Vec3* positionsPointer = positions)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (MeshPoint* pointsPointer = points)
            {
                Library.Check(Imports.wf_query_ground(World.Id, positionsPointer, positions.Length, settingsPointer, pointsPointer), owner);
            }
        }

        /// <summary>
        /// The ground straight above or below each position, along its surface's up axis.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void Ground(ReadOnlySpan<Vec3> positions, Span<MeshPoint> points)
            => Ground(positions, Core.QuerySettings.Default, points);

        /// <summary>
        /// The area type of the nearest open point to each position, or <c>Constants.None</c>.
        /// </summary>
        public void Areas(ReadOnlySpan<Vec3> positions, in QuerySettings settings, Span<int> areas)
        {
            Require.Room(areas.Length, nameof(areas), positions.Length, nameof(positions));
            fixed (Vec3* positionsPointer = positions)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (int* areasPointer = areas)
            {
                Library.Check(Imports.wf_query_areas(World.Id, positionsPointer, positions.Length, settingsPointer, areasPointer), owner);
            }
        }

        /// <summary>
        /// The area type of the nearest open point to each position, or <c>Constants.None</c>.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void Areas(ReadOnlySpan<Vec3> positions, Span<int> areas)
            => Areas(positions, Core.QuerySettings.Default, areas);

        /// <summary>
        /// The nearest place within <c>maxDistance</c> of each position where open ground ends.
        /// </summary>
        public void NearestWalls(ReadOnlySpan<Vec3> positions, float maxDistance, in QuerySettings settings, Span<MeshHit> hits)
        {
            Require.Room(hits.Length, nameof(hits), positions.Length, nameof(positions));
            fixed (Vec3* positionsPointer = positions)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (MeshHit* hitsPointer = hits)
            {
                Library.Check(Imports.wf_query_nearest_walls(World.Id, positionsPointer, positions.Length, maxDistance, settingsPointer, hitsPointer), owner);
            }
        }

        /// <summary>
        /// The nearest place within <c>maxDistance</c> of each position where open ground ends.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void NearestWalls(ReadOnlySpan<Vec3> positions, float maxDistance, Span<MeshHit> hits)
            => NearestWalls(positions, maxDistance, Core.QuerySettings.Default, hits);

        /// <summary>
        /// Walks straight along each segment, up and down with the ground, until a wall stops it.
        /// The height of its end is ignored.
        /// </summary>
        public void Raycasts(ReadOnlySpan<Segment> segments, in QuerySettings settings, Span<MeshHit> hits)
        {
            Require.Room(hits.Length, nameof(hits), segments.Length, nameof(segments));
            fixed (Segment* segmentsPointer = segments)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (MeshHit* hitsPointer = hits)
            {
                Library.Check(Imports.wf_query_raycasts(World.Id, segmentsPointer, segments.Length, settingsPointer, hitsPointer), owner);
            }
        }

        /// <summary>
        /// Walks straight along each segment, up and down with the ground, until a wall stops it.
        /// The height of its end is ignored.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void Raycasts(ReadOnlySpan<Segment> segments, Span<MeshHit> hits)
            => Raycasts(segments, Core.QuerySettings.Default, hits);

        /// <summary>
        /// Where a body ends up that moves along each segment, and slides along the walls that it
        /// meets.
        /// </summary>
        public void MoveAlong(ReadOnlySpan<Segment> segments, in QuerySettings settings, Span<MeshPoint> points)
        {
            Require.Room(points.Length, nameof(points), segments.Length, nameof(segments));
            fixed (Segment* segmentsPointer = segments)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (MeshPoint* pointsPointer = points)
            {
                Library.Check(Imports.wf_query_move_along(World.Id, segmentsPointer, segments.Length, settingsPointer, pointsPointer), owner);
            }
        }

        /// <summary>
        /// Where a body ends up that moves along each segment, and slides along the walls that it
        /// meets.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void MoveAlong(ReadOnlySpan<Segment> segments, Span<MeshPoint> points)
            => MoveAlong(segments, Core.QuerySettings.Default, points);

        /// <summary>
        /// A flag for each segment: whether a complete path joins its ends. It takes no search.
        /// </summary>
        public void Reachable(ReadOnlySpan<Segment> segments, in QuerySettings settings, Span<int> flags)
        {
            Require.Room(flags.Length, nameof(flags), segments.Length, nameof(segments));
            fixed (Segment* segmentsPointer = segments)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (int* flagsPointer = flags)
            {
                Library.Check(Imports.wf_query_reachable(World.Id, segmentsPointer, segments.Length, settingsPointer, flagsPointer), owner);
            }
        }

        /// <summary>
        /// A flag for each segment: whether a complete path joins its ends. It takes no search.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void Reachable(ReadOnlySpan<Segment> segments, Span<int> flags)
            => Reachable(segments, Core.QuerySettings.Default, flags);

        /// <summary>
        /// Points of the open ground, uniform by area. It advances <c>random</c>.
        /// </summary>
        public void RandomPoints(ref RandomState random, in QuerySettings settings, Span<MeshPoint> points)
        {
            fixed (RandomState* randomPointer = &random)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (MeshPoint* pointsPointer = points)
            {
                Library.Check(Imports.wf_query_random_points(World.Id, randomPointer, points.Length, settingsPointer, pointsPointer), owner);
            }
        }

        /// <summary>
        /// Points of the open ground, uniform by area. It advances <c>random</c>.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void RandomPoints(ref RandomState random, Span<MeshPoint> points)
            => RandomPoints(ref random, Core.QuerySettings.Default, points);

        /// <summary>
        /// Points within <c>radius</c> of <c>centre</c> that can be reached from it. It advances
        /// <c>random</c>. That ground is found once in a call, so ask for many points together.
        /// </summary>
        public void RandomPointsNear(Vec3 centre, float radius, ref RandomState random, in QuerySettings settings, Span<MeshPoint> points)
        {
            fixed (RandomState* randomPointer = &random)
            fixed (QuerySettings* settingsPointer = &settings)
            fixed (MeshPoint* pointsPointer = points)
            {
                Library.Check(Imports.wf_query_random_points_near(World.Id, centre, radius, randomPointer, points.Length, settingsPointer, pointsPointer), owner);
            }
        }

        /// <summary>
        /// Points within <c>radius</c> of <c>centre</c> that can be reached from it. It advances
        /// <c>random</c>. That ground is found once in a call, so ask for many points together.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public void RandomPointsNear(Vec3 centre, float radius, ref RandomState random, Span<MeshPoint> points)
            => RandomPointsNear(centre, radius, ref random, Core.QuerySettings.Default, points);
    }

    public unsafe partial struct QuerySettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static QuerySettings Default
        {
            get
            {
                Library.EnsureLoaded();
                QuerySettings settingsValue = default;
                Library.Check(Imports.wf_default_query_settings(&settingsValue, sizeof(QuerySettings)));
                return settingsValue;
            }
        }
    }
}

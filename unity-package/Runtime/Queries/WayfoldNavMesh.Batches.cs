using System;
using Unity.Collections;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    // Many questions in one native call. Every position must be finite.
    public static partial class WayfoldNavMesh
    {
        private static Segment[] segments;
        private static MeshPoint[] points;
        private static MeshHit[] hits;
        private static PathResult[] paths;

        /// <summary>
        /// The nearest point of the navmesh to each position; infinite where none is within the distance.
        /// </summary>
        public static void SamplePositions(NativeArray<Vector3> positions, NativeArray<Vector3> results, float maxDistance, WayfoldQueryFilter filter)
        {
            Span<Vector3> output = results.ToSpan();
            RequireSameLength(positions.Length, results.Length);
            Span<MeshPoint> found = Helpers.Room(ref points, positions.Length);
            found.Clear();
            if (CanAsk(filter, out QuerySettings settings))
            {
                settings.Search.SnapDistance = Mathf.Min(Helpers.Largest, maxDistance);
                WayfoldWorld.Current.Query.NearestPoints(positions.ToReadOnlySpan().AsVec3(), settings, found);
            }
            for (int index = 0; index < output.Length; index++)
            {
                output[index] = found[index].Found ? (Vector3)found[index].Position : Vector3.positiveInfinity;
            }
        }

        /// <summary>
        /// Fills <paramref name="results"/> with points that can be walked to from a centre without leaving a circle
        /// round it, spread evenly. The same seed gives the same points. Many cost little more than one.
        /// </summary>
        /// <returns>False, with infinite results, if the circle has no ground near its centre.</returns>
        public static bool RandomPositions(Vector3 center, float radius, int seed, NativeArray<Vector3> results, WayfoldQueryFilter filter)
        {
            Span<Vector3> output = results.ToSpan();
            Span<MeshPoint> found = Helpers.Room(ref points, output.Length);
            found.Clear();
            if (CanAsk(filter, out QuerySettings settings))
            {
                var random = new RandomState((ulong)seed);
                WayfoldWorld.Current.Query.RandomPointsNear(MeshQueries.InPlane(center), radius, ref random, settings, found);
            }
            for (int index = 0; index < output.Length; index++)
            {
                output[index] = found[index].Found ? (Vector3)found[index].Position : Vector3.positiveInfinity;
            }
            return output.IsEmpty || found[0].Found;
        }

        /// <summary>Walks straight from each source towards its target. The hits have no <see cref="WayfoldHit.mask"/>.</summary>
        public static void Raycasts(NativeArray<Vector3> sources, NativeArray<Vector3> targets, NativeArray<WayfoldHit> results, WayfoldQueryFilter filter)
        {
            Span<Segment> rays = Pair(sources, targets, results.Length);
            Span<MeshHit> found = Helpers.Room(ref hits, rays.Length);
            found.Clear();
            if (CanAsk(filter, out QuerySettings settings))
            {
                WayfoldWorld.Current.Query.Raycasts(rays, settings, found);
            }
            Span<WayfoldHit> output = results.ToSpan();
            for (int index = 0; index < output.Length; index++)
            {
                output[index] = MeshQueries.ToHit(found[index]);
            }
        }

        /// <summary>
        /// The length in plan view of the cheapest path from each source to its target, searched for in
        /// parallel; infinite where there is no complete one.
        /// </summary>
        public static void CalculatePathLengths(NativeArray<Vector3> sources, NativeArray<Vector3> targets, NativeArray<float> lengths, WayfoldQueryFilter filter)
        {
            Span<Segment> pairs = Pair(sources, targets, lengths.Length);
            Span<PathResult> found = Helpers.Room(ref paths, pairs.Length);
            bool canAsk = CanAsk(filter, out QuerySettings settings);
            if (canAsk)
            {
                WayfoldWorld.Current.Query.MeasurePaths(pairs, settings, found);
            }
            Span<float> output = lengths.ToSpan();
            for (int index = 0; index < output.Length; index++)
            {
                output[index] = canAsk && found[index].Status == PathStatus.Complete ? found[index].Length : float.PositiveInfinity;
            }
        }

        private static Span<Segment> Pair(NativeArray<Vector3> sources, NativeArray<Vector3> targets, int resultCount)
        {
            RequireSameLength(sources.Length, targets.Length);
            RequireSameLength(sources.Length, resultCount);
            ReadOnlySpan<Vector3> starts = sources.ToReadOnlySpan(), ends = targets.ToReadOnlySpan();
            Span<Segment> pairs = Helpers.Room(ref segments, starts.Length);
            for (int index = 0; index < pairs.Length; index++)
            {
                pairs[index] = new Segment(starts[index], ends[index]);
            }
            return pairs;
        }

        private static void RequireSameLength(int first, int second)
        {
            if (first != second)
            {
                throw new ArgumentException($"The arrays have {first} and {second} items; they must have as many.");
            }
        }
    }
}

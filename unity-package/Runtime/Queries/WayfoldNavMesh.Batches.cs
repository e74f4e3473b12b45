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
        private static MeshPoint[] projections;
        private static float[] projectedDistances;
        private static MeshHit[] hits;
        private static PathResult[] paths;

        /// <summary>
        /// What <c>SamplePosition</c> finds for each position; infinite where none is within the distance.
        /// </summary>
        public static void SamplePositions(NativeArray<Vector3> positions, NativeArray<Vector3> results, float maxDistance, WayfoldQueryFilter filter)
        {
            Span<Vector3> output = results.ToSpan();
            RequireSameLength(positions.Length, results.Length);
            Span<MeshPoint> found = Helpers.Room(ref points, positions.Length);
            found.Clear();
            if (CanAsk(FirstOf(positions), filter, out QuerySettings settings))
            {
                ReadOnlySpan<Vec3> asked = positions.ToReadOnlySpan().AsVec3();
                settings.Search.SnapDistance = Mathf.Min(Helpers.Largest, maxDistance);
                WayfoldWorld.Current.Query.NearestPoints(asked, settings, found);
                PreferProjections(asked, settings, found);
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
            if (CanAsk(center, filter, out QuerySettings settings))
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
            if (CanAsk(FirstOf(sources), filter, out QuerySettings settings))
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
            bool canAsk = CanAsk(FirstOf(sources), filter, out QuerySettings settings);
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

        private static Vector3 FirstOf(NativeArray<Vector3> positions) => positions.Length > 0 ? positions[0] : Vector3.zero;

        /// <summary><see cref="MeshQueries.Project"/> for many points.</summary>
        private static void PreferProjections(ReadOnlySpan<Vec3> positions, QuerySettings settings, Span<MeshPoint> found)
        {
            Span<MeshPoint> projected = Helpers.Room(ref projections, positions.Length);
            Span<float> distances = Helpers.Room(ref projectedDistances, positions.Length);
            distances.Fill(float.PositiveInfinity);
            foreach (WayfoldSurface surface in WayfoldWorld.Surfaces)
            {
                settings.Surface = surface.Handle;
                WayfoldWorld.Current.Query.Ground(positions, settings, projected);
                for (int index = 0; index < positions.Length; index++)
                {
                    float distance = Vector3.Distance(positions[index], projected[index].Position);
                    if (projected[index].Found && distance <= distances[index])
                    {
                        (found[index], distances[index]) = (projected[index], distance);
                    }
                }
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

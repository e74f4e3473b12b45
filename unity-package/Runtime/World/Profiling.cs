using Unity.Profiling;
using Unity.Profiling.LowLevel;
using Unity.Profiling.LowLevel.Unsafe;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>What Unity's profiler shows of Wayfold, in its AI category.</summary>
    internal static unsafe class Profiling
    {
        public static readonly ProfilerMarker Step = Marker("Step");
        public static readonly ProfilerMarker Refresh = Marker("RefreshComponents");
        public static readonly ProfilerMarker Transforms = Marker("Transforms");
        public static readonly ProfilerMarker Simulate = Marker("Simulate");
        public static readonly ProfilerMarker Events = Marker("Events");
        public static readonly ProfilerMarker Path = Marker("CalculatePath");
        public static readonly ProfilerMarker Rebuild = Marker("WaitForRebuild");
        public static readonly ProfilerMarker Collect = Marker("CollectSources");
        public static readonly ProfilerMarker Load = Marker("LoadBake");

#if ENABLE_PROFILER
        private static readonly long* agents = Counter("Agents", false);
        private static readonly long* waiting = Counter("Agents Waiting For Path", false);
        private static readonly long* searches = Counter("Path Searches", true);
        private static readonly long* expansions = Counter("Path Expansions", true);

        // The engine's own call, so that the Profiling Core package is not needed.
        private static long* Counter(string name, bool isPerFrame) => (long*)ProfilerUnsafeUtility.CreateCounterValue(
            out _, $"Wayfold {name}", ProfilerUnsafeUtility.CategoryAi, MarkerFlags.Default, (byte)ProfilerMarkerDataType.Int64, (byte)ProfilerMarkerDataUnit.Count,
            sizeof(long), ProfilerCounterOptions.FlushOnEndOfFrame | (isPerFrame ? ProfilerCounterOptions.ResetToZeroOnFlush : 0));
#endif

        /// <summary>Call it after each step.</summary>
        public static void Count(World world, int agentCount)
        {
#if ENABLE_PROFILER
            Statistics work = world.GetStatistics();
            *agents = agentCount;
            *waiting = work.Waiting;
            *searches += work.Searches;
            *expansions += (long)work.Expansions;
#endif
        }

        private static ProfilerMarker Marker(string name) => new ProfilerMarker(ProfilerCategory.Ai, $"Wayfold.{name}");
    }
}

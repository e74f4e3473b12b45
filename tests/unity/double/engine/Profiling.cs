using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityDouble;

namespace UnityDouble
{
    /// <summary>What the profiler has recorded. Only tests name it.</summary>
    public static class Recorded
    {
        public static readonly Dictionary<string, int> Samples = new Dictionary<string, int>();
        public static int OpenSamples;

        internal static readonly Dictionary<string, IntPtr> counters = new Dictionary<string, IntPtr>();

        public static long Counter(string name) => Marshal.ReadInt64(counters[name]);
    }
}

namespace Unity.Profiling
{
    public enum ProfilerMarkerDataUnit : byte { Undefined, TimeNanoseconds, Bytes, Count }

    [Flags]
    public enum ProfilerCounterOptions : ushort { None = 0, FlushOnEndOfFrame = 2, ResetToZeroOnFlush = 4 }

    public readonly struct ProfilerCategory
    {
        public static ProfilerCategory Ai => default;
    }

    public struct ProfilerMarker
    {
        readonly string name;

        public ProfilerMarker(ProfilerCategory category, string name) => Recorded.Samples[this.name = name] = 0;

        public AutoScope Auto()
        {
            Recorded.Samples[name]++;
            Recorded.OpenSamples++;
            return default;
        }

        public struct AutoScope : IDisposable
        {
            public void Dispose() => Recorded.OpenSamples--;
        }
    }
}

namespace Unity.Profiling.LowLevel
{
    public enum MarkerFlags : ushort { Default }
    public enum ProfilerMarkerDataType : byte { Int32 = 2, Int64 = 4 }
}

namespace Unity.Profiling.LowLevel.Unsafe
{
    public static unsafe class ProfilerUnsafeUtility
    {
        public const ushort CategoryAi = 7;

        public static void* CreateCounterValue(
            out IntPtr counterPtr, string name, ushort categoryId, MarkerFlags flags, byte dataType, byte dataUnit, int dataSize, ProfilerCounterOptions counterOptions)
        {
            if (!Recorded.counters.TryGetValue(name, out counterPtr)) Recorded.counters[name] = counterPtr = Marshal.AllocHGlobal(dataSize);
            Marshal.WriteInt64(counterPtr, 0);
            return (void*)counterPtr;
        }
    }
}

using System;

namespace Wayfold.Core
{
    /// <summary>The checks that the native library cannot make, since it sees only pointers.</summary>
    internal static class Require
    {
        public static T NotNull<T>(T value, string name) where T : class
            => value ?? throw new ArgumentNullException(name);

        public static int Index(int index, int length)
            => (uint)index < (uint)length
                ? index
                : throw new ArgumentOutOfRangeException(nameof(index), index, $"It must be from 0 to {length - 1}.");

        public static void SameLength(int length, string name, int count, string leader)
        {
            if (length != count)
            {
                throw new ArgumentException($"{name} has {length} items, but {leader} has {count}.", name);
            }
        }

        public static void Room(int length, string name, int count, string leader)
        {
            if (length < count)
            {
                throw new ArgumentException($"{name} has room for {length} items, but {leader} has {count}.", name);
            }
        }

        public static void Apart<T>(ReadOnlySpan<T> first, string firstName, ReadOnlySpan<T> second, string secondName)
        {
            if (first.Overlaps(second))
            {
                throw new ArgumentException(
                    $"{secondName} overlaps {firstName}; each needs its own memory.", secondName);
            }
        }

        /// <summary>Ends a loop that waits for buffers to be large enough, if none of them was short.</summary>
        public static void Grown(bool anyGrew)
        {
            if (!anyGrew)
            {
                throw new WayfoldException(Status.Internal, "The library asked for more room, but not how much.");
            }
        }

        public static Exception Unassigned(string type)
            => new InvalidOperationException($"This {type} was never assigned; it is the default of its type.");
    }
}

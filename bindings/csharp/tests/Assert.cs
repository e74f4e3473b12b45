using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayfold.Core.Tests
{
    internal static class Assert
    {
        public static void True(bool condition, string claim)
        {
            if (!condition)
            {
                throw new Exception($"it is false that {claim}");
            }
        }

        public static void Equal<T>(T expected, T found)
            => True(EqualityComparer<T>.Default.Equals(expected, found), $"{found} equals {expected}");

        public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> found)
            => True(
                expected.SequenceEqual(found), $"[{string.Join(", ", found)}] equals [{string.Join(", ", expected)}]");

        public static void None<T>(IEnumerable<T> found, string what)
            => True(!found.Any(), $"there are no {what}: {string.Join(", ", found)}");

        public static void Near(double expected, double found, double tolerance)
            => True(Math.Abs(expected - found) <= tolerance, $"{found} is within {tolerance} of {expected}");

        public static void Near(Vec3 expected, Vec3 found, float tolerance)
            => True((expected - found).Length <= tolerance, $"{found} is within {tolerance} of {expected}");

        public static void Contains(string words, string text)
            => True(text.Contains(words), $"\"{text}\" holds \"{words}\"");

        public static T Throws<T>(Action action, string words = "") where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                Contains(words, thrown.Message);
                return thrown;
            }
            throw new Exception($"no {typeof(T).Name} was thrown");
        }

        public static void Refused(Status status, Action action, string words = "")
            => Equal(status, Throws<WayfoldException>(action, words).Status);

        /// <summary>Runs a frame until it is warm, and then requires that it allocates nothing.</summary>
        public static void AllocatesNothing(int frames, Action<int> frame)
        {
            for (int index = 0; index < 20; index++)
            {
                frame(index);
            }
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int index = 0; index < frames; index++)
            {
                frame(index);
            }
            Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
        }
    }
}

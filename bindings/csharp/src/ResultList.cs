using System;

namespace Wayfold.Core
{
    /// <summary>
    /// Receives results whose number the library decides. Each call replaces its items, and it allocates
    /// only to grow, so keep it from one frame to the next. One thread may use it at a time.
    /// </summary>
    public sealed class ResultList<T> where T : unmanaged
    {
        private T[] items;

        /// <summary>Makes an empty list with room for <paramref name="capacity"/> items.</summary>
        public ResultList(int capacity = 16)
            => items = capacity >= 0 ? new T[capacity] : throw new ArgumentOutOfRangeException(nameof(capacity));

        /// <summary>The number of results.</summary>
        public int Count { get; private set; }

        internal Span<T> Room => items;

        /// <summary>One result.</summary>
        public ref T this[int index] => ref items[Require.Index(index, Count)];

        /// <summary>The results, until the list is next filled.</summary>
        public Span<T> AsSpan() => new Span<T>(items, 0, Count);

        /// <summary>A copy of the results.</summary>
        public T[] ToArray() => AsSpan().ToArray();

        /// <summary>Lets <c>foreach</c> walk the results without allocating.</summary>
        public Span<T>.Enumerator GetEnumerator() => AsSpan().GetEnumerator();

        /// <summary>Drops the results, and keeps the room.</summary>
        public void Clear() => Count = 0;

        /// <summary>Makes room for <paramref name="count"/> items, and says whether it had to.</summary>
        internal bool Grow(int count)
        {
            if (count <= items.Length)
            {
                return false;
            }
            // Doubling is left out for huge lists, where it could pass the library's limit of 2 GB.
            items = new T[count < 1 << 20 ? Math.Max(count, 2 * items.Length) : count];
            return true;
        }

        /// <summary>Takes the first <paramref name="count"/> items of the room as the results.</summary>
        internal Span<T> Fill(int count)
        {
            Count = count;
            return AsSpan();
        }
    }
}

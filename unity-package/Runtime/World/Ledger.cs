using System;
using System.Collections.Generic;

namespace Wayfold.Unity
{
    /// <summary>
    /// Holds copies of fields for a snapshot. The same calls, in the same order, either write them or read them
    /// back. It has a column for each type, so nothing is boxed, and it allocates only to grow.
    /// </summary>
    internal sealed class Ledger
    {
        private static int typeCount;

        private Column[] columns = Array.Empty<Column>();

        public bool IsReading { get; private set; }

        /// <summary>Goes to the start. To write, it drops what it held.</summary>
        public void Open(bool isReading)
        {
            IsReading = isReading;
            foreach (Column column in columns)
            {
                column?.Rewind(isReading);
            }
        }

        public Ledger Keep<T>(ref T field)
        {
            if (Column<T>.Index >= columns.Length)
            {
                Array.Resize(ref columns, typeCount);
            }

            var column = (Column<T>)(columns[Column<T>.Index] ??= new Column<T>());
            if (IsReading)
            {
                field = column.Items[column.Next++];
            }
            else
            {
                column.Items.Add(field);
            }

            return this;
        }

        /// <summary>Writes a value, or returns the one that was written in its place.</summary>
        public T Pass<T>(T value)
        {
            Keep(ref value);
            return value;
        }

        public Ledger KeepItems<T>(Span<T> items)
        {
            foreach (ref T item in items)
            {
                Keep(ref item);
            }

            return this;
        }

        /// <summary>Keeps which array it is, or null, and what is in it.</summary>
        public Ledger KeepArray<T>(ref T[] array) => Keep(ref array).KeepItems(array.AsSpan());

        public Ledger KeepList<T>(List<T> list)
        {
            int count = Pass(list.Count);
            if (IsReading)
            {
                list.Clear();
            }

            for (int index = 0; index < count; index++)
            {
                if (IsReading)
                {
                    list.Add(Pass(default(T)));
                }
                else
                {
                    Pass(list[index]);
                }
            }

            return this;
        }

        public Ledger KeepMap<TKey, TValue>(Dictionary<TKey, TValue> map)
        {
            int count = Pass(map.Count);
            if (!IsReading)
            {
                foreach (KeyValuePair<TKey, TValue> entry in map)
                {
                    Pass(entry);
                }

                return this;
            }

            map.Clear();
            for (int index = 0; index < count; index++)
            {
                KeyValuePair<TKey, TValue> entry = Pass(default(KeyValuePair<TKey, TValue>));
                map.Add(entry.Key, entry.Value);
            }

            return this;
        }

        private abstract class Column
        {
            public abstract void Rewind(bool keepsItems);
        }

        private sealed class Column<T> : Column
        {
            public static readonly int Index = typeCount++;

            public readonly List<T> Items = new List<T>();
            public int Next;

            public override void Rewind(bool keepsItems)
            {
                Next = 0;
                if (!keepsItems)
                {
                    Items.Clear();
                }
            }
        }
    }
}

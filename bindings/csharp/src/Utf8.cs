using System;
using System.Collections.Generic;
using System.Text;

namespace Wayfold.Core
{
    /// <summary>Text as the library has it: UTF-8 with a final zero.</summary>
    internal static class Utf8
    {
        /// <summary>Bytes that hold most names and messages.</summary>
        public const int Room = 256;

        private const int MostNames = 4096;

        private static readonly Dictionary<uint, string> NamesByHash = new Dictionary<uint, string>();

        /// <summary>Encodes into <paramref name="room"/>, and allocates only if that is short.</summary>
        public static Span<byte> Encode(string text, string name, Span<byte> room)
        {
            if (Require.NotNull(text, name).IndexOf('\0') >= 0)
            {
                throw new ArgumentException($"{name} holds a zero character, which would cut it short.", name);
            }
            int length = Encoding.UTF8.GetByteCount(text);
            Span<byte> bytes = length < room.Length ? room : new byte[length + 1];
            Encoding.UTF8.GetBytes(text.AsSpan(), bytes);
            bytes[length] = 0;
            return bytes;
        }

        /// <summary>Decodes bytes whose last is the zero.</summary>
        public static string Decode(ReadOnlySpan<byte> bytes)
            => bytes.Length <= 1 ? "" : Encoding.UTF8.GetString(bytes.Slice(0, bytes.Length - 1));

        /// <summary>
        /// Decodes a short field up to its zero. A game reads the same few names in every frame, so each
        /// string is made once and kept.
        /// </summary>
        public static string DecodeName(ReadOnlySpan<byte> field)
        {
            int length = field.IndexOf((byte)0);
            if (length == 0)
            {
                return "";
            }
            Span<char> room = stackalloc char[field.Length];
            ReadOnlySpan<byte> bytes = length < 0 ? field : field.Slice(0, length);
            ReadOnlySpan<char> letters = room.Slice(0, Encoding.UTF8.GetChars(bytes, room));
            // FNV-1a.
            uint hash = 2166136261;
            foreach (char letter in letters)
            {
                hash = unchecked((hash ^ letter) * 16777619);
            }
            lock (NamesByHash)
            {
                if (!NamesByHash.TryGetValue(hash, out string name) || !letters.SequenceEqual(name.AsSpan()))
                {
                    if (NamesByHash.Count >= MostNames)
                    {
                        NamesByHash.Clear();
                    }
                    NamesByHash[hash] = name = letters.ToString();
                }
                return name;
            }
        }
    }
}

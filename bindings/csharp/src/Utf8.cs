using System;
using System.Text;

namespace Wayfold.Core
{
    /// <summary>Text as the library has it: UTF-8 with a final zero.</summary>
    internal static class Utf8
    {
        /// <summary>Bytes that hold most names and messages.</summary>
        public const int Room = 256;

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
    }
}

using System;
using System.Linq;
using System.Text;

namespace Wayfold.Core
{
    public sealed partial class BrainDefinition
    {
        /// <summary>Reads the text of a brain file. A fault's message has its line, column, cause and path.</summary>
        public static BrainDefinition FromJson(string json)
            => FromJson(Encoding.UTF8.GetBytes(Require.NotNull(json, nameof(json))));
    }

    public readonly partial struct Brain
    {
        /// <summary>
        /// Reads a key by its name. For one that is read often, keep the result of <see cref="FindKey"/>.
        /// </summary>
        public BrainValue GetValue(string name) => GetValue(FindKey(name));

        /// <summary>Gives the key with this name a value of its own type.</summary>
        public void SetValue(string name, in BrainValue value) => SetValue(FindKey(name), value);

        /// <summary>Reads a list of texts.</summary>
        public string[] GetTexts(int key)
        {
            string[] parts = Encoding.UTF8.GetString(GetTextList(key, new ResultList<byte>()).ToArray()).Split('\0');
            return parts.Take(parts.Length - 1).ToArray();
        }

        /// <summary>Gives a list of texts its items, up to its capacity.</summary>
        public void SetTexts(int key, ReadOnlySpan<string> texts)
        {
            var joined = new StringBuilder();
            foreach (string text in texts)
            {
                if (Require.NotNull(text, nameof(texts)).IndexOf('\0') >= 0)
                {
                    throw new ArgumentException("A text has a zero character in it.", nameof(texts));
                }

                joined.Append(text).Append('\0');
            }

            SetTextList(key, Encoding.UTF8.GetBytes(joined.ToString()));
        }
    }

    public partial struct BrainValue
    {
        /// <summary>Makes the value of a bool.</summary>
        public static implicit operator BrainValue(bool truth)
            => new BrainValue { ValueType = BrainValueType.Bool, Truth = truth };

        /// <summary>Makes the value of a number.</summary>
        public static implicit operator BrainValue(float number)
            => new BrainValue { ValueType = BrainValueType.Number, Number = number };

        /// <summary>Makes the value of a point.</summary>
        public static implicit operator BrainValue(Vec3 point)
            => new BrainValue { ValueType = BrainValueType.Point, Point = point };

        /// <summary>
        /// Makes the value of an id: the <c>Bits</c> of a handle's id, or a number of the game's own.
        /// </summary>
        public static BrainValue FromId(ulong id) => new BrainValue { ValueType = BrainValueType.Id, Id = id };
    }
}

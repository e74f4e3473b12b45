// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>
    /// The value of any key but a route, a text or a list. Only the field of its type counts.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct BrainValue
    {
        /// <summary>Its value type.</summary>
        public BrainValueType ValueType;

        private int truth;

        /// <summary>The value of a bool.</summary>
        public bool Truth
        {
            readonly get => truth != 0;
            set => truth = value ? 1 : 0;
        }

        /// <summary>Its number.</summary>
        public float Number;

        /// <summary>Its point.</summary>
        public Vec3 Point;

        /// <summary>Its id.</summary>
        public ulong Id;
    }

    /// <summary>Calls on many brains at once.</summary>
    public readonly unsafe partial struct BrainBatches
    {
        private readonly World owner;

        internal BrainBatches(World owner) => this.owner = owner;

        private World World => owner ?? throw Require.Unassigned(nameof(BrainBatches));
    }

    public sealed unsafe partial class World
    {
        /// <summary>Calls on many brains at once.</summary>
        public BrainBatches Brains => new BrainBatches(this);
    }

    public unsafe partial struct Brain
    {
        /// <summary><c>BrainDefinition.FindKey</c> for a brain's definition.</summary>
        public int FindKey(string name)
        {
            Span<byte> nameValue = Utf8.Encode(name, nameof(name), stackalloc byte[Utf8.Room]);
            int keyValue = default;
            fixed (byte* namePointer = nameValue)
            {
                Library.Check(Imports.wf_brain_find_key(World.Id, Id, namePointer, &keyValue), owner);
            }
            return keyValue;
        }

        /// <summary>Reads a key.</summary>
        public BrainValue GetValue(int key)
        {
            BrainValue valueValue = default;
            Library.Check(Imports.wf_brain_get_value(World.Id, Id, key, &valueValue), owner);
            return valueValue;
        }

        /// <summary>Gives a key a value of its own type.</summary>
        public void SetValue(int key, in BrainValue value)
        {
            fixed (BrainValue* valuePointer = &value)
            {
                Library.Check(Imports.wf_brain_set_value(World.Id, Id, key, valuePointer), owner);
            }
        }

        /// <summary>Reads the points of a route.</summary>
        public ReadOnlySpan<Vec3> GetRoute(int key, ResultList<Vec3> points)
        {
            Require.NotNull(points, nameof(points)).Clear();
            int count;
            while (!TryGetRoute(key, points.Room, out count))
            {
                Require.Grown(points.Grow(count));
            }
            points.Fill(count);
            return points.AsSpan();
        }

        /// <summary>Reads the points of a route.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetRoute(int key, Span<Vec3> points, out int count)
        {
            count = 0;
            bool fitted;
            fixed (Vec3* pointsPointer = points)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_get_route(World.Id, Id, key, pointsPointer, points.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>
        /// Gives a route up to 65,536 points in world space: none, or more than any random patrol
        /// of it has to avoid.
        /// </summary>
        public void SetRoute(int key, ReadOnlySpan<Vec3> points)
        {
            fixed (Vec3* pointsPointer = points)
            {
                Library.Check(Imports.wf_brain_set_route(World.Id, Id, key, pointsPointer, points.Length), owner);
            }
        }

        /// <summary>Reads a text. The count includes the final zero, and is at most 64.</summary>
        public string GetText(int key)
        {
            var textBytes = new ResultList<byte>(Utf8.Room);
            int count;
            string text;
            while (!TryGetText(key, textBytes.Room, out count))
            {
                Require.Grown(textBytes.Grow(count));
            }
            text = Utf8.Decode(textBytes.Fill(count));
            return text;
        }

        /// <summary>Reads a text. The count includes the final zero, and is at most 64.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        private bool TryGetText(int key, Span<byte> text, out int count)
        {
            count = 0;
            bool fitted;
            fixed (byte* textPointer = text)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_get_text(World.Id, Id, key, textPointer, text.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>Gives a text up to 63 bytes of UTF-8, which end with a zero.</summary>
        public void SetText(int key, string text)
        {
            Span<byte> textValue = Utf8.Encode(text, nameof(text), stackalloc byte[Utf8.Room]);
            fixed (byte* textPointer = textValue)
            {
                Library.Check(Imports.wf_brain_set_text(World.Id, Id, key, textPointer), owner);
            }
        }

        /// <summary>Reads the items of a list of anything but texts.</summary>
        public ReadOnlySpan<BrainValue> GetList(int key, ResultList<BrainValue> values)
        {
            Require.NotNull(values, nameof(values)).Clear();
            int count;
            while (!TryGetList(key, values.Room, out count))
            {
                Require.Grown(values.Grow(count));
            }
            values.Fill(count);
            return values.AsSpan();
        }

        /// <summary>Reads the items of a list of anything but texts.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetList(int key, Span<BrainValue> values, out int count)
        {
            count = 0;
            bool fitted;
            fixed (BrainValue* valuesPointer = values)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_get_list(World.Id, Id, key, valuesPointer, values.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>Gives such a list items of its own type, up to its capacity.</summary>
        public void SetList(int key, ReadOnlySpan<BrainValue> values)
        {
            fixed (BrainValue* valuesPointer = values)
            {
                Library.Check(Imports.wf_brain_set_list(World.Id, Id, key, valuesPointer, values.Length), owner);
            }
        }

        /// <summary>
        /// Reads a list of texts: the UTF-8 of one after the other, each with a zero at its end.
        /// </summary>
        public ReadOnlySpan<byte> GetTextList(int key, ResultList<byte> bytes)
        {
            Require.NotNull(bytes, nameof(bytes)).Clear();
            int count;
            while (!TryGetTextList(key, bytes.Room, out count))
            {
                Require.Grown(bytes.Grow(count));
            }
            bytes.Fill(count);
            return bytes.AsSpan();
        }

        /// <summary>
        /// Reads a list of texts: the UTF-8 of one after the other, each with a zero at its end.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetTextList(int key, Span<byte> bytes, out int count)
        {
            count = 0;
            bool fitted;
            fixed (byte* bytesPointer = bytes)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_get_text_list(World.Id, Id, key, bytesPointer, bytes.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>
        /// Gives a list of texts its items, in the form that <c>Brain.GetTextList</c> writes.
        /// </summary>
        public void SetTextList(int key, ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesPointer = bytes)
            {
                Library.Check(Imports.wf_brain_set_text_list(World.Id, Id, key, bytesPointer, bytes.Length), owner);
            }
        }

        /// <summary>
        /// Whether a brain will think in a step of <c>timeStep</c> seconds. If so, set its
        /// conditions first.
        /// </summary>
        public bool IsDue(float timeStep)
        {
            int dueValue = default;
            Library.Check(Imports.wf_brain_is_due(World.Id, Id, timeStep, &dueValue), owner);
            return dueValue != 0;
        }
    }

    public unsafe partial struct BrainBatches
    {
        /// <summary>Reads one key of each brain.</summary>
        public void GetValues(ReadOnlySpan<BrainId> brains, int key, Span<BrainValue> values)
        {
            Require.Room(values.Length, nameof(values), brains.Length, nameof(brains));
            fixed (BrainId* brainsPointer = brains)
            fixed (BrainValue* valuesPointer = values)
            {
                Library.Check(Imports.wf_brains_get_values(World.Id, brainsPointer, brains.Length, key, valuesPointer), owner);
            }
        }

        /// <summary>Sets one key of each brain, or of none if any is refused.</summary>
        public void SetValues(ReadOnlySpan<BrainId> brains, int key, ReadOnlySpan<BrainValue> values)
        {
            Require.SameLength(values.Length, nameof(values), brains.Length, nameof(brains));
            fixed (BrainId* brainsPointer = brains)
            fixed (BrainValue* valuesPointer = values)
            {
                Library.Check(Imports.wf_brains_set_values(World.Id, brainsPointer, brains.Length, key, valuesPointer), owner);
            }
        }
    }
}

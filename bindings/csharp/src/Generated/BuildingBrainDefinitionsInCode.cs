// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>The bare id of one <c>BrainBuilder</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct BrainBuilderId : IEquatable<BrainBuilderId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public BrainBuilderId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(BrainBuilderId left, BrainBuilderId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(BrainBuilderId left, BrainBuilderId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(BrainBuilderId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is BrainBuilderId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"BrainBuilder {id:x}";
    }

    /// <summary>
    /// A definition that is being built. It lasts until <c>BrainBuilder.Destroy</c>.
    /// </summary>
    public sealed unsafe partial class BrainBuilder : NativeResource
    {
        internal BrainBuilder(BrainBuilderId id) : base(id.Bits) { }

        /// <summary>The id, for calls to the C API. It lasts only as long as this object.</summary>
        public BrainBuilderId Id => new BrainBuilderId(Bits);

        private protected override void Destroy(ulong bits) => Imports.wf_brain_builder_destroy(new BrainBuilderId(bits));
    }

    public sealed unsafe partial class BrainBuilder
    {
        /// <summary>Makes an empty builder.</summary>
        public static BrainBuilder Create()
        {
            Library.EnsureLoaded();
            BrainBuilderId builderValue = default;
            Library.Check(Imports.wf_brain_builder_create(&builderValue));
            return new BrainBuilder(builderValue);
        }

        /// <summary>
        /// Gives a key a new, empty object, as "root", "blackboard" and "effects" need.
        /// </summary>
        public int SetObject(int @object, string key)
        {
            Span<byte> keyValue = Utf8.Encode(key, nameof(key), stackalloc byte[Utf8.Room]);
            int newObjectValue = default;
            fixed (byte* keyPointer = keyValue)
            {
                Library.Check(Imports.wf_brain_builder_set_object(Id, @object, keyPointer, &newObjectValue), this);
            }
            return newObjectValue;
        }

        /// <summary>
        /// Adds a new, empty object to the list that a key holds, as "sequence" and "go" need.
        /// </summary>
        public int AppendObject(int @object, string key)
        {
            Span<byte> keyValue = Utf8.Encode(key, nameof(key), stackalloc byte[Utf8.Room]);
            int newObjectValue = default;
            fixed (byte* keyPointer = keyValue)
            {
                Library.Check(Imports.wf_brain_builder_append_object(Id, @object, keyPointer, &newObjectValue), this);
            }
            return newObjectValue;
        }

        /// <summary>Gives a key a text: a name, a type or a formula.</summary>
        public void SetText(int @object, string key, string text)
        {
            Span<byte> keyValue = Utf8.Encode(key, nameof(key), stackalloc byte[Utf8.Room]);
            Span<byte> textValue = Utf8.Encode(text, nameof(text), stackalloc byte[Utf8.Room]);
            fixed (byte* keyPointer = keyValue)
            fixed (byte* textPointer = textValue)
            {
                Library.Check(Imports.wf_brain_builder_set_text(Id, @object, keyPointer, textPointer), this);
            }
        }

        /// <summary>Adds a text to the list that a key holds, as "tasks" needs.</summary>
        public void AppendText(int @object, string key, string text)
        {
            Span<byte> keyValue = Utf8.Encode(key, nameof(key), stackalloc byte[Utf8.Room]);
            Span<byte> textValue = Utf8.Encode(text, nameof(text), stackalloc byte[Utf8.Room]);
            fixed (byte* keyPointer = keyValue)
            fixed (byte* textPointer = textValue)
            {
                Library.Check(Imports.wf_brain_builder_append_text(Id, @object, keyPointer, textPointer), this);
            }
        }

        /// <summary>Gives a key a bool, a number or a point.</summary>
        public void SetValue(int @object, string key, in BrainValue value)
        {
            Span<byte> keyValue = Utf8.Encode(key, nameof(key), stackalloc byte[Utf8.Room]);
            fixed (byte* keyPointer = keyValue)
            fixed (BrainValue* valuePointer = &value)
            {
                Library.Check(Imports.wf_brain_builder_set_value(Id, @object, keyPointer, valuePointer), this);
            }
        }

        /// <summary>
        /// Makes a definition of what the builder holds. A fault's message has its cause and its
        /// path.
        /// </summary>
        public BrainDefinition Build()
        {
            BrainDefinitionId definitionValue = default;
            Library.Check(Imports.wf_brain_builder_build(Id, &definitionValue), this);
            return new BrainDefinition(definitionValue);
        }
    }
}

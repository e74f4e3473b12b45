// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>What a key of a blackboard holds.</summary>
    public enum BrainValueType
    {
        /// <summary>True or false.</summary>
        Bool = 0,

        /// <summary>A number within 1e9 of zero.</summary>
        Number = 1,

        /// <summary>A position or a velocity.</summary>
        Point = 2,

        /// <summary>The id of a handle, or a number of the game's own. Zero is none.</summary>
        Id = 3,

        /// <summary>A list of points, for a patrol.</summary>
        Route = 4,

        /// <summary>Up to 63 bytes of UTF-8.</summary>
        Text = 5,

        /// <summary>Bools, numbers, points, ids or texts, up to a capacity.</summary>
        List = 6,
    }

    /// <summary>The bare id of one <c>BrainDefinition</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct BrainDefinitionId : IEquatable<BrainDefinitionId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public BrainDefinitionId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(BrainDefinitionId left, BrainDefinitionId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(BrainDefinitionId left, BrainDefinitionId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(BrainDefinitionId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is BrainDefinitionId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"BrainDefinition {id:x}";
    }

    /// <summary>A brain as authored, which any number of brains can run.</summary>
    public sealed unsafe partial class BrainDefinition : NativeResource
    {
        internal BrainDefinition(BrainDefinitionId id) : base(id.Bits) { }

        /// <summary>The id, for calls to the C API. It lasts only as long as this object.</summary>
        public BrainDefinitionId Id => new BrainDefinitionId(Bits);

        private protected override void Destroy(ulong bits) => Imports.wf_brain_definition_destroy(new BrainDefinitionId(bits));
    }

    /// <summary>
    /// A key of a blackboard. Its index among the definition's keys is the <c>Key</c> that
    /// calls take.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct KeyInfo
    {
        private fixed byte name[64];

        /// <summary>Its name.</summary>
        public readonly string Name
        {
            get
            {
                fixed (byte* bytes = name)
                {
                    return Utf8.DecodeName(new ReadOnlySpan<byte>(bytes, 64));
                }
            }
        }

        /// <summary>Its value type.</summary>
        public BrainValueType ValueType;

        private int builtIn;

        /// <summary>If true, every definition has it, at this index.</summary>
        public bool BuiltIn
        {
            readonly get => builtIn != 0;
            set => builtIn = value ? 1 : 0;
        }

        /// <summary>For a list, the type of its items; otherwise its own type.</summary>
        public BrainValueType ItemType;

        private int isCondition;

        /// <summary>
        /// If true, it is a bool that the game is to set before each turn of the brain.
        /// </summary>
        public bool IsCondition
        {
            readonly get => isCondition != 0;
            set => isCondition = value ? 1 : 0;
        }
    }

    /// <summary>
    /// A node of a definition. Nodes are numbered depth first, from the root at 0.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct NodeInfo
    {
        private fixed byte name[64];

        /// <summary>
        /// Its "name"; without one, the name of its action, of the node that it uses, or of its
        /// kind.
        /// </summary>
        public readonly string Name
        {
            get
            {
                fixed (byte* bytes = name)
                {
                    return Utf8.DecodeName(new ReadOnlySpan<byte>(bytes, 64));
                }
            }
        }

        private fixed byte kind[32];

        /// <summary>As brain files spell it, such as "selector".</summary>
        public readonly string Kind
        {
            get
            {
                fixed (byte* bytes = kind)
                {
                    return Utf8.DecodeName(new ReadOnlySpan<byte>(bytes, 32));
                }
            }
        }

        /// <summary>The index of the node that it is in, or <c>Constants.None</c>.</summary>
        public int Parent;

        /// <summary>Its line in the file, from 1.</summary>
        public int Line;

        private fixed int reserved[2];
    }

    public sealed unsafe partial class BrainDefinition
    {
        /// <summary>
        /// Reads a brain file from memory, up to 4 MB. A fault gets <c>Status.InvalidData</c>,
        /// with its line, column, cause and path in the message.
        /// </summary>
        public static BrainDefinition FromJson(ReadOnlySpan<byte> bytes)
        {
            Library.EnsureLoaded();
            BrainDefinitionId definitionValue = default;
            fixed (byte* bytesPointer = bytes)
            {
                Library.Check(Imports.wf_brain_definition_from_json(bytesPointer, bytes.Length, &definitionValue));
            }
            return new BrainDefinition(definitionValue);
        }

        /// <summary>Reads a brain file.</summary>
        public static BrainDefinition Load(string path)
        {
            Library.EnsureLoaded();
            Span<byte> pathValue = Utf8.Encode(path, nameof(path), stackalloc byte[Utf8.Room]);
            BrainDefinitionId definitionValue = default;
            fixed (byte* pathPointer = pathValue)
            {
                Library.Check(Imports.wf_brain_definition_load(pathPointer, &definitionValue));
            }
            return new BrainDefinition(definitionValue);
        }

        /// <summary>
        /// The index of the key with this name. It holds for every brain of the definition.
        /// </summary>
        public int FindKey(string name)
        {
            Span<byte> nameValue = Utf8.Encode(name, nameof(name), stackalloc byte[Utf8.Room]);
            int keyValue = default;
            fixed (byte* namePointer = nameValue)
            {
                Library.Check(Imports.wf_brain_definition_find_key(Id, namePointer, &keyValue), this);
            }
            return keyValue;
        }

        /// <summary>The built-in keys, then its own in the order of their names.</summary>
        public ReadOnlySpan<KeyInfo> GetKeys(ResultList<KeyInfo> keys)
        {
            Require.NotNull(keys, nameof(keys)).Clear();
            int count;
            while (!TryGetKeys(keys.Room, out count))
            {
                Require.Grown(keys.Grow(count));
            }
            keys.Fill(count);
            return keys.AsSpan();
        }

        /// <summary>The built-in keys, then its own in the order of their names.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetKeys(Span<KeyInfo> keys, out int count)
        {
            count = 0;
            bool fitted;
            fixed (KeyInfo* keysPointer = keys)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_definition_get_keys(Id, keysPointer, keys.Length, countPointer), this);
            }
            return fitted;
        }

        /// <summary>Every node, in the order of their indices.</summary>
        public ReadOnlySpan<NodeInfo> GetNodes(ResultList<NodeInfo> nodes)
        {
            Require.NotNull(nodes, nameof(nodes)).Clear();
            int count;
            while (!TryGetNodes(nodes.Room, out count))
            {
                Require.Grown(nodes.Grow(count));
            }
            nodes.Fill(count);
            return nodes.AsSpan();
        }

        /// <summary>Every node, in the order of their indices.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetNodes(Span<NodeInfo> nodes, out int count)
        {
            count = 0;
            bool fitted;
            fixed (NodeInfo* nodesPointer = nodes)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_definition_get_nodes(Id, nodesPointer, nodes.Length, countPointer), this);
            }
            return fitted;
        }
    }
}

// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>The bare id of one <c>Snapshot</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct SnapshotId : IEquatable<SnapshotId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public SnapshotId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(SnapshotId left, SnapshotId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(SnapshotId left, SnapshotId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(SnapshotId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is SnapshotId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Snapshot {id:x}";
    }

    /// <summary>The state of a world at one moment, to go back to or to store.</summary>
    public sealed unsafe partial class Snapshot : NativeResource
    {
        internal Snapshot(SnapshotId id) : base(id.Bits) { }

        /// <summary>The id, for calls to the C API. It lasts only as long as this object.</summary>
        public SnapshotId Id => new SnapshotId(Bits);

        private protected override void Destroy(ulong bits) => Imports.wf_snapshot_destroy(new SnapshotId(bits));
    }

    public sealed unsafe partial class Snapshot
    {
        /// <summary>Reads how many steps its world had taken.</summary>
        public ulong GetTick()
        {
            ulong tickValue = default;
            Library.Check(Imports.wf_snapshot_get_tick(Id, &tickValue), this);
            return tickValue;
        }

        /// <summary>
        /// Writes bytes that any later release can read, on any platform. They hold the navmeshes
        /// too.
        /// </summary>
        public ReadOnlySpan<byte> ToBytes(ResultList<byte> bytes)
        {
            Require.NotNull(bytes, nameof(bytes)).Clear();
            int count;
            while (!TryToBytes(bytes.Room, out count))
            {
                Require.Grown(bytes.Grow(count));
            }
            bytes.Fill(count);
            return bytes.AsSpan();
        }

        /// <summary>
        /// Writes bytes that any later release can read, on any platform. They hold the navmeshes
        /// too.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryToBytes(Span<byte> bytes, out int count)
        {
            count = 0;
            bool fitted;
            fixed (byte* bytesPointer = bytes)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_snapshot_to_bytes(Id, bytesPointer, bytes.Length, countPointer), this);
            }
            return fitted;
        }

        /// <summary>
        /// Reads stored bytes, checking all of them. Search tables and fields are built again,
        /// with the help of <c>workerThreads</c> threads, up to 256, that last for this call.
        /// </summary>
        public static Snapshot FromBytes(ReadOnlySpan<byte> bytes, int workerThreads)
        {
            Library.EnsureLoaded();
            SnapshotId snapshotValue = default;
            fixed (byte* bytesPointer = bytes)
            {
                Library.Check(Imports.wf_snapshot_from_bytes(bytesPointer, bytes.Length, workerThreads, &snapshotValue));
            }
            return new Snapshot(snapshotValue);
        }
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Takes a snapshot. It does not wait for jobs, and shares navmeshes and fields with the
        /// world.
        /// </summary>
        public Snapshot TakeSnapshot()
        {
            SnapshotId snapshotValue = default;
            Library.Check(Imports.wf_world_take_snapshot(Id, &snapshotValue), this);
            return new Snapshot(snapshotValue);
        }

        /// <summary>
        /// Takes a snapshot in place of an earlier one and in its storage, which is faster.
        /// </summary>
        public void RetakeSnapshot(Snapshot snapshot)
        {
            Library.Check(Imports.wf_world_retake_snapshot(Id, Require.NotNull(snapshot, nameof(snapshot)).Id), this);
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Replaces all that is in a world with what was in a snapshot, of that world or another.
        /// The handles that were valid then are valid again, and no others. The world keeps its
        /// own threads.
        /// </summary>
        public void Restore(Snapshot snapshot)
        {
            Library.Check(Imports.wf_world_restore(Id, Require.NotNull(snapshot, nameof(snapshot)).Id), this);
            GC.KeepAlive(snapshot);
        }
    }
}

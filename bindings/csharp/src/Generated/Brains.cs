// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>
    /// What a brain is joined to, and how often it thinks. Start from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct BrainSettings
    {
        private int size;

        /// <summary>
        /// Seconds between its turns to think; brains take theirs spread over that time. With 0,
        /// the default, it thinks in every step.
        /// </summary>
        public float Interval;

        /// <summary>
        /// The agent that it moves, and whose state is in its "self." keys. With null, the
        /// default, its movements are actions for the game.
        /// </summary>
        public AgentId Agent;

        /// <summary>
        /// The sensor that fills its "target." and "noise." keys. With null, the default, the game
        /// may.
        /// </summary>
        public SensorId Sensor;

        /// <summary>
        /// Where its chance starts, when it is added. Brains with one seed still differ. Default
        /// 0.
        /// </summary>
        public ulong Seed;

        private int paused;

        /// <summary>
        /// If true, no time passes for it. What it has started goes on. Default false.
        /// </summary>
        public bool Paused
        {
            readonly get => paused != 0;
            set => paused = value ? 1 : 0;
        }

        private int reserved;
    }

    /// <summary>The bare id of one <c>Brain</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct BrainId : IEquatable<BrainId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public BrainId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(BrainId left, BrainId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(BrainId left, BrainId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(BrainId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is BrainId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Brain {id:x}";
    }

    /// <summary>
    /// A running brain. It lasts until <c>Brain.Remove</c>, or the step after its agent is
    /// removed.
    /// </summary>
    public readonly unsafe partial struct Brain : IEquatable<Brain>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Brain(World owner, BrainId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public BrainId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Brain));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator BrainId(Brain handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Brain left, Brain right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Brain left, Brain right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Brain other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Brain other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    public sealed unsafe partial class World
    {
        /// <summary>Adds a brain, which first thinks in the next step.</summary>
        public Brain AddBrain(BrainDefinition definition, in BrainSettings settings)
        {
            BrainId brainValue = default;
            fixed (BrainSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_brain_add(Id, Require.NotNull(definition, nameof(definition)).Id, settingsPointer, &brainValue), this);
            }
            GC.KeepAlive(definition);
            return new Brain(this, brainValue);
        }

        /// <summary>Adds a brain, which first thinks in the next step.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Brain AddBrain(BrainDefinition definition)
            => AddBrain(definition, Core.BrainSettings.Default);
    }

    public unsafe partial struct Brain
    {
        /// <summary>
        /// Removes a brain. Its agent stops, and the next step has the cancellations of its
        /// actions.
        /// </summary>
        public void Remove()
        {
            Library.Check(Imports.wf_brain_remove(World.Id, Id), owner);
        }

        /// <summary>
        /// Interrupts all that a brain is doing, so that it starts from its root. It keeps its
        /// blackboard and cooldowns.
        /// </summary>
        public void Interrupt()
        {
            Library.Check(Imports.wf_brain_interrupt(World.Id, Id), owner);
        }

        /// <summary>Reads a brain's settings.</summary>
        public BrainSettings GetSettings()
        {
            BrainSettings settingsValue = default;
            Library.Check(Imports.wf_brain_get_settings(World.Id, Id, &settingsValue, sizeof(BrainSettings)), owner);
            return settingsValue;
        }

        /// <summary>Changes a brain's settings. Another agent interrupts it.</summary>
        public void SetSettings(in BrainSettings settings)
        {
            fixed (BrainSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_brain_set_settings(World.Id, Id, settingsPointer), owner);
            }
        }

        /// <summary>
        /// Writes a brain's blackboard, timers, chance and place in its definition.
        /// </summary>
        public ReadOnlySpan<byte> Save(ResultList<byte> bytes)
        {
            Require.NotNull(bytes, nameof(bytes)).Clear();
            int count;
            while (!TrySave(bytes.Room, out count))
            {
                Require.Grown(bytes.Grow(count));
            }
            bytes.Fill(count);
            return bytes.AsSpan();
        }

        /// <summary>
        /// Writes a brain's blackboard, timers, chance and place in its definition.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TrySave(Span<byte> bytes, out int count)
        {
            count = 0;
            bool fitted;
            fixed (byte* bytesPointer = bytes)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_save(World.Id, Id, bytesPointer, bytes.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>
        /// Interrupts a brain and puts it in a saved state. Its definition must have the nodes and
        /// keys that the saved one had. Actions that were running are asked for again when it next
        /// thinks.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesPointer = bytes)
            {
                Library.Check(Imports.wf_brain_restore(World.Id, Id, bytesPointer, bytes.Length), owner);
            }
        }

        /// <summary>
        /// Has a brain go on under another version of its file. It keeps the keys that it has
        /// changed, and also its place if only numbers and formulas differ. Its actions are
        /// cancelled and asked for again.
        /// </summary>
        public void Reload(BrainDefinition definition)
        {
            Library.Check(Imports.wf_brain_reload(World.Id, Id, Require.NotNull(definition, nameof(definition)).Id), owner);
            GC.KeepAlive(definition);
        }
    }

    public unsafe partial struct BrainSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static BrainSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                BrainSettings settingsValue = default;
                Library.Check(Imports.wf_default_brain_settings(&settingsValue, sizeof(BrainSettings)));
                return settingsValue;
            }
        }
    }
}

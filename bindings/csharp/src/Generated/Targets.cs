// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>What a target is like. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TargetSettings
    {
        private int size;

        /// <summary>Its appearance.</summary>
        public Appearance Appearance;
    }

    /// <summary>The bare id of one <c>Target</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct TargetId : IEquatable<TargetId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public TargetId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(TargetId left, TargetId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(TargetId left, TargetId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(TargetId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is TargetId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Target {id:x}";
    }

    /// <summary>Something that can be seen.</summary>
    public readonly unsafe partial struct Target : IEquatable<Target>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Target(World owner, TargetId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public TargetId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Target));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator TargetId(Target handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Target left, Target right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Target left, Target right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Target other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Target other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>Calls on many targets at once.</summary>
    public readonly unsafe partial struct TargetBatches
    {
        private readonly World owner;

        internal TargetBatches(World owner) => this.owner = owner;

        private World World => owner ?? throw Require.Unassigned(nameof(TargetBatches));
    }

    public sealed unsafe partial class World
    {
        /// <summary>Calls on many targets at once.</summary>
        public TargetBatches Targets => new TargetBatches(this);
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Adds a target that the game places, such as the player. <c>position</c> is its feet.
        /// </summary>
        public Target AddTarget(Vec3 position, in TargetSettings settings)
        {
            TargetId targetValue = default;
            fixed (TargetSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_target_add(Id, position, settingsPointer, &targetValue), this);
            }
            return new Target(this, targetValue);
        }

        /// <summary>
        /// Adds a target that the game places, such as the player. <c>position</c> is its feet.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Target AddTarget(Vec3 position)
            => AddTarget(position, Core.TargetSettings.Default);
    }

    public unsafe partial struct Agent
    {
        /// <summary>Adds a target that follows an agent.</summary>
        public Target AddTarget(in TargetSettings settings)
        {
            TargetId targetValue = default;
            fixed (TargetSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_agent_add_target(World.Id, Id, settingsPointer, &targetValue), owner);
            }
            return new Target(owner, targetValue);
        }

        /// <summary>Adds a target that follows an agent.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Target AddTarget()
            => AddTarget(Core.TargetSettings.Default);
    }

    public unsafe partial struct Target
    {
        /// <summary>Reads a target's settings.</summary>
        public TargetSettings GetSettings()
        {
            TargetSettings settingsValue = default;
            Library.Check(Imports.wf_target_get_settings(World.Id, Id, &settingsValue, sizeof(TargetSettings)), owner);
            return settingsValue;
        }

        /// <summary>Changes how a target looks, as when it crouches or steps into shadow.</summary>
        public void SetSettings(in TargetSettings settings)
        {
            fixed (TargetSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_target_set_settings(World.Id, Id, settingsPointer), owner);
            }
        }

        /// <summary>
        /// Removes a target. No memory of it can be read from now on, and in the next step the
        /// sensors that knew it lose and forget it.
        /// </summary>
        public void Remove()
        {
            Library.Check(Imports.wf_target_remove(World.Id, Id), owner);
        }
    }

    public unsafe partial struct TargetBatches
    {
        /// <summary>
        /// Moves targets that are on no agent. <c>velocities</c> may be empty: each is then worked
        /// out from where and when the target was last placed, and is zero once it is placed no
        /// more.
        /// </summary>
        public void Place(ReadOnlySpan<TargetId> targets, ReadOnlySpan<Vec3> positions, ReadOnlySpan<Vec3> velocities = default)
        {
            Require.SameLength(positions.Length, nameof(positions), targets.Length, nameof(targets));
            if (!velocities.IsEmpty) Require.SameLength(velocities.Length, nameof(velocities), targets.Length, nameof(targets));
            fixed (TargetId* targetsPointer = targets)
            fixed (Vec3* positionsPointer = positions)
            fixed (Vec3* velocitiesPointer = velocities)
            {
                Library.Check(Imports.wf_targets_place(World.Id, targetsPointer, positionsPointer, velocitiesPointer, targets.Length), owner);
            }
        }
    }

    public unsafe partial struct TargetSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static TargetSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                TargetSettings settingsValue = default;
                Library.Check(Imports.wf_default_target_settings(&settingsValue, sizeof(TargetSettings)));
                return settingsValue;
            }
        }
    }
}

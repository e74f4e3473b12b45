// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>How a follower stands, and so why it has no direction if it has none.</summary>
    public enum FlowStatus
    {
        /// <summary>The field has not been built yet. It should wait.</summary>
        NotReady = 0,

        /// <summary>It is on its way.</summary>
        Following = 1,

        /// <summary>
        /// It is in a goal's cell or, on a navmesh, within the mesh's agent radius of a goal.
        /// </summary>
        AtGoal = 2,

        /// <summary>It stands on closed ground, and its direction leads off that.</summary>
        Escaping = 3,

        /// <summary>No way leads from it to a goal. It should wait.</summary>
        CutOff = 4,

        /// <summary>The budget ran out before the field reached it. It should wait.</summary>
        BudgetExhausted = 5,

        /// <summary>
        /// It is outside the grid, and its direction leads back; or no navmesh is near it.
        /// </summary>
        Outside = 6,

        /// <summary>It is at the start of a link, and its target is the far end.</summary>
        AtLink = 7,
    }

    /// <summary>How a field on a grid is built. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GridFieldSettings
    {
        private int size;

        /// <summary>
        /// Metres that a cell's middle must be from every blocked cell: the followers' radius,
        /// unless the grid already allows for it. At most 64 cells. Default 0.
        /// </summary>
        public float Clearance;

        /// <summary>
        /// The most expansions, each of one cell, that a build or repair may make. The field then
        /// covers the cells nearest to the goal. Default <c>Constants.NoLimit</c>.
        /// </summary>
        public int ExpansionBudget;
    }

    /// <summary>The bare id of one <c>FlowField</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct FlowFieldId : IEquatable<FlowFieldId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public FlowFieldId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(FlowFieldId left, FlowFieldId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(FlowFieldId left, FlowFieldId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(FlowFieldId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is FlowFieldId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"FlowField {id:x}";
    }

    /// <summary>The way to a goal from everywhere.</summary>
    public readonly unsafe partial struct FlowField : IEquatable<FlowField>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public FlowField(World owner, FlowFieldId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public FlowFieldId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(FlowField));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator FlowFieldId(FlowField handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(FlowField left, FlowField right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(FlowField left, FlowField right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(FlowField other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is FlowField other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>The state of a field.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct FlowFieldInfo
    {
        /// <summary>
        /// Zero before the first build, and one more each time a build or repair takes effect.
        /// </summary>
        public ulong Version;

        private int isOutdated;

        /// <summary>
        /// If true, a new goal or a change of the ground has not taken effect yet.
        /// </summary>
        public bool IsOutdated
        {
            readonly get => isOutdated != 0;
            set => isOutdated = value ? 1 : 0;
        }

        private int isComplete;

        /// <summary>If true, there is a field, and the budget did not run out.</summary>
        public bool IsComplete
        {
            readonly get => isComplete != 0;
            set => isComplete = value ? 1 : 0;
        }

        /// <summary>The work of the last build or repair.</summary>
        public int Expansions;

        /// <summary>
        /// Why the last build or repair failed, or <c>Status.Ok</c>. The field before it still
        /// serves.
        /// </summary>
        public Status Failure;
    }

    /// <summary>A field's answer for one position.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct FlowSample
    {
        /// <summary>Its status.</summary>
        public FlowStatus Status;

        /// <summary>
        /// The way to go in plan view, with unit length; or zero. On a grid, a stride of up to one
        /// cell along it, and not beyond the target, never enters a closed cell.
        /// </summary>
        public Vec3 Direction;

        /// <summary>
        /// The point that it heads for, or else its own position. On a grid, it has its height.
        /// </summary>
        public Vec3 Target;

        /// <summary>
        /// The cost that is left, in metres of ground that costs 1; infinite if no way is known.
        /// </summary>
        public float Cost;
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Adds a field on a navmesh of <c>settings.Surface</c>. It works across storeys and
        /// links, and on the surfaces that links join to that one. It is not ready until it has
        /// been given a goal.
        /// </summary>
        public FlowField AddFieldOnNavmesh(in QuerySettings settings)
        {
            FlowFieldId fieldValue = default;
            fixed (QuerySettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_field_add_on_navmesh(Id, settingsPointer, &fieldValue), this);
            }
            return new FlowField(this, fieldValue);
        }
    }

    public unsafe partial struct AgentBatches
    {
        /// <summary>
        /// Makes agents follow a field, and settle round its goal. They follow a navmesh field
        /// from any surface, and a grid's only on the grid's own. An agent waits for a path while
        /// the field is not ready, and has no path if it is cut off.
        /// </summary>
        public void FollowField(ReadOnlySpan<AgentId> agents, FlowFieldId field)
        {
            fixed (AgentId* agentsPointer = agents)
            {
                Library.Check(Imports.wf_agents_follow_field(World.Id, agentsPointer, agents.Length, field), owner);
            }
        }
    }

    public unsafe partial struct CostGrid
    {
        /// <summary>
        /// Adds a field on a grid. It is not ready until it has been given a goal.
        /// </summary>
        public FlowField AddField(in GridFieldSettings settings)
        {
            FlowFieldId fieldValue = default;
            fixed (GridFieldSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_field_add_on_grid(World.Id, Id, settingsPointer, &fieldValue), owner);
            }
            return new FlowField(owner, fieldValue);
        }

        /// <summary>
        /// Adds a field on a grid. It is not ready until it has been given a goal.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public FlowField AddField()
            => AddField(Core.GridFieldSettings.Default);
    }

    public unsafe partial struct FlowField
    {
        /// <summary>Removes a field and cancels its jobs. Its followers stop.</summary>
        public void Remove()
        {
            Library.Check(Imports.wf_field_remove(World.Id, Id), owner);
        }

        /// <summary>Reads the state of a field.</summary>
        public FlowFieldInfo GetInfo()
        {
            FlowFieldInfo infoValue = default;
            Library.Check(Imports.wf_field_get_info(World.Id, Id, &infoValue, sizeof(FlowFieldInfo)), owner);
            return infoValue;
        }

        /// <summary>
        /// Reads where a field's followers stop: each goal, or the open ground used in its place.
        /// The one for the first goal comes first.
        /// </summary>
        public ReadOnlySpan<Vec3> GetGoals(ResultList<Vec3> goals)
        {
            Require.NotNull(goals, nameof(goals)).Clear();
            int count;
            while (!TryGetGoals(goals.Room, out count))
            {
                Require.Grown(goals.Grow(count));
            }
            goals.Fill(count);
            return goals.AsSpan();
        }

        /// <summary>
        /// Reads where a field's followers stop: each goal, or the open ground used in its place.
        /// The one for the first goal comes first.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetGoals(Span<Vec3> goals, out int count)
        {
            count = 0;
            bool fitted;
            fixed (Vec3* goalsPointer = goals)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_field_get_goals(World.Id, Id, goalsPointer, goals.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>Writes the way on from each position.</summary>
        public void Sample(ReadOnlySpan<Vec3> positions, Span<FlowSample> samples)
        {
            Require.Room(samples.Length, nameof(samples), positions.Length, nameof(positions));
            fixed (Vec3* positionsPointer = positions)
            fixed (FlowSample* samplesPointer = samples)
            {
                Library.Check(Imports.wf_field_sample(World.Id, Id, positionsPointer, positions.Length, samplesPointer), owner);
            }
        }
    }

    public unsafe partial struct GridFieldSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static GridFieldSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                GridFieldSettings settingsValue = default;
                Library.Check(Imports.wf_default_grid_field_settings(&settingsValue, sizeof(GridFieldSettings)));
                return settingsValue;
            }
        }
    }
}

// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>The bare id of one <c>World</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct WorldId : IEquatable<WorldId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public WorldId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(WorldId left, WorldId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(WorldId left, WorldId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(WorldId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is WorldId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"World {id:x}";
    }

    /// <summary>Everything that one game, or one match, navigates with.</summary>
    public sealed unsafe partial class World : NativeResource
    {
        internal World(WorldId id) : base(id.Bits) { }

        /// <summary>The id, for calls to the C API. It lasts only as long as this object.</summary>
        public WorldId Id => new WorldId(Bits);

        private protected override void Destroy(ulong bits) => Imports.wf_world_destroy(new WorldId(bits));
    }

    /// <summary>The bare id of one <c>Navmesh</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct NavmeshId : IEquatable<NavmeshId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public NavmeshId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(NavmeshId left, NavmeshId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(NavmeshId left, NavmeshId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(NavmeshId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is NavmeshId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Navmesh {id:x}";
    }

    /// <summary>A navmesh outside any world. It never changes.</summary>
    public sealed unsafe partial class Navmesh : NativeResource
    {
        internal Navmesh(NavmeshId id) : base(id.Bits) { }

        /// <summary>The id, for calls to the C API. It lasts only as long as this object.</summary>
        public NavmeshId Id => new NavmeshId(Bits);

        private protected override void Destroy(ulong bits) => Imports.wf_navmesh_destroy(new NavmeshId(bits));
    }

    /// <summary>The bare id of one <c>Steering</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct SteeringId : IEquatable<SteeringId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public SteeringId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(SteeringId left, SteeringId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(SteeringId left, SteeringId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(SteeringId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is SteeringId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Steering {id:x}";
    }

    /// <summary>Steers bodies with no navmesh, outside any world.</summary>
    public sealed unsafe partial class Steering : NativeResource
    {
        internal Steering(SteeringId id) : base(id.Bits) { }

        /// <summary>The id, for calls to the C API. It lasts only as long as this object.</summary>
        public SteeringId Id => new SteeringId(Bits);

        private protected override void Destroy(ulong bits) => Imports.wf_steering_destroy(new SteeringId(bits));
    }

    /// <summary>The bare id of one <c>Surface</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct SurfaceId : IEquatable<SurfaceId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public SurfaceId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(SurfaceId left, SurfaceId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(SurfaceId left, SurfaceId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(SurfaceId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is SurfaceId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Surface {id:x}";
    }

    /// <summary>Ground with a pose: a level, a ship's deck, a lift.</summary>
    public readonly unsafe partial struct Surface : IEquatable<Surface>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Surface(World owner, SurfaceId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public SurfaceId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Surface));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator SurfaceId(Surface handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Surface left, Surface right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Surface left, Surface right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Surface other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Surface other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>The bare id of one <c>Source</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct SourceId : IEquatable<SourceId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public SourceId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(SourceId left, SourceId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(SourceId left, SourceId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(SourceId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is SourceId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Source {id:x}";
    }

    /// <summary>A piece of level geometry.</summary>
    public readonly unsafe partial struct Source : IEquatable<Source>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Source(World owner, SourceId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public SourceId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Source));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator SourceId(Source handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Source left, Source right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Source left, Source right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Source other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Source other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>The bare id of one <c>Obstacle</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct ObstacleId : IEquatable<ObstacleId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public ObstacleId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(ObstacleId left, ObstacleId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(ObstacleId left, ObstacleId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(ObstacleId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is ObstacleId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Obstacle {id:x}";
    }

    /// <summary>A shape that is carved out of a navmesh.</summary>
    public readonly unsafe partial struct Obstacle : IEquatable<Obstacle>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Obstacle(World owner, ObstacleId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public ObstacleId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Obstacle));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator ObstacleId(Obstacle handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Obstacle left, Obstacle right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Obstacle left, Obstacle right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Obstacle other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Obstacle other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>The bare id of one <c>Piece</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct PieceId : IEquatable<PieceId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public PieceId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(PieceId left, PieceId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(PieceId left, PieceId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(PieceId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is PieceId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Piece {id:x}";
    }

    /// <summary>A ready-made part of a level.</summary>
    public readonly unsafe partial struct Piece : IEquatable<Piece>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Piece(World owner, PieceId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public PieceId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Piece));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator PieceId(Piece handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Piece left, Piece right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Piece left, Piece right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Piece other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Piece other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>The bare id of one <c>Link</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct LinkId : IEquatable<LinkId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public LinkId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(LinkId left, LinkId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(LinkId left, LinkId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(LinkId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is LinkId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Link {id:x}";
    }

    /// <summary>A way that is not walked: a jump, a ladder, a door, a teleporter.</summary>
    public readonly unsafe partial struct Link : IEquatable<Link>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Link(World owner, LinkId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public LinkId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Link));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator LinkId(Link handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Link left, Link right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Link left, Link right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Link other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Link other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>The bare id of one <c>Agent</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct AgentId : IEquatable<AgentId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public AgentId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(AgentId left, AgentId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(AgentId left, AgentId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(AgentId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is AgentId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Agent {id:x}";
    }

    /// <summary>A body that walks.</summary>
    public readonly unsafe partial struct Agent : IEquatable<Agent>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Agent(World owner, AgentId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public AgentId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Agent));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator AgentId(Agent handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Agent left, Agent right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Agent left, Agent right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Agent other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Agent other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>The bare id of one <c>Blocker</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct BlockerId : IEquatable<BlockerId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public BlockerId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(BlockerId left, BlockerId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(BlockerId left, BlockerId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(BlockerId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is BlockerId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Blocker {id:x}";
    }

    /// <summary>A moving body that agents avoid.</summary>
    public readonly unsafe partial struct Blocker : IEquatable<Blocker>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Blocker(World owner, BlockerId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public BlockerId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Blocker));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator BlockerId(Blocker handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Blocker left, Blocker right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Blocker left, Blocker right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Blocker other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Blocker other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>The bare id of one <c>Job</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct JobId : IEquatable<JobId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public JobId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(JobId left, JobId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(JobId left, JobId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(JobId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is JobId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Job {id:x}";
    }

    /// <summary>Work in the background.</summary>
    public readonly unsafe partial struct Job : IEquatable<Job>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Job(World owner, JobId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public JobId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Job));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator JobId(Job handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Job left, Job right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Job left, Job right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Job other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Job other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }
}

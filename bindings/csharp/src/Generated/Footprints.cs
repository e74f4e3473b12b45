// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>The form of a footprint.</summary>
    public enum FootprintKind
    {
        /// <summary>From its centre, half extents and yaw.</summary>
        Rectangle = 0,

        /// <summary>From its centre and radius.</summary>
        Circle = 1,

        /// <summary>
        /// From 3 to 4,096 corners in world space, either way round. It need not be convex.
        /// </summary>
        Polygon = 2,
    }

    /// <summary>
    /// A footprint's shape, and what it does to cells. Start from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct FootprintShape
    {
        private int size;

        /// <summary>Default rectangle.</summary>
        public FootprintKind Kind;

        /// <summary>Its centre.</summary>
        public Vec3 Centre;

        /// <summary>Along x and z, before it is turned. Default 0.5.</summary>
        public Vec2 HalfExtents;

        /// <summary>Degrees. A positive yaw turns +z towards +x. Default 0.</summary>
        public float Yaw;

        /// <summary>Default 0.5.</summary>
        public float Radius;

        /// <summary>
        /// Its cells cost at least this, up to 255. With 0, the default, they are blocked.
        /// </summary>
        public int Cost;

        private int carves;

        /// <summary>
        /// If true, if it blocks, it is also carved out of the navmeshes of its grid's surface,
        /// and so stops all agents. Without this it stops only the followers of that grid's
        /// fields. Default true.
        /// </summary>
        public bool Carves
        {
            readonly get => carves != 0;
            set => carves = value ? 1 : 0;
        }
    }

    /// <summary>The bare id of one <c>Footprint</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct FootprintId : IEquatable<FootprintId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public FootprintId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(FootprintId left, FootprintId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(FootprintId left, FootprintId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(FootprintId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is FootprintId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Footprint {id:x}";
    }

    /// <summary>A shape that is stamped on a grid.</summary>
    public readonly unsafe partial struct Footprint : IEquatable<Footprint>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Footprint(World owner, FootprintId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public FootprintId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Footprint));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator FootprintId(Footprint handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Footprint left, Footprint right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Footprint left, Footprint right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Footprint other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Footprint other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>The units that a producer sends out. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SpawnSettings
    {
        private int size;

        /// <summary>The way that they are to go. Default along z.</summary>
        public Vec3 March;

        /// <summary>Metres. Default 0.5.</summary>
        public float Radius;

        /// <summary>
        /// Metres between a unit and the producer, and between two units. Default 0.25.
        /// </summary>
        public float Margin;
    }

    public unsafe partial struct CostGrid
    {
        /// <summary>
        /// Stamps a shape on a grid. The next step starts to repair the grid's fields.
        /// </summary>
        public Footprint AddFootprint(in FootprintShape shape, ReadOnlySpan<Vec3> corners = default)
        {
            FootprintId footprintValue = default;
            fixed (FootprintShape* shapePointer = &shape)
            fixed (Vec3* cornersPointer = corners)
            {
                Library.Check(Imports.wf_footprint_add(World.Id, Id, shapePointer, cornersPointer, corners.Length, &footprintValue), owner);
            }
            return new Footprint(owner, footprintValue);
        }
    }

    public unsafe partial struct Footprint
    {
        /// <summary>Moves or changes a footprint.</summary>
        public void Set(in FootprintShape shape, ReadOnlySpan<Vec3> corners = default)
        {
            fixed (FootprintShape* shapePointer = &shape)
            fixed (Vec3* cornersPointer = corners)
            {
                Library.Check(Imports.wf_footprint_set(World.Id, Id, shapePointer, cornersPointer, corners.Length), owner);
            }
        }

        /// <summary>
        /// Takes a footprint away. Its cells get the costs that they would have had without it.
        /// </summary>
        public void Remove()
        {
            Library.Check(Imports.wf_footprint_remove(World.Id, Id), owner);
        }

        /// <summary>
        /// Fills <c>positions</c>, for up to 65,536 units, with places in ranks beyond this
        /// producer along the march, and returns the way that they face. Each body is on open
        /// cells that can be walked to from the producer, and clear of agents. It fails if there
        /// is no room for all.
        /// </summary>
        public Vec3 GetSpawnPositions(in SpawnSettings settings, Span<Vec3> positions)
        {
            Vec3 facingValue = default;
            fixed (SpawnSettings* settingsPointer = &settings)
            fixed (Vec3* positionsPointer = positions)
            {
                Library.Check(Imports.wf_footprint_get_spawn_positions(World.Id, Id, settingsPointer, positionsPointer, positions.Length, &facingValue), owner);
            }
            return facingValue;
        }

        /// <summary>
        /// Fills <c>positions</c>, for up to 65,536 units, with places in ranks beyond this
        /// producer along the march, and returns the way that they face. Each body is on open
        /// cells that can be walked to from the producer, and clear of agents. It fails if there
        /// is no room for all.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Vec3 GetSpawnPositions(Span<Vec3> positions)
            => GetSpawnPositions(Core.SpawnSettings.Default, positions);
    }

    public unsafe partial struct FootprintShape
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static FootprintShape Default
        {
            get
            {
                Library.EnsureLoaded();
                FootprintShape shapeValue = default;
                Library.Check(Imports.wf_default_footprint_shape(&shapeValue, sizeof(FootprintShape)));
                return shapeValue;
            }
        }
    }

    public unsafe partial struct SpawnSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static SpawnSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                SpawnSettings settingsValue = default;
                Library.Check(Imports.wf_default_spawn_settings(&settingsValue, sizeof(SpawnSettings)));
                return settingsValue;
            }
        }
    }
}

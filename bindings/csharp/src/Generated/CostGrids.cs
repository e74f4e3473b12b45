// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>Where a grid's cells lie.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct CellLayout
    {
        /// <summary>
        /// The corner with the lowest x and z. Its y is the height at which the grid lies.
        /// </summary>
        public Vec3 Origin;

        /// <summary>Metres.</summary>
        public float CellSize;

        /// <summary>Columns along x and rows along z, each from 1 to 8,192.</summary>
        public int Width;

        /// <summary>Its height.</summary>
        public int Height;
    }

    /// <summary>The bare id of one <c>CostGrid</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct CostGridId : IEquatable<CostGridId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public CostGridId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(CostGridId left, CostGridId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(CostGridId left, CostGridId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(CostGridId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is CostGridId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"CostGrid {id:x}";
    }

    /// <summary>What it costs to cross each cell of some ground.</summary>
    public readonly unsafe partial struct CostGrid : IEquatable<CostGrid>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public CostGrid(World owner, CostGridId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public CostGridId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(CostGrid));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator CostGridId(CostGrid handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(CostGrid left, CostGrid right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(CostGrid left, CostGrid right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(CostGrid other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is CostGrid other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>A rectangle of a grid's cells.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct CellRange
    {
        /// <summary>Its first cell.</summary>
        public int Column;

        /// <summary>Its row.</summary>
        public int Row;

        /// <summary>In cells.</summary>
        public int Width;

        /// <summary>Its height.</summary>
        public int Height;
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Adds a grid with a cost for each cell. It moves with <c>surface</c>, or with a default
        /// id stands in the world.
        /// </summary>
        public CostGrid AddGrid(SurfaceId surface, in CellLayout layout, ReadOnlySpan<byte> costs)
        {
            CostGridId gridValue = default;
            fixed (CellLayout* layoutPointer = &layout)
            fixed (byte* costsPointer = costs)
            {
                Library.Check(Imports.wf_grid_add(Id, surface, layoutPointer, costsPointer, costs.Length, &gridValue), this);
            }
            return new CostGrid(this, gridValue);
        }

        /// <summary>
        /// Adds a grid from a tile map: a cell with tile n costs <c>tileCosts[N]</c>. It moves
        /// with <c>surface</c>, or with a default id stands in the world.
        /// </summary>
        public CostGrid AddGridFromTiles(SurfaceId surface, in CellLayout layout, ReadOnlySpan<int> tiles, ReadOnlySpan<byte> tileCosts)
        {
            CostGridId gridValue = default;
            fixed (CellLayout* layoutPointer = &layout)
            fixed (int* tilesPointer = tiles)
            fixed (byte* tileCostsPointer = tileCosts)
            {
                Library.Check(Imports.wf_grid_add_from_tiles(Id, surface, layoutPointer, tilesPointer, tiles.Length, tileCostsPointer, tileCosts.Length, &gridValue), this);
            }
            return new CostGrid(this, gridValue);
        }

        /// <summary>
        /// Adds a grid on <c>settings.Surface</c> that covers its navmesh as that is now, and
        /// follows its changes there. A cell is open if its middle is on open ground, and costs
        /// what its area does, rounded to a whole number. Where storeys stack, the one nearest to
        /// the local <c>height</c> counts. <c>settings.Clearance</c> is not used, since each field
        /// on a grid has its own.
        /// </summary>
        public CostGrid AddGridFromNavmesh(float cellSize, float height, in QuerySettings settings)
        {
            CostGridId gridValue = default;
            fixed (QuerySettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_grid_add_from_navmesh(Id, cellSize, height, settingsPointer, &gridValue), this);
            }
            return new CostGrid(this, gridValue);
        }

        /// <summary>
        /// As <c>World.AddGridFromNavmesh</c>, with these cells and at the height of their origin.
        /// They may cover part of the navmesh, or ground whose tiles are loaded later.
        /// </summary>
        public CostGrid AddGridFromNavmeshWithLayout(in CellLayout layout, in QuerySettings settings)
        {
            CostGridId gridValue = default;
            fixed (CellLayout* layoutPointer = &layout)
            fixed (QuerySettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_grid_add_from_navmesh_with_layout(Id, layoutPointer, settingsPointer, &gridValue), this);
            }
            return new CostGrid(this, gridValue);
        }
    }

    public unsafe partial struct CostGrid
    {
        /// <summary>Removes a grid with its footprints and fields.</summary>
        public void Remove()
        {
            Library.Check(Imports.wf_grid_remove(World.Id, Id), owner);
        }

        /// <summary>Reads where a grid's cells lie.</summary>
        public CellLayout GetLayout()
        {
            CellLayout layoutValue = default;
            Library.Check(Imports.wf_grid_get_layout(World.Id, Id, &layoutValue), owner);
            return layoutValue;
        }

        /// <summary>
        /// Replaces the ground's costs in a range of cells. Footprints stay. On a sampled grid
        /// these costs outlast changes of the navmesh, but a cell is blocked while it has lost its
        /// ground.
        /// </summary>
        public void SetCosts(CellRange range, ReadOnlySpan<byte> costs)
        {
            fixed (byte* costsPointer = costs)
            {
                Library.Check(Imports.wf_grid_set_costs(World.Id, Id, range, costsPointer, costs.Length), owner);
            }
        }

        /// <summary>
        /// Reads the costs of a range of cells, with the footprints on them. Outside the grid they
        /// are 0.
        /// </summary>
        public void GetCosts(CellRange range, Span<byte> costs)
        {
            fixed (byte* costsPointer = costs)
            {
                Library.Check(Imports.wf_grid_get_costs(World.Id, Id, range, costsPointer, costs.Length), owner);
            }
        }
    }
}

// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>What an occluder blocks. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct OccluderSettings
    {
        private int size;

        /// <summary>
        /// It blocks the lines whose mask shares a bit with this. With none it is off. Default 1.
        /// </summary>
        public int Layers;

        /// <summary>
        /// The share of a noise that passes each of its walls, from 0 to 1. Default 0.5.
        /// </summary>
        public float Transmission;
    }

    /// <summary>The bare id of one <c>Occluder</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct OccluderId : IEquatable<OccluderId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public OccluderId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(OccluderId left, OccluderId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(OccluderId left, OccluderId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(OccluderId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is OccluderId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Occluder {id:x}";
    }

    /// <summary>Something that blocks sight.</summary>
    public readonly unsafe partial struct Occluder : IEquatable<Occluder>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Occluder(World owner, OccluderId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public OccluderId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Occluder));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator OccluderId(Occluder handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Occluder left, Occluder right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Occluder left, Occluder right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Occluder other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Occluder other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>Where a line is first blocked.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Obstruction
    {
        /// <summary>Null if nothing blocks it.</summary>
        public OccluderId Occluder;

        /// <summary>Its position.</summary>
        public Vec3 Position;

        private int reserved;
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Adds a box centred on its origin. It moves with <c>surface</c>, or with a default id
        /// stands in the world.
        /// </summary>
        public Occluder AddCuboidOccluder(SurfaceId surface, Vec3 halfExtents, in Affine transform, in OccluderSettings settings)
        {
            OccluderId occluderValue = default;
            fixed (Affine* transformPointer = &transform)
            fixed (OccluderSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_occluder_add_cuboid(Id, surface, halfExtents, transformPointer, settingsPointer, &occluderValue), this);
            }
            return new Occluder(this, occluderValue);
        }

        /// <summary>
        /// Adds a box centred on its origin. It moves with <c>surface</c>, or with a default id
        /// stands in the world.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Occluder AddCuboidOccluder(SurfaceId surface, Vec3 halfExtents, in Affine transform)
            => AddCuboidOccluder(surface, halfExtents, in transform, Core.OccluderSettings.Default);

        /// <summary>
        /// Adds a triangle mesh, with three indices a triangle, in either winding. It moves with
        /// <c>surface</c>, or with a default id stands in the world.
        /// </summary>
        public Occluder AddMeshOccluder(SurfaceId surface, ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, in Affine transform, in OccluderSettings settings)
        {
            OccluderId occluderValue = default;
            fixed (Vec3* verticesPointer = vertices)
            fixed (int* indicesPointer = indices)
            fixed (Affine* transformPointer = &transform)
            fixed (OccluderSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_occluder_add_mesh(Id, surface, verticesPointer, vertices.Length, indicesPointer, indices.Length, transformPointer, settingsPointer, &occluderValue), this);
            }
            return new Occluder(this, occluderValue);
        }

        /// <summary>
        /// Adds a triangle mesh, with three indices a triangle, in either winding. It moves with
        /// <c>surface</c>, or with a default id stands in the world.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Occluder AddMeshOccluder(SurfaceId surface, ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, in Affine transform)
            => AddMeshOccluder(surface, vertices, indices, in transform, Core.OccluderSettings.Default);

        /// <summary>
        /// Adds walls round a flat polygon, in either winding. It moves with <c>surface</c>, or
        /// with a default id stands in the world.
        /// </summary>
        public Occluder AddOutlineOccluder(SurfaceId surface, ReadOnlySpan<Vec2> points, in Affine transform, in OccluderSettings settings)
        {
            OccluderId occluderValue = default;
            fixed (Vec2* pointsPointer = points)
            fixed (Affine* transformPointer = &transform)
            fixed (OccluderSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_occluder_add_outline(Id, surface, pointsPointer, points.Length, transformPointer, settingsPointer, &occluderValue), this);
            }
            return new Occluder(this, occluderValue);
        }

        /// <summary>
        /// Adds walls round a flat polygon, in either winding. It moves with <c>surface</c>, or
        /// with a default id stands in the world.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Occluder AddOutlineOccluder(SurfaceId surface, ReadOnlySpan<Vec2> points, in Affine transform)
            => AddOutlineOccluder(surface, points, in transform, Core.OccluderSettings.Default);

        /// <summary>
        /// Adds a copy of sources of any kind; <c>transform</c> applies on top of where they are
        /// in the world now. They may be removed afterwards, and may be on a surface that is never
        /// baked. It moves with <c>surface</c>, or with a default id stands in the world.
        /// </summary>
        public Occluder AddOccluderOfSources(SurfaceId surface, ReadOnlySpan<SourceId> sources, in Affine transform, in OccluderSettings settings)
        {
            OccluderId occluderValue = default;
            fixed (SourceId* sourcesPointer = sources)
            fixed (Affine* transformPointer = &transform)
            fixed (OccluderSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_occluder_add_sources(Id, surface, sourcesPointer, sources.Length, transformPointer, settingsPointer, &occluderValue), this);
            }
            return new Occluder(this, occluderValue);
        }

        /// <summary>
        /// Adds a copy of sources of any kind; <c>transform</c> applies on top of where they are
        /// in the world now. They may be removed afterwards, and may be on a surface that is never
        /// baked. It moves with <c>surface</c>, or with a default id stands in the world.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Occluder AddOccluderOfSources(SurfaceId surface, ReadOnlySpan<SourceId> sources, in Affine transform)
            => AddOccluderOfSources(surface, sources, in transform, Core.OccluderSettings.Default);

        /// <summary>
        /// Adds an occluder that shares the shape of <c>original</c>, which takes no time and
        /// little memory. It moves with <c>surface</c>, or with a default id stands in the world.
        /// </summary>
        public Occluder AddOccluderCopy(SurfaceId surface, OccluderId original, in Affine transform, in OccluderSettings settings)
        {
            OccluderId occluderValue = default;
            fixed (Affine* transformPointer = &transform)
            fixed (OccluderSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_occluder_add_copy(Id, surface, original, transformPointer, settingsPointer, &occluderValue), this);
            }
            return new Occluder(this, occluderValue);
        }

        /// <summary>
        /// Adds an occluder that shares the shape of <c>original</c>, which takes no time and
        /// little memory. It moves with <c>surface</c>, or with a default id stands in the world.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Occluder AddOccluderCopy(SurfaceId surface, OccluderId original, in Affine transform)
            => AddOccluderCopy(surface, original, in transform, Core.OccluderSettings.Default);
    }

    public unsafe partial struct Occluder
    {
        /// <summary>
        /// Gives an occluder a new transform in world space. It may be done every frame.
        /// </summary>
        public void SetTransform(in Affine transform)
        {
            fixed (Affine* transformPointer = &transform)
            {
                Library.Check(Imports.wf_occluder_set_transform(World.Id, Id, transformPointer), owner);
            }
        }

        /// <summary>Reads what an occluder blocks.</summary>
        public OccluderSettings GetSettings()
        {
            OccluderSettings settingsValue = default;
            Library.Check(Imports.wf_occluder_get_settings(World.Id, Id, &settingsValue, sizeof(OccluderSettings)), owner);
            return settingsValue;
        }

        /// <summary>Changes what an occluder blocks.</summary>
        public void SetSettings(in OccluderSettings settings)
        {
            fixed (OccluderSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_occluder_set_settings(World.Id, Id, settingsPointer), owner);
            }
        }

        /// <summary>Removes an occluder.</summary>
        public void Remove()
        {
            Library.Check(Imports.wf_occluder_remove(World.Id, Id), owner);
        }
    }

    public unsafe partial struct OccluderSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static OccluderSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                OccluderSettings settingsValue = default;
                Library.Check(Imports.wf_default_occluder_settings(&settingsValue, sizeof(OccluderSettings)));
                return settingsValue;
            }
        }
    }

    public unsafe partial struct Queries
    {
        /// <summary>
        /// Writes, for each line, whether an occluder on one of <c>layers</c> blocks it. What lies
        /// within a ten-thousandth of a line from either end does not count.
        /// </summary>
        public void Occlusion(ReadOnlySpan<Segment> lines, int layers, Span<bool> blocked)
        {
            Require.Room(blocked.Length, nameof(blocked), lines.Length, nameof(lines));
            fixed (Segment* linesPointer = lines)
            fixed (bool* blockedPointer = blocked)
            {
                Library.Check(Imports.wf_query_occlusion(World.Id, linesPointer, lines.Length, layers, (byte*)blockedPointer), owner);
            }
        }

        /// <summary>Finds where an occluder on one of <c>layers</c> first blocks a line.</summary>
        public Obstruction Obstruction(Vec3 from, Vec3 to, int layers)
        {
            Obstruction obstructionValue = default;
            Library.Check(Imports.wf_query_obstruction(World.Id, from, to, layers, &obstructionValue), owner);
            return obstructionValue;
        }
    }

    public unsafe partial struct Surface
    {
        /// <summary>
        /// Makes all of a surface's sources occlude. It takes up edits to them in the next step.
        /// Volumes of triangles do not block; flat sources get a wall along each border of their
        /// ground.
        /// </summary>
        public Occluder AddLevelOccluder(in OccluderSettings settings)
        {
            OccluderId occluderValue = default;
            fixed (OccluderSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_occluder_add_level(World.Id, Id, settingsPointer, &occluderValue), owner);
            }
            return new Occluder(owner, occluderValue);
        }

        /// <summary>
        /// Makes all of a surface's sources occlude. It takes up edits to them in the next step.
        /// Volumes of triangles do not block; flat sources get a wall along each border of their
        /// ground.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Occluder AddLevelOccluder()
            => AddLevelOccluder(Core.OccluderSettings.Default);
    }
}

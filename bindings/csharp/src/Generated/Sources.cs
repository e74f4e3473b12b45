// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public static partial class Constants
    {
        /// <summary>Area types are numbered from 0 up to, but not including, this.</summary>
        public const int AreaCount = 32;

        /// <summary>In a grid, a cell that is not part of the source.</summary>
        public const int BlockedCell = 255;
    }

    /// <summary>What a source does to the navmesh.</summary>
    public enum Role
    {
        /// <summary>
        /// It is walked on and walked round. Parts that are closed and face outward are filled.
        /// </summary>
        Solid = 0,

        /// <summary>As a solid, but closed parts stay walkable inside.</summary>
        Hollow = 1,

        /// <summary>
        /// The ground inside it takes its area type. Of two, the later source wins.
        /// </summary>
        AreaVolume = 2,

        /// <summary>
        /// The ground inside it is removed, and agents keep their radius from it.
        /// </summary>
        RemovalVolume = 3,

        /// <summary>As solid, but nobody walks on it, as on water or a roof.</summary>
        Unwalkable = 4,
    }

    /// <summary>
    /// Which side of a triangle a, b, c is its front. A mirroring transform is allowed for.
    /// </summary>
    public enum Winding
    {
        /// <summary>
        /// A floor has <c>cross(b - a, c - a).y &gt; 0</c>, as in Unity, OBJ and glTF.
        /// </summary>
        Standard = 0,

        /// <summary>A floor has <c>cross(b - a, c - a).y &lt; 0</c>, as in Godot.</summary>
        Reversed = 1,
    }

    /// <summary>What all kinds of source have. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SourceSettings
    {
        private int size;

        /// <summary>Places it in the world. By default it stays as it is.</summary>
        public Affine Transform;

        /// <summary>
        /// The area type of the ground on it. Where two coincide, the higher wins. Default 0.
        /// </summary>
        public int Area;

        /// <summary>
        /// Default solid. A mesh that is a volume must be closed and face outward.
        /// </summary>
        public Role Role;

        /// <summary>Only for meshes. Default standard.</summary>
        public Winding Winding;
    }

    public unsafe partial struct Source
    {
        /// <summary>Gives a source a new transform in world space.</summary>
        public void SetTransform(in Affine transform)
        {
            fixed (Affine* transformPointer = &transform)
            {
                Library.Check(Imports.wf_source_set_transform(World.Id, Id, transformPointer), owner);
            }
        }

        /// <summary>Removes a source.</summary>
        public void Remove()
        {
            Library.Check(Imports.wf_source_remove(World.Id, Id), owner);
        }
    }

    public unsafe partial struct SourceSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static SourceSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                SourceSettings settingsValue = default;
                Library.Check(Imports.wf_default_source_settings(&settingsValue, sizeof(SourceSettings)));
                return settingsValue;
            }
        }
    }

    public unsafe partial struct Surface
    {
        /// <summary>Adds a triangle mesh, with three indices a triangle.</summary>
        public Source AddMeshSource(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, in SourceSettings settings)
        {
            SourceId sourceValue = default;
            fixed (Vec3* verticesPointer = vertices)
            fixed (int* indicesPointer = indices)
            fixed (SourceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_source_add_mesh(World.Id, Id, verticesPointer, vertices.Length, indicesPointer, indices.Length, settingsPointer, &sourceValue), owner);
            }
            return new Source(owner, sourceValue);
        }

        /// <summary>Adds a triangle mesh, with three indices a triangle.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Source AddMeshSource(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices)
            => AddMeshSource(vertices, indices, Core.SourceSettings.Default);

        /// <summary>Adds a box centred on its origin.</summary>
        public Source AddCuboidSource(Vec3 halfExtents, in SourceSettings settings)
        {
            SourceId sourceValue = default;
            fixed (SourceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_source_add_cuboid(World.Id, Id, halfExtents, settingsPointer, &sourceValue), owner);
            }
            return new Source(owner, sourceValue);
        }

        /// <summary>Adds a box centred on its origin.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Source AddCuboidSource(Vec3 halfExtents)
            => AddCuboidSource(halfExtents, Core.SourceSettings.Default);

        /// <summary>Adds a sphere centred on its origin.</summary>
        public Source AddSphereSource(float radius, in SourceSettings settings)
        {
            SourceId sourceValue = default;
            fixed (SourceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_source_add_sphere(World.Id, Id, radius, settingsPointer, &sourceValue), owner);
            }
            return new Source(owner, sourceValue);
        }

        /// <summary>Adds a sphere centred on its origin.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Source AddSphereSource(float radius)
            => AddSphereSource(radius, Core.SourceSettings.Default);

        /// <summary>
        /// Adds a capsule along y, centred on its origin. <c>height</c> includes both caps.
        /// </summary>
        public Source AddCapsuleSource(float radius, float height, in SourceSettings settings)
        {
            SourceId sourceValue = default;
            fixed (SourceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_source_add_capsule(World.Id, Id, radius, height, settingsPointer, &sourceValue), owner);
            }
            return new Source(owner, sourceValue);
        }

        /// <summary>
        /// Adds a capsule along y, centred on its origin. <c>height</c> includes both caps.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Source AddCapsuleSource(float radius, float height)
            => AddCapsuleSource(radius, height, Core.SourceSettings.Default);

        /// <summary>Adds a cylinder along y, centred on its origin.</summary>
        public Source AddCylinderSource(float radius, float height, in SourceSettings settings)
        {
            SourceId sourceValue = default;
            fixed (SourceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_source_add_cylinder(World.Id, Id, radius, height, settingsPointer, &sourceValue), owner);
            }
            return new Source(owner, sourceValue);
        }

        /// <summary>Adds a cylinder along y, centred on its origin.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Source AddCylinderSource(float radius, float height)
            => AddCylinderSource(radius, height, Core.SourceSettings.Default);

        /// <summary>
        /// Adds the smallest convex solid that holds up to 65,536 points, which are not all on one
        /// line.
        /// </summary>
        public Source AddConvexHullSource(ReadOnlySpan<Vec3> points, in SourceSettings settings)
        {
            SourceId sourceValue = default;
            fixed (Vec3* pointsPointer = points)
            fixed (SourceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_source_add_convex_hull(World.Id, Id, pointsPointer, points.Length, settingsPointer, &sourceValue), owner);
            }
            return new Source(owner, sourceValue);
        }

        /// <summary>
        /// Adds the smallest convex solid that holds up to 65,536 points, which are not all on one
        /// line.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Source AddConvexHullSource(ReadOnlySpan<Vec3> points)
            => AddConvexHullSource(points, Core.SourceSettings.Default);

        /// <summary>
        /// Adds terrain whose sample <c>heights[row * columns + column]</c> lies at <c>x = column
        /// * spacing.x</c> and <c>z = row * spacing.y</c>.
        /// </summary>
        public Source AddHeightfieldSource(int columns, int rows, Vec2 spacing, ReadOnlySpan<float> heights, in SourceSettings settings)
        {
            SourceId sourceValue = default;
            fixed (float* heightsPointer = heights)
            fixed (SourceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_source_add_heightfield(World.Id, Id, columns, rows, spacing, heightsPointer, heights.Length, settingsPointer, &sourceValue), owner);
            }
            return new Source(owner, sourceValue);
        }

        /// <summary>
        /// Adds terrain whose sample <c>heights[row * columns + column]</c> lies at <c>x = column
        /// * spacing.x</c> and <c>z = row * spacing.y</c>.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Source AddHeightfieldSource(int columns, int rows, Vec2 spacing, ReadOnlySpan<float> heights)
            => AddHeightfieldSource(columns, rows, spacing, heights, Core.SourceSettings.Default);

        /// <summary>
        /// Adds a flat shape. <c>points</c> holds one ring after another, in either winding, and
        /// <c>ringSizes</c> the number of points in each. The first ring is the outline, and the
        /// rest are holes.
        /// </summary>
        public Source AddOutlineSource(ReadOnlySpan<Vec2> points, ReadOnlySpan<int> ringSizes, in SourceSettings settings)
        {
            SourceId sourceValue = default;
            fixed (Vec2* pointsPointer = points)
            fixed (int* ringSizesPointer = ringSizes)
            fixed (SourceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_source_add_outline(World.Id, Id, pointsPointer, points.Length, ringSizesPointer, ringSizes.Length, settingsPointer, &sourceValue), owner);
            }
            return new Source(owner, sourceValue);
        }

        /// <summary>
        /// Adds a flat shape. <c>points</c> holds one ring after another, in either winding, and
        /// <c>ringSizes</c> the number of points in each. The first ring is the outline, and the
        /// rest are holes.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Source AddOutlineSource(ReadOnlySpan<Vec2> points, ReadOnlySpan<int> ringSizes)
            => AddOutlineSource(points, ringSizes, Core.SourceSettings.Default);

        /// <summary>
        /// Adds a flat grid of square cells, row after row. A cell is its area type or
        /// <c>Constants.BlockedCell</c>; those of type 0 take the area of the settings. Columns
        /// run along x, and rows along z.
        /// </summary>
        public Source AddGridSource(int columns, int rows, float cellSide, ReadOnlySpan<byte> cells, in SourceSettings settings)
        {
            SourceId sourceValue = default;
            fixed (byte* cellsPointer = cells)
            fixed (SourceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_source_add_grid(World.Id, Id, columns, rows, cellSide, cellsPointer, cells.Length, settingsPointer, &sourceValue), owner);
            }
            return new Source(owner, sourceValue);
        }

        /// <summary>
        /// Adds a flat grid of square cells, row after row. A cell is its area type or
        /// <c>Constants.BlockedCell</c>; those of type 0 take the area of the settings. Columns
        /// run along x, and rows along z.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Source AddGridSource(int columns, int rows, float cellSide, ReadOnlySpan<byte> cells)
            => AddGridSource(columns, rows, cellSide, cells, Core.SourceSettings.Default);
    }
}

// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public static partial class Constants
    {
        /// <summary>In place of an index or an area type: there is none.</summary>
        public const int None = -1;
    }

    /// <summary>How ready-made polygons are joined. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct ImportSettings
    {
        private int size;

        /// <summary>
        /// Vertices this close in plan view become one, and edges this close join. Default 0.01.
        /// </summary>
        public float WeldDistance;

        /// <summary>
        /// Edges join only where their heights differ by at most this. Default 0.4.
        /// </summary>
        public float StepHeight;

        /// <summary>
        /// The distance that the polygons already keep from walls. Nothing is eroded. Default 0.5.
        /// </summary>
        public float AgentRadius;

        /// <summary>The headroom that they were made for. Default 2.</summary>
        public float AgentHeight;
    }

    /// <summary>What a navmesh holds.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct NavmeshInfo
    {
        /// <summary>Square metres in plan view, summed over storeys.</summary>
        public double WalkableArea;

        /// <summary>Its polygon count.</summary>
        public int PolygonCount;

        /// <summary>The corners of all polygons together.</summary>
        public int CornerCount;

        /// <summary>The tiles that hold ground.</summary>
        public int TileCount;

        /// <summary>The side of a tile, in metres.</summary>
        public float TileSide;

        /// <summary>The smallest range that holds every tile; zeros if there are none.</summary>
        public TileRange Tiles;

        /// <summary>The box round all corners; zeros if there are none.</summary>
        public LocalBounds Bounds;

        /// <summary>The radius of the agents that it was made for.</summary>
        public float AgentRadius;

        /// <summary>Their height.</summary>
        public float AgentHeight;
    }

    /// <summary>
    /// A convex polygon. From each of its corners to the next, (x, z) turns counter-clockwise
    /// or runs straight.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Polygon
    {
        /// <summary>Where its corners start in the array of corners.</summary>
        public int FirstCorner;

        /// <summary>Its corner count.</summary>
        public int CornerCount;

        /// <summary>Its area type.</summary>
        public int Area;

        /// <summary>
        /// A number shared by exactly the polygons that are joined to it on foot.
        /// </summary>
        public int Island;

        private fixed int reserved[2];
    }

    /// <summary>A corner of a polygon.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Corner
    {
        /// <summary>Its position.</summary>
        public Vec3 Position;

        /// <summary>
        /// The index of the polygon across the edge to the next corner, or <c>Constants.None</c>
        /// at a wall.
        /// </summary>
        public int Neighbour;
    }

    public sealed unsafe partial class Navmesh
    {
        /// <summary>
        /// Makes a navmesh of one tile from another tool's polygons. <c>indices</c> holds one
        /// polygon after another, and <c>polygonSizes</c> the number of corners of each.
        /// <c>areas</c> is empty, or has the area type of each. Polygons may have either winding,
        /// may be concave, and need not share vertices.
        /// </summary>
        public static Navmesh Import(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, ReadOnlySpan<int> polygonSizes, ReadOnlySpan<byte> areas, in ImportSettings settings)
        {
            Library.EnsureLoaded();
            if (!areas.IsEmpty) Require.SameLength(areas.Length, nameof(areas), polygonSizes.Length, nameof(polygonSizes));
            NavmeshId navmeshValue = default;
            fixed (Vec3* verticesPointer = vertices)
            fixed (int* indicesPointer = indices)
            fixed (int* polygonSizesPointer = polygonSizes)
            fixed (byte* areasPointer = areas)
            fixed (ImportSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_navmesh_import(verticesPointer, vertices.Length, indicesPointer, indices.Length, polygonSizesPointer, areasPointer, polygonSizes.Length, settingsPointer, &navmeshValue));
            }
            return new Navmesh(navmeshValue);
        }

        /// <summary>
        /// Makes a navmesh of one tile from another tool's polygons. <c>indices</c> holds one
        /// polygon after another, and <c>polygonSizes</c> the number of corners of each.
        /// <c>areas</c> is empty, or has the area type of each. Polygons may have either winding,
        /// may be concave, and need not share vertices.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public static Navmesh Import(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, ReadOnlySpan<int> polygonSizes, ReadOnlySpan<byte> areas = default)
            => Import(vertices, indices, polygonSizes, areas, Core.ImportSettings.Default);

        /// <summary>Reads the bytes of a navmesh file, checking all of them.</summary>
        public static Navmesh FromBytes(ReadOnlySpan<byte> bytes)
        {
            Library.EnsureLoaded();
            NavmeshId navmeshValue = default;
            fixed (byte* bytesPointer = bytes)
            {
                Library.Check(Imports.wf_navmesh_from_bytes(bytesPointer, bytes.Length, &navmeshValue));
            }
            return new Navmesh(navmeshValue);
        }

        /// <summary>
        /// Writes the bytes of a navmesh file. Equal meshes give equal bytes on every platform.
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
        /// Writes the bytes of a navmesh file. Equal meshes give equal bytes on every platform.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryToBytes(Span<byte> bytes, out int count)
        {
            count = 0;
            bool fitted;
            fixed (byte* bytesPointer = bytes)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_navmesh_to_bytes(Id, bytesPointer, bytes.Length, countPointer), this);
            }
            return fitted;
        }

        /// <summary>Reads a navmesh file.</summary>
        public static Navmesh Load(string path)
        {
            Library.EnsureLoaded();
            Span<byte> pathValue = Utf8.Encode(path, nameof(path), stackalloc byte[Utf8.Room]);
            NavmeshId navmeshValue = default;
            fixed (byte* pathPointer = pathValue)
            {
                Library.Check(Imports.wf_navmesh_load(pathPointer, &navmeshValue));
            }
            return new Navmesh(navmeshValue);
        }

        /// <summary>
        /// Writes a navmesh file. An existing file is replaced whole or not at all.
        /// </summary>
        public void Save(string path)
        {
            Span<byte> pathValue = Utf8.Encode(path, nameof(path), stackalloc byte[Utf8.Room]);
            fixed (byte* pathPointer = pathValue)
            {
                Library.Check(Imports.wf_navmesh_save(Id, pathPointer), this);
            }
        }

        /// <summary>
        /// Joins parts that were baked with the same settings. Where two have a tile, the later
        /// wins.
        /// </summary>
        public static Navmesh Merge(ReadOnlySpan<Navmesh> parts)
        {
            Library.EnsureLoaded();
            NavmeshId resultValue = default;
            fixed (ulong* partsPointer = NativeResource.BitsOf(parts, nameof(parts)))
            {
                Library.Check(Imports.wf_navmesh_merge((NavmeshId*)partsPointer, parts.Length, &resultValue));
            }
            NativeResource.KeepAlive(parts);
            return new Navmesh(resultValue);
        }

        /// <summary>Makes a navmesh of the part of another that is in <c>range</c>.</summary>
        public Navmesh OnlyTiles(in TileRange range)
        {
            NavmeshId resultValue = default;
            fixed (TileRange* rangePointer = &range)
            {
                Library.Check(Imports.wf_navmesh_only_tiles(Id, rangePointer, &resultValue), this);
            }
            return new Navmesh(resultValue);
        }

        /// <summary>Makes a navmesh of the part of another that is not in <c>range</c>.</summary>
        public Navmesh WithoutTiles(in TileRange range)
        {
            NavmeshId resultValue = default;
            fixed (TileRange* rangePointer = &range)
            {
                Library.Check(Imports.wf_navmesh_without_tiles(Id, rangePointer, &resultValue), this);
            }
            return new Navmesh(resultValue);
        }

        /// <summary>Reads what a navmesh holds.</summary>
        public NavmeshInfo GetInfo()
        {
            NavmeshInfo infoValue = default;
            Library.Check(Imports.wf_navmesh_get_info(Id, &infoValue, sizeof(NavmeshInfo)), this);
            return infoValue;
        }

        /// <summary>Reads every polygon, with its corners.</summary>
        public void GetPolygons(ResultList<Polygon> polygons, ResultList<Corner> corners)
        {
            Require.NotNull(polygons, nameof(polygons)).Clear();
            int polygonCount;
            Require.NotNull(corners, nameof(corners)).Clear();
            int cornerCount;
            while (!TryGetPolygons(polygons.Room, out polygonCount, corners.Room, out cornerCount))
            {
                Require.Grown(polygons.Grow(polygonCount) | corners.Grow(cornerCount));
            }
            polygons.Fill(polygonCount);
            corners.Fill(cornerCount);
        }

        /// <summary>Reads every polygon, with its corners.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetPolygons(Span<Polygon> polygons, out int polygonCount, Span<Corner> corners, out int cornerCount)
        {
            polygonCount = 0;
            cornerCount = 0;
            bool fitted;
            fixed (Polygon* polygonsPointer = polygons)
            fixed (int* polygonCountPointer = &polygonCount)
            fixed (Corner* cornersPointer = corners)
            fixed (int* cornerCountPointer = &cornerCount)
            {
                fitted = Library.Fitted(Imports.wf_navmesh_get_polygons(Id, polygonsPointer, polygons.Length, polygonCountPointer, cornersPointer, corners.Length, cornerCountPointer), this);
            }
            return fitted;
        }
    }

    public unsafe partial struct ImportSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static ImportSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                ImportSettings settingsValue = default;
                Library.Check(Imports.wf_default_import_settings(&settingsValue, sizeof(ImportSettings)));
                return settingsValue;
            }
        }
    }
}

using System;

namespace Wayfold.Unity
{
    /// <summary>The stages of a bake that Unity can draw. It stands for <c>NavMeshBuildDebugFlags</c>.</summary>
    [Flags]
    public enum WayfoldBuildDebugFlags
    {
        /// <summary>No stage.</summary>
        None = 0,

        /// <summary>The triangles of the sources.</summary>
        InputGeometry = 1,

        /// <summary>The voxels made from them.</summary>
        Voxels = 2,

        /// <summary>The regions of walkable voxels.</summary>
        Regions = 4,

        /// <summary>The outlines of the regions.</summary>
        RawContours = 8,

        /// <summary>The outlines with fewer corners.</summary>
        SimplifiedContours = 16,

        /// <summary>The polygons.</summary>
        PolygonMeshes = 32,

        /// <summary>The triangles that give their heights.</summary>
        PolygonMeshesDetail = 64,

        /// <summary>Every stage.</summary>
        All = 127,
    }

    /// <summary>It stands for <c>NavMeshBuildDebugSettings</c>.</summary>
    public struct WayfoldBuildDebugSettings
    {
        /// <summary>Only stored: a bake keeps none of its stages.</summary>
        public WayfoldBuildDebugFlags flags { get; set; }
    }
}

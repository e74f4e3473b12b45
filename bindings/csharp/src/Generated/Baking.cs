// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>Which part of the level a bake covers.</summary>
    public enum BakeVolume
    {
        /// <summary>All of every source.</summary>
        Everything = 0,

        /// <summary>
        /// <c>BuildBounds</c>. The world box that collects sources is derived from it.
        /// </summary>
        Local = 1,

        /// <summary><c>CollectBounds</c> and <c>BuildBounds</c>, given separately.</summary>
        Separate = 2,
    }

    /// <summary>The body that a navmesh is made for. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct AgentSize
    {
        private int size;

        /// <summary>Metres kept from walls and ledges. Default 0.5.</summary>
        public float Radius;

        /// <summary>Metres of headroom needed. Default 2.</summary>
        public float Height;

        /// <summary>The highest step, in metres. Default 0.4.</summary>
        public float Climb;

        /// <summary>The steepest slope, in degrees, up to 85. Default 45.</summary>
        public float Slope;
    }

    /// <summary>
    /// A rectangle of tiles, with both corners included. Tile (x, z) starts x and z tile sides
    /// from the surface's origin.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TileRange
    {
        /// <summary>Its min x.</summary>
        public int MinX;

        /// <summary>Its min z.</summary>
        public int MinZ;

        /// <summary>Its max x.</summary>
        public int MaxX;

        /// <summary>Its max z.</summary>
        public int MaxZ;
    }

    /// <summary>
    /// What a surface is baked with. Later edits of its sources use the same. Start from
    /// <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct BakeSettings
    {
        private int size;

        /// <summary>
        /// The side of a cell in plan view. Half the agent radius suits most levels. Default 0.25.
        /// </summary>
        public float CellSize;

        /// <summary>Surfaces closer than this in height merge. Default 0.1.</summary>
        public float CellHeight;

        /// <summary>Cells along the side of a tile, from 8 to 1024. Default 128.</summary>
        public int TileSize;

        /// <summary>
        /// Cells by which an outline may be pulled away from a wall to save vertices. Default 0.5.
        /// </summary>
        public float EdgeError;

        /// <summary>
        /// Islands with fewer square metres than this are dropped. The default, -1, stands for 1,
        /// or for a small agent, a square of four radii or four cells, whichever is larger.
        /// </summary>
        public float MinimumIslandArea;

        /// <summary>Which of the next two boxes count. By default neither.</summary>
        public BakeVolume Volume;

        /// <summary>Sources that do not touch this are left out.</summary>
        public WorldBounds CollectBounds;

        /// <summary>The mesh is cut off at this.</summary>
        public LocalBounds BuildBounds;

        /// <summary>
        /// Only these tiles are baked, each exactly as in a whole bake. Default all.
        /// </summary>
        public TileRange Tiles;

        private int generateLinks;

        /// <summary>
        /// If true, generate jump and drop links, within the limits below. Default false.
        /// </summary>
        public bool GenerateLinks
        {
            readonly get => generateLinks != 0;
            set => generateLinks = value ? 1 : 0;
        }

        /// <summary>The highest drop, in metres; 0 for none. Default 3.</summary>
        public float DropHeight;

        /// <summary>The widest gap of a jump, in metres; 0 for none. Default 2.</summary>
        public float JumpDistance;

        /// <summary>Metres between links along a ledge. Default 2.</summary>
        public float LinkSpacing;

        /// <summary>The area type of the links. Default 0.</summary>
        public int LinkArea;

        /// <summary>
        /// Metres that a jump lifts the feet at most. Above 0, links follow arcs that are clear of
        /// the sources, and also lead up ledges and over low walls. Default 0.
        /// </summary>
        public float JumpHeight;
    }

    public unsafe partial struct AgentSize
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static AgentSize Default
        {
            get
            {
                Library.EnsureLoaded();
                AgentSize agentSizeValue = default;
                Library.Check(Imports.wf_default_agent_size(&agentSizeValue, sizeof(AgentSize)));
                return agentSizeValue;
            }
        }
    }

    public unsafe partial struct BakeSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static BakeSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                BakeSettings settingsValue = default;
                Library.Check(Imports.wf_default_bake_settings(&settingsValue, sizeof(BakeSettings)));
                return settingsValue;
            }
        }
    }

    public unsafe partial struct Surface
    {
        /// <summary>Bakes a surface from its sources, and waits for the result.</summary>
        public void Bake(in BakeSettings settings, ReadOnlySpan<AgentSize> sizes = default)
        {
            fixed (BakeSettings* settingsPointer = &settings)
            fixed (AgentSize* sizesPointer = sizes)
            {
                Library.Check(Imports.wf_surface_bake(World.Id, Id, settingsPointer, sizesPointer, sizes.Length), owner);
            }
        }

        /// <summary>Bakes a surface from its sources, and waits for the result.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public void Bake(ReadOnlySpan<AgentSize> sizes = default)
            => Bake(Core.BakeSettings.Default, sizes);

        /// <summary>
        /// Starts a bake. The old navmeshes serve until it takes effect. If a build is already
        /// running on the surface, this one follows it.
        /// </summary>
        public Job StartBake(in BakeSettings settings, ReadOnlySpan<AgentSize> sizes = default)
        {
            JobId jobValue = default;
            fixed (BakeSettings* settingsPointer = &settings)
            fixed (AgentSize* sizesPointer = sizes)
            {
                Library.Check(Imports.wf_surface_start_bake(World.Id, Id, settingsPointer, sizesPointer, sizes.Length, &jobValue), owner);
            }
            return new Job(owner, jobValue);
        }

        /// <summary>
        /// Starts a bake. The old navmeshes serve until it takes effect. If a build is already
        /// running on the surface, this one follows it.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Job StartBake(ReadOnlySpan<AgentSize> sizes = default)
            => StartBake(Core.BakeSettings.Default, sizes);

        /// <summary>
        /// Makes all pending edits take effect now. Only the tiles that they touch are rebuilt.
        /// </summary>
        public void Rebuild()
        {
            Library.Check(Imports.wf_surface_rebuild(World.Id, Id), owner);
        }

        /// <summary>
        /// Starts a rebuild. If it is cancelled or fails, the edits stay pending.
        /// </summary>
        public Job StartRebuild()
        {
            JobId jobValue = default;
            Library.Check(Imports.wf_surface_start_rebuild(World.Id, Id, &jobValue), owner);
            return new Job(owner, jobValue);
        }
    }
}

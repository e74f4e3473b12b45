using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// How a navmesh is baked. It stands for <c>NavMeshBuildSettings</c>. Start from
    /// <see cref="WayfoldNavMesh.GetSettingsByID"/>.
    /// </summary>
    public struct WayfoldBuildSettings
    {
        /// <summary>Unity's own default. For agents below the radius, it is a square of four radii.</summary>
        private const float UsualRegionArea = 2, SmallRadius = 0.25f;

        /// <summary>The agents that will walk on it; -1 if there is no such type.</summary>
        public int agentTypeID { get; set; }

        /// <summary>The distance kept from walls and ledges.</summary>
        public float agentRadius { get; set; }

        /// <summary>The headroom needed.</summary>
        public float agentHeight { get; set; }

        /// <summary>The steepest ground, in degrees.</summary>
        public float agentSlope { get; set; }

        /// <summary>The highest step.</summary>
        public float agentClimb { get; set; }

        /// <summary>The highest drop from a source that generates links; 0 for none.</summary>
        public float ledgeDropHeight { get; set; }

        /// <summary>The widest gap that is jumped from such a source; 0 for none.</summary>
        public float maxJumpAcrossDistance { get; set; }

        /// <summary>Islands of fewer square metres are dropped.</summary>
        public float minRegionArea { get; set; }

        /// <summary>Without this, a voxel is a third of the radius.</summary>
        public bool overrideVoxelSize { get; set; }

        /// <summary>The side of a voxel in plan view.</summary>
        public float voxelSize { get; set; }

        /// <summary>Without this, a tile is 128 voxels wide.</summary>
        public bool overrideTileSize { get; set; }

        /// <summary>Voxels along the side of a tile, from 8 to 1,024.</summary>
        public int tileSize { get; set; }

        /// <summary>Makes an update bake the whole tiles that its bounds touch, and keep all others.</summary>
        public bool preserveTilesOutsideBounds { get; set; }

        /// <summary>Only stored: <see cref="WayfoldSettings.workerThreads"/> applies.</summary>
        public uint maxJobWorkers { get; set; }

        /// <summary>Only stored: heights are always accurate.</summary>
        public bool buildHeightMesh { get; set; }

        /// <summary>Only stored: a bake keeps none of its stages.</summary>
        public WayfoldBuildDebugSettings debug { get; set; }

        /// <summary>Says what is wrong with these settings or the bounds; empty if nothing is.</summary>
        public string[] ValidationReport(Bounds buildBounds)
        {
            var faults = new List<string>();
            void Check(bool holds, string fault) => faults.AddRange(holds ? new string[0] : new[] { fault });
            Check(agentRadius >= 0, $"agentRadius is {agentRadius}; it must not be negative.");
            Check(agentHeight > 0, $"agentHeight is {agentHeight}; it must be positive.");
            Check(agentClimb >= 0 && agentClimb <= agentHeight, $"agentClimb is {agentClimb}; it must be from 0 to agentHeight.");
            Check(agentSlope >= 0 && agentSlope <= 85, $"agentSlope is {agentSlope}; it must be from 0 to 85.");
            Check(!overrideVoxelSize || voxelSize > 0, $"voxelSize is {voxelSize}; it must be positive.");
            Check(!overrideTileSize || (tileSize >= 8 && tileSize <= 1024), $"tileSize is {tileSize}; it must be from 8 to 1,024.");
            Check(buildBounds.size == Vector3.zero || (buildBounds.size.x > 0 && buildBounds.size.z > 0), "The bounds have no area.");
            return faults.ToArray();
        }

        internal static WayfoldBuildSettings Of(WayfoldAgentType type) => new WayfoldBuildSettings
        {
            agentTypeID = type.id,
            agentRadius = type.radius,
            agentHeight = type.height,
            agentSlope = type.slope,
            agentClimb = type.climb,
            ledgeDropHeight = type.dropHeight,
            maxJumpAcrossDistance = type.jumpDistance,
            minRegionArea = type.radius > 0 && type.radius < SmallRadius ? 16 * type.radius * type.radius : UsualRegionArea,
            voxelSize = VoxelFor(type.radius),
            tileSize = 128,
        };

        // A hair over a third, or rounding could make the radius four voxels.
        private static float VoxelFor(float radius) => (radius > 0 ? radius : 0.5f) / 2.9999f;

        internal WayfoldAgentType ToAgentType() =>
            new WayfoldAgentType { id = agentTypeID, radius = agentRadius, height = agentHeight, slope = agentSlope, climb = agentClimb };

        internal BakeSettings ToBakeSettings()
        {
            BakeSettings settings = BakeSettings.Default;
            settings.CellSize = overrideVoxelSize ? voxelSize : VoxelFor(agentRadius);
            settings.CellHeight = settings.CellSize / 2;
            settings.TileSize = overrideTileSize ? tileSize : settings.TileSize;
            settings.MinimumIslandArea = minRegionArea;
            (settings.DropHeight, settings.JumpDistance) = (ledgeDropHeight, maxJumpAcrossDistance);
            (settings.LinkSpacing, settings.LinkArea) = (agentRadius > 0 ? 4 * agentRadius : 2, WayfoldNavMesh.Jump);
            return settings;
        }
    }
}

using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Navmeshes with no ground. Pieces are joined and carved by the size and resolution of the one that they lie on.</summary>
    internal static class EmptyNavmesh
    {
        private static readonly Dictionary<(float, float, float), byte[]> known = new Dictionary<(float, float, float), byte[]>();

        public static Navmesh Like(BakedMesh model)
        {
            using Navmesh mesh = Navmesh.FromBytes(model.bytes);
            return mesh.WithoutTiles(mesh.GetInfo().Tiles);
        }

        /// <summary>One for a type that was not baked, with the cells of one that was, since a surface has one size of cell.</summary>
        public static Navmesh For(WayfoldAgentType type, BakedMesh model)
        {
            // Beyond this the type could not be baked at that resolution, and the floor below would be slow to bake.
            const float MaxCellsInRadius = 32;
            if (!(type.radius <= MaxCellsInRadius * model.cellSize && model.cellSize > 0))
            {
                return Like(model);
            }

            // Only a bake gives a navmesh its size, so a small floor is baked once and taken away.
            if (!known.TryGetValue((type.radius, type.height, model.cellSize), out byte[] bytes))
            {
                WayfoldBuildSettings settings = WayfoldBuildSettings.Of(type);
                (settings.overrideVoxelSize, settings.voxelSize, settings.minRegionArea) = (true, model.cellSize, 0);
                using World world = World.Create();
                Surface floor = world.AddSurface();
                floor.AddCuboidSource(new Vector3(1, 0, 1) * (type.radius + 8 * model.cellSize));
                floor.Bake(settings.ToBakeSettings(), stackalloc[] { type.ToSize() });
                using Navmesh baked = floor.GetNavmesh(0), empty = baked.WithoutTiles(baked.GetInfo().Tiles);
                known[(type.radius, type.height, model.cellSize)] = bytes = empty.ToBytes();
            }
            return Navmesh.FromBytes(bytes);
        }
    }
}

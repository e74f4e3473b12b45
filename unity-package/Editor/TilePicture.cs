using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;
using Wayfold.Core;

namespace Wayfold.Unity.Editor
{
    /// <summary>One tile of a <see cref="NavMeshPicture"/>: a mesh for each area, and its walls.</summary>
    internal sealed class TilePicture
    {
        /// <summary>Fingerprints of its polygons, and of those with its heights.</summary>
        public ulong Outline, Contents;

        private readonly List<(int Area, Mesh Mesh)> parts = new List<(int, Mesh)>();
        private readonly List<DebugLine> walls = new List<DebugLine>();

        /// <summary>An imported navmesh is one tile, with no side.</summary>
        public static Vector2Int PlaceOf(Vector3 point, float side) =>
            side > 0 && side < Helpers.Largest ? new Vector2Int((int)Math.Floor(point.x / side), (int)Math.Floor(point.z / side)) : default;

        // One polygon may span a hill, so its corners would not do. The library drapes what a world holds over its heights.
        public static void Read(Navmesh navmesh, float side, Dictionary<Vector2Int, TilePicture> tiles)
        {
            if (tiles.Count == 0)
            {
                return;
            }
            using World easel = World.Create();
            easel.AddSurface().SetNavmeshes(new[] { navmesh });
            var lines = new ResultList<DebugLine>();
            var drawn = new ResultList<DebugTriangle>();
            easel.Draw(1 << (int)Topic.Ground | 1 << (int)Topic.Walls, 0, lines, drawn);

            Vec3 MiddleOf(DebugTriangle one) => (one.A + one.B + one.C) * (1f / 3);
            DebugTriangle[] triangles = Array.FindAll(drawn.ToArray(), one => tiles.ContainsKey(PlaceOf(MiddleOf(one), side)));
            var areas = new int[triangles.Length];
            easel.Query.Areas(Array.ConvertAll(triangles, MiddleOf), QuerySettings.Default, areas);
            tiles.Values.ToList().ForEach(tile => tile.Clear());
            IEnumerable<int> walkable = Enumerable.Range(0, areas.Length).Where(index => areas[index] != WayfoldNavMesh.NotWalkable);
            foreach (var part in walkable.GroupBy(index => (Place: PlaceOf(MiddleOf(triangles[index]), side), Area: areas[index]), index => triangles[index]))
            {
                var mesh = new Mesh { hideFlags = HideFlags.HideAndDontSave, indexFormat = IndexFormat.UInt32 };
                mesh.SetVertices(part.SelectMany(one => new Vector3[] { one.A, one.B, one.C }).ToList());
                mesh.SetTriangles(Enumerable.Range(0, 3 * part.Count()).ToList(), 0);
                mesh.RecalculateNormals();
                tiles[part.Key.Place].parts.Add((part.Key.Area, mesh));
            }
            foreach (DebugLine wall in lines)
            {
                // A wall on the border of a tile belongs to the ground on its left.
                Vector3 along = wall.End - wall.Start, inward = new Vector3(-along.z, 0, along.x).normalized * (1e-4f * Mathf.Min(side, 100));
                if (tiles.TryGetValue(PlaceOf((Vector3)wall.Start + along / 2 + inward, side), out TilePicture tile))
                {
                    tile.walls.Add(wall);
                }
            }
        }

        public void Draw()
        {
            foreach ((int area, Mesh mesh) in parts)
            {
                Color colour = NavMeshPicture.ColourOf(area);
                Gizmos.color = new Color(colour.r, colour.g, colour.b, 0.4f);
                Gizmos.DrawMesh(mesh);
            }
            Gizmos.color = new Color(0, 0.2f, 0.4f);
            walls.ForEach(wall => Gizmos.DrawLine(wall.Start, wall.End));
        }

        public void Clear()
        {
            parts.ForEach(part => UnityEngine.Object.DestroyImmediate(part.Mesh));
            parts.Clear();
            walls.Clear();
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Reads the geometry of build sources.</summary>
    internal sealed class SolidReader
    {
        private const int MaxNamed = 10;

        private readonly Dictionary<Mesh, (Vector3[], int[])> meshes = new Dictionary<Mesh, (Vector3[], int[])>();
        private readonly List<string> unreadable = new List<string>();

        /// <summary>Meshes and terrains outside this are not read.</summary>
        public Bounds? Within;

        /// <summary>The box round a source, in world space.</summary>
        public static Bounds BoundsOf(WayfoldBuildSource source)
        {
            // The mesh of a static batch is in world space, and holds the source's own.
            Bounds box = source.shape == WayfoldBuildSourceShape.Mesh && source.sourceObject is Mesh mesh && mesh != null ? mesh.bounds
                : source.shape == WayfoldBuildSourceShape.Terrain && source.sourceObject is TerrainData terrain && terrain != null ? new Bounds(terrain.size / 2, terrain.size)
                : new Bounds(Vector3.zero, source.size.Abs());
            return source.IsBatched ? box : box.PlacedBy(source.transform);
        }

        /// <summary>Adds the shapes of a source. One whose mesh or terrain has been destroyed has none.</summary>
        public void Read(WayfoldBuildSource source, List<Shape> shapes)
        {
            var shape = new Shape { Owner = source.component != null ? source.component : source.sourceObject, Placement = source.transform };
            (shape.Area, shape.GeneratesLinks) = (source.area, source.generateLinks);
            shape.Role = source.area == WayfoldNavMesh.NotWalkable ? Role.Unwalkable : source.IsHollow ? Role.Hollow : Role.Solid;
            Vector3 halves = source.size.Abs() / 2;
            switch (source.shape)
            {
                case WayfoldBuildSourceShape.Box:
                    (shape.Kind, shape.Measures) = (ShapeKind.Cuboid, halves);
                    break;
                case WayfoldBuildSourceShape.ModifierBox:
                    (shape.Kind, shape.Measures, shape.Role, shape.GeneratesLinks) = (ShapeKind.Cuboid, halves, Shape.RoleOfVolume(source.area), false);
                    break;
                case WayfoldBuildSourceShape.Sphere when halves.x > 0:
                    (shape.Kind, shape.Measures) = (ShapeKind.Sphere, Vector3.one * halves.x);
                    break;
                case WayfoldBuildSourceShape.Capsule when halves.x > 0:
                    (shape.Kind, shape.Measures) = (ShapeKind.Capsule, new Vector3(halves.x, 2 * Mathf.Max(halves.x, halves.y), 0));
                    break;
                case WayfoldBuildSourceShape.Mesh when source.sourceObject is Mesh mesh && mesh != null && IsWanted(source) && ReadMesh(source, mesh, shape):
                    break;
                case WayfoldBuildSourceShape.Terrain when source.sourceObject is TerrainData terrain && terrain != null && IsWanted(source):
                    shapes.Add(ReadTerrain(terrain, shape));
                    ReadTrees(source, terrain, shapes);
                    return;
                default:
                    return;
            }
            shapes.Add(shape);
        }

        /// <summary>Names the meshes that could not be read; null if there were none.</summary>
        /// <param name="lastRemedy">What else the user can do, to end the message.</param>
        public string DescribeUnread(string lastRemedy)
        {
            string[] names = unreadable.Distinct().ToArray();
            string more = names.Length > MaxNamed ? $" and {names.Length - MaxNamed} more" : "";
            return names.Length == 0 ? null
                : $"Scripts cannot read {string.Join(", ", names.Take(MaxNamed))}{more} while the game runs. Tick Read/Write " +
                $"in the model's import settings, use primitive colliders, leave the object out, or {lastRemedy}.";
        }

        public void RequireAllRead(string lastRemedy)
        {
            if (DescribeUnread(lastRemedy) is string message)
            {
                throw new InvalidOperationException(message);
            }
        }

        private bool IsWanted(WayfoldBuildSource source) => Within?.Intersects(BoundsOf(source)) ?? true;

        private bool ReadMesh(WayfoldBuildSource source, Mesh mesh, Shape shape)
        {
            // Outside Play mode the editor can read any mesh.
            if (source.IsBatched || (!mesh.isReadable && Application.isPlaying))
            {
                string owner = source.component != null ? $" of \"{source.component.name}\"" : "";
                unreadable.Add(source.IsBatched ? $"the mesh{owner} (merged by static batching)" : $"the mesh \"{mesh.name}\"{owner}");
                return false;
            }
            if (!meshes.TryGetValue(mesh, out (Vector3[] points, int[] indices) data))
            {
                meshes[mesh] = data = (mesh.vertices, TrianglesOf(mesh));
            }
            (shape.Kind, shape.Points, shape.Indices) = (source.IsConvex ? ShapeKind.Hull : ShapeKind.Mesh, data.points, data.indices);
            Matrix4x4 placement = shape.Placement;
            if (Vector3.Dot(placement.GetColumn(0), Vector3.Cross(placement.GetColumn(1), placement.GetColumn(2))) == 0)
            {
                // A scale of zero is a usual way to flatten or hide something, but is no transform.
                shape.Points = Array.ConvertAll(data.points, placement.MultiplyPoint3x4);
                shape.Placement = Matrix4x4.identity;
            }
            return data.indices.Length > 0;
        }

        private static int[] TrianglesOf(Mesh mesh)
        {
            var triangles = new List<int>();
            for (int part = 0; part < mesh.subMeshCount; part++)
            {
                MeshTopology topology = mesh.GetTopology(part);
                int[] indices = mesh.GetIndices(part);
                if (topology == MeshTopology.Triangles)
                {
                    triangles.AddRange(indices);
                }
                for (int first = 0; topology == MeshTopology.Quads && first + 3 < indices.Length; first += 4)
                {
                    AddQuad(triangles, indices[first], indices[first + 1], indices[first + 2], indices[first + 3]);
                }
            }
            return triangles.ToArray();
        }

        private static void AddQuad(List<int> triangles, int a, int b, int c, int d)
        {
            triangles.Add(a);
            triangles.Add(b);
            triangles.Add(c);
            triangles.Add(a);
            triangles.Add(c);
            triangles.Add(d);
        }

        private static Shape ReadTerrain(TerrainData data, Shape shape)
        {
            int side = data.heightmapResolution;
            Vector3 size = data.size, spacing = size / (side - 1);
            var heights = new float[side * side];
            Buffer.BlockCopy(data.GetHeights(0, 0, side, side), 0, heights, 0, heights.Length * sizeof(float));
            for (int index = 0; index < heights.Length; index++)
            {
                heights[index] *= size.y;
            }
            (shape.Kind, shape.Measures, shape.Columns, shape.Heights) = (ShapeKind.Heightfield, spacing, side, heights);
            CutHoles(shape, data.GetHoles(0, 0, data.holesResolution, data.holesResolution));
            return shape;
        }

        /// <summary>A heightfield has no holes, so a terrain with any becomes a mesh.</summary>
        private static void CutHoles(Shape terrain, bool[,] isSolid)
        {
            bool hasHoles = false;
            foreach (bool cell in isSolid)
            {
                hasHoles |= !cell;
            }
            if (!hasHoles)
            {
                return;
            }
            int side = terrain.Columns;
            var triangles = new List<int>();
            terrain.Points = new Vector3[side * side];
            for (int index = 0; index < terrain.Points.Length; index++)
            {
                int row = index / side, column = index % side;
                terrain.Points[index] = new Vector3(column * terrain.Measures.x, terrain.Heights[index], row * terrain.Measures.z);
                if (row < side - 1 && column < side - 1 && isSolid[row, column])
                {
                    AddQuad(triangles, index, index + side, index + side + 1, index + 1);
                }
            }
            (terrain.Kind, terrain.Indices, terrain.Heights) = (ShapeKind.Mesh, triangles.ToArray(), null);
        }

        /// <summary>A painted tree stands in the way with the colliders at the root of its prefab.</summary>
        private void ReadTrees(WayfoldBuildSource terrain, TerrainData data, List<Shape> shapes)
        {
            GameObject[] prefabs = Array.ConvertAll(data.treePrototypes, prototype => prototype.prefab);
            Collider[][] colliders = Array.ConvertAll(prefabs, prefab => prefab == null ? Array.Empty<Collider>() : prefab.GetComponents<Collider>());
            foreach (TreeInstance tree in data.treeInstances)
            {
                foreach (Collider collider in colliders[tree.prototypeIndex])
                {
                    Vector3 position = terrain.transform.MultiplyPoint3x4(Vector3.Scale(tree.position, data.size));
                    Quaternion rotation = Quaternion.Euler(0, tree.rotation * Mathf.Rad2Deg, 0);
                    Vector3 scale = Vector3.Scale(collider.transform.localScale, new Vector3(tree.widthScale, tree.heightScale, tree.widthScale));
                    if (!(collider is TerrainCollider) && SourceFinder.Of(collider, Matrix4x4.TRS(position, rotation, scale), rotation, scale) is WayfoldBuildSource trunk)
                    {
                        (trunk.component, trunk.area, trunk.generateLinks) = (terrain.component, terrain.area, terrain.generateLinks);
                        Read(trunk, shapes);
                    }
                }
            }
        }
    }
}

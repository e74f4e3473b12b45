using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>Reads colliders, meshes and terrain as Unity's physics and renderer see them.</summary>
    internal sealed class SolidReader
    {
        private const int MostNamed = 10;

        private readonly Dictionary<Mesh, (Vector3[], int[])> meshes = new Dictionary<Mesh, (Vector3[], int[])>();
        private readonly Dictionary<LODGroup, HashSet<Renderer>> distant = new Dictionary<LODGroup, HashSet<Renderer>>();
        private readonly List<string> unreadable = new List<string>();
        private readonly List<Shape> found = new List<Shape>();

        /// <summary>Meshes and terrains outside this are not read.</summary>
        public Bounds? Within;

        /// <summary>The shapes of one object. The list is used again by the next call.</summary>
        public List<Shape> Read(GameObject member, bool useColliders)
        {
            found.Clear();
            if (useColliders)
            {
                foreach (Collider collider in member.GetComponents<Collider>())
                {
                    AddCollider(collider, collider, member.transform.localToWorldMatrix, member.transform.rotation, member.transform.lossyScale);
                }
                return found;
            }
            if (member.TryGetComponent(out MeshRenderer renderer) && renderer.enabled && !IsDistant(renderer) && member.TryGetComponent(out MeshFilter filter))
            {
                if (renderer.isPartOfStaticBatch)
                {
                    unreadable.Add($"the mesh of \"{member.name}\" (merged by static batching)");
                }
                else
                {
                    AddMesh(filter, filter.sharedMesh, member.transform.localToWorldMatrix, ShapeKind.Mesh);
                }
            }
            if (member.TryGetComponent(out Terrain terrain) && terrain.enabled)
            {
                AddTerrain(terrain, terrain.terrainData);
            }
            return found;
        }

        /// <summary>Whether it only stands in for a finer mesh, as a billboard does for a tree.</summary>
        private bool IsDistant(Renderer renderer)
        {
            var group = renderer.GetComponentInParent<LODGroup>();
            if (group == null || !group.enabled)
            {
                return false;
            }

            if (!distant.TryGetValue(group, out HashSet<Renderer> coarse))
            {
                LOD[] levels = group.GetLODs();
                distant[group] = coarse = new HashSet<Renderer>(levels.Skip(1).SelectMany(level => level.renderers));
                coarse.ExceptWith(levels.Take(1).SelectMany(level => level.renderers));
            }

            return coarse.Contains(renderer);
        }

        /// <param name="lastRemedy">What else the user can do, to end the message.</param>
        public void RequireAllRead(string lastRemedy)
        {
            if (unreadable.Count > 0)
            {
                string more = unreadable.Count > MostNamed ? $" and {unreadable.Count - MostNamed} more" : "";
                throw new InvalidOperationException(
                    $"Scripts cannot read {string.Join(", ", unreadable.Take(MostNamed))}{more} while the game runs. Tick Read/Write " +
                    $"in the model's import settings, use primitive colliders, leave the object out, or {lastRemedy}.");
            }
        }

        private void AddCollider(Component owner, Collider collider, Matrix4x4 placement, Quaternion rotation, Vector3 scale)
        {
            if (!collider.enabled || collider.isTrigger)
            {
                return;
            }
            scale = scale.Abs();
            switch (collider)
            {
                case BoxCollider box:
                    Vector3 halves = Vector3.Scale(box.size.Abs(), scale) / 2;
                    AddRigid(owner, ShapeKind.Cuboid, placement.MultiplyPoint3x4(box.center), rotation, halves);
                    break;
                case SphereCollider sphere:
                    float largest = Mathf.Max(scale.x, Mathf.Max(scale.y, scale.z));
                    AddRigid(owner, ShapeKind.Sphere, placement.MultiplyPoint3x4(sphere.center), rotation, Vector3.one * (sphere.radius * largest));
                    break;
                case CapsuleCollider capsule:
                    int axis = capsule.direction;
                    float radius = capsule.radius * Mathf.Max(scale[(axis + 1) % 3], scale[(axis + 2) % 3]);
                    var measures = new Vector3(radius, Mathf.Max(capsule.height * scale[axis], 2 * radius), 0);
                    Quaternion laying = Quaternion.Euler(axis == 2 ? 90 : 0, 0, axis == 0 ? 90 : 0);
                    AddRigid(owner, ShapeKind.Capsule, placement.MultiplyPoint3x4(capsule.center), rotation * laying, measures);
                    break;
                case MeshCollider mesh:
                    AddMesh(owner, mesh.sharedMesh, placement, mesh.convex ? ShapeKind.Hull : ShapeKind.Mesh);
                    break;
                case TerrainCollider terrain when owner == collider:
                    AddTerrain(terrain, terrain.terrainData);
                    break;
            }
        }

        // Physics neither shears a primitive nor squashes a round one.
        private void AddRigid(Component owner, ShapeKind kind, Vector3 centre, Quaternion rotation, Vector3 measures)
        {
            if (measures.x > 0 || kind == ShapeKind.Cuboid)
            {
                found.Add(new Shape { Owner = owner, Kind = kind, Placement = Matrix4x4.TRS(centre, rotation, Vector3.one), Measures = measures });
            }
        }

        private bool IsWanted(Bounds box, Matrix4x4 placement) => Within?.Intersects(box.PlacedBy(placement)) ?? true;

        private void AddMesh(Component owner, Mesh mesh, Matrix4x4 placement, ShapeKind kind)
        {
            if (mesh == null || !IsWanted(mesh.bounds, placement))
            {
                return;
            }

            // Outside Play mode the editor can read any mesh.
            if (!mesh.isReadable && Application.isPlaying)
            {
                unreadable.Add($"the mesh \"{mesh.name}\" of \"{owner.name}\"");
                return;
            }
            if (!meshes.TryGetValue(mesh, out (Vector3[] points, int[] indices) data))
            {
                meshes[mesh] = data = (mesh.vertices, TrianglesOf(mesh));
            }
            if (data.indices.Length == 0)
            {
                return;
            }
            var shape = new Shape { Owner = owner, Kind = kind, Placement = placement, Points = data.points, Indices = data.indices };
            if (Vector3.Dot(placement.GetColumn(0), Vector3.Cross(placement.GetColumn(1), placement.GetColumn(2))) == 0)
            {
                // A scale of zero is a usual way to flatten or hide something, but is no transform.
                shape.Points = Array.ConvertAll(data.points, placement.MultiplyPoint3x4);
                shape.Placement = Matrix4x4.identity;
            }
            found.Add(shape);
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

        // A terrain takes its object's position, but neither its rotation nor its scale.
        private void AddTerrain(Component owner, TerrainData data)
        {
            Matrix4x4 placement = Matrix4x4.Translate(owner.transform.position);
            if (data == null || !IsWanted(new Bounds(data.size / 2, data.size), placement))
            {
                return;
            }
            int side = data.heightmapResolution;
            Vector3 size = data.size, spacing = size / (side - 1);
            var heights = new float[side * side];
            Buffer.BlockCopy(data.GetHeights(0, 0, side, side), 0, heights, 0, heights.Length * sizeof(float));
            for (int index = 0; index < heights.Length; index++)
            {
                heights[index] *= size.y;
            }
            var shape = new Shape { Owner = owner, Kind = ShapeKind.Heightfield, Placement = placement, Measures = spacing, Columns = side, Heights = heights };
            CutHoles(shape, data.GetHoles(0, 0, data.holesResolution, data.holesResolution));
            found.Add(shape);
            AddTrees(owner, data);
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
        private void AddTrees(Component owner, TerrainData data)
        {
            GameObject[] prefabs = Array.ConvertAll(data.treePrototypes, prototype => prototype.prefab);
            Collider[][] colliders = Array.ConvertAll(prefabs, prefab => prefab == null ? Array.Empty<Collider>() : prefab.GetComponents<Collider>());
            foreach (TreeInstance tree in data.treeInstances)
            {
                foreach (Collider collider in colliders[tree.prototypeIndex])
                {
                    Vector3 position = owner.transform.position + Vector3.Scale(tree.position, data.size);
                    Quaternion rotation = Quaternion.Euler(0, tree.rotation * Mathf.Rad2Deg, 0);
                    Vector3 scale = Vector3.Scale(collider.transform.localScale, new Vector3(tree.widthScale, tree.heightScale, tree.widthScale));
                    AddCollider(owner, collider, Matrix4x4.TRS(position, rotation, scale), rotation, scale);
                }
            }
        }
    }
}

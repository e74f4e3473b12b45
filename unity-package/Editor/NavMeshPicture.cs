using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using Wayfold.Core;

namespace Wayfold.Unity.Editor
{
    /// <summary>A surface's first navmesh as meshes for gizmos, kept until it changes.</summary>
    internal sealed class NavMeshPicture
    {
        /// <summary>Keeps it from flickering in the floor.</summary>
        private const float Lift = 0.02f;

        private static readonly Dictionary<WayfoldSurface, NavMeshPicture> pictures = new Dictionary<WayfoldSurface, NavMeshPicture>();

        private readonly Triangles triangles = new Triangles();
        private readonly List<(int area, Mesh mesh)> parts = new List<(int, Mesh)>();
        private List<BakedMesh> source;
        private ulong version;

        public static void Draw(WayfoldSurface surface)
        {
            if (surface.navMeshData == null || surface.navMeshData.Meshes.Count == 0)
            {
                return;
            }
            List<BakedMesh> baked = surface.navMeshData.Meshes;
            ulong live = surface.IsLoaded ? surface.Handle.GetInfo().Version : 0;
            if (!pictures.TryGetValue(surface, out NavMeshPicture picture) || picture.source != baked || picture.version != live)
            {
                Forget(other => other == null || other == surface);
                pictures[surface] = picture = new NavMeshPicture { source = baked, version = live };
                picture.Read(surface, baked[0]);
            }
            picture.Draw(surface.navMeshToWorld * Matrix4x4.Translate(Vector3.up * Lift));
        }

        public static Color ColourOf(int area) => Color.HSVToRGB(Mathf.Repeat(0.53f + 0.382f * area, 1), 0.8f, 1);

        [InitializeOnLoadMethod]
        private static void FreeOnReload() => AssemblyReloadEvents.beforeAssemblyReload += () => Forget(_ => true);

        private static void Forget(System.Func<WayfoldSurface, bool> isGone)
        {
            foreach (WayfoldSurface surface in pictures.Keys.Where(isGone).ToList())
            {
                pictures[surface].parts.ForEach(part => Object.DestroyImmediate(part.mesh));
                pictures.Remove(surface);
            }
        }

        private void Read(WayfoldSurface surface, BakedMesh baked)
        {
            int type = WayfoldSettings.current.IndexOfAgentType(baked.agentTypeID);
            using (Navmesh mesh = surface.IsLoaded && type >= 0 ? surface.Handle.GetCarvedNavmesh(type) : Navmesh.FromBytes(baked.bytes))
            {
                triangles.Add(mesh, Matrix4x4.identity);
            }
            foreach (int area in triangles.Areas.Distinct())
            {
                var mesh = new Mesh { hideFlags = HideFlags.HideAndDontSave, indexFormat = IndexFormat.UInt32 };
                mesh.SetVertices(triangles.Vertices);
                mesh.SetTriangles(triangles.Indices.Where((_, index) => triangles.Areas[index / 3] == area).ToList(), 0);
                mesh.RecalculateNormals();
                parts.Add((area, mesh));
            }
        }

        private void Draw(Matrix4x4 placement)
        {
            Gizmos.matrix = placement;
            foreach ((int area, Mesh mesh) in parts)
            {
                Color colour = ColourOf(area);
                Gizmos.color = new Color(colour.r, colour.g, colour.b, 0.4f);
                Gizmos.DrawMesh(mesh);
            }
            Gizmos.color = new Color(0, 0.2f, 0.4f);
            for (int index = 0; index < triangles.Rims.Count; index += 2)
            {
                Gizmos.DrawLine(triangles.Vertices[triangles.Rims[index]], triangles.Vertices[triangles.Rims[index + 1]]);
            }
            Gizmos.color = ColourOf(WayfoldNavMesh.Jump);
            source[0].links.ForEach(link => Sketch.Arrow(link.start, link.end, link.twoWay));
            Gizmos.matrix = Matrix4x4.identity;
        }
    }
}

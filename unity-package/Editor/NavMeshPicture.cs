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

        private readonly ResultList<DebugLine> rims = new ResultList<DebugLine>();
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

        // One polygon may span a hill, so its corners would not do. The library drapes what a world holds over its heights.
        private void Read(WayfoldSurface surface, BakedMesh baked)
        {
            int type = WayfoldSettings.current.IndexOfAgentType(baked.agentTypeID);
            using Navmesh navmesh = surface.IsLoaded && type >= 0 ? surface.Handle.GetCarvedNavmesh(type) : Navmesh.FromBytes(baked.bytes);
            using World easel = WayfoldWorld.Create(false);
            easel.AddSurface().SetNavmeshes(new[] { navmesh });
            var drawn = new ResultList<DebugTriangle>();
            easel.Draw(1 << (int)Topic.Ground | 1 << (int)Topic.Walls, 0, rims, drawn);
            DebugTriangle[] triangles = drawn.ToArray();
            var areas = new int[triangles.Length];
            easel.Query.Areas(System.Array.ConvertAll(triangles, one => (one.A + one.B + one.C) * (1f / 3)), QuerySettings.Default, areas);
            IEnumerable<int> walkable = Enumerable.Range(0, areas.Length).Where(index => areas[index] != WayfoldNavMesh.NotWalkable);
            foreach (IGrouping<int, DebugTriangle> part in walkable.GroupBy(index => areas[index], index => triangles[index]))
            {
                var mesh = new Mesh { hideFlags = HideFlags.HideAndDontSave, indexFormat = IndexFormat.UInt32 };
                mesh.SetVertices(part.SelectMany(one => new Vector3[] { one.A, one.B, one.C }).ToList());
                mesh.SetTriangles(Enumerable.Range(0, 3 * part.Count()).ToList(), 0);
                mesh.RecalculateNormals();
                parts.Add((part.Key, mesh));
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
            foreach (DebugLine rim in rims)
            {
                Gizmos.DrawLine(rim.Start, rim.End);
            }

            Gizmos.color = ColourOf(WayfoldNavMesh.Jump);
            source[0].links.ForEach(link => Sketch.Arc(link.start, link.end, link.arcHeight, link.twoWay));
            Gizmos.matrix = Matrix4x4.identity;
        }
    }
}

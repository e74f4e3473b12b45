using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// Bakes navmeshes from sources of your own. It stands for <c>NavMeshBuilder</c>. Sources are collected with
    /// bounds in world space, and built with bounds in the space of the navmesh.
    /// </summary>
    public static class WayfoldNavMeshBuilder
    {
        /// <summary>The bounds that sources were last collected with, to explain an empty bake.</summary>
        private static Bounds? lastCollected;

        /// <summary>Fills <paramref name="results"/> with the geometry of the loaded scenes that touches a box.</summary>
        public static void CollectSources(
            Bounds includedWorldBounds, int includedLayerMask, WayfoldCollectGeometry geometry, int defaultArea,
            List<WayfoldBuildMarkup> markups, List<WayfoldBuildSource> results) =>
            CollectSources(includedWorldBounds, includedLayerMask, geometry, defaultArea, false, markups, false, results);

        /// <summary>Fills <paramref name="results"/> with the geometry of the loaded scenes that touches a box.</summary>
        public static void CollectSources(
            Bounds includedWorldBounds, int includedLayerMask, WayfoldCollectGeometry geometry, int defaultArea, bool generateLinksByDefault,
            List<WayfoldBuildMarkup> markups, bool includeOnlyMarkedObjects, List<WayfoldBuildSource> results)
        {
            CollectSources(null, includedLayerMask, geometry, defaultArea, generateLinksByDefault, markups, includeOnlyMarkedObjects, results);
            results.RemoveAll(source => !SolidReader.BoundsOf(source).Intersects(includedWorldBounds));
            lastCollected = includedWorldBounds;
        }

        /// <summary>Fills <paramref name="results"/> with the geometry under an object, or with null of the loaded scenes.</summary>
        public static void CollectSources(
            Transform root, int includedLayerMask, WayfoldCollectGeometry geometry, int defaultArea,
            List<WayfoldBuildMarkup> markups, List<WayfoldBuildSource> results) =>
            CollectSources(root, includedLayerMask, geometry, defaultArea, false, markups, false, results);

        /// <summary>Fills <paramref name="results"/> with the geometry under an object, or with null of the loaded scenes.</summary>
        public static void CollectSources(
            Transform root, int includedLayerMask, WayfoldCollectGeometry geometry, int defaultArea, bool generateLinksByDefault,
            List<WayfoldBuildMarkup> markups, bool includeOnlyMarkedObjects, List<WayfoldBuildSource> results)
        {
            if (markups == null || results == null)
            {
                throw new ArgumentNullException(markups == null ? nameof(markups) : nameof(results));
            }
            if (geometry == WayfoldCollectGeometry.CollidersAndTilemaps2D)
            {
                throw new ArgumentException("Build sources are 3D. A WayfoldSurface bakes 2D levels.", nameof(geometry));
            }
            var marked = new Dictionary<Transform, WayfoldBuildMarkup>();
            foreach (WayfoldBuildMarkup markup in markups.Where(markup => markup.root != null))
            {
                marked[markup.root] = markup;
            }
            var collector = new Collector
            {
                LayerMask = includedLayerMask,
                Default = new WayfoldBuildMarkup { area = defaultArea, generateLinks = generateLinksByDefault, ignoreFromBuild = includeOnlyMarkedObjects },
                MarkupOf = member => marked.TryGetValue(member.transform, out WayfoldBuildMarkup markup) ? markup : (WayfoldBuildMarkup?)null,
            };
            var finder = new SourceFinder(geometry);
            results.Clear();
            collector.Visit(root != null ? new[] { root.gameObject } : SceneWalk.RootsAround(null), (member, markup) => finder.Find(member, markup, results));
            lastCollected = null;
        }

        /// <summary>Bakes a new navmesh now. If that fails, it logs why, and the data is empty.</summary>
        /// <param name="buildSettings">The size of the agents, and the resolution.</param>
        /// <param name="sources">In world space.</param>
        /// <param name="localBounds">What is baked, relative to the position and the rotation. Empty bounds take all the sources.</param>
        /// <param name="position">The origin of the navmesh.</param>
        /// <param name="rotation">Its y axis is up for the agents.</param>
        public static WayfoldNavMeshData BuildNavMeshData(
            WayfoldBuildSettings buildSettings, List<WayfoldBuildSource> sources, Bounds localBounds, Vector3 position, Quaternion rotation)
        {
            WayfoldNavMeshData data = WayfoldNavMeshData.Create(buildSettings.agentTypeID);
            (data.position, data.rotation) = (position, rotation);
            BakeService.Run(Request(data, buildSettings, sources, localBounds, false));
            return data;
        }

        /// <summary>
        /// Bakes into data now, and every instance of it follows. With the same settings and bounds as last time, only
        /// the tiles whose geometry has changed are baked. With no sources the data becomes empty. If it fails, it logs
        /// why, and the old navmesh stays.
        /// </summary>
        public static bool UpdateNavMeshData(
            WayfoldNavMeshData data, WayfoldBuildSettings buildSettings, List<WayfoldBuildSource> sources, Bounds localBounds) =>
            BakeService.Run(Request(data, buildSettings, sources, localBounds, true));

        /// <summary>
        /// As <see cref="UpdateNavMeshData"/>, in the background. If a bake is running, this one follows it. Calls
        /// that are made meanwhile share one bake, which has the arguments of the last.
        /// </summary>
        public static WayfoldBake UpdateNavMeshDataAsync(
            WayfoldNavMeshData data, WayfoldBuildSettings buildSettings, List<WayfoldBuildSource> sources, Bounds localBounds) =>
            BakeService.Start(Request(data, buildSettings, sources, localBounds, true));

        /// <summary>Ends the bakes of this data that have not taken effect.</summary>
        public static void Cancel(WayfoldNavMeshData data)
        {
            BakeService.Release(data);
            foreach (WayfoldSurface surface in WayfoldSurface.activeSurfaces.Where(surface => data != null && BakeService.BakeOf(surface)?.Target == data))
            {
                BakeService.Release(surface);
            }
        }

        private static WayfoldBake Request(WayfoldNavMeshData data, WayfoldBuildSettings settings, List<WayfoldBuildSource> sources, Bounds bounds, bool isUpdate)
        {
            if (data == null || sources == null)
            {
                throw new ArgumentNullException(data == null ? nameof(data) : nameof(sources));
            }

            // The caller may fill its list again before this bake's turn comes.
            WayfoldBuildSource[] kept = sources.ToArray();
            bool isOneBox = lastCollected is Bounds collected && collected.Equals(bounds);
            return new WayfoldBake(data, data, () => Read(data, settings, kept, bounds, isOneBox, isUpdate), isUpdate);
        }

        private static BakeInput Read(WayfoldNavMeshData data, WayfoldBuildSettings settings, WayfoldBuildSource[] sources, Bounds bounds, bool isOneBox, bool isUpdate)
        {
            if (settings.agentTypeID == WayfoldNavMesh.AnyAgentType)
            {
                throw new InvalidOperationException("The agent type ID of its settings is -1, which GetSettingsByID and GetSettingsByIndex give when there is no such type.");
            }
            var types = new List<WayfoldAgentType> { settings.ToAgentType() };
            var input = new BakeInput { Pose = new RigidPose(data.position, data.rotation.normalized), Settings = settings.ToBakeSettings() };
            if (bounds.size != Vector3.zero)
            {
                Limit(input, bounds, settings.preserveTilesOutsideBounds ? data.Meshes : null);
            }
            if (isOneBox && (data.position != Vector3.zero || data.rotation != Quaternion.identity))
            {
                input.Advice = $". One box was passed both to CollectSources, which takes world bounds, and to the build, which takes bounds local to {data.position}.";
            }

            var reader = new SolidReader();
            var shapes = new List<Shape>();
            Array.ForEach(sources, source => reader.Read(source, shapes));
            reader.RequireAllRead("bake in the editor");

            // An update with no sources takes the ground away. Any other empty bake is a mistake, which the library explains.
            if (sources.Length > 0 || !isUpdate || input.Advice != null || input.Preserved != null)
            {
                input.Groups.Add(new BakeInput.Group(types, shapes));
            }
            return input;
        }

        private static void Limit(BakeInput input, Bounds bounds, List<BakedMesh> preserved)
        {
            input.Bounds = bounds;
            Vector3 low = bounds.center - bounds.extents.Abs(), high = bounds.center + bounds.extents.Abs();
            if (preserved != null)
            {
                float side = input.Settings.CellSize * input.Settings.TileSize;
                int TileAt(float coordinate) => (int)Math.Floor(coordinate / side);
                (input.Settings.Tiles, input.Preserved) = (new TileRange(TileAt(low.x), TileAt(low.z), TileAt(high.x), TileAt(high.z)), preserved);
                (low, high) = (low - new Vector3(2 * side, 0, 2 * side), high + new Vector3(2 * side, 0, 2 * side));
            }

            // The sources have been collected already. With all of them, the library can say where they lie.
            (input.Settings.Volume, input.Settings.BuildBounds) = (BakeVolume.Separate, new LocalBounds(low, high));
            input.Settings.CollectBounds = new WorldBounds(Vector3.one * -1e6f, Vector3.one * 1e6f);
        }
    }
}

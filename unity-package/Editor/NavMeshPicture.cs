using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity.Editor
{
    /// <summary>A surface's navmesh as meshes for gizmos. When it changes, only the tiles that differ are made again.</summary>
    internal sealed class NavMeshPicture
    {
        /// <summary>Keeps it from flickering in the floor.</summary>
        private const float Lift = 0.02f;

        private static readonly Dictionary<WayfoldSurface, NavMeshPicture> pictures = new Dictionary<WayfoldSurface, NavMeshPicture>();

        private readonly Dictionary<Vector2Int, TilePicture> tiles = new Dictionary<Vector2Int, TilePicture>();
        private BakedMesh source;
        private (SurfaceId Surface, ulong Version) live;

        public static void Draw(WayfoldSurface surface)
        {
            // In Play mode, one that has joined others is drawn with them by the surface that they share.
            int id = NavMeshOverlay.AgentTypeID;
            List<BakedMesh> all = surface.Host == surface || !Application.isPlaying ? surface.Ground : null;
            BakedMesh baked = all == null ? null : id == WayfoldNavMesh.AnyAgentType ? all[0] : WayfoldNavMeshData.Find(all, id);
            int type = surface.IsLoaded ? WayfoldSettings.current.IndexOfAgentType(baked?.agentTypeID ?? id) : -1;
            if (baked == null && type < 0)
            {
                return;
            }
            if (!pictures.TryGetValue(surface, out NavMeshPicture picture))
            {
                Forget(other => other == null);
                pictures[surface] = picture = new NavMeshPicture();
            }
            (SurfaceId, ulong) live = type >= 0 ? (surface.Handle.Id, surface.Handle.GetInfo().Version + ((ulong)type << 56)) : default;
            if (picture.source != baked || picture.live != live)
            {
                using Navmesh navmesh = type >= 0 ? surface.Handle.GetCarvedNavmesh(type) : Navmesh.FromBytes(baked.bytes);
                picture.Read(navmesh, picture.source != baked);
                (picture.source, picture.live) = (baked, live);
            }
            picture.Draw(surface.navMeshToWorld * Matrix4x4.Translate(Vector3.up * Lift));
        }

        public static Color ColourOf(int area) => Color.HSVToRGB(Mathf.Repeat(0.53f + 0.382f * area, 1), 0.8f, 1);

        [InitializeOnLoadMethod]
        private static void FreeOnReload() => AssemblyReloadEvents.beforeAssemblyReload += () => Forget(_ => true);

        private static void Forget(Func<WayfoldSurface, bool> isGone)
        {
            foreach (WayfoldSurface surface in pictures.Keys.Where(isGone).ToList())
            {
                pictures[surface].tiles.Values.ToList().ForEach(tile => tile.Clear());
                pictures.Remove(surface);
            }
        }

        /// <summary>A new bake may change heights within polygons that stay the same, so then each tile's bytes are compared too.</summary>
        private void Read(Navmesh navmesh, bool isNewBake)
        {
            float side = navmesh.GetInfo().TileSide;
            Dictionary<Vector2Int, ulong> outlines = OutlinesOf(navmesh, side);
            foreach (Vector2Int gone in tiles.Keys.Where(place => !outlines.ContainsKey(place)).ToList())
            {
                tiles[gone].Clear();
                tiles.Remove(gone);
            }
            var changed = new Dictionary<Vector2Int, TilePicture>();
            foreach (KeyValuePair<Vector2Int, ulong> outline in outlines)
            {
                TilePicture tile = tiles[outline.Key] = tiles.TryGetValue(outline.Key, out TilePicture known) ? known : new TilePicture();
                if (tile.Outline != outline.Value || isNewBake)
                {
                    using Navmesh alone = navmesh.OnlyTiles(new TileRange(outline.Key.x, outline.Key.y, outline.Key.x, outline.Key.y));
                    ulong contents = Shape.Mix<byte>(outline.Value, alone.ToBytes());
                    if (tile.Contents != contents)
                    {
                        changed[outline.Key] = tile;
                    }
                    (tile.Outline, tile.Contents) = (outline.Value, contents);
                }
            }

            // Each is read with its neighbours, or its border would show as a wall.
            const int TilesWithNeighbours = 9;
            if (changed.Count * TilesWithNeighbours >= tiles.Count)
            {
                TilePicture.Read(navmesh, side, changed);
                return;
            }
            foreach (KeyValuePair<Vector2Int, TilePicture> tile in changed)
            {
                using Navmesh near = navmesh.OnlyTiles(new TileRange(tile.Key.x - 1, tile.Key.y - 1, tile.Key.x + 1, tile.Key.y + 1));
                TilePicture.Read(near, side, new Dictionary<Vector2Int, TilePicture> { [tile.Key] = tile.Value });
            }
        }

        /// <summary>A fingerprint of each tile's polygons and walls.</summary>
        private static Dictionary<Vector2Int, ulong> OutlinesOf(Navmesh navmesh, float side)
        {
            var polygons = new ResultList<Polygon>();
            var corners = new ResultList<Corner>();
            navmesh.GetPolygons(polygons, corners);
            var outlines = new Dictionary<Vector2Int, ulong>();
            foreach (Polygon polygon in polygons)
            {
                (Vector3 middle, ulong sum) = (Vector3.zero, (ulong)polygon.Area);
                Span<Corner> own = corners.AsSpan().Slice(polygon.FirstCorner, polygon.CornerCount);
                foreach (ref Corner corner in own)
                {
                    middle += (Vector3)corner.Position / own.Length;
                    corner.Neighbour = Math.Min(corner.Neighbour, 0);
                }
                Vector2Int place = TilePicture.PlaceOf(middle, side);
                outlines[place] = unchecked((outlines.TryGetValue(place, out ulong before) ? before : 0) + Shape.Mix<Corner>(sum, own));
            }
            return outlines;
        }

        private void Draw(Matrix4x4 placement)
        {
            Gizmos.matrix = placement;
            foreach (TilePicture tile in tiles.Values)
            {
                tile.Draw();
            }
            Gizmos.color = ColourOf(WayfoldNavMesh.Jump);
            source?.links.ForEach(link => Sketch.Arc(link.start, link.end, link.arcHeight, link.twoWay));
            Gizmos.matrix = Matrix4x4.identity;
        }
    }
}

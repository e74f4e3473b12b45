using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Bakes one group of agent types. It keeps the geometry, so that its next bake does only what has changed.</summary>
    internal sealed class BakeJob
    {
        private Dictionary<ulong, Source> sources = new Dictionary<ulong, Source>();
        private Surface surface;
        private Job job;
        private ulong recipe;
        private BakeInput input;
        private BakeInput.Group group;

        public void Start(BakeInput newInput, BakeInput.Group newGroup)
        {
            (input, group) = (newInput, newGroup);
            AgentSize[] sizes = group.Types.Select(type => type.ToSize()).ToArray();
            BakeSettings settings = input.Settings;
            settings.GenerateLinks = group.Shapes.Exists(shape => shape.GeneratesLinks) && settings.DropHeight + settings.JumpDistance + settings.JumpHeight > 0;

            ulong newRecipe = Shape.Mix<BakeSettings>(Shape.Mix<AgentSize>(0, sizes), stackalloc[] { settings });
            newRecipe = Shape.Mix<RigidPose>(newRecipe, stackalloc[] { input.Pose });
            bool isUpdate = !surface.IsNull && newRecipe == recipe;
            if (!isUpdate)
            {
                Clear();
                SurfaceSettings place = SurfaceSettings.Default;
                (place.Pose, place.AutomaticRebuild) = (input.Pose, false);
                (surface, recipe) = (BakeService.World.AddSurface(place), newRecipe);
            }
            ReplaceSources(group.Shapes);
            job = isUpdate ? surface.StartRebuild() : surface.StartBake(settings, sizes);
        }

        private void ReplaceSources(List<Shape> shapes)
        {
            // The order of area volumes counts, so if one changes, all are added again.
            ulong volumes = shapes.Where(shape => shape.Role == Role.AreaVolume).Aggregate(0UL, (sum, shape) => Shape.Mix(sum, shape.Fingerprint()));
            var kept = new Dictionary<ulong, Source>();
            foreach (Shape shape in shapes)
            {
                ulong key = Shape.Mix(shape.Fingerprint(), shape.Role == Role.AreaVolume ? volumes : 0);
                if (!kept.ContainsKey(key))
                {
                    kept[key] = sources.Remove(key, out Source known) ? known : shape.AddTo(surface);
                }
            }
            foreach (Source gone in sources.Values)
            {
                gone.Remove();
            }
            sources = kept;
        }

        public bool IsRunning(out float progress)
        {
            job.Poll(out JobStatus status, out progress);
            return status == JobStatus.Running;
        }

        /// <summary>Waits for the bake, and returns a navmesh for each type.</summary>
        public List<BakedMesh> Finish()
        {
            job.Wait();
            Helpers.Take(ref job).Release();
            var filter = new LinkFilter(group.Shapes);
            List<BakedMesh> meshes = group.Types.Select((type, index) => ReadMesh(type, index, filter)).ToList();
            (input, group) = (null, null);
            return meshes;
        }

        private BakedMesh ReadMesh(WayfoldAgentType type, int index, LinkFilter filter)
        {
            using Navmesh mesh = surface.GetNavmesh(index);
            var baked = new BakedMesh { agentTypeID = type.id, bytes = mesh.ToBytes(), cellSize = input.Settings.CellSize };
            Vector3 ToLocal(Vec3 point) => Quaternion.Inverse(input.Pose.Rotation) * (Vector3)(point - input.Pose.Position);
            foreach (GeneratedLink link in surface.GetGeneratedLinks(index, new ResultList<GeneratedLink>()))
            {
                bool isTwoWay = Convert.ToBoolean(link.TwoWay);
                bool leadsOn = filter.MayStartAt(link.Start, type.climb), leadsBack = isTwoWay && filter.MayStartAt(link.End, type.climb);
                if (leadsOn || leadsBack)
                {
                    baked.links.Add(new BakedLink
                    {
                        start = ToLocal(leadsOn ? link.Start : link.End),
                        end = ToLocal(leadsOn ? link.End : link.Start),
                        twoWay = leadsOn && leadsBack,
                        isOneWayJump = isTwoWay && leadsOn != leadsBack,
                        snapDistance = link.SnapDistance,
                        arcHeight = link.ArcHeight,
                    });
                }
            }
            if (input.Preserved != null && WayfoldNavMeshData.Find(input.Preserved, type.id) is BakedMesh old)
            {
                AddPreserved(baked, mesh, old);
            }
            return baked;
        }

        private void AddPreserved(BakedMesh baked, Navmesh mesh, BakedMesh old)
        {
            TileRange tiles = input.Settings.Tiles;
            using Navmesh before = Navmesh.FromBytes(old.bytes), outside = before.WithoutTiles(tiles), merged = Navmesh.Merge(new[] { outside, mesh });
            float side = merged.GetInfo().TileSide;
            bool IsInside(Vector3 point) =>
                point.x >= tiles.MinX * side && point.x < (tiles.MaxX + 1) * side && point.z >= tiles.MinZ * side && point.z < (tiles.MaxZ + 1) * side;
            baked.bytes = merged.ToBytes();
            baked.links.AddRange(old.links.Where(link => !IsInside(link.start) || !IsInside(link.end)));
        }

        public void Clear()
        {
            sources.Clear();
            Helpers.Take(ref job).Dispose();
            if (!surface.IsNull)
            {
                Helpers.Take(ref surface).Remove();
            }
        }
    }
}

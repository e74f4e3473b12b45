using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>One surface's place in the bakery. It keeps the geometry, so that the next bake does only what has changed.</summary>
    internal sealed class Oven
    {
        /// <summary>The share of a bake's progress that comes before loading.</summary>
        private const float BakingShare = 0.9f;

        private Dictionary<ulong, Source> sources = new Dictionary<ulong, Source>();
        private List<WayfoldAgentType> types;
        private WayfoldNavMeshData target;
        private Surface surface;
        private Job job;
        private ulong recipe;
        private bool inBackground;

        /// <summary>The bake that follows the running one, and what is to receive its result.</summary>
        private (WayfoldBake Bake, WayfoldNavMeshData Target) next;

        /// <summary>The version of the owner's navmesh that the result is to replace, while it loads.</summary>
        private ulong? replacedVersion;

        public Oven(WayfoldSurface owner) => Owner = owner;

        public WayfoldSurface Owner { get; }

        /// <summary>Null unless one is running.</summary>
        public WayfoldBake Bake { get; private set; }

        /// <summary>Requests for the same data are merged. One for other data takes their place.</summary>
        public WayfoldBake Queue(WayfoldNavMeshData data)
        {
            if (next.Bake != null && ReferenceEquals(next.Target, data))
            {
                return next.Bake;
            }
            WayfoldBake replaced = next.Bake, bake = new WayfoldBake();
            next = (bake, data);
            bake.Join(this);
            replaced?.End(false, null);
            return bake;
        }

        public void Start(WayfoldBake bake, WayfoldNavMeshData data, bool isBackground)
        {
            (Bake = bake).Join(this);
            (target, inBackground, replacedVersion) = (data, isBackground, null);
            try
            {
                if (Lifetime.IsEnding)
                {
                    Bakery.Release(Owner);
                    return;
                }
                StartJob();
            }
            catch (Exception refusal) when (IsRefusal(refusal))
            {
                Fail(refusal.Message);
            }
        }

        private static bool IsRefusal(Exception exception) =>
            exception is WayfoldException || exception is LibraryLoadException || exception is InvalidOperationException;

        private void StartJob()
        {
            types = Owner.TypesToBake();
            AgentSize[] sizes = types.Select(type => type.ToSize()).ToArray();
            BakeSettings settings = Owner.SettingsToBake(types);
            float margin = sizes.Select(size => Mathf.Max(size.Radius, size.Height)).DefaultIfEmpty().Max() + 4 * settings.CellSize;
            List<Shape> shapes = Collector.Collect(Owner, margin);

            ulong newRecipe = Shape.Mix<BakeSettings>(Shape.Mix<AgentSize>(0, sizes), stackalloc[] { settings });
            newRecipe = Shape.Mix<RigidPose>(newRecipe, stackalloc[] { Owner.Pose });
            bool isUpdate = !surface.IsNull && newRecipe == recipe;
            if (!isUpdate)
            {
                RemoveSurface();
                SurfaceSettings place = SurfaceSettings.Default;
                (place.Pose, place.AutomaticRebuild) = (Owner.Pose, false);
                (surface, recipe) = (Bakery.World.AddSurface(place), newRecipe);
            }
            ReplaceSources(shapes);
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

        public void Poll(bool waits)
        {
            if (Owner == null)
            {
                Bakery.Release(Owner);
            }
            if (Bake == null)
            {
                return;
            }
            try
            {
                if (replacedVersion == null)
                {
                    PollBaking(waits);
                }
                if (Bake != null && replacedVersion != null)
                {
                    PollLoading(waits);
                }
            }
            catch (Exception refusal) when (IsRefusal(refusal))
            {
                Fail(refusal.Message);
            }
        }

        private void PollBaking(bool waits)
        {
            if (WayfoldSettings.current.spreadJobs)
            {
                Bakery.World.Step(0);
            }
            job.Poll(out JobStatus status, out float progress);
            Bake.progress = BakingShare * progress;
            if (status == JobStatus.Running && !waits)
            {
                return;
            }
            job.Wait();
            Helpers.Take(ref job).Release();
            List<BakedMesh> meshes = types.Select((type, index) => ReadMesh(type, index)).ToList();
            ulong version = Owner.IsLoaded ? Owner.Handle.GetInfo().Version : 0;
            if (Owner.Accept(meshes, target, inBackground && !waits))
            {
                Succeed();
            }
            else
            {
                replacedVersion = version;
            }
        }

        private void PollLoading(bool waits)
        {
            if (waits)
            {
                Owner.ApplyChanges();
            }
            if (!Owner.IsLoaded)
            {
                Bakery.Release(Owner);
            }
            else if (Owner.Handle.GetInfo().Version > replacedVersion)
            {
                Succeed();
            }
            else if (Owner.Handle.GetInfo().Failure != Status.Ok)
            {
                Fail(Owner.Handle.GetFailure());
            }
        }

        private BakedMesh ReadMesh(WayfoldAgentType type, int index)
        {
            using Navmesh mesh = surface.GetNavmesh(index);
            var baked = new BakedMesh { agentTypeID = type.id, bytes = mesh.ToBytes() };
            RigidPose pose = surface.GetSettings().Pose;
            Vector3 ToLocal(Vec3 point) => Quaternion.Inverse(pose.Rotation) * (Vector3)(point - pose.Position);
            foreach (GeneratedLink link in surface.GetGeneratedLinks(index, new ResultList<GeneratedLink>()))
            {
                baked.links.Add(new BakedLink
                {
                    start = ToLocal(link.Start),
                    end = ToLocal(link.End),
                    twoWay = Convert.ToBoolean(link.TwoWay),
                    snapDistance = link.SnapDistance,
                    arcHeight = link.ArcHeight,
                });
            }
            return baked;
        }

        private void Succeed() => End(true, null);

        private void Fail(string cause)
        {
            Debug.LogError($"WayfoldSurface \"{Owner.name}\" could not be baked. {cause}", Owner);
            End(false, cause);
        }

        public void Cancel(WayfoldBake bake)
        {
            if (bake == Bake)
            {
                End(false, null);
            }
            else
            {
                next = default;
                bake.End(false, null);
            }
        }

        /// <summary>The next bake starts before any listener is told, so that one who asks for another joins the queue.</summary>
        private void End(bool hasSucceeded, string cause)
        {
            (WayfoldBake bake, var following) = (Bake, next);
            (Bake, next) = (null, default);
            if (!hasSucceeded || !inBackground || !Owner.IsEnrolled)
            {
                Bakery.Release(Owner);
            }
            if (hasSucceeded)
            {
                WayfoldSurface.AnnounceGround();
            }
            if (following.Bake != null)
            {
                Bakery.Start(Owner, following.Bake, following.Target, true);
            }
            bake.End(hasSucceeded, cause);
        }

        /// <summary>Frees all that it holds, and returns the bakes that this cuts short, if any.</summary>
        public (WayfoldBake Running, WayfoldBake Waiting) Empty()
        {
            (WayfoldBake, WayfoldBake) bakes = (Bake, next.Bake);
            (Bake, next) = (null, default);
            RemoveSurface();
            return bakes;
        }

        private void RemoveSurface()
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

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>The bakes of one surface or one navmesh: one that runs, and at most one that follows it.</summary>
    internal sealed class BakeQueue
    {
        /// <summary>The share of a bake's progress that comes before loading.</summary>
        private const float BakingShare = 0.9f;

        private readonly List<BakeJob> jobs = new List<BakeJob>();
        private WayfoldBake waiting;
        private BakeInput input;
        private WayfoldNavMeshData result;

        /// <summary>The surfaces that are loading the result, with the versions that it replaces. Null until then.</summary>
        private List<(WayfoldSurface Surface, ulong Version)> loading;

        public BakeQueue(UnityEngine.Object owner) => Owner = owner;

        public UnityEngine.Object Owner { get; }

        /// <summary>Null unless one is running.</summary>
        public WayfoldBake Running { get; private set; }

        /// <summary>Requests that wait for the same data are merged into the newest. One for other data takes their place.</summary>
        public WayfoldBake Add(WayfoldBake bake)
        {
            if (waiting != null && ReferenceEquals(waiting.Target, bake.Target))
            {
                waiting.Read = bake.Read;
                return waiting;
            }
            bake.Queue = this;
            if (Running == null)
            {
                Start(bake);
                return bake;
            }
            WayfoldBake replaced = waiting;
            waiting = bake;
            replaced?.End(false, null);
            return bake;
        }

        private void Start(WayfoldBake bake)
        {
            (Running, loading) = (bake, null);
            if (Lifetime.IsEnding)
            {
                BakeService.Release(Owner);
                return;
            }
            try
            {
                using var sample = Profiling.Collect.Auto();
                input = bake.Read();
                KeepJobs(input.Groups.Count);
                for (int index = 0; index < jobs.Count; index++)
                {
                    jobs[index].Start(input, input.Groups[index]);
                }
            }
            catch (Exception refusal) when (IsRefusal(refusal))
            {
                Fail(refusal.Message);
            }
        }

        private static bool IsRefusal(Exception exception) =>
            exception is WayfoldException || exception is LibraryLoadException || exception is InvalidOperationException;

        private void KeepJobs(int count)
        {
            for (int last = jobs.Count - 1; last >= count; last--)
            {
                jobs[last].Clear();
                jobs.RemoveAt(last);
            }
            while (jobs.Count < count)
            {
                jobs.Add(new BakeJob());
            }
        }

        public void Poll(bool waits)
        {
            if (Owner == null || (Running == null && !WayfoldSurface.IsShown(result)))
            {
                BakeService.Release(Owner);
            }
            if (Running == null)
            {
                return;
            }
            try
            {
                if (loading == null)
                {
                    PollBaking(waits);
                }
                if (loading != null)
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
                BakeService.World.Step(0);
            }
            (bool isRunning, float progress) = (false, 0);
            foreach (BakeJob job in jobs)
            {
                isRunning |= job.IsRunning(out float share);
                progress += share / jobs.Count;
            }
            Running.progress = BakingShare * progress;
            if (isRunning && !waits)
            {
                return;
            }
            using var sample = Profiling.Load.Auto();
            List<BakedMesh> meshes = jobs.SelectMany(job => job.Finish()).ToList();
            result = Owner is WayfoldSurface surface ? surface.Adopt(Running.Target) : Running.Target;
            result.Fill(meshes, input.Bounds);
            loading = WayfoldSurface.Reload(result, !waits && Application.isPlaying);
        }

        private void PollLoading(bool waits)
        {
            foreach ((WayfoldSurface surface, ulong version) in loading)
            {
                if (waits && surface.IsLoaded)
                {
                    surface.ApplyChanges();
                }
                SurfaceInfo info = surface.IsLoaded ? surface.Handle.GetInfo() : default;
                if (info.Version == version && info.Failure != Status.Ok)
                {
                    Fail(surface.Handle.GetFailure());
                    return;
                }
                if (info.Version == version && info.IsOutdated)
                {
                    return;
                }
            }
            End(true, null);
        }

        private void Fail(string cause)
        {
            cause += input?.Advice;
            Debug.LogError($"{Owner.GetType().Name} \"{Owner.name}\" could not be baked. {cause}", Owner);
            End(false, cause);
        }

        public void Cancel(WayfoldBake bake)
        {
            if (bake == Running)
            {
                End(false, null);
            }
            else
            {
                Helpers.Take(ref waiting).End(false, null);
            }
        }

        /// <summary>The next bake starts before any listener is told, so that one who asks for another joins the queue.</summary>
        private void End(bool hasSucceeded, string cause)
        {
            (WayfoldBake bake, WayfoldBake following) = (Running, waiting);
            (Running, waiting, input, loading) = (null, null, null, null);
            if (!hasSucceeded || !bake.IsUpdate || !Application.isPlaying || !WayfoldSurface.IsShown(result))
            {
                BakeService.Release(Owner);
            }
            if (hasSucceeded)
            {
                WayfoldSurface.AnnounceGround();
            }
            if (following != null)
            {
                BakeService.Start(following);
            }
            bake.End(hasSucceeded, cause);
        }

        /// <summary>Frees all that it holds, and returns the bakes that this cuts short, if any.</summary>
        public (WayfoldBake Running, WayfoldBake Waiting) Empty()
        {
            (WayfoldBake, WayfoldBake) bakes = (Running, waiting);
            (Running, waiting, input, loading) = (null, null, null, null);
            KeepJobs(0);
            return bakes;
        }
    }
}

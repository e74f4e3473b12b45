using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>A search in the background. It succeeds if its path is complete or partial.</summary>
    public sealed class WayfoldPathRequest : WayfoldOperation<WayfoldPathRequest>
    {
        private static readonly List<WayfoldPathRequest> pending = new List<WayfoldPathRequest>();
        private static readonly ResultList<PathResult> results = new ResultList<PathResult>();

        private Job job;

        private WayfoldPathRequest() { }

        /// <summary>Invalid until the request has ended, and if it was cancelled.</summary>
        public WayfoldPath path { get; } = new WayfoldPath();

        /// <summary>Ends it with no path, unless it has ended already.</summary>
        public void Cancel()
        {
            if (!HasEnded)
            {
                End(false);
            }
        }

        internal static WayfoldPathRequest Start(Vector3 source, Vector3 target, in QuerySettings settings)
        {
            if (!source.IsUsable() || !target.IsUsable())
            {
                return Failed();
            }
            var ends = new Segment(MeshQueries.InPlane(source), MeshQueries.InPlane(target));
            var request = new WayfoldPathRequest { job = WayfoldWorld.Current.Query.StartPaths(stackalloc[] { ends }, settings) };
            pending.Add(request);
            return request;
        }

        internal static WayfoldPathRequest Failed()
        {
            var request = new WayfoldPathRequest();
            request.Finish(false);
            return request;
        }

        /// <summary>In the order of the requests. A listener may start or cancel any.</summary>
        internal static void PollAll()
        {
            for (int index = 0, left = pending.Count; index < pending.Count && left > 0; left--)
            {
                index += pending[index].isDone ? 0 : 1;
            }
        }

        internal static void CancelAll()
        {
            for (int left = pending.Count; left > 0 && pending.Count > 0; left--)
            {
                pending[0].Cancel();
            }
        }

        /// <summary>A restore brings back the jobs of requests that have ended since, and nobody else would free them.</summary>
        internal static void Keep(Ledger ledger)
        {
            for (int index = 0, count = ledger.Pass(pending.Count); index < count; index++)
            {
                Job kept = ledger.Pass(ledger.IsReading ? default : pending[index].job);
                if (ledger.IsReading)
                {
                    kept.Dispose();
                }
            }
        }

        private protected override void Poll(bool waits)
        {
            // Outside Play mode no step would move a spread job on.
            if (!waits && Application.isPlaying && job.Poll() == JobStatus.Running)
            {
                return;
            }
            bool isFound = false;
            try
            {
                job.Wait();
                job.GetPaths(results, MeshQueries.Points);
                isFound = MeshQueries.FillPath(results[0], path);
            }
            catch (WayfoldException refusal)
            {
                Debug.LogError($"A path request failed: {refusal.Message}");
            }
            End(isFound);
        }

        private void End(bool isFound)
        {
            pending.Remove(this);
            Helpers.Take(ref job).Dispose();
            Finish(isFound);
        }
    }
}

using System;

namespace Wayfold.Unity
{
    /// <summary>A bake in the background. It stands for the <c>AsyncOperation</c> of Unity's bakes.</summary>
    public sealed class WayfoldBake : WayfoldOperation<WayfoldBake>
    {
        internal WayfoldBake(UnityEngine.Object owner, WayfoldNavMeshData target, Func<BakeInput> read, bool isUpdate) =>
            (Owner, Target, Read, IsUpdate) = (owner, target, read, isUpdate);

        /// <summary>From 0 to 1.</summary>
        public float progress { get; internal set; }

        /// <summary>Why it failed, which is also logged; null if it has not, or was cancelled.</summary>
        public string error { get; private set; }

        /// <summary>The surface or the data whose bakes run one after another.</summary>
        internal UnityEngine.Object Owner { get; }

        /// <summary>Receives the result. Null for a surface's own object.</summary>
        internal WayfoldNavMeshData Target { get; }

        /// <summary>Called when its turn comes.</summary>
        internal Func<BakeInput> Read { get; set; }

        /// <summary>Whether its geometry is kept for the next, which then bakes only what has changed.</summary>
        internal bool IsUpdate { get; }

        internal BakeQueue Queue { get; set; }

        /// <summary>Ends it with no effect, unless it is already loading its result.</summary>
        public void Cancel() => Queue?.Cancel(this);

        internal void End(bool hasSucceeded, string cause)
        {
            (Queue, Read, error, progress) = (null, null, cause, hasSucceeded ? 1 : progress);
            Finish(hasSucceeded);
        }

        private protected override void Poll(bool waits) => Queue.Poll(waits);
    }
}

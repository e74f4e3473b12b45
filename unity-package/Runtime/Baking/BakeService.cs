using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// Bakes in a world of its own, which exists only while it is used. So a bake works outside Play mode, and
    /// one that fails or is cancelled cannot have touched the navmesh in use.
    /// </summary>
    internal static class BakeService
    {
        private static readonly List<BakeQueue> queues = new List<BakeQueue>();
        private static World world;

        public static World World => world ??= WayfoldWorld.Create(false);

        /// <summary>Returns the bake that will serve the request, which may be one that was waiting already.</summary>
        public static WayfoldBake Start(WayfoldBake bake)
        {
            BakeQueue queue = Find(bake.Owner);
            if (queue == null)
            {
                queues.Add(queue = new BakeQueue(bake.Owner));
            }
            return queue.Add(bake);
        }

        /// <summary>Bakes now, in place of the owner's other bakes.</summary>
        public static bool Run(WayfoldBake bake)
        {
            if (BakeOf(bake.Owner) != null)
            {
                Release(bake.Owner);
            }
            return Start(bake).Wait();
        }

        /// <summary>The bake that is running, or null.</summary>
        public static WayfoldBake BakeOf(Object owner) => Find(owner)?.Running;

        public static void PollAll()
        {
            for (int index = queues.Count - 1; index >= 0; index = System.Math.Min(index, queues.Count) - 1)
            {
                queues[index].Poll(false);
            }
        }

        /// <summary>Cancels an owner's bakes, and frees the geometry that was kept for its next.</summary>
        public static void Release(Object owner)
        {
            if (Find(owner) is BakeQueue queue)
            {
                queues.Remove(queue);
                (WayfoldBake running, WayfoldBake waiting) = queue.Empty();
                if (queues.Count == 0)
                {
                    Helpers.Take(ref world)?.Dispose();
                }
                running?.End(false, null);
                waiting?.End(false, null);
            }
        }

        public static void Close()
        {
            foreach (BakeQueue queue in queues.ToArray())
            {
                Release(queue.Owner);
            }
        }

        private static BakeQueue Find(Object owner) => queues.Find(queue => ReferenceEquals(queue.Owner, owner));
    }
}

using System.Collections.Generic;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// Bakes in a world of its own, which exists only while it is used. So a bake works outside Play mode, and
    /// one that fails or is cancelled cannot have touched the navmesh in use.
    /// </summary>
    internal static class Bakery
    {
        private static readonly List<Oven> ovens = new List<Oven>();
        private static World world;

        public static World World => world ??= WayfoldWorld.Create(false);

        public static WayfoldBake Start(WayfoldSurface surface, WayfoldNavMeshData data, bool inBackground)
        {
            if (BakeOf(surface) != null)
            {
                if (inBackground)
                {
                    return Find(surface).Queue(data);
                }
                Release(surface);
            }
            return Start(surface, new WayfoldBake(), data, inBackground);
        }

        public static WayfoldBake Start(WayfoldSurface surface, WayfoldBake bake, WayfoldNavMeshData data, bool inBackground)
        {
            Oven oven = Find(surface);
            if (oven == null)
            {
                ovens.Add(oven = new Oven(surface));
            }
            oven.Start(bake, data, inBackground);
            return bake;
        }

        /// <summary>The bake that is running, or null.</summary>
        public static WayfoldBake BakeOf(WayfoldSurface surface) => Find(surface)?.Bake;

        public static void PollAll()
        {
            for (int index = ovens.Count - 1; index >= 0; index = System.Math.Min(index, ovens.Count) - 1)
            {
                ovens[index].Poll(false);
            }
        }

        /// <summary>Cancels a surface's bakes, and frees the geometry that was kept for its next.</summary>
        public static void Release(WayfoldSurface surface)
        {
            if (Find(surface) is Oven oven)
            {
                ovens.Remove(oven);
                (WayfoldBake running, WayfoldBake waiting) = oven.Empty();
                if (ovens.Count == 0)
                {
                    Helpers.Take(ref world)?.Dispose();
                }
                running?.End(false, null);
                waiting?.End(false, null);
            }
        }

        public static void Close()
        {
            foreach (Oven oven in ovens.ToArray())
            {
                Release(oven.Owner);
            }
        }

        private static Oven Find(WayfoldSurface surface) => ovens.Find(oven => ReferenceEquals(oven.Owner, surface));
    }
}

using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>Tells which of a set of closed loops are outlines and which are holes. They may touch, but not cross.</summary>
    internal static class Loops
    {
        /// <summary>Each outline, followed by its holes.</summary>
        public static IEnumerable<Vector2[][]> Nest(List<Vector2[]> loops)
        {
            // Loops may share a corner, but not the middle of a side.
            List<Vector2[][]> around = loops.ConvertAll(loop =>
                loops.Where(other => other != loop && Holds(other, (loop[0] + loop[1]) * 0.5f)).ToArray());
            var holes = new Dictionary<Vector2[], List<Vector2[]>>();
            for (int index = 0; index < loops.Count; index++)
            {
                if (around[index].Length % 2 == 0)
                {
                    holes[loops[index]] = new List<Vector2[]>();
                }
            }

            // A hole of an island also lies in the outlines round that island, where it changes nothing.
            for (int index = 0; index < loops.Count; index++)
            {
                foreach (Vector2[] outline in around[index].Where(other => !holes.ContainsKey(loops[index]) && holes.ContainsKey(other)))
                {
                    holes[outline].Add(loops[index]);
                }
            }

            return loops.Where(holes.ContainsKey).Select(outline => holes[outline].Prepend(outline).ToArray());
        }

        private static bool Holds(Vector2[] loop, Vector2 point)
        {
            bool isInside = false;
            Vector2 start = loop[loop.Length - 1];
            foreach (Vector2 end in loop)
            {
                isInside ^= start.y > point.y != end.y > point.y
                    && point.x < start.x + (end.x - start.x) * (point.y - start.y) / (end.y - start.y);
                start = end;
            }

            return isInside;
        }
    }
}

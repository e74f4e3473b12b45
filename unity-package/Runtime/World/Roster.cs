using System.Collections.Generic;

namespace Wayfold.Unity
{
    /// <summary>Components in the order in which they were enabled. They may leave while the list is walked.</summary>
    internal sealed class Roster
    {
        /// <summary>Null where one has left.</summary>
        public readonly List<WayfoldBehaviour> Members = new List<WayfoldBehaviour>();

        /// <summary>Those whose native side is out of date.</summary>
        public readonly Queue<WayfoldBehaviour> Stale = new Queue<WayfoldBehaviour>();

        private bool hasGaps;

        public void Add(WayfoldBehaviour member)
        {
            member.slot = Members.Count;
            Members.Add(member);
        }

        public void Remove(WayfoldBehaviour member)
        {
            Members[member.slot] = null;
            (member.slot, hasGaps) = (-1, true);
        }

        public void Clear()
        {
            Members.Clear();
            while (Stale.Count > 0)
            {
                Stale.Dequeue().isQueued = false;
            }
        }

        public void CloseGaps()
        {
            if (!hasGaps)
            {
                return;
            }
            hasGaps = false;
            Members.RemoveAll(member => member is null);
            for (int index = 0; index < Members.Count; index++)
            {
                Members[index].slot = index;
            }
        }

        /// <summary>Lets go of those that have left. Outside Play mode no step does.</summary>
        public void Tidy()
        {
            for (int left = hasGaps ? Stale.Count : 0; left > 0; left--)
            {
                WayfoldBehaviour member = Stale.Dequeue();
                member.isQueued = member.IsEnrolled;
                if (member.isQueued)
                {
                    Stale.Enqueue(member);
                }
            }
            CloseGaps();
        }
    }
}

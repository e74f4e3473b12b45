using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>One run of an action that a brain has asked the game for. Arguments that its leaf does not give are zero.</summary>
    public readonly struct WayfoldAction
    {
        private static long count;

        private readonly ActionInfo info;

        internal WayfoldAction(WayfoldBrain brain, in ActionInfo info) => (this.brain, this.info, Serial) = (brain, info, ++count);

        /// <summary>Who asks.</summary>
        public WayfoldBrain brain { get; }

        /// <summary>As the brain file has it; for a movement of a brain with no agent, such as "move_to".</summary>
        public string name => info.Name;

        /// <summary>Its "text" argument.</summary>
        public string text => info.Text;

        /// <summary>Its "point" argument, when it was asked for.</summary>
        public Vector3 point => info.Point;

        /// <summary>Its "number" argument.</summary>
        public float number => info.Number;

        /// <summary>Its "id" argument.</summary>
        public ulong id => info.Id;

        /// <summary>The object of the target or agent that <see cref="id"/> stands for, or null.</summary>
        public GameObject target => ObjectOf(id);

        /// <summary>Whether the brain still waits for it.</summary>
        public bool isRunning => ActionDesk.Running.TryGetValue(Key, out (WayfoldAction action, Coroutine) entry) && entry.action.Serial == Serial;

        /// <summary>All its arguments, as of the brain's last thought while it runs.</summary>
        public ActionInfo details => isRunning ? new BrainAction(WayfoldWorld.Current, info.Action).GetInfo() : info;

        internal ulong Key => info.Action.Bits;

        internal ulong BrainKey => info.Brain.Bits;

        /// <summary>After a restore the library gives out the same keys again, but this is never repeated.</summary>
        internal long Serial { get; }

        internal static GameObject ObjectOf(ulong id)
        {
            Component found = WayfoldTarget.Find(new TargetId(id)) ?? (Component)WayfoldWorld.Agents?.Find(new AgentId(id));
            return found != null ? found.gameObject : null;
        }

        /// <summary>Ends it. That does nothing if it has ended or been cancelled.</summary>
        public void Finish(bool succeeded = true)
        {
            if (isRunning && ActionDesk.Running.Remove(Key))
            {
                new BrainAction(WayfoldWorld.Current, info.Action).Finish(succeeded);
            }
        }
    }
}

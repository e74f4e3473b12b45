using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>What all brains share: their definitions, and the actions that they wait for.</summary>
    internal static class ActionDesk
    {
        public static readonly Dictionary<ulong, WayfoldBrain> Brains = new Dictionary<ulong, WayfoldBrain>();

        /// <summary>Each with the coroutine that carries it out, if there is one.</summary>
        public static readonly Dictionary<ulong, (WayfoldAction action, Coroutine routine)> Running = new Dictionary<ulong, (WayfoldAction, Coroutine)>();

        private static readonly Dictionary<TextAsset, BrainDefinition> definitions = new Dictionary<TextAsset, BrainDefinition>();
        private static readonly ResultList<ActionEvent> events = new ResultList<ActionEvent>();

        /// <summary>A file is read once, however many brains run it.</summary>
        public static BrainDefinition Read(TextAsset file)
        {
            if (!definitions.TryGetValue(file, out BrainDefinition definition))
            {
                definitions[file] = definition = BrainDefinition.FromJson(file.text);
            }
            return definition;
        }

        public static void RaiseEvents()
        {
            foreach (ActionEvent happening in Brains.Count > 0 ? WayfoldWorld.Current.GetActionEvents(events) : default)
            {
                if (happening.Kind == ActionEventKind.Cancelled)
                {
                    Cancel(happening.Info.Action.Bits);
                }
                else if (happening.Kind == ActionEventKind.Requested && Brains.TryGetValue(happening.Info.Brain.Bits, out WayfoldBrain brain))
                {
                    var action = new WayfoldAction(brain, happening.Info);
                    Running[action.Key] = (action, null);
                    brain.Begin(action);
                }
            }
        }

        /// <summary>Cancels at once all that a brain waits for, since it may not be there for the next step.</summary>
        public static void CancelAllOf(WayfoldBrain brain)
        {
            foreach (ulong key in Running.Where(entry => entry.Value.action.brain == brain).Select(entry => entry.Key).OrderBy(key => key).ToArray())
            {
                Cancel(key);
            }
        }

        private static void Cancel(ulong key)
        {
            if (Running.Remove(key, out (WayfoldAction action, Coroutine routine) entry))
            {
                entry.action.brain.Cancel(entry.action, entry.routine);
            }
        }

        public static void Close()
        {
            foreach (BrainDefinition definition in definitions.Values)
            {
                definition.Dispose();
            }
            definitions.Clear();
        }
    }
}

using System;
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
        private static readonly List<WayfoldAction> affected = new List<WayfoldAction>();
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

        /// <summary>The files that have been read.</summary>
        public static TextAsset[] Files => definitions.Keys.ToArray();

        /// <summary>Reads a file again, and has its brains go on under it. A faulty one changes nothing.</summary>
        public static void Reload(TextAsset file)
        {
            BrainDefinition earlier = definitions[file];
            try
            {
                definitions[file] = BrainDefinition.FromJson(file.text);
            }
            catch (WayfoldException fault)
            {
                Debug.LogError($"Wayfold: the brain file \"{file.name}\" was not reloaded: {fault.Message}", file);
                return;
            }

            earlier.Dispose();
            foreach (WayfoldBrain brain in Brains.Values.Where(brain => brain.definition == file).ToArray())
            {
                brain.Reload(definitions[file]);
            }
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
                    if (happening.Info.Verb == Verb.Service)
                    {
                        brain.Serve(action);
                    }
                    else
                    {
                        Begin(action);
                    }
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

        /// <summary>Lists those that are running, for a snapshot.</summary>
        public static void List(Dictionary<ulong, WayfoldAction> actions)
        {
            actions.Clear();
            foreach ((WayfoldAction action, _) in Running.Values)
            {
                actions.Add(action.Key, action);
            }
        }

        /// <summary>Cancels those that have begun since a snapshot.</summary>
        public static void CancelAllBut(Dictionary<ulong, WayfoldAction> kept)
        {
            foreach ((WayfoldAction action, _) in Running.Values)
            {
                if (!kept.TryGetValue(action.Key, out WayfoldAction then) || then.Serial != action.Serial)
                {
                    affected.Add(action);
                }
            }

            ActOnAffected(action => Cancel(action.Key));
        }

        /// <summary>Asks again for those of a snapshot that have ended since, as the brain waits for them again.</summary>
        public static void Resume(Dictionary<ulong, WayfoldAction> kept)
        {
            foreach (WayfoldAction action in kept.Values)
            {
                if (!action.isRunning)
                {
                    affected.Add(action);
                }
            }

            ActOnAffected(action =>
            {
                if (Brains.ContainsKey(action.BrainKey))
                {
                    Begin(action);
                }
            });
        }

        private static void ActOnAffected(Action<WayfoldAction> act)
        {
            if (affected.Count > 0)
            {
                WayfoldAction[] inOrder = affected.OrderBy(action => action.Serial).ToArray();
                affected.Clear();
                Array.ForEach(inOrder, act);
            }
        }

        private static void Begin(WayfoldAction action)
        {
            Running[action.Key] = (action, null);
            action.brain.Begin(action);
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

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Wayfold.Unity.Editor
{
    /// <summary>Shows what a brain is doing, and why. Brains are recorded only while it is open.</summary>
    internal sealed class BrainDebuggerWindow : EditorWindow
    {
        /// <summary>Brains that are listed and recorded, besides the chosen one.</summary>
        private const int MaxWatched = 256;

        /// <summary>Points.</summary>
        private const float SideWidth = 260;

        [NonSerialized] private readonly List<BrainReport.Moment> timeline = new List<BrainReport.Moment>();
        [NonSerialized] private (WayfoldBrain brain, string title)[] listed = Array.Empty<(WayfoldBrain, string)>();
        [NonSerialized] private WayfoldBrain chosen;
        [NonSerialized] private BrainReport report;

        /// <summary>The moment that is shown in place of the present.</summary>
        [NonSerialized] private BrainReport.Moment pinned;
        private Vector2 brainsScroll, nodesScroll, factsScroll, timelineScroll;

        [MenuItem("Window/AI/Wayfold Brain Debugger")]
        private static void Open() => GetWindow<BrainDebuggerWindow>("Brains");

        public static void Open(WayfoldBrain brain) => GetWindow<BrainDebuggerWindow>("Brains").Choose(brain);

        private void Choose(WayfoldBrain brain)
        {
            (chosen, report, pinned) = (brain, null, null);
            timeline.Clear();
        }

        private void OnSelectionChange()
        {
            if (Selection.activeObject is GameObject selected && selected.TryGetComponent(out WayfoldBrain brain) && brain != chosen)
            {
                Choose(brain);
            }
        }

        private void OnDisable() => Watch(Array.Empty<WayfoldBrain>());

        private static WayfoldBrain[] Running() => ActionDesk.Brains.Values.ToArray().Where(brain => !brain.native.IsNull).ToArray();

        private static void Watch(ICollection<WayfoldBrain> watched) => Array.ForEach(Running(), brain => brain.native.Watch(watched.Contains(brain)));

        // Unity calls it ten times a second. OnGUI only draws, as its layout must not change between its events.
        private void OnInspectorUpdate()
        {
            WayfoldBrain[] brains = Running().Where((brain, index) => index < MaxWatched || brain == chosen).ToArray();
            Watch(new HashSet<WayfoldBrain>(brains));
            listed = brains.Select(brain => (brain, $"{brain.name}: {brain.activePath}")).ToArray();
            if (brains.Length > 0 && !brains.Contains(chosen))
            {
                Choose(brains[0]);
            }
            if (brains.Length > 0)
            {
                report = BrainReport.Read(chosen.native, timeline.Count > 0 ? timeline[timeline.Count - 1].number + 1 : 0);

                // A reload starts the timeline afresh, a rollback cuts it short, and a new brain counts from zero.
                timeline.RemoveAll(moment => moment.number < report.first || moment.number >= report.now.number || moment.time > report.now.time);
                timeline.AddRange(report.moments);
                pinned = timeline.Contains(pinned) ? pinned : null;
            }
            Repaint();
        }

        private void OnGUI()
        {
            if (report == null)
            {
                EditorGUILayout.HelpBox("Play a scene that has a Wayfold Brain.", MessageType.Info);
                return;
            }

            // A click may choose another brain before all is drawn.
            (BrainReport shown, BrainReport.Moment moment) = (report, pinned ?? report.now);
            EditorGUILayout.BeginHorizontal();
            Column(ref brainsScroll, "Brains", ShowBrains, GUILayout.Width(SideWidth));
            Column(ref nodesScroll, pinned == null ? "Now" : $"At {moment.time:0.00} s", () => ShowNodes(shown, moment));
            Column(ref factsScroll, "Blackboard", () => ShowFacts(shown, moment), GUILayout.Width(SideWidth));
            EditorGUILayout.EndHorizontal();
            Column(ref timelineScroll, "Timeline", ShowTimeline);
        }

        private static void Column(ref Vector2 scroll, string heading, Action show, params GUILayoutOption[] options)
        {
            scroll = EditorGUILayout.BeginScrollView(scroll, options);
            GUILayout.Label(heading, EditorStyles.boldLabel);
            show();
            EditorGUILayout.EndScrollView();
        }

        private static bool Row(string text, bool isMarked) => GUILayout.Button(text, isMarked ? EditorStyles.boldLabel : EditorStyles.label);

        private void ShowBrains()
        {
            foreach ((WayfoldBrain brain, string text) in listed)
            {
                if (Row(text, brain == chosen) && brain != null)
                {
                    Choose(brain);
                    Selection.activeObject = brain.gameObject;
                }
            }
        }

        private void ShowNodes(BrainReport shown, BrainReport.Moment moment)
        {
            var depths = new int[shown.nodes.Length];
            Color usual = GUI.color;
            for (int index = 0; index < depths.Length; index++)
            {
                (BrainReport.Node node, string state) = (shown.nodes[index], moment.states[index]);
                depths[index] = node.parent < 0 ? 0 : depths[node.parent] + 1;
                string score = moment.scores.FirstOrDefault(own => own.node == index)?.score.ToString("0.00");
                string[] parts = { node.name, node.detail, state.Length > 0 ? $"[{state}]" : "", score == null ? "" : $"score {score}", node.options };
                GUI.color = state switch { "running" => Color.yellow, "success" => Color.green, "failure" => new Color(1, 0.5f, 0.5f), _ => usual };
                string text = new string(' ', 4 * depths[index]) + string.Join("  ", parts.Where(part => part.Length > 0));
                if (Row(text, state == "running") && chosen != null)
                {
                    AssetDatabase.OpenAsset(chosen.definition, node.line);
                }
            }

            GUI.color = usual;
            if (moment.plan.Length > 0)
            {
                GUILayout.Label($"Plan: {string.Join(", ", moment.plan.Select(step => shown.nodes[step].name))}");
            }
        }

        private static void ShowFacts(BrainReport shown, BrainReport.Moment moment)
        {
            foreach (int index in Enumerable.Range(0, shown.keys.Length).OrderBy(index => shown.keys[index].built_in))
            {
                GUILayout.Label($"{shown.keys[index].name} = {moment.values[index]}");
            }

            GUILayout.Label("Memories", EditorStyles.boldLabel);
            foreach (BrainReport.Memory memory in moment.memories)
            {
                GUILayout.Label($"{memory.target}: {memory.state} at {memory.position}\n    {memory.age:0.0} s ago, awareness {memory.awareness:0.00}");
            }
        }

        private void ShowTimeline()
        {
            pinned = Row("Now", pinned == null) ? null : pinned;
            foreach (BrainReport.Moment moment in Enumerable.Reverse(timeline))
            {
                pinned = Row($"{moment.time:0.00} s   {moment.path}   {string.Join("; ", moment.why)}", moment == pinned) ? moment : pinned;
            }
        }
    }
}

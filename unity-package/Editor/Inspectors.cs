using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity.Editor
{
    /// <summary>The usual fields, and under them what the component is doing in Play mode.</summary>
    internal abstract class LiveInspector<T> : UnityEditor.Editor where T : WayfoldBehaviour
    {
        public override bool RequiresConstantRepaint() => Application.isPlaying;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            if (targets.Length == 1 && target is T component && component.IsEnrolled && WayfoldWorld.isOpen)
            {
                // One control whatever it says, since the state may change between layout and repaint.
                EditorGUILayout.HelpBox(Describe(component), MessageType.None);
            }
        }

        protected abstract string Describe(T component);
    }

    [CustomEditor(typeof(WayfoldAgent)), CanEditMultipleObjects]
    internal sealed class AgentInspector : LiveInspector<WayfoldAgent>
    {
        protected override string Describe(WayfoldAgent agent) => agent.status switch
        {
            AgentStatus.OffMesh when agent.surface == null => "No surface has a navmesh for it. Add a Wayfold Surface, and bake it.",
            AgentStatus.OffMesh => "It is not on the navmesh. Move it nearer, or check its Base Offset, Agent Type and Area Mask.",
            AgentStatus.NoPath => "It has gone as near to its destination as the navmesh allows.",
            AgentStatus.Blocked => "Other agents or obstacles are in its way. It keeps trying.",
            _ => $"{agent.status}, at {agent.velocity.magnitude:F1} m/s, with {agent.remainingDistance:F1} m to go.",
        };
    }

    [CustomEditor(typeof(WayfoldLink)), CanEditMultipleObjects]
    internal sealed class LinkInspector : LiveInspector<WayfoldLink>
    {
        protected override string Describe(WayfoldLink link) =>
            !link.isAttached ? "An end is too far from the navmesh, so it is not crossed until a surface brings ground there." : link.occupied ? "An agent is on it." : "Both ends are on the navmesh.";

        private void OnSceneGUI()
        {
            var link = (WayfoldLink)target;
            Vector3 Drag(Vector3 point, Transform end) => end != null
                ? point
                : Quaternion.Inverse(link.transform.rotation) * (Handles.PositionHandle(link.transform.UnscaledPoint(point), link.transform.rotation) - link.transform.position);

            EditorGUI.BeginChangeCheck();
            Vector3 start = Drag(link.startPoint, link.startTransform), end = Drag(link.endPoint, link.endTransform);
            if (EditorGUI.EndChangeCheck())
            {
                Undo.RecordObject(link, "Move Link");
                (link.startPoint, link.endPoint) = (start, end);
                PrefabUtility.RecordPrefabInstancePropertyModifications(link);
            }
        }
    }

    [CustomEditor(typeof(WayfoldFlowField)), CanEditMultipleObjects]
    internal sealed class FlowFieldInspector : LiveInspector<WayfoldFlowField>
    {
        protected override string Describe(WayfoldFlowField field) =>
            field.native.IsNull ? "It has no ground: its grid or surface has no navmesh."
            : !field.isReady ? "It is being built."
            : $"Built {field.native.GetInfo().Version} times; the last took {field.native.GetInfo().Expansions} expansions.";
    }

    [CustomEditor(typeof(WayfoldSensor)), CanEditMultipleObjects]
    internal sealed class SensorInspector : LiveInspector<WayfoldSensor>
    {
        protected override string Describe(WayfoldSensor sensor) => string.Join("\n", WayfoldWorld.Members(Stage.Targets)
            .OfType<WayfoldTarget>().Where(other => other.gameObject != sensor.gameObject)
            .OrderBy(other => Vector3.Distance(other.transform.position, sensor.transform.position)).Take(8)
            .Select(other => $"{other.name}: {sensor.Explain(other)}, awareness {sensor.GetMemory(other).Awareness:F2}")
            .DefaultIfEmpty("There is no Wayfold Target to see."));
    }

    [CustomEditor(typeof(WayfoldBrain)), CanEditMultipleObjects]
    internal sealed class BrainInspector : LiveInspector<WayfoldBrain>
    {
        private string checkedText;
        private string fault;

        public override void OnInspectorGUI()
        {
            base.OnInspectorGUI();
            TextAsset file = ((WayfoldBrain)target).definition;
            if (file != null && file.text != checkedText)
            {
                (checkedText, fault) = (file.text, FaultOf(file.text));
            }
            if (file != null && !string.IsNullOrEmpty(fault))
            {
                EditorGUILayout.HelpBox(fault, MessageType.Error);
            }
            if (GUILayout.Button("Open Debugger"))
            {
                BrainDebuggerWindow.Open((WayfoldBrain)target);
            }
        }

        protected override string Describe(WayfoldBrain brain) => brain.native.IsNull ? "It has no valid brain file." : brain.native.Describe();

        private static string FaultOf(string json)
        {
            try
            {
                BrainDefinition.FromJson(json).Dispose();
                return null;
            }
            catch (Exception refusal) when (refusal is WayfoldException || refusal is LibraryLoadException)
            {
                return refusal.Message;
            }
        }
    }

    [CustomEditor(typeof(WayfoldOccluder)), CanEditMultipleObjects]
    internal sealed class OccluderInspector : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            EditorGUI.BeginDisabledGroup(Application.isPlaying);
            bool bakes = GUILayout.Button("Bake");
            EditorGUI.EndDisabledGroup();
            foreach (WayfoldOccluder occluder in targets.OfType<WayfoldOccluder>().Where(_ => bakes))
            {
                WayfoldBaking.Bake(occluder);
            }
        }
    }

    [CustomEditor(typeof(WayfoldSurface)), CanEditMultipleObjects]
    internal sealed class SurfaceInspector : UnityEditor.Editor
    {
        private IEnumerable<WayfoldSurface> Surfaces => targets.OfType<WayfoldSurface>().Where(surface => surface != null);

        public override bool RequiresConstantRepaint() => Surfaces.Any(surface => BakeService.BakeOf(surface) != null);

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            WayfoldBake[] running = Surfaces.Select(BakeService.BakeOf).Where(bake => bake != null).ToArray();
            string summary = running.Length > 0 ? "Baking" : targets.Length == 1 ? Describe((WayfoldSurface)target) : "";
            EditorGUI.ProgressBar(EditorGUILayout.GetControlRect(), running.Length > 0 ? running.Average(bake => bake.progress) : 0, summary);

            // A prefab in the project is in no scene, and so has nothing to collect.
            EditorGUI.BeginDisabledGroup(Surfaces.Any(EditorUtility.IsPersistent));
            EditorGUILayout.BeginHorizontal();
            bool clears = GUILayout.Button("Clear"), toggles = GUILayout.Button(running.Length > 0 ? "Cancel" : "Bake");
            EditorGUILayout.EndHorizontal();
            EditorGUI.EndDisabledGroup();
            foreach (WayfoldSurface surface in Surfaces)
            {
                if (clears || (toggles && running.Length > 0))
                {
                    BakeService.BakeOf(surface)?.Cancel();
                }
                if (clears)
                {
                    WayfoldBaking.Clear(surface);
                }
                else if (toggles && running.Length == 0)
                {
                    WayfoldBaking.Bake(surface).completed += _ => Repaint();
                }
            }
        }

        private static string Describe(WayfoldSurface surface)
        {
            if (surface.navMeshData == null)
            {
                return surface.bakeIfEmpty ? "Bakes when the game starts" : "Not baked";
            }
            WayfoldAgentType lacking = WayfoldSettings.current.agentTypes.Find(type =>
                (surface.agentTypeIDs.Count == 0 || surface.agentTypeIDs.Contains(type.id)) && WayfoldNavMeshData.Find(surface.navMeshData.Meshes, type.id) == null);
            return lacking != null ? $"Not baked for {lacking.name}" : $"Baked, {(surface.navMeshData.byteCount + 1023) / 1024} KB";
        }
    }
}

using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.Overlays;
using UnityEngine;

namespace Wayfold.Unity.Editor
{
    /// <summary>The Scene view's panel that chooses which navmeshes are drawn.</summary>
    [Overlay(typeof(SceneView), "wayfold-navmesh", "Wayfold", true)]
    internal sealed class NavMeshOverlay : IMGUIOverlay
    {
        private const string ShowsAllKey = "Wayfold.ShowsAllNavMeshes", AgentTypeKey = "Wayfold.ShownAgentType";

        /// <summary>Whether a surface is drawn while it is not selected.</summary>
        public static bool ShowsAll => EditorPrefs.GetBool(ShowsAllKey, true);

        /// <summary>The ID of the type whose navmeshes are drawn. For any type, each surface shows its first.</summary>
        public static int AgentTypeID => SessionState.GetInt(AgentTypeKey, WayfoldNavMesh.AnyAgentType);

        public override void OnGUI()
        {
            List<WayfoldAgentType> types = WayfoldSettings.current.agentTypes;
            bool showsAll = EditorGUILayout.ToggleLeft("Show Unselected", ShowsAll);
            GUIContent[] names = types.Select(type => type.name).Prepend("First Of Each Surface").Select(name => new GUIContent(name)).ToArray();
            int[] ids = types.Select(type => type.id).Prepend(WayfoldNavMesh.AnyAgentType).ToArray();
            int id = EditorGUI.IntPopup(EditorGUILayout.GetControlRect(), GUIContent.none, ids.Contains(AgentTypeID) ? AgentTypeID : ids[0], names, ids);
            if (showsAll != ShowsAll || id != AgentTypeID)
            {
                EditorPrefs.SetBool(ShowsAllKey, showsAll);
                SessionState.SetInt(AgentTypeKey, id);
                SceneView.RepaintAll();
            }
        }
    }
}

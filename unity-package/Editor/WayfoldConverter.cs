#if WAYFOLD_UNITY_NAVIGATION
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

namespace Wayfold.Unity.Editor
{
    /// <summary>Replaces Unity's navigation components with Wayfold's.</summary>
    public static class WayfoldConverter
    {
        /// <summary>Its bit among an object's static flags. Newer editors deprecate its name, but keep it in scenes.</summary>
        private const int NavigationStatic = 8;

        /// <summary>
        /// Converts the open scenes as one step of undo, and bakes them. A scene that has agents but no
        /// surface gets one.
        /// </summary>
        /// <returns>What is left for a person to look at.</returns>
        public static List<string> ConvertOpenScenes()
        {
            Undo.IncrementCurrentGroup();
            Undo.SetCurrentGroupName("Convert to Wayfold");
            int group = Undo.GetCurrentGroup();
            GameObject[] roots = Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt)
                .Where(scene => scene.isLoaded).SelectMany(scene => scene.GetRootGameObjects()).ToArray();
            ImportSettings();
            var conversion = new Conversion(roots, true);
            bool Has<T>() => roots.Any(root => root.GetComponentsInChildren<T>(true).Length > 0);
            if (!Has<WayfoldSurface>() && (Has<WayfoldAgent>() || NavMesh.CalculateTriangulation().indices.Length > 0))
            {
                AddSurface(roots, conversion);
            }

            // Waited for, so that the new navmeshes are part of the same step of undo.
            try
            {
                foreach (WayfoldSurface surface in conversion.SurfacesToBake)
                {
                    WayfoldBake bake = WayfoldBaking.Bake(surface);
                    while (!bake.isDone)
                    {
                        if (EditorUtility.DisplayCancelableProgressBar("Wayfold", $"Baking {surface.name}", bake.progress))
                        {
                            bake.Cancel();
                        }
                        System.Threading.Thread.Sleep(10);
                    }
                    if (!bake.succeeded)
                    {
                        conversion.Notes.Add($"\"{surface.name}\" is not baked yet. Press Bake in its inspector.");
                    }
                }
            }
            finally
            {
                EditorUtility.ClearProgressBar();
                Undo.CollapseUndoOperations(group);
            }
            return conversion.Notes;
        }

        /// <summary>For a scene that was baked from the Navigation window. What was Navigation Static gets a modifier with its area.</summary>
        private static void AddSurface(GameObject[] roots, Conversion conversion)
        {
            var holder = new GameObject("Wayfold Surface");
            var surface = holder.AddComponent<WayfoldSurface>();
            GameObject[] marked = roots.SelectMany(root => root.GetComponentsInChildren<Transform>(true)).Select(member => member.gameObject)
                .Where(member => member.TryGetComponent(out MeshRenderer _) || member.TryGetComponent(out Terrain _))
                .Where(member => ((int)GameObjectUtility.GetStaticEditorFlags(member) & NavigationStatic) != 0).ToArray();
            surface.collectObjects = marked.Length > 0 ? WayfoldCollectObjects.MarkedWithModifier : WayfoldCollectObjects.All;
            Undo.RegisterCreatedObjectUndo(holder, "Add Surface");
            foreach (GameObject member in marked.Where(member => !member.TryGetComponent(out WayfoldModifier _)))
            {
                using var stored = new SerializedObject(member);
                var modifier = (WayfoldModifier)Undo.AddComponent(member, typeof(WayfoldModifier));
                Undo.RecordObject(modifier, "Add Modifier");
                modifier.area = stored.FindProperty("m_NavMeshLayer")?.intValue ?? 0;
                (modifier.overrideArea, modifier.applyToChildren) = (modifier.area != 0, false);
            }

            conversion.SurfacesToBake.Add(surface);
            string scope = marked.Length > 0 ? "what was Navigation Static, each of which now has a modifier" : "every mesh";
            conversion.Notes.Add(
                $"The scene had no NavMeshSurface, so \"{holder.name}\" was added. It bakes {scope}. Check its links, and the " +
                "agent's size in Tools > Wayfold > Settings, against the Bake tab of the Navigation window.");
        }

        /// <summary>Converts a prefab asset and saves it. That cannot be undone.</summary>
        /// <returns>What is left for a person to look at.</returns>
        public static List<string> ConvertPrefab(string path)
        {
            ImportSettings();
            GameObject root = PrefabUtility.LoadPrefabContents(path);
            try
            {
                var conversion = new Conversion(new[] { root }, false);
                conversion.SurfacesToBake.ForEach(surface => conversion.Notes.Add($"Open {path}, and bake \"{surface.name}\"."));
                if (conversion.Count > 0)
                {
                    PrefabUtility.SaveAsPrefabAsset(root, path);
                }
                return conversion.Notes;
            }
            finally
            {
                PrefabUtility.UnloadPrefabContents(root);
            }
        }

        /// <summary>Agent types that Wayfold lacks are added. Areas are taken only when the settings are first made.</summary>
        private static void ImportSettings()
        {
            WayfoldSettings settings = SettingsAsset.Provide(out bool isNew);
            if (isNew)
            {
                settings.agentTypes.Clear();
                settings.areas = Enumerable.Range(0, 32).Select(area => new WayfoldArea { cost = NavMesh.GetAreaCost(area) }).ToList();
#if UNITY_6000_0_OR_NEWER
                string[] names = NavMesh.GetAreaNames();
#else
#pragma warning disable 618
                string[] names = GameObjectUtility.GetNavMeshAreaNames();
#pragma warning restore 618
#endif
                foreach (string name in names.Where(name => NavMesh.GetAreaFromName(name) >= 0))
                {
                    settings.areas[NavMesh.GetAreaFromName(name)].name = name;
                }
            }
            foreach (NavMeshBuildSettings type in Enumerable.Range(0, NavMesh.GetSettingsCount()).Select(NavMesh.GetSettingsByIndex))
            {
                if (settings.IndexOfAgentType(type.agentTypeID) < 0)
                {
                    settings.agentTypes.Add(new WayfoldAgentType
                    {
                        id = type.agentTypeID,
                        name = NavMesh.GetSettingsNameFromID(type.agentTypeID),
                        radius = type.agentRadius,
                        height = type.agentHeight,
                        climb = type.agentClimb,
                        slope = type.agentSlope,
                    });
                }
            }
            EditorUtility.SetDirty(settings);
            AssetDatabase.SaveAssetIfDirty(settings);
        }

        private static string[] SelectedPrefabs() => Selection.GetFiltered<GameObject>(SelectionMode.DeepAssets)
            .Select(prefab => AssetDatabase.GetAssetPath(prefab)).Where(path => path.EndsWith(".prefab")).Distinct()

            // What a prefab is made from comes first, so that a variant inherits its new components.
            .OrderBy(path => AssetDatabase.GetDependencies(path, true).Count(part => part.EndsWith(".prefab"))).ToArray();

        [MenuItem("Tools/Wayfold/Convert Open Scenes", true)]
        private static bool CanConvertScenes() => !Application.isPlaying;

        [MenuItem("Tools/Wayfold/Convert Open Scenes")]
        private static void ConvertScenesFromMenu() => Report(ConvertOpenScenes());

        [MenuItem("Tools/Wayfold/Convert Selected Prefabs", true)]
        private static bool CanConvertPrefabs() => !Application.isPlaying && Selection.activeObject != null;

        [MenuItem("Tools/Wayfold/Convert Selected Prefabs")]
        private static void ConvertPrefabsFromMenu()
        {
            string[] paths = SelectedPrefabs();
            if (EditorUtility.DisplayDialog("Wayfold", $"Convert and save {paths.Length} prefabs? That cannot be undone.", "Convert", "Cancel"))
            {
                Report(paths.SelectMany(ConvertPrefab).ToList());
            }
        }

        private static void Report(List<string> notes)
        {
            notes.ForEach(note => Debug.LogWarning($"Wayfold: {note}"));
            Debug.Log($"Wayfold: conversion is done, with {notes.Count} notes.");
        }
    }
}
#endif

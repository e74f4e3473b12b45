#if WAYFOLD_UNITY_NAVIGATION
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Wayfold.Unity.Editor
{
    /// <summary>
    /// Converts a project from Unity's navigation. Scripts and assets are rewritten together, since Unity would empty
    /// every field whose type changed before what it holds did.
    /// </summary>
    public static class WayfoldConverter
    {
        /// <summary>Whether the scripts in memory are older than the conversion. A script reload clears it.</summary>
        private static bool hasOldScripts;

        private static IEnumerable<Scene> OpenScenes => Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt);

        /// <summary>Reads the project as it is saved, and changes nothing.</summary>
        public static WayfoldConversionPlan Plan()
        {
            var plan = new WayfoldConversionPlan(new ProjectFiles());
            HashSet<string> keptScripts = ScriptConversion.Plan(plan);
            new AssetConversion(plan, keptScripts, SettingsImport.ReadAgentTypes().ToDictionary(type => type.id)).Run();
            PresetTypes.PlanDefaults(plan);
            if (plan.Files.Count > 0)
            {
                SettingsImport.Check(plan);
            }
            foreach (string path in plan.Files.Keys.Where(path => plan.Files[path].Before != null && new FileInfo(ProjectFiles.Full(path)).IsReadOnly))
            {
                plan.Stop($"{path} is read-only. Check it out of version control.");
            }
            return plan;
        }

        /// <summary>
        /// Closes the scenes and writes the files, with copies of the old ones in WayfoldBackup beside Assets. When the
        /// scripts have been compiled, the editor calls <see cref="Finish"/>.
        /// </summary>
        /// <exception cref="InvalidOperationException">The plan has problems or is out of date, or something is unsaved. Nothing has changed.</exception>
        public static void Convert(WayfoldConversionPlan plan)
        {
            FileTransaction.Check(plan, Plan());
            if (Application.isPlaying || PrefabStageUtility.GetCurrentPrefabStage() != null || OpenScenes.Any(scene => scene.isDirty))
            {
                throw new InvalidOperationException("Nothing was converted. Leave Play mode and Prefab mode, and save the open scenes.");
            }
            if (plan.Files.Count == 0)
            {
                return;
            }

            // The bakes need it. It is better missed now than when the files have been written.
            Core.Library.EnsureLoaded();
            foreach (Scene scene in OpenScenes.Where(scene => scene.isLoaded && scene.path != ""))
            {
                plan.Bakes.Add(PendingBakes.Kind.OpenScene, scene.path);
            }
            string backup = FileTransaction.Write(plan);
            hasOldScripts |= plan.Files.Keys.Any(path => path.EndsWith(".cs", StringComparison.OrdinalIgnoreCase));
            EditorSceneManager.NewScene(NewSceneSetup.EmptyScene);
            SettingsImport.Run();
            Debug.Log($"Wayfold has converted {plan.Files.Count} files. The old ones are in {backup}.\n{plan}");
            AssetDatabase.Refresh();
            FinishWhenCompiled();
        }

        /// <summary>Bakes the navmeshes of the last conversion, and opens the scenes that were open. It does nothing a second time.</summary>
        /// <returns>What a person should look at, which is also logged.</returns>
        /// <exception cref="InvalidOperationException">The renamed scripts are not loaded yet, so that an open scene could lose its references.</exception>
        public static List<string> Finish()
        {
            if (!PendingBakes.Exist)
            {
                return new List<string>();
            }
            if (hasOldScripts || EditorUtility.scriptCompilationFailed || OpenScenes.Any(scene => scene.isDirty))
            {
                throw new InvalidOperationException("Wayfold's conversion cannot be finished until the scripts have been compiled and loaded, and the open scenes are saved.");
            }
            PendingBakes pending = PendingBakes.Load();
            List<string> notes;
            try
            {
                EditorUtility.DisplayProgressBar("Wayfold", "Baking the converted navmeshes", 0);
                notes = new ConvertedBakes().Run(pending);
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
            PendingBakes.Delete();
            OpenSceneMode mode = OpenSceneMode.Single;
            foreach ((string path, _) in pending.Of(PendingBakes.Kind.OpenScene))
            {
                EditorSceneManager.OpenScene(path, mode);
                mode = OpenSceneMode.Additive;
            }
            notes.ForEach(note => Debug.LogWarning($"Wayfold: {note}"));
            Debug.Log("Wayfold has finished the conversion.");
            return notes;
        }

        [InitializeOnLoadMethod]
        private static void FinishWhenCompiled()
        {
            EditorApplication.update -= TryToFinish;
            if (PendingBakes.Exist)
            {
                EditorApplication.update += TryToFinish;
            }
        }

        private static void TryToFinish()
        {
            if (EditorApplication.isCompiling || EditorApplication.isUpdating || EditorApplication.isPlayingOrWillChangePlaymode)
            {
                return;
            }
            if (!EditorUtility.scriptCompilationFailed && (hasOldScripts || OpenScenes.Any(scene => scene.isDirty)))
            {
                return;
            }
            EditorApplication.update -= TryToFinish;
            if (EditorUtility.scriptCompilationFailed)
            {
                Debug.LogWarning("Wayfold finishes the conversion when the scripts compile. Save no scene or prefab until then: their fields still have the old types.");
                return;
            }
            Finish();
        }
    }
}
#endif

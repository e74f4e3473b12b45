#if WAYFOLD_UNITY_NAVIGATION
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Wayfold.Unity.Editor
{
    /// <summary>Shows what a conversion will do, before it does.</summary>
    internal sealed class ConversionWindow : EditorWindow
    {
        private const string Menu = "Tools/Wayfold/Convert Project";

        /// <summary>More lines would make the window slow. The clipboard gets them all.</summary>
        private const int MaxLines = 500;

        [NonSerialized] private WayfoldConversionPlan plan;
        [NonSerialized] private List<string> problems;
        [NonSerialized] private List<string> notes;
        [NonSerialized] private List<string> changes;
        private Vector2 scroll;

        [MenuItem(Menu, true)]
        private static bool CanOpen() => !Application.isPlaying;

        [MenuItem(Menu)]
        private static void Open() => GetWindow<ConversionWindow>("Convert to Wayfold").Read();

        private void Read()
        {
            if (EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo())
            {
                AssetDatabase.SaveAssets();
                plan = WayfoldConverter.Plan();
                (problems, notes, changes) = (plan.problems, plan.notes, plan.changes);
            }
        }

        private void Convert()
        {
            try
            {
                WayfoldConverter.Convert(plan);
                Close();
            }
            catch (Exception refusal) when (refusal is InvalidOperationException || refusal is Core.LibraryLoadException)
            {
                Debug.LogError($"Wayfold: {refusal.Message}");
            }
        }

        private void OnGUI()
        {
            if (plan != null)
            {
                ShowPlan();
            }
            EditorGUILayout.BeginHorizontal();
            bool reads = GUILayout.Button("Read Project");
            EditorGUI.BeginDisabledGroup(plan == null);
            bool copies = GUILayout.Button("Copy Plan");
            EditorGUI.EndDisabledGroup();
            EditorGUI.BeginDisabledGroup(plan == null || problems.Count > 0 || changes.Count == 0);
            bool converts = GUILayout.Button("Convert");
            EditorGUI.EndDisabledGroup();
            EditorGUILayout.EndHorizontal();

            // Dialogs and changes of scene must not come in the middle of drawing.
            if (reads || converts)
            {
                EditorApplication.delayCall += reads ? Read : (EditorApplication.CallbackFunction)Convert;
            }
            if (copies)
            {
                GUIUtility.systemCopyBuffer = plan.ToString();
            }
        }

        private void ShowPlan()
        {
            GUILayout.Label(problems.Count > 0 ? "These problems must be solved first. Nothing has been changed."
                : changes.Count > 0 ? $"{changes.Count} files will be written. Copies of the old ones go into WayfoldBackup, beside Assets."
                : "There is nothing to convert.");
            scroll = EditorGUILayout.BeginScrollView(scroll);
            problems.Take(MaxLines).ToList().ForEach(problem => EditorGUILayout.HelpBox(problem, MessageType.Error));
            notes.Take(MaxLines).ToList().ForEach(note => EditorGUILayout.HelpBox(note, MessageType.Info));
            changes.Take(MaxLines).ToList().ForEach(change => GUILayout.Label(change));
            EditorGUILayout.EndScrollView();
        }
    }
}
#endif

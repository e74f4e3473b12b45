using UnityEditor;
using UnityEngine;

namespace Wayfold.Unity.Editor
{
    internal static class SettingsAsset
    {
        /// <summary>The project's settings, which are made if there are none.</summary>
        public static WayfoldSettings Provide()
        {
            var settings = Resources.Load<WayfoldSettings>(WayfoldSettings.ResourceName);
            if (settings == null)
            {
                settings = ScriptableObject.CreateInstance<WayfoldSettings>();
                AssetDatabase.CreateAsset(settings, $"{ProvideFolder("Assets", "Resources")}/{WayfoldSettings.ResourceName}.asset");
                WayfoldSettings.current = null;
            }
            return settings;
        }

        public static string ProvideFolder(string parent, string name)
        {
            if (!AssetDatabase.IsValidFolder($"{parent}/{name}"))
            {
                AssetDatabase.CreateFolder(parent, name);
            }
            return $"{parent}/{name}";
        }

        [MenuItem("Tools/Wayfold/Settings")]
        private static void Select() => Selection.activeObject = Provide();
    }
}

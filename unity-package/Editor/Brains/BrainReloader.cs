using UnityEditor;
using UnityEngine;

namespace Wayfold.Unity.Editor
{
    /// <summary>Brings a brain file that is saved in Play mode into the running game.</summary>
    internal sealed class BrainReloader : AssetPostprocessor
    {
        private static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            foreach (TextAsset file in ActionDesk.Files)
            {
                if (file != null && System.Array.IndexOf(imported, AssetDatabase.GetAssetPath(file)) >= 0)
                {
                    ActionDesk.Reload(file);
                }
            }
        }
    }
}

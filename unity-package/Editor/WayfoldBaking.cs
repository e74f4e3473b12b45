using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Wayfold.Unity.Editor
{
    /// <summary>Bakes surfaces outside Play mode, and saves their navmeshes as assets.</summary>
    public static class WayfoldBaking
    {
        /// <summary>
        /// Starts a bake. When it succeeds, the navmesh is saved in a folder that is named after the scene, and
        /// the surface refers to it. A build script can <see cref="WayfoldBake.Wait"/> for it.
        /// </summary>
        public static WayfoldBake Bake(WayfoldSurface surface)
        {
            if (Application.isPlaying)
            {
                return surface.UpdateNavMesh();
            }
            WayfoldNavMeshData previous = surface.navMeshData;
            var fresh = ScriptableObject.CreateInstance<WayfoldNavMeshData>();
            WayfoldBake bake = surface.UpdateNavMesh(fresh);
            bake.completed += _ =>
            {
                if (bake.succeeded)
                {
                    // The bake has assigned its result already. Undo must see the change.
                    surface.navMeshData = previous;
                    Assign(surface, Save(surface, fresh));
                }
                if (fresh != null && !AssetDatabase.Contains(fresh))
                {
                    Object.DestroyImmediate(fresh);
                }
            };
            return bake;
        }

        /// <summary>Takes a surface's navmesh away, with undo. The asset stays on disk.</summary>
        public static void Clear(WayfoldSurface surface) => Assign(surface, null);

        internal static IEnumerable<T> InOpenScenes<T>(GameObject member) =>
            SceneWalk.RootsAround(member).SelectMany(root => root.GetComponentsInChildren<T>(true));

        [InitializeOnLoadMethod]
        private static void KeepBakesGoing() => EditorApplication.update += () =>
        {
            if (!Application.isPlaying)
            {
                Bakery.PollAll();
            }
        };

        private static void Assign(WayfoldSurface surface, WayfoldNavMeshData data)
        {
            Undo.RecordObject(surface, "Change NavMesh");
            surface.navMeshData = data;
            PrefabUtility.RecordPrefabInstancePropertyModifications(surface);

            // Undo marks the scene as changed only at the end of the editor's frame, too late for a build script.
            EditorUtility.SetDirty(surface);
            SceneView.RepaintAll();
        }

        private static string FolderOf(string path) => Path.GetDirectoryName(path).Replace('\\', '/');

        private static WayfoldNavMeshData Save(WayfoldSurface surface, WayfoldNavMeshData fresh)
        {
            string scene = surface.gameObject.scene.path;
            string folder = string.IsNullOrEmpty(scene)
                ? "Assets"
                : SettingsAsset.ProvideFolder(FolderOf(scene), Path.GetFileNameWithoutExtension(scene));

            // An asset is written over only if it is this surface's own, and not that of the one that it was copied from.
            WayfoldNavMeshData old = surface.navMeshData;
            if (old != null && AssetDatabase.Contains(old) && FolderOf(AssetDatabase.GetAssetPath(old)) == folder
                && InOpenScenes<WayfoldSurface>(surface.gameObject).Count(other => other.navMeshData == old) == 1)
            {
                Undo.RegisterCompleteObjectUndo(old, "Bake NavMesh");
                old.Meshes = fresh.Meshes;
                EditorUtility.SetDirty(old);
                AssetDatabase.SaveAssetIfDirty(old);
                return old;
            }
            string name = string.Concat(surface.name.Select(letter => char.IsLetterOrDigit(letter) || letter == ' ' ? letter : '_'));
            AssetDatabase.CreateAsset(fresh, AssetDatabase.GenerateUniqueAssetPath($"{folder}/Wayfold-{name}.asset"));
            return fresh;
        }
    }
}

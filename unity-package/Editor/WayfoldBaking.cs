using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Wayfold.Unity.Editor
{
    /// <summary>Bakes surfaces and occluders outside Play mode, and saves the results as assets.</summary>
    public static class WayfoldBaking
    {
        /// <summary>
        /// Starts a bake. When it succeeds, the navmesh is saved in a folder that is named after the scene, and
        /// the surface refers to it. A build script can <c>Wait</c> for it.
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

        /// <summary>Saves an occluder's meshes beside the scene, so that the game need not be able to read them.</summary>
        /// <exception cref="System.InvalidOperationException">It is Play mode, and a mesh cannot be read.</exception>
        public static void Bake(WayfoldOccluder occluder)
        {
            WayfoldOccluderData data = occluder.bakedMeshes;
            if (IsOwn(data, occluder, other => other.bakedMeshes))
            {
                Undo.RegisterCompleteObjectUndo(data, "Bake Occluder");
                data.Read(occluder);
                EditorUtility.SetDirty(data);
                AssetDatabase.SaveAssetIfDirty(data);
                return;
            }
            data = ScriptableObject.CreateInstance<WayfoldOccluderData>();
            data.Read(occluder);
            CreateAsset(data, occluder, "Wayfold-Occluder");
            Undo.RecordObject(occluder, "Bake Occluder");
            occluder.bakedMeshes = data;
            PrefabUtility.RecordPrefabInstancePropertyModifications(occluder);
            EditorUtility.SetDirty(occluder);
        }

        /// <summary>Takes a surface's navmesh away, with undo. The asset stays on disk.</summary>
        public static void Clear(WayfoldSurface surface) => Assign(surface, null);

        [InitializeOnLoadMethod]
        private static void KeepBakesGoing() => EditorApplication.update += () =>
        {
            if (!Application.isPlaying)
            {
                WayfoldWorld.PollOperations();
                WayfoldWorld.Tidy();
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

        /// <summary>The folder that is named after the scene or prefab.</summary>
        private static string FolderFor(Component owner)
        {
            string scene = owner.gameObject.scene.path;
            return string.IsNullOrEmpty(scene) ? "Assets" : $"{FolderOf(scene)}/{Path.GetFileNameWithoutExtension(scene)}";
        }

        /// <summary>An asset is written over only if it is this component's own, and not that of the one that it was copied from.</summary>
        private static bool IsOwn<T>(Object asset, T owner, System.Func<T, Object> assetOf) where T : Component =>
            asset != null && AssetDatabase.Contains(asset) && FolderOf(AssetDatabase.GetAssetPath(asset)) == FolderFor(owner)
            && SceneWalk.RootsAround(owner.gameObject).SelectMany(root => root.GetComponentsInChildren<T>(true)).Count(other => assetOf(other) == asset) == 1;

        private static void CreateAsset(Object asset, Component owner, string prefix)
        {
            string folder = FolderFor(owner), name = string.Concat(owner.name.Select(letter => char.IsLetterOrDigit(letter) || letter == ' ' ? letter : '_'));
            folder = folder == "Assets" ? folder : SettingsAsset.ProvideFolder(FolderOf(folder), Path.GetFileName(folder));
            AssetDatabase.CreateAsset(asset, AssetDatabase.GenerateUniqueAssetPath($"{folder}/{prefix}-{name}.asset"));
        }

        private static WayfoldNavMeshData Save(WayfoldSurface surface, WayfoldNavMeshData fresh)
        {
            WayfoldNavMeshData old = surface.navMeshData;
            if (!IsOwn(old, surface, other => other.navMeshData))
            {
                CreateAsset(fresh, surface, "Wayfold");
                return fresh;
            }
            Undo.RegisterCompleteObjectUndo(old, "Bake NavMesh");
            old.CopyFrom(fresh);
            EditorUtility.SetDirty(old);
            AssetDatabase.SaveAssetIfDirty(old);
            return old;
        }
    }
}

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityDouble;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    [AttributeUsage(AttributeTargets.Method)]
    public class InitializeOnLoadMethodAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed class MenuItem : Attribute
    {
        public string menuItem;
        public bool validate;

        public MenuItem(string itemName) : this(itemName, false) { }
        public MenuItem(string itemName, bool isValidateFunction) => (menuItem, validate) = (itemName, isValidateFunction);
    }

    public sealed class EditorApplication
    {
        public static CallbackFunction update, delayCall;

        public delegate void CallbackFunction();

        public static event Action<PlayModeStateChange> playModeStateChanged;
        public static event Action quitting;

        public static bool isCompiling { get; internal set; }
        public static bool isUpdating => false;
        public static bool isPlayingOrWillChangePlaymode => Application.isPlaying;

        internal static void Announce(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);
        internal static void Quit() => quitting?.Invoke();
        internal static void DropListeners() => (update, playModeStateChanged, quitting) = (null, null, null);
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Announce()
        {
            beforeAssemblyReload?.Invoke();
            beforeAssemblyReload = null;
        }
    }

    /// <summary>One list of steps, all of which <see cref="PerformUndo"/> takes back as far as the start of the last group.</summary>
    public class Undo
    {
        internal static readonly List<(int group, Action revert)> steps = new List<(int, Action)>();
        static int current;

        public static void IncrementCurrentGroup() => current++;
        public static void RegisterCompleteObjectUndo(Object objectToUndo, string name) => RecordObject(objectToUndo, name);

        public static void RecordObject(Object objectToUndo, string name)
        {
            Object before = Engine.Construct(objectToUndo.GetType());
            Serializer.Copy(objectToUndo, before);
            steps.Add((current, () => Serializer.Copy(before, objectToUndo)));
        }

        public static void PerformUndo()
        {
            for (int group = steps.Last().group; steps.Count > 0 && steps.Last().group == group; steps.RemoveAt(steps.Count - 1)) steps.Last().revert();
        }
    }

    public class FileUtil
    {
        public static string GetPhysicalPath(string path) =>
            path.StartsWith("Packages/") && !File.Exists(Path.Combine(Project.Root, path)) ? Project.PackageCache + path.Substring("Packages".Length) : path;
    }

    public class AssetPostprocessor { }

    public sealed class AssetDatabase
    {
        internal static readonly HashSet<string> folders = new HashSet<string> { "Assets", "Assets/Scenes" };

        public static bool IsValidFolder(string path) => folders.Contains(path) || Directory.Exists(Path.Combine(Project.Root, path));
        public static bool Contains(Object obj) => obj.isAsset;
        public static string GetAssetPath(Object assetObject) => Engine.Assets.FirstOrDefault(pair => pair.Value == assetObject).Key ?? "";
        public static string[] GetDependencies(string pathName, bool recursive) => Project.UsedByBinary(pathName).Prepend(pathName).ToArray();
        public static void SaveAssetIfDirty(Object obj) { }
        public static void SaveAssets() { }
        public static bool OpenAsset(Object target, int lineNumber) => false;
        public static bool DeleteAsset(string path) => Engine.Assets.Remove(path);
        public static string[] GetAllAssetPaths() => Project.Paths.Select(pair => pair.Value).ToArray();
        public static string GUIDToAssetPath(string guid) => Project.Paths.FirstOrDefault(pair => pair.Key == guid).Value ?? "";
        public static string AssetPathToGUID(string path) => Project.Paths.FirstOrDefault(pair => pair.Value == path).Key ?? "";

        public static Type GetMainAssetTypeAtPath(string assetPath) => Project.MainTypeAt(assetPath);

        public static T LoadAssetAtPath<T>(string assetPath) where T : Object
        {
            if (!Engine.Assets.ContainsKey(assetPath) && File.Exists(Path.Combine(Project.Root, assetPath))) Project.LoadAsset(assetPath);
            return Engine.Assets.GetValueOrDefault(assetPath) as T;
        }

        /// <summary>Scripts count as being compiled until the next reload.</summary>
        public static void Refresh()
        {
            Project.Refresh();
            EditorApplication.isCompiling = true;
        }

        public static string CreateFolder(string parentFolder, string newFolderName) =>
            IsValidFolder(parentFolder) && folders.Add($"{parentFolder}/{newFolderName}") ? "guid" : throw new UnityException($"Cannot make {parentFolder}/{newFolderName}.");

        public static string GenerateUniqueAssetPath(string path) => Enumerable.Range(0, 99)
            .Select(count => count == 0 ? path : path.Replace(".asset", $" {count}.asset")).First(free => !Engine.Assets.ContainsKey(free));

        public static void CreateAsset(Object asset, string path)
        {
            if (asset.isAsset || !IsValidFolder(Path.GetDirectoryName(path).Replace('\\', '/'))) throw new UnityException($"Cannot make an asset at {path}.");
            (Engine.Assets[path], asset.isAsset) = (asset, true);
        }
    }

    public sealed class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }
        public static Object InstantiatePrefab(Object assetComponentOrGameObject) => throw new NotSupportedException("The double reads prefab instances from files only.");
        public static void UnloadPrefabContents(GameObject contentsRoot) => Engine.DestroyNow(contentsRoot);

        public static GameObject LoadPrefabContents(string assetPath)
        {
            GameObject root = Serializer.Clone(AssetDatabase.LoadAssetAtPath<GameObject>(assetPath), new Dictionary<Object, Object>());
            root.isPreview = true;
            Engine.Refresh(root);
            return root;
        }

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath)
        {
            GameObject prefab = Serializer.Clone(instanceRoot, new Dictionary<Object, Object>());
            AssetDatabase.CreateAsset(prefab, assetPath);
            return prefab;
        }
    }

    public class EditorUtility
    {
        public static void SetDirty(Object target) { }
        public static bool IsPersistent(Object target) => (target is Component component ? component.gameObject : target).isAsset;
        public static bool scriptCompilationFailed { get; internal set; }

        public static void DisplayProgressBar(string title, string info, float progress) { }
        public static void ClearProgressBar() { }
    }

    public sealed class Selection
    {
        public static Object activeObject { get; set; }
    }

    [Flags]
    public enum StaticEditorFlags
    {
        BatchingStatic = 4,
#if UNITY_2022_3_OR_NEWER
        [Obsolete("Use a NavMeshModifier.")]
#endif
        NavigationStatic = 8,
    }

    public sealed class GameObjectUtility
    {
        public static StaticEditorFlags GetStaticEditorFlags(GameObject go) => (StaticEditorFlags)go.staticFlags;
        public static void SetStaticEditorFlags(GameObject go, StaticEditorFlags flags) => go.staticFlags = (int)flags;

#if UNITY_6000_0_OR_NEWER
        [Obsolete("Use NavMesh.GetAreaNames.")]
#endif
        public static string[] GetNavMeshAreaNames() => Array.FindAll(UnityEngine.AI.NavMesh.AreaNames, name => name != "");
    }

    public class SceneView
    {
        public static void RepaintAll() { }
    }
}

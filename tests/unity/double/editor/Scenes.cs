using System.Collections.Generic;
using System.Linq;
using UnityDouble;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace UnityEditor.SceneManagement
{
    public enum OpenSceneMode { Single, Additive }
    public enum NewSceneSetup { EmptyScene }

    public sealed class PrefabStage { }

    public static class PrefabStageUtility
    {
        public static PrefabStage GetCurrentPrefabStage() => null;
    }

    /// <summary>A scene that is saved is kept in memory, and its file stays as it is.</summary>
    public sealed class EditorSceneManager
    {
        public static bool IsPreviewSceneObject(Object obj) => ((Component)obj).gameObject.scene.preview != null;
        public static bool SaveCurrentModifiedScenesIfUserWantsTo() => !(Engine.IsSceneDirty = false);

        public static Scene NewScene(NewSceneSetup setup)
        {
            Engine.Roots.Where(root => root.hideFlags == HideFlags.None).ToList().ForEach(Engine.DestroyNow);
            (Engine.ScenePath, Engine.IsSceneDirty) = ("", false);
            return default;
        }

        public static Scene OpenScene(string scenePath, OpenSceneMode mode = OpenSceneMode.Single)
        {
            if (mode == OpenSceneMode.Single) NewScene(NewSceneSetup.EmptyScene);
            Engine.ScenePath = scenePath;
            Engine.Roots.AddRange(Project.savedScenes.TryGetValue(scenePath, out GameObject[] saved) ? Copy(saved) : Project.RootsOf(Project.Load(scenePath)));
            Engine.Roots.ToList().ForEach(Engine.Refresh);
            return default;
        }

        public static bool SaveScene(Scene scene)
        {
            Project.savedScenes[scene.path] = Copy(Engine.Roots);
            return true;
        }

        static GameObject[] Copy(IEnumerable<GameObject> roots)
        {
            var copies = new Dictionary<Object, Object>();
            GameObject[] copied = roots.Select(root => Serializer.Clone(root, copies, false)).ToArray();
            Serializer.Fill(copies);
            return copied;
        }
    }
}

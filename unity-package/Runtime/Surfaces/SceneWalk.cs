using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Wayfold.Unity
{
    /// <summary>Visits active objects in the hierarchy's order, so that the same scene gives the same bake.</summary>
    internal static class SceneWalk
    {
        /// <summary>The roots of the loaded scenes, or of the prefab that an object is being edited in.</summary>
        public static IEnumerable<GameObject> RootsAround(GameObject member)
        {
            List<Scene> scenes = Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).ToList();
            if (!scenes.Contains(member.scene))
            {
                // In Play mode this is the scene of objects that are kept between scenes.
                scenes = Application.isPlaying ? scenes : new List<Scene>();
                scenes.Add(member.scene);
            }

            // A scene does not count as loaded yet while its objects wake.
            return scenes.Where(scene => scene.IsValid() && (scene.isLoaded || scene == member.scene))
                .SelectMany(scene => scene.GetRootGameObjects());
        }

        /// <summary>Calls <paramref name="visit"/> with each object and the modifier that applies to it.</summary>
        public static void Visit(IEnumerable<GameObject> roots, Predicate<GameObject> isLeftOut, Action<GameObject, WayfoldModifier> visit)
        {
            var waiting = new Stack<(GameObject, WayfoldModifier)>(roots.Reverse().Select(root => (root, (WayfoldModifier)null)));
            while (waiting.Count > 0)
            {
                (GameObject member, WayfoldModifier inherited) = waiting.Pop();
                if (!member.activeSelf || isLeftOut(member))
                {
                    continue;
                }
                bool hasOwn = member.TryGetComponent(out WayfoldModifier own) && own.enabled;
                visit(member, hasOwn ? own : inherited);
                Transform parent = member.transform;
                for (int index = parent.childCount - 1; index >= 0; index--)
                {
                    waiting.Push((parent.GetChild(index).gameObject, hasOwn && own.applyToChildren ? own : inherited));
                }
            }
        }
    }
}

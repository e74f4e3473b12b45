using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Wayfold.Unity
{
    internal static class SceneWalk
    {
        /// <summary>The roots of the loaded scenes, or of the prefab that an object is being edited in. It may be null.</summary>
        public static IEnumerable<GameObject> RootsAround(GameObject member)
        {
            List<Scene> scenes = Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).ToList();
            if (member != null && !scenes.Contains(member.scene))
            {
                // In Play mode this is the scene of objects that are kept between scenes.
                scenes = Application.isPlaying ? scenes : new List<Scene>();
                scenes.Add(member.scene);
            }

            // A scene does not count as loaded yet while its objects wake. Only Play mode can read it then.
            return scenes.Where(scene => scene.IsValid() && (scene.isLoaded || Application.isPlaying)).SelectMany(scene => scene.GetRootGameObjects());
        }
    }
}

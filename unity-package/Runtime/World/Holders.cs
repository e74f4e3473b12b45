using System.Linq;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>
    /// Makes the objects that hold surfaces and links which belong to no scene. They last until they are removed or the
    /// mode changes, and are never saved.
    /// </summary>
    internal static class Holders
    {
        public static T Add<T>(string name, Vector3 position, Quaternion rotation) where T : WayfoldBehaviour
        {
            var holder = new GameObject($"Wayfold {name}");
            if (Application.isPlaying)
            {
                Object.DontDestroyOnLoad(holder);
            }
            else
            {
                holder.hideFlags = HideFlags.HideAndDontSave;
            }
            holder.transform.SetPositionAndRotation(position, rotation);
            return holder.AddComponent<T>();
        }

        public static void Remove(WayfoldBehaviour member)
        {
            member.enabled = false;
            if (Application.isPlaying)
            {
                Object.Destroy(member.gameObject);
            }
            else
            {
                Object.DestroyImmediate(member.gameObject);
            }
        }

        /// <summary>Those of Play mode end with it, but Unity keeps those that are never saved.</summary>
        public static void EndSession()
        {
            foreach (WayfoldBehaviour member in WayfoldWorld.Members(Stage.Surfaces).Concat(WayfoldWorld.Members(Stage.Fixtures)).ToList())
            {
                if (member != null && (member.IsInstance || (member is WayfoldSurface surface && surface.IsShared)))
                {
                    Object.DestroyImmediate(member.gameObject);
                }
            }
        }
    }
}

using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>Gives the ground in a box an area when it is baked. It stands for <c>NavMeshModifierVolume</c>.</summary>
    [AddComponentMenu("Wayfold/Wayfold Modifier Volume")]
    public sealed class WayfoldModifierVolume : MonoBehaviour
    {
        /// <summary>In the object's space.</summary>
        public Vector3 size = new Vector3(4, 3, 4);

        /// <summary>In the object's space.</summary>
        public Vector3 center = new Vector3(0, 1, 0);

        /// <summary>Where volumes overlap, Not Walkable wins, and then the higher area.</summary>
        [Area] public int area;

        // Gives the inspector its tick box.
        private void OnEnable() { }
    }
}

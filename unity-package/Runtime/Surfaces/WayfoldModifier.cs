using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>Changes how an object is baked. It stands for <c>NavMeshModifier</c>.</summary>
    [AddComponentMenu("Wayfold/Wayfold Modifier")]
    public sealed class WayfoldModifier : MonoBehaviour
    {
        /// <summary>Leaves the object out.</summary>
        public bool ignoreFromBuild;

        /// <summary>Gives the ground on it <see cref="area"/>. A 2D collider then paints the ground, and is no wall.</summary>
        public bool overrideArea;

        /// <summary>The area of the ground on it.</summary>
        [Area] public int area;

        /// <summary>Keeps the ground inside a closed mesh, such as a building modelled as one shell.</summary>
        [Tooltip("Keeps the ground inside a closed mesh, such as a building modelled as one shell.")]
        public bool hollow;

        /// <summary>Whether it also applies to descendants that have no modifier of their own.</summary>
        public bool applyToChildren = true;

        // Gives the inspector its tick box.
        private void OnEnable() { }
    }
}

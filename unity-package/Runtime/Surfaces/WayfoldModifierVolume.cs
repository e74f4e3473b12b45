using System.Collections.Generic;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>Gives the ground in a box an area when it is baked. It stands for <c>NavMeshModifierVolume</c>.</summary>
    [AddComponentMenu("Wayfold/Wayfold Modifier Volume")]
    public sealed class WayfoldModifierVolume : WayfoldBakeModifier
    {
        /// <summary>In the object's space.</summary>
        public Vector3 size = new Vector3(4, 3, 4);

        /// <summary>In the object's space.</summary>
        public Vector3 center = new Vector3(0, 1, 0);

        /// <summary>Where volumes overlap, Not Walkable wins, and then the higher area.</summary>
        [Area] public int area;

        /// <summary>The enabled volumes of the loaded scenes, in a new list.</summary>
        public static List<WayfoldModifierVolume> activeModifiers => FindActive<WayfoldModifierVolume>();
    }
}

using System.Collections.Generic;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>Changes how an object is baked. It stands for <c>NavMeshModifier</c>.</summary>
    [AddComponentMenu("Wayfold/Wayfold Modifier")]
    public sealed class WayfoldModifier : WayfoldBakeModifier
    {
        /// <summary>Leaves the object out.</summary>
        public bool ignoreFromBuild;

        /// <summary>Gives the ground on it <see cref="area"/>. A 2D collider then paints the ground, and is no wall.</summary>
        public bool overrideArea;

        /// <summary>The area of the ground on it.</summary>
        [Area] public int area;

        /// <summary>Whether <see cref="generateLinks"/> takes the place of the surface's setting.</summary>
        public bool overrideGenerateLinks;

        /// <summary>Whether jumps and drops start on it.</summary>
        public bool generateLinks;

        /// <summary>Keeps the ground inside a closed mesh, such as a building modelled as one shell.</summary>
        [Tooltip("Keeps the ground inside a closed mesh, such as a building modelled as one shell.")]
        public bool hollow;

        /// <summary>Whether it also applies to descendants that have no modifier of their own.</summary>
        public bool applyToChildren = true;

        /// <summary>The enabled modifiers of the loaded scenes, in a new list.</summary>
        public static List<WayfoldModifier> activeModifiers => FindActive<WayfoldModifier>();

        internal WayfoldBuildMarkup ToMarkup() => new WayfoldBuildMarkup
        {
            root = transform,
            ignoreFromBuild = ignoreFromBuild,
            overrideArea = overrideArea,
            area = area,
            overrideGenerateLinks = overrideGenerateLinks,
            generateLinks = generateLinks,
            applyToChildren = applyToChildren,
            IsHollow = hollow,
        };
    }
}

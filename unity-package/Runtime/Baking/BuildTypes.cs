using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>What a build source is. It stands for <c>NavMeshBuildSourceShape</c>.</summary>
    public enum WayfoldBuildSourceShape
    {
        /// <summary>The <c>Mesh</c> in its source object.</summary>
        Mesh,

        /// <summary>The <c>TerrainData</c> in its source object.</summary>
        Terrain,

        /// <summary>A box of its size.</summary>
        Box,

        /// <summary>A sphere whose diameter is its size.</summary>
        Sphere,

        /// <summary>A capsule along y that fills its size.</summary>
        Capsule,

        /// <summary>A box that gives the ground in it an area.</summary>
        ModifierBox,
    }

    /// <summary>A piece of geometry to bake. It stands for <c>NavMeshBuildSource</c>.</summary>
    public struct WayfoldBuildSource
    {
        /// <summary>Places it in the world.</summary>
        public Matrix4x4 transform { get; set; }

        /// <summary>The sides of the box round a primitive shape.</summary>
        public Vector3 size { get; set; }

        /// <summary>What it is.</summary>
        public WayfoldBuildSourceShape shape { get; set; }

        /// <summary>The area of the ground on it.</summary>
        public int area { get; set; }

        /// <summary>Whether jumps and drops start on it.</summary>
        public bool generateLinks { get; set; }

        /// <summary>Its mesh or terrain data.</summary>
        public Object sourceObject { get; set; }

        /// <summary>The component that it was collected from, if any.</summary>
        public Component component { get; set; }

        internal bool IsConvex { get; set; }

        internal bool IsHollow { get; set; }

        /// <summary>Static batching has replaced its mesh with that of the whole batch.</summary>
        internal bool IsBatched { get; set; }
    }

    /// <summary>Changes how an object is collected. It stands for <c>NavMeshBuildMarkup</c>.</summary>
    public struct WayfoldBuildMarkup
    {
        // Negated, so that a new markup has Unity's defaults.
        private bool inheritsIgnore;
        private bool skipsChildren;

        /// <summary>The object that it applies to.</summary>
        public Transform root { get; set; }

        /// <summary>Whether <see cref="area"/> applies.</summary>
        public bool overrideArea { get; set; }

        /// <summary>The area of the ground on it.</summary>
        public int area { get; set; }

        /// <summary>Whether <see cref="ignoreFromBuild"/> applies, and not that of the markup above. By default true.</summary>
        public bool overrideIgnore { get => !inheritsIgnore; set => inheritsIgnore = !value; }

        /// <summary>Leaves it out.</summary>
        public bool ignoreFromBuild { get; set; }

        /// <summary>Whether <see cref="generateLinks"/> applies.</summary>
        public bool overrideGenerateLinks { get; set; }

        /// <summary>Whether jumps and drops start on it.</summary>
        public bool generateLinks { get; set; }

        /// <summary>Whether it also applies to descendants that have no markup of their own. By default true.</summary>
        public bool applyToChildren { get => !skipsChildren; set => skipsChildren = !value; }

        internal bool IsHollow { get; set; }
    }
}

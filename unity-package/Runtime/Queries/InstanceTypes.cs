using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>A navmesh that a script has added. It stands for <c>NavMeshDataInstance</c>.</summary>
    public struct WayfoldNavMeshDataInstance
    {
        internal WayfoldNavMeshDataInstance(WayfoldSurface holder) => surface = holder;

        /// <summary>The surface that holds it. Move that to move the ground, or set its <see cref="WayfoldSurface.joinsOthers"/>.</summary>
        public WayfoldSurface surface { get; }

        /// <summary>Whether it has been added and not removed.</summary>
        public bool valid => surface != null && surface.enabled;

        /// <summary>What agents on it give as their <see cref="WayfoldAgent.navMeshOwner"/>.</summary>
        public Object owner
        {
            get => valid ? surface.Owner : null;
            set => WayfoldNavMesh.SetOwner(valid ? surface : null, value);
        }

        /// <summary>Takes it out of the world, unless it has gone already.</summary>
        public void Remove() => WayfoldNavMesh.RemoveNavMeshData(this);
    }

    /// <summary>A link for a script to add. It stands for <c>NavMeshLinkData</c>.</summary>
    public struct WayfoldNavMeshLinkData
    {
        /// <summary>Where it starts.</summary>
        public Vector3 startPosition { get; set; }

        /// <summary>Where it ends.</summary>
        public Vector3 endPosition { get; set; }

        /// <summary>The cost of a metre of it. If negative, its area's cost applies.</summary>
        public float costModifier { get; set; }

        /// <summary>Whether it can also be crossed from the end to the start.</summary>
        public bool bidirectional { get; set; }

        /// <summary>An agent crosses a wide link where that suits its way best.</summary>
        public float width { get; set; }

        /// <summary>Agents whose mask lacks this area do not use it.</summary>
        public int area { get; set; }

        /// <summary>The agent type that may use it.</summary>
        public int agentTypeID { get; set; }
    }

    /// <summary>A link that a script has added. It stands for <c>NavMeshLinkInstance</c>.</summary>
    public struct WayfoldNavMeshLinkInstance
    {
        internal WayfoldNavMeshLinkInstance(WayfoldLink holder) => Link = holder;

        /// <summary>Whether it has been added and not removed.</summary>
        public bool valid => Link != null && Link.enabled;

        /// <summary>What agents on it give as its owner.</summary>
        public Object owner
        {
            get => valid ? Link.Owner : null;
            set => WayfoldNavMesh.SetOwner(valid ? Link : null, value);
        }

        internal WayfoldLink Link { get; }

        /// <summary>Takes it out of the world, unless it has gone already.</summary>
        public void Remove() => WayfoldNavMesh.RemoveLink(this);
    }
}

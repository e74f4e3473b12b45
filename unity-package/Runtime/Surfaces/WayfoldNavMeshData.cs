using System;
using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>A baked navmesh, in its surface's own space. It stands for <c>NavMeshData</c>.</summary>
    [PreferBinarySerialization]
    public sealed class WayfoldNavMeshData : ScriptableObject
    {
        [SerializeField, HideInInspector] private List<BakedMesh> m_Meshes = new List<BakedMesh>();
        [SerializeField, HideInInspector] private Vector3 m_Position;
        [SerializeField, HideInInspector] private Quaternion m_Rotation = Quaternion.identity;
        [SerializeField, HideInInspector] private Bounds m_SourceBounds;
        [SerializeField, HideInInspector] private bool m_IsFlat;

        /// <summary>Makes empty data. Unity warns of <c>new</c> for this kind of object, so prefer <see cref="Create"/>.</summary>
        public WayfoldNavMeshData() { }

        /// <summary>As with no argument: the settings of a bake choose the agent type.</summary>
        public WayfoldNavMeshData(int agentTypeID) { }

        /// <summary>Where it is baked, and where it is added unless another place is given. A surface ignores it.</summary>
        public Vector3 position { get => m_Position; set => m_Position = value; }

        /// <summary>How it is turned when it is baked, and when it is added unless another rotation is given.</summary>
        public Quaternion rotation { get => m_Rotation; set => m_Rotation = value; }

        /// <summary>The box that was baked, in its own space.</summary>
        public Bounds sourceBounds => m_SourceBounds;

        /// <summary>The size of the stored navmeshes.</summary>
        public long byteCount
        {
            get
            {
                long sum = 0;
                m_Meshes.ForEach(mesh => sum += mesh.bytes.Length);
                return sum;
            }
        }

        /// <summary>A bake replaces the list, and never changes it.</summary>
        internal List<BakedMesh> Meshes { get => m_Meshes; set => m_Meshes = value; }

        /// <summary>Whether it is a 2D level, whose ground is the XY plane.</summary>
        internal bool IsFlat { get => m_IsFlat; set => m_IsFlat = value; }

        /// <summary>Makes empty data for <see cref="WayfoldNavMeshBuilder"/> to bake into, whose settings choose the agent type.</summary>
        public static WayfoldNavMeshData Create(int agentTypeID = 0) => CreateInstance<WayfoldNavMeshData>();

        /// <summary>
        /// Wraps a navmesh file, such as the command line writes, for one agent type. It is checked when a
        /// surface loads it.
        /// </summary>
        public static WayfoldNavMeshData FromBytes(byte[] bytes, int agentTypeID = 0)
        {
            var mesh = new BakedMesh { agentTypeID = agentTypeID, bytes = (byte[])bytes.Clone() };
            var data = CreateInstance<WayfoldNavMeshData>();
            data.m_Meshes.Add(mesh);
            return data;
        }

        /// <summary>The navmesh file of an agent type, or null if none was baked for it.</summary>
        public byte[] GetBytes(int agentTypeID) => (byte[])Find(m_Meshes, agentTypeID)?.bytes.Clone();

        /// <summary>Takes the result of a bake. With no bounds given, they are those of the first navmesh.</summary>
        internal void Fill(List<BakedMesh> meshes, Bounds? bounds)
        {
            if (bounds == null && meshes.Count > 0)
            {
                using Navmesh first = Navmesh.FromBytes(meshes[0].bytes);
                bounds = WayfoldSurface.ReachOf(new List<Navmesh> { first });
            }
            (m_Meshes, m_SourceBounds) = (meshes, bounds ?? default);
        }

        internal void CopyFrom(WayfoldNavMeshData other) =>
            (m_Meshes, m_Position, m_Rotation, m_SourceBounds, m_IsFlat) = (other.m_Meshes, other.m_Position, other.m_Rotation, other.m_SourceBounds, other.m_IsFlat);

        internal static BakedMesh Find(List<BakedMesh> meshes, int agentTypeID) =>
            meshes.Find(mesh => mesh.agentTypeID == agentTypeID);
    }

    [Serializable]
    internal sealed class BakedMesh
    {
        public int agentTypeID;
        public byte[] bytes;

        /// <summary>In metres; 0 if it is not known.</summary>
        public float cellSize;
        public List<BakedLink> links = new List<BakedLink>();
    }

    /// <summary>A jump or a drop that the bake found, in the surface's space.</summary>
    [Serializable]
    internal struct BakedLink : IEquatable<BakedLink>
    {
        public Vector3 start;
        public Vector3 end;
        public bool twoWay;

        /// <summary>A jump across whose far side generates no links.</summary>
        public bool isOneWayJump;
        public float snapDistance;
        public float arcHeight;

        public bool Equals(BakedLink other) => start == other.start && end == other.end && twoWay == other.twoWay && arcHeight == other.arcHeight;

        public override int GetHashCode() => start.GetHashCode();
    }
}

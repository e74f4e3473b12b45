using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>A baked navmesh, in its surface's own space. It stands for <c>NavMeshData</c>.</summary>
    [PreferBinarySerialization]
    public sealed class WayfoldNavMeshData : ScriptableObject
    {
        [SerializeField, HideInInspector] private List<BakedMesh> m_Meshes = new List<BakedMesh>();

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

        internal static BakedMesh Find(List<BakedMesh> meshes, int agentTypeID) =>
            meshes.Find(mesh => mesh.agentTypeID == agentTypeID);
    }

    [Serializable]
    internal sealed class BakedMesh
    {
        public int agentTypeID;
        public byte[] bytes;
        public List<BakedLink> links = new List<BakedLink>();
    }

    /// <summary>A jump or a drop that the bake found, in the surface's space.</summary>
    [Serializable]
    internal struct BakedLink : IEquatable<BakedLink>
    {
        public Vector3 start;
        public Vector3 end;
        public bool twoWay;
        public float snapDistance;
        public float arcHeight;

        public bool Equals(BakedLink other) => start == other.start && end == other.end && twoWay == other.twoWay && arcHeight == other.arcHeight;

        public override int GetHashCode() => start.GetHashCode();
    }
}

using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

// The components of the AI Navigation package, as what they store and the members that show it.
#pragma warning disable 649
namespace Unity.AI.Navigation
{
    public enum CollectObjects { All, Volume, Children, MarkedWithModifier }

    public class NavMeshSurface : MonoBehaviour
    {
        [SerializeField] int m_AgentTypeID, m_DefaultArea, m_TileSize = 256;
        [SerializeField] CollectObjects m_CollectObjects;
        [SerializeField] Vector3 m_Size, m_Center;
        [SerializeField] LayerMask m_LayerMask = ~0;
        [SerializeField] NavMeshCollectGeometry m_UseGeometry;
        [SerializeField] bool m_GenerateLinks, m_IgnoreNavMeshAgent = true, m_IgnoreNavMeshObstacle = true, m_OverrideTileSize, m_OverrideVoxelSize, m_BuildHeightMesh;
        [SerializeField] float m_VoxelSize, m_MinRegionArea = 2;
        [SerializeField] NavMeshData m_NavMeshData;

        public static List<NavMeshSurface> activeSurfaces => throw new NotSupportedException();
        public int agentTypeID { get => m_AgentTypeID; set => m_AgentTypeID = value; }
        public CollectObjects collectObjects { get => m_CollectObjects; set => m_CollectObjects = value; }
        public Vector3 size { get => m_Size; set => m_Size = value; }
        public Vector3 center { get => m_Center; set => m_Center = value; }
        public LayerMask layerMask { get => m_LayerMask; set => m_LayerMask = value; }
        public NavMeshCollectGeometry useGeometry { get => m_UseGeometry; set => m_UseGeometry = value; }
        public int defaultArea { get => m_DefaultArea; set => m_DefaultArea = value; }
        public bool ignoreNavMeshAgent { get => m_IgnoreNavMeshAgent; set => m_IgnoreNavMeshAgent = value; }
        public bool ignoreNavMeshObstacle { get => m_IgnoreNavMeshObstacle; set => m_IgnoreNavMeshObstacle = value; }
        public bool overrideTileSize { get => m_OverrideTileSize; set => m_OverrideTileSize = value; }
        public int tileSize { get => m_TileSize; set => m_TileSize = value; }
        public bool overrideVoxelSize { get => m_OverrideVoxelSize; set => m_OverrideVoxelSize = value; }
        public float voxelSize { get => m_VoxelSize; set => m_VoxelSize = value; }
        public float minRegionArea { get => m_MinRegionArea; set => m_MinRegionArea = value; }
        public bool buildHeightMesh { get => m_BuildHeightMesh; set => m_BuildHeightMesh = value; }
        public NavMeshData navMeshData { get => m_NavMeshData; set => m_NavMeshData = value; }
        internal bool generateLinks { get => m_GenerateLinks; set => m_GenerateLinks = value; }

        public void AddData() => throw new NotSupportedException();
        public void RemoveData() => throw new NotSupportedException();
        public void BuildNavMesh() => throw new NotSupportedException();
        public NavMeshBuildSettings GetBuildSettings() => throw new NotSupportedException();
        public AsyncOperation UpdateNavMesh(NavMeshData data) => throw new NotSupportedException();
    }

    public class NavMeshLink : MonoBehaviour
    {
        [SerializeField] int m_SerializedVersion, m_AgentTypeID, m_Area;
        [SerializeField] Vector3 m_StartPoint, m_EndPoint;
        [SerializeField] Transform m_StartTransform, m_EndTransform;
        [SerializeField] bool m_Activated = true, m_IsOverridingCost, m_Bidirectional = true, m_AutoUpdatePosition;
        [SerializeField] float m_Width, m_CostModifier = -1;

        public int agentTypeID { get => m_AgentTypeID; set => m_AgentTypeID = value; }
        public Vector3 startPoint { get => m_StartPoint; set => m_StartPoint = value; }
        public Vector3 endPoint { get => m_EndPoint; set => m_EndPoint = value; }
        public Transform startTransform { get => m_StartTransform; set => m_StartTransform = value; }
        public Transform endTransform { get => m_EndTransform; set => m_EndTransform = value; }
        public float width { get => m_Width; set => m_Width = value; }
        public bool bidirectional { get => m_Bidirectional; set => m_Bidirectional = value; }
        public bool autoUpdate { get => m_AutoUpdatePosition; set => m_AutoUpdatePosition = value; }
        public int area { get => m_Area; set => m_Area = value; }
        public bool activated { get => m_Activated; set => m_Activated = value; }
        public bool occupied => throw new NotSupportedException();

        /// <summary>From version 1 of its format on, the stored number is never negative, and a flag holds the sign.</summary>
        public float costModifier
        {
            get => m_SerializedVersion == 0 || m_IsOverridingCost ? m_CostModifier : -m_CostModifier;
            set => (m_SerializedVersion, m_CostModifier) = (0, value);
        }

        public void UpdateLink() => throw new NotSupportedException();
    }

    public class NavMeshModifier : MonoBehaviour
    {
        [SerializeField] bool m_OverrideArea, m_OverrideGenerateLinks, m_GenerateLinks, m_IgnoreFromBuild, m_ApplyToChildren = true;
        [SerializeField] int m_Area;
        [SerializeField] List<int> m_AffectedAgents = new List<int> { -1 };

        public static List<NavMeshModifier> activeModifiers => throw new NotSupportedException();
        public bool overrideArea { get => m_OverrideArea; set => m_OverrideArea = value; }
        public int area { get => m_Area; set => m_Area = value; }
        public bool overrideGenerateLinks { get => m_OverrideGenerateLinks; set => m_OverrideGenerateLinks = value; }
        public bool generateLinks { get => m_GenerateLinks; set => m_GenerateLinks = value; }
        public bool ignoreFromBuild { get => m_IgnoreFromBuild; set => m_IgnoreFromBuild = value; }
        public bool applyToChildren { get => m_ApplyToChildren; set => m_ApplyToChildren = value; }
        internal List<int> affectedAgents { get => m_AffectedAgents; set => m_AffectedAgents = value; }

        public bool AffectsAgentType(int agentTypeID) => throw new NotSupportedException();
    }

    public class NavMeshModifierVolume : MonoBehaviour
    {
        [SerializeField] Vector3 m_Size, m_Center;
        [SerializeField] int m_Area;
        [SerializeField] List<int> m_AffectedAgents = new List<int> { -1 };

        public static List<NavMeshModifierVolume> activeModifiers => throw new NotSupportedException();
        public Vector3 size { get => m_Size; set => m_Size = value; }
        public Vector3 center { get => m_Center; set => m_Center = value; }
        public int area { get => m_Area; set => m_Area = value; }
        internal List<int> affectedAgents { get => m_AffectedAgents; set => m_AffectedAgents = value; }

        public bool AffectsAgentType(int agentTypeID) => throw new NotSupportedException();
    }
}

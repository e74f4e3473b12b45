using System;

// Unity's own navigation, as signatures and stored values: the converter reads it, and the scripts that are ported compile against it.
namespace UnityEngine.AI
{
    public enum ObstacleAvoidanceType
    {
        NoObstacleAvoidance, LowQualityObstacleAvoidance, MedQualityObstacleAvoidance, GoodQualityObstacleAvoidance, HighQualityObstacleAvoidance,
    }

    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }
    public enum OffMeshLinkType { LinkTypeManual, LinkTypeDropDown, LinkTypeJumpAcross }
    public enum NavMeshObstacleShape { Capsule, Box }

    public struct NavMeshHit
    {
        public Vector3 position { get; set; }
        public Vector3 normal { get; set; }
        public float distance { get; set; }
        public int mask { get; set; }
        public bool hit { get; set; }
    }

    public struct OffMeshLinkData
    {
        public bool valid { get; }
        public bool activated { get; }
        public OffMeshLinkType linkType { get; }
        public Vector3 startPos { get; }
        public Vector3 endPos { get; }
#if UNITY_6000_0_OR_NEWER
        public Object owner { get; }

        [Obsolete("Use owner.")]
#endif
        public OffMeshLink offMeshLink { get; }
    }

    public struct NavMeshQueryFilter
    {
        public int areaMask { get; set; }
        public int agentTypeID { get; set; }

        public float GetAreaCost(int areaIndex) => throw new NotSupportedException();
        public void SetAreaCost(int areaIndex, float cost) => throw new NotSupportedException();
    }

    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices, areas;

        [Obsolete("Use areas.")] public int[] layers => areas;
    }

    public sealed class NavMeshPath
    {
        public Vector3[] corners { get; }
        public NavMeshPathStatus status { get; }

        public int GetCornersNonAlloc(Vector3[] results) => throw new NotSupportedException();
        public void ClearCorners() => throw new NotSupportedException();
    }

    /// <summary>The project has two agent types and a fourth area, so that conversion has something to carry over.</summary>
    public static partial class NavMesh
    {
        public const int AllAreas = ~0;
        public static OnNavMeshPreUpdate onPreUpdate;

        internal static readonly string[] AreaNames = { "Walkable", "Not Walkable", "Jump", "", "", "Water" };

        public delegate void OnNavMeshPreUpdate();

        public static float avoidancePredictionTime { get; set; }
        public static int pathfindingIterationsPerFrame { get; set; }

        public static int GetSettingsCount() => 2;
        public static string GetSettingsNameFromID(int agentTypeID) => agentTypeID == 0 ? "Humanoid" : "Ogre";
        public static NavMeshBuildSettings GetSettingsByIndex(int index) => new NavMeshBuildSettings
        {
            agentTypeID = index * -1372625422, agentRadius = 0.5f + index, agentHeight = 2 + index, agentSlope = 45, agentClimb = 0.75f,
#if UNITY_2022_2_OR_NEWER
            ledgeDropHeight = 7 * index, maxJumpAcrossDistance = 0.5f * index,
#endif
        };

        public static int GetAreaFromName(string areaName) => Array.IndexOf(AreaNames, areaName);
        public static float GetAreaCost(int areaIndex) => areaIndex == 2 ? 2 : areaIndex == 5 ? 7 : 1;
#if UNITY_6000_0_OR_NEWER
        public static string[] GetAreaNames() => Array.FindAll(AreaNames, name => name != "");
#endif
        public static void SetAreaCost(int areaIndex, float cost) => throw new NotSupportedException();
        public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, int areaMask) => throw new NotSupportedException();
        public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, NavMeshQueryFilter filter) => throw new NotSupportedException();
        public static bool Raycast(Vector3 sourcePosition, Vector3 targetPosition, out NavMeshHit hit, int areaMask) => throw new NotSupportedException();
        public static bool Raycast(Vector3 sourcePosition, Vector3 targetPosition, out NavMeshHit hit, NavMeshQueryFilter filter) => throw new NotSupportedException();
        public static bool FindClosestEdge(Vector3 sourcePosition, out NavMeshHit hit, int areaMask) => throw new NotSupportedException();
        public static bool FindClosestEdge(Vector3 sourcePosition, out NavMeshHit hit, NavMeshQueryFilter filter) => throw new NotSupportedException();
        public static bool CalculatePath(Vector3 sourcePosition, Vector3 targetPosition, int areaMask, NavMeshPath path) => throw new NotSupportedException();
        public static bool CalculatePath(Vector3 sourcePosition, Vector3 targetPosition, NavMeshQueryFilter filter, NavMeshPath path) => throw new NotSupportedException();
    }

    public sealed class NavMeshAgent : Behaviour
    {
        public int agentTypeID { get; set; }
        public int areaMask { get; set; } = ~0;
        public int avoidancePriority { get; set; } = 50;
        public float baseOffset { get; set; }
        public float speed { get; set; } = 3.5f;
        public float angularSpeed { get; set; } = 120;
        public float acceleration { get; set; } = 8;
        public float stoppingDistance { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public bool autoBraking { get; set; } = true;
        public bool autoRepath { get; set; } = true;
        public bool autoTraverseOffMeshLink { get; set; } = true;
        public bool updatePosition { get; set; } = true;
        public bool updateRotation { get; set; } = true;
        public bool updateUpAxis { get; set; } = true;
        public bool isStopped { get; set; }
        public ObstacleAvoidanceType obstacleAvoidanceType { get; set; } = ObstacleAvoidanceType.HighQualityObstacleAvoidance;
        public Vector3 destination { get; set; }
        public Vector3 velocity { get; set; }
        public Vector3 nextPosition { get; set; }
        public NavMeshPath path { get; set; }
        public Vector3 steeringTarget { get; }
        public Vector3 desiredVelocity { get; }
        public Vector3 pathEndPosition { get; }
        public float remainingDistance { get; }
        public bool hasPath { get; }
        public bool pathPending { get; }
        public bool isPathStale { get; }
        public bool isOnNavMesh { get; }
        public bool isOnOffMeshLink { get; }
        public NavMeshPathStatus pathStatus { get; }
        public OffMeshLinkData currentOffMeshLinkData { get; }
        public OffMeshLinkData nextOffMeshLinkData { get; }
        public Object navMeshOwner { get; }
        [Obsolete("Use areaMask.")] public int walkableMask { get; set; }

        public bool SetDestination(Vector3 target) => throw new NotSupportedException();
        public bool Warp(Vector3 newPosition) => throw new NotSupportedException();
        public void Move(Vector3 offset) => throw new NotSupportedException();
        public void ResetPath() => throw new NotSupportedException();
        public bool SetPath(NavMeshPath path) => throw new NotSupportedException();
        public bool CalculatePath(Vector3 targetPosition, NavMeshPath path) => throw new NotSupportedException();
        public bool Raycast(Vector3 targetPosition, out NavMeshHit hit) => throw new NotSupportedException();
        public bool FindClosestEdge(out NavMeshHit hit) => throw new NotSupportedException();
        public bool SamplePathPosition(int areaMask, float maxDistance, out NavMeshHit hit) => throw new NotSupportedException();
        public void ActivateCurrentOffMeshLink(bool activated) => throw new NotSupportedException();
        public void CompleteOffMeshLink() => throw new NotSupportedException();
        public float GetAreaCost(int areaIndex) => throw new NotSupportedException();
        public void SetAreaCost(int areaIndex, float areaCost) => throw new NotSupportedException();
        [Obsolete("Use isStopped.")] public void Stop() => throw new NotSupportedException();
        [Obsolete("Use isStopped.")] public void Stop(bool stopUpdates) => throw new NotSupportedException();
        [Obsolete("Use isStopped.")] public void Resume() => throw new NotSupportedException();
        [Obsolete("Use GetAreaCost.")] public float GetLayerCost(int layer) => throw new NotSupportedException();
        [Obsolete("Use SetAreaCost.")] public void SetLayerCost(int layer, float cost) => throw new NotSupportedException();
    }

    public sealed class NavMeshObstacle : Behaviour
    {
        public NavMeshObstacleShape shape { get; set; } = NavMeshObstacleShape.Box;
        public Vector3 center { get; set; }
        internal Vector3 Extents { get; set; } = Vector3.one / 2;
        public Vector3 size { get => 2 * Extents; set => Extents = value / 2; }
        public float radius { get => size.x / 2; set => size = new Vector3(2 * value, size.y, 2 * value); }
        public float height { get => size.y; set => size = new Vector3(size.x, value, size.z); }
        public Vector3 velocity { get; set; }
        public bool carving { get; set; }
        public bool carveOnlyStationary { get; set; } = true;
        public float carvingMoveThreshold { get; set; } = 0.1f;
        public float carvingTimeToStationary { get; set; } = 0.5f;
    }

#if UNITY_6000_0_OR_NEWER
    [Obsolete("Use NavMeshLink.")]
#endif
    public sealed class OffMeshLink : Behaviour
    {
        public bool activated { get; set; } = true;
        public bool biDirectional { get; set; } = true;
        public bool autoUpdatePositions { get; set; }
        public float costOverride { get; set; } = -1;
        public int area { get; set; }
        [Obsolete("Use area.")] public int navMeshLayer { get => area; set => area = value; }
        public Transform startTransform { get; set; }
        public Transform endTransform { get; set; }
    }
}

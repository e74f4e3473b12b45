using System;
using System.Collections.Generic;

// The half of Unity's navigation that builds and adds navmeshes, as signatures and stored values.
namespace UnityEngine
{
    public class AsyncOperation : YieldInstruction
    {
        public bool isDone { get; }
        public float progress { get; }

        public event Action<AsyncOperation> completed { add { } remove { } }
    }
}

namespace UnityEngine.AI
{
    public enum NavMeshBuildSourceShape { Mesh, Terrain, Box, Sphere, Capsule, ModifierBox }
    public enum NavMeshCollectGeometry { RenderMeshes, PhysicsColliders }

    public struct NavMeshBuildSource
    {
        public Matrix4x4 transform { get; set; }
        public Vector3 size { get; set; }
        public NavMeshBuildSourceShape shape { get; set; }
        public int area { get; set; }
        public bool generateLinks { get; set; }
        public Object sourceObject { get; set; }
        public Component component { get; set; }
    }

    public struct NavMeshBuildMarkup
    {
        public bool overrideArea { get; set; }
        public int area { get; set; }
        public bool overrideIgnore { get; set; }
        public bool ignoreFromBuild { get; set; }
        public bool overrideGenerateLinks { get; set; }
        public bool generateLinks { get; set; }
        public bool applyToChildren { get; set; }
        public Transform root { get; set; }
    }

    [Flags]
    public enum NavMeshBuildDebugFlags
    {
        None = 0, InputGeometry = 1, Voxels = 2, Regions = 4, RawContours = 8, SimplifiedContours = 16, PolygonMeshes = 32, PolygonMeshesDetail = 64, All = 127,
    }

    public struct NavMeshBuildDebugSettings
    {
        public NavMeshBuildDebugFlags flags { get; set; }
    }

    public struct NavMeshBuildSettings
    {
        public int agentTypeID { get; set; }
        public float agentRadius { get; set; }
        public float agentHeight { get; set; }
        public float agentSlope { get; set; }
        public float agentClimb { get; set; }
#if UNITY_2022_2_OR_NEWER
        public float ledgeDropHeight { get; set; }
        public float maxJumpAcrossDistance { get; set; }
        public bool buildHeightMesh { get; set; }
#endif
        public float minRegionArea { get; set; }
        public bool overrideVoxelSize { get; set; }
        public float voxelSize { get; set; }
        public bool overrideTileSize { get; set; }
        public int tileSize { get; set; }
        public uint maxJobWorkers { get; set; }
        public bool preserveTilesOutsideBounds { get; set; }
        public NavMeshBuildDebugSettings debug { get; set; }

        public string[] ValidationReport(Bounds buildBounds) => throw new NotSupportedException();
    }

    /// <summary>Its ground is one square: the floor of its source bounds.</summary>
    public sealed class NavMeshData : Object
    {
        public NavMeshData() { }
        public NavMeshData(int agentTypeID) => AgentTypeID = agentTypeID;

        public Bounds sourceBounds { get; internal set; }
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; } = Quaternion.identity;
        internal int AgentTypeID { get; set; }
    }

    public struct NavMeshDataInstance
    {
        internal NavMeshData data;

        public bool valid => NavMesh.added.Contains(data);
        public Object owner { get; set; }

        public void Remove() => NavMesh.added.Remove(data);
    }

    public struct NavMeshLinkData
    {
        public Vector3 startPosition { get; set; }
        public Vector3 endPosition { get; set; }
        public float costModifier { get; set; }
        public bool bidirectional { get; set; }
        public float width { get; set; }
        public int area { get; set; }
        public int agentTypeID { get; set; }
    }

    public struct NavMeshLinkInstance
    {
        public bool valid { get; }
        public Object owner { get; set; }

        public void Remove() => throw new NotSupportedException();
    }

    public static partial class NavMesh
    {
        internal static readonly List<NavMeshData> added = new List<NavMeshData>();

        public static NavMeshDataInstance AddNavMeshData(NavMeshData navMeshData) => throw new NotSupportedException();

        public static NavMeshDataInstance AddNavMeshData(NavMeshData navMeshData, Vector3 position, Quaternion rotation)
        {
            added.Add(navMeshData);
            return new NavMeshDataInstance { data = navMeshData };
        }

        public static NavMeshTriangulation CalculateTriangulation()
        {
            if (added.Count != 1) throw new NotSupportedException("The double triangulates one navmesh.");
            var (low, high) = (added[0].sourceBounds.min, added[0].sourceBounds.max);
            Vector3 near = new Vector3(low.x, low.y, high.z), far = new Vector3(high.x, low.y, high.z), side = new Vector3(high.x, low.y, low.z);
            return new NavMeshTriangulation { vertices = new[] { low, near, far, low, far, side }, indices = new[] { 0, 1, 2, 3, 4, 5 }, areas = new[] { 0, 0 } };
        }

        public static void RemoveNavMeshData(NavMeshDataInstance handle) => handle.Remove();
        public static void RemoveAllNavMeshData() => added.Clear();
        public static NavMeshLinkInstance AddLink(NavMeshLinkData link) => throw new NotSupportedException();
        public static NavMeshLinkInstance AddLink(NavMeshLinkData link, Vector3 position, Quaternion rotation) => throw new NotSupportedException();
        public static void RemoveLink(NavMeshLinkInstance handle) => throw new NotSupportedException();
        public static NavMeshBuildSettings CreateSettings() => throw new NotSupportedException();
        public static void RemoveSettings(int agentTypeID) => throw new NotSupportedException();
        public static NavMeshBuildSettings GetSettingsByID(int agentTypeID) => GetSettingsByIndex(agentTypeID == 0 ? 0 : 1);
#if UNITY_6000_0_OR_NEWER
        public static bool IsLinkActive(NavMeshLinkInstance handle) => throw new NotSupportedException();
        public static void SetLinkActive(NavMeshLinkInstance handle, bool value) => throw new NotSupportedException();
        public static bool IsLinkOccupied(NavMeshLinkInstance handle) => throw new NotSupportedException();
        public static bool IsLinkValid(NavMeshLinkInstance handle) => throw new NotSupportedException();
        public static Object GetLinkOwner(NavMeshLinkInstance handle) => throw new NotSupportedException();
        public static void SetLinkOwner(NavMeshLinkInstance handle, Object owner) => throw new NotSupportedException();
#endif
    }

    public static class NavMeshBuilder
    {
        public static void CollectSources(
            Bounds includedWorldBounds, int includedLayerMask, NavMeshCollectGeometry geometry, int defaultArea, List<NavMeshBuildMarkup> markups, List<NavMeshBuildSource> results) =>
            throw new NotSupportedException();

        public static void CollectSources(
            Transform root, int includedLayerMask, NavMeshCollectGeometry geometry, int defaultArea, List<NavMeshBuildMarkup> markups, List<NavMeshBuildSource> results) =>
            throw new NotSupportedException();

#if UNITY_2022_2_OR_NEWER
        public static void CollectSources(
            Bounds includedWorldBounds, int includedLayerMask, NavMeshCollectGeometry geometry, int defaultArea, bool generateLinksByDefault,
            List<NavMeshBuildMarkup> markups, bool includeOnlyMarkedObjects, List<NavMeshBuildSource> results) => throw new NotSupportedException();

        public static void CollectSources(
            Transform root, int includedLayerMask, NavMeshCollectGeometry geometry, int defaultArea, bool generateLinksByDefault,
            List<NavMeshBuildMarkup> markups, bool includeOnlyMarkedObjects, List<NavMeshBuildSource> results) => throw new NotSupportedException();
#endif

        public static NavMeshData BuildNavMeshData(NavMeshBuildSettings buildSettings, List<NavMeshBuildSource> sources, Bounds localBounds, Vector3 position, Quaternion rotation) =>
            throw new NotSupportedException();

        public static bool UpdateNavMeshData(NavMeshData data, NavMeshBuildSettings buildSettings, List<NavMeshBuildSource> sources, Bounds localBounds) =>
            throw new NotSupportedException();

        public static AsyncOperation UpdateNavMeshDataAsync(NavMeshData data, NavMeshBuildSettings buildSettings, List<NavMeshBuildSource> sources, Bounds localBounds) =>
            throw new NotSupportedException();

        public static void Cancel(NavMeshData data) => throw new NotSupportedException();
    }
}

using System;
using System.Collections.Generic;

namespace Wayfold.Unity.Editor
{
    /// <summary>The types of Unity's navigation, and what stands for each.</summary>
    internal static class TypeNames
    {
        /// <summary>A regular expression for the namespaces that hold them.</summary>
        public const string Namespaces = @"(?:UnityEngine\.AI|Unity\.AI\.Navigation)";

        public const string Wayfold = "Wayfold.Unity";

        public static readonly Dictionary<string, Type> Counterparts = new Dictionary<string, Type>
        {
            ["NavMeshAgent"] = typeof(WayfoldAgent),
            ["NavMesh"] = typeof(WayfoldNavMesh),
            ["NavMeshPath"] = typeof(WayfoldPath),
            ["NavMeshPathStatus"] = typeof(WayfoldPathStatus),
            ["NavMeshHit"] = typeof(WayfoldHit),
            ["NavMeshQueryFilter"] = typeof(WayfoldQueryFilter),
            ["NavMeshTriangulation"] = typeof(WayfoldTriangulation),
            ["ObstacleAvoidanceType"] = typeof(WayfoldAvoidanceType),
            ["NavMeshObstacle"] = typeof(WayfoldObstacle),
            ["NavMeshObstacleShape"] = typeof(WayfoldObstacleShape),
            ["NavMeshLink"] = typeof(WayfoldLink),
            ["OffMeshLink"] = typeof(WayfoldLink),
            ["OffMeshLinkData"] = typeof(WayfoldLinkData),
            ["OffMeshLinkType"] = typeof(WayfoldLinkType),
            ["NavMeshSurface"] = typeof(WayfoldSurface),
            ["NavMeshData"] = typeof(WayfoldNavMeshData),
            ["CollectObjects"] = typeof(WayfoldCollectObjects),
            ["NavMeshCollectGeometry"] = typeof(WayfoldCollectGeometry),
            ["NavMeshModifier"] = typeof(WayfoldModifier),
            ["NavMeshModifierVolume"] = typeof(WayfoldModifierVolume),
            ["NavMeshBuilder"] = typeof(WayfoldNavMeshBuilder),
            ["NavMeshBuildSource"] = typeof(WayfoldBuildSource),
            ["NavMeshBuildSourceShape"] = typeof(WayfoldBuildSourceShape),
            ["NavMeshBuildMarkup"] = typeof(WayfoldBuildMarkup),
            ["NavMeshBuildSettings"] = typeof(WayfoldBuildSettings),
            ["NavMeshBuildDebugSettings"] = typeof(WayfoldBuildDebugSettings),
            ["NavMeshBuildDebugFlags"] = typeof(WayfoldBuildDebugFlags),
            ["NavMeshDataInstance"] = typeof(WayfoldNavMeshDataInstance),
            ["NavMeshLinkData"] = typeof(WayfoldNavMeshLinkData),
            ["NavMeshLinkInstance"] = typeof(WayfoldNavMeshLinkInstance),
        };
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// Queries of all enabled surfaces. It stands for <c>NavMesh</c>. The forms that take an area mask use
    /// the agent type whose navmesh is nearest to the source. They work outside Play mode too.
    /// </summary>
    public static partial class WayfoldNavMesh
    {
        /// <summary>The mask of every area.</summary>
        public const int AllAreas = ~0;

        /// <summary>The area that is never walked on.</summary>
        public const int NotWalkable = 1;

        /// <summary>The area of the links that a bake generates.</summary>
        public const int Jump = 2;

        /// <summary>In a filter, in place of an agent type's ID: the type whose navmesh is nearest to the source.</summary>
        public const int AnyAgentType = -1;

        /// <summary>Called before each step. It is cleared when Play mode ends.</summary>
        public static OnNavMeshPreUpdate onPreUpdate;

        private const float DefaultHorizon = 1;

        private static float horizon = DefaultHorizon;
        private static int pathBudget;
        private static float[] costs;
        private static QuerySettings? defaults;

        /// <summary>The type of <see cref="onPreUpdate"/>.</summary>
        public delegate void OnNavMeshPreUpdate();

        /// <summary>Seconds ahead that agents look for each other, from 0.05 to 60.</summary>
        public static float avoidancePredictionTime
        {
            get => horizon;
            set
            {
                horizon = float.IsNaN(value) ? horizon : Mathf.Clamp(value, 0.05f, 60);
                WayfoldWorld.Surfaces.ForEach(surface => surface.ApplySettings());
            }
        }

        /// <summary>
        /// The expansions after which a step starts no more searches. With 0, the default, a step spends what it
        /// takes for every agent to have its path within a second.
        /// </summary>
        public static int pathfindingIterationsPerFrame
        {
            get => pathBudget;
            set
            {
                pathBudget = Mathf.Max(value, 0);
                WayfoldWorld.Surfaces.ForEach(surface => surface.ApplySettings());
            }
        }

        private static float[] Costs => costs ??= ReadCosts(WayfoldSettings.current.areas);

        /// <summary>Finds the ground straight above or below a point within a distance, or else the nearest ground within it.</summary>
        public static bool SamplePosition(Vector3 sourcePosition, out WayfoldHit hit, float maxDistance, int areaMask) =>
            SamplePosition(sourcePosition, out hit, maxDistance, FilterOf(areaMask));

        /// <summary>Finds the ground straight above or below a point within a distance, or else the nearest ground within it.</summary>
        public static bool SamplePosition(Vector3 sourcePosition, out WayfoldHit hit, float maxDistance, WayfoldQueryFilter filter)
        {
            hit = WayfoldHit.None;
            return CanAsk(sourcePosition, filter, out QuerySettings settings, maxDistance) && MeshQueries.Sample(sourcePosition, maxDistance, settings, out hit);
        }

        /// <summary>Walks straight towards a target. True if something is in the way, or there is no ground to start on.</summary>
        public static bool Raycast(Vector3 sourcePosition, Vector3 targetPosition, out WayfoldHit hit, int areaMask) =>
            Raycast(sourcePosition, targetPosition, out hit, FilterOf(areaMask));

        /// <summary>Walks straight towards a target. True if something is in the way, or there is no ground to start on.</summary>
        public static bool Raycast(Vector3 sourcePosition, Vector3 targetPosition, out WayfoldHit hit, WayfoldQueryFilter filter)
        {
            hit = WayfoldHit.None;
            return !CanAsk(sourcePosition, filter, out QuerySettings settings) || MeshQueries.Raycast(sourcePosition, targetPosition, settings, out hit);
        }

        /// <summary>Finds the nearest place where open ground ends.</summary>
        public static bool FindClosestEdge(Vector3 sourcePosition, out WayfoldHit hit, int areaMask) =>
            FindClosestEdge(sourcePosition, out hit, FilterOf(areaMask));

        /// <summary>Finds the nearest place where open ground ends.</summary>
        public static bool FindClosestEdge(Vector3 sourcePosition, out WayfoldHit hit, WayfoldQueryFilter filter)
        {
            hit = WayfoldHit.None;
            return CanAsk(sourcePosition, filter, out QuerySettings settings) && MeshQueries.FindEdge(sourcePosition, settings, out hit);
        }

        /// <summary>Finds the cheapest path now. True if it is complete or partial.</summary>
        public static bool CalculatePath(Vector3 sourcePosition, Vector3 targetPosition, int areaMask, WayfoldPath path) =>
            CalculatePath(sourcePosition, targetPosition, FilterOf(areaMask), path);

        /// <summary>Finds the cheapest path now. True if it is complete or partial.</summary>
        public static bool CalculatePath(Vector3 sourcePosition, Vector3 targetPosition, WayfoldQueryFilter filter, WayfoldPath path)
        {
            path.ClearCorners();
            return CanAsk(sourcePosition, filter, out QuerySettings settings) && MeshQueries.FindPath(sourcePosition, targetPosition, settings, path);
        }

        /// <summary>Looks for the cheapest path in the background, on the navmesh as it is now.</summary>
        public static WayfoldPathRequest CalculatePathAsync(Vector3 sourcePosition, Vector3 targetPosition, int areaMask) =>
            CalculatePathAsync(sourcePosition, targetPosition, FilterOf(areaMask));

        /// <summary>Looks for the cheapest path in the background, on the navmesh as it is now.</summary>
        public static WayfoldPathRequest CalculatePathAsync(Vector3 sourcePosition, Vector3 targetPosition, WayfoldQueryFilter filter) =>
            CanAsk(sourcePosition, filter, out QuerySettings settings) ? WayfoldPathRequest.Start(sourcePosition, targetPosition, settings) : WayfoldPathRequest.Failed();

        /// <summary>The triangles of every navmesh, with the holes that obstacles have carved.</summary>
        public static WayfoldTriangulation CalculateTriangulation()
        {
            var triangles = new Triangles();
            for (int type = 0; WayfoldWorld.PrepareQueries() && type < AgentTypesInUse.Count; type++)
            {
                foreach (WayfoldSurface surface in WayfoldWorld.Surfaces)
                {
                    using Navmesh mesh = surface.Handle.GetCarvedNavmesh(type);
                    triangles.Add(mesh, surface.navMeshToWorld);
                }
            }
            return new WayfoldTriangulation
            {
                vertices = triangles.Vertices.ToArray(),
                indices = triangles.Indices.ToArray(),
                areas = triangles.Areas.ToArray(),
            };
        }

        /// <summary>The cost of a metre in an area.</summary>
        public static float GetAreaCost(int areaIndex)
        {
            CheckArea(areaIndex);
            return Costs[areaIndex];
        }

        /// <summary>Sets the cost of a metre in an area until Play mode ends. It replaces agents' own costs of that area.</summary>
        public static void SetAreaCost(int areaIndex, float cost)
        {
            CheckCost(areaIndex, cost);
            (Costs[areaIndex], defaults) = (cost, null);
            WayfoldWorld.Tell(member => (member as WayfoldAgent)?.DropAreaCost(areaIndex));
        }

        /// <summary>The index of an area, or -1.</summary>
        public static int GetAreaFromName(string areaName) =>
            string.IsNullOrEmpty(areaName) ? -1 : WayfoldSettings.current.areas.FindIndex(area => area.name == areaName);

        /// <summary>The old name of <see cref="GetAreaCost"/>.</summary>
        [Obsolete("Use GetAreaCost.")]
        public static float GetLayerCost(int layer) => GetAreaCost(layer);

        /// <summary>The old name of <see cref="SetAreaCost"/>.</summary>
        [Obsolete("Use SetAreaCost.")]
        public static void SetLayerCost(int layer, float cost) => SetAreaCost(layer, cost);

        /// <summary>The old name of <see cref="GetAreaFromName"/>.</summary>
        [Obsolete("Use GetAreaFromName.")]
        public static int GetNavMeshLayerFromName(string layerName) => GetAreaFromName(layerName);

        /// <summary>The names of the areas that are in use.</summary>
        public static string[] GetAreaNames() =>
            WayfoldSettings.current.areas.Select(area => area.name).Where(name => !string.IsNullOrEmpty(name)).ToArray();

        internal static int Open(int areaMask) => areaMask & ~(1 << NotWalkable);

        private static WayfoldQueryFilter FilterOf(int areaMask) => new WayfoldQueryFilter { areaMask = areaMask, agentTypeID = AnyAgentType };

        /// <summary>As <see cref="SettingsFor"/>. For any agent type, it takes the one with ground nearest to a point.</summary>
        internal static QuerySettings SettingsNear(Vector3 point, WayfoldQueryFilter filter, float reach = 0)
        {
            // An earlier type is kept unless another's ground is nearer by this share of its height, since bakes differ a little.
            const float Tolerance = 0.05f;
            int count = AgentTypesInUse.Count;
            if (filter.agentTypeID != AnyAgentType || count == 0)
            {
                return SettingsFor(filter);
            }
            (int best, float nearest) = (0, float.PositiveInfinity);
            for (int index = 0; index < count && count > 1 && nearest > 0; index++)
            {
                filter.agentTypeID = AgentTypesInUse.At(index).id;
                QuerySettings settings = SettingsFor(filter);
                if (MeshQueries.Sample(point, reach > 0 ? reach : settings.Search.SnapDistance, settings, out WayfoldHit hit) && hit.distance < nearest)
                {
                    (best, nearest) = (index, hit.distance - Tolerance * AgentTypesInUse.At(index).height);
                }
            }
            filter.agentTypeID = AgentTypesInUse.At(best).id;
            return SettingsFor(filter);
        }

        /// <summary>Points may be two bodies' heights from the navmesh, so that any unit of length will do.</summary>
        internal static QuerySettings SettingsFor(WayfoldQueryFilter filter)
        {
            if (defaults == null)
            {
                QuerySettings made = QuerySettings.Default;
                for (int area = 0; area < Costs.Length; area++)
                {
                    made.Search.SetAreaCost(area, Costs[area]);
                }
                defaults = made;
            }
            QuerySettings settings = defaults.Value;
            settings.AgentType = WayfoldSettings.current.RequireAgentType(filter.agentTypeID);
            WayfoldAgentType type = AgentTypesInUse.At(settings.AgentType);
            settings.Search.SnapDistance = Mathf.Max(2 * type.height, 8 * type.radius);
            (settings.Search.AreaMask, settings.Clearance) = (Open(filter.areaMask), filter.clearance > 0 ? filter.clearance : 0);
            filter.CopyCostsTo(ref settings.Search);
            return settings;
        }

        internal static void CheckArea(int areaIndex)
        {
            if ((uint)areaIndex >= Constants.AreaCount)
            {
                throw new IndexOutOfRangeException($"The area is {areaIndex}; it must be from 0 to {Constants.AreaCount - 1}.");
            }
        }

        internal static void CheckCost(int areaIndex, float cost)
        {
            CheckArea(areaIndex);
            if (!(cost >= 0.001f && cost <= 1e6f))
            {
                throw new ArgumentOutOfRangeException(nameof(cost), cost, "A cost must be from 0.001 to 1,000,000.");
            }
        }

        internal static void Keep(Ledger ledger) => ledger.Keep(ref horizon).Keep(ref pathBudget).KeepArray(ref costs).Keep(ref defaults);

        internal static void ForgetSettings() => (costs, defaults) = (null, null);

        internal static void EndSession() => (onPreUpdate, horizon, pathBudget) = (null, DefaultHorizon, 0);

        private static bool CanAsk(Vector3 source, WayfoldQueryFilter filter, out QuerySettings settings, float reach = 0)
        {
            bool canAsk = WayfoldWorld.PrepareQueries() && WayfoldWorld.Surfaces.Count > 0
                && (filter.agentTypeID == AnyAgentType || WayfoldSettings.current.IndexOfAgentType(filter.agentTypeID) >= 0);
            settings = canAsk ? SettingsNear(source, filter, reach) : default;
            return canAsk;
        }

        private static float[] ReadCosts(List<WayfoldArea> areas) => Enumerable.Range(0, Constants.AreaCount)
            .Select(area => area < areas.Count && areas[area].cost > 0 ? Mathf.Clamp(areas[area].cost, 0.001f, 1e6f) : 1)
            .ToArray();
    }
}

using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>How far a path leads. It stands for <c>NavMeshPathStatus</c>.</summary>
    public enum WayfoldPathStatus
    {
        /// <summary>To the destination.</summary>
        PathComplete,

        /// <summary>As near to the destination as one can get.</summary>
        PathPartial,

        /// <summary>Nowhere.</summary>
        PathInvalid,
    }

    /// <summary>Where a query ended. It stands for <c>NavMeshHit</c>.</summary>
    public struct WayfoldHit
    {
        internal static readonly WayfoldHit None =
            new WayfoldHit { position = Vector3.positiveInfinity, distance = float.PositiveInfinity };

        private int isHit;

        /// <summary>On the navmesh; infinite if the query had no answer.</summary>
        public Vector3 position { get; set; }

        /// <summary>The normal of the edge that was met, pointing into open ground; otherwise zero.</summary>
        public Vector3 normal { get; set; }

        /// <summary>From the start of the query; infinite if it had no answer.</summary>
        public float distance { get; set; }

        /// <summary>The bit of the area there, or of the closed area that was met; 0 at the navmesh's rim.</summary>
        public int mask { get; set; }

        /// <summary>Whether a position was found or an edge was met.</summary>
        public bool hit { get => isHit != 0; set => isHit = value ? 1 : 0; }
    }

    /// <summary>Which ground a query uses. It stands for <c>NavMeshQueryFilter</c>.</summary>
    public struct WayfoldQueryFilter
    {
        private float[] costs;

        /// <summary>A bit for each open area. As in Unity, a new filter has none.</summary>
        public int areaMask { get; set; }

        /// <summary>Whose navmeshes to use, or <see cref="WayfoldNavMesh.AnyAgentType"/>.</summary>
        public int agentTypeID { get; set; }

        /// <summary>The distance to keep from walls and ledges, if that is more than the type's radius.</summary>
        public float clearance { get; set; }

        /// <summary>The filter's own cost of an area. Until it has been given any, queries use the project's.</summary>
        public float GetAreaCost(int areaIndex)
        {
            WayfoldNavMesh.CheckArea(areaIndex);
            return costs == null ? 1 : costs[areaIndex];
        }

        /// <summary>Sets the cost of a metre in an area.</summary>
        public void SetAreaCost(int areaIndex, float cost)
        {
            WayfoldNavMesh.CheckCost(areaIndex, cost);
            if (costs == null)
            {
                costs = new float[Constants.AreaCount];
                costs.AsSpan().Fill(1);
            }
            costs[areaIndex] = cost;
        }

        internal void CopyCostsTo(ref Search search)
        {
            for (int area = 0; costs != null && area < costs.Length; area++)
            {
                search.SetAreaCost(area, costs[area]);
            }
        }
    }

    /// <summary>The navmeshes as triangles. It stands for <c>NavMeshTriangulation</c>.</summary>
    public struct WayfoldTriangulation
    {
        /// <summary>In world space.</summary>
        public Vector3[] vertices;

        /// <summary>Three for each triangle, which faces up.</summary>
        public int[] indices;

        /// <summary>One for each triangle.</summary>
        public int[] areas;

        /// <summary>The old name of <see cref="areas"/>.</summary>
        [Obsolete("Use areas.")]
        public int[] layers => areas;
    }
}

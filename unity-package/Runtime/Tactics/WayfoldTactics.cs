using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// Ready-made position queries for an agent that faces a threat, which is given by its feet. Only a
    /// <see cref="WayfoldOccluder"/> hides anything. They cast many rays, so ask when something has changed, and
    /// not in every frame. Each returns false, and the agent's own position, if there is no such place.
    /// </summary>
    public static class WayfoldTactics
    {
        /// <summary>The nearest place within a radius where something close by hides the agent's whole body.</summary>
        public static bool FindCover(this WayfoldAgent agent, Vector3 threat, float radius, out Vector3 position) =>
            Find(agent, Tactic.Cover, threat, Vector3.zero, radius, out position);

        /// <summary>A place within a radius of the threat, to its side, with a clear shot. A facing of zero means towards the agent.</summary>
        public static bool FindFlank(this WayfoldAgent agent, Vector3 threat, Vector3 threatFacing, float radius, out Vector3 position) =>
            Find(agent, Tactic.Flank, threat, threatFacing, radius, out position);

        /// <summary>A place within a radius that is further from the threat, by a way that does not pass it.</summary>
        public static bool FindRetreat(this WayfoldAgent agent, Vector3 threat, float radius, out Vector3 position) =>
            Find(agent, Tactic.Retreat, threat, Vector3.zero, radius, out position);

        private static bool Find(WayfoldAgent agent, Tactic tactic, Vector3 threat, Vector3 threatFacing, float radius, out Vector3 position)
        {
            position = agent.transform.position;
            if (!agent.isOnNavMesh || !WayfoldWorld.PrepareQueries())
            {
                return false;
            }
            Encounter encounter = Encounter.Default;
            (encounter.Tactic, encounter.Position, encounter.Radius) = (tactic, agent.Feet, radius);
            (encounter.Threat, encounter.ThreatFacing) = (agent.surface.InPlane(threat), threatFacing);
            Span<ScoredPosition> best = stackalloc ScoredPosition[1];
            bool isFound = WayfoldWorld.Current.Query.Tactic(encounter, default, agent.Query, best).PositionCount > 0;
            position = isFound ? (Vector3)best[0].Position : position;
            return isFound;
        }
    }
}

using System;
using System.Collections.Generic;
using Unity.Collections;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// Agents with no game objects, for instanced drawing or entities. They share the world's step with the
    /// components, and avoid them. Each array has one item for each agent. They end with their surface, and
    /// calls then throw.
    /// </summary>
    public sealed class WayfoldCrowd : IDisposable
    {
        private readonly Surface surface;
        private AgentId[] ids;

        /// <summary>Adds an agent at each position.</summary>
        /// <param name="surface">It must have a navmesh.</param>
        /// <param name="positions">Their feet.</param>
        /// <param name="model">Whose settings they get. It may be disabled, or a prefab.</param>
        public WayfoldCrowd(WayfoldSurface surface, NativeArray<Vector3> positions, WayfoldAgent model)
            : this(surface, positions, Standalone(model.MakeSettings())) { }

        /// <summary>Adds an agent at each position, with settings that start from <c>AgentSettings.Default</c>.</summary>
        public WayfoldCrowd(WayfoldSurface surface, NativeArray<Vector3> positions, AgentSettings settings)
        {
            if (!surface.hasNavMesh)
            {
                throw new InvalidOperationException($"WayfoldSurface \"{surface.name}\" has no navmesh.");
            }
            settings.Search.AreaMask = WayfoldNavMesh.Open(settings.Search.AreaMask);
            (this.surface, ids) = (surface.native, new AgentId[positions.Length]);
            this.surface.AddAgents(positions.ToReadOnlySpan().AsVec3(), settings, ids);
        }

        private static AgentSettings Standalone(AgentSettings settings)
        {
            settings.ExternalBody = false;
            return settings;
        }

        /// <summary>Their ids, for the calls of <c>WayfoldWorld.native.Agents</c>.</summary>
        public ReadOnlySpan<AgentId> agents => ids ?? throw new ObjectDisposedException(nameof(WayfoldCrowd));

        /// <summary>Sends each agent to its goal.</summary>
        public void SetDestinations(NativeArray<Vector3> goals) => surface.World.Agents.GoTo(agents, goals.ToReadOnlySpan().AsVec3());

        /// <summary>
        /// Makes them follow a field on their surface. Call it again after the field's grid has been made anew,
        /// as by a bake.
        /// </summary>
        public void FollowField(WayfoldFlowField field) => surface.World.Agents.FollowField(agents, !field.native.IsNull
            ? field.Handle
            : throw new InvalidOperationException($"WayfoldFlowField \"{field.name}\" is not enabled, or has no ground."));

        /// <summary>Tells where the game really put each agent's feet.</summary>
        public void SetPositions(NativeArray<Vector3> positions) => surface.World.Agents.SetPositions(agents, positions.ToReadOnlySpan().AsVec3());

        /// <summary>Sends them to the slots of a formation. A facing of zero means the direction of travel.</summary>
        public void MoveGroup(Vector3 centre, in Formation formation, Vector3 facing = default) =>
            surface.World.Agents.MoveGroup(agents, centre, facing, formation);

        /// <summary>Reads their feet, velocities and headings. Any array may be left out.</summary>
        public void GetMotion(NativeArray<Vector3> positions = default, NativeArray<Vector3> velocities = default, NativeArray<Vector3> headings = default) =>
            surface.World.Agents.GetMotion(agents, positions.ToSpan().AsVec3(), velocities.ToSpan().AsVec3(), headings.ToSpan().AsVec3());

        /// <summary>Reads where each agent is and what it is doing.</summary>
        public void GetStates(NativeArray<AgentState> states) => surface.World.Agents.GetStates(agents, states.ToSpan());

        /// <summary>Reads how far each agent still has to go.</summary>
        public void GetRemainingDistances(NativeArray<float> distances) => surface.World.Agents.GetRemainingDistances(agents, distances.ToSpan());

        /// <summary>Removes those that are left. It is safe after their surface or the world has gone.</summary>
        public void Dispose()
        {
            AgentId[] gone = Helpers.Take(ref ids);
            if (gone == null || surface.World.IsDisposed)
            {
                return;
            }
            var living = new HashSet<AgentId>(surface.World.GetAgents(new ResultList<AgentId>()).ToArray());
            surface.World.Agents.Remove(Array.FindAll(gone, living.Contains));
        }
    }
}

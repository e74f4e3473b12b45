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
        /// <summary>Those whose agents the world may hold.</summary>
        private static readonly List<WayfoldCrowd> present = new List<WayfoldCrowd>();

        private readonly Surface surface;
        private readonly AgentId[] ids;
        private bool isDisposed;

        /// <summary>A restore has gone back to before it was made, so its ids may now be those of others.</summary>
        private bool isUndone;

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
            present.Add(this);
        }

        private static AgentSettings Standalone(AgentSettings settings)
        {
            settings.ExternalBody = false;
            return settings;
        }

        /// <summary>Their ids, for the calls of <c>WayfoldWorld.native.Agents</c>.</summary>
        public ReadOnlySpan<AgentId> agents => isDisposed || isUndone ? throw new ObjectDisposedException(nameof(WayfoldCrowd)) : ids;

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
            isDisposed = true;
            if (present.Remove(this))
            {
                var living = new HashSet<AgentId>(surface.World.GetAgents(new ResultList<AgentId>()).ToArray());
                surface.World.Agents.Remove(Array.FindAll(ids, living.Contains));
            }
        }

        internal static void Keep(Ledger ledger)
        {
            present.ForEach(crowd => crowd.isUndone = true);
            ledger.KeepList(present);
            for (int index = present.Count - 1; index >= 0; index--)
            {
                present[index].isUndone = false;
                if (present[index].isDisposed)
                {
                    present[index].Dispose();
                }
            }
        }

        internal static void Close() => present.Clear();
    }
}

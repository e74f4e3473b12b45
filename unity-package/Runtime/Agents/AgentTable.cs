using System;
using System.Collections.Generic;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Jobs;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Every agent that is on a surface, in rows, so that a step reads and writes all transforms in two jobs.</summary>
    internal sealed class AgentTable : IDisposable
    {
        private const int FirstCapacity = 64;
        private const int ReadBatch = 256;

        private readonly World world;
        private readonly List<WayfoldAgent> agents = new List<WayfoldAgent>();
        private readonly List<WayfoldAgent> seated = new List<WayfoldAgent>();
        private readonly Dictionary<ulong, WayfoldAgent> byId = new Dictionary<ulong, WayfoldAgent>();
        private readonly ResultList<WorldEvent> events = new ResultList<WorldEvent>();
        private AgentId[] ids = new AgentId[FirstCapacity];
        private NativeArray<AgentState> states = new NativeArray<AgentState>(FirstCapacity, Allocator.Persistent);
        private NativeArray<Placement> placements = new NativeArray<Placement>(FirstCapacity, Allocator.Persistent);
        private TransformAccessArray transforms = new TransformAccessArray(FirstCapacity);

        /// <summary>During a restore, whose rows may hold destroyed agents, the transforms are still those of <see cref="seated"/>.</summary>
        private bool isAdrift;

        public AgentTable(World world) => this.world = world;

        public int Count => agents.Count;

        public ref AgentState StateOf(int row) => ref states.ToSpan()[row];

        public ref Placement PlacementOf(int row) => ref placements.ToSpan()[row];

        public WayfoldAgent Find(AgentId id) => byId.TryGetValue(id.Bits, out WayfoldAgent agent) ? agent : null;

        public void Add(WayfoldAgent agent, AgentId id)
        {
            if (agents.Count == ids.Length)
            {
                Array.Resize(ref ids, 2 * ids.Length);
                Grow(ref states);
                Grow(ref placements);
                transforms.capacity = ids.Length;
            }
            agent.row = agents.Count;
            agents.Add(agent);
            if (!isAdrift)
            {
                transforms.Add(agent.transform);
            }

            (ids[agent.row], placements[agent.row], byId[id.Bits]) = (id, default, agent);
        }

        public void Remove(WayfoldAgent agent)
        {
            int row = agent.row, last = agents.Count - 1;
            byId.Remove(ids[row].Bits);
            (agents[row], ids[row], states[row], placements[row]) = (agents[last], ids[last], states[last], placements[last]);
            agents[row].row = row;
            agents.RemoveAt(last);
            agent.row = -1;
            if (!isAdrift)
            {
                transforms.RemoveAtSwapBack(row);
            }
        }

        /// <summary>After reading, call <see cref="Seat"/>. The arrays never shrink, so the rows fit.</summary>
        public void Keep(Ledger ledger)
        {
            isAdrift = ledger.IsReading;
            for (int row = 0; row < agents.Count && isAdrift; row++)
            {
                seated.Add(agents[row]);
            }

            int count = ledger.KeepList(agents).KeepMap(byId).Pass(agents.Count);
            ledger.KeepItems(ids.AsSpan(0, count)).KeepItems(states.ToSpan().Slice(0, count)).KeepItems(placements.ToSpan().Slice(0, count));
        }

        /// <summary>Gives each row its agent's transform. Mostly they all have it already.</summary>
        public void Seat()
        {
            int same = 0;
            while (same < agents.Count && same < seated.Count && ReferenceEquals(agents[same], seated[same]))
            {
                same++;
            }

            for (int row = seated.Count - 1; row >= same; row--)
            {
                transforms.RemoveAtSwapBack(row);
            }

            for (int row = same; row < agents.Count; row++)
            {
                transforms.Add(agents[row].transform);
            }

            seated.Clear();
            isAdrift = false;
        }

        private static void Grow<T>(ref NativeArray<T> array) where T : struct
        {
            var larger = new NativeArray<T>(2 * array.Length, Allocator.Persistent);
            NativeArray<T>.Copy(array, larger, array.Length);
            array.Dispose();
            array = larger;
        }

        /// <summary>Notes which transforms the game has moved or turned.</summary>
        public void ReadTransforms()
        {
            if (agents.Count > 0)
            {
                using var sample = Profiling.Transforms.Auto();
                new ReadJob { Placements = placements }.ScheduleReadOnly(transforms, ReadBatch).Complete();
            }
        }

        public void WriteTransforms()
        {
            if (agents.Count > 0)
            {
                using var sample = Profiling.Transforms.Auto();
                world.Agents.GetStates(ids.AsSpan(0, agents.Count), states.ToSpan().Slice(0, agents.Count));
                new WriteJob { States = states, Placements = placements }.Schedule(transforms).Complete();
            }
        }

        public void RaiseEvents()
        {
            // A listener may remove any agent, or close the world.
            foreach (WorldEvent happening in world.GetEvents(events))
            {
                Find(happening.Agent)?.Raise(happening.Kind);
            }
        }

        public bool IsAnyOn(WayfoldLink link)
        {
            for (int row = 0; row < agents.Count; row++)
            {
                if (states[row].Status == AgentStatus.OnLink && agents[row].currentOffMeshLinkData.offMeshLink == link)
                {
                    return true;
                }
            }
            return false;
        }

        public void Dispose()
        {
            states.Dispose();
            placements.Dispose();
            transforms.Dispose();
        }

        private struct ReadJob : IJobParallelForTransform
        {
            public NativeArray<Placement> Placements;

            public void Execute(int index, TransformAccess transform)
            {
                Placement placement = Placements[index];
                placement.Observe(transform.position, transform.rotation);
                placement.ObserveScale(transform.localToWorldMatrix);
                Placements[index] = placement;
            }
        }

        private struct WriteJob : IJobParallelForTransform
        {
            [ReadOnly] public NativeArray<AgentState> States;
            public NativeArray<Placement> Placements;

            // What was written is read back, since a parent's transform rounds it.
            public void Execute(int index, TransformAccess transform)
            {
                Placement placement = Placements[index];
                AgentState state = States[index];
                if (placement.WantsPosition(state.Position, out Vector3 position))
                {
                    transform.position = position;
                    placement.Position = transform.position;
                }
                if (placement.WantsRotation(state.Heading, out Quaternion rotation))
                {
                    transform.rotation = rotation;
                    placement.Rotation = transform.rotation;
                }
                Placements[index] = placement;
            }
        }
    }
}

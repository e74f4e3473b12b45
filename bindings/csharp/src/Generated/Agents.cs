// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>What an agent is doing, and so why it stands still if it does.</summary>
    public enum AgentStatus
    {
        /// <summary>It has no order.</summary>
        Idle = 0,

        /// <summary>Its first path is not found yet.</summary>
        WaitingForPath = 1,

        /// <summary>It is on its way.</summary>
        Moving = 2,

        /// <summary>It is at its goal, or as near as the others there allow.</summary>
        Arrived = 3,

        /// <summary>It was stopped, and keeps its order until it is resumed.</summary>
        Stopped = 4,

        /// <summary>
        /// Others have held it up for seconds, or close every way. It keeps trying.
        /// </summary>
        Blocked = 5,

        /// <summary>
        /// It has gone as far as it can towards a goal that it cannot reach. It tries again when
        /// the mesh or a link changes.
        /// </summary>
        NoPath = 6,

        /// <summary>It is not on the mesh. It takes up its order again when it is.</summary>
        OffMesh = 7,

        /// <summary>It is crossing a link, or waits for the game to carry it across.</summary>
        OnLink = 8,

        /// <summary>Its settings lock it in place.</summary>
        Locked = 9,

        /// <summary>
        /// It stands at a link to or from a lift or a ferry, and waits for that to dock.
        /// </summary>
        WaitingForLink = 10,
    }

    /// <summary>An agent as of the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct AgentState
    {
        /// <summary>Its feet.</summary>
        public Vec3 Position;

        /// <summary>Metres per second, relative to its surface and level with it.</summary>
        public Vec3 Velocity;

        /// <summary>The way it faces, with unit length.</summary>
        public Vec3 Heading;

        /// <summary>Its status.</summary>
        public AgentStatus Status;

        /// <summary>The surface that it is on.</summary>
        public SurfaceId Surface;

        private fixed int reserved[4];
    }

    /// <summary>The link that an agent is on.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct LinkProgress
    {
        /// <summary>Null if a bake generated it, or if it has been removed since.</summary>
        public LinkId Link;

        /// <summary>Where the agent entered it.</summary>
        public Vec3 Start;

        /// <summary>Where it leaves it.</summary>
        public Vec3 End;

        private int onLink;

        /// <summary>If true, the agent is on a link. Without it all else is zero.</summary>
        public bool OnLink
        {
            readonly get => onLink != 0;
            set => onLink = value ? 1 : 0;
        }

        /// <summary>The link's <c>ArcHeight</c>, for a game that animates the jump.</summary>
        public float ArcHeight;
    }

    /// <summary>
    /// Calls on many agents at once. Each acts on all of them, or on none if any is refused.
    /// </summary>
    public readonly unsafe partial struct AgentBatches
    {
        private readonly World owner;

        internal AgentBatches(World owner) => this.owner = owner;

        private World World => owner ?? throw Require.Unassigned(nameof(AgentBatches));
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Calls on many agents at once. Each acts on all of them, or on none if any is refused.
        /// </summary>
        public AgentBatches Agents => new AgentBatches(this);
    }

    public sealed unsafe partial class World
    {
        /// <summary>Lists every agent.</summary>
        public ReadOnlySpan<AgentId> GetAgents(ResultList<AgentId> agents)
        {
            Require.NotNull(agents, nameof(agents)).Clear();
            int count;
            while (!TryGetAgents(agents.Room, out count))
            {
                Require.Grown(agents.Grow(count));
            }
            agents.Fill(count);
            return agents.AsSpan();
        }

        /// <summary>Lists every agent.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetAgents(Span<AgentId> agents, out int count)
        {
            count = 0;
            bool fitted;
            fixed (AgentId* agentsPointer = agents)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_world_get_agents(Id, agentsPointer, agents.Length, countPointer), this);
            }
            return fitted;
        }
    }

    public unsafe partial struct Agent
    {
        /// <summary>Removes an agent. Those that chase it report that their path failed.</summary>
        public void Remove()
        {
            Library.Check(Imports.wf_agent_remove(World.Id, Id), owner);
        }

        /// <summary>Reads an agent's settings.</summary>
        public AgentSettings GetSettings()
        {
            AgentSettings settingsValue = default;
            Library.Check(Imports.wf_agent_get_settings(World.Id, Id, &settingsValue, sizeof(AgentSettings)), owner);
            return settingsValue;
        }

        /// <summary>
        /// Changes an agent's settings. A new filter or agent type gives it a new path.
        /// </summary>
        public void SetSettings(in AgentSettings settings)
        {
            fixed (AgentSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_agent_set_settings(World.Id, Id, settingsPointer), owner);
            }
        }

        /// <summary>Reads where an agent is and what it is doing.</summary>
        public AgentState GetState()
        {
            AgentState stateValue = default;
            Library.Check(Imports.wf_agent_get_state(World.Id, Id, &stateValue), owner);
            return stateValue;
        }

        /// <summary>
        /// Reads an agent's position and each point at which its path on this surface turns.
        /// </summary>
        public ReadOnlySpan<Vec3> GetPath(ResultList<Vec3> points)
        {
            Require.NotNull(points, nameof(points)).Clear();
            int count;
            while (!TryGetPath(points.Room, out count))
            {
                Require.Grown(points.Grow(count));
            }
            points.Fill(count);
            return points.AsSpan();
        }

        /// <summary>
        /// Reads an agent's position and each point at which its path on this surface turns.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetPath(Span<Vec3> points, out int count)
        {
            count = 0;
            bool fitted;
            fixed (Vec3* pointsPointer = points)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_agent_get_path(World.Id, Id, pointsPointer, points.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>Reads the link that an agent is on.</summary>
        public LinkProgress GetLinkProgress()
        {
            LinkProgress progressValue = default;
            Library.Check(Imports.wf_agent_get_link_progress(World.Id, Id, &progressValue, sizeof(LinkProgress)), owner);
            return progressValue;
        }

        /// <summary>Puts an agent that is on a link at its far end.</summary>
        public void FinishLink()
        {
            Library.Check(Imports.wf_agent_finish_link(World.Id, Id), owner);
        }
    }

    public unsafe partial struct AgentBatches
    {
        /// <summary>Removes agents. None may be listed twice.</summary>
        public void Remove(ReadOnlySpan<AgentId> agents)
        {
            fixed (AgentId* agentsPointer = agents)
            {
                Library.Check(Imports.wf_agents_remove(World.Id, agentsPointer, agents.Length), owner);
            }
        }

        /// <summary>Reads the state of each agent.</summary>
        public void GetStates(ReadOnlySpan<AgentId> agents, Span<AgentState> states)
        {
            Require.Room(states.Length, nameof(states), agents.Length, nameof(agents));
            fixed (AgentId* agentsPointer = agents)
            fixed (AgentState* statesPointer = states)
            {
                Library.Check(Imports.wf_agents_get_states(World.Id, agentsPointer, agents.Length, statesPointer), owner);
            }
        }

        /// <summary>
        /// Reads parts of each agent's state into arrays of their own. Any of the three may be
        /// empty.
        /// </summary>
        public void GetMotion(ReadOnlySpan<AgentId> agents, Span<Vec3> positions = default, Span<Vec3> velocities = default, Span<Vec3> headings = default)
        {
            if (!positions.IsEmpty) Require.Room(positions.Length, nameof(positions), agents.Length, nameof(agents));
            if (!velocities.IsEmpty) Require.Room(velocities.Length, nameof(velocities), agents.Length, nameof(agents));
            if (!headings.IsEmpty) Require.Room(headings.Length, nameof(headings), agents.Length, nameof(agents));
            Require.Apart<Vec3>(positions, nameof(positions), velocities, nameof(velocities));
            Require.Apart<Vec3>(positions, nameof(positions), headings, nameof(headings));
            Require.Apart<Vec3>(velocities, nameof(velocities), headings, nameof(headings));
            fixed (AgentId* agentsPointer = agents)
            fixed (Vec3* positionsPointer = positions)
            fixed (Vec3* velocitiesPointer = velocities)
            fixed (Vec3* headingsPointer = headings)
            {
                Library.Check(Imports.wf_agents_get_motion(World.Id, agentsPointer, agents.Length, positionsPointer, velocitiesPointer, headingsPointer), owner);
            }
        }

        /// <summary>
        /// Reads the velocity at which each agent really moves, relative to its surface. For an
        /// <c>ExternalBody</c> it is measured from <c>AgentBatches.SetPositions</c>, and differs
        /// from that of its state when something stops it.
        /// </summary>
        public void GetRealVelocities(ReadOnlySpan<AgentId> agents, Span<Vec3> velocities)
        {
            Require.Room(velocities.Length, nameof(velocities), agents.Length, nameof(agents));
            fixed (AgentId* agentsPointer = agents)
            fixed (Vec3* velocitiesPointer = velocities)
            {
                Library.Check(Imports.wf_agents_get_real_velocities(World.Id, agentsPointer, agents.Length, velocitiesPointer), owner);
            }
        }

        /// <summary>
        /// Reads the metres that each agent still has to go. They are always finite.
        /// </summary>
        public void GetRemainingDistances(ReadOnlySpan<AgentId> agents, Span<float> distances)
        {
            Require.Room(distances.Length, nameof(distances), agents.Length, nameof(agents));
            fixed (AgentId* agentsPointer = agents)
            fixed (float* distancesPointer = distances)
            {
                Library.Check(Imports.wf_agents_get_remaining_distances(World.Id, agentsPointer, agents.Length, distancesPointer), owner);
            }
        }

        /// <summary>
        /// Tells where the engine really put each agent. Unlike a warp it keeps the agent's
        /// velocity and path where it can. Too far from the mesh, the agent is off it.
        /// </summary>
        public void SetPositions(ReadOnlySpan<AgentId> agents, ReadOnlySpan<Vec3> positions)
        {
            Require.SameLength(positions.Length, nameof(positions), agents.Length, nameof(agents));
            fixed (AgentId* agentsPointer = agents)
            fixed (Vec3* positionsPointer = positions)
            {
                Library.Check(Imports.wf_agents_set_positions(World.Id, agentsPointer, agents.Length, positionsPointer), owner);
            }
        }

        /// <summary>
        /// Turns each agent to face along its heading, which must not be zero or vertical.
        /// </summary>
        public void SetHeadings(ReadOnlySpan<AgentId> agents, ReadOnlySpan<Vec3> headings)
        {
            Require.SameLength(headings.Length, nameof(headings), agents.Length, nameof(agents));
            fixed (AgentId* agentsPointer = agents)
            fixed (Vec3* headingsPointer = headings)
            {
                Library.Check(Imports.wf_agents_set_headings(World.Id, agentsPointer, agents.Length, headingsPointer), owner);
            }
        }
    }

    public unsafe partial struct Surface
    {
        /// <summary>
        /// Adds an idle agent to a surface that has a navmesh. With no ground near, it is off the
        /// mesh.
        /// </summary>
        public Agent AddAgent(Vec3 position, in AgentSettings settings)
        {
            AgentId agentValue = default;
            fixed (AgentSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_agent_add(World.Id, Id, position, settingsPointer, &agentValue), owner);
            }
            return new Agent(owner, agentValue);
        }

        /// <summary>
        /// Adds an idle agent to a surface that has a navmesh. With no ground near, it is off the
        /// mesh.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Agent AddAgent(Vec3 position)
            => AddAgent(position, Core.AgentSettings.Default);

        /// <summary>Adds an agent at each position, all with the same settings.</summary>
        public void AddAgents(ReadOnlySpan<Vec3> positions, in AgentSettings settings, Span<AgentId> agents)
        {
            Require.Room(agents.Length, nameof(agents), positions.Length, nameof(positions));
            fixed (Vec3* positionsPointer = positions)
            fixed (AgentSettings* settingsPointer = &settings)
            fixed (AgentId* agentsPointer = agents)
            {
                Library.Check(Imports.wf_agents_add(World.Id, Id, positionsPointer, positions.Length, settingsPointer, agentsPointer), owner);
            }
        }

        /// <summary>Adds an agent at each position, all with the same settings.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public void AddAgents(ReadOnlySpan<Vec3> positions, Span<AgentId> agents)
            => AddAgents(positions, Core.AgentSettings.Default, agents);
    }
}

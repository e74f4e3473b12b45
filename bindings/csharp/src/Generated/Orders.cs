// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>Where an agent is heading.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct AgentPlan
    {
        /// <summary>The goal of its order, or its own position if it has none.</summary>
        public Vec3 Goal;

        /// <summary>The point that it walks towards, or else its own position.</summary>
        public Vec3 NextCorner;

        /// <summary>
        /// The velocity that avoidance chose, before the limits on acceleration and turning.
        /// </summary>
        public Vec3 DesiredVelocity;

        private int isPending;

        /// <summary>
        /// If true, it waits for a path to this goal. It may still walk an earlier one.
        /// </summary>
        public bool IsPending
        {
            readonly get => isPending != 0;
            set => isPending = value ? 1 : 0;
        }

        private int isPartial;

        /// <summary>If true, its path ends short of the goal.</summary>
        public bool IsPartial
        {
            readonly get => isPartial != 0;
            set => isPartial = value ? 1 : 0;
        }
    }

    public unsafe partial struct Agent
    {
        /// <summary>
        /// Sends an agent to <c>goal</c>, across links to other surfaces if need be. It is cheap
        /// to call every step with a goal that moves.
        /// </summary>
        public void GoTo(Vec3 goal)
        {
            Library.Check(Imports.wf_agent_go_to(World.Id, Id, goal), owner);
        }

        /// <summary>
        /// Makes an agent chase something that the game moves, across links to other surfaces if
        /// need be. Call it again whenever that has moved, or in every step. The steps measure its
        /// velocity. A chaser sprints to stay faster than the target, and stops at its reach.
        /// </summary>
        public void ChasePosition(Vec3 target)
        {
            Library.Check(Imports.wf_agent_chase_position(World.Id, Id, target), owner);
        }

        /// <summary>
        /// As <c>Agent.ChasePosition</c>, for a game that knows the target's velocity relative to
        /// the surface that it stands on.
        /// </summary>
        public void ChasePoint(Vec3 target, Vec3 targetVelocity)
        {
            Library.Check(Imports.wf_agent_chase_point(World.Id, Id, target, targetVelocity), owner);
        }

        /// <summary>
        /// Makes an agent chase another, across links to other surfaces if need be, until it gets
        /// another order.
        /// </summary>
        public void ChaseAgent(AgentId target)
        {
            Library.Check(Imports.wf_agent_chase_agent(World.Id, Id, target), owner);
        }

        /// <summary>
        /// Sends an agent past 1 to 65,536 points of its surface in turn. It stops at the last,
        /// unless the flag <c>looped</c> is set.
        /// </summary>
        public void FollowRoute(ReadOnlySpan<Vec3> points, bool looped)
        {
            fixed (Vec3* pointsPointer = points)
            {
                Library.Check(Imports.wf_agent_follow_route(World.Id, Id, pointsPointer, points.Length, looped ? 1 : 0), owner);
            }
        }

        /// <summary>Drops an agent's order. It brakes and stays where it stops.</summary>
        public void CancelOrder()
        {
            Library.Check(Imports.wf_agent_cancel_order(World.Id, Id), owner);
        }

        /// <summary>
        /// Makes an agent brake and wait. It keeps its order, and takes new ones, until resumed.
        /// </summary>
        public void Stop()
        {
            Library.Check(Imports.wf_agent_stop(World.Id, Id), owner);
        }

        /// <summary>Lets a stopped agent go on.</summary>
        public void Resume()
        {
            Library.Check(Imports.wf_agent_resume(World.Id, Id), owner);
        }

        /// <summary>
        /// Puts an agent at <c>position</c> on its surface, at rest. It keeps its order.
        /// </summary>
        public void Warp(Vec3 position)
        {
            Library.Check(Imports.wf_agent_warp(World.Id, Id, position), owner);
        }

        /// <summary>
        /// Adds <c>velocity</c> to an agent, as a blow would. It fades at the agent's
        /// acceleration, and never takes it off the mesh.
        /// </summary>
        public void Push(Vec3 velocity)
        {
            Library.Check(Imports.wf_agent_push(World.Id, Id, velocity), owner);
        }

        /// <summary>
        /// Makes an agent move at exactly <c>velocity</c> in the next step, as far as walls allow,
        /// and go on from that speed. It avoids nobody in that step, and keeps its order.
        /// </summary>
        public void SetVelocity(Vec3 velocity)
        {
            Library.Check(Imports.wf_agent_set_velocity(World.Id, Id, velocity), owner);
        }

        /// <summary>
        /// Makes an agent wish for <c>velocity</c>, up to its top speed, whatever its order is. It
        /// still avoids others, keeps to the mesh, takes links and reports its arrival.
        /// </summary>
        public void Drive(Vec3 velocity)
        {
            Library.Check(Imports.wf_agent_drive(World.Id, Id, velocity), owner);
        }

        /// <summary>Ends <c>Agent.Drive</c>, so that the agent follows its order again.</summary>
        public void StopDriving()
        {
            Library.Check(Imports.wf_agent_stop_driving(World.Id, Id), owner);
        }

        /// <summary>Reads where an agent is heading, and how far its search has got.</summary>
        public AgentPlan GetPlan()
        {
            AgentPlan planValue = default;
            Library.Check(Imports.wf_agent_get_plan(World.Id, Id, &planValue, sizeof(AgentPlan)), owner);
            return planValue;
        }
    }

    public unsafe partial struct AgentBatches
    {
        /// <summary>Sends each agent to its goal.</summary>
        public void GoTo(ReadOnlySpan<AgentId> agents, ReadOnlySpan<Vec3> goals)
        {
            Require.SameLength(goals.Length, nameof(goals), agents.Length, nameof(agents));
            fixed (AgentId* agentsPointer = agents)
            fixed (Vec3* goalsPointer = goals)
            {
                Library.Check(Imports.wf_agents_go_to(World.Id, agentsPointer, agents.Length, goalsPointer), owner);
            }
        }
    }
}

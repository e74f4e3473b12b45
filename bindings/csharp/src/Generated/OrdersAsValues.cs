// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>What an order asks for.</summary>
    public enum OrderKind
    {
        /// <summary>It has no order, or has reached its goal or the end of its route.</summary>
        None = 0,

        /// <summary>It walks to <c>Goal</c>.</summary>
        GoTo = 1,

        /// <summary>It follows the points of <c>Agent.GetRoute</c>.</summary>
        Route = 2,

        /// <summary>It chases <c>Target</c>.</summary>
        ChaseAgent = 3,

        /// <summary>It chases something that was last at <c>Goal</c>.</summary>
        ChasePoint = 4,

        /// <summary>It follows <c>Field</c>.</summary>
        Field = 5,
    }

    /// <summary>
    /// What an agent has still to do. What its kind does not use is zero. Start from
    /// <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct AgentOrder
    {
        private int size;

        /// <summary>Default none.</summary>
        public OrderKind Kind;

        /// <summary>The agent that it chases.</summary>
        public AgentId Target;

        /// <summary>The field that it follows.</summary>
        public FlowFieldId Field;

        /// <summary>
        /// Where it walks to, or the point that it chases. For a route, the next point.
        /// </summary>
        public Vec3 Goal;

        /// <summary>That of the point that it chases, relative to the surface under that.</summary>
        public Vec3 Velocity;

        private int looped;

        /// <summary>If true, its route goes on from the last point to the first.</summary>
        public bool Looped
        {
            readonly get => looped != 0;
            set => looped = value ? 1 : 0;
        }

        private int reserved;
    }

    public unsafe partial struct Agent
    {
        /// <summary>Reads what is left of an agent's order.</summary>
        public AgentOrder GetOrder()
        {
            AgentOrder orderValue = default;
            Library.Check(Imports.wf_agent_get_order(World.Id, Id, &orderValue, sizeof(AgentOrder)), owner);
            return orderValue;
        }

        /// <summary>
        /// Reads an agent's route from the point that it is heading for. Those that it has passed
        /// come last if it loops, and else are left out. With any other order there are none.
        /// </summary>
        public ReadOnlySpan<Vec3> GetRoute(ResultList<Vec3> points)
        {
            Require.NotNull(points, nameof(points)).Clear();
            int count;
            while (!TryGetRoute(points.Room, out count))
            {
                Require.Grown(points.Grow(count));
            }
            points.Fill(count);
            return points.AsSpan();
        }

        /// <summary>
        /// Reads an agent's route from the point that it is heading for. Those that it has passed
        /// come last if it loops, and else are left out. With any other order there are none.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetRoute(Span<Vec3> points, out int count)
        {
            count = 0;
            bool fitted;
            fixed (Vec3* pointsPointer = points)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_agent_get_route(World.Id, Id, pointsPointer, points.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>
        /// Gives an agent an order, as the call for that kind does. Only a route uses
        /// <c>points</c>.
        /// </summary>
        public void SetOrder(in AgentOrder order, ReadOnlySpan<Vec3> points)
        {
            fixed (AgentOrder* orderPointer = &order)
            fixed (Vec3* pointsPointer = points)
            {
                Library.Check(Imports.wf_agent_set_order(World.Id, Id, orderPointer, pointsPointer, points.Length), owner);
            }
        }
    }

    public unsafe partial struct AgentOrder
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static AgentOrder Default
        {
            get
            {
                Library.EnsureLoaded();
                AgentOrder orderValue = default;
                Library.Check(Imports.wf_default_order(&orderValue, sizeof(AgentOrder)));
                return orderValue;
            }
        }
    }
}

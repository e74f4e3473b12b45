// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>How a node of a running brain stands.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct NodeState
    {
        private int running;

        /// <summary>If true, it is running.</summary>
        public bool Running
        {
            readonly get => running != 0;
            set => running = value ? 1 : 0;
        }

        /// <summary>
        /// For a running machine, the node that is its present state; otherwise
        /// <c>Constants.None</c>.
        /// </summary>
        public int State;

        private int hasScore;

        /// <summary>If true, it is a child of a utility.</summary>
        public bool HasScore
        {
            readonly get => hasScore != 0;
            set => hasScore = value ? 1 : 0;
        }

        /// <summary>Its score when that last ticked, without inertia.</summary>
        public float Score;

        private fixed int reserved[2];
    }

    public unsafe partial struct Brain
    {
        /// <summary>
        /// The innermost running node, or <c>Constants.None</c>. Of a parallel's children it takes
        /// the first.
        /// </summary>
        public int GetActiveNode()
        {
            int nodeValue = default;
            Library.Check(Imports.wf_brain_get_active_node(World.Id, Id, &nodeValue), owner);
            return nodeValue;
        }

        /// <summary>
        /// The names from the root to the active node, such as "guard &gt; hunt &gt; chase".
        /// </summary>
        public string GetActivePath()
        {
            var textBytes = new ResultList<byte>(Utf8.Room);
            int count;
            string text;
            while (!TryGetActivePath(textBytes.Room, out count))
            {
                Require.Grown(textBytes.Grow(count));
            }
            text = Utf8.Decode(textBytes.Fill(count));
            return text;
        }

        /// <summary>
        /// The names from the root to the active node, such as "guard &gt; hunt &gt; chase".
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        private bool TryGetActivePath(Span<byte> text, out int count)
        {
            count = 0;
            bool fitted;
            fixed (byte* textPointer = text)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_get_active_path(World.Id, Id, textPointer, text.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>
        /// The running nodes as an indented text, with their states, scores and plans. It is for
        /// people, and its form may change.
        /// </summary>
        public string Describe()
        {
            var textBytes = new ResultList<byte>(Utf8.Room);
            int count;
            string text;
            while (!TryDescribe(textBytes.Room, out count))
            {
                Require.Grown(textBytes.Grow(count));
            }
            text = Utf8.Decode(textBytes.Fill(count));
            return text;
        }

        /// <summary>
        /// The running nodes as an indented text, with their states, scores and plans. It is for
        /// people, and its form may change.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        private bool TryDescribe(Span<byte> text, out int count)
        {
            count = 0;
            bool fitted;
            fixed (byte* textPointer = text)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_describe(World.Id, Id, textPointer, text.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>How every node stands, in the order of their indices.</summary>
        public ReadOnlySpan<NodeState> GetNodeStates(ResultList<NodeState> states)
        {
            Require.NotNull(states, nameof(states)).Clear();
            int count;
            while (!TryGetNodeStates(states.Room, out count))
            {
                Require.Grown(states.Grow(count));
            }
            states.Fill(count);
            return states.AsSpan();
        }

        /// <summary>How every node stands, in the order of their indices.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetNodeStates(Span<NodeState> states, out int count)
        {
            count = 0;
            bool fitted;
            fixed (NodeState* statesPointer = states)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_get_node_states(World.Id, Id, statesPointer, states.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>
        /// The nodes that a running "goap" or "htn" has left to run, from the present one on.
        /// There are at most 64, and none for any other node.
        /// </summary>
        public ReadOnlySpan<int> GetPlan(int planner, ResultList<int> steps)
        {
            Require.NotNull(steps, nameof(steps)).Clear();
            int count;
            while (!TryGetPlan(planner, steps.Room, out count))
            {
                Require.Grown(steps.Grow(count));
            }
            steps.Fill(count);
            return steps.AsSpan();
        }

        /// <summary>
        /// The nodes that a running "goap" or "htn" has left to run, from the present one on.
        /// There are at most 64, and none for any other node.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetPlan(int planner, Span<int> steps, out int count)
        {
            count = 0;
            bool fitted;
            fixed (int* stepsPointer = steps)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_get_plan(World.Id, Id, planner, stepsPointer, steps.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>
        /// Starts or stops recording a brain's results and transitions for <c>Brain.GetReport</c>.
        /// That changes nothing that the brain does, and is no part of a snapshot.
        /// </summary>
        public void Watch(bool enabled)
        {
            Library.Check(Imports.wf_brain_watch(World.Id, Id, enabled ? 1 : 0), owner);
        }

        /// <summary>
        /// All that a debugger shows of a brain, as JSON: see docs/brains.md. Of its timeline it
        /// has the moments from the number <c>since</c> on.
        /// </summary>
        public string GetReport(int since)
        {
            var textBytes = new ResultList<byte>(Utf8.Room);
            int count;
            string text;
            while (!TryGetReport(since, textBytes.Room, out count))
            {
                Require.Grown(textBytes.Grow(count));
            }
            text = Utf8.Decode(textBytes.Fill(count));
            return text;
        }

        /// <summary>
        /// All that a debugger shows of a brain, as JSON: see docs/brains.md. Of its timeline it
        /// has the moments from the number <c>since</c> on.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        private bool TryGetReport(int since, Span<byte> text, out int count)
        {
            count = 0;
            bool fitted;
            fixed (byte* textPointer = text)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_brain_get_report(World.Id, Id, since, textPointer, text.Length, countPointer), owner);
            }
            return fitted;
        }
    }
}

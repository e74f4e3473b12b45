// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>
    /// What happened to an agent. Skip kinds that you do not know: a later release may add
    /// some.
    /// </summary>
    public enum EventKind
    {
        /// <summary>
        /// It reached its goal, the end of its route, or the target that it chases.
        /// </summary>
        Arrived = 0,

        /// <summary>Its status became blocked.</summary>
        Blocked = 1,

        /// <summary>
        /// Its goal is off the mesh, cannot be reached, or was an agent that is gone.
        /// </summary>
        PathFailed = 2,

        /// <summary>It is at the start of a link.</summary>
        LinkReached = 3,

        /// <summary>It is at the end of a link.</summary>
        LinkCrossed = 4,

        /// <summary>It left the mesh.</summary>
        OffMesh = 5,
    }

    /// <summary>An event of the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct WorldEvent
    {
        /// <summary>To whom it happened.</summary>
        public AgentId Agent;

        /// <summary>Its kind.</summary>
        public EventKind Kind;

        private fixed int reserved[5];
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Reads the events of the last step. They can be read any number of times until the next.
        /// </summary>
        public ReadOnlySpan<WorldEvent> GetEvents(ResultList<WorldEvent> events)
        {
            Require.NotNull(events, nameof(events)).Clear();
            int count;
            while (!TryGetEvents(events.Room, out count))
            {
                Require.Grown(events.Grow(count));
            }
            events.Fill(count);
            return events.AsSpan();
        }

        /// <summary>
        /// Reads the events of the last step. They can be read any number of times until the next.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetEvents(Span<WorldEvent> events, out int count)
        {
            count = 0;
            bool fitted;
            fixed (WorldEvent* eventsPointer = events)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_world_get_events(Id, eventsPointer, events.Length, countPointer), this);
            }
            return fitted;
        }
    }
}

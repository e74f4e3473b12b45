// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>How a group stands.</summary>
    public enum FormationShape
    {
        /// <summary>Side by side.</summary>
        Line = 0,

        /// <summary>One behind another.</summary>
        Column = 1,

        /// <summary>One in front, and one more in each rank behind.</summary>
        Wedge = 2,

        /// <summary>Ranks of equal width.</summary>
        Box = 3,

        /// <summary>Round the centre, which stays free.</summary>
        Ring = 4,
    }

    /// <summary>A shape and its measures. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Formation
    {
        private int size;

        /// <summary>Default box.</summary>
        public FormationShape Shape;

        /// <summary>Metres between the centres of neighbours. Default 1.5.</summary>
        public float Spacing;

        /// <summary>
        /// The most slots in a rank. Zero, the default, leaves a line or a wedge unlimited, a
        /// column in single file and a box square.
        /// </summary>
        public int Width;

        /// <summary>
        /// Metres. Those who do not fit on a ring form further rings outside it. Zero, the
        /// default, makes one ring just large enough.
        /// </summary>
        public float RingRadius;
    }

    public unsafe partial struct AgentBatches
    {
        /// <summary>
        /// Sends agents of one surface to the slots of a formation round <c>goal</c>, and writes
        /// the slot of each unless <c>slots</c> is empty. A <c>facing</c> of zero means the
        /// direction of travel. The spacing is at least 2.2 times the largest radius. A slot that
        /// falls in a wall moves to free ground by the others; the call is refused if there is no
        /// room for all.
        /// </summary>
        public void MoveGroup(ReadOnlySpan<AgentId> agents, Vec3 goal, Vec3 facing, in Formation formation, Span<Vec3> slots = default)
        {
            if (!slots.IsEmpty) Require.Room(slots.Length, nameof(slots), agents.Length, nameof(agents));
            fixed (AgentId* agentsPointer = agents)
            fixed (Formation* formationPointer = &formation)
            fixed (Vec3* slotsPointer = slots)
            {
                Library.Check(Imports.wf_agents_move_group(World.Id, agentsPointer, agents.Length, goal, facing, formationPointer, slotsPointer), owner);
            }
        }
    }

    public unsafe partial struct Formation
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static Formation Default
        {
            get
            {
                Library.EnsureLoaded();
                Formation formationValue = default;
                Library.Check(Imports.wf_default_formation(&formationValue, sizeof(Formation)));
                return formationValue;
            }
        }

        /// <summary>
        /// Fills <c>slots</c> with places round <c>centre</c> on open ground, front rank or inner
        /// ring first. A <c>facing</c> of zero means +z. It needs no world.
        /// </summary>
        public readonly void LayOut(Vec3 centre, Vec3 facing, Span<Vec3> slots)
        {
            Library.EnsureLoaded();
            var self = this;
            fixed (Vec3* slotsPointer = slots)
            {
                Library.Check(Imports.wf_formation_lay_out(&self, centre, facing, slotsPointer, slots.Length));
            }
        }

        /// <summary>
        /// Writes, for each position, the index of its slot, so that ways do not cross needlessly.
        /// </summary>
        public static void AssignSlots(ReadOnlySpan<Vec3> positions, ReadOnlySpan<Vec3> slots, Span<int> assigned)
        {
            Library.EnsureLoaded();
            Require.SameLength(slots.Length, nameof(slots), positions.Length, nameof(positions));
            Require.Room(assigned.Length, nameof(assigned), positions.Length, nameof(positions));
            fixed (Vec3* positionsPointer = positions)
            fixed (Vec3* slotsPointer = slots)
            fixed (int* assignedPointer = assigned)
            {
                Library.Check(Imports.wf_formation_assign_slots(positionsPointer, slotsPointer, positions.Length, assignedPointer));
            }
        }
    }
}

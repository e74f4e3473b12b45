// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public static partial class Constants
    {
        /// <summary>The mask of every topic.</summary>
        public const int AllTopics = -1;
    }

    /// <summary>What a shape shows.</summary>
    public enum Topic
    {
        /// <summary>The polygons of the navmesh, as triangles.</summary>
        Ground = 0,

        /// <summary>Its walls.</summary>
        Walls = 1,

        /// <summary>The edges between its polygons.</summary>
        Edges = 2,

        /// <summary>Links, with a head at each end that they lead to.</summary>
        Links = 3,

        /// <summary>The bodies of agents and blockers, and keep-out rings.</summary>
        Radii = 4,

        /// <summary>The way that each agent has left to go.</summary>
        Paths = 5,

        /// <summary>The edges that each agent is to cross.</summary>
        Corridors = 6,

        /// <summary>Each agent's goal, with its arrival radius.</summary>
        Targets = 7,

        /// <summary>Where each body would be in a second.</summary>
        Velocities = 8,

        /// <summary>
        /// The forces of steering behaviours, and the velocity that avoidance chose for each
        /// agent.
        /// </summary>
        Forces = 9,

        /// <summary>The feeler rays of steering bodies.</summary>
        Feelers = 10,

        /// <summary>The blocked and dear cells of cost grids, as triangles.</summary>
        GridCosts = 11,

        /// <summary>The outlines of footprints.</summary>
        Footprints = 12,

        /// <summary>The direction that each field gives, with its lane and goals.</summary>
        Flow = 13,

        /// <summary>The outlines of occluders that can move.</summary>
        Occluders = 14,

        /// <summary>Each sensor's field of view.</summary>
        Cones = 15,

        /// <summary>How far each sensor sees and hears.</summary>
        Ranges = 16,

        /// <summary>From each sensor to the targets that it sees.</summary>
        SightLines = 17,

        /// <summary>Where each sensor last knew a target to be.</summary>
        Memories = 18,

        /// <summary>The cells of influence maps, as triangles shaded by value.</summary>
        Influence = 19,

        /// <summary>The candidates of a position query, shaded by score.</summary>
        Scores = 20,
    }

    /// <summary>A line to draw.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct DebugLine
    {
        /// <summary>Its start.</summary>
        public Vec3 Start;

        /// <summary>Its end.</summary>
        public Vec3 End;

        /// <summary>Its topic.</summary>
        public Topic Topic;

        /// <summary>Red, green, blue and opacity that tell its topic from the others.</summary>
        public Colour Colour;
    }

    /// <summary>A triangle to draw. It faces up in the standard winding.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct DebugTriangle
    {
        /// <summary>Its a.</summary>
        public Vec3 A;

        /// <summary>Its b.</summary>
        public Vec3 B;

        /// <summary>Its c.</summary>
        public Vec3 C;

        /// <summary>Its topic.</summary>
        public Topic Topic;

        /// <summary>Red, green, blue and opacity.</summary>
        public Colour Colour;
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Reads the shapes of every surface's agents, and of its navmesh and links for
        /// <c>agentType</c>.
        /// </summary>
        public void Draw(int topics, int agentType, ResultList<DebugLine> lines, ResultList<DebugTriangle> triangles)
        {
            Require.NotNull(lines, nameof(lines)).Clear();
            int lineCount;
            Require.NotNull(triangles, nameof(triangles)).Clear();
            int triangleCount;
            while (!TryDraw(topics, agentType, lines.Room, out lineCount, triangles.Room, out triangleCount))
            {
                Require.Grown(lines.Grow(lineCount) | triangles.Grow(triangleCount));
            }
            lines.Fill(lineCount);
            triangles.Fill(triangleCount);
        }

        /// <summary>
        /// Reads the shapes of every surface's agents, and of its navmesh and links for
        /// <c>agentType</c>.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryDraw(int topics, int agentType, Span<DebugLine> lines, out int lineCount, Span<DebugTriangle> triangles, out int triangleCount)
        {
            lineCount = 0;
            triangleCount = 0;
            bool fitted;
            fixed (DebugLine* linesPointer = lines)
            fixed (int* lineCountPointer = &lineCount)
            fixed (DebugTriangle* trianglesPointer = triangles)
            fixed (int* triangleCountPointer = &triangleCount)
            {
                fitted = Library.Fitted(Imports.wf_world_draw(Id, topics, agentType, linesPointer, lines.Length, lineCountPointer, trianglesPointer, triangles.Length, triangleCountPointer), this);
            }
            return fitted;
        }
    }
}

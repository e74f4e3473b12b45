// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public static partial class Constants
    {
        /// <summary>In place of a behaviour's range: the default of its kind.</summary>
        public const int DefaultRange = -1;
    }

    /// <summary>
    /// A way to steer. Each says what the range means to it, and its default. Those up to
    /// alignment want a velocity, the next three push, and the last two correct the course
    /// that the others set.
    /// </summary>
    public enum SteeringBehaviourKind
    {
        /// <summary>Heads for the target at top speed. The range is unused.</summary>
        Seek = 0,

        /// <summary>Runs from the threat while that is within range. Default unlimited.</summary>
        Flee = 1,

        /// <summary>
        /// Stops at the target, slowing evenly from the range inward. At the default, 0, it brakes
        /// as late as it can.
        /// </summary>
        Arrive = 2,

        /// <summary>
        /// Heads for where it can meet the target, at most the range ahead of it. Default 10.
        /// </summary>
        Pursue = 3,

        /// <summary>
        /// Runs from where the threat will be, while that is within range now. Default unlimited.
        /// </summary>
        Evade = 4,

        /// <summary>
        /// Roams at top speed in bends whose radius is at least the range. Default 2.
        /// </summary>
        Wander = 5,

        /// <summary>
        /// Passes within range of each point of its path in turn, and stops at the last unless the
        /// path is looped. Default 0.5.
        /// </summary>
        FollowPath = 6,

        /// <summary>
        /// Matches the mean velocity of the bodies whose rims are within range of its own. Default
        /// 3.
        /// </summary>
        Alignment = 7,

        /// <summary>Is drawn to the mean position of the bodies within range. Default 3.</summary>
        Cohesion = 8,

        /// <summary>
        /// Is pushed from each body within range, by its top speed times <c>range / gap - 1</c>.
        /// Default 1.
        /// </summary>
        Separation = 9,

        /// <summary>
        /// Is pushed likewise from each shape, and from the nearest supplied hit. Default 1.
        /// </summary>
        Repulsion = 10,

        /// <summary>
        /// Follows a wall that its feelers find in its way, with the range as the gap, until it
        /// can take up its course again. Default 0.5.
        /// </summary>
        Feelers = 11,

        /// <summary>
        /// Swerves from bodies that it would hit, as <c>Steering.Avoid</c> does. The range is
        /// unused.
        /// </summary>
        AvoidNeighbours = 12,
    }

    /// <summary>The kinds of <c>SteeringShape</c>.</summary>
    public enum SteeringShapeKind
    {
        /// <summary>A pillar: <c>Position</c> and <c>Radius</c>.</summary>
        Circle = 0,

        /// <summary>A box: <c>Position</c>, <c>HalfExtents</c> and <c>Yaw</c>.</summary>
        Box = 1,

        /// <summary>
        /// A wall of no thickness from <c>Position</c> to <c>End</c>, solid from both sides.
        /// </summary>
        Wall = 2,
    }

    /// <summary>
    /// A disc that is steered. The game owns it, and may change any field between calls. Start
    /// from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SteeringBody
    {
        private int size;

        /// <summary>The index of the path that it follows. Default 0.</summary>
        public int Path;

        /// <summary>With the body's index, this decides how it wanders. Default 0.</summary>
        public ulong Seed;

        /// <summary>Its centre.</summary>
        public Vec3 Position;

        /// <summary>Metres per second.</summary>
        public Vec3 Velocity;

        /// <summary>
        /// The way it faces, at any length. Zero, the default, means along its velocity, or else
        /// +z.
        /// </summary>
        public Vec3 Heading;

        /// <summary>Metres. Default 0.5.</summary>
        public float Radius;

        /// <summary>
        /// Bodies further apart in height than the taller one ignore each other. Default 2.
        /// </summary>
        public float Height;

        /// <summary>Others go round a body whose top speed is zero.</summary>
        public Locomotion Locomotion;

        /// <summary>
        /// The largest blended force, in metres per second. By default there is no limit.
        /// </summary>
        public float MaxForce;

        /// <summary>What it seeks, arrives at or pursues.</summary>
        public Vec3 Target;

        /// <summary>Metres per second, for pursuit.</summary>
        public Vec3 TargetVelocity;

        /// <summary>What it flees or evades.</summary>
        public Vec3 Threat;

        /// <summary>Metres per second, for evasion.</summary>
        public Vec3 ThreatVelocity;

        /// <summary>
        /// Metres from its target, or the end of its path, that count as there. Default 0.1.
        /// </summary>
        public float ArrivalRadius;

        /// <summary>
        /// The point of its path that it is heading for. Set it to 0 for a new path.
        /// </summary>
        public int Waypoint;

        private fixed int memory[40];
    }

    /// <summary>One entry in the list that steers a batch. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SteeringBehaviour
    {
        private int size;

        /// <summary>Default seek.</summary>
        public SteeringBehaviourKind Kind;

        /// <summary>
        /// Multiplies its force; from 0, which turns it off, to 1,000. Default 1.
        /// </summary>
        public float Weight;

        /// <summary>Metres. Default <c>Constants.DefaultRange</c>.</summary>
        public float Range;
    }

    /// <summary>
    /// Something that bodies steer round, of unlimited height. By default all is zero. Start
    /// from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SteeringShape
    {
        private int size;

        /// <summary>Its kind.</summary>
        public SteeringShapeKind Kind;

        /// <summary>Its middle, or the start of a wall.</summary>
        public Vec3 Position;

        /// <summary>Its end.</summary>
        public Vec3 End;

        /// <summary>Metres along its own x and z; y is unused.</summary>
        public Vec3 HalfExtents;

        /// <summary>Degrees. A positive yaw turns +z towards +x.</summary>
        public float Yaw;

        /// <summary>Metres.</summary>
        public float Radius;
    }

    public unsafe partial struct SteeringBehaviour
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static SteeringBehaviour Default
        {
            get
            {
                Library.EnsureLoaded();
                SteeringBehaviour behaviourValue = default;
                Library.Check(Imports.wf_default_behaviour(&behaviourValue, sizeof(SteeringBehaviour)));
                return behaviourValue;
            }
        }
    }

    public unsafe partial struct SteeringBody
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static SteeringBody Default
        {
            get
            {
                Library.EnsureLoaded();
                SteeringBody bodyValue = default;
                Library.Check(Imports.wf_default_body(&bodyValue, sizeof(SteeringBody)));
                return bodyValue;
            }
        }
    }

    public unsafe partial struct SteeringShape
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static SteeringShape Default
        {
            get
            {
                Library.EnsureLoaded();
                SteeringShape shapeValue = default;
                Library.Check(Imports.wf_default_steering_shape(&shapeValue, sizeof(SteeringShape)));
                return shapeValue;
            }
        }
    }
}

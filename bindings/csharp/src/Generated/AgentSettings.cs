// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>How heading and travel relate.</summary>
    public enum Movement
    {
        /// <summary>The body travels in any direction, and its heading follows.</summary>
        Free = 0,

        /// <summary>
        /// The heading turns first, and the body travels along it with no sideways slip.
        /// </summary>
        HeadingFirst = 1,
    }

    /// <summary>
    /// How much work a step spends on an agent. Lower it for those that the player is far
    /// from.
    /// </summary>
    public enum Detail
    {
        /// <summary>All that agents do.</summary>
        Full = 0,

        /// <summary>It looks ahead a third as often, so it swerves later.</summary>
        Reduced = 1,

        /// <summary>It only follows its path, and avoids nobody. Others go round it.</summary>
        Minimal = 2,
    }

    /// <summary>What a body can do.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Locomotion
    {
        /// <summary>Default free.</summary>
        public Movement Movement;

        /// <summary>Metres per second. Default 3.5.</summary>
        public float MaxSpeed;

        /// <summary>
        /// Metres per second squared, for speeding up, braking and free turns. Default 20.
        /// </summary>
        public float MaxAcceleration;

        /// <summary>The ceiling on turning, in degrees per second. Default 720.</summary>
        public float MaxYawRate;

        /// <summary>
        /// Degrees per second that a heading-first body can turn however slow it is. Default 90.
        /// </summary>
        public float PivotRate;

        /// <summary>
        /// Metres. The arc that a heading-first body holds at speed; zero for none. Default 0.
        /// </summary>
        public float MinimumTurnRadius;
    }

    /// <summary>One agent's body and manners. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct AgentSettings
    {
        private int size;

        /// <summary>
        /// Which navmesh it walks on: the index of its size in the bake. Default 0.
        /// </summary>
        public int AgentType;

        /// <summary>What others keep clear of. Default 0.5.</summary>
        public float Radius;

        /// <summary>
        /// Agents further apart in height than this ignore each other. Default 2.
        /// </summary>
        public float Height;

        /// <summary>Its locomotion.</summary>
        public Locomotion Locomotion;

        /// <summary>Its search.</summary>
        public Search Search;

        /// <summary>
        /// It stops this far from its goal, or from the body of an agent that it chases. Default
        /// 0.1.
        /// </summary>
        public float ArrivalRadius;

        /// <summary>
        /// It heads for the next point of a route from this far away. The radius in effect is
        /// always above the arrival radius and the turning radius. Default 0.5.
        /// </summary>
        public float WaypointRadius;

        /// <summary>
        /// How far a goal may move out of the corridor before a new search. Default 1.
        /// </summary>
        public float ReplanDistance;

        /// <summary>
        /// A chaser goes at least this many times as fast as its target. Default 1.15.
        /// </summary>
        public float SprintRatio;

        /// <summary>But no more than this many times its own top speed. Default 1.5.</summary>
        public float SprintLimit;

        /// <summary>
        /// From 0 to 255. Agents give way to those with a higher priority. Default 50.
        /// </summary>
        public int Priority;

        /// <summary>A bit for each avoidance layer that it is on. Default 1.</summary>
        public int Layers;

        /// <summary>The layers that it avoids. Default all.</summary>
        public int AvoidedLayers;

        private int locked;

        /// <summary>If true, it never moves, and others plan round it. Default false.</summary>
        public bool Locked
        {
            readonly get => locked != 0;
            set => locked = value ? 1 : 0;
        }

        private int manualLinks;

        /// <summary>
        /// If true, it waits at each link until <c>Agent.FinishLink</c>. Default false.
        /// </summary>
        public bool ManualLinks
        {
            readonly get => manualLinks != 0;
            set => manualLinks = value ? 1 : 0;
        }

        private int externalBody;

        /// <summary>
        /// If true, the engine moves the body. A step only sets the velocity, and the game hands
        /// the real position back with <c>AgentBatches.SetPositions</c>. Default false.
        /// </summary>
        public bool ExternalBody
        {
            readonly get => externalBody != 0;
            set => externalBody = value ? 1 : 0;
        }

        private int brakes;

        /// <summary>
        /// If true, it slows down for its goal. If not, it arrives at full speed. Default true.
        /// </summary>
        public bool Brakes
        {
            readonly get => brakes != 0;
            set => brakes = value ? 1 : 0;
        }

        private int keepsRadius;

        /// <summary>
        /// If true, it also keeps its radius from walls and ledges, and takes only gaps that it
        /// fits. If not, it keeps what its navmesh was made for, or <c>Clearance</c>. Default
        /// true.
        /// </summary>
        public bool KeepsRadius
        {
            readonly get => keepsRadius != 0;
            set => keepsRadius = value ? 1 : 0;
        }

        /// <summary>
        /// Metres that it keeps from walls and ledges whatever its radius is. Default 0.
        /// </summary>
        public float Clearance;

        private int reroutes;

        /// <summary>
        /// If true, it takes another way when that is quicker than a queue. Default true.
        /// </summary>
        public bool Reroutes
        {
            readonly get => reroutes != 0;
            set => reroutes = value ? 1 : 0;
        }

        /// <summary>Default full.</summary>
        public Detail Detail;
    }

    public unsafe partial struct AgentSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static AgentSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                AgentSettings settingsValue = default;
                Library.Check(Imports.wf_default_agent_settings(&settingsValue, sizeof(AgentSettings)));
                return settingsValue;
            }
        }
    }
}

// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>
    /// How a world uses threads, and how much work it gives to a step. Start from
    /// <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct WorldSettings
    {
        private int size;

        /// <summary>
        /// Threads besides the caller's, up to 256. With none, the default, a job runs when it is
        /// started. Results do not depend on the number, but see <c>Lockstep</c> for when jobs
        /// take effect.
        /// </summary>
        public int WorkerThreads;

        private int lockstep;

        /// <summary>
        /// True for lockstep games: a job takes effect in a fixed step, which waits for it if it
        /// must. By default it takes effect as soon as it is seen to be finished.
        /// </summary>
        public bool Lockstep
        {
            readonly get => lockstep != 0;
            set => lockstep = value ? 1 : 0;
        }

        /// <summary>
        /// In lockstep, the steps from the start of a job to its effect. Default 1.
        /// </summary>
        public int LockstepDelay;

        /// <summary>
        /// The work that a step gives to automatic rebuilds and repairs, with no workers or in
        /// lockstep. What needs more is spread over steps. A unit is about a microsecond on a
        /// desktop processor, but it is counted and not timed. At least 1; default 2,000.
        /// </summary>
        public int WorkBudget;

        private int spreadJobs;

        /// <summary>If true, the jobs that the game starts come under the budget too.</summary>
        public bool SpreadJobs
        {
            readonly get => spreadJobs != 0;
            set => spreadJobs = value ? 1 : 0;
        }
    }

    /// <summary>The work of the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Statistics
    {
        /// <summary>The expansions of its searches.</summary>
        public ulong Expansions;

        /// <summary>Paths searched for.</summary>
        public int Searches;

        /// <summary>Agents still waiting for a search.</summary>
        public int Waiting;
    }

    public sealed unsafe partial class World
    {
        /// <summary>Makes an empty world, and starts its threads.</summary>
        public static World Create(in WorldSettings settings)
        {
            Library.EnsureLoaded();
            WorldId worldValue = default;
            fixed (WorldSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_world_create(settingsPointer, &worldValue));
            }
            return new World(worldValue);
        }

        /// <summary>Makes an empty world, and starts its threads.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public static World Create()
            => Create(Core.WorldSettings.Default);

        /// <summary>
        /// Lets finished jobs take effect, starts rebuilds for pending edits, and moves every
        /// agent on by <c>timeStep</c> seconds. A step over 0.1 s is taken in parts, and time
        /// beyond 1 s is dropped.
        /// </summary>
        public void Step(float timeStep)
        {
            Library.Check(Imports.wf_world_step(Id, timeStep), this);
        }

        /// <summary>Reads how many steps it has taken. A restore sets that back.</summary>
        public ulong GetTick()
        {
            ulong tickValue = default;
            Library.Check(Imports.wf_world_get_tick(Id, &tickValue), this);
            return tickValue;
        }

        /// <summary>Reads the work of the last step.</summary>
        public Statistics GetStatistics()
        {
            Statistics statisticsValue = default;
            Library.Check(Imports.wf_world_get_statistics(Id, &statisticsValue, sizeof(Statistics)), this);
            return statisticsValue;
        }

        /// <summary>
        /// A hash of the state of every layer, equal in two worlds that were given the same calls,
        /// on any platform. A later release may give another.
        /// </summary>
        public ulong GetStateHash()
        {
            ulong hashValue = default;
            Library.Check(Imports.wf_world_get_state_hash(Id, &hashValue), this);
            return hashValue;
        }
    }

    public unsafe partial struct WorldSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static WorldSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                WorldSettings settingsValue = default;
                Library.Check(Imports.wf_default_world_settings(&settingsValue, sizeof(WorldSettings)));
                return settingsValue;
            }
        }
    }
}

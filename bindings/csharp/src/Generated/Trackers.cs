// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>
    /// Measures the velocity of something that the game moves, such as a blocker or the target
    /// of a steering body. It is true even if that moves at another rate than the steps come.
    /// Start from all zeros, which is at rest wherever it is first seen.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Tracker
    {
        /// <summary>Metres per second, as a mean over about a fifth of a second.</summary>
        public Vec3 Velocity;

        private fixed int memory[10];
    }

    /// <summary>Measures how things move. It needs no world.</summary>
    public static unsafe partial class Trackers
    {
        /// <summary>
        /// Notes where it is after <c>timeStep</c> more seconds; call it once a step. A move at
        /// over <c>teleportSpeed</c> metres per second leaves it at rest. It needs no world.
        /// </summary>
        public static void Update(ref Tracker tracker, Vec3 position, float timeStep, float teleportSpeed)
        {
            Library.EnsureLoaded();
            fixed (Tracker* trackerPointer = &tracker)
            {
                Library.Check(Imports.wf_tracker_update(trackerPointer, position, timeStep, teleportSpeed));
            }
        }
    }
}

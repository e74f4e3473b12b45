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
}

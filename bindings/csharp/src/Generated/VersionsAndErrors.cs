// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public static partial class Constants
    {
        /// <summary>
        /// Changes only when programs built against an earlier header would break.
        /// </summary>
        public const int AbiMajor = 1;

        /// <summary>Grows with each release that adds to the ABI.</summary>
        public const int AbiMinor = 1;

        /// <summary>Bytes that hold any message of <c>WfLastError</c>.</summary>
        public const int MessageCapacity = 2048;
    }

    /// <summary>How a call ended.</summary>
    public enum Status
    {
        /// <summary>It did what was asked.</summary>
        Ok = 0,

        /// <summary>
        /// A pointer is null or misaligned, or a value is not finite, is out of range, or
        /// contradicts another.
        /// </summary>
        InvalidArgument = 1,

        /// <summary>A handle is null, stale, of another kind or from another world.</summary>
        InvalidHandle = 2,

        /// <summary>A buffer is too short. The count says what it needs.</summary>
        BufferTooSmall = 3,

        /// <summary>The request is past a documented limit, or memory ran out.</summary>
        LimitExceeded = 4,

        /// <summary>A bake found nothing to walk on. The message says why.</summary>
        EmptyBake = 5,

        /// <summary>The surface has no navmesh yet.</summary>
        NotBaked = 6,

        /// <summary>No navmesh lies within reach of a point.</summary>
        OffMesh = 7,

        /// <summary>The work was cancelled.</summary>
        Cancelled = 8,

        /// <summary>Stored data is truncated, corrupt or from a newer release.</summary>
        InvalidData = 9,

        /// <summary>The operating system refused a file or a thread.</summary>
        System = 10,

        /// <summary>A fault in Wayfold itself. Please report it.</summary>
        Internal = 11,

        /// <summary>
        /// An earlier fault in Wayfold left this world or steering in an unknown state. It can
        /// only be destroyed.
        /// </summary>
        FailedEarlier = 12,
    }
}

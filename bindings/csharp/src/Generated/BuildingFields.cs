// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>
    /// An authored route that followers join and keep to. Start from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct LaneSettings
    {
        private int size;

        /// <summary>
        /// Metres across it, within which no line is better than another. Default 4.
        /// </summary>
        public float Width;

        /// <summary>
        /// The footprint that it leads to. With null, the default, the goal is its last point.
        /// </summary>
        public FootprintId Destination;

        /// <summary>
        /// How many times dearer a metre is off the lane than on it, from 1 to 100. At 1 followers
        /// walk beside it; from about 2.5 they head straight for it. Default 2.
        /// </summary>
        public float Firmness;

        private int reserved;
    }

    public unsafe partial struct FlowField
    {
        /// <summary>
        /// Starts to build a field to whichever of 1 to 4,096 points is cheapest to reach. Dispose
        /// of the job; the build goes on.
        /// </summary>
        public Job StartToPoints(ReadOnlySpan<Vec3> goals)
        {
            JobId jobValue = default;
            fixed (Vec3* goalsPointer = goals)
            {
                Library.Check(Imports.wf_field_start_to_points(World.Id, Id, goalsPointer, goals.Length, &jobValue), owner);
            }
            return new Job(owner, jobValue);
        }

        /// <summary>
        /// Starts to build a field to the open ground in a footprint as it now stands, and if it
        /// blocks, the ground right round it. On a navmesh the goal is its centre. Dispose of the
        /// job; the build goes on.
        /// </summary>
        public Job StartToFootprint(FootprintId footprint)
        {
            JobId jobValue = default;
            Library.Check(Imports.wf_field_start_to_footprint(World.Id, Id, footprint, &jobValue), owner);
            return new Job(owner, jobValue);
        }

        /// <summary>
        /// Starts to build a field on a grid along a lane through 2 to 4,096 points. Dispose of
        /// the job; the build goes on.
        /// </summary>
        public Job StartAlongLane(ReadOnlySpan<Vec3> route, in LaneSettings settings)
        {
            JobId jobValue = default;
            fixed (Vec3* routePointer = route)
            fixed (LaneSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_field_start_along_lane(World.Id, Id, routePointer, route.Length, settingsPointer, &jobValue), owner);
            }
            return new Job(owner, jobValue);
        }

        /// <summary>
        /// Starts to build a field on a grid along a lane through 2 to 4,096 points. Dispose of
        /// the job; the build goes on.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Job StartAlongLane(ReadOnlySpan<Vec3> route)
            => StartAlongLane(route, Core.LaneSettings.Default);

        /// <summary>
        /// Starts to bring a field up to date with its ground, for a game that wants to wait for
        /// that or does not step. On a grid, only the part that the changes affect is worked out.
        /// Dispose of the job; the build goes on.
        /// </summary>
        public Job StartRepair()
        {
            JobId jobValue = default;
            Library.Check(Imports.wf_field_start_repair(World.Id, Id, &jobValue), owner);
            return new Job(owner, jobValue);
        }
    }

    public unsafe partial struct LaneSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static LaneSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                LaneSettings settingsValue = default;
                Library.Check(Imports.wf_default_lane_settings(&settingsValue, sizeof(LaneSettings)));
                return settingsValue;
            }
        }
    }
}

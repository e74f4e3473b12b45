// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>A point or a direction. Y is up.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Vec3
    {
        /// <summary>Its x.</summary>
        public float X;

        /// <summary>Its y.</summary>
        public float Y;

        /// <summary>Its z.</summary>
        public float Z;
    }

    /// <summary>A box along the world's axes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct WorldBounds
    {
        /// <summary>Its min.</summary>
        public Vec3 Min;

        /// <summary>Its max.</summary>
        public Vec3 Max;
    }

    /// <summary>A rotation, with unit length. (0, 0, 0, 1) is none.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Quat
    {
        /// <summary>Its x.</summary>
        public float X;

        /// <summary>Its y.</summary>
        public float Y;

        /// <summary>Its z.</summary>
        public float Z;

        /// <summary>Its w.</summary>
        public float W;
    }

    /// <summary>
    /// Where a surface stands. It maps the surface's local space to the world.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct RigidPose
    {
        /// <summary>Its position.</summary>
        public Vec3 Position;

        /// <summary>Its rotation.</summary>
        public Quat Rotation;
    }

    /// <summary>A box along a surface's own axes, relative to its origin.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct LocalBounds
    {
        /// <summary>Its min.</summary>
        public Vec3 Min;

        /// <summary>Its max.</summary>
        public Vec3 Max;
    }

    /// <summary>A point in plan view. Its y is the z of a <c>Vec3</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Vec2
    {
        /// <summary>Its x.</summary>
        public float X;

        /// <summary>Its y.</summary>
        public float Y;
    }

    /// <summary>From one point to another.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Segment
    {
        /// <summary>Its start.</summary>
        public Vec3 Start;

        /// <summary>Its end.</summary>
        public Vec3 End;
    }

    /// <summary>
    /// The columns of a matrix that places a shape in the world. It may scale, shear and
    /// mirror.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Affine
    {
        /// <summary>Its x axis.</summary>
        public Vec3 XAxis;

        /// <summary>Its y axis.</summary>
        public Vec3 YAxis;

        /// <summary>Its z axis.</summary>
        public Vec3 ZAxis;

        /// <summary>Its origin.</summary>
        public Vec3 Origin;
    }

    public unsafe partial struct LocalBounds
    {
        /// <summary>The world box round this one, for a surface at <c>pose</c>.</summary>
        public readonly WorldBounds ToWorld(in RigidPose pose)
        {
            Library.EnsureLoaded();
            var self = this;
            WorldBounds resultValue = default;
            fixed (RigidPose* posePointer = &pose)
            {
                Library.Check(Imports.wf_bounds_to_world(&self, posePointer, &resultValue));
            }
            return resultValue;
        }
    }

    public unsafe partial struct WorldBounds
    {
        /// <summary>The local box round this one, for a surface at <c>pose</c>.</summary>
        public readonly LocalBounds ToLocal(in RigidPose pose)
        {
            Library.EnsureLoaded();
            var self = this;
            LocalBounds resultValue = default;
            fixed (RigidPose* posePointer = &pose)
            {
                Library.Check(Imports.wf_bounds_to_local(&self, posePointer, &resultValue));
            }
            return resultValue;
        }
    }
}

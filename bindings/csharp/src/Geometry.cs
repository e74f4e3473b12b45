using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    // These have the layouts of UnityEngine's and System.Numerics' vectors, so MemoryMarshal.Cast turns a
    // span of one into a span of the other.

    public partial struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>Makes a vector.</summary>
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        /// <summary>Its length.</summary>
        public readonly float Length => MathF.Sqrt(X * X + Y * Y + Z * Z);

        /// <summary>The sum.</summary>
        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>The difference.</summary>
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>The vector scaled.</summary>
        public static Vec3 operator *(Vec3 a, float scale) => new Vec3(a.X * scale, a.Y * scale, a.Z * scale);

        /// <summary>Whether they are exactly equal.</summary>
        public static bool operator ==(Vec3 a, Vec3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;

        /// <summary>Whether they differ at all.</summary>
        public static bool operator !=(Vec3 a, Vec3 b) => !(a == b);

        /// <inheritdoc/>
        public readonly bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        /// <inheritdoc/>
        public override readonly bool Equals(object obj) => obj is Vec3 other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Vec2
    {
        /// <summary>Makes a point.</summary>
        public Vec2(float x, float y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct Quat
    {
        /// <summary>Makes a rotation.</summary>
        public Quat(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>No rotation.</summary>
        public static Quat Identity => new Quat(0, 0, 0, 1);
    }

    public partial struct RigidPose
    {
        /// <summary>Makes a pose.</summary>
        public RigidPose(Vec3 position, Quat rotation) => (Position, Rotation) = (position, rotation);

        /// <summary>At the origin, with no rotation.</summary>
        public static RigidPose Identity => new RigidPose(default, Quat.Identity);
    }

    public partial struct Affine
    {
        /// <summary>Makes a transform from the columns of its matrix.</summary>
        public Affine(Vec3 xAxis, Vec3 yAxis, Vec3 zAxis, Vec3 origin)
            => (XAxis, YAxis, ZAxis, Origin) = (xAxis, yAxis, zAxis, origin);

        /// <summary>Leaves a shape as it is.</summary>
        public static Affine Identity => At(default);

        /// <summary>Moves a shape to <paramref name="origin"/>, and nothing else.</summary>
        public static Affine At(Vec3 origin)
            => new Affine(new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1), origin);
    }

    public partial struct Segment
    {
        /// <summary>Makes a segment.</summary>
        public Segment(Vec3 start, Vec3 end) => (Start, End) = (start, end);
    }

    public partial struct WorldBounds
    {
        /// <summary>Makes a box from its lowest and highest corners.</summary>
        public WorldBounds(Vec3 min, Vec3 max) => (Min, Max) = (min, max);
    }

    public partial struct LocalBounds
    {
        /// <summary>Makes a box from its lowest and highest corners.</summary>
        public LocalBounds(Vec3 min, Vec3 max) => (Min, Max) = (min, max);
    }

    /// <summary>The colour of a debug shape, with the layout of UnityEngine's Color32.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Colour
    {
        /// <summary>From 0 to 255.</summary>
        public byte Red, Green, Blue, Opacity;
    }
}

using System;
using UnityEngine;

namespace Wayfold.Unity
{
    [Flags]
    internal enum Coupling
    {
        WritesPosition = 1,
        WritesRotation = 2,
        StandsUpright = 4,

        /// <summary>A 2D body keeps its depth, and its y axis is its front.</summary>
        Flat = 8,
        Moved = 16,
        Turned = 32,
        Rescaled = 64,
    }

    /// <summary>How an agent's feet and heading relate to its transform.</summary>
    internal struct Placement
    {
        /// <summary>The transform as it was last seen.</summary>
        public Vector3 Position;
        public Quaternion Rotation;

        /// <summary>The heading that the rotation was made from. While that holds, the game's own tilt stays.</summary>
        public Vector3 Heading;
        public Vector3 Up;
        public float Offset;

        /// <summary>The squared lengths of the transform's axes when its scale last applied.</summary>
        public Vector3 SquaredScale;
        public Coupling Flags;

        public readonly bool Has(Coupling flag) => (Flags & flag) != 0;

        public void Observe(Vector3 position, Quaternion rotation)
        {
            Flags |= (position.Equals(Position) ? 0 : Coupling.Moved) | (rotation.Equals(Rotation) ? 0 : Coupling.Turned);
            (Position, Rotation) = (position, rotation);
        }

        public static Vector3 SquaredScaleOf(Matrix4x4 toWorld) => new Vector3(
            ((Vector3)toWorld.GetColumn(0)).sqrMagnitude, ((Vector3)toWorld.GetColumn(1)).sqrMagnitude, ((Vector3)toWorld.GetColumn(2)).sqrMagnitude);

        public void ObserveScale(Matrix4x4 toWorld)
        {
            // Above the rounding that turning brings.
            const float Noticeable = 1e-4f;
            Vector3 now = SquaredScaleOf(toWorld);
            Flags |= (now - SquaredScale).sqrMagnitude > Noticeable * Noticeable * now.sqrMagnitude ? Coupling.Rescaled : 0;
        }

        public readonly Vector3 PositionAt(Vector3 feet) => feet + Up * (Has(Coupling.Flat) ? Vector3.Dot(Position - feet, Up) : Offset);

        public readonly Vector3 HeadingOf(Quaternion rotation) =>
            Vector3.ProjectOnPlane(rotation * (Has(Coupling.Flat) ? Vector3.up : Vector3.forward), Up).normalized;

        public readonly Quaternion RotationFor(Vector3 heading)
        {
            if (Has(Coupling.Flat))
            {
                return Quaternion.LookRotation(-Up, heading);
            }
            Vector3 up = Has(Coupling.StandsUpright) ? Up : Rotation * Vector3.up;
            Vector3 forward = Vector3.ProjectOnPlane(heading, up);
            return forward.sqrMagnitude > 1e-6f ? Quaternion.LookRotation(forward, up) : Rotation;
        }

        public readonly bool WantsPosition(Vector3 feet, out Vector3 position)
        {
            position = PositionAt(feet);
            return Has(Coupling.WritesPosition) && !position.Equals(Position);
        }

        public bool WantsRotation(Vector3 heading, out Quaternion rotation)
        {
            rotation = Rotation;
            if (!Has(Coupling.WritesRotation) || heading == Heading)
            {
                return false;
            }
            (rotation, Heading) = (RotationFor(heading), heading);
            return true;
        }
    }
}

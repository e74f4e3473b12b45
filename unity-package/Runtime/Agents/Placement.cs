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
        public Coupling Flags;

        public readonly bool Has(Coupling flag) => (Flags & flag) != 0;

        public void Observe(Vector3 position, Quaternion rotation)
        {
            Flags |= (position.Equals(Position) ? 0 : Coupling.Moved) | (rotation.Equals(Rotation) ? 0 : Coupling.Turned);
            (Position, Rotation) = (position, rotation);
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

using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    // Keeps the agent and its transform together, whichever of them moves.
    public sealed partial class WayfoldAgent
    {
        /// <summary>Reads its state after a change between steps, and moves the transform.</summary>
        private void Show()
        {
            if (row < 0)
            {
                return;
            }
            State = handle.GetState();
            if (Placement.WantsPosition(State.Position, out Vector3 position))
            {
                transform.position = position;
                Placement.Position = transform.position;
            }
        }

        private void ReadTransform()
        {
            if (row >= 0)
            {
                home.FollowTransform();
                Placement.Observe(transform.position, transform.rotation);
                TakeChanges(true);
            }
        }

        /// <summary>Tells the library what the game has done to the transform.</summary>
        private void TakeChanges(bool needsState)
        {
            ref Placement placement = ref Placement;
            bool hasMoved = placement.Has(Coupling.Moved) && (m_UpdatePosition || drive != null);
            bool hasTurned = placement.Has(Coupling.Turned) && m_UpdateRotation && drive == null;
            placement.Flags &= ~(Coupling.Moved | Coupling.Turned);
            if (home.HasMoved)
            {
                placement.Up = home.Up;
                if (needsState || hasMoved || hasTurned)
                {
                    State = handle.GetState();
                }
            }

            // A child of a moving surface has only been carried along, which the library has done too.
            float slack = home.HasMoved ? 1e-3f : 0;
            if (hasTurned && placement.HeadingOf(placement.Rotation) is Vector3 heading && heading != Vector3.zero)
            {
                if (Vector3.Distance(heading, State.Heading) > slack)
                {
                    handle.SetHeading(heading);
                }
                placement.Heading = heading;
            }
            if (hasMoved && FeetAt(placement.Position) is Vector3 feet && Vector3.Distance(feet, State.Position) > slack)
            {
                handle.SetPosition(feet);
                State = handle.GetState();
                FindGround();
            }
            else if (drive != null && !needsState && State.Status != AgentStatus.OnLink)
            {
                // That a body has not moved tells the library that something stops it.
                handle.SetPosition(FeetAt(placement.Position));
            }
        }

        /// <summary>Off its own surface, it may be on another.</summary>
        private void FindGround()
        {
            if (State.Status == AgentStatus.OffMesh && WayfoldWorld.Surfaces.Count > 1)
            {
                QuerySettings near = query;
                near.Search.SnapDistance = 0.75f * ScaledHeight;
                if (MeshQueries.Nearest(State.Position, near, out Vector3 ground) is WayfoldSurface other && other != home)
                {
                    MoveTo(other, ground);
                }
            }
        }

        private void MoveTo(WayfoldSurface destinationSurface, Vector3 feet)
        {
            if (destinationSurface == home)
            {
                handle.Warp(feet);
                State = handle.GetState();
                return;
            }
            Detach();
            Attach(destinationSurface, feet);
        }

        private void FaceAsTransform()
        {
            Placement.Heading = Placement.HeadingOf(Placement.Rotation);
            if (Placement.Heading != Vector3.zero)
            {
                handle.SetHeading(Placement.Heading);
            }

            // With no heading on record the next step writes the rotation, and so stands a leaning agent upright.
            if (Placement.Has(Coupling.StandsUpright) && !Placement.Has(Coupling.Flat) && (Placement.Rotation * Vector3.up - Placement.Up).magnitude > 1e-3f)
            {
                Placement.Heading = Vector3.zero;
            }
        }

        private void Couple()
        {
            if (row < 0)
            {
                return;
            }
            ref Placement placement = ref Placement;
            bool wroteRotation = placement.Has(Coupling.WritesRotation);
            (placement.Up, placement.Offset) = (home.Up, m_BaseOffset * transform.lossyScale.y);
            placement.SquaredScale = Unity.Placement.SquaredScaleOf(transform.localToWorldMatrix);
            placement.Flags = (m_UpdatePosition && drive == null ? Coupling.WritesPosition : 0)
                | (m_UpdateRotation && m_AngularSpeed > 0 && drive == null ? Coupling.WritesRotation : 0)
                | (m_UpdateUpAxis ? Coupling.StandsUpright : 0)
                | (home.IsFlat ? Coupling.Flat : 0);
            if (!wroteRotation && placement.Has(Coupling.WritesRotation))
            {
                FaceAsTransform();
            }
        }
    }
}

using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Moves an agent's Rigidbody or Rigidbody2D. The agent then takes its position from the body.</summary>
    internal sealed class RigidbodyDrive
    {
        private WayfoldAgent agent;
        private Rigidbody body;
        private Rigidbody2D flatBody;

        private bool IsKinematic => flatBody is null ? body.isKinematic : flatBody.bodyType != RigidbodyType2D.Dynamic;

        private Vector3 Position => flatBody is null ? body.position : (Vector3)flatBody.position;

        private Vector3 Velocity
        {
#if WAYFOLD_LINEAR_VELOCITY_2D
            get => flatBody is null ? body.linearVelocity : (Vector3)flatBody.linearVelocity;
            set => _ = flatBody is null ? body.linearVelocity = value : (Vector3)(flatBody.linearVelocity = value);
#elif UNITY_6000_0_OR_NEWER
            get => flatBody is null ? body.linearVelocity : (Vector3)flatBody.velocity;
            set => _ = flatBody is null ? body.linearVelocity = value : (Vector3)(flatBody.velocity = value);
#else
            get => flatBody is null ? body.velocity : (Vector3)flatBody.velocity;
            set => _ = flatBody is null ? body.velocity = value : (Vector3)(flatBody.velocity = value);
#endif
        }

        /// <summary>Null, with the cause logged, if the agent has no body.</summary>
        public static RigidbodyDrive Of(WayfoldAgent agent)
        {
            var drive = new RigidbodyDrive { agent = agent };
            if (agent.TryGetComponent(out drive.body) || agent.TryGetComponent(out drive.flatBody))
            {
                return drive;
            }
            Debug.LogError($"WayfoldAgent \"{agent.name}\" is set to drive a Rigidbody, but its object has none. It moves its transform instead.", agent);
            return null;
        }

        public void Apply(in AgentState state, in Placement placement, WayfoldSurface surface, float seconds)
        {
            if (body == null && flatBody == null)
            {
                agent.driveRigidbody = false;
                return;
            }
            Vector3 feet = state.Position, wanted = (Vector3)state.Velocity + surface.VelocityAt(feet);
            if (state.Status == AgentStatus.OnLink)
            {
                // The library carries it over a link, unless the game has asked to.
                if (agent.autoTraverseOffMeshLink)
                {
                    Teleport(placement.PositionAt(feet), wanted);
                }
            }
            else if (IsKinematic)
            {
                // A script may have placed the transform since physics last looked, as when it spawns a unit.
                SyncTransforms();

                // It has no gravity to keep it on the ground.
                Vector3 sinking = Vector3.Project(placement.PositionAt(feet) - Position, placement.Up);
                Glide(Position + wanted * seconds + sinking);
            }
            else
            {
                Vector3 falling = Vector3.Project(Velocity, placement.Up);
                Velocity = falling + Vector3.MoveTowards(Velocity - falling, Vector3.ProjectOnPlane(wanted, placement.Up), agent.traction * seconds);
            }
            if (agent.updateRotation)
            {
                Turn(placement.RotationFor(state.Heading));
            }
        }

        public void Teleport(Vector3 position, Vector3 velocity = default)
        {
            Shift(position);
            if (!IsKinematic)
            {
                Velocity = velocity;
            }
        }

        public void Shift(Vector3 position)
        {
            agent.transform.position = position;
            if (flatBody is null)
            {
                body.position = position;
            }
            else
            {
                flatBody.position = position;
            }
        }

        private void SyncTransforms()
        {
            if (flatBody is null)
            {
                Physics.SyncTransforms();
            }
            else
            {
                Physics2D.SyncTransforms();
            }
        }

        private void Glide(Vector3 position)
        {
            if (flatBody is null)
            {
                body.MovePosition(position);
            }
            else
            {
                flatBody.MovePosition(position);
            }
        }

        // Bodies are frozen so that collisions do not tip them, which must not keep them from turning.
        private void Turn(Quaternion rotation)
        {
            if (!(flatBody is null))
            {
                if (flatBody.freezeRotation)
                {
                    flatBody.SetRotation(rotation);
                }
                else
                {
                    flatBody.MoveRotation(rotation);
                }
            }
            else if (body.freezeRotation && !body.isKinematic)
            {
                body.rotation = rotation;
            }
            else
            {
                body.MoveRotation(rotation);
            }
        }
    }
}

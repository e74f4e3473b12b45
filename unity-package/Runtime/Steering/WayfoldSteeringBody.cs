using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>A body that a <see cref="WayfoldSteeringGroup"/> moves in the XZ plane, with no navmesh.</summary>
    [AddComponentMenu("Wayfold/Wayfold Steering Body")]
    [DisallowMultipleComponent]
    public sealed class WayfoldSteeringBody : WayfoldBehaviour
    {
        [Tooltip("If empty, the nearest among its parents.")]
        [SerializeField] private WayfoldSteeringGroup m_Group;

        /// <summary>What it seeks, arrives at or pursues, in place of its group's target.</summary>
        public Transform target;

        /// <summary>What it flees or evades, in place of its group's threat.</summary>
        public Transform threat;

        /// <summary>Its size.</summary>
        [Min(0)] public float radius = 0.5f;

        /// <summary>Bodies further apart in height ignore each other.</summary>
        [Min(0.01f)] public float height = 2;

        /// <summary>Its top speed.</summary>
        [Min(0)] public float speed = 3.5f;

        /// <summary>How fast it speeds up, brakes and changes course.</summary>
        [Min(0.01f)] public float acceleration = 20;

        /// <summary>Its fastest turn, in degrees per second.</summary>
        [Min(0.01f)] public float angularSpeed = 720;

        /// <summary>Whether it turns first and travels along its heading.</summary>
        public Movement movement;

        /// <summary>The arc that a heading-first body holds at speed; 0 for none.</summary>
        [Min(0)] public float turningRadius;

        /// <summary>This near its target, or the end of its path, it counts as there.</summary>
        [Min(0)] public float stoppingDistance = 0.1f;

        /// <summary>Without this it only works out <see cref="velocity"/>, for the game or a Rigidbody to move by.</summary>
        public bool updatePosition = true;

        /// <summary>Whether it turns the transform the way that it goes.</summary>
        public bool updateRotation = true;

        [NonSerialized] private WayfoldSteeringGroup joined;
        [NonSerialized] private SteeringBody state;
        [NonSerialized] private Tracker targetTracker;
        [NonSerialized] private Tracker threatTracker;

        /// <summary>What steers it. If none is given, it is the nearest among its parents.</summary>
        public WayfoldSteeringGroup group { get => m_Group; set => Set(ref m_Group, value); }

        /// <summary>How it moves. The game may change it between steps.</summary>
        public Vector3 velocity { get; set; }

        /// <summary>The change of velocity that its behaviours asked for in the last step.</summary>
        public Vector3 force { get; private set; }

        /// <summary>Whether it is at its target or the end of its path.</summary>
        public bool hasArrived { get; private set; }

        internal override Stage Stage => Stage.Fixtures;

        internal override void Keep(Ledger ledger)
        {
            ledger.Keep(ref m_Group).Keep(ref target).Keep(ref threat).Keep(ref radius).Keep(ref height)
                .Keep(ref speed).Keep(ref acceleration).Keep(ref angularSpeed).Keep(ref movement)
                .Keep(ref turningRadius).Keep(ref stoppingDistance).Keep(ref updatePosition).Keep(ref updateRotation)
                .Keep(ref state).Keep(ref targetTracker).Keep(ref threatTracker);
            (velocity, force, hasArrived) = ledger.Pass((velocity, force, hasArrived));
            WayfoldSteeringGroup then = ledger.Pass(joined);
            if (!ReferenceEquals(then, joined))
            {
                Detach();
                (joined = then)?.Bodies.Add(this);
            }

            (Vector3 position, Quaternion rotation) = ledger.Pass(ledger.IsReading ? default : (transform.position, transform.rotation));
            if (ledger.IsReading && IsLive)
            {
                transform.SetPositionAndRotation(updatePosition ? position : transform.position, updateRotation ? rotation : transform.rotation);
            }
        }

        internal override void Refresh()
        {
            WayfoldSteeringGroup wanted = m_Group != null ? m_Group : GetComponentInParent<WayfoldSteeringGroup>();
            if (wanted == null)
            {
                Detach();
                throw new InvalidOperationException("It has no WayfoldSteeringGroup, and nor has any of its parents.");
            }
            if (wanted != joined)
            {
                Detach();
                (joined, state) = (wanted, SteeringBody.Default);
                joined.Bodies.Add(this);
            }
        }

        internal override void Detach() => Helpers.Take(ref joined)?.Bodies.Remove(this);

        internal void ForgetPath() => state = SteeringBody.Default;

        internal SteeringBody Read(float seconds)
        {
            Transform sought = target != null ? target : joined.target, feared = threat != null ? threat : joined.threat;
            Vector3 position = transform.position;
            (state.Position, state.Velocity, state.Radius, state.Height) = (position, velocity, radius, height);
            state.Heading = updateRotation ? (Vec3)transform.forward : state.Heading;
            (state.Locomotion.MaxSpeed, state.Locomotion.MaxAcceleration, state.Locomotion.MaxYawRate) = (speed, acceleration, angularSpeed);
            (state.Locomotion.Movement, state.Locomotion.MinimumTurnRadius) = (movement, turningRadius);
            (state.ArrivalRadius, state.Seed) = (stoppingDistance, (ulong)joined.seed);
            state.Target = sought != null ? sought.position : position;
            state.TargetVelocity = sought != null ? targetTracker.Measure(state.Target, seconds, radius) : Vector3.zero;
            state.Threat = feared != null ? feared.position : position + Vector3.one * 1e6f;
            state.ThreatVelocity = feared != null ? threatTracker.Measure(state.Threat, seconds, radius) : Vector3.zero;
            return state;
        }

        internal void Write(in SteeringBody moved, in Steered result)
        {
            (state, velocity, force, hasArrived) = (moved, moved.Velocity, result.Force, result.Arrived);
            if (updatePosition)
            {
                transform.position = moved.Position;
            }
            if (updateRotation && (Vector3)moved.Heading != Vector3.zero)
            {
                transform.rotation = Quaternion.LookRotation(moved.Heading);
            }
        }

        private protected override void OnDestroy() =>
            (velocity, force, hasArrived, targetTracker, threatTracker) = (default, default, false, default, default);
    }
}

using System;
using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>One way in which a group's bodies steer.</summary>
    [Serializable]
    public sealed class WayfoldSteeringRule
    {
        /// <summary>What it does.</summary>
        public SteeringBehaviourKind kind;

        /// <summary>Multiplies its force; 0 turns it off.</summary>
        [Min(0)] public float weight = 1;

        /// <summary>What this means depends on the kind. With 0 the kind's default applies.</summary>
        [Tooltip("What this means depends on the kind. With 0 the kind's default applies.")]
        [Min(0)] public float range;
    }

    /// <summary>
    /// Steers a batch of <see cref="WayfoldSteeringBody"/> with no navmesh: flocks, drones, swarms. They
    /// steer round every <see cref="WayfoldObstacle"/>, and round colliders that their feelers touch.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Steering Group")]
    public sealed class WayfoldSteeringGroup : WayfoldBehaviour
    {
        /// <summary>Up to 16. The list may change at any time.</summary>
        public List<WayfoldSteeringRule> rules = new List<WayfoldSteeringRule> { new WayfoldSteeringRule { kind = SteeringBehaviourKind.Arrive } };

        /// <summary>What its bodies seek, arrive at or pursue, unless they have their own.</summary>
        public Transform target;

        /// <summary>What its bodies flee or evade, unless they have their own.</summary>
        public Transform threat;

        /// <summary>Keeps bodies from colliding with each other and with obstacles, whatever the rules ask.</summary>
        public bool avoidCollisions = true;

        /// <summary>The colliders that feelers are cast against. With none, physics is not asked.</summary>
        [Tooltip("The colliders that feelers are cast against. With none, physics is not asked.")]
        public LayerMask feelerLayers;

        /// <summary>How far above a body's origin its feelers are cast.</summary>
        public float feelerHeight = 0.5f;

        /// <summary>Decides how bodies wander.</summary>
        [Min(0)] public int seed;

        [SerializeField] private Blend m_Blend;
        [SerializeField, Range(1, 9)] private int m_FeelerCount = 3;
        [SerializeField, Range(0, 180)] private float m_FeelerAngle = 45;
        [SerializeField, Min(0.01f)] private float m_FeelerLength = 2;
        [Tooltip("The points of Follow Path, in world space.")]
        [SerializeField] private Vector3[] m_Path = Array.Empty<Vector3>();
        [SerializeField] private bool m_LoopPath;

        internal readonly List<WayfoldSteeringBody> Bodies = new List<WayfoldSteeringBody>();
        private readonly ResultList<Feeler> feelers = new ResultList<Feeler>();
        [NonSerialized] private Steering steering;
        [NonSerialized] private SteeringBody[] states;
        [NonSerialized] private SteeringBehaviour[] behaviours;
        [NonSerialized] private SteeringShape[] shapes;
        [NonSerialized] private FeelerHit[] hits;
        [NonSerialized] private Steered[] results;
        [NonSerialized] private Vec3[] preferred;
        [NonSerialized] private Vec3[] safe;
        [NonSerialized] private ulong shapesFingerprint;
        [NonSerialized] private int bodiesSteered;

        /// <summary>How the forces of the rules become one.</summary>
        public Blend blend { get => m_Blend; set => Set(ref m_Blend, value); }

        /// <summary>Feelers for each body, from 1 to 9.</summary>
        public int feelerCount { get => m_FeelerCount; set => Set(ref m_FeelerCount, value); }

        /// <summary>Degrees from the heading to the outermost feelers.</summary>
        public float feelerAngle { get => m_FeelerAngle; set => Set(ref m_FeelerAngle, value); }

        /// <summary>How far feelers reach beyond a body's rim.</summary>
        public float feelerLength { get => m_FeelerLength; set => Set(ref m_FeelerLength, value); }

        internal override Stage Stage => Stage.Fields;

        /// <summary>Sets the points of the rule that follows a path. Bodies start it from its first point. With none, the rule does nothing.</summary>
        public void SetPath(ReadOnlySpan<Vector3> points, bool loop)
        {
            (m_Path, m_LoopPath) = (points.ToArray(), loop);
            Bodies.ForEach(body => body.ForgetPath());
            MarkStale();
        }

        internal override void Keep(Ledger ledger)
        {
            ledger.Keep(ref rules).KeepList(rules).Keep(ref target).Keep(ref threat).Keep(ref avoidCollisions)
                .Keep(ref feelerLayers).Keep(ref feelerHeight).Keep(ref seed).Keep(ref m_Blend).Keep(ref m_FeelerCount)
                .Keep(ref m_FeelerAngle).Keep(ref m_FeelerLength).Keep(ref m_Path).Keep(ref m_LoopPath)
                .KeepList(Bodies);
            foreach (WayfoldSteeringRule rule in rules)
            {
                ledger.Keep(ref rule.kind).Keep(ref rule.weight).Keep(ref rule.range);
            }

            // Its native side is no part of the world.
            if (ledger.IsReading)
            {
                MarkStale();
            }
        }

        internal override void Refresh()
        {
            SteeringSettings settings = SteeringSettings.Default;
            (settings.Blend, settings.FeelerCount, settings.FeelerAngle, settings.FeelerLength) = (m_Blend, m_FeelerCount, m_FeelerAngle, m_FeelerLength);
            steering ??= Steering.Create(0);
            steering.SetSettings(settings);
            Span<int> sizes = stackalloc[] { m_Path.Length }, looped = stackalloc[] { m_LoopPath ? 1 : 0 };
            int count = m_Path.Length > 0 ? 1 : 0;
            steering.SetPaths(m_Path.AsVec3(), sizes.Slice(0, count), looped.Slice(0, count));
        }

        internal override void Detach()
        {
            (shapesFingerprint, bodiesSteered) = (0, 0);
            Helpers.Take(ref steering)?.Dispose();
        }

        internal override void AfterStep(float seconds)
        {
            if (steering == null || Bodies.Count == 0 || rules.Count == 0 || seconds == 0)
            {
                return;
            }
            Span<SteeringBody> bodies = Helpers.Room(ref states, Bodies.Count);
            for (int index = 0; index < bodies.Length; index++)
            {
                bodies[index] = Bodies[index].Read(seconds);
            }
            ReadObstacles();
            Span<Steered> steered = Helpers.Room(ref results, bodies.Length);
            steering.Steer(bodies, ReadRules(), CastFeelers(bodies), seconds, steered);

            Span<Vec3> wishes = Helpers.Room(ref preferred, bodies.Length);
            for (int index = 0; index < bodies.Length; index++)
            {
                wishes[index] = steered[index].Velocity;
            }
            if (avoidCollisions)
            {
                steering.Avoid(bodies, wishes, seconds, Helpers.Room(ref safe, bodies.Length));
                wishes = safe.AsSpan(0, bodies.Length);
            }
            steering.Move(bodies, wishes, seconds);
            for (int index = 0; index < bodies.Length; index++)
            {
                Bodies[index].Write(bodies[index], steered[index]);
            }
            bodiesSteered = bodies.Length;
        }

        internal ReadOnlySpan<DebugLine> Draw(ResultList<DebugLine> lines) =>
            bodiesSteered == 0 ? default : steering.Draw(states.AsSpan(0, bodiesSteered), Constants.AllTopics, lines);

        private Span<SteeringBehaviour> ReadRules()
        {
            Span<SteeringBehaviour> list = Helpers.Room(ref behaviours, rules.Count);
            list.Fill(SteeringBehaviour.Default);
            for (int index = 0; index < list.Length; index++)
            {
                WayfoldSteeringRule rule = rules[index];
                (list[index].Kind, list[index].Weight, list[index].Range) = (rule.kind, rule.weight, rule.range > 0 ? rule.range : Constants.DefaultRange);

                // The library would refuse the whole batch.
                if (rule.kind == SteeringBehaviourKind.FollowPath && m_Path.Length == 0)
                {
                    (list[index].Kind, list[index].Weight) = (SteeringBehaviourKind.Seek, 0);
                }
            }
            return list;
        }

        private Span<FeelerHit> CastFeelers(ReadOnlySpan<SteeringBody> bodies)
        {
            ReadOnlySpan<Feeler> rays = feelerLayers.value == 0 ? default : steering.GetFeelers(bodies, feelers);
            Span<FeelerHit> found = Helpers.Room(ref hits, rays.Length);
            for (int index = 0; index < rays.Length; index++)
            {
                Vector3 origin = (Vector3)rays[index].Origin + Vector3.up * feelerHeight;
                bool isHit = Physics.Raycast(origin, rays[index].Direction, out RaycastHit hit, rays[index].Length, feelerLayers, QueryTriggerInteraction.Ignore);
                found[index] = isHit ? new FeelerHit { Hit = true, Distance = hit.distance, Normal = hit.normal } : default;
            }
            return found;
        }

        private void ReadObstacles()
        {
            int count = 0;
            foreach (WayfoldBehaviour member in WayfoldWorld.Members(Stage.Fixtures))
            {
                if (member is WayfoldObstacle obstacle)
                {
                    Matrix4x4 placement = obstacle.SeenPlacement;
                    Vector3 across = placement.GetColumn(0), along = placement.GetColumn(2);
                    SteeringShape shape = SteeringShape.Default;
                    shape.Kind = obstacle.shape == WayfoldObstacleShape.Box ? SteeringShapeKind.Box : SteeringShapeKind.Circle;
                    (shape.Position, shape.Radius) = ((Vector3)placement.GetColumn(3), across.magnitude / 2);
                    (shape.HalfExtents, shape.Yaw) = (new Vec3(across.magnitude / 2, 0, along.magnitude / 2), Mathf.Atan2(along.x, along.z) * Mathf.Rad2Deg);
                    Helpers.Room(ref shapes, ++count)[count - 1] = shape;
                }
            }

            // The library sorts shapes into a tree, which is worth doing only when one has changed.
            Span<SteeringShape> list = Helpers.Room(ref shapes, count);
            ulong fingerprint = Shape.Mix<SteeringShape>(1, list);
            if (fingerprint != shapesFingerprint)
            {
                steering.SetShapes(list);
                shapesFingerprint = fingerprint;
            }
        }
    }
}

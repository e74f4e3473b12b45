using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Whether an agent avoids others. It stands for <c>ObstacleAvoidanceType</c>; all qualities are the same.</summary>
    public enum WayfoldAvoidanceType
    {
        /// <summary>It walks through others.</summary>
        NoObstacleAvoidance,

        /// <summary>It avoids others.</summary>
        LowQualityObstacleAvoidance,

        /// <summary>It avoids others.</summary>
        MedQualityObstacleAvoidance,

        /// <summary>It avoids others.</summary>
        GoodQualityObstacleAvoidance,

        /// <summary>It avoids others.</summary>
        HighQualityObstacleAvoidance,
    }

    // What is stored with the scene.
    public sealed partial class WayfoldAgent
    {
        /// <summary>Stands for zero where the library needs a positive number.</summary>
        private const float Tiny = 1e-3f;

        [SerializeField, AgentType] private int m_AgentTypeID;
        [Tooltip("How far the transform is above the feet.")]
        [SerializeField] private float m_BaseOffset;

        [Header("Steering")]
        [SerializeField, Min(0)] private float m_Speed = 3.5f;
        [Tooltip("Degrees per second.")]
        [SerializeField, Min(0)] private float m_AngularSpeed = 120;
        [SerializeField, Min(0)] private float m_Acceleration = 8;
        [SerializeField, Min(0)] private float m_StoppingDistance;
        [SerializeField] private bool m_AutoBraking = true;
        [Tooltip("Heading First turns the body and then travels along it, with no sideways slip.")]
        [SerializeField] private Movement m_Movement;
        [Tooltip("The arc that a Heading First body holds at speed; 0 for none.")]
        [SerializeField, Min(0)] private float m_TurningRadius;
        [Tooltip("Degrees per second that such a body can turn however slow it is.")]
        [SerializeField, Min(0)] private float m_PivotSpeed = 90;
        [Tooltip("A chaser goes at least this many times as fast as its target.")]
        [SerializeField, Range(0, 4)] private float m_SprintRatio = 1.15f;
        [Tooltip("But no more than this many times its own speed.")]
        [SerializeField, Range(1, 4)] private float m_SprintLimit = 1.5f;

        [Header("Avoidance")]
        [SerializeField, Min(0)] private float m_Radius = 0.5f;
        [SerializeField, Min(0)] private float m_Height = 2;
        [SerializeField] private WayfoldAvoidanceType m_ObstacleAvoidanceType = WayfoldAvoidanceType.HighQualityObstacleAvoidance;
        [Tooltip("Agents give way to those with a lower number.")]
        [SerializeField, Range(0, 99)] private int m_AvoidancePriority = 50;
        [Tooltip("A bit for each avoidance layer that it is on. Obstacles are on the first.")]
        [SerializeField] private int m_AvoidanceLayers = 1;
        [Tooltip("A bit for each layer that it avoids; -1 for all.")]
        [SerializeField] private int m_AvoidedLayers = ~0;
        [Tooltip("It never moves, and others plan round it.")]
        [SerializeField] private bool m_Locked;
        [Tooltip("How much work a step spends on it. Lower it far from the player.")]
        [SerializeField] private Detail m_Detail;

        [Header("Path finding")]
        [Tooltip("Keep its own radius from walls, if that is more than its type's, and take only the gaps that it fits.")]
        [SerializeField] private bool m_KeepRadiusFromWalls;
        [Tooltip("Take another way when that is quicker than a queue.")]
        [SerializeField] private bool m_Reroute = true;
        [SerializeField] private bool m_AutoTraverseOffMeshLink = true;
        [SerializeField, AreaMask] private int m_AreaMask = WayfoldNavMesh.AllAreas;
        [Tooltip("The most expansions for one search; 0 for no limit.")]
        [SerializeField, Min(0)] private int m_SearchBudget;
        [SerializeField, HideInInspector] private bool m_AutoRepath = true;

        [Header("Transform")]
        [SerializeField] private bool m_UpdatePosition = true;
        [SerializeField] private bool m_UpdateRotation = true;
        [SerializeField] private bool m_UpdateUpAxis = true;
        [Tooltip("Move by the velocity of a Rigidbody or Rigidbody2D on this object, so that physics can push it.")]
        [SerializeField] private bool m_DriveRigidbody;
        [Tooltip("How hard the body may be pulled to the agent's velocity. With less, blows throw it further.")]
        [SerializeField, Min(0)] private float m_Traction = 40;

        /// <summary>Zero where the project's cost applies.</summary>
        private float[] ownCosts;
        [NonSerialized] private QuerySettings query;
        [NonSerialized] private int filterChangedInStep = -1;

        /// <summary>Whose navmesh it walks on. A change drops its path.</summary>
        public int agentTypeID
        {
            get => m_AgentTypeID;
            set
            {
                if (value != m_AgentTypeID)
                {
                    Detach();
                    ForgetOrder();
                    Set(ref m_AgentTypeID, value);
                }
            }
        }

        /// <summary>How far the transform is above the feet. It is scaled with the object.</summary>
        public float baseOffset { get => m_BaseOffset; set => Set(ref m_BaseOffset, value); }

        /// <summary>Its top speed.</summary>
        public float speed { get => m_Speed; set => Set(ref m_Speed, value); }

        /// <summary>Its fastest turn, in degrees per second.</summary>
        public float angularSpeed { get => m_AngularSpeed; set => Set(ref m_AngularSpeed, value); }

        /// <summary>How fast it speeds up, brakes and changes course.</summary>
        public float acceleration { get => m_Acceleration; set => Set(ref m_Acceleration, value); }

        /// <summary>It stops this far from its destination, or from the body of an agent that it chases.</summary>
        public float stoppingDistance { get => m_StoppingDistance; set => Set(ref m_StoppingDistance, value); }

        /// <summary>Whether it slows down for its destination. Without that it still stops there, and does not orbit.</summary>
        public bool autoBraking { get => m_AutoBraking; set => Set(ref m_AutoBraking, value); }

        /// <summary>Whether it turns first and travels along its heading, as a vehicle or a large beast does.</summary>
        public Movement movement { get => m_Movement; set => Set(ref m_Movement, value); }

        /// <summary>The arc that a heading-first body holds at speed; 0 for none.</summary>
        public float turningRadius { get => m_TurningRadius; set => Set(ref m_TurningRadius, value); }

        /// <summary>Degrees per second that a heading-first body can turn however slow it is.</summary>
        public float pivotSpeed { get => m_PivotSpeed; set => Set(ref m_PivotSpeed, value); }

        /// <summary>A chaser goes at least this many times as fast as its target.</summary>
        public float sprintRatio { get => m_SprintRatio; set => Set(ref m_SprintRatio, value); }

        /// <summary>A chaser goes at most this many times its own speed.</summary>
        public float sprintLimit { get => m_SprintLimit; set => Set(ref m_SprintLimit, value); }

        /// <summary>What others keep clear of, scaled with the object. By default its distance from walls comes from its type.</summary>
        public float radius { get => m_Radius; set => Set(ref m_Radius, value); }

        /// <summary>
        /// Whether it and its queries keep its <see cref="radius"/> from walls, if that is more than its type's. It then takes only
        /// the gaps that it fits. Off by default, as a <c>NavMeshAgent</c>'s radius never changes its path.
        /// </summary>
        public bool keepRadiusFromWalls { get => m_KeepRadiusFromWalls; set => Set(ref m_KeepRadiusFromWalls, value); }

        /// <summary>Agents further apart in height ignore each other. It is scaled with the object.</summary>
        public float height { get => m_Height; set => Set(ref m_Height, value); }

        /// <summary>Whether it avoids others.</summary>
        public WayfoldAvoidanceType obstacleAvoidanceType { get => m_ObstacleAvoidanceType; set => Set(ref m_ObstacleAvoidanceType, value); }

        /// <summary>From 0 to 99. Agents give way to those with a lower number.</summary>
        public int avoidancePriority { get => m_AvoidancePriority; set => Set(ref m_AvoidancePriority, Mathf.Clamp(value, 0, 99)); }

        /// <summary>A bit for each avoidance layer that it is on. Obstacles are on the first.</summary>
        public int avoidanceLayers { get => m_AvoidanceLayers; set => Set(ref m_AvoidanceLayers, value); }

        /// <summary>The avoidance layers that it avoids.</summary>
        public int avoidedLayers { get => m_AvoidedLayers; set => Set(ref m_AvoidedLayers, value); }

        /// <summary>A locked agent never moves, and others plan round it.</summary>
        public bool isLocked { get => m_Locked; set => Set(ref m_Locked, value); }

        /// <summary>How much work a step spends on it. Lower it for those that the player is far from.</summary>
        public Detail detail { get => m_Detail; set => Set(ref m_Detail, value); }

        /// <summary>Whether it takes another way when that is quicker than a queue.</summary>
        public bool reroute { get => m_Reroute; set => Set(ref m_Reroute, value); }

        /// <summary>Without this it waits at each link until <see cref="CompleteOffMeshLink"/>.</summary>
        public bool autoTraverseOffMeshLink { get => m_AutoTraverseOffMeshLink; set => Set(ref m_AutoTraverseOffMeshLink, value); }

        /// <summary>Only stored: an agent always finds a new path when its own has been cut.</summary>
        public bool autoRepath { get => m_AutoRepath; set => m_AutoRepath = value; }

        /// <summary>A bit for each area that it may enter.</summary>
        public int areaMask
        {
            get => m_AreaMask;
            set
            {
                filterChangedInStep = value != m_AreaMask ? WayfoldWorld.Steps : filterChangedInStep;
                Set(ref m_AreaMask, value);
            }
        }

        /// <summary>The most expansions for one search; 0 for no limit. It walks as far as that got, and searches on.</summary>
        public int searchBudget { get => m_SearchBudget; set => Set(ref m_SearchBudget, value); }

        /// <summary>Whether the transform and the agent follow each other. Turning it on moves the transform.</summary>
        public bool updatePosition
        {
            get => m_UpdatePosition;
            set
            {
                if (value != m_UpdatePosition)
                {
                    ReadTransform();
                    m_UpdatePosition = value;
                    Couple();
                    Show();
                }
            }
        }

        /// <summary>Whether it turns the transform the way that it goes. In 2D its front is the transform's y axis.</summary>
        public bool updateRotation { get => m_UpdateRotation; set => Set(ref m_UpdateRotation, value); }

        /// <summary>Whether turning also stands the transform upright on its surface.</summary>
        public bool updateUpAxis { get => m_UpdateUpAxis; set => Set(ref m_UpdateUpAxis, value); }

        /// <summary>Whether it moves by the velocity of a Rigidbody or Rigidbody2D on its object, which physics can push.</summary>
        public bool driveRigidbody { get => m_DriveRigidbody; set => Set(ref m_DriveRigidbody, value); }

        /// <summary>The acceleration with which that body may be pulled to the agent's velocity.</summary>
        public float traction { get => m_Traction; set => m_Traction = value; }

        /// <summary>The old name of <see cref="areaMask"/>.</summary>
        [Obsolete("Use areaMask.")]
        public int walkableMask { get => areaMask; set => areaMask = value; }

        /// <summary>What a metre in an area costs this agent.</summary>
        public float GetAreaCost(int areaIndex)
        {
            float shared = WayfoldNavMesh.GetAreaCost(areaIndex);
            return ownCosts?.Length > 0 && ownCosts[areaIndex] > 0 ? ownCosts[areaIndex] : shared;
        }

        /// <summary>Sets what a metre in an area costs this agent, until it is disabled.</summary>
        public void SetAreaCost(int areaIndex, float areaCost)
        {
            WayfoldNavMesh.CheckCost(areaIndex, areaCost);
            ownCosts = ownCosts?.Length > 0 ? ownCosts : new float[Constants.AreaCount];
            filterChangedInStep = WayfoldWorld.Steps;
            Set(ref ownCosts[areaIndex], areaCost);
        }

        /// <summary>The old name of <see cref="GetAreaCost"/>.</summary>
        [Obsolete("Use GetAreaCost.")]
        public float GetLayerCost(int layer) => GetAreaCost(layer);

        /// <summary>The old name of <see cref="SetAreaCost"/>.</summary>
        [Obsolete("Use SetAreaCost.")]
        public void SetLayerCost(int layer, float cost) => SetAreaCost(layer, cost);

        internal void DropAreaCost(int areaIndex)
        {
            if (ownCosts?.Length > 0)
            {
                ownCosts[areaIndex] = 0;
            }
            filterChangedInStep = WayfoldWorld.Steps;
            MarkStale();
        }

        /// <summary>Its filter, for queries on its behalf.</summary>
        internal QuerySettings Query => HomeQuery;

        internal float ScaledHeight => Mathf.Max(m_Height * Mathf.Abs(transform.lossyScale.y), Tiny);

        internal float ScaledRadius
        {
            get
            {
                Vector3 scale = transform.lossyScale.Abs();
                return Mathf.Max(m_Radius, 0) * Mathf.Max(scale.x, home != null && home.IsFlat ? scale.y : scale.z);
            }
        }

        // Added in the editor, it takes the size of its mesh. A primitive capsule would else stand half in the floor.
        private void Reset()
        {
            if (this.MeshBounds() is Bounds box && box.size.y > 0)
            {
                (m_Radius, m_Height, m_BaseOffset) = (Mathf.Max(box.size.x, box.size.z) / 2, box.size.y, -box.min.y);
            }
        }

        private void MakeQuery()
        {
            float clearance = m_KeepRadiusFromWalls ? ScaledRadius : 0;
            query = WayfoldNavMesh.SettingsFor(new WayfoldQueryFilter { areaMask = m_AreaMask, agentTypeID = m_AgentTypeID, clearance = clearance });
            query.Search.ExpansionBudget = m_SearchBudget > 0 ? m_SearchBudget : Constants.NoLimit;
            for (int area = 0; area < ownCosts?.Length; area++)
            {
                query.Search.SetAreaCost(area, GetAreaCost(area));
            }
        }

        internal AgentSettings MakeSettings()
        {
            MakeQuery();
            AgentSettings settings = AgentSettings.Default;
            (settings.AgentType, settings.Search) = (query.AgentType, query.Search);
            (settings.Radius, settings.Height, settings.KeepsRadius) = (ScaledRadius, ScaledHeight, m_KeepRadiusFromWalls);
            settings.Locomotion.Movement = m_Movement;
            settings.Locomotion.MaxSpeed = Mathf.Clamp(m_Speed, 0, Helpers.Largest);
            settings.Locomotion.MaxAcceleration = Mathf.Clamp(m_Acceleration, Tiny, Helpers.Largest);
            settings.Locomotion.MaxYawRate = Mathf.Clamp(m_AngularSpeed, Tiny, Helpers.Largest);
            settings.Locomotion.PivotRate = Mathf.Clamp(m_PivotSpeed, Tiny, Helpers.Largest);
            settings.Locomotion.MinimumTurnRadius = m_TurningRadius;

            // The library's defaults suit a radius of 0.5. These give the same in any unit of length.
            float unit = query.Search.SnapDistance / 4;
            settings.ArrivalRadius = Mathf.Clamp(m_StoppingDistance, 0.02f * unit, Helpers.Largest);
            settings.WaypointRadius *= unit;
            settings.ReplanDistance *= unit;

            (settings.Brakes, settings.SprintRatio, settings.SprintLimit) = (m_AutoBraking, m_SprintRatio, m_SprintLimit);
            (settings.Priority, settings.Layers) = (100 - Mathf.Clamp(m_AvoidancePriority, 0, 99), m_AvoidanceLayers);
            settings.AvoidedLayers = m_ObstacleAvoidanceType == WayfoldAvoidanceType.NoObstacleAvoidance ? 0 : m_AvoidedLayers;
            (settings.Locked, settings.ManualLinks, settings.ExternalBody) = (m_Locked, !m_AutoTraverseOffMeshLink, drive != null);
            (settings.Reroutes, settings.Detail) = (m_Reroute, m_Detail);
            return settings;
        }
    }
}

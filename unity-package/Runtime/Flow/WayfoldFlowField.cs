using System;
using Unity.Collections;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// The way to one goal from everywhere, for any number of followers. It is built in the background, and
    /// repairs itself when its ground changes. See <see cref="WayfoldAgent.FollowField(WayfoldFlowField)"/>.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Flow Field")]
    public sealed class WayfoldFlowField : WayfoldBehaviour
    {
        [Header("Ground")]
        [Tooltip("If empty, a grid on this object, or else the navmesh. Only a grid has footprints and lanes.")]
        [SerializeField] private WayfoldGrid m_Grid;
        [Tooltip("How far followers keep from walls. On a grid it adds to what the grid allows for; on a navmesh it applies if it is more than the type's radius.")]
        [SerializeField, Min(0)] private float m_Clearance;
        [Tooltip("On a navmesh: its surface. If empty, the nearest.")]
        [SerializeField] private WayfoldSurface m_Surface;
        [SerializeField, AgentType] private int m_AgentTypeID;
        [SerializeField, AreaMask] private int m_AreaMask = WayfoldNavMesh.AllAreas;

        [Header("Goal")]
        [Tooltip("If empty, this object. With a footprint on it, followers stop round that.")]
        [SerializeField] private Transform m_Goal;
        [Tooltip("How far the goal or a point of the lane must move for the field to be built again.")]
        [SerializeField, Min(0)] private float m_MoveThreshold = 1;

        [Header("Lane")]
        [Tooltip("Points before the goal, which followers join and keep to.")]
        [SerializeField] private Transform[] m_Lane = Array.Empty<Transform>();
        [SerializeField, Min(0)] private float m_LaneWidth = 4;
        [Tooltip("How many times dearer a metre is off the lane than on it.")]
        [SerializeField, Range(1, 100)] private float m_LaneFirmness = 2;

        /// <summary>Given by a script, in place of the goal. They outlast a script reload.</summary>
        private Vector3[] givenGoals = Array.Empty<Vector3>();
        [NonSerialized] private FlowField handle;
        [NonSerialized] private WayfoldGrid usedGrid;
        [NonSerialized] private WayfoldSurface home;
        [NonSerialized] private (float, int, int) recipe;
        [NonSerialized] private Vector3[] points;
        [NonSerialized] private Vector3[] builtPoints;
        [NonSerialized] private int builtCount;
        [NonSerialized] private int footprintVersion;
        [NonSerialized] private Status reportedFailure;

        /// <summary>What it lies on. If null, a grid on this object, or else the navmesh.</summary>
        public WayfoldGrid grid { get => m_Grid; set => Set(ref m_Grid, value); }

        /// <summary>How far followers keep from walls. On a grid it adds to what the grid allows for; on a navmesh it applies if it is more than the type's radius.</summary>
        public float clearance { get => m_Clearance; set => Set(ref m_Clearance, value); }

        /// <summary>On a navmesh: its surface; null for the nearest.</summary>
        public WayfoldSurface surface { get => m_Surface; set => Set(ref m_Surface, value); }

        /// <summary>On a navmesh: whose it is.</summary>
        public int agentTypeID { get => m_AgentTypeID; set => Set(ref m_AgentTypeID, value); }

        /// <summary>On a navmesh: the areas that are open.</summary>
        public int areaMask { get => m_AreaMask; set => Set(ref m_AreaMask, value); }

        /// <summary>Where it leads, which may move; null for this object. With a footprint on it, followers stop round that.</summary>
        public Transform goal
        {
            get => m_Goal;
            set
            {
                Set(ref m_Goal, value);
                Set(ref givenGoals, givenGoals.Length == 0 ? givenGoals : Array.Empty<Vector3>());
            }
        }

        /// <summary>How far the goal or a point of the lane must move for it to be built again.</summary>
        public float moveThreshold { get => m_MoveThreshold; set => m_MoveThreshold = value; }

        /// <summary>On a grid: points before the goal, which followers join and keep to.</summary>
        public Transform[] lane { get => m_Lane; set => Set(ref m_Lane, value ?? Array.Empty<Transform>()); }

        /// <summary>The width within which no line along the lane is better than another.</summary>
        public float laneWidth { get => m_LaneWidth; set => Set(ref m_LaneWidth, value); }

        /// <summary>How many times dearer a metre is off the lane than on it, from 1 to 100.</summary>
        public float laneFirmness { get => m_LaneFirmness; set => Set(ref m_LaneFirmness, value); }

        /// <summary>Whether it has been built. An earlier build serves while a later one runs.</summary>
        public bool isReady => !native.IsNull && handle.GetInfo().Version > 0;

        /// <summary>The library's field; null while it has no ground.</summary>
        public FlowField native => IsEnrolled && WayfoldWorld.PrepareQueries() ? handle : default;

        internal override Stage Stage => Stage.Fields;
        internal FlowField Handle => handle;
        internal WayfoldGrid UsedGrid => usedGrid;

        /// <summary>Leads to whichever of some points is cheapest to reach, in place of <see cref="goal"/>.</summary>
        public void SetGoals(params Vector3[] goals) => Set(ref givenGoals, (Vector3[])goals.Clone());

        /// <summary>The way on from a position, or why there is none.</summary>
        public FlowSample Sample(Vector3 position) => native.IsNull ? default : handle.Sample(InPlane(position));

        /// <summary>The way on from each position, in one native call.</summary>
        public void Sample(NativeArray<Vector3> positions, NativeArray<FlowSample> samples)
        {
            samples.ToSpan().Clear();
            if (!native.IsNull)
            {
                handle.Sample(positions.ToReadOnlySpan().AsVec3(), samples.ToSpan());
            }
        }

        /// <summary>The points of its lane, and then its goals.</summary>
        internal Span<Vector3> ReadPoints()
        {
            int count = 0;
            foreach (Transform point in m_Lane)
            {
                if (point != null)
                {
                    Helpers.Room(ref points, ++count)[count - 1] = InPlane(point.position);
                }
            }
            Span<Vector3> all = Helpers.Room(ref points, count + Mathf.Max(givenGoals.Length, 1));
            for (int index = count; index < all.Length; index++)
            {
                all[index] = InPlane(givenGoals.Length > 0 ? givenGoals[index - count] : GoalObject.position);
            }
            return all;
        }

        private Transform GoalObject => m_Goal != null ? m_Goal : transform;

        private WayfoldFootprint GoalFootprint =>
            givenGoals.Length == 0 && GoalObject.TryGetComponent(out WayfoldFootprint footprint) && footprint.IsEnrolled ? footprint : null;

        private Vector3 InPlane(Vector3 point) => home is null ? point : home.InPlane(point);

        private Vector3 ToLocal(Vector3 point) => home is null ? point : home.ToLocal(point);

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref m_Grid).Keep(ref m_Clearance).Keep(ref m_Surface).Keep(ref m_AgentTypeID)
                .Keep(ref m_AreaMask).Keep(ref m_Goal).Keep(ref m_MoveThreshold).KeepArray(ref m_Lane)
                .Keep(ref m_LaneWidth).Keep(ref m_LaneFirmness).Keep(ref givenGoals).Keep(ref handle)
                .Keep(ref usedGrid).Keep(ref home).Keep(ref recipe).KeepArray(ref builtPoints).Keep(ref builtCount)
                .Keep(ref footprintVersion).Keep(ref reportedFailure);

        internal override void Refresh()
        {
            WayfoldGrid wanted = m_Grid != null ? m_Grid : TryGetComponent(out WayfoldGrid own) ? own : null;
            if (wanted != usedGrid || recipe != (m_Clearance, m_AgentTypeID, m_AreaMask) || (wanted is null && m_Surface != null && m_Surface != home))
            {
                Detach();
            }
            if (handle.IsNull)
            {
                Attach(wanted);
            }
            if (!handle.IsNull)
            {
                Build();
            }
        }

        private void Attach(WayfoldGrid wanted)
        {
            (usedGrid, recipe) = (wanted, (m_Clearance, m_AgentTypeID, m_AreaMask));
            if (wanted is null)
            {
                QuerySettings query = WayfoldNavMesh.SettingsFor(new WayfoldQueryFilter { areaMask = m_AreaMask, agentTypeID = m_AgentTypeID, clearance = m_Clearance });
                home = MeshQueries.Home(m_Surface, GoalObject.position, ref query);
                handle = home is null ? default : WayfoldWorld.Current.AddFieldOnNavmesh(query);
                return;
            }
            Ride(wanted);
            GridFieldSettings settings = GridFieldSettings.Default;
            settings.Clearance = m_Clearance;
            (home, handle) = (wanted.Home, wanted.Handle.IsNull ? default : wanted.Handle.AddField(settings));
        }

        private void Build()
        {
            Span<Vector3> route = ReadPoints();
            builtCount = route.Length;
            Span<Vector3> built = Helpers.Room(ref builtPoints, builtCount);
            for (int index = 0; index < route.Length; index++)
            {
                built[index] = ToLocal(route[index]);
            }
            footprintVersion = GoalFootprint?.Version ?? 0;
            Footprint destination = usedGrid is null ? default : GoalFootprint?.On(usedGrid) ?? default;
            if (route.Length > Mathf.Max(givenGoals.Length, 1))
            {
                LaneSettings settings = LaneSettings.Default;
                (settings.Width, settings.Firmness, settings.Destination) = (m_LaneWidth, m_LaneFirmness, destination);
                handle.StartAlongLane(route.AsVec3(), settings).Release();
            }
            else
            {
                (destination.IsNull ? handle.StartToPoints(route.AsVec3()) : handle.StartToFootprint(destination)).Release();
            }
        }

        internal override void BeforeStep(float seconds)
        {
            if (handle.IsNull)
            {
                return;
            }

            // Points that a script gave have been tied to the surface, and move with it.
            Span<Vector3> route = ReadPoints();
            bool hasMoved = route.Length != builtCount || footprintVersion != (GoalFootprint?.Version ?? 0);
            for (int index = 0; index < route.Length - givenGoals.Length && !hasMoved; index++)
            {
                hasMoved = Vector3.Distance(ToLocal(route[index]), builtPoints[index]) > m_MoveThreshold;
            }
            if (hasMoved)
            {
                MarkStale();
            }
            Status failure = handle.GetInfo().Failure;
            if (failure != reportedFailure && failure != Status.Ok)
            {
                Debug.LogError($"WayfoldFlowField \"{name}\" could not be built ({failure}). Is there open ground near its goal?", this);
            }
            reportedFailure = failure;
        }

        internal override void Detach()
        {
            home = null;
            if (!handle.IsNull)
            {
                Helpers.Take(ref handle).Remove();
            }
        }

        internal override void LeaveSurface(WayfoldSurface leaving)
        {
            if (ReferenceEquals(leaving, home))
            {
                Detach();
            }
        }

        internal override void NoticeGround()
        {
            if (handle.IsNull)
            {
                MarkStale();
            }
        }

        private protected override void OnDestroy() => givenGoals = Array.Empty<Vector3>();
    }
}

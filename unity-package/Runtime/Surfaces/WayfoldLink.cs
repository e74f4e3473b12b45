using System;
using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// A way that is not walked: a jump, a ladder, a gangway to a ship. It stands for <c>NavMeshLink</c> and
    /// <c>OffMeshLink</c>. Each end moves with the surface that it lies on.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Link")]
    [DefaultExecutionOrder(-101)]
    public sealed class WayfoldLink : WayfoldBehaviour
    {
        /// <summary>A wide link is this many narrow ones at most.</summary>
        private const int MostLanes = 9;

        [Tooltip("Whose navmeshes the ends are looked for on. Other types that have ground there may use it too.")]
        [SerializeField, AgentType] private int m_AgentTypeID;
        [Tooltip("Relative to this object. Its scale does not apply.")]
        [SerializeField] private Vector3 m_StartPoint = new Vector3(0, 0, -2.5f);
        [SerializeField] private Vector3 m_EndPoint = new Vector3(0, 0, 2.5f);
        [Tooltip("Takes the place of the start point.")]
        [SerializeField] private Transform m_StartTransform;
        [SerializeField] private Transform m_EndTransform;
        [SerializeField, Min(0)] private float m_Width;
        [Tooltip("The cost of a metre of it. If negative, its area's cost applies.")]
        [SerializeField] private float m_CostModifier = -1;
        [SerializeField] private bool m_Bidirectional = true;
        [Tooltip("Follow the ends when they move over their ground.")]
        [SerializeField] private bool m_AutoUpdatePosition;
        [SerializeField, Area] private int m_Area;
        [SerializeField] private bool m_Activated = true;

        private readonly List<Link> lanes = new List<Link>();
        [NonSerialized] private WayfoldSurface startSurface;
        [NonSerialized] private WayfoldSurface endSurface;
        [NonSerialized] private Vector3 localStart;
        [NonSerialized] private Vector3 localEnd;

        /// <summary>Whose navmeshes the ends are looked for on. Other types that have ground there may use it too.</summary>
        public int agentTypeID { get => m_AgentTypeID; set => Set(ref m_AgentTypeID, value); }

        /// <summary>Relative to this object, whose scale does not apply.</summary>
        public Vector3 startPoint { get => m_StartPoint; set => Set(ref m_StartPoint, value); }

        /// <summary>Relative to this object, whose scale does not apply.</summary>
        public Vector3 endPoint { get => m_EndPoint; set => Set(ref m_EndPoint, value); }

        /// <summary>If there is one, it takes the place of <see cref="startPoint"/>.</summary>
        public Transform startTransform { get => m_StartTransform; set => Set(ref m_StartTransform, value); }

        /// <summary>If there is one, it takes the place of <see cref="endPoint"/>.</summary>
        public Transform endTransform { get => m_EndTransform; set => Set(ref m_EndTransform, value); }

        /// <summary>A wide link can be crossed in up to nine places side by side.</summary>
        public float width { get => m_Width; set => Set(ref m_Width, value); }

        /// <summary>The cost of a metre of it. If negative, its area's cost applies.</summary>
        public float costModifier { get => m_CostModifier; set => Set(ref m_CostModifier, value); }

        /// <summary>Whether it can also be crossed from the end to the start.</summary>
        public bool bidirectional { get => m_Bidirectional; set => Set(ref m_Bidirectional, value); }

        /// <summary>Whether it follows its ends when they move over their ground.</summary>
        public bool autoUpdate { get => m_AutoUpdatePosition; set => m_AutoUpdatePosition = value; }

        /// <summary>Agents whose mask lacks this area do not use it.</summary>
        public int area { get => m_Area; set => Set(ref m_Area, value); }

        /// <summary>Whether it can be crossed. A change takes effect at once.</summary>
        public bool activated
        {
            get => m_Activated;
            set
            {
                m_Activated = value;
                foreach (Link lane in lanes)
                {
                    LinkDirectory.SetOpen(lane, value);
                }
            }
        }

        /// <summary>Whether an agent is on it.</summary>
        public bool occupied => WayfoldWorld.Agents?.IsAnyOn(this) ?? false;

        /// <summary>Whether both ends have ground near them. If not, it is never crossed.</summary>
        public bool isAttached => IsEnrolled && WayfoldWorld.Prepare() && lanes.Count > 0;

        /// <summary><c>OffMeshLink</c>'s name for <see cref="bidirectional"/>.</summary>
        public bool biDirectional { get => bidirectional; set => bidirectional = value; }

        /// <summary><c>OffMeshLink</c>'s name for <see cref="costModifier"/>.</summary>
        public float costOverride { get => costModifier; set => costModifier = value; }

        /// <summary><c>OffMeshLink</c>'s name for <see cref="autoUpdate"/>.</summary>
        public bool autoUpdatePositions { get => autoUpdate; set => autoUpdate = value; }

        internal override Stage Stage => Stage.Fixtures;
        internal Vector3 WorldStart => m_StartTransform != null ? m_StartTransform.position : transform.UnscaledPoint(m_StartPoint);
        internal Vector3 WorldEnd => m_EndTransform != null ? m_EndTransform.position : transform.UnscaledPoint(m_EndPoint);

        /// <summary>Takes up the present positions of its ends.</summary>
        public void UpdateLink() => MarkStale();

        /// <summary><c>OffMeshLink</c>'s name for <see cref="UpdateLink"/>.</summary>
        public void UpdatePositions() => UpdateLink();

        private QuerySettings EndQuery()
        {
            QuerySettings query = WayfoldNavMesh.SettingsFor(new WayfoldQueryFilter { areaMask = WayfoldNavMesh.AllAreas, agentTypeID = m_AgentTypeID });
            query.Search.SnapDistance /= 2;
            return query;
        }

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref m_AgentTypeID).Keep(ref m_StartPoint).Keep(ref m_EndPoint).Keep(ref m_StartTransform)
                .Keep(ref m_EndTransform).Keep(ref m_Width).Keep(ref m_CostModifier).Keep(ref m_Bidirectional)
                .Keep(ref m_AutoUpdatePosition).Keep(ref m_Area).Keep(ref m_Activated).KeepList(lanes)
                .Keep(ref startSurface).Keep(ref endSurface).Keep(ref localStart).Keep(ref localEnd);

        internal override void Refresh()
        {
            Detach();
            QuerySettings query = EndQuery();
            WayfoldWorld.Surfaces.ForEach(surface => surface.FollowTransform());
            Vector3 start = WorldStart, end = WorldEnd;
            startSurface = MeshQueries.Nearest(start, query, out _);
            endSurface = MeshQueries.Nearest(end, query, out _);
            if (startSurface is null || endSurface is null || m_Area == WayfoldNavMesh.NotWalkable)
            {
                (localStart, localEnd) = (start, end);
                return;
            }
            (localStart, localEnd) = (startSurface.ToLocal(start), endSurface.ToLocal(end));
            (start, end) = (startSurface.InPlane(start), endSurface.InPlane(end));

            LinkSettings settings = LinkSettings.Default;
            (settings.TwoWay, settings.Area, settings.Enabled) = (m_Bidirectional, m_Area, m_Activated);
            (settings.HasCost, settings.Cost) = (m_CostModifier >= 0, Mathf.Max(m_CostModifier, 0) * Vector3.Distance(start, end));
            settings.SnapDistance = query.Search.SnapDistance;
            Vector3 across = Vector3.Cross(startSurface.Up, end - start).normalized;
            across = (across == Vector3.zero ? transform.right : across) * m_Width;
            int count = Mathf.Clamp(Mathf.CeilToInt(2 * m_Width / settings.SnapDistance), 1, MostLanes);
            for (int lane = 0; lane < count; lane++)
            {
                Vector3 shift = across * ((lane + 0.5f) / count - 0.5f);
                (settings.Start, settings.End) = (start + shift, end + shift);
                lanes.Add(LinkDirectory.Add(startSurface.Handle, endSurface.Handle, settings, WayfoldLinkType.LinkTypeManual, this));
            }
            startSurface.NoteChange();
        }

        internal override void Detach()
        {
            Link[] gone = lanes.ToArray();
            lanes.Clear();
            Array.ForEach(gone, LinkDirectory.Remove);
        }

        internal override void LeaveSurface(WayfoldSurface leaving)
        {
            if (leaving == startSurface || leaving == endSurface)
            {
                Detach();
            }
        }

        internal override void NoticeGround()
        {
            // A surface that has come since may be nearer to an end, as when a ship's scene loads after the quay's.
            if (lanes.Count == 0 || (WayfoldWorld.Surfaces.Count > 1 && startSurface == endSurface && !IsStillOn(startSurface)))
            {
                MarkStale();
            }
        }

        private bool IsStillOn(WayfoldSurface surface)
        {
            QuerySettings query = EndQuery();
            return MeshQueries.Nearest(surface.ToWorld(localStart), query, out _) == surface
                && MeshQueries.Nearest(surface.ToWorld(localEnd), query, out _) == surface;
        }

        internal override void BeforeStep(float seconds)
        {
            const float Noticeable = 0.01f;
            if (!m_AutoUpdatePosition)
            {
                return;
            }
            Vector3 start = lanes.Count > 0 ? startSurface.ToWorld(localStart) : localStart;
            Vector3 end = lanes.Count > 0 ? endSurface.ToWorld(localEnd) : localEnd;
            if (Vector3.Distance(start, WorldStart) > Noticeable || Vector3.Distance(end, WorldEnd) > Noticeable)
            {
                MarkStale();
            }
        }
    }
}

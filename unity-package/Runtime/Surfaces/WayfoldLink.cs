using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// A way that is not walked: a jump, a ladder, a gangway to a ship. It stands for <c>NavMeshLink</c> and
    /// <c>OffMeshLink</c>. Each end moves with the surface that it lies on. An end that has no ground
    /// attaches to whichever surface brings some, as a lift does to its landing.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Link")]
    [DefaultExecutionOrder(-101)]
    [ExecuteAlways]
    public sealed class WayfoldLink : WayfoldBehaviour
    {
        [Tooltip("The agent type that may use it.")]
        [SerializeField, AgentType] private int m_AgentTypeID;
        [Tooltip("Every agent type that has ground at both ends may use it.")]
        [SerializeField] private bool m_AllAgentTypes;
        [Tooltip("Relative to this object. Its scale does not apply.")]
        [SerializeField] private Vector3 m_StartPoint = new Vector3(0, 0, -2.5f);
        [SerializeField] private Vector3 m_EndPoint = new Vector3(0, 0, 2.5f);
        [Tooltip("Takes the place of the start point.")]
        [SerializeField] private Transform m_StartTransform;
        [SerializeField] private Transform m_EndTransform;
        [SerializeField, Min(0)] private float m_Width;
        [Tooltip("The cost of a metre of it. If negative, its area's cost applies.")]
        [SerializeField] private float m_CostModifier = -1;
        [Tooltip("Without this, its area's cost applies whatever the modifier is.")]
        [SerializeField] private bool m_UseCostModifier = true;
        [SerializeField] private bool m_Bidirectional = true;
        [Tooltip("Follow the ends when they move over their ground.")]
        [SerializeField] private bool m_AutoUpdatePosition;
        [SerializeField, Area] private int m_Area;
        [SerializeField] private bool m_Activated = true;
        [Tooltip("Between two surfaces, it is closed while it is longer than this. If negative, one that starts with its ends together closes when they part.")]
        [SerializeField] private float m_MaxLength = -1;
        [Tooltip("It does not exist unless both transforms are set, as with an OffMeshLink.")]
        [SerializeField] private bool m_NeedsTransforms;

        [NonSerialized] private Link handle;
        [NonSerialized] private WayfoldSurface startSurface;
        [NonSerialized] private WayfoldSurface endSurface;
        [NonSerialized] private Vector3 localStart;
        [NonSerialized] private Vector3 localEnd;

        /// <summary>The agent type that may use it.</summary>
        public int agentTypeID { get => m_AgentTypeID; set => Set(ref m_AgentTypeID, value); }

        /// <summary>Whether every agent type that has ground at both ends may use it, as with <c>OffMeshLink</c>.</summary>
        public bool allAgentTypes { get => m_AllAgentTypes; set => Set(ref m_AllAgentTypes, value); }

        /// <summary>Relative to this object, whose scale does not apply.</summary>
        public Vector3 startPoint { get => m_StartPoint; set => Set(ref m_StartPoint, value); }

        /// <summary>Relative to this object, whose scale does not apply.</summary>
        public Vector3 endPoint { get => m_EndPoint; set => Set(ref m_EndPoint, value); }

        /// <summary>If there is one, it takes the place of <see cref="startPoint"/>.</summary>
        public Transform startTransform { get => m_StartTransform; set => Set(ref m_StartTransform, value); }

        /// <summary>If there is one, it takes the place of <see cref="endPoint"/>.</summary>
        public Transform endTransform { get => m_EndTransform; set => Set(ref m_EndTransform, value); }

        /// <summary>An agent crosses a wide link where that suits its way best.</summary>
        public float width { get => m_Width; set => Set(ref m_Width, value); }

        /// <summary>The cost of a metre of it. If negative, its area's cost applies.</summary>
        public float costModifier
        {
            get => m_UseCostModifier || m_CostModifier < 0 ? m_CostModifier : m_CostModifier > 0 ? -m_CostModifier : -1;
            set
            {
                Set(ref m_CostModifier, value);
                Set(ref m_UseCostModifier, true);
            }
        }

        /// <summary>Whether it can also be crossed from the end to the start.</summary>
        public bool bidirectional { get => m_Bidirectional; set => Set(ref m_Bidirectional, value); }

        /// <summary>Whether it follows its ends when they move over their ground.</summary>
        public bool autoUpdate { get => m_AutoUpdatePosition; set => m_AutoUpdatePosition = value; }

        /// <summary>Agents whose mask lacks this area do not use it.</summary>
        public int area { get => m_Area; set => Set(ref m_Area, value); }

        /// <summary>
        /// Between two surfaces, it is closed while it is longer than this. If negative, one that starts with its
        /// ends together closes when they part, and any other stays open.
        /// </summary>
        public float maxLength { get => m_MaxLength; set => Set(ref m_MaxLength, value); }

        /// <summary>Whether it can be crossed. A change takes effect at once.</summary>
        public bool activated
        {
            get => m_Activated;
            set
            {
                m_Activated = value;
                if (!handle.IsNull)
                {
                    LinkDirectory.SetOpen(handle, value);
                }
            }
        }

        /// <summary>Whether an agent is on it.</summary>
        public bool occupied => WayfoldWorld.Agents?.IsAnyOn(this) ?? false;

        /// <summary>Whether both ends have ground near them now. It is not crossed until they have.</summary>
        public bool isAttached
        {
            get
            {
                if (!IsEnrolled || !WayfoldWorld.Prepare() || handle.IsNull)
                {
                    return false;
                }
                handle.GetAttachment(EndQuery().AgentType, out bool hasStart, out bool hasEnd);
                return hasStart && hasEnd;
            }
        }

        /// <summary><c>OffMeshLink</c>'s name for <see cref="bidirectional"/>.</summary>
        public bool biDirectional { get => bidirectional; set => bidirectional = value; }

        /// <summary><c>OffMeshLink</c>'s old name for <see cref="area"/>.</summary>
        [Obsolete("Use area.")]
        public int navMeshLayer { get => area; set => area = value; }

        /// <summary><c>OffMeshLink</c>'s name for <see cref="costModifier"/>.</summary>
        public float costOverride { get => costModifier; set => costModifier = value; }

        /// <summary><c>OffMeshLink</c>'s name for <see cref="autoUpdate"/>.</summary>
        public bool autoUpdatePositions { get => autoUpdate; set => autoUpdate = value; }

        internal override Stage Stage => Stage.Fixtures;
        private bool ServesAnyone => m_AllAgentTypes || WayfoldSettings.current.IndexOfAgentType(m_AgentTypeID) >= 0;
        internal Vector3 WorldStart => m_StartTransform != null ? m_StartTransform.position : transform.UnscaledPoint(m_StartPoint);
        internal Vector3 WorldEnd => m_EndTransform != null ? m_EndTransform.position : transform.UnscaledPoint(m_EndPoint);

        /// <summary>Takes up the present positions of its ends.</summary>
        public void UpdateLink() => MarkStale();

        /// <summary><c>OffMeshLink</c>'s name for <see cref="UpdateLink"/>.</summary>
        public void UpdatePositions() => UpdateLink();

        private QuerySettings EndQuery()
        {
            var filter = new WayfoldQueryFilter { areaMask = WayfoldNavMesh.AllAreas, agentTypeID = m_AllAgentTypes ? WayfoldNavMesh.AnyAgentType : m_AgentTypeID };
            QuerySettings query = WayfoldNavMesh.SettingsNear(WorldStart, filter);
            query.Search.SnapDistance /= 2;
            return query;
        }

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref m_AgentTypeID).Keep(ref m_StartPoint).Keep(ref m_EndPoint).Keep(ref m_StartTransform)
                .Keep(ref m_EndTransform).Keep(ref m_Width).Keep(ref m_CostModifier).Keep(ref m_Bidirectional)
                .Keep(ref m_AutoUpdatePosition).Keep(ref m_Area).Keep(ref m_Activated).Keep(ref handle)
                .Keep(ref m_AllAgentTypes).Keep(ref m_MaxLength).Keep(ref m_UseCostModifier).Keep(ref m_NeedsTransforms)
                .Keep(ref startSurface).Keep(ref endSurface).Keep(ref localStart).Keep(ref localEnd);

        internal override void Refresh()
        {
            if (!ServesAnyone)
            {
                Detach();
                (startSurface, endSurface, localStart, localEnd) = (null, null, WorldStart, WorldEnd);
                return;
            }
            WayfoldWorld.AwaitPieces();
            WayfoldWorld.Surfaces.ForEach(surface => surface.FollowTransform());
            QuerySettings query = EndQuery();
            Vector3 start = WorldStart, end = WorldEnd;
            WayfoldSurface from = MeshQueries.Nearest(start, query, out _), to = MeshQueries.Nearest(end, query, out _);

            // An end with no ground stays with the other.
            (startSurface, endSurface) = (from ?? to, to ?? from);
            bool lacksEnd = m_NeedsTransforms && (m_StartTransform == null || m_EndTransform == null);
            if (startSurface is null || lacksEnd || !start.IsUsable() || !end.IsUsable() || m_Area == WayfoldNavMesh.NotWalkable)
            {
                Detach();
                (localStart, localEnd) = (start, end);
                return;
            }
            (localStart, localEnd) = (startSurface.ToLocal(start), endSurface.ToLocal(end));
            (start, end) = (startSurface.InPlane(start), endSurface.InPlane(end));

            LinkSettings settings = LinkSettings.Default;
            (settings.TwoWay, settings.Area, settings.Enabled) = (m_Bidirectional, m_Area, m_Activated);
            (settings.HasCost, settings.Cost) = (costModifier >= 0, Mathf.Max(costModifier, 0) * Vector3.Distance(start, end));
            settings.SnapDistance = query.Search.SnapDistance;
            (settings.Start, settings.End, settings.Width) = (start, end, Mathf.Max(m_Width, 0));
            (settings.HasMaxLength, settings.MaxLength) = (m_MaxLength >= 0, Mathf.Max(m_MaxLength, 0));
            if (!m_AllAgentTypes)
            {
                settings.AgentTypes = 1 << query.AgentType;
            }
            if (handle.IsNull)
            {
                handle = LinkDirectory.Add(startSurface.Handle, endSurface.Handle, settings, WayfoldLinkType.LinkTypeManual, this);
            }
            else
            {
                handle.Set(startSurface.Handle, endSurface.Handle, settings);
                LinkDirectory.SetOpen(handle, m_Activated);
            }
            startSurface.NoteChange();
        }

        internal override void Detach()
        {
            if (!handle.IsNull)
            {
                LinkDirectory.Remove(Helpers.Take(ref handle));
            }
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
            if (handle.IsNull || !ServesAnyone || (WayfoldWorld.Surfaces.Count > 1 && startSurface == endSurface && !IsStillOn(startSurface)))
            {
                MarkStale();
            }
        }

        internal override void NoticePiece()
        {
            if (handle.IsNull)
            {
                MarkStale();
            }
        }

        private bool IsStillOn(WayfoldSurface surface)
        {
            QuerySettings query = EndQuery();
            return (MeshQueries.Nearest(surface.ToWorld(localStart), query, out _) ?? surface) == surface
                && (MeshQueries.Nearest(surface.ToWorld(localEnd), query, out _) ?? surface) == surface;
        }

        internal override void BeforeStep(float seconds)
        {
            const float Noticeable = 0.01f;
            if (!m_AutoUpdatePosition && Application.isPlaying)
            {
                return;
            }
            Vector3 start = !handle.IsNull ? startSurface.ToWorld(localStart) : localStart;
            Vector3 end = !handle.IsNull ? endSurface.ToWorld(localEnd) : localEnd;
            if (Vector3.Distance(start, WorldStart) > Noticeable || Vector3.Distance(end, WorldEnd) > Noticeable)
            {
                MarkStale();
            }
        }
    }
}

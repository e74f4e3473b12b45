using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Which objects a surface bakes. It stands for <c>CollectObjects</c>.</summary>
    public enum WayfoldCollectObjects
    {
        /// <summary>Every active object of the loaded scenes.</summary>
        All,

        /// <summary>What lies in the surface's box.</summary>
        Volume,

        /// <summary>The surface's object and its descendants.</summary>
        Children,

        /// <summary>The objects that a <see cref="WayfoldModifier"/> applies to.</summary>
        MarkedWithModifier,
    }

    /// <summary>What of an object a surface bakes. It stands for <c>NavMeshCollectGeometry</c>.</summary>
    public enum WayfoldCollectGeometry
    {
        /// <summary>Mesh renderers and terrains.</summary>
        RenderMeshes,

        /// <summary>Colliders, but not triggers.</summary>
        PhysicsColliders,

        /// <summary>
        /// A 2D level in the XY plane. 2D colliders are walls. The ground is the tilemaps that have no collider,
        /// or the surface's box if there are none.
        /// </summary>
        [InspectorName("2D Colliders And Tilemaps")]
        CollidersAndTilemaps2D,
    }

    // What a bake reads. None of it changes the navmesh that is in use.
    public sealed partial class WayfoldSurface
    {
        [Tooltip("The agent types to bake for. Leave it empty for all. Agents avoid each other only on one surface.")]
        [SerializeField, AgentType] private List<int> m_AgentTypeIDs = new List<int>();
        [SerializeField] private WayfoldCollectObjects m_CollectObjects;
        [SerializeField] private WayfoldCollectGeometry m_UseGeometry;
        [SerializeField] private LayerMask m_LayerMask = ~0;
        [Tooltip("The middle of the box, relative to this object. Its scale does not apply.")]
        [SerializeField] private Vector3 m_Center = new Vector3(0, 2, 0);
        [SerializeField] private Vector3 m_Size = new Vector3(10, 10, 10);
        [SerializeField, Area] private int m_DefaultArea;
        [Tooltip("Leave out objects that have an agent, and their children.")]
        [SerializeField] private bool m_IgnoreNavMeshAgent = true;
        [Tooltip("Leave out objects that have an obstacle. Their children are baked.")]
        [SerializeField] private bool m_IgnoreNavMeshObstacle = true;

        [Header("Resolution")]
        [Tooltip("Without this, a voxel is a third of the smallest agent radius.")]
        [SerializeField] private bool m_OverrideVoxelSize;
        [SerializeField, Min(0.001f)] private float m_VoxelSize = 0.25f;
        [SerializeField] private bool m_OverrideTileSize;
        [SerializeField, Range(8, 1024)] private int m_TileSize = 128;
        [Tooltip("Islands of fewer square metres are dropped. Below 0 it is 2, or less for a radius under 0.25.")]
        [SerializeField, Min(-1)] private float m_MinRegionArea = -1;
        [SerializeField, HideInInspector] private bool m_BuildHeightMesh;
        [Tooltip("Bake for the size below, and not for that of each agent type.")]
        [SerializeField] private bool m_OverrideAgentSize;
        [SerializeField, Min(0)] private float m_AgentRadius = 0.5f;
        [SerializeField, Min(0.01f)] private float m_AgentHeight = 2;
        [SerializeField, Min(0)] private float m_AgentClimb = 0.4f;
        [SerializeField, Range(0, 85)] private float m_AgentSlope = 45;

        [Header("Jumps and drops")]
        [SerializeField] private bool m_GenerateLinks;
        [SerializeField, Min(0)] private float m_DropHeight = 3;
        [SerializeField, Min(0)] private float m_JumpDistance = 2;
        [Tooltip("How far a jump lifts the feet at most. Above 0, links follow arcs that are clear of the level, and also lead up ledges and over low walls.")]
        [SerializeField, Min(0)] private float m_JumpHeight;

        /// <summary>The agent types to bake for; empty for all.</summary>
        public List<int> agentTypeIDs => m_AgentTypeIDs;

        /// <summary>The first agent type that is baked for. Assigning one makes it the only one.</summary>
        public int agentTypeID
        {
            get => m_AgentTypeIDs.Count > 0 ? m_AgentTypeIDs[0] : WayfoldNavMesh.GetSettingsByIndex(0).agentTypeID;
            set => m_AgentTypeIDs = new List<int> { value };
        }

        /// <summary>Which objects are baked.</summary>
        public WayfoldCollectObjects collectObjects { get => m_CollectObjects; set => m_CollectObjects = value; }

        /// <summary>What of each object is baked.</summary>
        public WayfoldCollectGeometry useGeometry { get => m_UseGeometry; set => m_UseGeometry = value; }

        /// <summary>The layers that are baked.</summary>
        public LayerMask layerMask { get => m_LayerMask; set => m_LayerMask = value; }

        /// <summary>The middle of the box, along this object's axes. Its scale does not apply.</summary>
        public Vector3 center { get => m_Center; set => m_Center = value; }

        /// <summary>The size of the box, along this object's axes. Its scale does not apply.</summary>
        public Vector3 size { get => m_Size; set => m_Size = value; }

        /// <summary>The area of ground that no modifier applies to.</summary>
        public int defaultArea { get => m_DefaultArea; set => m_DefaultArea = value; }

        /// <summary>Whether objects that have an agent or a steered body are left out, with their children.</summary>
        public bool ignoreNavMeshAgent { get => m_IgnoreNavMeshAgent; set => m_IgnoreNavMeshAgent = value; }

        /// <summary>Whether objects that have an obstacle are left out. Their children are baked.</summary>
        public bool ignoreNavMeshObstacle { get => m_IgnoreNavMeshObstacle; set => m_IgnoreNavMeshObstacle = value; }

        /// <summary>Without this, a voxel is a third of the smallest agent radius.</summary>
        public bool overrideVoxelSize { get => m_OverrideVoxelSize; set => m_OverrideVoxelSize = value; }

        /// <summary>The side of a voxel in plan view.</summary>
        public float voxelSize { get => m_VoxelSize; set => m_VoxelSize = value; }

        /// <summary>Without this, a tile is 128 voxels wide.</summary>
        public bool overrideTileSize { get => m_OverrideTileSize; set => m_OverrideTileSize = value; }

        /// <summary>Voxels along the side of a tile, from 8 to 1,024.</summary>
        public int tileSize { get => m_TileSize; set => m_TileSize = value; }

        /// <summary>Islands of fewer square metres are dropped. Below 0, the default, it is 2, or less for a radius under 0.25.</summary>
        public float minRegionArea { get => m_MinRegionArea; set => m_MinRegionArea = value; }

        /// <summary>Only stored: heights are always accurate.</summary>
        public bool buildHeightMesh { get => m_BuildHeightMesh; set => m_BuildHeightMesh = value; }

        /// <summary>Whether a bake looks for jumps and drops, from every object whose modifier does not say otherwise.</summary>
        public bool generateLinks { get => m_GenerateLinks; set => m_GenerateLinks = value; }

        /// <summary>The highest drop; 0 for none.</summary>
        public float dropHeight { get => m_DropHeight; set => m_DropHeight = value; }

        /// <summary>The widest gap that is jumped; 0 for none.</summary>
        public float jumpDistance { get => m_JumpDistance; set => m_JumpDistance = value; }

        /// <summary>How far a jump lifts the feet at most. Above 0, links follow arcs, and also lead upward.</summary>
        public float jumpHeight { get => m_JumpHeight; set => m_JumpHeight = value; }

        /// <summary>The box, in the navmesh's own space.</summary>
        public LocalBounds localBounds
        {
            get
            {
                Matrix4x4 toNavMesh = Matrix4x4.TRS(Vector3.zero, Quaternion.Inverse(Tilt), Vector3.one);
                Bounds box = new Bounds(m_Center, m_Size.Abs()).PlacedBy(toNavMesh);
                return new LocalBounds(box.min, box.max);
            }
        }

        /// <summary>The box along the world's axes that holds the surface's own.</summary>
        public Bounds worldBounds =>
            new Bounds(m_Center, m_Size.Abs()).PlacedBy(Matrix4x4.TRS(transform.position, transform.rotation, Vector3.one));

        /// <summary>The settings of its first agent type, with what the surface overrides. With <see cref="generateLinks"/>, that includes the limits of links.</summary>
        public WayfoldBuildSettings GetBuildSettings() => SettingsFor(TypesToBake()[0], m_GenerateLinks);

        /// <summary>Bakes for this size, and not for that of each agent type.</summary>
        internal void OverrideAgentSize(WayfoldAgentType size) =>
            (m_OverrideAgentSize, m_AgentRadius, m_AgentHeight, m_AgentClimb, m_AgentSlope) = (true, size.radius, size.height, size.climb, size.slope);

        internal List<WayfoldAgentType> TypesToBake()
        {
            IEnumerable<WayfoldAgentType> types = m_AgentTypeIDs.Count == 0 ? WayfoldSettings.current.agentTypes : m_AgentTypeIDs.Distinct().Select(TypeToBake);
            return types.Select(type => m_OverrideAgentSize
                ? new WayfoldAgentType { id = type.id, radius = m_AgentRadius, height = m_AgentHeight, climb = m_AgentClimb, slope = m_AgentSlope }
                : type).ToList();
        }

        private WayfoldAgentType TypeToBake(int id)
        {
            WayfoldAgentType listed = WayfoldSettings.current.agentTypes.Find(type => type.id == id);
            if (listed == null)
            {
                Debug.LogWarning($"WayfoldSurface \"{name}\": no agent type has the ID {id}, so it gets the default size. Add it under Tools > Wayfold > Settings.", this);
            }
            return listed ?? new WayfoldAgentType { id = id };
        }

        private WayfoldBuildSettings SettingsFor(WayfoldAgentType type, bool hasOwnLinkLimits)
        {
            WayfoldBuildSettings settings = WayfoldBuildSettings.Of(type);
            (settings.overrideVoxelSize, settings.voxelSize) = (m_OverrideVoxelSize, m_OverrideVoxelSize ? m_VoxelSize : settings.voxelSize);
            (settings.overrideTileSize, settings.tileSize) = (m_OverrideTileSize, m_OverrideTileSize ? m_TileSize : settings.tileSize);
            settings.minRegionArea = m_MinRegionArea >= 0 ? m_MinRegionArea : settings.minRegionArea;
            settings.buildHeightMesh = m_BuildHeightMesh;
            if (hasOwnLinkLimits)
            {
                (settings.ledgeDropHeight, settings.maxJumpAcrossDistance) = (m_DropHeight, m_JumpDistance);
            }
            return settings;
        }

        internal BakeSettings SettingsToBake(List<WayfoldAgentType> types)
        {
            WayfoldAgentType smallest = types.Where(type => type.radius > 0).OrderBy(type => type.radius).FirstOrDefault() ?? new WayfoldAgentType();
            BakeSettings settings = SettingsFor(smallest, true).ToBakeSettings();
            settings.JumpHeight = m_JumpHeight;
            if (m_CollectObjects == WayfoldCollectObjects.Volume)
            {
                (settings.Volume, settings.BuildBounds) = (BakeVolume.Local, localBounds);
                if (IsFlat)
                {
                    (settings.BuildBounds.Min.Y, settings.BuildBounds.Max.Y) = (-1, 1);
                }
            }
            return settings;
        }
    }
}

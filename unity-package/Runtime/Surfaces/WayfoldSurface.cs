using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// Ground that agents walk on. It stands for <c>NavMeshSurface</c>. It may move and turn every frame at no
    /// cost, and carries its agents, obstacles and links along.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Surface")]
    [DefaultExecutionOrder(-102)]
    [ExecuteAlways]
    public sealed partial class WayfoldSurface : WayfoldBehaviour
    {
        [Header("Result")]
        [Tooltip("Bake when the game starts, if there is no baked data.")]
        [SerializeField] private bool m_BakeIfEmpty;
        [SerializeField] private WayfoldNavMeshData m_NavMeshData;
        [Tooltip("Become one navmesh with the other surfaces that have this set, wherever their floors meet. For additive scenes and prefab rooms, not for ground that moves.")]
        [SerializeField] private bool m_JoinsOthers;

        private readonly Dictionary<(BakedLink, int), Link> generatedLinks = new Dictionary<(BakedLink, int), Link>();
        [NonSerialized] private Surface handle;
        [NonSerialized] private List<BakedMesh> loaded;
        [NonSerialized] private List<BakedMesh> emptyGround;
        [NonSerialized] private Bounds? reachOfPieces;
        [NonSerialized] private WayfoldNavMeshData ownData;
        [NonSerialized] private Vector3 origin;
        [NonSerialized] private Quaternion rotation;
        [NonSerialized] private Matrix4x4 lastStepToWorld;
        [NonSerialized] private Matrix4x4 motionPerSecond;
        [NonSerialized] private Bounds reach;
        [NonSerialized] private int loadStep;
        [NonSerialized] private int movedInStep = -1;
        [NonSerialized] private bool isRemoved;
        [NonSerialized] private Status reportedFailure;

        /// <summary>The enabled surfaces, in a new list.</summary>
        public static List<WayfoldSurface> activeSurfaces => WayfoldWorld.Members(Stage.Surfaces).OfType<WayfoldSurface>().Where(surface => !surface.IsMadeByWayfold).ToList();

        /// <summary>The baked navmesh. Assigning another replaces the one in use.</summary>
        public WayfoldNavMeshData navMeshData { get => m_NavMeshData; set => Set(ref m_NavMeshData, value); }

        /// <summary>Whether to bake when the game starts, if there is no baked data.</summary>
        public bool bakeIfEmpty { get => m_BakeIfEmpty; set => Set(ref m_BakeIfEmpty, value); }

        /// <summary>Whether agents can use it now.</summary>
        public bool hasNavMesh => IsEnrolled && WayfoldWorld.Prepare() && Host.IsLoaded;

        /// <summary>The library's surface; null without a navmesh.</summary>
        public Surface native => hasNavMesh ? Host.handle : default;

        /// <summary>Places the navmesh's own space, in which y is up, in the world. It has no scale.</summary>
        public Matrix4x4 navMeshToWorld => Matrix4x4.TRS(transform.position, transform.rotation * Tilt, Vector3.one);

        internal override Stage Stage => Stage.Surfaces;
        internal Surface Handle => handle;

        /// <summary>Another object after each bake that has taken effect.</summary>
        internal object Baked => loaded;

        /// <summary>Whether it has a native surface of its own.</summary>
        internal bool IsLoaded => WayfoldWorld.Surfaces.Contains(this);
        internal bool IsFlat => m_UseGeometry == WayfoldCollectGeometry.CollidersAndTilemaps2D;
        internal RigidPose Pose => new RigidPose(transform.position, (transform.rotation * Tilt).normalized);
        internal Vector3 Up => rotation * Vector3.up;

        /// <summary>The box in its own space outside which nothing can be in its agents' way.</summary>
        internal Bounds Reach => reach;

        /// <summary>Whether its pose has changed since the last step ended.</summary>
        internal bool HasMoved => movedInStep == WayfoldWorld.Steps;

        internal Quaternion Tilt => IsFlat ? Helpers.IntoXY : Quaternion.identity;

        /// <summary>Bakes now and uses the result. If it fails, it logs why, and the old navmesh stays.</summary>
        public void BuildNavMesh() => TryBuildNavMesh();

        /// <summary>As <see cref="BuildNavMesh"/>, and returns whether it succeeded.</summary>
        public bool TryBuildNavMesh() => BakeService.Run(new WayfoldBake(this, null, () => SurfaceReader.Read(this), false));

        /// <summary>
        /// Bakes in the background, while the old navmesh serves. From the second call on, only the tiles
        /// whose geometry has changed are baked. If a bake is running, this one follows it, and reads the
        /// scene then. Calls that are made meanwhile share one bake.
        /// </summary>
        /// <param name="data">Receives the result, and becomes <see cref="navMeshData"/>. Null for a new object.</param>
        public WayfoldBake UpdateNavMesh(WayfoldNavMeshData data = null) => BakeService.Start(new WayfoldBake(this, data, () => SurfaceReader.Read(this), true));

        /// <summary>Brings back a navmesh that <see cref="RemoveData"/> took away.</summary>
        public void AddData() => Set(ref isRemoved, false);

        /// <summary>Takes the navmesh out of the world, and keeps <see cref="navMeshData"/>.</summary>
        public void RemoveData() => Set(ref isRemoved, true);

        internal Vector3 ToWorld(Vector3 local) => origin + rotation * local;

        internal Vector3 DirectionToWorld(Vector3 local) => rotation * local;

        internal Vector3 ToLocal(Vector3 point) => Quaternion.Inverse(rotation) * (point - origin);

        internal Matrix4x4 ToLocal(Matrix4x4 placement) => Matrix4x4.TRS(origin, rotation, Vector3.one).inverse * placement;

        /// <summary>Drops the depth of a point in 2D.</summary>
        internal Vector3 InPlane(Vector3 point) => IsFlat ? origin + Vector3.ProjectOnPlane(point - origin, Up) : point;

        /// <summary>How fast the ground at a point moved in the last step.</summary>
        internal Vector3 VelocityAt(Vector3 point) => motionPerSecond.MultiplyPoint3x4(ToLocal(point));

        /// <summary>Whether an enabled surface has this data.</summary>
        internal static bool IsShown(WayfoldNavMeshData data)
        {
            foreach (WayfoldBehaviour member in WayfoldWorld.Members(Stage.Surfaces))
            {
                if (member is WayfoldSurface surface && data != null && surface.m_NavMeshData == data)
                {
                    return true;
                }
            }
            return false;
        }

        /// <summary>Makes the data that is about to receive its bake its own, and returns it.</summary>
        internal WayfoldNavMeshData Adopt(WayfoldNavMeshData data)
        {
            // The project's asset is left alone unless it was asked for, since the editor would keep the change.
            if (data == null)
            {
                data = ownData = ownData != null ? ownData : WayfoldNavMeshData.Create();
                data.name = name;
            }
            (data.position, data.rotation, data.IsFlat) = (transform.position, transform.rotation, IsFlat);
            (m_NavMeshData, isRemoved) = (data, false);
            return data;
        }

        /// <summary>Gives a new bake to all that show its data. Returns the surfaces that load it in the background, with their old versions.</summary>
        internal static List<(WayfoldSurface, ulong)> Reload(WayfoldNavMeshData data, bool inBackground)
        {
            var loading = new List<(WayfoldSurface, ulong)>();
            foreach (WayfoldSurface surface in WayfoldWorld.Members(Stage.Surfaces).OfType<WayfoldSurface>().Where(surface => surface.m_NavMeshData == data).ToList())
            {
                if (!surface.IsLoaded || surface.m_JoinsOthers || data.Meshes.Count == 0 || data.Meshes.Exists(mesh => WayfoldSettings.current.IndexOfAgentType(mesh.agentTypeID) < 0))
                {
                    surface.MarkStale();
                    continue;
                }
                loading.Add((surface, surface.handle.GetInfo().Version));
                surface.Load(inBackground);
            }
            return loading;
        }

        internal override void Keep(Ledger ledger)
        {
            ledger.Keep(ref m_BakeIfEmpty).Keep(ref m_NavMeshData).KeepMap(generatedLinks).Keep(ref handle)
                .Keep(ref loaded).Keep(ref emptyGround).Keep(ref reachOfPieces).Keep(ref ownData).Keep(ref origin).Keep(ref rotation).Keep(ref lastStepToWorld)
                .Keep(ref motionPerSecond).Keep(ref reach).Keep(ref loadStep).Keep(ref movedInStep)
                .Keep(ref changes).Keep(ref hasNewPieces).Keep(ref isRemoved).Keep(ref reportedFailure).Keep(ref m_JoinsOthers);
            membership.Keep(ledger);
            if (!(m_NavMeshData is null))
            {
                m_NavMeshData.Meshes = ledger.Pass(m_NavMeshData.Meshes);
            }
        }

        /// <summary>
        /// Returns whether it brings an agent type that is not in use yet. Of several navmeshes in one asset, only those
        /// that the surface names count: the others are left over from types that have been removed.
        /// </summary>
        internal bool AdmitAgentTypes()
        {
            bool isNew = m_NavMeshData != null && m_NavMeshData.Meshes.Count == 1 && AgentTypesInUse.Admit(m_NavMeshData.Meshes[0].agentTypeID, this);
            foreach (int id in m_AgentTypeIDs)
            {
                isNew |= AgentTypesInUse.Admit(id, this);
            }
            return isNew;
        }

        internal override void Refresh()
        {
            if (m_NavMeshData == null && m_BakeIfEmpty && !isRemoved && Application.isPlaying)
            {
                BuildNavMesh();
            }
            if (m_JoinsOthers)
            {
                Unload();
                Join();
                return;
            }
            membership.Remove();
            if (Ground == null || isRemoved)
            {
                Unload();
                WakePieces();
            }
            else if (loaded != Ground)
            {
                Load(false);
            }
        }

        private void Load(bool inBackground)
        {
            var meshes = new List<Navmesh>();
            try
            {
                List<BakedMesh> baked = Ground;
                ReadMeshes(baked, meshes);
                if (handle.IsNull)
                {
                    handle = WayfoldWorld.Current.AddSurface();
                    ApplySettings();
                }
                FollowTransform();
                ReplaceLinks(baked);
                if (inBackground)
                {
                    handle.StartSetNavmeshes(meshes.ToArray()).Release();
                }
                else
                {
                    handle.SetNavmeshes(meshes.ToArray());
                    loadStep = WayfoldWorld.Steps;
                }
                (loaded, reach) = (baked, Around(ReachOf(meshes), reachOfPieces));
            }
            finally
            {
                meshes.ForEach(mesh => mesh.Dispose());
            }
            if (!IsLoaded)
            {
                WayfoldWorld.Surfaces.Add(this);
                lastStepToWorld = navMeshToWorld;
            }
            if (!inBackground)
            {
                AnnounceGround();
            }
        }

        internal static void AnnounceGround() => WayfoldWorld.Tell(member => member.NoticeGround());

        /// <summary>Every surface has a navmesh for every type, so that one index serves the whole world.</summary>
        internal static void ReadMeshes(List<BakedMesh> baked, List<Navmesh> meshes)
        {
            foreach (WayfoldAgentType type in Enumerable.Range(0, AgentTypesInUse.Count).Select(AgentTypesInUse.At))
            {
                BakedMesh own = WayfoldNavMeshData.Find(baked, type.id);
                meshes.Add(own != null ? Navmesh.FromBytes(own.bytes) : EmptyNavmesh.For(type, baked[0]));
            }
        }

        internal static Bounds ReachOf(List<Navmesh> meshes)
        {
            Vector3 low = Vector3.one * Helpers.Largest, high = -low;
            foreach (NavmeshInfo info in meshes.Select(mesh => mesh.GetInfo()).Where(info => info.PolygonCount > 0))
            {
                Vector3 margin = Vector3.one * (info.AgentHeight + 2 * info.AgentRadius);
                low = Vector3.Min(low, (Vector3)info.Bounds.Min - margin);
                high = Vector3.Max(high, (Vector3)info.Bounds.Max + margin);
            }
            return new Bounds((low + high) / 2, Vector3.Max(high - low, Vector3.zero));
        }

        internal static List<(BakedLink, int)> LinksOf(List<BakedMesh> baked)
        {
            // Each link serves the agent types whose bakes found it.
            var links = new List<(BakedLink link, int agentTypes)>();
            for (int index = 0; index < AgentTypesInUse.Count; index++)
            {
                int bit = 1 << index;
                links.AddRange(WayfoldNavMeshData.Find(baked, AgentTypesInUse.At(index).id)?.links.Select(link => (link, bit)) ?? Array.Empty<(BakedLink, int)>());
            }
            return links;
        }

        private void ReplaceLinks(List<BakedMesh> baked)
        {
            List<(BakedLink, int)> links = LinksOf(baked);
            var wanted = new HashSet<(BakedLink, int)>(links);
            foreach ((BakedLink, int) gone in generatedLinks.Keys.Where(key => !wanted.Contains(key)).ToList())
            {
                LinkDirectory.Remove(generatedLinks[gone]);
                generatedLinks.Remove(gone);
            }
            foreach ((BakedLink link, int agentTypes) in links.Where(key => !generatedLinks.ContainsKey(key)))
            {
                generatedLinks[(link, agentTypes)] = AddBakedLink(link, agentTypes, ToWorld(link.start), ToWorld(link.end));
            }
        }

        internal Link AddBakedLink(BakedLink link, int agentTypes, Vector3 start, Vector3 end)
        {
            LinkSettings settings = LinkSettings.Default;
            (settings.Start, settings.End, settings.TwoWay, settings.ArcHeight) = (start, end, link.twoWay, link.arcHeight);
            (settings.Area, settings.SnapDistance, settings.AgentTypes) = (WayfoldNavMesh.Jump, link.snapDistance, agentTypes);
            WayfoldLinkType type = link.twoWay || link.isOneWayJump || link.end.y > link.start.y ? WayfoldLinkType.LinkTypeJumpAcross : WayfoldLinkType.LinkTypeDropDown;
            return LinkDirectory.Add(handle, handle, settings, type, null);
        }

        internal void ApplySettings()
        {
            SurfaceSettings settings = handle.GetSettings();
            settings.AvoidanceHorizon = WayfoldNavMesh.avoidancePredictionTime;
            settings.PathBudget = WayfoldNavMesh.pathfindingIterationsPerFrame;
            handle.SetSettings(settings);
        }

        internal void FollowTransform()
        {
            RigidPose pose = Pose;
            if (!origin.Equals(pose.Position) || !rotation.Equals(pose.Rotation))
            {
                handle.SetPose(pose);
                (origin, rotation, movedInStep) = (pose.Position, pose.Rotation, WayfoldWorld.Steps);
            }
        }

        internal override void BeforeStep(float seconds)
        {
            // Undo and the editor's bakes change an asset with no word to the surfaces that show it.
            if (membership.HasMoved(transform) || (!Application.isPlaying && (membership.Meshes ?? loaded) != Ground))
            {
                MarkStale();
            }
            if (!IsLoaded)
            {
                return;
            }
            FollowTransform();
            Matrix4x4 now = Matrix4x4.TRS(origin, rotation, Vector3.one), last = lastStepToWorld;
            Vector4 Rate(int column) => ((Vector3)now.GetColumn(column) - (Vector3)last.GetColumn(column)) / seconds;
            motionPerSecond = seconds > 0 ? new Matrix4x4(Rate(0), Rate(1), Rate(2), Rate(3)) : default;
            lastStepToWorld = now;

            SurfaceInfo info = handle.GetInfo();
            (changes, hasNewPieces) = info.IsOutdated ? (changes, hasNewPieces) : (Changes.None, false);
            Status failure = info.Failure;
            if (failure != reportedFailure && failure != Status.Ok)
            {
                Debug.LogError($"WayfoldSurface \"{name}\" could not be rebuilt: {handle.GetFailure()}", this);
            }
            reportedFailure = failure;
        }

        internal override void Detach()
        {
            BakeService.Release(this);
            membership.Remove();
            Unload();
        }

        private void Unload()
        {
            if (handle.IsNull)
            {
                return;
            }
            WayfoldWorld.Tell(member => member.LeaveSurface(this));
            WayfoldWorld.Surfaces.Remove(this);
            foreach (Link link in generatedLinks.Values)
            {
                LinkDirectory.Forget(link);
            }
            generatedLinks.Clear();
            (loaded, rotation, changes, emptyGround, reachOfPieces) = (null, default, Changes.None, null, null);
            Helpers.Take(ref handle).Remove();
            AnnounceGround();
        }

        private protected override void OnDisable()
        {
            base.OnDisable();
            isRemoved = false;
        }
    }
}

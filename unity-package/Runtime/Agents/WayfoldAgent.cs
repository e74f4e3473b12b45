using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// A body that finds its way and avoids others. It stands for <c>NavMeshAgent</c>, and has all its members.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Agent")]
    [DisallowMultipleComponent]
    [DefaultExecutionOrder(-99)]
    public sealed partial class WayfoldAgent : WayfoldBehaviour
    {
        [NonSerialized] internal int row = -1;
        [NonSerialized] private Agent handle;
        [NonSerialized] private WayfoldSurface home;

        /// <summary>The surface that went from under it, until it is on one again.</summary>
        [NonSerialized] private WayfoldSurface lostHome;
        [NonSerialized] private RigidbodyDrive drive;

        /// <summary>It has reached its destination, the end of its route, or the target that it chases.</summary>
        public event Action<WayfoldAgent> arrived;

        /// <summary>Others have held it up for seconds, or close every way. It keeps trying.</summary>
        public event Action<WayfoldAgent> blocked;

        /// <summary>Its destination cannot be reached, or what it chased is gone.</summary>
        public event Action<WayfoldAgent> pathFailed;

        /// <summary>It is at the start of a link.</summary>
        public event Action<WayfoldAgent> linkReached;

        /// <summary>It is at the end of a link.</summary>
        public event Action<WayfoldAgent> linkCrossed;

        /// <summary>It has been moved or thrown off the navmesh.</summary>
        public event Action<WayfoldAgent> leftNavMesh;

        /// <summary>What it is doing, and so why it stands still if it does.</summary>
        public AgentStatus status => IsReady ? State.Status : AgentStatus.OffMesh;

        /// <summary>Whether it is enabled and on a navmesh or a link.</summary>
        public bool isOnNavMesh => status != AgentStatus.OffMesh;

        /// <summary>The surface that it is on, or null.</summary>
        public WayfoldSurface surface => IsReady ? home : null;

        /// <summary>The link or else the surface that it is on, or null.</summary>
        public UnityEngine.Object navMeshOwner => currentOffMeshLinkData.owner ?? (isOnNavMesh ? home.Owner : null);

        /// <summary>The library's agent; null while there is no surface. It changes when the agent is warped to another.</summary>
        public Agent native => IsReady ? handle : default;

        /// <summary>
        /// Where the transform belongs. Assigning it moves the agent there along the navmesh, as far as walls allow.
        /// </summary>
        public Vector3 nextPosition
        {
            get => IsCurrent ? Placement.PositionAt(State.Position) : transform.position;
            set
            {
                if (IsCurrent)
                {
                    SlideTo(FeetAt(value));
                }
            }
        }

        /// <summary>
        /// Its velocity relative to its surface; with <see cref="driveRigidbody"/>, that at which the body really moves.
        /// Assigning it overrides the agent's own for the next step.
        /// </summary>
        public Vector3 velocity
        {
            get => !IsReady ? Vector3.zero : (Vector3)(drive == null ? State.Velocity : handle.GetRealVelocity());
            set
            {
                if (IsReady && value.IsUsable())
                {
                    handle.SetVelocity(value);
                }
            }
        }

        internal override Stage Stage => Stage.Agents;
        internal Agent Handle => handle;
        internal Vector3 Feet => State.Position;

        private ref AgentState State => ref WayfoldWorld.Agents.StateOf(row);
        private ref Placement Placement => ref WayfoldWorld.Agents.PlacementOf(row);

        /// <summary>Whether it lacks ground that a new piece may bring.</summary>
        private bool WaitsForGround => State.Status == AgentStatus.OffMesh;

        /// <summary>Whether it is on a surface, with its settings applied.</summary>
        private bool IsReady => IsEnrolled && WayfoldWorld.Prepare() && row >= 0;

        /// <summary>As <see cref="IsReady"/>, and it knows what the game has done to its transform in this frame.</summary>
        private bool IsCurrent
        {
            get
            {
                if (IsEnrolled && WayfoldWorld.Prepare())
                {
                    ReadTransform();
                }
                return row >= 0;
            }
        }

        /// <summary>Puts it on the navmesh near a point, on any surface, at rest and with no path.</summary>
        /// <returns>False if there is no ground near. The object is moved all the same, and is then off the navmesh.</returns>
        public bool Warp(Vector3 newPosition)
        {
            if (!newPosition.IsUsable())
            {
                return false;
            }
            ForgetOrder();
            if (!IsCurrent)
            {
                transform.position = newPosition;
                return false;
            }
            handle.CancelOrder();
            WayfoldWorld.Surfaces.ForEach(other => other.FollowTransform());
            WayfoldSurface landing = MeshQueries.Nearest(newPosition, query, out Vector3 ground);
            MoveTo(landing ?? home, landing is null ? FeetAt(newPosition) : ground);
            transform.position = Placement.PositionAt(State.Position);
            Placement.Position = transform.position;
            drive?.Teleport(Placement.Position);
            return !(landing is null);
        }

        /// <summary>Moves it along the navmesh, as far as walls allow. It keeps its path.</summary>
        public void Move(Vector3 offset)
        {
            if (Require(nameof(Move)))
            {
                SlideTo((Vector3)State.Position + offset);
            }
        }

        /// <summary>Adds a velocity, as a blow would. It fades at the agent's acceleration, and never takes it off the navmesh.</summary>
        public void Push(Vector3 pushVelocity)
        {
            if (Require(nameof(Push)))
            {
                handle.Push(pushVelocity);
            }
        }

        private bool Require(string member)
        {
            if (!IsCurrent && !WayfoldWorld.IsSilent)
            {
                string cause = IsEnrolled ? "no surface has a navmesh for it" : "it is not enabled";
                Debug.LogError($"WayfoldAgent \"{name}\" cannot take {member}, since {cause}.", this);
            }
            return row >= 0;
        }

        private Vector3 FeetAt(Vector3 position) => home.IsFlat ? home.InPlane(position) : position - Placement.Up * Placement.Offset;

        private void SlideTo(Vector3 feet)
        {
            if (!feet.IsUsable())
            {
                return;
            }
            if (State.Status != AgentStatus.OnLink && State.Status != AgentStatus.OffMesh)
            {
                MeshPoint end = handle.World.Query.MoveAlong(State.Position, feet, HomeQuery);
                feet = end.Found ? end.Position : State.Position;
            }
            handle.SetPosition(feet);
            Show();
            drive?.Shift(Placement.PositionAt(State.Position));
        }

        private QuerySettings HomeQuery
        {
            get
            {
                QuerySettings own = query;
                own.Surface = home.Handle;
                return own;
            }
        }

        internal override void Refresh()
        {
            drive = m_DriveRigidbody ? drive ?? RigidbodyDrive.Of(this) : null;
            if (row >= 0)
            {
                ReadTransform();
                AgentSettings settings = MakeSettings();
                bool closesIn = State.Status == AgentStatus.Arrived && settings.ArrivalRadius < handle.GetSettings().ArrivalRadius
                    && handle.GetOrder().Kind == OrderKind.None;
                handle.SetSettings(settings);
                if (closesIn)
                {
                    // Unity's agent keeps its path within its stopping distance, and so walks on when that shrinks.
                    handle.GoTo(handle.GetPlan().Goal);
                }
                Couple();
                if (WaitsForGround)
                {
                    WayfoldWorld.AwaitPieces();
                    NoticeGround();
                }
                Show();
                return;
            }
            if (WayfoldWorld.Surfaces.Count == 0)
            {
                return;
            }
            MakeQuery();

            // The hole of an obstacle that it replaces may still be closing, and its room may have just been added.
            WayfoldWorld.ApplyDueChanges(true);
            WayfoldWorld.AwaitPieces();
            WayfoldWorld.Surfaces.ForEach(other => other.FollowTransform());
            Vector3 feet = transform.position - transform.up * (m_BaseOffset * transform.lossyScale.y);
            WayfoldSurface near = MeshQueries.Nearest(feet, query, out Vector3 ground);
            if ((near ?? MeshQueries.Home(feet, query)) is WayfoldSurface found)
            {
                Attach(found, drive == null ? ground : found.InPlane(feet));
                Show();
            }
            if (near is null && drive == null)
            {
                Debug.LogWarning($"WayfoldAgent \"{name}\" has no navmesh of its type within {query.Search.SnapDistance} of {feet}. It will not move until it has.", this);
            }
        }

        private void Attach(WayfoldSurface newHome, Vector3 feet)
        {
            // A place means nothing in another level.
            if (!(lostHome is null) && !ReferenceEquals(lostHome, newHome))
            {
                hasKeptOrder = false;
            }
            (home, lostHome) = (newHome, null);
            handle = home.Handle.AddAgent(feet, MakeSettings());
            WayfoldWorld.Agents.Add(this, handle);
            (Placement.Position, Placement.Rotation) = (transform.position, transform.rotation);
            Couple();
            FaceAsTransform();
            State = handle.GetState();
            ResumeOrder();
            UnseatRiders();
        }

        internal override void Detach()
        {
            if (row >= 0)
            {
                UnseatRiders();
                KeepOrder();
                WayfoldWorld.Agents.Remove(this);
                home = null;
                Helpers.Take(ref handle).Remove();
            }
        }

        internal override void LeaveSurface(WayfoldSurface leaving)
        {
            if (row >= 0)
            {
                State = handle.GetState();
                NoticeCrossing();
            }
            if (leaving == home)
            {
                Detach();
                lostHome = leaving;
            }
        }

        internal override void NoticeGround()
        {
            if (row < 0)
            {
                MarkStale();
                return;
            }
            State = handle.GetState();
            FindGround();
        }

        internal override void NoticePiece()
        {
            if (row < 0 || WaitsForGround)
            {
                MarkStale();
            }
        }

        internal override void BeforeStep(float seconds)
        {
            if (row >= 0)
            {
                if (Placement.Has(Coupling.Rescaled))
                {
                    MarkStale();
                }
                TakeChanges(false);
                ReportQuarry();
                FollowField();
            }
        }

        internal override void BeforePhysics(float seconds)
        {
            if (row >= 0 && drive != null && State.Status != AgentStatus.OffMesh)
            {
                drive.Apply(State, Placement, home, seconds);
            }
        }

        /// <summary>A link may have taken it to another surface.</summary>
        private void NoticeCrossing()
        {
            if (State.Surface != home.Handle.Id && WayfoldWorld.SurfaceOf(State.Surface) is WayfoldSurface other)
            {
                home = other;
                Couple();
            }
        }

        internal void Raise(EventKind kind)
        {
            NoticeCrossing();
            Helpers.Raise(kind switch
            {
                EventKind.Arrived => arrived,
                EventKind.Blocked => blocked,
                EventKind.PathFailed => pathFailed,
                EventKind.LinkReached => linkReached,
                EventKind.LinkCrossed => linkCrossed,
                EventKind.OffMesh => leftNavMesh,
                _ => null,
            }, this, this);
        }

        private protected override void OnDisable()
        {
            base.OnDisable();
            (drive, lostHome, isCutShort) = (null, null, false);
            if (!Lifetime.IsReloading)
            {
                (stopped, ownCosts) = (false, null);
                ForgetOrder();
            }
        }

        private protected override void OnDestroy() => arrived = blocked = pathFailed = linkReached = linkCrossed = leftNavMesh = null;
    }
}

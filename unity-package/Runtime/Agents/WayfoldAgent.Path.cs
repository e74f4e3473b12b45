using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    // What lies ahead of it, and queries with its own filter.
    public sealed partial class WayfoldAgent
    {
        private static readonly ResultList<Vec3> corners = new ResultList<Vec3>();
        private static readonly WayfoldPath sparePath = new WayfoldPath();

        /// <summary>It was given a partial path, whose end is now its goal.</summary>
        [NonSerialized] private bool isCutShort;

        /// <summary>It was given its path, so scripts do not expect to wait for one.</summary>
        [NonSerialized] private bool isPathGiven;

        /// <summary>Whether it waits for a path to its destination. It may still walk an earlier one.</summary>
        public bool pathPending => isOnNavMesh && !isPathGiven && (State.Status == AgentStatus.WaitingForPath || handle.GetPlan().IsPending);

        /// <summary>Whether it has a way that it has not finished.</summary>
        public bool hasPath =>
            isOnNavMesh && (isPathGiven || State.Status != AgentStatus.WaitingForPath) && State.Status != AgentStatus.NoPath && remainingDistance > 0;

        /// <summary>Whether its area mask or costs have changed since the last step, which then finds a new path.</summary>
        public bool isPathStale => filterChangedInStep == WayfoldWorld.Steps && isOnNavMesh && remainingDistance > 0;

        /// <summary>Whether its destination can be reached. It is known at once, with no search.</summary>
        public WayfoldPathStatus pathStatus
        {
            get
            {
                if (!isOnNavMesh || !WayfoldWorld.PrepareQueries())
                {
                    return WayfoldPathStatus.PathInvalid;
                }
                bool isComplete = !(flowField is null)
                    ? !handle.GetPlan().IsPartial
                    : !isCutShort && handle.World.Query.Reachable(Footing, destination, query);
                return isComplete ? WayfoldPathStatus.PathComplete : WayfoldPathStatus.PathPartial;
            }
        }

        /// <summary>
        /// The length in plan view of what is left of its path, and on to a destination that is far from the navmesh. It
        /// is always finite, and 0 once it has arrived.
        /// </summary>
        public float remainingDistance
        {
            get
            {
                if (!IsReady)
                {
                    return float.PositiveInfinity;
                }

                // A way to another surface is chosen in the next step, and until then the agent has not arrived.
                float planned = handle.GetRemainingDistance();
                return planned == 0 && State.Status == AgentStatus.WaitingForPath ? Vector3.Distance(State.Position, destination) : planned;
            }
        }

        /// <summary>The next corner of its path; on a link, the far end.</summary>
        public Vector3 steeringTarget => IsReady ? (Vector3)handle.GetPlan().NextCorner : transform.position;

        /// <summary>Where its path ends, which for a partial one is short of the destination.</summary>
        public Vector3 pathEndPosition
        {
            get
            {
                if (!IsReady)
                {
                    return transform.position;
                }
                handle.GetPath(corners);
                bool goesOn = handle.GetOrder().Kind == OrderKind.GoTo && MeshQueries.Nearest(destination, query, out _) != home
                    && pathStatus == WayfoldPathStatus.PathComplete;
                return goesOn ? destination : (Vector3)corners[corners.Count - 1];
            }
        }

        /// <summary>The velocity that avoidance chose in the last step, before its acceleration and turning limit that.</summary>
        public Vector3 desiredVelocity => IsReady ? (Vector3)handle.GetPlan().DesiredVelocity : Vector3.zero;

        /// <summary>A new copy of its path on its present surface. Assigning one is <see cref="SetPath"/>.</summary>
        public WayfoldPath path
        {
            get
            {
                var copy = new WayfoldPath();
                GetPath(copy);
                return copy;
            }
            set => SetPath(value);
        }

        /// <summary>Whether it is crossing a link, or waits for the game to carry it across.</summary>
        public bool isOnOffMeshLink => status == AgentStatus.OnLink;

        /// <summary>The closed link that it is waiting at or heading for, so that a script can send it the lift; or null.</summary>
        public WayfoldLink awaitedLink => IsReady ? LinkDirectory.Describe(handle.GetAwaitedLink(), default, default).offMeshLink : null;

        /// <summary>The link that it is on; not valid if there is none.</summary>
        public WayfoldLinkData currentOffMeshLinkData
        {
            get
            {
                LinkProgress progress = isOnOffMeshLink ? handle.GetLinkProgress() : default;
                return progress.OnLink ? LinkDirectory.Describe(progress.Link, progress.Start, progress.End) : default;
            }
        }

        /// <summary>The next link on its way; not valid if there is none. Reading it takes a search.</summary>
        public WayfoldLinkData nextOffMeshLinkData
        {
            get
            {
                if (!isOnNavMesh || !WayfoldWorld.PrepareQueries() || !MeshQueries.FindPath(Footing, destination, query, sparePath))
                {
                    return default;
                }
                ResultList<PathPoint> points = MeshQueries.Points;
                for (int index = 0; index + 1 < points.Count; index++)
                {
                    if (points[index].StartsLink)
                    {
                        return LinkDirectory.Describe(points[index].Link, points[index].Position, points[index + 1].Position);
                    }
                }
                return default;
            }
        }

        /// <summary>Where it stands on the navmesh, or will when it has crossed its link.</summary>
        private Vector3 Footing => State.Status == AgentStatus.OnLink ? handle.GetLinkProgress().End : State.Position;

        /// <summary>As reading <see cref="path"/>, with no allocation.</summary>
        public void GetPath(WayfoldPath result)
        {
            WayfoldPathStatus known = pathStatus;
            ReadOnlySpan<Vec3> points = known == WayfoldPathStatus.PathInvalid ? default : handle.GetPath(corners);
            points.CopyTo(result.Begin(points.Length, known));
        }

        /// <summary>Puts it at the far end of the link that it is on, if it is on one.</summary>
        public void CompleteOffMeshLink()
        {
            if (IsCurrent && State.Status == AgentStatus.OnLink)
            {
                handle.FinishLink();
                Show();
                NoticeCrossing();
                drive?.Teleport(Placement.PositionAt(State.Position));
            }
        }

        /// <summary>Opens or closes the link that it is on, for all agents. It still gets across itself.</summary>
        public void ActivateCurrentOffMeshLink(bool activated)
        {
            WayfoldLinkData data = currentOffMeshLinkData;
            if (data.offMeshLink != null)
            {
                data.offMeshLink.activated = activated;
            }
            else if (data.valid && handle.GetLinkProgress().Link is LinkId link && !link.IsNull)
            {
                LinkDirectory.SetOpen(new Link(handle.World, link), activated);
            }
        }

        /// <summary>Finds a path from where it stands now, without following it. True if it is complete or partial.</summary>
        public bool CalculatePath(Vector3 targetPosition, WayfoldPath path)
        {
            path.ClearCorners();
            return CanAsk(nameof(CalculatePath)) && MeshQueries.FindPath(Footing, targetPosition, query, path);
        }

        /// <summary>As <see cref="CalculatePath"/>, in the background.</summary>
        public WayfoldPathRequest CalculatePathAsync(Vector3 targetPosition) =>
            CanAsk(nameof(CalculatePathAsync)) ? WayfoldPathRequest.Start(Footing, targetPosition, query) : WayfoldPathRequest.Failed();

        /// <summary>Casts a ray along the navmesh towards a target. True if something is in the way.</summary>
        public bool Raycast(Vector3 targetPosition, out WayfoldHit hit)
        {
            hit = WayfoldHit.None;
            return !CanAsk(nameof(Raycast)) || MeshQueries.Raycast(Footing, targetPosition, HomeQuery, out hit);
        }

        /// <summary>Finds the nearest place where the ground that is open to it ends.</summary>
        public bool FindClosestEdge(out WayfoldHit hit)
        {
            hit = WayfoldHit.None;
            return CanAsk(nameof(FindClosestEdge)) && MeshQueries.FindEdge(Footing, HomeQuery, out hit);
        }

        /// <summary>Looks ahead along its path, as far as the mask lets it, and up to the next link.</summary>
        /// <returns>True if it ended before <paramref name="maxDistance"/>.</returns>
        public bool SamplePathPosition(int areaMask, float maxDistance, out WayfoldHit hit)
        {
            hit = WayfoldHit.None;
            if (!CanAsk(nameof(SamplePathPosition)) || !isOnNavMesh)
            {
                return true;
            }
            QuerySettings narrow = HomeQuery;
            Vector3 here = Footing;
            hit = new WayfoldHit { position = here, mask = MeshQueries.MaskAt(here, narrow) };
            narrow.Search.AreaMask = WayfoldNavMesh.Open(areaMask);
            if ((hit.mask & areaMask) == 0)
            {
                return hit.hit = true;
            }
            float walked = 0;
            foreach (Vec3 corner in handle.GetPath(corners).Slice(1))
            {
                Vector3 leg = Vector3.ProjectOnPlane((Vector3)corner - here, Placement.Up);
                float left = Mathf.Max(maxDistance - walked, 0);
                MeshQueries.Raycast(here, here + Vector3.ClampMagnitude(leg, left), narrow, out hit);

                // A corner lies on a wall, so a ray that ends there may touch it.
                bool isStoppedShort = hit.hit && hit.distance < 0.99f * Mathf.Min(leg.magnitude, left);
                (hit.distance, hit.hit) = (walked + hit.distance, isStoppedShort);
                if (isStoppedShort)
                {
                    return true;
                }
                (hit.mask, hit.normal) = (MeshQueries.MaskAt(hit.position, narrow), Vector3.zero);
                if (leg.magnitude >= left)
                {
                    return false;
                }
                (here, walked) = (corner, walked + leg.magnitude);
            }
            return maxDistance > 0;
        }

        private bool CanAsk(string member) => Require(member) && WayfoldWorld.PrepareQueries();
    }
}

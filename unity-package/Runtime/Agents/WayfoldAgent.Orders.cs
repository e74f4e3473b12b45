using System;
using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    // What it has been told. These fields outlast a script reload, and the loss of its surface.
    public sealed partial class WayfoldAgent
    {
        private static AgentId[] group;

        private Order order;
        private bool stopped;
        private bool isLooped;
        private Vector3[] route;
        private int routeLength;
        private Transform quarry;
        private WayfoldFlowField flowField;

        /// <summary>In the space of <see cref="goalSurface"/> if there is one.</summary>
        private Vector3 goal;
        [NonSerialized] private WayfoldSurface goalSurface;

        /// <summary>Metres from a goal that was given far from the navmesh to the nearest ground since; otherwise 0.</summary>
        [NonSerialized] private float goalGap;
        [NonSerialized] private WayfoldAgent quarryAgent;
        [NonSerialized] private AgentId chasedId;
        [NonSerialized] private FlowFieldId followedId;
        [NonSerialized] private Speedometer quarrySpeed;

        private enum Order { None, GoTo, Route, Chase, Field }

        /// <summary>
        /// Where it is going, on the navmesh if that is near; with no order, where it is; with no navmesh, infinite.
        /// </summary>
        public Vector3 destination
        {
            get => !IsReady ? Vector3.positiveInfinity : (Vector3)handle.GetPlan().Goal;
            set => SetDestination(value);
        }

        /// <summary>A stopped agent brakes and waits. It keeps its path, and takes new destinations.</summary>
        public bool isStopped
        {
            get => stopped;
            set
            {
                if (value != stopped && Require(nameof(isStopped)))
                {
                    stopped = value;
                    ApplyStop();
                }
            }
        }

        /// <summary>What it chases, or null.</summary>
        public Transform chaseTarget => order == Order.Chase ? quarry : null;

        private bool IsBoundForPlace => order == Order.GoTo || order == Order.Route;

        private Vector3 Goal => goalSurface is null ? goal : goalSurface.ToWorld(goal);

        /// <summary>
        /// Sends it to the point of the navmesh nearest to a target. If the target is far from the navmesh, the path is
        /// partial until ground appears there. It is cheap to call in every frame.
        /// </summary>
        /// <returns>False if the target is not finite. The agent then keeps its order.</returns>
        public bool SetDestination(Vector3 target)
        {
            if (!Require(nameof(SetDestination)) || !Aim(target, Order.GoTo))
            {
                return false;
            }
            handle.GoTo(Goal);
            State = handle.GetState();
            return true;
        }

        /// <summary>
        /// Chases a target until it gets another order. It does not brake, and sprints to stay faster than the
        /// target, so that a strike lands. <see cref="arrived"/> is raised each time it catches up.
        /// </summary>
        public void Chase(Transform target)
        {
            if (target == null || target == transform)
            {
                throw new ArgumentException("An agent needs another object to chase.", nameof(target));
            }
            if (Require(nameof(Chase)) && (order != Order.Chase || target != quarry))
            {
                handle.CancelOrder();
                (order, quarry, chasedId, quarrySpeed) = (Order.Chase, target, default, default);
                (goal, goalSurface, isPathGiven, isCutShort) = (target.position, null, false, false);
                target.TryGetComponent(out quarryAgent);
                FollowQuarry(0);
                State = handle.GetState();
            }
        }

        /// <summary>Passes each point of its surface at speed, and stops at the last unless it loops.</summary>
        /// <returns>False if there are none, or the last is not finite.</returns>
        public bool FollowRoute(ReadOnlySpan<Vector3> points, bool loop = false)
        {
            if (points.IsEmpty || !Require(nameof(FollowRoute)) || !points[points.Length - 1].IsUsable())
            {
                return false;
            }
            Span<Vector3> kept = Helpers.Room(ref route, points.Length);
            for (int index = 0; index < points.Length; index++)
            {
                kept[index] = home.InPlane(points[index]);
            }
            handle.FollowRoute(kept.AsVec3(), loop);
            Aim(kept[kept.Length - 1], Order.Route);
            (routeLength, isLooped) = (kept.Length, loop);
            State = handle.GetState();
            return true;
        }

        /// <summary>
        /// Follows a flow field, and settles round the goal. It waits while the field is not ready.
        /// </summary>
        public void FollowField(WayfoldFlowField field)
        {
            if (field == null)
            {
                throw new ArgumentNullException(nameof(field));
            }
            if (Require(nameof(FollowField)) && (order != Order.Field || field != flowField))
            {
                handle.CancelOrder();
                (order, flowField, followedId, isPathGiven) = (Order.Field, field, default, false);
                FollowField();
                State = handle.GetState();
            }
        }

        /// <summary>Follows the corners of a path. If the path is invalid, the agent's own is dropped.</summary>
        public bool SetPath(WayfoldPath path)
        {
            ReadOnlySpan<Vector3> corners = (path ?? throw new ArgumentNullException(nameof(path))).Corners;
            if (!Require(nameof(SetPath)))
            {
                return false;
            }
            bool isDirect = corners.Length <= 2 || path.HasLinks;
            if (corners.IsEmpty || !(isDirect ? SetDestination(corners[corners.Length - 1]) : FollowRoute(corners.Slice(1))))
            {
                ResetPath();
                return false;
            }
            (isPathGiven, isCutShort) = (true, path.status == WayfoldPathStatus.PathPartial);
            return true;
        }

        /// <summary>Drops its order. It brakes and stays where it stops; on a link, it is put at the far end.</summary>
        public void ResetPath()
        {
            if (Require(nameof(ResetPath)))
            {
                CompleteOffMeshLink();
                handle.CancelOrder();
                (order, quarry, isCutShort) = (Order.None, null, false);
                State = handle.GetState();
            }
        }

        /// <summary>The old way to set <see cref="isStopped"/>.</summary>
        [Obsolete("Set isStopped to true.")]
        public void Stop() => isStopped = true;

        /// <summary>The old way to set <see cref="isStopped"/>.</summary>
        [Obsolete("Set isStopped to true.")]
        public void Stop(bool stopUpdates) => isStopped = true;

        /// <summary>The old way to clear <see cref="isStopped"/>.</summary>
        [Obsolete("Set isStopped to false.")]
        public void Resume() => isStopped = false;

        /// <summary>
        /// Sends agents of one surface to the slots of a formation, so that their ways do not cross needlessly.
        /// </summary>
        /// <param name="agents">Each gets its slot as its <see cref="destination"/>.</param>
        /// <param name="centre">The middle of the formation.</param>
        /// <param name="formation">Start from <c>Formation.Default</c>.</param>
        /// <param name="facing">Zero means the direction of travel.</param>
        /// <returns>False, with the cause logged and no order changed, if they cannot all stand there.</returns>
        public static bool MoveGroup(IReadOnlyList<WayfoldAgent> agents, Vector3 centre, in Formation formation, Vector3 facing = default)
        {
            Span<AgentId> ids = Helpers.Room(ref group, agents.Count);
            for (int index = 0; index < ids.Length; index++)
            {
                if (!agents[index].Require(nameof(MoveGroup)))
                {
                    return false;
                }
                ids[index] = agents[index].handle;
            }
            if (ids.IsEmpty)
            {
                return true;
            }
            var slots = new Vector3[ids.Length];
            try
            {
                WayfoldWorld.Current.Agents.MoveGroup(ids, agents[0].home.InPlane(centre), facing, formation, slots.AsVec3());
            }
            catch (WayfoldException refusal)
            {
                Debug.LogWarning($"The group of \"{agents[0].name}\" cannot form up: {refusal.Message}", agents[0]);
                return false;
            }
            for (int index = 0; index < slots.Length; index++)
            {
                agents[index].Aim(slots[index], Order.GoTo);
                agents[index].State = agents[index].handle.GetState();
            }
            return true;
        }

        /// <summary>Notes a new order whose goal is the ground near a target, or with none near the target itself.</summary>
        private bool Aim(Vector3 target, Order newOrder)
        {
            if (!target.IsUsable())
            {
                return false;
            }
            WayfoldSurface found = MeshQueries.Nearest(target, query, out Vector3 ground);
            (order, goalSurface) = (newOrder, found ?? home);
            goal = goalSurface.ToLocal(found is null ? home.InPlane(target) : ground);
            (quarry, isPathGiven, isCutShort, goalGap) = (null, false, false, found is null ? float.PositiveInfinity : 0);
            return true;
        }

        /// <summary>The library settles for the first ground that comes near a goal, but a navmesh that follows the agent goes on growing.</summary>
        private void ApproachGoal()
        {
            const float Noticeable = 0.01f;
            if (order == Order.GoTo && goalGap > 0 && !(MeshQueries.Nearest(Goal, query, out Vector3 ground) is null)
                && Vector3.Distance(ground, Goal) is float gap && gap < goalGap - Noticeable)
            {
                goalGap = gap > Noticeable ? gap : 0;
                GoToGoalAgain();
            }
        }

        private void GoToGoalAgain()
        {
            handle.CancelOrder();
            handle.GoTo(Goal);
            (order, State) = (Order.GoTo, handle.GetState());
        }

        private void ApplyStop()
        {
            if (stopped)
            {
                handle.Stop();
            }
            else
            {
                handle.Resume();
            }
            State = handle.GetState();
        }

        // The field gets a new handle whenever its grid or surface is made again.
        private void FollowField()
        {
            if (order == Order.Field && followedId != flowField.Handle.Id)
            {
                followedId = flowField.Handle;
                if (!followedId.IsNull)
                {
                    handle.FollowField(followedId);
                }
            }
        }

        private void FollowQuarry(float seconds)
        {
            if (order != Order.Chase)
            {
                return;
            }
            if (quarry == null)
            {
                // The library reports the loss of an agent itself.
                order = Order.None;
                if (chasedId.IsNull)
                {
                    handle.CancelOrder();
                    Raise(EventKind.PathFailed);
                }
                return;
            }
            if (!(quarryAgent is null) && quarryAgent.row >= 0 && quarryAgent.home == home)
            {
                (goal, goalSurface) = (quarryAgent.Feet, null);
                if (chasedId.Bits != quarryAgent.handle.Id.Bits)
                {
                    handle.ChaseAgent(chasedId = quarryAgent.handle);
                }
                return;
            }
            chasedId = default;
            Vector3 position = quarry.position, motion = quarrySpeed.Measure(position, seconds);
            if (MeshQueries.Nearest(position, query, out Vector3 ground) is WayfoldSurface found)
            {
                (goal, goalSurface) = (found.ToLocal(ground), found);
                if (found == home)
                {
                    handle.ChasePoint(ground, motion - home.VelocityAt(ground));
                }
                else
                {
                    handle.GoTo(ground);
                }
            }
        }

        /// <summary>Drops its order if both it and its goal lie in a part of its surface that has gone for good.</summary>
        internal void ForgetOrderWithin(WayfoldSurface shared, Bounds gone)
        {
            if (row >= 0 && home == shared && IsBoundForPlace && gone.Contains(shared.ToLocal(Feet)) && gone.Contains(shared.ToLocal(Goal)))
            {
                handle.CancelOrder();
                (order, isCutShort, State) = (Order.None, false, handle.GetState());
            }
        }

        private void RememberOrder()
        {
            (goal, goalSurface) = (Goal, null);
            AgentState state = handle.GetState();
            bool isDone = state.Status == AgentStatus.Arrived || handle.GetPlan().Goal == state.Position;
            if (isDone && IsBoundForPlace)
            {
                order = Order.None;
            }
            if (order == Order.Route && !isLooped)
            {
                // What is left of it: the path holds the points that have not been passed.
                ReadOnlySpan<Vec3> left = handle.GetPath(corners).Slice(1);
                left.CopyTo(Helpers.Room(ref route, left.Length).AsVec3());
                routeLength = left.Length;
            }
        }

        private void RepeatOrder()
        {
            Order open = order;
            order = Order.None;
            if (open == Order.GoTo && Aim(goal, Order.GoTo))
            {
                handle.GoTo(Goal);
            }
            else if (open == Order.Route)
            {
                FollowRoute(route.AsSpan(0, routeLength), isLooped);
            }
            else if (open == Order.Chase && quarry != null)
            {
                Chase(quarry);
            }
            else if (open == Order.Field && flowField != null)
            {
                FollowField(flowField);
            }
            ApplyStop();
        }
    }
}

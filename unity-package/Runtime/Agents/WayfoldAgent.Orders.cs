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
        private static Vector3[] route;

        private bool stopped;
        private Transform quarry;
        private WayfoldFlowField flowField;

        // What the library had left of a goal or a route, while the agent is on no surface.
        private bool hasKeptOrder;
        private Vector3 keptGoal;
        private bool keptLoops;
        private Vector3[] keptRoute;

        [NonSerialized] private WayfoldAgent quarryAgent;
        [NonSerialized] private AgentId chasedId;
        [NonSerialized] private FlowFieldId followedId;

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
        public Transform chaseTarget => quarry;

        /// <summary>
        /// Sends it to the point of the navmesh nearest to a target. If the target is far from the navmesh, the path is
        /// partial until ground appears there. It is cheap to call in every frame.
        /// </summary>
        /// <returns>False if the target is not finite. The agent then keeps its order.</returns>
        public bool SetDestination(Vector3 target)
        {
            if (!Require(nameof(SetDestination)) || !target.IsUsable())
            {
                return false;
            }
            handle.GoTo(MeshQueries.Nearest(target, query, out Vector3 ground) is null ? home.InPlane(target) : ground);
            NoteNewOrder();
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
            if (Require(nameof(Chase)) && target != quarry)
            {
                handle.CancelOrder();
                ForgetOrder();
                quarry = target;
                target.TryGetComponent(out quarryAgent);
                ReportQuarry();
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
            Span<Vector3> level = Helpers.Room(ref route, points.Length);
            for (int index = 0; index < points.Length; index++)
            {
                level[index] = home.InPlane(points[index]);
            }
            handle.FollowRoute(level.AsVec3(), loop);
            NoteNewOrder();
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
            if (Require(nameof(FollowField)) && field != flowField)
            {
                handle.CancelOrder();
                ForgetOrder();
                flowField = field;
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
                NoteNewOrder();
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
        /// Marches agents of one surface in formation to its slots. One that gets another order leaves the group.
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
            try
            {
                WayfoldWorld.Current.Agents.MoveGroup(ids, agents[0].home.InPlane(centre), facing, formation, default);
            }
            catch (WayfoldException refusal)
            {
                Debug.LogWarning($"The group of \"{agents[0].name}\" cannot form up: {refusal.Message}", agents[0]);
                return false;
            }
            for (int index = 0; index < ids.Length; index++)
            {
                agents[index].NoteNewOrder();
            }
            return true;
        }

        /// <summary>Drops what it knows of its order besides what the library does.</summary>
        private void ForgetOrder()
        {
            (quarry, quarryAgent, chasedId, flowField, followedId) = (null, null, default, null, default);
            (hasKeptOrder, keptRoute, isPathGiven, isCutShort) = (false, null, false, false);
        }

        private void NoteNewOrder()
        {
            ForgetOrder();
            State = handle.GetState();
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
            if (!(flowField is null) && followedId != flowField.Handle.Id)
            {
                followedId = flowField.Handle;
                if (!followedId.IsNull)
                {
                    handle.FollowField(followedId);
                }
            }
        }

        /// <summary>Tells the library which agent the chased object is, or else where it is.</summary>
        private void ReportQuarry()
        {
            if (quarry is null)
            {
                return;
            }
            if (quarry == null)
            {
                handle.CancelOrder();
                ForgetOrder();
                Raise(EventKind.PathFailed);
            }
            else if (quarryAgent is null || quarryAgent.row < 0)
            {
                chasedId = default;
                if (quarry.position is Vector3 position && position.IsUsable())
                {
                    handle.ChasePosition(MeshQueries.InPlane(position));
                }
            }
            else if (chasedId.Bits != quarryAgent.handle.Id.Bits)
            {
                handle.ChaseAgent(chasedId = quarryAgent.handle);
            }
        }

        /// <summary>Drops its order if both it and its goal lie in a part of its surface that has gone for good.</summary>
        internal void ForgetOrderWithin(WayfoldSurface shared, Bounds gone)
        {
            if (row >= 0 && home == shared && quarry is null && flowField is null
                && gone.Contains(shared.ToLocal(Feet)) && gone.Contains(shared.ToLocal(handle.GetPlan().Goal)))
            {
                handle.CancelOrder();
                NoteNewOrder();
            }
        }

        /// <summary>Takes what is left of a goal or a route from the library's agent, which is about to go.</summary>
        private void KeepOrder()
        {
            AgentOrder left = handle.GetOrder();
            hasKeptOrder = left.Kind == OrderKind.GoTo || left.Kind == OrderKind.Route;
            (keptGoal, keptLoops) = (left.Goal, left.Looped);
            ReadOnlySpan<Vec3> points = handle.GetRoute(corners);
            keptRoute = points.IsEmpty ? null : new Vector3[points.Length];
            points.CopyTo(keptRoute.AsVec3());
        }

        private void ResumeOrder()
        {
            (Transform target, WayfoldFlowField field) = (quarry, flowField);
            if (hasKeptOrder)
            {
                AgentOrder left = AgentOrder.Default;
                (left.Kind, left.Goal, left.Looped) = (keptRoute?.Length > 0 ? OrderKind.Route : OrderKind.GoTo, keptGoal, keptLoops);
                handle.SetOrder(left, keptRoute.AsVec3());
            }
            ForgetOrder();
            if (target != null)
            {
                Chase(target);
            }
            else if (field != null)
            {
                FollowField(field);
            }
            ApplyStop();
        }
    }
}

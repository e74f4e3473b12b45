using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>Components join the world, and take their turn in a step, in this order.</summary>
    internal enum Stage
    {
        Surfaces,
        Fixtures,
        Grids,
        Footprints,
        Fields,
        Agents,
        Targets,
        Sensors,
        Minds,
    }

    /// <summary>
    /// A component that is part of <see cref="WayfoldWorld"/> while it is enabled in Play mode. Changes to
    /// its properties reach the library before the next step, order or query.
    /// </summary>
    /// <remarks>It is enabled before the game's scripts wake, so they may use it from <c>Awake</c>.</remarks>
    [DefaultExecutionOrder(-98)]
    public abstract class WayfoldBehaviour : MonoBehaviour
    {
        // A script reload keeps private fields unless they are marked, and native state must not outlive its world.
        [NonSerialized] internal int slot = -1;
        [NonSerialized] internal bool isQueued;
        [NonSerialized] internal bool isRecalled;
        [NonSerialized] private List<WayfoldBehaviour> riders;
        [NonSerialized] private List<WayfoldBehaviour> hosts;

        // For a surface or a link that was added through WayfoldNavMesh. These outlast a script reload.
        private bool isInstance;
        private UnityEngine.Object instanceOwner;

        private protected WayfoldBehaviour() { }

        /// <summary>Whether a script added it through <see cref="WayfoldNavMesh"/>, and knows it only by a handle.</summary>
        internal bool IsInstance { get => isInstance; set => isInstance = value; }

        /// <summary>What scripts are told that it belongs to.</summary>
        internal UnityEngine.Object Owner { get => isInstance ? instanceOwner : this; set => instanceOwner = value; }

        internal abstract Stage Stage { get; }

        internal bool IsEnrolled => slot >= 0;

        private protected bool IsLive => this != null && isActiveAndEnabled;

        /// <summary>Makes its native side, or brings that up to date. It may have to wait for a navmesh.</summary>
        internal abstract void Refresh();

        /// <summary>Frees its native side, if it has one.</summary>
        internal abstract void Detach();

        /// <summary>
        /// Writes every field that a step depends on to a snapshot, or reads them back. When it reads, its object
        /// may have been disabled or destroyed.
        /// </summary>
        internal abstract void Keep(Ledger ledger);

        /// <summary>Called before a surface goes, and everything on it.</summary>
        internal virtual void LeaveSurface(WayfoldSurface leaving) { }

        /// <summary>Called when a surface has gained or lost its navmesh.</summary>
        internal virtual void NoticeGround() { }

        /// <summary>Called when a surface has been given a piece, which is there after its next build.</summary>
        internal virtual void NoticePiece() { }

        internal virtual void BeforeStep(float seconds) { }

        internal virtual void AfterStep(float seconds) { }

        internal virtual void BeforePhysics(float seconds) { }

        internal void MarkStale() => WayfoldWorld.Queue(this);

        /// <summary>Asks to be detached and refreshed when the native side of another component comes or goes.</summary>
        private protected void Ride(WayfoldBehaviour host)
        {
            if (!(hosts ??= new List<WayfoldBehaviour>()).Contains(host))
            {
                hosts.Add(host);
                (host.riders ??= new List<WayfoldBehaviour>()).Add(this);
            }
        }

        /// <summary>Call it before the native side goes, and after it has come.</summary>
        private protected void UnseatRiders()
        {
            // In an order that does not depend on their history, which a restore does not bring back.
            if (riders?.Count > 1)
            {
                riders.Sort((first, second) => (first.Stage, first.slot).CompareTo((second.Stage, second.slot)));
            }

            while (riders?.Count > 0)
            {
                WayfoldBehaviour rider = riders[riders.Count - 1];
                rider.Dismount();
                rider.Detach();
                rider.MarkStale();
            }
        }

        internal void Dismount()
        {
            for (int index = 0; index < hosts?.Count; index++)
            {
                hosts[index].riders.RemoveAt(hosts[index].riders.LastIndexOf(this));
            }
            hosts?.Clear();
        }

        internal void KeepHosts(Ledger ledger)
        {
            for (int index = 0, count = ledger.Pass(hosts?.Count ?? 0); index < count; index++)
            {
                Ride(ledger.Pass(ledger.IsReading ? null : hosts[index]));
            }
        }

        /// <summary>Joins the world after a restore, unless a listener has disabled it meanwhile.</summary>
        internal void Return()
        {
            if (IsLive)
            {
                OnEnable();
            }
        }

        /// <summary>Leaves the world that a restore has put it back in.</summary>
        internal void Depart() => OnDisable();

        /// <summary>The component of a type on the same object, which it then rides; null if that is not enabled.</summary>
        private protected T RideSibling<T>() where T : WayfoldBehaviour
        {
            if (TryGetComponent(out T sibling))
            {
                Ride(sibling);
            }
            return sibling != null && sibling.IsEnrolled ? sibling : null;
        }

        private protected void Set<T>(ref T field, T value)
        {
            if (!EqualityComparer<T>.Default.Equals(field, value))
            {
                field = value;
                MarkStale();
            }
        }

        private protected virtual void OnEnable()
        {
#if UNITY_EDITOR
            // A prefab that is open for editing is no part of the level.
            if (UnityEditor.SceneManagement.EditorSceneManager.IsPreviewSceneObject(this))
            {
                return;
            }
#endif
            WayfoldWorld.Enrol(this);

            // A brain that was there first has not heard of this agent or sensor.
            if ((Stage == Stage.Agents || Stage == Stage.Sensors) && TryGetComponent(out WayfoldBrain brain))
            {
                brain.MarkStale();
            }
        }

        private protected virtual void OnDisable()
        {
            WayfoldWorld.Withdraw(this);
            Dismount();
        }

        /// <summary>Drops what scripts gave it. With scene reload off, the same object serves the next time Play is pressed.</summary>
        private protected virtual void OnDestroy() { }

        private protected virtual void OnValidate() => MarkStale();

        private protected void OnDidApplyAnimationProperties() => MarkStale();
    }
}

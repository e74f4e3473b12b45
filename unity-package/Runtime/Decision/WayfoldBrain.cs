using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>The points of a route key, as objects in the scene.</summary>
    [Serializable]
    public sealed class WayfoldRoute
    {
        /// <summary>Its name in the blackboard.</summary>
        public string key = "route";

        /// <summary>They are read when the brain starts.</summary>
        public Transform[] points = Array.Empty<Transform>();
    }

    /// <summary>
    /// Runs a brain file: a behaviour tree, state machine, utility or planner. It moves the agent on its
    /// object, reads the sensor there, and asks scripts for the game's own actions.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Brain")]
    [DisallowMultipleComponent]
    public sealed partial class WayfoldBrain : WayfoldBehaviour
    {
        [Tooltip("A brain file, in JSON.")]
        [SerializeField] private TextAsset m_Definition;
        [Tooltip("Seconds between its turns to think. With 0 it thinks in every step.")]
        [SerializeField, Min(0)] private float m_Interval;
        [SerializeField, Min(0)] private int m_Seed;
        [SerializeField] private bool m_Paused;
        [SerializeField] private List<WayfoldRoute> m_Routes = new List<WayfoldRoute>();

        private readonly Dictionary<string, Action<WayfoldAction>> handlers = new Dictionary<string, Action<WayfoldAction>>();

        /// <summary>Its state while it has no native side. It outlasts a script reload.</summary>
        private byte[] saved;
        private TextAsset running;
        [NonSerialized] private Brain handle;

        /// <summary>Raised for each action that has no handler. A listener must finish it.</summary>
        public event Action<WayfoldAction> actionRequested;

        /// <summary>The brain has moved on from an action that was running. Its coroutine has been stopped.</summary>
        public event Action<WayfoldAction> actionCancelled;

        /// <summary>Its brain file. Another starts it afresh.</summary>
        public TextAsset definition { get => m_Definition; set => Set(ref m_Definition, value); }

        /// <summary>Seconds between its turns to think. With 0 it thinks in every step.</summary>
        public float interval { get => m_Interval; set => Set(ref m_Interval, value); }

        /// <summary>Where its chance starts. Brains with one seed still differ.</summary>
        public int seed { get => m_Seed; set => m_Seed = value; }

        /// <summary>While it is paused no time passes for it. What it has started goes on.</summary>
        public bool isPaused { get => m_Paused; set => Set(ref m_Paused, value); }

        /// <summary>The routes that it starts with.</summary>
        public List<WayfoldRoute> routes => m_Routes;

        /// <summary>The names from its root to what it is doing, such as "guard > attack > chase".</summary>
        public string activePath => native.IsNull ? "" : handle.GetActivePath();

        /// <summary>The library's brain; null while it is disabled or has no valid file.</summary>
        public Brain native => IsEnrolled && WayfoldWorld.Prepare() ? handle : default;

        internal override Stage Stage => Stage.Minds;

        private Brain Live => !native.IsNull ? handle : throw new InvalidOperationException($"WayfoldBrain \"{name}\" is not enabled, or has no valid brain file.");

        /// <summary>
        /// Gives an action a handler, which must finish it, now or later. Do so in <c>OnEnable</c>, and it is
        /// done again after a script reload.
        /// </summary>
        public void Handle(string actionName, Action<WayfoldAction> start) =>
            handlers[actionName] = start ?? throw new ArgumentNullException(nameof(start));

        /// <summary>Carries an action out as a coroutine. It succeeds when that ends, unless it was finished before.</summary>
        public void HandleCoroutine(string actionName, Func<WayfoldAction, IEnumerator> routine) => Handle(actionName, action =>
        {
            Coroutine started = StartCoroutine(Carry(action, routine(action)));
            if (action.isRunning)
            {
                ActionDesk.Running[action.Key] = (action, started);
            }
        });

        /// <summary>Reads a key of its blackboard.</summary>
        public BrainValue GetValue(string key) => Live.GetValue(key);

        /// <summary>Sets a key to true or false, or to a number.</summary>
        public void SetValue(string key, BrainValue value) => Live.SetValue(key, value);

        /// <summary>Sets a key to a point.</summary>
        public void SetValue(string key, Vector3 point) => Live.SetValue(key, (Vec3)MeshQueries.InPlane(point));

        /// <summary>Gives a text key up to 63 bytes.</summary>
        public void SetValue(string key, string text) => Live.SetText(Live.FindKey(key), text);

        /// <summary>Reads a text key.</summary>
        public string GetText(string key) => Live.GetText(Live.FindKey(key));

        /// <summary>Gives a list its items.</summary>
        public void SetList(string key, ReadOnlySpan<BrainValue> items) => Live.SetList(Live.FindKey(key), items);

        /// <summary>Reads a list of anything but texts.</summary>
        public BrainValue[] GetList(string key) => Live.GetList(Live.FindKey(key), new ResultList<BrainValue>()).ToArray();

        /// <summary>Gives a list of texts its items.</summary>
        public void SetTexts(string key, ReadOnlySpan<string> texts) => Live.SetTexts(Live.FindKey(key), texts);

        /// <summary>Reads a list of texts.</summary>
        public string[] GetTexts(string key) => Live.GetTexts(Live.FindKey(key));

        /// <summary>Sets an id key to a field, for a leaf that follows it.</summary>
        public void SetValue(string key, WayfoldFlowField field) => Live.SetValue(key, BrainValue.FromId(field.native.Id.Bits));

        /// <summary>Gives a route key its points.</summary>
        public void SetRoute(string key, ReadOnlySpan<Vector3> points) => Live.SetRoute(Live.FindKey(key), points.AsVec3());

        /// <summary>Stops all that it is doing, so that it starts from its root. It keeps its blackboard.</summary>
        public void Interrupt() => Live.Interrupt();

        /// <summary>Its blackboard, timers, chance and place, for a saved game.</summary>
        public byte[] Save() => Live.Save(new ResultList<byte>()).ToArray();

        /// <summary>Puts it in a state that <see cref="Save"/> gave for the same file.</summary>
        public void Restore(ReadOnlySpan<byte> state) => Live.Restore(state);

        // Driven by hand with all that it nests, so that an exception fails the action and does not leave the
        // brain waiting for ever, and so that nothing runs on after a cancellation.
        private IEnumerator Carry(WayfoldAction action, IEnumerator routine)
        {
            var nest = new Stack<IEnumerator>();
            for (nest.Push(routine); nest.Count > 0;)
            {
                bool goesOn;
                try
                {
                    goesOn = nest.Peek().MoveNext();
                }
                catch (Exception exception)
                {
                    Debug.LogException(exception, this);
                    action.Finish(false);
                    yield break;
                }

                if (!goesOn)
                {
                    nest.Pop();
                }
                else if (nest.Peek().Current is IEnumerator inner)
                {
                    nest.Push(inner);
                }
                else
                {
                    yield return nest.Peek().Current;
                }
            }

            action.Finish();
        }

        internal void Begin(WayfoldAction action)
        {
            if (!handlers.TryGetValue(action.name, out Action<WayfoldAction> start) && (start = actionRequested) == null)
            {
                Debug.LogError($"WayfoldBrain \"{name}\" has no handler for the action \"{action.name}\", which will always fail. Call Handle for it.", this);
                handlers[action.name] = start = Refuse;
            }
            try
            {
                start(action);
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, this);
                action.Finish(false);
            }
        }

        private static void Refuse(WayfoldAction action) => action.Finish(false);

        internal void Cancel(WayfoldAction action, Coroutine routine)
        {
            if (routine != null)
            {
                StopCoroutine(routine);
            }
            Helpers.Raise(actionCancelled, action, this);
        }

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref m_Definition).Keep(ref m_Interval).Keep(ref m_Seed).Keep(ref m_Paused).Keep(ref saved)
                .Keep(ref running).Keep(ref handle).Keep(ref conditionKeys);

        internal override void Refresh()
        {
            if (running != m_Definition)
            {
                Detach();
                (saved, running) = (null, m_Definition);
            }
            if (m_Definition == null)
            {
                return;
            }
            WayfoldAgent agent = RideSibling<WayfoldAgent>();
            BrainSettings settings = BrainSettings.Default;
            (settings.Agent, settings.Sensor) = (agent?.Handle ?? default, RideSibling<WayfoldSensor>()?.Handle ?? default);

            // While its agent waits for a navmesh, its moves must not go to scripts.
            (settings.Interval, settings.Seed, settings.Paused) = (m_Interval, (ulong)m_Seed, m_Paused || (!(agent is null) && agent.Handle.IsNull));
            if (!handle.IsNull)
            {
                handle.SetSettings(settings);
                return;
            }
            handle = WayfoldWorld.Current.AddBrain(ActionDesk.Read(m_Definition), settings);
            (ActionDesk.Brains[handle.Id.Bits], conditionKeys) = (this, ConditionsOf(ActionDesk.Read(m_Definition)));
            if (Helpers.Take(ref saved) is byte[] state && state.Length > 0)
            {
                handle.Restore(state);
                return;
            }
            foreach (WayfoldRoute route in m_Routes)
            {
                SetRoute(route.key, route.points.Where(point => point != null).Select(point => MeshQueries.InPlane(point.position)).ToArray());
            }
        }

        internal void Reload(BrainDefinition edited)
        {
            native.Reload(edited);
            conditionKeys = ConditionsOf(edited);
        }

        internal override void Detach()
        {
            if (!handle.IsNull)
            {
                Brain gone = Helpers.Take(ref handle);
                ActionDesk.Brains.Remove(gone.Id.Bits);
                saved = gone.Save(new ResultList<byte>()).ToArray();
                gone.Remove();
                ActionDesk.CancelAllOf(this);
            }
        }

        private protected override void OnDisable()
        {
            base.OnDisable();
            saved = Lifetime.IsReloading ? saved : null;
        }

        private protected override void OnDestroy()
        {
            handlers.Clear();
            conditions.Clear();
            services.Clear();
            actionRequested = actionCancelled = null;
        }
    }
}

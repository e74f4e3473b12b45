using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using UnityEngine;
using UnityEngine.LowLevel;
using UnityEngine.PlayerLoop;
using Object = UnityEngine.Object;

[assembly: InternalsVisibleTo("UnityEditor")]
[assembly: InternalsVisibleTo("UnityTesting")]

namespace UnityDouble
{
    /// <summary>What Unity's native half does: the scene, the messages to scripts and the frame. Only tests name it.</summary>
    public static class Engine
    {
        public static readonly List<GameObject> Roots = new List<GameObject>();
        public static readonly Dictionary<string, Object> Assets = new Dictionary<string, Object>();
        public static readonly List<(LogType type, string text)> Log = new List<(LogType, string)>();
        public static readonly List<(Vector3 from, Vector3 to, Color color)> Lines = new List<(Vector3, Vector3, Color)>();
        public static readonly List<string> Shown = new List<string>();
        public static readonly List<Mesh> MeshesDrawn = new List<Mesh>();
        public static string PressedButton;
        public static string ScenePath;
        public static bool IsSceneDirty;

        /// <summary>Where on the screen the mouse goes down in the next frame.</summary>
        public static Vector3? Click;

        /// <summary>Native containers that have not been disposed.</summary>
        public static int LiveContainers;

        internal static PlayerLoopSystem Loop = DefaultLoop();
        internal static bool IsConstructing;
        internal static readonly List<ScriptableObject> ScriptableObjects = new List<ScriptableObject>();

        static readonly string[] FrameMessages = { "Start", "FixedUpdate", "Update", "OnAnimatorMove", "LateUpdate", "OnGUI" };
        static readonly Dictionary<(Type, string), MethodInfo> methods = new Dictionary<(Type, string), MethodInfo>();
        static readonly List<MonoBehaviour> listeners = new List<MonoBehaviour>();
        static readonly List<Coroutine> coroutines = new List<Coroutine>();
        static readonly List<Object> doomed = new List<Object>();
        static float fixedDebt;

        public static IEnumerable<T> All<T>() => Roots.SelectMany(root => root.GetComponentsInChildren<T>(true));

        public static void AddLoop(CompositeCollider2D collider, params Vector2[] corners) => collider.loops.Add(corners);

        public static void Frame(float seconds = 1f / 60)
        {
            float scaled = (Time.captureDeltaTime > 0 ? Time.captureDeltaTime : seconds) * Time.timeScale;
            Time.time += scaled;
            Time.frameCount++;
            Time.deltaTime = scaled;
            PlayerLoopSystem[] phases = Loop.subSystemList;
            SendStart();
            Time.deltaTime = Time.fixedDeltaTime;
            for (fixedDebt += scaled; fixedDebt >= Time.fixedDeltaTime; fixedDebt -= Time.fixedDeltaTime) Run(phases[0]);
            Time.deltaTime = scaled;
            for (int index = 1; index < phases.Length; index++) Run(phases[index]);
            Broadcast("OnGUI");
            Click = null;
            for (int index = 0; index < doomed.Count; index++) DestroyNow(doomed[index]);
            doomed.Clear();
        }

        static void Run(PlayerLoopSystem phase)
        {
            foreach (PlayerLoopSystem system in phase.subSystemList)
            {
                try { system.updateDelegate?.Invoke(); }
                catch (Exception exception) { Debug.LogException(exception); }
            }
        }

        internal static PlayerLoopSystem DefaultLoop()
        {
            PlayerLoopSystem Phase<T>(params PlayerLoopSystem[] parts) => new PlayerLoopSystem { type = typeof(T), subSystemList = parts };
            PlayerLoopSystem Part<T>(PlayerLoopSystem.UpdateFunction run) => new PlayerLoopSystem { type = typeof(T), updateDelegate = run };
            return new PlayerLoopSystem
            {
                subSystemList = new[]
                {
                    Phase<FixedUpdate>(Part<FixedUpdate.ScriptRunBehaviourFixedUpdate>(() => Broadcast("FixedUpdate")), Part<FixedUpdate.PhysicsFixedUpdate>(Physics.Step)),
                    Phase<PreUpdate>(Part<PreUpdate.AIUpdate>(null)),
                    Phase<Update>(Part<Update.ScriptRunBehaviourUpdate>(() => Broadcast("Update")), Part<Update.ScriptRunDelayedDynamicFrameRate>(RunCoroutines)),
                    Phase<PreLateUpdate>(
                        Part<PreLateUpdate.DirectorUpdateAnimationEnd>(() => Broadcast("OnAnimatorMove")),
                        Part<PreLateUpdate.ScriptRunBehaviourLateUpdate>(() => Broadcast("LateUpdate"))),
                },
            };
        }

        static void SendStart()
        {
            for (int index = 0; index < listeners.Count; index++)
            {
                MonoBehaviour script = listeners[index];
                if (script.isStarted || !script.isRunning) continue;
                script.isStarted = true;
                if (Send(script, "Start") is IEnumerator routine) StartCoroutine(script, routine);
            }
        }

        static void Broadcast(string message)
        {
            SendStart();
            listeners.RemoveAll(script => script.destroyed);
            for (int index = 0; index < listeners.Count; index++)
                if (listeners[index].isRunning && listeners[index].isStarted) Send(listeners[index], message);
        }

        static MethodInfo Find(Type type, string message)
        {
            const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
            if (type == null) return null;
            if (!methods.TryGetValue((type, message), out MethodInfo method))
                methods[(type, message)] = method = type.GetMethod(message, Own, null, Type.EmptyTypes, null) ?? Find(type.BaseType, message);
            return method;
        }

        /// <summary>Calls the most derived method of that name, private or not. An exception is logged.</summary>
        public static object Send(Object target, string message)
        {
            try { return Find(target.GetType(), message)?.Invoke(target, null); }
            catch (TargetInvocationException exception) { Debug.LogException(exception.InnerException); }
            return null;
        }

        internal static Object Construct(Type type)
        {
            IsConstructing = true;
            try
            {
                var made = (Object)Activator.CreateInstance(type, true);
                if (made is ScriptableObject scriptable) ScriptableObjects.Add(scriptable);
                if (made is Body body) Physics.Bodies.Add(body);
                IsConstructing = false;
                if (made is ScriptableObject) Send(made, "OnEnable");
                return made;
            }
            finally { IsConstructing = false; }
        }

        internal static void AddRoot(GameObject root) => Roots.Add(root);

        internal static IEnumerable<MonoBehaviour> InOrder(IEnumerable<MonoBehaviour> scripts) =>
            scripts.OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0).ToArray();

        internal static void Refresh(GameObject top)
        {
            foreach (MonoBehaviour script in InOrder(top.GetComponentsInChildren<MonoBehaviour>(true))) Refresh(script);
        }

        /// <summary>Each script gets Awake and then OnEnable before the next gets either, and in edit mode only if it asks to.</summary>
        internal static void Refresh(MonoBehaviour script)
        {
            if (script.destroyed || !(Application.isPlaying || script.GetType().IsDefined(typeof(ExecuteAlways), false))) return;
            if (!script.isAwake && script.owner.activeInHierarchy)
            {
                script.isAwake = true;
                Listen(script);
                Send(script, "Awake");
            }
            SetRunning(script, !script.destroyed && script.isEnabled && script.owner.activeInHierarchy);
        }

        internal static void Listen(MonoBehaviour script)
        {
            if (FrameMessages.Any(message => Find(script.GetType(), message) != null) && !listeners.Contains(script)) listeners.Add(script);
        }

        internal static void SetRunning(MonoBehaviour script, bool running)
        {
            if (script.isRunning == running) return;
            script.isRunning = running;
            Send(script, running ? "OnEnable" : "OnDisable");
        }

        internal static void End(MonoBehaviour script)
        {
            SetRunning(script, false);
            if (script.isAwake) Send(script, "OnDestroy");
            script.isAwake = script.isStarted = false;
        }

        /// <summary>The object lasts until the end of the frame, but its own scripts are disabled at once.</summary>
        internal static void DestroyLater(Object target)
        {
            doomed.Add(target);
            foreach (MonoBehaviour script in (target as GameObject)?.GetComponents<MonoBehaviour>() ?? new[] { target }.OfType<MonoBehaviour>()) script.enabled = false;
        }

        internal static void DestroyNow(Object target)
        {
            if (target.destroyed) return;
            if (target is GameObject top)
            {
                GameObject[] family = top.Family().ToArray();
                Component[] parts = top.GetComponentsInChildren<Component>(true);
                foreach (MonoBehaviour script in parts.OfType<MonoBehaviour>()) SetRunning(script, false);
                foreach (MonoBehaviour script in parts.OfType<MonoBehaviour>()) End(script);
                top.transform.Detach();
                foreach (Object part in parts.Concat<Object>(family)) part.destroyed = true;
            }
            else if (target is Component component)
            {
                bool Needs(Component other) => other.GetType().GetCustomAttributes<RequireComponent>().Any(need => need.m_Type0.IsInstanceOfType(component));
                if (component.owner.components.Any(Needs))
                {
                    Debug.LogError($"The {component.GetType().Name} cannot be removed, since another component requires it.");
                    return;
                }
                if (component is MonoBehaviour script) End(script);
                component.owner.components.Remove(component);
            }
            target.destroyed = true;
        }

        /// <summary>Runs up to the first yield at once.</summary>
        internal static Coroutine StartCoroutine(MonoBehaviour owner, IEnumerator routine)
        {
            var coroutine = new Coroutine { owner = owner };
            coroutine.stack.Push(routine);
            Advance(coroutine.stack);
            coroutines.Add(coroutine);
            return coroutine;
        }

        static void RunCoroutines()
        {
            coroutines.RemoveAll(coroutine => coroutine.stack.Count == 0 || coroutine.owner == null || !coroutine.owner.gameObject.activeInHierarchy);
            for (int index = 0, count = coroutines.Count; index < count; index++)
            {
                try { Advance(coroutines[index].stack); }
                catch (Exception exception) { Debug.LogException(exception); }
            }
        }

        internal static void StopCoroutines() => coroutines.Clear();

        /// <summary>Runs a coroutine until it waits for the next frame.</summary>
        internal static void Advance(Stack<IEnumerator> stack)
        {
            while (stack.Count > 0)
            {
                IEnumerator top = stack.Peek();
                bool goesOn = top.MoveNext();
                if (stack.Count == 0) return;
                if (!goesOn) stack.Pop();
                else if (top.Current is IEnumerator inner) stack.Push(inner);
                else if (top.Current is Coroutine other) stack.Push(While(() => other.stack.Count > 0));
                else if (top.Current is WaitForSeconds wait) stack.Push(Until(Time.time + wait.seconds));
                else return;
            }
        }

        static IEnumerator Until(float time) => While(() => Time.time < time);

        static IEnumerator While(Func<bool> condition)
        {
            while (condition()) yield return null;
        }
    }
}

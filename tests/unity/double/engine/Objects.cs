using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityDouble;

namespace UnityEngine
{
    [Flags]
    public enum HideFlags { None = 0, DontUnloadUnusedAsset = 32, DontSave = 52, HideAndDontSave = 61 }

    public class MissingReferenceException : SystemException
    {
        public MissingReferenceException(string message) : base(message) { }
    }

    public class UnityException : SystemException
    {
        public UnityException(string message) : base(message) { }
    }

    public class Object
    {
        internal bool destroyed;
        internal bool isAsset;

        /// <summary>What the editor puts in a stored field that refers to nothing.</summary>
        internal bool isUnassigned;
        string ownName = "";

        public string name
        {
            get => Alive(this) is Component component ? component.gameObject.name : ownName;
            set => (Alive(this) is Component component ? component.gameObject : this).ownName = value;
        }

        public HideFlags hideFlags { get; set; }

        // A destroyed object equals null, and its engine members throw.
        public static bool operator ==(Object x, Object y) => x is null || y is null ? IsNull(x) && IsNull(y) : ReferenceEquals(x, y) || (x.isUnassigned && y.isUnassigned);
        public static bool operator !=(Object x, Object y) => !(x == y);
        public static implicit operator bool(Object exists) => !IsNull(exists);
        public override bool Equals(object other) => (other is null || other is Object) && this == other as Object;
        public override int GetHashCode() => base.GetHashCode();
        static bool IsNull(Object candidate) => candidate is null || candidate.destroyed;

        internal static T Alive<T>(T candidate) where T : Object =>
            candidate.destroyed ? throw new MissingReferenceException($"The {candidate.GetType().Name} has been destroyed.") : candidate;

        public static void Destroy(Object obj)
        {
            if (!Application.isPlaying) Debug.LogError("Destroy may not be called in edit mode.");
            else if (obj != null && obj.isAsset) Debug.LogError("Destroy may not be called on an asset.");
            else if (obj != null) Engine.DestroyLater(obj);
        }

        public static void DestroyImmediate(Object obj)
        {
            if (obj != null && obj.isAsset) Debug.LogError("DestroyImmediate may not be called on an asset.");
            else if (obj != null) Engine.DestroyNow(obj);
        }

        public static void DontDestroyOnLoad(Object target)
        {
            if (!Application.isPlaying) throw new InvalidOperationException("DontDestroyOnLoad may only be called in Play mode.");
        }

        public static T Instantiate<T>(T original) where T : ScriptableObject
        {
            var copy = (T)Engine.Construct(original.GetType());
            Serializer.Copy(original, copy);
            return copy;
        }

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object
        {
            var copies = new Dictionary<Object, Object>();
            GameObject copy = Serializer.Clone(original as GameObject ?? (original as Component).gameObject, copies);
            copy.transform.SetPositionAndRotation(position, rotation);
            Engine.AddRoot(copy);
            foreach (Body body in copy.GetComponentsInChildren<Body>(true)) body.Sync();
            Engine.Refresh(copy);
            return (T)copies[original];
        }
    }

    public class ScriptableObject : Object
    {
        public ScriptableObject()
        {
            if (!Engine.IsConstructing) Debug.LogWarning($"{GetType().Name} must be instantiated with CreateInstance, and not with new.");
        }

        public static T CreateInstance<T>() where T : ScriptableObject => (T)Engine.Construct(typeof(T));
    }

    public class TextAsset : Object
    {
        public TextAsset(string text) => this.text = text;

        public string text { get; internal set; }
    }

    public class Component : Object
    {
        internal GameObject owner;

        public GameObject gameObject => Alive(this).owner;
        public Transform transform => gameObject.transform;
        public string tag => gameObject.tag;

        // The editor still has these, and a member that hides one gets a warning.
        [Obsolete("Use GetComponent.", true)]
        public readonly Component animation, audio, camera, collider, collider2D, constantForce, hingeJoint, light, particleSystem, renderer, rigidbody, rigidbody2D;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
        public T[] GetComponents<T>() => gameObject.GetComponents<T>();
        public void GetComponents<T>(List<T> results) => gameObject.GetComponents(results);
        public T[] GetComponentsInChildren<T>() => gameObject.GetComponentsInChildren<T>(false);
        public T GetComponentInParent<T>() => TryGetComponent(out T found) || transform.parent == null ? found : transform.parent.GetComponentInParent<T>();
    }

    public class Behaviour : Component
    {
        internal bool isEnabled = true;

        public bool enabled
        {
            get => Alive(this).isEnabled;
            set
            {
                Alive(this).isEnabled = value;
                if (this is MonoBehaviour script) Engine.Refresh(script);
            }
        }

        // For a script it is false until OnEnable has been sent.
        public bool isActiveAndEnabled => this is MonoBehaviour script ? Alive(script).isRunning : enabled && gameObject.activeInHierarchy;
    }

    public class MonoBehaviour : Behaviour
    {
        internal bool isAwake, isRunning, isStarted;

        public Coroutine StartCoroutine(IEnumerator routine) => Engine.StartCoroutine(this, routine);
        public void StopCoroutine(Coroutine routine) => routine.stack.Clear();
    }

    public class YieldInstruction { }

    public sealed class Coroutine : YieldInstruction
    {
        internal readonly Stack<IEnumerator> stack = new Stack<IEnumerator>();
        internal MonoBehaviour owner;
    }

    public sealed class WaitForSeconds : YieldInstruction
    {
        internal readonly float seconds;

        public WaitForSeconds(float seconds) => this.seconds = seconds;
    }

    public abstract class CustomYieldInstruction : IEnumerator
    {
        public abstract bool keepWaiting { get; }
        public object Current => null;

        public bool MoveNext() => keepWaiting;
        public virtual void Reset() { }
    }

    public sealed partial class GameObject : Object
    {
        internal readonly List<Component> components = new List<Component>();
        internal bool isActive = true, isPreview;
        internal int staticFlags, navMeshArea;

        public GameObject(string name) : this(name, true) { }

        internal GameObject(string name, bool inScene)
        {
            this.name = name;
            Attach(typeof(Transform));
            if (inScene) Engine.AddRoot(this);
        }

        public Transform transform => (Transform)Alive(this).components[0];
        public int layer { get; set; }
        public string tag { get; set; }
        public bool activeSelf => Alive(this).isActive;
        public bool activeInHierarchy => activeSelf && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);
        public SceneManagement.Scene scene => transform.above?.owner.scene ?? new SceneManagement.Scene { preview = isPreview ? this : null };

        public void SetActive(bool value)
        {
            Alive(this).isActive = value;
            Engine.Refresh(this);
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            if (componentType.IsDefined(typeof(DisallowMultipleComponent), false) && Alive(this).components.Any(componentType.IsInstanceOfType))
            {
                Debug.LogError($"{name} already has a {componentType.Name}.");
                return null;
            }
            foreach (RequireComponent need in componentType.GetCustomAttributes(typeof(RequireComponent), true))
                if (!components.Any(need.m_Type0.IsInstanceOfType)) AddComponent(need.m_Type0);
            Component component = Attach(componentType);
            (component as Body)?.Sync();
            if (!(component is MonoBehaviour script)) return component;
            Serializer.Copy(script, script);
            if (!Application.isPlaying) Engine.Send(script, "Reset");
            Engine.Refresh(script);
            return component;
        }

        internal Component Attach(Type type)
        {
            var component = (Component)Engine.Construct(type);
            component.owner = Alive(this);
            components.Add(component);
            return component;
        }

        // In the editor a missing built-in component comes back as a dead object, so `?.` and `??` do not see it.
        public T GetComponent<T>()
        {
            if (TryGetComponent(out T found) || !typeof(T).IsSubclassOf(typeof(Component)) || typeof(T).IsSubclassOf(typeof(MonoBehaviour))) return found;
            var missing = (Object)Engine.Construct(typeof(T));
            missing.destroyed = true;
            return (T)(object)missing;
        }

        public Component GetComponent(Type type) => Alive(this).components.Find(type.IsInstanceOfType);

        public bool TryGetComponent<T>(out T component)
        {
            foreach (Component candidate in Alive(this).components)
            {
                if (!(candidate is T match)) continue;
                component = match;
                return true;
            }
            component = default;
            return false;
        }

        public T[] GetComponents<T>() => Alive(this).components.OfType<T>().ToArray();

        public void GetComponents<T>(List<T> results)
        {
            results.Clear();
            results.AddRange(GetComponents<T>());
        }

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            Family().Where(member => includeInactive || member == this || member.activeInHierarchy).SelectMany(member => member.GetComponents<T>()).ToArray();

        internal IEnumerable<GameObject> Family() => transform.children.SelectMany(child => child.owner.Family()).Prepend(this);
    }

    public class Transform : Component
    {
        internal readonly List<Transform> children = new List<Transform>();
        internal Transform above;

        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Vector3 localScale { get; set; } = Vector3.one;
        public Transform parent => Alive(this).above;
        public int childCount => Alive(this).children.Count;

        public Vector3 position
        {
            get => parent is null ? localPosition : above.TransformPoint(localPosition);
            set
            {
                if (!float.IsFinite(value.sqrMagnitude)) Debug.LogError($"{name} was given the position {value}.");
                else localPosition = parent is null ? value : above.InverseTransformPoint(value);
            }
        }

        public Quaternion rotation
        {
            get => parent is null ? localRotation : above.rotation * localRotation;
            set => localRotation = (parent is null ? value : Quaternion.Inverse(above.rotation) * value).normalized;
        }

        public Vector3 lossyScale
        {
            get
            {
                Matrix4x4 rest = Matrix4x4.TRS(Vector3.zero, Quaternion.Inverse(rotation), Vector3.one) * localToWorldMatrix;
                return new Vector3(rest.GetColumn(0).x, rest.GetColumn(1).y, rest.GetColumn(2).z);
            }
        }

        public Vector3 right => rotation * Vector3.right;
        public Vector3 up => rotation * Vector3.up;
        public Vector3 forward => rotation * Vector3.forward;

        public Matrix4x4 localToWorldMatrix =>
            parent is null ? Matrix4x4.TRS(localPosition, localRotation, localScale) : above.localToWorldMatrix * Matrix4x4.TRS(localPosition, localRotation, localScale);

        public Matrix4x4 worldToLocalMatrix => localToWorldMatrix.inverse;

        public Transform GetChild(int index) => children[index];
        public bool IsChildOf(Transform parent) => this == parent || (above != null && above.IsChildOf(parent));
        public Vector3 TransformPoint(Vector3 position) => localToWorldMatrix.MultiplyPoint3x4(position);
        public Vector3 InverseTransformPoint(Vector3 position) => worldToLocalMatrix.MultiplyPoint3x4(position);
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) => (this.position, this.rotation) = (position, rotation);
        public void LookAt(Vector3 worldPosition) => rotation = Quaternion.LookRotation(worldPosition - position);
        public void SetParent(Transform p) => SetParent(p, true);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            var (place, turn, size) = (position, rotation, lossyScale);
            Detach();
            above = parent;
            if (parent == null) Engine.AddRoot(owner);
            else parent.children.Add(this);
            if (worldPositionStays)
            {
                SetPositionAndRotation(place, turn);
                localScale = Vector3.one;
                localScale = new Vector3(size.x / lossyScale.x, size.y / lossyScale.y, size.z / lossyScale.z);
            }
            Engine.Refresh(owner);
        }

        internal void Detach()
        {
            if (above is null) Engine.Roots.Remove(owner);
            else above.children.Remove(this);
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityDouble;

// What finds its target by a stored name: events and animation curves.
namespace UnityEngine
{
    public class AnimationClip : Object
    {
        /// <summary>Each curve is a line through its first key.</summary>
        internal readonly List<(Type type, string attribute, float value, float slope)> curves = new List<(Type, string, float, float)>();

        /// <summary>The hashes of the attributes, by which a player binds them.</summary>
        internal readonly List<(Type type, uint attribute)> bindings = new List<(Type, uint)>();

        public void SampleAnimation(GameObject go, float time)
        {
            foreach (var (type, attribute, value, slope) in curves)
            {
                bool isBound = bindings.Contains((type, unchecked((uint)Animator.StringToHash(attribute))));
                if (!isBound || !(go.GetComponent(type) is Component target) || !StoredFields.Set(target, attribute, FormattableString.Invariant($"{value + slope * time}")))
                    Debug.LogWarning($"The curve of {type.Name}.{attribute} is missing its target.");
                else if (target is MonoBehaviour) Engine.Send(target, "OnDidApplyAnimationProperties");
            }
        }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();

    [Serializable]
    public class UnityEvent
    {
        internal readonly List<(Object target, string type, string method, object[] arguments)> stored = new List<(Object, string, string, object[])>();
        UnityAction listeners;

        public void AddListener(UnityAction call) => listeners += call;

        /// <summary>A stored call is bound only to a method that returns nothing, of the type that was stored with it.</summary>
        public void Invoke()
        {
            foreach (var (target, type, name, arguments) in stored)
            {
                MethodInfo method = target?.GetType().GetMethod(name, arguments.Select(argument => argument.GetType()).ToArray());
                if (method?.ReturnType == typeof(void) && type.Split(',')[0] == target.GetType().FullName) method.Invoke(target, arguments);
                else Debug.LogWarning($"The call of {type}.{name} is missing its target.");
            }
            listeners?.Invoke();
        }
    }
}

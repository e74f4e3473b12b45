using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityDouble
{
    /// <summary>Copies objects by Unity's rules of serialisation, so that what Unity would lose is lost here too.</summary>
    public static class Serializer
    {
        const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        static readonly Dictionary<(Type, bool), FieldInfo[]> known = new Dictionary<(Type, bool), FieldInfo[]>();

        static readonly Type[] BuiltIn =
        {
            typeof(string), typeof(Vector2), typeof(Vector3), typeof(Vector2Int), typeof(Quaternion), typeof(Matrix4x4), typeof(Color), typeof(Bounds), typeof(LayerMask),
        };

        static bool IsEngines(Type type) => type.Assembly == typeof(Object).Assembly;
        static bool IsPlain(Type type) => type.IsPrimitive || type.IsEnum || BuiltIn.Contains(type);
        static bool IsList(Type type) => type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>);
        internal static Type ItemType(Type type) => type.IsArray && type.GetArrayRank() == 1 ? type.GetElementType() : IsList(type) ? type.GetGenericArguments()[0] : null;

        static bool IsItem(Type type) =>
            IsPlain(type) || typeof(Object).IsAssignableFrom(type)
            || (type.IsSerializable && !type.IsArray && !type.IsAbstract && !type.IsSubclassOf(typeof(Delegate)) && type.Namespace?.StartsWith("System") != true);

        public static bool CanHold(Type type) => IsItem(ItemType(type) ?? type);

        public static IEnumerable<FieldInfo> AllFields(Type type) => type == null ? Enumerable.Empty<FieldInfo>() : AllFields(type.BaseType).Concat(type.GetFields(Own));

        /// <summary>A script reload also keeps private fields.</summary>
        public static IEnumerable<FieldInfo> Fields(Type type, bool isReload = false) => known.TryGetValue((type, isReload), out FieldInfo[] fields)
            ? fields
            : known[(type, isReload)] = AllFields(type).Where(field =>
                !IsEngines(field.DeclaringType) && !field.IsNotSerialized && !field.IsInitOnly && CanHold(field.FieldType)
                && (isReload || field.IsPublic || field.IsDefined(typeof(SerializeField)))).ToArray();

        /// <summary>A copy of a hierarchy, outside the scene.</summary>
        internal static GameObject Clone(GameObject original, Dictionary<Object, Object> copies, bool fill = true)
        {
            var copy = new GameObject(original.name, false) { layer = original.layer, isActive = original.isActive, staticFlags = original.staticFlags, navMeshArea = original.navMeshArea };
            copies[original] = copy;
            foreach (Component part in original.components) copies[part] = part is Transform ? copy.transform : copy.Attach(part.GetType());
            foreach (Transform child in original.transform.children)
            {
                Transform branch = Clone(child.owner, copies, false).transform;
                branch.above = copy.transform;
                copy.transform.children.Add(branch);
            }
            if (fill) Fill(copies);
            return copy;
        }

        internal static void Fill(Dictionary<Object, Object> copies)
        {
            foreach (var pair in copies.Where(pair => pair.Key is Component)) Copy(pair.Key, pair.Value, copies);
        }

        internal static void Copy(Object from, Object to, Dictionary<Object, Object> copies = null, bool isReload = false)
        {
            // The double keeps what built-in objects store in automatic properties.
            foreach (FieldInfo field in AllFields(from.GetType()).Where(field => IsEngines(field.DeclaringType) && field.Name.EndsWith("BackingField")))
                field.SetValue(to, field.GetValue(from) is Object linked ? Mapped(linked, copies) : field.GetValue(from));
            if (from is Behaviour behaviour) ((Behaviour)to).isEnabled = behaviour.isEnabled;
            CopyFields(from, to, copies, isReload);
        }

        static Object Mapped(Object original, Dictionary<Object, Object> copies) => copies != null && !(original is null) && copies.TryGetValue(original, out Object copy) ? copy : original;

        static object CopyFields(object from, object to, Dictionary<Object, Object> copies, bool isReload)
        {
            foreach (FieldInfo field in Fields(from.GetType(), isReload)) field.SetValue(to, CopyValue(field.FieldType, field.GetValue(from), copies, isReload));
            return to;
        }

        // In the editor an empty field of a built-in type holds a dead object, which `?.`, `??` and `is` do not see through.
        static Object Unassigned(Type type)
        {
            if (!IsEngines(type) || type.IsAbstract) return null;
            var dead = (Object)RuntimeHelpers.GetUninitializedObject(type);
            dead.destroyed = dead.isUnassigned = true;
            return dead;
        }

        // Only a reference to a script can stay null.
        static object CopyValue(Type type, object value, Dictionary<Object, Object> copies, bool isReload)
        {
            if (IsPlain(type)) return value ?? "";
            if (type == typeof(UnityEngine.Events.UnityEvent))
            {
                var copy = new UnityEngine.Events.UnityEvent();
                foreach (var call in ((UnityEngine.Events.UnityEvent)value ?? copy).stored.ToArray()) copy.stored.Add((Mapped(call.target, copies), call.type, call.method, call.arguments));
                return copy;
            }
            if (typeof(Object).IsAssignableFrom(type)) return value is Object linked ? Mapped(linked, copies) : Unassigned(type);
            if (!(ItemType(type) is Type itemType)) return CopyFields(value ?? Activator.CreateInstance(type, true), Activator.CreateInstance(type, true), copies, isReload);
            var items = (IList)value ?? new object[0];
            if (itemType.IsPrimitive && value is Array plain) return plain.Clone();
            Array array = Array.CreateInstance(itemType, items.Count);
            for (int index = 0; index < items.Count; index++) array.SetValue(CopyValue(itemType, items[index], copies, isReload), index);
            return type.IsArray ? array : Activator.CreateInstance(type, array);
        }
    }
}

using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using UnityDouble;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum SerializedPropertyType { Generic = -1, Integer = 0, ObjectReference = 5 }

    /// <summary>A copy of what an object stores, as a tree in depth-first order. Changes reach the object only when they are applied.</summary>
    public class SerializedObject : IDisposable
    {
        internal readonly List<Slot> slots = new List<Slot>();
        readonly Object target;

        public SerializedObject(Object obj)
        {
            target = Object.Alive(obj);
            if (obj is GameObject member) Add("m_NavMeshLayer", 0, typeof(int), member.navMeshArea, area => member.navMeshArea = (int)area);
            else if (obj is UnityEngine.AI.NavMeshData data) Add("m_AgentTypeID", 0, typeof(int), data.AgentTypeID, _ => { });
            else AddFields(obj, 0);
        }

        public SerializedProperty GetIterator() => new SerializedProperty { source = this, index = -1 };
        public void Dispose() => slots.Clear();

        public SerializedProperty FindProperty(string propertyPath)
        {
            int index = slots.FindIndex(slot => slot.depth == 0 && slot.name == propertyPath);
            return index < 0 ? null : new SerializedProperty { source = this, index = index };
        }

        public bool ApplyModifiedProperties()
        {
            if (target is Component && slots.Exists(slot => slot.isChanged)) Undo.RecordObject(target, "");
            return ApplyModifiedPropertiesWithoutUndo();
        }

        public bool ApplyModifiedPropertiesWithoutUndo()
        {
            List<Slot> changed = slots.FindAll(slot => slot.isChanged);
            changed.ForEach(slot => slot.write(slot.value));
            return changed.Count > 0;
        }

        void AddFields(object holder, int depth)
        {
            foreach (FieldInfo field in Serializer.Fields(holder.GetType()))
                Add(field.Name, depth, field.FieldType, field.GetValue(holder), value => field.SetValue(holder, value));
        }

        void Add(string name, int depth, Type type, object value, Action<object> write)
        {
            var slot = new Slot { name = name, depth = depth, type = type, value = value, write = write };
            slots.Add(slot);
            if (slot.Kind != SerializedPropertyType.Generic || value == null) return;
            if (!(value is IList items)) AddFields(value, depth + 1);
            else for (int index = 0; index < items.Count; index++) AddItem(items, index, depth + 1);
        }

        void AddItem(IList items, int index, int depth) =>
            Add("data", depth, Serializer.ItemType(items.GetType()), items[index], value => items[index] = value);

        internal sealed class Slot
        {
            public string name;
            public int depth;
            public Type type;
            public object value;
            public bool isChanged;
            public Action<object> write;

            public SerializedPropertyType Kind => typeof(Object).IsAssignableFrom(type) ? SerializedPropertyType.ObjectReference
                : type.IsValueType || type == typeof(string) ? SerializedPropertyType.Integer : SerializedPropertyType.Generic;
        }
    }

    public class SerializedProperty
    {
        internal SerializedObject source;
        internal int index;

        SerializedObject.Slot Slot => source.slots[index];

        public SerializedPropertyType propertyType => Slot.Kind;
        public int intValue { get => (int)Slot.value; set => Set(value); }

        /// <summary>An object of another type than the field's empties it.</summary>
        public Object objectReferenceValue
        {
            get => (Object)Slot.value != null ? (Object)Slot.value : null;
            set => Set(Slot.type.IsInstanceOfType(value) ? value : null);
        }

        public bool Next(bool enterChildren)
        {
            int depth = enterChildren ? int.MaxValue : Slot.depth;
            do index++;
            while (index < source.slots.Count && Slot.depth > depth);
            return index < source.slots.Count;
        }

        void Set(object value) => (Slot.value, Slot.isChanged) = (value, true);
    }
}

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.Events;
using Object = UnityEngine.Object;

namespace UnityDouble
{
    /// <summary>Writes what a file holds into objects. A value is a string, an object, a list or a dictionary of values.</summary>
    static class StoredFields
    {
        /// <summary>The names under which built-in objects store their properties, where those are not "m_" and the property's.</summary>
        static readonly Dictionary<string, string> Properties = new Dictionary<string, string>
        {
            ["m_WalkableMask"] = "areaMask", ["m_Extents"] = nameof(NavMeshObstacle.Extents), ["m_MoveThreshold"] = "carvingMoveThreshold", ["m_Carve"] = "carving",
            ["m_TimeToStationary"] = "carvingTimeToStationary", ["m_AreaIndex"] = "area", ["m_Start"] = "startTransform", ["m_End"] = "endTransform", ["m_Mesh"] = "sharedMesh",
        };

        /// <summary>False if the object has no such property, which Unity ignores.</summary>
        public static bool Set(Object target, string path, object value)
        {
            if (path == "m_Enabled" && target is Behaviour behaviour) behaviour.isEnabled = (string)value != "0";
            else if (path == "m_IsActive" && target is GameObject member) member.isActive = (string)value != "0";
            else if (path == "m_StaticEditorFlags" && target is GameObject flagged) flagged.staticFlags = (int)Read(typeof(int), value, null);
            else if (path == "m_NavMeshLayer" && target is GameObject ground) ground.navMeshArea = (int)Read(typeof(int), value, null);
            else return Set((object)target, path.Replace(".Array.", ".").Split('.'), value) != null;
            return true;
        }

        /// <summary>Returns the holder, which is a changed copy for a struct; or null.</summary>
        static object Set(object holder, string[] path, object value)
        {
            object Inner(Type type, object old) => path.Length == 1 ? Read(type, value, old) : Set(old, path.Skip(1).ToArray(), value) ?? old;
            if (holder is LayerMask) return path[0] == "m_Bits" ? (object)(LayerMask)(int)Read(typeof(int), value, null) : holder;
            if (holder is IList list)
            {
                Type item = Serializer.ItemType(list.GetType());
                List<object> items = list.Cast<object>().ToList();
                if (path[0] == "size") items = Enumerable.Range(0, int.Parse((string)value)).Select(index => items.ElementAtOrDefault(index)).ToList();
                else if (int.Parse(path[0].Trim("data[]".ToCharArray())) is int index && index < items.Count) items[index] = Inner(item, items[index]);
                return ToList(list.GetType(), items);
            }

            Type own = holder.GetType();
            bool isBuiltIn = own.Assembly == typeof(Object).Assembly;
            if ((isBuiltIn && own.IsValueType ? own.GetField(path[0]) : Serializer.Fields(own).FirstOrDefault(field => field.Name == path[0])) is FieldInfo stored)
            {
                stored.SetValue(holder, Inner(stored.FieldType, stored.GetValue(holder)));
                return holder;
            }
            string name = Properties.TryGetValue(path[0], out string other) ? other : path[0].Replace("m_", "");
            const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.IgnoreCase;
            if (!isBuiltIn || !(own.GetProperty(name, Any) is PropertyInfo property) || !property.CanWrite || (holder is Component && name == "Name")) return null;
            property.SetValue(holder, Inner(property.PropertyType, property.GetValue(holder)));
            return holder;
        }

        static object ToList(Type type, IList<object> items)
        {
            Array array = Array.CreateInstance(Serializer.ItemType(type), items.Count);
            for (int index = 0; index < items.Count; index++) array.SetValue(items[index], index);
            return type.IsArray ? array : Activator.CreateInstance(type, array);
        }

        static object Read(Type type, object value, object old)
        {
            // A reference to an object of another type is lost.
            if (typeof(Object).IsAssignableFrom(type)) return type.IsInstanceOfType(value) ? value : null;
            if (type == typeof(UnityEvent)) return ReadEvent((Dictionary<string, object>)value);
            if (Serializer.ItemType(type) is Type item)
            {
                if (!(value is string hex)) return ToList(type, ((List<object>)value).Select(one => Read(item, one, null)).ToList());
                byte[] bytes = Enumerable.Range(0, hex.Length / 2).Select(index => Convert.ToByte(hex.Substring(2 * index, 2), 16)).ToArray();
                return item == typeof(byte) ? bytes : ToList(type, Enumerable.Range(0, bytes.Length / 4).Select(index => (object)BitConverter.ToInt32(bytes, 4 * index)).ToList());
            }
            if (value is Dictionary<string, object> fields)
                return fields.Aggregate(old ?? Activator.CreateInstance(type, true), (holder, field) => Set(holder, new[] { field.Key }, field.Value) ?? holder);
            if (type == typeof(string)) return value;

            double number = double.Parse((string)value, CultureInfo.InvariantCulture);
            if (type == typeof(int)) return unchecked((int)(long)number);
            return type.IsEnum ? Enum.ToObject(type, (int)number) : Convert.ChangeType(number, type);
        }

        static UnityEvent ReadEvent(Dictionary<string, object> stored)
        {
            var made = new UnityEvent();
            foreach (Dictionary<string, object> call in (List<object>)((Dictionary<string, object>)stored["m_PersistentCalls"])["m_Calls"])
            {
                var given = (Dictionary<string, object>)call["m_Arguments"];
                object[] arguments = (string)call["m_Mode"] == "4" ? new[] { Read(typeof(float), given["m_FloatArgument"], null) } : new object[0];
                made.stored.Add((call["m_Target"] as Object, call.TryGetValue("m_TargetAssemblyTypeName", out object type) ? (string)type : "", (string)call["m_MethodName"], arguments));
            }
            return made;
        }
    }
}

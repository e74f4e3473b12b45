using System;
using System.Collections;
using System.Linq;
using UnityDouble;
using UnityEngine;

namespace Wayfold.Unity.Tests
{
    /// <summary>Writes what an object stores, as Unity does.</summary>
    static class StoredText
    {
        /// <summary>A line or more for each field. References are written as the IDs that a function gives.</summary>
        public static string Of(object holder, Func<UnityEngine.Object, long> idOf, string indent = "  ") =>
            string.Concat(Serializer.Fields(holder.GetType()).Select(field => $"{indent}{field.Name}:{Of(field.FieldType, field.GetValue(holder), idOf, indent)}"));

        static string Of(Type type, object value, Func<UnityEngine.Object, long> idOf, string indent)
        {
            string Item(object item) => $"{indent}-{Of(item?.GetType() ?? typeof(UnityEngine.Object), item, idOf, indent).Replace($"\n{indent}  ", "\t").Substring(1).Replace("\t", $"\n{indent}  ").Insert(0, " ")}";
            if (typeof(UnityEngine.Object).IsAssignableFrom(type)) return $" {{fileID: {(value as UnityEngine.Object != null ? idOf((UnityEngine.Object)value) : 0)}}}\n";
            return value switch
            {
                bool flag => flag ? " 1\n" : " 0\n",
                Enum choice => $" {choice:D}\n",
                float number => FormattableString.Invariant($" {number:R}\n"),
                string text => $" {text}\n",
                LayerMask mask => $"\n{indent}  serializedVersion: 2\n{indent}  m_Bits: {(uint)mask.value}\n",
                byte[] bytes => $" {string.Concat(bytes.Select(part => $"{part:x2}"))}\n",
                System.Collections.Generic.IList<int> list => $" {string.Concat(list.SelectMany(BitConverter.GetBytes).Select(part => $"{part:x2}"))}\n",
                IList list => list.Count == 0 ? " []\n" : "\n" + string.Concat(list.Cast<object>().Select(Item)),
                _ when type.IsPrimitive => $" {value}\n",
                _ when type.Namespace == "UnityEngine" => " {" + string.Join(", ", "xyzw".Select(axis => (axis, part: type.GetField($"{axis}")?.GetValue(value) ?? type.GetProperty($"{axis}")?.GetValue(value)))
                    .Where(one => one.part != null).Select(one => FormattableString.Invariant($"{one.axis}: {one.part}"))) + "}\n",
                _ => "\n" + Of(value, idOf, indent + "  "),
            };
        }
    }
}

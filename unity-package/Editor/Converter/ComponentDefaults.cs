using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using UnityEngine;

namespace Wayfold.Unity.Editor
{
    /// <summary>Tells a component that nobody has touched from one that has been tuned.</summary>
    internal sealed class ComponentDefaults
    {
        /// <summary>An agent or an obstacle sets these from its mesh when it is added.</summary>
        private static readonly string[] Fitted = { "m_Radius", "m_Height", "m_BaseOffset", "m_Center", "m_Size" };

        private readonly Dictionary<Type, Dictionary<string, string>> known = new Dictionary<Type, Dictionary<string, string>>();

        /// <summary>
        /// The first field of a Wayfold component whose value would be lost if it were merged into the old one; or null.
        /// With <paramref name="keepsOwnFields"/>, the settings that only Wayfold has do not count.
        /// </summary>
        public string FindConflict(ComponentMapping mapping, YamlObject old, YamlObject twin, bool keepsOwnFields)
        {
            bool fits = mapping == ComponentMapping.Agent || mapping == ComponentMapping.Obstacle;
            foreach ((string key, string value) in twin.Fields.Where(field => !(fits && Fitted.Contains(field.Key))))
            {
                string oldKey = mapping.Fields.FirstOrDefault(field => field.Value == key).Key;
                bool isKept = oldKey == null ? keepsOwnFields : old[oldKey] is string other && IsSame(value, mapping.FieldValueOf(oldKey, other));
                if (!isKept && Of(mapping.Type).TryGetValue(key, out string usual) && !IsSame(value, usual))
                {
                    return key;
                }
            }
            return null;
        }

        private static bool IsSame(string first, string second)
        {
            IEnumerable<string> Words(string text) => Regex.Matches(text, @"(?<![\w.])(?!\w+:)[-\w.]+").Cast<Match>().Select(word =>
                word.Value.Contains('.') && float.TryParse(word.Value, NumberStyles.Float, CultureInfo.InvariantCulture, out float number)
                    ? number.ToString("R", CultureInfo.InvariantCulture)
                    : word.Value);
            return Words(first).SequenceEqual(Words(second));
        }

        private static string Write(object value) => value switch
        {
            bool flag => flag ? "1" : "0",
            Enum choice => choice.ToString("D"),
            float number => number.ToString("R", CultureInfo.InvariantCulture),
            int number => number.ToString(CultureInfo.InvariantCulture),
            Vector3 vector => $"{Write(vector.x)} {Write(vector.y)} {Write(vector.z)}",
            LayerMask mask => $"2 {unchecked((uint)mask.value)}",
            List<int> list => string.Concat(list.SelectMany(BitConverter.GetBytes).Select(part => part.ToString("x2"))),
            _ => "0",
        };

        private Dictionary<string, string> Of(Type type)
        {
            if (!known.TryGetValue(type, out Dictionary<string, string> values))
            {
                var holder = new GameObject("Defaults") { hideFlags = HideFlags.HideAndDontSave };
                holder.SetActive(false);
                Component made = holder.AddComponent(type);
                const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
                known[type] = values = type.GetFields(Own).Concat(type.BaseType.GetFields(Own)).ToDictionary(field => field.Name, field => Write(field.GetValue(made)));
                UnityEngine.Object.DestroyImmediate(holder);
            }
            return values;
        }
    }
}

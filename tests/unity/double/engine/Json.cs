using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    /// <summary>Like Unity's, it fills the public fields of serializable classes, and passes over other members.</summary>
    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            var tokens = new Queue<string>();
            foreach (Match token in Regex.Matches(json, @"""(?:\\.|[^""\\])*""|[\[\]{}]|[^\s,:\[\]{}""]+")) tokens.Enqueue(token.Value);
            return (T)Read(tokens, typeof(T));
        }

        /// <summary>With no type, the value is dropped.</summary>
        static object Read(Queue<string> tokens, Type type)
        {
            string token = tokens.Dequeue();
            if (token == "[")
            {
                var items = new List<object>();
                while (tokens.Peek() != "]") items.Add(Read(tokens, type?.GetElementType()));
                tokens.Dequeue();
                Array array = Array.CreateInstance(type?.GetElementType() ?? typeof(object), items.Count);
                for (int index = 0; index < items.Count; index++) array.SetValue(items[index], index);
                return array;
            }
            if (token == "{")
            {
                object result = type?.IsSerializable == true ? Activator.CreateInstance(type) : null;
                while ((token = tokens.Dequeue()) != "}")
                {
                    FieldInfo field = result?.GetType().GetField(token.Trim('"'));
                    object value = Read(tokens, field?.FieldType);
                    field?.SetValue(result, value);
                }
                return result;
            }
            if (token[0] == '"') return Regex.Unescape(token.Substring(1, token.Length - 2));
            return type == null ? null : Convert.ChangeType(token, type, CultureInfo.InvariantCulture);
        }
    }
}

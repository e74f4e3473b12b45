using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityDouble
{
    /// <summary>Reads the YAML that Unity writes into strings, lists and dictionaries. It shares no code with the converter, and refuses what Unity would.</summary>
    static class Yaml
    {
        public static IEnumerable<(int classID, long id, bool isStripped, string name, Dictionary<string, object> fields)> Read(string text)
        {
            foreach (string document in text.Replace("\r", "").Split(new[] { "\n--- !u!" }, StringSplitOptions.None).Skip(1))
            {
                List<string> lines = document.Split('\n').Where(line => line.Trim() != "").ToList();
                string[] header = lines[0].Split(' ');
                int place = 1;
                var (name, fields) = ((Dictionary<string, object>)ReadBlock(lines, ref place)).Single();
                if (place < lines.Count) throw new FormatException($"Unexpected: {lines[place]}");
                yield return (int.Parse(header[0]), long.Parse(header[1].Substring(1)), header.Length > 2, name, (Dictionary<string, object>)fields);
            }
        }

        static int IndentOf(string line) => line.Length - line.TrimStart().Length;

        static bool IsItem(string line) => line.TrimStart().StartsWith("- ") || line.Trim() == "-";

        static object ReadBlock(List<string> lines, ref int place)
        {
            int indent = IndentOf(lines[place]);
            if (IsItem(lines[place]))
            {
                var items = new List<object>();
                while (place < lines.Count && IndentOf(lines[place]) == indent && IsItem(lines[place]))
                {
                    lines[place] = lines[place].Remove(indent, 1).Insert(indent, " ");
                    items.Add(Regex.IsMatch(lines[place], @"^ *[^{'"" ][^:]*:( |$)|^ *- ") ? ReadBlock(lines, ref place) : ReadScalar(lines[place], lines, ref place, indent));
                }
                return items;
            }
            var fields = new Dictionary<string, object>();
            while (place < lines.Count && IndentOf(lines[place]) == indent && !IsItem(lines[place]))
            {
                string[] parts = lines[place].Trim().Split(new[] { ':' }, 2);
                bool opens = parts[1] == "" && place + 1 < lines.Count
                    && (IndentOf(lines[place + 1]) > indent || (IndentOf(lines[place + 1]) == indent && IsItem(lines[place + 1])));
                place += opens ? 1 : 0;
                fields.Add(parts[0], opens ? ReadBlock(lines, ref place) : ReadScalar(parts[1], lines, ref place, indent));
            }
            return fields;
        }

        static object ReadScalar(string text, List<string> lines, ref int place, int indent)
        {
            for (place++; place < lines.Count && IndentOf(lines[place]) > indent; place++) text += " " + lines[place].Trim();
            text = text.Trim();
            if (text == "[]") return new List<object>();
            if (!text.StartsWith("{")) return text.Trim('\'');
            return text.Trim('{', '}').Split(new[] { ',' }, StringSplitOptions.RemoveEmptyEntries).Select(pair => pair.Split(':'))
                .ToDictionary(pair => pair[0].Trim(), pair => (object)pair[1].Trim());
        }
    }
}

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    /// <summary>A scene, prefab or asset as Unity writes it. What is not changed is written back byte for byte.</summary>
    internal sealed class YamlFile
    {
        private static readonly Regex Header = new Regex(@"^--- !u!(\d+) &(-?\d+)( stripped)?[^\n]*\n", RegexOptions.Multiline);

        private readonly string preamble;
        private readonly bool hasReturns;

        public YamlFile(string text)
        {
            hasReturns = text.Contains("\r\n") && !Regex.IsMatch(text, "(?<!\r)\n");
            text = hasReturns ? text.Replace("\r\n", "\n") : text;
            MatchCollection headers = Header.Matches(text);
            preamble = headers.Count > 0 ? text.Substring(0, headers[0].Index) : text;
            for (int index = 0; index < headers.Count; index++)
            {
                Match header = headers[index];
                int start = header.Index + header.Length, end = index + 1 < headers.Count ? headers[index + 1].Index : text.Length;
                Objects.Add(new YamlObject
                {
                    ClassID = int.Parse(header.Groups[1].Value, CultureInfo.InvariantCulture),
                    ID = YamlReference.ParseID(header.Groups[2].Value),
                    IsStripped = header.Groups[3].Success,
                    Body = text.Substring(start, end - start),
                });
            }
        }

        public List<YamlObject> Objects { get; } = new List<YamlObject>();

        public override string ToString()
        {
            string text = preamble + string.Concat(Objects);
            return hasReturns ? text.Replace("\n", "\r\n") : text;
        }
    }

    /// <summary>One object of a file. A stripped one only gives a local ID to a part of a prefab instance.</summary>
    internal sealed class YamlObject
    {
        public const int GameObject = 1, AnimationClip = 74, MonoBehaviour = 114, NavMeshSettings = 196, NavMeshData = 238, PrefabInstance = 1001, Preset = 181963792;

        private static readonly Regex Field = new Regex(@"^  (\w+):[ ]?([^\r\n]*(?:\r?\n(?:   |  - )[^\r\n]*)*)", RegexOptions.Multiline);

        public int ClassID;
        public long ID;
        public bool IsStripped;

        /// <summary>From the line with the name of its class on.</summary>
        public string Body;

        /// <summary>Its own fields in order. A value of several lines keeps their indentation.</summary>
        public List<(string Key, string Value)> Fields => Field.Matches(Body).Cast<Match>().Select(line => (line.Groups[1].Value, line.Groups[2].Value)).ToList();

        /// <summary>What a stripped object stands for. The second key of each pair is that of editors before 2018.3.</summary>
        public YamlReference Source => new YamlReference(this["m_CorrespondingSourceObject"] ?? this["m_PrefabParentObject"]);

        public long InstanceID => new YamlReference(this["m_PrefabInstance"] ?? this["m_PrefabInternal"]).ID;

        public YamlReference SourcePrefab => new YamlReference(this["m_SourcePrefab"] ?? this["m_ParentPrefab"]);

        /// <summary>Null if it has no such field.</summary>
        public string this[string key]
        {
            get
            {
                int start = Body.IndexOf($"\n  {key}:", StringComparison.Ordinal);
                return start < 0 ? null : Field.Match(Body, start + 1).Groups[2].Value;
            }
        }

        /// <summary>Makes it a script with these fields.</summary>
        public void BecomeScript(IEnumerable<(string Key, string Value)> fields) => (ClassID, Body) = (MonoBehaviour,
            "MonoBehaviour:\n" + string.Concat(fields.Select(field => $"  {field.Key}:{(Regex.IsMatch(field.Value, "^\r?\n") ? "" : " ")}{field.Value}\n")));

        public override string ToString() => FormattableString.Invariant($"--- !u!{ClassID} &{ID}{(IsStripped ? " stripped" : "")}\n{Body}");
    }

    /// <summary>A stored reference to an object. Its GUID is empty within one file.</summary>
    internal readonly struct YamlReference
    {
        /// <summary>Unity breaks a long line after any comma.</summary>
        public static readonly Regex Pattern = new Regex(@"\{fileID: (-?\d+)(?:,\s+guid: (\w{32}),\s+type: \d+)?\}");

        public readonly long ID;
        public readonly string Guid;

        public YamlReference(string text) : this(Pattern.Match(text ?? "")) { }

        public YamlReference(Match match) => (ID, Guid) = (match.Success ? ParseID(match.Groups[1].Value) : 0, match.Groups[2].Value);

        public static long ParseID(string digits) => long.Parse(digits, CultureInfo.InvariantCulture);

        /// <summary>The text of a reference, with another ID.</summary>
        public static string WithID(string reference, long id) => Regex.Replace(reference, @"(?<=fileID: )-?\d+", id.ToString(CultureInfo.InvariantCulture));
    }
}

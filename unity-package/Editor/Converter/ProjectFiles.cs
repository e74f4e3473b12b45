using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;

namespace Wayfold.Unity.Editor
{
    /// <summary>The files of the project's own assets and embedded packages. Paths are relative to the project, with forward slashes.</summary>
    internal sealed class ProjectFiles
    {
        /// <summary>A character for each byte, so that text in any encoding is written back as it was.</summary>
        private static readonly Encoding Bytes = Encoding.GetEncoding(28591);

        private static readonly Regex GuidLine = new Regex(@"^guid: *(\w{32})", RegexOptions.Multiline);

        private readonly Dictionary<string, string> ownGuids = new Dictionary<string, string>();
        private readonly string package;
        private Dictionary<string, string> pathsByGuid;

        public ProjectFiles()
        {
            string own = AssetDatabase.GUIDToAssetPath(GuidOfOwn($"{TypeNames.Wayfold}.asmdef"));
            package = own.Substring(0, own.LastIndexOf("Runtime/", StringComparison.Ordinal));
            Paths = new[] { "Assets", "Packages" }.Where(top => Directory.Exists(Full(top))).SelectMany(Walk)
                .Where(path => !IsWayfolds(path) && !path.StartsWith("Assets/StreamingAssets/", StringComparison.Ordinal)).OrderBy(path => path, StringComparer.Ordinal).ToList();
        }

        public static string Root => Path.GetDirectoryName(Application.dataPath);

        /// <summary>All but Wayfold's own, the meta files and those that Unity does not import.</summary>
        public List<string> Paths { get; }

        public static string Full(string path) => Path.Combine(Root, path);

        public static string FolderOf(string path) => path.Substring(0, Math.Max(path.LastIndexOf('/'), 0));

        /// <summary>Null if there is no such file.</summary>
        public static string Read(string path) => File.Exists(Full(path)) ? Bytes.GetString(File.ReadAllBytes(Full(path))) : null;

        /// <summary>Reads any asset that Unity knows, wherever its package lies. Empty if there is no such file.</summary>
        public static string ReadAsset(string path) => Read(FileUtil.GetPhysicalPath(path)) ?? "";

        public static bool IsYaml(string path)
        {
            using var reader = new StreamReader(Full(path));
            var start = new char[5];
            return reader.ReadBlock(start, 0, start.Length) == start.Length && new string(start) == "%YAML";
        }

        /// <summary>The text of a script, and a function that turns text back into what <see cref="Read"/> gives.</summary>
        public static (string Text, Func<string, string> Encode) Decode(string read)
        {
            using var reader = new StreamReader(new MemoryStream(Bytes.GetBytes(read)), Bytes);
            string text = reader.ReadToEnd();
            Encoding marked = reader.CurrentEncoding;
            return (text, edited => Bytes.GetString(marked.GetPreamble()) + Bytes.GetString(marked.GetBytes(edited)));
        }

        /// <summary>Text from a file that Unity wrote, for a person to read.</summary>
        public static string Show(string read) => Encoding.UTF8.GetString(Bytes.GetBytes(read));

        public static void Write(string path, string text)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(Full(path)));
            File.WriteAllBytes(Full(path), Bytes.GetBytes(text));
        }

        /// <summary>Empty if it has no meta file.</summary>
        public static string GuidOf(string path) => GuidLine.Match(Read($"{path}.meta") ?? "").Groups[1].Value;

        /// <summary>Null if it is none of <see cref="Paths"/>. Only prefabs, assets and assembly definitions are known.</summary>
        public string PathOf(string guid)
        {
            pathsByGuid ??= WithExtension(".prefab", ".asset", ".asmdef").GroupBy(GuidOf).Where(alike => alike.Key != "").ToDictionary(alike => alike.Key, alike => alike.First());
            return pathsByGuid.TryGetValue(guid, out string path) ? path : null;
        }

        public IEnumerable<string> WithExtension(params string[] extensions) =>
            Paths.Where(path => extensions.Contains(Path.GetExtension(path), StringComparer.OrdinalIgnoreCase));

        /// <summary>Whether a file is in a package that lies outside the project, and so is not converted.</summary>
        public bool IsOutside(string path) => path.StartsWith("Packages/", StringComparison.Ordinal) && !IsWayfolds(path) && Paths.BinarySearch(path, StringComparer.Ordinal) < 0;

        /// <summary>The GUID of a file of Wayfold's package.</summary>
        public string GuidOfOwn(string fileName)
        {
            if (!ownGuids.TryGetValue(fileName, out string guid))
            {
                bool IsIt(string path) => path.Contains("/Runtime/") && path.EndsWith($"/{fileName}", StringComparison.Ordinal);
                ownGuids[fileName] = guid = AssetDatabase.AssetPathToGUID(AssetDatabase.GetAllAssetPaths().FirstOrDefault(IsIt)
                    ?? throw new InvalidOperationException($"Wayfold's {fileName} is not in the project. Install the package again."));
            }
            return guid;
        }

        /// <summary>The value of a stored field that refers to the script of a type.</summary>
        public string ScriptOf(Type type) => $"{{fileID: 11500000, guid: {GuidOfOwn($"{type.Name}.cs")}, type: 3}}";

        private bool IsWayfolds(string path) => path.StartsWith(package, StringComparison.Ordinal);

        private static IEnumerable<string> Walk(string folder) => Directory.EnumerateFileSystemEntries(Full(folder)).Select(Path.GetFileName)
            .Where(name => name[0] != '.' && name[name.Length - 1] != '~' && !name.EndsWith(".meta", StringComparison.Ordinal))
            .SelectMany(name => Directory.Exists(Full($"{folder}/{name}")) ? Walk($"{folder}/{name}") : new[] { $"{folder}/{name}" });
    }
}

using System;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using UnityDouble;
using UnityEditor;

namespace Wayfold.Unity.Tests
{
    /// <summary>Writes the files of a project in Unity's text format. An object's transform has the ID after its own.</summary>
    static class Stored
    {
        public const string Surface = "7a5ac11cc976e418e8d13136b07e1f52", Link = "6eeb5dc026fdf4b488bc7ae0138ab719";
        public const string Modifier = "1e3fdca004f2d45fe8abbed571a8abd5", Volume = "35e95dc5ff2b64380880dd7ac5922847";

        public static string GuidOf(string path) => string.Concat(MD5.Create().ComputeHash(Encoding.UTF8.GetBytes(path)).Select(part => $"{part:x2}"));

        public static string Own(string type) => AssetDatabase.AssetPathToGUID(AssetDatabase.GetAllAssetPaths().Single(path => path.EndsWith($"/{type}.cs")));

        public static string Full(string path) => Path.Combine(Project.Root, path);

        public static string Read(string path) => File.ReadAllText(Full(path));

        public static void Write(string path, string text) => Write(path, Encoding.UTF8.GetBytes(text));

        public static void Write(string path, byte[] bytes)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(Full(path)));
            File.WriteAllBytes(Full(path), bytes);
            File.WriteAllText($"{Full(path)}.meta", $"fileFormatVersion: 2\nguid: {GuidOf(path)}\n");
            Project.Refresh();
        }

        public static void WriteAsset(string path, params string[] objects) => Write(path, "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + string.Concat(objects));

        /// <summary>The name and the hash of every file under Assets.</summary>
        public static string Describe() => string.Join("\n", Directory.GetFiles(Full("Assets"), "*", SearchOption.AllDirectories).OrderBy(path => path, StringComparer.Ordinal)
            .Select(path => $"{path} {Convert.ToBase64String(MD5.Create().ComputeHash(File.ReadAllBytes(path)))}"));

        /// <summary>Unity breaks a line that is too long, as this one often is.</summary>
        public static string In(string path, long id, int type = 3) => $"{{fileID: {id}, guid: {GuidOf(path)},{(id > 999999 ? "\n        " : " ")}type: {type}}}";

        /// <summary>The ID that a part of a prefab has in the file that holds an instance of it.</summary>
        public static long Nested(long instance, long id) => (instance ^ id) & long.MaxValue;

        /// <summary>Fields are parted by semicolons.</summary>
        public static string Document(int classID, long id, string name, string fields) => $"--- !u!{classID} &{id}\n{name}:\n  m_ObjectHideFlags: 0\n{Lines(fields)}";

        public static string Object(long id, string name, string position, long parent, string fields, params long[] components) =>
            Document(1, id, "GameObject", $"m_Component:{string.Concat(components.Prepend(id + 1).Select(part => $";- component: {{fileID: {part}}}"))};m_Name: {name};m_IsActive: 1;{fields}")
            + Part(4, "Transform", id + 1, id, $"m_LocalPosition: {Vector(position)};m_Father: {{fileID: {parent}}}");

        /// <summary>A cube with a renderer. It takes ten IDs.</summary>
        public static string Cube(long id, string position, string size, long parent = 0, string fields = "", params long[] components) =>
            Object(id, $"Cube {id}", position, parent, fields, components) + $"  m_LocalScale: {Vector(size)}\n" + Part(23, "MeshRenderer", id + 2, id, "m_Enabled: 1")
            + Part(33, "MeshFilter", id + 3, id, "m_Mesh: {fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}");

        public static string Part(int classID, string name, long id, long owner, string fields) =>
            Document(classID, id, name, $"m_CorrespondingSourceObject: {{fileID: 0}};m_PrefabInstance: {{fileID: 0}};m_PrefabAsset: {{fileID: 0}};m_GameObject: {{fileID: {owner}}};{fields}");

        public static string Script(string guid, long id, long owner, string fields = "") =>
            Part(114, "MonoBehaviour", id, owner, $"m_Enabled: 1;m_EditorHideFlags: 0;m_Script: {{fileID: 11500000, guid: {guid}, type: 3}};m_Name: ;m_EditorClassIdentifier: ;{fields}");

        public static string Stripped(int classID, string name, long id, long instance, string source, string fields = "") =>
            $"--- !u!{classID} &{id} stripped\n{name}:\n" + Lines($"m_CorrespondingSourceObject: {source};m_PrefabInstance: {{fileID: {instance}}};m_PrefabAsset: {{fileID: 0}};{fields}");

        /// <summary>A value in braces is a reference.</summary>
        public static string Instance(long id, string prefab, long parent, string rest, params (long target, string path, string value)[] changes) => Document(1001, id, "PrefabInstance",
            $"serializedVersion: 2;m_Modification:;  m_TransformParent: {{fileID: {parent}}};  m_Modifications:{(changes.Length == 0 ? " []" : "")}"
            + string.Concat(changes.Select(change => $";  - target: {In(prefab, change.target)};    propertyPath: {change.path};    value: {(change.value[0] == '{' ? "" : change.value)}"
                + $";    objectReference: {(change.value[0] == '{' ? change.value : "{fileID: 0}")}"))
            + $";{rest ?? "  m_RemovedComponents: []"};m_SourcePrefab: {In(prefab, 100100000)}");

        public static string Vector(string numbers) => string.Format("{{x: {0}, y: {1}, z: {2}}}", numbers.Split(' '));

        static string Lines(string fields) => string.Concat(fields.Split(';').Where(line => line != "").Select(line => $"  {line}\n"));
    }
}

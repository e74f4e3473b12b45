using System;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;

namespace Wayfold.Unity.Editor
{
    /// <summary>A binary asset cannot be rewritten, so one that holds anything of Unity's navigation stops the plan.</summary>
    internal static class BinaryAssets
    {
        /// <summary>A stored string follows its length, whose last byte is zero.</summary>
        private static readonly Regex TypeName = new Regex(
            $@"[\0""]{TypeNames.Namespaces}\.({string.Join("|", TypeNames.Counterparts.Keys.OrderByDescending(name => name.Length))})");

        public static void Check(AssetConversion project, string path)
        {
            if (!DataConversion.IsData(path) && FindUse(project, path) is string use)
            {
                project.Plan.Stop($"{path} is binary, so it cannot be rewritten, and it {use}. Remove that, or save the asset as text: " +
                    "set Asset Serialization to Force Text, and take [PreferBinarySerialization] off its script.");
            }
        }

        /// <summary>Null if there is none.</summary>
        private static string FindUse(AssetConversion project, string path)
        {
            string bytes = ProjectFiles.Read(path);
            foreach (string used in AssetDatabase.GetDependencies(path, false).Where(used => used != path))
            {
                string guid = AssetDatabase.AssetPathToGUID(used);
                if (Array.Find(ComponentMapping.All, mapping => mapping.ScriptGuid == guid) is ComponentMapping held)
                {
                    return $"holds a {held.Name}";
                }
                if (DataConversion.IsData(used))
                {
                    return $"refers to the navmesh {used}";
                }
                ComponentIndex prefab = project.IndexOf(guid);
                foreach (long id in prefab.Components.Keys.Concat(prefab.Merged.Keys).Where(id => bytes.Contains(BytesOf(id))))
                {
                    return $"refers to the {prefab.Components[prefab.Merged.TryGetValue(id, out long old) ? old : id].Mapping.Name} of {used}";
                }
            }

            // A component that is built into the engine has no script, but the file names its class and its fields.
            bool IsDescribed(ComponentMapping mapping) => bytes.Contains($"{mapping.Name}\0") && mapping.Fields.Keys.Count(field => bytes.Contains($"\0{field}\0")) > mapping.Fields.Count / 2;
            return Array.Find(ComponentMapping.All, mapping => mapping.ScriptGuid == null && IsDescribed(mapping)) is ComponentMapping builtIn ? $"holds a {builtIn.Name}"
                : TypeName.Match(bytes) is { Success: true } named ? $"names the type {named.Groups[1].Value}"
                : null;
        }

        /// <summary>An ID as a reference stores it, with the lowest byte first.</summary>
        private static string BytesOf(long id) => string.Concat(Enumerable.Range(0, sizeof(long)).Select(index => (char)(id >> 8 * index & 0xff)));
    }
}

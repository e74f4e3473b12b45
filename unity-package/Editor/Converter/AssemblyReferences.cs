using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    /// <summary>Plans the references to Wayfold that assembly definitions need once their scripts are renamed.</summary>
    internal static class AssemblyReferences
    {
        public static void Plan(WayfoldConversionPlan plan, List<string> scripts)
        {
            var folders = plan.Project.WithExtension(".asmdef", ".asmref").GroupBy(ProjectFiles.FolderOf).ToDictionary(alike => alike.Key, alike => alike.First());
            var renamed = new HashSet<string>(scripts.Select(script => DefinitionOf(plan, folders, script)).Where(path => path != null));

            // An assembly may use another's agents without ever naming their type.
            string[] names = renamed.SelectMany(NamesOf).Select(name => $"\"{name}\"").ToArray();
            foreach (string path in plan.Project.WithExtension(".asmdef").Where(path => renamed.Contains(path) || names.Any(ProjectFiles.Read(path).Contains)))
            {
                AddReference(plan, path);
            }
        }

        /// <summary>Null for a script of Unity's default assemblies, which see Wayfold by themselves.</summary>
        private static string DefinitionOf(WayfoldConversionPlan plan, Dictionary<string, string> folders, string script)
        {
            string folder = ProjectFiles.FolderOf(script);
            while (folder != "" && !folders.ContainsKey(folder))
            {
                folder = ProjectFiles.FolderOf(folder);
            }
            if (!folders.TryGetValue(folder, out string path) || Path.GetExtension(path) != ".asmref")
            {
                return path;
            }
            string target = ValueOf(path, "reference");
            path = plan.Project.WithExtension(".asmdef").FirstOrDefault(other => NamesOf(other).Contains(target));
            if (path == null)
            {
                plan.Stop($"{script} is compiled into {target}, which is not part of the project and so cannot refer to Wayfold. Move the script.");
            }
            return path;
        }

        private static void AddReference(WayfoldConversionPlan plan, string path)
        {
            string text = ProjectFiles.Read(path), byGuid = $"\"GUID:{plan.Project.GuidOfOwn($"{TypeNames.Wayfold}.asmdef")}\"", byName = $"\"{TypeNames.Wayfold}\"";
            if (text.Contains(byGuid) || text.Contains(byName))
            {
                return;
            }
            Match list = Regex.Match(text, @"""references""\s*:\s*\[(\s*)(\])?");
            string edited = !list.Success ? text.Insert(text.IndexOf('{') + 1, $" \"references\": [{byName}],")
                : list.Groups[2].Success ? text.Insert(list.Groups[2].Index, byName)
                : text.Insert(list.Index + list.Length, $"{(text.Contains("\"GUID:") ? byGuid : byName)},{list.Groups[1].Value}");
            plan.Write(path, text, edited, new[] { $"a reference to {TypeNames.Wayfold}" });
        }

        /// <summary>The two ways in which others refer to a definition.</summary>
        private static string[] NamesOf(string path) => new[] { ValueOf(path, "name"), $"GUID:{ProjectFiles.GuidOf(path)}" };

        private static string ValueOf(string path, string key) => Regex.Match(ProjectFiles.Read(path), $@"""{key}""\s*:\s*""([^""]*)""").Groups[1].Value;
    }
}

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    /// <summary>Plans the renames in all scripts, and the references that their assemblies then need.</summary>
    internal static class ScriptConversion
    {
        private static readonly Regex Relevant = new Regex(@"NavMesh|OffMeshLink|CollectObjects|ObstacleAvoidanceType|\.AI\b");

        /// <summary>Returns the GUIDs of the scripts that are left with Unity's navigation.</summary>
        public static HashSet<string> Plan(WayfoldConversionPlan plan)
        {
            var scripts = new List<(string Path, string Read, CSharpFile File, Func<string, string> Encode)>();
            var declarations = new ScriptDeclarations();
            var kept = new HashSet<string>();
            foreach (string path in plan.Project.WithExtension(".cs"))
            {
                string read = ProjectFiles.Read(path);
                (string text, Func<string, string> encode) = ProjectFiles.Decode(read);
                if (Relevant.IsMatch(text) && new CSharpFile(text) is CSharpFile file && !ScriptDeclarations.IsUnitys(file))
                {
                    declarations.Add(file);
                    if (text.Contains(ScriptRenamer.KeepMark))
                    {
                        kept.Add(ProjectFiles.GuidOf(path));
                    }
                    else
                    {
                        scripts.Add((path, read, file, encode));
                    }
                }
            }

            var definitions = plan.Project.WithExtension(".asmdef", ".asmref").GroupBy(ProjectFiles.FolderOf).ToDictionary(alike => alike.Key, alike => alike.First());
            foreach ((string path, string read, CSharpFile file, Func<string, string> encode) in scripts)
            {
                new ScriptRenamer(file, declarations, cause => plan.Stop($"{path}, {cause}")).Rename();
                if (file.IsEdited)
                {
                    plan.Write(path, read, encode(file.ToString()), new[] { "type names" });
                    ReferToWayfold(plan, definitions, path);
                }
            }

            foreach (string path in plan.Project.WithExtension(".dll").Where(path => ProjectFiles.Read(path).Contains("\0UnityEngine.AI\0")))
            {
                plan.Note($"{path} is compiled against Unity's navigation, and will not see the converted components.");
            }
            return kept;
        }

        private static void ReferToWayfold(WayfoldConversionPlan plan, Dictionary<string, string> definitions, string script)
        {
            string folder = ProjectFiles.FolderOf(script);
            while (folder != "" && !definitions.ContainsKey(folder))
            {
                folder = ProjectFiles.FolderOf(folder);
            }
            if (folder == "")
            {
                return;
            }
            string path = definitions[folder];
            if (Path.GetExtension(path) == ".asmref")
            {
                string target = ValueOf(ProjectFiles.Read(path), "reference");
                path = plan.Project.WithExtension(".asmdef").FirstOrDefault(
                    other => target == $"GUID:{ProjectFiles.GuidOf(other)}" || target == ValueOf(ProjectFiles.Read(other), "name"));
                if (path == null)
                {
                    plan.Stop($"{script} is compiled into {target}, which is not part of the project and so cannot refer to Wayfold. Move the script.");
                    return;
                }
            }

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

        private static string ValueOf(string json, string key) => Regex.Match(json, $@"""{key}""\s*:\s*""([^""]*)""").Groups[1].Value;
    }
}

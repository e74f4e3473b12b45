using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    /// <summary>Plans the renames in all scripts.</summary>
    internal static class ScriptConversion
    {
        private static readonly Regex Relevant = new Regex(@"NavMesh|OffMeshLink|CollectObjects|ObstacleAvoidanceType|\.AI\b");
        private static readonly Regex TypeInString = new Regex($@"\b(?:GetComponent|GetType)\s*\(\s*""(?:{TypeNames.Namespaces}\.)?(\w+)");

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

            foreach ((string path, string read, CSharpFile file, Func<string, string> encode) in scripts)
            {
                foreach (Match named in TypeInString.Matches(file.Text).Cast<Match>().Where(named => TypeNames.Counterparts.ContainsKey(named.Groups[1].Value)))
                {
                    plan.Note($"{path} looks {named.Groups[1]} up by a string, which stays as it is. Change that to {TypeNames.Counterparts[named.Groups[1].Value].Name}.");
                }
                new ScriptRenamer(file, declarations, cause => plan.Stop($"{path}, {cause}")).Rename();
                if (file.IsEdited)
                {
                    plan.Write(path, read, encode(file.ToString()), new[] { "type names" });
                    if (encode(ProjectFiles.Decode(read).Text) != read)
                    {
                        plan.Stop($"{path} holds bytes that do not fit the encoding of its byte order mark. Save it again as UTF-8.");
                    }
                }
            }
            AssemblyReferences.Plan(plan, plan.Files.Keys.ToList());

            foreach (string path in plan.Project.WithExtension(".dll").Where(path => ProjectFiles.Read(path).Contains("\0UnityEngine.AI\0")))
            {
                plan.Note($"{path} is compiled against Unity's navigation, and will not see the converted components.");
            }
            return kept;
        }
    }
}

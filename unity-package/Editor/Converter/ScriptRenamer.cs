using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    /// <summary>Changes the type names in one script. Members, variables, comments and strings keep theirs.</summary>
    internal sealed class ScriptRenamer
    {
        /// <summary>A script that holds this is left as it is.</summary>
        public const string KeepMark = "wayfold: keep";

        private static readonly Regex Qualified = new Regex($@"^{TypeNames.Namespaces}\.(\w+)");
        private static readonly Regex Unsupported = new Regex(@"^(UnityEditor\.AI|UnityEngine\.Experimental\.AI|Unity\.AI\.Navigation\.(LowLevel|Editor))\b");

        private readonly CSharpFile file;
        private readonly ScriptDeclarations declarations;
        private readonly Action<string> stop;
        private readonly List<string> namespaces;
        private List<string> imports;

        /// <summary>The types and aliases that the script itself declares.</summary>
        private HashSet<string> ownNames;
        private bool seesUnitys;
        private bool seesWayfolds;

        /// <summary>It is given a function to call with the line and the cause of each thing that cannot be renamed.</summary>
        public ScriptRenamer(CSharpFile file, ScriptDeclarations declarations, Action<string> stop) =>
            (this.file, this.declarations, this.stop, namespaces) = (file, declarations, stop, ScriptDeclarations.NamespacesOf(file));

        public void Rename()
        {
            int[] usings = Enumerable.Range(0, file.Count).Where(index => file[index] == "using" && file.IsWord(index + 1)).ToArray();
            imports = usings.Select(index => file.NameAt(index + 1, out _)).ToList();
            ownNames = new HashSet<string>(Enumerable.Range(0, file.Count).Where(index => IsAlias(index) || ScriptDeclarations.DeclaresType(file, index)).Select(index => file[index]));
            HashSet<int> inEnums = file.Within("enum");
            RenameUsings(usings);
            bool isInside = namespaces.Any(name => Regex.IsMatch(name, $@"^{TypeNames.Namespaces}\b"));
            seesUnitys |= isInside;
            for (int index = 0; index < file.Count; index++)
            {
                if (file.IsWord(index) && file[index - 1] != "." && file[index - 1] != "namespace" && (!inEnums.Contains(index) || file[index + 1] == "."))
                {
                    RenameAt(index);
                }
            }
            RenameOperations();

            // It saw Unity's types from its own namespace, with no directive to change.
            if (isInside && file.IsEdited && !seesWayfolds)
            {
                int first = Enumerable.Range(0, file.Count).First(index => file[index] == "namespace");
                file.Replace(first, first, $"using {TypeNames.Wayfold};{file.NewLine}{file.NewLine}namespace");
            }
        }

        private bool IsAlias(int index) => file[index - 1] == "using" && file[index + 1] == "=";

        private void RenameUsings(int[] usings)
        {
            // With conditions in the script, a directive that looks needless may be the only one that counts.
            bool mayRemove = !file.Text.Contains("#if") && namespaces.Count <= 1;
            seesWayfolds = usings.Any(index => file.NameAt(index + 1, out _) == TypeNames.Wayfold);
            foreach (int index in usings)
            {
                string space = file.NameAt(index + 1, out int last);
                if (!Regex.IsMatch(space, $"^{TypeNames.Namespaces}$") || file[last + 1] != ";")
                {
                    continue;
                }
                bool isServed = seesWayfolds && (mayRemove || IsInOneCondition(usings));
                if (declarations.UsesAddition(file, space))
                {
                    file.Replace(index + 1, last, isServed ? space : $"{space};{file.NewLine}using {TypeNames.Wayfold}");
                }
                else if (isServed)
                {
                    file.Remove(index, last + 1);
                }
                else
                {
                    file.Replace(index + 1, last, TypeNames.Wayfold);
                }
                seesUnitys = seesWayfolds = true;
            }
        }

        /// <summary>Whether no condition starts or ends between the directives for navigation, which are all outside namespaces.</summary>
        private bool IsInOneCondition(int[] usings)
        {
            int[] own = usings.Where(index => Regex.IsMatch(file.NameAt(index + 1, out _), $"^({TypeNames.Namespaces}|{TypeNames.Wayfold})$")).ToArray();
            int first = file.LineOf(own.First()), last = file.LineOf(own.Last());
            return !file.Text.Split('\n').Skip(first).Take(last - first).Any(line => Regex.IsMatch(line, @"^\s*(#\s*(if|el|endif)|namespace)"));
        }

        private void RenameAt(int index)
        {
            string name = file.NameAt(index, out int last);
            Match qualified = Qualified.Match(name);
            if (Unsupported.IsMatch(name) && (last > index + 2 || file[index] != "UnityEditor" || UsesEditorBuilder()))
            {
                Stop(index, $"{Unsupported.Match(name).Value} has no counterpart");
            }
            else if (IsAlias(index - 2) && Regex.IsMatch(name, $"^{TypeNames.Namespaces}$"))
            {
                Stop(index, $"the alias {file[index - 2]} hides which types are Unity's");
            }
            else if (qualified.Success)
            {
                RenameType(index, index + 2 * qualified.Value.Count(letter => letter == '.'), $"{TypeNames.Wayfold}.");
            }
            else if (seesUnitys && !ownNames.Contains(file[index]) && !declarations.Hides(file[index], namespaces, imports) && (!declarations.HasMember(file[index]) || IsType(index)))
            {
                RenameType(index, index, "");
            }
        }

        // A directive for the editor's namespace is often left over, and harmless.
        private bool UsesEditorBuilder() => Regex.IsMatch(file.Text, @"\b(NavMeshEditorHelpers|NavMeshVisualizationSettings|NavMeshBuilder)\b");

        private void RenameType(int first, int last, string prefix)
        {
            if (!TypeNames.Counterparts.TryGetValue(file[last], out Type type))
            {
                return;
            }
            if (file[last + 1] == "." && !HasMember(type, file[last + 2], BindingFlags.Static | BindingFlags.Instance))
            {
                Stop(last, $"{file[last]}.{file[last + 2]} has no counterpart");
            }
            if (file[first - 1] == ":" && file[first - 3] == "class")
            {
                Stop(last, $"{file[first - 2]} derives from {file[last]}, and {type.Name} is sealed");
            }

            // Unity warns when an asset is made with new.
            bool isMade = type == typeof(WayfoldNavMeshData) && file[first - 1] == "new" && file[last + 1] == "(" && file[file.Closing(last + 1) + 1] != "{";
            file.Replace(isMade ? first - 1 : first, last, prefix + type.Name + (isMade ? $".{nameof(WayfoldNavMeshData.Create)}" : ""));
        }

        private static bool HasMember(Type type, string name, BindingFlags kind) =>
            name != "" && type.GetMember(name, kind | BindingFlags.Public | BindingFlags.FlattenHierarchy).Length > 0;

        /// <summary>Whether a name that is also a member's stands for the type here.</summary>
        private bool IsType(int index)
        {
            string before = file[index - 1], after = file[index + 1];
            if (ScriptDeclarations.DeclaresMember(file, index) || !TypeNames.Counterparts.TryGetValue(file[index], out Type type))
            {
                return false;
            }
            if (after == ".")
            {
                return HasMember(type, file[index + 2], BindingFlags.Static);
            }
            bool declares = file.IsWord(index + 1) && after != "is" && after != "as" && after != "switch";
            bool isArray = after == "[" && (file[index + 2] == "]" || file[index + 2] == ",");
            bool isNullable = after == "?" && (type.IsValueType || ScriptDeclarations.DeclaresMember(file, index + 2));
            bool isCast = before == "(" && after == ")" && (file[index - 2] == "typeof" || file[index - 2] == "default"
                || ((!file.IsWord(index - 2) || file[index - 2] == "return") && file[index - 2] != ">" && (file.IsWord(index + 2) || file[index + 2] == "(")));
            return declares || isArray || isNullable || isCast || IsTypeArgument(index) || before == "new" || before == "is" || before == "as";
        }

        private bool IsTypeArgument(int index)
        {
            int open = index - 1;
            while (file[open] == "," || (file[open + 1] == "," && file.IsWord(open)))
            {
                open--;
            }
            return (file[index + 1] == ">" && (file[open] == "<" || file[index - 1] == ",")) || (file[open] == "<" && file[index + 1] == ",");
        }

        /// <summary>What holds the result of a bake changes its type. Other operations, such as the loading of a scene, keep theirs.</summary>
        private void RenameOperations()
        {
            int[] all = Enumerable.Range(0, file.Count).ToArray();
            bool IsBake(int index) => file[index - 1] == "." && file[index + 1] == "(" && (file[index] == "UpdateNavMeshDataAsync" || file[index] == "UpdateNavMesh");
            int StartOf(int index) => file[index - 1] == "." && file[index - 2] == "UnityEngine" ? index - 2 : index;
            bool IsOther(int index) => !IsBake(index) && file[index - 1] == "." && Regex.IsMatch(file[index], "(Async|^UnloadUnusedAssets|^SendWebRequest)$");
            int[] operations = all.Where(index => file[index] == "AsyncOperation" && !IsAlias(index) && !IsAlias(StartOf(index) - 2) && file[StartOf(index) - 1] != ".").ToArray();
            if (!all.Any(IsBake) || !(seesUnitys || file.IsEdited))
            {
                return;
            }

            var holders = new HashSet<string>();
            foreach (int call in all.Where(IsBake))
            {
                int start = call;
                while (file[start - 1] == ".")
                {
                    start -= 2;
                }
                holders.Add(file[start - 1] == "=" ? file[start - 2] : "");
                holders.Add(file[file.Closing(call + 1) + 2] == "completed" ? file[file.Closing(call + 1) + 5] : "");
            }
            holders.UnionWith(all.Where(index => file[index] == "completed" && holders.Contains(file[index - 2])).Select(index => file[index + 3]).ToArray());
            holders.Remove("");
            bool hasOthers = all.Any(IsOther);
            foreach (int index in operations.Where(index => !hasOthers || holders.Contains(file[index + 1]) || (file[index - 1] == "(" && holders.Contains(file[index - 2]))))
            {
                file.Replace(StartOf(index), index, (seesUnitys ? "" : $"{TypeNames.Wayfold}.") + nameof(WayfoldBake));
            }
        }

        private void Stop(int index, string cause) =>
            stop($"line {file.LineOf(index)}: {cause}. Change that, or write // {KeepMark} in the script to leave all of it with Unity's navigation.");
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    /// <summary>What the project's own scripts declare under the names of Unity's navigation types.</summary>
    internal sealed class ScriptDeclarations
    {
        /// <summary>Keywords that a name may follow without being declared.</summary>
        private static readonly HashSet<string> NotTypes = new HashSet<string>(
            ("new is as in out ref return case using static else await throw when class struct enum interface namespace where and or not " +
            "public private protected internal readonly const volatile override virtual abstract sealed extern unsafe params this async event operator").Split(' '));

        private readonly HashSet<(string Namespace, string Name)> types = new HashSet<(string, string)>();
        private readonly HashSet<(string Namespace, string Name)> additions = new HashSet<(string, string)>();
        private readonly HashSet<string> members = new HashSet<string>();
        private readonly Dictionary<string, bool> compiled = new Dictionary<string, bool>();

        /// <summary>The namespaces that a script declares.</summary>
        public static List<string> NamespacesOf(CSharpFile file) =>
            Enumerable.Range(0, file.Count).Where(index => file[index] == "namespace").Select(index => file.NameAt(index + 1, out _)).ToList();

        /// <summary>Whether it is part of a copy of Unity's components, as projects had before those were a package.</summary>
        public static bool IsUnitys(CSharpFile file) =>
            NamespacesOf(file).Any(name => Regex.IsMatch(name, @"^(UnityEditor\.AI|Unity\.AI\.Navigation\.(Editor|Updater).*)$"))
            || (NamespacesOf(file).Any(name => Regex.IsMatch(name, $"^{TypeNames.Namespaces}$"))
                && Enumerable.Range(0, file.Count).Any(index => DeclaresType(file, index) && TypeNames.Counterparts.ContainsKey(file[index])));

        /// <summary>Whether a word names a new variable or member: it follows a type.</summary>
        public static bool DeclaresMember(CSharpFile file, int index)
        {
            string before = file[index - 1];
            bool followsType = (file.IsWord(index - 1) && !NotTypes.Contains(before)) || (before == "]" && file[index - 2] == "[")
                || (before == ">" && (file.IsWord(index - 2) || file[index - 2] == ">")) || (before == "?" && file.IsWord(index - 2) && file[index + 1] != "(");
            return followsType && (file[index + 1] == "in" || (file[index + 1].Length == 1 && ";=,){(".Contains(file[index + 1])));
        }

        public void Add(CSharpFile file)
        {
            string space = "";
            HashSet<int> nested = file.Within("class", "struct", "interface");
            for (int index = 0; index < file.Count; index++)
            {
                space = file[index] == "namespace" ? file.NameAt(index + 1, out _) : space;
                if (!TypeNames.Counterparts.ContainsKey(file[index]))
                {
                    if (DeclaresType(file, index) && Regex.IsMatch(space, $"^{TypeNames.Namespaces}$"))
                    {
                        additions.Add((space, file[index]));
                    }
                    continue;
                }
                if (DeclaresType(file, index) && !nested.Contains(index))
                {
                    types.Add((space, file[index]));
                }
                else if (DeclaresMember(file, index))
                {
                    members.Add(file[index]);
                }
            }
        }

        /// <summary>Whether a name stands for a type of the project or of a plugin, in a script that declares and imports these namespaces.</summary>
        public bool Hides(string name, List<string> namespaces, List<string> imports) => TypeNames.Counterparts.ContainsKey(name)
            && (types.Any(type => type.Name == name && (type.Namespace == "" || namespaces.Any(space => $"{space}.".StartsWith($"{type.Namespace}.", StringComparison.Ordinal))))
                || imports.Any(space => !Regex.IsMatch(space, $"^{TypeNames.Namespaces}$") && (types.Contains((space, name)) || IsCompiled($"{space}.{name}"))));

        /// <summary>Whether a script names a type that the project has added to one of Unity's namespaces, as some plugins do.</summary>
        public bool UsesAddition(CSharpFile file, string space) => additions.Count > 0 && Enumerable.Range(0, file.Count).Any(index => additions.Contains((space, file[index])));

        /// <summary>Whether some field, property or method has this name, as in <c>NavMeshAgent NavMeshAgent</c>.</summary>
        public bool HasMember(string name) => members.Contains(name);

        public static bool DeclaresType(CSharpFile file, int index) =>
            file[index - 1] == "class" || file[index - 1] == "struct" || file[index - 1] == "enum" || file[index - 1] == "interface";

        private bool IsCompiled(string fullName) => compiled.TryGetValue(fullName, out bool exists)
            ? exists
            : compiled[fullName] = AppDomain.CurrentDomain.GetAssemblies().Any(assembly => assembly.GetType(fullName)?.IsPublic == true);
    }
}

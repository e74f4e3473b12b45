using System;
using System.Linq;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    // What names a component, a navmesh or a type from elsewhere.
    internal sealed partial class FileConversion
    {
        /// <summary>A type as events store it, with its assembly, or as visual scripts do.</summary>
        private static readonly Regex TypeName = new Regex(
            $@"\b{TypeNames.Namespaces}\.(\w+)(,\s+(?:UnityEngine(?:\.AIModule)?|Unity\.AI\.Navigation|NavMeshComponents|Assembly-CSharp)\b(?:,\s+(?:Version|Culture|PublicKeyToken)=[\w.]+)*)?");

        private static readonly Regex Call = new Regex(@"- m_Target: (\{[^}]*\})\s+(?:m_TargetAssemblyTypeName:[^:]*?)?m_MethodName: (\w+)");

        /// <summary>Null unless it refers to one of Unity's navigation components.</summary>
        private ComponentMapping MappingAt(YamlReference reference) =>
            (reference.Guid == "" ? index : project.IndexOf(reference.Guid)).Components.TryGetValue(reference.ID, out ComponentIndex.Entry entry) ? entry.Mapping : null;

        private void CheckEvents(YamlObject stored)
        {
            foreach (Match call in stored.ClassID == YamlObject.MonoBehaviour ? Call.Matches(stored.Body).Cast<Match>() : Enumerable.Empty<Match>())
            {
                string method = call.Groups[2].Value;
                if (MappingAt(new YamlReference(call.Groups[1].Value)) is ComponentMapping mapping
                    && !mapping.Type.GetMethods().Any(candidate => candidate.Name == method && candidate.ReturnType == typeof(void)))
                {
                    Stop($"an event calls {mapping.Name}.{method}, which {mapping.Type.Name} lacks. Bind it to something else.");
                }
            }
        }

        private void ConvertReferences(YamlObject stored)
        {
            if (stored.ClassID != YamlObject.MonoBehaviour && stored.ClassID != YamlObject.PrefabInstance && stored.ClassID != YamlObject.Preset)
            {
                return;
            }
            bool isKept = project.KeptScripts.Count > 0 && project.KeptScripts.Contains(new YamlReference(stored["m_Script"]).Guid);
            stored.Body = YamlReference.Pattern.Replace(stored.Body, match =>
            {
                var reference = new YamlReference(match);
                if (isKept && MappingAt(reference) is ComponentMapping mapping)
                {
                    Stop($"a script that is marked to keep Unity's types refers to a {mapping.Name}, and would lose it. Clear that field, or remove the mark.");
                }
                return isKept ? match.Value : ConvertReference(reference, match.Value);
            });
            stored.Body = TypeName.Replace(stored.Body, match =>
            {
                if (!TypeNames.Counterparts.TryGetValue(match.Groups[1].Value, out Type type))
                {
                    return match.Value;
                }
                deeds.Add("a stored type name");
                return match.Groups[2].Success ? $"{type.FullName}, {TypeNames.Wayfold}" : type.FullName;
            });
        }

        private string ConvertReference(YamlReference reference, string text)
        {
            if (reference.ID == AssetConversion.OldDataID && reference.Guid != "")
            {
                deeds.Add("a reference to a navmesh");
                return project.DataFor(reference.Guid) is string guid ? $"{{fileID: {AssetConversion.ScriptAssetID}, guid: {guid}, type: 2}}" : "{fileID: 0}";
            }
            if ((reference.Guid == "" ? index : project.IndexOf(reference.Guid)).Merged.TryGetValue(reference.ID, out long id))
            {
                deeds.Add("a reference to a merged component");
                return YamlReference.WithID(text, id);
            }
            return text;
        }
    }
}

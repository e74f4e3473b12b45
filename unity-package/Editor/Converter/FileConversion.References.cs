using System;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;

namespace Wayfold.Unity.Editor
{
    // What names a component, a navmesh or a type from elsewhere.
    internal sealed partial class FileConversion
    {
        private const string EmbeddedData = "it uses a NavMeshData that is stored inside another asset. Bake it into an asset of its own, as a surface's Bake button does.";

        /// <summary>A type as events store it, with its assembly, or as visual scripts do. It is a whole value, and no part of a sentence.</summary>
        private static readonly Regex TypeName = new Regex(
            $@"(?<=(?:(?m:^) *(?:- )?\w+:|(?m:^) *-)\s+|[""'\[]){TypeNames.Namespaces}\.(\w+)"
            + @"(,\s+(?:UnityEngine(?:\.AIModule)?|Unity\.AI\.Navigation|NavMeshComponents|Assembly-CSharp)\b(?:,\s+(?:Version|Culture|PublicKeyToken)=[\w.]+)*)?(?=[""'\\\[\]\r\n])");

        private static readonly Regex Call = new Regex(@"- m_Target: (\{[^}]*\})\s+(?:m_TargetAssemblyTypeName:[^:]*?)?m_MethodName: (\w+)");

        /// <summary>Null unless it refers to one of Unity's navigation components.</summary>
        private ComponentMapping MappingAt(YamlReference reference) => IndexAt(reference).Components.TryGetValue(reference.ID, out ComponentIndex.Entry entry) ? entry.Mapping : null;

        private ComponentIndex IndexAt(YamlReference reference) => reference.Guid == "" ? index : project.IndexOf(reference.Guid);

        /// <summary>Refuses a surface's navmesh that is part of another file.</summary>
        private void CheckData(string field, string value)
        {
            var data = new YamlReference(value);
            if (field == "m_NavMeshData" && data.Guid != "" && !project.Data.IsOld(data) && AssetDatabase.GUIDToAssetPath(data.Guid) != "")
            {
                Stop(EmbeddedData);
            }
        }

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
            stored.Body = YamlReference.Pattern.Replace(stored.Body, match => ConvertReference(stored, match));
            stored.Body = TypeName.Replace(stored.Body, match =>
            {
                if (!TypeNames.Counterparts.TryGetValue(match.Groups[1].Value, out Type type) || project.WhyKept(ScriptAround(stored, match)) != null)
                {
                    return match.Value;
                }
                deeds.Add("a stored type name");
                return match.Groups[2].Success ? $"{type.FullName}, {TypeNames.Wayfold}" : type.FullName;
            });
        }

        private string ConvertReference(YamlObject holder, Match match)
        {
            var reference = new YamlReference(match);
            ComponentMapping mapping = MappingAt(reference);
            bool isData = project.Data.IsOld(reference), isEmbedded = reference.Guid == "" && embedded.Contains(reference.ID);
            if ((mapping != null || isData || isEmbedded) && project.WhyKept(ScriptAround(holder, match)) is string cause)
            {
                if (mapping != null)
                {
                    Stop($"a field would lose its {mapping.Name}, since {cause}");
                }
                return match.Value;
            }
            if (isEmbedded)
            {
                Stop(EmbeddedData);
            }
            if (isData)
            {
                deeds.Add("a reference to a navmesh");
                return project.Data.ReferenceFor(reference.Guid);
            }
            if (IndexAt(reference).Merged.TryGetValue(reference.ID, out long id))
            {
                deeds.Add("a reference to a merged component");
                return YamlReference.WithID(match.Value, id);
            }
            return match.Value;
        }

        /// <summary>The GUID of the script whose field holds a value, or gets it from an override. Empty if there is none.</summary>
        private string ScriptAround(YamlObject holder, Match value)
        {
            if (holder.ClassID != YamlObject.PrefabInstance)
            {
                return new YamlReference(holder["m_Script"]).Guid;
            }
            Match line = Override.Matches(holder.Body).Cast<Match>().FirstOrDefault(one => one.Groups["value"].Index <= value.Index && value.Index < one.Index + one.Length);
            var target = new YamlReference(line?.Groups["target"].Value);
            return IndexAt(target).Scripts.TryGetValue(target.ID, out string guid) ? guid : "";
        }
    }
}

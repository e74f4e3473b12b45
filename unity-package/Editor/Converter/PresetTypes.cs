using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;

namespace Wayfold.Unity.Editor
{
    /// <summary>Changes the type that a preset is for, and the types that the Preset Manager lists its defaults under.</summary>
    internal static class PresetTypes
    {
        private const string Manager = "ProjectSettings/PresetManager.asset";

        private static readonly Regex StoredType = new Regex(@"m_NativeTypeID: (\d+)(\s+m_ManagedTypePPtr: )(\{[^}]*\})");

        /// <summary>One type of the Preset Manager, with its presets.</summary>
        private static readonly Regex Entry = new Regex(@"^  - .*(\n   .*)*", RegexOptions.Multiline);

        /// <summary>Changes the first type in a text. Returns null, and leaves the text, if that is none of Unity's navigation.</summary>
        public static ComponentMapping Convert(ref string text, ProjectFiles project)
        {
            Match type = StoredType.Match(text);
            ComponentMapping mapping = type.Success ? ComponentMapping.Of((int)YamlReference.ParseID(type.Groups[1].Value), type.Groups[3].Value) : null;
            if (mapping != null)
            {
                text = text.Replace(type.Value, $"m_NativeTypeID: {YamlObject.MonoBehaviour}{type.Groups[2]}{project.ScriptOf(mapping.Type)}");
            }
            return mapping;
        }

        /// <summary>Call it when the presets themselves have been planned.</summary>
        public static void PlanDefaults(WayfoldConversionPlan plan)
        {
            if (!(ProjectFiles.Read(Manager) is string before))
            {
                return;
            }
            if (!ProjectFiles.IsYaml(Manager))
            {
                if (plan.Project.WithExtension(".preset").Any(plan.Files.ContainsKey))
                {
                    plan.Stop($"{Manager} is not stored as text. Set Asset Serialization to Force Text in Project Settings > Editor.");
                }
                return;
            }
            var converted = new List<ComponentMapping>();
            string after = Entry.Replace(before, entry =>
            {
                string text = entry.Value;
                if (Convert(ref text, plan.Project) is ComponentMapping mapping)
                {
                    converted.Add(mapping);
                    foreach (string far in YamlReference.Pattern.Matches(text).Cast<Match>().Select(preset => AssetDatabase.GUIDToAssetPath(new YamlReference(preset).Guid)).Where(plan.Project.IsOutside))
                    {
                        plan.Stop($"{Manager}: the default preset of {mapping.Name} is {far}, which is in a read-only package. Embed the package.");
                    }
                }
                return text;
            });
            foreach (string type in converted.Select(mapping => mapping.Type.Name).Where(type => Regex.Matches(after, plan.Project.GuidOfOwn($"{type}.cs")).Count > 1))
            {
                plan.Stop($"{Manager}: two lists of default presets would be for {type}. Remove one in Project Settings > Preset Manager.");
            }
            plan.Write(Manager, before, after, converted.Select(mapping => $"the default presets of {mapping.Name}"));
        }
    }
}

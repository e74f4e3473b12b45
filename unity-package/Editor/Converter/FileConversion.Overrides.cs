using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    // The properties that instances, variants and presets set.
    internal sealed partial class FileConversion
    {
        private static readonly Regex Override = new Regex(
            @"^(?<indent> +)- target: (?<target>\{[^}]*\})\s+propertyPath: '?(?<path>[^'\r\n]*)'?\s+value: ?(?<value>.*?)\s+objectReference: (?<object>\{[^}]*\})\r?\n",
            RegexOptions.Multiline | RegexOptions.Singleline);

        private static string WriteOverride(Match model, string property, string value)
        {
            string indent = model.Groups["indent"].Value;
            return $"{indent}- target: {model.Groups["target"]}\n{indent}  propertyPath: {property}\n{indent}  value: {value}\n{indent}  objectReference: {model.Groups["object"]}\n";
        }

        private void ConvertOverrides(YamlObject instance)
        {
            ComponentIndex source = project.IndexOf(instance.SourcePrefab.Guid);
            if (source.Components.Count == 0)
            {
                return;
            }
            long TargetOf(Match line) => new YamlReference(line.Groups["target"].Value).ID;
            ILookup<long, string> overridden = Override.Matches(instance.Body).Cast<Match>().ToLookup(TargetOf, line => line.Groups["path"].Value);
            instance.Body = Override.Replace(instance.Body, line =>
            {
                string property = line.Groups["path"].Value;
                if (source.Merged.TryGetValue(TargetOf(line), out long merged) && overridden[merged].Any(other => source.Components[merged].Mapping.PathOf(other) == property))
                {
                    Stop($"an instance overrides {property} on both a {source.Components[merged].Mapping.Name} and the Wayfold component beside it. Revert one of them.");
                }
                if (!source.Components.TryGetValue(TargetOf(line), out ComponentIndex.Entry entry))
                {
                    return line.Value;
                }

                // In the newer format a cost is always positive, and a flag which the prefab lacks says whether it applies.
                if (entry.Mapping == ComponentMapping.Link && property == "m_SerializedVersion" && entry.Stored["m_IsOverridingCost"] == null
                    && !overridden[TargetOf(line)].Contains("m_IsOverridingCost") && (entry.Stored["m_CostModifier"] ?? "-").Contains('-'))
                {
                    deeds.Add("an override");
                    return WriteOverride(line, "m_UseCostModifier", "0");
                }
                return ConvertOverride(line, entry.Mapping, "an override");
            });

            instance.Body = Regex.Replace(instance.Body, @"m_Modifications:(?=\r?\n(?!    - ))", "$0 []");
            if (ComponentIndex.RemovedBy(instance).Any(source.Merged.ContainsKey))
            {
                Stop("an instance removes a Wayfold component that stands beside an old one in its prefab. Remove one of the two from the prefab.");
            }
        }

        private string ConvertOverride(Match line, ComponentMapping mapping, string deed)
        {
            string property = line.Groups["path"].Value, value = line.Groups["value"].Value;
            if (ComponentMapping.Identifying.Contains(property))
            {
                deeds.Add(deed);
                return "";
            }
            if (!(mapping.PathOf(property) is string renamed))
            {
                // Unity keeps the overrides of properties that are long gone, and ignores them.
                project.Plan.Note($"{path}: a {mapping.Name} has an unused override of {property}, which stays as it is.");
                return line.Value;
            }
            CheckData(renamed, line.Groups["object"].Value);
            string converted = renamed == property ? line.Value : WriteOverride(line, renamed, ComponentMapping.ValueOf(property, value));
            if (mapping == ComponentMapping.Surface && property == "m_AgentTypeID")
            {
                converted += string.Concat(LinkLimitsOf(value).Select(limit => WriteOverride(line, limit.Key, limit.Value)));
            }
            if (converted != line.Value)
            {
                deeds.Add(deed);
            }
            return converted;
        }

        private void ConvertPreset(YamlObject preset)
        {
            if (!(PresetTypes.Convert(ref preset.Body, project.Plan.Project) is ComponentMapping mapping))
            {
                return;
            }
            bool isFirst = true;
            preset.Body = Override.Replace(preset.Body, line =>
            {
                IEnumerable<string> added = !Helpers.Take(ref isFirst) ? Enumerable.Empty<string>()
                    : mapping == ComponentMapping.Surface ? new[] { "m_AgentTypeIDs.Array.size" } : mapping.Flags;
                return string.Concat(added.Select(property => WriteOverride(line, property, "1"))) + ConvertOverride(line, mapping, "a property of a preset");
            });
            deeds.Add($"a preset of a {mapping.Name}");
        }
    }
}

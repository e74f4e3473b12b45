using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    /// <summary>Rewrites the components of one scene, prefab or asset.</summary>
    internal sealed partial class FileConversion
    {
        private readonly List<string> deeds = new List<string>();
        private readonly AssetConversion project;
        private readonly string path;
        private readonly YamlFile file;
        private readonly ComponentIndex index;

        /// <summary>The IDs of Unity's navmeshes that are stored in this file.</summary>
        private readonly HashSet<long> embedded;

        public FileConversion(AssetConversion project, string path, YamlFile file, ComponentIndex index)
        {
            (this.project, this.path, this.file, this.index) = (project, path, file, index);
            embedded = new HashSet<long>(file.Objects.Where(stored => stored.ClassID == YamlObject.NavMeshData).Select(stored => stored.ID));
        }

        private bool IsScene => path.EndsWith(".unity", StringComparison.OrdinalIgnoreCase);

        public static string NameOf(YamlFile file, long gameObject) =>
            file.Objects.Find(stored => stored.ID == gameObject)?["m_Name"] is string name ? $"\"{ProjectFiles.Show(name)}\"" : "a part of a prefab instance";

        /// <summary>Changes the file, and returns a word or two for each thing that has changed.</summary>
        public List<string> Run()
        {
            Dictionary<long, YamlObject> twins = RemoveTwins();
            bool joins = ShouldJoinSurfaces();
            foreach (YamlObject stored in file.Objects)
            {
                CheckEvents(stored);
                if (stored.IsStripped)
                {
                    ConvertStripped(stored);
                }
                else if (index.Components.TryGetValue(stored.ID, out ComponentIndex.Entry entry))
                {
                    ConvertComponent(stored, entry, twins.TryGetValue(stored.ID, out YamlObject twin) ? twin : null, joins);
                }
                else if (stored.ClassID == YamlObject.PrefabInstance)
                {
                    ConvertOverrides(stored);
                }
                else if (stored.ClassID == YamlObject.Preset)
                {
                    ConvertPreset(stored);
                }
                else if (stored.ClassID == YamlObject.AnimationClip)
                {
                    stored.Body = CurveConversion.Convert(stored.Body, project.Plan.Project, deeds.Add, Stop);
                }
                else if (stored.ClassID == YamlObject.NavMeshSettings)
                {
                    ConvertSceneBake(stored);
                }
                ConvertReferences(stored);
            }

            // An instance may be all that shows a prefab's surface with the rest of its level.
            if (index.Components.Values.Any(entry => entry.Mapping == ComponentMapping.Surface))
            {
                project.Plan.Bakes.Add(IsScene ? PendingBakes.Kind.Scene : PendingBakes.Kind.Prefab, path);
            }
            return deeds;
        }

        private void Stop(string problem) => project.Plan.Stop($"{path}: {problem}");

        private void ConvertComponent(YamlObject stored, ComponentIndex.Entry entry, YamlObject twin, bool joins)
        {
            ComponentMapping mapping = entry.Mapping;
            List<(string Key, string Value)> old = stored.Fields;
            List<(string Key, string Value)> fields = HeaderOf(stored, mapping);
            foreach ((string key, string value) in old.Where(field => !IsGeneral(field.Key)))
            {
                if (mapping.Fields.TryGetValue(key, out string name))
                {
                    CheckData(name, value);
                    fields.Add((name, mapping == ComponentMapping.Link && IsOwnEnd(stored, key) ? "{fileID: 0}" : mapping.FieldValueOf(key, value)));
                }
                else
                {
                    Stop($"the {mapping.Name} of {NameOf(file, entry.Owner)} stores {key}, which has no counterpart. If it is left over from an old Unity, save the file again.");
                }
            }
            fields.AddRange(mapping.Flags.Select(flag => (flag, "1")));
            if (mapping == ComponentMapping.Surface)
            {
                fields.AddRange(LinkLimitsOf(stored["m_AgentTypeID"]));
                fields.Add(("m_JoinsOthers", joins ? "1" : "0"));
            }
            if (mapping == ComponentMapping.Link && HasOffsetEnd(stored))
            {
                Stop($"the NavMeshLink of {NameOf(file, entry.Owner)} has both a transform and a point for one end, in an old format. " +
                    "Save it with AI Navigation 2.0.4 or later, or set the point to zero.");
            }

            // What only Wayfold has is kept.
            fields.AddRange(twin?.Fields.FindAll(field => !IsGeneral(field.Key) && !fields.Exists(other => other.Key == field.Key)) ?? Enumerable.Empty<(string, string)>());
            stored.BecomeScript(fields);
            deeds.Add(mapping.Name);
        }

        /// <summary>The fields that a script starts with, in the order in which Unity writes them.</summary>
        private List<(string Key, string Value)> HeaderOf(YamlObject stored, ComponentMapping mapping)
        {
            (string Key, string Value)[] last =
            {
                ("m_GameObject", stored["m_GameObject"] ?? "{fileID: 0}"), ("m_Enabled", stored["m_Enabled"] ?? "1"), ("m_EditorHideFlags", stored["m_EditorHideFlags"] ?? "0"),
                ("m_Script", project.Plan.Project.ScriptOf(mapping.Type)), ("m_Name", stored["m_Name"] ?? ""), ("m_EditorClassIdentifier", ""),
            };
            return stored.Fields.Where(field => ComponentMapping.Common.Contains(field.Key) && last.All(other => other.Key != field.Key)).Concat(last).ToList();
        }

        private static bool IsGeneral(string key) => ComponentMapping.Common.Contains(key) || ComponentMapping.Identifying.Contains(key);

        private static bool IsOldLink(YamlObject link) => (link["m_SerializedVersion"] ?? "0") == "0";

        /// <summary>In the old format, a link's own transform stands for none.</summary>
        private bool IsOwnEnd(YamlObject link, string key) => IsOldLink(link) && key.EndsWith("Transform", StringComparison.Ordinal)
            && file.Objects.Find(stored => stored.ID == new YamlReference(link[key]).ID)?["m_GameObject"] == link["m_GameObject"];

        private bool HasOffsetEnd(YamlObject link) => IsOldLink(link) && new[] { "m_Start", "m_End" }.Any(
            end => new YamlReference(link[$"{end}Transform"]).ID != 0 && !IsOwnEnd(link, $"{end}Transform") && Regex.IsMatch(link[$"{end}Point"] ?? "", "[1-9]"));

        /// <summary>Unity keeps these with the agent type, and Wayfold with the surface.</summary>
        private IEnumerable<(string Key, string Value)> LinkLimitsOf(string agentTypeID)
        {
            if (project.AgentTypes.TryGetValue((int)YamlReference.ParseID(agentTypeID ?? "0"), out WayfoldAgentType type))
            {
                yield return ("m_DropHeight", type.dropHeight.ToString("R", CultureInfo.InvariantCulture));
                yield return ("m_JumpDistance", type.jumpDistance.ToString("R", CultureInfo.InvariantCulture));
            }
        }

        /// <summary>Agents of different types avoid each other in Unity, and in Wayfold only if their surfaces are joined.</summary>
        private bool ShouldJoinSurfaces()
        {
            string[] types = index.Components.Values.Where(entry => entry.Mapping == ComponentMapping.Surface && entry.Instance == null)
                .Select(entry => entry.Stored["m_AgentTypeID"]).ToArray();
            bool isMixed = types.Distinct().Count() > 1, joins = isMixed && IsScene && types.Distinct().Count() == types.Length;
            if (isMixed)
            {
                project.Plan.Note(joins
                    ? $"{path} has a surface for each of several agent types. They get Joins Others, so that all their agents avoid each other."
                    : $"{path} has surfaces for several agent types. Tick Joins Others on those whose agents should avoid each other.");
            }
            return joins;
        }

        private void ConvertStripped(YamlObject stored)
        {
            ComponentMapping mapping = index.Components.TryGetValue(stored.ID, out ComponentIndex.Entry entry) ? entry.Mapping : null;
            if (mapping != null)
            {
                stored.BecomeScript(HeaderOf(stored, mapping));
                deeds.Add($"a reference to a {mapping.Name}");
            }
            else if (ComponentMapping.Of(stored) is ComponentMapping foreign && project.Plan.Project.PathOf(stored.Source.Guid) == null)
            {
                Stop($"it refers to a {foreign.Name} in the prefab with the GUID {stored.Source.Guid}, which is missing or in a read-only package. Embed the package, or remove the instance.");
            }
        }

        /// <summary>Takes away the navmesh that the Navigation window baked. A surface is added once the scene can be opened.</summary>
        private void ConvertSceneBake(YamlObject settings)
        {
            var data = new YamlReference(settings["m_NavMeshData"]);
            if (data.ID != 0)
            {
                settings.Body = settings.Body.Replace(settings["m_NavMeshData"], "{fileID: 0}");
                project.Plan.Bakes.Add(PendingBakes.Kind.SceneWithoutSurface, path, project.Data.GuidFor(data.Guid) ?? "");
                deeds.Add("a surface in place of the Navigation window's bake");
            }
        }

        /// <summary>Removes the components that are merged into old ones, and returns them by the IDs of those.</summary>
        private Dictionary<long, YamlObject> RemoveTwins()
        {
            var twins = new Dictionary<long, YamlObject>();
            foreach (YamlObject twin in file.Objects.FindAll(stored => index.Merged.ContainsKey(stored.ID)))
            {
                long id = index.Merged[twin.ID];
                ComponentIndex.Entry entry = index.Components[id];
                string listed = FormattableString.Invariant($@"\{{fileID: {twin.ID}\}}\r?\n");
                foreach (YamlObject holder in file.Objects.Where(stored => stored.ClassID == YamlObject.GameObject || stored.ClassID == YamlObject.PrefabInstance))
                {
                    holder.Body = Regex.Replace(holder.Body, $@"  - \w+: {listed}|    - targetCorrespondingSourceObject: [^}}]*\}}\s+insertIndex: -?\d+\s+addedObject: {listed}", "");
                    holder.Body = Regex.Replace(holder.Body, @"m_AddedComponents:(?=\r?\n(?!    - ))", "$0 []");
                }
                if (file.Objects.Exists(stored => stored.ID == id))
                {
                    twins[id] = twin;
                    file.Objects.Remove(twin);
                }
                else
                {
                    (twin.ID, twin.IsStripped) = (id, true);
                    twin.BecomeScript(new[]
                    {
                        ("m_CorrespondingSourceObject", SourceOf(entry)),
                        ("m_PrefabInstance", YamlReference.WithID("{fileID: 0}", entry.Instance.ID)),
                        ("m_PrefabAsset", "{fileID: 0}"),
                    });
                }
                deeds.Add($"a required {entry.Mapping.Type.Name} merged with the old component");
            }
            return twins;
        }

        private static string SourceOf(ComponentIndex.Entry entry) =>
            FormattableString.Invariant($"{{fileID: {entry.SourceID}, guid: {entry.Instance.SourcePrefab.Guid}, type: 3}}");
    }
}

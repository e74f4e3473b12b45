using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;

namespace Wayfold.Unity.Editor
{
    /// <summary>
    /// Plans the changes to scenes, prefabs and other assets. Each component is rewritten in its file and keeps its ID, so
    /// every reference, override and event that names it stays valid.
    /// </summary>
    internal sealed class AssetConversion
    {
        private static readonly string[] MustBeText = { ".unity", ".prefab", ".anim", ".playable", ".preset" };

        private readonly Dictionary<string, ComponentIndex> prefabs = new Dictionary<string, ComponentIndex>();
        private readonly HashSet<string> keptScripts;
        private readonly ComponentDefaults defaults = new ComponentDefaults();

        public AssetConversion(WayfoldConversionPlan plan, HashSet<string> keptScripts, Dictionary<int, WayfoldAgentType> agentTypes) =>
            (Plan, this.keptScripts, AgentTypes, Data) = (plan, keptScripts, agentTypes, new DataConversion(plan));

        public WayfoldConversionPlan Plan { get; }

        public DataConversion Data { get; }

        /// <summary>Unity's, by ID.</summary>
        public Dictionary<int, WayfoldAgentType> AgentTypes { get; }

        public void Run()
        {
            foreach (string path in Plan.Project.WithExtension(MustBeText.Concat(new[] { ".asset", ".controller" }).ToArray()))
            {
                bool mustBeText = MustBeText.Contains(Path.GetExtension(path), StringComparer.OrdinalIgnoreCase);
                if (!ProjectFiles.IsYaml(path))
                {
                    if (mustBeText)
                    {
                        Plan.Stop($"{path} is not stored as text. Set Asset Serialization to Force Text in Project Settings > Editor. " +
                            "A prefab that holds its own NavMeshData stays binary until that is moved to an asset.");
                    }
                    else
                    {
                        BinaryAssets.Check(this, path);
                    }
                    continue;
                }
                string text = ProjectFiles.Read(path);
                try
                {
                    var file = new YamlFile(text);
                    if ((mustBeText && file.Objects.Count == 0) || text.Contains("\n<<<<<<< "))
                    {
                        Plan.Stop($"{path} is not as Unity writes it: it has a merge conflict, another encoding or other ends of lines. Repair it, and save it in Unity.");
                        continue;
                    }
                    List<string> deeds = new FileConversion(this, path, file, Index(path, file)).Run();
                    Plan.Write(path, text, deeds.Count > 0 ? file.ToString() : text, deeds);
                }
                catch (Exception fault) when (fault is FormatException || fault is OverflowException)
                {
                    Plan.Stop($"{path} holds a value that is no number where one is expected. Open it in Unity and save it.");
                }
            }
        }

        /// <summary>It is empty for a file that is none of the project's prefabs, such as a model.</summary>
        public ComponentIndex IndexOf(string guid)
        {
            if (!prefabs.TryGetValue(guid, out ComponentIndex index))
            {
                // Set first, in case prefabs hold each other.
                prefabs[guid] = index = new ComponentIndex();
                if (Plan.Project.PathOf(guid) is string path && path.EndsWith(".prefab", StringComparison.OrdinalIgnoreCase) && ProjectFiles.IsYaml(path))
                {
                    prefabs[guid] = index = Index(path, new YamlFile(ProjectFiles.Read(path)));
                }
                else if (AssetDatabase.GUIDToAssetPath(guid) is string far && far.EndsWith(".prefab", StringComparison.OrdinalIgnoreCase) && Plan.Project.IsOutside(far)
                    && Index(far, new YamlFile(ProjectFiles.ReadAsset(far))).Components.Values.FirstOrDefault(entry => !entry.IsRemoved) is ComponentIndex.Entry held)
                {
                    Plan.Stop($"The project uses {far}, which has a {held.Mapping.Name} and is in a read-only package. Embed the package.");
                }
            }
            return index;
        }

        /// <summary>Why the fields of a script keep Unity's types, with the remedy; null if they do not.</summary>
        public string WhyKept(string scriptGuid)
        {
            string path = AssetDatabase.GUIDToAssetPath(scriptGuid);
            bool isFixed = path.EndsWith(".dll", StringComparison.OrdinalIgnoreCase) || Plan.Project.IsOutside(path);
            return keptScripts.Contains(scriptGuid) ? $"{path} is marked to keep Unity's types. Clear that field, or remove the mark."
                : isFixed && Regex.IsMatch(ProjectFiles.ReadAsset(path), $@"\b{TypeNames.Namespaces}\b")
                    ? $"{path} uses Unity's types and cannot be changed. Clear that field, or put its source into the project."
                : null;
        }

        private ComponentIndex Index(string path, YamlFile file)
        {
            var index = new ComponentIndex();
            ILookup<(long, long), long> stripped = file.Objects.Where(stored => stored.IsStripped).ToLookup(stored => (stored.InstanceID, stored.Source.ID), stored => stored.ID);
            var taken = new HashSet<long>(file.Objects.Select(stored => stored.ID));
            foreach (YamlObject stored in file.Objects.Where(stored => !stored.IsStripped))
            {
                if (stored.ClassID == YamlObject.PrefabInstance && stored.SourcePrefab.Guid != "")
                {
                    index.Inherit(stored, IndexOf(stored.SourcePrefab.Guid), stripped, taken);
                }
                else if (ComponentMapping.Of(stored) is ComponentMapping mapping)
                {
                    var before = new YamlObject { Body = stored.Body };
                    index.Components[stored.ID] = new ComponentIndex.Entry { Mapping = mapping, Stored = before, Owner = new YamlReference(stored["m_GameObject"]).ID };
                }
                else if (stored.ClassID == YamlObject.MonoBehaviour)
                {
                    index.Scripts[stored.ID] = new YamlReference(stored["m_Script"]).Guid;
                }
            }
            if (index.Components.Count > 0)
            {
                FindTwins(path, file, index);
            }
            return index;
        }

        /// <summary>If scripts were renamed first, Unity has added the Wayfold components that they require beside the old ones.</summary>
        private void FindTwins(string path, YamlFile file, ComponentIndex index)
        {
            ILookup<(long, string), YamlObject> scripts = file.Objects.Where(stored => stored.ClassID == YamlObject.MonoBehaviour && !stored.IsStripped)
                .ToLookup(stored => (new YamlReference(stored["m_GameObject"]).ID, new YamlReference(stored["m_Script"]).Guid));
            foreach (KeyValuePair<long, ComponentIndex.Entry> pair in index.Components.Where(pair => !pair.Value.IsRemoved))
            {
                ComponentMapping mapping = pair.Value.Mapping;
                foreach (YamlObject twin in scripts[(pair.Value.Owner, Plan.Project.GuidOfOwn($"{mapping.Type.Name}.cs"))].Where(twin => !index.Merged.ContainsKey(twin.ID)))
                {
                    string conflict = defaults.FindConflict(mapping, pair.Value.Stored, twin, mapping == ComponentMapping.Agent && pair.Value.Instance == null);
                    if (conflict == null)
                    {
                        index.Merged[twin.ID] = pair.Key;
                        break;
                    }

                    // Any other kind may be there twice.
                    if (mapping == ComponentMapping.Agent)
                    {
                        Plan.Stop($"{path}: {FileConversion.NameOf(file, pair.Value.Owner)} has a NavMeshAgent, and a WayfoldAgent with another {conflict}. Remove one of them.");
                    }
                }
            }
        }
    }
}

using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    /// <summary>The navigation components of one scene or prefab by their IDs there, with those that it has from other prefabs.</summary>
    internal sealed class ComponentIndex
    {
        public readonly Dictionary<long, Entry> Components = new Dictionary<long, Entry>();

        /// <summary>From each Wayfold component that Unity added because a script requires it, to the old one that it is merged with.</summary>
        public readonly Dictionary<long, long> Merged = new Dictionary<long, long>();

        /// <summary>The GUID of the script of every other component that has one.</summary>
        public readonly Dictionary<long, string> Scripts = new Dictionary<long, string>();

        /// <summary>What is in an instance of a prefab has the ID of its stripped object, or else one that Unity derives from both.</summary>
        public void Inherit(YamlObject instance, ComponentIndex source, ILookup<(long Instance, long Source), long> stripped, HashSet<long> taken)
        {
            // A scene refers to such parts only through stripped objects, and so is free to give a derived ID to something else.
            long Derived(long id) => ((instance.ID ^ id) & long.MaxValue) is long derived && taken.Contains(derived) ? derived | long.MinValue : derived;
            long Local(long id) => stripped[(instance.ID, id)].DefaultIfEmpty(Derived(id)).First();
            HashSet<long> removed = RemovedBy(instance);
            foreach (KeyValuePair<long, Entry> pair in source.Components)
            {
                Components[Local(pair.Key)] = new Entry
                {
                    Mapping = pair.Value.Mapping,
                    Stored = pair.Value.Stored,
                    Owner = Local(pair.Value.Owner),
                    Instance = instance,
                    SourceID = pair.Key,
                    IsRemoved = pair.Value.IsRemoved || removed.Contains(pair.Key),
                };
            }
            foreach (KeyValuePair<long, long> pair in source.Merged)
            {
                Merged[Local(pair.Key)] = Local(pair.Value);
            }
            foreach (KeyValuePair<long, string> pair in source.Scripts)
            {
                Scripts[Local(pair.Key)] = pair.Value;
            }
        }

        /// <summary>The IDs that the components which an instance removes have in its prefab.</summary>
        public static HashSet<long> RemovedBy(YamlObject instance)
        {
            string list = Regex.Match(instance.Body, @"\n    m_RemovedComponents:(.*(\n    [- ].*)*)").Groups[1].Value;
            return new HashSet<long>(YamlReference.Pattern.Matches(list).Cast<Match>().Select(match => new YamlReference(match).ID));
        }

        public sealed class Entry
        {
            public ComponentMapping Mapping;

            /// <summary>The component as it was, in the file that it was added in.</summary>
            public YamlObject Stored;

            /// <summary>The ID of its game object in this file.</summary>
            public long Owner;

            /// <summary>The prefab instance that it is part of, or null; and its ID in that prefab.</summary>
            public YamlObject Instance;
            public long SourceID;
            public bool IsRemoved;
        }
    }
}

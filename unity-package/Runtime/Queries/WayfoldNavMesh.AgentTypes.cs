using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayfold.Unity
{
    // The agent types of WayfoldSettings, as build settings.
    public static partial class WayfoldNavMesh
    {
        internal const int MaxAgentTypes = 16;

        private static List<WayfoldAgentType> AgentTypes => WayfoldSettings.current.agentTypes;

        /// <summary>The number of agent types.</summary>
        public static int GetSettingsCount() => AgentTypes.Count;

        /// <summary>The settings of an agent type. If there is none at this index, their ID is -1.</summary>
        public static WayfoldBuildSettings GetSettingsByIndex(int index) =>
            WayfoldBuildSettings.Of((uint)index < AgentTypes.Count ? AgentTypes[index] : new WayfoldAgentType { id = -1 });

        /// <summary>The settings of an agent type. If none has this ID, theirs is -1.</summary>
        public static WayfoldBuildSettings GetSettingsByID(int agentTypeID) => GetSettingsByIndex(WayfoldSettings.current.IndexOfAgentType(agentTypeID));

        /// <summary>The name of an agent type; empty if none has this ID.</summary>
        public static string GetSettingsNameFromID(int agentTypeID) => AgentTypes.Find(type => type.id == agentTypeID)?.name ?? "";

        /// <summary>Adds an agent type until Play mode ends. That starts the world afresh, as assigning <see cref="WayfoldSettings.current"/> does.</summary>
        /// <exception cref="InvalidOperationException">There are 16 already.</exception>
        public static WayfoldBuildSettings CreateSettings()
        {
            if (AgentTypesInUse.Count >= MaxAgentTypes)
            {
                throw new InvalidOperationException($"There can be no more than {MaxAgentTypes} agent types.");
            }
            var type = new WayfoldAgentType { name = "", id = Enumerable.Range(1, MaxAgentTypes).First(id => WayfoldSettings.current.IndexOfAgentType(id) < 0) };
            ChangeAgentTypes(types => types.Add(type));
            return WayfoldBuildSettings.Of(type);
        }

        /// <summary>Removes an agent type until Play mode ends, unless it is the last. That starts the world afresh.</summary>
        public static void RemoveSettings(int agentTypeID)
        {
            if (AgentTypes.Count > 1 && AgentTypes.Exists(type => type.id == agentTypeID))
            {
                ChangeAgentTypes(types => types.RemoveAll(type => type.id == agentTypeID));
            }
        }

        // A copy, since the editor would keep a change to the project's asset.
        private static void ChangeAgentTypes(Action<List<WayfoldAgentType>> change)
        {
            WayfoldSettings copy = UnityEngine.Object.Instantiate(WayfoldSettings.current);
            float[] kept = costs;
            change(copy.agentTypes);
            WayfoldSettings.current = copy;
            costs = kept;
        }
    }
}

using System.Collections.Generic;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>
    /// The agent types by the indices that the world knows them by: those of the settings, and then the IDs that only
    /// a navmesh has. As in Unity, any ID can be baked for.
    /// </summary>
    internal static class AgentTypesInUse
    {
        private static readonly List<WayfoldAgentType> unlisted = new List<WayfoldAgentType>();

        public static int Count => Listed.Count + unlisted.Count;

        private static List<WayfoldAgentType> Listed => WayfoldSettings.current.agentTypes;

        public static WayfoldAgentType At(int index) => index < Listed.Count ? Listed[index] : unlisted[index - Listed.Count];

        /// <summary>Among the types that the settings lack; or -1.</summary>
        public static int IndexOfUnlisted(int id)
        {
            for (int index = 0; index < unlisted.Count; index++)
            {
                if (unlisted[index].id == id)
                {
                    return index;
                }
            }
            return -1;
        }

        /// <summary>Returns whether the ID is new, so that every surface needs a navmesh more.</summary>
        public static bool Admit(int id, Object user)
        {
            if (id == WayfoldNavMesh.AnyAgentType || WayfoldSettings.current.IndexOfAgentType(id) >= 0)
            {
                return false;
            }
            if (Count >= WayfoldNavMesh.MaxAgentTypes)
            {
                Debug.LogError($"\"{user.name}\" has a navmesh for the agent type ID {id}, which is left out: {WayfoldNavMesh.MaxAgentTypes} types are in use already.", user);
                return false;
            }
            unlisted.Add(new WayfoldAgentType { id = id, name = "" });
            return true;
        }

        public static void ForgetUnlisted() => unlisted.Clear();
    }
}

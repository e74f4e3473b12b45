using System.Collections.Generic;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>A component that changes the bake of some agent types, or of all.</summary>
    public abstract class WayfoldBakeModifier : MonoBehaviour
    {
        [Tooltip("The agent types that it applies to.")]
        [SerializeField, AgentType(true)] private List<int> m_AffectedAgents = new List<int> { WayfoldNavMesh.AnyAgentType };

        private protected WayfoldBakeModifier() { }

        /// <summary>The IDs of the agent types that it applies to. By default it holds -1, which stands for all.</summary>
        public List<int> affectedAgents => m_AffectedAgents;

        /// <summary>Whether it applies to an agent type.</summary>
        public bool AffectsAgentType(int agentTypeID) => m_AffectedAgents.Contains(WayfoldNavMesh.AnyAgentType) || m_AffectedAgents.Contains(agentTypeID);

        internal bool Applies(int agentTypeID) => enabled && AffectsAgentType(agentTypeID);

        private protected static List<T> FindActive<T>() where T : WayfoldBakeModifier
        {
            var found = new List<T>();
            foreach (GameObject root in SceneWalk.RootsAround(null))
            {
                found.AddRange(root.GetComponentsInChildren<T>(false));
            }
            return found.FindAll(modifier => modifier.enabled && modifier.gameObject.activeInHierarchy);
        }

        // Gives the inspector its tick box.
        private protected void OnEnable() { }
    }
}

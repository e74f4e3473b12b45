using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>When the world takes its step.</summary>
    public enum WayfoldStepMode
    {
        /// <summary>Once a frame, just before <c>Update</c>, as Unity's own navigation does.</summary>
        Frame,

        /// <summary>Just before each <c>FixedUpdate</c>.</summary>
        Fixed,

        /// <summary>When the game calls <see cref="WayfoldWorld.Step"/>.</summary>
        Manual,
    }

    /// <summary>A size of body that navmeshes are baked for.</summary>
    [Serializable]
    public sealed class WayfoldAgentType
    {
        /// <summary>What inspectors call it.</summary>
        public string name = "Humanoid";

        /// <summary>What components store. Each type needs its own.</summary>
        [Tooltip("What components store. Each type needs its own.")]
        public int id;

        /// <summary>The distance kept from walls and ledges.</summary>
        [Min(0)] public float radius = 0.5f;

        /// <summary>The headroom needed.</summary>
        [Min(0.01f)] public float height = 2;

        /// <summary>The highest step.</summary>
        [Min(0)] public float climb = 0.4f;

        /// <summary>The steepest ground, in degrees.</summary>
        [Range(0, 85)] public float slope = 45;

        /// <summary>The highest drop that <see cref="WayfoldNavMeshBuilder"/> links. A surface has its own.</summary>
        [Tooltip("For links that scripts generate with the builder. A surface has its own limits.")]
        [Min(0)] public float dropHeight;

        /// <summary>The widest gap that <see cref="WayfoldNavMeshBuilder"/> links. A surface has its own.</summary>
        [Min(0)] public float jumpDistance;

        internal AgentSize ToSize()
        {
            AgentSize size = AgentSize.Default;
            (size.Radius, size.Height, size.Climb, size.Slope) = (radius, height, climb, slope);
            return size;
        }
    }

    /// <summary>A kind of ground.</summary>
    [Serializable]
    public sealed class WayfoldArea
    {
        /// <summary>Empty for an area that is not in use.</summary>
        public string name = "";

        /// <summary>The cost of a metre.</summary>
        [Min(0.001f)] public float cost = 1;
    }

    /// <summary>
    /// The project's agent types, areas and threads. Wayfold uses the asset called WayfoldSettings in a
    /// Resources folder, and defaults if there is none.
    /// </summary>
    [CreateAssetMenu(menuName = "Wayfold/Settings", fileName = ResourceName)]
    public sealed class WayfoldSettings : ScriptableObject
    {
        internal const string ResourceName = "WayfoldSettings";

        private static WayfoldSettings chosen;
        private static WayfoldSettings standIn;

        [NonSerialized] private int typeCount;

        /// <summary>From 1 to 16 sizes.</summary>
        public List<WayfoldAgentType> agentTypes = new List<WayfoldAgentType> { new WayfoldAgentType() };

        /// <summary>Up to 32 areas, by index. As in Unity, area 1 is never walked on.</summary>
        public List<WayfoldArea> areas = UsualAreas();

        /// <summary>When the world takes its step.</summary>
        public WayfoldStepMode stepMode;

        /// <summary>Threads besides the main one; -1 chooses by the processor. With 0, background work blocks.</summary>
        [Tooltip("Threads besides the main one; -1 chooses by the processor. With 0, background work blocks.")]
        [Range(-1, 32)] public int workerThreads = -1;

        /// <summary>Carving and links take effect in a fixed step, which waits for them, so that peers agree.</summary>
        [Tooltip("Carving and links take effect in a fixed step, which waits for them, so that peers agree.")]
        public bool lockstep;

        /// <summary>The work that a step gives to carving and to repairs of fields, with no worker threads or in lockstep.</summary>
        [Tooltip("With no worker threads or in lockstep, the work that a step gives to rebuilds. A unit is about a microsecond.")]
        [Min(1)] public int workBudget = 2000;

        /// <summary>Whether background bakes and new fields come under <see cref="workBudget"/> too.</summary>
        [Tooltip("Spread background bakes and new fields over frames under the work budget too, as on the web.")]
        public bool spreadJobs;

        /// <summary>3D colliders on these layers block sight, as well as each <see cref="WayfoldOccluder"/>.</summary>
        [Tooltip("3D colliders on these layers block sight, as well as each Wayfold Occluder.")]
        public LayerMask sightBlockingLayers;

        /// <summary>The work, in rays, after which sensors wait for the next step.</summary>
        [Tooltip("The work, in rays, after which sensors wait for the next step.")]
        [Min(1)] public int senseBudget = 10000;

        /// <summary>
        /// The settings in use. Assigning them, even the same ones after a change, starts the world afresh:
        /// components join it again, and agents keep their orders. Null goes back to the project's.
        /// </summary>
        public static WayfoldSettings current
        {
            get
            {
                // Outside Play mode the asset may be made at any time.
                if (chosen == null && (standIn == null || !Application.isPlaying))
                {
                    chosen = Resources.Load<WayfoldSettings>(ResourceName);
                }

                if (chosen == null && standIn == null)
                {
                    standIn = CreateInstance<WayfoldSettings>();
                    standIn.hideFlags = HideFlags.DontUnloadUnusedAsset;
                }

                return chosen != null ? chosen : standIn;
            }
            set
            {
                WayfoldWorld.Close();
                (chosen, standIn) = (value, null);
            }
        }

        internal int Threads
        {
#if UNITY_WEBGL && !UNITY_EDITOR
            get => 0;
#else
            // Unity's own workers want the processor too.
            get => workerThreads >= 0 ? workerThreads : Mathf.Clamp(Environment.ProcessorCount / 2, 1, 8);
#endif
        }

        /// <summary>The index that <c>Wayfold.Core</c> knows an agent type by, or -1.</summary>
        public int IndexOfAgentType(int agentTypeID)
        {
            for (int index = 0; index < agentTypes.Count; index++)
            {
                if (agentTypes[index].id == agentTypeID)
                {
                    return index;
                }
            }
            int unlisted = this == chosen || this == standIn ? AgentTypesInUse.IndexOfUnlisted(agentTypeID) : -1;
            return unlisted < 0 ? -1 : agentTypes.Count + unlisted;
        }

        internal static List<WayfoldArea> UsualAreas() => new List<WayfoldArea>
        {
            new WayfoldArea { name = "Walkable" },
            new WayfoldArea { name = "Not Walkable" },
            new WayfoldArea { name = "Jump", cost = 2 },
        };

        internal int RequireAgentType(int agentTypeID)
        {
            int index = IndexOfAgentType(agentTypeID);
            return index >= 0
                ? index
                : throw new InvalidOperationException(
                    $"No agent type has the ID {agentTypeID}. Add it under Tools > Wayfold > Settings.");
        }

        // The inspector adds a type by copying one, ID and all.
        private void OnValidate()
        {
            int copy = agentTypes.Count == typeCount + 1 ? agentTypes.FindIndex(type => agentTypes[IndexOfAgentType(type.id)] != type) : -1;
            if (copy >= 0)
            {
                agentTypes[copy].id = Enumerable.Range(1, agentTypes.Count).First(id => IndexOfAgentType(id) < 0);
            }

            typeCount = agentTypes.Count;
            if (!Application.isPlaying && WayfoldWorld.isOpen)
            {
                WayfoldWorld.Close();
            }
        }

        private void OnEnable() => typeCount = agentTypes.Count;
    }
}

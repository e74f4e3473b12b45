#if WAYFOLD_UNITY_NAVIGATION
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;

namespace Wayfold.Unity.Editor
{
    /// <summary>Carries the agent types and areas of the Navigation window over. A value that was changed in Wayfold's settings stays.</summary>
    internal static class SettingsImport
    {
        private const int AreaCount = 32;

        public static List<WayfoldAgentType> ReadAgentTypes() => Enumerable.Range(0, NavMesh.GetSettingsCount()).Select(NavMesh.GetSettingsByIndex).Select(type => new WayfoldAgentType
        {
            id = type.agentTypeID,
            name = NavMesh.GetSettingsNameFromID(type.agentTypeID),
            radius = type.agentRadius,
            height = type.agentHeight,
            climb = type.agentClimb,
            slope = type.agentSlope,
#if UNITY_2022_2_OR_NEWER
            dropHeight = type.ledgeDropHeight,
            jumpDistance = type.maxJumpAcrossDistance,
#endif
        }).ToList();

        public static void Check(WayfoldConversionPlan plan)
        {
            WayfoldSettings stored = Resources.Load<WayfoldSettings>(WayfoldSettings.ResourceName);
            WayfoldSettings trial = stored != null ? Object.Instantiate(stored) : ScriptableObject.CreateInstance<WayfoldSettings>();
            Merge(trial).ForEach(plan.Note);
            if (trial.agentTypes.Count > WayfoldNavMesh.MaxAgentTypes)
            {
                plan.Stop($"There would be {trial.agentTypes.Count} agent types, and Wayfold takes {WayfoldNavMesh.MaxAgentTypes}. Remove some in the Navigation window.");
            }
            plan.Note($"Wayfold's settings will have the agent types {string.Join(", ", trial.agentTypes.Select(type => type.name))}, " +
                $"and the areas {string.Join(", ", trial.areas.Select(area => area.name).Where(name => name != ""))}.");
            Object.DestroyImmediate(trial);
        }

        public static void Run()
        {
            WayfoldSettings settings = SettingsAsset.Provide();
            Merge(settings);
            WayfoldSettings.current = null;
            EditorUtility.SetDirty(settings);
            AssetDatabase.SaveAssetIfDirty(settings);
        }

        /// <summary>Returns a note for each value that stays although Unity's differs.</summary>
        private static List<string> Merge(WayfoldSettings settings)
        {
            var notes = new List<string>();
            void Take<T>(ref T own, T usual, T unitys, string what)
            {
                if (Equals(own, usual))
                {
                    own = unitys;
                }
                else if (!Equals(own, unitys) && !Equals(unitys, usual))
                {
                    notes.Add($"The {what} stays {own} in Wayfold's settings. It is {unitys} in Unity's.");
                }
            }

            var fresh = new WayfoldAgentType();
            foreach (WayfoldAgentType type in ReadAgentTypes())
            {
                WayfoldAgentType own = settings.agentTypes.Find(other => other.id == type.id);
                if (own == null)
                {
                    settings.agentTypes.Add(type);
                    continue;
                }
                Take(ref own.name, fresh.name, type.name, $"name of agent type {type.id}");
                Take(ref own.radius, fresh.radius, type.radius, $"radius of {type.name}");
                Take(ref own.height, fresh.height, type.height, $"height of {type.name}");
                Take(ref own.climb, fresh.climb, type.climb, $"climb of {type.name}");
                Take(ref own.slope, fresh.slope, type.slope, $"slope of {type.name}");
                Take(ref own.dropHeight, fresh.dropHeight, type.dropHeight, $"drop height of {type.name}");
                Take(ref own.jumpDistance, fresh.jumpDistance, type.jumpDistance, $"jump distance of {type.name}");
            }

#if UNITY_6000_0_OR_NEWER
            string[] names = NavMesh.GetAreaNames();
#else
#pragma warning disable 618
            string[] names = GameObjectUtility.GetNavMeshAreaNames();
#pragma warning restore 618
#endif
            List<WayfoldArea> usualAreas = WayfoldSettings.UsualAreas();
            settings.areas.AddRange(Enumerable.Range(0, Mathf.Max(AreaCount - settings.areas.Count, 0)).Select(_ => new WayfoldArea()));
            for (int index = 0; index < AreaCount; index++)
            {
                WayfoldArea own = settings.areas[index], usual = usualAreas.ElementAtOrDefault(index) ?? new WayfoldArea();
                Take(ref own.name, usual.name, names.FirstOrDefault(name => NavMesh.GetAreaFromName(name) == index) ?? usual.name, $"name of area {index}");
                Take(ref own.cost, usual.cost, NavMesh.GetAreaCost(index), $"cost of area {index}");
            }
            return notes;
        }
    }
}
#endif

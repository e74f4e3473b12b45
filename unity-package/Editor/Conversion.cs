using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;

namespace Wayfold.Unity.Editor
{
    /// <summary>
    /// One run of the converter. It knows Unity's components by name and reads them by reflection, since they
    /// come from a package that may be absent, and whose members differ from version to version.
    /// </summary>
    internal sealed class Conversion
    {
        private const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Dictionary<string, (Type type, string members)> Counterparts = new Dictionary<string, (Type, string)>
        {
            ["NavMeshAgent"] = (typeof(WayfoldAgent),
                "agentTypeID baseOffset speed angularSpeed acceleration stoppingDistance autoBraking radius height " +
                "obstacleAvoidanceType avoidancePriority autoTraverseOffMeshLink autoRepath areaMask"),
            ["NavMeshObstacle"] = (typeof(WayfoldObstacle),
                "shape center size carving carveOnlyStationary carvingMoveThreshold carvingTimeToStationary"),
            ["OffMeshLink"] = (typeof(WayfoldLink),
                "startTransform endTransform costOverride biDirectional activated autoUpdatePositions area"),
            ["NavMeshLink"] = (typeof(WayfoldLink),
                "agentTypeID startPoint endPoint startTransform endTransform width costModifier bidirectional autoUpdate area activated"),
            ["NavMeshSurface"] = (typeof(WayfoldSurface),
                "agentTypeID collectObjects size center layerMask useGeometry defaultArea ignoreNavMeshAgent ignoreNavMeshObstacle " +
                "overrideTileSize tileSize overrideVoxelSize voxelSize minRegionArea m_GenerateLinks"),
            ["NavMeshModifier"] = (typeof(WayfoldModifier), "overrideArea area ignoreFromBuild applyToChildren"),
            ["NavMeshModifierVolume"] = (typeof(WayfoldModifierVolume), "size center area"),
        };

        public readonly List<string> Notes = new List<string>();
        public readonly List<WayfoldSurface> SurfacesToBake = new List<WayfoldSurface>();

        private readonly Dictionary<Component, Behaviour> replacements = new Dictionary<Component, Behaviour>();
        private readonly bool hasUndo;

        public Conversion(GameObject[] roots, bool hasUndo)
        {
            this.hasUndo = hasUndo;

            // A missing script comes as null.
            Behaviour[] all = roots.SelectMany(root => root.GetComponentsInChildren<Behaviour>(true)).Where(part => part != null).ToArray();
            foreach (Behaviour old in all.Where(part => IsUnitys(part.GetType())))
            {
                Replace(old);
            }
            foreach (Behaviour script in all.Where(part => part is MonoBehaviour && !IsUnitys(part.GetType())))
            {
                Rewire(script);
                CheckFields(script);
            }
            foreach (Component old in replacements.Keys)
            {
                Retire((Behaviour)old);
            }
        }

        public int Count => replacements.Count;

        private static bool IsUnitys(Type type) =>
            (type.Namespace == "UnityEngine.AI" || type.Namespace == "Unity.AI.Navigation") && Counterparts.ContainsKey(type.Name);

        private static object Read(object source, string member) =>
            source.GetType().GetProperty(member, Members)?.GetValue(source) ?? source.GetType().GetField(member, Members)?.GetValue(source);

        private static void Copy(object source, object target, string member)
        {
            PropertyInfo property = target.GetType().GetProperty(member, Members);
            FieldInfo field = target.GetType().GetField(member, Members);
            if (Read(source, member) is object value)
            {
                value = value is Enum ? Enum.ToObject(property?.PropertyType ?? field.FieldType, Convert.ToInt32(value)) : value;
                property?.SetValue(target, value);
                field?.SetValue(target, value);
            }
        }

        private void Record(UnityEngine.Object changed)
        {
            if (hasUndo)
            {
                Undo.RecordObject(changed, "Convert to Wayfold");
            }
        }

        private void Replace(Behaviour old)
        {
            (Type type, string members) = Counterparts[old.GetType().Name];

            // An earlier run had to leave this one in place.
            if (old.gameObject.GetComponent(type) is Behaviour earlier && earlier != null && !replacements.ContainsValue(earlier)
                && (!old.enabled || type == typeof(WayfoldAgent)))
            {
                replacements[old] = earlier;
                return;
            }
            if (type == typeof(WayfoldSurface) && Merge(old))
            {
                return;
            }
            var made = (Behaviour)(hasUndo ? Undo.AddComponent(old.gameObject, type) : old.gameObject.AddComponent(type));
            Record(made);
            made.enabled = old.enabled;
            Array.ForEach(members.Split(' '), member => Copy(old, made, member));
            replacements[old] = made;
            Adjust(old, made);
        }

        private void Adjust(Behaviour old, Behaviour made)
        {
            if (made is WayfoldObstacle obstacle && obstacle.shape == WayfoldObstacleShape.Capsule)
            {
                obstacle.radius = (float)Read(old, "radius");
            }
            if (made is WayfoldLink link && old.GetType().Name == "OffMeshLink")
            {
                link.allAgentTypes = true;
                if (link.startTransform == null || link.endTransform == null)
                {
                    link.activated = false;
                    Notes.Add($"The link of \"{old.name}\" lacks an end, so it was left closed.");
                }
            }
            if (made is WayfoldSurface surface)
            {
                // Unity's default of zero means that there is no override.
                surface.voxelSize = surface.voxelSize > 0 ? surface.voxelSize : 0.25f;
                surface.tileSize = Mathf.Clamp(surface.tileSize, 8, 1024);
                NoteBaked(old, surface);
                if (surface.generateLinks)
                {
                    CopyLinkLimits(old, surface);
                }
            }
            if (Read(old, "m_AffectedAgents") is List<int> affected && (affected.Count == 0 || affected[0] != -1))
            {
                made.enabled &= affected.Count > 0;
                Notes.Add($"The modifier of \"{old.name}\" was for some agent types only. Wayfold's applies to all that a surface bakes.");
            }
        }

        private void CopyLinkLimits(Behaviour old, WayfoldSurface surface)
        {
            object settings = old.GetType().GetMethod("GetBuildSettings", Type.EmptyTypes)?.Invoke(old, null);
            if (settings != null && Read(settings, "ledgeDropHeight") is float drop && Read(settings, "maxJumpAcrossDistance") is float jump)
            {
                (surface.dropHeight, surface.jumpDistance) = (drop, jump);
            }
            else
            {
                Notes.Add($"\"{old.name}\" generates links. Check its Drop Height and Jump Distance, which could not be read.");
            }
        }

        // One that had no data is built by a script while the game runs.
        private void NoteBaked(Behaviour old, WayfoldSurface surface)
        {
            if (Read(old, "navMeshData") as UnityEngine.Object != null && !SurfacesToBake.Contains(surface))
            {
                SurfacesToBake.Add(surface);
            }
        }

        /// <summary>Surfaces that differ only in agent type become one, so that all their agents avoid each other.</summary>
        private bool Merge(Behaviour old)
        {
            const string Shared = "collectObjects size center layerMask useGeometry defaultArea enabled";
            int type = (int)Read(old, "agentTypeID");
            bool coversAll = Convert.ToInt32(Read(old, "collectObjects")) == (int)WayfoldCollectObjects.All;
            foreach (KeyValuePair<Component, Behaviour> pair in replacements)
            {
                if (pair.Value is WayfoldSurface surface && !surface.agentTypeIDs.Contains(type)
                    && (pair.Key.gameObject == old.gameObject || (coversAll && pair.Key.gameObject.scene == old.gameObject.scene))
                    && Shared.Split(' ').All(member => Equals(Read(pair.Key, member), Read(old, member))))
                {
                    Record(surface);
                    surface.agentTypeIDs.Add(type);
                    NoteBaked(old, surface);
                    replacements[old] = surface;
                    return true;
                }
            }
            return false;
        }

        /// <summary>Points a script's references at the new components, in lists, nested classes and events too.</summary>
        private void Rewire(Behaviour script)
        {
            using var stored = new SerializedObject(script);
            SerializedProperty property = stored.GetIterator();
            for (bool enters = true; property.Next(enters); enters = property.propertyType == SerializedPropertyType.Generic)
            {
                if (property.propertyType == SerializedPropertyType.ObjectReference
                    && property.objectReferenceValue is Component held && replacements.TryGetValue(held, out Behaviour made))
                {
                    // A field that still has the old type refuses the new component.
                    property.objectReferenceValue = made;
                    property.objectReferenceValue = property.objectReferenceValue == made ? made : held;
                }
            }

            _ = hasUndo ? stored.ApplyModifiedProperties() : stored.ApplyModifiedPropertiesWithoutUndo();
        }

        /// <summary>Finds the fields whose type has not been changed yet, and those that the change has emptied.</summary>
        private void CheckFields(Behaviour script)
        {
            for (Type type = script.GetType(); type != typeof(MonoBehaviour); type = type.BaseType)
            {
                foreach (FieldInfo field in type.GetFields(Members | BindingFlags.DeclaredOnly))
                {
                    Type item = field.FieldType.GetElementType() ?? field.FieldType.GenericTypeArguments.FirstOrDefault() ?? field.FieldType;
                    bool isStored = !field.IsNotSerialized && (field.IsPublic || field.IsDefined(typeof(SerializeField)));
                    if (IsUnitys(item))
                    {
                        Note($"{type.Name}.{field.Name} still holds a {item.Name}. Change the type names in that script.");
                    }
                    else if (isStored && replacements.Count > 0 && Counterparts.Values.Any(counterpart => counterpart.type == item))
                    {
                        Refill(script, field, item);
                    }
                }
            }
        }

        // The component beside the script is nearly always what an emptied field held.
        private void Refill(Behaviour script, FieldInfo field, Type item)
        {
            object value = field.GetValue(script);
            bool isEmptied = item == field.FieldType ? value as Component == null : value is IEnumerable<Component> list && list.Any(part => part == null);
            if (!isEmptied)
            {
                return;
            }

            Behaviour[] fitting = replacements.Values.Where(made => made.GetType() == field.FieldType).Distinct().ToArray();
            Behaviour guess = Array.Find(fitting, made => made.gameObject == script.gameObject)
                ?? (fitting.Length == 1 && fitting[0] is WayfoldSurface ? fitting[0] : null);
            if (guess is null)
            {
                Note($"{script.GetType().Name}.{field.Name} lacks a component on \"{script.name}\". Assign it again if it held one.");
                return;
            }

            Record(script);
            field.SetValue(script, guess);
            PrefabUtility.RecordPrefabInstancePropertyModifications(script);
        }

        private void Retire(Behaviour old)
        {
            bool Requires(Component other) => other != null && other.GetType().GetCustomAttributes<RequireComponent>()
                .Any(need => new[] { need.m_Type0, need.m_Type1, need.m_Type2 }.Contains(old.GetType()));

            if (Array.Find(old.GetComponents<Component>(), Requires) is Component holder)
            {
                Record(old);
                old.enabled = false;
                PrefabUtility.RecordPrefabInstancePropertyModifications(old);
                Note($"{holder.GetType().Name} requires a {old.GetType().Name}, which was only disabled. Change the type names in that script, and convert again.");
            }
            else if (hasUndo)
            {
                Undo.DestroyObjectImmediate(old);
            }
            else
            {
                UnityEngine.Object.DestroyImmediate(old);
            }
        }

        private void Note(string note)
        {
            if (!Notes.Contains(note))
            {
                Notes.Add(note);
            }
        }
    }
}

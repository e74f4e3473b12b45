using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Wayfold.Unity.Editor
{
    /// <summary>Shows an int by name. A value that has none is shown as missing, and is kept.</summary>
    internal abstract class NamedIntDrawer : PropertyDrawer
    {
        protected static List<(int value, string name)> Areas => WayfoldSettings.current.areas.Take(32)
            .Select((area, index) => (index, area.name)).Where(area => !string.IsNullOrEmpty(area.name)).ToList();

        protected abstract List<(int value, string name)> Choices { get; }

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            label = EditorGUI.BeginProperty(position, label, property);
            EditorGUI.BeginChangeCheck();
            int value = Choose(position, label, property.intValue, Choices);
            if (EditorGUI.EndChangeCheck())
            {
                property.intValue = value;
            }
            EditorGUI.EndProperty();
        }

        protected virtual int Choose(Rect position, GUIContent label, int value, List<(int value, string name)> choices)
        {
            if (!choices.Any(choice => choice.value == value))
            {
                choices.Add((value, $"Missing ({value})"));
            }
            GUIContent[] names = choices.Select(choice => new GUIContent(choice.name)).ToArray();
            return EditorGUI.IntPopup(position, label, value, names, choices.Select(choice => choice.value).ToArray());
        }
    }

    [CustomPropertyDrawer(typeof(AreaAttribute))]
    internal sealed class AreaDrawer : NamedIntDrawer
    {
        protected override List<(int value, string name)> Choices => Areas;
    }

    [CustomPropertyDrawer(typeof(AgentTypeAttribute))]
    internal sealed class AgentTypeDrawer : NamedIntDrawer
    {
        protected override List<(int value, string name)> Choices => WayfoldSettings.current.agentTypes.Select(type => (type.id, type.name))
            .Concat(((AgentTypeAttribute)attribute).AllowsAll ? new[] { (WayfoldNavMesh.AnyAgentType, "All") } : new (int, string)[0]).ToList();
    }

    [CustomPropertyDrawer(typeof(AreaMaskAttribute))]
    internal sealed class AreaMaskDrawer : NamedIntDrawer
    {
        protected override List<(int value, string name)> Choices => Areas;

        // The control has a bit for each name, and the mask one for each area, with gaps.
        protected override int Choose(Rect position, GUIContent label, int value, List<(int value, string name)> choices)
        {
            int ticked = value == ~0 ? ~0 : choices.Select((choice, index) => (value >> choice.value & 1) << index).Sum();
            ticked = EditorGUI.MaskField(position, label, ticked, choices.Select(choice => choice.name).ToArray());
            return ticked == ~0 ? ~0 : choices.Select((choice, index) => (ticked >> index & 1) << choice.value).Sum();
        }
    }
}

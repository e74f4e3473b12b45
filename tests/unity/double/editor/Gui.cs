using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityDouble;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum MessageType { None, Info, Warning, Error }

    [Flags]
    public enum GizmoType { Pickable = 1, NotInSelectionHierarchy = 2, Selected = 4, Active = 8, InSelectionHierarchy = 16, NonSelected = 32 }

    public sealed class DrawGizmo : Attribute
    {
        public GizmoType drawOptions;

        public DrawGizmo(GizmoType gizmo) => drawOptions = gizmo;
    }

    public class CustomEditor : Attribute
    {
        internal readonly Type inspected;

        public CustomEditor(Type inspectedType) => inspected = inspectedType;
    }

    public sealed class CanEditMultipleObjects : Attribute { }

    [AttributeUsage(AttributeTargets.Class, Inherited = false)]
    public sealed class CustomPropertyDrawer : Attribute
    {
        internal readonly Type drawn;

        public CustomPropertyDrawer(Type type) => drawn = type;
    }

    public abstract class PropertyDrawer
    {
        public PropertyAttribute attribute { get; internal set; }

        public virtual void OnGUI(Rect position, SerializedProperty property, GUIContent label) { }
    }

    public class Editor : ScriptableObject
    {
        public Object[] targets { get; internal set; }
        public Object target => targets[0];

        public virtual void OnInspectorGUI() => DrawDefaultInspector();
        public virtual bool RequiresConstantRepaint() => false;
        public void Repaint() { }

        public bool DrawDefaultInspector()
        {
            using var stored = new SerializedObject(target);
            foreach (FieldInfo field in Serializer.Fields(target.GetType()).Where(field => field.FieldType == typeof(int)))
                Session.DrawerOf(field)?.OnGUI(default, stored.FindProperty(field.Name), new GUIContent(field.Name));
            return stored.ApplyModifiedProperties();
        }
    }

    /// <summary>A pop-up takes the entry named by <see cref="Engine.PressedButton"/>, and a mask toggles it.</summary>
    public sealed class EditorGUI
    {
        internal static int depth;
        static bool changed;

        public static void BeginChangeCheck() => (changed, depth) = (false, depth + 1);
        public static bool EndChangeCheck() => --depth >= 0 && changed;
        public static void BeginDisabledGroup(bool disabled) => (GUILayout.isDisabled, depth) = (disabled, depth + 1);
        public static void EndDisabledGroup() => (GUILayout.isDisabled, depth) = (false, depth - 1);
        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property) => ++depth > 0 ? label : null;
        public static void EndProperty() => depth--;
        public static void ProgressBar(Rect position, float value, string text) => Engine.Shown.Add(text);

        public static int IntPopup(Rect position, GUIContent label, int selectedValue, GUIContent[] displayedOptions, int[] optionValues)
        {
            Engine.Shown.Add($"{label.text}: {displayedOptions[Array.IndexOf(optionValues, selectedValue)].text}");
            int picked = Array.FindIndex(displayedOptions, option => option.text == Engine.PressedButton);
            return (changed = picked >= 0) ? optionValues[picked] : selectedValue;
        }

        public static int MaskField(Rect position, GUIContent label, int mask, string[] displayedOptions)
        {
            Engine.Shown.Add($"{label.text}: {string.Join(", ", displayedOptions.Where((_, index) => (mask >> index & 1) != 0))}");
            int picked = Array.IndexOf(displayedOptions, Engine.PressedButton);
            return (changed = picked >= 0) ? mask ^ 1 << picked : mask;
        }
    }

    public sealed class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => Engine.Shown.Add(message);
        public static Rect GetControlRect(params GUILayoutOption[] options) => default;
        public static bool ToggleLeft(string label, bool value, params GUILayoutOption[] options) => value != GUILayout.Button(label);
        public static Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options) => ++EditorGUI.depth > 0 ? scrollPosition : default;
        public static void EndScrollView() => EditorGUI.depth--;
        public static void EndHorizontal() => EditorGUI.depth--;

        public static Rect BeginHorizontal(params GUILayoutOption[] options)
        {
            EditorGUI.depth++;
            return default;
        }
    }

    public class EditorWindow : ScriptableObject
    {
        internal static EditorWindow focused;

        public static T GetWindow<T>(string title) where T : EditorWindow => (T)(focused = CreateInstance<T>());
        public void Close() => focused = null;
        public void Repaint() { }
    }

    public sealed class EditorStyles
    {
        public static GUIStyle label { get; } = new GUIStyle();
        public static GUIStyle boldLabel { get; } = new GUIStyle();
    }

    public sealed class EditorPrefs
    {
        internal static readonly Dictionary<string, object> values = new Dictionary<string, object>();

        public static bool GetBool(string key, bool defaultValue) => (bool)values.GetValueOrDefault(key, defaultValue);
        public static void SetBool(string key, bool value) => values[key] = value;
    }

    public sealed class SessionState
    {
        public static int GetInt(string key, int defaultValue) => (int)EditorPrefs.values.GetValueOrDefault(key, defaultValue);
        public static void SetInt(string key, int value) => EditorPrefs.values[key] = value;
    }

    public sealed class Handles
    {
        public static Vector3 PositionHandle(Vector3 position, Quaternion rotation) => position;
    }
}

namespace UnityEditor.Overlays
{
    public class OverlayAttribute : Attribute
    {
        public OverlayAttribute(Type editorWindowType, string id, string displayName, bool defaultDisplay = false) { }
    }

    public abstract class IMGUIOverlay
    {
        public abstract void OnGUI();
    }
}

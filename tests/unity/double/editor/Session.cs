using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityDouble
{
    /// <summary>The editor's own work: Play mode and script reloads, in the order that Unity's manual gives. Only tests name it.</summary>
    public static class Session
    {
        const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        static readonly Dictionary<Object, Object> backups = new Dictionary<Object, Object>();
        static Type[] types;
        static GameObject[] editedRoots;
        static bool isSceneReloaded;

        /// <summary>Starts the editor on an empty project with these scripts.</summary>
        public static void Open(params Assembly[] scripts)
        {
            Stop();
            types = scripts.SelectMany(assembly => assembly.GetTypes()).ToArray();
            Engine.Roots.ToList().ForEach(Engine.DestroyNow);
            Engine.ScriptableObjects.ForEach(Engine.DestroyNow);
            Engine.ScriptableObjects.Clear();
            Engine.Assets.Clear();
            Undo.steps.Clear();
            ReloadScripts();
        }

        public static void Play(bool reloadDomain = true, bool reloadScene = true)
        {
            EditorApplication.Announce(PlayModeStateChange.ExitingEditMode);
            if (reloadDomain) ReloadScripts();
            (editedRoots, isSceneReloaded) = (Engine.Roots.ToArray(), reloadScene);
            backups.Clear();
            GameObject[] copies = editedRoots.Select(root => Serializer.Clone(root, backups, false)).ToArray();
            Serializer.Fill(backups);
            if (reloadScene) SetRoots(copies);
            (Application.isPlaying, Time.time, Time.timeScale, Time.captureDeltaTime) = (true, 0, 1, 0);
            Initialise(RuntimeInitializeLoadType.SubsystemRegistration);
            Initialise(RuntimeInitializeLoadType.BeforeSceneLoad);
            Physics.SyncTransforms();
            foreach (MonoBehaviour script in Engine.InOrder(Engine.All<MonoBehaviour>())) Engine.Refresh(script);
            Initialise(RuntimeInitializeLoadType.AfterSceneLoad);
            EditorApplication.Announce(PlayModeStateChange.EnteredPlayMode);
        }

        /// <summary>Leaving Play mode never reloads the domain.</summary>
        public static void Stop()
        {
            if (!Application.isPlaying) return;
            EditorApplication.Announce(PlayModeStateChange.ExitingPlayMode);
            Application.Quit();
            Engine.StopCoroutines();
            if (isSceneReloaded) Engine.Roots.ToList().ForEach(Engine.DestroyNow);
            else
            {
                // The same objects serve on, and only what is serialised is put back.
                foreach (MonoBehaviour script in Engine.All<MonoBehaviour>().ToArray()) Engine.End(script);
                Engine.Roots.Except(editedRoots).ToList().ForEach(Engine.DestroyNow);
                Serializer.Fill(backups.ToDictionary(pair => pair.Value, pair => pair.Key));
            }
            SetRoots(editedRoots);
            Application.isPlaying = false;
            EditorApplication.Announce(PlayModeStateChange.EnteredEditMode);
        }

        /// <summary>
        /// As after a recompile, in either mode. Statics start afresh, and each script keeps only the fields that
        /// Unity would, private ones among them. It gets OnDisable and OnEnable, but no Awake or Start.
        /// </summary>
        public static void ReloadScripts()
        {
            AssemblyReloadEvents.Announce();
            MonoBehaviour[] scripts = Engine.All<MonoBehaviour>().ToArray();
            MonoBehaviour[] running = scripts.Where(script => script.isRunning).ToArray();
            foreach (MonoBehaviour script in running) Engine.SetRunning(script, false);
            Engine.StopCoroutines();
            Engine.Loop = Engine.DefaultLoop();
            Application.DropListeners();
            EditorApplication.DropListeners();

            foreach (Type type in types.Where(type => !type.ContainsGenericParameters && !type.Name.StartsWith("<")))
            {
                foreach (FieldInfo field in type.GetFields(Statics).Where(field => !field.IsLiteral && !field.IsInitOnly)) field.SetValue(null, null);
                type.TypeInitializer?.Invoke(null, null);
            }
            foreach (Object kept in scripts.Concat<Object>(Engine.ScriptableObjects.Where(scriptable => scriptable != null)).ToArray())
            {
                Object fresh = Engine.Construct(kept.GetType());
                Serializer.Copy(kept, fresh, null, true);
                foreach (FieldInfo field in Serializer.AllFields(kept.GetType()).Where(field => field.DeclaringType.Assembly != typeof(Object).Assembly))
                    field.SetValue(kept, field.GetValue(fresh));
                fresh.destroyed = true;
                Engine.Send(kept, "OnValidate");
            }
            foreach (MethodInfo method in Marked<InitializeOnLoadMethodAttribute>(_ => true)) method.Invoke(null, null);
            foreach (MonoBehaviour script in Engine.InOrder(running)) Engine.SetRunning(script, true);
        }

        public static void Tick() => EditorApplication.update?.Invoke();

        public static void ChooseMenu(string path)
        {
            if (Marked<MenuItem>(item => item.menuItem == path && item.validate).Any(check => !(bool)check.Invoke(null, null)))
                throw new InvalidOperationException($"{path} is greyed out.");
            Marked<MenuItem>(item => item.menuItem == path && !item.validate).Single().Invoke(null, null);
        }

        /// <summary>Draws a component's inspector, presses a button in it, and returns what it shows.</summary>
        public static string Inspect(Component component, string button = null)
        {
            Type type = types.SingleOrDefault(candidate => candidate.GetCustomAttribute<CustomEditor>()?.inspected == component.GetType()) ?? typeof(Editor);
            var editor = (Editor)Engine.Construct(type);
            editor.targets = new Object[] { component };
            Engine.Shown.Clear();
            Engine.PressedButton = button;
            editor.OnInspectorGUI();
            Engine.PressedButton = null;
            Engine.Send(editor, "OnSceneGUI");
            editor.destroyed = true;
            return EditorGUI.depth == 0 ? string.Join("\n", Engine.Shown) : throw new InvalidOperationException("A Begin has no End.");
        }

        /// <summary>Draws a component's gizmos into <see cref="Engine.Lines"/>.</summary>
        public static void DrawGizmos(Component component)
        {
            foreach (MethodInfo method in Marked<DrawGizmo>(_ => true).Where(method => method.GetParameters()[0].ParameterType == component.GetType()))
                method.Invoke(null, new object[] { component, GizmoType.Selected });
        }

        internal static PropertyDrawer DrawerOf(FieldInfo field) => types
            .Where(type => type.GetCustomAttribute<CustomPropertyDrawer>() is CustomPropertyDrawer drawer && field.IsDefined(drawer.drawn))
            .Select(type => (PropertyDrawer)Activator.CreateInstance(type)).SingleOrDefault();

        static void SetRoots(GameObject[] roots)
        {
            Engine.Roots.Clear();
            Engine.Roots.AddRange(roots);
        }

        static void Initialise(RuntimeInitializeLoadType moment)
        {
            foreach (MethodInfo method in Marked<RuntimeInitializeOnLoadMethodAttribute>(mark => mark.loadType == moment)) method.Invoke(null, null);
        }

        static IEnumerable<MethodInfo> Marked<T>(Func<T, bool> fits) where T : Attribute => Index<T>.Methods(types).Where(method => method.GetCustomAttributes<T>().Any(fits));

        static class Index<T>
        {
            static MethodInfo[] found;

            public static MethodInfo[] Methods(Type[] all) => found ??= all.SelectMany(type => type.GetMethods(Statics)).Where(method => method.IsDefined(typeof(T))).ToArray();
        }
    }
}

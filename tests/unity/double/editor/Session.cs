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
            EditorPrefs.values.Clear();
            AssetDatabase.folders.RemoveWhere(folder => folder != "Assets" && folder != "Assets/Scenes");
            (Engine.ScenePath, Engine.IsSceneDirty) = ("Assets/Scenes/Level.unity", false);
            Project.Clear();
            ReloadScripts();
        }

        /// <summary>The editor is idle and still has the old scripts, as when it is set not to reload them.</summary>
        public static void PostponeReload() => EditorApplication.isCompiling = false;

        public static void Play(bool reloadDomain = true, bool reloadScene = true)
        {
            EditorApplication.Announce(PlayModeStateChange.ExitingEditMode);
            if (reloadDomain) ReloadScripts();
            foreach (MonoBehaviour script in Engine.All<MonoBehaviour>().ToArray()) Engine.End(script);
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
            foreach (MonoBehaviour script in Engine.InOrder(Engine.All<MonoBehaviour>())) Engine.Refresh(script);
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
            EditorApplication.isCompiling = EditorUtility.scriptCompilationFailed = false;
            Application.DropListeners();
            EditorApplication.DropListeners();

            foreach (Type type in types.Where(type => !type.Name.StartsWith("<") && CanStartAfresh(type)))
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

        /// <summary>The old scripts stay loaded.</summary>
        public static void FailToCompile() => (EditorApplication.isCompiling, EditorUtility.scriptCompilationFailed) = (false, true);

        public static void Tick()
        {
            EditorApplication.update?.Invoke();
            EditorApplication.CallbackFunction delayed = EditorApplication.delayCall;
            EditorApplication.delayCall = null;
            delayed?.Invoke();
        }

        /// <summary>Runs what checks a build before it starts.</summary>
        public static void StartBuild(BuildTarget target)
        {
            foreach (Type type in types.Where(typeof(UnityEditor.Build.IPreprocessBuildWithReport).IsAssignableFrom))
                ((UnityEditor.Build.IPreprocessBuildWithReport)Activator.CreateInstance(type)).OnPreprocessBuild(
                    new UnityEditor.Build.Reporting.BuildReport { summary = new UnityEditor.Build.Reporting.BuildSummary { platform = target } });
        }

        /// <summary>Draws the window that was opened last, presses a button in it, and returns what it shows.</summary>
        public static string ShowWindow(string button = null) => Show(() => Engine.Send(EditorWindow.focused, "OnGUI"), button);

        public static void UpdateWindow() => Engine.Send(EditorWindow.focused, "OnInspectorUpdate");

        public static void CloseWindow()
        {
            Engine.Send(EditorWindow.focused, "OnDisable");
            EditorWindow.focused.Close();
        }

        /// <summary>Gives a text asset new contents, as when its file is saved.</summary>
        public static void Reimport(string path, string text)
        {
            ((TextAsset)Engine.Assets[path]).text = text;
            object[] lists = { new[] { path }, new string[0], new string[0], new string[0] };
            foreach (Type type in types.Where(type => type.IsSubclassOf(typeof(AssetPostprocessor))))
                type.GetMethod("OnPostprocessAllAssets", Statics)?.Invoke(null, lists);
        }

        public static string ShowOverlay(string button = null) =>
            Show(((UnityEditor.Overlays.IMGUIOverlay)Activator.CreateInstance(types.Single(type => type.IsDefined(typeof(UnityEditor.Overlays.OverlayAttribute))))).OnGUI, button);

        static string Show(Action draw, string button)
        {
            Engine.Shown.Clear();
            Engine.PressedButton = button;
            draw();
            Engine.PressedButton = null;
            return EditorGUI.depth == 0 ? string.Join("\n", Engine.Shown) : throw new InvalidOperationException("A Begin has no End.");
        }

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
            string shown = Show(editor.OnInspectorGUI, button);
            Engine.Send(editor, "OnSceneGUI");
            editor.destroyed = true;
            return shown;
        }

        /// <summary>Draws a component's gizmos into <see cref="Engine.Lines"/>.</summary>
        public static void DrawGizmos(Component component, bool isSelected = true)
        {
            GizmoType state = isSelected ? GizmoType.Selected | GizmoType.Active | GizmoType.InSelectionHierarchy : GizmoType.NonSelected | GizmoType.NotInSelectionHierarchy;
            foreach (MethodInfo method in Marked<DrawGizmo>(mark => (mark.drawOptions & state) != 0).Where(method => method.GetParameters()[0].ParameterType == component.GetType()))
                method.Invoke(null, new object[] { component, state });
        }

        internal static PropertyDrawer DrawerOf(FieldInfo field)
        {
            Type type = types.SingleOrDefault(candidate => candidate.GetCustomAttribute<CustomPropertyDrawer>() is CustomPropertyDrawer mark && field.IsDefined(mark.drawn));
            if (type == null) return null;
            var drawer = (PropertyDrawer)Activator.CreateInstance(type);
            drawer.attribute = (PropertyAttribute)field.GetCustomAttribute(type.GetCustomAttribute<CustomPropertyDrawer>().drawn);
            return drawer;
        }

        // Reflection cannot find the statics of a generic class, so those of the class round it must stay in step with them.
        static bool CanStartAfresh(Type type) => !type.ContainsGenericParameters && !type.GetNestedTypes(BindingFlags.NonPublic)
            .Any(nested => nested.ContainsGenericParameters && !nested.Name.StartsWith("<") && nested.GetFields(Statics).Length > 0);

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

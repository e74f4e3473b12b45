using System;
using System.Collections.Generic;
using System.Linq;
using UnityDouble;

namespace UnityEngine
{
    public enum LogType { Error, Assert, Warning, Log, Exception }

    public class Debug
    {
        public static void Log(object message) => Engine.Log.Add((LogType.Log, $"{message}"));
        public static void Log(object message, Object context) => Log(message);
        public static void LogWarning(object message) => Engine.Log.Add((LogType.Warning, $"{message}"));
        public static void LogWarning(object message, Object context) => LogWarning(message);
        public static void LogError(object message) => Engine.Log.Add((LogType.Error, $"{message}"));
        public static void LogError(object message, Object context) => LogError(message);
        public static void LogException(Exception exception) => Engine.Log.Add((LogType.Exception, $"{exception}"));
        public static void LogException(Exception exception, Object context) => LogException(exception);
    }

    public class Application
    {
        public static event Action quitting;

        public static bool isPlaying { get; internal set; }
        public static string dataPath { get; } = System.IO.Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "project", "Assets");

        internal static void Quit() => quitting?.Invoke();
        internal static void DropListeners() => quitting = null;
    }

    public class Time
    {
        public static float time { get; internal set; }
        public static float deltaTime { get; internal set; }
        public static float fixedDeltaTime { get; set; } = 0.02f;
        public static float timeScale { get; set; } = 1;
        public static float captureDeltaTime { get; set; }
        public static int frameCount { get; internal set; }
    }

    public sealed class Resources
    {
        public static T Load<T>(string path) where T : Object
        {
            if (Engine.IsConstructing) throw new UnityException("Resources.Load may not be called from a constructor or field initialiser.");
            return Engine.Assets.FirstOrDefault(asset => asset.Key.EndsWith($"/Resources/{path}.asset")).Value as T;
        }
    }

    public static class Random
    {
        static readonly System.Random source = new System.Random(1);

        public static Vector3 insideUnitSphere => Vector3.ClampMagnitude(new Vector3(Range(-1f, 1f), Range(-1f, 1f), Range(-1f, 1f)), 1);

        public static float Range(float minInclusive, float maxInclusive) => minInclusive + (float)source.NextDouble() * (maxInclusive - minInclusive);
    }

    public class Input
    {
        public static Vector3 mousePosition => Engine.Click ?? Vector3.zero;

        public static bool GetMouseButtonDown(int button) => button == 0 && Engine.Click.HasValue;
    }

    public enum EventType { MouseDown = 0, Repaint = 7 }

    public sealed class Event
    {
        public static Event current { get; } = new Event();
#if ENABLE_LEGACY_INPUT_MANAGER
        public EventType type => Engine.Click.HasValue ? EventType.MouseDown : EventType.Repaint;
#else
        public EventType type => EventType.Repaint;
#endif

        // GUI space has y down.
        public Vector2 mousePosition => new Vector2(Input.mousePosition.x, Screen.height - Input.mousePosition.y);
    }

    public sealed class Screen
    {
        public static int width => 800;
        public static int height => 800;
    }

    /// <summary>A square view of 60 degrees.</summary>
    public sealed class Camera : Behaviour
    {
        static readonly float Focus = Screen.height / 2 / (float)Math.Tan(Math.PI / 6);

        public static Camera main => Engine.All<Camera>().FirstOrDefault();

        public Ray ScreenPointToRay(Vector3 pos) =>
            new Ray(transform.position, transform.rotation * new Vector3(pos.x - Screen.width / 2, pos.y - Screen.height / 2, Focus));

        public Vector3 WorldToScreenPoint(Vector3 position)
        {
            Vector3 local = transform.InverseTransformPoint(position);
            return new Vector3(local.x * Focus / local.z + Screen.width / 2, local.y * Focus / local.z + Screen.height / 2, local.z);
        }
    }

    /// <summary>Plays one clip, whose root goes forward at the parameter "Speed".</summary>
    public class Animator : Behaviour
    {
        float speedParameter;

        public Vector3 deltaPosition => transform.forward * (speedParameter * Time.deltaTime);
        public Vector3 rootPosition => transform.position + deltaPosition;

        /// <summary>The CRC-32 of the name.</summary>
        public static int StringToHash(string name) => (int)~name.Aggregate(~0u, (sum, letter) =>
            Enumerable.Range(0, 8).Aggregate(sum ^ letter, (bits, _) => bits >> 1 ^ (bits & 1) * 0xEDB88320));

        public void SetFloat(string name, float value) => speedParameter = name == "Speed" ? value : speedParameter;
    }

    public sealed class Gizmos
    {
        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; } = Matrix4x4.identity;

        public static void DrawLine(Vector3 from, Vector3 to) => Engine.Lines.Add((matrix.MultiplyPoint3x4(from), matrix.MultiplyPoint3x4(to), color));

        public static void DrawWireCube(Vector3 center, Vector3 size)
        {
            for (int corner = 0; corner < 8; corner++)
                foreach (int bit in new[] { 1, 2, 4 }.Where(bit => (corner & bit) == 0))
                    DrawLine(center + Vector3.Scale(Mesh.CubeCorner(corner), size), center + Vector3.Scale(Mesh.CubeCorner(corner | bit), size));
        }

        public static void DrawMesh(Mesh mesh)
        {
            if (!Object.Alive(mesh).hasNormals) Debug.LogError("Gizmos.DrawMesh needs positions and normals.");
            Engine.MeshesDrawn.Add(mesh);
        }
    }

    public class GUIContent
    {
        public GUIContent(string text) => this.text = text;

        public static GUIContent none { get; } = new GUIContent("");
        public string text { get; set; }
    }

    public class GUIUtility
    {
        public static string systemCopyBuffer { get; set; }
    }

    public sealed class GUILayoutOption { }

    public sealed class GUIStyle { }

    public class GUI
    {
        public static Color color { get; set; } = Color.white;
    }

    public class GUILayout
    {
        internal static bool isDisabled;

        public static void Label(string text, params GUILayoutOption[] options) => Engine.Shown.Add(text);

        public static void Label(string text, GUIStyle style, params GUILayoutOption[] options) => Label(text);
        public static bool Button(string text, GUIStyle style, params GUILayoutOption[] options) => Button(text);
        public static GUILayoutOption Width(float width) => null;

        public static bool Button(string text, params GUILayoutOption[] options)
        {
            Label(text);
            return Engine.PressedButton == text && !isDisabled;
        }
    }
}

namespace UnityEngine.SceneManagement
{
    /// <summary>The double has one scene, besides one for each prefab whose contents are loaded.</summary>
    public struct Scene
    {
        internal GameObject preview;

        public bool isLoaded => true;
        public bool isDirty => Engine.IsSceneDirty;
        public string path => preview is null ? Engine.ScenePath : "";

        public static bool operator ==(Scene lhs, Scene rhs) => ReferenceEquals(lhs.preview, rhs.preview);
        public static bool operator !=(Scene lhs, Scene rhs) => !(lhs == rhs);
        public override bool Equals(object other) => other is Scene scene && this == scene;
        public override int GetHashCode() => 0;
        public bool IsValid() => true;
        public GameObject[] GetRootGameObjects() => preview is null ? Engine.Roots.ToArray() : new[] { preview };
    }

    public class SceneManager
    {
        public static int sceneCount => 1;

        public static Scene GetSceneAt(int index) => default;
        public static Scene GetActiveScene() => default;
    }
}

namespace UnityEngine.LowLevel
{
    public struct PlayerLoopSystem
    {
        public Type type;
        public PlayerLoopSystem[] subSystemList;
        public UpdateFunction updateDelegate;

        public delegate void UpdateFunction();
    }

    /// <summary>Both calls copy. A loop that is set runs from the next frame, and outlasts Play mode.</summary>
    public class PlayerLoop
    {
        public static PlayerLoopSystem GetDefaultPlayerLoop() => Engine.DefaultLoop();
        public static PlayerLoopSystem GetCurrentPlayerLoop() => Copy(Engine.Loop);
        public static void SetPlayerLoop(PlayerLoopSystem loop) => Engine.Loop = Copy(loop);

        static PlayerLoopSystem Copy(PlayerLoopSystem system)
        {
            system.subSystemList = system.subSystemList?.Select(Copy).ToArray();
            return system;
        }
    }
}

namespace UnityEngine.PlayerLoop
{
    public struct FixedUpdate
    {
        public struct ScriptRunBehaviourFixedUpdate { }
        public struct PhysicsFixedUpdate { }
    }

    public struct PreUpdate
    {
        public struct AIUpdate { }
    }

    public struct Update
    {
        public struct ScriptRunBehaviourUpdate { }
        public struct ScriptRunDelayedDynamicFrameRate { }
    }

    public struct PreLateUpdate
    {
        public struct DirectorUpdateAnimationEnd { }
        public struct ScriptRunBehaviourLateUpdate { }
    }
}

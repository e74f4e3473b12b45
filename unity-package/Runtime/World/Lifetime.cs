using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.LowLevel;
using UnityEngine.PlayerLoop;
#if UNITY_EDITOR
using UnityEditor;
#endif

namespace Wayfold.Unity
{
    /// <summary>
    /// Ties the world to Unity's frame and to the start and end of play. The editor never unloads a native
    /// library, so every world must be closed before the scripts that know of it go.
    /// </summary>
    internal static class Lifetime
    {
        private static bool isHooked;

        private struct WayfoldStep { }

        /// <summary>The game is quitting or scripts are reloading, and no world may open.</summary>
        public static bool IsEnding { get; private set; }

        /// <summary>Components that are being disabled will be enabled again, and should keep their orders.</summary>
        public static bool IsReloading { get; private set; }

        public static void Begin()
        {
            if (isHooked || IsEnding || !Application.isPlaying)
            {
                return;
            }
            isHooked = true;
            Application.quitting += End;
            EditLoop(true);
        }

        // With domain reload off, statics outlast Play mode.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Reset()
        {
            End();
            WayfoldWorld.EndSession();
            IsEnding = false;
        }

        // A change to the loop takes effect in the next frame, so it is made before the first.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        private static void BeginEarly() => Begin();

        private static void End()
        {
            IsEnding = true;
            WayfoldWorld.Close();
            if (Helpers.Take(ref isHooked))
            {
                Application.quitting -= End;
                EditLoop(false);
            }
        }

#if UNITY_EDITOR
        [InitializeOnLoadMethod]
        private static void WatchEditor()
        {
            AssemblyReloadEvents.beforeAssemblyReload += () =>
            {
                IsReloading = true;
                End();
            };
            EditorApplication.quitting += End;
            EditorApplication.playModeStateChanged += change =>
            {
                if (change == PlayModeStateChange.EnteredEditMode || change == PlayModeStateChange.ExitingEditMode)
                {
                    Reset();
                }
            };
        }
#endif

        private static void OnFrame()
        {
            if (WayfoldSettings.current.stepMode == WayfoldStepMode.Frame)
            {
                WayfoldWorld.Step(Time.deltaTime);
            }
            else
            {
                WayfoldWorld.PassFrame();
            }
        }

        private static void OnFixedFrame()
        {
            if (WayfoldSettings.current.stepMode == WayfoldStepMode.Fixed)
            {
                WayfoldWorld.Step(Time.fixedDeltaTime);
            }
            WayfoldWorld.BeforePhysics(Time.fixedDeltaTime);
        }

        private static void EditLoop(bool isWanted)
        {
            PlayerLoopSystem loop = PlayerLoop.GetCurrentPlayerLoop();
            for (int index = 0; index < loop.subSystemList.Length; index++)
            {
                ref PlayerLoopSystem phase = ref loop.subSystemList[index];
                if (phase.type == typeof(PreUpdate))
                {
                    EditPhase(ref phase, isWanted, OnFrame, null);
                }
                else if (phase.type == typeof(FixedUpdate))
                {
                    EditPhase(ref phase, isWanted, OnFixedFrame, typeof(FixedUpdate.ScriptRunBehaviourFixedUpdate));
                }
            }
            PlayerLoop.SetPlayerLoop(loop);
        }

        private static void EditPhase(ref PlayerLoopSystem phase, bool isWanted, PlayerLoopSystem.UpdateFunction run, Type before)
        {
            var parts = new List<PlayerLoopSystem>(phase.subSystemList ?? Array.Empty<PlayerLoopSystem>());
            parts.RemoveAll(part => part.type == typeof(WayfoldStep));
            if (isWanted)
            {
                int place = before == null ? -1 : parts.FindIndex(part => part.type == before);
                parts.Insert(place < 0 ? parts.Count : place, new PlayerLoopSystem { type = typeof(WayfoldStep), updateDelegate = run });
            }
            phase.subSystemList = parts.ToArray();
        }
    }
}

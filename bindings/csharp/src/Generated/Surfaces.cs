// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>How a surface behaves. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SurfaceSettings
    {
        private int size;

        /// <summary>Where it stands. By default at the origin.</summary>
        public RigidPose Pose;

        private int automaticRebuild;

        /// <summary>
        /// If true, a step starts a rebuild when there are edits and none is running. Default
        /// true.
        /// </summary>
        public bool AutomaticRebuild
        {
            readonly get => automaticRebuild != 0;
            set => automaticRebuild = value ? 1 : 0;
        }

        /// <summary>Seconds ahead that its agents look for each other. Default 1.</summary>
        public float AvoidanceHorizon;

        /// <summary>
        /// The expansions after which a step starts no more searches. With 0, the default, a step
        /// spends what it takes for every agent to have its path within a second.
        /// </summary>
        public int PathBudget;
    }

    /// <summary>The state of a surface's navmeshes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SurfaceInfo
    {
        /// <summary>
        /// Zero before the first bake, and one more each time a build takes effect.
        /// </summary>
        public ulong Version;

        /// <summary>The number of its navmeshes.</summary>
        public int AgentTypes;

        private int isOutdated;

        /// <summary>If true, some edit has not taken effect yet.</summary>
        public bool IsOutdated
        {
            readonly get => isOutdated != 0;
            set => isOutdated = value ? 1 : 0;
        }

        /// <summary>
        /// The tiles that the last build baked or carved anew, for its first agent type.
        /// </summary>
        public int TilesRebuilt;

        /// <summary>
        /// How the last build in the background failed, or <c>Status.Ok</c>. After a failure,
        /// automatic rebuilds pause until the next edit.
        /// </summary>
        public Status Failure;
    }

    public sealed unsafe partial class World
    {
        /// <summary>Adds a surface with nothing on it.</summary>
        public Surface AddSurface(in SurfaceSettings settings)
        {
            SurfaceId surfaceValue = default;
            fixed (SurfaceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_surface_add(Id, settingsPointer, &surfaceValue), this);
            }
            return new Surface(this, surfaceValue);
        }

        /// <summary>Adds a surface with nothing on it.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Surface AddSurface()
            => AddSurface(Core.SurfaceSettings.Default);
    }

    public unsafe partial struct Surface
    {
        /// <summary>
        /// Removes a surface with its sources, obstacles, links, agents and blockers, and cancels
        /// its build.
        /// </summary>
        public void Remove()
        {
            Library.Check(Imports.wf_surface_remove(World.Id, Id), owner);
        }

        /// <summary>Reads a surface's settings.</summary>
        public SurfaceSettings GetSettings()
        {
            SurfaceSettings settingsValue = default;
            Library.Check(Imports.wf_surface_get_settings(World.Id, Id, &settingsValue, sizeof(SurfaceSettings)), owner);
            return settingsValue;
        }

        /// <summary>Changes a surface's settings.</summary>
        public void SetSettings(in SurfaceSettings settings)
        {
            fixed (SurfaceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_surface_set_settings(World.Id, Id, settingsPointer), owner);
            }
        }

        /// <summary>
        /// Moves a surface and everything on it. It costs nothing, so it may be done every frame.
        /// </summary>
        public void SetPose(in RigidPose pose)
        {
            fixed (RigidPose* posePointer = &pose)
            {
                Library.Check(Imports.wf_surface_set_pose(World.Id, Id, posePointer), owner);
            }
        }

        /// <summary>Reads the state of a surface's navmeshes.</summary>
        public SurfaceInfo GetInfo()
        {
            SurfaceInfo infoValue = default;
            Library.Check(Imports.wf_surface_get_info(World.Id, Id, &infoValue, sizeof(SurfaceInfo)), owner);
            return infoValue;
        }

        /// <summary>
        /// The message of <c>SurfaceInfo.Failure</c>, which is empty if there is none.
        /// </summary>
        public string GetFailure()
        {
            var textBytes = new ResultList<byte>(Utf8.Room);
            int count;
            string text;
            while (!TryGetFailure(textBytes.Room, out count))
            {
                Require.Grown(textBytes.Grow(count));
            }
            text = Utf8.Decode(textBytes.Fill(count));
            return text;
        }

        /// <summary>
        /// The message of <c>SurfaceInfo.Failure</c>, which is empty if there is none.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        private bool TryGetFailure(Span<byte> text, out int count)
        {
            count = 0;
            bool fitted;
            fixed (byte* textPointer = text)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_surface_get_failure(World.Id, Id, textPointer, text.Length, countPointer), owner);
            }
            return fitted;
        }
    }

    public unsafe partial struct SurfaceSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static SurfaceSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                SurfaceSettings settingsValue = default;
                Library.Check(Imports.wf_default_surface_settings(&settingsValue, sizeof(SurfaceSettings)));
                return settingsValue;
            }
        }
    }
}

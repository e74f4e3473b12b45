// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>A blocker's body. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct BlockerSettings
    {
        private int size;

        /// <summary>The middle of its base.</summary>
        public Vec3 Position;

        /// <summary>Metres per second. Each step moves it on by this. Default zero.</summary>
        public Vec3 Velocity;

        /// <summary>Metres. Default 0.5.</summary>
        public float Radius;

        /// <summary>Metres. Default 2.</summary>
        public float Height;

        /// <summary>
        /// The width of the ring round it that bodies and goals are also kept out of. Default 0.
        /// </summary>
        public float KeepOut;

        /// <summary>A bit for each avoidance layer that it is on. Default 1.</summary>
        public int Layers;
    }

    public unsafe partial struct Blocker
    {
        /// <summary>Moves or changes a blocker.</summary>
        public void SetSettings(in BlockerSettings settings)
        {
            fixed (BlockerSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_blocker_set_settings(World.Id, Id, settingsPointer), owner);
            }
        }

        /// <summary>Removes a blocker.</summary>
        public void Remove()
        {
            Library.Check(Imports.wf_blocker_remove(World.Id, Id), owner);
        }
    }

    public unsafe partial struct BlockerSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static BlockerSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                BlockerSettings settingsValue = default;
                Library.Check(Imports.wf_default_blocker_settings(&settingsValue, sizeof(BlockerSettings)));
                return settingsValue;
            }
        }
    }

    public unsafe partial struct Surface
    {
        /// <summary>Adds a blocker to a surface that has a navmesh.</summary>
        public Blocker AddBlocker(in BlockerSettings settings)
        {
            BlockerId blockerValue = default;
            fixed (BlockerSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_blocker_add(World.Id, Id, settingsPointer, &blockerValue), owner);
            }
            return new Blocker(owner, blockerValue);
        }

        /// <summary>Adds a blocker to a surface that has a navmesh.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Blocker AddBlocker()
            => AddBlocker(Core.BlockerSettings.Default);
    }
}

// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>How a piece lies in its level. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct PieceSettings
    {
        private int size;

        /// <summary>
        /// Places it in the world. It may be turned about its surface's up axis, but not tilted.
        /// </summary>
        public RigidPose Pose;

        /// <summary>
        /// The widest gap across which it joins other ground: from the edge of its floor if it was
        /// baked, and from its polygons if it was imported. Default 0.01.
        /// </summary>
        public float JoinDistance;
    }

    public unsafe partial struct Piece
    {
        /// <summary>
        /// Gives a piece a new pose in world space. Agents, links and obstacles on it stay behind.
        /// </summary>
        public void SetPose(in RigidPose pose)
        {
            fixed (RigidPose* posePointer = &pose)
            {
                Library.Check(Imports.wf_piece_set_pose(World.Id, Id, posePointer), owner);
            }
        }

        /// <summary>Removes a piece.</summary>
        public void Remove()
        {
            Library.Check(Imports.wf_piece_remove(World.Id, Id), owner);
        }
    }

    public unsafe partial struct PieceSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static PieceSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                PieceSettings settingsValue = default;
                Library.Check(Imports.wf_default_piece_settings(&settingsValue, sizeof(PieceSettings)));
                return settingsValue;
            }
        }
    }

    public unsafe partial struct Surface
    {
        /// <summary>Adds a piece, with one navmesh for each of the surface's agent types.</summary>
        public Piece AddPiece(ReadOnlySpan<Navmesh> navmeshes, in PieceSettings settings)
        {
            PieceId pieceValue = default;
            fixed (ulong* navmeshesPointer = NativeResource.BitsOf(navmeshes, nameof(navmeshes)))
            fixed (PieceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_piece_add(World.Id, Id, (NavmeshId*)navmeshesPointer, navmeshes.Length, settingsPointer, &pieceValue), owner);
            }
            NativeResource.KeepAlive(navmeshes);
            return new Piece(owner, pieceValue);
        }

        /// <summary>Adds a piece, with one navmesh for each of the surface's agent types.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Piece AddPiece(ReadOnlySpan<Navmesh> navmeshes)
            => AddPiece(navmeshes, Core.PieceSettings.Default);
    }
}

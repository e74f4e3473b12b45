using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Baked data that lies on another surface as a piece, with its generated links.</summary>
    internal sealed class PlacedPiece
    {
        /// <summary>Metres by which it must move on its surface for the ground to be built again.</summary>
        private const float LeastMove = 1e-3f;

        private readonly List<Link> links = new List<Link>();
        private Piece handle;
        private WayfoldSurface home;
        private WayfoldSurface lastHome;
        private List<BakedMesh> meshes;
        private float joinDistance;
        private Matrix4x4 anchor;
        private Bounds reach;

        /// <summary>Null unless it has been placed.</summary>
        public WayfoldSurface Home => home;

        /// <summary>The surface that it was last placed on.</summary>
        public WayfoldSurface LastHome => lastHome;

        public List<BakedMesh> Meshes => meshes;

        /// <summary>The box in that surface's space outside which nothing can be in the way of agents on it.</summary>
        public Bounds Reach => reach;

        public void Keep(Ledger ledger) => ledger.KeepList(links).Keep(ref handle).Keep(ref home).Keep(ref lastHome)
            .Keep(ref meshes).Keep(ref joinDistance).Keep(ref anchor).Keep(ref reach);

        /// <summary>Puts it where an object is, unless it lies there already. With a null surface it is removed.</summary>
        public void Place(WayfoldSurface surface, List<BakedMesh> baked, Transform place, float distance)
        {
            if (home == surface && meshes == baked && joinDistance == distance && !HasMoved(place))
            {
                return;
            }
            Remove();
            if (surface != null && surface.MakeRoomForPieces(baked))
            {
                // These are set first, so that a piece which is refused is not tried again until it changes.
                (home, lastHome, meshes, joinDistance) = (surface, surface, baked, distance);
                Add(place);
            }
        }

        public bool HasMoved(Transform place) => home != null && Helpers.Shift(PlaceOnSurface(place), anchor) > LeastMove;

        private Quaternion RotationOf(Transform place) => (place.rotation * home.Tilt).normalized;

        private Matrix4x4 PlaceOnSurface(Transform place) => home.ToLocal(Matrix4x4.TRS(place.position, RotationOf(place), Vector3.one));

        private void Add(Transform place)
        {
            home.FollowTransform();
            anchor = PlaceOnSurface(place);
            Quaternion rotation = RotationOf(place);
            var read = new List<Navmesh>();
            try
            {
                WayfoldSurface.ReadMeshes(meshes, read);
                PieceSettings settings = PieceSettings.Default;
                (settings.Pose, settings.JoinDistance) = (new RigidPose(place.position, rotation), joinDistance);
                handle = home.Handle.AddPiece(read.ToArray(), settings);
                reach = WayfoldSurface.ReachOf(read).PlacedBy(anchor);
            }
            finally
            {
                read.ForEach(mesh => mesh.Dispose());
            }
            foreach ((BakedLink link, int agentTypes) in WayfoldSurface.LinksOf(meshes))
            {
                links.Add(home.AddBakedLink(link, agentTypes, place.position + rotation * link.start, place.position + rotation * link.end));
            }
            home.NotePiece(reach);
        }

        /// <summary>Called before a surface goes, which takes its pieces along.</summary>
        public void LeaveSurface(WayfoldSurface leaving)
        {
            if (ReferenceEquals(home, leaving))
            {
                links.ForEach(LinkDirectory.Forget);
                Forget();
            }
        }

        public void Remove()
        {
            if (!handle.IsNull)
            {
                links.ForEach(LinkDirectory.Remove);
                handle.Remove();
                home.NoteChange();
            }
            Forget();
        }

        private void Forget()
        {
            links.Clear();
            (handle, home, meshes) = (default, null, null);
        }
    }
}

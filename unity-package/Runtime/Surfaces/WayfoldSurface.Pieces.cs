using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    public sealed partial class WayfoldSurface
    {
        /// <summary>Its own navmeshes, which are empty if it has only pieces; null if it has neither.</summary>
        internal List<BakedMesh> Ground => m_NavMeshData != null && m_NavMeshData.Meshes.Count > 0 ? m_NavMeshData.Meshes : emptyGround;

        /// <summary>
        /// Adds a baked navmesh at a pose in the world, as a new child with a <see cref="WayfoldPiece"/>. It joins the
        /// ground that its floor meets. Disable or destroy the piece to remove it.
        /// </summary>
        public WayfoldPiece AddPiece(WayfoldNavMeshData data, Vector3 position, Quaternion rotation)
        {
            var holder = new GameObject(data != null ? data.name : "Piece");
            holder.transform.SetParent(transform, false);
            holder.transform.SetPositionAndRotation(position, rotation);
            WayfoldPiece piece = holder.AddComponent<WayfoldPiece>();
            piece.navMeshData = data;
            return piece;
        }

        /// <summary>Without a navmesh of its own, it takes an empty one like a piece's. False if it is removed.</summary>
        internal bool MakeRoomForPieces(List<BakedMesh> model)
        {
            if (Ground == null && !isRemoved)
            {
                emptyGround = model.Select(own =>
                {
                    using Navmesh empty = EmptyNavmesh.Like(own);
                    return new BakedMesh { agentTypeID = own.agentTypeID, bytes = empty.ToBytes(), cellSize = own.cellSize };
                }).ToList();
                Load(false);
            }
            return IsLoaded;
        }

        internal void NotePiece(Bounds pieceReach)
        {
            Bounds before = reach;
            reachOfPieces = Around(pieceReach, reachOfPieces);
            reach = Around(reach, reachOfPieces);
            hasNewPieces = true;
            NoteChange();

            // Agents and links may have been waiting for this ground.
            WayfoldWorld.Tell(member => member.NoticePiece());
            if (!reach.Equals(before))
            {
                // Obstacles that were out of reach may stand on it.
                WayfoldWorld.Members(Stage.Fixtures).OfType<WayfoldObstacle>().ToList().ForEach(obstacle => obstacle.MarkStale());
            }
        }

        // Its pieces may be all the ground that it has, and wait for it.
        private void WakePieces()
        {
            if (!isRemoved)
            {
                WayfoldWorld.Members(Stage.Fixtures).OfType<WayfoldPiece>().ToList().ForEach(piece => piece.MarkStale());
            }
        }

        private static Bounds Around(Bounds box, Bounds? other)
        {
            if (other is Bounds second && box.size != Vector3.zero)
            {
                box.Encapsulate(second.min);
                box.Encapsulate(second.max);
                return box;
            }
            return other ?? box;
        }
    }
}

using System;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Wayfold.Unity
{
    // Navmeshes and links that belong to no scene, and stay until a script removes them.
    public static partial class WayfoldNavMesh
    {
        /// <summary>Adds a navmesh at its own position and rotation. It follows later updates of the data.</summary>
        public static WayfoldNavMeshDataInstance AddNavMeshData(WayfoldNavMeshData navMeshData) =>
            AddNavMeshData(navMeshData, navMeshData != null ? navMeshData.position : default, navMeshData != null ? navMeshData.rotation : default);

        /// <summary>Adds a navmesh with its origin at another position and rotation.</summary>
        public static WayfoldNavMeshDataInstance AddNavMeshData(WayfoldNavMeshData navMeshData, Vector3 position, Quaternion rotation)
        {
            if (navMeshData == null)
            {
                throw new ArgumentNullException(nameof(navMeshData));
            }
            var surface = Holders.Add<WayfoldSurface>("NavMesh", position, rotation);
            (surface.IsInstance, surface.navMeshData) = (true, navMeshData);
            surface.useGeometry = navMeshData.IsFlat ? WayfoldCollectGeometry.CollidersAndTilemaps2D : surface.useGeometry;
            return new WayfoldNavMeshDataInstance(surface);
        }

        /// <summary>Takes a navmesh out of the world, unless it has gone already.</summary>
        public static void RemoveNavMeshData(WayfoldNavMeshDataInstance handle)
        {
            if (handle.valid)
            {
                Holders.Remove(handle.surface);
            }
        }

        /// <summary>Removes every navmesh and link that scripts have added, and calls <see cref="WayfoldSurface.RemoveData"/> on each surface.</summary>
        public static void RemoveAllNavMeshData()
        {
            WayfoldSurface.activeSurfaces.ForEach(surface => surface.RemoveData());
            WayfoldWorld.Members(Stage.Fixtures).Concat(WayfoldWorld.Members(Stage.Surfaces)).Where(member => member?.IsInstance == true).ToList().ForEach(Holders.Remove);
        }

        /// <summary>Adds a link whose ends are in world space.</summary>
        public static WayfoldNavMeshLinkInstance AddLink(WayfoldNavMeshLinkData link) => AddLink(link, Vector3.zero, Quaternion.identity);

        /// <summary>Adds a link whose ends are relative to a position and a rotation.</summary>
        public static WayfoldNavMeshLinkInstance AddLink(WayfoldNavMeshLinkData link, Vector3 position, Quaternion rotation)
        {
            var made = Holders.Add<WayfoldLink>("Link", position, rotation);
            (made.IsInstance, made.startPoint, made.endPoint, made.width) = (true, link.startPosition, link.endPosition, link.width);
            (made.costModifier, made.bidirectional, made.area, made.agentTypeID) = (link.costModifier, link.bidirectional, link.area, link.agentTypeID);
            return new WayfoldNavMeshLinkInstance(made);
        }

        /// <summary>Takes a link out of the world, unless it has gone already.</summary>
        public static void RemoveLink(WayfoldNavMeshLinkInstance handle)
        {
            if (handle.valid)
            {
                Holders.Remove(handle.Link);
            }
        }

        /// <summary>Whether a link has been added and not removed.</summary>
        public static bool IsLinkValid(WayfoldNavMeshLinkInstance handle) => handle.valid;

        /// <summary>Whether a link can be crossed.</summary>
        public static bool IsLinkActive(WayfoldNavMeshLinkInstance handle) => handle.valid && handle.Link.activated;

        /// <summary>Opens or closes a link, at once.</summary>
        public static void SetLinkActive(WayfoldNavMeshLinkInstance handle, bool value)
        {
            if (handle.valid)
            {
                handle.Link.activated = value;
            }
        }

        /// <summary>Whether an agent is on a link.</summary>
        public static bool IsLinkOccupied(WayfoldNavMeshLinkInstance handle) => handle.valid && handle.Link.occupied;

        /// <summary>What <see cref="SetLinkOwner"/> was given.</summary>
        public static Object GetLinkOwner(WayfoldNavMeshLinkInstance handle) => handle.owner;

        /// <summary>Sets what agents on a link give as its owner.</summary>
        public static void SetLinkOwner(WayfoldNavMeshLinkInstance handle, Object owner) => handle.owner = owner;

        internal static void SetOwner(WayfoldBehaviour instance, Object owner)
        {
            if (instance is null)
            {
                Debug.LogError("An instance that has been removed, or was never added, cannot be given an owner.");
                return;
            }
            instance.Owner = owner;
        }
    }
}

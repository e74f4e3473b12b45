using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// Makes an object and its descendants block sight, muffle sound and give cover. Put one on the level's
    /// root, and one on each part that moves, such as a door. The geometry is read when it is enabled, and then
    /// moves as one with its transform.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Occluder")]
    [DisallowMultipleComponent]
    public sealed class WayfoldOccluder : WayfoldBehaviour
    {
        [SerializeField] private WayfoldCollectGeometry m_UseGeometry = WayfoldCollectGeometry.PhysicsColliders;
        [SerializeField] private LayerMask m_LayerMask = ~0;
        [Tooltip("The share of a noise that passes each of its walls.")]
        [SerializeField, Range(0, 1)] private float m_Transmission = 0.5f;
        [Tooltip("Its meshes as they were when Bake was pressed, which then need no Read/Write.")]
        [SerializeField] private WayfoldOccluderData m_BakedMeshes;

        [NonSerialized] private Occluder handle;
        [NonSerialized] private Matrix4x4 fromFirstPlace;
        [NonSerialized] private Matrix4x4 place;

        /// <summary>What of each object blocks.</summary>
        public WayfoldCollectGeometry useGeometry { get => m_UseGeometry; set => Set(ref m_UseGeometry, value); }

        /// <summary>The layers that block.</summary>
        public LayerMask layerMask { get => m_LayerMask; set => Set(ref m_LayerMask, value); }

        /// <summary>The share of a noise that passes each of its walls, from 0 to 1.</summary>
        public float transmission { get => m_Transmission; set => Set(ref m_Transmission, value); }

        /// <summary>If there is one, it takes the place of the meshes under this object. Other shapes are still read from the scene.</summary>
        public WayfoldOccluderData bakedMeshes { get => m_BakedMeshes; set => Set(ref m_BakedMeshes, value); }

        internal override Stage Stage => Stage.Fixtures;

        /// <summary>Reads the geometry again, after some has been added, removed or moved within it.</summary>
        public void UpdateGeometry() => MarkStale();

        /// <summary>Whether any occluder lies between two points.</summary>
        public static bool Linecast(Vector3 start, Vector3 end) =>
            WayfoldWorld.Prepare() && !WayfoldWorld.Current.Query.Obstruction(start, end, ~0).Occluder.IsNull;

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref m_UseGeometry).Keep(ref m_LayerMask).Keep(ref m_Transmission).Keep(ref m_BakedMeshes).Keep(ref handle)
                .Keep(ref fromFirstPlace).Keep(ref place);

        internal override void Refresh()
        {
            Detach();
            bool isFlat = m_UseGeometry == WayfoldCollectGeometry.CollidersAndTilemaps2D;
            Matrix4x4 toWorld = isFlat ? Matrix4x4.TRS(transform.position, Helpers.IntoXY, Vector3.one) : Matrix4x4.identity;
            var solids = new SolidReader();
            var shapes = new List<Shape>();
            if (isFlat)
            {
                var flats = new FlatReader(toWorld);
                Visit((member, _) => shapes.AddRange(flats.ReadColliders(member, false)));
            }
            else
            {
                FindSources().FindAll(source => m_BakedMeshes == null || source.shape != WayfoldBuildSourceShape.Mesh).ForEach(source => solids.Read(source, shapes));
                shapes.AddRange(m_BakedMeshes != null ? m_BakedMeshes.ToShapes(transform) : Enumerable.Empty<Shape>());
            }
            if (solids.DescribeUnread("press Bake on the occluder in the editor") is string unread)
            {
                Debug.LogError($"WayfoldOccluder \"{name}\" blocks sight only with what it can read. {unread}", this);
            }
            else if (shapes.Count == 0)
            {
                Debug.LogWarning($"WayfoldOccluder \"{name}\" found no {m_UseGeometry} on its object or the descendants, so it blocks nothing.", this);
            }
            if (shapes.Count == 0)
            {
                return;
            }

            // The library makes an occluder from sources, which need a surface for that moment.
            Surface holder = WayfoldWorld.Current.AddSurface();
            try
            {
                OccluderSettings settings = OccluderSettings.Default;
                settings.Transmission = m_Transmission;

                // Outlines get walls along y, so they are given in their own plane, and the whole is laid in XY.
                shapes.ForEach(shape => shape.Placement = isFlat ? Matrix4x4.identity : shape.Placement);
                SourceId[] sources = shapes.Select(shape => shape.AddTo(holder).Id).ToArray();
                handle = holder.World.AddOccluderOfSources(default, sources, toWorld, settings);
                place = transform.localToWorldMatrix;
                fromFirstPlace = place.inverse * toWorld;
            }
            finally
            {
                holder.Remove();
            }
        }

        internal List<WayfoldBuildSource> FindSources()
        {
            var sources = new List<WayfoldBuildSource>();
            var finder = new SourceFinder(m_UseGeometry);
            Visit((member, markup) => finder.Find(member, markup, sources));
            return sources;
        }

        private void Visit(Action<GameObject, WayfoldBuildMarkup> visit)
        {
            bool IsLeftOut(GameObject member) => member != gameObject
                && (member.TryGetComponent(out WayfoldOccluder _) || member.TryGetComponent(out WayfoldAgent _)
                    || member.TryGetComponent(out WayfoldTarget _) || member.TryGetComponent(out WayfoldSensor _));

            new Collector { LayerMask = m_LayerMask, IsLeftOut = IsLeftOut }.Visit(new[] { gameObject }, visit);
        }

        internal override void BeforeStep(float seconds)
        {
            if (!handle.IsNull && !place.Equals(transform.localToWorldMatrix))
            {
                place = transform.localToWorldMatrix;
                handle.SetTransform(place * fromFirstPlace);
            }
        }

        internal override void Detach()
        {
            if (!handle.IsNull)
            {
                Helpers.Take(ref handle).Remove();
            }
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Chooses what a surface bakes, and gives each shape its area and role.</summary>
    internal static class Collector
    {
        /// <exception cref="InvalidOperationException">Something cannot be read. The message names it.</exception>
        public static List<Shape> Collect(WayfoldSurface surface, float margin)
        {
            var shapes = new List<Shape>();
            var solids = new SolidReader();
            var flats = surface.IsFlat ? new FlatReader(surface.navMeshToWorld) : null;
            if (surface.collectObjects == WayfoldCollectObjects.Volume)
            {
                solids.Within = new Bounds(surface.worldBounds.center, surface.worldBounds.size + Vector3.one * (2 * margin));
            }
            IEnumerable<GameObject> roots = surface.collectObjects == WayfoldCollectObjects.Children
                ? new[] { surface.gameObject }
                : SceneWalk.RootsAround(surface.gameObject);

            SceneWalk.Visit(roots, member => IsLeftOut(member, surface), (member, modifier) =>
            {
                if ((surface.layerMask.value & 1 << member.layer) == 0)
                {
                    return;
                }
                shapes.AddRange(member.GetComponents<WayfoldModifierVolume>().Where(volume => volume.enabled).Select(volume => Read(volume, surface, flats)));
                if (modifier?.ignoreFromBuild ?? surface.collectObjects == WayfoldCollectObjects.MarkedWithModifier)
                {
                    return;
                }
                bool hasArea = !(modifier is null) && modifier.overrideArea;
                int area = hasArea ? modifier.area : surface.defaultArea;
                if (surface.IsFlat)
                {
                    shapes.AddRange(flats.Read(member, area, hasArea));
                    return;
                }
                foreach (Shape shape in solids.Read(member, surface.useGeometry == WayfoldCollectGeometry.PhysicsColliders))
                {
                    bool isHollow = !(modifier is null) && modifier.hollow;
                    (shape.Area, shape.Role) = (area, area == WayfoldNavMesh.NotWalkable ? Role.Unwalkable : isHollow ? Role.Hollow : Role.Solid);
                    shapes.Add(shape);
                }
            });

            solids.RequireAllRead("bake in the editor");
            if (surface.IsFlat && !shapes.Any(shape => shape.Role == Role.Solid))
            {
                shapes.Insert(0, flats.ReadBox(surface));
            }

            // The library lets the later volume win, and Unity the higher area. The sort keeps the order of the rest.
            return shapes.OrderBy(shape => shape.Role == Role.AreaVolume ? shape.Area : -1).ToList();
        }

        public static Role RoleOfVolume(int area) => area == WayfoldNavMesh.NotWalkable ? Role.RemovalVolume : Role.AreaVolume;

        private static bool IsLeftOut(GameObject member, WayfoldSurface surface) =>
            (member.TryGetComponent(out WayfoldPiece _) && !surface.transform.IsChildOf(member.transform))
            || (surface.ignoreNavMeshAgent && (member.TryGetComponent(out WayfoldAgent _) || member.TryGetComponent(out WayfoldSteeringBody _)))
            || (surface.ignoreNavMeshObstacle && member.TryGetComponent(out WayfoldObstacle _));

        private static Shape Read(WayfoldModifierVolume volume, WayfoldSurface surface, FlatReader flats)
        {
            Matrix4x4 placement = volume.transform.localToWorldMatrix * Matrix4x4.Translate(volume.center);
            Shape shape = surface.IsFlat
                ? flats.Rectangle(volume, placement, volume.size)
                : new Shape { Owner = volume, Kind = ShapeKind.Cuboid, Placement = placement, Measures = volume.size.Abs() / 2 };
            (shape.Area, shape.Role) = (volume.area, RoleOfVolume(volume.area));
            return shape;
        }
    }
}

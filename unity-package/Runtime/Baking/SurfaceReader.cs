using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Reads from the scene what a surface bakes.</summary>
    internal static class SurfaceReader
    {
        /// <exception cref="InvalidOperationException">Something cannot be read. The message names it.</exception>
        public static BakeInput Read(WayfoldSurface surface)
        {
            List<WayfoldAgentType> types = surface.TypesToBake();
            var input = new BakeInput { Pose = surface.Pose, Settings = surface.SettingsToBake(types) };
            var solids = new SolidReader();
            if (surface.collectObjects == WayfoldCollectObjects.Volume)
            {
                solids.Within = new Bounds(surface.worldBounds.center, surface.worldBounds.size + Vector3.one * (2 * input.Margin(types)));
                input.Bounds = new Bounds(surface.center, surface.size.Abs());
            }
            GameObject[] roots = surface.collectObjects == WayfoldCollectObjects.Children
                ? new[] { surface.gameObject }
                : SceneWalk.RootsAround(surface.gameObject).ToArray();

            WayfoldBakeModifier[] modifiers = roots.SelectMany(root => root.GetComponentsInChildren<WayfoldBakeModifier>(false)).ToArray();
            string ViewOf(WayfoldAgentType type) => string.Concat(modifiers.Select(modifier => modifier.Applies(type.id) ? '1' : '0'));
            foreach (IGrouping<string, WayfoldAgentType> alike in types.GroupBy(ViewOf))
            {
                input.Groups.Add(new BakeInput.Group(alike.ToList(), Collect(surface, roots, alike.First().id, solids)));
            }
            solids.RequireAllRead("bake in the editor");
            return input.Groups.Count > 0 ? input : throw new InvalidOperationException("There are no agent types. Add one under Tools > Wayfold > Settings.");
        }

        private static List<Shape> Collect(WayfoldSurface surface, GameObject[] roots, int agentTypeID, SolidReader solids)
        {
            var shapes = new List<Shape>();
            var sources = new List<WayfoldBuildSource>();
            var finder = new SourceFinder(surface.useGeometry);
            FlatReader flats = surface.IsFlat ? new FlatReader(surface.navMeshToWorld) : null;
            var collector = new Collector { LayerMask = surface.layerMask, IsLeftOut = member => IsLeftOut(member, surface) };
            collector.Default = new WayfoldBuildMarkup
            {
                area = surface.defaultArea,
                generateLinks = surface.generateLinks,
                ignoreFromBuild = surface.collectObjects == WayfoldCollectObjects.MarkedWithModifier,
            };
            collector.MarkupOf = member => collector.Includes(member)
                ? member.GetComponents<WayfoldModifier>().LastOrDefault(modifier => modifier.Applies(agentTypeID))?.ToMarkup()
                : null;

            collector.Visit(roots, (member, markup) =>
            {
                shapes.AddRange(member.GetComponents<WayfoldModifierVolume>().Where(volume => volume.Applies(agentTypeID)).Select(volume => Read(volume, flats)));
                if (markup.ignoreFromBuild || (surface.ignoreNavMeshObstacle && member.TryGetComponent(out WayfoldObstacle _)))
                {
                    return;
                }
                if (flats != null)
                {
                    shapes.AddRange(flats.Read(member, markup.area, markup.overrideArea));
                    return;
                }
                sources.Clear();
                finder.Find(member, markup, sources);
                sources.ForEach(source => solids.Read(source, shapes));
            });
            if (flats != null && !shapes.Any(shape => shape.Role == Role.Solid))
            {
                shapes.Insert(0, flats.ReadBox(surface));
            }
            return shapes;
        }

        private static bool IsLeftOut(GameObject member, WayfoldSurface surface) =>
            (member.TryGetComponent(out WayfoldPiece _) && !surface.transform.IsChildOf(member.transform))
            || (surface.ignoreNavMeshAgent && (member.TryGetComponent(out WayfoldAgent _) || member.TryGetComponent(out WayfoldSteeringBody _)));

        private static Shape Read(WayfoldModifierVolume volume, FlatReader flats)
        {
            Matrix4x4 placement = volume.transform.localToWorldMatrix * Matrix4x4.Translate(volume.center);
            Shape shape = flats != null
                ? flats.Rectangle(volume, placement, volume.size)
                : new Shape { Owner = volume, Kind = ShapeKind.Cuboid, Placement = placement, Measures = volume.size.Abs() / 2 };
            (shape.Area, shape.Role) = (volume.area, Shape.RoleOfVolume(volume.area));
            return shape;
        }
    }
}

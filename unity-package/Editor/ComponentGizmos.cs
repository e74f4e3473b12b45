using System;
using UnityEditor;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity.Editor
{
    internal static class ComponentGizmos
    {
        private const GizmoType Chosen = GizmoType.InSelectionHierarchy;

        private static readonly WayfoldPath path = new WayfoldPath();

        [DrawGizmo(Chosen | GizmoType.NotInSelectionHierarchy)]
        private static void Draw(WayfoldSurface surface, GizmoType type)
        {
            bool isChosen = (type & GizmoType.NotInSelectionHierarchy) == 0;
            if (isChosen || (NavMeshOverlay.ShowsAll && surface.IsEnrolled))
            {
                // Outside Play mode this brings the holes of obstacles up to date, if a query has opened the world. Once serves all.
                if (!Application.isPlaying && WayfoldWorld.Surfaces.IndexOf(surface) == 0)
                {
                    WayfoldWorld.PrepareQueries();
                }
                NavMeshPicture.Draw(surface);
            }
            if (isChosen && (surface.collectObjects == WayfoldCollectObjects.Volume || surface.IsFlat))
            {
                Gizmos.color = Color.white;
                Sketch.Box(Matrix4x4.TRS(surface.transform.position, surface.transform.rotation, Vector3.one), surface.center, surface.size);
            }
        }

        [DrawGizmo(Chosen)]
        private static void Draw(WayfoldAgent agent, GizmoType type)
        {
            Transform place = agent.transform;
            bool isFlat = agent.surface != null && agent.surface.IsFlat;
            var size = new Vector3(2 * agent.ScaledRadius, isFlat ? 0 : agent.ScaledHeight, 2 * agent.ScaledRadius);
            Vector3 middle = place.position + place.up * (isFlat ? 0 : size.y / 2 - agent.baseOffset * place.lossyScale.y);
            Gizmos.color = Color.green;
            Sketch.Cylinder(Matrix4x4.TRS(middle, place.rotation * Quaternion.Euler(isFlat ? 90 : 0, 0, 0), size));

            agent.GetPath(path);
            Gizmos.color = path.status == WayfoldPathStatus.PathComplete ? Color.cyan : Color.red;
            for (int index = 1; index < path.Corners.Length; index++)
            {
                Sketch.Arrow(path.Corners[index - 1], path.Corners[index], false);
            }
        }

        [DrawGizmo(Chosen)]
        private static void Draw(WayfoldObstacle obstacle, GizmoType type)
        {
            Gizmos.color = obstacle.carving ? Color.red : Color.yellow;
            if (obstacle.shape == WayfoldObstacleShape.Box)
            {
                Sketch.Box(obstacle.Placement, Vector3.zero, Vector3.one);
            }
            else
            {
                Sketch.Cylinder(obstacle.Placement);
            }
        }

        [DrawGizmo(Chosen | GizmoType.NotInSelectionHierarchy | GizmoType.Pickable)]
        private static void Draw(WayfoldLink link, GizmoType type)
        {
            bool isLoose = link.IsEnrolled && WayfoldWorld.isOpen && !link.isAttached;
            Gizmos.color = isLoose ? Color.red : link.activated && link.enabled ? NavMeshPicture.ColourOf(link.area) : Color.gray;
            Vector3 start = link.WorldStart, end = link.WorldEnd, side = Vector3.Cross(link.transform.up, end - start).normalized * (link.width / 2);
            Sketch.Arrow(start, end, link.bidirectional);
            Gizmos.DrawLine(start - side, start + side);
            Gizmos.DrawLine(end - side, end + side);
        }

        [DrawGizmo(Chosen)]
        private static void Draw(WayfoldModifierVolume volume, GizmoType type)
        {
            Gizmos.color = NavMeshPicture.ColourOf(volume.area);
            Sketch.Box(volume.transform.localToWorldMatrix, volume.center, volume.size);
        }

        [DrawGizmo(Chosen)]
        private static void Draw(WayfoldSteeringGroup group, GizmoType type) => Sketch.Show(group.Draw(Sketch.Lines));

        [DrawGizmo(Chosen)]
        private static void Draw(WayfoldFootprint footprint, GizmoType type)
        {
            Gizmos.color = footprint.cost == 0 ? Color.red : Color.yellow;
            Matrix4x4 placement = footprint.Placement(WayfoldWorld.IsFlat) * Matrix4x4.Scale(new Vector3(1, 0, 1));
            if (footprint.isRound)
            {
                Sketch.Cylinder(placement);
            }
            else
            {
                Sketch.Box(placement, Vector3.zero, Vector3.one);
            }
        }

        // The library draws a topic for the whole world, so only the active object asks for it.
        [DrawGizmo(GizmoType.Active)]
        private static void Draw(WayfoldGrid grid, GizmoType type) => Sketch.Show(Topic.GridCosts, Topic.Footprints);

        [DrawGizmo(GizmoType.Active)]
        private static void Draw(WayfoldFlowField field, GizmoType type)
        {
            Sketch.Show(Topic.Flow);
            Gizmos.color = Color.green;
            Span<Vector3> points = field.ReadPoints();
            for (int index = 1; index < points.Length && field.lane.Length > 0; index++)
            {
                Sketch.Arrow(points[index - 1], points[index], false);
            }
        }

        [DrawGizmo(GizmoType.Active)]
        private static void Draw(WayfoldSensor sensor, GizmoType type)
        {
            Sketch.Show(Topic.Cones, Topic.SightLines, Topic.Memories);
            if (!Application.isPlaying)
            {
                Transform place = sensor.head != null ? sensor.head : sensor.transform;
                Vector3 Rim(int step) => place.position + Quaternion.AngleAxis(sensor.fieldOfView * step / 16, place.up) * place.forward * sensor.range;
                Gizmos.color = Color.yellow;
                for (int step = -8; step <= 9; step++)
                {
                    Gizmos.DrawLine(step > -8 ? Rim(step - 1) : place.position, step < 9 ? Rim(step) : place.position);
                }
            }
        }

        [DrawGizmo(GizmoType.Active)]
        private static void Draw(WayfoldOccluder occluder, GizmoType type) => Sketch.Show(Topic.Occluders);

        [DrawGizmo(GizmoType.Active)]
        private static void Draw(WayfoldInfluenceMap map, GizmoType type) => Sketch.Show(Topic.Influence);

        [DrawGizmo(GizmoType.Active)]
        private static void Draw(WayfoldPositionQuery query, GizmoType type) => Sketch.Show(Topic.Scores);
    }
}

using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Turns the library's answers into those of Unity's navigation, for agents and the static class alike.</summary>
    internal static class MeshQueries
    {
        /// <summary>How far past an edge to look for the area behind it.</summary>
        private const float Peek = 0.02f;

        /// <summary>The points of the last path that was found.</summary>
        public static readonly ResultList<PathPoint> Points = new ResultList<PathPoint>();

        private static Queries Query => WayfoldWorld.Current.Query;

        /// <summary>In a 2D game depth only sorts sprites, so points of any depth count as in the plane.</summary>
        public static Vector3 InPlane(Vector3 point) => WayfoldWorld.IsFlat ? WayfoldWorld.Surfaces[0].InPlane(point) : point;

        /// <summary>The surface with ground nearest to a point, or null.</summary>
        public static WayfoldSurface Nearest(Vector3 point, in QuerySettings settings, out Vector3 ground)
        {
            ground = point;
            if (WayfoldWorld.Surfaces.Count == 0 || !point.IsUsable())
            {
                return null;
            }
            MeshPoint nearest = Query.NearestPoint(InPlane(point), settings, out Surface surface);
            ground = nearest.Found ? (Vector3)nearest.Position : point;
            return nearest.Found ? WayfoldWorld.SurfaceOf(surface) : null;
        }

        /// <summary>The surface for something that must be on one, however far from its ground.</summary>
        public static WayfoldSurface Home(Vector3 point, QuerySettings settings)
        {
            if (WayfoldWorld.Surfaces.Count == 1)
            {
                return WayfoldWorld.Surfaces[0];
            }
            WayfoldSurface near = Nearest(point, settings, out _);
            settings.Search.SnapDistance = Helpers.Largest / 1000;
            return near ?? Nearest(point, settings, out _);
        }

        /// <summary>The chosen surface if it has a navmesh, or with none chosen the nearest. The settings are tied to it.</summary>
        public static WayfoldSurface Home(WayfoldSurface chosen, Vector3 point, ref QuerySettings settings)
        {
            WayfoldSurface home = chosen == null ? Home(point, settings) : chosen.Host.IsLoaded ? chosen.Host : null;
            settings.Surface = home?.Handle ?? default;
            return home;
        }

        public static bool Sample(Vector3 source, float maxDistance, QuerySettings settings, out WayfoldHit hit)
        {
            hit = WayfoldHit.None;
            settings.Search.SnapDistance = Mathf.Min(Helpers.Largest, maxDistance);
            if (!(maxDistance >= 0) || Nearest(source, settings, out Vector3 ground) is null)
            {
                return false;
            }
            ground = Project(InPlane(source), settings) ?? ground;
            hit = new WayfoldHit
            {
                position = ground,
                distance = Vector3.Distance(InPlane(source), ground),
                mask = MaskAt(ground, settings),
                hit = true,
            };
            return true;
        }

        /// <summary>The nearest ground straight above or below a point on any surface, which Unity prefers to nearer ground beside it.</summary>
        public static Vector3? Project(Vector3 point, QuerySettings settings)
        {
            Vector3? best = null;
            foreach (WayfoldSurface surface in WayfoldWorld.Surfaces)
            {
                settings.Surface = surface.Handle;
                MeshPoint ground = Query.Ground(point, settings);
                if (ground.Found)
                {
                    (best, settings.Search.SnapDistance) = (ground.Position, Vector3.Distance(point, ground.Position));
                }
            }
            return best;
        }

        /// <summary>As in Unity, a ray that cannot start counts as blocked.</summary>
        public static bool Raycast(Vector3 source, Vector3 target, in QuerySettings settings, out WayfoldHit hit)
        {
            bool canStart = source.IsUsable() && target.IsUsable();
            hit = canStart ? ToHit(Query.Raycast(InPlane(source), target, settings), settings) : WayfoldHit.None;
            return hit.hit || float.IsInfinity(hit.distance);
        }

        public static bool FindEdge(Vector3 source, in QuerySettings settings, out WayfoldHit hit)
        {
            hit = source.IsUsable()
                ? ToHit(Query.NearestWall(InPlane(source), Helpers.Largest / 1000, settings), settings)
                : WayfoldHit.None;
            return hit.hit;
        }

        public static bool FindPath(Vector3 source, Vector3 target, in QuerySettings settings, WayfoldPath path)
        {
            path.ClearCorners();
            if (!source.IsUsable() || !target.IsUsable())
            {
                return false;
            }
            using var sample = Profiling.Path.Auto();
            return FillPath(Query.Path(InPlane(source), InPlane(target), settings, Points), path);
        }

        /// <summary>Gives a path the <see cref="Points"/> of a result. True if it is complete or partial.</summary>
        public static bool FillPath(in PathResult result, WayfoldPath path)
        {
            WayfoldPathStatus status = StatusOf(result.Status);
            Span<Vec3> corners = path.Begin(Points.Count, status);
            for (int index = 0; index < corners.Length; index++)
            {
                corners[index] = Points[index].Position;
                path.HasLinks |= Points[index].StartsLink;
            }
            return status != WayfoldPathStatus.PathInvalid;
        }

        private static WayfoldPathStatus StatusOf(PathStatus status) => status switch
        {
            PathStatus.Complete => WayfoldPathStatus.PathComplete,
            PathStatus.Unreachable => WayfoldPathStatus.PathPartial,
            PathStatus.BudgetExhausted => WayfoldPathStatus.PathPartial,
            _ => WayfoldPathStatus.PathInvalid,
        };

        public static int MaskAt(Vector3 point, in QuerySettings settings)
        {
            int area = Query.Area(point, settings);
            return area == Constants.None ? 0 : 1 << area;
        }

        public static WayfoldHit ToHit(in MeshHit found) => found.Found
            ? new WayfoldHit { position = found.Position, normal = found.Normal, distance = found.Distance, hit = found.Blocked }
            : WayfoldHit.None;

        private static WayfoldHit ToHit(in MeshHit found, QuerySettings settings)
        {
            WayfoldHit hit = ToHit(found);
            if (found.Blocked)
            {
                // Only closed ground can lie behind an edge.
                settings.Search.AreaMask = WayfoldNavMesh.Open(~settings.Search.AreaMask);
                settings.Search.SnapDistance = Peek;
            }
            hit.mask = found.Found && settings.Search.AreaMask != 0 ? MaskAt(hit.position, settings) : 0;
            return hit;
        }
    }
}

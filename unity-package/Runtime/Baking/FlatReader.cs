using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Reads 2D colliders and tilemaps as outlines and grids in a plane.</summary>
    internal sealed class FlatReader
    {
        /// <summary>Corners of each half of a round shape.</summary>
        private const int HalfTurnCorners = 8;

        /// <summary>The radius given to an edge that has none.</summary>
        private const float EdgeRadius = 0.005f;

        private readonly Matrix4x4 toWorld;
        private readonly Matrix4x4 toPlane;
        private readonly PhysicsShapeGroup2D group = new PhysicsShapeGroup2D();

        /// <param name="toWorld">Places the plane, whose own y is up.</param>
        public FlatReader(Matrix4x4 toWorld)
        {
            (this.toWorld, toPlane) = (toWorld, toWorld.inverse);

            // Physics hears of moved objects only at its next step.
            Physics2D.SyncTransforms();
        }

        public IEnumerable<Shape> Read(GameObject member, int area, bool hasOwnArea)
        {
            bool isWall = member.TryGetComponent(out TilemapCollider2D collider) && collider.enabled && !collider.isTrigger;
            if (!isWall && member.TryGetComponent(out Tilemap map) && map.enabled && ReadTiles(map) is Shape grid)
            {
                (grid.Area, grid.Role) = (area, area == WayfoldNavMesh.NotWalkable ? Role.RemovalVolume : Role.Solid);
                yield return grid;
            }
            foreach (Shape shape in ReadColliders(member, hasOwnArea))
            {
                (shape.Area, shape.Role) = (area, hasOwnArea ? Shape.RoleOfVolume(area) : Role.RemovalVolume);
                yield return shape;
            }
        }

        public IEnumerable<Shape> ReadColliders(GameObject member, bool withTriggers)
        {
            // Tiles get their shapes late in the frame in which they were set.
            if (member.TryGetComponent(out TilemapCollider2D tiles) && tiles.enabled)
            {
                tiles.ProcessTilemapChanges();
            }
            return member.GetComponents<Collider2D>().Where(collider => collider.enabled && (withTriggers || !collider.isTrigger)).SelectMany(ReadCollider);
        }

        /// <summary>The surface's own box as ground.</summary>
        public Shape ReadBox(WayfoldSurface surface)
        {
            Transform place = surface.transform;
            Shape box = Rectangle(surface, Matrix4x4.TRS(place.UnscaledPoint(surface.center), place.rotation, Vector3.one), surface.size);
            box.Area = surface.defaultArea;
            return box;
        }

        public Shape Rectangle(Component owner, Matrix4x4 placement, Vector3 size)
        {
            float x = size.x / 2, y = size.y / 2;
            return Outline(owner, placement, new[] { new Vector2(-x, -y), new Vector2(x, -y), new Vector2(x, y), new Vector2(-x, y) });
        }

        private Vector3 InPlane(Vector3 point)
        {
            Vector3 local = toPlane.MultiplyPoint3x4(point);
            return new Vector3(local.x, 0, local.z);
        }

        /// <summary>The first ring is the outline, and the rest are its holes.</summary>
        private Shape Outline(Component owner, Matrix4x4 placement, params Vector2[][] rings) => new Shape
        {
            Owner = owner,
            Kind = ShapeKind.Outline,
            Placement = toWorld,
            Rings = rings.SelectMany(ring => ring).Select(point => InPlane(placement.MultiplyPoint3x4(point))).Select(point => new Vec2(point.x, point.z)).ToArray(),
            Indices = Array.ConvertAll(rings, ring => ring.Length),
        };

        private IEnumerable<Shape> ReadCollider(Collider2D collider)
        {
            // A collider with no shapes leaves the last one's in the group.
            int count = collider.GetShapes(group);
            var loops = new List<Vector2[]>();
            for (int index = 0; index < count; index++)
            {
                PhysicsShape2D shape = group.GetShape(index);
                Vector2[] points = Enumerable.Range(0, shape.vertexCount).Select(vertex => group.GetShapeVertex(index, vertex)).ToArray();
                bool isPolygon = shape.shapeType == PhysicsShapeType2D.Polygon;

                // A composite gives only the rims of what it has merged, unless it is set to polygons.
                bool isLoop = !isPolygon && collider is CompositeCollider2D && points.Length >= 3;
                if (isPolygon)
                {
                    yield return Outline(collider, group.localToWorldMatrix, points);
                }
                else if (isLoop)
                {
                    loops.Add(points);
                }

                // Circles, capsules, edges and rounded boxes are all lines with a radius.
                int lines = isPolygon || isLoop ? (shape.radius > 0.02f ? points.Length : 0) : Mathf.Max(points.Length - 1, 1);
                for (int line = 0; line < lines; line++)
                {
                    IEnumerable<Vector2> ring = Stadium(points[line], points[(line + 1) % points.Length], Mathf.Max(shape.radius, EdgeRadius));
                    yield return Outline(collider, group.localToWorldMatrix, ring.ToArray());
                }
            }

            foreach (Vector2[][] rings in Loops.Nest(loops))
            {
                yield return Outline(collider, group.localToWorldMatrix, rings);
            }
        }

        /// <summary>A ring that holds every point within a radius of a line.</summary>
        private static IEnumerable<Vector2> Stadium(Vector2 start, Vector2 end, float radius)
        {
            int half = radius > EdgeRadius ? HalfTurnCorners : 2;
            float step = Mathf.PI / half, reach = radius / Mathf.Cos(step / 2);
            float first = Mathf.Atan2(end.y - start.y, end.x - start.x) - Mathf.PI / 2 + step / 2;
            for (int corner = 0; corner < 2 * half; corner++)
            {
                float angle = first + corner * step;
                yield return (corner < half ? end : start) + new Vector2(Mathf.Cos(angle), Mathf.Sin(angle)) * reach;
            }
        }

        private Shape ReadTiles(Tilemap map)
        {
            if (map.cellLayout == GridLayout.CellLayout.Hexagon)
            {
                throw new InvalidOperationException(
                    $"The tilemap \"{map.name}\" is hexagonal, and cannot be ground. Leave it out, and give its walls a collider.");
            }
            BoundsInt bounds = map.cellBounds;
            TileBase[] tiles = map.GetTilesBlock(bounds);
            if (!tiles.Any(tile => tile != null))
            {
                return null;
            }
            var cells = new byte[bounds.size.x * bounds.size.y];
            cells.AsSpan().Fill(Constants.BlockedCell);
            for (int index = 0; index < tiles.Length; index++)
            {
                if (tiles[index] != null)
                {
                    cells[index % cells.Length] = 0;
                }
            }

            // Measured across the whole map, so that rounding does not add up from cell to cell.
            Vector3 Corner(int x, int y) => InPlane(map.CellToWorld(new Vector3Int(bounds.position.x + x, bounds.position.y + y, 0)));
            Vector3 origin = Corner(0, 0);
            Vector3 column = (Corner(bounds.size.x, 0) - origin) / bounds.size.x, row = (Corner(0, bounds.size.y) - origin) / bounds.size.y;
            var inPlane = new Matrix4x4(column, Vector3.up, row, new Vector4(origin.x, 0, origin.z, 1));
            return new Shape { Owner = map, Kind = ShapeKind.Grid, Placement = toWorld * inPlane, Columns = bounds.size.x, Cells = cells };
        }
    }
}

using System;
using System.Linq;
using static Wayfold.Core.Tests.Yard;

namespace Wayfold.Core.Tests
{
    internal static class QueryTests
    {
        public static void APathGoesRoundTheEndOfAWall()
        {
            using var yard = new Yard(walled: true);
            var points = new ResultList<PathPoint>(1);
            PathResult path = yard.World.Query.Path(Ground(-5, 0), Ground(5, 0), points);
            Assert.Equal((PathStatus.Complete, points.Count), (path.Status, path.PointCount));
            Assert.Near(2 * Math.Sqrt(4 * 4 + 10.5 * 10.5) + 2, path.Length, 0.8);
            Assert.Near(Ground(5, 0), points[points.Count - 1].Position, 0.2f);
            Assert.Equal(
                path.Length, yard.World.Query.MeasurePath(Ground(-5, 0), Ground(5, 0), QuerySettings.Default).Length);
        }

        public static void AQueryAndAnAgentKeepMoreThanTheBakedRadius()
        {
            using var yard = new Yard(walled: true);
            QuerySettings wide = QuerySettings.Default;
            wide.Clearance = 3;
            Assert.True(yard.World.Query.MeasurePath(Ground(-5, 0), Ground(5, 0), wide).Length > 29, "it goes wide");
            AgentSettings giant = AgentSettings.Default;
            giant.Radius = 3;
            Assert.Near(Ground(-3.5f, 0), yard.Surface.AddAgent(Ground(-2, 0), giant).GetState().Position, 0.3f);
            giant.KeepsRadius = false;
            Assert.Near(Ground(-2, 0), yard.Surface.AddAgent(Ground(-2, 0), giant).GetState().Position, 0.1f);
        }

        public static void ABatchAJobAndSingleQueriesAgree()
        {
            using var yard = new Yard(walled: true, workerThreads: 1);
            Queries query = yard.World.Query;
            Segment[] segments = Enumerable.Range(0, 30).Select(
                z => new Segment(Ground(-5, z - 15), Ground(5, 3))).ToArray();
            PathResult[] batch = new PathResult[30], measured = new PathResult[30];
            var batchPoints = new ResultList<PathPoint>();
            query.Paths(segments, batch, batchPoints);
            query.MeasurePaths(segments, QuerySettings.Default, measured);
            using Job job = query.StartPaths(segments);
            job.Wait();
            ResultList<PathResult> paths = new();
            ResultList<PathPoint> points = new(), single = new();
            job.GetPaths(paths, points);
            for (int index = 0; index < segments.Length; index++)
            {
                Assert.Equal(
                    query.Path(segments[index].Start, segments[index].End, single).Length, measured[index].Length);
                Assert.Same(single.ToArray(), batch[index].PointsIn(batchPoints.AsSpan()).ToArray());
                Assert.Same(single.ToArray(), paths[index].PointsIn(points.AsSpan()).ToArray());
            }
        }

        public static void PointsAndRaysMeetTheWall()
        {
            using var yard = new Yard(walled: true);
            Queries query = yard.World.Query;
            QuerySettings settings = QuerySettings.Default;
            MeshHit hit = query.Raycast(Ground(-5, 0), Ground(5, 0), settings);
            Assert.True(hit.Found && hit.Blocked, "the ray is stopped");
            Assert.Near(Ground(-1, 0), hit.Position, 0.4f);
            Assert.Near(Ground(-1, 0), hit.Normal, 0.05f);
            Assert.Near(2, query.NearestWall(Ground(3, 0), 5, settings).Distance, 0.4);
            Assert.Near(Ground(-1, 3), query.MoveAlong(Ground(-3, 0), Ground(0, 3), settings).Position, 0.4f);
            Assert.Near(Ground(4, 4), query.Ground(new Vec3(4, 1, 4), settings).Position, 0.2f);
            Assert.Near(
                Ground(4, 4), query.NearestPoint(new Vec3(4, 1, 4), settings, out Surface surface).Position, 0.2f);
            Assert.Equal(yard.Surface, surface);
            Assert.True(!query.NearestPoint(Ground(90, 0), settings, out surface).Found && surface.IsNull,
                "far is off the mesh");
            Assert.Equal(
                (0, Constants.None), (query.Area(Ground(4, 4), settings), query.Area(Ground(90, 0), settings)));
        }

        public static void RandomPointsAdvanceTheCallersGeneratorAndRepeatFromASeed()
        {
            using var yard = new Yard();
            Queries query = yard.World.Query;
            RandomState first = new(7), second = new(7);
            var points = new MeshPoint[5];
            query.RandomPoints(ref first, points);
            Assert.Equal(5, points.Select(point => point.Position).Distinct().Count());
            Assert.Same(points, points.Select(_ => query.RandomPoint(ref second, QuerySettings.Default)).ToArray());
            Assert.Near(
                Ground(5, 5), query.RandomPointNear(Ground(5, 5), 2, ref first, QuerySettings.Default).Position, 2.1f);
        }

        public static void DebugShapesHaveTheirTopicsAndColours()
        {
            using var yard = new Yard();
            ResultList<DebugLine> lines = new(0);
            ResultList<DebugTriangle> triangles = new(0);
            yard.World.Draw(1 << (int)Topic.Walls | 1 << (int)Topic.Ground, 0, lines, triangles);
            Assert.Near(4 * 39, lines.ToArray().Sum(line => (line.End - line.Start).Length), 4);
            Assert.True(triangles.Count >= 2 && triangles[0].Topic == Topic.Ground, "the ground is drawn");
            Assert.True(lines[0].Colour.Opacity > 0, "walls can be seen");
        }
    }
}

using System.Linq;
using static Wayfold.Core.Tests.Yard;

namespace Wayfold.Core.Tests
{
    internal static class FlowTests
    {
        public static void AFieldLeadsRoundAFootprintUntilThatIsRemoved()
        {
            using var world = World.Create();
            CostGrid grid = OpenGrid(world, default);
            FlowField field = grid.AddField();
            Assert.Equal(FlowStatus.NotReady, field.Sample(Ground(-9.5f, 0.5f)).Status);
            Finish(field.StartToPoint(Ground(9.5f, 0.5f)));
            FlowSample open = field.Sample(Ground(-9.5f, 0.5f));
            Assert.Near(19, open.Cost, 0.2);
            Assert.Near(Ground(1, 0), open.Direction, 0.01f);

            FootprintShape wall = FootprintShape.Default;
            wall.HalfExtents = new Vec2(0.4f, 9.9f);
            Footprint footprint = grid.AddFootprint(wall);
            Assert.True(field.GetInfo().IsOutdated, "the field knows of the wall");
            Finish(field.StartRepair());
            Assert.True(field.Sample(Ground(-9.5f, 0.5f)).Cost > 26, "the way goes round");
            footprint.Remove();
            Finish(field.StartRepair());
            Assert.Equal(open.Cost, field.Sample(Ground(-9.5f, 0.5f)).Cost);
        }

        public static void ASampledGridFollowsItsNavmeshAndAFootprintIsCarved()
        {
            using var yard = new Yard();
            QuerySettings query = QuerySettings.Default;
            query.Surface = yard.Surface;
            CostGrid sampled = yard.World.AddGridFromNavmeshWithLayout(new CellLayout(Ground(-0.5f, -0.5f), 1, 1, 1), query);
            FootprintShape house = FootprintShape.Default;
            var cost = new byte[1];
            foreach (bool carves in new[] { false, true })
            {
                house.Carves = carves;
                OpenGrid(yard.World, yard.Surface).AddFootprint(house);
                yard.Surface.Rebuild();
                sampled.GetCosts(new CellRange(0, 0, 1, 1), cost);
                Assert.Equal(carves, cost[0] == 0);
            }
        }

        public static void CostsComeFromTilesRangesAndPolygons()
        {
            using var world = World.Create();
            var layout = new CellLayout(default, 1, 3, 2);
            CostGrid grid = world.AddGridFromTiles(default, layout, new[] { 0, 1, 0, 1, 0, 1 }, new byte[] { 4, 9 });
            grid.SetCosts(new CellRange(1, 1, 2, 1), new byte[] { 7, 8 });
            FootprintShape mud = FootprintShape.Default;
            (mud.Kind, mud.Cost) = (FootprintKind.Polygon, 50);
            grid.AddFootprint(mud, new[] { Ground(0.2f, 0.2f), Ground(0.8f, 0.2f), Ground(0.5f, 0.8f) });
            var costs = new byte[6];
            grid.GetCosts(new CellRange(0, 0, 3, 2), costs);
            Assert.Same(new byte[] { 50, 9, 4, 9, 7, 8 }, costs);
            Assert.Equal(layout, grid.GetLayout());
            Assert.Refused(Status.InvalidArgument, () => grid.GetCosts(new CellRange(0, 0, 3, 2), new byte[5]));
        }

        public static void UnitsSpawnBesideAProducerAndMarchAlongALane()
        {
            using var yard = new Yard();
            CostGrid grid = OpenGrid(yard.World, yard.Surface);
            FootprintShape barracks = FootprintShape.Default;
            (barracks.Centre, barracks.HalfExtents) = (Ground(-12, -12), new Vec2(2, 2));
            var starts = new Vec3[4];
            Assert.Near(Ground(0, 1), grid.AddFootprint(barracks).GetSpawnPositions(starts), 1e-4f);
            Assert.True(starts.All(start => start.Z >= -9.5f), "they stand in front of it");

            FlowField lane = grid.AddField();
            LaneSettings settings = LaneSettings.Default;
            settings.Firmness = 10;
            Finish(lane.StartAlongLane(new[] { Ground(-12, -8), Ground(-12, 10), Ground(10, 10) }, settings));
            var units = new AgentId[4];
            yard.Surface.AddAgents(starts, units);
            yard.World.Agents.FollowField(units, lane);
            var first = new Agent(yard.World, units[0]);
            yard.StepUntil(() => first.GetState().Position.X > -5, "it turns the corner");
            Assert.Near(10, first.GetState().Position.Z, 3.5);
            yard.StepUntil(first, AgentStatus.Arrived);
            Assert.Near(lane.GetGoals(new ResultList<Vec3>())[0], first.GetState().Position, 3);
        }

        public static void SamplingAFieldOnANavmeshAllocatesNothing()
        {
            using var yard = new Yard(walled: true);
            QuerySettings ground = QuerySettings.Default;
            ground.Surface = yard.Surface;
            FlowField field = yard.World.AddFieldOnNavmesh(ground);
            Finish(field.StartToPoint(Ground(5, 0)));
            Vec3[] positions = { Ground(-5, 0), Ground(90, 0) };
            var samples = new FlowSample[2];
            Assert.AllocatesNothing(100, _ => field.Sample(positions, samples));
            Assert.Same(new[] { FlowStatus.Following, FlowStatus.Outside }, samples.Select(sample => sample.Status));
            Assert.Near(yard.World.Query.MeasurePath(positions[0], Ground(5, 0), ground).Length, samples[0].Cost, 1);
        }

        private static void Finish(Job job)
        {
            using (job)
            {
                job.Wait();
            }
        }
    }
}

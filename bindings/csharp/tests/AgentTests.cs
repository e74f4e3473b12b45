using System;
using System.Linq;
using static Wayfold.Core.Tests.Yard;

namespace Wayfold.Core.Tests
{
    internal static class AgentTests
    {
        public static void AnAgentWalksRoundAWallAndReportsItsArrival()
        {
            using var yard = new Yard(walled: true);
            Agent agent = yard.Surface.AddAgent(Ground(-5, 0));
            agent.GoTo(Ground(5, 0));
            yard.StepUntil(agent, AgentStatus.Moving);
            Assert.Near(24.5, agent.GetRemainingDistance(), 1);
            Assert.True(agent.GetPath(new ResultList<Vec3>()).Length >= 4, "its path turns twice");
            var ahead = new Vec3[1];
            Assert.Equal(1, agent.GetPathAhead(ahead));
            Assert.Near(agent.GetPlan().NextCorner, ahead[0], 0.5f);
            yard.StepUntil(agent, AgentStatus.Arrived);
            WorldEvent arrival = yard.World.GetEvents(new ResultList<WorldEvent>()).ToArray().Single();
            Assert.Equal((agent.Id, EventKind.Arrived), (arrival.Agent, arrival.Kind));
            Assert.Near(Ground(5, 0), agent.GetState().Position, 0.3f);
            Assert.Equal(yard.Surface.Id, agent.GetState().Surface);
        }

        public static void AnAgentStopsResumesWarpsAndChases()
        {
            using var yard = new Yard();
            Agent agent = yard.Surface.AddAgent(Ground(0, 0));
            agent.FollowRoute(new[] { Ground(5, 0), Ground(5, 5) }, looped: false);
            agent.Stop();
            yard.StepUntil(agent, AgentStatus.Stopped);
            agent.Resume();
            yard.StepUntil(agent, AgentStatus.Arrived);
            Assert.Near(Ground(5, 5), agent.GetState().Position, 0.3f);
            agent.CancelOrder();
            agent.Warp(Ground(-9, 0));
            agent.SetPosition(Ground(-9, 1));
            agent.SetHeading(Ground(-2, 0));
            Assert.Near(Ground(-9, 1), agent.GetState().Position, 0.2f);
            Assert.Near(Ground(-1, 0), agent.GetState().Heading, 1e-4f);
            agent.ChaseAgent(yard.Surface.AddAgent(Ground(9, 9)));
            yard.StepUntil(() => (agent.GetState().Position - Ground(9, 9)).Length < 1.5f, "it catches up");
        }

        public static void AnOrderOutlastsItsAgentAndMotionIsMeasured()
        {
            using var yard = new Yard();
            AgentSettings settings = AgentSettings.Default;
            (settings.Reroutes, settings.Detail) = (false, Detail.Reduced);
            Agent first = yard.Surface.AddAgent(Ground(0, 0)), next = yard.Surface.AddAgent(Ground(-9, -9), settings);
            Assert.True(!next.GetSettings().Reroutes && next.GetSettings().Detail == Detail.Reduced, "the settings are kept");
            first.FollowRoute(new[] { Ground(2, 0), Ground(9, 0) }, looped: true);
            yard.StepUntil(() => first.GetOrder().Goal.X == 9, "it passes the first point");
            next.SetOrder(first.GetOrder(), first.GetRoute(new ResultList<Vec3>()));
            Assert.True(next.GetOrder().Looped && next.GetOrder().Goal.X == 9, "it goes on from there");

            Tracker tracker = default;
            for (int step = 0; step < 100; step++)
            {
                Vec3 target = Ground(0.06f * (step / 3), 9);
                next.ChasePosition(target);
                tracker.Update(target, 0.01f, 100);
                yard.World.Step(0.01f);
            }
            Assert.Near(Ground(2, 0), tracker.Velocity, 0.01f);
            Assert.Near(Ground(2, 0), next.GetOrder().Velocity, 0.01f);
            Assert.Near(next.GetState().Velocity, next.GetRealVelocity(), 1e-4f);
        }

        public static void TheGameCarriesAnAgentAcrossALink()
        {
            using var yard = new Yard(walled: true);
            LinkSettings door = LinkSettings.Default;
            (door.Start, door.End, door.ArcHeight) = (Ground(-2, 0), Ground(2, 0), 1.5f);
            Link link = yard.World.AddLink(yard.Surface, yard.Surface, door);
            yard.Surface.Rebuild();
            link.GetAttachment(0, out bool startAttached, out bool endAttached);
            Assert.True(startAttached && endAttached, "both ends are on the mesh");
            var points = new ResultList<PathPoint>();
            yard.World.Query.Path(Ground(-5, 0), Ground(5, 0), points);
            Assert.Equal(link.Id, points.ToArray().Single(point => point.StartsLink).Link);

            AgentSettings settings = AgentSettings.Default;
            settings.ManualLinks = true;
            Agent agent = yard.Surface.AddAgent(Ground(-5, 0), settings);
            agent.GoTo(Ground(5, 0));
            yard.StepUntil(agent, AgentStatus.OnLink);
            Assert.Equal((link.Id, 1.5f), (agent.GetLinkProgress().Link, agent.GetLinkProgress().ArcHeight));
            agent.FinishLink();
            yard.StepUntil(agent, AgentStatus.Arrived);
            link.SetEnabled(false);
            Assert.True(yard.World.Query.Path(Ground(-5, 0), Ground(5, 0), points).Length > 20, "the door is shut");
        }

        public static void AnAgentWaitsForALinkThatIsThenChanged()
        {
            using var yard = new Yard();
            Surface deck = yard.World.AddSurface();
            deck.AddCuboidSource(new Vec3(3, 0.5f, 3), Yard.At(30, -0.5f, 0));
            deck.Bake();
            LinkSettings plank = LinkSettings.Default;
            (plank.Start, plank.End, plank.Width, plank.AgentTypes) = (Ground(19, 0), Ground(28, 0), 2, 1);
            (plank.HasMaxLength, plank.MaxLength) = (true, 5);
            Link link = yard.World.AddLink(yard.Surface, deck, plank);
            Agent agent = yard.Surface.AddAgent(Ground(15, 0));
            agent.GoTo(Ground(31, 0));
            yard.StepUntil(agent, AgentStatus.WaitingForLink);
            Assert.Equal(link.Id, agent.GetAwaitedLink().Id);
            plank = link.GetSettings();
            plank.HasMaxLength = false;
            link.Set(yard.Surface, deck, plank);
            yard.StepUntil(agent, AgentStatus.Arrived);
        }

        public static void AnAgentKeepsClearOfABlocker()
        {
            using var yard = new Yard();
            BlockerSettings cart = BlockerSettings.Default;
            cart.Radius = 1.5f;
            yard.Surface.AddBlocker(cart);
            Agent agent = yard.Surface.AddAgent(Ground(-6, 0));
            agent.GoTo(Ground(6, 0));
            yard.StepUntil(
                () =>
                {
                    Assert.True(agent.GetState().Position.Length > 1.9f, "it does not touch the cart");
                    return agent.GetState().Status == AgentStatus.Arrived;
                },
                "it arrives");
        }

        public static void AGroupTakesTheSlotsOfItsFormation()
        {
            using var yard = new Yard();
            Formation line = Formation.Default;
            (line.Shape, line.Spacing) = (FormationShape.Line, 2);
            Vec3[] starts = { Ground(-3, -9), Ground(0, -9), Ground(3, -9) }, planned = new Vec3[3],
                slots = new Vec3[3];
            var assigned = new int[3];
            line.LayOut(Ground(0, 5), Ground(0, 1), planned);
            Formation.AssignSlots(starts, planned, assigned);
            Assert.Same(new[] { Ground(-2, 5), Ground(0, 5), Ground(2, 5) }, assigned.Select(slot => planned[slot]));

            var agents = new AgentId[3];
            yard.Surface.AddAgents(starts, agents);
            yard.World.Agents.MoveGroup(agents, Ground(0, 5), Ground(0, 1), line, slots);
            for (int index = 0; index < 3; index++)
            {
                var agent = new Agent(yard.World, agents[index]);
                yard.StepUntil(agent, AgentStatus.Arrived);
                Assert.Near(planned[assigned[index]], slots[index], 0.2f);
                Assert.Near(slots[index], agent.GetState().Position, 0.3f);
            }
        }

        public static void TheStateHashDoesNotDependOnThreads()
        {
            ulong HashWith(int workerThreads, int steps)
            {
                using var yard = new Yard(walled: true, workerThreads);
                (AgentId[] agents, Vec3[] goals) = AddCrowd(yard, 100);
                yard.World.Agents.GoTo(agents, goals);
                for (int step = 0; step < steps; step++)
                {
                    yard.World.Step(TimeStep);
                }
                return yard.World.GetStateHash();
            }
            Assert.Equal(HashWith(0, 30), HashWith(2, 30));
            Assert.True(HashWith(0, 30) != HashWith(0, 29), "the hash follows the agents");
        }

        public static void AThousandAgentsForAThousandFramesAllocateNoManagedMemory()
        {
            using var yard = new Yard(walled: true);
            (AgentId[] agents, Vec3[] goals) = AddCrowd(yard, 1000);
            Vec3[] positions = new Vec3[1000], velocities = new Vec3[1000], headings = new Vec3[1000];
            var states = new AgentState[1000];
            ResultList<WorldEvent> events = new(2000);
            ResultList<PathPoint> points = new();
            ResultList<Vec3> corners = new(256);
            float travelled = 0;
            int arrivals = 0;
            Assert.AllocatesNothing(1000, frame =>
            {
                World world = yard.World;
                var agent = new Agent(world, agents[frame]);
                agent.GoTo(goals[frame]);
                agent.SetSettings(agent.GetSettings());
                world.Agents.GoTo(agents.AsSpan(0, 300), goals.AsSpan(0, 300));
                world.Step(TimeStep);
                world.Agents.GetMotion(agents, positions, velocities, headings);
                world.Agents.GetStates(agents, states);
                foreach (WorldEvent happened in world.GetEvents(events))
                {
                    arrivals += happened.Kind == EventKind.Arrived ? 1 : 0;
                }
                travelled += velocities[0].Length * TimeStep;
                agent.GetPath(corners);
                agent.GetRemainingDistance();
                world.Query.Path(positions[frame], goals[frame], points);
                world.Query.Raycast(positions[frame], goals[frame], QuerySettings.Default);
            });
            Assert.True(travelled > 10 && arrivals > 0, $"the crowd moved: {travelled} m, {arrivals} arrivals");
        }

        public static void TheAllocationCheckSeesOneSmallObject()
            => Assert.Throws<Exception>(
                () => Assert.AllocatesNothing(30, frame => GC.KeepAlive(frame == 25 ? new object() : null)));

        /// <summary>Rows of small agents, each with a goal across the yard.</summary>
        private static (AgentId[] agents, Vec3[] goals) AddCrowd(Yard yard, int count)
        {
            Vec3[] starts = Enumerable.Range(0, count).Select(
                i => Ground(i % 32 * 1.1f - 17, i / 32 * 1.1f - 17)).ToArray();
            AgentSettings settings = AgentSettings.Default;
            settings.Radius = 0.25f;
            var agents = new AgentId[count];
            yard.Surface.AddAgents(starts, settings, agents);
            return (agents, starts.Select(start => start * -1).ToArray());
        }
    }
}

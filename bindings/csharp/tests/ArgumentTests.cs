using System;
using System.Linq;
using System.Runtime.InteropServices;
using static Wayfold.Core.Tests.Yard;

namespace Wayfold.Core.Tests
{
    internal static class ArgumentTests
    {
        public static void ARefusalCarriesTheLibrarysMessage()
        {
            using var yard = new Yard();
            Agent agent = yard.Surface.AddAgent(Ground(0, 0));
            Assert.Refused(Status.InvalidArgument, () => agent.GoTo(new Vec3(float.NaN, 0, 0)), "NaN");
            Assert.Refused(
                Status.InvalidHandle,
                () => yard.World.Agents.GoTo(new AgentId[] { agent, default }, new Vec3[2]),
                "wf_agents_go_to: agents[1]");
            Assert.Refused(Status.NotBaked, () => yard.World.AddSurface().AddAgent(default));
        }

        public static void SettingsThatDidNotStartFromTheDefaultSaySo()
            => Assert.Refused(
                Status.InvalidArgument, () => World.Create(new WorldSettings { WorkerThreads = 1 }), "Default");

        public static void ANegativeCountAndAnUnknownEnumValueAreRefused()
        {
            Assert.Throws<WayfoldException>(() => Steering.Create(workerThreads: -1), "4294967295");
            SteeringSettings settings = SteeringSettings.Default;
            settings.Blend = (Blend)9;
            Assert.Refused(Status.InvalidArgument, () => Steering.Create(settings, 0), "blend is 9");
        }

        public static void SpansOfTheWrongLengthAreRefusedBeforeTheLibrarySeesThem()
        {
            using var yard = new Yard();
            var agents = new AgentId[3];
            Assert.Throws<ArgumentException>(() => yard.Surface.AddAgents(new Vec3[4], agents), "room for 3");
            Assert.Equal(0, yard.World.GetAgents(new ResultList<AgentId>()).Length);
            yard.Surface.AddAgents(new Vec3[3], agents);
            AgentBatches batches = yard.World.Agents;
            Assert.Throws<ArgumentException>(() => batches.GoTo(agents, new Vec3[2]), "goals has 2 items");
            Assert.Throws<ArgumentException>(() => batches.GoTo(agents, new Vec3[4]), "goals has 4 items");
            Assert.Throws<ArgumentException>(() => batches.GetStates(agents, null), "room for 0");
            Assert.Throws<ArgumentException>(() => batches.GetMotion(agents, headings: new Vec3[2]), "headings");
        }

        public static void ALongOutputIsWrittenOnlyAsFarAsThereAreResults()
        {
            using var yard = new Yard();
            var positions = new[] { Ground(7, 7), Ground(7, 7) };
            yard.World.Agents.GetMotion(new AgentId[] { yard.Surface.AddAgent(Ground(1, 2)) }, positions);
            Assert.Near(Ground(1, 2), positions[0], 0.2f);
            Assert.Equal(Ground(7, 7), positions[1]);
        }

        public static void AnOutputThatOverlapsAnotherArgumentIsRefused()
        {
            using var steering = Steering.Create(0);
            SteeringBody[] bodies = { SteeringBody.Default, SteeringBody.Default };
            var velocities = new Vec3[3];
            Assert.Throws<ArgumentException>(
                () => steering.Avoid(bodies, velocities.AsSpan(0, 2), TimeStep, velocities.AsSpan(1)), "overlaps");
        }

        public static void AListGrowsToFitAndASpanSaysWhatItNeeds()
        {
            using var yard = new Yard();
            var added = new AgentId[40];
            yard.Surface.AddAgents(new Vec3[40], added);
            Assert.True(!yard.World.TryGetAgents(new AgentId[39], out int needed), "39 is too few");
            Assert.Equal(40, needed);
            var list = new ResultList<AgentId>(0);
            Assert.Same(added, yard.World.GetAgents(list).ToArray());
            yard.World.Agents.Remove(added.AsSpan(1));
            Assert.Same(added.Take(1), yard.World.GetAgents(list).ToArray());
            Assert.Throws<ArgumentOutOfRangeException>(() => list[1] = default);
        }

        public static void AListIsEmptyAfterACallThatFailed()
        {
            using var yard = new Yard();
            var points = new ResultList<PathPoint>();
            yard.World.Query.Path(Ground(0, 0), Ground(5, 5), points);
            Assert.Equal(2, points.Count);
            Assert.Throws<WayfoldException>(() => yard.World.Query.Path(Ground(0, 0), Ground(float.NaN, 5), points));
            Assert.Equal(0, points.Count);
        }

        public static void FlagsAndArraysInStructsMakeTheRoundTrip()
        {
            using var yard = new Yard();
            AgentSettings settings = AgentSettings.Default;
            settings.ManualLinks = true;
            settings.Search.SetAreaCost(Constants.AreaCount - 1, 7);
            AgentSettings read = yard.Surface.AddAgent(default, settings).GetSettings();
            Assert.True(read.ManualLinks && !read.Locked && !read.ExternalBody, "only its own flag is set");
            Assert.Same(new[] { 1f, 7f }, new[] { read.Search.GetAreaCost(0), read.Search.GetAreaCost(31) });
            Assert.Equal(Constants.NoLimit, read.Search.ExpansionBudget);
            Assert.Throws<ArgumentOutOfRangeException>(() => read.Search.SetAreaCost(Constants.AreaCount, 1));
            Assert.Throws<ArgumentOutOfRangeException>(() => read.Search.GetAreaCost(-1));
        }

        public static void AnEnginesVectorsCanBeFilledInPlace()
        {
            using var yard = new Yard();
            var xyz = new float[3];
            yard.World.Agents.GetMotion(
                new AgentId[] { yard.Surface.AddAgent(Ground(3, -4)) }, MemoryMarshal.Cast<float, Vec3>(xyz));
            Assert.Near(Ground(3, -4), new Vec3(xyz[0], xyz[1], xyz[2]), 0.2f);
        }
    }
}

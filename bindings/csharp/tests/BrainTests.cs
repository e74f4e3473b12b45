using System.IO;
using System.Linq;
using static Wayfold.Core.Tests.Yard;

namespace Wayfold.Core.Tests
{
    internal static class BrainTests
    {
        private const string Gunner = @"{
            ""blackboard"": { ""ammo"": 3, ""armed"": true, ""home"": [0, 0, 0], ""friend"": ""id"" },
            ""root"": { ""name"": ""gunner"", ""reactive"": true, ""selector"": [
                { ""action"": ""shoot"", ""while"": ""ammo > 0"" },
                { ""action"": ""reload"", ""text"": ""schön"" }
            ] }
        }";

        public static void TheGameRunsABrainsActionsAndHearsOfCancellations()
        {
            using var world = World.Create();
            Brain brain = AddGunner(world);
            ActionEvent request = Step(world).Single();
            Assert.Equal(
                (ActionEventKind.Requested, "shoot", brain.Id), (request.Kind, request.Info.Name, request.Info.Brain));
            Assert.Equal("gunner > shoot", brain.GetActivePath());

            brain.SetValue("ammo", 0);
            ActionEvent[] events = Step(world);
            Assert.Same(
                new[] { (ActionEventKind.Cancelled, "shoot", ""), (ActionEventKind.Requested, "reload", "schön") },
                events.Select(found => (found.Kind, found.Info.Name, found.Info.Text)));
            var reload = new BrainAction(world, events[1].Info.Action);
            Assert.Equal(Verb.Custom, reload.GetInfo().Verb);
            reload.Finish(succeeded: true);
            Step(world);
            Assert.Refused(Status.InvalidHandle, () => reload.GetInfo());
        }

        public static void ABlackboardHoldsEachTypeAndSurvivesASave()
        {
            using var world = World.Create();
            Brain brain = AddGunner(world), twin = AddGunner(world);
            brain.SetValue("armed", false);
            brain.SetValue("home", Ground(1, 2));
            brain.SetValue("friend", BrainValue.FromId(ulong.MaxValue));
            Assert.Refused(Status.InvalidArgument, () => brain.SetValue("ammo", true), "ammo");
            Assert.Throws<WayfoldException>(() => brain.GetValue("amo"), "amo");
            Assert.True(twin.GetValue("armed").Truth, "the twin has its own blackboard");
            twin.Restore(brain.Save(new ResultList<byte>()));
            Assert.Equal(
                (false, Ground(1, 2), ulong.MaxValue),
                (twin.GetValue("armed").Truth, twin.GetValue("home").Point, twin.GetValue("friend").Id));

            BrainId[] both = { brain, twin };
            var values = new BrainValue[2];
            world.Brains.SetValues(both, brain.FindKey("ammo"), new BrainValue[] { 5, 6.5f });
            world.Brains.GetValues(both, brain.FindKey("ammo"), values);
            Assert.Same(new[] { 5, 6.5f }, values.Select(value => value.Number));
        }

        public static void ADefinitionListsItsNodesAndKeysAndAFaultHasItsLine()
        {
            using var definition = BrainDefinition.FromJson(Gunner);
            NodeInfo[] nodes = definition.GetNodes(new ResultList<NodeInfo>(0)).ToArray();
            Assert.Equal(("gunner", "selector", Constants.None), (nodes[0].Name, nodes[0].Kind, nodes[0].Parent));
            KeyInfo home = definition.GetKeys(new ResultList<KeyInfo>())[definition.FindKey("home")];
            Assert.Equal(("home", BrainValueType.Point, false), (home.Name, home.ValueType, home.BuiltIn));
            Assert.Refused(
                Status.InvalidData, () => BrainDefinition.FromJson("{\n\"root\": { \"wiat\": 1 } }"), "wiat");
        }

        public static void ADefinitionBuiltInCodeRuns()
        {
            using var builder = BrainBuilder.Create();
            builder.SetValue(builder.SetObject(0, "blackboard"), "ammo", 3);
            int root = builder.SetObject(0, "root");
            builder.SetText(builder.AppendObject(root, "sequence"), "action", "aim");
            using BrainDefinition definition = builder.Build();
            using var world = World.Create();
            Assert.Equal(3, world.AddBrain(definition).GetValue("ammo").Number);
            Assert.Equal("aim", Step(world).Single().Info.Name);
        }

        public static void TheSampleGuardPatrolsAndThenStrikesWhatItSees()
        {
            using var yard = new Yard();
            using var definition = BrainDefinition.Load(Path.Combine(Runner.Repository, "examples/brains/guard.json"));
            Agent guard = yard.Surface.AddAgent(Ground(0, 0));
            BrainSettings settings = BrainSettings.Default;
            (settings.Agent, settings.Sensor) = (guard, guard.AddSensor());
            Brain brain = yard.World.AddBrain(definition, settings);
            brain.SetRoute(brain.FindKey("route"), new[] { Ground(0, 8), Ground(0, -8) });
            yard.StepUntil(() => guard.GetState().Position.Z > 3, "it patrols");
            Assert.Contains("patrol", brain.Describe());

            Target player = yard.World.AddTarget(Ground(2, 12));
            var events = new ResultList<ActionEvent>();
            yard.StepUntil(() => yard.World.GetActionEvents(events).Length > 0, "it strikes");
            Assert.Equal("strike", events[0].Info.Name);
            Assert.Near(Ground(2, 12), guard.GetState().Position, 2);
            Assert.Equal(player.Id, new Sensor(yard.World, settings.Sensor).GetFocus().Target);
        }

        public static void ServingActionsByNameAllocatesNothing()
        {
            using var world = World.Create();
            Brain brain = AddGunner(world);
            var events = new ResultList<ActionEvent>();
            int shots = 0;
            Assert.AllocatesNothing(200, _ =>
            {
                brain.SetValue("ammo", 1);
                world.Step(TimeStep);
                foreach (ActionEvent found in world.GetActionEvents(events))
                {
                    shots += found.Info.Name == "shoot" ? 1 : 0;
                    new BrainAction(world, found.Info.Action).Finish(true);
                }
            });
            Assert.True(shots >= 100, $"it kept shooting: {shots}");
        }

        private static Brain AddGunner(World world)
        {
            using var definition = BrainDefinition.FromJson(Gunner);
            return world.AddBrain(definition);
        }

        private static ActionEvent[] Step(World world)
        {
            world.Step(TimeStep);
            return world.GetActionEvents(new ResultList<ActionEvent>()).ToArray();
        }
    }
}

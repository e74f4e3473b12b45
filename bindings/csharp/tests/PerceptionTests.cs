using System;
using System.Linq;
using static Wayfold.Core.Tests.Yard;

namespace Wayfold.Core.Tests
{
    internal static class PerceptionTests
    {
        private static readonly Vec3 East = Ground(1, 0);

        public static void AGuardSeesThePlayerLosesThemBehindAWallAndRemembersWhere()
        {
            using var yard = new Yard(walled: true);
            Occluder level = yard.Surface.AddLevelOccluder();
            Agent guard = yard.Surface.AddAgent(Ground(-8, 0));
            guard.SetHeading(East);
            Sensor eyes = guard.AddSensor();
            Target player = yard.World.AddTarget(Ground(-3, 0));
            SenseEvent seen = StepUntil(yard, SenseEventKind.Seen);
            Assert.Equal((eyes.Id, guard.Id, player.Id), (seen.Sensor, seen.SensorAgent, seen.Target));
            Assert.True(eyes.GetFocus().IsDetected, "the player is its focus");

            player.Place(Ground(4, 0));
            StepUntil(yard, SenseEventKind.Lost);
            SightReport report = eyes.Explain(player);
            Assert.Equal((Verdict.Occluded, level.Id), (report.Verdict, report.Obstruction.Occluder));
            SensorMemory memory = eyes.GetMemories(new ResultList<SensorMemory>(0)).ToArray().Single();
            Assert.True(memory.Exists && !memory.IsVisible && !memory.IsDetected, "it only remembers");
            Assert.Near(Ground(-3, 0), memory.Position, 0.01f);
            eyes.Forget(player);
            Assert.True(!eyes.GetMemory(player).Exists, "it has forgotten");
        }

        public static void ANoiseIsHeardWithItsTag()
        {
            using var yard = new Yard();
            Sensor ears = yard.World.AddSensor(Ground(0, 0), East);
            Noise shot = Noise.Default;
            (shot.Range, shot.Height, shot.Tag) = (20, ears.GetSettings().Sight.EyeHeight, 42);
            Assert.Near(0.5, ears.GetNoiseLevel(Ground(-10, 0), shot), 1e-3);
            yard.World.MakeNoise(Ground(-10, 0), maker: default, shot);
            SenseEvent heard = StepUntil(yard, SenseEventKind.Heard);
            Assert.Equal((42, Ground(-10, 0), true), (heard.Tag, heard.Position, heard.Target.IsNull));
        }

        public static void AnOccluderWithNoSurfaceBlocksUntilItMoves()
        {
            using var world = World.Create();
            Occluder door = world.AddCuboidOccluder(default, new Vec3(0.1f, 1, 1), Affine.Identity);
            var blocked = new bool[2];
            world.Query.Occlusion(new[] { new Segment(East * 2, East), new Segment(East * -1, East) }, -1, blocked);
            Assert.Same(new[] { false, true }, blocked);
            Assert.Near(Ground(0.1f, 0), world.Query.Obstruction(East, East * -1, -1).Position, 1e-3f);
            Assert.True(world.Query.Occluded(East, East * -1) && !world.Query.Occluded(East, East * -1, layers: 2),
                "layers count");
            door.SetTransform(Affine.At(Ground(0, 5)));
            Assert.True(!world.Query.Occluded(East, East * -1), "the door is open");
        }

        public static void TheEngineAnswersTheRaysOfABatch()
        {
            using var batch = SightBatch.Create();
            SightTarget near = SightTarget.Default;
            near.Position = Ground(0, 5);
            near.Appearance.SampleCount = 1;
            near.Appearance.SetSampleHeight(0, 1.25f);
            SightTarget far = near;
            far.Position = Ground(0, 9);
            batch.Plan(new[] { Observer.Default }, new[] { near, far });
            SightRay[] rays = batch.GetRays(new ResultList<SightRay>()).ToArray();
            Assert.Same(new[] { new Vec3(0, 1.25f, 5), new Vec3(0, 1.25f, 9) },
                rays.Select(ray => ray.To).OrderBy(to => to.Z));
            batch.Answer(rays.Select(ray => ray.Target == 0).ToArray());
            var sightings = new ResultList<Sighting>();
            Assert.Equal(1, batch.GetSightings(sightings).ToArray().Single().Target);

            using var world = World.Create();
            batch.Run(world, new[] { Observer.Default }, new[] { near, far });
            Assert.Equal(2, batch.GetSightings(sightings).Length);
            Assert.Equal(Verdict.Seen, world.Query.Sight(Observer.Default, far).Verdict);
        }

        public static void SensingWithTheEnginesRaysAllocatesNothing()
        {
            using var world = World.Create();
            SenseSettings settings = SenseSettings.Default;
            settings.EngineRays = true;
            world.SetSenseSettings(settings);
            Sensor turret = world.AddSensor(default, East);
            Target player = world.AddTarget(Ground(5, 0));
            ResultList<SensorRay> rays = new();
            ResultList<SenseEvent> events = new();
            var clear = new bool[Constants.MostSamples];
            Assert.AllocatesNothing(100, frame =>
            {
                turret.Place(default, East);
                player.Place(Ground(5, frame * 0.01f), Ground(0, 0.3f));
                world.Step(TimeStep);
                world.AnswerSensorRays(clear.AsSpan(0, world.GetSensorRays(rays).Length));
                world.GetSenseEvents(events);
            });
            Assert.True(turret.GetFocus().IsDetected, "the answers reached it");
            Assert.Equal(Ground(0, 0.3f), turret.GetFocus().Velocity);
        }

        private static SenseEvent StepUntil(Yard yard, SenseEventKind kind)
        {
            var events = new ResultList<SenseEvent>();
            yard.StepUntil(
                () => yard.World.GetSenseEvents(events).ToArray().Any(found => found.Kind == kind), $"{kind}");
            return events.ToArray().Single(found => found.Kind == kind);
        }
    }
}

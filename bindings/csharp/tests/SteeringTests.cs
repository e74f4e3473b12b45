using System.Linq;
using static Wayfold.Core.Tests.Yard;

namespace Wayfold.Core.Tests
{
    internal static class SteeringTests
    {
        public static void TwoBodiesSwapPlacesWithoutTouchingOrAllocating()
        {
            using var steering = Steering.Create(workerThreads: 0);
            SteeringBody[] bodies = { Body(Ground(-5, 0), Ground(5, 0)), Body(Ground(5, 0), Ground(-5, 0)) };
            SteeringBehaviour[] behaviours = { Behaviour(SteeringBehaviourKind.Arrive) };
            var results = new Steered[2];
            Vec3[] preferred = new Vec3[2], safe = new Vec3[2];
            Assert.AllocatesNothing(300, _ =>
            {
                steering.Steer(bodies, behaviours, default, TimeStep, results);
                (preferred[0], preferred[1]) = (results[0].Velocity, results[1].Velocity);
                steering.Avoid(bodies, preferred, TimeStep, safe);
                steering.Move(bodies, safe, TimeStep);
                Assert.True((bodies[0].Position - bodies[1].Position).Length > 0.95f, "they keep apart");
            });
            Assert.True(results.All(result => result.Arrived), "both arrived");
            Assert.Near(Ground(5, 0), bodies[0].Position, 0.2f);
            Assert.Equal(2, steering.GetForces(new ResultList<Vec3>()).Length);
        }

        public static void ABodyFollowsAPathAndKeepsItsPlaceInIt()
        {
            using var steering = Steering.Create(0);
            steering.SetPaths(new[] { Ground(3, 0), Ground(3, 3) }, new[] { 2 });
            SteeringBody[] bodies = { SteeringBody.Default };
            var results = new Steered[1];
            for (int step = 0; step < 200; step++)
            {
                steering.Steer(
                    bodies, new[] { Behaviour(SteeringBehaviourKind.FollowPath) }, default, TimeStep, results);
                steering.Move(bodies, new[] { results[0].Velocity }, TimeStep);
            }
            Assert.Equal(1, bodies[0].Waypoint);
            Assert.Near(Ground(3, 3), bodies[0].Position, 0.2f);
        }

        public static void AFeelerMeetsAPillar()
        {
            using var steering = Steering.Create(0);
            SteeringSettings settings = steering.GetSettings();
            settings.FeelerCount = 1;
            steering.SetSettings(settings);
            SteeringShape pillar = SteeringShape.Default;
            (pillar.Kind, pillar.Position, pillar.Radius) = (SteeringShapeKind.Circle, Ground(0, 3), 1);
            steering.SetShapes(new[] { pillar });
            Feeler feeler = steering.GetFeelers(
                new[] { SteeringBody.Default }, new ResultList<Feeler>()).ToArray().Single();
            Assert.True(feeler.Hit.Hit, "it meets the pillar");
            Assert.Near(2, feeler.Hit.Distance, 1e-3);
        }

        private static SteeringBody Body(Vec3 position, Vec3 target)
        {
            SteeringBody body = SteeringBody.Default;
            (body.Position, body.Target) = (position, target);
            return body;
        }

        private static SteeringBehaviour Behaviour(SteeringBehaviourKind kind)
        {
            SteeringBehaviour behaviour = SteeringBehaviour.Default;
            behaviour.Kind = kind;
            return behaviour;
        }
    }
}

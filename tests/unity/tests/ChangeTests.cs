using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using Wayfold.Core;

namespace Wayfold.Unity.Tests
{
    /// <summary>Things come, go and change in whatever order a game likes.</summary>
    public sealed class ChangeTests : Yard
    {
        WayfoldSurface Raft(Vector3 position)
        {
            GameObject raft = Empty("Raft", position);
            Floor(0, 10).transform.SetParent(raft.transform, false);
            var surface = raft.AddComponent<WayfoldSurface>();
            surface.collectObjects = WayfoldCollectObjects.Children;
            Assert.IsTrue(surface.TryBuildNavMesh());
            return surface;
        }

        [UnityTest]
        public IEnumerator AnAgentWaitsForItsSurfaceAndKeepsItsOrderWhileThatIsAway()
        {
            WayfoldAgent agent = Agent(At(-9, 0));
            yield return null;
            LogAssert.Expect(LogType.Error, new Regex("cannot take SetDestination, since no surface"));
            Assert.IsFalse(agent.SetDestination(At(9, 0)));
            Assert.AreEqual((WayfoldPathStatus.PathInvalid, float.PositiveInfinity), (agent.pathStatus, agent.destination.x));
            Floor();
            WayfoldSurface surface = Bake();
            Assert.IsTrue(agent.SetDestination(At(9, 0)));
            yield return new WaitForSeconds(1);
            surface.RemoveData();
            Assert.IsFalse(agent.isOnNavMesh);
            yield return null;
            surface.AddData();
            yield return Arrival(agent, 6);
            AssertNear(At(9, 0), agent.transform.position);
        }

        [UnityTest]
        public IEnumerator AnAgentCrossesToAnotherSurfaceByLinkWarpOrTransform()
        {
            WayfoldSurface quay = Raft(Vector3.zero), ship = Raft(At(14, 0));
            var gangway = Empty("Gangway", At(7, 0)).AddComponent<WayfoldLink>();
            (gangway.startPoint, gangway.endPoint) = (At(-3, 0), At(3, 0));
            WayfoldAgent agent = Agent(At(-3, 0));
            agent.SetDestination(At(16, 3));
            Assert.IsTrue(agent.pathPending && agent.remainingDistance > 15 && agent.pathStatus == WayfoldPathStatus.PathComplete);
            AssertNear(At(16, 3), agent.destination);
            yield return Until(() => agent.transform.position.x > 0, 3);
            AssertNear(At(16, 3), agent.destination);
            yield return Arrival(agent, 9);
            AssertNear(At(16, 3), agent.transform.position);
            Assert.AreEqual(ship, agent.surface);
            agent.transform.position = At(16, -9);
            yield return new WaitForSeconds(1);
            AssertNear(At(16, -9), agent.transform.position);
            agent.transform.position = At(0, -5);
            yield return null;
            Assert.IsTrue(agent.surface == quay && !agent.hasPath && !agent.pathPending, "a finished order is not taken up again");
            Assert.IsTrue(agent.Warp(At(14, 5)) && agent.surface == ship && agent.Warp(At(0, 5)) && agent.surface == quay);
            agent.transform.position = At(14, 9);
            yield return null;
            Assert.IsTrue(agent.isOnNavMesh && agent.surface == ship);
            UnityEngine.Object.DestroyImmediate(ship.gameObject);
            LogAssert.Expect(LogType.Warning, new Regex("has no navmesh of its type within"));
            yield return null;
            Assert.IsFalse(agent.isOnNavMesh || gangway.isAttached);
        }

        [UnityTest]
        public IEnumerator EitherSurfaceMayGoAtAnyMomentOfACrossing()
        {
            WayfoldSurface[] rafts = { Raft(Vector3.zero), Raft(At(12, 0)) };
            var gangway = Empty("Gangway", At(6, 0)).AddComponent<WayfoldLink>();
            (gangway.startPoint, gangway.endPoint) = (At(-2, 0), At(2, 0));
            for (int frames = 0; frames < 60; frames++)
            {
                WayfoldAgent agent = Agent(At(3.5f, 0));
                (agent.speed, agent.acceleration) = (12, 200);
                agent.SetDestination(At(9, 0));
                for (int frame = 0; frame < frames / 2; frame++) yield return null;
                rafts[frames % 2].enabled = false;
                rafts[frames % 2].enabled = true;
                yield return null;
                Assert.IsTrue(agent.isOnNavMesh, $"after {frames / 2} frames");
                UnityEngine.Object.DestroyImmediate(agent.gameObject);
            }
        }

        [UnityTest]
        public IEnumerator ListenersMayDestroyAddOrThrow()
        {
            Floor();
            Bake();
            List<WayfoldAgent> agents = Enumerable.Range(0, 70).Select(index => Agent(At(index % 10 * 3 - 15, index / 10 * 3 - 9))).ToList();
            var born = new List<WayfoldAgent>();
            foreach (WayfoldAgent agent in agents)
            {
                agent.SetDestination(agent.transform.position + At(0, 1));
                agent.arrived += arriver =>
                {
                    born.Add(Agent(arriver.transform.position));
                    born.Last().SetDestination(arriver.transform.position + At(1, 0));
                    UnityEngine.Object.DestroyImmediate(arriver.gameObject);
                    if (born.Count == 1) throw new System.ArithmeticException("the game's own");
                };
            }
            LogAssert.Expect(LogType.Exception, new Regex("the game's own"));
            yield return new WaitForSeconds(3);
            Assert.AreEqual(70, born.Count(agent => Vector3.Distance(agent.destination, agent.transform.position) < 0.1f));
        }

        [UnityTest]
        public IEnumerator AnAgentSentIntoABuildingHasAPartialPathUntilThatIsGone()
        {
            Floor();
            Bake();
            var building = Empty("Building", Vector3.zero).AddComponent<WayfoldObstacle>();
            (building.shape, building.size, building.carving) = (WayfoldObstacleShape.Box, new Vector3(10, 4, 12), true);
            WayfoldAgent agent = Agent(At(-15, 2));
            yield return Until(() => !HasGround(Vector3.zero, 4.5f), 2);
            Assert.IsTrue(agent.SetDestination(At(-0.1f, 0)));
            yield return Until(() =>
            {
                Assert.IsTrue(agent.pathStatus == WayfoldPathStatus.PathPartial && agent.remainingDistance > 5);
                return !agent.pathPending && !agent.hasPath;
            }, 5);
            AssertNear(At(-5.5f, 0), agent.transform.position, 0.2f);
            building.enabled = false;
            yield return Until(() => agent.remainingDistance == 0, 4);
            Assert.AreEqual(WayfoldPathStatus.PathComplete, agent.pathStatus);
            AssertNear(At(-0.1f, 0), agent.transform.position);
        }

        [UnityTest]
        public IEnumerator OneBuildingStopsEveryoneWhetherItIsAFootprintOrAnObstacle()
        {
            Floor();
            Bake();
            Level.AddComponent<WayfoldGrid>();
            var field = Level.AddComponent<WayfoldFlowField>();
            field.SetGoals(At(15, 0));
            yield return Until(() => field.isReady, 1);
            Empty("Crate", At(8.5f, 8.5f)).AddComponent<WayfoldObstacle>().carving = true;
            var house = Empty("House", Vector3.zero).AddComponent<WayfoldFootprint>();
            house.size = Vector2.one * 4;
            yield return Until(() => !HasGround(At(2.3f, 0)) && field.Sample(At(8.5f, 8.5f)).Status == Core.FlowStatus.Escaping, 2);
            Assert.IsTrue(HasGround(At(2.6f, 0), 0.01f), "the margin is not carved");
            house.carves = false;
            yield return Until(() => HasGround(Vector3.zero), 1);
            Assert.AreEqual(Core.FlowStatus.Escaping, field.Sample(Vector3.zero).Status);
        }

        [UnityTest]
        public IEnumerator BadValuesAreRefusedAndHarmNobodyElse()
        {
            Floor();
            Bake();
            WayfoldAgent good = Agent(At(-5, 0)), bad = Agent(At(-5, 5)), lost = Agent(At(-5, 9));
            Assert.IsTrue(good.SetDestination(At(5, 0)));
            (good.angularSpeed, good.acceleration, good.stoppingDistance) = (0, float.PositiveInfinity, -1);
            Assert.IsFalse(WayfoldNavMesh.SamplePosition(At(99, 99), out WayfoldHit miss, 1, ~0));
            Assert.IsFalse(good.SetDestination(miss.position) || good.Warp(At(float.NaN, 0)));
            Assert.IsTrue(WayfoldNavMesh.SamplePosition(At(99, 99), out _, float.PositiveInfinity, ~0));
            Assert.IsFalse(WayfoldNavMesh.SamplePosition(Vector3.zero, out _, 1, 0));
            good.Move(miss.position);
            (bad.speed, lost.agentTypeID) = (float.NaN, 5);
            LogAssert.Expect(LogType.Error, new Regex("WayfoldAgent \"Agent\".*max_speed is NaN"));
            LogAssert.Expect(LogType.Error, new Regex("No agent type has the ID 5"));
            yield return Arrival(good, 5);
            AssertNear(At(5, 0), good.transform.position);
            Assert.AreEqual(Quaternion.identity, good.transform.rotation);
        }

        [Test]
        public void CorruptDataIsReportedAndTheOldNavMeshServes()
        {
            Floor();
            WayfoldSurface surface = Bake();
            Assert.IsTrue(surface.hasNavMesh);
            byte[] bytes = surface.navMeshData.GetBytes(0);
            surface.navMeshData = WayfoldNavMeshData.FromBytes(bytes.Take(bytes.Length / 2).ToArray());
            LogAssert.Expect(LogType.Error, new Regex("WayfoldSurface \"Level\""));
            Assert.IsTrue(HasGround(Vector3.zero));
        }

        [UnityTest]
        public IEnumerator AnUpdateEqualsAFreshBake()
        {
            Floor(0, 200);
            GameObject wall = Wall(-80, 0, 2, 2);
            WayfoldSurface surface = Surface();
            yield return surface.UpdateNavMesh();
            var volume = Block(At(30, 0), Vector3.one).AddComponent<WayfoldModifierVolume>();
            volume.area = 4;
            wall.transform.position += At(5, 0);
            yield return surface.UpdateNavMesh(surface.navMeshData);
            byte[] updated = surface.navMeshData.GetBytes(0);
            Assert.IsTrue(HasGround(At(-80, 0)) && !HasGround(At(-75, 0)));
            yield return surface.UpdateNavMesh();
            Assert.IsTrue(updated.SequenceEqual(surface.navMeshData.GetBytes(0)), "with nothing changed");
            surface.enabled = false;
            Assert.IsTrue(surface.TryBuildNavMesh() && updated.SequenceEqual(surface.navMeshData.GetBytes(0)));
        }

        [UnityTest]
        public IEnumerator UpdatesThatComeFasterThanBakesAllLand()
        {
            (WayfoldSettings.current.spreadJobs, WayfoldSettings.current.workBudget) = (true, 50);
            Floor(0, 100);
            WayfoldSurface surface = Bake();
            var bakes = new System.Collections.Generic.List<WayfoldBake>();
            for (int frame = 0; frame < 400 && bakes.Count(bake => bake.succeeded) < 3; frame++)
            {
                Wall(frame % 20 * 4 - 40, frame / 20 * 4 - 40, 1, 1);
                bakes.Add(surface.UpdateNavMesh());
                yield return null;
            }
            Assert.IsTrue(bakes.Count > 10 && bakes[0].succeeded && bakes[1].succeeded && !HasGround(At(-36, -40)));
            Wall(45, 45, 2, 2);
            Assert.IsTrue(surface.UpdateNavMesh().Wait() && !HasGround(At(45, 45)));
            Assert.IsTrue(bakes.All(bake => bake.succeeded));

            WayfoldBake first = surface.UpdateNavMesh(), second = surface.UpdateNavMesh();
            first.Cancel();
            Assert.IsTrue(second.Wait() && !first.succeeded);
        }

        [UnityTest]
        public IEnumerator SurfacesOfTwoAgentTypesShareAFloor()
        {
            WayfoldSettings.current.agentTypes.Add(new WayfoldAgentType { id = 9, radius = 1.5f });
            Floor();
            Wall(0, 11, 1, 20);
            Wall(0, -8, 1, 14);
            WayfoldSurface narrow = Surface(), wide = Surface();
            (narrow.agentTypeID, wide.agentTypeID) = (0, 9);
            Assert.IsTrue(narrow.TryBuildNavMesh() && wide.TryBuildNavMesh());
            WayfoldAgent human = Agent(At(-6, 0)), ogre = Agent(At(-6, 3));
            ogre.agentTypeID = 9;
            human.SetDestination(At(6, 0));
            ogre.SetDestination(At(6, 3));
            yield return null;
            Assert.IsTrue(human.surface == narrow && ogre.surface == wide && human.remainingDistance < 13 && ogre.remainingDistance > 35);
        }

        [UnityTest]
        public IEnumerator ADoorClosesAndOpensALink()
        {
            Floor(-12, 20);
            Floor(12, 20);
            Bake();
            var link = Empty("Link", Vector3.zero).AddComponent<WayfoldLink>();
            (link.startPoint, link.endPoint, link.width, link.activated) = (At(-3, 0), At(3, 0), 6, false);
            WayfoldAgent agent = Agent(At(-6, 2.5f));
            int failures = 0;
            agent.pathFailed += _ => failures++;
            agent.SetDestination(At(6, 2.5f));
            yield return Until(() => agent.status == AgentStatus.NoPath, 4);
            Assert.AreEqual((1, WayfoldPathStatus.PathPartial), (failures, agent.pathStatus));
            link.activated = true;
            yield return Until(() => agent.isOnOffMeshLink, 3);
            Assert.Greater(agent.currentOffMeshLinkData.startPos.z, 1.5f, "it takes the near side of a wide link");
            agent.ActivateCurrentOffMeshLink(false);
            yield return Arrival(agent, 5);
            AssertNear(At(6, 2.5f), agent.transform.position);
            Assert.IsFalse(link.activated);
        }

        [UnityTest]
        public IEnumerator AnObstacleThatDoesNotCarveIsWalkedRound()
        {
            Floor();
            Bake();
            var fence = Empty("Fence", Vector3.up).AddComponent<WayfoldObstacle>();
            (fence.size, fence.transform.rotation) = (new Vector3(8, 2, 1), Quaternion.Euler(0, 90, 0));
            WayfoldAgent agent = Agent(At(-5, 0));
            agent.SetDestination(At(5, 0));
            yield return Until(() => agent.transform.position.x > 0, 6);
            Assert.Greater(Mathf.Abs(agent.transform.position.z), 4.3f);
            yield return Arrival(agent, 6);
            AssertNear(At(5, 0), agent.transform.position);
        }

        [UnityTest]
        public IEnumerator StepsFollowTheModeAndTheTimeScale()
        {
            Floor();
            Bake();
            WayfoldAgent agent = Agent(At(-15, 0));
            agent.SetDestination(At(15, 0));
            var steps = new List<float>();
            WayfoldWorld.stepped += steps.Add;
            Time.timeScale = 0;
            yield return null;
            (Time.timeScale, WayfoldSettings.current.stepMode) = (1, WayfoldStepMode.Manual);
            yield return null;
            AssertNear(At(-15, 0), agent.transform.position, 0.01f);
            WayfoldWorld.Step(0.5f);
            WayfoldSettings.current.stepMode = WayfoldStepMode.Fixed;
            yield return Until(() => steps.Count == 3, 1);
            Assert.AreEqual((0f, 0.5f, 0.02f), (steps[0], steps[1], steps[2]));
            WayfoldSettings.current = WayfoldSettings.current;
            yield return Arrival(agent, 12);
            AssertNear(At(15, 0), agent.transform.position);
        }

        [UnityTest]
        public IEnumerator KinematicAnd2DBodiesAreDrivenToo()
        {
            Block(Vector3.zero, new Vector3(30, 1, 10)).transform.rotation = Quaternion.Euler(0, 0, 15);
            WayfoldSurface surface = Bake();
            WayfoldAgent agent = Agent(new Vector3(6, 2, 0));
            agent.gameObject.AddComponent<Rigidbody>().isKinematic = true;
            agent.transform.position = new Vector3(-6, -1, 0);
            agent.driveRigidbody = true;
            agent.SetDestination(new Vector3(6, 2, 0));
            yield return new WaitForSeconds(0.2f);
            Assert.Less(agent.transform.position.x, -5, "it starts where a script put its transform");
            yield return Arrival(agent, 6);
            AssertNear(agent.destination, agent.transform.position, 0.2f);

            UnityEngine.Object.DestroyImmediate(agent.gameObject);
            (surface.useGeometry, surface.center) = (WayfoldCollectGeometry.CollidersAndTilemaps2D, Vector3.zero);
            Assert.IsTrue(surface.TryBuildNavMesh());
            agent = Agent(new Vector3(-3, -3, 2));
            agent.gameObject.AddComponent<Rigidbody2D>().freezeRotation = true;
            agent.driveRigidbody = true;
            agent.SetDestination(new Vector2(3, 3));
            yield return Arrival(agent, 5);
            AssertNear(new Vector3(3, 3, 2), agent.transform.position, 0.2f);
            AssertNear(new Vector3(1, 1, 0).normalized, agent.transform.up);
        }

        [UnityTest]
        public IEnumerator AChaseEndsWhenItsTargetIsDestroyed()
        {
            Floor();
            Bake();
            foreach (GameObject target in new[] { Empty("Player", At(15, 0)), Agent(At(15, 5)).gameObject })
            {
                WayfoldAgent agent = Agent(At(-15, 0));
                int failures = 0;
                agent.pathFailed += _ => failures++;
                agent.Chase(target.transform);
                yield return new WaitForSeconds(1);
                UnityEngine.Object.Destroy(target);
                yield return Arrival(agent, 1);
                Assert.AreEqual((1, AgentStatus.Idle), (failures, agent.status));
            }
        }
    }
}

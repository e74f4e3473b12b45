using System.Collections;
using System.Text.RegularExpressions;
using Game;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    /// <summary>Runs the scripts of tests/unity/porting that change the navmesh, with their type names alone changed.</summary>
    public sealed class PortedBuilderTests : Yard
    {
        [UnityTest]
        public IEnumerator ALocalBuilderFollowsThePlayerWhoNeverHalts()
        {
            Floor(30, 100);
            Wall(20, 0, 1, 8);
            GameObject player = Empty("Player", Vector3.zero);
            var builder = Empty("Builder", Vector3.zero).AddComponent<LocalBuilder>();
            builder.player = player.transform;
            LogAssert.Expect(LogType.Warning, new Regex("WayfoldNavMeshData must be instantiated with CreateInstance"));
            yield return null;
            Assert.IsTrue(HasGround(At(10, 0)) && !HasGround(At(14, 0)));
            var agent = player.AddComponent<WayfoldAgent>();
            agent.SetDestination(At(40, 0));
            float start = Time.time;
            yield return Until(() => agent.transform.position.x > 39.9f, 14);
            Assert.AreEqual(41.5f / 3.5f, Time.time - start, 1);
            Assert.IsTrue(!HasGround(At(10, 0)) && builder.updates > 100);
            builder.gameObject.SetActive(false);
            Assert.IsFalse(agent.isOnNavMesh);
        }

        [UnityTest]
        public IEnumerator ADungeonOfTilesIsCrossedByItsDoors()
        {
            Block(Vector3.down / 2, new Vector3(10, 1, 10));
            var dungeon = Empty("Dungeon", Vector3.zero).AddComponent<Dungeon>();
            dungeon.tile = Bake();
            yield return null;
            WayfoldAgent agent = Agent(At(0, 2));
            agent.SetDestination(At(32, 2));
            yield return Until(() => agent.isOnOffMeshLink, 3);
            Assert.AreEqual(2, agent.transform.position.z, 0.5, "a wide door is crossed where the way leads");
            Assert.IsTrue(agent.currentOffMeshLinkData.owner == dungeon && WayfoldNavMesh.IsLinkOccupied(dungeon.doors[0]));
            yield return Arrival(agent, 12);
            AssertNear(At(32, 2), agent.transform.position);
            dungeon.doors[1].Remove();
            agent.SetDestination(At(0, 0));
            Assert.IsTrue(agent.pathStatus == WayfoldPathStatus.PathPartial && !dungeon.doors[1].valid && dungeon.doors[2].valid);
        }

        [UnityTest]
        public IEnumerator ATowerIsThereAfterOneFrameWithAnyThreadsAndStepMode()
        {
            Block(Vector3.down / 2, new Vector3(60, 1, 10));
            Bake();
            var placer = Empty("Placer", Vector3.zero).AddComponent<TowerPlacer>();
            (placer.spawn, placer.keep) = (At(-28, 0), At(28, 0));
            WayfoldSettings settings = WayfoldSettings.current;
            float x = -24;
            foreach (int threads in new[] { 0, 2 })
            {
                foreach (WayfoldStepMode mode in new[] { WayfoldStepMode.Frame, WayfoldStepMode.Fixed, WayfoldStepMode.Manual })
                {
                    (settings.workerThreads, settings.stepMode, settings.workBudget) = (threads, mode, 1);
                    WayfoldSettings.current = settings;
                    Assert.IsTrue(HasGround(placer.spawn));
                    WayfoldWorld.Step(0);
                    placer.verdicts.Clear();
                    foreach (float z in new[] { -3, 3, 0 }) yield return placer.Place(At(x, z));
                    yield return null;
                    yield return placer.Place(At(x, -3));
                    Assert.AreEqual("True True False True", string.Join(" ", placer.verdicts), $"{threads} threads, {mode}");
                    x += 8;
                }
            }
        }

        [UnityTest]
        public IEnumerator AUnitThatSwapsItsAgentAndObstacleDoesNotJump()
        {
            WayfoldSettings.current.workerThreads = 2;
            Floor();
            Bake();
            var parker = Empty("Unit", Vector3.zero).AddComponent<Parker>();
            for (int round = 1; round <= 8; round++)
            {
                parker.Park();
                Vector3 spot = parker.transform.position;
                yield return null;
                Assert.IsFalse(HasGround(spot));
                yield return null;
                yield return parker.Leave(At(round, 0));
                AssertNear(spot, parker.transform.position, 0.001f);
                yield return Arrival(parker.GetComponent<WayfoldAgent>(), 3);
                AssertNear(At(round, 0), parker.transform.position);
            }
        }

        [UnityTest]
        public IEnumerator AnArcherWithNoArrowsClosesIn()
        {
            Floor();
            Bake();
            var archer = Agent(At(-15, 0)).gameObject.AddComponent<Archer>();
            (archer.enemy, archer.arrows) = (Empty("Enemy", At(5, 0)).transform, 90);
            yield return Until(() => archer.arrows == 0, 7);
            Assert.AreEqual(9.5, archer.shotFrom, 0.51, "it rests a tenth inside its stopping distance");
            yield return Until(() => archer.strikes > 0, 5);
            AssertNear(At(5, 0), archer.transform.position, 1.1f);
        }
    }
}

using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using Wayfold.Core;

namespace Wayfold.Unity.Tests
{
    /// <summary>Links that change, links for one agent type, lifts, and fields that lead over links.</summary>
    public sealed class LinkTests : Yard
    {
        WayfoldSurface Deck(Vector3 position, float side)
        {
            GameObject deck = Empty("Deck", position);
            Block(new Vector3(0, -0.5f, 0), new Vector3(side, 1, side)).transform.SetParent(deck.transform, false);
            var surface = deck.AddComponent<WayfoldSurface>();
            surface.collectObjects = WayfoldCollectObjects.Children;
            Assert.IsTrue(surface.TryBuildNavMesh());
            return surface;
        }

        WayfoldLink Join(Vector3 start, Vector3 end)
        {
            var link = Empty("Link", Vector3.zero).AddComponent<WayfoldLink>();
            (link.startPoint, link.endPoint) = (start, end);
            return link;
        }

        static bool Leads(Vector3 start, Vector3 end, int agentTypeID = 0)
        {
            var path = new WayfoldPath();
            var filter = new WayfoldQueryFilter { areaMask = WayfoldNavMesh.AllAreas, agentTypeID = agentTypeID };
            return WayfoldNavMesh.CalculatePath(start, end, filter, path) && path.status == WayfoldPathStatus.PathComplete;
        }

        [UnityTest]
        public IEnumerator ALinkThatMovesAndChangesItsCostIsNeverGone()
        {
            Floor(-12, 20);
            Floor(12, 20);
            Bake();
            WayfoldLink link = Join(At(-3, 0), At(3, 0));
            link.autoUpdate = true;
            WayfoldAgent agent = Agent(At(-12, 0));
            int failures = 0;
            agent.pathFailed += _ => failures++;
            agent.SetDestination(At(6, 0));
            for (int frame = 0; frame < 480; frame++)
            {
                yield return null;
                link.transform.position = At(0, frame / 60f);
                link.costModifier = 1 + frame % 3;
                Assert.IsTrue(Leads(At(-12, 0), At(6, 0)), $"in frame {frame}");
            }
            Assert.AreEqual(0, failures);
            AssertNear(At(6, 0), agent.transform.position);
        }

        [UnityTest]
        public IEnumerator ALinkIsForItsAgentTypeUnlessItIsForAll()
        {
            WayfoldSettings.current.agentTypes.Add(new WayfoldAgentType { name = "Dog", id = 7, radius = 0.3f });
            Floor(-12, 20);
            Floor(12, 20);
            WayfoldSurface surface = Bake();
            WayfoldLink link = Join(At(-3, 0), At(3, 0));
            link.agentTypeID = 7;
            yield return null;
            surface.ApplyChanges();
            Assert.AreEqual((false, true, true), (Leads(At(-6, 0), At(6, 0)), Leads(At(-6, 0), At(6, 0), 7), link.isAttached));
            link.allAgentTypes = true;
            yield return Until(() => Leads(At(-6, 0), At(6, 0)), 1);
        }

        [UnityTest]
        public IEnumerator ARiderCallsALiftAndTakesIt()
        {
            Vector3 up = Vector3.up * 6;
            Block(new Vector3(-7, -0.5f, 0), new Vector3(10, 1, 10));
            Block(new Vector3(7, 5.5f, 0), new Vector3(10, 1, 10));
            Bake();
            Transform car = Deck(up, 4).transform;
            WayfoldLink below = Join(At(-3, 0), At(-1, 0)), above = Join(At(1, 0) + up, At(3, 0) + up);
            WayfoldAgent agent = Agent(At(-8, 2));
            int failures = 0;
            agent.pathFailed += _ => failures++;
            agent.SetDestination(At(9, 0) + up);
            foreach ((WayfoldLink link, Vector3 stop) in new[] { (below, Vector3.zero), (above, up) })
            {
                yield return Until(() => agent.status == AgentStatus.WaitingForLink && agent.awaitedLink == link, 5);
                Assert.IsTrue(agent.hasPath && !agent.pathPending);
                while (car.position != stop)
                {
                    car.position = Vector3.MoveTowards(car.position, stop, 0.1f);
                    yield return null;
                }
            }
            yield return Arrival(agent, 5);
            AssertNear(At(9, 0) + up, agent.transform.position);
            Assert.IsTrue(failures == 0 && agent.awaitedLink == null);
        }

        [UnityTest]
        public IEnumerator AGangwayClosesWhenTheShipSails()
        {
            Deck(Vector3.zero, 10);
            Transform ship = Deck(At(12, 0), 10).transform;
            WayfoldLink gangway = Join(At(4, 0), At(8, 0));
            foreach (float x in new[] { 12, 40, 12 })
            {
                yield return null;
                ship.position = At(x, 0);
                yield return null;
                Assert.AreEqual(x == 12, Leads(Vector3.zero, ship.position));
            }
            gangway.maxLength = 100;
            yield return null;
            ship.position = At(40, 0);
            yield return null;
            Assert.IsTrue(Leads(Vector3.zero, ship.position));
        }

        [UnityTest]
        public IEnumerator AFieldLeadsToALinkedRoom()
        {
            Deck(Vector3.zero, 10);
            Deck(At(12, 0), 10);
            Join(At(4, 3), At(8, 3));
            var field = Empty("Field", At(14, 0)).AddComponent<WayfoldFlowField>();
            WayfoldAgent agent = Agent(Vector3.zero);
            agent.FollowField(field);
            yield return Until(() => field.Sample(Vector3.zero).Status == FlowStatus.Following, 1);
            AssertNear(At(0.8f, 0.6f), field.Sample(Vector3.zero).Direction);
            foreach (Vector3 goal in new[] { At(14, 0), At(-2, 0) })
            {
                field.transform.position = goal;
                yield return Until(() => Vector3.Distance(agent.transform.position, goal) < 0.3f, 12);
            }
        }
    }
}

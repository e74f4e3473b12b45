using System.Collections;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using Wayfold.Core;

namespace Wayfold.Unity.Tests
{
    /// <summary>Chases, orders that outlast a surface, groups, and what is measured of things that the game moves.</summary>
    public class OrderTests : Yard
    {
        [UnityTest]
        public IEnumerator WhatPhysicsMovesAt50HzHasItsTrueSpeedAt144FramesASecondAndIsCaught()
        {
            Floor(0, 120);
            Bake();
            Time.captureDeltaTime = 1f / 144;
            WayfoldAgent chaser = Agent(At(-54, 0));
            Transform target = Empty("Player", At(-50, 0)).transform;
            var cart = Empty("Cart", At(-50, 9)).AddComponent<WayfoldObstacle>();
            bool isCaught = false;
            chaser.arrived += _ => isCaught = true;
            chaser.Chase(target);
            float start = Time.time;
            yield return Until(() =>
            {
                float time = Time.time - start, x = -50 + 4 * (int)(time * 50) / 50f;
                (target.position, cart.transform.position) = (At(x, 0), At(x, 9));
                if (time > 0.5f)
                {
                    AssertNear(At(4, 0), chaser.native.GetOrder().Velocity, 0.3f);
                    AssertNear(At(4, 0), cart.velocity, 0.3f);
                }
                return isCaught;
            }, 14);
            yield return new WaitForSeconds(0.2f);
            Assert.AreEqual(Vector3.zero, cart.velocity);
        }

        [UnityTest]
        public IEnumerator APassengerOfAMovingShipDoesNotCountAsRunning()
        {
            Floor();
            Bake();
            WayfoldAgent chaser = Agent(At(-15, 0));
            Transform passenger = Empty("Passenger", At(15, 0)).transform;
            passenger.SetParent(Level.transform, true);
            chaser.Chase(passenger);
            for (int frame = 0; frame < 120; frame++)
            {
                Level.transform.SetPositionAndRotation(At(0.15f * frame, 0), Quaternion.Euler(0, 0.3f * frame, 0));
                yield return null;
                Assert.Less(chaser.native.GetOrder().Velocity.Length, 0.01f);
            }
            Assert.AreEqual(3.5f, chaser.velocity.magnitude, 0.01f);
        }

        [UnityTest]
        public IEnumerator ARouteGoesOnWhereItWasWhenItsSurfaceComesBack() => InterruptRoute(false);

        [UnityTest]
        public IEnumerator ALoopGoesOnWhereItWasWhenItsSurfaceComesBack() => InterruptRoute(true);

        private IEnumerator InterruptRoute(bool loops)
        {
            Floor();
            WayfoldSurface surface = Bake();
            WayfoldAgent agent = Agent(At(0, 0));
            agent.FollowRoute(new[] { At(6, 0), At(6, 6), At(-6, 6), At(-6, 0) }, loops);
            yield return Until(() => agent.transform.position.z > 5 && agent.transform.position.x < 3, 9);
            surface.enabled = false;
            yield return new WaitForSeconds(0.2f);
            surface.enabled = true;
            yield return Until(() => Vector3.Distance(agent.transform.position, At(-6, 0)) < 1, 6);
            yield return new WaitForSeconds(3);
            Assert.AreEqual(loops ? AgentStatus.Moving : AgentStatus.Arrived, agent.status);
        }

        [UnityTest]
        public IEnumerator AGroupKeepsThePaceOfItsSlowestMember()
        {
            Floor(0, 80);
            Bake();
            WayfoldAgent[] agents = Enumerable.Range(0, 4).Select(index => Agent(At(-30, 2 * index - 3))).ToArray();
            agents[0].speed = 1.5f;
            Formation line = Formation.Default;
            (line.Shape, line.Spacing) = (FormationShape.Line, 2);
            Assert.IsTrue(WayfoldAgent.MoveGroup(agents, At(30, 0), line));
            yield return new WaitForSeconds(4);
            agents[1].avoidancePriority = 40;
            yield return new WaitForSeconds(6);
            float[] along = agents.Select(agent => agent.transform.position.x).ToArray();
            Assert.Greater(along.Min(), -20);
            Assert.Less(along.Max() - along.Min(), 3);
        }

        [UnityTest]
        public IEnumerator ARigidbodyThatIsHeldHasNoVelocityAndIsBlocked()
        {
            Floor();
            Bake();
            WayfoldAgent agent = Agent(At(-9, 0));
            agent.gameObject.AddComponent<Rigidbody>().freezeRotation = true;
            agent.driveRigidbody = true;
            agent.SetDestination(At(15, 0));
            yield return new WaitForSeconds(2);
            AssertNear(At(3.5f, 0), agent.velocity, 0.4f);
            agent.traction = 0;
            yield return Until(() => agent.velocity == Vector3.zero, 2, "friction to stop it");
            yield return Until(() => agent.status == AgentStatus.Blocked, 20, "it to give up");
        }

        [Test]
        public void ReroutingAndDetailReachTheLibrary()
        {
            Floor();
            Bake();
            WayfoldAgent agent = Agent(At(0, 0));
            Assert.AreEqual((true, Detail.Full), (agent.native.GetSettings().Reroutes, agent.native.GetSettings().Detail));
            (agent.reroute, agent.detail) = (false, Detail.Minimal);
            Assert.AreEqual((false, Detail.Minimal), (agent.native.GetSettings().Reroutes, agent.native.GetSettings().Detail));
        }
    }
}

using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using Wayfold.Core;

namespace Wayfold.Unity.Tests
{
    public sealed class AgentTests : Yard
    {
        [UnityTest]
        public IEnumerator WalksRoundAWallAndFacesItsWay()
        {
            Floor();
            Wall(0, 0, 1, 10);
            Bake();
            WayfoldAgent agent = Agent(new Vector3(-6, 1, 0));
            agent.baseOffset = 1;
            int arrivals = 0;
            agent.arrived += _ => arrivals++;
            Assert.IsTrue(agent.SetDestination(At(6, 0)));
            Assert.Greater(agent.remainingDistance, 11.9f, "it has not arrived while it waits for a path");
            yield return Until(() => agent.transform.position.x > 0, 5);
            Assert.Greater(Mathf.Abs(agent.transform.position.z), 5.3f);
            yield return Until(() => agent.transform.position.x > 4, 5);
            Assert.Less(Vector3.Angle(agent.velocity, agent.transform.forward), 5);
            yield return Arrival(agent, 5);
            AssertNear(new Vector3(6, 1, 0), agent.transform.position);
            Assert.AreEqual(1, arrivals);
        }

        [UnityTest]
        public IEnumerator StopsAndGoesOn()
        {
            Floor();
            Bake();
            WayfoldAgent agent = Agent(At(-10, 0));
            agent.stoppingDistance = 2;
            agent.destination = At(10, 0);
            yield return new WaitForSeconds(1);
            agent.isStopped = true;
            yield return Until(() => agent.velocity == Vector3.zero, 1);
            Assert.IsTrue(agent.hasPath);
            agent.isStopped = false;
            yield return Arrival(agent, 8);
            AssertNear(At(8, 0), agent.transform.position, 0.3f);
        }

        [UnityTest]
        public IEnumerator FollowsWhatAScriptDoesToItsTransform()
        {
            Floor();
            Bake();
            WayfoldAgent agent = Agent(At(0, 0));
            yield return null;
            agent.transform.SetPositionAndRotation(new Vector3(5, 0.5f, 5), Quaternion.Euler(0, 90, 0));
            yield return null;
            yield return null;
            AssertNear(At(5, 5), agent.transform.position);
            AssertNear(Vector3.right, agent.transform.forward, 0.01f);
            AssertNear(Vector3.right, agent.native.GetState().Heading, 0.01f);
        }

        [Test]
        public void MoveStopsAtAWallAndWarpDoesNot()
        {
            Floor();
            Wall(0, 0, 0.2f, 30);
            Bake();
            WayfoldAgent agent = Agent(At(-2, 0));
            agent.Move(At(4, 0));
            AssertNear(At(-0.65f, 0), agent.transform.position, 0.2f);
            agent.SetDestination(At(-9, 0));
            Assert.IsTrue(agent.Warp(At(2, 0)));
            AssertNear(At(2, 0), agent.transform.position);
            Assert.IsFalse(agent.hasPath || agent.pathPending);
        }

        [UnityTest]
        public IEnumerator KeepsItsPlaceOnAShipThatSailsAndTurns()
        {
            Floor();
            Bake();
            WayfoldAgent child = Agent(At(-8, 0)), loose = Agent(At(-8, 5));
            child.transform.SetParent(Level.transform);
            child.SetDestination(At(8, 0));
            loose.SetDestination(At(8, 5));
            for (int frame = 0; frame < 420; frame++)
            {
                Level.transform.SetPositionAndRotation(At(frame / 12f, 0), Quaternion.Euler(0, frame / 3f, 0));
                yield return null;
            }
            yield return null;
            AssertNear(At(8, 0), child.transform.localPosition);
            AssertNear(At(8, 5), Level.transform.InverseTransformPoint(loose.transform.position));
            AssertNear(Level.transform.right, child.transform.forward, 0.05f);
            AssertNear(child.transform.position, child.destination);
        }

        [UnityTest]
        public IEnumerator GoesBackToASnapshotInWhichAnotherStillLived()
        {
            Floor();
            Bake();
            WayfoldAgent doomed = Agent(At(0, 5)), agent = Agent(At(-5, 0));
            agent.SetDestination(At(5, 0));
            yield return new WaitForSeconds(1);
            Vector3 then = agent.transform.position;
            using WayfoldSnapshot snapshot = WayfoldWorld.TakeSnapshot();
            Object.Destroy(doomed.gameObject);
            agent.Warp(At(0, -9));
            yield return null;
            WayfoldWorld.Restore(snapshot);
            AssertNear(then, agent.transform.position, 0.001f);
            yield return Arrival(agent, 5);
            AssertNear(At(5, 0), agent.transform.position);
        }

        [UnityTest]
        public IEnumerator DrivesARigidbodyRoundAWall()
        {
            Floor();
            Wall(0, 0, 1, 6);
            Bake();
            WayfoldAgent agent = Agent(At(-5, 0));
            var shape = agent.gameObject.AddComponent<SphereCollider>();
            (shape.center, shape.radius) = (Vector3.up * 0.4f, 0.4f);
            agent.gameObject.AddComponent<Rigidbody>().freezeRotation = true;
            (agent.driveRigidbody, agent.stoppingDistance) = (true, 0.2f);
            agent.SetDestination(At(5, 0));
            yield return Until(() => agent.status == AgentStatus.Arrived, 7);
            yield return new WaitForSeconds(1);
            AssertNear(At(5, 0), agent.GetComponent<Rigidbody>().position, 0.4f);
        }

        [UnityTest]
        public IEnumerator AParkedObstacleCarvesAndAMovingOneDoesNot()
        {
            Floor();
            Bake();
            var obstacle = Empty("Cart", Vector3.up).AddComponent<WayfoldObstacle>();
            (obstacle.size, obstacle.carving) = (Vector3.one * 2, true);
            Assert.IsFalse(HasGround(At(0, 0)));
            for (int frame = 0; frame < 60; frame++)
            {
                obstacle.transform.position += At(0.1f, 0);
                yield return null;
            }
            Assert.IsTrue(HasGround(At(0, 0)) && HasGround(At(6, 0)));
            yield return Until(() => !HasGround(At(6, 0)), 1);
            obstacle.enabled = false;
            yield return Until(() => HasGround(At(6, 0)), 1);
        }
    }
}

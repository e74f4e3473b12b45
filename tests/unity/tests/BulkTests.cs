using System;
using System.Collections;
using System.Linq;
using NUnit.Framework;
using Unity.Collections;
using UnityDouble;
using UnityEngine;
using UnityEngine.TestTools;
using Wayfold.Core;

namespace Wayfold.Unity.Tests
{
    public sealed class BulkTests : Yard
    {
        [Test]
        public void JoinedSurfacesAddedDataAndMovingHolesAllocateNothing()
        {
            WayfoldSettings.current.agentTypes.Add(new WayfoldAgentType { id = 7, radius = 1 });
            Floor();
            WayfoldSurface surface = Bake();
            surface.joinsOthers = true;
            WayfoldNavMesh.AddNavMeshData(surface.navMeshData, At(0, 42), Quaternion.identity);
            WayfoldNavMesh.AddLink(new WayfoldNavMeshLinkData { startPosition = At(0, 19), endPosition = At(0, 23), costModifier = -1 });
            Assert.IsTrue(surface.UpdateNavMesh(surface.navMeshData).Wait());
            var cart = Empty("Cart", Vector3.zero).AddComponent<WayfoldObstacle>();
            (cart.carving, cart.carveOnlyStationary) = (true, false);
            WayfoldAgent agent = Agent(At(-9, 0));
            agent.SetDestination(At(0, 40));
            var path = new WayfoldPath();
            (long before, int answers) = (0, 0);
            for (int frame = 0; frame < 200; frame++)
            {
                before = frame == 50 ? GC.GetAllocatedBytesForCurrentThread() : before;
                (cart.transform.position, agent.transform.localScale) = (At(frame % 20 * 0.3f, -5), Vector3.one * (1 + frame / 200f));
                Engine.Frame();
                answers += WayfoldNavMesh.CalculatePath(At(9, -9), At(0, 40), ~0, path) && !HasGround(cart.transform.position) ? 1 : 0;
            }
            long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
            Assert.AreEqual((0L, 200), (allocated, answers));
        }

        [Test]
        public void AThousandAgentsAllocateNothingInAThousandFrames()
        {
            Block(Vector3.down / 2, new Vector3(140, 1, 100));
            Wall(0, 0, 2, 30);
            Bake();
            Transform cart = Empty("Cart", Vector3.zero).AddComponent<WayfoldObstacle>().transform;
            Vector3 Home(int index) => At(index % 40 * 3 - 60.5f, index / 40 * 3 - 36);
            WayfoldAgent[] agents = Enumerable.Range(0, 1000).Select(index => Agent(Home(index))).ToArray();
            int arrivals = 0, steps = 0;
            WayfoldWorld.stepped += _ => steps++;
            foreach (WayfoldAgent agent in agents) agent.arrived += _ => arrivals++;
            for (int index = 0; index < 20; index++)
            {
                agents[index].gameObject.AddComponent<WayfoldSensor>().seen += _ => { };
                agents[index + 40].gameObject.AddComponent<WayfoldTarget>();
            }
            agents[999].Chase(cart);
            var path = new WayfoldPath();
            float sum = 0;
            void Frames(int first, int count)
            {
                for (int frame = first; frame < first + count; frame++)
                {
                    cart.position = At(10 * Mathf.Sin(frame / 100f), 45);
                    for (int index = frame % 200; index < 999; index += 200)
                    {
                        WayfoldAgent agent = agents[index];
                        agent.speed = 3 + frame % 2;
                        agent.SetDestination(Home(index) + At(frame / 200 % 2 * 5, 1));
                        agent.Move(At(0.01f, 0));
                        agent.CalculatePath(At(60, 40), path);
                        sum += agent.remainingDistance + agent.desiredVelocity.x + agent.steeringTarget.x + (agent.hasPath ? (int)agent.pathStatus : 0);
                        sum += WayfoldNavMesh.Raycast(agent.nextPosition, Vector3.zero, out WayfoldHit hit, ~0) && HasGround(hit.position) ? 1 : 0;
                    }
                    Engine.Frame();
                }
            }
            Frames(0, 220);
            long before = GC.GetAllocatedBytesForCurrentThread();
            Frames(220, 1000);
            long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
            Assert.AreEqual(0L, allocated, "bytes");
            Assert.AreEqual(1220, steps);
            Assert.Greater(arrivals, 3000);

            before = GC.GetAllocatedBytesForCurrentThread();
            Assert.Greater(agents[0].path.corners.Length, 0);
            Assert.Greater(GC.GetAllocatedBytesForCurrentThread() - before, 0, "the counter sees a small allocation");
        }

        [UnityTest]
        public IEnumerator ACrowdWithNoObjectsIsDrivenThroughNativeArrays()
        {
            Floor();
            Wall(0, 0, 1, 4);
            WayfoldSurface surface = Bake();
            using var starts = new NativeArray<Vector3>(new[] { At(-5, 0), At(-5, 9) }, Allocator.Persistent);
            using var goals = new NativeArray<Vector3>(new[] { At(5, 0), At(5, 9) }, Allocator.Persistent);
            using var found = new NativeArray<Vector3>(2, Allocator.Persistent);
            using var hits = new NativeArray<WayfoldHit>(2, Allocator.Persistent);
            using var lengths = new NativeArray<float>(2, Allocator.Persistent);
            using var tooShort = new NativeArray<Vector3>(1, Allocator.Persistent);
            var filter = new WayfoldQueryFilter { areaMask = ~0 };
            WayfoldNavMesh.Raycasts(starts, goals, hits, filter);
            WayfoldNavMesh.CalculatePathLengths(starts, goals, lengths, filter);
            WayfoldNavMesh.SamplePositions(goals, found, 1, filter);
            Assert.IsTrue(hits[0].hit && !hits[1].hit && lengths[0] > 11 && Mathf.Abs(lengths[1] - 10) < 0.01f);
            AssertNear(goals[1], found[1]);
            Assert.Throws<ArgumentException>(() => WayfoldNavMesh.SamplePositions(goals, tooShort, 1, filter));
            Assert.IsTrue(WayfoldNavMesh.RandomPositions(At(9, 5), 2, 7, found, filter) && found[0] != found[1]);
            Assert.IsTrue(found.ToArray().All(point => Vector3.Distance(point, At(9, 5)) <= 2 && HasGround(point)));
            Assert.IsFalse(WayfoldNavMesh.RandomPositions(At(99, 99), 2, 7, found, filter));

            var crowd = new WayfoldCrowd(surface, starts, Agent(At(15, 15)));
            crowd.SetDestinations(goals);
            yield return new WaitForSeconds(5);
            crowd.GetMotion(found);
            AssertNear(goals[0], found[0]);
            AssertNear(goals[1], found[1]);
            Assert.Throws<ArgumentException>(() => crowd.GetMotion(tooShort));

            var field = Empty("Field", At(9, 5)).AddComponent<WayfoldFlowField>();
            crowd.FollowField(field);
            yield return new WaitForSeconds(4);
            crowd.GetMotion(found);
            Assert.IsTrue(found.ToArray().All(feet => Vector3.Distance(feet, At(9, 5)) < 1.5f));
            field.enabled = false;
            Assert.Throws<InvalidOperationException>(() => crowd.FollowField(field));
            surface.enabled = false;
            Assert.Throws<WayfoldException>(() => crowd.GetMotion(found));
            crowd.Dispose();
            Assert.Throws<ObjectDisposedException>(() => crowd.GetMotion(found));
        }
    }
}

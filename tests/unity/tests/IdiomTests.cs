using System.Collections;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using Unity.Collections;
using UnityDouble;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    /// <summary>What games rely on in Unity's own navigation.</summary>
    public sealed class IdiomTests : Yard
    {
        const int Ogre = 7;

        static void AddOgre() => WayfoldSettings.current.agentTypes.Add(new WayfoldAgentType { id = Ogre, radius = 1, height = 3 });

        static int MaskAt(Vector3 point, int type) =>
            WayfoldNavMesh.SamplePosition(point, out WayfoldHit hit, 0.15f, new WayfoldQueryFilter { agentTypeID = type, areaMask = ~0 }) ? hit.mask : 0;

        static bool Leads(Vector3 from, Vector3 to)
        {
            var path = new WayfoldPath();
            return WayfoldNavMesh.CalculatePath(from, to, ~0, path) && path.status == WayfoldPathStatus.PathComplete;
        }

        WayfoldSurface Room(Vector3 position, bool joins, int type = 0, float turn = 0)
        {
            GameObject room = Empty("Room", position);
            room.transform.rotation = Quaternion.Euler(0, turn, 0);
            Block(Vector3.down / 2, new Vector3(10, 1, 10)).transform.SetParent(room.transform, false);
            var surface = room.AddComponent<WayfoldSurface>();
            (surface.collectObjects, surface.joinsOthers, surface.agentTypeID) = (WayfoldCollectObjects.Children, joins, type);
            Assert.IsTrue(surface.TryBuildNavMesh());
            return surface;
        }

        [Test]
        public void SamplingPrefersTheFloorBelowToANearerLedgeOnAnySurface()
        {
            Floor();
            Block(new Vector3(-10, 0.75f, 0), new Vector3(6, 1.5f, 6));
            Bake();
            Room(new Vector3(10, 1.5f, 0), false);
            Vector3[] beside = { new Vector3(-6.3f, 1.7f, 0), new Vector3(-10, 1.7f, 3.8f), new Vector3(4.9f, 1.7f, 0) };
            using var asked = new NativeArray<Vector3>(beside, Allocator.Temp);
            using var found = new NativeArray<Vector3>(beside.Length, Allocator.Temp);
            foreach (float reach in new[] { 1.6f, 1.8f, 4 })
            {
                WayfoldNavMesh.SamplePositions(asked, found, reach, new WayfoldQueryFilter { areaMask = ~0 });
                for (int index = 0; index < beside.Length; index++)
                {
                    Assert.IsTrue(WayfoldNavMesh.SamplePosition(beside[index], out WayfoldHit hit, reach, ~0));
                    Assert.AreEqual(reach < 1.7f ? 1.5f : 0, hit.position.y, 0.01);
                    AssertNear(hit.position, found[index], 0.001f);
                }
            }
        }

        [Test]
        public void AnObstacleLeavesOnlyItsOwnObjectOutOfTheBake()
        {
            GameObject gate = Wall(0, 0, 2, 2);
            Floor().transform.SetParent(gate.transform);
            gate.AddComponent<WayfoldObstacle>().enabled = false;
            Bake();
            Assert.IsTrue(HasGround(At(10, 0)) && HasGround(At(0, 0)));
        }

        [UnityTest]
        public IEnumerator ModifiersApplyToTheirOwnAgentTypes()
        {
            AddOgre();
            Floor();
            var fence = Wall(-10, 0, 2, 2).AddComponent<WayfoldModifier>();
            var swamp = Block(At(10, 0), Vector3.zero).AddComponent<WayfoldModifierVolume>();
            swamp.transform.localScale = Vector3.one;
            swamp.GetComponent<Collider>().enabled = false;
            (fence.ignoreFromBuild, fence.affectedAgents[0], swamp.area, swamp.affectedAgents[0]) = (true, Ogre, 4, 0);
            WayfoldSurface surface = Bake();
            string Masks() => $"{MaskAt(At(-10, 0), 0)} {MaskAt(At(-10, 0), Ogre)} {MaskAt(At(10, 0), 0)} {MaskAt(At(10, 0), Ogre)}";
            Assert.AreEqual("0 1 16 1", Masks());
            yield return surface.UpdateNavMesh();
            fence.affectedAgents.Clear();
            swamp.affectedAgents.Add(Ogre);
            yield return surface.UpdateNavMesh();
            Assert.AreEqual("0 0 16 16", Masks());
            Assert.IsTrue(WayfoldModifier.activeModifiers.Single() == fence && !fence.AffectsAgentType(0));
        }

        [Test]
        public void LinksStartOnlyOnObjectsThatGenerateThem()
        {
            Floor();
            GameObject marked = Block(new Vector3(-8, 1, 0), new Vector3(6, 2, 6));
            Block(new Vector3(8, 1, 0), new Vector3(6, 2, 6));
            var modifier = marked.AddComponent<WayfoldModifier>();
            WayfoldSurface surface = Surface();
            foreach (bool isMarkedOn in new[] { true, false })
            {
                (modifier.overrideGenerateLinks, modifier.generateLinks, surface.generateLinks) = (true, isMarkedOn, !isMarkedOn);
                surface.BuildNavMesh();
                Assert.AreEqual((isMarkedOn, !isMarkedOn), (Leads(new Vector3(-8, 2, 0), At(0, 15)), Leads(new Vector3(8, 2, 0), At(0, 15))));
            }
        }

        [Test]
        public void BuildNavMeshCanBeBoundToAnEvent()
        {
            Floor();
            var pressed = new UnityEvent();
            pressed.AddListener(Surface().BuildNavMesh);
            pressed.Invoke();
            Assert.IsTrue(HasGround(Vector3.zero));
        }

        [UnityTest]
        public IEnumerator AnAgentThatGrowsFromNothingFollowsItsScale()
        {
            Floor();
            Bake();
            Transform parent = Empty("Spawn", Vector3.zero).transform;
            GameObject body = Empty("Slime", Vector3.zero);
            body.transform.SetParent(parent);
            body.transform.localScale = Vector3.zero;
            var agent = body.AddComponent<WayfoldAgent>();
            agent.baseOffset = 1;
            foreach ((float own, float above) in new[] { (0f, 1f), (0.3f, 1f), (1f, 1f), (1f, 2f) })
            {
                (body.transform.localScale, parent.localScale) = (Vector3.one * own, Vector3.one * above);
                yield return null;
                Assert.AreEqual(0.5f * own * above, agent.native.GetSettings().Radius, 1e-4);
                AssertNear(Vector3.up * own * above, body.transform.position, 0.01f);
            }
        }

        [UnityTest]
        public IEnumerator AnAgentThatOutlivesItsLevelHasNoDestination()
        {
            foreach (bool joins in new[] { false, true })
            {
                foreach (bool overlaps in new[] { false, true })
                {
                    WayfoldSurface old = Room(Vector3.zero, joins), next = null;
                    WayfoldAgent hero = Agent(At(-4, 0));
                    hero.SetDestination(At(4, 0));
                    yield return new WaitForSeconds(0.1f);
                    if (overlaps) next = Room(Vector3.zero, joins);
                    Object.DestroyImmediate(old.gameObject);
                    yield return null;
                    if (!overlaps) next = Room(Vector3.zero, joins);
                    yield return new WaitForSeconds(1);
                    Assert.IsTrue(hero.isOnNavMesh && !hero.hasPath && hero.transform.position.x < -3, $"joins: {joins}, overlaps: {overlaps}");
                    Object.DestroyImmediate(hero.gameObject);
                    Object.DestroyImmediate(next.gameObject);
                }
            }
        }

        [Test]
        public void AQueryByMaskIsAnsweredByWhicheverTypeHasGroundThere()
        {
            AddOgre();
            Room(Vector3.zero, false, Ogre);
            Assert.IsTrue(HasGround(Vector3.zero) && Leads(At(-3, 0), At(3, 0)));
            Assert.IsTrue(WayfoldNavMesh.Raycast(Vector3.zero, At(9, 0), out WayfoldHit hit, ~0) && Mathf.Abs(hit.position.x - 4) < 0.4f);
            Room(At(11, 0), false);
            Assert.IsTrue(WayfoldNavMesh.FindClosestEdge(At(3, 0), out hit, ~0) && hit.position.x < 4.1f);
            Assert.IsTrue(WayfoldNavMesh.SamplePosition(At(6.2f, 0), out hit, 9, ~0) && hit.position.x > 6);

            Room(At(0, 12), false, Ogre);
            var link = Empty("Link", At(0, 6)).AddComponent<WayfoldLink>();
            link.allAgentTypes = true;
            Assert.IsTrue(Leads(At(0, 0), At(0, 12)));
        }

        [UnityTest]
        public IEnumerator SurfacesThatJoinAreOneLevelWhicheverComesAndGoes()
        {
            WayfoldSettings.current.workerThreads = 1;
            WayfoldSurface first = Room(Vector3.zero, true), second = Room(At(10, 0), true, 0, 90);
            Room(At(0, 10), false);
            Assert.IsTrue(Leads(At(0, 0), At(12, 0)) && !Leads(At(0, 0), At(0, 10)) && first.hasNavMesh && WayfoldSurface.activeSurfaces.Count == 3);
            WayfoldAgent agent = Agent(At(2, 0));
            agent.linkReached += _ => Assert.Fail("it needs no link");
            agent.SetDestination(At(23, 2));
            yield return Until(() => agent.transform.position.x > 7, 3);
            Object.Instantiate(first, At(20, 0), Quaternion.Euler(0, 180, 0));
            WayfoldAgent resident = Agent(At(17, -3));
            AssertNear(At(17, -3), resident.nextPosition, 0.01f);
            Object.Destroy(first.gameObject);
            yield return null;
            Assert.IsFalse(HasGround(Vector3.zero));
            yield return Until(() => agent.transform.position.x > 22.9f, 7);

            Wall(0, 0, 12, 1).transform.SetParent(second.transform, false);
            yield return second.UpdateNavMesh();
            Assert.IsTrue(Leads(At(20, 0), At(12, 0)) && !Leads(At(20, 0), At(7, 0)));
            Session.ReloadScripts();
            Assert.IsTrue(Leads(At(20, 0), At(12, 0)) && Engine.All<WayfoldSurface>().Count() == 4);
        }

        [UnityTest]
        public IEnumerator AGoalInARoomThatLoadsLastIsReachedAndNotTheShoreNearIt()
        {
            Room(Vector3.zero, true);
            WayfoldAgent agent = Agent(At(0, 0));
            agent.SetDestination(At(17, 0));
            foreach (float x in new[] { 10, 20 })
            {
                yield return new WaitForSeconds(4);
                Room(At(x, 0), true);
            }
            yield return Until(() => agent.transform.position.x > 16.9f, 3);
        }

        [UnityTest]
        public IEnumerator AgentsOfTwoTypesAvoidEachOtherOnSurfacesThatJoin()
        {
            AddOgre();
            Room(Vector3.zero, true, Ogre);
            Room(Vector3.zero, true);
            var crate = Empty("Crate", At(0, 4)).AddComponent<WayfoldObstacle>();
            crate.carving = true;
            Assert.AreEqual((1, 0), (MaskAt(At(1.2f, 3.6f), 0), MaskAt(At(1.2f, 3.6f), Ogre)));
            WayfoldAgent man = Agent(At(-3, 0)), ogre = Agent(At(3, 0));
            (ogre.agentTypeID, ogre.radius) = (Ogre, 1);
            (man.destination, ogre.destination) = (At(3, 0), At(-3, 0));
            yield return Until(() =>
            {
                Assert.Greater(Vector3.Distance(man.transform.position, ogre.transform.position), 1.45f);
                return man.transform.position.x > 2.9f && ogre.transform.position.x < -2.9f;
            }, 6);
        }

        [UnityTest]
        public IEnumerator PathRequestsCanBePolledYieldedAwaitedAndCancelled()
        {
            WayfoldSettings.current.workerThreads = 1;
            Floor();
            Wall(0, 0, 1, 10);
            Bake();
            var expected = new WayfoldPath();
            WayfoldNavMesh.CalculatePath(At(-6, 0), At(6, 1), ~0, expected);
            WayfoldPathRequest Ask() => WayfoldNavMesh.CalculatePathAsync(At(-6, 0), At(6, 1), ~0);
            var paths = new List<WayfoldPath>();
            async void Await() => paths.Add((await Ask()).path);
            Await();
            Ask().completed += request => paths.Add(request.path);
            while (paths.Count < 2) yield return null;
            WayfoldPathRequest yielded = Agent(At(-6, 0)).CalculatePathAsync(At(6, 1)), waited = Ask(), cancelled = Ask();
            cancelled.Cancel();
            yield return yielded;
            Assert.IsTrue(yielded.succeeded && waited.Wait() && cancelled.isDone && !cancelled.succeeded && cancelled.path.status == WayfoldPathStatus.PathInvalid);
            Assert.IsTrue(paths.Append(yielded.path).Append(waited.path).All(path => path.corners.SequenceEqual(expected.corners)) && expected.corners.Length > 2);
            Assert.IsFalse(WayfoldNavMesh.CalculatePathAsync(At(900, 0), At(0, 0), ~0).Wait() || WayfoldNavMesh.CalculatePathAsync(At(float.NaN, 0), At(0, 0), ~0).Wait());

            WayfoldPathRequest undone = Ask();
            using WayfoldSnapshot snapshot = WayfoldWorld.TakeSnapshot();
            WayfoldWorld.Restore(snapshot);
            WayfoldPathRequest orphan = Ask();
            Session.Stop();
            Assert.IsTrue(undone.isDone && !undone.succeeded && orphan.isDone);
        }

        [Test]
        public void WaitingForABakeEndsIfItsSurfaceIsReloadedMeanwhile()
        {
            WayfoldSettings.current.workerThreads = 1;
            Floor();
            WayfoldNavMeshData data = Bake().navMeshData;
            WayfoldSurface shown = WayfoldNavMesh.AddNavMeshData(data, At(0, 100), Quaternion.identity).surface;
            Assert.IsTrue(shown.hasNavMesh);
            Wall(0, 0, 4, 4);
            long size = data.byteCount;
            WayfoldBake bake = Level.GetComponent<WayfoldSurface>().UpdateNavMesh(data);
            while (!bake.isDone && data.byteCount == size) continue;
            shown.RemoveData();
            Assert.IsFalse(shown.hasNavMesh);
            shown.AddData();
            Assert.IsTrue(bake.Wait() && !HasGround(At(0, 0)) && !HasGround(At(0, 100)) && HasGround(At(9, 100)));
        }

        [UnityTest]
        public IEnumerator TheProfilerSeesTheStepAndItsWork()
        {
            Floor();
            Wall(0, 0, 1, 10);
            Bake();
            for (int index = 0; index < 3; index++) Agent(At(-6, 2 * index)).SetDestination(At(6, 0));
            int before = Recorded.Samples["Wayfold.Simulate"];
            for (int frame = 0; frame < 60; frame++) yield return null;
            Assert.AreEqual((60, 3L, 0L), (Recorded.Samples["Wayfold.Simulate"] - before, Recorded.Counter("Wayfold Agents"), Recorded.Counter("Wayfold Agents Waiting For Path")));
            Assert.IsTrue(Recorded.Counter("Wayfold Path Searches") >= 3 && Recorded.Counter("Wayfold Path Expansions") > 0);
        }

        [UnityTest]
        public IEnumerator AnIdleAgentStandsUprightOnATiltedSurfaceUnlessItIsToldNotTo()
        {
            Level.transform.rotation = Quaternion.Euler(20, 10, 80);
            Floor();
            Bake();
            WayfoldAgent upright = Agent(Vector3.zero), leaning = Agent(Level.transform.rotation * At(5, 0));
            leaning.updateUpAxis = false;
            yield return null;
            AssertNear(Level.transform.up, upright.transform.up, 0.01f);
            AssertNear(Vector3.up, leaning.transform.up, 0.01f);
        }
    }
}

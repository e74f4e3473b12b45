using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using NUnit.Framework;
using Unity.Collections;
using UnityDouble;
using UnityEngine;
using UnityEngine.TestTools;
using Wayfold.Core;
using Object = UnityEngine.Object;

namespace Wayfold.Unity.Tests
{
    public sealed class SnapshotTests : Yard
    {
        static ulong Hash => WayfoldWorld.native.GetStateHash();
        static int NativeAgents => WayfoldWorld.native.GetAgents(new ResultList<AgentId>()).Length;

        static void Frames(int count)
        {
            for (int frame = 0; frame < count; frame++) Engine.Frame();
        }

        static WayfoldBrain Think(GameObject thinker, string root)
        {
            var brain = thinker.AddComponent<WayfoldBrain>();
            brain.definition = new TextAsset($"{{'blackboard': {{'route': 'route'}}, 'root': {root}}}".Replace('\'', '"'));
            return brain;
        }

        /// <summary>A scene with every kind of component, and what a game does to it in each frame.</summary>
        Action<int> Town(WayfoldSurface surface)
        {
            Level.AddComponent<WayfoldOccluder>();
            Level.AddComponent<WayfoldGrid>();
            var field = Level.AddComponent<WayfoldFlowField>();
            field.SetGoals(At(15, 15));
            WayfoldPiece annex = surface.AddPiece(surface.navMeshData, At(100, 0), Quaternion.identity);
            var link = Empty("Link", Vector3.zero).AddComponent<WayfoldLink>();
            (link.startPoint, link.endPoint) = (At(-2, 0), At(2, 0));
            var cart = Empty("Cart", At(-9, 9)).AddComponent<WayfoldObstacle>();
            cart.carving = true;
            cart.gameObject.AddComponent<WayfoldSpawner>();
            cart.gameObject.AddComponent<WayfoldInfluenceSource>().map = Level.AddComponent<WayfoldInfluenceMap>();
            var drone = Empty("Drone", At(9, -9)).AddComponent<WayfoldSteeringBody>();
            (drone.group, drone.target) = (Level.AddComponent<WayfoldSteeringGroup>(), cart.transform);
            drone.group.rules.Add(new WayfoldSteeringRule { kind = SteeringBehaviourKind.Wander });
            WayfoldAgent[] agents = Enumerable.Range(0, 6).Select(index => Agent(At(-6 - index, index))).ToArray();
            agents[0].SetDestination(At(9, 0));
            agents[0].gameObject.AddComponent<WayfoldTarget>();
            agents[1].Chase(cart.transform);
            agents[2].FollowField(field);
            agents[3].FollowRoute(new[] { At(-9, -9), At(-3, -9) }, true);
            agents[4].gameObject.AddComponent<WayfoldSensor>().fieldOfView = 360;
            Think(agents[4].gameObject, "{'patrol': 'route'}").SetRoute("route", new[] { At(-9, -3), At(-4, 6) });
            return frame =>
            {
                cart.transform.position = At(-9 + Mathf.Clamp(frame - 50, 0, 20) / 5f, 9);
                annex.transform.position = At(frame < 55 ? 100 : 120, 0);
                switch (frame)
                {
                    case 35: (agents[0].speed, drone.speed, link.activated) = (6, 1, false); break;
                    case 40: agents[3].FollowRoute(new[] { At(-15, 9), At(-15, -9) }); break;
                    case 45: agents[5].transform.position = At(5, 5); break;
                    case 60: agents[5].SetDestination(At(-5, -5)); break;
                    case 70: WayfoldNavMesh.SetAreaCost(0, 3); break;
                    case 80: field.SetGoals(At(-15, -15)); break;
                    case 90: (agents[0].enabled, link.width) = (false, 4); break;
                    case 95: agents[0].enabled = true; break;
                    case 100: surface.BuildNavMesh(); break;
                }
            };
        }

        [Test]
        public void AReplayFromASnapshotGivesTheSameHashesAndTransforms()
        {
            Floor();
            Wall(0, 0, 1, 20);
            Action<int> direct = Town(Bake());
            List<string> Play(int first, int end) => Enumerable.Range(first, end - first).Select(frame =>
            {
                direct(frame);
                Engine.Frame();
                return $"{frame} {Hash} " + string.Join(" ", Engine.All<Transform>().Select(part => $"{part.position.x:R} {part.position.z:R} {part.forward.x:F4}"));
            }).ToList();

            Play(0, 30);
            using WayfoldSnapshot early = WayfoldWorld.TakeSnapshot();
            List<string> original = Play(30, 130);
            using WayfoldSnapshot late = WayfoldWorld.TakeSnapshot();
            List<string> sequel = Play(130, 140);
            Assert.AreEqual((30UL, 130UL), (early.tick, late.tick));
            foreach (int end in new[] { 130, 55 })
            {
                direct(29);
                WayfoldWorld.Restore(early);
                Assert.AreEqual((3.5f, 1f), (Engine.All<WayfoldAgent>().First().speed, WayfoldNavMesh.GetAreaCost(0)));
                foreach ((string first, string again) in original.Zip(Play(30, end), ValueTuple.Create)) Assert.AreEqual(first, again);
            }

            direct(129);
            WayfoldWorld.Restore(late);
            Assert.IsTrue(sequel.SequenceEqual(Play(130, 140)), "it goes forward too");
        }

        [Test]
        public void EveryFieldOfEveryComponentIsKeptOrIsKnownToNeedNoKeeping()
        {
            const string Unkept =
                // Only a bake, or a brain's start, reads these.
                "WayfoldSurface.m_(?!BakeIfEmpty|NavMeshData|JoinsOthers)|WayfoldSurface.isShared|WayfoldBrain.m_Routes|WayfoldBrain.handlers"
                // Each use fills these anew.
                + "|WayfoldFlowField.points|WayfoldSpawner.positions"
                + "|WayfoldSteeringGroup.(feelers|steering|states|behaviours|shapes|hits|results|preferred|safe|bodiesSteered)"
                // A restore works these out, and needs the last as it is.
                + "|WayfoldBehaviour|WayfoldSteeringBody.joined";
            Floor();
            Town(Bake());
            Frames(5);
            using WayfoldSnapshot snapshot = WayfoldWorld.TakeSnapshot();
            WayfoldBehaviour[] parts = Engine.All<WayfoldBehaviour>().ToArray();
            Assert.AreEqual(typeof(WayfoldAgent).Assembly.GetTypes().Count(type => type.IsSubclassOf(typeof(WayfoldBehaviour))), parts.Select(part => part.GetType()).Distinct().Count());
            IEnumerable<(object part, FieldInfo field, string name)> FieldsOf(object part, string prefix) => Serializer.AllFields(part.GetType()).SelectMany(field =>
                field.FieldType.Name == "PlacedPiece" ? FieldsOf(field.GetValue(part), "Wayfold") : new[] { (part, field, $"{prefix}{field.DeclaringType.Name}.{field.Name}") });
            var fields = parts.SelectMany(part => FieldsOf(part, ""))
                .Where(entry => entry.name.StartsWith("Wayfold") && !entry.field.FieldType.IsSubclassOf(typeof(Delegate)) && !Regex.IsMatch(entry.name, Unkept)).ToArray();
            string Read(FieldInfo field, object part) => field.IsInitOnly ? $"{((ICollection)field.GetValue(part)).Count}" : Describe(field.GetValue(part));
            string[] before = fields.Select(entry => Read(entry.field, entry.part)).ToArray();
            foreach ((object part, FieldInfo field, _) in fields)
            {
                if (field.IsInitOnly) field.FieldType.GetMethod("Clear").Invoke(field.GetValue(part), null);
                else field.SetValue(part, Changed(field.FieldType, field.GetValue(part)));
            }

            WayfoldWorld.Restore(snapshot);
            Assert.AreEqual("", string.Join(" ", fields.Where((entry, index) => Read(entry.field, entry.part) != before[index]).Select(entry => entry.name).Distinct()));
        }

        static string Describe(object value) => value == null ? "null"
            : value.GetType().IsPrimitive ? $"{value}"
            : value.GetType().IsValueType ? string.Join(",", Serializer.AllFields(value.GetType()).Select(field => Describe(field.GetValue(value))))
            : $"{System.Runtime.CompilerServices.RuntimeHelpers.GetHashCode(value)}";

        static object Changed(Type type, object value)
        {
            if (type.IsPrimitive) return Convert.ChangeType(Convert.ToDouble(value) == 1 ? 0 : 1, type);
            if (type.IsArray) return Array.CreateInstance(type.GetElementType(), 0);
            if (Nullable.GetUnderlyingType(type) is Type held) return value == null ? Activator.CreateInstance(held) : null;
            if (!type.IsValueType) return value == null ? System.Runtime.Serialization.FormatterServices.GetUninitializedObject(type) : null;
            foreach (FieldInfo field in Serializer.AllFields(type).Where(field => field.FieldType.IsValueType)) field.SetValue(value, Changed(field.FieldType, field.GetValue(value)));
            return value;
        }

        [UnityTest]
        public IEnumerator WhatHasComeSinceJoinsAfreshAndWhatHasGoneStaysAway()
        {
            Floor();
            Bake();
            GameObject raft = Empty("Raft", At(60, 0));
            Floor().transform.SetParent(raft.transform, false);
            (raft.AddComponent<WayfoldSurface>().collectObjects, raft.GetComponent<WayfoldSurface>().bakeIfEmpty) = (WayfoldCollectObjects.Children, true);
            var meadow = Empty("Meadow", At(0, 99)).AddComponent<WayfoldGrid>();
            meadow.fromNavMesh = false;
            WayfoldAgent doomed = Agent(At(0, 9)), pooled = Agent(At(0, 6)), walker = Agent(At(-9, 0));
            doomed.gameObject.AddComponent<WayfoldTarget>();
            doomed.gameObject.AddComponent<WayfoldObstacle>().carving = true;
            walker.SetDestination(At(9, 0));
            pooled.SetDestination(At(9, 6));
            using var spots = new NativeArray<Vector3>(new[] { At(9, 9), At(9, 12) }, Allocator.Persistent);
            WayfoldCrowd disposed = new WayfoldCrowd(walker.surface, spots, walker), lasting = new WayfoldCrowd(walker.surface, spots, walker);
            yield return new WaitForSeconds(1);
            (Vector3 walkerThen, CostGrid gridThen) = (walker.transform.position, meadow.native);
            using WayfoldSnapshot snapshot = WayfoldWorld.TakeSnapshot();

            disposed.Dispose();
            Object.Destroy(doomed.gameObject);
            Object.Destroy(raft);
            pooled.gameObject.SetActive(false);
            walker.ResetPath();
            yield return null;
            WayfoldAgent born = Agent(At(0, -9));
            born.SetDestination(At(9, -9));
            var undone = new WayfoldCrowd(walker.surface, spots, walker);
            WayfoldSensor sensor = walker.gameObject.AddComponent<WayfoldSensor>();
            yield return new WaitForSeconds(0.5f);
            Vector3 bornNow = born.transform.position;
            pooled.gameObject.SetActive(true);
            WayfoldWorld.Restore(snapshot);

            Assert.AreEqual((walkerThen, bornNow, gridThen), (walker.transform.position, born.transform.position, meadow.native));
            Assert.Throws<ObjectDisposedException>(() => undone.GetMotion(spots));
            undone.Dispose();
            lasting.GetMotion(spots);
            Assert.AreEqual(5, NativeAgents);
            yield return new WaitForSeconds(6);
            Assert.IsTrue(HasGround(At(0, 9)) && !HasGround(At(60, 0)) && !sensor.native.IsNull);
            foreach ((WayfoldAgent agent, float z) in new[] { (walker, 0f), (pooled, 6), (born, -9) }) AssertNear(At(9, z), agent.transform.position);
        }

        [Test]
        public void AnActionGoesOnIsCancelledOrIsAskedForAgain()
        {
            WayfoldBrain brain = Think(Level, "{'sequence': [{'action': 'load'}, {'action': 'fire'}]}");
            var log = new List<string>();
            var asked = new List<WayfoldAction>();
            brain.actionCancelled += action => log.Add($"cancel {action.name}");
            brain.actionRequested += action =>
            {
                log.Add(action.name);
                asked.Add(action);
            };
            Frames(2);
            using WayfoldSnapshot loading = WayfoldWorld.TakeSnapshot();
            Frames(2);
            WayfoldWorld.Restore(loading);
            asked[0].Finish();
            Frames(2);
            WayfoldWorld.Restore(loading);
            Assert.IsTrue(asked[0].isRunning && !asked[1].isRunning);
            asked[0].Finish();
            Frames(2);
            asked[1].Finish();
            Frames(2);
            Assert.IsTrue(asked[3].isRunning, "one of the time that was undone cannot end its twin");
            Assert.AreEqual("load, fire, cancel fire, load, fire", string.Join(", ", log));
        }

        [Test]
        public void RollingBackInEveryFrameAllocatesNothing()
        {
            Floor();
            Town(Bake());
            WayfoldSnapshot snapshot = null;
            long Roll(int times)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int time = 0; time < times; time++)
                {
                    snapshot = WayfoldWorld.TakeSnapshot(snapshot);
                    WayfoldWorld.Step(0.02f);
                    WayfoldWorld.Restore(snapshot);
                    WayfoldWorld.Step(0.02f);
                }

                return GC.GetAllocatedBytesForCurrentThread() - before;
            }

            Roll(30);
            Assert.AreEqual(0L, Roll(30));
        }

        [UnityTest]
        public IEnumerator ASnapshotThatCannotServeIsRefusedAndNothingChanges()
        {
            Floor();
            Bake();
            WayfoldAgent agent = Agent(Vector3.zero);
            WayfoldSnapshot old = WayfoldWorld.TakeSnapshot(), disposed = WayfoldWorld.TakeSnapshot(), latest = null;
            disposed.Dispose();
            Assert.Throws<ObjectDisposedException>(() => WayfoldWorld.Restore(disposed));
            Assert.Throws<ObjectDisposedException>(() => WayfoldWorld.TakeSnapshot(disposed));
            Assert.Throws<ArgumentNullException>(() => WayfoldWorld.Restore(null));
            agent.arrived += _ => WayfoldWorld.Restore(old);
            WayfoldWorld.stepped += _ => latest = WayfoldWorld.TakeSnapshot(latest);
            LogAssert.Expect(LogType.Exception, new Regex("from an event of a component"));
            agent.SetDestination(At(2, 0));
            yield return Arrival(agent, 3);

            WayfoldSettings.current = WayfoldSettings.current;
            yield return null;
            StringAssert.Contains("has ended", Assert.Throws<InvalidOperationException>(() => WayfoldWorld.Restore(old)).Message);
            WayfoldWorld.Restore(latest);
            AssertNear(At(2, 0), agent.transform.position);
        }
    }
}

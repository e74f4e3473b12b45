using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.TestTools;
using Wayfold.Core;

namespace Wayfold.Unity.Tests
{
    public sealed class MindTests : Yard
    {
        readonly List<string> log = new List<string>();

        string Log => string.Join(", ", log);

        WayfoldSensor Watch(GameObject watcher)
        {
            var sensor = watcher.AddComponent<WayfoldSensor>();
            sensor.seen += percept => log.Add($"seen {percept.target.team}");
            sensor.lost += percept => log.Add($"lost {percept.target.team}");
            sensor.heard += percept => log.Add($"heard {percept.tag}");
            return sensor;
        }

        WayfoldBrain Think(GameObject thinker, string json)
        {
            var brain = thinker.AddComponent<WayfoldBrain>();
            brain.definition = new TextAsset(json.Replace('\'', '"'));
            brain.actionCancelled += action => log.Add($"cancelled {action.name}");
            return brain;
        }

        [UnityTest]
        public IEnumerator ASensorLosesWhatADoorHidesAndWhatIsDestroyed()
        {
            GameObject door = Wall(9, 4, 4, 0.2f);
            door.AddComponent<WayfoldOccluder>();
            GameObject watcher = Empty("Camera", Vector3.zero);
            WayfoldSensor sensor = Watch(watcher);
            watcher.AddComponent<WayfoldTarget>();
            var player = Empty("Player", At(0, 8)).AddComponent<WayfoldTarget>();
            player.team = 3;
            yield return Until(() => sensor.detectedTarget == player, 1);
            door.transform.position += At(-9, 0);
            yield return Until(() => sensor.detectedTarget == null, 2);
            Assert.AreEqual(Verdict.Occluded, sensor.Explain(player));
            player.transform.position += At(1, 0);
            player.gameObject.AddComponent<WayfoldNoise>().noiseTag = 7;
            yield return null;
            AssertNear(At(0, 8), sensor.focus.Position);
            player.GetComponent<WayfoldNoise>().Emit();
            yield return Until(() => log.Count == 3, 1);
            AssertNear(At(1, 8), sensor.GetMemory(player).Position);
            door.SetActive(false);
            yield return Until(() => log.Count == 4, 1);
            Object.Destroy(player.gameObject);
            yield return Until(() => log.Count == 5, 1);
            Assert.AreEqual("seen 3, lost 3, heard 7, seen 3, lost 3", Log);
        }

        [UnityTest]
        public IEnumerator ScriptsAnswerConditionsAndRunServicesOverTextsAndLists()
        {
            WayfoldBrain brain = Think(Empty("Guard", Vector3.zero), @"{ 'blackboard': { 'armed': 'condition', 'lost': 'condition',
                'mood': 'text', 'bag': { 'list': 'text' }, 'odds': { 'list': 'number' } },
                'root': { 'reactive': true, 'services': [{ 'service': 'scan', 'number': 'item(odds, 1)', 'every': 99 }],
                    'selector': [{ 'name': 'fight', 'wait': 9, 'while': 'armed and contains(bag, mood)' }, { 'wait': 9 }] } }");
            bool isArmed = false;
            brain.HandleCondition("armed", () => isArmed);
            brain.HandleService("scan", service => log.Add($"scan {service.number}"));
            brain.SetValue("mood", "épée");
            brain.SetTexts("bag", new[] { "", "épée" });
            brain.SetList("odds", new BrainValue[] { 3, 4 });
            LogAssert.Expect(LogType.Error, new Regex("no handler for the condition \"lost\""));
            yield return new WaitForSeconds(0.2f);
            Assert.AreEqual(("wait", "scan 4"), (brain.activePath, Log));
            isArmed = true;
            yield return null;
            Assert.AreEqual(("fight", "épée", "|épée", 2), (brain.activePath, brain.GetText("mood"), string.Join("|", brain.GetTexts("bag")), brain.GetList("odds").Length));
        }

        [UnityTest]
        public IEnumerator MemoriesPassToAnotherSensorWithTheirAge()
        {
            WayfoldSensor sensor = Watch(Empty("Camera", Vector3.zero));
            WayfoldTarget[] targets = { null, Empty("Player", At(0, 8)).AddComponent<WayfoldTarget>() };
            yield return Until(() => sensor.detectedTarget == targets[1], 1);
            targets[1].transform.position = At(0, -8);
            yield return new WaitForSeconds(2);
            var loaded = Empty("Loaded", Vector3.zero).AddComponent<WayfoldSensor>();
            loaded.RestoreMemories(targets, sensor.SaveMemories(targets));
            Assert.AreEqual(sensor.focus.Age, loaded.GetMemory(targets[1]).Age, 1e-4);
            AssertNear(At(0, 8), loaded.focus.Position);
        }

        [UnityTest]
        public IEnumerator PhysicsBlocksSightButNotWithTheBodiesAtItsEnds()
        {
            WayfoldSettings.current.sightBlockingLayers = ~0;
            WayfoldSensor sensor = Watch(Empty("Camera", Vector3.zero));
            var player = Empty("Player", At(0, 8)).AddComponent<WayfoldTarget>();
            Wall(0, 8, 1, 1).transform.SetParent(player.transform);
            GameObject wall = Wall(0, 4, 4, 1);
            yield return new WaitForSeconds(1);
            Assert.AreEqual("", Log);
            wall.SetActive(false);
            yield return Until(() => sensor.detectedTarget == player, 1);
        }

        [UnityTest]
        public IEnumerator SensesWorkIn2D()
        {
            Level.AddComponent<BoxCollider2D>().size = new Vector2(3, 1);
            WayfoldSurface surface = Surface(WayfoldCollectGeometry.CollidersAndTilemaps2D);
            surface.size = Vector3.one * 30;
            Assert.IsTrue(surface.TryBuildNavMesh());
            Level.AddComponent<WayfoldOccluder>().useGeometry = WayfoldCollectGeometry.CollidersAndTilemaps2D;
            WayfoldTarget Target(float x, float y) => Empty("Target", new Vector3(x, y, 5)).AddComponent<WayfoldTarget>();
            WayfoldTarget hidden = Target(0, 4), aside = Target(6, 4), behind = Target(0, -9);
            foreach (GameObject watcher in new[] { Empty("Camera", new Vector3(0, -4, -2)), Agent(new Vector3(0, -4, -2)).gameObject })
            {
                WayfoldSensor sensor = Watch(watcher);
                yield return new WaitForSeconds(1);
                Assert.AreEqual((Verdict.Occluded, Verdict.Seen, Verdict.OutsideHorizontalView), (sensor.Explain(hidden), sensor.Explain(aside), sensor.Explain(behind)));
            }
        }

        [UnityTest]
        public IEnumerator ActionsFinishFailAndAreCancelled()
        {
            WayfoldBrain brain = Think(Level, @"{'blackboard': {'calm': true}, 'root': {'reactive': true, 'selector': [
                {'while': 'calm', 'sequence': [{'action': 'greet', 'text': 'hello', 'number': 3}, {'selector': [{'action': 'trip'}, {'action': 'unknown'}, {'action': 'work'}]}]},
                {'action': 'panic'}]}}");
            brain.Handle("greet", action =>
            {
                log.Add($"{action.text} {action.number}");
                action.Finish();
                action.Finish(false);
            });
            brain.HandleCoroutine("trip", Trip);
            brain.HandleCoroutine("work", Work);
            WayfoldAction panic = default;
            brain.Handle("panic", action => panic = action);
            LogAssert.Expect(LogType.Exception, new Regex("tripped"));
            LogAssert.Expect(LogType.Error, new Regex("no handler for the action \"unknown\""));
            yield return Until(() => log.Count == 2, 1);
            brain.SetValue("calm", false);
            yield return new WaitForSeconds(2);
            Assert.IsTrue(panic.isRunning);
            brain.enabled = false;
            panic.Finish();
            Assert.AreEqual("hello 3, working, cancelled work, cancelled panic", Log);
        }

        static IEnumerator Trip(WayfoldAction action)
        {
            yield return Stumble();
        }

        static IEnumerator Stumble()
        {
            yield return null;
            throw new System.ArithmeticException("tripped");
        }

        IEnumerator Work(WayfoldAction action)
        {
            log.Add("working");
            yield return new WaitForSeconds(1);
            log.Add("worked");
        }

        [UnityTest]
        public IEnumerator ABrainWaitsForItsAgentAndKeepsItsStateThroughAWarpAndARecompile()
        {
            WayfoldAgent agent = Agent(At(-5, 0));
            agent.gameObject.AddComponent<WayfoldSensor>();
            WayfoldBrain brain = Think(agent.gameObject, "{'blackboard': {'route': 'route', 'gold': 0}, 'root': {'patrol': 'route'}}");
            brain.routes.Add(new WayfoldRoute { points = new[] { Empty("Post", At(5, 0)).transform, Empty("Post", At(5, 9)).transform } });
            brain.SetValue("gold", 12);
            yield return new WaitForSeconds(0.5f);
            Floor();
            WayfoldSurface surface = Bake();
            yield return Until(() => agent.transform.position.x > 0, 3);
            AssertNear(At(5, 0), agent.destination);
            Assert.IsTrue(agent.hasPath);
            surface.enabled = false;
            yield return null;
            surface.enabled = true;
            yield return Until(() => agent.transform.position.z > 2, 4);
            Session.ReloadScripts();
            yield return Until(() => agent.transform.position.z > 8, 3);
            Assert.AreEqual(12f, brain.GetValue("gold").Number);
        }

        [UnityTest]
        public IEnumerator ASpawnersUnitsAppearApartBeyondItAndFollowTheFieldThroughARebake()
        {
            Floor();
            WayfoldSurface surface = Bake();
            Level.AddComponent<WayfoldGrid>();
            var field = Level.AddComponent<WayfoldFlowField>();
            field.SetGoals(At(15, 0));
            var spawner = Empty("Barracks", At(-12, 0)).AddComponent<WayfoldSpawner>();
            spawner.transform.rotation = Quaternion.Euler(0, 90, 0);
            spawner.GetComponent<WayfoldFootprint>().size = new Vector2(3, 8);
            (spawner.prefab, spawner.field) = (Agent(Vector3.up).gameObject, field);
            spawner.prefab.GetComponent<WayfoldAgent>().baseOffset = 1;
            spawner.prefab.SetActive(false);
            var units = new List<GameObject>();
            Assert.IsTrue(spawner.Spawn(5, units) && spawner.Spawn(4, units));
            foreach (Transform unit in units.Select(unit => unit.transform))
            {
                Assert.IsTrue(unit.position.x > -7.3f && Mathf.Abs(unit.position.y - 1) < 0.01f && unit.forward.x > 0.99f, $"{unit.position}");
                Assert.AreEqual(1, units.Count(other => Vector3.Distance(other.transform.position, unit.position) < 1));
            }
            LogAssert.Expect(LogType.Warning, new Regex("cannot spawn"));
            Assert.IsFalse(spawner.Spawn(5000, units));
            yield return new WaitForSeconds(1);
            Wall(4, 0, 1, 12);
            Assert.IsTrue(surface.TryBuildNavMesh());
            yield return Until(() => units.All(unit => Vector3.Distance(unit.transform.position, At(15, 0)) < 4), 14);
        }

        [UnityTest]
        public IEnumerator AFieldOnOpenGroundFollowsItsGoalAndAFootprintThatMoves()
        {
            Level.AddComponent<WayfoldGrid>().fromNavMesh = false;
            var field = Level.AddComponent<WayfoldFlowField>();
            field.goal = Empty("Goal", At(10.5f, 0.5f)).transform;
            var rock = Empty("Rock", At(0, 20)).AddComponent<WayfoldFootprint>();
            (rock.isRound, rock.size) = (true, Vector2.one * 6);
            yield return Until(() => field.isReady, 1);
            Assert.AreEqual(20, field.Sample(At(-9.5f, 0.5f)).Cost, 0.5);
            rock.transform.position = Vector3.zero;
            yield return Until(() => field.Sample(At(-9.5f, 0.5f)).Cost > 21, 1);
            Assert.AreEqual(FlowStatus.Escaping, field.Sample(At(0.5f, 0.5f)).Status);
            field.goal.position = At(-20, 0.5f);
            yield return Until(() => field.Sample(At(-9.5f, 0.5f)).Direction.X < -0.9f, 1);
            Level.GetComponent<WayfoldGrid>().enabled = false;
            Assert.AreEqual(FlowStatus.NotReady, field.Sample(Vector3.zero).Status);
        }

        [UnityTest]
        public IEnumerator SteeredBodiesFeelCollidersAndFollowAPath()
        {
            Wall(0, 0, 6, 1);
            var group = Level.AddComponent<WayfoldSteeringGroup>();
            group.rules[0].kind = SteeringBehaviourKind.FollowPath;
            group.rules.Add(new WayfoldSteeringRule { kind = SteeringBehaviourKind.Feelers });
            (group.feelerLayers, group.feelerCount) = (~0, 7);
            group.SetPath(new[] { At(0, 8), At(8, 8) }, false);
            var body = Empty("Drone", At(0, -8)).AddComponent<WayfoldSteeringBody>();
            body.transform.SetParent(Level.transform);
            yield return Until(() => body.transform.position.z > 0, 8);
            Assert.Greater(Mathf.Abs(body.transform.position.x), 3.3f);
            yield return Until(() => body.hasArrived, 9);
            AssertNear(At(8, 8), body.transform.position, 0.3f);
            group.rules.RemoveAt(1);
            group.SetPath(default, false);
            yield return new WaitForSeconds(1);
            AssertNear(At(8, 8), body.transform.position, 0.6f);
        }
    }
}

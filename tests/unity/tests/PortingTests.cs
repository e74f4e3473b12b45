using System;
using System.Collections;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Game;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    /// <summary>Runs the scripts of tests/unity/porting, whose type names alone have been changed.</summary>
    public sealed class PortingTests : Yard
    {
        [Test]
        public void EveryMemberOfUnitysHasATwinOfTheSameShapeAndARowInTheManual()
        {
            string manual = File.ReadAllText(Path.Combine(Environment.GetEnvironmentVariable("WAYFOLD_REPOSITORY"), "docs/unity-porting.md"));
            var twins = Regex.Matches(manual, @"`(\w+)`(?=[^|\n]* \| `(Wayfold\w+)` \|)").Cast<Match>().ToDictionary(row => row.Groups[1].Value, row => row.Groups[2].Value);
            string Port(string signature) => Regex.Replace(signature, @"(?:UnityEngine\.AI\.|Unity\.AI\.Navigation\.|UnityEngine\.(?=AsyncOperation))(\w+)", name => $"Wayfold.Unity.{twins[name.Groups[1].Value]}");
            string Shape(MethodInfo method) =>
                $"{method.IsStatic} {method.ReturnType} {method.Name}({string.Join(", ", method.GetParameters().Select(part => $"{part.ParameterType} {part.Name}"))})";
            const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

            Type[] types = typeof(UnityEngine.AI.NavMesh).Assembly.GetTypes().Concat(typeof(global::Unity.AI.Navigation.NavMeshSurface).Assembly.GetTypes())
                .Where(type => type.IsPublic && (type.Namespace == "UnityEngine.AI" || type.Namespace == "Unity.AI.Navigation")).ToArray();
            Assert.AreEqual(30, types.Length);
            foreach (Type type in types)
            {
                Type twin = typeof(WayfoldAgent).Assembly.GetType(Port(type.FullName));
                Assert.AreEqual(string.Join(" ", type.GetFields(Own).Select(field => field.Name).OrderBy(name => type.IsEnum ? "" : name)),
                    string.Join(" ", twin.GetFields(Own).Select(field => field.Name).Where(name => type.GetField(name) != null).OrderBy(name => type.IsEnum ? "" : name)));
                foreach (MethodInfo method in type.GetMethods(Own))
                {
                    bool isField = method.IsSpecialName && twin.GetField(method.Name.Substring(4))?.FieldType == type.GetProperty(method.Name.Substring(4)).PropertyType;
                    Assert.IsTrue(isField || twin.GetMethods().Select(Shape).Contains(Port(Shape(method))), $"{twin.Name} lacks {Shape(method)}");
                    if (type.Name == "NavMeshAgent" || type.Name == "NavMesh") StringAssert.Contains($"`{Regex.Replace(method.Name, "^[gs]et_", "")}`", manual);
                }
            }
        }

        [UnityTest]
        public IEnumerator ClickToMove()
        {
            Floor();
            Bake();
            var view = Empty("Camera", new Vector3(0, 30, -20)).AddComponent<Camera>();
            view.transform.LookAt(Vector3.zero);
            var agent = Empty("Player", At(-5, 0)).AddComponent<ClickToMove>().GetComponent<WayfoldAgent>();
            Engine.Click = view.WorldToScreenPoint(At(7, 4));
            yield return null;
            yield return Arrival(agent, 6);
            AssertNear(At(7, 4), agent.transform.position);
        }

        [UnityTest]
        public IEnumerator APatrolVisitsEachPostInTurnAndNeverHalts()
        {
            Floor();
            Wall(0, 0, 4, 4);
            Bake();
            var patrol = Agent(At(-8, -8)).gameObject.AddComponent<Patrol>();
            (patrol.agent, patrol.posts) = (patrol.GetComponent<WayfoldAgent>(), new[] { At(-8, 8), At(8, 8), At(8, -8), At(-8, -8) });
            for (int visit = 0; visit < 6; visit++)
            {
                yield return Until(() => patrol.visits > visit, 7);
                Assert.AreEqual(visit + 1, patrol.visits);
                AssertNear(patrol.posts[visit % 4], patrol.transform.position, 0.55f);
                Assert.Greater(patrol.agent.velocity.magnitude, 3.3f);
            }
        }

        [UnityTest]
        public IEnumerator TheUsualWaitsForAPathAndForArrivalEnd()
        {
            Floor(-10, 20);
            Floor(15, 10);
            Wall(-10, 0, 1, 6);
            Bake();
            foreach (float stoppingDistance in new[] { 0, 1.5f })
            {
                foreach ((Vector3 target, WayfoldPathStatus outcome) in new[] { (At(-4, 0), WayfoldPathStatus.PathComplete), (At(15, 0), WayfoldPathStatus.PathPartial) })
                {
                    WayfoldAgent agent = Agent(At(-16, 0));
                    agent.stoppingDistance = stoppingDistance;
                    var errand = agent.gameObject.AddComponent<Errand>();
                    errand.target = target;
                    yield return Until(() => errand.done, 8);
                    Assert.AreEqual(outcome, errand.outcome);
                    Assert.Greater(errand.corners, 2);
                    AssertNear(At(Mathf.Min(target.x, -0.6f), 0), agent.transform.position, stoppingDistance + 0.3f);
                    UnityEngine.Object.Destroy(agent.gameObject);
                }
            }
        }

        [UnityTest]
        public IEnumerator AChaserThatSetsItsDestinationInEveryFrameCatchesUpTwice()
        {
            Floor();
            Wall(0, 0, 1, 12);
            Bake();
            Transform target = Empty("Target", new Vector3(4, 1, 0)).transform;
            var chaser = Agent(At(-4, 0)).gameObject.AddComponent<Chaser>();
            chaser.target = target;
            for (int round = 0; round < 2; round++)
            {
                chaser.framesInReach = 0;
                yield return Until(() => (target.position += At(0, 0.02f)).z > 19 || chaser.framesInReach > 0, 9);
                AssertNear(At(target.position.x, target.position.z), chaser.transform.position, 1.6f);
                Vector3 halt = chaser.transform.position;
                yield return new WaitForSeconds(0.5f);
                AssertNear(halt, chaser.transform.position, 0.1f);
                target.position = new Vector3(-6, 1, -3);
                yield return null;
            }
        }

        [UnityTest]
        public IEnumerator AScriptCarriesItsAgentOverAuthoredAndGeneratedLinks()
        {
            Floor(-15, 10);
            Floor(0, 10);
            Floor(11.5f, 10);
            WayfoldSurface surface = Surface();
            surface.generateLinks = true;
            Assert.IsTrue(surface.TryBuildNavMesh());
            var link = Empty("Link", At(-7.5f, 0)).AddComponent<WayfoldLink>();
            (link.startPoint, link.endPoint) = (At(-3.5f, 0), At(3.5f, 0));
            WayfoldAgent agent = Agent(new Vector3(-15, 1, 0));
            agent.baseOffset = 1;
            var jumper = agent.gameObject.AddComponent<Jumper>();
            agent.SetDestination(At(12, 0));
            Assert.AreEqual(link, agent.nextOffMeshLinkData.owner);
            yield return Until(() => agent.transform.position.y > 2.9f, 4, "the top of the arc");
            Assert.IsTrue(link.occupied && agent.isOnNavMesh && agent.navMeshOwner == link);
            yield return Until(() => jumper.jumps == 1, 1);
            Assert.AreEqual(WayfoldLinkType.LinkTypeManual, jumper.lastKind);
            yield return Arrival(agent, 9);
            Assert.AreEqual((2, WayfoldLinkType.LinkTypeJumpAcross), (jumper.jumps, jumper.lastKind));
            AssertNear(new Vector3(12, 1, 0), agent.transform.position);
        }

        [UnityTest]
        public IEnumerator RootMotionSetsThePace()
        {
            Floor();
            Wall(0, 0, 1, 6);
            Bake();
            WayfoldAgent agent = Agent(At(-5, 0));
            agent.stoppingDistance = 0.2f;
            agent.gameObject.AddComponent<RootMotion>();
            agent.SetDestination(At(5, 0));
            float start = Time.time;
            yield return Until(() => HasGround(agent.transform.position) ? Vector3.Distance(agent.transform.position, At(5, 0)) < 0.3f : throw new AssertionException("it left the navmesh"), 9);
            Assert.AreEqual(6.2, Time.time - start, 0.5, "12.4 m at the clip's 2 m/s");
        }

        [UnityTest]
        public IEnumerator AnAssignedVelocityAppliesAtOnceAndStopsAtTheEdge()
        {
            Floor();
            Bake();
            var joystick = Agent(At(12, 0)).gameObject.AddComponent<Joystick>();
            joystick.stick = Vector3.right;
            yield return new WaitForSeconds(1);
            AssertNear(At(15.5f, 0), joystick.transform.position, 0.15f);
            AssertNear(Vector3.right, joystick.transform.forward, 0.05f);
            yield return new WaitForSeconds(2);
            AssertNear(At(19.4f, 0), joystick.transform.position, 0.2f);
        }

        [UnityTest]
        public IEnumerator APathFoundWithAnotherFilterIsTheOneThatIsWalked()
        {
            Floor();
            var mud = Block(Vector3.zero, Vector3.one);
            UnityEngine.Object.DestroyImmediate(mud.GetComponent<Collider>());
            var volume = mud.AddComponent<WayfoldModifierVolume>();
            (volume.size, volume.area) = (new Vector3(4, 3, 12), 3);
            Bake();
            WayfoldAgent agent = Agent(At(-8, 0));
            Assert.IsTrue(agent.gameObject.AddComponent<Planner>().GoIfReachable(At(8, 0)));
            Assert.IsTrue(agent.hasPath && !agent.pathPending);
            yield return Until(() => agent.transform.position.x > 0, 5);
            Assert.Greater(Mathf.Abs(agent.transform.position.z), 5.4f);
            yield return Arrival(agent, 6);
            AssertNear(At(8, 0), agent.transform.position);
        }
    }
}

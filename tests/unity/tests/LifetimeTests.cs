using System;
using System.Collections;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.LowLevel;
using UnityEngine.TestTools;
using Wayfold.Core;
using Wayfold.Unity.Editor;

namespace Wayfold.Unity.Tests
{
    [EditMode]
    public sealed class LifetimeTests : Yard
    {
        static int Hooks => PlayerLoop.GetCurrentPlayerLoop().subSystemList.SelectMany(phase => phase.subSystemList).Count(part => part.type.Name == "WayfoldStep");

        /// <summary>Only Linux lists threads by name.</summary>
        static int Workers => Directory.Exists("/proc/self/task") ? Directory.GetDirectories("/proc/self/task").Count(IsWorker) : -1;

        static bool IsWorker(string task)
        {
            try { return File.ReadAllText($"{task}/comm").StartsWith("wayfold"); }
            catch (IOException) { return false; }
        }

        // A thread takes its name only when it first runs, and leaves the list a moment after it is joined.
        static void AssertWorkers() => Assert.IsTrue(System.Threading.SpinWait.SpinUntil(() => Workers != 0, 10000), "there are no threads");
        static void AssertNoWorkers() => Assert.IsTrue(System.Threading.SpinWait.SpinUntil(() => Workers <= 0, 10000), "threads are left");

        static WayfoldSettings SaveSettings()
        {
            Session.ChooseMenu("Tools/Wayfold/Settings");
            return (WayfoldSettings)UnityEditor.Selection.activeObject;
        }

        [UnityTest]
        public IEnumerator EachPlaySessionIsLikeTheFirstWithOrWithoutReloads()
        {
            SaveSettings().workerThreads = 1;
            Agent(At(-6, 0));
            Floor();
            Level.transform.SetParent(Empty("After the agent", Vector3.zero).transform);
            Assert.IsTrue(WayfoldBaking.Bake(Surface()).Wait());
            var crate = Empty("Crate", Vector3.up).AddComponent<WayfoldObstacle>();
            (crate.carving, crate.size) = (true, Vector3.one * 3);
            ulong? firstHash = null;
            int stale = 0;
            foreach ((bool domain, bool scene) in new[] { (true, true), (false, true), (false, false), (false, false), (true, false) })
            {
                Session.Play(domain, scene);
                WayfoldAgent agent = Engine.All<WayfoldAgent>().Single();
                Assert.IsFalse(agent.isStopped || agent.hasPath || HasGround(Vector3.zero));
                Assert.AreEqual((2, 1f), (Hooks, WayfoldNavMesh.GetAreaCost(0)));
                agent.SetDestination(At(6, 0));
                for (int frame = 0; frame < 100; frame++) yield return null;
                Assert.AreEqual(firstHash ??= WayfoldWorld.native.GetStateHash(), WayfoldWorld.native.GetStateHash());
                Assert.Greater(agent.transform.position.x, -3);
                AssertWorkers();

                yield return Arrival(agent, 4);
                agent.isStopped = true;
                WayfoldNavMesh.SetAreaCost(0, 9);
                WayfoldNavMesh.onPreUpdate += () => stale++;
                WayfoldWorld.stepped += _ => stale++;
                agent.arrived += _ => stale++;
                World kept = WayfoldWorld.native;
                Session.Stop();
                Assert.Throws<ObjectDisposedException>(() => kept.Step(0.1f));
                Assert.AreEqual((0, 0), (Hooks, stale));
                AssertNoWorkers();
            }
        }

        [UnityTest]
        public IEnumerator ARecompileInPlayModeKeepsTheNavMeshAndEachOrder()
        {
            SaveSettings().workerThreads = 0;
            Session.Play();
            WayfoldSurface surface = Engine.Roots.Single().AddComponent<WayfoldSurface>();
            GameObject floor = GameObject.CreatePrimitive(PrimitiveType.Plane);
            floor.transform.localScale = Vector3.one * 4;
            Assert.IsTrue(surface.TryBuildNavMesh());
            WayfoldAgent walker = Agent(At(-9, 0)), chaser = Agent(At(-9, -9)), router = Agent(At(-9, 9)), follower = Agent(At(-9, 15));
            var field = Empty("Field", At(9, 15)).AddComponent<WayfoldFlowField>();
            walker.SetDestination(At(9, 0));
            chaser.Chase(Empty("Quarry", At(9, -9)).transform);
            router.FollowRoute(new[] { At(-7, 9), At(0, 11), At(9, 9) });
            follower.FollowField(field);
            yield return new WaitForSeconds(2);
            Session.ReloadScripts();
            yield return new WaitForSeconds(5);
            foreach ((WayfoldAgent agent, float z) in new[] { (walker, 0f), (chaser, -9), (router, 9), (follower, 15) })
                AssertNear(At(9, z), agent.transform.position, 0.7f);
        }

        [Test]
        public void LeavingPlayModeOrRecompilingInTheMiddleOfABakeCancelsItAndJoinsItsThreads()
        {
            SaveSettings().workerThreads = 2;
            Block(Vector3.down, new Vector3(2000, 1, 2000));
            Surface();
            foreach (Action interrupt in new Action[] { Session.Stop, Session.ReloadScripts })
            {
                Session.Play(false);
                WayfoldBake bake = Engine.All<WayfoldSurface>().Single().UpdateNavMesh();
                int completions = 0;
                bake.completed += _ => completions++;
                Engine.Frame();
                Assert.IsFalse(bake.isDone);
                AssertWorkers();
                interrupt();
                Assert.AreEqual((true, false, 1), (bake.isDone, bake.succeeded, completions));
                AssertNoWorkers();
                Session.Stop();
            }
            WayfoldBake inEditor = WayfoldBaking.Bake(Level.GetComponent<WayfoldSurface>());
            Session.Play(false, false);
            Assert.IsTrue(inEditor.isDone && !inEditor.succeeded && Level.GetComponent<WayfoldSurface>().navMeshData == null);
        }

        [Test]
        public void NoFieldThatHoldsNativeStateOutlastsAScriptReload()
        {
            foreach (Type type in typeof(WayfoldAgent).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(UnityEngine.Object)) && !type.IsAbstract))
            {
                foreach (FieldInfo field in Serializer.AllFields(type).Where(field => field.IsDefined(typeof(SerializeField))))
                    Assert.IsTrue(Serializer.CanHold(field.FieldType), $"{type.Name}.{field.Name} cannot be serialised");
                foreach (FieldInfo field in Serializer.Fields(type, true).Except(Serializer.Fields(type)))
                    Assert.IsFalse(field.FieldType.Namespace == "Wayfold.Core" || field.Name == "row" || field.Name == "slot", $"{type.Name}.{field.Name}");
            }
        }

        [Test]
        public void OnlyAQueryOpensAWorldOutsidePlayModeAndPlayModeClosesIt()
        {
            Floor();
            Assert.IsTrue(Surface().TryBuildNavMesh());
            WayfoldAgent agent = Agent(At(1, 2));
            Assert.IsFalse(agent.isOnNavMesh || agent.hasPath || WayfoldWorld.isOpen);
            Assert.AreEqual(At(1, 2), agent.nextPosition);
            Assert.Throws<InvalidOperationException>(() => _ = WayfoldWorld.native);
            AssertNoWorkers();
            Assert.IsTrue(HasGround(Vector3.zero) && WayfoldWorld.isOpen && !agent.isOnNavMesh);
            Session.Play(false);
            Session.Stop();
            AssertNoWorkers();
        }

        sealed class Early : MonoBehaviour
        {
            void Awake()
            {
                GetComponent<WayfoldBrain>().SetValue("gold", 3);
                GetComponent<WayfoldAgent>().FollowField(GetComponent<WayfoldFlowField>());
            }
        }

        [Test]
        public void AScriptMayUseEveryComponentFromAwake()
        {
            GameObject thinker = Empty("Thinker", Vector3.zero).AddComponent<Early>().gameObject;
            thinker.AddComponent<WayfoldBrain>().definition = new TextAsset("{\"blackboard\": {\"gold\": 0}, \"root\": {\"wait\": 1}}");
            thinker.AddComponent<WayfoldFlowField>();
            thinker.AddComponent<WayfoldAgent>();
            Floor();
            Surface().bakeIfEmpty = true;
            Session.Play();
            Assert.AreEqual(3f, Engine.All<WayfoldBrain>().Single().GetValue("gold").Number);
        }

        sealed class Tidy : MonoBehaviour
        {
            void OnDisable() => GetComponent<WayfoldAgent>().ResetPath();
        }

        [Test]
        public void ScriptsThatGiveOrdersWhileTheGameQuitsGetNoErrors()
        {
            Floor();
            Surface().bakeIfEmpty = true;
            Agent(Vector3.zero).gameObject.AddComponent<Tidy>();
            Session.Play();
            Assert.IsTrue(Engine.All<WayfoldAgent>().Single().isOnNavMesh);
            Session.Stop();
            Assert.AreEqual(0, Engine.Log.Count);
        }
    }

    [WithoutLibrary]
    public sealed class MissingLibraryTests : Yard
    {
        [UnityTest]
        public IEnumerator SaysOnceWhatToDoAndGoesOn()
        {
            LogAssert.Expect(LogType.Error, new Regex("could not be loaded.*Plugins folder.*restart"));
            Floor();
            Surface().bakeIfEmpty = true;
            WayfoldAgent agent = Agent(Vector3.zero);
            for (int frame = 0; frame < 5; frame++)
            {
                Assert.IsFalse(agent.SetDestination(At(1, 1)) || HasGround(Vector3.zero));
                yield return null;
            }
            Assert.Throws<LibraryLoadException>(() => _ = WayfoldWorld.native);
            LogAssert.Expect(LogType.Error, new Regex("could not be baked.*could not be loaded"));
            Assert.IsFalse(Level.GetComponent<WayfoldSurface>().TryBuildNavMesh());
        }
    }
}

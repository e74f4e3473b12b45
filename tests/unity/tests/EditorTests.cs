using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using Unity.AI.Navigation;
using UnityDouble;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.TestTools;
using Wayfold.Unity.Editor;

namespace Unity.AI.Navigation
{
    // The members of Unity's package that the converter reads, with the same names and kinds.
    public enum CollectObjects { All, Volume, Children }

    public class NavMeshSurface : MonoBehaviour
    {
        public int agentTypeID { get; set; }
        public CollectObjects collectObjects { get; set; }
        public LayerMask layerMask { get; set; } = ~0;
        public float voxelSize { get; set; }
        public int tileSize { get; set; } = 256;
        public UnityEngine.Object navMeshData { get; set; }
#if UNITY_2022_3_OR_NEWER
        public bool m_GenerateLinks;

        public NavMeshBuildSettings GetBuildSettings() => new NavMeshBuildSettings { ledgeDropHeight = 7, maxJumpAcrossDistance = 0.5f };
#endif
    }

    public class NavMeshLink : MonoBehaviour
    {
        public int agentTypeID { get; set; }
        public Vector3 startPoint { get; set; }
        public Vector3 endPoint { get; set; }
        public float costModifier { get; set; } = -1;
        public bool bidirectional { get; set; } = true;
    }

    public class NavMeshModifier : MonoBehaviour
    {
        public bool overrideArea { get; set; }
        public int area { get; set; }
    }
}

namespace Wayfold.Unity.Tests
{
    [EditMode]
    public sealed class EditorTests : Yard
    {
        const int Ogre = -1372625422;

        sealed class Ported : MonoBehaviour
        {
            public WayfoldAgent agent = null;
            public Behaviour toggled = null;
        }

        [Serializable]
        sealed class Trigger
        {
            public UnityEngine.Object target;
        }

        sealed class Director : MonoBehaviour
        {
            public Behaviour[] toggled;
            public List<Trigger> triggers;
            public List<WayfoldAgent> squad;
            public List<NavMeshAgent> unported;
        }

        [RequireComponent(typeof(NavMeshAgent))]
        sealed class Unported : MonoBehaviour { }

        static string DescribeScene() => string.Join("\n", Engine.All<Component>().Select(part =>
            $"{part.name} {part.GetType().Name} {(part as Behaviour)?.enabled} "
            + string.Join(" ", Serializer.Fields(part.GetType()).Select(field => field.GetValue(part) is UnityEngine.Object held && held != null ? held.GetType().Name : field.FieldType.IsValueType ? field.GetValue(part) : ""))));

        static void FinishBakes(WayfoldSurface surface)
        {
            while (Session.Inspect(surface).Contains("Cancel")) Session.Tick();
        }

        [UnityTest]
        public IEnumerator AConvertedScenePlays()
        {
            Floor(-12, 20);
            Floor(12, 20).AddComponent<NavMeshModifier>().overrideArea = true;
            Engine.All<NavMeshModifier>().Single().area = 5;
            foreach (int type in new[] { 0, Ogre })
            {
                var old = Empty("Surface", Vector3.zero).AddComponent<NavMeshSurface>();
                (old.agentTypeID, old.navMeshData) = (type, new TextAsset("baked"));
            }
            var link = Empty("Link", At(0, 5)).AddComponent<NavMeshLink>();
            (link.startPoint, link.endPoint, link.bidirectional, link.agentTypeID) = (At(-4, 0), At(4, 0), false, Ogre);
            var crate = Block(new Vector3(8, 1, 5), Vector3.one).AddComponent<NavMeshObstacle>();
            (crate.shape, crate.radius, crate.height, crate.carving) = (NavMeshObstacleShape.Capsule, 1, 3, true);
            var ogre = Block(new Vector3(-12, 1, 0), Vector3.one, PrimitiveType.Capsule).AddComponent<NavMeshAgent>();
            (ogre.agentTypeID, ogre.speed, ogre.baseOffset, ogre.avoidancePriority) = (Ogre, 6, 1, 7);
            ogre.obstacleAvoidanceType = ObstacleAvoidanceType.NoObstacleAvoidance;
            ogre.gameObject.AddComponent<Ported>().toggled = crate;

            string before = DescribeScene();
            Session.ChooseMenu("Tools/Wayfold/Convert Open Scenes");
            Assert.IsFalse(Engine.All<Component>().Any(part => part.GetType().Name.StartsWith("NavMesh")));
            Undo.PerformUndo();
            Assert.AreEqual(before, DescribeScene(), "one undo takes it all back");
            Assert.AreEqual(0, WayfoldConverter.ConvertOpenScenes().Count);
            string converted = DescribeScene();
            WayfoldConverter.ConvertOpenScenes();
            Assert.AreEqual(converted, DescribeScene(), "a second run changes nothing");

            Session.Play();
            Ported script = Engine.All<Ported>().Single();
            WayfoldAgent agent = script.agent;
            Assert.AreEqual((6f, 7, WayfoldAvoidanceType.NoObstacleAvoidance), (agent.speed, agent.avoidancePriority, agent.obstacleAvoidanceType));
            Assert.AreEqual((1f, 3f), (((WayfoldObstacle)script.toggled).radius, ((WayfoldObstacle)script.toggled).height));
            Assert.AreEqual((1, 5, 7f), (WayfoldSurface.activeSurfaces.Count, WayfoldNavMesh.GetAreaFromName("Water"), WayfoldNavMesh.GetAreaCost(5)));
            Assert.IsTrue(WayfoldNavMesh.SamplePosition(At(15, 0), out WayfoldHit hit, 1, ~0) && hit.mask == 1 << 5 && !HasGround(At(8, 5)));
            agent.SetDestination(At(21.5f, 0));
            yield return Arrival(agent, 10);
            AssertNear(new Vector3(20.4f, 1, 0), agent.transform.position, 0.25f);
            agent.SetDestination(At(-12, 0));
            Assert.AreEqual(WayfoldPathStatus.PathPartial, agent.pathStatus, "the link is one-way");
        }

        [Test]
        public void AnOldSceneGetsASurfaceAndAnAgentThatIsStillRequiredIsOnlyDisabled()
        {
            Floor();
            GameObject walker = Empty("Walker", Vector3.zero).AddComponent<Unported>().gameObject;
#pragma warning disable 618
            var old = Empty("Ladder", Vector3.zero).AddComponent<OffMeshLink>();
            (old.startTransform, old.endTransform, old.costOverride) = (walker.transform, Level.transform, 4);
#pragma warning restore 618
            List<string> notes = WayfoldConverter.ConvertOpenScenes();
            StringAssert.Contains("Unported requires a NavMeshAgent", notes[0]);
            StringAssert.Contains("had no NavMeshSurface", notes[1]);
            Assert.IsTrue(!walker.GetComponent<NavMeshAgent>().enabled && walker.GetComponent<WayfoldAgent>().enabled);
            Assert.IsTrue(Engine.All<WayfoldSurface>().Single().navMeshData != null);
            Assert.AreEqual((4f, walker.transform), Engine.All<WayfoldLink>().Select(link => (link.costModifier, link.startTransform)).Single());

            UnityEngine.Object.DestroyImmediate(walker.GetComponent<Unported>());
            Assert.AreEqual(0, WayfoldConverter.ConvertOpenScenes().Count);
            Assert.IsTrue(walker.GetComponent<NavMeshAgent>() == null && walker.GetComponents<WayfoldAgent>().Single().enabled);
        }

        [Test]
        public void AnOldSceneBakesWhatWasNavigationStaticWithItsAreas()
        {
            GameObject land = Floor(-10, 20), pond = Floor(10, 20), player = Wall(-10, 0, 2, 2);
            player.transform.SetParent(land.transform);
            Empty("Walker", Vector3.zero).AddComponent<NavMeshAgent>();
            GameObjectUtility.SetStaticEditorFlags(player, StaticEditorFlags.BatchingStatic);
            foreach (GameObject ground in new[] { land, pond }) GameObjectUtility.SetStaticEditorFlags(ground, (StaticEditorFlags)12);
            var stored = new SerializedObject(pond);
            stored.FindProperty("m_NavMeshLayer").intValue = 5;
            stored.ApplyModifiedProperties();
            string before = DescribeScene();
            StringAssert.Contains("Navigation Static", WayfoldConverter.ConvertOpenScenes().Single());
            Undo.PerformUndo();
            Assert.AreEqual(before, DescribeScene());

            WayfoldConverter.ConvertOpenScenes();
            Session.Play();
            int MaskAt(float x) => WayfoldNavMesh.SamplePosition(At(x, 0), out WayfoldHit hit, 0.1f, ~0) ? hit.mask : 0;
            Assert.AreEqual((1, 1 << 5), (MaskAt(-10), MaskAt(10)));
        }

        [Test]
        public void ReferencesInListsAndNestedClassesFollowTheConversion()
        {
            var old = Empty("Walker", Vector3.zero).AddComponent<NavMeshAgent>();
            var oldSurface = Level.AddComponent<NavMeshSurface>();
            var director = Level.AddComponent<Director>();
            (director.toggled, director.triggers) = (new Behaviour[] { director, old }, new List<Trigger> { new Trigger { target = old } });
            (director.squad, director.unported) = (new List<WayfoldAgent> { null }, new List<NavMeshAgent> { old });
#if UNITY_2022_3_OR_NEWER
            oldSurface.m_GenerateLinks = true;
#endif
            List<string> notes = WayfoldConverter.ConvertOpenScenes();
            WayfoldAgent made = Engine.All<WayfoldAgent>().Single();
            Assert.IsTrue(director.toggled[0] == director && director.toggled[1] == made && director.triggers[0].target == made);
            Assert.AreEqual(2, notes.Count);
            StringAssert.Contains("Director.squad lacks a component", notes[0]);
            StringAssert.Contains("Director.unported still holds a NavMeshAgent", notes[1]);
#if UNITY_2022_3_OR_NEWER
            Assert.AreEqual((7f, 0.5f), Engine.All<WayfoldSurface>().Select(surface => (surface.dropHeight, surface.jumpDistance)).Single());
#endif
            Undo.PerformUndo();
            Assert.IsTrue(oldSurface != null && director.toggled[1] == old && director.triggers[0].target == old && director.unported[0] == old);
        }

        [Test]
        public void AnAgentAndAnObstacleThatAreAddedInTheEditorFitTheirMesh()
        {
            var agent = Block(Vector3.up, Vector3.one, PrimitiveType.Capsule).AddComponent<WayfoldAgent>();
            var obstacle = Block(Vector3.up, Vector3.one * 3, PrimitiveType.Cylinder).AddComponent<WayfoldObstacle>();
            Assert.AreEqual((0.5f, 2f, 1f), (agent.radius, agent.height, agent.baseOffset));
            Assert.AreEqual((new Vector3(1, 2, 1), 0f), (obstacle.size, Agent(Vector3.zero).baseOffset));
        }

        [Test]
        public void SettingsThatAreMadeLaterApplyAndACopiedAgentTypeGetsItsOwnID()
        {
            WayfoldSettings.current = null;
            Assert.AreEqual(1, WayfoldSettings.current.agentTypes.Count);
            var settings = ScriptableObject.CreateInstance<WayfoldSettings>();
            AssetDatabase.CreateFolder("Assets/Scenes", "Resources");
            AssetDatabase.CreateAsset(settings, "Assets/Scenes/Resources/WayfoldSettings.asset");
            Assert.AreEqual(settings, WayfoldSettings.current);

            foreach (int copied in new[] { 0, 1 })
            {
                settings.agentTypes.Add(new WayfoldAgentType { id = copied });
                Engine.Send(settings, "OnValidate");
            }

            // On the way to typing 25.
            settings.agentTypes[1].id = 2;
            Engine.Send(settings, "OnValidate");
            Assert.AreEqual("0 2 2", string.Join(" ", settings.agentTypes.Select(type => type.id)));
        }

        [Test]
        public void TheBakeButtonReplacesANavMeshThatIsNoAsset()
        {
            Floor();
            WayfoldSurface surface = Bake();
            Assert.IsTrue(WayfoldBaking.Bake(surface).Wait() && AssetDatabase.Contains(surface.navMeshData));
        }

        [Test]
        public void ConvertsAPrefab()
        {
            Level.AddComponent<NavMeshAgent>().speed = 9;
            Selection.activeObject = PrefabUtility.SaveAsPrefabAsset(Level, "Assets/Orc.prefab");
            Session.ChooseMenu("Tools/Wayfold/Convert Selected Prefabs");
            var prefab = (GameObject)Engine.Assets["Assets/Orc.prefab"];
            Assert.IsTrue(prefab.GetComponent<WayfoldAgent>().speed == 9 && prefab.GetComponent<NavMeshAgent>() == null);
        }

        [Test]
        public void TheBakeButtonSavesAnAssetAndWritesOverOnlyItsOwn()
        {
            WayfoldSettings.current.workerThreads = 1;
            Floor().GetComponent<MeshFilter>().sharedMesh.UploadMeshData(true);
            WayfoldSurface surface = Surface(WayfoldCollectGeometry.RenderMeshes);
            StringAssert.Contains("Not baked", Session.Inspect(surface, "Bake"));
            FinishBakes(surface);
            StringAssert.Contains("Baked, ", Session.Inspect(surface));
            WayfoldNavMeshData first = surface.navMeshData;
            Assert.AreEqual("Assets/Scenes/Level/Wayfold-Level.asset", AssetDatabase.GetAssetPath(first));
            Undo.PerformUndo();
            Assert.IsTrue(surface.navMeshData == null);

            surface.navMeshData = first;
            long size = first.byteCount;
            Wall(0, 0, 3, 3);
            Assert.IsTrue(WayfoldBaking.Bake(surface).Wait() && surface.navMeshData == first && first.byteCount > size);
            WayfoldSurface copy = UnityEngine.Object.Instantiate(surface, At(100, 0), Quaternion.identity);
            Assert.IsTrue(WayfoldBaking.Bake(copy).Wait() && copy.navMeshData != first && AssetDatabase.Contains(copy.navMeshData));
            Session.Inspect(copy, "Clear");
            Assert.IsTrue(copy.navMeshData == null);

            Block(Vector3.down, new Vector3(2000, 1, 2000));
            Session.Inspect(surface, "Bake");
            StringAssert.Contains("Baking", Session.Inspect(surface, "Cancel"));
            Assert.AreEqual((first, 2), (surface.navMeshData, Engine.Assets.Count));
        }

        [Test]
        public void TheGizmoOfANavMeshFacesUpAndLiesOnAHill()
        {
            float HeightAt(float x) => 2 + 2 * Mathf.Sin(x / 4);
            var heights = new float[33, 33];
            for (int index = 0; index < heights.Length; index++) heights[index / 33, index % 33] = HeightAt(index % 33) / 4;
            var data = new TerrainData { size = new Vector3(32, 4, 32) };
            data.SetHeights(0, 0, heights);
            Level.AddComponent<TerrainCollider>().terrainData = data;
            Engine.MeshesDrawn.Clear();
            Session.DrawGizmos(Bake());
            Vector3[] corners = Engine.MeshesDrawn.Single().vertices;
            float area = 0;
            for (int first = 0; first < corners.Length; first += 3)
            {
                Vector3 middle = (corners[first] + corners[first + 1] + corners[first + 2]) / 3;
                Assert.AreEqual(HeightAt(middle.x), middle.y, 0.15);
                area += Vector3.Cross(corners[first + 1] - corners[first], corners[first + 2] - corners[first]).y / 2;
            }

            Assert.AreEqual(31 * 31, area, 25);
        }

        [Test]
        public void AFailedBakeSaysWhy()
        {
            Floor();
            WayfoldSurface surface = Surface();
            surface.layerMask = 0;
            LogAssert.Expect(LogType.Error, new Regex("\"Level\" could not be baked.*source"));
            Assert.IsFalse(WayfoldBaking.Bake(surface).Wait());
            Assert.AreEqual(0, Engine.Assets.Count);
        }

        [Test]
        public void AreasAreShownByNameAcrossGaps()
        {
            WayfoldSettings.current.areas.AddRange(new[] { new WayfoldArea(), new WayfoldArea { name = "Water" } });
            WayfoldAgent agent = Agent(Vector3.zero);
            agent.agentTypeID = 7;
            StringAssert.Contains("Missing (7)", Session.Inspect(agent, "Jump"));
            Assert.AreEqual((0b10011, 7), (agent.areaMask, agent.agentTypeID));
            var modifier = Level.AddComponent<WayfoldModifier>();
            Session.Inspect(modifier, "Water");
            Assert.AreEqual(4, modifier.area);
        }

        [Test]
        public void AFaultInABrainFileIsShownWithItsLine()
        {
            var brain = Level.AddComponent<WayfoldBrain>();
            brain.definition = new TextAsset("{\n\"root\": {\"wiat\": 1}}");
            StringAssert.Contains("line 2", Session.Inspect(brain));
        }

        [Test]
        public void EveryComponentCanBeAddedBareInspectedAndDrawnInBothModes()
        {
            Type[] kinds = typeof(WayfoldAgent).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(MonoBehaviour)) && !type.IsAbstract).ToArray();
            Floor();
            Assert.IsTrue(WayfoldBaking.Bake(Surface()).Wait());
            GameObject holder = Block(Vector3.up, Vector3.one);
            foreach (Type kind in kinds.Where(kind => kind != typeof(WayfoldSurface))) holder.AddComponent(kind);
            foreach (Action mode in new Action[] { () => { }, () => Session.Play(), Session.ReloadScripts })
            {
                mode();
                for (int frame = 0; frame < 3 && Application.isPlaying; frame++) Engine.Frame();
                Engine.Lines.Clear();
                Engine.MeshesDrawn.Clear();
                foreach (MonoBehaviour component in Engine.All<MonoBehaviour>().ToArray())
                {
                    Assert.IsTrue(component.GetType().IsDefined(typeof(AddComponentMenu), false));
                    Session.Inspect(component);
                    Session.DrawGizmos(component);
                }
                Assert.IsTrue(Engine.Lines.Count > 100 && Engine.MeshesDrawn.Count == 1 && Gizmos.matrix.Equals(Matrix4x4.identity));
            }
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityDouble;
using UnityEditor;
using UnityEngine;
using UnityEngine.TestTools;
using Wayfold.Unity.Editor;

namespace Wayfold.Unity.Tests
{
    [EditMode]
    public sealed class EditorTests : Yard
    {
        static void FinishBakes(WayfoldSurface surface)
        {
            while (Session.Inspect(surface).Contains("Cancel")) Session.Tick();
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
            Vector3[] corners = Engine.MeshesDrawn.SelectMany(mesh => mesh.vertices).ToArray();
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
                Assert.IsTrue(Engine.Lines.Count > 100 && Engine.MeshesDrawn.Count == 4 && Gizmos.matrix.Equals(Matrix4x4.identity));
            }
        }
    }
}

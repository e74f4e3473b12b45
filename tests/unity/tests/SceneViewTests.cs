using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityDouble;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    /// <summary>What the editor draws, bakes and checks for a level.</summary>
    [EditMode]
    public sealed class SceneViewTests : Yard
    {
        static Mesh[] Draw(bool isSelected = false)
        {
            Engine.MeshesDrawn.Clear();
            Engine.Lines.Clear();
            foreach (WayfoldSurface surface in Engine.All<WayfoldSurface>().ToArray()) Session.DrawGizmos(surface, isSelected);
            return Engine.MeshesDrawn.ToArray();
        }

        static float Reach(Mesh[] meshes) => meshes.SelectMany(mesh => mesh.vertices).Select(corner => corner.x).DefaultIfEmpty().Max();

        static float WallLength() => Engine.Lines.Sum(line => Vector3.Distance(line.from, line.to));

        [Test]
        public void TheOverlayShowsAnyAgentTypeWithNothingSelected()
        {
            WayfoldSettings.current.agentTypes.Add(new WayfoldAgentType { id = 7, name = "Ogre", radius = 2 });
            Floor();
            Bake().joinsOthers = true;
            WayfoldSettings settings = WayfoldSettings.current;
            foreach (bool plays in new[] { false, true })
            {
                if (plays) Session.Play(false);
                WayfoldSettings.current = settings;
                Engine.Frame();
                Session.ShowOverlay("Humanoid");
                Assert.AreEqual(19.5f, Reach(Draw()), 0.2);
                Session.ShowOverlay("Ogre");
                Assert.AreEqual(18, Reach(Draw()), 0.2);
                Session.ShowOverlay("Show Unselected");
                Assert.AreEqual((0, 4), (Draw().Length, Draw(true).Length));
                Session.ShowOverlay("Show Unselected");
            }
        }

        [Test]
        public void ACarveRedrawsOnlyItsTilesAndGivesTheWholePicture()
        {
            Block(Vector3.down / 2, new Vector3(200, 1, 200));
            Bake();
            Session.Play();
            Engine.Frame();
            Mesh[] before = Draw();
            Assert.AreEqual(4 * 199, WallLength(), 2);

            // The second has a wall on the border of two tiles.
            foreach ((Vector3 spot, int tiles) in new[] { (At(10, 10), 1), (At(1.5f, -30), 2), (At(64, 64), 4) })
            {
                var crate = Empty("Crate", spot).AddComponent<WayfoldObstacle>();
                (crate.size, crate.carving) = (Vector3.one * 2, true);
                Engine.Frame();
                Assert.IsFalse(HasGround(spot));
                Mesh[] after = Draw();
                int redrawn = after.Except(before).Count();
                Assert.IsTrue(after.Length == 100 && redrawn >= 1 && redrawn <= tiles && before.Except(after).All(mesh => mesh == null), $"{redrawn} tiles");
                before = after;
            }
            float patched = WallLength();
            Session.ReloadScripts();
            Assert.IsFalse(HasGround(At(10, 10)));
            Draw();
            Assert.AreEqual(WallLength(), patched, 0.01);
            Assert.AreEqual(4 * 199 + 3 * 11.3f, patched, 3);
        }

        [Test]
        public void ANavMeshWhoseWallsLieOnTileBordersShowsThemAll()
        {
            Block(Vector3.down / 2, new Vector3(100, 1, 100));
            WayfoldSurface surface = Surface();
            (surface.overrideVoxelSize, surface.voxelSize, surface.overrideTileSize, surface.tileSize) = (true, 0.25f, true, 32);
            (surface.collectObjects, surface.size) = (WayfoldCollectObjects.Volume, new Vector3(32, 10, 32));
            surface.BuildNavMesh();
            Assert.AreEqual(16, Reach(Draw()), 0.001);
            Assert.AreEqual(4 * 32, WallLength(), 0.01);
        }

        [Test]
        public void AnOccluderBlocksWithWhatItCanReadUntilItIsBaked()
        {
            Wall(0, 0, 1, 8);
            Wall(0, 20, 1, 8).GetComponent<MeshFilter>().sharedMesh.UploadMeshData(true);
            var occluder = Level.AddComponent<WayfoldOccluder>();
            occluder.useGeometry = WayfoldCollectGeometry.RenderMeshes;
            bool Blocks(float x, float z) => WayfoldOccluder.Linecast(new Vector3(x - 5, 1, z), new Vector3(x + 5, 1, z));
            LogAssert.Expect(LogType.Error, new Regex("blocks sight only with what it can read.*press Bake on the occluder"));
            Session.Play();
            Assert.IsTrue(Blocks(0, 0) && !Blocks(0, 20));
            Session.Stop();

            Session.Inspect(occluder, "Bake");
            Session.Inspect(occluder, "Bake");
            Assert.AreEqual("Assets/Scenes/Level/Wayfold-Occluder-Level.asset", Engine.Assets.Keys.Single());
            Level.transform.position = At(100, 0);
            Session.Play();
            Assert.IsTrue(Blocks(100, 0) && Blocks(100, 20) && !Blocks(100, 10) && !Blocks(0, 20));
        }

        [Test]
        public void ABuildWithNoLibraryStopsAndSaysWhy()
        {
            PluginImporter.All.Clear();
            PluginImporter.All.Add(new PluginImporter("Plugins/Windows/x86_64/wayfold.dll", BuildTarget.StandaloneWindows64, "x86_64"));
            PluginImporter.All.Add(new PluginImporter("Plugins/Android/aarch64/libwayfold.so", BuildTarget.Android, "ARM64"));
            PluginImporter.All.Add(new PluginImporter("Plugins/other.a", BuildTarget.WebGL, ""));
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64;
            Session.StartBuild(BuildTarget.StandaloneWindows64);
            Session.StartBuild(BuildTarget.Android);
            PlayerSettings.Android.targetArchitectures |= AndroidArchitecture.ARMv7;
            foreach ((BuildTarget target, string name) in new[] { (BuildTarget.WebGL, "WebGL"), (BuildTarget.StandaloneWindows, "StandaloneWindows"), (BuildTarget.Android, "Android on ARMv7") })
                StringAssert.Contains($"no native library for {name}.", Assert.Throws<BuildFailedException>(() => Session.StartBuild(target)).Message);
        }
    }
}

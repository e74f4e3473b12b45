using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    /// <summary>Navmeshes that scripts build and add.</summary>
    public sealed class BuilderTests : Yard
    {
        static readonly Bounds Everything = new Bounds(Vector3.zero, Vector3.one * 100);

        readonly List<WayfoldBuildSource> sources = new List<WayfoldBuildSource>();
        readonly List<WayfoldBuildMarkup> markups = new List<WayfoldBuildMarkup>();

        static WayfoldBuildSettings Humanoid => WayfoldNavMesh.GetSettingsByID(0);

        static int MaskAt(Vector3 point) => WayfoldNavMesh.SamplePosition(point, out WayfoldHit hit, 0.15f, ~0) ? hit.mask : 0;

        static WayfoldBuildSource Source(WayfoldBuildSourceShape shape, Vector3 centre, Vector3 size, int area = 0) =>
            new WayfoldBuildSource { shape = shape, transform = Matrix4x4.Translate(centre), size = size, area = area };

        List<WayfoldBuildSource> Collect(Bounds bounds)
        {
            WayfoldNavMeshBuilder.CollectSources(bounds, ~0, WayfoldCollectGeometry.PhysicsColliders, 0, markups, sources);
            return sources;
        }

        WayfoldNavMeshData Build(Bounds bounds) => WayfoldNavMeshBuilder.BuildNavMeshData(Humanoid, sources, bounds, Vector3.zero, Quaternion.identity);

        [Test]
        public void TheBuilderBakesTheBytesThatASurfaceDoes()
        {
            Level.transform.SetPositionAndRotation(new Vector3(500, 20, -300), Quaternion.Euler(0, 30, 0));
            Floor();
            Wall(3, 2, 5, 1);
            Block(new Vector3(-6, 1, 4), Vector3.one * 2, PrimitiveType.Sphere);
            Block(new Vector3(6, 1, -6), Vector3.one * 2, PrimitiveType.Capsule);
            WayfoldSurface surface = Surface();
            (surface.collectObjects, surface.size) = (WayfoldCollectObjects.Volume, new Vector3(30, 10, 30));
            surface.BuildNavMesh();
            var local = new Bounds(surface.center, surface.size);
            WayfoldNavMeshData data = WayfoldNavMeshBuilder.BuildNavMeshData(surface.GetBuildSettings(), Collect(surface.worldBounds), local, Level.transform.position, Level.transform.rotation);
            Assert.IsTrue(data.GetBytes(0).SequenceEqual(surface.navMeshData.GetBytes(0)));
            Assert.AreEqual((local, Level.transform.position), (data.sourceBounds, data.position));
        }

        [Test]
        public void OneBoxForBothCallsIsNamedAsTheCause()
        {
            Level.transform.SetPositionAndRotation(new Vector3(500, 20, -300), Quaternion.Euler(0, 30, 0));
            Floor();
            foreach (Vector3 centre in new[] { Level.transform.position, Vector3.zero })
            {
                var box = new Bounds(centre, Vector3.one * 60);
                LogAssert.Expect(LogType.Error, new Regex("bake is empty.*One box was passed both to CollectSources, which takes world bounds"));
                WayfoldNavMeshData data = WayfoldNavMeshBuilder.BuildNavMeshData(Humanoid, Collect(box), box, Level.transform.position, Level.transform.rotation);
                Assert.AreEqual(0L, data.byteCount);
            }
            WayfoldNavMeshBuilder.CollectSources(Level.transform, ~0, WayfoldCollectGeometry.RenderMeshes, 0, markups, sources);
            LogAssert.Expect(LogType.Error, new Regex("World bounds seem to have been passed as local"));
            WayfoldNavMeshBuilder.BuildNavMeshData(Humanoid, sources, new Bounds(Level.transform.position, Vector3.one * 60), Level.transform.position, Level.transform.rotation);
        }

        [Test]
        public void MarkupsLayersAndBoundsChooseTheSources()
        {
            GameObject parent = Floor(), child = Wall(0, 0, 1, 1), ignored = Wall(5, 0, 1, 1), under = Wall(7, 0, 1, 1), other = Wall(9, 0, 1, 1);
            Wall(80, 0, 1, 1);
            child.transform.SetParent(parent.transform);
            under.transform.SetParent(ignored.transform);
            other.layer = 3;
            markups.Add(new WayfoldBuildMarkup { root = parent.transform, overrideArea = true, area = 4, overrideGenerateLinks = true, generateLinks = true });
            markups.Add(new WayfoldBuildMarkup { root = ignored.transform, ignoreFromBuild = true });
            markups.Add(new WayfoldBuildMarkup { root = under.transform, overrideIgnore = false });
            string Found(int layers, bool onlyMarked)
            {
                WayfoldNavMeshBuilder.CollectSources(Everything, layers, WayfoldCollectGeometry.PhysicsColliders, 3, false, markups, onlyMarked, sources);
                return string.Join(", ", sources.Select(source => $"{source.component.transform.position.x:F0} {source.area} {source.generateLinks}"));
            }
            Assert.AreEqual("0 4 True, 0 4 True, 9 3 False", Found(~0, false));
            Assert.AreEqual("0 4 True, 0 4 True", Found(~0, true));
            Assert.AreEqual("9 3 False", Found(1 << 3, false));
            markups[0] = new WayfoldBuildMarkup { root = parent.transform, ignoreFromBuild = true, applyToChildren = false };
            Assert.AreEqual("0 3 False", Found(1, false));
            Assert.Throws<ArgumentNullException>(() => WayfoldNavMeshBuilder.CollectSources(Everything, ~0, default, 0, null, sources));
        }

        [Test]
        public void SourcesOfEveryShapeAreBakedAndAddedAtAnyPose()
        {
            var hill = new TerrainData { size = new Vector3(10, 1, 10) };
            var sheet = new Mesh { vertices = new[] { At(0, 0), At(0, 9), At(9, 0) }, triangles = new[] { 0, 1, 2 } };
            sources.Add(Source(WayfoldBuildSourceShape.Box, Vector3.down / 2, new Vector3(20, 1, 20)));
            sources.Add(Source(WayfoldBuildSourceShape.Sphere, new Vector3(-5, 1, 0), Vector3.one * 3, 1));
            sources.Add(Source(WayfoldBuildSourceShape.Capsule, new Vector3(5, 2, 0), new Vector3(2, 6, 2), 1));
            sources.Add(Source(WayfoldBuildSourceShape.ModifierBox, At(0, 6), Vector3.one * 3, 5));
            sources.Add(new WayfoldBuildSource { shape = WayfoldBuildSourceShape.Terrain, sourceObject = hill, transform = Matrix4x4.Translate(At(20, 0)), area = 3 });
            sources.Add(new WayfoldBuildSource { shape = WayfoldBuildSourceShape.Mesh, sourceObject = sheet, transform = Matrix4x4.Translate(At(-30, 0)), area = 4 });
            WayfoldNavMeshData data = Build(Everything);
            Quaternion wall = Quaternion.Euler(0, 0, 90);
            WayfoldNavMeshDataInstance level = WayfoldNavMesh.AddNavMeshData(data), upright = WayfoldNavMesh.AddNavMeshData(data, At(200, 0), wall);
            Vector3[] spots = { At(0, 0), At(-3.2f, 0), At(-2.5f, 0), At(3.7f, 0), At(3.1f, 0), At(0, 6), At(25, 5), At(-28, 2) };
            Assert.AreEqual("1 0 1 0 1 32 8 16", string.Join(" ", spots.Select(MaskAt)));
            Assert.AreEqual("1 0 1 0 1 32 8 16", string.Join(" ", spots.Select(spot => MaskAt(At(200, 0) + wall * spot))));

            level.owner = Level;
            WayfoldAgent agent = Agent(Vector3.zero);
            Assert.IsTrue(agent.navMeshOwner == Level && WayfoldSurface.activeSurfaces.Count == 0);
            agent.enabled = false;
            level.Remove();
            level.Remove();
            Assert.IsTrue(!level.valid && upright.valid && !HasGround(Vector3.zero) && !default(WayfoldNavMeshDataInstance).valid);
            WayfoldNavMesh.RemoveAllNavMeshData();
            Assert.IsFalse(upright.valid || HasGround(At(200, 0)));
        }

        [UnityTest]
        public IEnumerator UpdatesInEveryFrameAllLandAndTheLastWins()
        {
            WayfoldSettings.current.workerThreads = 1;
            Floor();
            Transform crate = Wall(-15, 0, 2, 2).transform;
            WayfoldNavMeshData data = WayfoldNavMeshData.Create();
            WayfoldNavMesh.AddNavMeshData(data);
            WayfoldNavMesh.AddNavMeshData(data, At(0, 100), Quaternion.identity);
            var bakes = new HashSet<WayfoldBake>();
            while (bakes.Count(bake => bake.succeeded) < 4)
            {
                crate.position = new Vector3(-crate.position.x, 1.5f, 0);
                bakes.Add(WayfoldNavMeshBuilder.UpdateNavMeshDataAsync(data, Humanoid, Collect(Everything), Everything));
                yield return null;
            }
            crate.position = new Vector3(0, 1.5f, 7);
            bakes.Add(WayfoldNavMeshBuilder.UpdateNavMeshDataAsync(data, Humanoid, Collect(Everything), Everything));
            sources.Clear();
            bool isAwaited = false;
            async void Await() => isAwaited = (await bakes.Last()).succeeded;
            Await();
            while (!isAwaited) yield return null;
            Assert.IsTrue(bakes.All(bake => bake.succeeded) && !HasGround(At(0, 7)) && !HasGround(At(0, 107)) && HasGround(At(15, 100)));
            Collect(Everything);
            Assert.IsTrue(data.GetBytes(0).SequenceEqual(Build(Everything).GetBytes(0)));

            Block(Vector3.down, new Vector3(1000, 1, 1000));
            var huge = new Bounds(Vector3.zero, Vector3.one * 1000);
            WayfoldBake cancelled = WayfoldNavMeshBuilder.UpdateNavMeshDataAsync(data, Humanoid, Collect(huge), huge);
            WayfoldNavMeshBuilder.Cancel(data);
            Assert.IsTrue(cancelled.isDone && !cancelled.succeeded && HasGround(At(15, 0)));
        }

        [Test]
        public void EmptyBoundsTakeAllTheSources()
        {
            sources.Add(Source(WayfoldBuildSourceShape.Box, new Vector3(300, -0.5f, 0), new Vector3(20, 1, 20)));
            WayfoldNavMeshData data = Build(default);
            WayfoldNavMesh.AddNavMeshData(data);
            Assert.IsTrue(HasGround(At(309, 9)) && data.sourceBounds.Contains(At(309, 9)) && Humanoid.ValidationReport(default).Length == 0);
            sources.Add(Source(WayfoldBuildSourceShape.Box, At(-100, 0), new Vector3(20, 0, 20)));
            Assert.IsTrue(WayfoldNavMeshBuilder.UpdateNavMeshData(data, Humanoid, sources, default) && HasGround(At(-100, 0)));
        }

        [UnityTest]
        public IEnumerator AnUpdateWithNoSourcesTakesTheGroundAwayUntilSomeReturn()
        {
            WayfoldNavMeshData data = WayfoldNavMeshData.Create();
            WayfoldNavMesh.AddNavMeshData(data);
            WayfoldNavMesh.AddLink(new WayfoldNavMeshLinkData { startPosition = At(-3, 0), endPosition = At(3, 0), width = 2, costModifier = -1 });
            Floor(-12, 20);
            Floor(12, 20);
            WayfoldAgent agent = Agent(At(-8, 0));
            foreach (bool isThere in new[] { false, true, false, true })
            {
                Level.SetActive(isThere);
                WayfoldBake bake = WayfoldNavMeshBuilder.UpdateNavMeshDataAsync(data, Humanoid, Collect(Everything), Everything);
                yield return bake;
                Assert.AreEqual((true, isThere, isThere), (bake.succeeded, HasGround(At(8, 0)), agent.isOnNavMesh));
            }
            bool isSet = false;
            async void Walk() => isSet = agent.SetPath((await agent.CalculatePathAsync(At(8, 0))).path);
            Walk();
            yield return Until(() => isSet, 1);
            yield return Arrival(agent, 10);
            AssertNear(At(8, 0), agent.transform.position);
        }

        [Test]
        public void TilesOutsideTheBoundsStayIfAskedTo()
        {
            Floor(0, 90);
            Collect(Everything);
            WayfoldNavMeshData data = Build(Everything);
            Wall(30, 5, 2, 2);
            WayfoldBuildSettings settings = Humanoid;
            settings.preserveTilesOutsideBounds = true;
            var corner = new Bounds(At(30, 5), Vector3.one * 8);
            Assert.IsTrue(WayfoldNavMeshBuilder.UpdateNavMeshData(data, settings, Collect(Everything), corner));
            Assert.IsTrue(data.GetBytes(0).SequenceEqual(Build(Everything).GetBytes(0)));
            Assert.IsTrue(WayfoldNavMeshBuilder.UpdateNavMeshData(data, Humanoid, sources, corner));
            WayfoldNavMesh.AddNavMeshData(data);
            Assert.IsTrue(HasGround(At(27, 5)) && !HasGround(At(20, 5)));
        }

        [Test]
        public void AScriptMakesAnAgentTypeAndIsToldOfBadSettings()
        {
            Floor();
            Collect(Everything);
            WayfoldNavMesh.SetAreaCost(3, 9);
            WayfoldSettings project = WayfoldSettings.current;
            WayfoldBuildSettings giant = WayfoldNavMesh.CreateSettings();
            giant.agentRadius = 3;
            WayfoldNavMesh.AddNavMeshData(WayfoldNavMeshBuilder.BuildNavMeshData(giant, sources, Everything, Vector3.zero, Quaternion.identity));
            Assert.IsTrue(HasGround(At(16, 0)) && !HasGround(At(18, 0)));
            Assert.AreEqual((2, 1, 9f), (WayfoldNavMesh.GetSettingsCount(), project.agentTypes.Count, WayfoldNavMesh.GetAreaCost(3)));
            WayfoldNavMesh.RemoveSettings(giant.agentTypeID);
            Assert.AreEqual(-1, WayfoldNavMesh.GetSettingsByID(giant.agentTypeID).agentTypeID);

            Assert.AreEqual(0, giant.ValidationReport(Everything).Length);
            giant.agentClimb = 5;
            StringAssert.Contains("agentClimb is 5", giant.ValidationReport(Everything).Single());
            LogAssert.Expect(LogType.Error, new Regex("is -1, which GetSettingsByID"));
            Assert.IsFalse(WayfoldNavMeshBuilder.UpdateNavMeshData(WayfoldNavMeshData.Create(), WayfoldNavMesh.GetSettingsByID(giant.agentTypeID), sources, Everything));
        }
    }
}

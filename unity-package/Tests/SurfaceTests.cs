using System.Collections;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using UnityEngine.Tilemaps;

namespace Wayfold.Unity.Tests
{
    /// <summary>These lean most on how Unity itself behaves.</summary>
    public sealed class SurfaceTests : Yard
    {
        [Test]
        public void BakesRenderMeshesWhateverTheirMirroring()
        {
            Block(Vector3.zero, new Vector3(-4, 1, 4), PrimitiveType.Plane);
            Wall(5, 0, -6, 6);
            Bake(WayfoldCollectGeometry.RenderMeshes);
            Assert.IsTrue(HasGround(At(-5, 0)));
            Assert.IsFalse(HasGround(At(5, 0)), "there is none inside a closed mesh");
        }

        [Test]
        public void AVolumeTurnsWithItsSurfaceAndIgnoresItsScale()
        {
            Level.transform.SetPositionAndRotation(new Vector3(500, 20, -300), Quaternion.Euler(0, 30, 0));
            Level.transform.localScale = new Vector3(2, 1, 2);
            Floor();
            WayfoldSurface surface = Surface();
            (surface.collectObjects, surface.center, surface.size) = (WayfoldCollectObjects.Volume, At(10, 0), new Vector3(10, 4, 20));
            Assert.IsTrue(surface.TryBuildNavMesh());
            Vector3 World(float x, float z) => Level.transform.position + Level.transform.rotation * At(x, z);
            Assert.IsTrue(HasGround(World(5.8f, -9.2f)) && HasGround(World(14.2f, 9.2f)));
            Assert.IsFalse(HasGround(World(4, 0)) || HasGround(World(16, 0)) || HasGround(World(10, 11)));
        }

        [Test]
        public void BakesTerrainWithItsHoles()
        {
            var data = new TerrainData { heightmapResolution = 33, size = new Vector3(32, 8, 64) };
            var heights = new float[33, 33];
            var solid = new bool[32, 32];
            for (int z = 0; z < 33; z++)
            {
                for (int x = 0; x < 33; x++)
                {
                    heights[z, x] = x / 32f;
                    solid[z % 32, x % 32] = !(x >= 20 && x < 26 && z >= 4 && z < 8);
                }
            }
            data.SetHeights(0, 0, heights);
            Level.transform.position = new Vector3(100, 5, 0);
            Level.AddComponent<TerrainCollider>().terrainData = data;
            WayfoldSurface surface = Bake();
            Assert.IsTrue(HasGround(new Vector3(108, 7, 50)) && HasGround(new Vector3(123, 10.75f, 12)));
            data.SetHoles(0, 0, solid);
            Assert.IsTrue(surface.TryBuildNavMesh());
            Assert.IsTrue(HasGround(new Vector3(108, 7, 50)));
            Assert.IsFalse(HasGround(new Vector3(123, 10.75f, 12), 1));
        }

        [Test]
        public void NamesAnUnreadableMeshAndKeepsTheOldNavMesh()
        {
            Floor();
            WayfoldSurface surface = Bake(WayfoldCollectGeometry.RenderMeshes);
            var mesh = new Mesh { name = "Rock_LOD0", vertices = new[] { At(0, 0), At(0, 1), At(1, 0) }, triangles = new[] { 0, 1, 2 } };
            mesh.UploadMeshData(true);
            Wall(0, 0, 1, 1).GetComponent<MeshFilter>().sharedMesh = mesh;
            LogAssert.Expect(LogType.Error, new Regex("Rock_LOD0.*Cube.*Read/Write"));
            Assert.IsFalse(surface.TryBuildNavMesh());
            Assert.IsTrue(HasGround(At(5, 5)));
        }

        [UnityTest]
        public IEnumerator BakesInTheBackgroundWhileTheOldNavMeshServes()
        {
            WayfoldSettings.current.workerThreads = 1;
            Floor();
            WayfoldSurface surface = Bake();
            Wall(0, 0, 4, 4);
            WayfoldBake bake = surface.UpdateNavMesh();
            Assert.IsTrue(HasGround(At(0, 0)));
            yield return bake;
            Assert.IsTrue(bake.succeeded);
            Assert.IsFalse(HasGround(At(0, 0)));
        }

        [UnityTest]
        public IEnumerator WalksA2DLevelOfTilesAndCollidersAtItsOwnDepth()
        {
            Level.AddComponent<Grid>().cellSize = new Vector3(2, 2, 0);
            var ground = Empty("Ground", Vector3.zero).AddComponent<Tilemap>();
            ground.transform.SetParent(Level.transform);
            var tile = ScriptableObject.CreateInstance<Tile>();
            for (int index = 0; index < 60; index++)
            {
                ground.SetTile(new Vector3Int(index % 10 - 5, index / 10 - 3, 0), index == 0 ? null : tile);
            }
            GameObject wall = Empty("Wall", new Vector3(0, -2, 0));
            wall.transform.SetParent(Level.transform);
            wall.AddComponent<BoxCollider2D>().size = new Vector2(1, 10);
            wall.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Static;
            Bake(WayfoldCollectGeometry.CollidersAndTilemaps2D);
            Assert.IsFalse(HasGround(new Vector2(-9, -5)) || HasGround(new Vector2(0, 0)));

            WayfoldAgent agent = Agent(new Vector3(-6, -2, -3));
            agent.angularSpeed = 720;
            Assert.IsTrue(agent.SetDestination(new Vector3(6, -2, -10)));
            yield return Until(() => agent.transform.position.x > 0, 5);
            Assert.Greater(agent.transform.position.y, 3.4f);
            yield return Arrival(agent, 5);
            AssertNear(new Vector3(6, -2, -3), agent.transform.position);
            AssertNear(Vector3.forward, agent.transform.forward, 0.01f);
            Assert.Greater(agent.transform.up.x, 0.5f);
        }
    }
}

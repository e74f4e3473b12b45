using System.Collections;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.TestTools;
using UnityEngine.Tilemaps;

namespace Wayfold.Unity.Tests
{
    public sealed class QueryTests : Yard
    {
        const int Water = 3;

        void Paint(Vector3 centre, Vector3 size, int area)
        {
            var volume = Level.AddComponent<WayfoldModifierVolume>();
            (volume.center, volume.size, volume.area) = (centre, size, area);
        }

        [Test]
        public void AHitsMaskIsTheAreaThereOrBehindTheEdge()
        {
            Floor();
            Paint(At(10, 0), new Vector3(4, 2, 8), Water);
            Bake();
            Assert.IsFalse(WayfoldNavMesh.Raycast(Vector3.zero, At(10, 0), out WayfoldHit hit, ~0));
            Assert.AreEqual((1 << Water, false, Vector3.zero), (hit.mask, hit.hit, hit.normal));
            Assert.IsTrue(WayfoldNavMesh.Raycast(Vector3.zero, At(10, 0), out hit, ~(1 << Water)));
            Assert.AreEqual(1 << Water, hit.mask);
            Assert.AreEqual(8, hit.distance, 0.2);
            Assert.IsTrue(WayfoldNavMesh.FindClosestEdge(At(-15, 0), out hit, ~0));
            Assert.AreEqual((0, Vector3.right), (hit.mask, hit.normal));
            Assert.AreEqual(4.5, hit.distance, 0.2);
            Assert.IsTrue(WayfoldNavMesh.Raycast(At(90, 0), Vector3.zero, out hit, ~0) && float.IsInfinity(hit.distance));
        }

        [UnityTest]
        public IEnumerator AnAgentLooksAlongItsPathAndHeedsCosts()
        {
            Floor();
            Paint(Vector3.zero, new Vector3(4, 2, 8), Water);
            Bake();
            WayfoldAgent agent = Agent(At(-8, 0));
            agent.speed = 0;
            agent.SetDestination(At(8, 0));
            yield return null;
            Assert.IsTrue(!agent.SamplePathPosition(~0, 7, out WayfoldHit hit) && hit.mask == 1 << Water);
            AssertNear(At(-1, 0), hit.position);
            Assert.IsTrue(agent.SamplePathPosition(1, 7, out hit) && hit.mask == 1 << Water && Mathf.Abs(hit.distance - 6) < 0.2f);
            Assert.IsTrue(agent.SamplePathPosition(~0, 99, out hit) && hit.mask == 1);
            AssertNear(agent.pathEndPosition, hit.position);

            agent.SetAreaCost(Water, 20);
            Assert.IsTrue(agent.isPathStale);
            yield return null;
            Assert.Greater(Mathf.Abs(agent.steeringTarget.z), 3.8f);
            Assert.IsFalse(agent.SamplePathPosition(1, 15, out hit) || agent.isPathStale);
            Assert.AreEqual(15, hit.distance, 0.05);
            WayfoldNavMesh.SetAreaCost(Water, 1.1f);
            yield return null;
            Assert.AreEqual(1.1f, agent.GetAreaCost(Water));
            Assert.AreEqual(16, agent.remainingDistance, 0.05);
        }

        [Test]
        public void TrianglesFaceUpAndCoverTheFloor()
        {
            Level.transform.position = At(50, 0);
            Floor();
            Bake();
            WayfoldTriangulation mesh = WayfoldNavMesh.CalculateTriangulation();
            Vector3 Corner(int triangle, int corner) => mesh.vertices[mesh.indices[3 * triangle + corner]];
            Assert.AreEqual(39 * 39, Enumerable.Range(0, mesh.areas.Length).Sum(index => Vector3.Cross(Corner(index, 1) - Corner(index, 0), Corner(index, 2) - Corner(index, 0)).y / 2), 15);
            Assert.IsTrue(mesh.vertices.All(vertex => vertex.x > 30));
        }

        [Test]
        public void CollidersHaveTheShapesThatPhysicsGivesThem()
        {
            Floor();
            Block(new Vector3(-10, 1, 0), new Vector3(6, 1, 1), PrimitiveType.Sphere);
            Block(new Vector3(10, 0.6f, 0), new Vector3(1, 1, 5), PrimitiveType.Capsule).GetComponent<CapsuleCollider>().direction = 2;
            Wall(0, 10, 4, 4).GetComponent<Collider>().isTrigger = true;
            Wall(0, -10, 4, 4).SetActive(false);
            Wall(0, 15, 0, 4);
            Wall(10, 15, 2, 2).AddComponent<WayfoldObstacle>();
            GameObject flat = Block(new Vector3(-15, 1, 15), Vector3.one * 0.4f, PrimitiveType.Plane);
            flat.GetComponent<MeshCollider>().convex = true;
            Bake();
            Assert.IsFalse(HasGround(At(-10, 2.8f)) || HasGround(At(10, 4.5f)) || HasGround(At(0, 15)) || HasGround(At(-15, 15)));
            Assert.IsTrue(HasGround(At(-10, 4)) && HasGround(At(11.5f, 0)) && HasGround(At(0, 10)) && HasGround(At(0, -10)) && HasGround(At(10, 15)));
        }

        [Test]
        public void ModifiersApplyToChildrenAndTheHigherVolumeWins()
        {
            Floor();
            GameObject pond = Block(new Vector3(-10, 0.02f, 0), Vector3.one * 0.6f, PrimitiveType.Plane), group = Wall(10, 0, 2, 2), child = Wall(10, 10, 2, 2);
            var closed = pond.AddComponent<WayfoldModifier>();
            (closed.overrideArea, closed.area) = (true, WayfoldNavMesh.NotWalkable);
            child.transform.SetParent(group.transform);
            group.AddComponent<WayfoldModifier>().ignoreFromBuild = true;
            Paint(At(0, -10), Vector3.one * 4, 6);
            Paint(At(0, -10), Vector3.one * 8, 4);
            WayfoldSurface surface = Bake(WayfoldCollectGeometry.RenderMeshes);
            Assert.IsFalse(HasGround(At(-10, 0)) || HasGround(At(-6.8f, 0)), "on or beside the pond");
            Assert.IsTrue(HasGround(At(10, 0)) && HasGround(child.transform.position + Vector3.down * 1.5f));
            Assert.IsTrue(WayfoldNavMesh.SamplePosition(At(0, -10), out WayfoldHit hit, 1, ~0) && hit.mask == 1 << 6);
            group.GetComponent<WayfoldModifier>().applyToChildren = false;
            Assert.IsTrue(surface.TryBuildNavMesh() && HasGround(At(10, 0)) && !HasGround(child.transform.position + Vector3.down * 1.5f));
        }

        [Test]
        public void APaintedTreeStandsInTheWay()
        {
            GameObject oak = Empty("Oak", Vector3.down * 100);
            var trunk = oak.AddComponent<CapsuleCollider>();
            (trunk.height, trunk.center) = (6, Vector3.up * 2);
            var terrain = Level.AddComponent<Terrain>();
            terrain.terrainData = new TerrainData
            {
                size = new Vector3(40, 5, 20),
                treePrototypes = new[] { new TreePrototype { prefab = oak } },
                treeInstances = new[] { new TreeInstance { position = At(0.25f, 0.5f), widthScale = 3, heightScale = 1 } },
            };
            Bake(WayfoldCollectGeometry.RenderMeshes);
            Assert.IsTrue(!HasGround(At(11.5f, 10)) && HasGround(At(12.5f, 10)));
        }

        [UnityTest]
        public IEnumerator PixelsServeAsTheUnitOfA2DGame()
        {
            WayfoldAgentType type = WayfoldSettings.current.agentTypes[0];
            (type.radius, type.height) = (6, 16);
            Level.AddComponent<Grid>().cellSize = new Vector3(16, 16, 0);
            Tilemap ground = Level.AddComponent<Tilemap>(), walls = Empty("Walls", Vector3.zero).AddComponent<Tilemap>();
            walls.transform.SetParent(Level.transform);
            walls.gameObject.AddComponent<TilemapCollider2D>();
            var tile = ScriptableObject.CreateInstance<Tile>();
            for (int index = 0; index < 100; index++)
            {
                ground.SetTile(new Vector3Int(index % 10, index / 10, 0), tile);
                walls.SetTile(new Vector3Int(5, index / 10, 0), index / 10 == 7 ? null : tile);
            }
            Level.AddComponent<CircleCollider2D>().offset = new Vector2(130, 100);
            Level.GetComponent<CircleCollider2D>().radius = 10;
            Level.AddComponent<EdgeCollider2D>().points = new[] { new Vector2(0, 60), new Vector2(50, 60) };
            Bake(WayfoldCollectGeometry.CollidersAndTilemaps2D);
            Assert.IsFalse(HasGround(new Vector2(130, 115)) || HasGround(new Vector2(20, 65)) || HasGround(new Vector2(88, 24)));
            Assert.IsTrue(HasGround(new Vector2(130, 118)) && HasGround(new Vector2(20, 67)));

            var barrel = Empty("Barrel", new Vector3(30, 130, 50)).AddComponent<WayfoldObstacle>();
            (barrel.shape, barrel.radius, barrel.carving) = (WayfoldObstacleShape.Capsule, 8, true);
            Assert.IsTrue(!HasGround(new Vector2(30, 143)) && HasGround(new Vector2(42, 142)));

            WayfoldAgent agent = Agent(new Vector2(24, 24));
            (agent.speed, agent.acceleration, agent.radius) = (80, 400, 6);
            agent.SetDestination(new Vector2(140, 24));
            yield return Arrival(agent, 6);
            AssertNear(new Vector2(140, 24), agent.transform.position, 0.5f);
        }

        [Test]
        public void ACompositeIsSolidBetweenItsRims()
        {
            var walls = Level.AddComponent<CompositeCollider2D>();
            void Square(float x, float y, float half) => Engine.AddLoop(walls,
                new Vector2(x - half, y - half), new Vector2(x + half, y - half), new Vector2(x + half, y + half), new Vector2(x - half, y + half));

            // A room in a thick wall, a hollow keep in the room, and a block that touches the wall's corner.
            foreach (float half in new float[] { 12, 3, 16, 7 }) Square(0, 0, half);
            Square(18, 18, 2);
            WayfoldSurface surface = Surface(WayfoldCollectGeometry.CollidersAndTilemaps2D);
            surface.size = Vector3.one * 50;
            Assert.IsTrue(surface.TryBuildNavMesh());
            Assert.AreEqual("True False True False False True", string.Join(" ", new[] { 0, 5, 9, 14, 18, 22 }.Select(at => HasGround(new Vector2(at, at)))));
        }

        [Test]
        public void OnlyTheFinestLevelOfDetailIsBaked()
        {
            Floor();
            Renderer[] meshes = new[] { Wall(0, 0, 1, 1), Wall(0, 0, 8, 0.1f), Wall(0, 9, 1, 1) }.Select(part => part.GetComponent<Renderer>()).ToArray();
            Level.AddComponent<LODGroup>().SetLODs(new[] { new LOD(0.5f, new[] { meshes[0], meshes[2] }), new LOD(0.1f, new[] { meshes[1], meshes[2], null }) });
            Bake(WayfoldCollectGeometry.RenderMeshes);
            Assert.IsTrue(HasGround(At(3, 0)) && !HasGround(At(0, 0)) && !HasGround(At(0, 9)));
        }

        [Test]
        public void AnIsometricTilemapIsGround()
        {
            Level.AddComponent<Grid>().cellLayout = GridLayout.CellLayout.Isometric;
            Level.GetComponent<Grid>().cellSize = new Vector3(8, 4, 0);
            Level.AddComponent<Tilemap>().SetTile(new Vector3Int(2, 0, 0), ScriptableObject.CreateInstance<Tile>());
            Bake(WayfoldCollectGeometry.CollidersAndTilemaps2D);
            Assert.IsTrue(HasGround(new Vector2(8, 6)) && HasGround(new Vector2(10.5f, 6)) && !HasGround(new Vector2(10.5f, 7)));
        }
    }
}

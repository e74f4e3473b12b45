using System.Collections;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    /// <summary>Levels made of pieces, and patches of another area.</summary>
    public sealed class PieceTests : Yard
    {
        GameObject Slab() => Block(new Vector3(0, -0.5f, 0), new Vector3(10, 1, 10));

        WayfoldNavMeshData Room()
        {
            GameObject room = Empty("Room", Vector3.zero);
            Slab().transform.SetParent(room.transform, false);
            var surface = room.AddComponent<WayfoldSurface>();
            surface.collectObjects = WayfoldCollectObjects.Children;
            Assert.IsTrue(surface.TryBuildNavMesh());
            room.SetActive(false);
            return surface.navMeshData;
        }

        static bool Leads(Vector3 from, Vector3 to, int areaMask = WayfoldNavMesh.AllAreas)
        {
            var path = new WayfoldPath();
            return WayfoldNavMesh.CalculatePath(from, to, areaMask, path) && path.status == WayfoldPathStatus.PathComplete;
        }

        [UnityTest]
        public IEnumerator RoomsJoinAndAreMovedAndRemoved()
        {
            WayfoldNavMeshData room = Room();
            var level = Empty("Level", Vector3.zero).AddComponent<WayfoldSurface>();
            level.AddPiece(room, Vector3.zero, Quaternion.identity);
            WayfoldPiece second = level.AddPiece(room, At(10, 0), Quaternion.Euler(0, 90, 0));
            Assert.IsTrue(Leads(At(0, 0), At(12, 0)));
            WayfoldAgent agent = Agent(At(-3, 0));
            agent.SetDestination(At(12, 3));
            yield return Arrival(agent, 9);
            AssertNear(At(12, 3), agent.transform.position);
            agent.gameObject.SetActive(false);

            second.transform.position = At(0, 10);
            yield return null;
            level.ApplyChanges();
            Assert.IsTrue(Leads(At(0, 0), At(0, 12)) && !Leads(At(0, 0), At(14, 0)));
            level.RemoveData();
            Assert.IsFalse(level.hasNavMesh);
            level.AddData();
            Assert.IsTrue(Leads(At(0, 0), At(0, 14)));
            second.enabled = false;
            level.ApplyChanges();
            Assert.IsFalse(Leads(At(0, 0), At(0, 14)));

            LogAssert.Expect(LogType.Error, new Regex("tilted"));
            level.AddPiece(room, At(10, 0), Quaternion.Euler(20, 0, 0));
            yield return null;
        }

        [UnityTest]
        public IEnumerator AnObstacleWithAnAreaMarksAPieceBesideBakedGround()
        {
            WayfoldNavMeshData room = Room();
            Slab();
            WayfoldSurface level = Bake();
            level.AddPiece(room, At(10, 0), Quaternion.identity);
            var fire = Empty("Fire", At(11, 0)).AddComponent<WayfoldObstacle>();
            (fire.size, fire.area) = (new Vector3(1, 2, 12), 3);
            yield return null;
            level.ApplyChanges();
            Assert.IsTrue(Leads(At(0, 0), At(14, 0)) && !Leads(At(0, 0), At(14, 0), ~(1 << 3)));
            fire.area = 4;
            level.ApplyChanges();
            Assert.IsTrue(Leads(At(0, 0), At(14, 0), ~(1 << 3)) && !Leads(At(0, 0), At(14, 0), ~(1 << 4)));
        }
    }
}

using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using Wayfold.Unity.Editor;

namespace Wayfold.Unity.Tests
{
    public sealed class EditModeTests : Yard
    {
        [Test]
        public void QueriesFollowTheSceneAsItIsEdited()
        {
            Floor(-11, 20);
            Floor(11, 20);
            Assert.IsFalse(HasGround(At(-5, 0)));
            WayfoldSurface surface = Bake();
            Assert.IsTrue(HasGround(At(-5, 0)));

            var crate = Empty("Crate", new Vector3(-5, 1, 0)).AddComponent<WayfoldObstacle>();
            (crate.size, crate.carving) = (Vector3.one * 2, true);
            Assert.IsFalse(HasGround(At(-5, 0)));
            crate.transform.position += At(0, 8);
            Assert.IsTrue(HasGround(At(-5, 0)) && !HasGround(At(-5, 8)));

            var path = new WayfoldPath();
            bool IsLinked() => WayfoldNavMesh.CalculatePath(At(-5, 0), At(5, 0), WayfoldNavMesh.AllAreas, path) && path.status == WayfoldPathStatus.PathComplete;
            var link = Empty("Link", Vector3.zero).AddComponent<WayfoldLink>();
            (link.startPoint, link.endPoint) = (At(-2, 0), At(2, 0));
            Assert.IsTrue(IsLinked());
            link.transform.position = At(0, 90);
            Assert.IsFalse(IsLinked());

            Level.transform.position = Vector3.up * 10;
            Assert.IsTrue(HasGround(new Vector3(-5, 10, 0)) && !HasGround(At(-5, 0)));
            surface.enabled = false;
            Assert.IsFalse(HasGround(new Vector3(-5, 10, 0)));
        }

        [Test]
        public void AnOccluderIsBakedToAnAsset()
        {
            Wall(0, 0, 1, 8);
            Wall(5, 0, 1, 8);
            var occluder = Level.AddComponent<WayfoldOccluder>();
            occluder.useGeometry = WayfoldCollectGeometry.RenderMeshes;
            WayfoldBaking.Bake(occluder);
            Assert.AreEqual(2, occluder.bakedMeshes.meshCount);
            Assert.IsTrue(AssetDatabase.DeleteAsset(AssetDatabase.GetAssetPath(occluder.bakedMeshes)));
        }
    }
}

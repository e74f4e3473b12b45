using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    /// <summary>Jumps, and levels that are tiny, flat or wrapped in a sky.</summary>
    public sealed class BakingTests : Yard
    {
        [UnityTest]
        public IEnumerator AnAgentJumpsUpALedgeAlongAnArc()
        {
            Floor();
            Block(new Vector3(5, 0.6f, 0), new Vector3(6, 1.2f, 6));
            WayfoldSurface surface = Surface();
            (surface.generateLinks, surface.jumpHeight) = (true, 1.5f);
            Assert.IsTrue(surface.TryBuildNavMesh());
            WayfoldAgent agent = Agent(At(-3, 0));
            agent.SetDestination(new Vector3(5, 1.2f, 0));
            yield return Until(() => agent.isOnOffMeshLink, 4, "the jump");
            Assert.Greater(agent.currentOffMeshLinkData.arcHeight, 0.5f);
            yield return Until(() => agent.transform.position.y > 1.21f, 2, "the top of the arc");
            yield return Arrival(agent, 4);
            AssertNear(new Vector3(5, 1.2f, 0), agent.transform.position);
        }

        [Test]
        public void EachAgentTypeKeepsItsOwnJumps()
        {
            WayfoldSettings.current.agentTypes.Add(new WayfoldAgentType { id = 7, radius = 0.3f, height = 1 });
            Floor(0, 10);
            Floor(11.5f, 10);
            // Only the short type can jump under this beam.
            Block(new Vector3(5.75f, 6.1f, 0), new Vector3(0.5f, 8, 50));
            WayfoldSurface surface = Surface();
            (surface.generateLinks, surface.jumpHeight) = (true, 1);
            Assert.IsTrue(surface.TryBuildNavMesh());
            foreach (int id in new[] { 0, 7 })
            {
                var (path, filter) = (new WayfoldPath(), new WayfoldQueryFilter { agentTypeID = id, areaMask = WayfoldNavMesh.AllAreas });
                WayfoldNavMesh.CalculatePath(At(0, 0), At(12, 0), filter, path);
                Assert.AreEqual(id == 7, path.status == WayfoldPathStatus.PathComplete);
            }
        }

        [Test]
        public void ATableTopBakesForATinyAgentUnlessARegionAreaIsGiven()
        {
            WayfoldSettings.current.agentTypes[0].radius = 0.02f;
            Block(new Vector3(0, -0.05f, 0), new Vector3(0.9f, 0.1f, 0.9f));
            Block(new Vector3(2, -0.05f, 0), new Vector3(1.6f, 0.1f, 1.6f));
            WayfoldSurface surface = Bake();
            Assert.IsTrue(HasGround(At(0, 0)));
            surface.minRegionArea = 2;
            Assert.IsTrue(surface.TryBuildNavMesh() && HasGround(At(2, 0)) && !HasGround(At(0, 0)));
        }

        [Test]
        public void ABoxWithNoThicknessIsAFloorAndASkyIsLeftOut()
        {
            Block(Vector3.zero, new Vector3(10, 0, 10));
            Block(Vector3.zero, Vector3.one * 100);
            Bake();
            Assert.IsTrue(HasGround(At(0, 0)) && !HasGround(Vector3.up * 50));
        }
    }
}

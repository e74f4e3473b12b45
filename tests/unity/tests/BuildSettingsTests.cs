using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    /// <summary>Build settings and agent type IDs mean what they do in Unity.</summary>
    public sealed class BuildSettingsTests : Yard
    {
        const int Unlisted = 4711;

        static bool Has(int type, float x = 0) => WayfoldNavMesh.SamplePosition(At(x, 0), out _, 0.15f, new WayfoldQueryFilter { agentTypeID = type, areaMask = ~0 });

        static void ExpectWarning() => LogAssert.Expect(LogType.Warning, new Regex($"no agent type has the ID {Unlisted}"));

        static List<WayfoldBuildSource> Slab(float x) => new List<WayfoldBuildSource>
        {
            new WayfoldBuildSource { shape = WayfoldBuildSourceShape.Box, size = new Vector3(10, 1, 10), transform = Matrix4x4.TRS(new Vector3(x, -0.5f, 0), Quaternion.identity, Vector3.one) },
        };

        [Test]
        public void AFreshSurfaceHasTheSettingsOfItsAgentType()
        {
            WayfoldSettings.current.agentTypes.Add(new WayfoldAgentType { id = 7, radius = 0.1f, dropHeight = 9, jumpDistance = 4 });
            WayfoldSurface surface = Level.AddComponent<WayfoldSurface>();
            Assert.AreEqual(WayfoldNavMesh.GetSettingsByIndex(0), surface.GetBuildSettings());
            surface.agentTypeID = 7;
            Assert.AreEqual(WayfoldNavMesh.GetSettingsByID(7), surface.GetBuildSettings());
            (surface.generateLinks, surface.dropHeight) = (true, 5);
            Assert.AreEqual((5f, 2f), (surface.GetBuildSettings().ledgeDropHeight, surface.GetBuildSettings().maxJumpAcrossDistance));
        }

        [UnityTest]
        public IEnumerator ASurfaceBakesForAnIDThatTheSettingsLack()
        {
            Floor();
            WayfoldSurface surface = Bake();
            Assert.IsTrue(Has(0) && !Has(Unlisted));
            surface.agentTypeID = Unlisted;
            ExpectWarning();
            Assert.AreEqual(Unlisted, surface.GetBuildSettings().agentTypeID);
            ExpectWarning();
            Assert.IsTrue(surface.TryBuildNavMesh() && Has(Unlisted) && !Has(0) && HasGround(Vector3.zero));
            Assert.AreEqual((1, -1), (WayfoldNavMesh.GetSettingsCount(), WayfoldNavMesh.GetSettingsByID(Unlisted).agentTypeID));

            // Data that was baked earlier serves a new world too.
            WayfoldSettings.current = WayfoldSettings.current;
            WayfoldAgent agent = Agent(At(-5, 0));
            agent.agentTypeID = Unlisted;
            Assert.IsTrue(agent.SetDestination(At(5, 0)));
            yield return Arrival(agent, 6);
            AssertNear(At(5, 0), agent.transform.position);
        }

        [Test]
        public void SoDoesOneThatJoinsOthersAndBakesItself()
        {
            Floor();
            WayfoldSurface surface = Surface();
            (surface.agentTypeID, surface.joinsOthers, surface.bakeIfEmpty) = (Unlisted, true, true);
            ExpectWarning();
            Assert.IsTrue(Has(Unlisted) && !Has(0));
        }

        [UnityTest]
        public IEnumerator ANewIDLeavesOrdersCostsAndOtherBakesAlone()
        {
            Floor();
            Bake();
            WayfoldNavMesh.SetAreaCost(3, 9);
            WayfoldAgent agent = Agent(At(-5, 0));
            agent.SetDestination(At(5, 0));
            yield return null;
            WayfoldNavMeshData other = WayfoldNavMeshData.Create(), own = WayfoldNavMeshData.Create();
            WayfoldNavMesh.AddNavMeshData(other);
            WayfoldNavMesh.AddNavMeshData(own);
            WayfoldBuildSettings settings = WayfoldNavMesh.GetSettingsByID(0);
            WayfoldBake bake = WayfoldNavMeshBuilder.UpdateNavMeshDataAsync(other, settings, Slab(50), default);
            settings.agentTypeID = Unlisted;
            Assert.IsTrue(WayfoldNavMeshBuilder.UpdateNavMeshData(own, settings, Slab(100), default) && Has(Unlisted, 100));
            yield return Arrival(agent, 6);
            AssertNear(At(5, 0), agent.transform.position);
            Assert.IsTrue(bake.succeeded && Has(0, 50) && !Has(0, 100) && WayfoldNavMesh.GetAreaCost(3) == 9);
        }

        [Test]
        public void ASeventeenthIDIsRefusedAndTheOthersServe()
        {
            WayfoldSettings.current.agentTypes.AddRange(Enumerable.Range(1, 14).Select(id => new WayfoldAgentType { id = id }));
            LogAssert.Expect(LogType.Error, new Regex("16 types are in use"));
            foreach (int type in new[] { Unlisted, Unlisted + 1 })
            {
                WayfoldBuildSettings settings = WayfoldNavMesh.GetSettingsByID(0);
                settings.agentTypeID = type;
                WayfoldNavMesh.AddNavMeshData(WayfoldNavMeshBuilder.BuildNavMeshData(settings, Slab(0), default, Vector3.zero, Quaternion.identity));
                Assert.AreEqual((true, false), (Has(Unlisted), Has(Unlisted + 1)));
            }
        }

        [UnityTest]
        public IEnumerator ALinkForAnIDWithNoNavMeshJoinsNothing()
        {
            Floor(-6, 10);
            Floor(6, 10);
            WayfoldSurface surface = Bake();
            WayfoldNavMesh.AddNavMeshData(surface.navMeshData, At(0, 100), Quaternion.identity);
            var link = Empty("Link", Vector3.zero).AddComponent<WayfoldLink>();
            (link.startPoint, link.endPoint, link.autoUpdate) = (At(-2, 0), At(2, 0), true);
            var path = new WayfoldPath();
            foreach (int type in new[] { 0, Unlisted, 0 })
            {
                link.agentTypeID = type;
                surface.BuildNavMesh();
                yield return null;
                yield return null;
                WayfoldNavMesh.CalculatePath(At(-5, 0), At(5, 0), ~0, path);
                Assert.AreEqual(type == 0, path.status == WayfoldPathStatus.PathComplete);
            }
        }

        [Test]
        public void ABakeThatFindsNoGroundIsAnErrorAndTheOldNavMeshStays()
        {
            Floor();
            WayfoldSurface surface = Bake();
            surface.layerMask = 0;
            LogAssert.Expect(LogType.Error, new Regex("could not be baked.*source"));
            Assert.IsTrue(!surface.TryBuildNavMesh() && Has(0));
        }

        [Test]
        public void RareMembersWorkAfterPorting()
        {
            var link = Empty("Link", Vector3.zero).AddComponent<WayfoldLink>();
            link.area = 4;
            Assert.AreEqual((5, 5), (Game.RareMembers.MoveToNextLayer(link), link.area));
            WayfoldBuildSettings settings = Game.RareMembers.WithVoxelsShown(WayfoldNavMesh.GetSettingsByID(0));
            Assert.AreEqual(WayfoldBuildDebugFlags.Voxels, settings.debug.flags);
            WayfoldNavMesh.AddNavMeshData(WayfoldNavMeshBuilder.BuildNavMeshData(settings, Slab(0), default, Vector3.zero, Quaternion.identity));
            Assert.AreEqual(0, Game.RareMembers.LayersOf(WayfoldNavMesh.CalculateTriangulation()).Distinct().Single());
        }
    }
}

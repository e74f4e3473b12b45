using System.Collections;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    /// <summary>Agents and queries that are wider than their bake.</summary>
    public sealed class RadiusTests : Yard
    {
        static readonly Vector3 Start = At(-10, -7), Goal = At(-10, 7);

        /// <summary>A wall along z = 0, with a gap of 1.6 at x = -10 and one of 3 at x = 10.</summary>
        void BakeTwoGaps()
        {
            Floor();
            Wall(-15.4f, 0, 9.2f, 1);
            Wall(-0.35f, 0, 17.7f, 1);
            Wall(15.75f, 0, 8.5f, 1);
            Bake();
        }

        static float GapOf(WayfoldPath path) => path.corners.Max(corner => corner.x) > 0 ? 10 : -10;

        [UnityTest]
        public IEnumerator AWideAgentTakesTheWideGapOnlyIfItIsToKeepItsRadius()
        {
            BakeTwoGaps();
            foreach ((bool keeps, float radius, float scale) in new[] { (false, 1f, 1f), (true, 1f, 1f), (true, 0.5f, 2f), (true, 0.5f, 1f) })
            {
                WayfoldAgent agent = Agent(Start);
                Assert.IsFalse(agent.keepRadiusFromWalls);
                (agent.keepRadiusFromWalls, agent.radius, agent.transform.localScale, agent.speed) = (keeps, radius, Vector3.one * scale, 6);
                float kept = keeps ? radius * scale : 0.5f, gap = kept > 0.8f ? 10 : -10;
                var path = new WayfoldPath();
                Assert.IsTrue(agent.CalculatePath(Goal, path) && GapOf(path) == gap);
                Assert.IsTrue(agent.Raycast(At(-30, -7), out WayfoldHit hit));
                Assert.AreEqual(kept - 20, hit.position.x, 0.2);
                agent.SetDestination(Goal);
                yield return Until(() => agent.transform.position.z > 0, 9);
                Assert.AreEqual(gap, agent.transform.position.x, 0.7);
                yield return Arrival(agent, 9);
                AssertNear(Goal, agent.transform.position);
                Assert.IsTrue(agent.Warp(At(-19.4f, 7)));
                Assert.AreEqual(Mathf.Max(kept - 20, -19.4f), agent.transform.position.x, 0.2);
                Object.DestroyImmediate(agent.gameObject);
            }
        }

        [UnityTest]
        public IEnumerator AFilterAndAFieldTakeAClearance()
        {
            BakeTwoGaps();
            var path = new WayfoldPath();
            foreach ((float clearance, float gap) in new[] { (0f, -10f), (1f, 10f), (1.6f, float.NaN) })
            {
                WayfoldNavMesh.CalculatePath(Start, Goal, new WayfoldQueryFilter { areaMask = ~0, clearance = clearance }, path);
                Assert.AreEqual(gap, path.status == WayfoldPathStatus.PathComplete ? GapOf(path) : float.NaN);
            }
            var field = Empty("Field", Goal).AddComponent<WayfoldFlowField>();
            yield return Until(() => field.isReady, 1);
            Assert.Greater(field.Sample(Start).Direction.Z, 0.99f);
            field.clearance = 1;
            yield return Until(() => field.isReady && field.Sample(Start).Direction.X > 0.9f, 1);
        }
    }
}

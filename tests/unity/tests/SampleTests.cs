using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.TestTools;
using Wayfold.Core;
using Wayfold.Unity.Samples;

namespace Wayfold.Unity.Tests
{
    /// <summary>Set WAYFOLD_PICTURES to a folder to see each sample's gizmos and trails as an SVG file.</summary>
    public sealed class SampleTests : Yard
    {
        readonly Dictionary<Transform, List<Vector3>> trails = new Dictionary<Transform, List<Vector3>>();

        static WayfoldAgent Named(string name) => Engine.All<WayfoldAgent>().First(agent => agent.name == name);

        static void Click(Vector3 point) => Engine.Click = Camera.main.WorldToScreenPoint(point);

        IEnumerator Play(float seconds, Func<bool> isDone = null)
        {
            for (float end = Time.time + seconds; Time.time < end;)
            {
                yield return null;
                if (isDone?.Invoke() == true) break;
                if (Time.frameCount % 6 != 0) continue;
                foreach (Transform mover in Engine.All<WayfoldBehaviour>().Where(part => part is WayfoldAgent || part is WayfoldSteeringBody).Select(part => part.transform))
                    (trails[mover] = trails.TryGetValue(mover, out List<Vector3> trail) ? trail : new List<Vector3>()).Add(mover.position);
            }
            Draw();
            Assert.IsTrue(isDone?.Invoke() ?? true, $"after {seconds} s");
        }

        void Draw()
        {
            if (!(Environment.GetEnvironmentVariable("WAYFOLD_PICTURES") is string folder)) return;
            Engine.Lines.Clear();
            foreach (MonoBehaviour component in Engine.All<MonoBehaviour>().Where(part => part.isActiveAndEnabled).ToArray()) Session.DrawGizmos(component);
            Sample sample = Level.GetComponent<Sample>();
            string Point(Vector3 point) => FormattableString.Invariant($"{point.x:F2},{-(sample is TopDownSample ? point.y : point.z):F2}");
            string Line(IEnumerable<Vector3> points, Color colour) =>
                $"<polyline points='{string.Join(" ", points.Select(Point))}' stroke='rgb({(int)(colour.r * 255)},{(int)(colour.g * 255)},{(int)(colour.b * 255)})'/>";
            File.WriteAllText(Path.Combine(folder, $"unity-{sample.GetType().Name}.svg"),
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-30 -23 60 46' fill='none' stroke-width='0.1'><rect x='-30' y='-23' width='60' height='46' fill='#999'/>"
                + string.Concat(Engine.Lines.Select(line => Line(new[] { line.from, line.to }, line.color)).Concat(trails.Values.Select(trail => Line(trail, default)))) + "</svg>");
        }

        [UnityTest]
        public IEnumerator TheSquadFormsUpBeyondTheGateAndTheGap()
        {
            Level.AddComponent<SquadSample>();
            yield return Play(20, () => Engine.All<WayfoldAgent>().All(agent => agent.status == AgentStatus.Arrived && agent.transform.position.x > 9));
            Click(At(0, 10));
            yield return Play(12, () => Engine.All<WayfoldAgent>().All(agent => agent.transform.position.x < 6));
        }

        [UnityTest]
        public IEnumerator TheChasersCatchTheRunnerAndTheBeastNeverSlipsSideways()
        {
            var sample = Level.AddComponent<ChaseSample>();
            yield return null;
            WayfoldAgent beast = Named("Beast");
            yield return Play(4, () => beast.velocity.magnitude < 1 || Vector3.Angle(beast.velocity, beast.transform.forward) < 1 ? Time.time > 3 : throw new AssertionException("it slips"));
            yield return Play(30, () => sample.Catches >= 3);
        }

        [UnityTest]
        public IEnumerator TheCrewStaysAboard()
        {
            Level.AddComponent<ShipSample>();
            yield return Play(12);
            Assert.IsTrue(Engine.All<WayfoldAgent>().All(sailor => sailor.isOnNavMesh && Mathf.Abs(sailor.transform.localPosition.x) < 4.1f && sailor.transform.localPosition.z > -10.6f));
            Assert.IsTrue(Engine.All<WayfoldAgent>().Any(sailor => sailor.velocity.magnitude > 3));
        }

        [UnityTest]
        public IEnumerator TheHeroWindsThroughThe2DLevel()
        {
            Level.AddComponent<TopDownSample>();
            yield return Play(15, () => Named("Hero").status == AgentStatus.Arrived);
            Assert.Greater(Time.time, 8);
            Click(new Vector3(11, 5, 0));
            yield return Play(2);
            AssertNear(new Vector3(11, 5, 0), Named("Hero").transform.position);
        }

        [UnityTest]
        public IEnumerator TheFlockPassesThePillars()
        {
            Level.AddComponent<FlockSample>();
            yield return Play(30, () => Engine.All<WayfoldSteeringBody>().All(bird => bird.transform.position.x > 6));
            foreach (WayfoldObstacle pillar in Engine.All<WayfoldObstacle>())
                Assert.IsFalse(trails.Values.SelectMany(trail => trail).Any(point => Vector3.Distance(point + Vector3.up * 1.25f, pillar.transform.position) < 1.45f));
        }

        [UnityTest]
        public IEnumerator WavesKeepToTheLaneAndGoRoundANewTower()
        {
            var sample = Level.AddComponent<LaneSample>();
            yield return Play(6);
            Click(At(20, 3));
            yield return Play(26, () => sample.Arrivals >= 6);
            Vector3[] points = trails.Values.Skip(1).SelectMany(trail => trail).ToArray();
            Assert.IsFalse(points.Any(point => Mathf.Abs(point.x) < 12 && point.z < 6), "none cuts across");
            Assert.IsFalse(points.Any(point => Vector3.Distance(point, At(0, 12)) < 1.9f || Vector3.Distance(point, At(20, 3)) < 1.9f));
        }

        [UnityTest]
        public IEnumerator TheGuardPatrolsCatchesTheThiefAndGoesBack()
        {
            var sample = Level.AddComponent<GuardSample>();
            yield return Play(3);
            var brain = Named("Guard").GetComponent<WayfoldBrain>();
            StringAssert.Contains("patrol", brain.activePath);
            Click(At(-16, 8));
            yield return Play(60, () => sample.Strikes == 1);
            yield return Play(20, () => brain.activePath.Contains("patrol"));
        }

        [UnityTest]
        public IEnumerator TheSoldierHidesAndTheScoutWatchesFromAfar()
        {
            Level.AddComponent<CoverSample>();
            foreach (Vector3 turret in new[] { At(0, 13), At(-15, -12) })
            {
                yield return Play(9);
                Vector3 eye = turret + Vector3.up * 1.6f, soldier = Named("Soldier").transform.position, scout = Named("Scout").transform.position;
                Assert.IsTrue(WayfoldOccluder.Linecast(eye, soldier + Vector3.up), $"the soldier at {soldier} is hidden");
                Assert.IsFalse(WayfoldOccluder.Linecast(eye, scout + Vector3.up * 1.6f));
                Assert.Greater(Vector3.Distance(scout, turret), 13);
                Click(At(-15, -12));
            }
        }
    }
}

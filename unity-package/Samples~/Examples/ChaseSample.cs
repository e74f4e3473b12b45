using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity.Samples
{
    /// <summary>A runner on a loop, chased by a nimble hound and by a beast that turns in wide arcs.</summary>
    [AddComponentMenu("Wayfold/Samples/Chase")]
    public sealed class ChaseSample : Sample
    {
        private WayfoldAgent runner;

        public int Catches { get; private set; }

        protected override string Hint => $"Click to send the runner somewhere. Caught {Catches} times.";

        private void Start()
        {
            LookFrom(new Vector3(0, 38, -20));
            Floor(transform, 0, 0, 40, 40);
            Wall(transform, 0, 0, 8, 8);
            Bake(gameObject);

            runner = Agent("Runner", new Vector3(-12, 0, 0), Color.green);
            runner.FollowRoute(new[] { new Vector3(-12, 0, 12), new Vector3(12, 0, 12), new Vector3(12, 0, -12), new Vector3(-12, 0, -12) }, true);

            WayfoldAgent hound = Agent("Hound", new Vector3(-12, 0, -10), Color.red);
            WayfoldAgent beast = Agent("Beast", new Vector3(12, 0, -16), Color.yellow);
            (beast.movement, beast.turningRadius, beast.speed) = (Movement.HeadingFirst, 3, 4.5f);
            foreach (WayfoldAgent chaser in new[] { hound, beast })
            {
                chaser.stoppingDistance = 0.3f;
                chaser.arrived += Strike;
                chaser.Chase(runner.transform);
            }
        }

        private void Strike(WayfoldAgent chaser)
        {
            Catches++;
            runner.Push(chaser.transform.forward * 8);
        }

        protected override void OnClick(Vector3 point) => runner.SetDestination(point);
    }
}

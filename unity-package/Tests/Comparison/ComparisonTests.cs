using System;
using System.Collections;
using NUnit.Framework;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    /// <summary>Plays each trial on Unity's navigation and then on Wayfold, and compares what they measure.</summary>
    [Category(NeedsUnity)]
    public sealed class ComparisonTests : Yard
    {
        public const string NeedsUnity = "Needs Unity's navigation";

        [UnityTest]
        public IEnumerator WalkRoundAWall() => Compare(UnityTrials.WalkRoundAWall, PortedTrials.WalkRoundAWall);

        [UnityTest]
        public IEnumerator StopShortAndPause() => Compare(UnityTrials.StopShortAndPause, PortedTrials.StopShortAndPause);

        [UnityTest]
        public IEnumerator HeadForAnIsland() => Compare(UnityTrials.HeadForAnIsland, PortedTrials.HeadForAnIsland);

        [UnityTest]
        public IEnumerator CarveAndRelease() => Compare(UnityTrials.CarveAndRelease, PortedTrials.CarveAndRelease);

        [UnityTest]
        public IEnumerator SampleBesideALedge() => Compare(UnityTrials.SampleBesideALedge, PortedTrials.SampleBesideALedge);

        internal static IEnumerator Play(Func<Trial, IEnumerator> script, Trial trial)
        {
            try
            {
                yield return script(trial);
            }
            finally
            {
                trial.End();
            }
        }

        private static IEnumerator Compare(Func<Trial, IEnumerator> onUnity, Func<Trial, IEnumerator> onWayfold)
        {
            Trial unitys = new Trial(), wayfolds = new Trial();
            yield return Play(onUnity, unitys);
            yield return Play(onWayfold, wayfolds);
            wayfolds.AssertLike(unitys);
        }
    }

    /// <summary>Plays each trial on Wayfold alone, and checks it against what Unity's manual leads one to expect.</summary>
    public sealed class TrialTests : Yard
    {
        [UnityTest]
        public IEnumerator WalkRoundAWall() => Check(PortedTrials.WalkRoundAWall);

        [UnityTest]
        public IEnumerator StopShortAndPause() => Check(PortedTrials.StopShortAndPause);

        [UnityTest]
        public IEnumerator HeadForAnIsland() => Check(PortedTrials.HeadForAnIsland);

        [UnityTest]
        public IEnumerator CarveAndRelease() => Check(PortedTrials.CarveAndRelease);

        [UnityTest]
        public IEnumerator SampleBesideALedge() => Check(PortedTrials.SampleBesideALedge);

        private static IEnumerator Check(Func<Trial, IEnumerator> script)
        {
            var trial = new Trial();
            yield return ComparisonTests.Play(script, trial);
            trial.AssertAsExpected();
        }
    }
}

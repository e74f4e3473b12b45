using System.Linq;
using static Wayfold.Core.Tests.Yard;

namespace Wayfold.Core.Tests
{
    internal static class TacticsTests
    {
        public static void InfluenceIsStampedCombinedAndSearched()
        {
            using var world = World.Create();
            CostGrid grid = OpenGrid(world, default);
            InfluenceMap danger = grid.AddInfluenceMap(), safety = grid.AddInfluenceMap();
            InfluenceStamp fire = InfluenceStamp.Default;
            (fire.Position, fire.Radius, fire.Strength) = (Ground(3.5f, 3.5f), 4, 8);
            danger.ApplyStamp(fire);
            danger.Decay(0.5f);
            Assert.Near(4, danger.Sample(fire.Position), 1e-3);
            Assert.Near(2, danger.Sample(Ground(5.5f, 3.5f)), 0.2);

            safety.Fill(10);
            InfluenceTerm term = InfluenceTerm.Default;
            (term.Map, term.Weight) = (danger, -1);
            safety.Combine(term);
            InfluenceSearch search = InfluenceSearch.Default;
            search.Lowest = true;
            InfluenceCell worst = safety.FindBest(search);
            Assert.Equal((true, fire.Position, 6f), (worst.Found, worst.Position, worst.Value));
            danger.SetValues(safety.GetValues(new ResultList<float>()));
            Assert.Equal(10, danger.Sample(Ground(-9, -9)));
        }

        public static void CoverIsHiddenFromTheThreatAndFindingItAllocatesNothing()
        {
            using var yard = new Yard(walled: true);
            yard.Surface.AddLevelOccluder();
            Encounter encounter = Encounter.Default;
            (encounter.Position, encounter.Threat) = (Ground(2, 14), Ground(-12, 6));
            var eye = new Vec3(0, 1.7f, 0);
            Assert.True(
                !yard.World.Query.Occluded(encounter.Threat + eye, encounter.Position + eye), "it is in the open");
            MeshPoint cover = default;
            Assert.AllocatesNothing(5, _ => cover = yard.World.Query.Tactic(encounter, QuerySettings.Default));
            Assert.True(cover.Found && yard.World.Query.Occluded(encounter.Threat + eye, cover.Position + eye),
                "it is hidden");
        }

        public static void APositionQueryRanksTheCallersPoints()
        {
            using var yard = new Yard();
            PositionQuery query = PositionQuery.Default;
            query.Generator = CandidateGenerator.Points;
            Criterion near = Criterion.Default;
            (near.Point, near.Weight, near.Max) = (Ground(9, 0), -1, 7);
            var positions = new ScoredPosition[5];
            Ranking ranking = yard.World.Query.Positions(
                query, new[] { near }, new[] { Ground(0, 0), Ground(4, 0), Ground(8, 0) }, positions);
            Assert.Equal((RankingStatus.Complete, 2, 3), (ranking.Status, ranking.PositionCount, ranking.Candidates));
            Assert.Same(new[] { 8f, 4f }, positions.Take(2).Select(found => found.Position.X));
        }

        public static void ChanceAdvancesTheCallersState()
        {
            var random = new RandomState(3);
            float[] chances = { 0.5f, 0, 0.5f };
            Assert.Near(0.75, Chance.GetReactionRate(chances), 1e-6);
            int[] reactors = Enumerable.Range(0, 2000).Select(_ => Chance.ChooseReactor(chances, ref random)).ToArray();
            Assert.Same(new[] { Constants.None, 0, 2 }, reactors.Distinct().OrderBy(reactor => reactor));
            Assert.Near(500, reactors.Count(reactor => reactor == Constants.None), 70);

            var state = new int[4 + 1];
            int[] picks = Enumerable.Range(0, 200).Select(_ => Chance.Pick(state, avoidLast: 2, ref random)).ToArray();
            Assert.Equal(4, picks.Distinct().Count());
            Assert.None(Enumerable.Range(0, 198).Where(at => picks.Skip(at).Take(3).Distinct().Count() < 3), "repeats");
        }

        public static void AThinkTimeFollowsTheTempoAndTheRail()
        {
            var random = new RandomState(3);
            ThinkTime think = ThinkTime.Default;
            think.Seconds = 2;
            float[] tempos = { 1, 1.5f };
            Assert.Near(3, think.Draw(tempos, archetype: 1, float.PositiveInfinity, ref random), 1e-5);
            Assert.Near(0.8, think.Draw(tempos, archetype: 1, remaining: 1, ref random), 1e-5);
            PacingReport report = think.GetReport(tempos, new[] { 0, 1 });
            Assert.Equal((1.25f, false), (report.MeanTempo, report.Centred));
        }
    }
}

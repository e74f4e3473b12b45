using System;
using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>What a part of a position query is measured from.</summary>
    public enum WayfoldAnchor
    {
        /// <summary>The object that the query is about, such as an enemy.</summary>
        Subject,

        /// <summary>The agent that asks.</summary>
        Agent,
    }

    /// <summary>A filter on candidates, a part of their score, or both.</summary>
    [Serializable]
    public sealed class WayfoldCriterion
    {
        /// <summary>What is measured.</summary>
        public Measure measure;

        /// <summary>Where from. A direction is measured against its front.</summary>
        public WayfoldAnchor from;

        /// <summary>For exposure and line of sight: how far above that the eye is.</summary>
        public float eyeHeight = 1.6f;

        /// <summary>For influence.</summary>
        public WayfoldInfluenceMap map;

        /// <summary>Whether candidates outside <see cref="min"/> to <see cref="max"/> are rejected.</summary>
        public bool filters;

        /// <summary>The least that passes.</summary>
        public float min;

        /// <summary>The most that passes.</summary>
        public float max = 1;

        /// <summary>The score gains this for each unit of the measure, so a negative weight prefers less.</summary>
        [Tooltip("The score gains this for each unit of the measure, so a negative weight prefers less.")]
        public float weight;

        /// <summary>Whether the score instead loses the weight for each unit that the measure is off <see cref="ideal"/>.</summary>
        public bool hasIdeal;

        /// <summary>The best value.</summary>
        public float ideal;
    }

    /// <summary>
    /// An authored question of where to stand. It generates candidates on the navmesh, filters and scores them,
    /// and gives the best that the agent can reach.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Position Query")]
    public sealed class WayfoldPositionQuery : MonoBehaviour
    {
        /// <summary>Where candidates come from.</summary>
        public CandidateGenerator generator;

        /// <summary>The middle of the generator.</summary>
        public WayfoldAnchor around = WayfoldAnchor.Agent;

        /// <summary>How far the generator reaches.</summary>
        [Min(0.01f)] public float radius = 10;

        /// <summary>How much of the middle it leaves out.</summary>
        [Min(0)] public float innerRadius;

        /// <summary>Between candidates. With 0, a twelfth of the radius.</summary>
        [Min(0)] public float spacing;

        /// <summary>More candidates, such as spots that a designer placed.</summary>
        public Transform[] spots = Array.Empty<Transform>();

        /// <summary>Whether the agent's own position is a candidate, so that one who is well placed stays.</summary>
        public bool includeStart = true;

        /// <summary>How far each result must be from every better one, as for a squad.</summary>
        [Min(0)] public float separation;

        /// <summary>Up to 64, in any order.</summary>
        public List<WayfoldCriterion> criteria = new List<WayfoldCriterion>();

        [NonSerialized] private Criterion[] tests;
        [NonSerialized] private Vec3[] points;

        /// <summary>How the last query went, and which criterion rejected most.</summary>
        public Ranking lastRanking { get; private set; }

        /// <summary>Finds the best position. False, with the agent's own, if none passes.</summary>
        public bool Find(WayfoldAgent agent, Transform subject, out Vector3 position)
        {
            Span<ScoredPosition> best = stackalloc ScoredPosition[1];
            bool isFound = Find(agent, subject, best) > 0;
            position = isFound ? (Vector3)best[0].Position : agent.transform.position;
            return isFound;
        }

        /// <summary>Finds as many positions as fit, best first, and returns their number.</summary>
        public int Find(WayfoldAgent agent, Transform subject, Span<ScoredPosition> results)
        {
            lastRanking = agent.isOnNavMesh && WayfoldWorld.PrepareQueries()
                ? WayfoldWorld.Current.Query.Positions(Describe(agent, subject), ReadCriteria(agent, subject), ReadSpots(), agent.Query, results)
                : new Ranking { Status = RankingStatus.StartOffMesh };
            return lastRanking.PositionCount;
        }

        /// <summary>Scores every candidate, which is slow, for the gizmo of this component to show.</summary>
        public void ShowScores(WayfoldAgent agent, Transform subject)
        {
            if (agent.isOnNavMesh)
            {
                WayfoldWorld.native.ShowPositionScores(Describe(agent, subject), ReadCriteria(agent, subject), ReadSpots(), agent.Query);
            }
        }

        private Transform Choose(WayfoldAnchor anchor, WayfoldAgent agent, Transform subject) =>
            anchor == WayfoldAnchor.Agent ? agent.transform
            : subject != null ? subject
            : throw new ArgumentNullException(nameof(subject), $"WayfoldPositionQuery \"{name}\" measures from a subject.");

        private static Vector3 FeetOf(Transform body, WayfoldAgent asker) =>
            body.TryGetComponent(out WayfoldAgent agent) && agent.isOnNavMesh ? agent.Feet : asker.surface.InPlane(body.position);

        private PositionQuery Describe(WayfoldAgent agent, Transform subject)
        {
            PositionQuery query = PositionQuery.Default;
            (query.Start, query.Centre, query.Generator) = (agent.Feet, FeetOf(Choose(around, agent, subject), agent), generator);
            (query.Radius, query.InnerRadius, query.Spacing) = (radius, innerRadius, spacing);
            (query.IncludeStart, query.Separation) = (includeStart, separation);
            return query;
        }

        private Span<Criterion> ReadCriteria(WayfoldAgent agent, Transform subject)
        {
            Span<Criterion> list = Helpers.Room(ref tests, criteria.Count);
            for (int index = 0; index < list.Length; index++)
            {
                WayfoldCriterion given = criteria[index];
                Criterion test = Criterion.Default;
                (test.Measure, test.Weight, test.HasIdeal, test.Ideal) = (given.measure, given.weight, given.hasIdeal, given.ideal);
                (test.Min, test.Max) = given.filters ? (given.min, given.max) : (test.Min, test.Max);
                (test.Radius, test.Height) = (agent.ScaledRadius, given.measure == Measure.LineOfSight ? given.eyeHeight : agent.ScaledHeight);
                if (given.measure == Measure.Influence)
                {
                    test.Map = given.map != null ? given.map.native : default;
                }
                else if (given.measure != Measure.PathCost && given.measure != Measure.PathLength)
                {
                    Transform anchor = Choose(given.from, agent, subject);
                    bool isEye = given.measure == Measure.Exposure || given.measure == Measure.LineOfSight;
                    test.Point = FeetOf(anchor, agent) + agent.surface.Up * (isEye ? given.eyeHeight : 0);
                    test.Heading = anchor.Front(agent.surface.IsFlat);
                }
                list[index] = test;
            }
            return list;
        }

        private Span<Vec3> ReadSpots()
        {
            int count = 0;
            Span<Vec3> list = Helpers.Room(ref points, spots.Length);
            foreach (Transform spot in spots)
            {
                if (spot != null)
                {
                    list[count++] = MeshQueries.InPlane(spot.position);
                }
            }
            return list.Slice(0, count);
        }
    }
}

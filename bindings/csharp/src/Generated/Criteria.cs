// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>Something that a candidate has a number for.</summary>
    public enum Measure
    {
        /// <summary>Metres in a straight line to <c>Point</c>.</summary>
        Distance = 0,

        /// <summary>
        /// Degrees in plan view, from 0 to 180, between <c>Heading</c> and the way from
        /// <c>Point</c> to it.
        /// </summary>
        Direction = 1,

        /// <summary>The value of <c>Map</c>.</summary>
        Influence = 2,

        /// <summary>
        /// The share of a body there that an eye at <c>Point</c> sees, from 0 to 1: of nine
        /// points, at its top, waist and shins, in the middle and at both sides.
        /// </summary>
        Exposure = 3,

        /// <summary>
        /// 1 if nothing lies between an eye at <c>Point</c> and the point <c>Height</c> above it,
        /// else 0.
        /// </summary>
        LineOfSight = 4,

        /// <summary>The cost of the cheapest path from the start.</summary>
        PathCost = 5,

        /// <summary>That path's metres in plan view.</summary>
        PathLength = 6,

        /// <summary>
        /// The fewest metres between that path and <c>Point</c>, through walls too.
        /// </summary>
        PathClearance = 7,
    }

    /// <summary>
    /// A filter, a part of the score, or both. A measure ignores the fields that it does not
    /// name. Start from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Criterion
    {
        private int size;

        /// <summary>Default distance.</summary>
        public Measure Measure;

        /// <summary>A candidate with less is rejected. Default minus infinity.</summary>
        public float Min;

        /// <summary>A candidate with more is rejected. Default infinity.</summary>
        public float Max;

        /// <summary>
        /// The score gains this for each unit of the measure, so a negative weight prefers less.
        /// Default 0.
        /// </summary>
        public float Weight;

        private int hasIdeal;

        /// <summary>
        /// If true, the score instead loses <c>Weight</c> for each unit that the measure is off
        /// <c>Ideal</c>.
        /// </summary>
        public bool HasIdeal
        {
            readonly get => hasIdeal != 0;
            set => hasIdeal = value ? 1 : 0;
        }

        /// <summary>Its ideal.</summary>
        public float Ideal;

        /// <summary>Its point.</summary>
        public Vec3 Point;

        /// <summary>Its heading.</summary>
        public Vec3 Heading;

        /// <summary>
        /// Metres from the body's feet to its top. Give less for one that crouches. Default 2.
        /// </summary>
        public float Height;

        /// <summary>
        /// For exposure: metres from the body's middle to its sides. Default 0.5.
        /// </summary>
        public float Radius;

        /// <summary>
        /// For exposure: only what is within this many metres of the body hides it. Default
        /// infinity.
        /// </summary>
        public float CoverDistance;

        /// <summary>Its map.</summary>
        public InfluenceMapId Map;
    }

    public unsafe partial struct Criterion
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static Criterion Default
        {
            get
            {
                Library.EnsureLoaded();
                Criterion criterionValue = default;
                Library.Check(Imports.wf_default_criterion(&criterionValue, sizeof(Criterion)));
                return criterionValue;
            }
        }
    }
}

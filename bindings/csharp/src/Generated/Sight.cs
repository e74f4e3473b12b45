// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public static partial class Constants
    {
        /// <summary>Sample points that a target may have.</summary>
        public const int MostSamples = 8;
    }

    /// <summary>
    /// Whether a target is seen, or else why not. Of its samples, the one that passes most of
    /// these tests, in this order, gives the answer.
    /// </summary>
    public enum Verdict
    {
        /// <summary>The target is the observer's own body.</summary>
        Itself = 0,

        /// <summary>The observer does not look for its team.</summary>
        TeamIgnored = 1,

        /// <summary>The observer does not look for any of its layers.</summary>
        LayerIgnored = 2,

        /// <summary>Its visibility is zero.</summary>
        Invisible = 3,

        /// <summary>It is too far away.</summary>
        OutOfRange = 4,

        /// <summary>It is beside or behind the field of view.</summary>
        OutsideHorizontalView = 5,

        /// <summary>It is above or below the field of view.</summary>
        OutsideVerticalView = 6,

        /// <summary>Something is in the way.</summary>
        Occluded = 7,

        /// <summary>
        /// Only for sensors: it is in plain view, but awareness is still building, the sensor's
        /// turn to look has not come, or its memory is full of other targets in view.
        /// </summary>
        NotNoticedYet = 8,

        /// <summary>It is seen.</summary>
        Seen = 9,
    }

    /// <summary>How far and how widely something sees, and what it looks for.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Sight
    {
        /// <summary>Metres from the eye. With 0 it is blind. Default 20.</summary>
        public float Range;

        /// <summary>Within this many metres of the eye it sees all round. Default 0.</summary>
        public float CloseRange;

        /// <summary>
        /// Degrees from the left edge of its view to the right, up to 360. Default 110.
        /// </summary>
        public float HorizontalView;

        /// <summary>
        /// Degrees from the lower edge of its view to the upper, up to 180. Default 90.
        /// </summary>
        public float VerticalView;

        /// <summary>Metres from its position up to its eye. Default 1.6.</summary>
        public float EyeHeight;

        /// <summary>
        /// Which way is up. On an agent, that of its surface is used. Default +y.
        /// </summary>
        public Vec3 Up;

        /// <summary>It sees targets of team <c>N</c> if bit <c>N</c> is set. Default all.</summary>
        public int Teams;

        /// <summary>It sees targets whose layers share a bit with this. Default all.</summary>
        public int TargetLayers;

        /// <summary>The occluders that block its view. Default all.</summary>
        public int OccluderLayers;
    }

    /// <summary>What a sensor hears.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Hearing
    {
        /// <summary>
        /// Metres beyond which it hears nothing, however loud. With 0 it is deaf. Default 50.
        /// </summary>
        public float Range;

        /// <summary>It hears a noise that arrives louder than this. Default 0.1.</summary>
        public float Threshold;

        /// <summary>
        /// It hears makers of team <c>N</c> if bit <c>N</c> is set, and any noise with no maker.
        /// Default all.
        /// </summary>
        public int Teams;

        /// <summary>It hears noises whose layers share a bit with this. Default all.</summary>
        public int NoiseLayers;
    }

    /// <summary>
    /// How a sensor notices, loses and forgets. Awareness of a target runs from 0 to 1.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Attention
    {
        /// <summary>
        /// Seconds in which awareness goes from 0 to 1, for a target close by and in full view. It
        /// takes longer for one that is partly hidden or has a low visibility. Default 0.25.
        /// </summary>
        public float RiseTime;

        /// <summary>
        /// The share of that speed that is left at the end of the range. Default 0.5.
        /// </summary>
        public float FarRise;

        /// <summary>
        /// Seconds in which awareness of a target out of sight goes from 1 to 0. Default 1.
        /// </summary>
        public float FadeTime;

        /// <summary>
        /// A target in sight is detected when awareness reaches this. Default 0.75.
        /// </summary>
        public float DetectThreshold;

        /// <summary>
        /// A target out of sight is lost when awareness falls to this, which must be less. Default
        /// 0.25.
        /// </summary>
        public float LoseThreshold;

        /// <summary>
        /// Ranges are this many times as long for a target that is in sight or detected, from 1 to
        /// 100. Default 1.1.
        /// </summary>
        public float LoseRangeScale;

        /// <summary>
        /// Degrees that are added to each edge of the view for such a target. Default 5.
        /// </summary>
        public float LoseAngle;

        /// <summary>
        /// Seconds after which a target that is neither seen nor heard is forgotten. Default 10.
        /// </summary>
        public float ForgetTime;

        /// <summary>
        /// The most targets that it remembers, from 1 to 256. Teams share them fairly. Default 32.
        /// </summary>
        public int Capacity;
    }

    /// <summary>How a target looks.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Appearance
    {
        /// <summary>From 0 to 31. Default 0.</summary>
        public int Team;

        /// <summary>Matched with the <c>TargetLayers</c> of a sight. Default 1.</summary>
        public int Layers;

        /// <summary>
        /// Multiplies how fast sensors notice it, for light and camouflage. With 0 it cannot be
        /// seen. Default 1.
        /// </summary>
        public float Visibility;

        /// <summary>
        /// Which way is up. On an agent, that of its surface is used. Default +y.
        /// </summary>
        public Vec3 Up;

        /// <summary>
        /// How many points of it are looked for, from 1. Each costs a ray. Default 3.
        /// </summary>
        public int SampleCount;

        private fixed float sampleHeights[Constants.MostSamples];

        /// <summary>Metres from its position up to each. Default 1.6, 1 and 0.4.</summary>
        public readonly float GetSampleHeight(int index) => sampleHeights[Require.Index(index, Constants.MostSamples)];

        /// <summary>Metres from its position up to each. Default 1.6, 1 and 0.4.</summary>
        public void SetSampleHeight(int index, float value) => sampleHeights[Require.Index(index, Constants.MostSamples)] = value;

        private fixed float sampleOffsets[Constants.MostSamples];

        /// <summary>
        /// Metres that each lies to the side, across the line of sight. Default 0.
        /// </summary>
        public readonly float GetSampleOffset(int index) => sampleOffsets[Require.Index(index, Constants.MostSamples)];

        /// <summary>
        /// Metres that each lies to the side, across the line of sight. Default 0.
        /// </summary>
        public void SetSampleOffset(int index, float value) => sampleOffsets[Require.Index(index, Constants.MostSamples)] = value;
    }
}

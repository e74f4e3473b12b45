// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>How a noise fades on the way to its range.</summary>
    public enum Falloff
    {
        /// <summary>Evenly: half is left at half the range.</summary>
        Linear = 0,

        /// <summary>Fast at first: a quarter is left at half the range.</summary>
        Quadratic = 1,

        /// <summary>Not at all, until it ends at the range.</summary>
        Constant = 2,
    }

    /// <summary>The way that a noise takes.</summary>
    public enum Propagation
    {
        /// <summary>A straight line, on which each wall muffles it.</summary>
        ThroughWalls = 0,

        /// <summary>
        /// The shortest path on the first navmesh of a surface. With no path it is not heard.
        /// Where the two ends are not near one navmesh, it goes through walls.
        /// </summary>
        AlongNavmesh = 1,
    }

    /// <summary>A kind of noise. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Noise
    {
        private int size;

        /// <summary>Its level at the source. Default 1.</summary>
        public float Loudness;

        /// <summary>Metres at which nothing is left of it. Default 15.</summary>
        public float Range;

        /// <summary>
        /// Metres above its position from which it spreads, so that the floor does not muffle it.
        /// Default 0.5.
        /// </summary>
        public float Height;

        /// <summary>Default linear.</summary>
        public Falloff Falloff;

        /// <summary>Default through walls.</summary>
        public Propagation Propagation;

        /// <summary>Matched with the <c>NoiseLayers</c> of a hearing. Default 1.</summary>
        public int Layers;

        /// <summary>The occluders that muffle it. Default all.</summary>
        public int OccluderLayers;

        /// <summary>Any number, which listeners get back. Default 0.</summary>
        public int Tag;
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Makes a noise, which sensors hear in the next step if the budget allows. They learn who
        /// the <c>maker</c> is, unless that is null, but only where the noise was. Up to 65,536
        /// noises may wait.
        /// </summary>
        public void MakeNoise(Vec3 position, TargetId maker, in Noise noise)
        {
            fixed (Noise* noisePointer = &noise)
            {
                Library.Check(Imports.wf_world_make_noise(Id, position, maker, noisePointer), this);
            }
        }

        /// <summary>
        /// Makes one kind of noise at each position, each with its maker or a null handle.
        /// </summary>
        public void MakeNoises(ReadOnlySpan<Vec3> positions, ReadOnlySpan<TargetId> makers, in Noise noise)
        {
            Require.SameLength(makers.Length, nameof(makers), positions.Length, nameof(positions));
            fixed (Vec3* positionsPointer = positions)
            fixed (TargetId* makersPointer = makers)
            fixed (Noise* noisePointer = &noise)
            {
                Library.Check(Imports.wf_world_make_noises(Id, positionsPointer, makersPointer, positions.Length, noisePointer), this);
            }
        }
    }

    public unsafe partial struct Noise
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static Noise Default
        {
            get
            {
                Library.EnsureLoaded();
                Noise noiseValue = default;
                Library.Check(Imports.wf_default_noise(&noiseValue, sizeof(Noise)));
                return noiseValue;
            }
        }
    }

    public unsafe partial struct Sensor
    {
        /// <summary>
        /// The level at which a sensor would hear a noise with no maker, or 0 if it would not.
        /// </summary>
        public float GetNoiseLevel(Vec3 position, in Noise noise)
        {
            float levelValue = default;
            fixed (Noise* noisePointer = &noise)
            {
                Library.Check(Imports.wf_sensor_get_noise_level(World.Id, Id, position, noisePointer, &levelValue), owner);
            }
            return levelValue;
        }
    }
}

// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>How the forces of several behaviours become one.</summary>
    public enum Blend
    {
        /// <summary>
        /// The weighted sum. Where the weights of those that want a velocity add up to more than
        /// 1, they are scaled to 1.
        /// </summary>
        WeightedSum = 0,

        /// <summary>The first in the list that has anything to do, times its weight.</summary>
        Priority = 1,
    }

    /// <summary>Settings for all bodies of a batch. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SteeringSettings
    {
        private int size;

        /// <summary>Default weighted sum.</summary>
        public Blend Blend;

        /// <summary>
        /// Feelers for each body, from 1 to 9, spread evenly. Up to 5 sweep while it moves.
        /// Default 3.
        /// </summary>
        public int FeelerCount;

        /// <summary>
        /// Degrees from the heading to the outermost feelers, up to 180. Default 45.
        /// </summary>
        public float FeelerAngle;

        /// <summary>Metres that feelers reach beyond the body's rim. Default 2.</summary>
        public float FeelerLength;

        /// <summary>Seconds ahead that bodies avoid each other. Default 1.</summary>
        public float AvoidanceHorizon;

        /// <summary>The nearest bodies that each avoids, from 1 to 16. Default 10.</summary>
        public int MaxNeighbours;
    }

    /// <summary>What a feeler met. All zeros is a miss.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct FeelerHit
    {
        private int hit;

        /// <summary>If true, it met something.</summary>
        public bool Hit
        {
            readonly get => hit != 0;
            set => hit = value ? 1 : 0;
        }

        /// <summary>Metres from its origin.</summary>
        public float Distance;

        /// <summary>
        /// The surface's normal, at any length. If zero or vertical, the surface faces the ray.
        /// </summary>
        public Vec3 Normal;
    }

    /// <summary>A level ray from the centre of a body.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Feeler
    {
        /// <summary>Its origin.</summary>
        public Vec3 Origin;

        /// <summary>With unit length.</summary>
        public Vec3 Direction;

        /// <summary>Metres.</summary>
        public float Length;

        /// <summary>The first of the steering's own shapes that it meets.</summary>
        public FeelerHit Hit;
    }

    /// <summary>How one body should move.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Steered
    {
        /// <summary>
        /// The change of velocity that the behaviours ask for, at most the body's <c>MaxForce</c>.
        /// </summary>
        public Vec3 Force;

        /// <summary>The body's velocity plus the force, at most its top speed.</summary>
        public Vec3 Velocity;

        private int arrived;

        /// <summary>If true, it is at its target or the end of its path.</summary>
        public bool Arrived
        {
            readonly get => arrived != 0;
            set => arrived = value ? 1 : 0;
        }

        private int reserved;
    }

    public sealed unsafe partial class Steering
    {
        /// <summary>
        /// Makes a steering with no shapes or paths, and starts <c>workerThreads</c> threads, up
        /// to 256, to share its work with the caller's. Results never depend on their number.
        /// </summary>
        public static Steering Create(in SteeringSettings settings, int workerThreads)
        {
            Library.EnsureLoaded();
            SteeringId steeringValue = default;
            fixed (SteeringSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_steering_create(settingsPointer, workerThreads, &steeringValue));
            }
            return new Steering(steeringValue);
        }

        /// <summary>
        /// Makes a steering with no shapes or paths, and starts <c>workerThreads</c> threads, up
        /// to 256, to share its work with the caller's. Results never depend on their number.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public static Steering Create(int workerThreads)
            => Create(Core.SteeringSettings.Default, workerThreads);

        /// <summary>Reads a steering's settings.</summary>
        public SteeringSettings GetSettings()
        {
            SteeringSettings settingsValue = default;
            Library.Check(Imports.wf_steering_get_settings(Id, &settingsValue, sizeof(SteeringSettings)), this);
            return settingsValue;
        }

        /// <summary>Changes a steering's settings.</summary>
        public void SetSettings(in SteeringSettings settings)
        {
            fixed (SteeringSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_steering_set_settings(Id, settingsPointer), this);
            }
        }

        /// <summary>Replaces the shapes that bodies steer round.</summary>
        public void SetShapes(ReadOnlySpan<SteeringShape> shapes)
        {
            fixed (SteeringShape* shapesPointer = shapes)
            {
                Library.Check(Imports.wf_steering_set_shapes(Id, shapesPointer, shapes.Length), this);
            }
        }

        /// <summary>
        /// Replaces the paths that <c>SteeringBody.Path</c> chooses from. <c>points</c> holds one
        /// path after another, and <c>pathSizes</c> the number of points of each. <c>looped</c> is
        /// empty, or has a flag for each.
        /// </summary>
        public void SetPaths(ReadOnlySpan<Vec3> points, ReadOnlySpan<int> pathSizes, ReadOnlySpan<int> looped = default)
        {
            if (!looped.IsEmpty) Require.SameLength(looped.Length, nameof(looped), pathSizes.Length, nameof(pathSizes));
            fixed (Vec3* pointsPointer = points)
            fixed (int* pathSizesPointer = pathSizes)
            fixed (int* loopedPointer = looped)
            {
                Library.Check(Imports.wf_steering_set_paths(Id, pointsPointer, points.Length, pathSizesPointer, loopedPointer, pathSizes.Length), this);
            }
        }

        /// <summary>
        /// Writes the feelers of each body in turn, for the engine's physics to cast.
        /// </summary>
        public ReadOnlySpan<Feeler> GetFeelers(ReadOnlySpan<SteeringBody> bodies, ResultList<Feeler> feelers)
        {
            Require.NotNull(feelers, nameof(feelers)).Clear();
            int feelerCount;
            while (!TryGetFeelers(bodies, feelers.Room, out feelerCount))
            {
                Require.Grown(feelers.Grow(feelerCount));
            }
            feelers.Fill(feelerCount);
            return feelers.AsSpan();
        }

        /// <summary>
        /// Writes the feelers of each body in turn, for the engine's physics to cast.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetFeelers(ReadOnlySpan<SteeringBody> bodies, Span<Feeler> feelers, out int feelerCount)
        {
            feelerCount = 0;
            bool fitted;
            fixed (SteeringBody* bodiesPointer = bodies)
            fixed (Feeler* feelersPointer = feelers)
            fixed (int* feelerCountPointer = &feelerCount)
            {
                fitted = Library.Fitted(Imports.wf_steering_get_feelers(Id, bodiesPointer, bodies.Length, feelersPointer, feelers.Length, feelerCountPointer), this);
            }
            return fitted;
        }

        /// <summary>
        /// Runs 1 to 16 behaviours for every body, and writes a result for each. Of a body it
        /// changes only the waypoint and the memory. <c>hits</c> is empty, or has what the
        /// engine's physics found along each feeler; these count as well as the steering's own
        /// shapes.
        /// </summary>
        public void Steer(Span<SteeringBody> bodies, ReadOnlySpan<SteeringBehaviour> behaviours, ReadOnlySpan<FeelerHit> hits, float timeStep, Span<Steered> results)
        {
            Require.Room(results.Length, nameof(results), bodies.Length, nameof(bodies));
            fixed (SteeringBody* bodiesPointer = bodies)
            fixed (SteeringBehaviour* behavioursPointer = behaviours)
            fixed (FeelerHit* hitsPointer = hits)
            fixed (Steered* resultsPointer = results)
            {
                Library.Check(Imports.wf_steering_steer(Id, bodiesPointer, bodies.Length, behavioursPointer, behaviours.Length, hitsPointer, hits.Length, timeStep, resultsPointer), this);
            }
        }

        /// <summary>
        /// Reads, from the last <c>Steering.Steer</c>, for each body in turn, each behaviour's
        /// part of its force. A body's parts add up to its force before that is limited.
        /// </summary>
        public ReadOnlySpan<Vec3> GetForces(ResultList<Vec3> forces)
        {
            Require.NotNull(forces, nameof(forces)).Clear();
            int count;
            while (!TryGetForces(forces.Room, out count))
            {
                Require.Grown(forces.Grow(count));
            }
            forces.Fill(count);
            return forces.AsSpan();
        }

        /// <summary>
        /// Reads, from the last <c>Steering.Steer</c>, for each body in turn, each behaviour's
        /// part of its force. A body's parts add up to its force before that is limited.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetForces(Span<Vec3> forces, out int count)
        {
            count = 0;
            bool fitted;
            fixed (Vec3* forcesPointer = forces)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_steering_get_forces(Id, forcesPointer, forces.Length, countPointer), this);
            }
            return fitted;
        }

        /// <summary>
        /// For each body, writes the velocity nearest to its preferred one that keeps it clear of
        /// the other bodies and the shapes.
        /// </summary>
        public void Avoid(ReadOnlySpan<SteeringBody> bodies, ReadOnlySpan<Vec3> preferred, float timeStep, Span<Vec3> safe)
        {
            Require.SameLength(preferred.Length, nameof(preferred), bodies.Length, nameof(bodies));
            Require.Room(safe.Length, nameof(safe), bodies.Length, nameof(bodies));
            Require.Apart<Vec3>(preferred, nameof(preferred), safe, nameof(safe));
            fixed (SteeringBody* bodiesPointer = bodies)
            fixed (Vec3* preferredPointer = preferred)
            fixed (Vec3* safePointer = safe)
            {
                Library.Check(Imports.wf_steering_avoid(Id, bodiesPointer, bodies.Length, preferredPointer, timeStep, safePointer), this);
            }
        }

        /// <summary>
        /// Turns, accelerates and moves each body towards its wished velocity, as its locomotion
        /// allows. Heights stay as they are, and nothing collides.
        /// </summary>
        public void Move(Span<SteeringBody> bodies, ReadOnlySpan<Vec3> wishes, float timeStep)
        {
            Require.Room(bodies.Length, nameof(bodies), wishes.Length, nameof(wishes));
            fixed (SteeringBody* bodiesPointer = bodies)
            fixed (Vec3* wishesPointer = wishes)
            {
                Library.Check(Imports.wf_steering_move(Id, bodiesPointer, wishes.Length, wishesPointer, timeStep), this);
            }
        }

        /// <summary>
        /// Reads lines for the radii, velocities and feelers of bodies. If there are as many as in
        /// the last <c>Steering.Steer</c>, it adds the force of each behaviour.
        /// </summary>
        public ReadOnlySpan<DebugLine> Draw(ReadOnlySpan<SteeringBody> bodies, int topics, ResultList<DebugLine> lines)
        {
            Require.NotNull(lines, nameof(lines)).Clear();
            int lineCount;
            while (!TryDraw(bodies, topics, lines.Room, out lineCount))
            {
                Require.Grown(lines.Grow(lineCount));
            }
            lines.Fill(lineCount);
            return lines.AsSpan();
        }

        /// <summary>
        /// Reads lines for the radii, velocities and feelers of bodies. If there are as many as in
        /// the last <c>Steering.Steer</c>, it adds the force of each behaviour.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryDraw(ReadOnlySpan<SteeringBody> bodies, int topics, Span<DebugLine> lines, out int lineCount)
        {
            lineCount = 0;
            bool fitted;
            fixed (SteeringBody* bodiesPointer = bodies)
            fixed (DebugLine* linesPointer = lines)
            fixed (int* lineCountPointer = &lineCount)
            {
                fitted = Library.Fitted(Imports.wf_steering_draw(Id, bodiesPointer, bodies.Length, topics, linesPointer, lines.Length, lineCountPointer), this);
            }
            return fitted;
        }
    }

    public unsafe partial struct SteeringSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static SteeringSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                SteeringSettings settingsValue = default;
                Library.Check(Imports.wf_default_steering_settings(&settingsValue, sizeof(SteeringSettings)));
                return settingsValue;
            }
        }
    }
}

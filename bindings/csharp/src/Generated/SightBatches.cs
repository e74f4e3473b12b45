// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>Something that looks. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Observer
    {
        private int size;

        /// <summary>Its feet.</summary>
        public Vec3 Position;

        /// <summary>The middle of its view, of any length but zero. Default +z.</summary>
        public Vec3 Forward;

        /// <summary>
        /// The index of the target that is its own body, which it does not see. Default
        /// <c>Constants.None</c>.
        /// </summary>
        public int OwnTarget;

        /// <summary>Its sight.</summary>
        public Sight Sight;
    }

    /// <summary>
    /// Something that the observers of a batch can see. Start from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SightTarget
    {
        private int size;

        /// <summary>Its feet.</summary>
        public Vec3 Position;

        /// <summary>Its appearance.</summary>
        public Appearance Appearance;
    }

    /// <summary>The bare id of one <c>SightBatch</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct SightBatchId : IEquatable<SightBatchId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public SightBatchId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(SightBatchId left, SightBatchId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(SightBatchId left, SightBatchId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(SightBatchId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is SightBatchId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"SightBatch {id:x}";
    }

    /// <summary>Finds who sees whom, outside any world.</summary>
    public sealed unsafe partial class SightBatch : NativeResource
    {
        internal SightBatch(SightBatchId id) : base(id.Bits) { }

        /// <summary>The id, for calls to the C API. It lasts only as long as this object.</summary>
        public SightBatchId Id => new SightBatchId(Bits);

        private protected override void Destroy(ulong bits) => Imports.wf_sight_batch_destroy(new SightBatchId(bits));
    }

    /// <summary>
    /// A line of sight for the engine to test. The bodies at its two ends must not count as
    /// blocking.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SightRay
    {
        /// <summary>The observer's index.</summary>
        public int Observer;

        /// <summary>The target's index.</summary>
        public int Target;

        /// <summary>The eye.</summary>
        public Vec3 From;

        /// <summary>A sample of the target.</summary>
        public Vec3 To;

        /// <summary>The observer's <c>OccluderLayers</c>.</summary>
        public int Layers;

        private int reserved;
    }

    /// <summary>An observer sees a target.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Sighting
    {
        /// <summary>The observer's index.</summary>
        public int Observer;

        /// <summary>The target's index.</summary>
        public int Target;

        /// <summary>Metres from the eye to the nearest sample.</summary>
        public float Distance;

        /// <summary>The share of the target's samples that are in plain view, above 0.</summary>
        public float Exposure;

        private fixed int reserved[2];
    }

    public sealed unsafe partial class SightBatch
    {
        /// <summary>Makes an empty batch.</summary>
        public static SightBatch Create()
        {
            Library.EnsureLoaded();
            SightBatchId batchValue = default;
            Library.Check(Imports.wf_sight_batch_create(&batchValue));
            return new SightBatch(batchValue);
        }

        /// <summary>
        /// Finds every target that each observer sees, with the occluders and the threads of a
        /// world.
        /// </summary>
        public void Run(World world, ReadOnlySpan<Observer> observers, ReadOnlySpan<SightTarget> targets)
        {
            fixed (Observer* observersPointer = observers)
            fixed (SightTarget* targetsPointer = targets)
            {
                Library.Check(Imports.wf_sight_batch_run(Id, Require.NotNull(world, nameof(world)).Id, observersPointer, observers.Length, targetsPointer, targets.Length), this);
            }
            GC.KeepAlive(world);
        }

        /// <summary>
        /// The first half of a run, for an engine that tests lines of sight itself: makes a ray to
        /// each sample that is in an observer's field of view.
        /// </summary>
        public void Plan(ReadOnlySpan<Observer> observers, ReadOnlySpan<SightTarget> targets)
        {
            fixed (Observer* observersPointer = observers)
            fixed (SightTarget* targetsPointer = targets)
            {
                Library.Check(Imports.wf_sight_batch_plan(Id, observersPointer, observers.Length, targetsPointer, targets.Length), this);
            }
        }

        /// <summary>Reads the rays of the last plan.</summary>
        public ReadOnlySpan<SightRay> GetRays(ResultList<SightRay> rays)
        {
            Require.NotNull(rays, nameof(rays)).Clear();
            int count;
            while (!TryGetRays(rays.Room, out count))
            {
                Require.Grown(rays.Grow(count));
            }
            rays.Fill(count);
            return rays.AsSpan();
        }

        /// <summary>Reads the rays of the last plan.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetRays(Span<SightRay> rays, out int count)
        {
            count = 0;
            bool fitted;
            fixed (SightRay* raysPointer = rays)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_sight_batch_get_rays(Id, raysPointer, rays.Length, countPointer), this);
            }
            return fitted;
        }

        /// <summary>
        /// The second half of a run: takes, for each ray of <c>SightBatch.GetRays</c>, whether it
        /// is blocked.
        /// </summary>
        public void Answer(ReadOnlySpan<bool> blocked)
        {
            fixed (bool* blockedPointer = blocked)
            {
                Library.Check(Imports.wf_sight_batch_answer(Id, (byte*)blockedPointer, blocked.Length), this);
            }
        }

        /// <summary>
        /// Reads the result of the last run or answer, in order of observer and then of target.
        /// </summary>
        public ReadOnlySpan<Sighting> GetSightings(ResultList<Sighting> sightings)
        {
            Require.NotNull(sightings, nameof(sightings)).Clear();
            int count;
            while (!TryGetSightings(sightings.Room, out count))
            {
                Require.Grown(sightings.Grow(count));
            }
            sightings.Fill(count);
            return sightings.AsSpan();
        }

        /// <summary>
        /// Reads the result of the last run or answer, in order of observer and then of target.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetSightings(Span<Sighting> sightings, out int count)
        {
            count = 0;
            bool fitted;
            fixed (Sighting* sightingsPointer = sightings)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_sight_batch_get_sightings(Id, sightingsPointer, sightings.Length, countPointer), this);
            }
            return fitted;
        }
    }

    public unsafe partial struct Observer
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static Observer Default
        {
            get
            {
                Library.EnsureLoaded();
                Observer observerValue = default;
                Library.Check(Imports.wf_default_observer(&observerValue, sizeof(Observer)));
                return observerValue;
            }
        }
    }

    public unsafe partial struct Queries
    {
        /// <summary>
        /// Says whether one observer sees one target past a world's occluders, and why not.
        /// </summary>
        public SightReport Sight(in Observer observer, in SightTarget target)
        {
            SightReport reportValue = default;
            fixed (Observer* observerPointer = &observer)
            fixed (SightTarget* targetPointer = &target)
            {
                Library.Check(Imports.wf_query_sight(World.Id, observerPointer, targetPointer, &reportValue, sizeof(SightReport)), owner);
            }
            return reportValue;
        }
    }

    public unsafe partial struct SightTarget
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static SightTarget Default
        {
            get
            {
                Library.EnsureLoaded();
                SightTarget targetValue = default;
                Library.Check(Imports.wf_default_sight_target(&targetValue, sizeof(SightTarget)));
                return targetValue;
            }
        }
    }
}

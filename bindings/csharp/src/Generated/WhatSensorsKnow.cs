// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>
    /// What a sensor noticed. Skip kinds that you do not know: a later release may add some.
    /// </summary>
    public enum SenseEventKind
    {
        /// <summary>It detected a target.</summary>
        Seen = 0,

        /// <summary>A detected target has been out of sight for too long, or was removed.</summary>
        Lost = 1,

        /// <summary>A noise reached it.</summary>
        Heard = 2,

        /// <summary>
        /// It dropped its memory of something that it had detected, heard or been told of.
        /// </summary>
        Forgotten = 3,
    }

    /// <summary>How something was learnt.</summary>
    public enum Sense
    {
        /// <summary>The target was in sight.</summary>
        Sight = 0,

        /// <summary>A noise was heard.</summary>
        Hearing = 1,

        /// <summary>The game said so, with <c>Sensor.Inform</c>.</summary>
        Report = 2,
    }

    /// <summary>An event of the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SenseEvent
    {
        /// <summary>To whom it happened.</summary>
        public SensorId Sensor;

        /// <summary>The agent that the sensor is on, or null.</summary>
        public AgentId SensorAgent;

        /// <summary>
        /// Null for a noise with no maker. It is stale if the target was removed.
        /// </summary>
        public TargetId Target;

        /// <summary>The agent that the target is on, or null.</summary>
        public AgentId TargetAgent;

        /// <summary>Its kind.</summary>
        public SenseEventKind Kind;

        /// <summary>Where the noise was, or where the target was last known to be.</summary>
        public Vec3 Position;

        /// <summary>For "heard", the level at which the noise arrived; otherwise 0.</summary>
        public float Loudness;

        /// <summary>The tag of the noise, if the target was last heard; otherwise 0.</summary>
        public int Tag;

        private fixed int reserved[2];
    }

    /// <summary>What a sensor knows of one target.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SensorMemory
    {
        /// <summary>Null for the latest noise that had no maker.</summary>
        public TargetId Target;

        /// <summary>The agent that the target is on, or null.</summary>
        public AgentId Agent;

        /// <summary>
        /// When it was last seen or heard, in seconds of steps since the world was made.
        /// </summary>
        public double Time;

        /// <summary>Seconds since then.</summary>
        public float Age;

        /// <summary>
        /// Where it was then. That place moves with the surface of the target's agent, or else
        /// with that of the sensor's agent if it is on that ground.
        /// </summary>
        public Vec3 Position;

        /// <summary>Its velocity then, if it was seen; otherwise zero.</summary>
        public Vec3 Velocity;

        /// <summary>How it was learnt.</summary>
        public Sense Sense;

        /// <summary>The tag of the noise, if it was heard; otherwise 0.</summary>
        public int Tag;

        /// <summary>
        /// From 0 to 1. It builds while the target is in sight, and fades while it is not.
        /// </summary>
        public float Awareness;

        /// <summary>The share of its samples that were in plain view at the last look.</summary>
        public float Exposure;

        private int exists;

        /// <summary>If true, there is such a memory. If not, every field is zero.</summary>
        public bool Exists
        {
            readonly get => exists != 0;
            set => exists = value ? 1 : 0;
        }

        private int isVisible;

        /// <summary>If true, some sample was in plain view at the last look.</summary>
        public bool IsVisible
        {
            readonly get => isVisible != 0;
            set => isVisible = value ? 1 : 0;
        }

        private int isDetected;

        /// <summary>
        /// If true, set from its "seen" event to its "lost" event. This is the one to act on: it
        /// does not flicker.
        /// </summary>
        public bool IsDetected
        {
            readonly get => isDetected != 0;
            set => isDetected = value ? 1 : 0;
        }

        private fixed int reserved[4];
    }

    /// <summary>Why a target is seen or is not.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SightReport
    {
        /// <summary>
        /// For an occluded target, what hides the first sample that is in the field of view.
        /// </summary>
        public Obstruction Obstruction;

        /// <summary>Its verdict.</summary>
        public Verdict Verdict;

        /// <summary>Metres from the eye to the nearest sample.</summary>
        public float Distance;

        /// <summary>The share of the samples that are in plain view.</summary>
        public float Exposure;

        private int reserved;
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Reads what sensors noticed in the last step. It can be read any number of times until
        /// the next.
        /// </summary>
        public ReadOnlySpan<SenseEvent> GetSenseEvents(ResultList<SenseEvent> events)
        {
            Require.NotNull(events, nameof(events)).Clear();
            int count;
            while (!TryGetSenseEvents(events.Room, out count))
            {
                Require.Grown(events.Grow(count));
            }
            events.Fill(count);
            return events.AsSpan();
        }

        /// <summary>
        /// Reads what sensors noticed in the last step. It can be read any number of times until
        /// the next.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetSenseEvents(Span<SenseEvent> events, out int count)
        {
            count = 0;
            bool fitted;
            fixed (SenseEvent* eventsPointer = events)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_world_get_sense_events(Id, eventsPointer, events.Length, countPointer), this);
            }
            return fitted;
        }
    }

    public unsafe partial struct Sensor
    {
        /// <summary>
        /// Reads all that a sensor knows, in the order in which it first learnt of each. Glimpses
        /// that have not led to a detection are among them.
        /// </summary>
        public ReadOnlySpan<SensorMemory> GetMemories(ResultList<SensorMemory> memories)
        {
            Require.NotNull(memories, nameof(memories)).Clear();
            int count;
            while (!TryGetMemories(memories.Room, out count))
            {
                Require.Grown(memories.Grow(count));
            }
            memories.Fill(count);
            return memories.AsSpan();
        }

        /// <summary>
        /// Reads all that a sensor knows, in the order in which it first learnt of each. Glimpses
        /// that have not led to a detection are among them.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetMemories(Span<SensorMemory> memories, out int count)
        {
            count = 0;
            bool fitted;
            fixed (SensorMemory* memoriesPointer = memories)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_sensor_get_memories(World.Id, Id, memoriesPointer, memories.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>Reads what a sensor knows of one target.</summary>
        public SensorMemory GetMemory(TargetId target)
        {
            SensorMemory memoryValue = default;
            Library.Check(Imports.wf_sensor_get_memory(World.Id, Id, target, &memoryValue), owner);
            return memoryValue;
        }

        /// <summary>
        /// Reads the memory to act on. Of the detected targets it is the one known longest, so it
        /// does not jump between them. With none, it is the latest of those lost, heard or
        /// reported.
        /// </summary>
        public SensorMemory GetFocus()
        {
            SensorMemory memoryValue = default;
            Library.Check(Imports.wf_sensor_get_focus(World.Id, Id, &memoryValue), owner);
            return memoryValue;
        }

        /// <summary>
        /// Tells a sensor where a target is, as a blow or an ally's call would. It makes the
        /// sensor fully aware, so that a look detects the target at once.
        /// </summary>
        public void Inform(TargetId target, Vec3 position)
        {
            Library.Check(Imports.wf_sensor_inform(World.Id, Id, target, position), owner);
        }

        /// <summary>
        /// Makes a sensor forget a target, or with a null handle everything. The next step has the
        /// events.
        /// </summary>
        public void Forget(TargetId target)
        {
            Library.Check(Imports.wf_sensor_forget(World.Id, Id, target), owner);
        }

        /// <summary>
        /// Says whether a sensor sees a target where both are now, and why not. With
        /// <c>EngineRays</c>, a target that the last look did not find is occluded.
        /// </summary>
        public SightReport Explain(TargetId target)
        {
            SightReport reportValue = default;
            Library.Check(Imports.wf_sensor_explain(World.Id, Id, target, &reportValue, sizeof(SightReport)), owner);
            return reportValue;
        }

        /// <summary>
        /// Writes all that a sensor knows, for a saved game. A target is saved as its index in
        /// <c>targets</c>, which must have every target that the sensor remembers.
        /// </summary>
        public ReadOnlySpan<byte> SaveMemories(ReadOnlySpan<TargetId> targets, ResultList<byte> bytes)
        {
            Require.NotNull(bytes, nameof(bytes)).Clear();
            int count;
            while (!TrySaveMemories(targets, bytes.Room, out count))
            {
                Require.Grown(bytes.Grow(count));
            }
            bytes.Fill(count);
            return bytes.AsSpan();
        }

        /// <summary>
        /// Writes all that a sensor knows, for a saved game. A target is saved as its index in
        /// <c>targets</c>, which must have every target that the sensor remembers.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TrySaveMemories(ReadOnlySpan<TargetId> targets, Span<byte> bytes, out int count)
        {
            count = 0;
            bool fitted;
            fixed (TargetId* targetsPointer = targets)
            fixed (byte* bytesPointer = bytes)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_sensor_save_memories(World.Id, Id, targetsPointer, targets.Length, bytesPointer, bytes.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>
        /// Replaces what a sensor knows with saved memories. <c>targets</c> are this world's, in
        /// the order that they were saved with; a null handle drops that memory. The next step has
        /// a "seen" event for each detected target.
        /// </summary>
        public void RestoreMemories(ReadOnlySpan<TargetId> targets, ReadOnlySpan<byte> bytes)
        {
            fixed (TargetId* targetsPointer = targets)
            fixed (byte* bytesPointer = bytes)
            {
                Library.Check(Imports.wf_sensor_restore_memories(World.Id, Id, targetsPointer, targets.Length, bytesPointer, bytes.Length), owner);
            }
        }
    }

    public unsafe partial struct SensorBatches
    {
        /// <summary>As <c>Sensor.GetFocus</c>, for each sensor.</summary>
        public void GetFocus(ReadOnlySpan<SensorId> sensors, Span<SensorMemory> memories)
        {
            Require.Room(memories.Length, nameof(memories), sensors.Length, nameof(sensors));
            fixed (SensorId* sensorsPointer = sensors)
            fixed (SensorMemory* memoriesPointer = memories)
            {
                Library.Check(Imports.wf_sensors_get_focus(World.Id, sensorsPointer, sensors.Length, memoriesPointer), owner);
            }
        }
    }
}

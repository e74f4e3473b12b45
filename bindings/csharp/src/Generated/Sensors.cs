// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>How a sensor sees, hears and remembers. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SensorSettings
    {
        private int size;

        /// <summary>Seconds from one look to the next, if the budget allows. Default 0.1.</summary>
        public float Interval;

        /// <summary>
        /// Its own body, which it neither sees nor hears, or null. A sensor on an agent needs
        /// none: it ignores the targets on that agent.
        /// </summary>
        public TargetId OwnTarget;

        /// <summary>Its sight.</summary>
        public Sight Sight;

        /// <summary>Its ear is at its eye.</summary>
        public Hearing Hearing;

        /// <summary>Its attention.</summary>
        public Attention Attention;
    }

    /// <summary>The bare id of one <c>Sensor</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct SensorId : IEquatable<SensorId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public SensorId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(SensorId left, SensorId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(SensorId left, SensorId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(SensorId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is SensorId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Sensor {id:x}";
    }

    /// <summary>Something that sees and hears.</summary>
    public readonly unsafe partial struct Sensor : IEquatable<Sensor>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public Sensor(World owner, SensorId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public SensorId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(Sensor));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator SensorId(Sensor handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(Sensor left, Sensor right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(Sensor left, Sensor right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Sensor other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Sensor other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>How all of a world's sensors work. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SenseSettings
    {
        private int size;

        /// <summary>
        /// The work after which a step starts no further look, and as much again for noises. A
        /// unit is about the cost of one ray. What is left waits its turn. Default 10,000.
        /// </summary>
        public int Budget;

        private int engineRays;

        /// <summary>
        /// If true, the lines of sight that no occluder blocks go to the engine for a second test;
        /// see <c>World.GetSensorRays</c>. Default false.
        /// </summary>
        public bool EngineRays
        {
            readonly get => engineRays != 0;
            set => engineRays = value ? 1 : 0;
        }
    }

    /// <summary>The work of the sensors in the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SenseStatistics
    {
        /// <summary>Sensors that looked.</summary>
        public int Looks;

        /// <summary>Lines of sight that they tested.</summary>
        public int Rays;

        /// <summary>Sensors that were due to look, and still wait.</summary>
        public int WaitingSensors;

        /// <summary>Noises that have not reached all their listeners yet.</summary>
        public int WaitingNoises;
    }

    /// <summary>
    /// A line of sight for the engine to test. The bodies at its two ends must not count as
    /// blocking.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SensorRay
    {
        /// <summary>Its sensor.</summary>
        public SensorId Sensor;

        /// <summary>Its target.</summary>
        public TargetId Target;

        /// <summary>The eye.</summary>
        public Vec3 From;

        /// <summary>A sample of the target.</summary>
        public Vec3 To;

        /// <summary>The sensor's <c>OccluderLayers</c>.</summary>
        public int Layers;

        private int reserved;
    }

    /// <summary>Calls on many sensors at once.</summary>
    public readonly unsafe partial struct SensorBatches
    {
        private readonly World owner;

        internal SensorBatches(World owner) => this.owner = owner;

        private World World => owner ?? throw Require.Unassigned(nameof(SensorBatches));
    }

    public sealed unsafe partial class World
    {
        /// <summary>Calls on many sensors at once.</summary>
        public SensorBatches Sensors => new SensorBatches(this);
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Adds a sensor that the game places. <c>position</c> is its feet; <c>forward</c> must
        /// not be zero.
        /// </summary>
        public Sensor AddSensor(Vec3 position, Vec3 forward, in SensorSettings settings)
        {
            SensorId sensorValue = default;
            fixed (SensorSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_sensor_add(Id, position, forward, settingsPointer, &sensorValue), this);
            }
            return new Sensor(this, sensorValue);
        }

        /// <summary>
        /// Adds a sensor that the game places. <c>position</c> is its feet; <c>forward</c> must
        /// not be zero.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Sensor AddSensor(Vec3 position, Vec3 forward)
            => AddSensor(position, forward, Core.SensorSettings.Default);

        /// <summary>Reads how all sensors work.</summary>
        public SenseSettings GetSenseSettings()
        {
            SenseSettings settingsValue = default;
            Library.Check(Imports.wf_world_get_sense_settings(Id, &settingsValue, sizeof(SenseSettings)), this);
            return settingsValue;
        }

        /// <summary>Changes how all sensors work.</summary>
        public void SetSenseSettings(in SenseSettings settings)
        {
            fixed (SenseSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_world_set_sense_settings(Id, settingsPointer), this);
            }
        }

        /// <summary>Reads the work of the sensors in the last step.</summary>
        public SenseStatistics GetSenseStatistics()
        {
            SenseStatistics statisticsValue = default;
            Library.Check(Imports.wf_world_get_sense_statistics(Id, &statisticsValue, sizeof(SenseStatistics)), this);
            return statisticsValue;
        }

        /// <summary>
        /// With <c>EngineRays</c>, reads the lines of sight that await an answer. No sensor looks
        /// again until they have one.
        /// </summary>
        public ReadOnlySpan<SensorRay> GetSensorRays(ResultList<SensorRay> rays)
        {
            Require.NotNull(rays, nameof(rays)).Clear();
            int count;
            while (!TryGetSensorRays(rays.Room, out count))
            {
                Require.Grown(rays.Grow(count));
            }
            rays.Fill(count);
            return rays.AsSpan();
        }

        /// <summary>
        /// With <c>EngineRays</c>, reads the lines of sight that await an answer. No sensor looks
        /// again until they have one.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetSensorRays(Span<SensorRay> rays, out int count)
        {
            count = 0;
            bool fitted;
            fixed (SensorRay* raysPointer = rays)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_world_get_sensor_rays(Id, raysPointer, rays.Length, countPointer), this);
            }
            return fitted;
        }

        /// <summary>
        /// Takes, for each ray of <c>World.GetSensorRays</c>, whether it is blocked. Sensors learn
        /// the answers in the next step.
        /// </summary>
        public void AnswerSensorRays(ReadOnlySpan<bool> blocked)
        {
            fixed (bool* blockedPointer = blocked)
            {
                Library.Check(Imports.wf_world_answer_sensor_rays(Id, (byte*)blockedPointer, blocked.Length), this);
            }
        }
    }

    public unsafe partial struct Agent
    {
        /// <summary>Adds a sensor that follows an agent's position and heading.</summary>
        public Sensor AddSensor(in SensorSettings settings)
        {
            SensorId sensorValue = default;
            fixed (SensorSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_agent_add_sensor(World.Id, Id, settingsPointer, &sensorValue), owner);
            }
            return new Sensor(owner, sensorValue);
        }

        /// <summary>Adds a sensor that follows an agent's position and heading.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Sensor AddSensor()
            => AddSensor(Core.SensorSettings.Default);
    }

    public unsafe partial struct SenseSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static SenseSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                SenseSettings settingsValue = default;
                Library.Check(Imports.wf_default_sense_settings(&settingsValue, sizeof(SenseSettings)));
                return settingsValue;
            }
        }
    }

    public unsafe partial struct Sensor
    {
        /// <summary>Reads a sensor's settings.</summary>
        public SensorSettings GetSettings()
        {
            SensorSettings settingsValue = default;
            Library.Check(Imports.wf_sensor_get_settings(World.Id, Id, &settingsValue, sizeof(SensorSettings)), owner);
            return settingsValue;
        }

        /// <summary>
        /// Changes a sensor's settings. It keeps its memories, as far as they fit.
        /// </summary>
        public void SetSettings(in SensorSettings settings)
        {
            fixed (SensorSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_sensor_set_settings(World.Id, Id, settingsPointer), owner);
            }
        }

        /// <summary>
        /// Makes a sensor look along a direction in world space, as when a head turns.
        /// </summary>
        public void Aim(Vec3 forward)
        {
            Library.Check(Imports.wf_sensor_aim(World.Id, Id, forward), owner);
        }

        /// <summary>Makes a sensor on an agent look along the agent's heading again.</summary>
        public void FollowHeading()
        {
            Library.Check(Imports.wf_sensor_follow_heading(World.Id, Id), owner);
        }

        /// <summary>Removes a sensor, with no events.</summary>
        public void Remove()
        {
            Library.Check(Imports.wf_sensor_remove(World.Id, Id), owner);
        }
    }

    public unsafe partial struct SensorBatches
    {
        /// <summary>Moves and turns sensors that are on no agent.</summary>
        public void Place(ReadOnlySpan<SensorId> sensors, ReadOnlySpan<Vec3> positions, ReadOnlySpan<Vec3> forwards)
        {
            Require.SameLength(positions.Length, nameof(positions), sensors.Length, nameof(sensors));
            Require.SameLength(forwards.Length, nameof(forwards), sensors.Length, nameof(sensors));
            fixed (SensorId* sensorsPointer = sensors)
            fixed (Vec3* positionsPointer = positions)
            fixed (Vec3* forwardsPointer = forwards)
            {
                Library.Check(Imports.wf_sensors_place(World.Id, sensorsPointer, positionsPointer, forwardsPointer, sensors.Length), owner);
            }
        }
    }

    public unsafe partial struct SensorSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static SensorSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                SensorSettings settingsValue = default;
                Library.Check(Imports.wf_default_sensor_settings(&settingsValue, sizeof(SensorSettings)));
                return settingsValue;
            }
        }
    }
}

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public readonly unsafe partial struct Agent
    {
        /// <summary>
        /// Reads as many as fit, up to 64, of the next turns of its path, as far as the start of the next
        /// link; on a link, its far end.
        /// </summary>
        /// <returns>How many it wrote.</returns>
        public int GetPathAhead(Span<Vec3> points)
        {
            int count = 0;
            fixed (Vec3* pinned = points)
            {
                Library.Check(Imports.wf_agent_get_path_ahead(World.Id, Id, pinned, points.Length, &count), owner);
            }
            return count;
        }

        /// <summary>Makes it follow a field on its surface, and settle round the field's goal.</summary>
        public void FollowField(FlowFieldId field) => World.Agents.FollowField(stackalloc[] { Id }, field);

        /// <summary>The metres that it still has to go. They are always finite.</summary>
        public float GetRemainingDistance()
        {
            float distance = 0;
            World.Agents.GetRemainingDistances(stackalloc[] { Id }, MemoryMarshal.CreateSpan(ref distance, 1));
            return distance;
        }

        /// <summary>The velocity at which it really moves. For an external body it is measured from its positions.</summary>
        public Vec3 GetRealVelocity()
        {
            Vec3 velocity = default;
            World.Agents.GetRealVelocities(stackalloc[] { Id }, MemoryMarshal.CreateSpan(ref velocity, 1));
            return velocity;
        }

        /// <summary>Tells where the engine really put it. Unlike a warp it keeps its velocity and path.</summary>
        public void SetPosition(Vec3 position)
            => World.Agents.SetPositions(stackalloc[] { Id }, stackalloc[] { position });

        /// <summary>Turns it to face along a heading, which must not be zero or vertical.</summary>
        public void SetHeading(Vec3 heading) => World.Agents.SetHeadings(stackalloc[] { Id }, stackalloc[] { heading });
    }

    public partial struct Tracker
    {
        /// <summary>As <see cref="Trackers.Update"/>.</summary>
        public void Update(Vec3 position, float timeStep, float teleportSpeed)
            => Trackers.Update(ref this, position, timeStep, teleportSpeed);
    }

    public readonly partial struct FlowField
    {
        /// <summary>The way on from one position.</summary>
        public FlowSample Sample(Vec3 position)
        {
            FlowSample sample = default;
            Sample(stackalloc[] { position }, MemoryMarshal.CreateSpan(ref sample, 1));
            return sample;
        }

        /// <summary>Starts to build the field to one point. Dispose of the job; the build goes on.</summary>
        public Job StartToPoint(Vec3 goal) => StartToPoints(stackalloc[] { goal });
    }

    public readonly partial struct InfluenceMap
    {
        /// <summary>Applies one stamp.</summary>
        public void ApplyStamp(in InfluenceStamp stamp) => ApplyStamps(stackalloc[] { stamp });

        /// <summary>The value at one point. It is zero off the grid and deep inside a wall.</summary>
        public float Sample(Vec3 position)
        {
            float value = 0;
            Sample(stackalloc[] { position }, MemoryMarshal.CreateSpan(ref value, 1));
            return value;
        }
    }

    public partial struct CellLayout
    {
        /// <summary>Makes a layout of <paramref name="width"/> columns and <paramref name="height"/> rows.</summary>
        public CellLayout(Vec3 origin, float cellSize, int width, int height)
            => (Origin, CellSize, Width, Height) = (origin, cellSize, width, height);
    }

    public partial struct CellRange
    {
        /// <summary>Makes a range from its first cell and its size in cells.</summary>
        public CellRange(int column, int row, int width, int height)
            => (Column, Row, Width, Height) = (column, row, width, height);
    }

    public readonly partial struct Sensor
    {
        /// <summary>Moves and turns a sensor that is on no agent.</summary>
        public void Place(Vec3 position, Vec3 forward)
            => World.Sensors.Place(stackalloc[] { Id }, stackalloc[] { position }, stackalloc[] { forward });
    }

    public readonly partial struct Target
    {
        /// <summary>Moves a target that is on no agent. Its velocity is worked out from its last place.</summary>
        public void Place(Vec3 position) => World.Targets.Place(stackalloc[] { Id }, stackalloc[] { position });

        /// <summary>Moves a target that is on no agent.</summary>
        public void Place(Vec3 position, Vec3 velocity)
            => World.Targets.Place(stackalloc[] { Id }, stackalloc[] { position }, stackalloc[] { velocity });
    }

    public readonly partial struct Job : IDisposable
    {
        /// <summary>How it stands. Outside lockstep, a job that has finished takes effect now.</summary>
        public JobStatus Poll()
        {
            Poll(out JobStatus status, out _);
            return status;
        }

        /// <summary>As <see cref="Release"/>, but does nothing if the job or its world is already gone.</summary>
        public void Dispose()
        {
            // The only failures are those two, and a world that has failed for good.
            if (owner != null && owner.TryGetBits(out ulong world))
            {
                Imports.wf_job_release(new WorldId(world), Id);
            }
        }
    }

    public sealed partial class Navmesh
    {
        /// <summary>The bytes of a navmesh file, in a new array.</summary>
        public byte[] ToBytes()
        {
            TryToBytes(default, out int count);
            var bytes = new byte[count];
            TryToBytes(bytes, out _);
            return bytes;
        }
    }

    public sealed partial class Snapshot
    {
        /// <summary>Its bytes, in a new array.</summary>
        public byte[] ToBytes()
        {
            TryToBytes(default, out int count);
            var bytes = new byte[count];
            TryToBytes(bytes, out _);
            return bytes;
        }
    }

    public partial struct TileRange
    {
        /// <summary>Makes a range, with both corners included.</summary>
        public TileRange(int minX, int minZ, int maxX, int maxZ) => (MinX, MinZ, MaxX, MaxZ) = (minX, minZ, maxX, maxZ);
    }
}

using System;
using System.Linq;
using static Wayfold.Core.Tests.Yard;

namespace Wayfold.Core.Tests
{
    internal static class SnapshotTests
    {
        public static void AReplayGivesTheSameHashInItsOwnWorldAndFromBytesInAnother()
        {
            using var yard = new Yard(walled: true);
            Agent agent = yard.Surface.AddAgent(Ground(-5, 0));
            agent.GoTo(Ground(5, 0));
            using Snapshot snapshot = yard.World.TakeSnapshot();
            Play(yard.World);
            yard.World.RetakeSnapshot(snapshot);
            ulong hash = Play(yard.World);
            Vec3 position = agent.GetState().Position;

            agent.Remove();
            yard.World.Restore(snapshot);
            Assert.Equal((30UL, 30UL), (snapshot.GetTick(), yard.World.GetTick()));
            Assert.Equal(hash, Play(yard.World));
            Assert.Equal(position, agent.GetState().Position);

            yard.Dispose();
            using Snapshot loaded = Snapshot.FromBytes(snapshot.ToBytes(), 0);
            using var other = World.Create();
            other.Restore(loaded);
            Assert.Equal(hash, Play(other));
            Assert.Equal(position, new Agent(other, agent.Id).GetState().Position);
        }

        public static void BytesThatAreCutShortAndASnapshotThatWasDisposedOfAreRefused()
        {
            using var yard = new Yard();
            Snapshot snapshot = yard.World.TakeSnapshot();
            Assert.Throws<WayfoldException>(() => Snapshot.FromBytes(snapshot.ToBytes().Take(99).ToArray(), 0));
            snapshot.Dispose();
            Assert.Throws<ObjectDisposedException>(() => yard.World.Restore(snapshot), "Snapshot");
        }

        private static ulong Play(World world)
        {
            for (int step = 0; step < 30; step++)
            {
                world.Step(TimeStep);
            }
            return world.GetStateHash();
        }
    }
}

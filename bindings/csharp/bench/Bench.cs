using System;
using System.Diagnostics;
using System.Linq;
using System.Runtime.InteropServices;

namespace Wayfold.Core.Bench
{
    /// <summary>Steps two equal crowds in turn, one from C# and one from C, and compares the times.</summary>
    internal static class Bench
    {
        private static void Main(string[] arguments)
        {
            (string runtime, int agents, int frames) = (arguments[0], int.Parse(arguments[1]), int.Parse(arguments[2]));
            using Crowd first = new(agents), second = new(agents);
            double[] managed = new double[frames], native = new double[frames];
            for (int frame = 0; frame < frames; frame++)
            {
                // Each language gets each crowd and each place in the order equally often.
                (Crowd ours, Crowd theirs) = frame % 4 < 2 ? (first, second) : (second, first);
                if (frame % 2 == 0)
                {
                    (managed[frame], native[frame]) = (ours.FrameInCSharp(), theirs.FrameInC());
                }
                else
                {
                    (native[frame], managed[frame]) = (theirs.FrameInC(), ours.FrameInCSharp());
                }
            }
            if (first.World.GetStateHash() != second.World.GetStateHash())
            {
                throw new InvalidOperationException("The two crowds did different work.");
            }
            double ratio = Median(managed.Zip(native, (ours, theirs) => ours / theirs).ToArray());
            Console.WriteLine(
                $"{runtime}: {agents} agents, {frames} frames, one thread. Median frame: " +
                $"C {Median(native) * 1e3:F3} ms, C# {Median(managed) * 1e3:F3} ms. Median of C# over C: {ratio:F3}");
        }

        private static double Median(double[] values) => values.OrderBy(value => value).ElementAt(values.Length / 2);
    }

    /// <summary>Agents on open ground, 3 m apart, that walk to random goals.</summary>
    internal sealed unsafe class Crowd : IDisposable
    {
        private const float TimeStep = 1f / 60;

        private readonly AgentId[] agents;
        private readonly Vec3[] positions, velocities, headings;
        private readonly WorldEvent[] eventsForC;
        private readonly ResultList<WorldEvent> events = new();

        public Crowd(int count)
        {
            (agents, eventsForC) = (new AgentId[count], new WorldEvent[4 * count]);
            (positions, velocities, headings) = (new Vec3[count], new Vec3[count], new Vec3[count]);
            int side = (int)Math.Ceiling(Math.Sqrt(count));
            Surface surface = World.AddSurface();
            surface.AddGridSource(1, 1, 3 * side + 3, new byte[1]);
            surface.Bake();
            surface.AddAgents(
                Enumerable.Range(0, count).Select(
                    index => new Vec3(index % side + 1, 0, index / side + 1) * 3).ToArray(),
                agents);
            var random = new RandomState(1);
            var goals = new MeshPoint[count];
            World.Query.RandomPoints(ref random, goals);
            World.Agents.GoTo(agents, goals.Select(goal => goal.Position).ToArray());
        }

        public World World { get; } = World.Create();

        public double FrameInCSharp()
        {
            long start = Stopwatch.GetTimestamp();
            World.Step(TimeStep);
            World.Agents.GetMotion(agents, positions, velocities, headings);
            World.GetEvents(events);
            return (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
        }

        /// <summary>C keeps its own time, so the call into it is not counted.</summary>
        public double FrameInC()
        {
            fixed (void* ids = agents, at = positions, moving = velocities, facing = headings, happened = eventsForC)
            {
                double seconds = TimedFrame(
                    World.Id, ids, agents.Length, TimeStep, at, moving, facing, happened, eventsForC.Length);
                return seconds != -1 ? seconds : throw new InvalidOperationException("A call from C failed.");
            }
        }

        public void Dispose() => World.Dispose();

        [DllImport("frame", EntryPoint = "timed_frame")]
        private static extern double TimedFrame(
            WorldId world, void* agents, int count, float timeStep, void* positions, void* velocities, void* headings,
            void* events, int eventCapacity);
    }
}

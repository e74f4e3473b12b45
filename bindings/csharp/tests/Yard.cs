using System;
using System.Linq;

namespace Wayfold.Core.Tests
{
    /// <summary>A world with a baked floor of 40 by 40 metres at height 0, centred on the origin.</summary>
    internal sealed class Yard : IDisposable
    {
        public const float TimeStep = 1f / 30;

        /// <param name="walled">A wall runs along x = 0 from z = -10 to 10, a metre thick.</param>
        public Yard(bool walled = false, int workerThreads = 0)
        {
            WorldSettings settings = WorldSettings.Default;
            settings.WorkerThreads = workerThreads;
            World = World.Create(settings);
            Surface = World.AddSurface();
            Surface.AddCuboidSource(new Vec3(20, 0.5f, 20), At(0, -0.5f, 0));
            if (walled)
            {
                Surface.AddCuboidSource(new Vec3(0.5f, 1.5f, 10), At(0, 1.5f, 0));
            }
            Surface.Bake();
        }

        public World World { get; }

        public Surface Surface { get; }

        public static Vec3 Ground(float x, float z) => new Vec3(x, 0, z);

        public static SourceSettings At(float x, float y, float z)
        {
            SourceSettings settings = SourceSettings.Default;
            settings.Transform = Affine.At(new Vec3(x, y, z));
            return settings;
        }

        public static CostGrid OpenGrid(World world, SurfaceId surface)
            => world.AddGrid(
                surface, new CellLayout(Ground(-20, -20), 1, 40, 40), Enumerable.Repeat((byte)1, 1600).ToArray());

        public void StepUntil(Func<bool> isDone, string what)
        {
            for (int step = 0; step < 60 / TimeStep && !isDone(); step++)
            {
                World.Step(TimeStep);
            }
            Assert.True(isDone(), $"{what} within a minute");
        }

        public void StepUntil(Agent agent, AgentStatus status)
        {
            World.Step(TimeStep);
            StepUntil(() => agent.GetState().Status == status, $"the agent is {status}");
        }

        public void Dispose() => World.Dispose();
    }
}

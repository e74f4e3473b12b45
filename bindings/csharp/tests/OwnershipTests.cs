using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using static Wayfold.Core.Tests.Yard;

namespace Wayfold.Core.Tests
{
    internal static class OwnershipTests
    {
        public static void EveryMethodThrowsOnceItsOwnerIsDisposedOf()
        {
            foreach (MethodInfo method in NativeMethodsOfOwnedThings())
            {
                object receiver = Disposed(method.DeclaringType);
                Exception thrown = Assert.Throws<Exception>(() => Api.CallWithDefaults(method, receiver));
                // A method that needs a second resource was given null for it.
                bool gotNull = method.GetParameters().Any(parameter => IsResource(parameter.ParameterType));
                Assert.True(
                    thrown is ObjectDisposedException || (gotNull && thrown is ArgumentNullException),
                    $"{method} threw {thrown}");
            }
        }

        public static void EveryMethodOfAHandleThatWasNeverAssignedSaysSo()
        {
            foreach (MethodInfo method in NativeMethodsOfOwnedThings().Where(found => found.DeclaringType.IsValueType))
            {
                object receiver = Activator.CreateInstance(method.DeclaringType);
                Assert.Throws<InvalidOperationException>(
                    () => Api.CallWithDefaults(method, receiver), "never assigned");
            }
        }

        public static void DisposingFreesTheNativeWorldAndMayBeRepeated()
        {
            var world = World.Create();
            WorldId id = world.Id;
            Assert.Equal(Status.Ok, Imports.wf_world_step(id, TimeStep));
            world.Dispose();
            world.Dispose();
            Assert.True(world.IsDisposed, "it knows");
            Assert.Equal(Status.InvalidHandle, Imports.wf_world_step(id, TimeStep));
        }

        public static void AWorldThatIsForgottenIsFreedAndOneThatAHandleHoldsIsNot()
        {
            WorldId forgotten = OnAnotherThread(() => World.Create().Id);
            Surface held = OnAnotherThread(() => World.Create().AddSurface());
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Assert.Equal(Status.InvalidHandle, Imports.wf_world_step(forgotten, TimeStep));
            Assert.Equal(0, held.GetInfo().AgentTypes);
            held.World.Dispose();
        }

        public static void DisposingWhileOtherThreadsCallEndsTheirCallsWithAnException()
        {
            var yard = new Yard(workerThreads: 1);
            using var started = new CountdownEvent(2);
            Task<Exception> Work(Action call) => Task.Factory.StartNew(
                () => Assert.Throws<Exception>(() =>
                {
                    call();
                    started.Signal();
                    while (true)
                    {
                        call();
                    }
                }),
                TaskCreationOptions.LongRunning);
            Task<Exception>[] workers =
            {
                Work(() => yard.World.Step(TimeStep)),
                Work(() => yard.World.Query.Reachable(Ground(0, 0), Ground(5, 5), QuerySettings.Default)),
            };
            Assert.True(started.Wait(TimeSpan.FromMinutes(1)), "both made a call");
            yard.Dispose();
            foreach (Exception end in workers.Select(worker => worker.Result))
            {
                Assert.True(
                    end is ObjectDisposedException or WayfoldException { Status: Status.InvalidHandle }, $"{end}");
            }
        }

        public static void TasksQueryWhileTheirWorldBakesAndGetTheOldGroundOrTheNew()
        {
            using var yard = new Yard();
            float Height() => yard.World.Query.Ground(Ground(0, 0), QuerySettings.Default).Position.Y;
            Task Watch() => Task.Run(() =>
            {
                var points = new ResultList<PathPoint>();
                while (Height() == 0)
                {
                    yard.World.Query.Path(Ground(-5, 0), Ground(5, 0), QuerySettings.Default, points);
                    Assert.True(points.Count == 2 && points[0].Position.Y == points[1].Position.Y, "a path is of one moment");
                }
            });
            Task[] watchers = { Watch(), Watch() };
            yard.Surface.AddCuboidSource(new Vec3(60, 0.5f, 60), At(0, 0.5f, 0));
            yard.Surface.Bake();
            Assert.Near(1, Height(), 0.01);
            Assert.True(Task.WaitAll(watchers, TimeSpan.FromMinutes(1)), "both saw the new ground");
        }

        public static void ARemovedAgentAndOneFromAnotherWorldAreRefused()
        {
            using Yard yard = new(), other = new();
            Agent removed = yard.Surface.AddAgent(Ground(0, 0));
            removed.Remove();
            Agent successor = yard.Surface.AddAgent(Ground(0, 0));
            Assert.Refused(Status.InvalidHandle, () => removed.GoTo(Ground(1, 1)), "wf_agent_go_to");
            Assert.Refused(Status.InvalidHandle, () => successor.ChaseAgent(other.Surface.AddAgent(Ground(0, 0))));
            Assert.True(
                removed != successor && successor == new Agent(yard.World, successor.Id), "ids decide equality");
            Assert.True(default(Agent).IsNull && !removed.IsNull, "only the default is null");
        }

        public static void ADisposedOrNullNavmeshIsRefusedAsAnArgument()
        {
            using var yard = new Yard();
            Navmesh navmesh = yard.Surface.GetNavmesh(0);
            Assert.Throws<ArgumentNullException>(() => Navmesh.Merge(new[] { navmesh, null }), "parts[1]");
            Assert.Throws<ArgumentNullException>(() => yard.Surface.LoadTiles(0, null), "part");
            navmesh.Dispose();
            Assert.Throws<ObjectDisposedException>(() => yard.Surface.LoadTiles(0, navmesh), "Navmesh");
            Assert.Throws<ObjectDisposedException>(() => yard.Surface.SetNavmeshes(new[] { navmesh }));
        }

        public static void AJobMayBeDisposedOfTwiceOrAfterItsWorld()
        {
            using var yard = new Yard(workerThreads: 1);
            Job first = yard.Surface.StartBake(), second = yard.Surface.StartBake();
            first.Dispose();
            first.Dispose();
            Assert.Refused(Status.InvalidHandle, () => first.Poll());
            yard.Dispose();
            second.Dispose();
            default(Job).Dispose();
        }

        private static List<MethodInfo> NativeMethodsOfOwnedThings()
        {
            var methods = Api.Methods()
                .Where(method => !method.IsStatic && method.Name != nameof(IDisposable.Dispose))
                .Where(method => IsResource(method.DeclaringType) || Owner(method.DeclaringType) != null)
                .Where(method => Api.ImportsReachedFrom(method).Any())
                .ToList();
            Assert.True(methods.Count > 100, "the methods were found");
            return methods;
        }

        private static bool IsResource(Type type) => type.IsSubclassOf(typeof(NativeResource));

        private static FieldInfo Owner(Type type) => type.GetField("owner", Api.Declared);

        /// <summary>A resource that has been disposed of, or a handle or view of one.</summary>
        private static object Disposed(Type type)
        {
            if (type.IsValueType)
            {
                object handle = Activator.CreateInstance(type);
                Owner(type).SetValue(handle, Disposed(Owner(type).FieldType));
                return handle;
            }
            ConstructorInfo constructor = type.GetConstructors(Api.Declared).Single(found => !found.IsStatic);
            object id = Activator.CreateInstance(constructor.GetParameters().Single().ParameterType);
            var resource = (NativeResource)constructor.Invoke(new[] { id });
            resource.Dispose();
            return resource;
        }

        /// <summary>Mono scans stacks conservatively, so only a thread that has ended surely holds nothing.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        private static T OnAnotherThread<T>(Func<T> make)
        {
            T result = default;
            var thread = new Thread(() => result = make());
            thread.Start();
            thread.Join();
            return result;
        }
    }
}

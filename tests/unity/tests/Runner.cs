using System;
using System.Collections;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using NUnit.Framework;
using UnityDouble;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    /// <summary>The tests of a class with this mark start outside Play mode.</summary>
    public sealed class EditModeAttribute : Attribute { }

    /// <summary>The tests of a class with this mark run only when there is no native library.</summary>
    public sealed class WithoutLibraryAttribute : Attribute { }

    /// <summary>Runs the shipped tests and those of this folder, each in an empty project.</summary>
    static class Runner
    {
        static readonly Assembly[] Scripts = { typeof(WayfoldAgent).Assembly, typeof(Editor.WayfoldBaking).Assembly };

        static int Main(string[] arguments)
        {
            bool lacksLibrary = arguments.Contains("--without-library");
            string filter = lacksLibrary ? "" : arguments.FirstOrDefault() ?? "";
            MethodInfo[] tests = new[] { typeof(Yard).Assembly, typeof(EditModeTests).Assembly, typeof(ComparisonTests).Assembly, typeof(Runner).Assembly }.SelectMany(assembly => assembly.GetTypes())
                .Where(type => type.GetCustomAttribute<CategoryAttribute>()?.Name != ComparisonTests.NeedsUnity)
                .Where(type => type.IsDefined(typeof(WithoutLibraryAttribute)) == lacksLibrary).SelectMany(type => type.GetMethods())
                .Where(method => (method.IsDefined(typeof(TestAttribute)) || method.IsDefined(typeof(UnityTestAttribute))) && NameOf(method).Contains(filter))
                .ToArray();
            int failed = tests.Count(test => !Run(test));
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        static string NameOf(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

        static bool Run(MethodInfo test)
        {
            var clock = Stopwatch.StartNew();
            var yard = (Yard)Activator.CreateInstance(test.DeclaringType);
            string fault = null;
            try
            {
                Session.Open(Scripts);
                int containers = Engine.LiveContainers;
                if (!test.DeclaringType.IsDefined(typeof(EditModeAttribute)) && test.DeclaringType.Assembly != typeof(EditModeTests).Assembly) Session.Play(false);
                yard.OpenYard();
                if (test.Invoke(yard, null) is IEnumerator routine) TestRun.Play(routine);

                // Play mode ends with the scene as the test left it.
                bool wasPlaying = UnityEngine.Application.isPlaying;
                Session.Stop();
                Assert.IsFalse(wasPlaying && WayfoldWorld.isOpen, "the world is left open");
                yard.CloseYard();
                Assert.AreEqual(0, Recorded.OpenSamples, "profiler samples that have not ended");
                Assert.AreEqual(containers, Engine.LiveContainers, "native containers");
            }
            catch (Exception exception)
            {
                Exception cause = exception.InnerException ?? exception;
                fault = cause is AssertionException
                    ? cause.Message + string.Concat(cause.StackTrace.Split('\n').Where(line => line.Contains("Tests.cs")).Select(line => "\n" + line))
                    : cause.ToString();
                Session.Stop();
            }
            string[] faults = TestRun.TakeLogFaults().Take(3).Append(fault).Where(line => line != null).ToArray();
            if (faults.Length > 0) Console.WriteLine($"FAILED {NameOf(test)}: {string.Join("\n", faults)}");
            else if (clock.Elapsed.TotalSeconds > 3) Console.WriteLine($"slow: {NameOf(test)} took {clock.Elapsed.TotalSeconds:F0} s");
            return faults.Length == 0;
        }
    }
}

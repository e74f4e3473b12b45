using System;
using System.Linq;
using System.Reflection;

namespace Wayfold.Core.Tests
{
    /// <summary>Runs each public method of each class whose name ends in Tests.</summary>
    internal static class Runner
    {
        public static string Repository => Environment.GetEnvironmentVariable("WAYFOLD_REPOSITORY");

        private static int Main(string[] arguments)
        {
            if (arguments.Length == 2 && arguments[0] == "--refused")
            {
                return Run(arguments[1], () => ExpectRefusal(arguments[1])) ? 0 : 1;
            }
            string filter = arguments.FirstOrDefault() ?? "";
            var tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Select(method => (name: $"{method.DeclaringType.Name}.{method.Name}", method))
                .Where(test => test.name.Contains(filter))
                .OrderBy(test => test.name, StringComparer.Ordinal)
                .ToList();
            int failed = tests.Count(test => !Run(test.name, (Action)test.method.CreateDelegate(typeof(Action))));
            Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
            return failed == 0 && tests.Count > 0 ? 0 : 1;
        }

        private static bool Run(string name, Action test)
        {
            try
            {
                test();
                return true;
            }
            catch (Exception failure)
            {
                Console.WriteLine($"FAILED {name}: {failure}");
                return false;
            }
        }

        /// <summary>Beside a library that must be refused, every way in says so, and what to do.</summary>
        private static void ExpectRefusal(string words)
        {
            Assert.Contains(
                "restart the editor", Assert.Throws<LibraryLoadException>(Library.EnsureLoaded, words).Message);
            var entrances = Api.Methods().Where(method => method.IsStatic && Api.ImportsReachedFrom(method).Any());
            Assert.True(entrances.Count() > 10, "the static methods were found");
            foreach (MethodInfo method in entrances.Where(method => method.DeclaringType != typeof(Library)))
            {
                Assert.Throws<LibraryLoadException>(() => Api.CallWithDefaults(method, null), words);
            }
        }
    }
}

using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Wayfold.Unity.Editor
{
    /// <summary>Stops a build that would have no native library, before it fails to link or to run.</summary>
    internal sealed class PlatformCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            BuildTarget target = report.summary.platform;
            PluginImporter[] all = PluginImporter.GetAllImporters().Where(IsWayfolds).ToArray();
            PluginImporter[] fitting = all.Where(plugin => plugin.GetCompatibleWithAnyPlatform() || plugin.GetCompatibleWithPlatform(target)).ToArray();
            string lacking = fitting.Length == 0 ? target.ToString()
                : ProcessorsOf(target).Where(cpu => !fitting.Any(plugin => string.Equals(plugin.GetPlatformData(target, "CPU"), cpu, System.StringComparison.OrdinalIgnoreCase))).Select(cpu => $"{target} on {cpu}").FirstOrDefault();
            if (lacking != null)
            {
                throw new BuildFailedException(
                    $"Wayfold has no native library for {lacking}. The project has {string.Join(", ", all.Select(plugin => plugin.assetPath).DefaultIfEmpty("none"))}. " +
                    "Build one as platforms.md in the package's documentation says, and enable it for this platform in its inspector.");
            }
        }

        private static bool IsWayfolds(PluginImporter plugin) =>
            plugin.isNativePlugin && Path.GetFileNameWithoutExtension(plugin.assetPath) is string name && (name == "wayfold" || name == "libwayfold");

        /// <summary>An Android player holds a library for each processor that it is built for.</summary>
        private static IEnumerable<string> ProcessorsOf(BuildTarget target) => target != BuildTarget.Android
            ? Enumerable.Empty<string>()
            : new[] { (Bit: 1, Name: "ARMv7"), (Bit: 2, Name: "ARM64"), (Bit: 4, Name: "x86"), (Bit: 8, Name: "x86_64") }
                .Where(cpu => ((uint)PlayerSettings.Android.targetArchitectures & cpu.Bit) != 0).Select(cpu => cpu.Name);
    }
}

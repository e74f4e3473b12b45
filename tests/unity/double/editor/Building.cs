using System;
using System.Collections.Generic;

namespace UnityEditor
{
    public enum BuildTarget { StandaloneWindows = 5, Android = 13, StandaloneWindows64 = 19, WebGL = 20 }

    [Flags]
    public enum AndroidArchitecture : uint { ARMv7 = 1, ARM64 = 2 }

    public sealed class PlayerSettings
    {
        public class Android
        {
            public static AndroidArchitecture targetArchitectures { get; set; }
        }
    }

    public sealed class PluginImporter
    {
        /// <summary>For tests to fill.</summary>
        public static readonly List<PluginImporter> All = new List<PluginImporter>();

        readonly (BuildTarget target, string processor) platform;

        public PluginImporter(string path, BuildTarget target, string processor) => (assetPath, platform) = (path, (target, processor));

        public string assetPath { get; }
        public bool isNativePlugin => true;

        public static PluginImporter[] GetAllImporters() => All.ToArray();
        public bool GetCompatibleWithAnyPlatform() => false;
        public bool GetCompatibleWithPlatform(BuildTarget platform) => platform == this.platform.target;
        public string GetPlatformData(BuildTarget platform, string key) => GetCompatibleWithPlatform(platform) && key == "CPU" ? this.platform.processor : "";
    }
}

namespace UnityEditor.Build
{
    public interface IPreprocessBuildWithReport
    {
        int callbackOrder { get; }

        void OnPreprocessBuild(Reporting.BuildReport report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary
    {
        public BuildTarget platform { get; internal set; }
    }

    public sealed class BuildReport
    {
        public BuildSummary summary { get; internal set; }
    }
}

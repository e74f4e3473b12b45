using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Wayfold.Unity.Editor
{
    /// <summary>What is left of a conversion until the renamed scripts have been compiled. A file keeps it over the reload.</summary>
    internal sealed class PendingBakes
    {
        private const string Place = "Library/WayfoldConversion.txt";

        private readonly List<string[]> lines = new List<string[]>();

        public enum Kind
        {
            /// <summary>A new navmesh asset, and Unity's that it takes the place of.</summary>
            Data,
            Prefab,
            Scene,

            /// <summary>A scene that the Navigation window baked, and the GUID of its new navmesh asset.</summary>
            SceneWithoutSurface,

            /// <summary>A scene that was open before.</summary>
            OpenScene,
        }

        public static bool Exist => File.Exists(ProjectFiles.Full(Place));

        public static PendingBakes Load()
        {
            var pending = new PendingBakes();
            pending.lines.AddRange(Exist ? File.ReadAllLines(ProjectFiles.Full(Place)).Select(line => line.Split('\t')) : Enumerable.Empty<string[]>());
            return pending;
        }

        public static void Delete() => File.Delete(ProjectFiles.Full(Place));

        public void Add(Kind kind, string path, string other = "") => lines.Add(new[] { kind.ToString(), path, other });

        /// <summary>Without the files that have been deleted since.</summary>
        public List<(string Path, string Other)> Of(Kind kind) =>
            lines.Where(line => line[0] == kind.ToString() && File.Exists(ProjectFiles.Full(line[1]))).Select(line => (line[1], line[2])).Distinct().ToList();

        /// <summary>Adds to what an earlier conversion has left.</summary>
        public void Save()
        {
            Directory.CreateDirectory(Path.GetDirectoryName(ProjectFiles.Full(Place)));
            File.AppendAllLines(ProjectFiles.Full(Place), lines.Select(line => string.Join("\t", line)));
        }
    }
}

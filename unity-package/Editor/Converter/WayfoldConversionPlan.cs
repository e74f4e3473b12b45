using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayfold.Unity.Editor
{
    /// <summary>What a conversion would do. Making one changes nothing.</summary>
    public sealed class WayfoldConversionPlan
    {
        internal readonly SortedDictionary<string, FileChange> Files = new SortedDictionary<string, FileChange>(StringComparer.Ordinal);
        internal readonly PendingBakes Bakes = new PendingBakes();

        private readonly SortedSet<string> stopping = new SortedSet<string>(StringComparer.Ordinal);
        private readonly SortedSet<string> noted = new SortedSet<string>(StringComparer.Ordinal);

        internal WayfoldConversionPlan(ProjectFiles project) => Project = project;

        /// <summary>A line for each file that would be written, which says what changes in it.</summary>
        public List<string> changes => Files.Select(file => $"{file.Key}: {file.Value}").ToList();

        /// <summary>What cannot be carried over, each with its remedy. While there is any, nothing is converted.</summary>
        public List<string> problems => stopping.ToList();

        /// <summary>What a person should look at afterwards.</summary>
        public List<string> notes => noted.ToList();

        internal ProjectFiles Project { get; }

        /// <summary>The whole plan as text.</summary>
        public override string ToString() => string.Join("\n", problems.Select(line => $"Problem: {line}").Concat(notes.Select(line => $"Note: {line}")).Concat(changes));

        internal void Stop(string problem) => stopping.Add(problem);

        internal void Note(string note) => noted.Add(note);

        /// <param name="path">Relative to the project.</param>
        /// <param name="before">Null for a new file.</param>
        /// <param name="after">If it is the same, nothing is written.</param>
        /// <param name="deeds">A word or two for each thing that has changed.</param>
        internal void Write(string path, string before, string after, IEnumerable<string> deeds)
        {
            if (before != after)
            {
                Files[path] = new FileChange { Before = before, After = after, Deeds = deeds.ToList() };
            }
        }

        internal sealed class FileChange
        {
            public string Before;
            public string After;
            public List<string> Deeds;

            public override string ToString() =>
                string.Join(", ", Deeds.GroupBy(deed => deed).Select(alike => alike.Count() > 1 ? $"{alike.Key} ({alike.Count()})" : alike.Key));
        }
    }
}

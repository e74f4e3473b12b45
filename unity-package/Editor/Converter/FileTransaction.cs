using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Wayfold.Unity.Editor
{
    /// <summary>Writes all the files of a plan, or none.</summary>
    internal static class FileTransaction
    {
        /// <summary>Refuses a plan that has problems, or that differs from one made now.</summary>
        public static void Check(WayfoldConversionPlan plan, WayfoldConversionPlan fresh)
        {
            bool IsSame(string path) => plan.Files.TryGetValue(path, out WayfoldConversionPlan.FileChange shown)
                && fresh.Files.TryGetValue(path, out WayfoldConversionPlan.FileChange now) && shown.Before == now.Before && shown.After == now.After;
            IEnumerable<string> faults = fresh.problems.Concat(plan.Files.Keys.Union(fresh.Files.Keys).Where(path => !IsSame(path))
                .Select(path => $"{path} has changed since the plan was made. Make a new one."));
            if (faults.FirstOrDefault() is string fault)
            {
                throw new InvalidOperationException($"Nothing was converted. {fault}");
            }
        }

        /// <summary>Returns the folder that holds the files as they were, relative to the project.</summary>
        public static string Write(WayfoldConversionPlan plan)
        {
            string backup = Enumerable.Range(1, int.MaxValue - 1).Select(count => $"WayfoldBackup/{count}").First(free => !Directory.Exists(ProjectFiles.Full(free)));
            var written = new List<string>();
            try
            {
                foreach (string path in plan.Files.Keys.Where(path => plan.Files[path].Before != null))
                {
                    ProjectFiles.Write($"{backup}/{path}", plan.Files[path].Before);
                }
                foreach (string path in plan.Files.Keys)
                {
                    written.Add(path);
                    ProjectFiles.Write(path, plan.Files[path].After);
                }
                plan.Bakes.Save();
                return backup;
            }
            catch (Exception fault) when (fault is IOException || fault is UnauthorizedAccessException)
            {
                foreach (string path in written.Where(path => ProjectFiles.Read(path) != plan.Files[path].Before))
                {
                    if (plan.Files[path].Before is string before)
                    {
                        ProjectFiles.Write(path, before);
                    }
                    else
                    {
                        File.Delete(ProjectFiles.Full(path));
                    }
                }
                throw new InvalidOperationException($"Nothing was converted. {fault.Message}", fault);
            }
        }
    }
}

using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using UnityEditor;

namespace Wayfold.Unity.Editor
{
    /// <summary>Plans an empty asset in place of each of Unity's navmeshes that is in use. It is baked after the scripts have compiled.</summary>
    internal sealed class DataConversion
    {
        /// <summary>The IDs of the one object in a file of Unity's navmesh data, as it usually is, and in one of a script's.</summary>
        private const long UsualID = 23800000, ScriptAssetID = 11400000;

        private readonly Dictionary<string, bool> isData = new Dictionary<string, bool>();
        private readonly Dictionary<string, string> newGuids = new Dictionary<string, string>();
        private readonly WayfoldConversionPlan plan;

        public DataConversion(WayfoldConversionPlan plan) => this.plan = plan;

        /// <summary>Whether it refers to one of Unity's navmeshes that has a file of its own, or had one.</summary>
        public bool IsOld(YamlReference reference) => reference.Guid != "" && (reference.ID == UsualID
            || (isData.TryGetValue(reference.Guid, out bool known) ? known
                : isData[reference.Guid] = IsData(AssetDatabase.GUIDToAssetPath(reference.Guid))));

        /// <summary>The value of a stored field that refers to the asset which takes the place of an old one.</summary>
        public string ReferenceFor(string oldGuid) => GuidFor(oldGuid) is string guid ? $"{{fileID: {ScriptAssetID}, guid: {guid}, type: 2}}" : "{fileID: 0}";

        /// <summary>The GUID of the asset that takes the place of an old one. Null if that is missing.</summary>
        public string GuidFor(string oldGuid)
        {
            if (!newGuids.TryGetValue(oldGuid, out string guid) && plan.Project.PathOf(oldGuid) is string oldPath)
            {
                // The same on every machine, so that two branches of a project convert alike.
                using var hash = MD5.Create();
                newGuids[oldGuid] = guid = string.Concat(hash.ComputeHash(Encoding.ASCII.GetBytes($"Wayfold {oldGuid}")).Select(part => part.ToString("x2")));
                if (plan.Project.PathOf(guid) == null)
                {
                    AddData(oldPath, guid);
                }
            }
            if (guid == null && AssetDatabase.GUIDToAssetPath(oldGuid) is string far && plan.Project.IsOutside(far))
            {
                plan.Stop($"The project uses the navmesh {far}, which is in a read-only package. Embed the package.");
            }
            return guid;
        }

        public static bool IsData(string path) => path != "" && AssetDatabase.GetMainAssetTypeAtPath(path)?.FullName == "UnityEngine.AI.NavMeshData";

        private void AddData(string oldPath, string guid)
        {
            string stem = $"{ProjectFiles.FolderOf(oldPath)}/Wayfold-{Path.GetFileNameWithoutExtension(oldPath)}";
            string path = Enumerable.Range(0, int.MaxValue).Select(count => count == 0 ? $"{stem}.asset" : $"{stem} {count}.asset")
                .First(free => !File.Exists(ProjectFiles.Full(free)));
            var data = new YamlObject { ID = ScriptAssetID };
            data.BecomeScript(new[]
            {
                ("m_ObjectHideFlags", "0"), ("m_GameObject", "{fileID: 0}"), ("m_Enabled", "1"), ("m_Script", plan.Project.ScriptOf(typeof(WayfoldNavMeshData))),
                ("m_Name", ""), ("m_Meshes", "[]"),
            });
            plan.Write(path, null, $"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n{data}", new[] { $"a new navmesh in place of {Path.GetFileName(oldPath)}" });
            plan.Write($"{path}.meta", null, $"fileFormatVersion: 2\nguid: {guid}\nNativeFormatImporter:\n  mainObjectFileID: {ScriptAssetID}\n", new[] { "its meta file" });
            plan.Bakes.Add(PendingBakes.Kind.Data, path, oldPath);
        }
    }
}

using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityDouble;
using UnityEditor;
using UnityEngine;

namespace Wayfold.Unity.Tests
{
    /// <summary>
    /// Opens the files of tests/unity/release. They hold every stored field of release 0.1.0 with a value other than its
    /// default, under that release's GUIDs. Never write them again.
    /// </summary>
    [EditMode]
    public sealed class ReleaseTests : Yard
    {
        static T Open<T>(string name, out string text) where T : UnityEngine.Object
        {
            text = File.ReadAllText(Path.Combine(Environment.GetEnvironmentVariable("WAYFOLD_REPOSITORY"), "tests/unity/release", name)).Replace("\r", "");
            Stored.Write($"Assets/{name}", text);
            return AssetDatabase.LoadAssetAtPath<T>($"Assets/{name}");
        }

        /// <summary>Fields may have been added since, and may have moved.</summary>
        static void AssertWhole(string stored, UnityEngine.Object[] opened, Func<UnityEngine.Object, long> idOf)
        {
            string[] documents = Regex.Split(stored, @"--- !u!114 [\s\S]*?m_Script.*\n").Skip(1).ToArray();
            Assert.AreEqual((documents.Length, ""), (opened.Length, string.Join(" ", Project.Dropped)));
            for (int index = 0; index < opened.Length; index++)
                Assert.AreEqual("", string.Join("\n", documents[index].Split('\n').Except(StoredText.Of(opened[index], idOf).Split('\n'))), opened[index].GetType().Name);
        }

        [Test]
        public void EveryComponentOpensWithEveryValue()
        {
            Component[] parts = Open<GameObject>("Components.prefab", out string text).GetComponents<Component>();
            Assert.Greater(parts.Length, 20);
            AssertWhole(text, parts.Skip(1).ToArray(), held => Array.IndexOf(parts, held) + 2);
            Assert.IsTrue(parts.OfType<WayfoldBakeModifier>().All(modifier => modifier.AffectsAgentType(5)) && parts.OfType<WayfoldLink>().Single().costModifier > 0);
        }

        [Test]
        public void SettingsOpenWithEveryValue()
        {
            var settings = Open<WayfoldSettings>("Settings.asset", out string text);
            AssertWhole(text, new[] { settings }, _ => 0);
        }

        [Test]
        public void ANavMeshOpensAndServes()
        {
            var data = Open<WayfoldNavMeshData>("NavMesh.asset", out string text);
            AssertWhole(text, new[] { data }, _ => 0);
            WayfoldSettings.current.agentTypes.Add(new WayfoldAgentType { id = 7, radius = 1 });
            WayfoldNavMesh.AddNavMeshData(data);
            Assert.IsTrue(WayfoldNavMesh.SamplePosition(At(6, 2), out WayfoldHit hit, 0.1f, ~0) && hit.mask == 1 << 5);
        }
    }
}

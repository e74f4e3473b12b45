using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using Wayfold.Unity.Editor;

namespace Wayfold.Unity.Tests
{
    /// <summary>Converts prefabs that Unity itself has written, and lets Unity read them back.</summary>
    [Category("Needs Unity's navigation")]
    public sealed class ConverterRoundTripTests : Yard
    {
        private const string Folder = "Assets/WayfoldConverterTest";

        [Test]
        public void AVariantKeepsItsOverrides()
        {
            AssetDatabase.CreateFolder("Assets", "WayfoldConverterTest");
            try
            {
                GameObject orc = Empty("Orc", Vector3.zero), crate = Empty("Crate", Vector3.zero);
                var agent = orc.AddComponent<NavMeshAgent>();
                (agent.speed, agent.areaMask) = (6, ~4);
                crate.transform.SetParent(orc.transform);
                crate.AddComponent<NavMeshObstacle>().size = new Vector3(1, 2, 3);
                var chief = (GameObject)PrefabUtility.InstantiatePrefab(PrefabUtility.SaveAsPrefabAsset(orc, $"{Folder}/Orc.prefab"));
                chief.transform.SetParent(Level.transform);
                chief.GetComponent<NavMeshAgent>().avoidancePriority = 7;
                chief.GetComponentsInChildren<NavMeshObstacle>(true)[0].size = new Vector3(5, 2, 3);
                System.Array.ForEach(chief.GetComponentsInChildren<Behaviour>(true), PrefabUtility.RecordPrefabInstancePropertyModifications);
                PrefabUtility.SaveAsPrefabAsset(chief, $"{Folder}/Chief.prefab");

                // Only this folder is written, since the tests may be running in someone's game.
                WayfoldConversionPlan plan = WayfoldConverter.Plan();
                foreach (string path in plan.Files.Keys.Where(path => path.StartsWith(Folder, System.StringComparison.Ordinal)))
                {
                    ProjectFiles.Write(path, plan.Files[path].After);
                }
                AssetDatabase.Refresh();

                var converted = AssetDatabase.LoadAssetAtPath<GameObject>($"{Folder}/Chief.prefab");
                var walker = converted.GetComponent<WayfoldAgent>();
                Assert.AreEqual((6f, ~4, 7), (walker.speed, walker.areaMask, walker.avoidancePriority));
                Assert.AreEqual(new Vector3(5, 2, 3), converted.GetComponentsInChildren<WayfoldObstacle>(true)[0].size);
                Assert.IsFalse(converted.TryGetComponent(out NavMeshAgent _));
            }
            finally
            {
                AssetDatabase.DeleteAsset(Folder);
            }
        }
    }
}

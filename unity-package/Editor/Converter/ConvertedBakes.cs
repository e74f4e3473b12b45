#if WAYFOLD_UNITY_NAVIGATION
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;
using Wayfold.Core;

namespace Wayfold.Unity.Editor
{
    /// <summary>Fills the navmesh assets of a conversion. Only a scene that gets a surface is saved.</summary>
    internal sealed class ConvertedBakes
    {
        /// <summary>Bits of an object's static flags. Newer editors deprecate their names, but keep them in scenes.</summary>
        private const int NavigationStatic = 8, OffMeshLinkGeneration = 32;

        private readonly List<string> notes = new List<string>();
        private readonly HashSet<string> empty = new HashSet<string>();

        /// <summary>Returns what a person should look at.</summary>
        public List<string> Run(PendingBakes pending)
        {
            empty.UnionWith(pending.Of(PendingBakes.Kind.Data).Select(data => data.Path));

            // A prefab's own navmesh is baked from the prefab alone, before a scene can bake it with what lies round an instance.
            foreach ((string path, _) in pending.Of(PendingBakes.Kind.Prefab).OrderBy(prefab => AssetDatabase.GetDependencies(prefab.Path, true).Length))
            {
                GameObject root = PrefabUtility.LoadPrefabContents(path);
                try
                {
                    BakeSurfaces(new[] { root });
                }
                finally
                {
                    PrefabUtility.UnloadPrefabContents(root);
                }
            }
            foreach ((string path, string dataGuid) in pending.Of(PendingBakes.Kind.SceneWithoutSurface))
            {
                AddSurface(EditorSceneManager.OpenScene(path), AssetDatabase.GUIDToAssetPath(dataGuid));
            }
            foreach ((string path, _) in pending.Of(PendingBakes.Kind.Scene).Where(_ => empty.Count > 0))
            {
                BakeSurfaces(EditorSceneManager.OpenScene(path).GetRootGameObjects());
            }

            EditorSceneManager.NewScene(NewSceneSetup.EmptyScene);
            foreach ((string path, string oldPath) in pending.Of(PendingBakes.Kind.Data))
            {
                CompareOrImport(path, oldPath);
            }
            return notes;
        }

        private void BakeSurfaces(GameObject[] roots)
        {
            foreach (WayfoldSurface surface in roots.SelectMany(root => root.GetComponentsInChildren<WayfoldSurface>(true)))
            {
                WayfoldNavMeshData data = surface.navMeshData;
                string path = data != null ? AssetDatabase.GetAssetPath(data) : "";
                if (empty.Contains(path) && surface.gameObject.activeInHierarchy && surface.UpdateNavMesh(data).Wait())
                {
                    empty.Remove(path);
                    Save(data);
                }
            }
        }

        private void CompareOrImport(string path, string oldPath)
        {
            var old = AssetDatabase.LoadAssetAtPath<NavMeshData>(oldPath);
            var data = AssetDatabase.LoadAssetAtPath<WayfoldNavMeshData>(path);
            if (old == null || data == null)
            {
                notes.Add($"{path} could not be checked against {oldPath}, since one of them could not be loaded.");
                return;
            }
            NavMeshDataInstance instance = NavMesh.AddNavMeshData(old, Vector3.zero, Quaternion.identity);
            NavMeshTriangulation triangles = NavMesh.CalculateTriangulation();
            instance.Remove();
            if (empty.Contains(path))
            {
                Import(data, old, triangles, $"No surface could bake {path}");
                return;
            }

            // Two bakers round edges differently, but by less than this.
            const float LeastShare = 0.75f;
            Vector3 Corner(int index) => triangles.vertices[triangles.indices[index]];
            double before = Enumerable.Range(0, triangles.areas.Length).Select(index => 3 * index)
                .Sum(first => Mathf.Abs(Vector3.Cross(Corner(first + 1) - Corner(first), Corner(first + 2) - Corner(first)).y) / 2.0);
            using Navmesh baked = Navmesh.FromBytes(data.Meshes[0].bytes);
            NavmeshInfo info = baked.GetInfo();
            if (info.WalkableArea >= LeastShare * before)
            {
                return;
            }

            // Within the same outline, what is missing may only be the ground that Unity bakes inside solid objects.
            string cause = $"A bake of {path} gave {info.WalkableArea:F0} square metres in place of {before:F0}";
            Vector3 oldSpan = triangles.vertices.Aggregate(Vector3.Max) - triangles.vertices.Aggregate(Vector3.Min), span = (Vector3)info.Bounds.Max - (Vector3)info.Bounds.Min;
            if (span.x * span.z < LeastShare * oldSpan.x * oldSpan.z)
            {
                Import(data, old, triangles, cause);
            }
            else
            {
                notes.Add($"{cause}. If {oldPath} was baked with other scenes or objects present, bake it so again.");
            }
        }

        /// <summary>Takes the polygons of a navmesh that no surface could bake whole.</summary>
        private void Import(WayfoldNavMeshData data, NavMeshData old, NavMeshTriangulation triangles, string cause)
        {
            string oldPath = AssetDatabase.GetAssetPath(old);
            using var stored = new SerializedObject(old);
            int id = stored.FindProperty("m_AgentTypeID")?.intValue ?? 0;
            WayfoldBuildSettings type = WayfoldNavMesh.GetSettingsByID(id);
            ImportSettings settings = ImportSettings.Default;
            (settings.AgentRadius, settings.AgentHeight, settings.StepHeight) = (type.agentRadius, type.agentHeight, type.agentClimb);
            try
            {
                int[] sizes = Array.ConvertAll(triangles.areas, _ => 3);
                using Navmesh mesh = Navmesh.Import(triangles.vertices.AsVec3(), triangles.indices, sizes, Array.ConvertAll(triangles.areas, area => (byte)area), settings);
                data.Fill(new List<BakedMesh> { new BakedMesh { agentTypeID = id, bytes = mesh.ToBytes() } }, old.sourceBounds);
                (data.position, data.rotation) = (old.position, old.rotation);
                Save(data);
                notes.Add($"{cause}, so it has the polygons of {oldPath}, without their detailed heights and generated links. Bake it if it needs those.");
            }
            catch (WayfoldException refusal)
            {
                notes.Add($"{cause}, and {oldPath} could not be imported: {refusal.Message}");
            }
        }

        private static void Save(WayfoldNavMeshData data)
        {
            data.name = System.IO.Path.GetFileNameWithoutExtension(AssetDatabase.GetAssetPath(data));
            EditorUtility.SetDirty(data);
            AssetDatabase.SaveAssetIfDirty(data);
        }

        /// <summary>For a scene that the Navigation window baked. What was Navigation Static gets a modifier with its area.</summary>
        private void AddSurface(Scene scene, string dataPath)
        {
            const string Name = "Wayfold Surface";
            GameObject[] roots = scene.GetRootGameObjects();
            if (roots.Any(root => root.name == Name && root.TryGetComponent(out WayfoldSurface _)))
            {
                BakeSurfaces(roots);
                return;
            }
            var surface = new GameObject(Name).AddComponent<WayfoldSurface>();
            ReadBakeTab(scene.path, surface);
            foreach (GameObject member in roots.SelectMany(root => root.GetComponentsInChildren<Transform>(true)).Select(member => member.gameObject))
            {
                int flags = (int)GameObjectUtility.GetStaticEditorFlags(member);
                if ((flags & NavigationStatic) != 0 && !member.TryGetComponent(out WayfoldModifier _)
                    && (member.TryGetComponent(out MeshRenderer _) || member.TryGetComponent(out Terrain _)))
                {
                    using var stored = new SerializedObject(member);
                    var modifier = member.AddComponent<WayfoldModifier>();
                    modifier.area = stored.FindProperty("m_NavMeshLayer")?.intValue ?? 0;
                    (modifier.overrideArea, modifier.applyToChildren) = (modifier.area != 0, false);
                    modifier.overrideGenerateLinks = modifier.generateLinks = (flags & OffMeshLinkGeneration) != 0;
                }
            }
            surface.navMeshData = AssetDatabase.LoadAssetAtPath<WayfoldNavMeshData>(dataPath);
            BakeSurfaces(new[] { surface.gameObject });
            if (surface.navMeshData == null)
            {
                notes.Add($"The navmesh asset of {scene.path} was missing. Press Bake on its \"{Name}\".");
            }
            if (!EditorSceneManager.SaveScene(scene))
            {
                throw new InvalidOperationException($"{scene.path} could not be saved with its new surface.");
            }
        }

        private static void ReadBakeTab(string scenePath, WayfoldSurface surface)
        {
            string tab = new YamlFile(ProjectFiles.Read(scenePath)).Objects.Find(stored => stored.ClassID == YamlObject.NavMeshSettings)?.Body ?? "";
            float Read(string key, float usual) =>
                float.TryParse(Regex.Match(tab, $@"\s{key}: (\S+)").Groups[1].Value, NumberStyles.Float, CultureInfo.InvariantCulture, out float value) ? value : usual;

            (surface.agentTypeID, surface.collectObjects) = (0, WayfoldCollectObjects.MarkedWithModifier);
            surface.OverrideAgentSize(new WayfoldAgentType
            {
                radius = Read("agentRadius", 0.5f), height = Read("agentHeight", 2), climb = Read("agentClimb", 0.4f), slope = Read("agentSlope", 45),
            });
            (surface.dropHeight, surface.jumpDistance, surface.minRegionArea) = (Read("ledgeDropHeight", 0), Read("maxJumpAcrossDistance", 0), Read("minRegionArea", 2));
            (surface.overrideVoxelSize, surface.voxelSize) = (Read("manualCellSize", 0) != 0, Read("cellSize", surface.voxelSize));
            (surface.overrideTileSize, surface.tileSize) = (Read("manualTileSize", 0) != 0, (int)Read("tileSize", surface.tileSize));
        }
    }
}
#endif

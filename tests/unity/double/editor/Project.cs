using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using UnityEngine;
using UnityEngine.AI;
using Map = System.Collections.Generic.Dictionary<string, object>;
using Object = UnityEngine.Object;

namespace UnityDouble
{
    /// <summary>Loads scenes, prefabs and assets from a project's folder, with variants, nested prefabs and overrides. Only tests name it.</summary>
    public static class Project
    {
        /// <summary>Holds the read-only packages, whose assets have paths under Packages.</summary>
        public const string PackageCache = "Library/PackageCache";

        const string PackagePath = "Packages/com.wayfold.navigation";

        /// <summary>The project's own scripts as they were last compiled. Each is found by the name of its file.</summary>
        public static Assembly Scripts;

        /// <summary>Stored fields that their objects do not have, which Unity drops.</summary>
        public static readonly SortedSet<string> Dropped = new SortedSet<string>();

        internal static readonly Dictionary<string, GameObject[]> savedScenes = new Dictionary<string, GameObject[]>();

        static readonly Dictionary<string, string> NavigationScripts = new Dictionary<string, string>
        {
            ["7a5ac11cc976e418e8d13136b07e1f52"] = "NavMeshSurface", ["6eeb5dc026fdf4b488bc7ae0138ab719"] = "NavMeshLink",
            ["1e3fdca004f2d45fe8abbed571a8abd5"] = "NavMeshModifier", ["35e95dc5ff2b64380880dd7ac5922847"] = "NavMeshModifierVolume",
        };

        static readonly Dictionary<int, string> Classes = new Dictionary<int, string>
        {
            [4] = "Transform", [23] = "MeshRenderer", [33] = "MeshFilter", [65] = "BoxCollider", [74] = "AnimationClip",
            [191] = "AI.OffMeshLink", [195] = "AI.NavMeshAgent", [208] = "AI.NavMeshObstacle", [238] = "AI.NavMeshData",
        };

        static readonly string[] Bookkeeping =
            "serializedVersion m_ObjectHideFlags m_CorrespondingSourceObject m_PrefabInstance m_PrefabAsset m_GameObject m_EditorHideFlags m_Script m_Name m_EditorClassIdentifier".Split(' ');

        static readonly Dictionary<string, string> package = GuidsIn(Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "../package"), PackagePath);
        static readonly Dictionary<string, Dictionary<long, Object>> assets = new Dictionary<string, Dictionary<long, Object>>();
        static Dictionary<string, string> own = new Dictionary<string, string>(), cached = new Dictionary<string, string>();

        public static string Root => Path.GetDirectoryName(Application.dataPath);

        /// <summary>Each path by its GUID.</summary>
        internal static IEnumerable<KeyValuePair<string, string>> Paths => package.Concat(own).Concat(cached);

        /// <summary>Starts on an empty folder.</summary>
        public static void Clear()
        {
            if (Directory.Exists(Root)) Directory.Delete(Root, true);
            Scripts = null;
            Dropped.Clear();
            savedScenes.Clear();
            Refresh();
        }

        /// <summary>Forgets what was loaded from files, so that it is read again.</summary>
        public static void Refresh()
        {
            foreach (string path in assets.Keys) Engine.Assets.Remove(path);
            assets.Clear();
            (own, cached) = (GuidsIn(Application.dataPath, "Assets"), GuidsIn(Path.Combine(Root, PackageCache), "Packages"));
        }

        /// <summary>Null unless the file is an asset in Unity's text format.</summary>
        internal static Type MainTypeAt(string path)
        {
            string file = Path.Combine(Root, UnityEditor.FileUtil.GetPhysicalPath(path));
            return path.EndsWith(".asset") && File.Exists(file)
                ? Yaml.Read(File.ReadAllText(file)).Select(one => TypeOf(one.classID, one.fields.GetValueOrDefault("m_Script"))).FirstOrDefault()
                : null;
        }

        /// <summary>A binary file lists the GUIDs of the files that it uses, with the two digits of each byte swapped.</summary>
        internal static IEnumerable<string> UsedByBinary(string path)
        {
            string file = Path.Combine(Root, path);
            string digits = File.Exists(file) ? string.Concat(File.ReadAllBytes(file).Select(part => $"{part & 15:x}{part >> 4:x}")) : "";
            return Paths.Where(pair => digits.Contains(pair.Key)).Select(pair => pair.Value);
        }

        static Dictionary<string, string> GuidsIn(string folder, string name) => (Directory.Exists(folder) ? Directory.GetFiles(folder, "*.meta", SearchOption.AllDirectories) : new string[0]).ToDictionary(
            meta => Regex.Match(File.ReadAllText(meta), @"guid: (\w+)").Groups[1].Value, meta => name + Path.ChangeExtension(meta.Substring(folder.Length), null).Replace('\\', '/'));

        internal static Dictionary<long, Object> LoadAsset(string path)
        {
            if (assets.TryGetValue(path, out var objects)) return objects;
            Load(path, assets[path] = objects = new Dictionary<long, Object>());
            Object main = Engine.Assets[path] = RootsOf(objects).FirstOrDefault() ?? objects.Values.First();
            main.isAsset = true;
            return objects;
        }

        internal static GameObject[] RootsOf(Dictionary<long, Object> objects) =>
            objects.Values.OfType<GameObject>().Where(member => member != null && member.transform.parent == null).Distinct().ToArray();

        internal static Dictionary<long, Object> Load(string path, Dictionary<long, Object> objects = null)
        {
            objects ??= new Dictionary<long, Object>();
            var all = Yaml.Read(File.ReadAllText(Path.Combine(Root, path))).ToList();
            if (all.Select(one => one.id).Distinct().Count() < all.Count) throw new UnityException($"{path} has two objects with one ID.");
            var stored = all.Where(one => !one.isStripped).ToList();
            var instances = stored.Where(one => one.classID == 1001).ToDictionary(one => one.id, one => Load(own[GuidOf(one.fields["m_SourcePrefab"])]));
            foreach (var (instance, parts) in instances)
                foreach (var (id, part) in parts) objects[(instance ^ id) & long.MaxValue] = part;

            // A stripped object of another class than its source stands for nothing.
            foreach (var one in all.Where(one => one.isStripped))
                if (instances[IdOf(one.fields["m_PrefabInstance"])].TryGetValue(IdOf(one.fields["m_CorrespondingSourceObject"]), out Object part)
                    && (part is GameObject || part.GetType() == TypeOf(one.classID, one.fields.GetValueOrDefault("m_Script")))) objects[one.id] = part;

            foreach (var one in stored.Where(one => one.classID == 1)) objects[one.id] = new GameObject("", false);
            foreach (var (classID, id, _, name, fields) in stored)
            {
                if (!(TypeOf(classID, fields.GetValueOrDefault("m_Script")) is Type type)) continue;
                if (name != (classID == 114 ? "MonoBehaviour" : type.Name)) throw new UnityException($"{path} has a {name} of class {classID}.");
                var owner = (GameObject)objects.GetValueOrDefault(IdOf(fields.GetValueOrDefault("m_GameObject")));
                objects[id] = !type.IsSubclassOf(typeof(Component)) ? Engine.Construct(type) : type == typeof(Transform) ? owner.transform : owner.Attach(type);
            }

            object Resolve(object value) => value is List<object> list ? list.ConvertAll(Resolve)
                : !(value is Map map) ? value
                : !map.ContainsKey("fileID") ? map.ToDictionary(field => field.Key, field => Resolve(field.Value))
                : (object)Find(map, objects);

            foreach (var (classID, id, _, _, fields) in stored)
            {
                if (classID == 1001) Modify(instances[id], (Map)fields["m_Modification"], Resolve, path);
                else if (objects.TryGetValue(id, out Object made)) Fill(made, fields, Resolve, all.Select(one => one.id), path);
            }
            return objects;
        }

        static long IdOf(object reference) => reference is Map map ? long.Parse((string)map["fileID"]) : 0;

        static string GuidOf(object reference) => (string)(reference as Map)?.GetValueOrDefault("guid") ?? "";

        static Object Find(Map reference, Dictionary<long, Object> local)
        {
            const long Cube = 10202;
            if (GuidOf(reference) == "") return local.GetValueOrDefault(IdOf(reference));
            if (GuidOf(reference) == "0000000000000000e000000000000000" && IdOf(reference) == Cube) return Mesh.Box(Vector3.one);
            bool isLoadable = own.TryGetValue(GuidOf(reference), out string path) && (path.EndsWith(".prefab") || path.EndsWith(".asset") || path.EndsWith(".anim"));
            return isLoadable ? LoadAsset(path).GetValueOrDefault(IdOf(reference)) : null;
        }

        /// <summary>Null for a class that the double lacks, and for a missing script.</summary>
        static Type TypeOf(int classID, object script)
        {
            if (classID != 114) return Classes.TryGetValue(classID, out string name) ? typeof(Object).Assembly.GetType($"UnityEngine.{name}") : null;
            string guid = GuidOf(script);
            if (NavigationScripts.TryGetValue(guid, out string known)) return Type.GetType($"Unity.AI.Navigation.{known}, Packages");
            if (package.TryGetValue(guid, out string path)) return Type.GetType($"Wayfold.Unity.{Path.GetFileNameWithoutExtension(path)}, Wayfold.Unity");
            return own.TryGetValue(guid, out path) ? Scripts?.GetType($"Game.{Path.GetFileNameWithoutExtension(path)}") : null;
        }

        static void Fill(Object made, Map fields, Func<object, object> resolve, IEnumerable<long> ids, string path)
        {
            if (!(made is Component) && fields.TryGetValue("m_Name", out object name)) made.name = (string)name;
            if (made is AnimationClip clip) FillClip(clip, fields);
            else if (made is NavMeshData data)
            {
                var box = new GameObject("", false).transform;
                StoredFields.Set(box, "m_LocalPosition", ((Map)fields["m_SourceBounds"])["m_Center"]);
                StoredFields.Set(box, "m_LocalScale", ((Map)fields["m_SourceBounds"])["m_Extent"]);
                data.sourceBounds = new Bounds(box.localPosition, 2 * box.localScale);
            }
            foreach (var (key, value) in fields.Where(field => !Bookkeeping.Contains(field.Key)))
            {
                if (key == "m_Father") Adopt((Transform)resolve(value), (Transform)made);
                else if (key == "m_Component") RequireAll(((List<object>)value).Select(item => IdOf(((Map)item).Values.Single())), ids, path);
                else if (made is ScriptableObject && key == "m_Enabled") continue;
                else if (!StoredFields.Set(made, key, resolve(value)) && (made is MonoBehaviour || made is ScriptableObject)) Dropped.Add($"{made.GetType().Name}.{key}");
            }
        }

        static void RequireAll(IEnumerable<long> listed, IEnumerable<long> present, string path)
        {
            if (listed.Except(present).Any()) Debug.LogError($"{path} lists a component that it does not hold.");
        }

        static void Adopt(Transform parent, Transform child)
        {
            child.above = parent;
            parent?.children.Add(child);
        }

        static void FillClip(AnimationClip clip, Map fields)
        {
            float Number(object text) => float.Parse((string)text, CultureInfo.InvariantCulture);
            foreach (Map curve in (List<object>)fields["m_FloatCurves"])
            {
                var key = (Map)((List<object>)((Map)curve["curve"])["m_Curve"])[0];
                clip.curves.Add((TypeOf(int.Parse((string)curve["classID"]), curve["script"]), (string)curve["attribute"], Number(key["value"]), Number(key["outSlope"])));
            }
            foreach (Map binding in (List<object>)((Map)fields["m_ClipBindingConstant"])["genericBindings"])
                clip.bindings.Add((TypeOf(int.Parse((string)binding["typeID"]), binding["script"]), uint.Parse((string)binding["attribute"])));
        }

        static void Modify(Dictionary<long, Object> parts, Map modification, Func<object, object> resolve, string path)
        {
            Adopt((Transform)resolve(modification["m_TransformParent"]), RootsOf(parts).Single().transform);
            foreach (Map change in (List<object>)modification["m_Modifications"])
            {
                if (!parts.TryGetValue(IdOf(change["target"]), out Object part) || part.destroyed) continue;
                object value = IdOf(change["objectReference"]) != 0 ? resolve(change["objectReference"]) : change["value"];
                if (!StoredFields.Set(part, (string)change["propertyPath"], value) && part is MonoBehaviour) Dropped.Add($"{part.GetType().Name}.{change["propertyPath"]}");
            }
            foreach (object removed in (List<object>)modification["m_RemovedComponents"])
            {
                var part = (Component)parts[IdOf(removed)];
                part.owner.components.Remove(part);
                part.destroyed = true;
            }
            if (modification.GetValueOrDefault("m_AddedComponents") is object added && ((List<object>)added).Cast<Map>().Any(one => resolve(one["addedObject"]) == null))
                Debug.LogError($"{path} adds a component that it does not hold.");
        }
    }
}

using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityDouble;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.TestTools;
using Wayfold.Unity.Editor;
using static Wayfold.Unity.Tests.Stored;

namespace Wayfold.Unity.Tests
{
    /// <summary>Converts projects on disk, which the double loads before and after.</summary>
    [EditMode]
    public sealed class ConverterTests : Yard
    {
        const string Orc = "Assets/Orc.prefab", Chief = "Assets/Chief.prefab", Camp = "Assets/Camp.prefab", Scene = "Assets/Scenes/Level.unity", Clip = "Assets/Rage.anim";
        const string Presets = "ProjectSettings/PresetManager.asset";
        const string Far = Project.PackageCache + "/far";
        const long Legs = 3141592653589793238, Variant = 2718281828459045235, Tent = -1414213562373095048;
        const int Ogre = -1372625422;

        const string AgentFields = "m_Enabled: 1;m_AgentTypeID: 0;m_Radius: 0.45;m_Speed: 6.25;m_Acceleration: 11;avoidancePriority: 7;m_AngularSpeed: 300;m_StoppingDistance: 0.125;"
            + "m_AutoTraverseOffMeshLink: 0;m_AutoBraking: 0;m_AutoRepath: 0;m_Height: 1.8;m_BaseOffset: 0.1;m_WalkableMask: 4294967263;m_ObstacleAvoidanceType: 2";

        const string SurfaceFields = "m_CollectObjects: 0;m_Size: {x: 9, y: 8, z: 7};m_Center: {x: 1, y: 2, z: 3};m_LayerMask:;  serializedVersion: 2;  m_Bits: 4294967287;m_UseGeometry: 0;"
            + "m_DefaultArea: 0;m_GenerateLinks: 0;m_IgnoreNavMeshAgent: 1;m_IgnoreNavMeshObstacle: 1;m_OverrideTileSize: 1;m_TileSize: 64;m_OverrideVoxelSize: 0;"
            + "m_VoxelSize: 0.16666667;m_MinRegionArea: 3;m_BuildHeightMesh: 1";

        static readonly Assembly Unported = Assembly.Load("Unported"), Ported = typeof(ConverterTests).Assembly;

        static string OldAgent(long id, long owner) => Part(195, "NavMeshAgent", id, owner, AgentFields);

        static string OldData(string path, long id = 23800000)
        {
            WriteAsset(path, Document(238, id, "NavMeshData", "m_Name: Old;m_SourceBounds:;  m_Center: {x: 0, y: 1, z: 200};  m_Extent: {x: 5, y: 1, z: 5};m_AgentTypeID: 0"));
            return In(path, id, 2);
        }

        static string Call(long target, string type, string method, int mode) => $";    - m_Target: {{fileID: {target}}};      m_TargetAssemblyTypeName: {type};      m_MethodName: {method}"
            + $";      m_Mode: {mode};      m_Arguments:;        m_ObjectArgumentAssemblyTypeName: UnityEngine.Object, UnityEngine;        m_FloatArgument: 9.5;      m_CallState: 2";

        static string Curve(int classID, string attribute, string script = "{fileID: 0}") => ";- serializedVersion: 2;  curve:;    serializedVersion: 2;    m_Curve:;    - serializedVersion: 3"
            + $";      time: 0;      value: 1.5;      inSlope: Infinity;      outSlope: 0.25;    m_PreInfinity: 2;  attribute: {attribute};  path: ;  classID: {classID};  script: {script}";

        static void WriteClip(params (int classID, string attribute)[] curves) => WriteAsset(Clip, Document(74, 7400000, "AnimationClip",
            $"m_Name: Rage;m_FloatCurves:{string.Concat(curves.Select(curve => Curve(curve.classID, curve.attribute)))};m_ClipBindingConstant:;  genericBindings:"
            + string.Concat(curves.Select(curve => $";  - serializedVersion: 2;    path: 0;    attribute: {(uint)Animator.StringToHash(curve.attribute)};    script: {{fileID: 0}};    typeID: {curve.classID}"))
            + $";  pptrCurveMapping: [];m_EditorCurves:{string.Concat(curves.Select(curve => Curve(curve.classID, curve.attribute)))}"));

        /// <summary>An orc, a variant of it, a camp that holds both, and a scene with all three.</summary>
        static void WriteGame()
        {
            foreach (string script in new[] { "Director", "ClickToMove" }) Write($"Assets/{script}.cs", "using UnityEngine.AI;\nclass Unit { NavMeshAgent agent; }\n");
            string director = GuidOf("Assets/Director.cs");
            WriteAsset(Orc, Object(10, "Orc", "0 0 0", 0, "", Legs, 13, 14), OldAgent(Legs, 10), Script(GuidOf("Assets/ClickToMove.cs"), 14, 10), Part(208, "NavMeshObstacle", 13, 10,
                "m_Enabled: 0;serializedVersion: 3;m_Shape: 0;m_Extents: {x: 0.35, y: 1.1, z: 0.35};m_MoveThreshold: 0.2;m_Carve: 1;m_CarveOnlyStationary: 0;m_Center: {x: 0, y: 1, z: 0};m_TimeToStationary: 2"));
            WriteAsset(Chief, Instance(Variant, Orc, 0, null, (10, "m_Name", "Chief"), (Legs, "m_Speed", "2"), (Legs, "avoidancePriority", "3"), (Legs, "m_AgentTypeID", $"{Ogre}"),
                (13, "m_Extents.y", "2.5"), (13, "m_Shape", "1")));
            long chiefLegs = Nested(Variant, Legs);
            WriteAsset(Camp, Object(20, "Camp", "-10 0 10", 0, "", 22, 23, 24),
                Instance(Tent, Chief, 21, null, (chiefLegs, "m_WalkableMask", "2147483649"), (chiefLegs, "m_Acceleration", "1e-05")),
                Instance(30, Orc, 21, $"  m_RemovedComponents:;  - {In(Orc, 13)}", (11, "m_LocalPosition.x", "4"), (Legs, "m_Enabled", "0")),
                Stripped(195, "NavMeshAgent", Nested(Tent, chiefLegs), Tent, In(Chief, chiefLegs)),
                Script(director, 22, 20, $"hero: {{fileID: {Nested(Tent, chiefLegs)}}};quality: 3"),
                Script(Link, 23, 20, "m_SerializedVersion: 1;m_AgentTypeID: 0;m_StartPoint: {x: 1, y: 0, z: 0};m_EndPoint: {x: 2, y: 0, z: 0};m_StartTransform: {fileID: 21};"
                    + "m_EndTransform: {fileID: 0};m_Activated: 0;m_Width: 1.5;m_CostModifier: 4;m_IsOverridingCost: 0;m_Bidirectional: 0;m_AutoUpdatePosition: 1;m_Area: 2"),
                Script(Volume, 24, 20, "m_Size: {x: 1, y: 2, z: 3};m_Center: {x: 0, y: 0, z: 4};m_Area: 5;m_AffectedAgents: ffffffff"));
            WriteAsset(Scene, Cube(100, "-12 -0.5 0", "20 1 40"), Cube(110, "12 -0.5 0", "20 1 40", 0, "", 115),
                Script(Modifier, 115, 110, "m_OverrideArea: 1;m_Area: 5;m_OverrideGenerateLinks: 1;m_GenerateLinks: 1;m_IgnoreFromBuild: 0;m_ApplyToChildren: 0;m_AffectedAgents: f2652fae"),
                Object(120, "Navigation", "0 0 0", 0, "", 122, 123, 124, 125, 126, 127),
                Script(Stored.Surface, 122, 120, $"m_AgentTypeID: 0;{SurfaceFields};m_NavMeshData: {OldData("Assets/Scenes/Men.asset")}"),
                Script(Stored.Surface, 123, 120, $"m_AgentTypeID: {Ogre};{SurfaceFields};m_NavMeshData: {OldData("Assets/Scenes/Ogres.asset")}"),
                Script(Link, 124, 120, "m_AgentTypeID: 0;m_StartPoint: {x: -3, y: 0, z: 0};m_EndPoint: {x: 3, y: 0, z: 0};m_Width: 0;m_CostModifier: 3;m_Bidirectional: 1;m_AutoUpdatePosition: 0;m_Area: 0"),
                Part(191, "OffMeshLink", 125, 120, "m_Enabled: 1;serializedVersion: 3;m_AreaIndex: 2;m_AgentTypeID: 0;m_Start: {fileID: 101};m_End: {fileID: 0};m_CostOverride: 6;"
                    + "m_BiDirectional: 0;m_Activated: 1;m_AutoUpdatePositions: 1"),
                Script(director, 126, 120, $"hero: {{fileID: 201}};prefab: {In(Chief, chiefLegs)};squad:;- {{fileID: 301}};- {{fileID: 0}};- {{fileID: 201}};toggled: {{fileID: 302}};"
                    + $"spare: {OldData("Assets/Spare.asset")};alarm:;  m_PersistentCalls:;    m_Calls:{Call(201, "UnityEngine.AI.NavMeshAgent, UnityEngine", "set_speed", 4)}"
                    + Call(122, "Unity.AI.Navigation.NavMeshSurface,\n          Unity.AI.Navigation", "BuildNavMesh", 1)),
                Script(Link, 127, 120, "m_SerializedVersion: 1;m_CostModifier: 2;m_IsOverridingCost: 1;m_Activated: 0;m_StartPoint: {x: 0, y: 0, z: 1};m_EndPoint: {x: 0, y: 0, z: 2}"),
                Instance(200, Orc, 0, null, (10, "m_Name", "Hero"), (11, "m_LocalPosition.x", "-10"), (Legs, "m_AutoTraverseOffMeshLink", "1"), (Legs, "m_WalkableMask", "4294967295")),
                Stripped(195, "NavMeshAgent", 201, 200, In(Orc, Legs)),
                Instance(300, Camp, 0, null, (Nested(Tent, chiefLegs), "m_Height", "3.25"), (23, "m_IsOverridingCost", "1"), (22, "toggled", "{fileID: 201}"),
                    (24, "m_Size.x", "6"), (24, "m_AffectedAgents.Array.data[0]", $"{Ogre}")),
                Stripped(195, "NavMeshAgent", 301, 300, In(Camp, Nested(Tent, chiefLegs))),
                Stripped(114, "MonoBehaviour", 302, 300, In(Camp, 23), $"m_GameObject: {{fileID: 0}};m_Enabled: 1;m_Script: {{fileID: 11500000, guid: {Link}, type: 3}};m_Name: "));
            WriteClip((195, "m_Speed"), (208, "m_Extents.x"), (208, "m_Enabled"), (4, "m_LocalPosition.y"));
        }

        static string Describe(object value) => value switch
        {
            null => "null",
            Component part => $"{part.name}/{Array.IndexOf(part.GetComponents<Component>(), part)}",
            UnityEngine.Object _ => "an asset",
            IList list => $"[{string.Join(" ", list.Cast<object>().Select(Describe))}]",
            Enum choice => choice.ToString("D"),
            LayerMask mask => $"{mask.value}",
            Vector3 vector => $"{vector.x:R} {vector.y:R} {vector.z:R}",
            float number => $"{number:R}",
            _ => $"{value}",
        };

        /// <summary>The components of every file, with the clip applied to the first.</summary>
        static Behaviour[] LoadAll(Assembly scripts)
        {
            Project.Scripts = scripts;
            Project.Refresh();
            Engine.Roots.Clear();
            EditorSceneManager.OpenScene(Scene);
            GameObject[] prefabs = new[] { Orc, Chief, Camp }.Select(AssetDatabase.LoadAssetAtPath<GameObject>).ToArray();
            GameObject animated = PrefabUtility.LoadPrefabContents(Orc);
            AssetDatabase.LoadAssetAtPath<AnimationClip>(Clip).SampleAnimation(animated, 2);
            return prefabs.Prepend(animated).Concat(Engine.Roots).SelectMany(root => root.GetComponentsInChildren<Behaviour>(true)).ToArray();
        }

        static object Get(object part, string name)
        {
            const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            return part.GetType().GetProperty(name, Any) is PropertyInfo property ? property.GetValue(part) : part.GetType().GetField(name).GetValue(part);
        }

        /// <summary>All that can be set on one of Unity's components or stored in a script, besides the state of a running agent.</summary>
        static IEnumerable<string> SettingsOf(Type type) => type.Namespace == "Game"
            ? type.GetFields().Where(field => field.DeclaringType == type && field.Name != "alarm").Select(field => field.Name)
            : type.GetProperties(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly).Where(property => property.CanWrite)
                .Select(property => property.Name).Except("destination velocity nextPosition path walkableMask Extents".Split(' ')).Append("enabled");

        static List<string> Convert()
        {
            WayfoldConversionPlan plan = WayfoldConverter.Plan();
            Assert.AreEqual("", string.Join("\n", plan.problems));
            WayfoldConverter.Convert(plan);
            Project.Scripts = Ported;
            Session.ReloadScripts();
            if (File.Exists(Full("Assets/Spare.asset"))) LogAssert.Expect(LogType.Warning, new Regex("No surface could bake Assets/Wayfold-Spare.asset"));
            return WayfoldConverter.Finish();
        }

        static void AssertRefused(string problem)
        {
            string before = Stored.Describe();
            WayfoldConversionPlan plan = WayfoldConverter.Plan();
            StringAssert.Contains(problem, string.Join("\n", plan.problems));
            Assert.AreEqual(1, plan.problems.Count, problem);
            Assert.Throws<InvalidOperationException>(() => WayfoldConverter.Convert(plan));
            Assert.AreEqual(before, Stored.Describe());
        }

        /// <summary>Gives the orc a script, whose field gets the agent there or from an instance in the scene.</summary>
        static void AddHolder(string script, string text, bool byOverride)
        {
            Write(script, text);
            Write(Orc, Read(Orc) + Script(GuidOf(script), 15, 10, $"agent: {{fileID: {(byOverride ? 0 : Legs)}}}"));
            Write(Scene, Read(Scene) + (byOverride ? Instance(500, Orc, 0, null, (15, "agent", "{fileID: 201}")) : ""));
        }

        /// <summary>A binary asset that uses a file, and holds an ID and some text.</summary>
        static void WriteBinary(string guid, long id, string text = "") => Write("Assets/Waves.asset", new byte[20]
            .Concat(Enumerable.Range(0, guid.Length / 2).Select(index => System.Convert.ToByte($"{guid[2 * index + 1]}{guid[2 * index]}", 16)))
            .Concat(BitConverter.GetBytes(id)).Concat(text.Select(letter => (byte)letter)).ToArray());

        static string DefaultPreset(int classID, string script, string preset) => $";- first:;    m_NativeTypeID: {classID};    m_ManagedTypePPtr: "
            + (script == null ? "{fileID: 0}" : $"{{fileID: 11500000, guid: {script}, type: 3}}")
            + $";    m_ManagedTypeFallback: ;  second:;  - m_Preset: {In(preset, 2655988077585873504, 2)};    m_Filter: Orc";

        static void WriteDefaults(string path, params string[] types) => WriteAsset(path, Document(1386491679, 1, "PresetManager", $"m_DefaultPresets:{string.Concat(types)}"));

        static void Edit(string path, string old, string edited)
        {
            StringAssert.Contains(old, Read(path));
            Write(path, Read(path).Replace(old, edited));
        }

        [Test]
        public void EveryValueAndReferenceOfEveryPrefabVariantAndInstanceIsKept()
        {
            foreach (string lineEnd in new[] { "\n", "\r\n" })
            {
                Project.Clear();
                WriteGame();
                foreach (string path in new[] { Orc, Chief, Camp, Scene, Clip }) Edit(path, "\n", lineEnd);
                var before = LoadAll(Unported).Select(part => SettingsOf(part.GetType()).Select(name => (name, value: Describe(Get(part, name)))).ToArray()).ToArray();
                Convert();
                Behaviour[] after = LoadAll(Ported);
                Assert.AreEqual((35, 35, ""), (before.Length, after.Length, string.Join(" ", Project.Dropped)));
                for (int index = 0; index < after.Length; index++)
                {
                    Assert.IsTrue(after[index].GetType().Namespace == "Game" || after[index].GetType().Namespace == "Wayfold.Unity");
                    foreach ((string name, string value) in before[index]) Assert.AreEqual(value, Describe(Get(after[index], name)), $"{after[index].name} {after[index].GetType().Name}.{name}");
                }
                Assert.AreEqual(lineEnd.Length == 2, !Regex.IsMatch(Read(Scene), "[^\r]\n"));

                // Unity writes this hash for m_Enabled in every clip that switches a component.
                StringAssert.Contains("attribute: 3305885265", Read(Clip));

                // The double itself must have applied the overrides.
                WayfoldAgent chief = Engine.All<Game.Director>().Select(director => director.hero).Single(agent => agent.name == "Chief");
                Assert.AreEqual((0.45f, 2f, int.MinValue + 1, 3.25f), (chief.radius, chief.speed, chief.areaMask, chief.height));
                Assert.AreEqual((2f, 4f, true), (((WayfoldAgent)after[0]).speed, after[0].GetComponent<WayfoldObstacle>().size.x, after[0].GetComponent<WayfoldObstacle>().enabled));
            }
        }

        [UnityTest]
        public IEnumerator TheWindowShowsThePlanAndTheConvertedGamePlays()
        {
            WriteGame();
            Project.Scripts = Unported;
            EditorSceneManager.OpenScene(Scene);
            Session.ChooseMenu("Tools/Wayfold/Settings");
            string original = Stored.Describe(), scene = Read(Scene);
            Session.ChooseMenu("Tools/Wayfold/Convert Project");
            string shown = Session.ShowWindow();
            foreach (string line in new[] { "Assets/Orc.prefab: NavMeshAgent, NavMeshObstacle", "Assets/Chief.prefab: an override (2)", "Assets/Director.cs: type names", "Humanoid, Ogre" })
                StringAssert.Contains(line, shown);
            Assert.AreEqual(original, Stored.Describe());

            Session.ShowWindow("Convert");
            Session.Tick();
            Session.Tick();
            Assert.AreEqual((scene, 0), (Read($"WayfoldBackup/1/{Scene}"), Engine.Roots.Count), "no scene is open while the old scripts are");
            Session.FailToCompile();
            LogAssert.Expect(LogType.Warning, new Regex("when the scripts compile"));
            Session.Tick();
            Assert.Throws<InvalidOperationException>(() => WayfoldConverter.Finish());
            Project.Scripts = Ported;
            Session.ReloadScripts();
            LogAssert.Expect(LogType.Warning, new Regex("No surface could bake Assets/Wayfold-Spare.asset"));
            Session.Tick();

            string converted = Stored.Describe();
            Assert.AreEqual("", WayfoldConverter.Plan().ToString());
            Assert.IsTrue(WayfoldConverter.Finish().Count == 0 && converted == Stored.Describe());
#if UNITY_2022_2_OR_NEWER
            Assert.AreEqual((7f, 0.5f), Engine.All<WayfoldSurface>().Select(surface => (surface.dropHeight, surface.jumpDistance)).Last());
#endif
            Session.Play();
            Game.Director director = Engine.All<Game.Director>().Single(one => one.name == "Navigation");
            Assert.AreEqual((5, 7f, 0.75f), (WayfoldNavMesh.GetAreaFromName("Water"), WayfoldNavMesh.GetAreaCost(5), WayfoldNavMesh.GetSettingsByID(0).agentClimb));
            int MaskFor(int type) => WayfoldNavMesh.SamplePosition(At(15, 0), out WayfoldHit hit, 1, new WayfoldQueryFilter { agentTypeID = type, areaMask = ~0 }) ? hit.mask : 0;
            Assert.AreEqual((1, 1 << 5), (MaskFor(0), MaskFor(Ogre)));
            Assert.IsTrue(director.hero.surface == director.squad[0].surface && !Engine.All<WayfoldLink>().Single(link => link.allAgentTypes).isAttached);
            WayfoldNavMesh.AddNavMeshData(director.spare);
            Assert.IsTrue(HasGround(At(4, 204)));

            WayfoldNavMeshData baked = director.GetComponent<WayfoldSurface>().navMeshData;
            director.alarm.Invoke();
            Assert.IsTrue(director.hero.speed == 9.5f && director.GetComponent<WayfoldSurface>().navMeshData != baked);
            (director.hero.autoBraking, director.hero.destination) = (true, At(15, 0));
            yield return Arrival(director.hero, 8);
            AssertNear(At(15, 0), director.hero.transform.position, 0.3f);
        }

        [Test]
        public void WhatUnityAddedForARenamedScriptIsMergedWithTheOldComponent()
        {
            WriteGame();
            string usual = "m_AgentTypeID: 0;m_BaseOffset: 1;m_Speed: 3.5;m_AngularSpeed: 120;m_ObstacleAvoidanceType: 4;m_AreaMask: -1;m_AutoBraking: 1;m_Traction: 40";
            Write(Orc, Read(Orc).Replace("  m_Name: Orc", "  - component: {fileID: 15}\n  m_Name: Orc") + Script(Own("WayfoldAgent"), 15, 10, $"{usual};m_TurningRadius: 3"));
            Edit(Scene, "hero: {fileID: 201}", "hero: {fileID: 202}");
            Edit(Scene, "- {fileID: 0}", "- {fileID: 303}");
            Edit(Scene, "toggled: {fileID: 302}", "toggled: {fileID: 128}");
            string script = $"m_Script: {{fileID: 11500000, guid: {Own("WayfoldAgent")}, type: 3}}";
            Write(Scene, Read(Scene) + Stripped(114, "MonoBehaviour", 202, 200, In(Orc, 15), script) + Stripped(114, "MonoBehaviour", 303, 300, In(Camp, Nested(30, 15)), script)
                + Script(Own("WayfoldSurface"), 128, 120, "m_AgentTypeIDs: ;m_LayerMask:;  serializedVersion: 2;  m_Bits: 4294967295;m_Center: {x: 0, y: 2, z: 0};m_NavMeshData: {fileID: 0}")
                + Script(Own("WayfoldModifier"), 116, 110, "area: 0;applyToChildren: 1;m_AffectedAgents: ffffffff")
                + Script(Own("WayfoldLink"), 129, 120, "m_Width: 77"));

            // Here it was added to an instance, and not to the prefab.
            WriteAsset("Assets/Bat.prefab", Object(10, "Bat", "0 0 0", 0, "", 12), OldAgent(12, 10));
            string added = $"  m_RemovedComponents: [];  m_AddedComponents:;  - targetCorrespondingSourceObject: {In("Assets/Bat.prefab", 10)};    insertIndex: -1;    addedObject: {{fileID: 402}}";
            Write(Scene, Read(Scene) + Instance(400, "Assets/Bat.prefab", 0, added, (12, "m_Speed", "8")) + Stripped(1, "GameObject", 401, 400, In("Assets/Bat.prefab", 10))
                + Script(Own("WayfoldAgent"), 402, 401, usual) + Script(GuidOf("Assets/Director.cs"), 403, 401, "hero: {fileID: 402}"));

            Convert();
            EditorSceneManager.OpenScene(Scene);
            Assert.AreEqual("Bat 8 0, Chief 2 3, Hero 6.25 3, Orc 6.25 3", string.Join(", ", Engine.All<WayfoldAgent>().Select(agent => $"{agent.name} {agent.speed} {agent.turningRadius}").OrderBy(line => line)));
            Game.Director director = Engine.All<Game.Director>().Single(one => one.name == "Navigation");
            Assert.AreEqual(("Hero", "Orc", 64), (director.hero.name, director.squad[1].name, ((WayfoldSurface)director.toggled).tileSize));
            Assert.AreEqual(8f, Engine.All<Game.Director>().Single(one => one.name == "Bat").hero.speed);
            Assert.AreEqual((2, 5, 4), (Engine.All<WayfoldSurface>().Count(), Engine.All<WayfoldModifier>().Single().area, director.GetComponents<WayfoldLink>().Length));
            Assert.AreEqual("", WayfoldConverter.Plan().ToString());
        }

        [Test]
        public void WhatCannotBeCarriedOverStopsItBeforeAnythingIsWritten()
        {
            (Action harm, string problem)[] cases =
            {
                (() => Write("Assets/Old.unity", new byte[] { 0, 0, 1, 7 }), "Force Text"),
                (() => Edit(Clip, "\n", "\r"), "Rage.anim is not as Unity writes it"),
                (() => Write(Clip, System.Text.Encoding.Unicode.GetBytes("\ufeff" + Read(Clip))), "Rage.anim is not as Unity writes it"),
                (() => Edit(Orc, "  m_Speed: 6.25\n", "<<<<<<< HEAD\n  m_Speed: 6\n=======\n  m_Speed: 7\n>>>>>>> tuning\n"), "merge conflict"),
                (() => Edit(Orc, "m_AutoRepath", "m_Wings"), "NavMeshAgent of \"Orc\" stores m_Wings"),
                (() => Edit(Orc, "4294967263", "many"), "no number"),
                (() => Edit(Scene, "set_speed", "Fly"), "an event calls NavMeshAgent.Fly"),
                (() => WriteClip((195, "m_Wings")), "a curve animates m_Wings"),
                (() => Edit(Scene, "m_CostModifier: 3", "m_StartTransform: {fileID: 101}"), "both a transform and a point"),
                (() => Write(Orc, Read(Orc) + Script(Own("WayfoldAgent"), 15, 10, "m_Speed: 4")), "a WayfoldAgent with another m_Speed"),
                (() => Write(Scene, Read(Scene) + Stripped(195, "NavMeshAgent", 7, 8, In("Packages/Far.prefab", 9))), "read-only package"),
                (() => Write("Assets/Jobs.cs", "\nusing UnityEngine.Experimental.AI;"), "Jobs.cs, line 2: UnityEngine.Experimental.AI has no counterpart"),
                (() => Write("Assets/Mine.cs", "using Unity.AI.Navigation; class Mine : NavMeshSurface {}"), "Mine derives from NavMeshSurface"),
                (() => Write("Assets/Mine.cs", "using UnityEngine.AI; class Mine { void F() { NavMesh.RestoreNavMesh(); } }"), "NavMesh.RestoreNavMesh has no counterpart"),
                (() => Write("Assets/Mixed.cs", new byte[] { 0xef, 0xbb, 0xbf }.Concat("using UnityEngine.AI; // \u00e9".Select(letter => (byte)letter)).ToArray()), "do not fit the encoding"),
                (() => Write(Orc, Read(Orc) + Script(Stored.Surface, 15, 10, "m_NavMeshData: {fileID: 16}") + Document(238, 16, "NavMeshData", "")), "stored inside another asset"),
                (() => Write(Orc, Read(Orc) + Script(Stored.Surface, 15, 10, $"m_NavMeshData: {In(Clip, 16, 2)}")), "stored inside another asset"),
                (() => Write(Orc, Read(Orc) + Script(Stored.Surface, 15, 10, $"m_NavMeshData: {OldData($"{Far}/Town.asset")}")), "navmesh Packages/far/Town.asset, which is in a read-only package"),
                (() => { WriteAsset($"{Far}/Wolf.prefab", OldAgent(12, 10)); Edit(Scene, "- {fileID: 0}", $"- {In($"{Far}/Wolf.prefab", 12)}"); }, "Packages/far/Wolf.prefab, which has a NavMeshAgent"),
                (() => AddHolder($"{Far}/Herd.cs", "using UnityEngine.AI;", false), "Packages/far/Herd.cs uses Unity's types"),
                (() => AddHolder("Assets/Herd.dll", "\0UnityEngine.AI\0", false), "Assets/Herd.dll uses Unity's types"),
                (() => AddHolder("Assets/Herd.cs", "// wayfold: keep\nusing UnityEngine.AI;", false), "lose its NavMeshAgent, since Assets/Herd.cs is marked to keep"),
                (() => AddHolder("Assets/Herd.cs", "// wayfold: keep\nusing UnityEngine.AI;", true), "Level.unity: a field would lose its NavMeshAgent"),
                (() => WriteBinary(GuidOf(Orc), Legs), "Waves.asset is binary, so it cannot be rewritten, and it refers to the NavMeshAgent of Assets/Orc.prefab"),
                (() => WriteBinary(GuidOf(Chief), Nested(Variant, 13)), "refers to the NavMeshObstacle of Assets/Chief.prefab"),
                (() => WriteBinary(GuidOf("Assets/Spare.asset"), 23800000), "refers to the navmesh Assets/Spare.asset"),
                (() => { Write($"{Far}/NavMeshLink.cs", ""); File.WriteAllText(Full($"{Far}/NavMeshLink.cs.meta"), $"guid: {Link}"); WriteBinary(Link, 11500000); }, "holds a NavMeshLink"),
                (() => WriteBinary("", 0, "NavMeshObstacle\0m_Shape\0m_Extents\0m_MoveThreshold\0m_Carve\0m_Center\0"), "holds a NavMeshObstacle"),
                (() => WriteBinary("", 0, "UnityEngine.AI.NavMeshAgent, UnityEngine"), "names the type NavMeshAgent"),
                (() => WriteDefaults(Presets, DefaultPreset(191, null, "Assets/A.preset"), DefaultPreset(114, Link, "Assets/B.preset")), "two lists of default presets would be for WayfoldLink"),
                (() => { WriteAsset($"{Far}/A.preset"); WriteDefaults(Presets, DefaultPreset(195, null, $"{Far}/A.preset")); }, "default preset of NavMeshAgent is Packages/far/A.preset"),
                (() => { WriteAsset("Assets/A.preset", Document(181963792, 1, "Preset", "m_TargetType:;  m_NativeTypeID: 195;  m_ManagedTypePPtr: {fileID: 0}")); Write(Presets, new byte[9]); },
                    "PresetManager.asset is not stored as text"),
                (() => File.SetAttributes(Full(Orc), FileAttributes.ReadOnly), "read-only"),
            };
            foreach ((Action harm, string problem) in cases)
            {
                Project.Clear();
                WriteGame();
                harm();
                AssertRefused(problem);
            }
            File.SetAttributes(Full(Orc), FileAttributes.Normal);
        }

        [Test]
        public void AStalePlanAnUnsavedSceneOrAFailedWriteChangesNothing()
        {
            WriteGame();
            WayfoldConversionPlan plan = WayfoldConverter.Plan();
            string Refusal() => Assert.Throws<InvalidOperationException>(() => WayfoldConverter.Convert(plan)).Message;
            Edit(Orc, "6.25", "6.5");
            StringAssert.Contains("Orc.prefab has changed", Refusal());
            plan = WayfoldConverter.Plan();
            WriteAsset("Assets/Bat.prefab", Object(10, "Bat", "0 0 0", 0, "", 12), OldAgent(12, 10));
            string before = Stored.Describe();
            StringAssert.Contains("Bat.prefab has changed", Refusal());
            plan = WayfoldConverter.Plan();
            Engine.IsSceneDirty = true;
            StringAssert.Contains("save the open scenes", Refusal());
            Engine.IsSceneDirty = false;
            Directory.CreateDirectory(Full("Assets/Wayfold-Spare.asset.meta"));
            StringAssert.Contains("Wayfold-Spare.asset.meta", Refusal());
            Assert.AreEqual((before, 0), (Stored.Describe(), Engine.Assets.Count));
        }

        [Test]
        public void SettingsThatWereChangedInWayfoldStayAndAreNoted()
        {
            WriteGame();
            Session.ChooseMenu("Tools/Wayfold/Settings");
            WayfoldSettings.current.agentTypes[0].climb = 0.2f;
            StringAssert.Contains("The climb of Humanoid stays 0.2 in Wayfold's settings. It is 0.75", WayfoldConverter.Plan().ToString());
            Assert.AreEqual(1, WayfoldSettings.current.agentTypes.Count);
            Convert();
            Assert.AreEqual((0.2f, 1.5f, "Water"), (WayfoldSettings.current.agentTypes[0].climb, WayfoldSettings.current.agentTypes[1].radius, WayfoldSettings.current.areas[5].name));
        }

        [Test]
        public void ASceneThatTheNavigationWindowBakedKeepsItsAreasSizeAndLinks()
        {
            WriteAsset(Scene, Document(196, 4, "NavMeshSettings", "m_BuildSettings:;  agentTypeID: 0;  agentRadius: 2;  agentHeight: 2;  agentSlope: 45;  agentClimb: 0.4;  ledgeDropHeight: 3;"
                    + $"  maxJumpAcrossDistance: 0;  minRegionArea: 2;  manualCellSize: 1;  cellSize: 0.25;m_NavMeshData: {OldData("Assets/Scenes/NavMesh.asset")}"),
                Cube(10, "-15 -0.5 0", "30 1 60", 0, "m_StaticEditorFlags: 12"), Cube(20, "15 -0.5 0", "30 1 60", 0, "m_StaticEditorFlags: 8;m_NavMeshLayer: 5"),
                Cube(30, "-10 1 0", "2 2 2", 0, "m_StaticEditorFlags: 4"), Cube(40, "-15 1 15", "8 2 8", 0, "m_StaticEditorFlags: 40"), Cube(50, "-15 1 -15", "8 2 8", 0, "m_StaticEditorFlags: 8"));
            Assert.AreEqual(0, Convert().Count);
            Assert.AreEqual("", WayfoldConverter.Plan().ToString());
            Session.Play();
            int MaskAt(float x) => WayfoldNavMesh.SamplePosition(At(x, 0), out WayfoldHit hit, 0.1f, ~0) ? hit.mask : 0;
            Assert.AreEqual((1, 1 << 5, 0), (MaskAt(-10), MaskAt(10), MaskAt(28.5f)));
            var path = new WayfoldPath();
            bool DropsFrom(float z) => WayfoldNavMesh.CalculatePath(new Vector3(-15, 2, z), Vector3.zero, ~0, path) && path.status == WayfoldPathStatus.PathComplete;
            Assert.IsTrue(DropsFrom(15) && !DropsFrom(-15));
        }

        [Test]
        public void APrefabRoomIsBakedFromItsOwnGeometry()
        {
            const string Room = "Assets/Room.prefab";
            WriteAsset(Room, Object(10, "Room", "0 0 0", 0, "", 12), Cube(20, "0 -0.5 0", "10 1 10", 11),
                Script(Stored.Surface, 12, 10, $"m_AgentTypeID: 0;{SurfaceFields};m_NavMeshData: {OldData("Assets/Room.asset")}"));
            WriteAsset(Scene, Instance(1, Room, 0, null, (11, "m_LocalPosition.x", "50")), Cube(20, "70 -0.5 0", "10 1 10"),
                Instance(2, Room, 0, null, (12, "m_AgentTypeID", $"{Ogre}"), (12, "m_NavMeshData", OldData("Assets/Hall.asset")), (12, "m_SerializedVersion", "1")));
            Assert.AreEqual(0, Convert().Count);
            Assert.AreEqual(("", ""), (WayfoldConverter.Plan().ToString(), string.Join(" ", Project.Dropped)));
            Session.Play();
            bool Has(int type, float x) => WayfoldNavMesh.SamplePosition(At(x, 0), out _, 0.1f, new WayfoldQueryFilter { agentTypeID = type, areaMask = ~0 });
            Assert.IsTrue(Has(0, 50) && !Has(0, 70) && !Has(0, 0) && Has(Ogre, 0) && Has(Ogre, 70));
        }

        [Test]
        public void ABakeThatHasLostMuchOfItsGroundGivesWayToTheOldPolygons()
        {
            WriteAsset(Scene, Cube(20, "0 -0.5 0", "5 1 10", 0, "", 25), Script(Stored.Surface, 25, 20, $"m_AgentTypeID: 0;{SurfaceFields};m_NavMeshData: {OldData("Assets/Town.asset")}"));
            LogAssert.Expect(LogType.Warning, new Regex("Assets/Wayfold-Town.asset gave 3. square metres in place of 100, so it has the polygons of Assets/Town.asset"));
            Assert.AreEqual(1, Convert().Count);
            EditorSceneManager.OpenScene(Scene);
            Assert.IsTrue(HasGround(Engine.All<WayfoldSurface>().Single().navMeshToWorld.MultiplyPoint3x4(At(4, 204))));
        }

        [Test]
        public void ASmallerBakeWithTheSameOutlineIsKeptAndReported()
        {
            WriteAsset(Scene, Cube(20, "-4 -0.5 0", "3 1 11", 0, "", 25), Cube(30, "4 -0.5 0", "3 1 11"),
                Script(Stored.Surface, 25, 20, $"m_AgentTypeID: 0;{SurfaceFields};m_NavMeshData: {OldData("Assets/Town.asset")}"));
            LogAssert.Expect(LogType.Warning, new Regex("in place of 100. If Assets/Town.asset was baked with other scenes"));
            Convert();
            EditorSceneManager.OpenScene(Scene);
            Assert.IsTrue(HasGround(At(4, 0)));
        }

        [Test]
        public void AnObjectWhoseIDAnInstanceWouldDeriveIsLeftAlone()
        {
            WriteAsset(Orc, Object(10, "Orc", "0 0 0", 0, "", 12), OldAgent(12, 10));
            WriteAsset(Scene, Instance(1000, Orc, 0, null), Object(Nested(1000, 12), "Rock", "0 0 0", 0, ""));
            Assert.AreEqual("Assets/Orc.prefab: NavMeshAgent", WayfoldConverter.Plan().changes.Single());
        }

        [Test]
        public void NoSceneIsOpenedUntilTheRenamedScriptsAreLoaded()
        {
            WriteGame();
            EditorSceneManager.OpenScene(Scene);
            WayfoldConverter.Convert(WayfoldConverter.Plan());
            Session.PostponeReload();
            Session.Tick();
            Assert.Throws<InvalidOperationException>(() => WayfoldConverter.Finish());
            Assert.AreEqual(0, Engine.Roots.Count);
        }

        [Test]
        public void FilesAsOlderEditorsAndOtherProgramsSaveThemConvert()
        {
            const string Level = "Assets/Mes scènes/Île 1.unity", Hint = "hint: Give it a UnityEngine.AI.NavMeshAgent;tip: UnityEngine.AI.NavMesh is empty";
            string data = OldData("Assets/Mes scènes/Île 1/Nav Mesh.asset", 238755646918240070);
            Write($"{Far}/Button.cs", "class Button { }");
            WriteAsset(Level, Cube(20, "0 -0.5 0", "12 1 12", 0, "", 25, 26), Script(Stored.Surface, 25, 20, $"m_AgentTypeID: 0;{SurfaceFields};m_NavMeshData: {data}"),
                Script(Link, 26, 20, "m_StartPoint: {x: 0, y: 0, z: -2.5};m_EndPoint: {x: 0, y: 0, z: 2.5};m_StartTransform: {fileID: 21};m_EndTransform: {fileID: 21}"),
                Script(GuidOf($"{Far}/Button.cs"), 27, 20, $"target: {{fileID: 25}};{Hint};type: UnityEngine.AI.NavMeshAgent;graph: '{{\"type\":\"UnityEngine.AI.NavMesh\"}}'"));

            // A byte order mark, mixed ends of lines, and none at the end.
            Write(Level, "\ufeff" + Read(Level).Replace("0\n", "0\r\n").TrimEnd());
            Write("Assets/StreamingAssets/Mod.anim", new byte[] { 1 });
            Assert.AreEqual(0, Convert().Count);
            StringAssert.Contains(Hint.Replace(";", "\n  ") + "\n  type: Wayfold.Unity.WayfoldAgent\n  graph: '{\"type\":\"Wayfold.Unity.WayfoldNavMesh\"}'", Read(Level));
            EditorSceneManager.OpenScene(Level);
            WayfoldLink link = Engine.All<WayfoldLink>().Single();
            Assert.IsTrue(HasGround(At(4, 4)) && link.startTransform == null && link.endTransform == null && link.endPoint.z == 2.5f);
            Assert.AreEqual("", WayfoldConverter.Plan().ToString());
        }

        [Test]
        public void ASceneWhoseObjectsAreNoLongerNavigationStaticKeepsItsOldPolygons()
        {
            WriteAsset(Scene, Document(196, 4, "NavMeshSettings", $"m_NavMeshData: {OldData("Assets/Scenes/NavMesh.asset")}"), Cube(10, "0 -0.5 200", "10 1 10"));
            LogAssert.Expect(LogType.Error, new Regex("could not be baked"));
            LogAssert.Expect(LogType.Warning, new Regex("it has the polygons of Assets/Scenes/NavMesh.asset"));
            Convert();
            EditorSceneManager.OpenScene(Scene);
            Assert.IsTrue(HasGround(At(4, 204)));
        }

        [Test]
        public void ABinaryAssetThatUsesOnlyOtherPartsOfAPrefabStopsNothing()
        {
            WriteGame();
            WriteBinary(GuidOf(Orc), 10, "\0NavMeshAgent\0Give it a UnityEngine.AI.NavMeshAgent");
            Assert.AreEqual("", string.Join("\n", WayfoldConverter.Plan().problems));
        }

        [Test]
        public void ThePresetManagersDefaultsFollowTheirPresets()
        {
            string light = DefaultPreset(108, null, "Assets/Sun.preset");
            WriteDefaults("Assets/Expected.txt", DefaultPreset(114, Own("WayfoldAgent"), "Assets/Slow.preset"), light, DefaultPreset(114, Own("WayfoldSurface"), "Assets/Fine.preset"));
            WriteDefaults(Presets, DefaultPreset(195, null, "Assets/Slow.preset"), light, DefaultPreset(114, Stored.Surface, "Assets/Fine.preset"));
            string before = Read(Presets);
            Convert();
            Assert.AreEqual((Read("Assets/Expected.txt"), before, ""), (Read(Presets), Read($"WayfoldBackup/1/{Presets}"), WayfoldConverter.Plan().ToString()));
        }

        [Test]
        public void APresetIsConverted()
        {
            string Property(string path, string value) => $";- target: {{fileID: 0}};  propertyPath: {path};  value: {value};  objectReference: {{fileID: 0}}";
            string Preset(string type, string properties) => Document(181963792, 1, "Preset", $"m_TargetType:;  m_NativeTypeID: {type};  m_ManagedTypeFallback: ;m_Properties:{properties}");
            WriteAsset("Assets/Expected.txt", Preset($"114;  m_ManagedTypePPtr: {{fileID: 11500000, guid: {Own("WayfoldAgent")}, type: 3}}", Property("m_Speed", "2") + Property("m_AreaMask", "-1")));
            WriteAsset("Assets/Slow.preset", Preset("195;  m_ManagedTypePPtr: {fileID: 0}", Property("m_Speed", "2") + Property("m_WalkableMask", "4294967295")));
            Convert();
            Assert.AreEqual(Read("Assets/Expected.txt"), Read("Assets/Slow.preset"));
        }
    }
}

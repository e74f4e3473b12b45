using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using NUnit.Framework;
using Wayfold.Unity.Editor;
using static Wayfold.Unity.Tests.Stored;

namespace Wayfold.Unity.Tests
{
    /// <summary>What the converter does to scripts.</summary>
    [EditMode]
    public sealed class RenameTests : Yard
    {
        static string Repository(string path) => Path.Combine(Environment.GetEnvironmentVariable("WAYFOLD_REPOSITORY"), path);

        static void Convert()
        {
            WayfoldConverter.Convert(WayfoldConverter.Plan());
            Assert.AreEqual("", WayfoldConverter.Plan().ToString(), "a second run");
        }

        /// <summary>Each change is written as [old|new].</summary>
        static void AssertRenames(params string[] scripts)
        {
            string Side(string script, int side) => Regex.Replace(script, @"\[([^\[\]|]*)\|([^\[\]|]*)\]", change => change.Groups[side].Value);
            for (int index = 0; index < scripts.Length; index++) Write($"Assets/{index}.cs", Side(scripts[index], 1));
            Convert();
            for (int index = 0; index < scripts.Length; index++) Assert.AreEqual(Side(scripts[index], 2), Read($"Assets/{index}.cs"));
        }

        [Test]
        public void ItGivesTheScriptsThatTheTestsRun()
        {
            string[] names = Directory.GetFiles(Repository("tests/unity/porting")).Select(Path.GetFileName).ToArray();
            foreach (string name in names) Write($"Assets/{name}", File.ReadAllText(Repository($"tests/unity/porting/{name}")));
            Convert();
            foreach (string name in names)
            {
                string compiled = File.ReadAllText(Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "../ported", name));
                Assert.AreEqual(compiled.Replace("new WayfoldNavMeshData(", "WayfoldNavMeshData.Create("), Read($"Assets/{name}"));
            }
        }

        [Test]
        public void ItKnowsEveryNameOfTheManual()
        {
            MatchCollection rows = Regex.Matches(File.ReadAllText(Repository("docs/unity-porting.md")), @"`(?!AsyncOperation)(\w+)`(?=[^|\n]* \| `(Wayfold\w+)` \|)");
            Assert.AreEqual(30, rows.Count);
            AssertRenames("using [UnityEngine.AI|Wayfold.Unity];\n" + string.Concat(rows.Cast<Match>().Select(row => $"[{row.Groups[1]}|{row.Groups[2]}] field;\n")));
        }

        [Test]
        public void CommentsStringsMembersAndOwnTypesKeepTheirNames() => AssertRenames(
            @"using [UnityEngine.AI|Wayfold.Unity];
            #region NavMeshAgent's
            // NavMeshAgent
            /* NavMesh */ class A {
                string text = ""NavMeshAgent \"" NavMesh"" + @""NavMesh"""" \"" + '""' + $""NavMesh {{NavMesh}} {[NavMesh|WayfoldNavMesh].GetAreaCost(F(""}""))} {1:NavMesh}"";
                [NavMeshHit|WayfoldHit]? hit; object other = game.NavMesh;
                [UnityEngine.AI.NavMeshPath|Wayfold.Unity.WayfoldPath] path = new global::[UnityEngine.AI.NavMeshPath|Wayfold.Unity.WayfoldPath]();
                object data = [new NavMeshData|WayfoldNavMeshData.Create](3), placed = new [NavMeshData|WayfoldNavMeshData]() { position = p };
            }",
            @"using [UnityEngine.AI|Wayfold.Unity];
            class B {
                public [NavMeshAgent|WayfoldAgent] NavMeshAgent;
                List<[NavMeshAgent|WayfoldAgent]> all; [NavMeshAgent|WayfoldAgent][] some; Dictionary<[NavMeshAgent|WayfoldAgent], int> ranks; Func<int, [NavMeshAgent|WayfoldAgent]> find;
                void CollectObjects() {
                    NavMeshAgent = ([NavMeshAgent|WayfoldAgent])GetComponent(typeof([NavMeshAgent|WayfoldAgent])) ?? x as [NavMeshAgent|WayfoldAgent];
                    NavMeshAgent.speed = 1; if (NavMeshAgent) Use(NavMeshAgent, 2, NavMeshAgent, nameof(NavMeshAgent));
                    surface.collectObjects = [CollectObjects|WayfoldCollectObjects].Children; CollectObjects();
                }
            }",
            "using [UnityEngine.AI|Wayfold.Unity]; namespace Mine { class NavMeshBuilder { } namespace Inner { class C { NavMeshBuilder own; } } }",
            "using [UnityEngine.AI|Wayfold.Unity]; class D { void F() => [NavMeshBuilder|WayfoldNavMeshBuilder].Cancel(null); }",
            "class E { NavMeshAgent ofAnotherLibrary; }",
            "// wayfold: keep\nusing UnityEngine.AI; class F { NavMeshAgent agent; }",
            "namespace UnityEngine.AI { public class NavMeshSurface { NavMeshData data; } }",
            "namespace UnityEngine.AI { public class FlatBuilder { } }",
            "using UnityEngine.AI;\n[|using Wayfold.Unity;\n]class I { FlatBuilder builder; [NavMeshAgent|WayfoldAgent] agent; }",
            "using Agent = [UnityEngine.AI.NavMeshAgent|Wayfold.Unity.WayfoldAgent]; using static [UnityEngine.AI.NavMesh|Wayfold.Unity.WayfoldNavMesh];",
            "[|using Wayfold.Unity;\n\n]namespace Unity.AI.Navigation.Samples { class G { [NavMeshSurface|WayfoldSurface] surface; } }",
            "using [UnityEngine.AI|Wayfold.Unity];\r\n[  using Unity.AI.Navigation;\r\n|]class H {\r\n#if X\r\n[NavMeshLink|WayfoldLink] link;\r\n#endif\r\n}",
            "#if X\nusing [Unity.AI.Navigation|Wayfold.Unity];\n#else\nusing [UnityEngine.AI|Wayfold.Unity];\n#endif\n");

        [Test]
        public void ANameThatIsNotUnitysStays() => AssertRenames(
            @"using [UnityEngine.AI|Wayfold.Unity];
            enum Drive : byte { Transform, NavMeshAgent, NavMesh = 4, Both = NavMeshAgent | NavMesh, Cut = (int)[NavMeshPathStatus|WayfoldPathStatus].PathPartial }
            class A { [NavMeshAgent|WayfoldAgent] agent; Drive drive = Drive.NavMeshAgent; }",
            "using [UnityEngine.AI|Wayfold.Unity]; class B { public [NavMeshObstacle|WayfoldObstacle]? NavMeshObstacle; void F() { foreach (var NavMeshHit in all) Use(NavMeshHit, NavMeshObstacle ? a : b); } }",
            "using [UnityEngine.AI|Wayfold.Unity]; class Quest { enum NavMeshPath { Short } NavMeshPath own; }",
            "using [UnityEngine.AI|Wayfold.Unity]; class C { [NavMeshPath|WayfoldPath] path; }",
            "namespace Flat { class NavMeshSurface { } }",
            "using [UnityEngine.AI|Wayfold.Unity]; using Flat; using Plugin; class D { public NavMeshSurface surface; public NavMeshModifier modifier; [NavMeshAgent|WayfoldAgent] agent; }",
            "using [UnityEngine.AI|Wayfold.Unity]; using NavMeshLink = Ropes.Rope; using NavMeshAgent = [UnityEngine.AI.NavMeshAgent|Wayfold.Unity.WayfoldAgent]; class E { NavMeshLink rope; NavMeshAgent agent; }");

        [Test]
        public void WideSpacesAndLoneReturnsPartWords() => AssertRenames(
            "using\u00a0[UnityEngine.AI|Wayfold.Unity];\nclass A {\n\u3000[NavMeshAgent|WayfoldAgent]\u00a0agent; int voilàNavMesh;\n}",
            "// Old\rusing [UnityEngine.AI|Wayfold.Unity];\rclass B { [NavMeshAgent|WayfoldAgent] agent; }\r");

        [Test]
        public void ATypeThatIsLookedUpByAStringIsNoted()
        {
            Write("Assets/Old.cs", "class Old { object F() => GetComponent(\"NavMeshAgent\") ?? GetComponent(\"NavMeshTool\"); }");
            Assert.AreEqual("Assets/Old.cs looks NavMeshAgent up by a string, which stays as it is. Change that to WayfoldAgent.", WayfoldConverter.Plan().notes.Single());
        }

        [Test]
        public void OnlyTheOperationsOfBakesChangeTheirType() => AssertRenames(
            @"using [UnityEngine.AI|Wayfold.Unity];
            class A {
                [AsyncOperation|WayfoldBake] baking; AsyncOperation loading;
                void F() { loading = SceneManager.LoadSceneAsync(1); baking = level.surface.UpdateNavMesh(data); baking.completed += Baked; loading.completed += Loaded; }
                void Baked([AsyncOperation|WayfoldBake] done) { } void Loaded(AsyncOperation done) { }
            }",
            "using [UnityEngine.AI|Wayfold.Unity]; using AsyncOperation = UnityEngine.AsyncOperation; class C { [AsyncOperation|WayfoldBake] a = s.UpdateNavMesh(d); [UnityEngine.AsyncOperation|WayfoldBake] b; }",
            "using [Unity.AI.Navigation|Wayfold.Unity]; class B { List<[AsyncOperation|WayfoldBake]> all; [AsyncOperation|WayfoldBake] F() { return surface.UpdateNavMesh(data); } }");

        [Test]
        public void EveryEncodingIsKept()
        {
            const string Script = "using {0}; // Größe\r\nclass A {{ {1} größe; }}";
            Encoding[] encodings = { new UTF8Encoding(true), new UTF8Encoding(false), Encoding.GetEncoding(28591), Encoding.Unicode, Encoding.BigEndianUnicode, Encoding.UTF32 };
            byte[] Bytes(Encoding encoding, string space, string type) => encoding.GetPreamble().Concat(encoding.GetBytes(string.Format(Script, space, type))).ToArray();
            for (int index = 0; index < encodings.Length; index++) Write($"Assets/{index}.cs", Bytes(encodings[index], "UnityEngine.AI", "NavMeshAgent"));
            Convert();
            for (int index = 0; index < encodings.Length; index++)
                Assert.IsTrue(Bytes(encodings[index], "Wayfold.Unity", "WayfoldAgent").SequenceEqual(File.ReadAllBytes(Full($"Assets/{index}.cs"))), encodings[index].WebName);
        }

        [Test]
        public void AssembliesGetAReferenceToWayfold()
        {
            string guid = UnityEditor.AssetDatabase.AssetPathToGUID("Packages/com.wayfold.navigation/Runtime/Wayfold.Unity.asmdef");
            (string before, string after)[] definitions =
            {
                ("{ \"name\": \"A\" }", "{ \"references\": [\"Wayfold.Unity\"], \"name\": \"A\" }"),
                ("{ \"name\": \"B\", \"references\": [] }", "{ \"name\": \"B\", \"references\": [\"Wayfold.Unity\"] }"),
                ("{ \"name\": \"C\", \"references\": [\n  \"GUID:1\"\n] }", $"{{ \"name\": \"C\", \"references\": [\n  \"GUID:{guid}\",\n  \"GUID:1\"\n] }}"),
                ("{ \"name\": \"D\", \"references\": [\"A\"] }", "{ \"name\": \"D\", \"references\": [\"Wayfold.Unity\",\"A\"] }"),
                ("{ \"name\": \"E\" }", "{ \"name\": \"E\" }"),

                // These name no type, but may use the members of those that do.
                ("{ \"name\": \"F\", \"references\": [\"B\"] }", "{ \"name\": \"F\", \"references\": [\"Wayfold.Unity\",\"B\"] }"),
                ($"{{ \"references\": [\"GUID:{GuidOf("Assets/0/Own.asmdef")}\"] }}", $"{{ \"references\": [\"GUID:{guid}\",\"GUID:{GuidOf("Assets/0/Own.asmdef")}\"] }}"),
                ("{ \"name\": \"G\", \"references\": [\"E\"] }", "{ \"name\": \"G\", \"references\": [\"E\"] }"),
            };
            for (int index = 0; index < definitions.Length; index++) Write($"Assets/{index}/Own.asmdef", definitions[index].before);
            Write("Assets/4/Lent/Part.asmref", "{ \"reference\": \"D\" }");
            foreach (string folder in new[] { "0", "1/Deep", "2", "2/Deep", "4/Lent" }) Write($"Assets/{folder}/Unit.cs", "using UnityEngine.AI;");
            Convert();
            for (int index = 0; index < definitions.Length; index++) Assert.AreEqual(definitions[index].after, Read($"Assets/{index}/Own.asmdef"));
        }
    }
}

namespace Plugin
{
    /// <summary>A compiled type with the name of one of Unity's.</summary>
    public class NavMeshModifier { }
}

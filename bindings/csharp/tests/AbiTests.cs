using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Wayfold.Core.Tests
{
    internal static unsafe class AbiTests
    {
        // Names of types in the namespace UnityEngine and UnityEngine.AI that a game-AI library might also want.
        private const string UnityNames =
            "Animation Application Behaviour Bounds BoundsInt Cache Camera Collider Collision Color Component " +
            "Coroutine Cursor Debug Display Event EventType Flare Font Gizmos Gradient Grid GridLayout Hash128 Input " +
            "Joint Keyframe LayerMask Light Logger Material Matrix4x4 Mesh Motion NavMesh NavMeshAgent NavMeshHit " +
            "NavMeshPath Object ObstacleAvoidanceType OffMeshLink Physics Ping Plane Pose Projector Quaternion " +
            "Random Ray RaycastHit Rect Renderer Resolution Resources Screen Shader Space Sprite Terrain Texture " +
            "Time Touch Transform Tree Vector2 Vector3 Vector4";

        public static void EveryStructHasTheSizeThatCGivesIt()
        {
            foreach (string[] row in MeasuredInC("struct"))
            {
                Type type = Api.Named(row[1]);
                Assert.Equal($"{type.Name} {row[2]}", $"{type.Name} {SizeOf(type)}");
                // Equal sizes show that nothing in it needs marshalling.
                Assert.Equal(SizeOf(type), Marshal.SizeOf(type));
            }
        }

        public static void EveryFieldHasTheOffsetSizeAndKindThatCGivesIt()
        {
            foreach (var rows in MeasuredInC("field").GroupBy(row => row[1]))
            {
                Type type = Api.Named(rows.Key);
                var found = type.GetFields(Api.Declared).Where(field => !field.IsStatic).Select(field =>
                {
                    bool isReal = field.FieldType == typeof(float) || field.FieldType == typeof(double);
                    string kind = isReal ? "real" : "other";
                    return $"{type.Name} {Marshal.OffsetOf(type, field.Name)} {SizeOf(field.FieldType)} {kind}";
                });
                Assert.Same(rows.Select(row => $"{type.Name} {row[3]} {row[4]} {row[5]}"), found);
            }
        }

        public static void EveryStructOfTheHeaderWasMeasured()
            => Assert.Equal(Regex.Matches(Header(), "typedef struct").Count, MeasuredInC("struct").Count());

        public static void EveryConstantHasTheValueThatCGivesIt()
        {
            foreach (string[] row in MeasuredInC("value"))
            {
                string[] name = row[1].Split('.');
                object value = Api.Named(name[0]).GetField(name[1]).GetRawConstantValue();
                double inC = double.Parse(row[2], CultureInfo.InvariantCulture);
                double found = value is int bits && inC > int.MaxValue ? (uint)bits : Convert.ToDouble(value);
                Assert.Near(inC, found, value is float ? Math.Abs(inC) * 1e-7 : 0);
            }
        }

        public static void EveryFunctionIsImportedAndFoundInTheLibrary()
        {
            MethodInfo[] imports = typeof(Imports).GetMethods(Api.Declared);
            Assert.Same(Functions().OrderBy(name => name), imports.Select(import => import.Name).OrderBy(name => name));
            Marshal.PrelinkAll(typeof(Imports));
        }

        public static void EveryFunctionIsReachedFromASafePublicMethod()
            => Assert.None(
                Functions().Except(Api.Methods().SelectMany(Api.ImportsReachedFrom)), "functions out of reach");

        public static void NoSafeMethodTakesOrGivesAPointer()
            => Assert.None(
                Api.Methods().Where(
                    m => m.ReturnType.IsPointer || m.GetParameters().Any(p => p.ParameterType.IsPointer)),
                "methods with pointers");

        public static void NoTypeHasTheNameOfOneInSystemOrUnityEngine()
        {
            string[] namespaces =
            {
                "System", "System.Collections", "System.Collections.Generic", "System.IO", "System.Reflection",
                "System.Text", "System.Threading", "System.Threading.Tasks",
            };
            var taken = typeof(object).Assembly.GetExportedTypes()
                .Where(type => !type.IsNested && namespaces.Contains(type.Namespace))
                .Select(type => type.Name)
                .Concat(UnityNames.Split(' '));
            Assert.None(Api.Assembly.GetExportedTypes().Select(type => type.Name).Intersect(taken), "names that clash");
        }

        public static void TheLibraryHasTheVersionOfTheHeader()
            => Assert.Equal(new Version(Constants.AbiMajor, Constants.AbiMinor), Library.AbiVersion);

        public static void ALibraryServesScriptsOfItsMajorVersionThatAreNoNewer()
        {
            var require = (Action<Version, Version>)typeof(Library).GetMethod("RequireCompatible", Api.Declared)
                .CreateDelegate(typeof(Action<Version, Version>));
            require(new Version(1, 2), new Version(1, 2));
            require(new Version(1, 3), new Version(1, 2));
            Assert.Throws<LibraryLoadException>(() => require(new Version(1, 1), new Version(1, 2)), "has ABI 1.1");
            Assert.Throws<LibraryLoadException>(() => require(new Version(2, 2), new Version(1, 2)), "need 1.2");
        }

        private static string Header()
            => File.ReadAllText(Path.Combine(Runner.Repository, "include/wayfold.h"));

        private static IEnumerable<string> Functions()
            => Regex.Matches(Header(), @"^\w+ \*?(wf_\w+)\(", RegexOptions.Multiline)
                .Cast<Match>().Select(match => match.Groups[1].Value);

        private static IEnumerable<string[]> MeasuredInC(string kind)
        {
            var rows = File.ReadAllLines(Environment.GetEnvironmentVariable("WAYFOLD_LAYOUTS"))
                .Select(line => line.Split(' ')).Where(row => row[0] == kind).ToList();
            Assert.True(rows.Count > 0, $"C measured some {kind}");
            return rows;
        }

        private static int SizeOf(Type type)
            => (int)typeof(AbiTests).GetMethod(nameof(Size), Api.Declared).MakeGenericMethod(type).Invoke(null, null);

        private static int Size<T>() where T : unmanaged => sizeof(T);
    }
}

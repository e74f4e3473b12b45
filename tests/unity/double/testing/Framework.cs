using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using UnityDouble;

namespace NUnit.Framework
{
    [AttributeUsage(AttributeTargets.Method)]
    public class TestAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public class SetUpAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public class TearDownAttribute : Attribute { }

    public class CategoryAttribute : Attribute
    {
        public CategoryAttribute(string name) => Name = name;

        public string Name { get; }
    }

    public delegate void TestDelegate();

    public class AssertionException : Exception
    {
        public AssertionException(string message) : base(message) { }
    }

    public class Assert
    {
        public static void Fail(string message) => throw new AssertionException(message);
        public static void IsTrue(bool condition, string message = "") => Check(condition, "expected true", message);
        public static void IsFalse(bool condition, string message = "") => Check(!condition, "expected false", message);
        public static void AreEqual(object expected, object actual, string message = "") => Check(Equals(expected, actual), $"expected {expected}, got {actual}", message);
        public static void AreEqual(double expected, double actual, double delta, string message = "") =>
            Check(Math.Abs(expected - actual) <= delta, $"expected {expected} within {delta}, got {actual}", message);
        public static void Less(float arg1, float arg2, string message = "") => Check(arg1 < arg2, $"{arg1} is not less than {arg2}", message);
        public static void Greater(float arg1, float arg2, string message = "") => Check(arg1 > arg2, $"{arg1} is not greater than {arg2}", message);

        public static TActual Throws<TActual>(TestDelegate code) where TActual : Exception
        {
            try { code(); }
            catch (TActual exception) when (exception.GetType() == typeof(TActual)) { return exception; }
            throw new AssertionException($"expected a {typeof(TActual).Name}");
        }

        static void Check(bool holds, string fault, string message)
        {
            if (!holds) Fail($"{fault} {message}");
        }
    }

    public class StringAssert
    {
        public static void Contains(string expected, string actual) => Assert.IsTrue(actual?.Contains(expected) == true, $"for \"{expected}\" in \"{actual}\"");
    }
}

namespace UnityEngine.TestTools
{
    [AttributeUsage(AttributeTargets.Method)]
    public class UnityTestAttribute : Attribute { }

    public static class LogAssert
    {
        internal static readonly List<(LogType type, Regex text)> expected = new List<(LogType, Regex)>();

        public static void Expect(LogType type, Regex message) => expected.Add((type, message));
    }
}

namespace UnityDouble
{
    public static class TestRun
    {
        /// <summary>Runs a test that is a coroutine, with a frame for each of its waits.</summary>
        public static void Play(IEnumerator test)
        {
            var stack = new Stack<IEnumerator>(new[] { test });
            for (Engine.Advance(stack); stack.Count > 0; Engine.Advance(stack)) Engine.Frame();
        }

        /// <summary>What was expected and not logged, and every warning or error that was not expected.</summary>
        public static string[] TakeLogFaults()
        {
            var faults = new List<string>();
            foreach (var (type, text) in UnityEngine.TestTools.LogAssert.expected)
            {
                int index = Engine.Log.FindIndex(entry => entry.type == type && text.IsMatch(entry.text));
                if (index < 0) faults.Add($"not logged: {text}");
                else Engine.Log.RemoveAt(index);
            }
            faults.AddRange(Engine.Log.Where(entry => entry.type != UnityEngine.LogType.Log).Select(entry => $"logged: {entry.text}").Distinct());
            UnityEngine.TestTools.LogAssert.expected.Clear();
            Engine.Log.Clear();
            return faults.ToArray();
        }
    }
}

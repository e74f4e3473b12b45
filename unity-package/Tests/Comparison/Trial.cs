using System;
using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;

namespace Wayfold.Unity.Tests
{
    /// <summary>One play of a script: the objects that it makes, and what it measures.</summary>
    public sealed class Trial
    {
        private readonly List<(string Name, float Value, float Expected, float Tolerance)> measures = new List<(string, float, float, float)>();
        private readonly Stack<Action> endings = new Stack<Action>();

        public GameObject Place(string name, Vector3 position)
        {
            var made = new GameObject(name);
            made.transform.position = position;
            endings.Push(() => UnityEngine.Object.DestroyImmediate(made));
            return made;
        }

        public void AtEnd(Action ending) => endings.Push(ending);

        /// <summary>The expected value is what Unity's manual and the geometry lead to.</summary>
        public void Measure(string name, float value, float expected, float tolerance) => measures.Add((name, value, expected, tolerance));

        public void Measure(string name, bool value, bool expected) => Measure(name, value ? 1 : 0, expected ? 1 : 0, 0);

        /// <summary>Waits for a condition, but no longer than so many seconds.</summary>
        public static IEnumerator Wait(Func<bool> condition, float seconds)
        {
            for (float end = Time.time + seconds; Time.time < end && !condition();)
            {
                yield return null;
            }
        }

        public void End()
        {
            while (endings.Count > 0)
            {
                endings.Pop()();
            }
        }

        public void AssertAsExpected()
        {
            Assert.IsTrue(measures.Count > 0, "it measured something");
            measures.ForEach(measure => Assert.AreEqual(measure.Expected, measure.Value, measure.Tolerance, measure.Name));
        }

        public void AssertLike(Trial unitys)
        {
            Assert.AreEqual(unitys.measures.Count, measures.Count, "measures");
            for (int index = 0; index < measures.Count; index++)
            {
                Assert.AreEqual(unitys.measures[index].Value, measures[index].Value, measures[index].Tolerance, $"{measures[index].Name}, with Unity's as the expected value");
            }
        }
    }
}

using System;
using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Wayfold.Unity.Tests
{
    /// <summary>What tests build their scenes with. Each gets default settings, no threads and frames of 1/60 s.</summary>
    public abstract class Yard
    {
        private readonly List<GameObject> made = new List<GameObject>();

        protected GameObject Level { get; private set; }

        [SetUp]
        public void OpenYard()
        {
            var settings = ScriptableObject.CreateInstance<WayfoldSettings>();
            settings.workerThreads = 0;
            WayfoldSettings.current = settings;
            Time.captureDeltaTime = 1f / 60;
            Level = Empty("Level", Vector3.zero);
        }

        [TearDown]
        public void CloseYard()
        {
            made.FindAll(member => member != null).ForEach(member => Object.DestroyImmediate(member));
            made.Clear();
            WayfoldNavMesh.RemoveAllNavMeshData();
            WayfoldSettings.current = null;
            Time.captureDeltaTime = 0;
        }

        protected static Vector3 At(float x, float z) => new Vector3(x, 0, z);

        protected static void AssertNear(Vector3 expected, Vector3 actual, float distance = 0.1f) =>
            Assert.Less(Vector3.Distance(expected, actual), distance, $"expected {expected}, got {actual}");

        protected static IEnumerator Until(Func<bool> condition, float seconds, string what = "the condition")
        {
            for (float start = Time.time; !condition();)
            {
                Assert.Less(Time.time - start, seconds, $"waiting for {what}");
                yield return null;
            }
        }

        protected static IEnumerator Arrival(WayfoldAgent agent, float seconds) =>
            Until(() => !agent.pathPending && !agent.hasPath && agent.velocity == Vector3.zero, seconds, $"{agent.name} to stop");

        protected GameObject Empty(string name, Vector3 position)
        {
            var member = new GameObject(name);
            member.transform.position = position;
            made.Add(member);
            return member;
        }

        /// <summary>A part of the level, placed in its space.</summary>
        protected GameObject Block(Vector3 centre, Vector3 size, PrimitiveType type = PrimitiveType.Cube)
        {
            GameObject block = GameObject.CreatePrimitive(type);
            block.transform.SetParent(Level.transform, false);
            (block.transform.localPosition, block.transform.localScale) = (centre, size);
            return block;
        }

        protected GameObject Floor(float x = 0, float width = 40) => Block(new Vector3(x, -0.5f, 0), new Vector3(width, 1, 40));

        protected GameObject Wall(float x, float z, float width, float depth) => Block(new Vector3(x, 1.5f, z), new Vector3(width, 3, depth));

        protected WayfoldSurface Surface(WayfoldCollectGeometry geometry = WayfoldCollectGeometry.PhysicsColliders)
        {
            var surface = Level.AddComponent<WayfoldSurface>();
            (surface.collectObjects, surface.useGeometry) = (WayfoldCollectObjects.Children, geometry);
            return surface;
        }

        protected WayfoldSurface Bake(WayfoldCollectGeometry geometry = WayfoldCollectGeometry.PhysicsColliders)
        {
            WayfoldSurface surface = Surface(geometry);
            Assert.IsTrue(surface.TryBuildNavMesh(), "the bake succeeds");
            return surface;
        }

        protected WayfoldAgent Agent(Vector3 position) => Empty("Agent", position).AddComponent<WayfoldAgent>();

        protected static bool HasGround(Vector3 point, float distance = 0.15f) => WayfoldNavMesh.SamplePosition(point, out _, distance, WayfoldNavMesh.AllAreas);
    }
}

using UnityEngine;
#if ENABLE_INPUT_SYSTEM && WAYFOLD_INPUT_SYSTEM
using UnityEngine.InputSystem;
#endif

namespace Wayfold.Unity.Samples
{
    /// <summary>Builds scenes from primitives, and reads clicks in a way that works with either input system.</summary>
    public abstract class Sample : MonoBehaviour
    {
        protected abstract string Hint { get; }

        protected virtual void OnClick(Ray ray)
        {
            if (Physics.Raycast(ray, out RaycastHit hit))
            {
                OnClick(hit.point);
            }
        }

        protected virtual void OnClick(Vector3 point) { }

        protected static void LookFrom(Vector3 position)
        {
            Camera view = Camera.main != null ? Camera.main : new GameObject("Camera") { tag = "MainCamera" }.AddComponent<Camera>();
            view.transform.position = position;
            view.transform.LookAt(Vector3.zero);
        }

        protected static GameObject Make(PrimitiveType type, Transform parent, Vector3 position, Vector3 size, Color colour)
        {
            GameObject made = GameObject.CreatePrimitive(type);
            made.transform.SetParent(parent, false);
            (made.transform.localPosition, made.transform.localScale) = (position, size);
            made.GetComponent<Renderer>().material.color = colour;
            return made;
        }

        protected static GameObject Empty(string name, Vector3 position)
        {
            var made = new GameObject(name);
            made.transform.position = position;
            return made;
        }

        /// <summary>A floor whose top is at the parent's height.</summary>
        protected static void Floor(Transform parent, float x, float z, float width, float depth) =>
            Make(PrimitiveType.Cube, parent, new Vector3(x, -0.5f, z), new Vector3(width, 1, depth), Color.gray);

        protected static GameObject Wall(Transform parent, float x, float z, float width, float depth) =>
            Make(PrimitiveType.Cube, parent, new Vector3(x, 1.25f, z), new Vector3(width, 2.5f, depth), Color.white);

        /// <summary>A capsule with a nose, whose origin is at its feet. It has no collider.</summary>
        protected static GameObject Figure(string name, Vector3 position, Color colour)
        {
            GameObject figure = Empty(name, position);
            Make(PrimitiveType.Capsule, figure.transform, Vector3.up, Vector3.one, colour).GetComponent<Collider>().enabled = false;
            Make(PrimitiveType.Cube, figure.transform, new Vector3(0, 1.5f, 0.5f), Vector3.one * 0.3f, Color.white).GetComponent<Collider>().enabled = false;
            return figure;
        }

        protected static WayfoldAgent Agent(string name, Vector3 position, Color colour)
        {
            var agent = Figure(name, position, colour).AddComponent<WayfoldAgent>();
            (agent.angularSpeed, agent.acceleration) = (540, 16);
            return agent;
        }

        /// <summary>Bakes the colliders under an object.</summary>
        protected static WayfoldSurface Bake(GameObject level)
        {
            var surface = level.AddComponent<WayfoldSurface>();
            (surface.collectObjects, surface.useGeometry) = (WayfoldCollectObjects.Children, WayfoldCollectGeometry.PhysicsColliders);
            surface.BuildNavMesh();
            return surface;
        }

#if ENABLE_INPUT_SYSTEM && WAYFOLD_INPUT_SYSTEM
        // With only the Input System, OnGUI gets no clicks.
        private void LateUpdate()
        {
            if (Pointer.current != null && Pointer.current.press.wasPressedThisFrame)
            {
                ClickAt(Pointer.current.position.ReadValue());
            }
        }

        private void OnGUI() => GUILayout.Label(Hint);
#else
        private void OnGUI()
        {
            GUILayout.Label(Hint);
            if (Event.current.type == EventType.MouseDown)
            {
                ClickAt(new Vector2(Event.current.mousePosition.x, Screen.height - Event.current.mousePosition.y));
            }
        }
#endif

        private void ClickAt(Vector2 pixel)
        {
            if (Camera.main != null)
            {
                OnClick(Camera.main.ScreenPointToRay(pixel));
            }
        }
    }
}

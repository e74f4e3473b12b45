using System;
using System.Collections.Generic;
using System.Linq;
using UnityDouble;

namespace UnityDouble
{
    /// <summary>What the two kinds of rigid body share in the double. Bodies fall, rest on floors and rub on them, but pass through walls.</summary>
    public abstract class Body : UnityEngine.Component
    {
        internal UnityEngine.Vector3 motion, place;
        internal UnityEngine.Vector3? goal;
        UnityEngine.Vector3 seen;

        /// <summary>A body has a position of its own. It takes the transform's only here, and gives its own only after a step.</summary>
        internal void Sync()
        {
            if (!seen.Equals(transform.position)) place = seen = transform.position;
        }

        internal void Simulate(float seconds)
        {
            Sync();
            if (goal.HasValue) (place, goal) = (goal.Value, null);
            else Step(seconds);
            transform.position = place;
            seen = transform.position;
        }

        internal abstract void Step(float seconds);
    }
}

namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public struct RaycastHit
    {
        public Vector3 point { get; set; }
        public Vector3 normal { get; set; }
        public float distance { get; set; }
        public Collider collider { get; internal set; }
    }

    public class Physics
    {
        public const int DefaultRaycastLayers = ~4;

        internal static readonly List<Body> Bodies = new List<Body>();

        public static void SyncTransforms()
        {
            foreach (Body body in Bodies)
                if (!body.destroyed && body.owner != null) body.Sync();
        }

        public static bool Raycast(Ray ray, out RaycastHit hitInfo) =>
            Raycast(ray.origin, ray.direction, out hitInfo, float.PositiveInfinity, DefaultRaycastLayers, QueryTriggerInteraction.UseGlobal);

        public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            hitInfo = Cast(origin, direction, maxDistance, layerMask, queryTriggerInteraction).OrderBy(hit => hit.distance).FirstOrDefault();
            return hitInfo.collider != null;
        }

        public static int RaycastNonAlloc(Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            RaycastHit[] all = Cast(origin, direction, maxDistance, layerMask, queryTriggerInteraction).Take(results.Length).ToArray();
            all.CopyTo(results, 0);
            return all.Length;
        }

        /// <summary>Boxes and meshes only. A ray that starts inside a collider does not hit it.</summary>
        static IEnumerable<RaycastHit> Cast(Vector3 origin, Vector3 direction, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            var ray = new Ray(origin, direction);
            foreach (Collider collider in Engine.All<Collider>())
            {
                bool isSkipped = collider.isTrigger && queryTriggerInteraction == QueryTriggerInteraction.Ignore;
                if (isSkipped || !collider.enabled || !collider.gameObject.activeInHierarchy || (layerMask >> collider.gameObject.layer & 1) == 0) continue;
                Vector3[] corners = collider.Corners().Select(collider.transform.TransformPoint).ToArray();
                for (int first = 0; first < corners.Length; first += 3)
                {
                    Vector3 normal = Vector3.Cross(corners[first + 1] - corners[first], corners[first + 2] - corners[first]).normalized;
                    float distance = Vector3.Dot(corners[first] - origin, normal) / Vector3.Dot(ray.direction, normal);
                    Vector3 point = ray.GetPoint(distance);
                    bool IsInside(int side) =>
                        Vector3.Dot(Vector3.Cross(corners[first + (side + 1) % 3] - corners[first + side], point - corners[first + side]), normal) >= -1e-4f;
                    if (Vector3.Dot(ray.direction, normal) < 0 && distance >= 0 && distance < maxDistance && IsInside(0) && IsInside(1) && IsInside(2))
                        yield return new RaycastHit { point = point, normal = normal, distance = distance, collider = collider };
                }
            }
        }

        internal static void Step()
        {
            Bodies.RemoveAll(body => body.destroyed);
            foreach (Body body in Bodies)
                if (Engine.Roots.Any(root => body.transform.IsChildOf(root.transform))) body.Simulate(Time.fixedDeltaTime);
        }
    }

    public class Rigidbody : Body
    {
        const float Gravity = 9.81f, Friction = 0.6f;

        public bool isKinematic { get; set; }
        public bool freezeRotation { get; set; }
        public Vector3 position { get => place; set => place = value; }
        public Quaternion rotation { get => transform.rotation; set => transform.rotation = value; }

#if UNITY_6000_0_OR_NEWER
        public Vector3 linearVelocity { get => motion; set => SetMotion(value); }

        [Obsolete("Use linearVelocity.")]
#endif
        public Vector3 velocity { get => motion; set => SetMotion(value); }

        public void MovePosition(Vector3 position) => goal = position;
        public void MoveRotation(Quaternion rot) => rotation = freezeRotation && !isKinematic ? rotation : rot;

        void SetMotion(Vector3 value)
        {
            if (isKinematic) Debug.LogError("A kinematic body has no velocity to set.");
            else motion = value;
        }

        // Its origin is at its feet.
        internal override void Step(float seconds)
        {
            if (isKinematic) return;
            motion += Vector3.down * (Gravity * seconds);
            Vector3 next = position + motion * seconds;
            if (motion.y < 0 && Physics.Raycast(next + Vector3.up / 2, Vector3.down, out RaycastHit floor, 0.5f, ~0, QueryTriggerInteraction.Ignore))
                (next, motion) = (floor.point, Vector3.MoveTowards(new Vector3(motion.x, 0, motion.z), Vector3.zero, Friction * Gravity * seconds));
            position = next;
        }
    }

    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }

        internal virtual IEnumerable<Vector3> Corners() => new Vector3[0];
        internal static IEnumerable<Vector3> CornersOf(Mesh mesh) => mesh.corners.Select(corner => mesh.points[corner]);
    }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;

        internal override IEnumerable<Vector3> Corners() => CornersOf(Mesh.Box(size)).Select(corner => corner + center);
    }

    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 1;
        public int direction { get; set; } = 1;
    }

    public class MeshCollider : Collider
    {
        public Mesh sharedMesh { get; set; }
        public bool convex { get; set; }

        internal override IEnumerable<Vector3> Corners() => sharedMesh == null ? base.Corners() : CornersOf(sharedMesh);
    }

    public class TerrainCollider : Collider
    {
        public TerrainData terrainData { get; set; }
    }

    public class CharacterController : Collider { }
}

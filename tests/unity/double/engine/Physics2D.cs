using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum RigidbodyType2D { Dynamic, Kinematic, Static }
    public enum PhysicsShapeType2D { Circle, Capsule, Polygon, Edges }

    public class Physics2D
    {
        public static void SyncTransforms() => Physics.SyncTransforms();
    }

    public sealed class Rigidbody2D : UnityDouble.Body
    {
        public RigidbodyType2D bodyType { get; set; }
        public bool freezeRotation { get; set; }
        public Vector2 position { get => place; set => place = AtOwnDepth(value); }
#if UNITY_6000_0_OR_NEWER && !FIRST_UNITY_6
        public Vector2 linearVelocity { get => motion; set => motion = value; }

        [Obsolete("Use linearVelocity.")]
#endif
        public Vector2 velocity { get => motion; set => motion = value; }

        public void MovePosition(Vector2 position) => goal = AtOwnDepth(position);
        public void MoveRotation(Quaternion rotation) => SetRotation(freezeRotation ? transform.rotation : rotation);
        public void SetRotation(Quaternion rotation) => transform.rotation = rotation;
        internal override void Step(float seconds) => place += motion * seconds;
        Vector3 AtOwnDepth(Vector2 point) => new Vector3(point.x, point.y, transform.position.z);
    }

    public struct PhysicsShape2D
    {
        public PhysicsShapeType2D shapeType { get; set; }
        public float radius { get; set; }
        public int vertexStartIndex { get; set; }
        public int vertexCount { get; set; }
    }

    /// <summary>Vertices are relative to the collider's rigid body, or to the world if it has none.</summary>
    public class PhysicsShapeGroup2D
    {
        internal readonly List<PhysicsShape2D> shapes = new List<PhysicsShape2D>();
        internal readonly List<Vector2> vertices = new List<Vector2>();

        public PhysicsShapeGroup2D(int shapeCapacity = 1, int vertexCapacity = 8) { }

        public int shapeCount => shapes.Count;
        public Matrix4x4 localToWorldMatrix { get; set; } = Matrix4x4.identity;

        public PhysicsShape2D GetShape(int shapeIndex) => shapes[shapeIndex];
        public Vector2 GetShapeVertex(int shapeIndex, int vertexIndex) => vertices[shapes[shapeIndex].vertexStartIndex + vertexIndex];

        internal void Add(PhysicsShapeType2D type, float radius, IEnumerable<Vector3> inWorld)
        {
            int start = vertices.Count;
            vertices.AddRange(inWorld.Select(point => (Vector2)localToWorldMatrix.inverse.MultiplyPoint3x4(point)));
            shapes.Add(new PhysicsShape2D { shapeType = type, radius = radius, vertexStartIndex = start, vertexCount = vertices.Count - start });
        }
    }

    public class Collider2D : Behaviour
    {
        internal static readonly Vector2[] Square = { new Vector2(0, 0), new Vector2(1, 0), new Vector2(1, 1), new Vector2(0, 1) };

        public bool isTrigger { get; set; }
        public Vector2 offset { get; set; }

        /// <summary>A collider with no shapes leaves the group as it was.</summary>
        public int GetShapes(PhysicsShapeGroup2D physicsShapeGroup)
        {
            var own = new PhysicsShapeGroup2D();
            if (GetComponentInParent<Rigidbody2D>() is Rigidbody2D body) own.localToWorldMatrix = Matrix4x4.TRS(body.position, body.transform.rotation, Vector3.one);
            if (isActiveAndEnabled) AddShapes(own);
            if (own.shapeCount == 0) return 0;
            physicsShapeGroup.shapes.Clear();
            physicsShapeGroup.vertices.Clear();
            physicsShapeGroup.shapes.AddRange(own.shapes);
            physicsShapeGroup.vertices.AddRange(own.vertices);
            physicsShapeGroup.localToWorldMatrix = own.localToWorldMatrix;
            return own.shapeCount;
        }

        internal virtual void AddShapes(PhysicsShapeGroup2D group) { }
        internal Vector3 InWorld(Vector2 point) => transform.TransformPoint(point + offset);
    }

    public sealed class BoxCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = Vector2.one;
        public float edgeRadius { get; set; }

        internal override void AddShapes(PhysicsShapeGroup2D group) =>
            group.Add(PhysicsShapeType2D.Polygon, edgeRadius, Square.Select(corner => InWorld(Vector3.Scale(corner - Vector2.one * 0.5f, size))));
    }

    public sealed class CircleCollider2D : Collider2D
    {
        public float radius { get; set; } = 0.5f;

        internal override void AddShapes(PhysicsShapeGroup2D group) =>
            group.Add(PhysicsShapeType2D.Circle, radius * Mathf.Max(transform.lossyScale.x, transform.lossyScale.y), new[] { InWorld(Vector2.zero) });
    }

    /// <summary>It gives closed chains of edges, as with its default geometry type. Tests set them, where Unity merges colliders.</summary>
    public sealed class CompositeCollider2D : Collider2D
    {
        internal readonly List<Vector2[]> loops = new List<Vector2[]>();

        internal override void AddShapes(PhysicsShapeGroup2D group) =>
            loops.ForEach(loop => group.Add(PhysicsShapeType2D.Edges, 0, loop.Append(loop[0]).Select(InWorld)));
    }

    public sealed class EdgeCollider2D : Collider2D
    {
        public Vector2[] points { get; set; } = new Vector2[0];

        internal override void AddShapes(PhysicsShapeGroup2D group) => group.Add(PhysicsShapeType2D.Edges, 0, points.Select(InWorld));
    }
}

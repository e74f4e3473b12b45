using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    internal static class Helpers
    {
        /// <summary>The library refuses coordinates beyond this.</summary>
        public const float Largest = 1e9f;

        /// <summary>Lays the library's ground in XY: its y points at the camera, and its z is the world's y.</summary>
        public static readonly Quaternion IntoXY = Quaternion.Euler(-90, 0, 0);

        /// <summary>The way that an object faces, which in 2D is its y axis.</summary>
        public static Vector3 Front(this Transform transform, bool isFlat) => isFlat ? transform.up : transform.forward;

        /// <summary>False for NaN and infinity too.</summary>
        public static bool IsUsable(this Vector3 point) =>
            Mathf.Abs(point.x) < Largest && Mathf.Abs(point.y) < Largest && Mathf.Abs(point.z) < Largest;

        /// <summary>Notes where something of a given radius is now, and returns its velocity.</summary>
        public static Vector3 Measure(this ref Tracker tracker, Vector3 position, float seconds, float radius)
        {
            // A faster move is a teleport. Large things stand for a small unit of length.
            const float TeleportSpeed = 200;
            if (position.IsUsable())
            {
                tracker.Update(position, seconds, Mathf.Min(TeleportSpeed * (radius > 1 ? radius : 1), Largest));
            }
            return tracker.Velocity;
        }

        public static Vector3 Abs(this Vector3 vector) =>
            new Vector3(Mathf.Abs(vector.x), Mathf.Abs(vector.y), Mathf.Abs(vector.z));

        /// <summary>A point of an object's space, with the object's scale left out.</summary>
        public static Vector3 UnscaledPoint(this Transform transform, Vector3 point) =>
            transform.position + transform.rotation * point;

        /// <summary>The box along the axes round a box that has been placed by a matrix.</summary>
        public static Bounds PlacedBy(this Bounds box, Matrix4x4 matrix)
        {
            Vector3 size = Vector3.zero;
            for (int axis = 0; axis < 3; axis++)
            {
                size += ((Vector3)matrix.GetColumn(axis)).Abs() * box.size[axis];
            }
            return new Bounds(matrix.MultiplyPoint3x4(box.center), size);
        }

        /// <summary>The box round the mesh that an object shows, in its own space; null if it has none.</summary>
        public static Bounds? MeshBounds(this Component part) =>
            part.TryGetComponent(out MeshFilter filter) && filter.sharedMesh != null ? filter.sharedMesh.bounds : (Bounds?)null;

        /// <summary>The furthest that any corner of a cube with sides of 1 can have moved.</summary>
        public static float Shift(Matrix4x4 now, Matrix4x4 before)
        {
            float sum = 0;
            for (int column = 0; column < 4; column++)
            {
                sum += Vector3.Distance(now.GetColumn(column), before.GetColumn(column)) / (column < 3 ? 2 : 1);
            }
            return sum;
        }

        /// <summary>Grows a buffer that is kept from frame to frame, and returns its first items.</summary>
        public static Span<T> Room<T>(ref T[] buffer, int count)
        {
            if (buffer == null || buffer.Length < count)
            {
                Array.Resize(ref buffer, Mathf.Max(count, 2 * (buffer?.Length ?? 8)));
            }
            return buffer.AsSpan(0, count);
        }

        /// <summary>Empties a field first, so that it is empty even if freeing what it held fails.</summary>
        public static T Take<T>(ref T field)
        {
            T taken = field;
            field = default;
            return taken;
        }

        /// <summary>Calls the game's listeners. One that throws must not keep other events from being sent.</summary>
        public static void Raise<T>(Action<T> listeners, T argument, UnityEngine.Object context)
        {
            try
            {
                listeners?.Invoke(argument);
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, context);
            }
        }
    }
}

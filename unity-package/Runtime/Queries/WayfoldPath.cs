using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>The corners of a path. It stands for <c>NavMeshPath</c>; use one again to avoid allocation.</summary>
    public sealed class WayfoldPath
    {
        private Vector3[] buffer;
        private Vector3[] copy;
        private int count;

        /// <summary>The start, each turn and the end. The array is made when it is first read.</summary>
        public Vector3[] corners => copy ??= Corners.ToArray();

        /// <summary>How far it leads.</summary>
        public WayfoldPathStatus status { get; private set; } = WayfoldPathStatus.PathInvalid;

        internal ReadOnlySpan<Vector3> Corners => buffer.AsSpan(0, count);

        /// <summary>Whether it may leave the ground, and so its surface.</summary>
        internal bool HasLinks { get; set; }

        /// <summary>Copies as many corners as fit, and returns how many that is.</summary>
        public int GetCornersNonAlloc(Vector3[] results)
        {
            int fitting = Mathf.Min(count, results.Length);
            Corners.Slice(0, fitting).CopyTo(results);
            return fitting;
        }

        /// <summary>Makes it empty and invalid.</summary>
        public void ClearCorners() => Begin(0, WayfoldPathStatus.PathInvalid);

        /// <summary>Returns the room for its new corners.</summary>
        internal Span<Vec3> Begin(int cornerCount, WayfoldPathStatus newStatus)
        {
            (count, status, copy, HasLinks) = (cornerCount, newStatus, null, false);
            return Helpers.Room(ref buffer, cornerCount).AsVec3();
        }
    }
}

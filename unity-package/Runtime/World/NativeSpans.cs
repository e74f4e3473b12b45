using System;
using System.Runtime.InteropServices;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Views of Unity's arrays that the batch calls of <c>Wayfold.Core</c> take, with no copy.</summary>
    public static unsafe class NativeSpans
    {
        /// <summary>For the library to write. It is valid until the array is disposed.</summary>
        public static Span<T> ToSpan<T>(this NativeArray<T> array) where T : unmanaged =>
            array.Length == 0 ? default : new Span<T>(array.GetUnsafePtr(), array.Length);

        /// <summary>For the library to read. It is valid until the array is disposed.</summary>
        public static ReadOnlySpan<T> ToReadOnlySpan<T>(this NativeArray<T> array) where T : unmanaged =>
            array.Length == 0 ? default : new ReadOnlySpan<T>(array.GetUnsafeReadOnlyPtr(), array.Length);

        /// <summary>The same memory as the library's vectors.</summary>
        public static Span<Vec3> AsVec3(this Span<Vector3> vectors) => MemoryMarshal.Cast<Vector3, Vec3>(vectors);

        /// <summary>The same memory as the library's vectors.</summary>
        public static ReadOnlySpan<Vec3> AsVec3(this ReadOnlySpan<Vector3> vectors) =>
            MemoryMarshal.Cast<Vector3, Vec3>(vectors);

        /// <summary>The same memory as the library's vectors.</summary>
        public static Span<Vec3> AsVec3(this Vector3[] vectors) => vectors.AsSpan().AsVec3();
    }
}

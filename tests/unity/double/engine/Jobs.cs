using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Unity.Collections;
using Unity.Jobs;
using UnityDouble;

namespace Unity.Collections
{
    public enum Allocator { Invalid, None, Temp, TempJob, Persistent }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class ReadOnlyAttribute : Attribute { }

    /// <summary>With the editor's safety checks: bounds, use after disposal, and a job's range.</summary>
    public unsafe struct NativeArray<T> : IDisposable where T : struct
    {
        Block block;

        public NativeArray(int length, Allocator allocator) : this(new T[length], allocator) { }

        public NativeArray(T[] array, Allocator allocator)
        {
            block = new Block { items = (T[])array.Clone() };
            block.pin = GCHandle.Alloc(block.items, GCHandleType.Pinned);
            Engine.LiveContainers++;
        }

        public int Length => block?.items.Length ?? 0;
        public bool IsCreated => block != null;
        T[] Items => block != null && block.pin.IsAllocated ? block.items : throw new ObjectDisposedException("NativeArray");
        internal void* Pointer => Items == null ? null : (void*)block.pin.AddrOfPinnedObject();

        public T this[int index]
        {
            get => Items[index];
            set => Items[JobHandle.Index < 0 || JobHandle.Index == index ? index : throw new IndexOutOfRangeException("A parallel job wrote outside its own index.")] = value;
        }

        public static void Copy(NativeArray<T> src, NativeArray<T> dst, int length) => Array.Copy(src.Items, dst.Items, length);
        public T[] ToArray() => (T[])Items.Clone();

        public void Dispose()
        {
            if (Items != null) block.pin.Free();
            block = null;
            Engine.LiveContainers--;
        }

        sealed class Block
        {
            public T[] items;
            public GCHandle pin;
        }
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    public static unsafe class NativeArrayUnsafeUtility
    {
        public static void* GetUnsafePtr<T>(this NativeArray<T> nativeArray) where T : struct => nativeArray.Pointer;
        public static void* GetUnsafeReadOnlyPtr<T>(this NativeArray<T> nativeArray) where T : struct => nativeArray.Pointer;
    }
}

namespace Unity.Jobs
{
    /// <summary>A job runs only when it is completed, so that a forgotten Complete shows.</summary>
    public struct JobHandle
    {
        internal static int Index = -1;
        internal Action run;

        public void Complete()
        {
            run?.Invoke();
            run = null;
        }
    }
}

namespace UnityEngine.Jobs
{
    public interface IJobParallelForTransform
    {
        void Execute(int index, TransformAccess transform);
    }

    public struct TransformAccess
    {
        internal Transform target;
        internal bool isReadOnly;

        Transform Writable => isReadOnly ? throw new InvalidOperationException("The job was scheduled as read-only.") : target;

        public Vector3 position { get => target.position; set => Writable.position = value; }
        public Matrix4x4 localToWorldMatrix => target.localToWorldMatrix;
        public Quaternion rotation { get => target.rotation; set => Writable.rotation = value; }
    }

    public struct TransformAccessArray : IDisposable
    {
        internal List<Transform> items;

        public TransformAccessArray(int capacity, int desiredJobCount = -1)
        {
            items = new List<Transform>(capacity);
            Engine.LiveContainers++;
        }

        public bool isCreated => items != null;
        public int length => items.Count;
        public int capacity { get => items.Capacity; set => items.Capacity = value; }

        public void Add(Transform transform) => items.Add(transform);

        public void RemoveAtSwapBack(int index)
        {
            items[index] = items[items.Count - 1];
            items.RemoveAt(items.Count - 1);
        }

        public void Dispose()
        {
            items.Clear();
            items = null;
            Engine.LiveContainers--;
        }
    }

    public static class IJobParallelForTransformExtensions
    {
        public static JobHandle Schedule<T>(this T jobData, TransformAccessArray transforms, JobHandle dependsOn = default)
            where T : struct, IJobParallelForTransform => Pending<T>.Start(jobData, transforms, false);

        public static JobHandle ScheduleReadOnly<T>(this T jobData, TransformAccessArray transforms, int batchSize, JobHandle dependsOn = default)
            where T : struct, IJobParallelForTransform => Pending<T>.Start(jobData, transforms, true);

        static class Pending<T> where T : struct, IJobParallelForTransform
        {
            static readonly Action run = Run;
            static readonly bool isValid = Serializer.AllFields(typeof(T)).All(IsUnmanaged);
            static T job;
            static List<Transform> targets;
            static bool isReadOnly;

            static bool IsUnmanaged(FieldInfo field) => field.FieldType.IsValueType && (field.FieldType.IsPrimitive
                || field.FieldType.Name == typeof(NativeArray<>).Name || Serializer.AllFields(field.FieldType).All(IsUnmanaged));

            public static JobHandle Start(T data, TransformAccessArray transforms, bool readOnly)
            {
                if (!isValid) throw new InvalidOperationException($"{typeof(T).Name} holds a reference.");
                (job, targets, isReadOnly) = (data, transforms.items, readOnly);
                return new JobHandle { run = run };
            }

            // Backwards, since Unity promises no order.
            static void Run()
            {
                try
                {
                    for (int index = targets.Count - 1; index >= 0; index--)
                        job.Execute(JobHandle.Index = index, new TransformAccess { target = targets[index], isReadOnly = isReadOnly });
                }
                finally { JobHandle.Index = -1; }
            }
        }
    }
}

using System;
using System.Linq;
using System.Runtime.InteropServices;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    internal enum ShapeKind { Mesh, Cuboid, Sphere, Capsule, Hull, Heightfield, Outline, Grid }

    /// <summary>A piece of geometry that has been read from the scene, and not yet given to the library.</summary>
    internal sealed class Shape
    {
        /// <summary>For messages; it may be null.</summary>
        public UnityEngine.Object Owner;
        public ShapeKind Kind;
        public Matrix4x4 Placement;
        public int Area;
        public Role Role;
        public bool GeneratesLinks;

        /// <summary>Half extents; or a radius in x and a height in y; or the spacing of samples in x and z.</summary>
        public Vector3 Measures;
        public int Columns;
        public Vector3[] Points;

        /// <summary>The corners of triangles, or the size of each ring.</summary>
        public int[] Indices;
        public Vec2[] Rings;
        public float[] Heights;
        public byte[] Cells;

        public static Role RoleOfVolume(int area) => area == WayfoldNavMesh.NotWalkable ? Role.RemovalVolume : Role.AreaVolume;

        /// <summary>The box round a 3D shape, before it is placed.</summary>
        public Bounds LocalBox()
        {
            if (Kind == ShapeKind.Heightfield)
            {
                var size = new Vector3((Columns - 1) * Measures.x, Heights.Max(), (Heights.Length / Columns - 1) * Measures.z);
                return new Bounds(size / 2, size);
            }
            if (Points == null)
            {
                return new Bounds(Vector3.zero, Kind == ShapeKind.Capsule ? new Vector3(2 * Measures.x, Measures.y, 2 * Measures.x) : 2 * Measures);
            }
            Vector3 low = Points.Aggregate(Vector3.Min), high = Points.Aggregate(Vector3.Max);
            return new Bounds((low + high) / 2, high - low);
        }

        /// <summary>Tells whether a later bake has found the same shape again.</summary>
        public ulong Fingerprint()
        {
            ulong sum = Mix<int>(0, stackalloc[] { (int)Kind, Area, (int)Role, Columns });
            sum = Mix<Affine>(sum, stackalloc Affine[] { Placement });
            sum = Mix<Vector3>(Mix<Vector3>(sum, stackalloc[] { Measures }), Points);
            return Mix<byte>(Mix<float>(Mix<Vec2>(Mix<int>(sum, Indices), Rings), Heights), Cells);
        }

        public static ulong Mix<T>(ulong sum, ReadOnlySpan<T> items) where T : unmanaged
        {
            ReadOnlySpan<byte> bytes = MemoryMarshal.AsBytes(items);
            foreach (uint word in MemoryMarshal.Cast<byte, uint>(bytes))
            {
                sum = Mix(sum, word);
            }
            foreach (byte rest in bytes.Slice(bytes.Length / 4 * 4))
            {
                sum = Mix(sum, rest);
            }
            return Mix(sum, (ulong)bytes.Length);
        }

        public static ulong Mix(ulong sum, ulong word)
        {
            sum = unchecked((sum ^ word) * 0x9E3779B97F4A7C15);
            return sum ^ (sum >> 29);
        }

        public Source AddTo(Surface surface)
        {
            SourceSettings settings = SourceSettings.Default;
            (settings.Transform, settings.Area, settings.Role) = (Placement, Area, Role);
            try
            {
                return Kind switch
                {
                    ShapeKind.Cuboid => surface.AddCuboidSource(Measures, settings),
                    ShapeKind.Sphere => surface.AddSphereSource(Measures.x, settings),
                    ShapeKind.Capsule => surface.AddCapsuleSource(Measures.x, Measures.y, settings),
                    ShapeKind.Hull => AddHull(surface, settings),
                    ShapeKind.Heightfield => surface.AddHeightfieldSource(
                        Columns, Heights.Length / Columns, new Vec2(Measures.x, Measures.z), Heights, settings),
                    ShapeKind.Outline => surface.AddOutlineSource(Rings, Indices, settings),
                    ShapeKind.Grid => surface.AddGridSource(Columns, Cells.Length / Columns, 1, Cells, settings),
                    _ => surface.AddMeshSource(Points.AsVec3(), Indices, settings),
                };
            }
            catch (WayfoldException refusal)
            {
                string name = Owner != null ? $"The {Owner.GetType().Name} of \"{Owner.name}\"" : $"A {Kind} source at {(Vector3)Placement.GetColumn(3)}";
                throw new InvalidOperationException($"{name} was refused: {refusal.Message}");
            }
        }

        private Source AddHull(Surface surface, in SourceSettings settings)
        {
            try
            {
                return surface.AddConvexHullSource(Points.AsVec3(), settings);
            }
            catch (WayfoldException)
            {
                // Unity lets a mesh with no area be convex, or one with more points than a hull takes.
                return surface.AddMeshSource(Points.AsVec3(), Indices, settings);
            }
        }
    }
}

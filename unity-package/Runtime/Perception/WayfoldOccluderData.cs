using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>The meshes of a <see cref="WayfoldOccluder"/> in its own space, as the editor read them.</summary>
    [PreferBinarySerialization]
    public sealed class WayfoldOccluderData : ScriptableObject
    {
        [SerializeField, HideInInspector] private List<Part> m_Parts = new List<Part>();

        /// <summary>How many objects' meshes it holds.</summary>
        public int meshCount => m_Parts.Sum(part => part.placements.Count);

        /// <summary>Only the editor can read every mesh, and only outside Play mode.</summary>
        internal void Read(WayfoldOccluder occluder)
        {
            var reader = new SolidReader();
            var shapes = new List<Shape>();
            occluder.FindSources().FindAll(source => source.shape == WayfoldBuildSourceShape.Mesh).ForEach(source => reader.Read(source, shapes));
            reader.RequireAllRead("leave Play mode");
            Matrix4x4 toLocal = occluder.transform.worldToLocalMatrix;
            m_Parts = shapes.GroupBy(shape => (shape.Points, shape.Kind)).Select(alike => new Part
            {
                points = alike.Key.Points,
                indices = alike.First().Indices,
                isConvex = alike.Key.Kind == ShapeKind.Hull,
                placements = alike.Select(shape => toLocal * shape.Placement).ToList(),
            }).ToList();
        }

        internal IEnumerable<Shape> ToShapes(Transform place) => m_Parts.SelectMany(part => part.placements.Select(placement => new Shape
        {
            Owner = this,
            Kind = part.isConvex ? ShapeKind.Hull : ShapeKind.Mesh,
            Placement = place.localToWorldMatrix * placement,
            Points = part.points,
            Indices = part.indices,
        }));

        /// <summary>A mesh, and everywhere that it stands.</summary>
        [Serializable]
        private sealed class Part
        {
            public Vector3[] points;
            public int[] indices;
            public bool isConvex;
            public List<Matrix4x4> placements;
        }
    }
}

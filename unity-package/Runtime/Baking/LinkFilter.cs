using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Keeps the generated links that start on an object which is to have them.</summary>
    internal sealed class LinkFilter
    {
        private readonly List<(Bounds Box, Matrix4x4 Placement, Matrix4x4 Inverse, bool GeneratesLinks)> grounds;

        public LinkFilter(List<Shape> shapes)
        {
            Shape[] solids = shapes.Where(shape => shape.Role == Role.Solid || shape.Role == Role.Hollow).ToArray();
            if (solids.Any(shape => shape.GeneratesLinks) && !solids.All(shape => shape.GeneratesLinks))
            {
                grounds = solids.Select(shape => (Box: shape.LocalBox(), shape.Placement, shape.Placement.inverse, shape.GeneratesLinks))
                    .OrderBy(ground => ground.Box.PlacedBy(ground.Placement).size.sqrMagnitude).ToList();
            }
        }

        /// <summary>A point stands on the smallest object whose box comes within <paramref name="reach"/> of it.</summary>
        public bool MayStartAt(Vector3 point, float reach)
        {
            const float LeastReach = 0.05f;
            return grounds == null || grounds.Find(ground =>
            {
                Vector3 nearest = Vector3.Max(ground.Box.min, Vector3.Min(ground.Box.max, ground.Inverse.MultiplyPoint3x4(point)));
                return Vector3.Distance(ground.Placement.MultiplyPoint3x4(nearest), point) <= Mathf.Max(reach / 2, LeastReach);
            }).GeneratesLinks;
        }
    }
}

using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Gathers the walkable polygons of navmeshes as triangles that face up.</summary>
    internal sealed class Triangles
    {
        public readonly List<Vector3> Vertices = new List<Vector3>();
        public readonly List<int> Indices = new List<int>();
        public readonly List<int> Areas = new List<int>();

        public void Add(Navmesh mesh, Matrix4x4 placement)
        {
            var polygons = new ResultList<Polygon>();
            var corners = new ResultList<Corner>();
            mesh.GetPolygons(polygons, corners);
            foreach (Polygon polygon in polygons)
            {
                int first = Vertices.Count;
                for (int index = 0; index < polygon.CornerCount && polygon.Area != WayfoldNavMesh.NotWalkable; index++)
                {
                    Vertices.Add(placement.MultiplyPoint3x4(corners[polygon.FirstCorner + index].Position));
                    if (index >= 2)
                    {
                        Indices.Add(first);
                        Indices.Add(first + index);
                        Indices.Add(first + index - 1);
                        Areas.Add(polygon.Area);
                    }
                }
            }
        }
    }
}

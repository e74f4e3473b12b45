using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Gathers the walkable polygons of navmeshes as triangles that face up, and their rims as lines.</summary>
    internal sealed class Triangles
    {
        public readonly List<Vector3> Vertices = new List<Vector3>();
        public readonly List<int> Indices = new List<int>();
        public readonly List<int> Areas = new List<int>();

        /// <summary>Two vertices for each edge that has no polygon behind it.</summary>
        public readonly List<int> Rims = new List<int>();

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
                    Corner corner = corners[polygon.FirstCorner + index];
                    Vertices.Add(placement.MultiplyPoint3x4(corner.Position));
                    if (corner.Neighbour == Constants.None)
                    {
                        Rims.Add(first + index);
                        Rims.Add(first + (index + 1) % polygon.CornerCount);
                    }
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

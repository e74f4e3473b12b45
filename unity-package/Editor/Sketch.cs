using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity.Editor
{
    /// <summary>Shapes that Unity's gizmos lack.</summary>
    internal static class Sketch
    {
        private const int Sides = 24;

        public static readonly ResultList<DebugLine> Lines = new ResultList<DebugLine>();
        private static readonly ResultList<DebugTriangle> triangles = new ResultList<DebugTriangle>();

        public static void Arrow(Vector3 start, Vector3 end, bool isTwoWay)
        {
            Gizmos.DrawLine(start, end);
            Vector3 back = Vector3.ClampMagnitude(start - end, 1.5f) / 5, side = Vector3.Cross(back, Vector3.up) / 2;
            for (int sign = -1; sign <= 1; sign += 2)
            {
                Gizmos.DrawLine(end, end + back + side * sign);
                if (isTwoWay)
                {
                    Gizmos.DrawLine(start, start - back + side * sign);
                }
            }
        }

        /// <summary>A parabola whose middle is <paramref name="height"/> above the straight line.</summary>
        public static void Arc(Vector3 start, Vector3 end, float height, bool isTwoWay)
        {
            if (height == 0)
            {
                Arrow(start, end, isTwoWay);
                return;
            }
            const float Piece = 0.125f;
            Vector3 At(float share) => Vector3.Lerp(start, end, share) + Vector3.up * (4 * height * share * (1 - share));
            for (float share = 0; share < 1; share += Piece)
            {
                Gizmos.DrawLine(At(share), At(share + Piece));
            }
            Arrow(At(1 - Piece), end, false);
            if (isTwoWay)
            {
                Arrow(At(Piece), start, false);
            }
        }

        /// <summary>What a cube with sides of 1 holds, placed by a matrix.</summary>
        public static void Cylinder(Matrix4x4 placement)
        {
            Vector3 Rim(int step, float y) => placement.MultiplyPoint3x4(Quaternion.Euler(0, 360f * step / Sides, 0) * new Vector3(0, y, 0.5f));
            for (int step = 0; step < Sides; step++)
            {
                Gizmos.DrawLine(Rim(step, -0.5f), Rim(step + 1, -0.5f));
                Gizmos.DrawLine(Rim(step, 0.5f), Rim(step + 1, 0.5f));
                if (step % (Sides / 4) == 0)
                {
                    Gizmos.DrawLine(Rim(step, -0.5f), Rim(step, 0.5f));
                }
            }
        }

        public static void Box(Matrix4x4 placement, Vector3 centre, Vector3 size)
        {
            Gizmos.matrix = placement;
            Gizmos.DrawWireCube(centre, size);
            Gizmos.matrix = Matrix4x4.identity;
        }

        public static void Show(ReadOnlySpan<DebugLine> lines)
        {
            foreach (DebugLine line in lines)
            {
                Gizmos.color = line.Colour;
                Gizmos.DrawLine(line.Start, line.End);
            }
        }

        /// <summary>The library's own picture of some topics, for the whole world. Triangles are shown by their outlines.</summary>
        public static void Show(params Topic[] topics)
        {
            if (!WayfoldWorld.isOpen)
            {
                return;
            }
            int mask = 0;
            Array.ForEach(topics, topic => mask |= 1 << (int)topic);
            WayfoldWorld.Current.Draw(mask, 0, Lines, triangles);
            Show(Lines.AsSpan());
            foreach (DebugTriangle triangle in triangles)
            {
                Gizmos.color = triangle.Colour;
                Gizmos.DrawLine(triangle.A, triangle.B);
                Gizmos.DrawLine(triangle.B, triangle.C);
                Gizmos.DrawLine(triangle.C, triangle.A);
            }
        }
    }
}

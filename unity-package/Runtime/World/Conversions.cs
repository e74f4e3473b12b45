using UnityEngine;

namespace Wayfold.Core
{
    public partial struct Vec3
    {
        /// <summary>Converts from Unity's type.</summary>
        public static implicit operator Vec3(Vector3 vector) => new Vec3(vector.x, vector.y, vector.z);

        /// <summary>Converts to Unity's type.</summary>
        public static implicit operator Vector3(Vec3 vector) => new Vector3(vector.X, vector.Y, vector.Z);
    }

    public partial struct Vec2
    {
        /// <summary>Converts from Unity's type.</summary>
        public static implicit operator Vec2(Vector2 vector) => new Vec2(vector.x, vector.y);

        /// <summary>Converts to Unity's type.</summary>
        public static implicit operator Vector2(Vec2 vector) => new Vector2(vector.X, vector.Y);
    }

    public partial struct Quat
    {
        /// <summary>Converts from Unity's type.</summary>
        public static implicit operator Quat(Quaternion turn) => new Quat(turn.x, turn.y, turn.z, turn.w);

        /// <summary>Converts to Unity's type.</summary>
        public static implicit operator Quaternion(Quat turn) => new Quaternion(turn.X, turn.Y, turn.Z, turn.W);
    }

    public partial struct Affine
    {
        /// <summary>Converts from Unity's type, whose last row is dropped.</summary>
        public static implicit operator Affine(Matrix4x4 matrix) => new Affine(
            (Vector3)matrix.GetColumn(0), (Vector3)matrix.GetColumn(1),
            (Vector3)matrix.GetColumn(2), (Vector3)matrix.GetColumn(3));
    }

    public partial struct Colour
    {
        /// <summary>Converts to Unity's type.</summary>
        public static implicit operator Color(Colour colour) =>
            new Color32(colour.Red, colour.Green, colour.Blue, colour.Opacity);
    }
}

using System;

namespace UnityEngine
{
    public struct Quaternion : IEquatable<Quaternion>
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
        Quaternion(Vector3 axis, float w) : this(axis.x, axis.y, axis.z, w) { }

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);
        Vector3 Axis => new Vector3(x, y, z);

        public Quaternion normalized
        {
            get
            {
                float length = Mathf.Sqrt(Dot(this, this));
                return length > 0 ? new Quaternion(Axis / length, w / length) : identity;
            }
        }

        public static float Dot(Quaternion a, Quaternion b) => Vector3.Dot(a.Axis, b.Axis) + a.w * b.w;
        public static Quaternion Inverse(Quaternion rotation) => new Quaternion(-rotation.Axis, rotation.w);

        public static Quaternion AngleAxis(float angle, Vector3 axis) =>
            new Quaternion(axis.normalized * Mathf.Sin(angle * Mathf.Deg2Rad / 2), Mathf.Cos(angle * Mathf.Deg2Rad / 2));

        // About z first, then x, then y.
        public static Quaternion Euler(float x, float y, float z) =>
            AngleAxis(y, Vector3.up) * AngleAxis(x, Vector3.right) * AngleAxis(z, Vector3.forward);

        public static Quaternion LookRotation(Vector3 forward) => LookRotation(forward, Vector3.up);

        public static Quaternion LookRotation(Vector3 forward, Vector3 upwards)
        {
            if (forward.normalized == Vector3.zero)
            {
                Debug.LogError("LookRotation was given a zero vector.");
                return identity;
            }
            Quaternion swing = Between(Vector3.forward, forward.normalized, Vector3.up);
            Vector3 wanted = Vector3.ProjectOnPlane(upwards, forward).normalized;
            return wanted == Vector3.zero ? swing : Between(swing * Vector3.up, wanted, forward) * swing;
        }

        static Quaternion Between(Vector3 from, Vector3 to, Vector3 spareAxis)
        {
            Vector3 axis = Vector3.Cross(from, to);
            return AngleAxis(Vector3.Angle(from, to), axis.magnitude > 1e-4f ? axis : spareAxis);
        }

        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => new Quaternion(
            lhs.Axis * rhs.w + rhs.Axis * lhs.w + Vector3.Cross(lhs.Axis, rhs.Axis), lhs.w * rhs.w - Vector3.Dot(lhs.Axis, rhs.Axis));

        public static Vector3 operator *(Quaternion rotation, Vector3 point) =>
            point + 2 * Vector3.Cross(rotation.Axis, Vector3.Cross(rotation.Axis, point) + point * rotation.w);

        // As in Unity, == has a tolerance (about a sixth of a degree) and Equals has none.
        public static bool operator ==(Quaternion lhs, Quaternion rhs) => Dot(lhs, rhs) > 0.999999f;
        public static bool operator !=(Quaternion lhs, Quaternion rhs) => !(lhs == rhs);
        public bool Equals(Quaternion other) => Axis.Equals(other.Axis) && w == other.w;
        public override bool Equals(object other) => other is Quaternion rotation && Equals(rotation);
        public override int GetHashCode() => (Axis, w).GetHashCode();
    }

    /// <summary>Affine matrices only.</summary>
    public struct Matrix4x4 : IEquatable<Matrix4x4>
    {
        readonly Vector3 x, y, z, origin;

        public Matrix4x4(Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3) =>
            (x, y, z, origin) = (column0, column1, column2, column3);

        public static Matrix4x4 identity => Scale(Vector3.one);

        public Matrix4x4 inverse
        {
            get
            {
                float volume = Vector3.Dot(x, Vector3.Cross(y, z));
                Vector3 a = Vector3.Cross(y, z) / volume, b = Vector3.Cross(z, x) / volume, c = Vector3.Cross(x, y) / volume;
                Vector3 Apply(Vector3 v) => new Vector3(Vector3.Dot(a, v), Vector3.Dot(b, v), Vector3.Dot(c, v));
                return new Matrix4x4(Apply(Vector3.right), Apply(Vector3.up), Apply(Vector3.forward), Apply(-origin));
            }
        }

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s)
        {
            if (!(Mathf.Abs(Quaternion.Dot(q, q) - 1) < 1e-4f)) Debug.LogError("TRS was given a quaternion that is no rotation.");
            return new Matrix4x4(q * Vector3.right * s.x, q * Vector3.up * s.y, q * Vector3.forward * s.z, pos);
        }

        public static Matrix4x4 Translate(Vector3 vector) => TRS(vector, Quaternion.identity, Vector3.one);
        public static Matrix4x4 Scale(Vector3 vector) => TRS(Vector3.zero, Quaternion.identity, vector);

        public Vector4 GetColumn(int index) => index == 0 ? x : index == 1 ? y : index == 2 ? (Vector4)z : new Vector4(origin.x, origin.y, origin.z, 1);
        public Vector3 MultiplyVector(Vector3 vector) => x * vector.x + y * vector.y + z * vector.z;
        public Vector3 MultiplyPoint3x4(Vector3 point) => MultiplyVector(point) + origin;

        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => new Matrix4x4(
            lhs.MultiplyVector(rhs.x), lhs.MultiplyVector(rhs.y), lhs.MultiplyVector(rhs.z), lhs.MultiplyPoint3x4(rhs.origin));

        public bool Equals(Matrix4x4 other) => x.Equals(other.x) && y.Equals(other.y) && z.Equals(other.z) && origin.Equals(other.origin);
    }
}

//! Converts between Godot's 2D or 3D values and the library's.
//!
//! A 2D point `(x, y)` is `(x, 0, y)` to the library, and lengths stay in pixels.

use glam::{Affine3A, Mat3, Quat, Vec3};
use godot::prelude::*;
use wayfold::geometry::Pose;

/// One of the two worlds. 2D and 3D nodes never meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Two,
    Three,
}

impl Space {
    pub const BOTH: [Self; 2] = [Self::Two, Self::Three];

    pub fn pick<T>(self, in_2d: T, in_3d: T) -> T {
        match self {
            Self::Two => in_2d,
            Self::Three => in_3d,
        }
    }

    /// The length that stands for a metre in defaults and tolerances. Godot's own agents have a
    /// radius of 0.5 in 3D and of 10 in 2D.
    pub fn metre(self) -> f32 {
        self.pick(20.0, 1.0)
    }

    /// The speed beyond which a node's move is a jump, and tells nothing of its velocity.
    pub fn teleport_speed(self) -> f32 {
        200.0 * self.metre()
    }

    /// The end of class names.
    pub fn suffix(self) -> &'static str {
        self.pick("2D", "3D")
    }

    /// A `Vector2` or a `Vector3`.
    pub fn variant(self, point: Vec3) -> Variant {
        match self {
            Self::Two => Vector2::from_world(point).to_variant(),
            Self::Three => Vector3::from_world(point).to_variant(),
        }
    }

    /// A `PackedVector2Array` or a `PackedVector3Array`.
    pub fn packed_variant(self, points: &[Vec3]) -> Variant {
        match self {
            Self::Two => Vector2::pack(points).to_variant(),
            Self::Three => Vector3::pack(points).to_variant(),
        }
    }
}

/// `Vector2` or `Vector3`.
pub trait Point: Copy {
    const SPACE: Space;
    type Packed: FromIterator<Self>;

    fn to_world(self) -> Vec3;

    fn from_world(point: Vec3) -> Self;

    fn pack(points: &[Vec3]) -> Self::Packed {
        points.iter().map(|&point| Self::from_world(point)).collect()
    }
}

impl Point for Vector2 {
    const SPACE: Space = Space::Two;
    type Packed = PackedVector2Array;

    fn to_world(self) -> Vec3 {
        Vec3::new(self.x, 0.0, self.y)
    }

    fn from_world(point: Vec3) -> Self {
        Self::new(point.x, point.z)
    }
}

impl Point for Vector3 {
    const SPACE: Space = Space::Three;
    type Packed = PackedVector3Array;

    fn to_world(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    fn from_world(point: Vec3) -> Self {
        Self::new(point.x, point.y, point.z)
    }
}

pub fn unpack(points: &[impl Point]) -> Vec<Vec3> {
    points.iter().map(|point| point.to_world()).collect()
}

pub fn affine_2d(transform: Transform2D) -> Affine3A {
    let axes = Mat3::from_cols(transform.a.to_world(), Vec3::Y, transform.b.to_world());
    Affine3A::from_mat3_translation(axes, transform.origin.to_world())
}

pub fn affine_3d(transform: Transform3D) -> Affine3A {
    let [x, y, z] = transform.basis.to_cols().map(Point::to_world);
    Affine3A::from_mat3_translation(Mat3::from_cols(x, y, z), transform.origin.to_world())
}

pub fn transform_2d(transform: Affine3A) -> Transform2D {
    let [x, _, z, origin] = transform.to_cols_array_2d().map(|c| Vector2::from_world(c.into()));
    Transform2D::from_cols(x, z, origin)
}

pub fn transform_3d(transform: Affine3A) -> Transform3D {
    let [x, y, z, origin] = transform.to_cols_array_2d().map(|c| Vector3::from_world(c.into()));
    Transform3D::from_cols(x, y, z, origin)
}

/// A transform without its scale, shear and mirroring. Its up axis is kept.
pub fn pose_of(transform: Affine3A) -> wayfold::Result<Pose> {
    let up = Vec3::from(transform.y_axis).normalize_or(Vec3::Y);
    let across = Vec3::from(transform.x_axis).reject_from_normalized(up);
    let across = across.normalize_or(up.any_orthonormal_vector());
    let rotation = Quat::from_mat3(&Mat3::from_cols(across, up, across.cross(up)));
    Pose::new(transform.translation.into(), rotation)
}

pub fn affine_of(pose: Pose) -> Affine3A {
    Affine3A::from_rotation_translation(pose.rotation(), pose.position())
}

/// That of a `Transform2D` or a `Transform3D`.
pub fn origin_of(transform: &Variant) -> Vec3 {
    match transform.get_type() {
        VariantType::TRANSFORM2D => transform.to::<Transform2D>().origin.to_world(),
        _ => transform.try_to::<Transform3D>().unwrap_or_default().origin.to_world(),
    }
}

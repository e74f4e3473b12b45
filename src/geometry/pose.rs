//! Where a surface stands in the world.

use glam::{DAffine3, Quat, Vec3};

use crate::error::{Result, check_point, refuse};
use crate::stored::stored;

/// A position and a rotation, without scale. It maps a surface's local space to the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    position: Vec3,
    rotation: Quat,
}

impl Pose {
    /// Local space is world space.
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY };

    /// A checked pose. The rotation must have unit length, within 1%.
    pub fn new(position: Vec3, rotation: Quat) -> Result<Self> {
        check_point("the pose's position", position)?;
        if !(0.99..=1.01).contains(&rotation.length()) {
            refuse!(
                InvalidArgument,
                "the pose's rotation is {rotation}; it must be a unit quaternion"
            );
        }
        Ok(Self { position, rotation: rotation.normalize() })
    }

    /// The world position of the local origin.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// The rotation from local to world directions.
    pub fn rotation(&self) -> Quat {
        self.rotation
    }

    /// A local point in world space.
    pub fn to_world(&self, local: Vec3) -> Vec3 {
        self.rotation * local + self.position
    }

    /// A world point in local space.
    pub fn to_local(&self, world: Vec3) -> Vec3 {
        self.rotation.conjugate() * (world - self.position)
    }

    /// Local to world in double precision, so that large offsets cancel cleanly.
    pub(crate) fn matrix(&self) -> DAffine3 {
        DAffine3::from_rotation_translation(
            self.rotation.as_dquat().normalize(),
            self.position.as_dvec3(),
        )
    }
}

stored! {
    struct Pose { 1 position, 2 rotation }
    check |own| Self::new(own.position, own.rotation).map(drop)
}

//! What a field tells a follower.

use glam::{Vec3, Vec3Swizzles};

use crate::geometry::Pose;

/// How a follower stands, and so why it has no direction if it has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlowStatus {
    /// The field has not been built yet. It should wait.
    #[default]
    NotReady,
    /// It is on its way.
    Following,
    /// It is in a goal's cell or, on a navmesh, within the mesh's agent radius of a goal.
    AtGoal,
    /// It stands on closed ground, and its direction leads off that.
    Escaping,
    /// No way leads from it to a goal, or the lift that does is away. It should wait.
    CutOff,
    /// The budget ran out before the field reached it. It should wait.
    BudgetExhausted,
    /// It is outside the grid, and its direction leads back; or no navmesh is near it.
    Outside,
    /// It is at the start of a link, and its target is the far end.
    AtLink,
}

/// A field's answer for one position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FlowSample {
    /// How it stands.
    pub status: FlowStatus,
    /// The way to go in plan view, with unit length; or zero. On a grid, a stride of up to one
    /// cell along it, and not beyond the target, never enters a closed cell.
    pub direction: Vec3,
    /// The point that it heads for, or else its own position. On a grid, it has its height.
    pub target: Vec3,
    /// The cost that is left, in metres of ground that costs 1; infinite if no way is known.
    pub cost: f32,
}

impl FlowSample {
    #[inline]
    pub(crate) fn towards(status: FlowStatus, position: Vec3, target: Vec3, cost: f32) -> Self {
        let plan = (target - position).xz().normalize_or_zero();
        Self { status, direction: Vec3::new(plan.x, 0.0, plan.y), target, cost }
    }

    /// The same sample of a surface with this pose, in world space.
    pub(crate) fn in_world(self, pose: &Pose) -> Self {
        Self {
            direction: pose.rotation() * self.direction,
            target: pose.to_world(self.target),
            ..self
        }
    }

    pub(crate) fn waiting(status: FlowStatus, position: Vec3) -> Self {
        Self::towards(status, position, position, f32::INFINITY)
    }

    /// For a follower from which no way is known.
    pub(super) fn unreached(is_complete: bool, position: Vec3) -> Self {
        Self::waiting(
            if is_complete { FlowStatus::CutOff } else { FlowStatus::BudgetExhausted },
            position,
        )
    }
}

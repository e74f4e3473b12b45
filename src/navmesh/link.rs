//! Off-mesh links: jumps, ladders, doors and teleporters.

use glam::Vec3;

use super::check_area;
use crate::error::{Result, check_not_negative, check_point};

/// A way between two points of the mesh that is not walked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it is entered.
    pub start: Vec3,
    /// Where it is left.
    pub end: Vec3,
    /// Whether it can also be crossed from the end to the start. Default true.
    pub two_way: bool,
    /// The whole cost of crossing. By default its length times the cost of its area.
    pub cost: Option<f32>,
    /// A filter that closes this area closes the link. Default 0.
    pub area: u32,
    /// How far each end may be from the mesh, in metres. Default 1.
    pub snap_distance: f32,
    /// Whether it can be crossed now. Default true.
    pub enabled: bool,
}

impl Link {
    /// An open two-way link that costs its length.
    pub fn new(start: Vec3, end: Vec3) -> Self {
        Self { start, end, two_way: true, cost: None, area: 0, snap_distance: 1.0, enabled: true }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_point("the link's start", self.start)?;
        check_point("the link's end", self.end)?;
        check_not_negative("the link's cost", self.cost.unwrap_or(0.0))?;
        check_not_negative("the link's snap_distance", self.snap_distance)?;
        check_area(self.area).map(drop)
    }
}

/// Which ends of a link found the mesh. A link with a loose end is never crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkAttachment {
    /// Whether the start lies on the mesh.
    pub start: bool,
    /// Whether the end does.
    pub end: bool,
}

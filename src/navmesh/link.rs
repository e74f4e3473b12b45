//! Off-mesh links: jumps, ladders, doors and teleporters.

use glam::{Vec3, Vec3Swizzles};

use super::{check_area, check_reach};
use crate::error::{Result, check_not_negative, check_point};

/// Lanes on each side of the middle one, however wide a link is.
const MAX_SIDE_LANES: f32 = 16.0;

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
    /// Metres from side to side. A wide link is crossed in parallel lanes, at most an agent's width
    /// apart and at most 33 of them. Default 0.
    pub width: f32,
    /// Bit `n` lets agent type `n` of a world use it. Default all.
    pub agent_types: u32,
    /// A link between two surfaces is closed while its ends are further apart than this. By default
    /// one that is made with its ends together closes when they part, and any other stays open.
    pub max_length: Option<f32>,
    /// Metres by which the middle of a jump lies above the straight line between the ends. Agents
    /// follow that parabola. Default 0.
    pub arc_height: f32,
}

impl Link {
    /// An open two-way link that costs its length.
    pub fn new(start: Vec3, end: Vec3) -> Self {
        Self {
            start,
            end,
            two_way: true,
            cost: None,
            area: 0,
            snap_distance: 1.0,
            enabled: true,
            width: 0.0,
            agent_types: u32::MAX,
            max_length: None,
            arc_height: 0.0,
        }
    }

    /// The point of its arc at a share of the way from the start, from 0 to 1.
    pub fn point_at(&self, share: f32) -> Vec3 {
        self.start.lerp(self.end, share) + Vec3::Y * (4.0 * self.arc_height * share * (1.0 - share))
    }

    pub(crate) fn serves(&self, agent_type: u32) -> bool {
        self.agent_types.checked_shr(agent_type).is_some_and(|bits| bits & 1 != 0)
    }

    /// The direction of its width: level, and square to the link. For an upright link it is X.
    pub(crate) fn across(&self) -> Vec3 {
        let across = (self.end - self.start).xz().perp().try_normalize();
        across.map_or(Vec3::X, |across| Vec3::new(across.x, 0.0, across.y))
    }

    /// Metres from its middle to each lane, from one side to the other.
    pub(crate) fn lane_offsets(&self, agent_radius: f32) -> impl Iterator<Item = f32> + use<> {
        let half = self.width / 2.0;
        let wanted = if half > 0.0 { (half / (2.0 * agent_radius)).ceil() } else { 0.0 };
        let side = wanted.min(MAX_SIDE_LANES) as i32;
        (-side..=side).map(move |lane| half * lane as f32 / side.max(1) as f32)
    }

    /// The narrow links that stand for it on a navmesh made for this radius.
    pub(crate) fn lanes(&self, agent_radius: f32) -> impl Iterator<Item = Self> + use<> {
        let (middle, across) = (Self { width: 0.0, ..*self }, self.across());
        self.lane_offsets(agent_radius).map(move |offset| Self {
            start: middle.start + across * offset,
            end: middle.end + across * offset,
            ..middle
        })
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_point("the link's start", self.start)?;
        check_point("the link's end", self.end)?;
        check_not_negative("the link's cost", self.cost.unwrap_or(0.0))?;
        check_not_negative("the link's snap_distance", self.snap_distance)?;
        check_not_negative("the link's width", self.width)?;
        check_not_negative("the link's arc_height", self.arc_height)?;
        check_reach("the link's max_length", self.max_length.unwrap_or(0.0))?;
        check_area(self.area).map(drop)
    }
}

/// Which ends of a link found the mesh. A link is not crossed while an end is loose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkAttachment {
    /// Whether the start lies on the mesh.
    pub start: bool,
    /// Whether the end does.
    pub end: bool,
}

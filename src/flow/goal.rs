//! Where a field leads.

use glam::Vec3;

use super::{Footprint, Lane};
use crate::error::{Result, check_point, refuse};
use crate::hash::{hash_points, mix};
use crate::stored::{require, stored};

const MOST_GOALS: usize = 4096;

/// What the followers of a field head for, and along which lane.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// Never empty. For a footprint, its centre.
    pub(crate) points: Vec<Vec3>,
    /// What remains beyond each point, on a navmesh. Empty if that is nothing.
    pub(super) costs: Vec<f32>,
    /// For a field in a world, the bits of the handle of each point's surface, in whose space that
    /// point is. Empty if all lie on the field's own.
    pub(crate) surfaces: Vec<u64>,
    pub(super) footprint: Option<Footprint>,
    pub(super) lane: Option<Lane>,
}

impl Goal {
    /// A point. If it is blocked, followers head for the nearest open ground.
    pub fn point(point: Vec3) -> Result<Self> {
        Self::points(&[point])
    }

    /// Whichever of 1 to 4,096 points is cheapest to reach.
    pub fn points(points: &[Vec3]) -> Result<Self> {
        if !(1..=MOST_GOALS).contains(&points.len()) {
            refuse!(
                InvalidArgument,
                "there are {} goals; a field needs 1 to {MOST_GOALS}",
                points.len()
            );
        }
        for (index, &point) in points.iter().enumerate() {
            check_point(format_args!("goal {index}"), point)?;
        }
        Ok(Self {
            points: points.to_vec(),
            costs: Vec::new(),
            surfaces: Vec::new(),
            footprint: None,
            lane: None,
        })
    }

    /// The open ground in a footprint, and if it blocks, the ground right round it.
    pub fn footprint(footprint: Footprint) -> Self {
        Self {
            points: vec![footprint.centre()],
            costs: Vec::new(),
            surfaces: Vec::new(),
            footprint: Some(footprint),
            lane: None,
        }
    }

    /// The end of a lane, along that lane.
    pub fn lane(lane: Lane) -> Self {
        Self {
            points: vec![lane.end()],
            costs: Vec::new(),
            surfaces: Vec::new(),
            footprint: None,
            lane: Some(lane),
        }
    }

    /// The same goal, reached along a lane that ends at or near it.
    #[must_use]
    pub fn along(self, lane: Lane) -> Self {
        Self { lane: Some(lane), ..self }
    }

    /// Points of a navmesh, each with the cost that remains beyond it. There must be some, and those
    /// past the limit are left out.
    pub(crate) fn priced(points: impl Iterator<Item = (Vec3, f32)>) -> Self {
        let (points, costs) = points.take(MOST_GOALS).unzip();
        Self { points, costs, surfaces: Vec::new(), footprint: None, lane: None }
    }

    pub(crate) fn hash(&self) -> u64 {
        let parts =
            [self.footprint.as_ref().map(Footprint::hash), self.lane.as_ref().map(Lane::hash)];
        parts.into_iter().flatten().fold(hash_points(&self.points), |hash, part| mix(hash ^ part))
    }

    /// The same goal in another space. `change` must keep distances.
    pub(crate) fn moved(&self, change: impl Fn(Vec3) -> Vec3 + Copy) -> Self {
        Self {
            points: self.points.iter().copied().map(change).collect(),
            costs: self.costs.clone(),
            surfaces: self.surfaces.clone(),
            footprint: self.footprint.as_ref().map(|footprint| footprint.moved(change)),
            lane: self.lane.as_ref().map(|lane| lane.moved(change)),
        }
    }
}

stored! {
    struct Goal { 1 points, 2 footprint, 3 lane, 4 costs = Vec::new(), 5 surfaces = Vec::new() }
    check |own| {
        require(own.costs.iter().all(|&cost| cost >= 0.0), "a goal has a cost below zero")?;
        require((1..=MOST_GOALS).contains(&own.points.len()), "a goal has no place")
    }
}

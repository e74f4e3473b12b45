//! Noises, and how loud they are where they arrive.

use glam::Vec3;

use super::Occluders;
use crate::error::{Result, check_not_negative, check_point, check_positive};
use crate::navmesh::{Filter, Location};
use crate::path::{PathStatus, Pathfinder};

/// A way along the navmesh that takes more search than this is too winding to hear along.
const MOST_EXPANSIONS: u32 = 4096;

/// What something hears.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hearing {
    /// Metres beyond which it hears nothing, however loud. With 0 it is deaf. Default 50.
    pub range: f32,
    /// It hears a noise that arrives louder than this. Default 0.1.
    pub threshold: f32,
    /// It hears makers of team `n` if bit `n` is set, and any noise with no maker. Default all.
    pub teams: u32,
    /// It hears noises whose layers share a bit with this. Default all.
    pub noise_layers: u32,
}

impl Default for Hearing {
    fn default() -> Self {
        Self { range: 50.0, threshold: 0.1, teams: u32::MAX, noise_layers: u32::MAX }
    }
}

impl Hearing {
    pub(crate) fn check(&self) -> Result<()> {
        check_not_negative("hearing.range", self.range)?;
        check_not_negative("hearing.threshold", self.threshold)
    }
}

/// How a noise fades on the way to its range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Falloff {
    /// Evenly: half is left at half the range.
    #[default]
    Linear,
    /// Fast at first: a quarter is left at half the range.
    Quadratic,
    /// Not at all, until it ends at the range.
    Constant,
}

/// The way that a noise takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Propagation {
    /// A straight line, on which each wall muffles it.
    #[default]
    ThroughWalls,
    /// The shortest path on the first navmesh of a surface. With no path it is not heard. Where
    /// the two ends are not near one navmesh, it goes through walls.
    AlongNavmesh,
}

/// A sound at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// Where listeners learn that it was.
    pub position: Vec3,
    /// Metres above that from which it spreads, so that the floor does not muffle it. Default 0.5.
    pub height: f32,
    /// Its level at the source. Default 1.
    pub loudness: f32,
    /// Metres at which nothing is left of it. Default 15.
    pub range: f32,
    /// Default linear.
    pub falloff: Falloff,
    /// Default through walls.
    pub propagation: Propagation,
    /// See [`Hearing::noise_layers`]. Default 1.
    pub layers: u32,
    /// The occluders that muffle it. Default all.
    pub occluder_layers: u32,
    /// Any number, which listeners get back: what kind of noise it is. Default 0.
    pub tag: u32,
}

impl Noise {
    /// A noise with the defaults.
    pub fn new(position: Vec3) -> Self {
        Self {
            position,
            height: 0.5,
            loudness: 1.0,
            range: 15.0,
            falloff: Falloff::default(),
            propagation: Propagation::default(),
            layers: 1,
            occluder_layers: u32::MAX,
            tag: 0,
        }
    }

    /// Its level for an ear at `ear`, through the walls between. Up is +y.
    pub fn level_at(&self, ear: Vec3, occluders: &Occluders) -> Result<f32> {
        self.check()?;
        check_point("ear", ear)?;
        Ok(self.through_walls(ear, Vec3::Y, occluders))
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_point("position", self.position)?;
        check_not_negative("height", self.height)?;
        check_not_negative("loudness", self.loudness)?;
        check_positive("range", self.range)
    }

    /// Its level after `distance` metres in the open.
    pub(crate) fn faded(&self, distance: f32) -> f32 {
        let left = (1.0 - distance / self.range).max(0.0);
        self.loudness
            * match self.falloff {
                Falloff::Linear => left,
                Falloff::Quadratic => left * left,
                Falloff::Constant => f32::from(left > 0.0),
            }
    }

    pub(crate) fn origin(&self, up: Vec3) -> Vec3 {
        self.position + up * self.height
    }

    pub(crate) fn through_walls(&self, ear: Vec3, up: Vec3, occluders: &Occluders) -> f32 {
        let origin = self.origin(up);
        self.faded(origin.distance(ear)) * occluders.passing([origin, ear], self.occluder_layers)
    }
}

/// Metres along the navmesh, or infinity, and the expansions that it took to find out.
pub(crate) fn walking_distance(
    pathfinder: &Pathfinder,
    [start, goal]: [Location; 2],
) -> (f32, u32) {
    pathfinder.with_router(|router| {
        if !router.can_reach(pathfinder, start, goal, Filter::ALL.mask()) {
            return (f32::INFINITY, 0);
        }
        let status = router.run(pathfinder, start, goal, &Filter::ALL, MOST_EXPANSIONS);
        let first = (0.0, pathfinder.mesh().position(start));
        let (length, _) = router
            .points(pathfinder.mesh())
            .fold(first, |(length, last), (point, _)| (length + point.distance(last), point));
        (if status == PathStatus::Complete { length } else { f32::INFINITY }, router.expansions)
    })
}

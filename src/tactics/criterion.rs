//! What a position query asks of each candidate.

use glam::Vec3;

use super::influence::check_value;
use crate::error::{Result, check_not_negative, check_point, check_range, refuse};

/// Something that a candidate has a number for. `Map` is how influence maps are named.
///
/// Distances, directions and influence are cheap. Exposure and line of sight cast rays. The last
/// three share one path search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Measure<Map = usize> {
    /// Metres in a straight line.
    Distance {
        /// The other end.
        to: Vec3,
    },
    /// Degrees in plan view, from 0 to 180, between a heading and the way to the candidate.
    Direction {
        /// Where the angle is measured.
        from: Vec3,
        /// The direction that counts as 0.
        heading: Vec3,
    },
    /// The value of an influence map.
    Influence {
        /// The map.
        map: Map,
    },
    /// The share of a body at the candidate that an eye sees, from 0 to 1: of nine points, at its
    /// top, waist and shins, in the middle and at both sides.
    Exposure {
        /// The threat's eye, not its feet.
        eye: Vec3,
        /// Metres from the body's feet to its top. Give less for one that crouches.
        height: f32,
        /// Metres from its middle to its sides.
        radius: f32,
        /// Only what is within this many metres of the body hides it. It may be infinite.
        cover_distance: f32,
    },
    /// 1 if nothing lies between an eye and a point above the candidate, else 0.
    LineOfSight {
        /// The other end.
        eye: Vec3,
        /// Metres above the candidate.
        height: f32,
    },
    /// The cost of the cheapest path from the start.
    PathCost,
    /// That path's metres in plan view.
    PathLength,
    /// The fewest metres between that path and a point, through walls too.
    PathClearance {
        /// What to keep away from.
        from: Vec3,
    },
}

/// What it takes to find a measure, cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effort {
    Arithmetic,
    Rays,
    Search,
}

impl<Map> Measure<Map> {
    pub(super) fn effort(&self) -> Effort {
        match self {
            Self::Distance { .. } | Self::Direction { .. } | Self::Influence { .. } => {
                Effort::Arithmetic
            }
            Self::Exposure { .. } | Self::LineOfSight { .. } => Effort::Rays,
            Self::PathCost | Self::PathLength | Self::PathClearance { .. } => Effort::Search,
        }
    }

    fn check(&self) -> Result<()> {
        match *self {
            Self::Distance { to: point } | Self::PathClearance { from: point } => {
                check_point("its point", point)
            }
            Self::Direction { from, heading } => {
                check_point("its point", from)?;
                check_point("heading", heading)
            }
            Self::Exposure { eye, height, radius, cover_distance } => {
                check_point("its eye", eye)?;
                check_not_negative("height", height)?;
                check_not_negative("radius", radius)?;
                check_range("cover_distance", cover_distance, 0.0, f32::INFINITY)
            }
            Self::LineOfSight { eye, height } => {
                check_point("its eye", eye)?;
                check_not_negative("height", height)
            }
            Self::Influence { .. } | Self::PathCost | Self::PathLength => Ok(()),
        }
    }
}

/// A filter, a part of the score, or both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Criterion<Map = usize> {
    /// The number that it looks at.
    pub measure: Measure<Map>,
    /// A candidate with less is rejected.
    pub min: f32,
    /// A candidate with more is rejected.
    pub max: f32,
    /// The score gains this for each unit of the measure, so a negative weight prefers less.
    pub weight: f32,
    /// With this, the score instead loses `weight` for each unit that the measure is off it.
    pub ideal: Option<f32>,
}

impl<Map> Criterion<Map> {
    /// It rejects nothing and scores nothing yet.
    pub fn new(measure: Measure<Map>) -> Self {
        Self { measure, min: f32::NEG_INFINITY, max: f32::INFINITY, weight: 0.0, ideal: None }
    }

    /// Sets both limits.
    #[must_use]
    pub fn within(self, min: f32, max: f32) -> Self {
        Self { min, max, ..self }
    }

    /// Sets the lower limit.
    #[must_use]
    pub fn at_least(self, min: f32) -> Self {
        Self { min, ..self }
    }

    /// Sets the upper limit.
    #[must_use]
    pub fn at_most(self, max: f32) -> Self {
        Self { max, ..self }
    }

    /// Sets the weight.
    #[must_use]
    pub fn weighted(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Sets the ideal, and the weight of missing it.
    #[must_use]
    pub fn near(self, ideal: f32, weight: f32) -> Self {
        Self { ideal: Some(ideal), weight, ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        self.measure.check()?;
        if self.min.is_nan() || self.max.is_nan() || self.min > self.max {
            refuse!(InvalidArgument, "min is {} and max is {}; nothing fits", self.min, self.max);
        }
        check_value("weight", self.weight)?;
        self.ideal.map_or(Ok(()), |ideal| check_value("ideal", ideal))
    }

    /// The best score of a measure that is known to be from `low` to `high`, if one can pass.
    #[inline]
    pub(super) fn best_score(&self, [low, high]: [f32; 2]) -> Option<f32> {
        let (low, high) = (low.max(self.min), high.min(self.max));
        (low <= high).then(|| match self.ideal {
            _ if self.weight == 0.0 => 0.0,
            None => self.weight * if self.weight > 0.0 { high } else { low },
            Some(ideal) if self.weight > 0.0 => {
                -self.weight * (ideal.clamp(low, high) - ideal).abs()
            }
            Some(ideal) => -self.weight * (ideal - low).max(high - ideal),
        })
    }
}

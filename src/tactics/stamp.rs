//! One source of influence.

use glam::Vec3;

use super::influence::{Combination, check_value};
use crate::error::{Result, check_not_negative, check_point, refuse};

/// How a stamp weakens towards its rim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Falloff {
    /// Evenly, to zero.
    #[default]
    Linear,
    /// Not at all.
    Constant,
    /// Quickly at first: the square of `Linear`.
    Quadratic,
    /// Slowly at the middle and at the rim: the smooth step of `Linear`.
    Smooth,
}

/// Influence round a point. Its distances are walked round walls, to within about 8%.
///
/// The cell that it is in gets its full strength. From inside a wall, such as its own building's
/// footprint, it comes out at the nearest open cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stamp {
    /// Its middle.
    pub position: Vec3,
    /// Metres to its rim.
    pub radius: f32,
    /// Its value at the middle. It may be negative.
    pub strength: f32,
    /// Linear by default.
    pub falloff: Falloff,
    /// What it does to the cells that it reaches. By default it adds.
    pub combination: Combination,
}

impl Stamp {
    /// A stamp that adds, and falls off evenly.
    pub fn new(position: Vec3, radius: f32, strength: f32) -> Self {
        Self { position, radius, strength, falloff: Falloff::Linear, combination: Combination::Add }
    }

    /// The stamp of a source that stays, for every frame. The values that it leaves do not depend
    /// on the frame rate.
    pub fn source(position: Vec3, radius: f32, strength: f32) -> Self {
        Self { combination: Combination::Hold, ..Self::new(position, radius, strength) }
    }

    pub(super) fn check_all(stamps: &[Self]) -> Result<()> {
        for (index, stamp) in stamps.iter().enumerate() {
            let checked = check_point("position", stamp.position)
                .and_then(|()| check_not_negative("radius", stamp.radius))
                .and_then(|()| check_value("strength", stamp.strength));
            if let Err(error) = checked {
                refuse!(InvalidArgument, "stamps[{index}].{error}");
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn apply(&self, value: f32, distance: f32) -> f32 {
        let share = self.share_at(distance);
        match self.combination {
            Combination::Add | Combination::Maximum | Combination::Hold => {
                self.combination.apply(value, self.strength * share)
            }
            // A strength that fell to zero would make these strongest at the rim.
            _ => super::influence::tidy(
                value * (1.0 - share) + self.combination.apply(value, self.strength) * share,
            ),
        }
    }

    #[inline]
    fn share_at(&self, distance: f32) -> f32 {
        let left = if distance > 0.0 { (1.0 - distance / self.radius).max(0.0) } else { 1.0 };
        match self.falloff {
            Falloff::Linear => left,
            Falloff::Constant => 1.0,
            Falloff::Quadratic => left * left,
            Falloff::Smooth => left * left * (3.0 - 2.0 * left),
        }
    }
}

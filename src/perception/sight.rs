//! What an observer can see, and what there is to be seen.

use glam::{Vec2, Vec3};

use crate::error::{LARGEST_VALUE, Result, check_not_negative, check_point, check_range, refuse};

/// Sample points that a target may have.
pub const MOST_SAMPLES: usize = 8;

/// How far and how widely something sees, and what it looks for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sight {
    /// Metres from the eye. With 0 it is blind. Default 20.
    pub range: f32,
    /// Within this many metres of the eye it sees all round. Default 0.
    pub close_range: f32,
    /// Degrees from the left edge of its view to the right, up to 360. Default 110.
    pub horizontal_view: f32,
    /// Degrees from the lower edge of its view to the upper, up to 180. Default 90.
    pub vertical_view: f32,
    /// Metres from its position up to its eye. Default 1.6.
    pub eye_height: f32,
    /// Which way is up. On an agent, that of its surface is used. Default +y.
    pub up: Vec3,
    /// It sees targets of team `n` if bit `n` is set. Default all.
    pub teams: u32,
    /// It sees targets whose layers share a bit with this. Default all.
    pub target_layers: u32,
    /// The occluders that block its view. Default all.
    pub occluder_layers: u32,
}

impl Default for Sight {
    fn default() -> Self {
        Self {
            range: 20.0,
            close_range: 0.0,
            horizontal_view: 110.0,
            vertical_view: 90.0,
            eye_height: 1.6,
            up: Vec3::Y,
            teams: u32::MAX,
            target_layers: u32::MAX,
            occluder_layers: u32::MAX,
        }
    }
}

impl Sight {
    pub(crate) fn check(&self) -> Result<()> {
        check_not_negative("sight.range", self.range)?;
        check_not_negative("sight.close_range", self.close_range)?;
        check_range("sight.horizontal_view", self.horizontal_view, 0.0, 360.0)?;
        check_range("sight.vertical_view", self.vertical_view, 0.0, 180.0)?;
        check_range("sight.eye_height", self.eye_height, -LARGEST_VALUE, LARGEST_VALUE)?;
        check_direction("sight.up", self.up)
    }
}

/// How a target looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    /// From 0 to 31. Default 0.
    pub team: u32,
    /// See [`Sight::target_layers`]. Default 1.
    pub layers: u32,
    /// Multiplies how fast sensors notice it, for light and camouflage. With 0 it cannot be seen.
    /// Default 1.
    pub visibility: f32,
    /// Which way is up. On an agent, that of its surface is used. Default +y.
    pub up: Vec3,
    /// The points that are looked for, in metres from its position: y is up, and x is across the
    /// line of sight. By default, 1.6, 1 and 0.4 up.
    pub samples: [Vec2; MOST_SAMPLES],
    /// How many of the samples are used, from 1. Each costs a ray. Default 3.
    pub sample_count: u32,
}

impl Default for Appearance {
    fn default() -> Self {
        let heights = [1.6, 1.0, 0.4, 0.0, 0.0, 0.0, 0.0, 0.0];
        Self {
            team: 0,
            layers: 1,
            visibility: 1.0,
            up: Vec3::Y,
            samples: heights.map(|height| Vec2::new(0.0, height)),
            sample_count: 3,
        }
    }
}

impl Appearance {
    pub(crate) fn check(&self) -> Result<()> {
        if self.team >= u32::BITS {
            refuse!(InvalidArgument, "team is {}; it must be from 0 to 31", self.team);
        }
        if !(1..=MOST_SAMPLES as u32).contains(&self.sample_count) {
            let count = self.sample_count;
            refuse!(
                InvalidArgument,
                "sample_count is {count}; it must be from 1 to {MOST_SAMPLES}"
            );
        }
        for (index, sample) in self.used_samples().iter().enumerate() {
            check_point(format_args!("sample {index}"), sample.extend(0.0))?;
        }
        check_not_negative("visibility", self.visibility)?;
        check_direction("up", self.up)
    }

    /// Samples that are not used are not checked, so they may hold what no snapshot can.
    pub(crate) fn tidied(mut self) -> Self {
        let is_wild = |sample: &&mut Vec2| !sample.abs().cmple(Vec2::splat(LARGEST_VALUE)).all();
        self.samples.iter_mut().filter(is_wild).for_each(|sample| *sample = Vec2::ZERO);
        self
    }

    #[inline]
    pub(crate) fn used_samples(&self) -> &[Vec2] {
        &self.samples[..self.sample_count as usize]
    }
}

/// Something that looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observer {
    /// Its feet.
    pub position: Vec3,
    /// The middle of its view, of any length but zero. It may point up or down.
    pub forward: Vec3,
    /// What it can see.
    pub sight: Sight,
    /// The index of the target that is its own body, which it does not see.
    pub own_target: Option<u32>,
}

impl Observer {
    /// An observer with the default sight.
    pub fn new(position: Vec3, forward: Vec3) -> Self {
        Self { position, forward, sight: Sight::default(), own_target: None }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_point("position", self.position)?;
        check_direction("forward", self.forward)?;
        self.sight.check()
    }

    pub(crate) fn eye(&self) -> Vec3 {
        self.position + self.sight.up.normalize() * self.sight.eye_height
    }
}

/// Something that can be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// Its feet.
    pub position: Vec3,
    /// How it looks.
    pub appearance: Appearance,
}

impl Target {
    /// A target with the default appearance.
    pub fn new(position: Vec3) -> Self {
        Self { position, appearance: Appearance::default() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_point("position", self.position)?;
        self.appearance.check()
    }
}

pub(crate) fn check_direction(name: impl std::fmt::Display, direction: Vec3) -> Result<()> {
    check_point(&name, direction)?;
    if direction.length_squared() < 1e-24 {
        refuse!(InvalidArgument, "{name} is {direction}; a direction must not be zero");
    }
    Ok(())
}

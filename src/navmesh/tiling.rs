//! Which tiles lie where on the lattice.

use super::index::PlanBox;
use super::tile::TileCoordinate;
use super::{Layout, TileRange};
use crate::geometry::plan::{COORDINATE_LIMIT, Point};

impl Layout {
    /// Whether it is that of a version 1 import, whose one tile holds all ground on every side
    /// of the origin.
    pub(crate) fn is_untiled(&self) -> bool {
        self.tile_steps == COORDINATE_LIMIT
    }

    /// A tile's square, as far as it lies on the lattice.
    pub(crate) fn tile_box(&self, TileCoordinate { z, x }: TileCoordinate) -> PlanBox {
        let corner = Point::new(x, z).as_dvec2();
        let [min, max] =
            [corner, corner + 1.0].map(|at| Point::nearest(at * f64::from(self.tile_steps)));
        PlanBox { min, max }
    }

    /// The tiles with which a box shares more than a rim, or a tile that it touches.
    pub(crate) fn tiles_under(&self, PlanBox { min, max }: PlanBox) -> TileRange {
        let tile =
            |steps: i32| if self.is_untiled() { 0 } else { steps.div_euclid(self.tile_steps) };
        let last = [(max.x - 1).max(min.x), (max.z - 1).max(min.z)];
        TileRange::new([min.x, min.z].map(tile), last.map(tile)).expect("the corners are in order")
    }
}

impl PlanBox {
    /// Counter-clockwise.
    pub fn corners(&self) -> [Point; 4] {
        let Self { min, max } = *self;
        [min, Point::new(max.x, min.z), max, Point::new(min.x, max.z)]
    }

    /// With at least `steps` more on every side, as far as the lattice goes.
    pub fn grown(&self, steps: f64) -> Self {
        let steps = libm::ceil(steps);
        Self {
            min: Point::nearest(self.min.as_dvec2() - steps),
            max: Point::nearest(self.max.as_dvec2() + steps),
        }
    }

    /// Whether they share more than a rim.
    #[inline]
    pub fn shares_area(&self, other: &Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.z < other.max.z
            && other.min.z < self.max.z
    }
}

impl TileRange {
    pub(crate) fn tile_count(&self) -> u64 {
        let length = |axis: usize| u64::from(self.max()[axis].abs_diff(self.min()[axis])) + 1;
        length(0).saturating_mul(length(1))
    }

    /// In order.
    pub(crate) fn coordinates(self) -> impl Iterator<Item = TileCoordinate> {
        let (min, max) = (self.min(), self.max());
        (min[1]..=max[1]).flat_map(move |z| (min[0]..=max[0]).map(move |x| TileCoordinate { z, x }))
    }
}

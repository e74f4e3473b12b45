//! Lanes: every cell is seeded with the route distance left from the nearest point of the lane.
//!
//! A step then costs at least the route distance that it gains. So the lane's own cells keep
//! exactly their seeds while it is clear, all of its width is equally good, and leaving it saves
//! nothing. Behind a building the costs rise by the detour, where pinned seeds would trap followers.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::GridLayout;
use super::layout::middle;
use super::steps::{DEAREST_STEP, STRAIGHT, step_length};
use super::tiles::{SIDE, Tile, Tiles, cells_between};
use super::work::Work;
use crate::error::{Result, check_not_negative, check_point, check_range, refuse};
use crate::hash::{combine, hash_points};
use crate::stored::{require, stored};

const MOST_POINTS: usize = 4096;
/// Cells.
const LONGEST_ROUTE: f32 = 1e6;
/// Cells from its middle. Any narrower, and a slanting lane's cells would not all be joined.
const LEAST_HALF_WIDTH: f32 = 0.75;
/// The bit of a seed that marks a cell off the lane.
const OFF_LANE: u16 = 1 << 15;
/// How many times dearer than walking off the lane it is to skip a stretch of it.
const SKIP_PRICE: f32 = 4.0;

/// An authored route that followers join and keep to.
#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub(super) route: Vec<Vec3>,
    width: f32,
    firmness: f32,
}

impl Lane {
    pub(crate) const DEFAULT_WIDTH: f32 = 4.0;
    pub(crate) const DEFAULT_FIRMNESS: f32 = 2.0;

    /// A lane through 2 to 4,096 points, 4 metres wide, with a firmness of 2.
    pub fn new(route: &[Vec3]) -> Result<Self> {
        if !(2..=MOST_POINTS).contains(&route.len()) {
            refuse!(
                InvalidArgument,
                "the lane's route has {} points; it needs 2 to {MOST_POINTS}",
                route.len()
            );
        }
        for (index, &point) in route.iter().enumerate() {
            check_point(format_args!("point {index} of the lane's route"), point)?;
        }
        if route.iter().all(|point| point.xz() == route[0].xz()) {
            refuse!(
                InvalidArgument,
                "the lane's route has no length: every point is at {}",
                route[0]
            );
        }
        Ok(Self {
            route: route.to_vec(),
            width: Self::DEFAULT_WIDTH,
            firmness: Self::DEFAULT_FIRMNESS,
        })
    }

    /// Sets the metres across it, within which no line is better than another.
    pub fn with_width(self, width: f32) -> Result<Self> {
        check_not_negative("the lane's width", width).map(|()| Self { width, ..self })
    }

    /// Sets how many times dearer a metre is off the lane than on it, from 1 to 100. At 1 followers
    /// walk beside it; from about 2.5 they head straight for it.
    pub fn with_firmness(self, firmness: f32) -> Result<Self> {
        check_range("the lane's firmness", firmness, 1.0, 100.0).map(|()| Self { firmness, ..self })
    }

    pub(super) fn hash(&self) -> u64 {
        combine(hash_points(&self.route), [self.width, self.firmness].map(f32::to_bits))
    }

    pub(super) fn end(&self) -> Vec3 {
        self.route[self.route.len() - 1]
    }

    pub(super) fn moved(&self, change: impl Fn(Vec3) -> Vec3) -> Self {
        Self { route: self.route.iter().copied().map(change).collect(), ..*self }
    }
}

/// A straight part of a route, in cells.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub start: Vec2,
    pub direction: Vec2,
    pub length: f32,
    /// From its start to the end of the route.
    pub remaining: f32,
}

impl Leg {
    /// The distance from a place to it, and the route distance left from its nearest point.
    #[inline]
    fn measure(&self, place: Vec2) -> (f32, f32) {
        let along = (place - self.start).dot(self.direction).clamp(0.0, self.length);
        (place.distance(self.start + self.direction * along), self.remaining - along)
    }
}

/// A lane laid on a grid. It does not depend on the grid's costs.
pub(super) struct LaneSeeds {
    pub legs: Vec<Leg>,
    /// Cells.
    pub half_width: f32,
    pub firmness: f32,
    /// The route distance left, in multiples of `unit`, and [`OFF_LANE`].
    pub seeds: Tiles<u16>,
    pub unit: i32,
}

impl LaneSeeds {
    pub fn new(lane: &Lane, layout: &GridLayout, work: &Work) -> Result<Self> {
        let (mut legs, mut remaining) = (Vec::new(), 0.0);
        for ends in lane.route.windows(2).rev() {
            let (start, end) = (layout.place(ends[0]), layout.place(ends[1]));
            let (direction, length) = (end - start).normalize_and_length();
            remaining += length;
            legs.extend((length > 0.0).then_some(Leg { start, direction, length, remaining }));
        }
        if legs.is_empty() || remaining > LONGEST_ROUTE {
            refuse!(
                LimitExceeded,
                "the lane's route is {remaining} cells long; it must be above 0 and at most {LONGEST_ROUTE}"
            );
        }
        let mut laid = Self {
            legs,
            half_width: (0.5 * lane.width / layout.cell_size)
                .clamp(LEAST_HALF_WIDTH, LONGEST_ROUTE),
            firmness: lane.firmness,
            seeds: Tiles::new(layout.size(), OFF_LANE),
            unit: (remaining * STRAIGHT as f32) as i32 / i32::from(OFF_LANE - 1) + 1,
        };
        let mut legs = laid.legs.clone();
        for tile in 0..laid.seeds.tiles.len() {
            work.report()?;
            let mut seeds = [[0; SIDE]; SIDE];
            laid.fill(&mut seeds, laid.seeds.corner(tile), SIDE as i32, &mut legs, 0);
            laid.seeds.tiles[tile] = Arc::new(seeds);
        }
        Ok(laid)
    }

    /// Seeds a square from `legs[first..]`. It halves the square, at most three times, and hands on
    /// only the legs that can be nearest to some cell of it.
    fn fill(
        &self,
        seeds: &mut Tile<u16>,
        corner: IVec2,
        side: i32,
        legs: &mut Vec<Leg>,
        first: usize,
    ) {
        let (centre, end) = (corner.as_vec2() + 0.5 * side as f32, legs.len());
        let least =
            legs[first..].iter().map(|leg| leg.measure(centre).0).fold(f32::INFINITY, f32::min);
        for index in first..end {
            if legs[index].measure(centre).0 <= least * 1.0001 + 1.5 * side as f32 {
                legs.push(legs[index]);
            }
        }
        if side > 4 && legs.len() - end > 2 {
            for quarter in cells_between(IVec2::ZERO, IVec2::ONE) {
                self.fill(seeds, corner + quarter * (side / 2), side / 2, legs, end);
            }
        } else {
            for cell in cells_between(corner, corner + (side - 1)) {
                let measures = legs[end..].iter().map(|leg| leg.measure(middle(cell)));
                let (distance, remaining) =
                    measures.fold(
                        (f32::INFINITY, 0.0),
                        |best, own| if own.0 < best.0 { own } else { best },
                    );
                let seed = ((remaining * STRAIGHT as f32 / self.unit as f32 + 0.5) as u16)
                    .min(OFF_LANE - 1);
                seeds[cell.y as usize % SIDE][cell.x as usize % SIDE] =
                    seed | if distance > self.half_width { OFF_LANE } else { 0 };
            }
        }
        legs.truncate(end);
    }

    /// The route distance left from a cell, in the units of costs, and whether it is on the lane.
    #[inline]
    pub fn seed(&self, cell: IVec2) -> (i32, bool) {
        let seed = self.seeds.get(cell);
        (i32::from(seed & !OFF_LANE) * self.unit, seed & OFF_LANE == 0)
    }

    /// What a step between two cells costs, out of a cell of this weight.
    #[inline]
    pub fn step_cost(&self, from: IVec2, to: IVec2, step: usize, weight: u8) -> i32 {
        let ((remaining, is_on_lane), length) = (self.seed(from), step_length(step) as f32);
        let gain = (remaining - self.seed(to).0) as f32;
        // On the lane, any step within 45° of its direction costs just what it gains.
        let walked = gain.max(length * if is_on_lane { 0.7 } else { self.firmness });
        // The inside of a right-angled turn gains the lane's width at once. More is a short cut.
        let skipped =
            (gain - (2.0 * self.half_width + 2.0) * STRAIGHT as f32 - self.unit as f32).max(0.0);
        (((walked + SKIP_PRICE * self.firmness * skipped) * f32::from(weight)) as i32)
            .min(DEAREST_STEP)
    }

    /// The leg that holds the point with this many cells of route left, and that point.
    pub fn point_at(&self, remaining: f32) -> (&Leg, Vec2) {
        let leg = &self.legs
            [self.legs.partition_point(|leg| leg.remaining < remaining).min(self.legs.len() - 1)];
        (leg, leg.start + leg.direction * (leg.remaining - remaining))
    }
}

stored! { struct Lane { 1 route, 2 width, 3 firmness } check Self::check_stored }

impl Lane {
    fn check_stored(&mut self) -> Result<()> {
        require((2..=MOST_POINTS).contains(&self.route.len()), "a lane has no route")?;
        self.clone().with_width(self.width)?.with_firmness(self.firmness).map(drop)
    }
}

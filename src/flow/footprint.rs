//! The ground that a building stands on, and the cells that it covers.

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles};

use super::GridLayout;
use crate::error::{Result, check_point, check_positive, refuse};
use crate::hash::{combine, hash_points};
use crate::stored::{require, stored};

const MOST_CORNERS: usize = 4096;
/// The share of a cell by which a shape may reach into it without covering it, so that rounding
/// does not widen a building that is aligned with the grid.
const GRAZE: f64 = 1e-3;

/// A shape in plan view, and what it does to the cells that it touches. By default it blocks them.
#[derive(Clone, Debug, PartialEq)]
pub struct Footprint {
    /// The corners of a polygon, or the centre of a circle.
    pub(super) points: Vec<Vec3>,
    /// Zero for a polygon.
    pub(super) radius: f32,
    cost: u8,
    carves: bool,
}

/// The cells of one row from `start`, for `length` cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub start: IVec2,
    pub length: i32,
}

impl Footprint {
    /// A rectangle with these half extents along x and z, then turned by `yaw` degrees. A positive
    /// yaw turns +z towards +x.
    pub fn rectangle(centre: Vec3, half_extents: Vec2, yaw: f32) -> Result<Self> {
        check_point("the footprint's centre", centre)?;
        half_extents
            .to_array()
            .into_iter()
            .try_for_each(|half| check_positive("a half extent of the footprint", half))?;
        if !yaw.is_finite() {
            refuse!(InvalidArgument, "the footprint's yaw is {yaw}; it must be finite");
        }
        let turn = Vec2::from_angle(-yaw.to_radians());
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|signs| {
            let offset = turn.rotate(half_extents * Vec2::from(signs));
            centre + Vec3::new(offset.x, 0.0, offset.y)
        });
        Self::polygon(&corners)
    }

    /// A disc.
    pub fn circle(centre: Vec3, radius: f32) -> Result<Self> {
        check_point("the footprint's centre", centre)?;
        check_positive("the footprint's radius", radius)?;
        Ok(Self { points: vec![centre], radius, cost: 0, carves: true })
    }

    /// The outline through 3 to 4,096 corners, either way round. It need not be convex.
    pub fn polygon(corners: &[Vec3]) -> Result<Self> {
        if !(3..=MOST_CORNERS).contains(&corners.len()) {
            refuse!(
                InvalidArgument,
                "the footprint has {} corners; it needs 3 to {MOST_CORNERS}",
                corners.len()
            );
        }
        for (index, &corner) in corners.iter().enumerate() {
            check_point(format_args!("corner {index} of the footprint"), corner)?;
        }
        Ok(Self { points: corners.to_vec(), radius: 0.0, cost: 0, carves: true })
    }

    /// Makes its cells cost at least this much, as mud would. Zero blocks them.
    #[must_use]
    pub fn with_cost(self, cost: u8) -> Self {
        Self { cost, ..self }
    }

    /// Whether a footprint that blocks is also carved out of the navmeshes of its grid's surface,
    /// as it is by default. Without that it stops only the followers of that grid's fields.
    #[must_use]
    pub fn with_carving(self, carves: bool) -> Self {
        Self { carves, ..self }
    }

    pub(super) fn is_carved(&self) -> bool {
        self.carves && self.cost == 0
    }

    /// Zero if it blocks.
    pub fn cost(&self) -> u8 {
        self.cost
    }

    /// The middle of the box round it.
    pub fn centre(&self) -> Vec3 {
        let first = self.points[0];
        let (low, high) = self
            .points
            .iter()
            .fold((first, first), |(low, high), &point| (low.min(point), high.max(point)));
        low.midpoint(high)
    }

    pub(crate) fn hash(&self) -> u64 {
        combine(hash_points(&self.points), [self.radius.to_bits(), u32::from(self.cost)])
    }

    /// The same shape in another space. `change` must keep distances.
    pub(crate) fn moved(&self, change: impl Fn(Vec3) -> Vec3) -> Self {
        Self { points: self.points.iter().copied().map(change).collect(), ..*self }
    }

    /// Metres that it reaches beyond its centre along a direction of unit length.
    pub(super) fn reach(&self, direction: Vec2) -> f32 {
        let centre = self.centre();
        self.points
            .iter()
            .map(|&point| (point - centre).xz().dot(direction))
            .fold(f32::MIN, f32::max)
            + self.radius
    }

    /// Its corners, or points round its rim.
    pub(crate) fn outline(&self) -> Vec<Vec3> {
        const SIDES: u32 = 24;
        if self.radius == 0.0 {
            return self.points.clone();
        }
        let spokes = (0..SIDES).map(|side| {
            Vec2::from_angle(side as f32 * std::f32::consts::TAU / SIDES as f32) * self.radius
        });
        spokes.map(|spoke| self.points[0] + Vec3::new(spoke.x, 0.0, spoke.y)).collect()
    }

    /// The cells of the grid that it reaches into, in order and without overlap.
    pub(super) fn spans(&self, layout: &GridLayout) -> Vec<Span> {
        let cell_size = f64::from(layout.cell_size);
        let place =
            |point: &Vec3| (point.xz().as_dvec2() - layout.origin.xz().as_dvec2()) / cell_size;
        let places: Vec<DVec2> = self.points.iter().map(place).collect();
        let radius = f64::from(self.radius) / cell_size;
        let (top, bottom) = places.iter().fold((f64::MAX, f64::MIN), |(top, bottom), place| {
            (top.min(place.y - radius), bottom.max(place.y + radius))
        });
        let (mut spans, mut stretches) = (Vec::<Span>::new(), Vec::new());
        for row in covered(top, bottom, layout.height) {
            let band = [f64::from(row) + GRAZE, f64::from(row + 1) - GRAZE];
            stretches.clear();
            if radius > 0.0 {
                let rise = places[0].y.clamp(band[0], band[1]) - places[0].y;
                let half = (radius * radius - rise * rise).max(0.0).sqrt();
                stretches.push([places[0].x - half, places[0].x + half]);
            } else {
                polygon_in_band(&places, band, &mut stretches);
            }
            stretches.sort_by(|first, second| first[0].total_cmp(&second[0]));
            for columns in stretches
                .iter()
                .map(|&[low, high]| covered(low, high, layout.width))
                .filter(|columns| !columns.is_empty())
            {
                match spans.last_mut().filter(|last| {
                    last.start.y == row && columns.start <= last.start.x + last.length
                }) {
                    Some(last) => last.length = last.length.max(columns.end - last.start.x),
                    None => spans.push(Span {
                        start: IVec2::new(columns.start, row),
                        length: columns.end - columns.start,
                    }),
                }
            }
        }
        spans
    }
}

/// The cells, of `count`, that the stretch from `low` to `high` reaches into.
fn covered(low: f64, high: f64, count: u32) -> std::ops::Range<i32> {
    let limit = |value: f64| value.clamp(0.0, f64::from(count)) as i32;
    limit((low + GRAZE).floor())..limit((high - GRAZE).ceil())
}

/// Adds the stretches of x over which a polygon meets a band of z: its edges, and its inside.
fn polygon_in_band(corners: &[DVec2], [top, bottom]: [f64; 2], stretches: &mut Vec<[f64; 2]>) {
    let (middle, mut crossings) = (top.midpoint(bottom), Vec::new());
    for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if start.y.max(end.y) < top || start.y.min(end.y) > bottom {
            continue;
        }
        let x_at = |z: f64| start.x + (end.x - start.x) * (z - start.y) / (end.y - start.y);
        let [first, last] = [start, end].map(|corner| {
            if (top..=bottom).contains(&corner.y) {
                corner.x
            } else {
                x_at(corner.y.clamp(top, bottom))
            }
        });
        stretches.push([first.min(last), first.max(last)]);
        if (start.y <= middle) != (end.y <= middle) {
            crossings.push(x_at(middle));
        }
    }
    crossings.sort_by(f64::total_cmp);
    stretches.extend(crossings.as_chunks::<2>().0);
}

stored! { struct Footprint { 1 points, 2 radius, 3 cost, 4 carves = false } check Self::check_stored }

impl Footprint {
    fn check_stored(&mut self) -> Result<()> {
        let corners = if self.radius == 0.0 { 3..=MOST_CORNERS } else { 1..=1 };
        require(corners.contains(&self.points.len()), "a footprint has no shape")?;
        crate::error::check_not_negative("a footprint's radius", self.radius)
    }
}

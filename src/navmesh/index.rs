//! Finds the polygons of a tile that are near a place.

use super::tile::Tile;
use crate::geometry::plan::{COORDINATE_LIMIT, Point};
use crate::groups::Groups;

/// A box on the lattice, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlanBox {
    pub min: Point,
    pub max: Point,
}

impl PlanBox {
    pub const EMPTY: Self = Self {
        min: Point::new(COORDINATE_LIMIT, COORDINATE_LIMIT),
        max: Point::new(-COORDINATE_LIMIT, -COORDINATE_LIMIT),
    };

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |plan_box, point| Self {
            min: plan_box.min.min_each(point),
            max: plan_box.max.max_each(point),
        })
    }

    /// The square that reaches `reach` steps from `centre`.
    pub fn near(centre: Point, reach: f64) -> Self {
        let corner = |offset: f64| Point::nearest(centre.as_dvec2() + offset);
        Self { min: corner(-reach), max: corner(reach) }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.z <= other.max.z
            && other.min.z <= self.max.z
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.min.min_each(other.min) == self.min && self.max.max_each(other.max) == self.max
    }

    #[inline]
    pub fn distance_squared(&self, point: Point) -> i64 {
        (point.max_each(self.min).min_each(self.max) - point).length_squared()
    }
}

/// Square buckets about as large as a polygon. The table wraps round, so its size follows the
/// number of polygons however far apart they lie.
#[derive(Debug)]
pub(super) struct PolygonIndex {
    table: Table,
    buckets: Groups<u32>,
    boxes: Vec<PlanBox>,
    pub extent: PlanBox,
}

#[derive(Clone, Copy, Debug)]
struct Table {
    /// A bucket is `1 << shift` lattice steps wide.
    shift: u32,
    /// Buckets along each side; a power of two.
    side: i32,
}

impl Table {
    /// Each bucket under the box, once.
    fn buckets(self, plan_box: PlanBox) -> impl Iterator<Item = u32> + Clone {
        let span = move |min: i32, max: i32| {
            let first = min >> self.shift;
            (first..(max >> self.shift).min(first + self.side - 1) + 1)
                .map(move |index| index & (self.side - 1))
        };
        span(plan_box.min.z, plan_box.max.z).flat_map(move |z| {
            span(plan_box.min.x, plan_box.max.x).map(move |x| (z * self.side + x) as u32)
        })
    }
}

impl PolygonIndex {
    pub fn new(tile: &Tile) -> Self {
        let outlines = tile.outlines().map(|(_, edges)| edges.iter().map(|edge| edge.start));
        let boxes: Vec<PlanBox> = outlines.map(PlanBox::around).collect();
        let extent =
            PlanBox::around(boxes.iter().flat_map(|plan_box| [plan_box.min, plan_box.max]));
        let sizes = boxes.iter().map(|plan_box| (plan_box.max - plan_box.min).as_dvec2());
        let mean_area = sizes.map(|size| size.x * size.y).sum::<f64>() / boxes.len().max(1) as f64;
        let table = Table {
            shift: (mean_area.sqrt() as u32).max(1).ilog2(),
            side: (3 * boxes.len().isqrt() / 2).next_power_of_two() as i32,
        };
        let mut entries = Vec::with_capacity(4 * boxes.len());
        for (&plan_box, polygon) in boxes.iter().zip(0..) {
            table.buckets(plan_box).for_each(|bucket| entries.push((bucket, polygon)));
        }
        let buckets = Groups::new((table.side * table.side) as usize, entries.iter().copied());
        Self { table, buckets, boxes, extent }
    }

    /// Visits the polygons whose boxes overlap `plan_box`, some of them more than once.
    #[inline]
    pub fn visit(&self, plan_box: PlanBox, mut visitor: impl FnMut(u32, &PlanBox)) {
        let clipped = PlanBox {
            min: plan_box.min.max_each(self.extent.min),
            max: plan_box.max.min_each(self.extent.max),
        };
        self.table.buckets(clipped).for_each(|bucket| {
            for &polygon in self.buckets.get(bucket) {
                let own_box = &self.boxes[polygon as usize];
                if own_box.overlaps(&plan_box) {
                    visitor(polygon, own_box);
                }
            }
        });
    }
}

//! What an obstacle takes from the ground: an outline in plan, and a range of heights.

use glam::{DVec2, Vec3Swizzles};

use super::cut::{Cutter, Ink};
use super::obstacle::{Obstacle, Reach};
use crate::bake::flat::convex::{hull, real_hull, round_corner, sides};
use crate::bake::polygons::Polygoniser;
use crate::error::Result;
use crate::geometry::plan::{COORDINATE_LIMIT, Point, side};
use crate::navmesh::heights::{CELL_SHIFT, Heights};
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::{Tile, is_convex};
use crate::navmesh::{AREA_COUNT, Layout};
use crate::stored::{require, stored};

/// Steps by which a slanted outline is grown, to make up for rounding.
const SLACK: f64 = 2.0;
/// Uneven ground is sampled at each cell, but at no more places than this along a side.
const MOST_SAMPLES: f64 = 256.0;

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(super) struct Footprint {
    /// Convex and counter-clockwise, with the agent's radius added.
    pub outline: Vec<Point>,
    /// Ground is carved above `lowest` and up to `highest`, in metres.
    lowest: f32,
    highest: f32,
    /// The area type that the ground takes, if it is not removed.
    area: Option<u8>,
}

/// The tile with the footprints cut from it, or `None` if they do nothing to it.
pub(super) fn cut_tile(
    base: &Tile,
    footprints: &[&Footprint],
    polygoniser: &mut Polygoniser,
) -> Result<Option<Tile>> {
    if footprints.is_empty() {
        return Ok(None);
    }
    let mut cutter = Cutter::new(base);
    let boxes: Vec<PlanBox> = footprints.iter().map(|footprint| footprint.plan_box()).collect();
    let ink = |footprint: &Footprint| footprint.area.map_or(Ink::Cut, Ink::Paint);
    footprints.iter().for_each(|own| _ = cutter.add_outline(&own.outline[..], ink(own)));
    let mut corners = Vec::new();
    for (id, (polygon, edges)) in base.outlines().enumerate() {
        let own_box = PlanBox::around(edges.iter().map(|edge| edge.start));
        for (index, footprint) in footprints.iter().enumerate() {
            if !boxes[index].shares_area(&own_box) || cutter.is_removed(id) {
                continue;
            }
            corners.clear();
            corners.extend(edges.iter().map(|edge| edge.start));
            match footprint.effect(&corners, &base.layers[polygon.layer as usize]) {
                Effect::Apart => {}
                Effect::Whole if covers(&footprint.outline, &corners) => cutter.cover(id, index),
                Effect::Whole => cutter.apply(id, index),
                Effect::Parts(parts) => {
                    cutter.isolate(id);
                    for part in parts {
                        let outline = cutter.add_outline(part, ink(footprint));
                        cutter.apply(id, outline);
                    }
                }
            }
        }
    }
    if cutter.changes_nothing() {
        return Ok(None);
    }
    let tile = cutter.finish(polygoniser)?;
    let solid = footprints.iter().filter(|footprint| footprint.area.is_none());
    Ok(Some(Tile {
        rim: solid.fold(tile.rim, |rim, footprint| rim.without(&footprint.outline)),
        ..tile
    }))
}

/// What a footprint does to one polygon.
enum Effect {
    /// They do not overlap in plan.
    Apart,
    /// It takes all that lies in its outline.
    Whole,
    /// It takes only these outlines, if any, because the rest is too high or too low.
    Parts(Vec<Vec<Point>>),
}

impl Footprint {
    /// `None` if it has no area.
    pub fn new(obstacle: &Obstacle, layout: &Layout) -> Option<Self> {
        let step = layout.lattice.step;
        let plan = obstacle.placed_points().map(|point| (point.xz() / step).map(libm::round));
        let corners = real_hull(plan.collect());
        let slanted = sides(&corners).any(|[start, end]| start.cmpne(end).all());
        let kept_off = if obstacle.area.is_some() { 0.0 } else { layout.agent_radius };
        let radius = f64::from(kept_off) / step + if slanted { SLACK } else { 0.0 };
        // A shape with no thickness still blocks a point agent.
        let outline = grow(&corners, if corners.len() < 3 { radius.max(SLACK) } else { radius });
        let bounds = obstacle.bounds();
        let (bottom, top) = (bounds.min().y, bounds.max().y);
        // Ground that a shape was set on may have been rounded to just above or below it.
        let rounding = layout.agent_climb / 16.0 + 1e-4;
        let (lowest, highest) = match obstacle.reach {
            Reach::Body if obstacle.area.is_some() => {
                (bottom - layout.agent_height, top + rounding)
            }
            Reach::Body => (bottom - layout.agent_height, top),
            Reach::Solid => (bottom - layout.agent_height, top - layout.agent_climb - rounding),
            Reach::Volume => (bottom - rounding, top + rounding),
            Reach::Column => (f32::MIN, f32::MAX),
        };
        (outline.len() >= 3 && lowest < highest).then_some(Self {
            outline,
            lowest,
            highest,
            area: obstacle.area,
        })
    }

    pub fn plan_box(&self) -> PlanBox {
        PlanBox::around(self.outline.iter().copied())
    }

    fn effect(&self, polygon: &[Point], heights: &Heights) -> Effect {
        if are_apart(polygon, &self.outline) {
            return Effect::Apart;
        }
        let (own, other) = (self.plan_box(), PlanBox::around(polygon.iter().copied()));
        let both = PlanBox { min: own.min.max_each(other.min), max: own.max.min_each(other.max) };
        let [low, high] = heights.range(both);
        if low > self.lowest && high <= self.highest {
            return Effect::Whole;
        }
        if low > self.highest || high <= self.lowest {
            return Effect::Parts(Vec::new());
        }
        let shared =
            intersect(self.outline.iter().map(|point| point.as_dvec2()).collect(), polygon);
        let (mut any_taken, mut any_left) = (false, false);
        let (mut any_above, mut any_below) = (false, false);
        for point in facets(&shared, heights).into_iter().flatten() {
            let height = heights.at(Point::nearest(point));
            let (above, below) = (height > self.highest, height <= self.lowest);
            (any_above, any_below) = (any_above | above, any_below | below);
            (any_taken, any_left) = (any_taken | !(above | below), any_left | above | below);
        }
        match (any_left, any_taken || (any_above && any_below)) {
            (false, _) => Effect::Whole,
            (true, false) => Effect::Parts(Vec::new()),
            (true, true) => Effect::Parts(self.parts(shared, heights)),
        }
    }

    /// Convex outlines that cover the ground of `region` that is at a height to be carved.
    fn parts(&self, region: Vec<DVec2>, heights: &Heights) -> Vec<Vec<Point>> {
        let height = |point: DVec2| f64::from(heights.at(Point::nearest(point)));
        let smallest = sample_spacing(&region);
        let (mut parts, mut pending) = (Vec::new(), vec![region]);
        while let Some(region) = pending.pop() {
            let mut taken = facets(&region, heights);
            for facet in &mut taken {
                *facet = clip(facet, |point| f64::from(self.highest) - height(point));
                *facet = clip(facet, |point| height(point) - f64::from(self.lowest));
            }
            let part = real_hull(taken.concat());
            let excess = area(&part) - taken.iter().map(|facet| area(facet)).sum::<f64>();
            let (min, max) = span(&region);
            if excess > smallest * smallest / 4.0 && (max - min).max_element() > smallest {
                let axis = usize::from(max.y - min.y > max.x - min.x);
                let middle = min[axis].midpoint(max[axis]);
                pending
                    .extend([1.0, -1.0].map(|sign| clip(&region, |at| sign * (at[axis] - middle))));
            } else if part.len() >= 3 {
                // Parts overlap each other and the polygon's rim, so that no sliver is left.
                let around = box_corners(2.0 * SLACK);
                let corners = part.iter().flat_map(|&corner| around.map(|offset| corner + offset));
                parts.push(hull(corners.map(Point::nearest).collect()));
            }
        }
        parts
    }
}

/// Whether a polygon lies wholly in a convex outline.
pub(super) fn covers(outline: &[Point], polygon: &[Point]) -> bool {
    sides(outline).all(|[start, end]| polygon.iter().all(|&corner| side(start, end, corner) >= 0))
}

/// Whether two convex outlines share no more than a rim. One may be a line.
pub(super) fn are_apart(first: &[Point], second: &[Point]) -> bool {
    let separates = |own: &[Point], other: &[Point]| {
        sides(own).any(|[start, end]| other.iter().all(|&point| side(start, end, point) <= 0))
    };
    separates(first, second) || separates(second, first)
}

fn box_corners(half_side: f64) -> [DVec2; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|sign| DVec2::from(sign) * half_side)
}

/// A hull grown by `radius`, as far as it lies on the lattice.
fn grow(corners: &[DVec2], radius: f64) -> Vec<Point> {
    let turns: Vec<(DVec2, DVec2)> = match *corners {
        [point] => vec![(point, DVec2::X), (point, DVec2::NEG_X)],
        _ => sides(corners).map(|[start, end]| (end, (start - end).perp().normalize())).collect(),
    };
    let rounded = sides(&turns).flat_map(|[(corner, from), (_, to)]| {
        round_corner(from, to, radius).map(move |offset| corner + offset)
    });
    let lattice = box_corners(f64::from(COORDINATE_LIMIT)).map(Point::nearest);
    hull(intersect(rounded.collect(), &lattice).into_iter().map(Point::nearest).collect())
}

/// Cuts a convex region into pieces on which the ground is flat, or as good as flat.
fn facets(region: &[DVec2], heights: &Heights) -> Vec<Vec<DVec2>> {
    match heights {
        Heights::Flat(_) => vec![region.to_vec()],
        Heights::Fan(corners) => corners[1..]
            .windows(2)
            .map(|pair| [corners[0].0, pair[0].0, pair[1].0])
            .filter(|&[a, b, c]| side(a, b, c) > 0)
            .map(|triangle| intersect(region.to_vec(), &triangle))
            .collect(),
        Heights::Grid(_) | Heights::Placed(_) => {
            let origin =
                if let Heights::Grid(grid) = heights { grid.origin } else { Point::default() };
            let (spacing, origin) = (sample_spacing(region), origin.as_dvec2());
            let strips = |region: &[DVec2], axis: usize| {
                let (min, max) = span(region);
                let [first, last] =
                    [min, max].map(|end| libm::floor((end - origin)[axis] / spacing) as i32);
                let strip = |index: i32| {
                    let low = origin[axis] + f64::from(index) * spacing;
                    clip(&clip(region, |at| at[axis] - low), |at| low + spacing - at[axis])
                };
                (first..=last).map(strip).collect::<Vec<_>>()
            };
            strips(region, 0).iter().flat_map(|strip| strips(strip, 1)).collect()
        }
    }
}

fn sample_spacing(region: &[DVec2]) -> f64 {
    let (min, max) = span(region);
    ((max - min).max_element() / MOST_SAMPLES).max(f64::from(1 << CELL_SHIFT))
}

fn span(points: &[DVec2]) -> (DVec2, DVec2) {
    let empty = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    points.iter().fold(empty, |(min, max), &point| (min.min(point), max.max(point)))
}

fn area(region: &[DVec2]) -> f64 {
    sides(region).map(|[start, end]| (start - region[0]).perp_dot(end - region[0])).sum::<f64>()
        / 2.0
}

/// The part of a convex region in a convex polygon.
pub(in crate::bake) fn intersect(region: Vec<DVec2>, polygon: &[Point]) -> Vec<DVec2> {
    sides(polygon).fold(region, |region, [start, end]| {
        clip(&region, |point| (end - start).as_dvec2().perp_dot(point - start.as_dvec2()))
    })
}

/// The part of a convex region where `depth`, a linear function, is not negative.
fn clip(region: &[DVec2], depth: impl Fn(DVec2) -> f64) -> Vec<DVec2> {
    let mut kept = Vec::with_capacity(region.len() + 1);
    for [start, end] in sides(region) {
        let (start_depth, end_depth) = (depth(start), depth(end));
        if start_depth >= 0.0 {
            kept.push(start);
        }
        if start_depth * end_depth < 0.0 {
            kept.push(start + (end - start) * (start_depth / (start_depth - end_depth)));
        }
    }
    kept
}

stored! {
    struct Footprint { 1 outline, 2 lowest, 3 highest, 4 area = None }
    check |own| {
        let has_area = own.area.is_none_or(|area| usize::from(area) < AREA_COUNT);
        require(is_convex(&own.outline) && has_area, "an obstacle's footprint is out of range")
    }
}

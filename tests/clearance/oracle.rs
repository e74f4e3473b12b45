//! Where a disc fits among boxes in a room, and its shortest way, in plain floating point.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec2;

/// Points on the quarter circle round each corner. The way by them is under 0.3% longer than the arc.
const ARC_POINTS: u32 = 8;

type Segment = [DVec2; 2];

/// Every quadrilateral is a rectangle, counter-clockwise.
pub struct Yard {
    pub room: [DVec2; 4],
    pub boxes: Vec<[DVec2; 4]>,
}

fn sides(ring: &[DVec2; 4]) -> impl Iterator<Item = Segment> + '_ {
    (0..4).map(|index| [ring[index], ring[(index + 1) % 4]])
}

fn holds(ring: &[DVec2; 4], point: DVec2) -> bool {
    sides(ring).all(|[a, b]| (b - a).perp_dot(point - a) >= 0.0)
}

fn to_segment([a, b]: Segment, point: DVec2) -> f64 {
    let along = (point - a).dot(b - a) / (b - a).length_squared().max(1e-30);
    point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
}

fn between(first: Segment, second: Segment) -> f64 {
    let straddles =
        |[a, b]: Segment, [c, d]: Segment| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    if straddles(first, second) && straddles(second, first) {
        return 0.0;
    }
    let ends = [(first, second[0]), (first, second[1]), (second, first[0]), (second, first[1])];
    ends.into_iter().map(|(segment, end)| to_segment(segment, end)).fold(f64::MAX, f64::min)
}

impl Yard {
    fn walls(&self) -> impl Iterator<Item = Segment> + '_ {
        self.boxes.iter().chain([&self.room]).flat_map(sides)
    }

    /// The radius of the largest disc that can slide along a line.
    pub fn room_along(&self, line: Segment) -> f64 {
        if !holds(&self.room, line[0]) || self.boxes.iter().any(|own| holds(own, line[0])) {
            return 0.0;
        }
        self.walls().map(|wall| between(wall, line)).fold(f64::MAX, f64::min)
    }

    pub fn room_at(&self, point: DVec2) -> f64 {
        self.room_along([point; 2])
    }

    /// The length of the shortest way for a disc, from `start` to each goal that it can reach.
    pub fn shortest(&self, radius: f64, start: DVec2, goals: &[DVec2]) -> Vec<Option<f64>> {
        let turn = FRAC_PI_2 / f64::from(ARC_POINTS);
        let mut nodes = [goals, &[start]].concat();
        for [a, corner] in self.boxes.iter().flat_map(sides) {
            let outward = (a - corner).perp().to_angle() + TAU;
            let angles = (0..ARC_POINTS).map(|index| outward + turn * (f64::from(index) + 0.5));
            let arc = angles.map(|own| {
                corner + DVec2::from_angle(own) * radius / DVec2::from_angle(turn / 2.0).x
            });
            nodes.extend(arc.filter(|&point| self.room_at(point) >= radius - 1e-9));
        }
        let (mut lengths, mut open) = (vec![f64::INFINITY; nodes.len()], vec![true; nodes.len()]);
        lengths[goals.len()] = 0.0;
        while let Some(near) = (0..nodes.len())
            .filter(|&index| open[index] && lengths[index].is_finite())
            .min_by(|&a, &b| lengths[a].total_cmp(&lengths[b]))
        {
            open[near] = false;
            for far in (0..nodes.len()).filter(|&index| open[index]) {
                let (length, line) =
                    (lengths[near] + nodes[near].distance(nodes[far]), [nodes[near], nodes[far]]);
                if length < lengths[far]
                    && self.walls().all(|wall| between(wall, line) >= radius - 1e-9)
                {
                    lengths[far] = length;
                }
            }
        }
        lengths[..goals.len()].iter().map(|own| Some(*own).filter(|own| own.is_finite())).collect()
    }
}

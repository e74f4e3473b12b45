//! Still obstacles, in a tree of bounding boxes.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{TINY, check_each, direction_of};
use crate::error::{LARGEST_VALUE, Result, check_not_negative, check_point, check_range};

/// An obstacle in plan view, of unlimited height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A pillar.
    Circle {
        /// Its middle.
        centre: Vec3,
        /// Metres.
        radius: f32,
    },
    /// A box, turned about the vertical.
    Box {
        /// Its middle.
        centre: Vec3,
        /// Metres along its own x and z; y is unused.
        half_extents: Vec3,
        /// Degrees. A positive yaw turns +z towards +x.
        yaw: f32,
    },
    /// A wall of no thickness, solid from both sides.
    Wall {
        /// One end.
        start: Vec3,
        /// The other.
        end: Vec3,
    },
}

impl Shape {
    fn check(&self) -> Result<()> {
        match *self {
            Self::Circle { centre, radius } => {
                check_point("centre", centre)?;
                check_not_negative("radius", radius)
            }
            Self::Box { centre, half_extents, yaw } => {
                check_point("centre", centre)?;
                check_not_negative("half_extents.x", half_extents.x)?;
                check_not_negative("half_extents.z", half_extents.z)?;
                check_range("yaw", yaw, -LARGEST_VALUE, LARGEST_VALUE)
            }
            Self::Wall { start, end } => check_point("start", start).and(check_point("end", end)),
        }
    }
}

/// Any shape: a rectangle that may be flat, or else a point with a radius.
#[derive(Clone, Copy)]
struct Solid {
    centre: Vec2,
    /// Its own x axis.
    axis: Vec2,
    half: Vec2,
    radius: f32,
    id: u32,
}

/// A place on an obstacle, seen from a point.
#[derive(Clone, Copy, Default)]
pub(super) struct Touch {
    /// Metres to it; negative from inside.
    pub distance: f32,
    /// The unit direction out of the obstacle.
    pub normal: Vec2,
}

impl Solid {
    fn new(id: u32, shape: &Shape) -> Self {
        let (centre, axis, half, radius) = match *shape {
            Shape::Circle { centre, radius } => (centre.xz(), Vec2::X, Vec2::ZERO, radius),
            Shape::Box { centre, half_extents, yaw } => {
                (centre.xz(), Vec2::from_angle(-yaw.to_radians()), half_extents.xz(), 0.0)
            }
            Shape::Wall { start, end } => {
                let half = (end - start).xz() / 2.0;
                let axis = direction_of(half).unwrap_or(Vec2::X);
                (start.xz() + half, axis, Vec2::new(half.length(), 0.0), 0.0)
            }
        };
        Self { centre, axis, half, radius, id }
    }

    fn bounds(&self) -> (Vec2, Vec2) {
        let extent =
            self.axis.abs() * self.half.x + self.axis.perp().abs() * self.half.y + self.radius;
        (self.centre - extent, self.centre + extent)
    }

    fn local(&self, vector: Vec2) -> Vec2 {
        Vec2::new(self.axis.dot(vector), self.axis.perp_dot(vector))
    }

    fn nearest(&self, point: Vec2) -> Touch {
        let point = self.local(point - self.centre);
        let beyond = point.abs() - self.half;
        let outside = beyond.max(Vec2::ZERO);
        let (distance, normal) = match direction_of(outside) {
            Some(normal) => (outside.length(), normal),
            None if beyond.x > beyond.y => (beyond.x, Vec2::X),
            None => (beyond.y, Vec2::Y),
        };
        let normal = Vec2::select(point.cmplt(Vec2::ZERO), -normal, normal);
        Touch { distance: distance - self.radius, normal: self.axis.rotate(normal) }
    }

    /// Where a ray enters. One that starts inside hits at once.
    fn cast(&self, origin: Vec2, direction: Vec2) -> Option<Touch> {
        let nearest = self.nearest(origin);
        if nearest.distance <= 0.0 {
            return Some(Touch { distance: 0.0, ..nearest });
        }
        let (origin, direction) = (self.local(origin - self.centre), self.local(direction));
        if self.radius > 0.0 {
            let (along, across) = (-origin.dot(direction), origin.perp_dot(direction));
            let distance = along - (self.radius * self.radius - across * across).sqrt();
            let normal = direction_of(origin + direction * distance).unwrap_or(-direction);
            return (distance >= 0.0).then_some(Touch { distance, normal });
        }
        let (mut entry, mut exit) = (Touch { distance: 0.0, normal: -direction }, f32::INFINITY);
        for axis in 0..2 {
            if direction[axis].abs() < TINY {
                (origin[axis].abs() <= self.half[axis]).then_some(())?;
                continue;
            }
            let sign = direction[axis].signum();
            let distance = (-sign * self.half[axis] - origin[axis]) / direction[axis];
            if distance > entry.distance {
                entry = Touch { distance, normal: Vec2::AXES[axis] * -sign };
            }
            exit = exit.min((sign * self.half[axis] - origin[axis]) / direction[axis]);
        }
        (entry.distance <= exit).then(|| Touch { normal: self.axis.rotate(entry.normal), ..entry })
    }
}

struct Node {
    min: Vec2,
    max: Vec2,
    /// Solids below it. Its subtree has one node less than twice as many.
    count: u32,
}

#[derive(Default)]
pub(super) struct Shapes {
    /// In the order of the leaves.
    solids: Vec<Solid>,
    /// Each is followed by its two subtrees.
    nodes: Vec<Node>,
}

impl Shapes {
    pub fn replace(&mut self, shapes: &[Shape]) -> Result<()> {
        check_each("shape", shapes, Shape::check)?;
        self.solids.clear();
        self.solids.extend((0..).zip(shapes).map(|(id, shape)| Solid::new(id, shape)));
        self.nodes.clear();
        if !shapes.is_empty() {
            build(&mut self.solids, &mut self.nodes);
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    fn visit(&self, min: Vec2, max: Vec2, mut visitor: impl FnMut(&Solid)) {
        let (mut next, mut solid) = (0, 0);
        while let Some(node) = self.nodes.get(next) {
            let overlaps = node.min.cmple(max).all() && node.max.cmpge(min).all();
            if overlaps && node.count > 1 {
                next += 1;
                continue;
            }
            if overlaps {
                visitor(&self.solids[solid]);
            }
            next += 2 * node.count as usize - 1;
            solid += node.count as usize;
        }
    }

    /// Visits the nearest place on each shape within `range`.
    pub fn visit_near(&self, point: Vec2, range: f32, mut visitor: impl FnMut(Touch)) {
        self.visit(point - range, point + range, |solid| {
            let touch = solid.nearest(point);
            if touch.distance <= range {
                visitor(touch);
            }
        });
    }

    /// The first shape along a ray.
    pub fn cast(&self, origin: Vec2, direction: Vec2, length: f32) -> Option<Touch> {
        let end = origin + direction * length;
        let mut first: Option<Touch> = None;
        self.visit(origin.min(end), origin.max(end), |solid| {
            let limit = first.map_or(length, |touch| touch.distance);
            first = solid.cast(origin, direction).filter(|touch| touch.distance <= limit).or(first);
        });
        first
    }
}

/// Each level halves the solids, so this goes at most 25 deep.
fn build(solids: &mut [Solid], nodes: &mut Vec<Node>) {
    let (min, max) = solids
        .iter()
        .map(Solid::bounds)
        .fold((Vec2::MAX, Vec2::MIN), |(min, max), (low, high)| (min.min(low), max.max(high)));
    nodes.push(Node { min, max, count: solids.len() as u32 });
    if solids.len() > 1 {
        let (axis, middle) = ((max - min).max_position(), solids.len() / 2);
        solids.select_nth_unstable_by(middle, |a, b| {
            a.centre[axis].total_cmp(&b.centre[axis]).then(a.id.cmp(&b.id))
        });
        let (first, second) = solids.split_at_mut(middle);
        build(first, nodes);
        build(second, nodes);
    }
}

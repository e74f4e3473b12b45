//! Upright cylinders that one search must go round, though the mesh does not know them.

use glam::DVec2;

use crate::geometry::plan::{Point, offset_to_segment};
use crate::navmesh::{Location, NavMesh};
use crate::stored::{require, stored};

/// The corners of an octagon whose sides clear the unit circle by a few percent.
const OCTAGON: [(f64, f64); 8] = [
    (1.13, 0.0),
    (0.8, 0.8),
    (0.0, 1.13),
    (-0.8, 0.8),
    (-1.13, 0.0),
    (-0.8, -0.8),
    (0.0, -1.13),
    (0.8, -0.8),
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Post {
    pub centre: Point,
    /// Lattice steps that a path keeps from the centre.
    pub radius: f64,
    /// Metres: the height of its foot, and the heights of ground on which it is in the way.
    pub foot: f32,
    pub lowest: f32,
    pub highest: f32,
}

impl Post {
    pub fn blocks(&self, mesh: &NavMesh, from: Location, to: Location) -> bool {
        let offset = offset_to_segment(from.point, to.point, self.centre);
        if offset.length_squared() >= self.radius * self.radius {
            return false;
        }
        let nearest = Point::nearest(self.centre.as_dvec2() + offset);
        let mut polygon = from.polygon;
        mesh.walk_ray(from, nearest, u32::MAX, |edge| polygon = mesh.edge(edge).across);
        (self.lowest..self.highest).contains(&mesh.height(mesh.settle(polygon, nearest.as_dvec2())))
    }
}

#[derive(Default)]
pub(crate) struct Posts {
    posts: Vec<Post>,
    /// The places round them where a path may bend, in order of polygon.
    spots: Vec<Location>,
}

impl Posts {
    pub(super) const NONE: &Self = &Self { posts: Vec::new(), spots: Vec::new() };

    pub fn set(&mut self, mesh: &NavMesh, posts: impl Iterator<Item = Post>, mask: u32) {
        self.posts.clear();
        self.posts.extend(posts);
        self.spots.clear();
        for post in &self.posts {
            for corner in OCTAGON {
                let point =
                    Point::nearest(post.centre.as_dvec2() + DVec2::from(corner) * post.radius);
                // On a slope or at a wall the nearest ground is a little way off, and as good.
                let spot = mesh.locate(
                    mesh.layout.lattice.place(point, post.foot),
                    post.radius as f32 * mesh.step(),
                    mask,
                );
                self.spots.extend(spot.filter(|&spot| {
                    !self.posts.iter().any(|other| other.blocks(mesh, spot, spot))
                }));
            }
        }
        self.spots.sort_unstable_by_key(|spot| (spot.polygon, spot.point));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.posts.is_empty()
    }

    #[inline]
    pub(super) fn block(&self, mesh: &NavMesh, from: Location, to: Location) -> bool {
        self.posts.iter().any(|post| post.blocks(mesh, from, to))
    }

    pub(super) fn spot_count(&self) -> usize {
        self.spots.len()
    }

    /// The spots in a polygon, with their indices.
    pub(super) fn spots_in(&self, polygon: u32) -> impl Iterator<Item = (u32, Location)> {
        let first = self.spots.partition_point(|spot| spot.polygon < polygon);
        (first as u32..).zip(
            self.spots[first..].iter().copied().take_while(move |spot| spot.polygon == polygon),
        )
    }
}

stored! {
    struct Post { 1 centre, 2 radius, 3 foot, 4 lowest, 5 highest }
    check |own| require((0.0..=1e10).contains(&own.radius) && own.foot.is_finite(), "a post is out of range")
}

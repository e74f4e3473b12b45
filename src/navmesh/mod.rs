//! The walkable ground of a surface, and point and ray queries on it.
//!
//! Every position here is in the surface's local space.

mod assemble;
mod edit;
mod file;
mod filter;
pub(crate) mod heights;
mod import;
pub(crate) mod index;
mod link;
mod nearest;
mod queries;
mod random_near;
mod ray;
mod scatter;
mod seams;
mod slide;
mod stored;
mod streaming;
pub(crate) mod tile;
#[allow(dead_code)]
pub(crate) mod tile_map;
mod tiling;
mod trace;
mod unloaded;

use std::sync::Arc;

use glam::{DVec2, Vec3};

pub(crate) use filter::check_area;
pub use filter::{AREA_COUNT, Filter};
pub use import::ImportSettings;
use index::PolygonIndex;
pub use link::{Link, LinkAttachment};
pub(crate) use nearest::check_reach;
pub use queries::{RayHit, WallHit};
pub(crate) use ray::RayEnd;
pub(crate) use slide::Flood;
pub use streaming::TileRange;
use tile::Tile;

use crate::geometry::LocalBounds;
use crate::geometry::plan::{Lattice, Point, side};

/// The index of nothing.
pub(crate) const NONE: u32 = u32::MAX;

/// Convex polygons on which the centre of an agent of one size may stand. Immutable.
pub struct NavMesh {
    pub(crate) layout: Layout,
    /// In order of coordinate.
    pub(crate) tiles: Vec<Arc<Tile>>,
    pub(crate) polygons: Vec<Polygon>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) vertex_count: u32,
    /// One bit for each area that some polygon has.
    pub(crate) areas_present: u32,
    pub(crate) index: PolygonIndex,
}

/// What all tiles of a navmesh have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    pub lattice: Lattice,
    /// Lattice steps along a tile's side.
    pub tile_steps: i32,
    /// Metres between two heights that still count as the same storey.
    pub step_height: f32,
    /// Square metres.
    pub minimum_island_area: f32,
    /// Metres that the mesh keeps from walls.
    pub agent_radius: f32,
    /// Metres of headroom above it.
    pub agent_height: f32,
    /// Metres of the highest step on level ground. On a slope, `step_height` may be more.
    pub agent_climb: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Polygon {
    pub first_edge: u32,
    pub edge_count: u32,
    pub tile: u32,
    pub layer: u32,
    /// The same for polygons that are joined on foot.
    pub island: u32,
    pub area: u8,
}

/// One side of a polygon, which lies to its left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub start: Point,
    pub end: Point,
    pub polygon: u32,
    /// The polygon to its right, or [`NONE`] at a wall.
    pub across: u32,
    /// The same edge as that polygon has it, or [`NONE`].
    pub twin: u32,
    /// The vertex at `start`.
    pub vertex: u32,
}

/// A point together with a polygon that contains it, which tells storeys apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub polygon: u32,
    pub point: Point,
}

impl Polygon {
    #[inline]
    pub fn edges(&self) -> std::ops::Range<usize> {
        self.first_edge as usize..(self.first_edge + self.edge_count) as usize
    }

    #[inline]
    pub fn next(&self, edge: u32) -> u32 {
        if edge + 1 == self.first_edge + self.edge_count { self.first_edge } else { edge + 1 }
    }

    #[inline]
    pub fn previous(&self, edge: u32) -> u32 {
        if edge == self.first_edge { edge + self.edge_count - 1 } else { edge - 1 }
    }

    /// Square lattice steps.
    pub fn plan_area(&self, edges: &[Edge]) -> f64 {
        let edges = &edges[self.edges()];
        edges.iter().map(|edge| side(edge.start, edge.end, edges[0].start)).sum::<i64>() as f64
            / 2.0
    }
}

/// A polygon as drawing and checking code sees it.
#[derive(Clone, Copy)]
pub struct PolygonView<'a> {
    mesh: &'a NavMesh,
    id: u32,
}

impl PolygonView<'_> {
    /// Its corners. From each to the next, `(x, z)` turns counter-clockwise or runs straight.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec3> + use<'_> {
        self.mesh.edges_of(self.id).iter().map(|edge| self.mesh.position(edge.start_location()))
    }

    /// For the edge from each vertex to the next, the index of the polygon across it, if any.
    pub fn neighbours(&self) -> impl ExactSizeIterator<Item = Option<usize>> + use<'_> {
        self.mesh
            .edges_of(self.id)
            .iter()
            .map(|edge| (edge.across != NONE).then_some(edge.across as usize))
    }

    /// Its area type.
    pub fn area(&self) -> u32 {
        u32::from(self.mesh.polygon(self.id).area)
    }

    /// A number shared by exactly the polygons that are joined to it on foot.
    pub fn island(&self) -> u32 {
        self.mesh.polygon(self.id).island
    }
}

impl Edge {
    /// Where the line from `origin` to `target` crosses this edge, which is not parallel to it.
    pub fn crossing(&self, origin: Point, target: Point) -> DVec2 {
        let (start_side, end_side) =
            (side(origin, target, self.start) as f64, side(origin, target, self.end) as f64);
        self.start.as_dvec2()
            + (self.end - self.start).as_dvec2() * (start_side / (start_side - end_side))
    }

    #[inline]
    pub fn start_location(&self) -> Location {
        Location { polygon: self.polygon, point: self.start }
    }
}

impl NavMesh {
    /// Every polygon, in order of index.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = PolygonView<'_>> {
        (0..self.polygons.len() as u32).map(|id| PolygonView { mesh: self, id })
    }

    /// The number of polygons.
    pub fn polygon_count(&self) -> usize {
        self.polygons.len()
    }

    /// The number of tiles that hold ground.
    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// Square metres in plan view, summed over storeys.
    pub fn walkable_area(&self) -> f64 {
        let step = self.layout.lattice.step;
        self.polygons.iter().fold(0.0, |sum, polygon| sum + polygon.plan_area(&self.edges))
            * step
            * step
    }

    /// The box round all vertices, or `None` if there are none.
    pub fn bounds(&self) -> Option<LocalBounds> {
        let vertices = self.edges.iter().map(|edge| self.position(edge.start_location()));
        (!self.edges.is_empty()).then(|| LocalBounds::around(vertices))
    }

    /// The radius of the agents that it was made for.
    pub fn agent_radius(&self) -> f32 {
        self.layout.agent_radius
    }

    /// The height of the agents that it was made for.
    pub fn agent_height(&self) -> f32 {
        self.layout.agent_height
    }

    #[inline]
    pub(crate) fn polygon(&self, id: u32) -> &Polygon {
        &self.polygons[id as usize]
    }

    #[inline]
    pub(crate) fn edge(&self, id: u32) -> &Edge {
        &self.edges[id as usize]
    }

    #[inline]
    pub(crate) fn edges_of(&self, polygon: u32) -> &[Edge] {
        &self.edges[self.polygon(polygon).edges()]
    }

    /// The edges of a polygon with their ids.
    #[inline]
    pub(crate) fn numbered_edges(&self, polygon: u32) -> impl Iterator<Item = (u32, &Edge)> {
        (self.polygon(polygon).first_edge..).zip(self.edges_of(polygon))
    }

    /// Whether the polygon exists and its area is in `mask`.
    #[inline]
    pub(crate) fn is_open(&self, polygon: u32, mask: u32) -> bool {
        polygon != NONE
            && (self.areas_present & !mask == 0 || mask >> self.polygon(polygon).area & 1 != 0)
    }

    /// Whether the point is in the polygon or on its rim.
    #[inline]
    pub(crate) fn contains(&self, polygon: u32, point: Point) -> bool {
        self.edges_of(polygon).iter().all(|edge| side(edge.start, edge.end, point) >= 0)
    }

    #[inline]
    pub(crate) fn height(&self, location: Location) -> f32 {
        let polygon = self.polygon(location.polygon);
        self.tiles[polygon.tile as usize].layers[polygon.layer as usize].at(location.point)
    }

    #[inline]
    pub(crate) fn position(&self, location: Location) -> Vec3 {
        self.layout.lattice.place(location.point, self.height(location))
    }

    pub(crate) fn edge_ends(&self, edge: &Edge) -> [Vec3; 2] {
        [edge.start, edge.end].map(|point| self.position(Location { polygon: edge.polygon, point }))
    }

    /// Metres per lattice step.
    #[inline]
    pub(crate) fn step(&self) -> f32 {
        self.layout.lattice.step as f32
    }
}

impl std::fmt::Debug for NavMesh {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "NavMesh({} polygons in {} tiles)", self.polygons.len(), self.tiles.len())
    }
}

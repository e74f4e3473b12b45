//! The walkable ground of a surface, and point and ray queries on it.
//!
//! Every position here is in the surface's local space.

mod assemble;
pub(crate) mod connectivity;
mod file;
mod filter;
mod gaps;
pub(crate) mod heights;
mod import;
pub(crate) mod index;
mod islands;
mod link;
mod mesh_tile;
mod nearest;
mod ordered;
mod pockets;
mod portals;
mod queries;
mod random_near;
mod ray;
mod relief;
pub(crate) mod rim;
mod scatter;
mod seams;
mod slide;
mod stored;
mod streaming;
pub(crate) mod tile;
pub(crate) mod tile_map;
mod tiles;
mod tiling;
mod trace;
mod unloaded;
mod vertices;
mod view;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, Vec3};

use assemble::Totals;
use connectivity::Connectivity;
pub(crate) use filter::check_area;
pub use filter::{AREA_COUNT, Filter};
pub use import::ImportSettings;
pub(crate) use import::join_polygons;
use islands::IslandNumbers;
pub use link::{Link, LinkAttachment};
pub(crate) use mesh_tile::MeshTile;
pub(crate) use nearest::check_reach;
pub(crate) use ordered::IdPlan;
use pockets::Pocket;
pub use queries::{RayHit, WallHit};
pub(crate) use ray::RayEnd;
pub use relief::SegmentHit;
use scatter::AreaLotteries;
pub(crate) use seams::BORDERS;
pub(crate) use slide::Flood;
pub(crate) use stored::DenseIds;
pub use streaming::TileRange;
use tile::Tile;
use tile_map::TileMap;
pub(crate) use vertices::{Vertex, corner_walls};
use view::PolygonOrder;
pub use view::PolygonView;

use crate::chunked::Chunked;
use crate::geometry::LocalBounds;
use crate::geometry::plan::{Lattice, Point, side};
use crate::paged::Paged;

/// The index of nothing.
pub(crate) const NONE: u32 = u32::MAX;

/// Convex polygons on which the centre of an agent of one size may stand. Immutable.
pub struct NavMesh {
    pub(crate) layout: Layout,
    tiles: TileMap<Arc<MeshTile>>,
    /// By id. A tile keeps its ids from one version of a mesh to the next.
    polygons: Paged<Polygon>,
    edges: Paged<Edge>,
    vertices: Paged<Vertex>,
    /// The tile on each page of polygons.
    tile_pages: Chunked<Option<Arc<Tile>>>,
    /// One bit for each area that some polygon has.
    pub(crate) areas_present: u32,
    totals: Totals,
    connectivity: Connectivity,
    /// These three are made when they are first needed.
    island_numbers: OnceLock<IslandNumbers>,
    order: OnceLock<PolygonOrder>,
    by_area: OnceLock<AreaLotteries>,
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
    pub layer: u32,
    /// The same for polygons of one area type that are joined within their tile.
    pub region: u32,
    pub pocket: Pocket,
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
    /// The vertex at `start`, with its flags.
    label: u32,
}

/// A point together with a polygon that contains it, which tells storeys apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub polygon: u32,
    pub point: Point,
}

impl Polygon {
    #[inline]
    pub fn edges(&self) -> Range<u32> {
        self.first_edge..self.first_edge + self.edge_count
    }

    #[inline]
    pub fn next(&self, edge: u32) -> u32 {
        if edge + 1 == self.first_edge + self.edge_count { self.first_edge } else { edge + 1 }
    }

    #[inline]
    pub fn previous(&self, edge: u32) -> u32 {
        if edge == self.first_edge { edge + self.edge_count - 1 } else { edge - 1 }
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
    fn empty(layout: Layout) -> Self {
        Self {
            layout,
            tiles: TileMap::default(),
            polygons: Paged::default(),
            edges: Paged::default(),
            vertices: Paged::default(),
            tile_pages: Chunked::default(),
            areas_present: 0,
            totals: Totals::NONE,
            connectivity: Connectivity::default(),
            island_numbers: OnceLock::new(),
            order: OnceLock::new(),
            by_area: OnceLock::new(),
        }
    }

    /// A mesh with the same tiles and ids, to be edited.
    fn share(&self) -> Self {
        Self {
            tiles: self.tiles.clone(),
            polygons: self.polygons.clone(),
            edges: self.edges.clone(),
            vertices: self.vertices.clone(),
            tile_pages: self.tile_pages.clone(),
            areas_present: self.areas_present,
            totals: self.totals.clone(),
            ..Self::empty(self.layout)
        }
    }

    /// The number of polygons.
    pub fn polygon_count(&self) -> usize {
        self.totals.polygons
    }

    /// The number of tiles that hold ground.
    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// Square metres in plan view, summed over storeys.
    pub fn walkable_area(&self) -> f64 {
        let step = self.layout.lattice.step;
        self.polygon_ids().fold(0.0, |sum, polygon| sum + self.plan_area(polygon)) * step * step
    }

    /// The box round all vertices, or `None` if there are none.
    pub fn bounds(&self) -> Option<LocalBounds> {
        let edges = self.polygon_ids().flat_map(|polygon| self.edges_of(polygon));
        let vertices = edges.map(|edge| self.position(edge.start_location()));
        (self.polygon_count() > 0).then(|| LocalBounds::around(vertices))
    }

    /// The radius of the agents that it was made for.
    pub fn agent_radius(&self) -> f32 {
        self.layout.agent_radius
    }

    /// The height of the agents that it was made for.
    pub fn agent_height(&self) -> f32 {
        self.layout.agent_height
    }

    /// The highest step of the agents that it was made for.
    pub fn agent_climb(&self) -> f32 {
        self.layout.agent_climb
    }

    #[inline]
    pub(crate) fn polygon(&self, id: u32) -> &Polygon {
        &self.polygons[id]
    }

    #[inline]
    pub(crate) fn edge(&self, id: u32) -> &Edge {
        &self.edges[id]
    }

    #[inline]
    pub(crate) fn vertex(&self, id: u32) -> &Vertex {
        &self.vertices[id]
    }

    #[inline]
    pub(crate) fn find_edge(&self, id: u32) -> Option<&Edge> {
        self.edges.get(id)
    }

    #[inline]
    pub(crate) fn find_vertex(&self, id: u32) -> Option<&Vertex> {
        self.vertices.get(id)
    }

    pub(crate) fn vertices_of(&self, tile: &MeshTile) -> &[Vertex] {
        &self.vertices.from(tile.vertices.start)[..tile.vertices.len()]
    }

    /// Every id of its kind is below this.
    pub(crate) fn polygon_id_limit(&self) -> u32 {
        self.polygons.id_limit()
    }

    pub(crate) fn edge_id_limit(&self) -> u32 {
        self.edges.id_limit()
    }

    pub(crate) fn vertex_id_limit(&self) -> u32 {
        self.vertices.id_limit()
    }

    /// Whether a search mostly waits for memory. If not, prefetching only costs.
    #[inline(always)]
    pub(crate) fn outgrows_cache(&self) -> bool {
        self.vertex_id_limit() > 12_000
    }

    /// Square lattice steps.
    pub(crate) fn plan_area(&self, polygon: u32) -> f64 {
        mesh_tile::doubled_size(self.edges_of(polygon)) as f64 / 2.0
    }

    /// The id of an edge that was taken from this mesh.
    #[inline]
    pub(crate) fn id_of(&self, edge: &Edge) -> u32 {
        let place = self.edges_of(edge.polygon).element_offset(edge).unwrap_or_default();
        self.polygon(edge.polygon).first_edge + place as u32
    }

    #[inline]
    pub(crate) fn edges_of(&self, polygon: u32) -> &[Edge] {
        self.outline_of(self.polygon(polygon))
    }

    #[inline]
    pub(crate) fn outline_of(&self, polygon: &Polygon) -> &[Edge] {
        &self.edges.from(polygon.first_edge)[..polygon.edge_count as usize]
    }

    /// The edges of a polygon with their ids.
    #[inline]
    pub(crate) fn numbered_edges(&self, polygon: u32) -> impl Iterator<Item = (u32, &Edge)> {
        let polygon = self.polygon(polygon);
        (polygon.first_edge..).zip(self.outline_of(polygon))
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
        self.heights_of(location.polygon).at(location.point)
    }

    #[inline]
    pub(crate) fn heights_of(&self, polygon: u32) -> &heights::Heights {
        &self.tile_of(polygon).layers[self.polygon(polygon).layer as usize]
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
        write!(
            formatter,
            "NavMesh({} polygons in {} tiles)",
            self.polygon_count(),
            self.tiles.len()
        )
    }
}

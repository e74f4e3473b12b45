//! A tile: the unit that is baked, stored and replaced. A navmesh is a function of its tiles.

use std::sync::Arc;

use super::heights::Heights;
use super::rim::Rim;
use super::{AREA_COUNT, NONE};
use crate::geometry::plan::{Point, side};
use crate::stored::stored;

/// In [`TileEdge::across`]: nothing lies across this edge.
pub(crate) const WALL: u32 = NONE;
/// In [`TileEdge::across`]: an axis-aligned edge, open to whichever tile or layer meets it.
pub(crate) const SEAM: u32 = NONE - 1;

/// A tile's place in the grid that starts at the surface's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TileCoordinate {
    pub z: i32,
    pub x: i32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tile {
    pub coordinate: TileCoordinate,
    pub polygons: Vec<TilePolygon>,
    /// The edges of every polygon in turn, counter-clockwise.
    pub edges: Vec<TileEdge>,
    /// Shared with the tiles that are carved from it.
    pub layers: Arc<Vec<Heights>>,
    pub rim: Rim,
}

/// A convex polygon with positive area. Collinear vertices are allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TilePolygon {
    pub edge_count: u32,
    /// The entry of [`Tile::layers`] that gives its heights.
    pub layer: u32,
    pub area: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TileEdge {
    pub start: Point,
    /// The opposite edge in [`Tile::edges`], or [`WALL`], or [`SEAM`].
    pub across: u32,
}

/// One edge of a tile with everything that its position in the arrays implies.
#[derive(Clone, Copy)]
pub(crate) struct TileSide {
    /// Index in [`Tile::polygons`].
    pub polygon: usize,
    pub start: Point,
    pub end: Point,
    pub across: u32,
}

stored! { struct TileCoordinate { 1 z, 2 x } }

impl Tile {
    /// Returns its index.
    pub fn add_layer(&mut self, heights: Heights) -> u32 {
        Arc::make_mut(&mut self.layers).push(heights);
        self.layers.len() as u32 - 1
    }

    /// Every polygon with its edges.
    pub fn outlines(&self) -> impl Iterator<Item = (&TilePolygon, &[TileEdge])> {
        let mut rest = &self.edges[..];
        self.polygons.iter().map(move |polygon| {
            let edges;
            (edges, rest) = rest.split_at(polygon.edge_count as usize);
            (polygon, edges)
        })
    }

    /// Every edge, in the order of [`Tile::edges`].
    pub fn sides(&self) -> impl Iterator<Item = TileSide> {
        self.outlines().enumerate().flat_map(move |(polygon, (_, edges))| {
            edges.iter().zip(edges.iter().cycle().skip(1)).map(move |(edge, next)| TileSide {
                polygon,
                start: edge.start,
                end: next.start,
                across: edge.across,
            })
        })
    }

    /// Checks everything that queries rely on, and names the first fault.
    pub fn check(&self) -> Result<(), &'static str> {
        let edge_count: u64 =
            self.polygons.iter().map(|polygon| u64::from(polygon.edge_count)).sum();
        if edge_count != self.edges.len() as u64
            || self.polygons.iter().any(|polygon| polygon.edge_count < 3)
        {
            return Err("the polygons do not match the edges");
        }
        if self.polygons.iter().any(|polygon| {
            polygon.layer as usize >= self.layers.len() || usize::from(polygon.area) >= AREA_COUNT
        }) {
            return Err("a polygon has an unknown layer or area");
        }
        let sides: Vec<TileSide> = self.sides().collect();
        for outline in sides.chunk_by(|first, second| first.polygon == second.polygon) {
            if !is_convex(&outline.iter().map(|side| side.start).collect::<Vec<Point>>()) {
                return Err("a polygon is not convex with positive area");
            }
        }
        let fits = |(id, edge): (usize, &TileSide)| match edge.across {
            WALL => true,
            SEAM => edge.start.x == edge.end.x || edge.start.z == edge.end.z,
            twin => sides.get(twin as usize).is_some_and(|twin| {
                twin.across as usize == id && (twin.start, twin.end) == (edge.end, edge.start)
            }),
        };
        match sides.iter().enumerate().all(fits) {
            true => Ok(()),
            false => Err("an edge does not match the one across it"),
        }
    }
}

/// Whether the corners go once round counter-clockwise, turning left or running straight on.
pub(crate) fn is_convex(corners: &[Point]) -> bool {
    let mut laps = 0;
    for (index, &corner) in corners.iter().enumerate() {
        let (next, after) =
            (corners[(index + 1) % corners.len()], corners[(index + 2) % corners.len()]);
        let turn = side(corner, next, after);
        if turn < 0 || (turn == 0 && (next - corner).dot(after - next) <= 0) {
            return false;
        }
        laps += usize::from(corner > next && next < after);
    }
    laps == 1
}

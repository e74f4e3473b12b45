//! Makes a navmesh from polygons that another tool made.
//!
//! Points are welded in plan view only, and each corner keeps its own height. Heights then decide
//! which edges join, so storeys stay apart and a seam may have a small step in it.

mod convex;
mod join;
mod junctions;
mod weld;

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::heights::Heights;
use super::tile::{Tile, TileEdge, TilePolygon};
use super::{AREA_COUNT, Layout};
use crate::error::{Result, check_not_negative, check_point, check_positive, refuse};
use crate::geometry::plan::{COORDINATE_LIMIT, Lattice, Point};

/// Corners that all polygons together may have.
const MOST_CORNERS: usize = 1 << 24;
/// Corners that one polygon may have. Cutting a concave one up takes quadratic time.
const MOST_POLYGON_CORNERS: usize = 4096;
/// Lattice steps within which points are always one. It covers rounding, and the gap that a
/// dropped sliver leaves.
const LEAST_TOLERANCE: f64 = 4.0;
/// Mending a junction can collapse a sliver, which leaves a new junction to mend.
const MOST_MENDING_ROUNDS: usize = 16;

/// How ready-made polygons are joined. Lengths are in their own unit, called metres here.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportSettings {
    /// Vertices this close in plan view become one, and edges this close join. Default 0.01.
    pub weld_distance: f32,
    /// Edges join only where their heights differ by at most this. Default 0.4.
    pub step_height: f32,
    /// The distance that the polygons already keep from walls. Nothing is eroded. Default 0.5.
    pub agent_radius: f32,
    /// The headroom that they were made for. Default 2.
    pub agent_height: f32,
}

impl Default for ImportSettings {
    fn default() -> Self {
        Self { weld_distance: 0.01, step_height: 0.4, agent_radius: 0.5, agent_height: 2.0 }
    }
}

impl ImportSettings {
    fn check(&self) -> Result<()> {
        check_not_negative("weld_distance", self.weld_distance)?;
        check_not_negative("step_height", self.step_height)?;
        check_not_negative("agent_radius", self.agent_radius)?;
        check_positive("agent_height", self.agent_height)
    }
}

/// A point with its height in metres.
type Corner = (Point, f32);

/// A convex polygon, counter-clockwise.
struct Face {
    corners: Vec<Corner>,
    area: u8,
}

/// Joins polygons into one tile, whose layout is untiled.
pub(crate) fn join_polygons(
    vertices: &[Vec3],
    polygons: &[&[u32]],
    areas: &[u8],
    settings: &ImportSettings,
) -> Result<(Layout, Tile)> {
    settings.check()?;
    check_polygons(vertices, polygons, areas)?;
    import(vertices, polygons, areas, settings)
}

fn check_polygons(vertices: &[Vec3], polygons: &[&[u32]], areas: &[u8]) -> Result<()> {
    if !areas.is_empty() && areas.len() != polygons.len() {
        refuse!(InvalidArgument, "there are {} areas for {} polygons", areas.len(), polygons.len());
    }
    if let Some(index) = areas.iter().position(|&area| usize::from(area) >= AREA_COUNT) {
        let area = areas[index];
        refuse!(InvalidArgument, "polygon {index} has area {area}; it must be below {AREA_COUNT}");
    }
    let mut corner_count = 0;
    for (index, polygon) in polygons.iter().enumerate() {
        let count = polygon.len();
        corner_count += count;
        if count < 3 {
            refuse!(InvalidArgument, "polygon {index} has {count} corners; it needs at least 3");
        }
        if count > MOST_POLYGON_CORNERS {
            refuse!(
                LimitExceeded,
                "polygon {index} has {count} corners; the limit is {MOST_POLYGON_CORNERS}"
            );
        }
        if corner_count > MOST_CORNERS {
            refuse!(LimitExceeded, "the polygons have more than {MOST_CORNERS} corners in all");
        }
        for &vertex in *polygon {
            let Some(&position) = vertices.get(vertex as usize) else {
                let count = vertices.len();
                refuse!(InvalidArgument, "polygon {index} uses vertex {vertex}; there are {count}");
            };
            check_point(format_args!("vertex {vertex}"), position)?;
        }
    }
    Ok(())
}

fn import(
    vertices: &[Vec3],
    polygons: &[&[u32]],
    areas: &[u8],
    settings: &ImportSettings,
) -> Result<(Layout, Tile)> {
    let position = |&vertex: &u32| vertices[vertex as usize];
    let lattice = choose_lattice(polygons.iter().copied().flatten().map(position));
    let tolerance = (f64::from(settings.weld_distance) / lattice.step).max(LEAST_TOLERANCE);
    let mut welder = weld::Welder::new(tolerance);
    let mut faces = Vec::new();
    for (index, polygon) in polygons.iter().enumerate() {
        let positions = polygon.iter().map(position);
        let mut ring: Vec<Corner> =
            positions.clone().map(|corner| (welder.weld(lattice.snap(corner)), corner.y)).collect();
        // The winding is judged before welding, which can turn a sliver over.
        if is_clockwise(positions) {
            ring.reverse();
        }
        convex::add_faces(ring, areas.get(index).copied().unwrap_or(0), &mut faces);
    }
    weld::drop_repeats(&mut faces);
    let mut sides = join::join(&faces, settings.step_height);
    // A junction adds one triangle. Only polygons that overlap multiply beyond this.
    let most_sides = 8 * sides.len() + (1 << 16);
    for _ in 0..MOST_MENDING_ROUNDS {
        if !junctions::mend(&mut faces, &sides, most_sides, tolerance, settings.step_height)? {
            break;
        }
        sides = join::join(&faces, settings.step_height);
    }
    if faces.is_empty() {
        refuse!(
            EmptyBake,
            "none of the {} polygons is wider in plan view (x and z; y is up) than \
             weld_distance, which is {}",
            polygons.len(),
            settings.weld_distance
        );
    }
    let layout = Layout {
        lattice,
        tile_steps: COORDINATE_LIMIT,
        step_height: settings.step_height,
        minimum_island_area: 0.0,
        agent_radius: settings.agent_radius,
        agent_height: settings.agent_height,
        agent_climb: settings.step_height,
    };
    let tile = make_tile(faces, &sides);
    match tile.check() {
        Ok(()) => Ok((layout, tile)),
        Err(fault) => refuse!(Internal, "after the import, {fault}"),
    }
}

/// A power of two near 0.1 mm. It is finer for a tiny level, and never so fine that an `f32`
/// cannot hold every lattice point of the level exactly.
fn choose_lattice(positions: impl Iterator<Item = Vec3>) -> Lattice {
    let (min, max) = positions
        .map(|position| position.xz().as_dvec2())
        .fold((DVec2::MAX, DVec2::MIN), |(min, max), plan| (min.min(plan), max.max(plan)));
    let (size, reach) = ((max - min).max_element(), (-min).max(max).max_element());
    let mut step = 1.0 / 8192.0;
    while step > 1e-11 && size / step < f64::from(1 << 16) {
        step /= 2.0;
    }
    while reach / step > f64::from(1 << 24) {
        step *= 2.0;
    }
    Lattice { step }
}

fn is_clockwise(positions: impl Iterator<Item = Vec3>) -> bool {
    let mut places = positions.map(|position| position.xz().as_dvec2());
    let hub = places.next().unwrap_or_default();
    let (area, _) = places.fold((0.0, DVec2::ZERO), |(area, previous), place| {
        (area + previous.perp_dot(place - hub), place - hub)
    });
    area < 0.0
}

fn make_tile(faces: Vec<Face>, sides: &[join::Side]) -> Tile {
    let edges = sides.iter().map(|side| TileEdge { start: side.start.0, across: side.twin });
    let mut tile = Tile { edges: edges.collect(), ..Tile::default() };
    for (layer, Face { corners, area }) in (0..).zip(faces) {
        tile.polygons.push(TilePolygon { edge_count: corners.len() as u32, layer, area });
        tile.add_layer(match corners.iter().all(|corner| corner.1 == corners[0].1) {
            true => Heights::Flat(corners[0].1),
            false => Heights::Fan(corners),
        });
    }
    tile
}

//! The exact bake of flat sources, without voxels.
//!
//! For each tile, the sources near it are united. A band as wide as the radius is then taken
//! off along the walls of the result, and what is left in the tile is cut into polygons.

pub(super) mod clearance;
pub(super) mod convex;
mod doorways;
mod figure;
pub(super) mod overlay;
mod plan;
pub(super) mod snap;
mod weld;
mod window;

use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};

use convex::{CORNER_REACH, sides};
pub(super) use figure::Figure;
use overlay::{Divide, Segment, overlay};
use plan::{Meaning, Plan, Stencil, box_corners};
use window::Window;

use super::diagnosis::empty_bake;
use super::polygons::Polygoniser;
use super::triangulate::{Beyond, Border};
use super::{AgentSize, BakeSettings, Order, Part, Role};
use crate::error::{Error, Result, refuse};
use crate::geometry::plan::{Lattice, Point};
use crate::navmesh::heights::{CELL_SHIFT, Heights};
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::{Tile, TileCoordinate};
use crate::navmesh::{AREA_COUNT, Layout};
use crate::resumable::JobContext;

/// Keeps a padded tile within the range of lattice arithmetic.
const WIDEST_RADIUS_CELLS: f32 = 65536.0;
/// Steps of true ground beyond a tile's border, which tell a seam from a wall.
const OVERHANG: i32 = 512;

// The labels of the second overlay. Those below are area types.
const BAND: u32 = AREA_COUNT as u32;
const VOLUME: u32 = BAND + 1;
const TILE: u32 = BAND + 2;

/// How far the ground got.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Absent,
    Removed,
    Eroded,
    Kept,
}

/// Refuses what a flat bake cannot use. Nothing that concerns height needs to suit the cells.
pub(super) fn check(settings: &BakeSettings, sizes: &[AgentSize]) -> Result<()> {
    let least_height = settings.cell_size / 1000.0;
    let cell_height = match settings.cell_height {
        height if height > 0.0 => height.max(least_height),
        invalid => invalid,
    };
    BakeSettings { cell_height, ..*settings }.check()?;
    for size in sizes {
        size.check()?;
        if size.radius / settings.cell_size > WIDEST_RADIUS_CELLS {
            refuse!(
                LimitExceeded,
                "radius {} is more than {WIDEST_RADIUS_CELLS} cells of {}, so use larger cells",
                size.radius,
                settings.cell_size
            );
        }
    }
    Ok(())
}

/// Cells round a tile that decide what is open in it.
pub(super) fn padding(settings: &BakeSettings, sizes: &[AgentSize]) -> usize {
    let steps = sizes.iter().map(|size| padding_steps(&layout(settings, size))).max();
    (steps.unwrap_or(0) as usize).div_ceil(1 << CELL_SHIFT)
}

fn padding_steps(layout: &Layout) -> i32 {
    (f64::from(layout.agent_radius) / layout.lattice.step * CORNER_REACH) as i32 + OVERHANG
}

fn layout(settings: &BakeSettings, size: &AgentSize) -> Layout {
    Layout {
        lattice: Lattice { step: f64::from(settings.cell_size) / f64::from(1 << CELL_SHIFT) },
        tile_steps: (settings.tile_size as i32) << CELL_SHIFT,
        step_height: size.climb,
        minimum_island_area: settings.island_area(size),
        agent_radius: size.radius,
        agent_height: size.height,
        agent_climb: size.climb,
    }
}

/// The tiles for each size of the order.
pub(super) async fn bake(order: &Order<'_>, context: JobContext<'_>) -> Result<Vec<Part>> {
    let layouts: Vec<Layout> =
        order.sizes.iter().map(|size| layout(order.settings, size)).collect();
    let padding = layouts.iter().map(padding_steps).max().unwrap_or(0);
    let plan = Plan::new(order.sources, order.volume, &layouts[0], padding, order.selection)?;
    let build = order.build.map_or([DVec2::MIN, DVec2::MAX], |build| {
        [build.min(), build.max()].map(|corner| corner.xz().as_dvec2() / layouts[0].lattice.step)
    });
    let bake = |polygoniser: &mut Polygoniser, index: usize| {
        let (coordinate, stencils) = &plan.tiles[index];
        let stencils: Vec<&Stencil> =
            stencils.iter().map(|&id| &plan.stencils[id as usize]).collect();
        let for_size = |layout| bake_tile(*coordinate, &stencils, build, layout, polygoniser);
        let tiles = layouts.iter().map(for_size).collect::<Result<Vec<_>>>()?;
        let work = tiles.iter().map(|(tile, _)| 20 + stencils.len() + 3 * tile.edges.len());
        let work = work.sum::<usize>() as u64;
        Ok((tiles, work))
    };
    let tiles = context.map(plan.tiles.len(), bake).await?;
    let for_size = |(size, layout): (usize, Layout)| {
        let fate = tiles.iter().map(|tile| tile[size].1).max().unwrap_or(Fate::Absent);
        let tiles = tiles.iter().map(|tile| tile[size].0.clone()).collect();
        Part { layout, tiles, if_empty: explain(fate, &layout, order) }
    };
    Ok(layouts.into_iter().enumerate().map(for_size).collect())
}

/// `build` is the box at which the mesh is cut off, in lattice steps.
fn bake_tile(
    coordinate: TileCoordinate,
    stencils: &[&Stencil],
    build: [DVec2; 2],
    layout: &Layout,
    polygoniser: &mut Polygoniser,
) -> Result<(Arc<Tile>, Fate)> {
    let min = Point::new(coordinate.x * layout.tile_steps, coordinate.z * layout.tile_steps);
    let max = min + Point::new(layout.tile_steps, layout.tile_steps);
    let window = |margin: i32| {
        Window::new(min - Point::new(margin, margin), max + Point::new(margin, margin))
    };
    let mut fate = Fate::Absent;
    let ground = unite(stencils, window(padding_steps(layout)), &mut fate)?;

    let mut frames = window(OVERHANG);
    let build = build.map(|corner| corner.clamp(frames.min, frames.max));
    for ([min, max], label) in [(build, VOLUME), ([min.as_dvec2(), max.as_dvec2()], TILE)] {
        sides(&box_corners(min, max)).for_each(|ends| frames.add(ends, label));
    }
    let radius = f64::from(layout.agent_radius) / layout.lattice.step;
    let borders = erode(&ground, radius, frames.finish(), &mut fate)?;
    let rim = doorways::find_rim(
        &ground,
        PlanBox { min, max }.grown(padding_steps(layout).into()),
        radius,
    );
    let mut tile = Tile { coordinate, rim, ..Tile::default() };
    if !borders.is_empty() {
        polygoniser.add_layer(&mut tile, &borders, Heights::Flat(0.0))?;
        fate = Fate::Kept;
    }
    Ok((Arc::new(tile), fate))
}

/// The borders of the ground in the window, with the area on each side.
fn unite(
    stencils: &[&Stencil],
    mut window: Window,
    fate: &mut Fate,
) -> Result<Vec<Divide<Option<u8>>>> {
    let mut meanings: Vec<Meaning> = Vec::new();
    stencils.iter().for_each(|stencil| stencil.draw(&mut window, &mut meanings));
    // Rounding to the lattice stencils two points by under 2 steps, and rounding to `f32` by more
    // the further they are from the origin.
    let farthest = window.min.abs().max(window.max.abs()).max_element();
    let tolerance = 2 + (farthest * f64::from(f32::EPSILON)) as i32;
    overlay(weld::weld(window.finish(), tolerance)?, |labels| {
        let meaning = |&label: &u32| meanings[label as usize];
        let (mut ground, mut paint, mut removed) = (None, None, false);
        for of_source in labels.chunk_by(|a, b| meaning(a).source == meaning(b).source) {
            // A source's holes have its last labels.
            let Meaning { role, area, .. } = meaning(&of_source[of_source.len() - 1]);
            match role {
                Role::Solid | Role::Hollow => ground = ground.max(area),
                Role::AreaVolume => paint = area.or(paint),
                Role::RemovalVolume | Role::Unwalkable => removed |= area.is_some(),
            }
        }
        if ground.is_some() && removed {
            *fate = Fate::Removed;
        }
        ground.filter(|_| !removed).map(|area| paint.unwrap_or(area))
    })
}

/// The borders of what is left of the ground in the tile, `radius` steps from its walls.
/// `segments` holds the outlines of the tile and the volume.
fn erode(
    ground: &[Divide<Option<u8>>],
    radius: f64,
    mut segments: Vec<Segment>,
    fate: &mut Fate,
) -> Result<Vec<Border>> {
    let mut walls = Vec::new();
    for divide in ground.iter().flat_map(|divide| divide.both_ways()) {
        let Some(area) = divide.left else { continue };
        segments.push(Segment::new([divide.start, divide.end], area.into()));
        if divide.right.is_none() {
            walls.push([divide.start, divide.end]);
        }
    }
    if radius > 0.0 {
        clearance::add_band(walls, radius, BAND, &mut segments);
    }
    // A face has an area, and lies in the tile or beyond it.
    let divides = overlay(segments, |labels| {
        let area = *labels.first().filter(|&&label| label < BAND && labels.contains(&VOLUME))?;
        let in_tile = labels.contains(&TILE);
        if in_tile {
            *fate = Fate::Eroded;
        }
        (!labels.contains(&BAND)).then_some((area as u8, in_tile))
    })?;
    let border = |Divide { start, end, left, right }| {
        let Some((area, true)) = left else { return None };
        let beyond = match right {
            None => Beyond::Wall,
            Some((_, false)) => Beyond::Seam,
            Some((other, true)) => Beyond::Area(other),
        };
        Some(Border { start, end, area, beyond })
    };
    Ok(divides.into_iter().flat_map(Divide::both_ways).filter_map(border).collect())
}

/// Why no ground is left, or `None` if the build volume missed it.
fn explain(fate: Fate, layout: &Layout, order: &Order) -> Option<Error> {
    let radius = layout.agent_radius;
    let has_ground =
        order.sources.iter().any(|source| matches!(source.role, Role::Solid | Role::Hollow));
    Some(empty_bake(&match fate {
        Fate::Absent if !has_ground => "every source is a volume, and none is ground".to_owned(),
        Fate::Absent if order.is_cut_off => return None,
        Fate::Absent => "the sources cover no ground in plan view: every cell is blocked, holes fill the outlines, or a transform stands them on edge".to_owned(),
        Fate::Removed => "removal volumes cover all the ground".to_owned(),
        Fate::Eroded => format!(
            "the radius of {radius} eroded every floor; check the level's scale, or use a smaller radius"
        ),
        Fate::Kept => format!(
            "after the radius of {radius} eroded the floors, every island is below minimum_island_area, {}",
            layout.minimum_island_area
        ),
    }))
}

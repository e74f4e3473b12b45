//! Brings flat sources onto the lattice, checks their size, and sorts their rings and grids into tiles.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2, Vec2, Vec3Swizzles};

use super::convex::sides;
use super::figure::{Figure, Grid};
use super::window::Window;
use crate::bake::scene::{CELL_LIMIT, MOST_TILES};
use crate::bake::source::{Role, Shape, Source};
use crate::error::{Result, refuse};
use crate::geometry::LocalBounds;
use crate::geometry::plan::{Point, floor_to_integer};
use crate::navmesh::heights::CELL_SHIFT;
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::{AREA_COUNT, Layout, TileRange};

/// Pairs of a stencil and a tile near it.
const MOST_ENTRIES: u64 = 1 << 27;

/// What it means for a label to cover a point.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub source: usize,
    pub role: Role,
    /// `None` for a hole.
    pub area: Option<u8>,
}

/// A ring or a grid.
pub(super) struct Stencil<'a> {
    form: Form<'a>,
    to_lattice: DAffine2,
    /// In lattice steps.
    min: DVec2,
    max: DVec2,
    meaning: Meaning,
}

#[derive(Clone, Copy)]
enum Form<'a> {
    Ring(&'a [Vec2]),
    Grid(&'a Grid),
}

pub(super) struct Plan<'a> {
    pub stencils: Vec<Stencil<'a>>,
    /// In order of coordinate, each with the stencils near it, in order.
    pub tiles: Vec<(TileCoordinate, Vec<u32>)>,
}

impl<'a> Plan<'a> {
    /// `sources` are in local space. Lists the tiles of `selection` that may have ground in
    /// `volume`, with the stencils within `padding` steps of them.
    pub fn new(
        sources: &'a [Source],
        volume: LocalBounds,
        layout: &Layout,
        padding: i32,
        selection: &[TileRange],
    ) -> Result<Self> {
        let step = layout.lattice.step;
        let cell_size = step * f64::from(1 << CELL_SHIFT);
        let [min, max] = [volume.min(), volume.max()].map(|corner| corner.xz().as_dvec2() / step);
        let limit = f64::from(CELL_LIMIT << CELL_SHIFT);
        if !min.abs().max(max.abs()).cmple(DVec2::splat(limit)).all() {
            refuse!(
                LimitExceeded,
                "the level is too large for cell size {cell_size:.4}: it spans {volume} in the surface's space, and the limit is ±{:.0} in plan. Check its scale, or use larger cells, a build volume or a nearer surface origin",
                limit * step
            );
        }
        let stencils =
            sources.iter().enumerate().flat_map(|(id, source)| stencils_of(id, source, step));
        let mut plan = Self { stencils: stencils.collect(), tiles: Vec::new() };
        let tile = |position: DVec2| {
            let tiles = position / f64::from(layout.tile_steps);
            Point::new(floor_to_integer(tiles.x), floor_to_integer(tiles.y))
        };
        let corners = selection.iter().flat_map(|range| [range.min(), range.max()]);
        let selected = PlanBox::around(corners.map(|[x, z]| Point::new(x, z)));
        let tiles_near = |stencil: &Stencil, margin: f64| PlanBox {
            min: tile((stencil.min - margin).max(min)).max_each(selected.min),
            max: tile((stencil.max + margin).min(max)).min_each(selected.max),
        };
        if plan.sort_into_tiles(tiles_near, f64::from(padding), selection).is_none() {
            refuse!(
                LimitExceeded,
                "the level is too large for cell size {cell_size:.4}: it spans {volume}, and one bake may cover {MOST_TILES} tiles of side {:.4}, with {MOST_ENTRIES} outlines in them. Check its scale, or use larger cells, larger tiles or a build volume",
                layout.tile_side()
            );
        }
        Ok(plan)
    }

    /// Returns `None` if there would be too many tiles or entries.
    fn sort_into_tiles(
        &mut self,
        tiles_near: impl Fn(&Stencil, f64) -> PlanBox,
        padding: f64,
        selection: &[TileRange],
    ) -> Option<()> {
        let count = |PlanBox { min, max }: PlanBox| {
            let length = |low: i32, high: i32| (i64::from(high) - i64::from(low) + 1).max(0) as u64;
            length(min.x, max.x).saturating_mul(length(min.z, max.z))
        };
        let coordinates = |range: PlanBox| {
            let rows = (range.min.z..=range.max.z).take_while(move |_| range.min.x <= range.max.x);
            rows.flat_map(move |z| {
                (range.min.x..=range.max.x).map(move |x| TileCoordinate { x, z })
            })
        };
        let counts = self.stencils.iter().map(|stencil| count(tiles_near(stencil, padding)));
        if counts.fold(0, u64::saturating_add) > MOST_ENTRIES {
            return None;
        }
        let mut tiles: BTreeMap<TileCoordinate, Vec<u32>> = BTreeMap::new();
        for stencil in self.stencils.iter().filter(|stencil| stencil.meaning.is_ground()) {
            for tile in coordinates(tiles_near(stencil, 0.0)).filter(|tile| tile.is_in(selection)) {
                tiles.entry(tile).or_default();
                (tiles.len() <= MOST_TILES).then_some(())?;
            }
        }
        for (id, stencil) in (0..).zip(&self.stencils) {
            for tile in coordinates(tiles_near(stencil, padding)) {
                tiles.entry(tile).and_modify(|stencils| stencils.push(id));
            }
        }
        self.tiles = tiles.into_iter().collect();
        Some(())
    }
}

impl Meaning {
    pub fn is_ground(&self) -> bool {
        self.area.is_some() && matches!(self.role, Role::Solid | Role::Hollow)
    }
}

/// Heights are dropped: a tilted source counts as its shadow.
fn stencils_of(id: usize, source: &Source, step: f64) -> Vec<Stencil<'_>> {
    let Shape::Flat { figure, .. } = &source.shape else { return Vec::new() };
    let [x_axis, _, z_axis, origin] = source.transform.to_cols_array_2d();
    let to_lattice = DAffine2::from_cols_array_2d(
        &[x_axis, z_axis, origin].map(|[x, _, z]| [x / step, z / step]),
    );
    let meaning = Meaning { source: id, role: source.role, area: Some(source.area) };
    match &**figure {
        Figure::Rings(rings) => (0..)
            .zip(rings)
            .map(|(index, ring)| {
                let (min, max) = span(ring.iter().map(|point| point.as_dvec2()), to_lattice);
                let meaning = Meaning { area: meaning.area.filter(|_| index == 0), ..meaning };
                Stencil { form: Form::Ring(ring), to_lattice, min, max, meaning }
            })
            .collect(),
        Figure::Grid(grid) => {
            let to_lattice = to_lattice * DAffine2::from_scale(DVec2::splat(grid.cell_side.into()));
            let (min, max) = span(box_corners(DVec2::ZERO, grid.size.as_dvec2()), to_lattice);
            vec![Stencil { form: Form::Grid(grid), to_lattice, min, max, meaning }]
        }
    }
}

/// Counter-clockwise.
pub(super) fn box_corners(min: DVec2, max: DVec2) -> [DVec2; 4] {
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

fn span(points: impl IntoIterator<Item = DVec2>, transform: DAffine2) -> (DVec2, DVec2) {
    let placed = points.into_iter().map(|point| transform.transform_point2(point));
    placed.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), point| {
        (min.min(point), max.max(point))
    })
}

impl Stencil<'_> {
    /// Adds its outlines to the window under new labels, and their meanings to the list.
    pub fn draw(&self, window: &mut Window, meanings: &mut Vec<Meaning>) {
        if self.min.cmpge(window.max).any()
            || self.max.cmple(window.min).any()
            || self.to_lattice.matrix2.determinant() == 0.0
        {
            return;
        }
        let place = |point: DVec2| self.to_lattice.transform_point2(point);
        let mut new_label = |meaning: Meaning| {
            meanings.push(meaning);
            meanings.len() as u32 - 1
        };
        match self.form {
            Form::Ring(points) => {
                let label = new_label(self.meaning);
                for ends in sides(points) {
                    window.add(ends.map(|point| place(point.as_dvec2())), label);
                }
            }
            Form::Grid(grid) => {
                let (min, max) =
                    span(box_corners(window.min, window.max), self.to_lattice.inverse());
                let [min, max] = [min, max + 1.0].map(|cell| {
                    Point::new(cell.x as i32, cell.y as i32)
                        .max_each(Point::default())
                        .min_each(grid.size)
                });
                let mut labels = [None; AREA_COUNT];
                grid.trace(min.min_each(max), max, |ends, cell| {
                    let area = if cell == 0 { self.meaning.area } else { Some(cell) };
                    let label = labels[usize::from(cell)]
                        .get_or_insert_with(|| new_label(Meaning { area, ..self.meaning }));
                    window.add(ends.map(place), *label);
                });
            }
        }
    }
}

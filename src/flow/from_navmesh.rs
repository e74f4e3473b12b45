//! Samples a cost grid from a navmesh, and again where that changes.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::footprint::Span;
use super::layout::cell_of;
use super::tiles::{SIDE, Tiles, cells_between};
use super::{CostGrid, GridLayout};
use crate::error::{Result, check_point, check_range, refuse};
use crate::navmesh::index::PlanBox;
use crate::navmesh::{Filter, Location, NONE, NavMesh, RayEnd};
use crate::stored::stored;

/// In [`Sampling::paint_rules`]: the game has not set the cell.
const UNPAINTED: u8 = 0;
/// The game's cost holds while the mesh has ground there.
const ON_GROUND: u8 = 1;
/// The game set a cell that the mesh blocks, so its cost holds without ground.
const WITHOUT_GROUND: u8 = 2;

/// What a grid needs to follow its navmesh.
#[derive(Clone)]
pub(super) struct Sampling {
    mesh: Arc<NavMesh>,
    filter: Filter,
    /// The costs that the mesh gives.
    sampled: Tiles<u8>,
    /// The costs that the game has set, and when each holds.
    paint: Tiles<u8>,
    paint_rules: Tiles<u8>,
}

impl CostGrid {
    /// A grid over a whole navmesh. A cell is open if its middle is on open ground, and costs what
    /// its area does in `filter`, rounded to a whole number from 1 to 255. Where storeys stack, the
    /// one nearest to `height` counts. Cells are also blocked along ledges and walls thinner than
    /// a cell. A passage narrower than a cell may close.
    ///
    /// Once it is added to the surface whose navmesh this is, it follows that navmesh.
    pub fn from_navmesh(
        mesh: &NavMesh,
        cell_size: f32,
        height: f32,
        filter: &Filter,
    ) -> Result<Self> {
        Self::from_navmesh_with_layout(mesh, GridLayout::over(mesh, cell_size, height)?, filter)
    }

    /// As [`CostGrid::from_navmesh`], with these cells and at the height of their origin. They may
    /// cover part of the mesh, or ground whose tiles are loaded later.
    pub fn from_navmesh_with_layout(
        mesh: &NavMesh,
        layout: GridLayout,
        filter: &Filter,
    ) -> Result<Self> {
        let mut grid = Self::blocked(layout)?;
        let blank = Tiles::new(layout.size(), 0);
        let everywhere = (0..blank.tiles.len()).collect();
        grid.sampling = Some(Sampling {
            mesh: Arc::new(mesh.edited([])),
            filter: *filter,
            sampled: blank.clone(),
            paint: blank.clone(),
            paint_rules: blank,
        });
        grid.sample_tiles(everywhere);
        Ok(grid)
    }

    /// Brings a sampled grid up to date with the next version of its navmesh, at the cost of the
    /// tiles that differ. Footprints stay, and so do the costs that were set, wherever the mesh
    /// still has its ground. Returns whether a cell changed. Other grids are left as they are.
    pub fn resample(&mut self, mesh: &Arc<NavMesh>) -> bool {
        let layout = self.layout();
        let Some(sampling) = &mut self.sampling else { return false };
        let old = std::mem::replace(&mut sampling.mesh, mesh.clone());
        let stale = changed_cells(&old, mesh, &layout)
            // A cell also depends on the way to it from the cells before it.
            .flat_map(|[low, high]| sampling.sampled.tiles_between(low, high + 1))
            .collect();
        self.sample_tiles(stale)
    }

    /// The navmesh that it shows, if it was sampled from one.
    pub(crate) fn sampled_mesh(&self) -> Option<&Arc<NavMesh>> {
        self.sampling.as_ref().map(|sampling| &sampling.mesh)
    }

    /// Tells whether a straight walk on its navmesh leads from `position` to the middle of a cell.
    /// `None` if it was not sampled from one, or no ground is near.
    pub(crate) fn walks_from(&self, position: Vec3) -> Option<impl Fn(IVec2) -> bool + use<'_>> {
        let (Sampling { mesh, filter, .. }, layout) = (self.sampling.as_ref()?, self.layout());
        let start = mesh.locate(
            position,
            mesh.agent_height().max(2.0 * mesh.agent_radius()),
            filter.mask(),
        )?;
        Some(move |cell: IVec2| {
            let middle = mesh.layout.lattice.snap(layout.centre(cell.as_uvec2()));
            matches!(mesh.walk_ray(start, middle, filter.mask(), |_| {}), RayEnd::Reached(_))
        })
    }

    /// Returns whether the ground changed.
    fn sample_tiles(&mut self, mut stale: BTreeSet<usize>) -> bool {
        let (layout, mut has_changed) = (self.layout(), false);
        while let (Some(tile), Some(sampling)) = (stale.pop_first(), &mut self.sampling) {
            let changed = sampling.sample_tile(&layout, tile);
            // Whether a cell is blocked matters to the cells after it, which may be in later tiles.
            let onward = changed.iter().flat_map(|&cell| [cell + IVec2::X, cell + IVec2::Y]);
            let later = onward.filter_map(|cell| sampling.sampled.tile_of(cell));
            stale.extend(later.filter(|&other| other != tile));
            let mut spans: Vec<Span> = Vec::new();
            for cell in changed {
                let cost = sampling.ground_cost(cell);
                if self.ground.get(cell) == cost {
                    continue;
                }
                self.ground.set(cell, cost);
                match spans.last_mut().filter(|last| last.start + IVec2::X * last.length == cell) {
                    Some(last) => last.length += 1,
                    None => spans.push(Span { start: cell, length: 1 }),
                }
            }
            has_changed |= !spans.is_empty();
            self.restamp(&spans);
        }
        has_changed
    }
}

impl GridLayout {
    /// The cells that [`CostGrid::from_navmesh`] lays over a navmesh. They are whole cells from
    /// zero, so that they line up with tiles and with other grids.
    pub fn over(mesh: &NavMesh, cell_size: f32, height: f32) -> Result<Self> {
        check_range("cell_size", cell_size, 1e-3, 1e5)?;
        check_point("the height of the grid", Vec3::Y * height)?;
        let Some(bounds) = mesh.bounds() else {
            refuse!(InvalidArgument, "the navmesh is empty, so the grid would have no open cell");
        };
        let corner = (bounds.min().xz() / cell_size).floor();
        let size = ((bounds.max().xz() / cell_size).floor() - corner + 1.0).as_uvec2();
        let origin = Vec3::new(corner.x * cell_size, height, corner.y * cell_size);
        let layout = Self { origin, cell_size, width: size.x, height: size.y };
        layout.check().map(|()| layout)
    }

    /// The first and last cell under a box on a navmesh's lattice.
    fn cells_under(&self, mesh: &NavMesh, plan_box: PlanBox) -> [IVec2; 2] {
        [plan_box.min, plan_box.max]
            .map(|corner| cell_of(self.place(mesh.layout.lattice.place(corner, 0.0))))
    }
}

/// The first and last cell under each tile that only one of two navmeshes has.
pub(crate) fn changed_cells<'a>(
    old: &'a NavMesh,
    new: &'a NavMesh,
    layout: &'a GridLayout,
) -> impl Iterator<Item = [IVec2; 2]> + 'a {
    old.changed_tiles(new).into_iter().flat_map(move |coordinate| {
        [old, new].into_iter().filter_map(move |mesh| {
            let corners = mesh.tile(coordinate)?.edges.iter().map(|edge| edge.start);
            Some(layout.cells_under(mesh, PlanBox::around(corners)))
        })
    })
}

impl Sampling {
    /// Notes costs that the game sets along a row.
    pub fn paint_row(&mut self, start: IVec2, costs: &[u8]) {
        let mut rules = vec![0; costs.len()];
        self.sampled.read_row(start, &mut rules);
        rules
            .iter_mut()
            .for_each(|rule| *rule = if *rule == 0 { WITHOUT_GROUND } else { ON_GROUND });
        self.paint.write_row(start, costs);
        self.paint_rules.write_row(start, &rules);
    }

    /// The cost of a cell whose sample has just changed, without footprints.
    fn ground_cost(&mut self, cell: IVec2) -> u8 {
        match (self.sampled.get(cell), self.paint_rules.get(cell)) {
            (sampled, UNPAINTED) | (sampled @ 0, ON_GROUND) => sampled,
            _ => {
                // Ground has come, so a building that takes it later blocks the cell.
                self.paint_rules.set(cell, ON_GROUND);
                self.paint.get(cell)
            }
        }
    }

    /// Samples one tile of the grid, after those before it. Returns the cells that changed.
    fn sample_tile(&mut self, layout: &GridLayout, tile: usize) -> Vec<IVec2> {
        let (mesh, mask) = (&*self.mesh, self.filter.mask());
        let first = self.sampled.corner(tile);
        let last = (first + (SIDE as i32 - 1)).min(layout.size() - 1);
        let at = |polygon: u32, cell: IVec2| Location {
            polygon,
            point: mesh.layout.lattice.snap(layout.centre(cell.as_uvec2())),
        };
        // It does not go by id, which depends on how the mesh came about.
        let rank = |at: Location| {
            let edge = &mesh.edges_of(at.polygon)[0];
            let remoteness = (mesh.height(at) - layout.origin.y).abs();
            let is_closed = !mesh.is_open(at.polygon, mask);
            (remoteness, is_closed, mesh.polygon(at.polygon).area, edge.start, edge.end)
        };

        // With the row and the column before the tile.
        let margin = (first - 1).max(IVec2::ZERO);
        let mut polygons = [[NONE; SIDE + 1]; SIDE + 1];
        let index = |cell: IVec2| (cell - margin).as_uvec2().to_array().map(|own| own as usize);
        let mut near = Vec::new();
        let plan_box = PlanBox::around([margin, last].map(|cell| at(NONE, cell).point));
        mesh.visit_polygons(plan_box, |polygon| near.push(polygon));
        near.sort_unstable();
        near.dedup();
        for polygon in near {
            let corners = mesh.edges_of(polygon).iter().map(|edge| edge.start);
            let [low, high] = layout.cells_under(mesh, PlanBox::around(corners));
            for cell in cells_between(low.max(margin), high.min(last)) {
                let ([column, row], here) = (index(cell), at(polygon, cell));
                let known = &mut polygons[row][column];
                if mesh.contains(polygon, here.point)
                    && (*known == NONE || rank(here) < rank(at(*known, cell)))
                {
                    *known = polygon;
                }
            }
        }

        let polygon_at = |cell: IVec2| polygons[index(cell)[1]][index(cell)[0]];
        let mut changed = Vec::new();
        for cell in cells_between(first, last) {
            let polygon = polygon_at(cell);
            let is_joined = |other: IVec2| {
                self.sampled.get(other) == 0
                    || polygon_at(other) == polygon
                    || (polygon_at(other) != NONE
                        && mesh.walk_between(
                            at(polygon_at(other), other),
                            at(polygon, cell),
                            mask,
                            |_| {},
                        ))
            };
            let is_open = mesh.is_open(polygon, mask)
                && is_joined(cell - IVec2::X)
                && is_joined(cell - IVec2::Y);
            let cost = match is_open {
                true => ((self.filter.cost(mesh.polygon(polygon).area) + 0.5) as u8).max(1),
                false => 0,
            };
            if self.sampled.get(cell) != cost {
                self.sampled.set(cell, cost);
                changed.push(cell);
            }
        }
        changed
    }

    pub fn check_stored(&self, cells: IVec2) -> Result<()> {
        [&self.sampled, &self.paint, &self.paint_rules]
            .into_iter()
            .try_for_each(|tiles| tiles.check_stored(cells))
    }
}

stored! { struct Sampling { 1 mesh, 2 filter, 3 sampled, 4 paint, 5 paint_rules } }

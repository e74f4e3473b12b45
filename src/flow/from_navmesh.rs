//! Samples a cost grid from a navmesh.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::layout::cell_of;
use super::tiles::cells_between;
use super::{CostGrid, GridLayout};
use crate::error::{Result, check_point, check_range, refuse, reserve};
use crate::navmesh::{Filter, Location, NONE, NavMesh};

impl CostGrid {
    /// A grid over a whole navmesh. A cell is open if its middle is on open ground, and costs what
    /// its area does in `filter`, rounded to a whole number from 1 to 255. Where storeys stack, the
    /// one nearest to `height` counts. Cells are also blocked along ledges and walls thinner than
    /// a cell. A passage narrower than a cell may close.
    pub fn from_navmesh(
        mesh: &NavMesh,
        cell_size: f32,
        height: f32,
        filter: &Filter,
    ) -> Result<Self> {
        check_range("cell_size", cell_size, 1e-3, 1e5)?;
        check_point("the height of the grid", Vec3::Y * height)?;
        let Some(bounds) = mesh.bounds() else {
            refuse!(InvalidArgument, "the navmesh is empty, so the grid would have no open cell");
        };
        // On whole cells from zero, so that cells line up with tiles and with other grids.
        let corner = (bounds.min().xz() / cell_size).floor();
        let size = ((bounds.max().xz() / cell_size).floor() - corner + 1.0).as_uvec2();
        let origin = Vec3::new(corner.x * cell_size, height, corner.y * cell_size);
        let layout = GridLayout { origin, cell_size, width: size.x, height: size.y };
        layout.check()?;

        let index = |cell: IVec2| cell.y as usize * size.x as usize + cell.x as usize;
        let at = |polygon: u32, cell: IVec2| Location {
            polygon,
            point: mesh.layout.lattice.snap(layout.centre(cell.as_uvec2())),
        };
        let mut polygons = reserve("cells", layout.cell_count())?;
        polygons.resize(layout.cell_count(), NONE);
        for polygon in 0..mesh.polygons.len() as u32 {
            let places = mesh
                .edges_of(polygon)
                .iter()
                .map(|edge| layout.place(mesh.layout.lattice.place(edge.start, 0.0)));
            let (low, high) = places.fold((Vec2::MAX, Vec2::MIN), |(low, high), place| {
                (low.min(place), high.max(place))
            });
            for cell in
                cells_between(cell_of(low).max(IVec2::ZERO), cell_of(high).min(layout.size() - 1))
            {
                let known = &mut polygons[index(cell)];
                let remoteness = |polygon: u32| (mesh.height(at(polygon, cell)) - height).abs();
                if mesh.contains(polygon, at(polygon, cell).point)
                    && (*known == NONE || remoteness(polygon) < remoteness(*known))
                {
                    *known = polygon;
                }
            }
        }

        let mut costs = reserve("cells", layout.cell_count())?;
        for cell in cells_between(IVec2::ZERO, layout.size() - 1) {
            let polygon = polygons[index(cell)];
            let is_joined = |other: IVec2| {
                other.min_element() < 0
                    || costs[index(other)] == 0
                    || polygons[index(other)] == polygon
                    || mesh.walk_between(
                        at(polygons[index(other)], other),
                        at(polygon, cell),
                        filter.mask(),
                        |_| {},
                    )
            };
            let is_open = mesh.is_open(polygon, filter.mask())
                && is_joined(cell - IVec2::X)
                && is_joined(cell - IVec2::Y);
            costs.push(if is_open {
                ((filter.cost(mesh.polygon(polygon).area) + 0.5) as u8).max(1)
            } else {
                0
            });
        }
        Self::new(layout, &costs)
    }
}

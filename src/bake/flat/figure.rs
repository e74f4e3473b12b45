//! The shapes of flat sources.

use glam::{DVec2, Vec2, Vec3};

use crate::bake::source::{MOST_MESH_ITEMS, Shape, Source};
use crate::error::{LARGEST_VALUE, Result, check_positive, refuse, reserve};
use crate::geometry::LocalBounds;
use crate::geometry::plan::Point;
use crate::navmesh::AREA_COUNT;
use crate::stored::stored;

const MOST_GRID_CELLS: u64 = 1 << 28;

#[derive(Debug, PartialEq)]
pub(in crate::bake) enum Figure {
    /// The outline, then its holes.
    Rings(Vec<Vec<Vec2>>),
    Grid(Grid),
}

#[derive(Debug, PartialEq)]
pub(in crate::bake) struct Grid {
    /// Columns and rows.
    pub size: Point,
    pub cell_side: f32,
    cells: Vec<u8>,
}

impl Source {
    /// In [`Source::grid`], a cell that is not part of the source.
    pub const BLOCKED: u8 = 255;

    /// A flat shape with holes, for an exact 2D bake. Points are `(x, z)`, in either winding.
    /// Outlines may touch and cross themselves and each other.
    ///
    /// ```
    /// use wayfold::bake::{AgentSize, Bake, Source};
    /// use wayfold::{Vec2, Workers};
    ///
    /// let room = [(0.0, 0.0), (10.0, 0.0), (10.0, 5.0), (0.0, 5.0)].map(Vec2::from);
    /// let sources = [Source::outline(&room, &[])?];
    /// let mesh = Bake::new(&sources).run(AgentSize::default(), &Workers::none())?;
    /// assert_eq!(mesh.walkable_area(), 36.0);
    /// # Ok::<(), wayfold::Error>(())
    /// ```
    pub fn outline(outline: &[Vec2], holes: &[&[Vec2]]) -> Result<Self> {
        let rings = || std::iter::once(outline).chain(holes.iter().copied());
        let count = rings().fold(0, |count: usize, ring| count.saturating_add(ring.len()));
        if count > MOST_MESH_ITEMS {
            refuse!(
                LimitExceeded,
                "the outline and its holes have {count} points; the limit is {MOST_MESH_ITEMS} a source"
            );
        }
        let mut own_rings = reserve("holes", holes.len() + 1)?;
        for (index, ring) in rings().enumerate() {
            let name =
                || index.checked_sub(1).map_or("the outline".into(), |hole| format!("hole {hole}"));
            if ring.len() < 3 {
                refuse!(
                    InvalidArgument,
                    "{} has {} points; it needs at least 3",
                    name(),
                    ring.len()
                );
            }
            let is_valid = |point: &Vec2| point.abs().cmple(Vec2::splat(LARGEST_VALUE)).all();
            if let Some(point) = ring.iter().position(|point| !is_valid(point)) {
                refuse!(
                    InvalidArgument,
                    "point {point} of {} is {}; every coordinate must be finite and within ±{LARGEST_VALUE}",
                    name(),
                    ring[point]
                );
            }
            let mut points = reserve("points", ring.len())?;
            points.extend_from_slice(ring);
            own_rings.push(points);
        }
        // A hole that juts out can still put a vertex on another source's wall, so it counts.
        Ok(Self::from_figure(Figure::Rings(own_rings), rings().flatten().copied()))
    }

    /// A flat grid of square cells, row after row, for an exact 2D bake. A cell is its area type
    /// or [`Source::BLOCKED`]. The cell in column `x` and row `y` covers `x..x + 1` and
    /// `z = y..y + 1`, times `cell_side`. [`Source::with_area`] applies to the cells of type 0.
    pub fn grid(columns: u32, rows: u32, cell_side: f32, cells: &[u8]) -> Result<Self> {
        let count = u64::from(columns) * u64::from(rows);
        if count > MOST_GRID_CELLS {
            refuse!(
                LimitExceeded,
                "the grid has {columns} by {rows} cells; the limit is {MOST_GRID_CELLS} a source"
            );
        }
        if count == 0 || count != cells.len() as u64 {
            refuse!(
                InvalidArgument,
                "the grid has {columns} columns, {rows} rows and {} cells; it needs a cell for each column of each row, and at least one",
                cells.len()
            );
        }
        check_positive("cell_side", cell_side)?;
        let is_valid = |&cell: &u8| usize::from(cell) < AREA_COUNT || cell == Self::BLOCKED;
        if let Some(index) = cells.iter().position(|cell| !is_valid(cell)) {
            refuse!(
                InvalidArgument,
                "the cell in column {} of row {} is {}; it must be an area type below {AREA_COUNT}, or {} for blocked",
                index % columns as usize,
                index / columns as usize,
                cells[index],
                Self::BLOCKED
            );
        }
        let mut own_cells = reserve("cells", cells.len())?;
        own_cells.extend_from_slice(cells);
        let grid =
            Grid { size: Point::new(columns as i32, rows as i32), cell_side, cells: own_cells };
        let span = [Vec2::ZERO, grid.size.as_vec2() * cell_side];
        Ok(Self::from_figure(Figure::Grid(grid), span))
    }

    fn from_figure(figure: Figure, span: impl IntoIterator<Item = Vec2>) -> Self {
        let bounds =
            LocalBounds::around(span.into_iter().map(|point| Vec3::new(point.x, 0.0, point.y)));
        Self::from_shape(Shape::Flat { figure: figure.into(), bounds })
    }
}

impl Grid {
    /// Visits the outlines of each area type among the cells from `min` to before `max`, as
    /// straight runs with that type on their left. Points are in cells.
    pub fn trace(&self, min: Point, max: Point, mut visit: impl FnMut([DVec2; 2], u8)) {
        let blocked = vec![Source::BLOCKED; (max.x - min.x) as usize];
        let row = |z: i32| match (min.z..max.z).contains(&z) {
            true => &self.cells[(z * self.size.x + min.x) as usize..][..blocked.len()],
            false => &blocked[..],
        };
        // A run has the type on its left, the type on its right, and its start. It has
        // two zeros where there is no outline.
        let mut extend = |run: &mut (u8, u8, Point), left: u8, right: u8, here: Point| {
            let (left, right) = if left == right { (0, 0) } else { (left, right) };
            if (run.0, run.1) == (left, right) {
                return;
            }
            let (start, end) = (run.2.as_dvec2(), here.as_dvec2());
            for (area, ends) in [(run.0, [start, end]), (run.1, [end, start])] {
                if run.0 != run.1 && area != Source::BLOCKED {
                    visit(ends, area);
                }
            }
            *run = (left, right, here);
        };
        let mut along_z = vec![(0, 0, min); blocked.len() + 1];
        for z in min.z..=max.z {
            let (cells, cells_before) = (row(z), row(z - 1));
            let (mut along_x, mut previous) = ((0, 0, min), Source::BLOCKED);
            for (column, run) in along_z.iter_mut().enumerate() {
                let cell_in = |row: &[u8]| row.get(column).copied().unwrap_or(Source::BLOCKED);
                let (cell, here) = (cell_in(cells), Point::new(min.x + column as i32, z));
                let before = cell_in(cells_before);
                // Most cells neither start a run nor end one.
                if (cell ^ before) | (cell ^ previous) | along_x.0 | along_x.1 | run.0 | run.1 != 0
                {
                    extend(&mut along_x, cell, before, here);
                    extend(run, previous, cell, here);
                }
                previous = cell;
            }
        }
    }
}

stored! { enum Figure { 0 Rings(1 rings), 1 Grid(1 grid) } }
stored! { struct Grid { 1 size, 2 cell_side, 3 cells } }

impl Figure {
    /// Checks one that was read.
    pub fn to_source(&self) -> Result<Source> {
        match self {
            Self::Rings(rings) => {
                let holes: Vec<&[Vec2]> = rings.iter().skip(1).map(Vec::as_slice).collect();
                Source::outline(rings.first().map_or(&[], Vec::as_slice), &holes)
            }
            Self::Grid(Grid { size, cell_side, cells }) => {
                Source::grid(size.x as u32, size.z as u32, *cell_side, cells)
            }
        }
    }
}

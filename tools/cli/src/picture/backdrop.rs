//! The level's own geometry, in greys beneath the navmesh.

use glam::{Vec3, vec3};
use wayfold_levels::{Grid, Mesh};

use super::canvas::Canvas;
use super::colours::{BACKDROP, light, opaque};

/// A level, in the space of its navmesh.
pub enum Backdrop {
    /// Its transform has been applied.
    Triangles(Mesh),
    Cells {
        grid: Grid,
        side: f32,
    },
}

impl Backdrop {
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        match self {
            Self::Triangles(mesh) => draw_triangles(canvas, mesh),
            Self::Cells { grid, side } => draw_cells(canvas, grid, *side),
        }
    }
}

fn draw_triangles(canvas: &mut Canvas, mesh: &Mesh) {
    let normal = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize_or_zero();
    let height = |[a, b, c]: [Vec3; 3]| (a.y + b.y + c.y) / 3.0;
    let mut faces: Vec<[Vec3; 3]> = (mesh.triangles.iter())
        .map(|triangle| triangle.map(|index| mesh.vertices[index as usize]))
        .filter(|&face| normal(face).y > 0.0)
        .collect();
    faces.sort_by(|&first, &second| height(first).total_cmp(&height(second)));
    let (Some(&lowest), Some(&highest)) = (faces.first(), faces.last()) else { return };
    let range = (height(highest) - height(lowest)).max(canvas.pixel_size());
    for face in faces {
        let grey = BACKDROP[0].lerp(BACKDROP[1], (height(face) - height(lowest)) / range);
        canvas.fill(&face, opaque(grey * light(normal(face))));
    }
}

fn draw_cells(canvas: &mut Canvas, grid: &Grid, side: f32) {
    let blocked = BACKDROP[0].midpoint(BACKDROP[1]);
    for (row, cells) in grid.open.chunks(grid.width as usize).enumerate() {
        let mut start = 0;
        for run in cells.chunk_by(bool::eq) {
            let end = start + run.len();
            let corners = [(start, row), (end, row), (end, row + 1), (start, row + 1)]
                .map(|(x, z)| vec3(x as f32, 0.0, z as f32) * side);
            canvas.fill(&corners, opaque(if run[0] { BACKDROP[0] } else { blocked }));
            start = end;
        }
    }
}

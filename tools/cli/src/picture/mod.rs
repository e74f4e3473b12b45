//! Pictures from above, with x to the right and z down.

mod backdrop;
mod brain;
mod canvas;
mod colours;
mod field;
mod ground;
mod moments;
mod storeys;
mod trails;

use anyhow::Result;
use tiny_skia::Color;
use wayfold::Vec3;
use wayfold::debug::Drawing;
use wayfold::navmesh::NavMesh;

pub use backdrop::Backdrop;
pub use brain::draw_brain;
use canvas::Canvas;
pub use field::draw_field;
pub use moments::{Building, Moment, draw_moments};
use storeys::Storeys;
pub use trails::Trails;

/// More lines would only hide each other.
const MOST_LINES: usize = 2000;

/// The bytes of a PNG file that shows the level, the navmesh over it, and lines over that.
/// Each line comes with the number of its colour.
pub fn draw<'a>(
    mesh: &NavMesh,
    backdrop: Option<&Backdrop>,
    lines: impl IntoIterator<Item = (usize, &'a [Vec3])>,
) -> Result<Vec<u8>> {
    draw_layers(mesh, backdrop, lines, |_| {})
}

/// [`draw`], with debug shapes between the navmesh and the lines.
pub fn draw_with_shapes<'a>(
    mesh: &NavMesh,
    backdrop: Option<&Backdrop>,
    shapes: &Drawing,
    lines: impl IntoIterator<Item = (usize, &'a [Vec3])>,
) -> Result<Vec<u8>> {
    let colour =
        |[red, green, blue, opacity]: [u8; 4]| Color::from_rgba8(red, green, blue, opacity);
    draw_layers(mesh, backdrop, lines, |canvas| {
        for triangle in shapes.triangles() {
            canvas.fill(&triangle.corners, colour(triangle.colour));
        }
        for line in shapes.lines() {
            canvas.stroke(&line.corners, colour(line.colour), 1.5);
        }
    })
}

/// [`draw`], with the ground inside some outlines lit.
pub fn draw_with_views<'a>(
    mesh: &NavMesh,
    backdrop: Option<&Backdrop>,
    views: &[Vec<Vec3>],
    lines: impl IntoIterator<Item = (usize, &'a [Vec3])>,
) -> Result<Vec<u8>> {
    draw_layers(mesh, backdrop, lines, |canvas| {
        views.iter().for_each(|view| canvas.fill(view, colours::translucent(colours::VIEW, 0.6)));
    })
}

fn draw_layers<'a>(
    mesh: &NavMesh,
    backdrop: Option<&Backdrop>,
    lines: impl IntoIterator<Item = (usize, &'a [Vec3])>,
    under_lines: impl FnOnce(&mut Canvas),
) -> Result<Vec<u8>> {
    let mut canvas = Canvas::around(mesh)?;
    let storeys = Storeys::new(mesh, canvas.pixel_size());
    if let Some(backdrop) = backdrop {
        backdrop.draw(&mut canvas);
    }
    ground::shade(&mut canvas, &storeys);
    ground::outline(&mut canvas, mesh, &storeys);
    under_lines(&mut canvas);
    draw_lines(&mut canvas, &storeys, &lines.into_iter().take(MOST_LINES).collect::<Vec<_>>());
    canvas.to_png()
}

/// Each line runs from a ring to a dot. It is faint where a storey hides it.
fn draw_lines(canvas: &mut Canvas, storeys: &Storeys, lines: &[(usize, &[Vec3])]) {
    // Pixels.
    let (width, mark_radius) = match lines.len() {
        0..=20 => (3.0, 6.0),
        21..=300 => (1.2, 4.5),
        _ => (0.9, 2.2),
    };
    let pieces: Vec<_> =
        lines.iter().map(|&(colour, line)| (colour, storeys.split(line))).collect();
    for (hidden, opacity) in [(true, 0.2), (false, 0.85)] {
        for (colour, pieces) in &pieces {
            for piece in pieces.iter().filter(|piece| piece.is_hidden == hidden) {
                canvas.stroke(&piece.points, colours::line(*colour, opacity), width);
            }
        }
    }
    for &(colour, line) in lines {
        let (Some(&start), Some(&end)) = (line.first(), line.last()) else { continue };
        let colour = colours::line(colour, 1.0);
        canvas.mark(start, mark_radius * 0.85, colours::MARK, colour);
        canvas.mark(end, mark_radius, colour, colours::MARK);
    }
}

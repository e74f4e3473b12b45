//! A flow field: its costs as bands of colour, its directions, and the way from each sample.

use anyhow::Result;
use glam::{UVec2, Vec2, Vec3};
use wayfold::debug::{Drawing, Topic};
use wayfold::flow::{CostGrid, Field, GridField};
use wayfold::geometry::Pose;

use super::canvas::Canvas;
use super::colours::{self, BACKDROP, INK, MARK};

/// Steps of shade between the goal and the furthest cell.
const BANDS: f32 = 24.0;

/// The bytes of a PNG file.
pub fn draw_field(grid: &CostGrid, field: &GridField, samples: &[UVec2]) -> Result<Vec<u8>> {
    let layout = grid.layout();
    let mut canvas = Canvas::over(Vec2::ZERO, UVec2::new(layout.width, layout.height).as_vec2())?;
    let cells: Vec<_> =
        canvas.places().map(|place| layout.cell_at(Vec3::new(place.x, 0.0, place.y))).collect();
    let dearest = cells.iter().filter_map(|&cell| field.cost(cell?)).fold(1.0, f32::max);
    for (pixel, cell) in canvas.pixels().iter_mut().zip(cells) {
        let Some(cell) = cell else { continue };
        let colour = match field.cost(cell).map(|cost| cost / dearest) {
            Some(share) => {
                colours::ground(share) * (1.04 - 0.12 * (share * BANDS).fract()).min(1.0)
            }
            None if grid.cost(cell) == 0 => INK.lerp(BACKDROP[1], 0.4),
            None => BACKDROP[0],
        };
        *pixel = colours::opaque(colour).premultiply().to_color_u8();
    }

    let mut arrows = Drawing::new(Topic::Flow.bit());
    arrows.add_field(&Field::Grid(field.clone()), Pose::IDENTITY);
    arrows
        .lines()
        .iter()
        .for_each(|line| canvas.stroke(&line.corners, colours::translucent(INK, 0.6), 1.0));
    for (index, start) in samples.iter().map(|&cell| layout.centre(cell)).enumerate() {
        let way: Vec<Vec3> = [start].into_iter().chain(field.trace(start)?).collect();
        canvas.stroke(&way, colours::line(index, 0.85), 3.0);
        canvas.mark(start, 5.0, MARK, colours::line(index, 1.0));
    }
    field.goals().for_each(|goal| canvas.mark(goal, 7.0, colours::line(1, 1.0), MARK));
    canvas.to_png()
}

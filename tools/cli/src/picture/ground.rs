//! The navmesh: each storey covers those below it.

use glam::{Vec3, vec3};
use wayfold::navmesh::NavMesh;

use super::canvas::Canvas;
use super::colours::{self, INK};
use super::storeys::Storeys;

/// Pixels to either side over which a slope is measured, which hides the steps in stored heights.
const SLOPE_REACH: usize = 3;

/// Colours each pixel by the height and slope of the uppermost ground.
pub fn shade(canvas: &mut Canvas, storeys: &Storeys) {
    let heights: Vec<Option<f32>> = canvas.places().map(|place| storeys.top(place)).collect();
    let known = || heights.iter().flatten().copied();
    let (Some(lowest), Some(highest)) = (known().reduce(f32::min), known().reduce(f32::max)) else {
        return;
    };
    // Nearly level ground keeps nearly one colour.
    let range = (highest - lowest).max(4.0 * storeys.gap());
    let (width, run) = (canvas.width(), 2.0 * SLOPE_REACH as f32 * canvas.pixel_size());
    for (index, pixel) in canvas.pixels().iter_mut().enumerate() {
        let Some(height) = heights[index] else { continue };
        let slope = |stride: usize| {
            let [before, after] = [index.wrapping_sub(stride), index + stride].map(|other| {
                let other = heights.get(other).copied().flatten();
                other.filter(|other| (other - height).abs() < storeys.gap()).unwrap_or(height)
            });
            (after - before) / run
        };
        let normal = vec3(-slope(SLOPE_REACH), 1.0, -slope(SLOPE_REACH * width)).normalize();
        let colour = colours::ground((height - lowest) / range) * colours::light(normal);
        *pixel = colours::opaque(colour).to_color_u8().premultiply();
    }
}

/// Draws walls dark, and the edges between polygons and the walls of hidden storeys faint.
pub fn outline(canvas: &mut Canvas, mesh: &NavMesh, storeys: &Storeys) {
    // Pixels. Thinner on a busy mesh, which would otherwise be all ink.
    let wall_width = if mesh.polygon_count() < 3000 { 1.5 } else { 0.8 };
    for (index, polygon) in mesh.polygons().enumerate() {
        let corners: Vec<Vec3> = polygon.vertices().collect();
        for (corner, neighbour) in polygon.neighbours().enumerate() {
            if neighbour.is_some_and(|neighbour| neighbour < index) {
                continue;
            }
            for piece in storeys.split(&[corners[corner], corners[(corner + 1) % corners.len()]]) {
                let (opacity, width) = match (neighbour, piece.is_hidden) {
                    (None, false) => (0.95, wall_width),
                    (None, true) => (0.25, 1.0),
                    (Some(_), false) => (0.13, wall_width * 0.6),
                    (Some(_), true) => continue,
                };
                canvas.stroke(&piece.points, colours::translucent(INK, opacity), width);
            }
        }
    }
}

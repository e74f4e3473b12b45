//! Pixels, and where they lie in the level. A `Vec2` is (x, z).

use anyhow::{Context, Result};
use glam::{Vec2, Vec3, Vec3Swizzles};
use tiny_skia::{
    Color, FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, PremultipliedColorU8, Stroke,
    Transform,
};
use wayfold::navmesh::NavMesh;

use super::colours;

/// Pixels along the longer side of what is shown.
pub const SPAN: f32 = 1340.0;
/// Pixels.
const MARGIN: f32 = 30.0;

pub struct Canvas {
    pixmap: Pixmap,
    /// The lowest x and z that it shows.
    corner: Vec2,
    pixel_size: f32,
}

/// The lowest x and z of a navmesh, and its size along both.
pub fn extent(mesh: &NavMesh) -> (Vec2, Vec2) {
    mesh.bounds().map_or((Vec2::ZERO, Vec2::ONE), |bounds| {
        (bounds.min().xz(), (bounds.max() - bounds.min()).xz().max(Vec2::splat(1e-6)))
    })
}

impl Canvas {
    pub fn around(mesh: &NavMesh) -> Result<Self> {
        let (corner, size) = extent(mesh);
        Self::over(corner, size)
    }

    pub fn over(corner: Vec2, size: Vec2) -> Result<Self> {
        let pixel_size = size.max_element() / SPAN;
        let pixels = (size / pixel_size + 2.0 * MARGIN).round();
        let mut pixmap =
            Pixmap::new(pixels.x as u32, pixels.y as u32).context("cannot size the picture")?;
        pixmap.fill(colours::opaque(colours::PAPER));
        Ok(Self { pixmap, corner, pixel_size })
    }

    /// Metres.
    pub fn pixel_size(&self) -> f32 {
        self.pixel_size
    }

    pub fn width(&self) -> usize {
        self.pixmap.width() as usize
    }

    /// The centre of each pixel in the level, row after row.
    pub fn places(&self) -> impl Iterator<Item = Vec2> {
        (0..self.pixmap.height()).flat_map(move |row| {
            (0..self.pixmap.width()).map(move |column| {
                let pixel = Vec2::new(column as f32, row as f32) + 0.5;
                self.corner + (pixel - MARGIN) * self.pixel_size
            })
        })
    }

    /// In the order of [`Canvas::places`].
    pub fn pixels(&mut self) -> &mut [PremultipliedColorU8] {
        self.pixmap.pixels_mut()
    }

    /// Fills without smoothing, which would show the seams between neighbours.
    pub fn fill(&mut self, corners: &[Vec3], colour: Color) {
        if let Some(path) = self.path(corners) {
            let paint = Paint { anti_alias: false, ..paint(colour) };
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    /// `width` is in pixels.
    pub fn stroke(&mut self, points: &[Vec3], colour: Color, width: f32) {
        if let Some(path) = self.path(points) {
            self.stroke_path(&path, colour, width);
        }
    }

    /// A disc with a rim. `radius` is in pixels.
    pub fn mark(&mut self, centre: Vec3, radius: f32, inside: Color, rim: Color) {
        let centre = self.pixel(centre);
        if let Some(path) = PathBuilder::from_circle(centre.x, centre.y, radius) {
            let paint = paint(inside);
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
            self.stroke_path(&path, rim, radius / 3.0);
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.pixmap.encode_png().context("cannot encode the picture")
    }

    fn pixel(&self, point: Vec3) -> Vec2 {
        (point.xz() - self.corner) / self.pixel_size + MARGIN
    }

    /// `None` if there is nothing to draw.
    fn path(&self, points: &[Vec3]) -> Option<Path> {
        let mut pixels = points.iter().map(|&point| self.pixel(point));
        let (mut builder, first) = (PathBuilder::new(), pixels.next()?);
        builder.move_to(first.x, first.y);
        pixels.for_each(|pixel| builder.line_to(pixel.x, pixel.y));
        builder.finish()
    }

    fn stroke_path(&mut self, path: &Path, colour: Color, width: f32) {
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        self.pixmap.stroke_path(path, &paint(colour), &stroke, Transform::identity(), None);
    }
}

fn paint(colour: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour);
    paint
}

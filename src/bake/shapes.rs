//! Sources from the shapes of physics engines.

use std::f64::consts::TAU;

use glam::{Vec2, Vec3};

use super::hull::convex_hull;
use super::source::{MOST_MESH_ITEMS, Source};
use crate::error::{Result, check_not_negative, check_point, check_positive, refuse, reserve};

/// Sides of a round shape. Its facets lie within 1% of the radius of the true surface.
const SIDES: u32 = 32;

impl Source {
    /// A box centred on the origin. With no thickness it is a sheet that has two sides.
    pub fn cuboid(half_extents: Vec3) -> Result<Self> {
        let Vec3 { x, y, z } = half_extents;
        check_not_negative("half_extents.x", x)?;
        check_not_negative("half_extents.y", y)?;
        check_not_negative("half_extents.z", z)?;
        let ring = |y: f32| [(x, z), (-x, z), (-x, -z), (x, -z)].map(|(x, z)| Vec3::new(x, y, z));
        let caps = [[0, 1, 2], [0, 2, 3], [4, 6, 5], [4, 7, 6]];
        Ok(Self::from_triangles([ring(-y), ring(y)].concat(), band(0, 4).chain(caps).collect()))
    }

    /// A sphere centred on the origin.
    pub fn sphere(radius: f32) -> Result<Self> {
        check_not_negative("radius", radius)?;
        Ok(Self::rounded(radius, 0.0))
    }

    /// A capsule along y, centred on the origin. `height` includes both caps.
    pub fn capsule(radius: f32, height: f32) -> Result<Self> {
        check_not_negative("radius", radius)?;
        check_not_negative("height", height)?;
        // The allowance is for a height and a radius that were scaled separately.
        if height < 2.0 * radius * (1.0 - 1e-5) {
            refuse!(
                InvalidArgument,
                "height is {height}; it includes both caps, so it must be at least twice the radius, {radius}"
            );
        }
        Ok(Self::rounded(radius, (height / 2.0 - radius).max(0.0)))
    }

    /// A cylinder along y, centred on the origin.
    pub fn cylinder(radius: f32, height: f32) -> Result<Self> {
        check_not_negative("radius", radius)?;
        check_not_negative("height", height)?;
        let top = height / 2.0;
        Ok(Self::revolved(&[(radius, -top), (radius, top)], top))
    }

    /// The smallest convex solid that holds the points, which stay where they are. There may be
    /// up to 65,536. If they all lie in one plane it is a sheet, but they must not lie on one line.
    pub fn convex_hull(points: &[Vec3]) -> Result<Self> {
        let (vertices, triangles) = convex_hull(points)?;
        Ok(Self::from_triangles(vertices, triangles))
    }

    /// Terrain whose sample `heights[row * columns + column]` lies at `x = column * spacing.x`
    /// and `z = row * spacing.y`. Each square is split along the diagonal from its first sample.
    pub fn heightfield(
        columns: usize,
        rows: usize,
        spacing: Vec2,
        heights: &[f32],
    ) -> Result<Self> {
        if columns < 2 || rows < 2 {
            refuse!(
                InvalidArgument,
                "the heightfield has {columns} columns and {rows} rows; it needs at least 2 of each"
            );
        }
        if columns.saturating_mul(rows) > MOST_MESH_ITEMS / 2 {
            refuse!(
                LimitExceeded,
                "the heightfield has {columns} by {rows} samples; the limit is {} a source",
                MOST_MESH_ITEMS / 2
            );
        }
        if heights.len() != columns * rows {
            refuse!(
                InvalidArgument,
                "there are {} heights for {columns} columns and {rows} rows",
                heights.len()
            );
        }
        check_positive("spacing.x", spacing.x)?;
        check_positive("spacing.y", spacing.y)?;
        let mut vertices = reserve("vertices", heights.len())?;
        for (row, heights) in heights.chunks(columns).enumerate() {
            for (column, &height) in heights.iter().enumerate() {
                let vertex = Vec3::new(column as f32 * spacing.x, height, row as f32 * spacing.y);
                check_point(format_args!("the sample in column {column} of row {row}"), vertex)?;
                vertices.push(vertex);
            }
        }
        let mut triangles = reserve("triangles", 2 * (columns - 1) * (rows - 1))?;
        for row in 0..rows - 1 {
            for column in 0..columns - 1 {
                let [near, far] = [row, row + 1].map(|row| (row * columns + column) as u32);
                triangles.extend([[near, far, far + 1], [near, far + 1, near + 1]]);
            }
        }
        Ok(Self::from_triangles(vertices, triangles))
    }

    /// Two half spheres whose centres are `offset` above and below the origin.
    fn rounded(radius: f32, offset: f32) -> Self {
        let upper = (0..SIDES / 4).map(|step| {
            let direction = on_circle(step) * radius;
            (direction.x, offset + direction.y)
        });
        let lower = upper.clone().rev().map(|(radius, y)| (radius, -y));
        let mut rings: Vec<(f32, f32)> = lower.chain(upper).collect();
        rings.dedup();
        Self::revolved(&rings, offset + radius)
    }

    /// Joins rings, given upwards as a radius and a height, and closes them at y = ±`pole`.
    fn revolved(rings: &[(f32, f32)], pole: f32) -> Self {
        let mut vertices = Vec::new();
        for &(radius, y) in rings {
            let ring = (0..SIDES).map(|step| on_circle(step) * radius);
            vertices.extend(ring.map(|point| Vec3::new(point.x, y, point.y)));
        }
        let bottom = vertices.len() as u32;
        vertices.extend([Vec3::Y * -pole, Vec3::Y * pole]);
        let last_ring = bottom - SIDES;
        let bands = (0..last_ring).step_by(SIDES as usize).flat_map(|first| band(first, SIDES));
        let caps = (0..SIDES).flat_map(|step| {
            let next = (step + 1) % SIDES;
            [[bottom, step, next], [bottom + 1, last_ring + next, last_ring + step]]
        });
        Self::from_triangles(vertices, bands.chain(caps).collect())
    }
}

fn on_circle(step: u32) -> Vec2 {
    let (sine, cosine) = libm::sincos(TAU * f64::from(step) / f64::from(SIDES));
    Vec2::new(cosine as f32, sine as f32)
}

/// The wall between the ring of vertices that starts at `first` and the ring after it.
fn band(first: u32, sides: u32) -> impl Iterator<Item = [u32; 3]> {
    (0..sides).flat_map(move |step| {
        let (own, next) = (first + step, first + (step + 1) % sides);
        [[own, own + sides, next + sides], [own, next + sides, next]]
    })
}

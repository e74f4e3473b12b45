//! Methods that add simple shapes to a [`Mesh`], for tests and demos.
//!
//! Lengths are in metres, and a `Vec2` is (x, z). Floors face up and solids face outward.

use glam::{Quat, Vec2, Vec3};

use crate::Mesh;

impl Mesh {
    /// Adds a level rectangle at height `y`.
    pub fn add_floor(&mut self, min: Vec2, max: Vec2, y: f32) {
        self.add_part(rectangle(min, max, y), [[0, 1, 2], [0, 2, 3]]);
    }

    /// Adds a closed box along the axes.
    pub fn add_box(&mut self, min: Vec3, max: Vec3) {
        let top = rectangle(Vec2::new(min.x, min.z), Vec2::new(max.x, max.z), max.y);
        self.add_prism(top, min.y);
    }

    /// Adds a closed box turned about the vertical. A positive yaw turns +z towards +x.
    pub fn add_turned_box(&mut self, centre: Vec3, half_extents: Vec3, yaw_radians: f32) {
        let turn = Quat::from_rotation_y(yaw_radians);
        let half = Vec2::new(half_extents.x, half_extents.z);
        let top = rectangle(-half, half, half_extents.y).map(|corner| centre + turn * corner);
        self.add_prism(top, centre.y - half_extents.y);
    }

    /// Adds a closed wedge that reaches down to the lower end's height.
    /// `from` and `to` are the middles of the slope's two ends.
    pub fn add_ramp(&mut self, from: Vec3, to: Vec3, width: f32) {
        let (low, high) = lower_first(from, to);
        let [a, b, c, d] = strip(low, high, width);
        self.add_part(
            [a, b, c, d, b.with_y(low.y), c.with_y(low.y)],
            [
                [0, 1, 2],
                [0, 2, 3],
                [0, 5, 4],
                [0, 3, 5],
                [1, 4, 5],
                [1, 5, 2],
                [0, 4, 1],
                [3, 2, 5],
            ],
        );
    }

    /// Adds `steps` equal steps, each a closed box that reaches down to the lower end's height.
    /// The first riser stands at the lower end, and the last tread is level with the higher.
    pub fn add_stairs(&mut self, from: Vec3, to: Vec3, width: f32, steps: u32) {
        let (low, high) = lower_first(from, to);
        let along = |step: u32| low.lerp(high, step as f32 / steps as f32);
        for step in 0..steps {
            let back = along(step + 1);
            self.add_prism(strip(along(step).with_y(back.y), back, width), low.y);
        }
    }

    /// Adds ground whose y is `height(x, z)`, sampled at most `spacing` apart.
    ///
    /// # Panics
    /// If `spacing` is not positive.
    pub fn add_terrain(
        &mut self,
        min: Vec2,
        max: Vec2,
        spacing: f32,
        height: impl Fn(f32, f32) -> f32,
    ) {
        assert!(spacing > 0.0, "spacing must be positive, but is {spacing}");
        let cells = ((max - min) / spacing).ceil().max(Vec2::ONE);
        let (columns, rows) = (cells.x as u32, cells.y as u32);
        let vertices = (0..=rows)
            .flat_map(|row| (0..=columns).map(move |column| Vec2::new(column as f32, row as f32)))
            .map(|place| {
                let point = min + (max - min) * place / cells;
                Vec3::new(point.x, height(point.x, point.y), point.y)
            });
        let triangles = (0..rows)
            .flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column))
            .flat_map(|near| {
                let far = near + columns + 1;
                [[near, far, far + 1], [near, far + 1, near + 1]]
            });
        self.add_part(vertices, triangles);
    }

    /// Adds the solid between an upward-facing quad and the height `bottom`.
    fn add_prism(&mut self, top: [Vec3; 4], bottom: f32) {
        let caps = [[0, 1, 2], [0, 2, 3], [4, 6, 5], [4, 7, 6]];
        let sides = (0..4).flat_map(|corner| {
            let next = (corner + 1) % 4;
            [[corner, corner + 4, next + 4], [corner, next + 4, next]]
        });
        let base = top.map(|corner| corner.with_y(bottom));
        self.add_part(top.into_iter().chain(base), caps.into_iter().chain(sides));
    }

    fn add_part(
        &mut self,
        vertices: impl IntoIterator<Item = Vec3>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.triangles
            .extend(triangles.into_iter().map(|triangle| triangle.map(|index| first + index)));
    }
}

fn rectangle(min: Vec2, max: Vec2, y: f32) -> [Vec3; 4] {
    [(min.x, min.y), (min.x, max.y), (max.x, max.y), (max.x, min.y)]
        .map(|(x, z)| Vec3::new(x, y, z))
}

/// An upward-facing quad around a centre line. Its second and third corners are at `to`.
fn strip(from: Vec3, to: Vec3, width: f32) -> [Vec3; 4] {
    let side = Vec3::Y.cross(to - from).normalize_or(Vec3::X) * (width / 2.0);
    [from - side, to - side, to + side, from + side]
}

fn lower_first(from: Vec3, to: Vec3) -> (Vec3, Vec3) {
    if from.y <= to.y { (from, to) } else { (to, from) }
}

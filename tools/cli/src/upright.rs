//! Turns a level so that y is up, and notices one that needs it.

use anyhow::{Result, bail};
use clap::ValueEnum;
use wayfold::Vec3;
use wayfold_levels::Mesh;

/// A level is almost all wall if its floors are less than this share of its surface.
const LEAST_FLOOR_SHARE: f32 = 0.1;
/// It seems to lie on its side if it has this many times as much surface facing +z as facing up,
/// and half as many times as much as facing along x, which a tower or a maze does not.
const SIDE_RATIO: f32 = 4.0;

/// The axis of a file that points up.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Up {
    Y,
    Z,
}

/// With no axis given, y is up, and a level that is plainly Z-up is refused.
pub fn make_upright(mesh: &mut Mesh, up: Option<Up>) -> Result<()> {
    match up {
        Some(Up::Y) => {}
        // A quarter turn about x, as Blender's exporters make.
        Some(Up::Z) => {
            mesh.vertices.iter_mut().for_each(|own| *own = Vec3::new(own.x, own.z, 0.0 - own.y))
        }
        None => check_upright(mesh)?,
    }
    Ok(())
}

fn check_upright(mesh: &Mesh) -> Result<()> {
    // The area that faces within 45° of each axis; for x, the mean of both ways.
    let (mut facing, mut total) = (Vec3::ZERO, 0.0);
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize]);
        let normal = (b - a).cross(c - a);
        let area = normal.length();
        let is_along = normal.with_x(normal.x.abs()).cmpge(Vec3::splat(0.707 * area));
        facing += Vec3::select(is_along, Vec3::new(0.5 * area, area, area), Vec3::ZERO);
        total += area;
    }
    if facing.y < LEAST_FLOOR_SHARE * total && facing.z > SIDE_RATIO * facing.y.max(facing.x / 2.0)
    {
        bail!(
            "the level is almost all wall: {:.0}% of its surface faces up, and {:.0}% faces +z. If z is up in the file, use `wayfold bake --up z`; if y is, use `--up y`",
            100.0 * facing.y / total,
            100.0 * facing.z / total
        );
    }
    Ok(())
}

//! Adding and removing one room on a small and a large level of rooms.

use anyhow::{Result, ensure};
use wayfold::bake::{AgentSize, Bake, Piece, Source};
use wayfold::geometry::Pose;
use wayfold::world::{QueryOptions, SurfaceHandle, SurfaceSettings, World, WorldSettings};
use wayfold::{Affine3A, Quat, Vec3, Workers};

use crate::table::{Table, figure, ratio};
use crate::timing::{medians, timed};

/// Metres along a room's side.
const SIDE: f32 = 12.0;
/// Radians by which the whole level is turned, so that no edge lies along the lattice.
const TURN: f32 = 0.4;

/// A floor, and walls with a doorway 2 m wide in each.
fn room() -> Result<Vec<Source>> {
    let half = SIDE / 2.0;
    let mut sources = vec![Source::cuboid(Vec3::new(half, 0.1, half))?];
    for (side, sign) in (0..4_u8).flat_map(|side| [(side, -1.0), (side, 1.0)]) {
        let turn = Affine3A::from_rotation_y(f32::from(side) * std::f32::consts::FRAC_PI_2);
        let middle =
            Affine3A::from_translation(Vec3::new(half - 0.125, 1.5, sign * (half + 1.0) / 2.0));
        sources.push(
            Source::cuboid(Vec3::new(0.125, 1.5, (half - 1.0) / 2.0))?
                .with_transform(turn * middle)?,
        );
    }
    Ok(sources)
}

fn pose(x: i32, z: i32) -> Result<Pose> {
    let turn = Quat::from_rotation_y(TURN);
    Ok(Pose::new(turn * Vec3::new(x as f32, 0.0, z as f32) * SIDE, turn)?)
}

/// A square of rooms round the origin, where one is missing.
fn level(room: &Piece, rooms: i32) -> Result<(World, SurfaceHandle)> {
    let mut world = World::new(WorldSettings::default())?;
    let surface = world.add_surface(SurfaceSettings::default())?;
    let range = || -rooms / 2..=rooms / 2;
    for (x, z) in range().flat_map(|z| range().map(move |x| (x, z))).filter(|&cell| cell != (0, 0))
    {
        world.add_piece(surface, room.clone().with_pose(pose(x, z)?))?;
    }
    world.rebuild(surface)?;
    Ok((world, surface))
}

/// Seconds from adding the missing room until a path has crossed it, and then from removing it.
fn add_and_remove((world, surface): &mut (World, SurfaceHandle), room: &Piece) -> Result<[f64; 2]> {
    let ends = [pose(-1, 0)?.position(), pose(1, 0)?.position()];
    let length = |world: &mut World| -> Result<f32> {
        world.rebuild(*surface)?;
        Ok(world.find_path(ends[0], ends[1], &QueryOptions::default())?.length)
    };
    let ((piece, through), adding) = timed(|| {
        Ok((world.add_piece(*surface, room.clone().with_pose(pose(0, 0)?))?, length(world)?))
    })?;
    let (round, removing) = timed(|| {
        world.remove_piece(piece)?;
        length(world)
    })?;
    ensure!(
        (through - 2.0 * SIDE).abs() < 0.01 && round > through + 1.0,
        "the paths are {through} and {round} long"
    );
    Ok([adding, removing])
}

pub fn run(rounds: u32) -> Result<Table> {
    let room = Piece::new([Bake::new(&room()?).run(AgentSize::default(), &Workers::none())?])?;
    let sizes = [21, 85];
    let (mut small, mut large) = (level(&room, sizes[0])?, level(&room, sizes[1])?);
    let [add_small, remove_small, add_large, remove_large] = medians(rounds, || {
        let ([a, b], [c, d]) =
            (add_and_remove(&mut small, &room)?, add_and_remove(&mut large, &room)?);
        Ok([a, b, c, d])
    })?;
    let widths = sizes.map(|rooms| format!("{} m, ms", rooms as f32 * SIDE));
    let mut table = Table::new(
        "A room of 12 m joins four others, or leaves them, and a path is found across the place",
        &["Edit", &widths[0], &widths[1], "Large / small"],
    );
    for (edit, small, large) in
        [("Add", add_small, add_large), ("Remove", remove_small, remove_large)]
    {
        table.add([edit.into(), figure(1e3 * small), figure(1e3 * large), ratio(large / small)]);
    }
    Ok(table)
}

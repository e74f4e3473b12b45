//! What the fuzz targets share. `cargo xtask fuzz` runs them.

use std::path::Path;

use wayfold::bake::Obstacle;
use wayfold::crowd::AgentSettings;
use wayfold::debug::Drawing;
use wayfold::flow::Goal;
use wayfold::navmesh::NavMesh;
use wayfold::path::PathOptions;
use wayfold::world::{QueryOptions, SurfaceSettings, World, WorldSettings};
use wayfold::{Affine3A, Random, Result, Vec3};

/// Writes valid inputs into the folder that `WAYFOLD_FUZZ_SEEDS` names, if it is set.
pub fn sow(seeds: impl FnOnce() -> Vec<Vec<u8>>) {
    let Some(folder) = std::env::var_os("WAYFOLD_FUZZ_SEEDS") else { return };
    for (index, seed) in seeds().iter().enumerate() {
        std::fs::write(Path::new(&folder).join(format!("seed-{index}")), seed).unwrap();
    }
}

/// Puts the right length and checksum into a header, so that a mutation reaches the parser.
pub fn resealed(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if let Some((header, payload)) = bytes.split_at_mut_checked(24) {
        header[12..20].copy_from_slice(&(payload.len() as u64).to_le_bytes());
        header[20..].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
    }
    bytes
}

/// Queries a navmesh, walks agents across it and carves it. A call may be refused.
pub fn play_on(mesh: NavMesh) -> Result<()> {
    let mut world = World::new(WorldSettings::default())?;
    let surface = world.add_surface(SurfaceSettings::default())?;
    world.set_navmeshes(surface, vec![mesh.into()], None)?;
    let (mut query, mut random) = (QueryOptions::default(), Random::new(1));
    let points: Vec<Vec3> =
        (0..6).filter_map(|_| world.random_point(&mut random, &query).ok()?).collect();
    let [first, .., last] = points[..] else { return Ok(()) };

    for pair in points.windows(2) {
        world.find_path(pair[0], pair[1], &query)?;
        world.raycast(pair[0], pair[1], &query)?;
        world.move_along(pair[0], pair[1], &query)?;
        world.nearest_wall(pair[0], 5.0, &query)?;
        world.ground_at(pair[0], &query)?;
        query.path.filter = query.path.filter.with_cost(1, 3.0)?;
    }
    let agents = world.add_agents(surface, &points, AgentSettings::default())?;
    agents.iter().try_for_each(|&agent| world.go_to(agent, last))?;
    let field = world.add_mesh_field(surface, 0, PathOptions::default())?;
    world.start_field(field, &Goal::point(first)?)?;
    world.follow_field(agents[1], field)?;
    for step in 0..8 {
        if step == 4 {
            let place = Affine3A::from_translation(first);
            world.add_obstacle(surface, Obstacle::cylinder(0.5, 2.0)?.with_transform(place)?)?;
        }
        world.step(0.1)?;
    }
    world.draw(&mut Drawing::new(u32::MAX), 0);
    Ok(())
}

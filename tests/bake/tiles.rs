//! Bakes in parts, on threads and after a change equal one plain bake.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::vec3;
use wayfold::bake::{AgentSize, Bake, Role, Source};
use wayfold::navmesh::{NavMesh, TileRange};
use wayfold::{Vec3, Workers};

use crate::support::*;

/// Updates `mesh` for a change to one source, and checks it against a fresh bake.
fn update(mesh: &NavMesh, sources: &[Source], changed: &Source, tile_size: u32) -> NavMesh {
    let reports = AtomicUsize::new(0);
    let count = |done: f32| {
        reports.fetch_add(usize::from(done > 0.0), Ordering::Relaxed);
        ControlFlow::Continue(())
    };
    let bake = Bake::new(sources).settings(tiles_of(tile_size)).progress(&count);
    let changed = [changed.bounds().unwrap()];
    let updated = bake.update(&[mesh], &changed, &[AgentSize::default()], &Workers::none());
    let updated = updated.unwrap().remove(0);
    assert!((1..=4).contains(&reports.load(Ordering::Relaxed)), "{reports:?} tiles were baked");
    assert!(updated.to_bytes() == bake_tiled(sources, tile_size).to_bytes(), "{changed:?}");
    updated
}

#[test]
fn adding_and_removing_a_tower_rebuilds_at_most_four_tiles() {
    let ground = [source(&floor(512.0, 512.0))];
    let before = bake(&ground);
    let tower = block(vec3(254.0, 0.0, 254.0), vec3(258.0, 8.0, 258.0));
    let with_tower = update(&before, &[ground[0].clone(), tower.clone()], &tower, 128);
    assert_eq!(island_count(&with_tower), 2);
    assert!(update(&with_tower, &ground, &tower, 128).to_bytes() == before.to_bytes());
}

#[test]
fn an_update_equals_a_fresh_bake_wherever_the_change_is() {
    let mut random = Random(11);
    for seed in 0..24 {
        let level = [source(&clutter(seed, 40))];
        let corner = random.point(vec3(-5.0, -3.0, -5.0), vec3(49.0, 2.0, 49.0));
        let role = [Role::Solid, Role::AreaVolume, Role::RemovalVolume][seed as usize % 3];
        let tower = block(corner, corner + Vec3::splat(4.0));
        let tower = tower.with_area(3).unwrap().with_role(role).unwrap();
        let added = update(&bake_tiled(&level, 32), &[level[0].clone(), tower.clone()], &tower, 32);
        update(&added, &level, &tower, 32);
    }
}

#[test]
fn ranges_baked_apart_and_saved_merge_into_the_whole_bake() {
    let folder = folder("ranges");
    for (seed, offset) in (0..).zip(OFFSETS) {
        let sources = [at(source(&clutter(seed, 150)), offset)];
        let whole = bake_tiled(&sources, 24);
        let range = whole.tile_range().unwrap();
        let ([left, near], [right, far]) = (range.min(), range.max());
        let (x, z) = (left + 1 + seed as i32, near + 3);
        let corners =
            [([x + 1, z + 1], [right, far]), ([left, near], [x, far]), ([x + 1, near], [right, z])];
        let parts = corners.map(|(min, max)| {
            let bake = Bake::new(&sources).settings(tiles_of(24));
            let part = bake.tiles(TileRange::new(min, max).unwrap());
            let file = folder.join("part.navmesh");
            part.run(AgentSize::default(), &Workers::none()).unwrap().save(&file).unwrap();
            NavMesh::load(&file).unwrap()
        });
        let merged = NavMesh::merge(&parts.each_ref()).unwrap();
        assert!(merged.to_bytes() == whole.to_bytes());
        assert_eq!(rim(&merged), rim(&whole));
    }
}

#[test]
fn the_number_of_workers_does_not_change_a_byte() {
    for seed in 0..4 {
        let sources = [source(&clutter(seed, 200))];
        let [alone, one, seven] = [0, 1, 7].map(|count| {
            let bake = Bake::new(&sources).settings(tiles_of(20));
            bake.run(AgentSize::default(), &Workers::new(count).unwrap()).unwrap().to_bytes()
        });
        assert!(alone == one && alone == seven);
    }
}

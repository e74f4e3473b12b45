//! The navmesh file.

use glam::{Vec3Swizzles, vec3};
use wayfold::ErrorKind::{InvalidData, System};
use wayfold::bake::{AgentSize, Bake};
use wayfold::geometry::WorldBounds;
use wayfold::navmesh::NavMesh;
use wayfold::path::{PathOptions, PathStatus, Pathfinder};
use wayfold::{Vec3, Workers};

use crate::support::*;

/// Tiles of 32 cells. A floor 16 by 8 at y = 0, with area 5 over x 4..12 and z 0..4; a ramp from
/// x = 16 that rises 2 to x = 24; and a deck at y = 3 over x 0..8.
const VERSION_1: &[u8] = include_bytes!("data/version-1.navmesh");

#[test]
fn a_version_1_file_keeps_opening_with_the_same_answers() {
    let mesh = NavMesh::from_bytes(VERSION_1).unwrap();
    assert_sound(&mesh);
    assert_eq!((mesh.tile_count(), mesh.tile_side(), island_count(&mesh)), (3, 8.0, 2));
    assert_eq!((mesh.agent_radius(), mesh.agent_height()), (0.5, 2.0));
    assert_eq!(mesh.walkable_area(), 23.0 * 7.0 + 7.0 * 7.0);
    for (point, area) in [
        (vec3(2.0, 0.0, 2.0), 0),
        (vec3(6.0, 0.0, 2.0), 5),
        (vec3(11.0, 0.0, 3.0), 5),
        (vec3(6.0, 3.0, 2.0), 0),
        (vec3(18.0, 0.5, 4.0), 0),
        (vec3(23.0, 1.75, 7.0), 0),
    ] {
        assert!((ground(&mesh, point).unwrap() - point.y).abs() < 0.01, "{point}");
        assert_eq!(area_at(&mesh, point), Some(area));
    }
    let path = walk(mesh, vec3(1.0, 0.0, 1.0), vec3(23.0, 1.75, 7.0)).unwrap();
    assert!((path.length - 520_f32.sqrt()).abs() < 1e-3);
}

/// `clutter(7, 90)` in tiles of 32 cells, with outlines that follow the cells.
const VERSION_1_CLUTTER: &[u8] = include_bytes!("data/version-1-clutter.navmesh");

#[test]
fn tiles_that_are_baked_again_join_those_of_a_version_1_file() {
    let (sources, workers) = ([source(&clutter(7, 90))], Workers::none());
    let (old, fresh) = (NavMesh::from_bytes(VERSION_1_CLUTTER).unwrap(), bake_tiled(&sources, 32));
    let chequered = (0..36).filter(|tile| (tile % 6 + tile / 6) % 2 == 0);
    let middles = chequered.map(|tile| vec3((tile % 6) as f32, 0.0, (tile / 6) as f32) * 8.0 + 4.0);
    let changed: Vec<_> = middles.map(|at| WorldBounds::new(at, at + 0.1).unwrap()).collect();
    let bake = Bake::new(&sources).settings(tiles_of(32));
    let mixed =
        bake.update(&[&old], &changed, &[AgentSize::default()], &workers).unwrap().remove(0);
    assert_sound(&mixed);
    assert!(mixed.to_bytes() != old.to_bytes() && mixed.to_bytes() != fresh.to_bytes());

    let mut random = Random(1);
    let mut place = || random.point(Vec3::ZERO, vec3(48.0, 0.0, 48.0));
    let is_ground = |&point: &Vec3| ground(&old, point).and(ground(&fresh, point)).is_some();
    let points: Vec<Vec3> = (0..800).map(|_| place()).filter(is_ground).collect();
    let pathfinders = [old, fresh, mixed].map(|mesh| Pathfinder::new(mesh, &workers));
    let mut compared = 0;
    for &[start, goal] in points.array_windows() {
        let [old, fresh, mixed] = pathfinders.each_ref().map(|pathfinder| {
            let path = pathfinder.find_path(start, goal, &PathOptions::default()).unwrap();
            let legs = path.points.array_windows().map(|[a, b]| a.xz().distance(b.xz()));
            (path.status == PathStatus::Complete).then(|| legs.sum::<f32>())
        });
        if let Some(longer) = old.zip(fresh).map(|(old, fresh)| old.max(fresh)) {
            assert!(
                mixed.is_some_and(|own| own < 1.02 * longer + 0.1),
                "{start} to {goal}: {mixed:?}"
            );
            compared += 1;
        }
    }
    assert!(compared > 300, "{compared}");
}

#[test]
fn a_mesh_survives_a_round_trip() {
    for (seed, offset) in (0..).zip(OFFSETS) {
        let mesh = bake_tiled(&[at(source(&clutter(seed, 120)), offset)], 40);
        let loaded = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
        assert!(loaded.to_bytes() == mesh.to_bytes());
        assert_eq!(loaded.polygon_count(), mesh.polygon_count());
        for (one, other) in mesh.polygons().zip(loaded.polygons()) {
            assert!(one.vertices().eq(other.vertices()) && one.neighbours().eq(other.neighbours()));
        }
    }
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    for index in 0..VERSION_1.len() {
        assert_refused(NavMesh::from_bytes(&VERSION_1[..index]), InvalidData, "truncated");
        for flip in [1, 2, 4, 8, 16, 32, 64, 128, 255] {
            let mut bytes = VERSION_1.to_vec();
            bytes[index] ^= flip;
            assert_refused(NavMesh::from_bytes(&bytes), InvalidData, "navmesh");
        }
    }
    assert_refused(NavMesh::from_bytes(&[VERSION_1, &[0]].concat()), InvalidData, "corrupt");
    assert_refused(NavMesh::from_bytes(b"v 0 0 0"), InvalidData, "not a Wayfold navmesh");
}

#[test]
fn damage_under_a_valid_checksum_is_refused_or_leaves_a_usable_mesh() {
    let mut refused = 0;
    for (index, flip) in (24..VERSION_1.len()).flat_map(|index| [(index, 1), (index, 0x80)]) {
        let mut bytes = VERSION_1.to_vec();
        bytes[index] ^= flip;
        let checksum = crc32fast::hash(&bytes[24..]);
        bytes[20..24].copy_from_slice(&checksum.to_le_bytes());
        match NavMesh::from_bytes(&bytes) {
            Ok(mesh) => {
                assert!(mesh.polygons().all(|polygon| polygon.vertices().all(|at| at.is_finite())));
                assert!(mesh.to_bytes() == bytes);
            }
            Err(error) => refused += usize::from(error.kind() == InvalidData),
        }
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn a_newer_version_asks_for_a_newer_release() {
    let mut bytes = VERSION_1.to_vec();
    bytes[8] = 3;
    assert_refused(NavMesh::from_bytes(&bytes), InvalidData, "format version 3");
}

#[test]
fn a_reader_never_sees_half_a_save() {
    let folder = folder("atomic");
    let file = folder.join("level.navmesh");
    let meshes = [NavMesh::from_bytes(VERSION_1).unwrap(), bake(&[source(&clutter(1, 200))])];
    let whole = meshes.each_ref().map(NavMesh::to_bytes);
    meshes[0].save(&file).unwrap();
    std::thread::scope(|scope| {
        let saver = scope.spawn(|| (0..20).for_each(|turn| meshes[turn % 2].save(&file).unwrap()));
        while !saver.is_finished() {
            assert!(whole.contains(&std::fs::read(&file).unwrap()));
        }
    });
    assert!(NavMesh::load(&file).unwrap().to_bytes() == whole[1]);
    assert_refused(meshes[0].save(folder.join("absent/level.navmesh")), System, "cannot write");
    assert_refused(meshes[0].save(&folder), System, "cannot write");
    assert_refused(NavMesh::load(folder.join("absent")), System, "cannot read");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

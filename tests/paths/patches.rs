//! Area patches and sources on navmeshes that cannot be baked again.

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use wayfold::bake::{Obstacle, Role, Source, Winding, carve};
use wayfold::navmesh::{Filter, NavMesh};
use wayfold::world::BakeOptions;
use wayfold::{ErrorKind, Workers};
use wayfold_levels::Mesh;

use crate::exact::seeds;
use crate::import::wall_length;
use crate::levels::*;
use crate::oracle::Ground;
use crate::rooms::*;

fn open_ground() -> NavMesh {
    Soup::default().rectangle(-40.0..40.0, -40.0..40.0, 0.0, 0).import()
}

#[test]
fn patches_change_areas_and_nothing_else_and_the_higher_type_wins() {
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| seeds(8).map(move |seed| (kind, seed))) {
        let dice = &mut Dice::new(seed);
        let mesh = level(kind, dice);
        let before = Ground::new(&mesh, &Filter::ALL);
        let mut shape = |_| {
            let half = vec3(dice.within(0.3..5.0), 20.0, dice.within(0.3..5.0));
            (awkward_point(&before, dice), half, dice.within(0.0..3.0), dice.below(6) as u32)
        };
        let shapes = [0; 5].map(&mut shape);
        let patches = shapes.map(|(centre, half, turn, area)| {
            crate_at(centre, half, turn).with_area(area).unwrap()
        });
        let painted = carve(&mesh, &patches, &Workers::none()).unwrap();
        let painted = NavMesh::from_bytes(&painted.to_bytes()).unwrap();
        assert!((wall_length(&painted) - wall_length(&mesh)).abs() < 0.01, "{kind:?} {seed}");
        assert!((painted.walkable_area() - mesh.walkable_area()).abs() < 0.01, "{kind:?} {seed}");
        for polygon in painted.polygons() {
            let middle = polygon.vertices().sum::<Vec3>() / polygon.vertices().len() as f32;
            let depths = shapes.map(|(centre, half, turn, area)| {
                (
                    (half - (Quat::from_rotation_y(-turn) * (middle - centre)).abs()).min_element(),
                    area,
                )
            });
            let places = before.places(middle);
            let ([place], true) = (&places[..], depths.iter().all(|own| own.0.abs() > 2e-3)) else {
                continue;
            };
            let paint = depths.iter().filter(|own| own.0 > 0.0).map(|own| own.1).max();
            let old = |&id: &usize| mesh.polygons().nth(id).unwrap().area();
            assert!(
                place.polygons.iter().any(|id| paint.unwrap_or(old(id)) == polygon.area()),
                "{kind:?} {seed} {middle}"
            );
        }
    }
}

#[test]
fn a_patch_closes_a_door_for_one_team_and_can_be_changed_moved_and_removed() {
    let mut level = Level::empty();
    let (room, site) = (piece(&room([2.0; 4], 0.25)), Site { origin: Vec3::ZERO, turn: 0.0 });
    for x in [0.0, SIDE] {
        level.world.add_piece(level.surface, site.place(&room, at(x, 0.0), 0.0)).unwrap();
    }
    let door = crate_at(vec3(5.0, 1.0, 0.0), vec3(0.05, 1.0, 1.0), 0.0).with_area(3).unwrap();
    assert_eq!(door.clone().with_area(32).unwrap_err().kind(), ErrorKind::InvalidArgument);
    let door = level.world.add_obstacle(level.surface, door).unwrap();
    let who_passes = |level: &mut Level| {
        let finder = level.finder();
        [3, 4].map(|shut| {
            finder
                .is_reachable(
                    Vec3::ZERO,
                    at(SIDE, 0.0),
                    &options(Filter::ALL.with_mask(!(1 << shut))),
                )
                .unwrap()
        })
    };
    assert_eq!(who_passes(&mut level), [false, true]);
    level.world.set_obstacle_area(door, 4).unwrap();
    assert_eq!(who_passes(&mut level), [true, false]);
    level.world.set_obstacle_area(door, None).unwrap();
    assert_eq!(who_passes(&mut level), [false, false]);
    level.world.set_obstacle_area(door, 4).unwrap();
    level.world.move_obstacle(door, Affine3A::from_translation(vec3(2.0, 1.0, 2.0))).unwrap();
    assert_eq!((who_passes(&mut level), level.area_at(at(2.0, 2.0))), ([true, true], Some(4)));
    level.world.remove_obstacle(door).unwrap();
    assert_eq!(level.area_at(at(2.0, 2.0)), Some(0));
}

#[test]
fn a_source_on_a_loaded_navmesh_blocks_what_a_bake_would() {
    let mut arch = Mesh::default();
    for (centre, half) in [
        (vec3(-3.0, 1.5, 0.0), vec3(1.0, 1.5, 1.0)),
        (vec3(3.0, 1.5, 0.0), vec3(1.0, 1.5, 1.0)),
        (vec3(0.0, 3.5, 0.0), vec3(4.0, 0.5, 1.0)),
    ] {
        arch.add_turned_box(centre, half, 0.0);
    }
    // A closed L, whose hull would cover more than it does.
    let ring = [(-4.0, -4.0), (4.0, -4.0), (4.0, -1.0), (-1.0, -1.0), (-1.0, 4.0), (-4.0, 4.0)];
    let corners =
        Vec::from_iter([-0.2, 3.0].into_iter().flat_map(|y| ring.map(|(x, z)| vec3(x, y, z))));
    let caps = (1..5).flat_map(|id| [[0, id, id + 1], [6, id + 7, id + 6]]);
    let walls = (0..6)
        .flat_map(|id| [[id, id + 6, (id + 1) % 6], [(id + 1) % 6, id + 6, (id + 1) % 6 + 6]]);
    let ell =
        Source::mesh(&corners, &Vec::from_iter(caps.chain(walls)), Winding::Standard).unwrap();
    let cube = Source::cuboid(Vec3::splat(2.5)).unwrap();
    let sources = [
        source(&arch),
        ell,
        cube.clone(),
        cube.clone().with_role(Role::RemovalVolume).unwrap(),
        cube.with_role(Role::AreaVolume).unwrap().with_area(5).unwrap(),
    ];
    let floor = block(vec3(-9.0, -1.0, -9.0), vec3(9.0, 0.0, 9.0));
    for (index, seed) in
        (0..sources.len()).flat_map(|index| seeds(3).map(move |seed| (index, seed)))
    {
        let dice = &mut Dice::new(seed);
        let source = sources[index]
            .clone()
            .with_transform(Affine3A::from_rotation_y(dice.within(0.0..6.0)))
            .unwrap();
        let mut level = Level::loaded(bake(std::slice::from_ref(&floor), 0.5, 128));
        let handle = level.world.add_source(level.surface, source.clone()).unwrap();
        let meshes =
            [level.finder().mesh().clone(), bake(&[floor.clone(), source], 0.5, 128).into()];
        let grounds = meshes.each_ref().map(|mesh| Ground::new(mesh, &Filter::ALL));
        let area = |id: usize, point| {
            Some(meshes[id].polygons().nth(grounds[id].places(point).pop()?.polygons[0])?.area())
        };
        let mut changed = 0;
        for _ in 0..200 {
            let point = at(dice.within(-6.0..6.0), dice.within(-6.0..6.0));
            let around = [(0.7, 0.0), (0.5, 0.5), (0.0, 0.7), (-0.5, 0.5), (0.0, 0.0)]
                .map(|(x, z)| at(x, z));
            if around.iter().all(|&offset| {
                [point + offset, point - offset].map(|near| area(1, near)) == [area(1, point); 2]
            }) {
                assert_eq!(area(0, point), area(1, point), "{index} {seed} {point}");
                changed += usize::from(area(0, point) != Some(0));
            }
        }
        assert!(changed > 0, "{index} {seed}");
        level.world.remove_source(handle).unwrap();
        assert_eq!(level.finder().mesh().walkable_area(), 17.0 * 17.0);
    }
}

#[test]
fn flat_volumes_remove_and_mark_imported_ground() {
    let square =
        |half: f32| [(-half, -half), (half, -half), (half, half), (-half, half)].map(Vec2::from);
    let moat = Source::outline(&square(9.0), &[&square(4.0)])
        .unwrap()
        .with_role(Role::RemovalVolume)
        .unwrap();
    let cells = Source::grid(3, 1, 1.0, &[0, Source::BLOCKED, 7])
        .unwrap()
        .with_role(Role::AreaVolume)
        .unwrap();
    let mut level = Level::loaded(open_ground());
    for source in [moat, cells.with_area(2).unwrap()] {
        level.world.add_source(level.surface, source).unwrap();
    }
    let areas = [0.5, 1.5, 2.5, 3.7, 9.3, 9.7].map(|x| level.area_at(at(x, 0.5)));
    assert_eq!(areas, [Some(2), Some(0), Some(7), None, None, Some(0)]);
}

#[test]
fn what_needs_the_sources_of_a_loaded_level_is_refused_with_the_cause() {
    let mut level = Level::empty();
    let (world, surface) = (&mut level.world, level.surface);
    let old = world.add_source(surface, block(Vec3::ZERO, Vec3::ONE)).unwrap();
    world.set_navmeshes(surface, vec![open_ground().into()], None).unwrap();
    assert_eq!(world.pathfinder(surface, 0).unwrap().mesh().walkable_area(), 6400.0);

    world.add_source(surface, slab()).unwrap();
    let floor =
        world.add_source(surface, block(vec3(40.0, -0.2, 0.0), vec3(50.0, 0.0, 9.0))).unwrap();
    let error = world.rebuild(surface).unwrap_err();
    assert!(error.to_string().contains("cannot add ground"), "{error}");
    assert!(world.surface_info(surface).unwrap().is_outdated);
    assert_eq!(world.pathfinder(surface, 0).unwrap().mesh().walkable_area(), 6400.0);
    world.remove_source(floor).unwrap();
    world.rebuild(surface).unwrap();

    world.remove_source(old).unwrap();
    world.add_obstacle(surface, Obstacle::cuboid(Vec3::ONE).unwrap()).unwrap();
    (0..3).for_each(|_| world.step(0.1).unwrap());
    let info = world.surface_info(surface).unwrap();
    assert!(!info.is_outdated && info.failure.unwrap().to_string().contains("was there before"));
    assert!(world.pathfinder(surface, 0).unwrap().mesh().walkable_area() < 6400.0);

    world.bake(surface, BakeOptions::default()).unwrap();
    assert_eq!(world.surface_info(surface).unwrap().failure, None);
}

/// The file that an import of version 1 gave: one tile, here of `side` by `side` squares of 4 m.
fn untiled_file(side: i32) -> Vec<u8> {
    let mut words: Vec<u32> = vec![0, ((1.0_f64 / 8192.0).to_bits() >> 32) as u32, 1 << 29];
    words.extend([0.4_f32, 0.0, 0.5, 2.0, 0.4].map(f32::to_bits));
    words.extend([1, 0, 0, (side * side) as u32]);
    let mut payload = Vec::from_iter(words.into_iter().flat_map(u32::to_le_bytes));
    (0..side * side).for_each(|_| payload.extend([4, 0, 0, 0, 0, 0, 0, 0, 0]));
    payload.extend((4 * side * side).to_le_bytes());
    for (x, z) in (0..side).flat_map(|z| (0..side).map(move |x| (x, z))) {
        let corners = [(x, z), (x + 1, z), (x + 1, z + 1), (x, z + 1)];
        for (edge, (column, row)) in (0..).zip([(x, z - 1), (x + 1, z), (x, z + 1), (x - 1, z)]) {
            let is_inside = (0..side).contains(&column) && (0..side).contains(&row);
            let across = if is_inside { 4 * (row * side + column) + (edge + 2) % 4 } else { -1 };
            let (x, z) = corners[edge as usize];
            payload.extend(
                [(x - side / 2) << 15, (z - side / 2) << 15, across]
                    .map(i32::to_le_bytes)
                    .as_flattened(),
            );
        }
    }
    payload.extend([1, 0, 0, 0, 0, 0, 0, 0, 0]);
    let sizes =
        [&(payload.len() as u64).to_le_bytes()[..], &crc32fast::hash(&payload).to_le_bytes()]
            .concat();
    [&b"WAYFOLDN\x01\0\0\0"[..], &sizes, &payload].concat()
}

#[test]
fn an_edit_of_an_import_is_local_also_if_it_is_of_version_1() {
    let stored = NavMesh::from_bytes(&untiled_file(40)).unwrap();
    assert_eq!(stored.tile_count(), 1);
    for mesh in [stored, Soup::default().rectangle(-80.0..80.0, -80.0..80.0, 0.0, 0).import()] {
        let mut level = Level::loaded(mesh);
        level
            .world
            .add_obstacle(level.surface, crate_at(at(-50.0, -50.0), Vec3::ONE, 0.0))
            .unwrap();
        let mesh = level.finder().mesh().clone();
        assert_eq!(
            (mesh.tile_count(), level.world.surface_info(level.surface).unwrap().tiles_rebuilt),
            (36, 1)
        );
        assert!((mesh.walkable_area() - (25600.0 - 8.83)).abs() < 0.01);
        assert!((wall_length(&mesh) - (640.0 + 11.31)).abs() < 0.01);
    }
}

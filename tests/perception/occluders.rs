//! Occluders that come, move, go, and follow a surface.

use wayfold::bake::{Role, Source};
use wayfold::geometry::Pose;
use wayfold::perception::{OccluderSettings, OccluderShape, Occluders};
use wayfold::world::{SenseEventKind, SurfaceSettings, World};
use wayfold::{Affine3A, ErrorKind, Quat, Random, Vec3};
use wayfold_levels::Mesh;

use crate::support::*;

#[test]
fn any_history_of_changes_gives_the_answers_of_brute_force() {
    let (shape, mut mesh) = (cuboid(Vec3::ONE), Mesh::default());
    mesh.add_box(Vec3::NEG_ONE, Vec3::ONE);
    let (mut random, mut occluders, mut live) = (Random::new(1), Occluders::default(), Vec::new());
    let mut counts = [0; 2];
    for change in 0..3000 {
        let (scale, turn) =
            (0.3 + random.point(2.0).abs(), Quat::from_scaled_axis(random.point(2.0)));
        mesh.transform = Affine3A::from_scale_rotation_translation(scale, turn, random.point(15.0));
        // It grows and shrinks by turns, through several depths of tree.
        let (is_growing, chosen) = (change / 300 % 2 == 0, random.below(live.len().max(1)));
        match (random.below(5), is_growing, live.is_empty()) {
            (0..2, true, _) | (0, false, _) | (_, _, true) => {
                let id = occluders.add(&shape, mesh.transform, OccluderSettings::default());
                live.push((id.unwrap(), corners_of(&mesh)));
            }
            (4, ..) | (2, true, _) => {
                occluders.set_transform(live[chosen].0, mesh.transform).unwrap();
                live[chosen].1 = corners_of(&mesh);
            }
            _ => occluders.remove(live.swap_remove(chosen).0).unwrap(),
        }
        let triangles: Vec<_> = live.iter().flat_map(|(_, corners)| corners).copied().collect();
        for line in [(); 6].map(|()| [random.point(16.0), random.point(16.0)]) {
            let Some(expected) = brute_force(&triangles, line) else { continue };
            assert_eq!(
                occluders.is_occluded(line[0], line[1], ALL),
                Ok(expected),
                "change {change}"
            );
            counts[usize::from(expected)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 2000), "{counts:?}");
}

#[test]
fn a_door_hides_the_thief_only_while_it_is_shut_and_on_a_layer_that_the_guard_heeds() {
    let mut watch = Watch::of(at(0.0, 10.0));
    let door = watch.add_wall(5.0, 3.0);
    assert_eq!(watch.run(1.0), []);
    watch.world.move_occluder(door, Affine3A::from_translation(at(5.0, 5.0))).unwrap();
    assert_eq!(watch.run(1.0), [SenseEventKind::Seen]);
    watch.world.move_occluder(door, Affine3A::from_translation(at(0.0, 5.0))).unwrap();
    assert_eq!(watch.run(1.0), [SenseEventKind::Lost]);

    let mut settings = watch.world.sensor_settings(watch.guard).unwrap();
    settings.sight.occluder_layers = 0b01;
    watch.world.set_sensor_settings(watch.guard, settings).unwrap();
    watch
        .world
        .set_occluder_settings(door, with(|glass: &mut OccluderSettings| glass.layers = 0b10))
        .unwrap();
    assert_eq!(watch.run(1.0), [SenseEventKind::Seen]);
}

/// The occluder that blocks a line along z through this point.
fn blocker(world: &World, point: Vec3) -> Option<wayfold::world::OccluderHandle> {
    let found = world.first_obstruction(point - 3.0 * Vec3::Z, point + 3.0 * Vec3::Z, ALL);
    found.unwrap().map(|found| found.occluder)
}

fn block_at(position: Vec3) -> Source {
    Source::cuboid(Vec3::ONE).unwrap().with_transform(Affine3A::from_translation(position)).unwrap()
}

#[test]
fn occluders_ride_on_their_surface_and_go_with_it() {
    let mut world = new_world();
    let start = Pose::new(at(100.0, 0.0), Quat::IDENTITY).unwrap();
    let ship = world.add_surface(with(|ship: &mut SurfaceSettings| ship.pose = start)).unwrap();
    world.add_source(ship, block_at(at(110.0, 0.0))).unwrap();
    let hull = world.add_surface_occluder(ship, OccluderSettings::default()).unwrap();
    let [hatch, rock] = [(Some(ship), 120.0), (None, 130.0)].map(|(surface, x)| {
        let place = Affine3A::from_translation(at(x, 0.0));
        world.add_occluder(surface, &cuboid(Vec3::ONE), place, OccluderSettings::default()).unwrap()
    });
    let row = |world: &World| [110.0, 120.0, 130.0].map(|x| blocker(world, at(x, 0.0)));
    assert_eq!(row(&world), [hull, hatch, rock].map(Some));

    let turned = Pose::new(at(0.0, 50.0), Quat::from_rotation_y(std::f32::consts::PI)).unwrap();
    world.set_surface_pose(ship, turned).unwrap();
    assert_eq!(row(&world), [None, None, Some(rock)]);
    assert_eq!([-10.0, -20.0].map(|x| blocker(&world, at(x, 50.0))), [hull, hatch].map(Some));
    world.move_occluder(hatch, Affine3A::from_translation(at(-5.0, 50.0))).unwrap();
    world.set_surface_settings(ship, with(|ship: &mut SurfaceSettings| ship.pose = start)).unwrap();
    assert_eq!(blocker(&world, at(105.0, 0.0)), Some(hatch));

    world.remove_surface(ship).unwrap();
    assert_eq!((row(&world), blocker(&world, at(105.0, 0.0))), ([None, None, Some(rock)], None));
    assert_eq!(world.remove_occluder(hatch).unwrap_err().kind(), ErrorKind::InvalidHandle);
}

#[test]
fn a_level_occluder_follows_the_edits_of_its_sources() {
    for automatic_rebuild in [true, false] {
        let mut world = new_world();
        let (surface, level) =
            add_level(&mut world, &[Source::cuboid(Vec3::new(20.0, 0.1, 20.0)).unwrap()]);
        world
            .set_surface_settings(
                surface,
                with(|own: &mut SurfaceSettings| own.automatic_rebuild = automatic_rebuild),
            )
            .unwrap();
        let places = [0.0, 5.0, 10.0].map(|x| Vec3::new(x, 1.0, 0.0));
        let row = |world: &mut World| {
            world.step(STEP).unwrap();
            places.map(|place| blocker(world, place) == Some(level))
        };
        let [first, second] =
            [0, 1].map(|index| world.add_source(surface, block_at(places[index])).unwrap());
        assert_eq!(row(&mut world), [true, true, false]);
        world.move_source(first, Affine3A::from_translation(places[2])).unwrap();
        assert_eq!(row(&mut world), [false, true, true]);
        world.remove_source(second).unwrap();
        world.add_source(surface, block_at(places[0])).unwrap();
        assert_eq!(row(&mut world), [true, false, true]);
        world.remove_occluder(level).unwrap();
        assert_eq!(places.map(|place| blocker(&world, place)), [None; 3]);
    }
}

#[test]
fn unwalkable_geometry_blocks_but_volumes_and_empty_shapes_do_not() {
    let volumes = [Role::AreaVolume, Role::RemovalVolume]
        .map(|role| block_at(Vec3::ZERO).with_role(role).unwrap());
    let roof = occluders_of(&[block_at(Vec3::ZERO).with_role(Role::Unwalkable).unwrap()]);
    assert_eq!(roof.is_occluded(at(-5.0, 0.0), at(5.0, 0.0), ALL), Ok(true));
    let mut occluders = occluders_of(&volumes);
    for _ in 0..5 {
        occluders
            .add(&OccluderShape::new(&[]).unwrap(), Affine3A::IDENTITY, OccluderSettings::default())
            .unwrap();
        assert_eq!(occluders.is_occluded(at(-5.0, 0.0), at(5.0, 0.0), ALL), Ok(false));
    }
}

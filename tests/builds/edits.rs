//! However a surface comes by its sources, obstacles and links, it equals a fresh bake of them.

use wayfold::bake::{Bake, LinkSettings, Source, carve, generate_links};
use wayfold::flow::{FlowSample, Goal, MeshField};
use wayfold::geometry::Pose;
use wayfold::navmesh::Link;
use wayfold::path::PathOptions;
use wayfold::world::{BakeOptions, QueryOptions, WorldSettings};
use wayfold::{Affine3A, Vec2, Vec3, Workers};

use crate::support::*;

fn sorted(mut links: Vec<Link>) -> Vec<Link> {
    links.sort_by_key(|link| [link.start, link.end].map(|end| end.to_array().map(f32::to_bits)));
    links
}

#[test]
fn random_edits_give_the_navmeshes_and_generated_links_of_a_fresh_bake() {
    const SIDE: f32 = 72.0;
    for (seed, threads, budget, spacing) in [
        (1, 0, 300, 2.0),
        (2, 2, 2000, 1.0),
        (3, 0, 9000, 7.0),
        (4, 0, 2000, 2.0),
        (5, 2, 9000, 4.0),
    ] {
        let dice = &mut Dice::new(seed);
        let heights: Vec<f32> = (0..49 * 49).map(|_| dice.up_to(0.1)).collect();
        let terrain = Source::heightfield(49, 49, Vec2::splat(SIDE / 48.0), &heights).unwrap();
        let (mut options, mut links) = (BakeOptions::default(), LinkSettings::default());
        (links.spacing, links.jump_height) = (spacing, if seed > 3 { 2.5 } else { 0.0 });
        (options.settings.tile_size, options.links) = (48, Some(links));
        options.sizes.push(options.sizes[0]);
        options.sizes[1].radius = 0.25;
        let settings = settings(|own| (own.worker_threads, own.work_budget) = (threads, budget));
        let mut town = Town::unbaked(settings, std::slice::from_ref(&terrain));
        let (surface, mut houses, mut crates) = (town.surface, Vec::new(), Vec::new());
        for round in 0..8 {
            for _ in 0..if round == 0 { 60 } else { 1 + round % 4 * 2 } {
                let world = &mut town.world;
                match dice.up_to(6.0) as u32 {
                    0 if round > 0 => {
                        let (handle, _) =
                            houses.swap_remove(dice.up_to(houses.len() as f32) as usize);
                        world.remove_source(handle).unwrap();
                    }
                    1 if round > 0 => {
                        let (handle, house): &mut (_, Source) = houses.last_mut().unwrap();
                        let place = Affine3A::from_translation(dice.place(SIDE));
                        *house = house.clone().with_transform(place).unwrap();
                        world.move_source(*handle, place).unwrap();
                    }
                    2 if crates.len() > 5 => {
                        let (handle, _) = crates.remove(0);
                        world.remove_obstacle(handle).unwrap();
                    }
                    2 | 3 => {
                        let obstacle = crate_at(dice.place(SIDE));
                        crates.push((
                            world.add_obstacle(surface, obstacle.clone()).unwrap(),
                            obstacle,
                        ));
                    }
                    _ => {
                        let house = dice.house(SIDE);
                        houses.push((world.add_source(surface, house.clone()).unwrap(), house));
                    }
                }
                // The next edit may find a build under way.
                town.step();
            }
            match round {
                0 => town.world.bake(surface, options.clone()).unwrap(),
                3 => town = town.copy(threads),
                _ => {}
            }
            match threads {
                0 => _ = town.settle(),
                _ => town.world.rebuild(surface).unwrap(),
            }

            let houses = houses.iter().map(|house| house.1.clone());
            let sources: Vec<Source> = [terrain.clone()].into_iter().chain(houses).collect();
            let obstacles: Vec<_> = crates.iter().map(|own| own.1.clone()).collect();
            let (bake, alone) = (Bake::new(&sources).settings(options.settings), &Workers::none());
            for (kind, base) in (0..).zip(bake.run_sizes(&options.sizes, alone).unwrap()) {
                let mesh = town.world.pathfinder(surface, kind).unwrap().mesh();
                let case = format!("seed {seed}, round {round}, type {kind}");
                assert!(
                    mesh.to_bytes() == carve(&base, &obstacles, alone).unwrap().to_bytes(),
                    "{case}"
                );
                let fresh = generate_links(&base, &sources, Pose::IDENTITY, &links, alone).unwrap();
                assert!(fresh.len() > 50, "{case}");
                let own = town.world.generated_links(surface, kind).unwrap();
                assert!(sorted(own) == sorted(fresh), "{case}");
            }
        }
    }
}

#[test]
fn links_keep_their_handles_and_switches_while_others_come_and_go() {
    let islands =
        [0.0, 30.0].map(|x| block(Vec3::new(x, -0.5, 40.0), Vec3::new(5.0, 0.5, 40.0), 0.0));
    for budget in [1, 2000] {
        let mut town = Town::unbaked(settings(|own| own.work_budget = budget), &islands);
        let (surface, dice) = (town.surface, &mut Dice::new(4));
        town.world.bake(surface, BakeOptions::default()).unwrap();
        let mut links = [None; 12];
        let ends = |index: usize| [4.0, 26.0].map(|x| at(x, 3.0 + 6.0 * index as f32));
        for _ in 0..40 {
            for _ in 0..6 {
                let (index, world) = (dice.up_to(12.0) as usize, &mut town.world);
                let link = Link::new(ends(index)[0], ends(index)[1]);
                links[index] = match links[index] {
                    None => Some((world.add_link(surface, surface, link).unwrap(), true)),
                    Some((handle, _)) if dice.up_to(1.0) < 0.4 => {
                        world.remove_link(handle).map(|()| None).unwrap()
                    }
                    Some((handle, is_open)) => {
                        world.set_link_enabled(handle, !is_open).unwrap();
                        Some((handle, !is_open))
                    }
                };
                town.step();
            }
            town.settle();
            for (index, link) in links.iter().enumerate() {
                let [start, goal] = ends(index);
                let path = town.world.find_path(start, goal, &QueryOptions::default()).unwrap();
                let direct = path.links.first().filter(|_| path.length < 22.5).map(|own| own.link);
                assert_eq!(direct, link.filter(|own| own.1).map(|own| own.0));
            }
        }
    }
}

#[test]
fn an_edit_allocates_no_more_on_a_large_surface_than_on_a_small_one() {
    [0.0, 2.5].into_iter().for_each(assert_edits_are_local);
}

fn assert_edits_are_local(jump_height: f32) {
    // Both are larger than one block of tiles, and no table of theirs is full.
    let bytes = [264.0, 528.0].map(|side: f32| {
        let places = (0..(side * side) as usize / 576).map(|index| {
            at((index as f32 * 24.0) % side, (index as f32 * 24.0 / side).floor() * 24.0)
                + at(5.0, 5.0)
        });
        let houses = places.clone().map(|place| block(place, Vec3::splat(2.0), 0.3));
        let sources: Vec<Source> = houses.chain([floor(side)]).collect();
        let Town { mut world, surface } = Town::unbaked(WorldSettings::default(), &sources);
        for place in places {
            world.add_obstacle(surface, crate_at(place + at(5.0, 0.0))).unwrap();
            world
                .add_link(surface, surface, Link::new(place + at(0.0, 5.0), place + at(2.0, 5.0)))
                .unwrap();
        }
        let mut options = BakeOptions::default();
        options.links.insert(LinkSettings::default()).jump_height = jump_height;
        world.bake(surface, options).unwrap();
        let place = at(47.0, 47.0);
        [0, 1, 2].map(|edit| {
            let usage = allocation_counter::measure(|| {
                match edit {
                    0 => _ = world.add_obstacle(surface, crate_at(place)).unwrap(),
                    1 => _ = world.add_source(surface, block(place, Vec3::ONE, 0.0)).unwrap(),
                    _ => {
                        _ = world
                            .add_link(
                                surface,
                                surface,
                                Link::new(place + at(3.0, 0.0), place - at(3.0, 0.0)),
                            )
                            .unwrap()
                    }
                }
                world.rebuild(surface).unwrap();
            });
            usage.bytes_total
        })
    });
    assert!((0..3).all(|edit| bytes[1][edit] <= bytes[0][edit] * 3 / 2), "{bytes:?}");
}

#[test]
fn a_navmesh_field_is_built_again_only_for_edits_that_it_reaches() {
    let islands =
        [16.0, 112.0].map(|x| block(Vec3::new(x, -0.5, 16.0), Vec3::new(15.0, 0.5, 15.0), 0.0));
    let mut town = Town::unbaked(WorldSettings::default(), &islands);
    let (surface, options) = (town.surface, PathOptions::default());
    town.world.bake(surface, BakeOptions::default()).unwrap();
    let (field, goal) = (
        town.world.add_mesh_field(surface, 0, options).unwrap(),
        Goal::point(at(5.0, 5.0)).unwrap(),
    );
    town.world.start_field(field, &goal).unwrap();
    let dice = &mut Dice::new(1);
    let places: Vec<Vec3> =
        (0..200).map(|index| dice.place(32.0) + at((index % 2 * 96) as f32, 0.0)).collect();
    for (edit, version) in [1, 1, 1, 2, 3, 4].into_iter().enumerate() {
        let mut link =
            |start, end| _ = town.world.add_link(surface, surface, Link::new(start, end)).unwrap();
        match edit {
            0 => _ = town.add_crate(at(110.0, 10.0)),
            1 => link(at(100.0, 5.0), at(120.0, 25.0)),
            2 => {
                _ = town.world.add_source(surface, block(at(115.0, 20.0), Vec3::ONE, 0.4)).unwrap()
            }
            3 => _ = town.add_crate(at(10.0, 10.0)),
            4 => link(at(29.0, 16.0), at(99.0, 16.0)),
            _ => _ = town.add_crate(at(105.0, 16.0)),
        }
        (0..3).for_each(|_| town.step());
        let info = town.world.field_info(field).unwrap();
        assert_eq!((info.version, info.is_outdated), (version, false), "edit {edit}");
        let fresh =
            MeshField::new(town.world.pathfinder(surface, 0).unwrap(), &goal, &options).unwrap();
        let mut samples = vec![FlowSample::default(); places.len()];
        town.world.sample_field(field, &places, &mut samples).unwrap();
        assert!(
            places.iter().map(|&place| fresh.sample(place).unwrap()).eq(samples),
            "edit {edit}"
        );
    }
}

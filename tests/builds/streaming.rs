//! Parts that were stored before an edit of a source do not undo it when they are loaded.

use std::sync::Arc;

use wayfold::bake::Bake;
use wayfold::navmesh::{NavMesh, TileRange};
use wayfold::world::BakeOptions;
use wayfold::{Vec3, Workers};

use crate::support::*;

fn tile(x: i32, z: i32) -> TileRange {
    TileRange::new([x, z], [x, z]).unwrap()
}

#[test]
fn after_random_edits_and_streaming_every_loaded_tile_is_that_of_a_fresh_bake() {
    const SIDE: f32 = 60.0;
    for seed in 0..6 {
        let (dice, mut options) = (&mut Dice::new(seed), BakeOptions::default());
        options.settings.tile_size = 64;
        options.sizes.push(options.sizes[0]);
        options.sizes[1].radius = 0.25;
        let mut town = Town::unbaked(settings(|own| own.work_budget = 300), &[floor(SIDE)]);
        let (surface, mut houses) = (town.surface, Vec::new());
        let house = |dice: &mut Dice| {
            block(at(5.0, 5.0) + dice.place(50.0), Vec3::splat(2.0), dice.up_to(3.0))
        };
        for house in [(); 12].map(|()| house(dice)) {
            houses.push((town.world.add_source(surface, house.clone()).unwrap(), house));
        }
        town.world.bake(surface, options.clone()).unwrap();
        let stored = [0, 1].map(|kind| town.world.uncarved_navmesh(surface, kind).unwrap().clone());
        for round in 0..10 {
            for _ in 0..1 + round % 4 * 2 {
                let [x, z] = [(); 2].map(|()| dice.up_to(4.0) as i32);
                let range = TileRange::new([x, z], [x + 1, z + 1]).unwrap();
                match dice.up_to(5.0) as u32 {
                    0 if !houses.is_empty() => {
                        town.world.remove_source(houses.remove(0).0).unwrap()
                    }
                    0 | 1 => {
                        let house = house(dice);
                        houses
                            .push((town.world.add_source(surface, house.clone()).unwrap(), house));
                    }
                    2 => town.world.unload_tiles(surface, range).unwrap(),
                    kind => {
                        let part = stored[kind as usize - 3].only_tiles(range);
                        town.world.load_tiles(surface, kind - 3, part).unwrap();
                    }
                }
            }
            if round == 9 {
                (0..).zip(&stored).for_each(|(kind, whole)| {
                    town.world.load_tiles(surface, kind, whole.clone()).unwrap()
                });
            }
            town.step();
            town = town.copy(0);
            town.settle();
            let sources = Vec::from_iter(
                [floor(SIDE)].into_iter().chain(houses.iter().map(|own| own.1.clone())),
            );
            let bake = Bake::new(&sources).settings(options.settings);
            for (kind, fresh) in
                (0..).zip(bake.run_sizes(&options.sizes, &Workers::none()).unwrap())
            {
                let mesh = town.world.uncarved_navmesh(surface, kind).unwrap();
                for range in (0..16).map(|id| tile(id % 4, id / 4)) {
                    let [own, fresh] = [&**mesh, &fresh].map(|mesh| mesh.only_tiles(range));
                    let is_unloaded = own.tile_count() == 0 && round < 9;
                    assert!(
                        is_unloaded || own.to_bytes() == fresh.to_bytes(),
                        "{seed}, {round}: {range:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn ground_that_sources_have_added_or_removed_stays_so_and_other_tiles_are_not_baked() {
    let raft = block(Vec3::new(16.0, -0.5, 48.0), Vec3::new(5.0, 0.5, 5.0), 0.0);
    let mut town = Town::unbaked(settings(|_| {}), &[floor(28.0)]);
    let (surface, raft) = (town.surface, town.world.add_source(town.surface, raft).unwrap());
    town.world.bake(surface, BakeOptions::default()).unwrap();
    let stored = town.mesh().clone();
    let pier = block(Vec3::new(50.0, -0.5, 14.0), Vec3::new(25.0, 0.5, 2.0), 0.0);
    town.world.add_source(surface, pier).unwrap();
    town.settle();
    town.world.unload_tiles(surface, TileRange::ALL).unwrap();
    town.settle();
    town.world.remove_source(raft).unwrap();
    town.settle();
    town.world.load_tiles(surface, 0, stored).unwrap();
    town.settle();
    assert!(town.has_ground(at(70.0, 14.0)) && !town.has_ground(at(16.0, 48.0)));

    // A part that no edit has touched is taken as it is, whatever it was baked from.
    let other: Arc<NavMesh> =
        Town::new(settings(|_| {}), 200.0).mesh().only_tiles(tile(4, 4)).into();
    town.world.load_tiles(surface, 0, other).unwrap();
    town.settle();
    assert!(town.has_ground(at(140.0, 140.0)));
}

#[test]
fn an_edit_of_a_source_brings_back_the_tiles_that_it_touches_and_no_others() {
    let mut town = Town::new(settings(|_| {}), 96.0);
    let (stored, surface) = (town.mesh().clone(), town.surface);
    town.world.unload_tiles(surface, TileRange::ALL).unwrap();
    town.world.rebuild(surface).unwrap();
    town.world.add_source(surface, block(at(48.0, 48.0), Vec3::splat(2.0), 0.0)).unwrap();
    town.settle();
    assert_eq!(town.mesh().tile_range(), Some(tile(1, 1)));
    town.world.unload_tiles(surface, tile(1, 1)).unwrap();
    town.world.load_tiles(surface, 0, stored.only_tiles(tile(0, 1))).unwrap();
    town.settle();
    assert_eq!(town.mesh().tile_range(), Some(tile(0, 1)));
}

//! A repaired field on a navmesh equals a new one, and its work follows the change.

use glam::Vec3;
use wayfold::bake::Obstacle;
use wayfold::flow::{FlowStatus, Goal, MeshField};
use wayfold::navmesh::{Link, TileRange};
use wayfold::world::Snapshot;
use wayfold::{ErrorKind, Workers};

use crate::edits::{Site, filters};
use crate::exact::seeds;
use crate::levels::*;
use crate::towns::{placed, spot, town};

/// Compares them in the middle and near a corner of every polygon. Returns the places with a way.
fn assert_same(repaired: &MeshField, fresh: &MeshField, site: &Site, case: &str) -> usize {
    assert!(repaired.goals().eq(fresh.goals()), "{case}");
    assert_eq!(repaired.is_complete(), fresh.is_complete(), "{case}");
    let mut ways = 0;
    for polygon in site.finder().mesh().polygons() {
        let corners = Vec::from_iter(polygon.vertices());
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        for place in [middle, corners[0].lerp(middle, 0.05)] {
            let sample = repaired.sample(place).unwrap();
            assert_eq!(sample, fresh.sample(place).unwrap(), "{case}, at {place}");
            ways += usize::from(sample.status == FlowStatus::Following);
        }
    }
    ways
}

#[test]
fn after_any_edits_a_repaired_field_equals_a_new_one() {
    let (mut ways, mut savings) = (0, 0);
    for seed in seeds(24) {
        let dice = &mut Dice::new(44 << 32 | seed);
        let side = 64.0;
        let sources = town(side, dice.pick(&[30, 90, 250]), dice);
        let mut site = Site::new(side, 32, dice.pick(&[0.0, 0.4]), sources);
        let mut options = options(dice.pick(&filters()));
        let points = Vec::from_iter((0..dice.pick(&[1, 1, 3])).map(|_| spot(side, dice)));
        let goal = Goal::points(&points).unwrap();
        let Ok(whole) = MeshField::new(site.finder(), &goal, &options) else { continue };
        let size = whole.expansions();
        options.expansion_budget = dice.pick(&[None, None, None, Some(size), Some(2 * size)]);
        let [mut field, mut last] =
            [(); 2].map(|()| MeshField::new(site.finder(), &goal, &options).unwrap());
        for edit in 0..16 {
            (0..dice.pick(&[1, 1, 3])).for_each(|_| site.edit(dice));
            if let Some((handle, link)) = site.links.first_mut().filter(|_| dice.chance(0.5)) {
                link.enabled = !link.enabled;
                site.world.set_link_enabled(*handle, link.enabled).unwrap();
            }
            let case = format!("seed {seed}, edit {edit}");
            let Ok(fresh) = MeshField::new(site.finder(), &goal, &options) else {
                assert_eq!(field.repaired(site.finder()).unwrap_err().kind(), ErrorKind::OffMesh);
                continue;
            };
            field = field.repaired(site.finder()).unwrap();
            ways += assert_same(&field, &fresh, &site, &case);
            savings += u64::from(2 * field.expansions() < fresh.expansions());
            // A snapshot's fields are built anew, and their repairs must take as many steps.
            let work = last.repaired(site.finder()).unwrap().expansions();
            assert_eq!(field.expansions(), work, "{case}");
            last = fresh;
        }
    }
    assert!(ways > 100_000 && savings > 4 * seeds(24).end, "{ways} ways, {savings} savings");
}

#[test]
fn a_repair_follows_a_goal_whose_building_is_sealed_and_opened_again() {
    let dice = &mut Dice::new(45);
    let mut sources = town(96.0, 40, dice);
    sources.drain(1..7);
    let (mut site, options) = (Site::new(96.0, 32, 0.4, sources), Default::default());
    let (surface, middle) = (site.surface, at(48.0, 48.0));
    let block = |half: Vec3, offset: Vec3| {
        Obstacle::cuboid(half).unwrap().with_transform(placed(middle + offset, 0.0)).unwrap()
    };
    site.world.add_obstacle(surface, block(Vec3::splat(2.0), Vec3::ZERO)).unwrap();
    let (along, across) = (Vec3::new(7.0, 1.0, 1.0), Vec3::new(1.0, 1.0, 7.0));
    for (half, offset) in [(along, at(0.0, 6.0)), (along, at(0.0, -6.0)), (across, at(6.0, 0.0))] {
        site.world.add_obstacle(surface, block(half, offset)).unwrap();
    }
    site.world.rebuild(surface).unwrap();
    let goal = Goal::point(middle).unwrap();
    let (mut field, mut gate) = (MeshField::new(site.finder(), &goal, &options).unwrap(), None);
    for turn in 0..4 {
        match gate.take() {
            Some(gate) => site.world.remove_obstacle(gate).unwrap(),
            None => gate = site.world.add_obstacle(surface, block(across, at(-6.0, 0.0))).ok(),
        }
        site.world.rebuild(surface).unwrap();
        field = field.repaired(site.finder()).unwrap();
        let fresh = MeshField::new(site.finder(), &goal, &options).unwrap();
        assert!(assert_same(&field, &fresh, &site, &format!("turn {turn}")) > 500);
        assert_eq!(field.goals().count(), 1 + usize::from(gate.is_some()));
    }
}

#[test]
fn the_work_of_a_repair_does_not_grow_with_the_town() {
    let [small, large] = [160.0, 480.0].map(|side: f32| {
        let dice = &mut Dice::new(46);
        let mut sources = town(480.0, 2300, dice);
        sources.drain(1..7);
        let (mut site, tiles) = (Site::new(480.0, 64, 0.4, sources), (side / 16.0) as i32);
        let (surface, goal) = (site.surface, Goal::point(at(140.0, 140.0)));
        for corner in [[tiles, 0], [0, tiles]] {
            site.world.unload_tiles(surface, TileRange::new(corner, [99, 99]).unwrap()).unwrap();
        }
        site.world.rebuild(surface).unwrap();
        let field = site.world.add_mesh_field(surface, 0, Default::default()).unwrap();
        site.world.start_field(field, &goal.unwrap()).unwrap();
        let settle = |site: &mut Site| {
            site.world.rebuild(surface).unwrap();
            while site.world.field_info(field).unwrap().is_outdated {
                site.world.step(0.0).unwrap();
            }
            site.world.field_info(field).unwrap().expansions
        };
        let (build, mut repairs) = (settle(&mut site), 0);
        // Every way that passes an edit changes with it, so both have as much ground behind theirs.
        for turn in 0..12 {
            let (world, place) = (&mut site.world, spot(60.0, dice));
            let shape = Obstacle::cuboid(Vec3::ONE).unwrap().with_transform(placed(place, 1.0));
            match turn % 3 {
                0 => {
                    _ = world
                        .add_link(surface, surface, Link::new(place, place + at(6.0, 6.0)))
                        .unwrap()
                }
                _ => _ = world.add_obstacle(surface, shape.unwrap()).unwrap(),
            }
            repairs += settle(&mut site);
        }
        let before = site.world.field_info(field);
        let bytes = site.world.snapshot().to_bytes();
        site.world.restore(&Snapshot::from_bytes(&bytes, &Workers::none()).unwrap());
        assert_eq!(site.world.field_info(field), before);
        [build, repairs / 12]
    });
    assert!(
        large[0] > 7 * small[0] && 10 * large[1] < 11 * small[1],
        "{large:?}, against {small:?}"
    );
    assert!(20 * large[1] < large[0], "{large:?}");
}

//! Work that is spread over steps.

use wayfold::bake::LinkSettings;
use wayfold::flow::{CostGrid, FlowSample, Footprint, Goal, GridFieldOptions};
use wayfold::navmesh::{Filter, TileRange};
use wayfold::path::PathOptions;
use wayfold::world::{BakeOptions, JobStatus, QueryOptions, SurfaceSettings, World, WorldSettings};
use wayfold::{Affine3A, ErrorKind, Vec3};

use crate::support::*;

fn town_of(settings: WorldSettings, side: f32, houses: usize) -> Town {
    let dice = &mut Dice::new(1);
    let sources: Vec<_> = (0..houses).map(|_| dice.house(side)).chain([floor(side)]).collect();
    Town::unbaked(settings, &sources)
}

#[test]
fn a_door_or_a_crate_lands_in_the_next_step_and_a_large_edit_takes_many() {
    let mut town = town_of(WorldSettings::default(), 192.0, 150);
    let surface = town.surface;
    town.world.bake(surface, BakeOptions::default()).unwrap();
    // Each lies on four tiles.
    town.add_crate(at(64.0, 64.0));
    assert_eq!(town.settle(), 1);
    town.world.add_source(surface, block(at(96.0, 96.0), Vec3::ONE, 0.0)).unwrap();
    assert_eq!(town.settle(), 1);

    let before = town.version();
    town.world.add_source(surface, block(at(96.0, 96.0), Vec3::new(90.0, 0.1, 90.0), 0.0)).unwrap();
    assert!(town.settle() >= 5);
    assert_eq!(town.version(), before + 1, "it takes effect all at once");

    let whole = town.world.uncarved_navmesh(surface, 0).unwrap().clone();
    let bytes = town.mesh().to_bytes();
    town.world.unload_tiles(surface, TileRange::ALL).unwrap();
    town.settle();
    assert_eq!(town.mesh().polygon_count(), 0);
    town.world.load_tiles(surface, 0, whole).unwrap();
    town.settle();
    assert!(town.mesh().to_bytes() == bytes);
}

#[test]
fn drifting_obstacles_land_in_the_same_steps_on_any_threads_and_after_a_snapshot() {
    let runs = [(0, false), (2, false), (0, true), (1, true)].map(|(threads, is_copied)| {
        let settings = settings(|own| {
            (own.worker_threads, own.lockstep_delay, own.work_budget) = (threads, Some(2), 150);
        });
        let (mut town, dice) = (Town::new(settings, 128.0), &mut Dice::new(2));
        let places = [(); 60].map(|()| dice.place(120.0));
        let crates = places.map(|place| town.add_crate(place));
        let step = |tick: usize| {
            for (handle, place) in crates.into_iter().zip(places) {
                let place = Affine3A::from_translation(place + at(0.1 * tick as f32, 0.0));
                town.world.move_obstacle(handle, place).unwrap();
            }
            town.step();
            if is_copied && tick % 7 == 3 {
                town = town.copy(threads);
            }
            (town.version(), town.world.state_hash())
        };
        (0..60).map(step).collect::<Vec<_>>()
    });
    assert!(runs.iter().all(|run| *run == runs[0]));
    let builds = runs[0][59].0 - 1;
    assert!((2..15).contains(&builds), "{builds} builds");
}

#[test]
fn a_long_bake_and_a_busy_door_on_another_surface_both_get_their_turns() {
    let mut town = Town::new(settings(|own| own.spread_jobs = true), 40.0);
    let other = town.world.add_surface(SurfaceSettings::default()).unwrap();
    town.world.add_source(other, floor(400.0)).unwrap();
    let bake = town.world.start_bake(other, BakeOptions::default()).unwrap();
    let mut steps = 0;
    while town.world.poll_job(bake) != Ok(JobStatus::Done) {
        let door = town.add_crate(at(9.0, 9.0));
        steps += town.settle();
        town.world.remove_obstacle(door).unwrap();
        steps += town.settle();
        assert_eq!(town.version(), 1 + steps as u64);
    }
    assert!((10..100).contains(&steps), "{steps} steps");
}

#[test]
fn a_spread_bake_reports_rising_progress_and_can_be_cancelled_in_any_step() {
    let mut options = BakeOptions::default();
    options.links = Some(LinkSettings::default());
    let start = || {
        let mut town =
            town_of(settings(|own| (own.spread_jobs, own.work_budget) = (true, 500)), 64.0, 25);
        let job = town.world.start_bake(town.surface, options.clone()).unwrap();
        (town, job)
    };
    let ((mut town, job), mut shares) = (start(), Vec::new());
    while let JobStatus::Running(share) = town.world.poll_job(job).unwrap() {
        shares.push(share);
        town.step();
    }
    assert!(shares.len() > 5 && shares[0] == 0.0 && shares.is_sorted(), "{shares:?}");
    let mut whole = town_of(WorldSettings::default(), 64.0, 25);
    whole.world.bake(whole.surface, options.clone()).unwrap();
    assert!(whole.mesh().to_bytes() == town.mesh().to_bytes());
    let length = |town: &Town| {
        town.world.find_path(at(1.0, 1.0), at(62.0, 62.0), &QueryOptions::default()).unwrap().length
    };
    assert_eq!(length(&town), length(&whole));

    for steps in 0..shares.len() {
        let (mut town, job) = start();
        (0..steps).for_each(|_| town.step());
        town.world.cancel_job(job).unwrap();
        town.step();
        assert_eq!((town.world.poll_job(job), town.version()), (Ok(JobStatus::Cancelled), 0));
    }
}

#[test]
fn repairs_of_fields_are_spread_and_give_what_they_would_at_once() {
    let [(slow, spread), (quick, at_once)] = [20, u32::MAX].map(|budget| {
        let mut town = town_of(settings(|own| own.work_budget = budget), 128.0, 80);
        let surface = town.surface;
        town.world.bake(surface, BakeOptions::default()).unwrap();
        let grid = CostGrid::from_navmesh(town.mesh(), 0.5, 0.0, &Filter::ALL).unwrap();
        let (world, goal) = (&mut town.world, Goal::point(at(2.0, 2.0)).unwrap());
        let grid = world.add_grid(Some(surface), grid).unwrap();
        let fields = [
            world.add_grid_field(grid, GridFieldOptions::default()).unwrap(),
            world.add_mesh_field(surface, 0, PathOptions::default()).unwrap(),
        ];
        fields.iter().for_each(|&field| _ = world.start_field(field, &goal).unwrap());
        town.step();
        town.world.stamp(grid, &Footprint::circle(at(7.0, 7.0), 3.0).unwrap()).unwrap();
        town.world.rebuild(surface).unwrap();
        let mut steps = 0;
        while fields.iter().any(|&field| town.world.field_info(field).unwrap().is_outdated) {
            town.step();
            steps += 1;
            if steps == 9 {
                town = town.copy(0);
            }
        }
        let dice = &mut Dice::new(5);
        let places = [(); 200].map(|()| dice.place(128.0));
        let samples = fields.map(|field| {
            let mut samples = [FlowSample::default(); 200];
            town.world.sample_field(field, &places, &mut samples).map(|()| samples).unwrap()
        });
        (steps, samples)
    });
    assert!(slow > 20 && quick == 1, "{slow} and {quick} steps");
    assert!(spread == at_once);
}

#[test]
fn a_budget_of_zero_is_refused() {
    let error = World::new(settings(|own| own.work_budget = 0)).unwrap_err();
    assert!(
        error.kind() == ErrorKind::InvalidArgument && error.to_string().contains("work_budget")
    );
}

//! A restored world does what the first one did.

use std::process::Command;

use wayfold::bake::{Obstacle, Source};
use wayfold::crowd::AgentSettings;
use wayfold::flow::{CostGrid, Goal, GridFieldOptions, GridLayout};
use wayfold::perception::Appearance;
use wayfold::world::{
    BakeOptions, JobStatus, Snapshot, SurfaceHandle, SurfaceSettings, World, WorldSettings,
};
use wayfold::{ErrorKind, Vec3, Workers};

use crate::scene::{Cast, LENGTH, Scene, at, empty_world};

const CROWD: usize = 24;

/// The hash, and what the game can read that is not in it.
fn observe(scene: &Scene) -> String {
    let world = &scene.world;
    let actions: Vec<_> =
        world.action_events().map(|own| (own.kind, own.handle, own.action.name)).collect();
    let fields: Vec<_> = scene.all("fields").into_iter().map(|own| world.field_info(own)).collect();
    let events = (world.events(), world.sense_events(), actions, world.sight_rays().len());
    let work =
        (world.statistics(), world.sense_statistics(), world.surface_info(scene.the("town")));
    format!("{} {:x} {events:?} {work:?} {fields:?}", world.tick(), world.state_hash())
}

struct Moment {
    snapshot: Snapshot,
    cast: Cast,
    seen: String,
}

/// Every tick of a run. Its world is gone by the time that they are used.
fn record(threads: usize) -> Vec<Moment> {
    let mut scene = Scene::new(threads, CROWD);
    let moment = |tick: u64| {
        if tick > 0 {
            scene.advance();
        }
        Moment { snapshot: scene.world.snapshot(), cast: scene.cast.clone(), seen: observe(&scene) }
    };
    (0..=LENGTH).map(moment).collect()
}

impl Scene {
    fn go_back(&mut self, snapshot: &Snapshot, cast: &Cast) {
        self.world.restore(snapshot);
        self.cast.clone_from(cast);
    }

    /// Replays up to `steps` ticks, each of which must look as it did.
    fn replay(&mut self, run: &[Moment], steps: u64) {
        let start = self.world.tick();
        for tick in start..=LENGTH.min(start + steps) {
            if tick > start {
                self.advance();
            }
            assert_eq!(observe(self), run[tick as usize].seen, "after a restore of tick {start}");
        }
    }
}

#[test]
fn a_world_that_is_rolled_back_in_every_tick_plays_as_one_that_never_was() {
    for threads in [1, 3] {
        let mut scene = Scene::new(threads, CROWD);
        let mut plain = Scene::new(1, CROWD);
        let mut ring: Vec<_> =
            (0..6).map(|_| (scene.world.snapshot(), scene.cast.clone())).collect();
        for tick in 1..=LENGTH {
            // A wrong guess of the next input, which must leave no trace.
            scene
                .world
                .add_obstacle(scene.the("town"), Obstacle::cylinder(3.0, 2.0).unwrap())
                .unwrap();
            scene.world.remove_agent(scene.the("climber")).unwrap();
            if tick.is_multiple_of(10) {
                scene.world.step(0.1).unwrap();
            }
            let (snapshot, cast) = &ring[tick.saturating_sub(1 + tick % 5) as usize % 6];
            scene.go_back(snapshot, cast);
            while scene.world.tick() < tick {
                scene.advance();
                let (snapshot, cast) = &mut ring[scene.world.tick() as usize % 6];
                scene.world.snapshot_into(snapshot);
                cast.clone_from(&scene.cast);
            }
            plain.advance();
            assert_eq!(scene.world.state_hash(), plain.world.state_hash(), "tick {tick}");
        }
    }
}

#[test]
fn every_tick_goes_on_alike_from_its_bytes_in_another_world() {
    let run = record(3);
    let mut scene = Scene { world: empty_world(2), cast: Cast::new() };
    for (tick, moment) in run.iter().enumerate() {
        let bytes = moment.snapshot.to_bytes();
        let read = Snapshot::from_bytes(&bytes, scene.world.workers()).unwrap();
        assert!(read.to_bytes() == bytes, "tick {tick} is written otherwise once it has been read");
        scene.go_back(&read, &moment.cast);
        scene.replay(&run, if tick % 50 == 0 { LENGTH } else { 5 });
        // Whatever a snapshot holds must be the same too, and not only what shows.
        let (now, then) = (scene.world.snapshot(), &run[scene.world.tick() as usize].snapshot);
        assert!(now.to_bytes() == then.to_bytes(), "the replay from tick {tick} has drifted");
    }
}

#[test]
fn a_snapshot_outlasts_its_world_and_the_jobs_that_were_cancelled_with_it() {
    let run = record(3);
    let mut scene = Scene { world: empty_world(1), cast: Cast::new() };
    for moment in run.iter().rev().step_by(7) {
        scene.go_back(&moment.snapshot, &moment.cast);
        scene.replay(&run, 8);
    }
}

/// It runs itself again as the new process.
#[test]
fn tick_300_restored_in_a_new_process_gives_the_same_hash_at_tick_600() {
    if let Ok(path) = std::env::var("WAYFOLD_TEST_SAVE") {
        let saved = std::fs::read(path).unwrap();
        let (bytes, cast): (Vec<u8>, Cast) = serde_json::from_slice(&saved).unwrap();
        let mut scene = Scene { world: empty_world(1), cast };
        scene.world.restore(&Snapshot::from_bytes(&bytes, &Workers::none()).unwrap());
        (300..LENGTH).for_each(|_| scene.advance());
        return println!("<{}>", observe(&scene));
    }
    // So that this world's handles are not those of the first world of a process.
    drop(empty_world(1));
    let mut scene = Scene::new(3, CROWD);
    (0..300).for_each(|_| scene.advance());
    assert!(matches!(scene.world.poll_job(scene.the("paths")), Ok(JobStatus::Running(_))));
    let path = format!("{}/tick-300-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let saved = (scene.world.snapshot().to_bytes(), &scene.cast);
    std::fs::write(&path, serde_json::to_vec(&saved).unwrap()).unwrap();
    (300..LENGTH).for_each(|_| scene.advance());

    let mut child = Command::new(std::env::current_exe().unwrap());
    let output = child.args(["tick_300", "--nocapture"]).env("WAYFOLD_TEST_SAVE", &path).output();
    std::fs::remove_file(path).unwrap();
    let output = output.unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains(&format!("<{}>", observe(&scene))), "{output:?}");
}

/// An open square, with a field on it and 50 agents.
fn square(side: u32, threads: usize) -> (World, SurfaceHandle) {
    let mut world = empty_world(threads);
    let surface = world.add_surface(SurfaceSettings::default()).unwrap();
    let cells = (side * side) as usize;
    world.add_source(surface, Source::grid(side, side, 1.0, &vec![0; cells]).unwrap()).unwrap();
    world.bake(surface, BakeOptions::default()).unwrap();
    let layout = GridLayout { origin: Vec3::ZERO, cell_size: 1.0, width: side, height: side };
    let grid = world.add_grid(Some(surface), CostGrid::new(layout, &vec![1; cells]).unwrap());
    let field = world.add_grid_field(grid.unwrap(), GridFieldOptions::default()).unwrap();
    let job = world.start_field(field, &Goal::point(at(5.0, 20.0)).unwrap()).unwrap();
    world.wait_for_job(job).unwrap();
    let places: Vec<Vec3> = (0..50).map(|index| at(2.0 + index as f32 / 2.0, 3.0)).collect();
    let agents = world.add_agents(surface, &places, AgentSettings::default()).unwrap();
    world.set_fields(&agents, field).unwrap();
    world.step(0.1).unwrap();
    (world, surface)
}

#[test]
fn the_size_of_the_level_adds_nothing_to_a_snapshot_and_a_rollback_allocates_nothing() {
    let [small, large] = [32, 256].map(|side| {
        let (mut world, _) = square(side, 1);
        let fresh = allocation_counter::measure(|| drop(world.snapshot()));
        let mut snapshot = world.snapshot();
        world.step(0.1).unwrap();
        let again = allocation_counter::measure(|| {
            world.restore(&snapshot);
            world.snapshot_into(&mut snapshot);
        });
        assert_eq!(again.count_total, 0);
        fresh.bytes_total
    });
    assert_eq!(small, large);
}

#[test]
fn handles_are_valid_after_a_restore_exactly_if_they_were_at_the_snapshot() {
    let (mut world, surface) = square(32, 1);
    let (first, before) = (world.agents().next().unwrap(), world.snapshot());
    world.remove_agent(first).unwrap();
    let later = world.add_agent(surface, at(9.0, 9.0), AgentSettings::default()).unwrap();
    world.restore(&before);
    assert!(world.agent(first).is_ok());
    assert_eq!(world.agent(later).unwrap_err().kind(), ErrorKind::InvalidHandle);

    let (mut other, its_surface) = square(32, 2);
    other.restore(&Snapshot::from_bytes(&before.to_bytes(), &Workers::none()).unwrap());
    assert_eq!(other.agent(first), world.agent(first));
    assert_eq!(other.agent(later), world.agent(later));
    assert_eq!(other.surface_info(its_surface).unwrap_err().kind(), ErrorKind::InvalidHandle);
    assert_eq!(other.workers().count(), 1);
}

#[test]
fn outside_lockstep_a_job_of_a_snapshot_takes_effect_in_each_world_that_restores_it() {
    let (mut world, surface) = square(64, 3);
    let job = world.start_bake(surface, BakeOptions::default()).unwrap();
    let running = world.snapshot();
    // Dropping a snapshot must not cancel the world's job.
    drop(world.snapshot());
    let mut other = World::new(WorldSettings::default()).unwrap();
    other.restore(&running);
    world.cancel_job(job).unwrap();
    world.restore(&running);
    for world in [&mut world, &mut other] {
        assert_eq!(world.surface_info(surface).unwrap().version, 1);
        assert_eq!(world.wait_for_job(job), Ok(()));
        assert_eq!(world.surface_info(surface).unwrap().version, 2);
    }
}

#[test]
fn rubbish_in_the_unused_samples_of_a_target_does_not_spoil_a_snapshot() {
    let (mut world, mut appearance) = (empty_world(1), Appearance::default());
    (appearance.samples[5].x, appearance.samples[7].y) = (f32::NAN, f32::MAX);
    let targets = [appearance, Appearance::default()].map(|it| world.add_target(Vec3::ZERO, it));
    world.set_appearance(*targets[1].as_ref().unwrap(), appearance).unwrap();
    world.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes(), &Workers::none()).unwrap());
    for target in targets {
        assert_eq!(world.target(target.unwrap()).unwrap().appearance, Appearance::default());
    }
}

#[test]
fn a_rollback_over_a_build_does_not_build_again() {
    let (mut world, surface) = square(32, 1);
    let job = world.start_bake(surface, BakeOptions::default()).unwrap();
    let running = world.snapshot();
    let [first, second] = [(); 2].map(|()| {
        world.restore(&running);
        world.wait_for_job(job).unwrap();
        world.uncarved_navmesh(surface, 0).unwrap().clone()
    });
    assert!(std::sync::Arc::ptr_eq(&first, &second));
}

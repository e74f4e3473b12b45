//! Fields in a world: jobs, automatic repairs and moving surfaces.

use wayfold::flow::{FlowSample, FlowStatus, Goal};
use wayfold::geometry::Pose;
use wayfold::world::{FieldHandle, GridHandle, JobStatus, SurfaceSettings, World, WorldSettings};
use wayfold::{ErrorKind, Quat, Vec3};

use crate::support::*;

fn scene(worker_threads: usize, lockstep_delay: Option<u32>) -> (World, GridHandle, FieldHandle) {
    let mut settings = WorldSettings::default();
    (settings.worker_threads, settings.lockstep_delay) = (worker_threads, lockstep_delay);
    let mut world = World::new(settings).unwrap();
    let grid = world.add_grid(None, open(100, 100)).unwrap();
    let field = world.add_grid_field(grid, options(0.0, None)).unwrap();
    (world, grid, field)
}

fn sample(world: &World, field: FieldHandle, position: Vec3) -> FlowSample {
    let mut samples = [FlowSample::default()];
    world.sample_field(field, &[position], &mut samples).unwrap();
    samples[0]
}

fn start(world: &mut World, field: FieldHandle, x: f32) -> wayfold::world::JobHandle {
    world.start_field(field, &Goal::point(at(x, 50.5)).unwrap()).unwrap()
}

#[test]
fn the_old_field_serves_until_the_new_one_is_published_on_its_step() {
    for threads in [0, 2] {
        let (mut world, grid, field) = scene(threads, Some(3));
        let cost = |world: &World| sample(world, field, at(10.5, 50.5)).cost;
        start(&mut world, field, 90.5);
        // The job has its snapshot, so this stamp needs a repair after it.
        world.stamp(grid, &block([40.0, 30.0, 45.0, 70.0])).unwrap();
        assert_eq!(sample(&world, field, at(10.5, 50.5)).status, FlowStatus::NotReady);
        let costs = [0; 8].map(|_| world.step(0.1).map(|()| cost(&world).round()).unwrap());
        assert_eq!(costs, [f32::INFINITY, f32::INFINITY, 80.0, 80.0, 80.0, 80.0, 97.0, 97.0]);
        assert!(!world.field_info(field).unwrap().is_outdated);
    }
}

#[test]
fn a_goal_that_moves_every_step_still_gets_its_fields_and_ends_with_the_last() {
    let (mut world, _, field) = scene(1, Some(5));
    for step in 0..40 {
        let job = start(&mut world, field, step as f32 + 0.5);
        world.release_job(job).unwrap();
        world.step(0.1).unwrap();
    }
    assert!(world.field_info(field).unwrap().version >= 7);
    (0..5).for_each(|_| world.step(0.1).unwrap());
    assert_eq!(world.field_goals(field).unwrap(), [at(39.5, 50.5)]);

    let [older, newer] = [1.5, 2.5].map(|x| start(&mut world, field, x));
    world.wait_for_job(newer).unwrap();
    assert_eq!(
        (world.poll_job(older), world.field_goals(field).unwrap()),
        (Ok(JobStatus::Cancelled), vec![at(2.5, 50.5)])
    );
}

#[test]
fn a_build_that_is_cancelled_refused_or_failed_leaves_the_previous_field() {
    let (mut world, grid, field) = scene(1, None);
    let job = start(&mut world, field, 90.5);
    world.wait_for_job(job).unwrap();
    let before = sample(&world, field, at(10.0, 10.0));

    let job = start(&mut world, field, 5.5);
    world.cancel_job(job).unwrap();
    assert_refused(
        world.start_field(field, &Goal::point(at(-5.0, 0.0)).unwrap()),
        "outside the grid",
    );
    let flood = world.stamp(grid, &block([0.0, 0.0, 100.0, 100.0])).unwrap();
    let job = start(&mut world, field, 5.5);
    assert_refused(world.wait_for_job(job), "no open cell");
    let job = world.start_repair(field).unwrap();
    assert_refused(world.wait_for_job(job), "no open cell");
    world.step(0.1).unwrap();
    let info = world.field_info(field).unwrap();
    assert!(info.version == 1 && info.is_outdated && info.failure.is_some());
    assert_eq!(sample(&world, field, at(10.0, 10.0)), before);

    world.unstamp(flood).unwrap();
    while world.field_info(field).unwrap().is_outdated {
        world.step(0.1).unwrap();
    }
    assert_eq!(
        (world.field_info(field).unwrap().failure, sample(&world, field, at(10.0, 10.0))),
        (None, before)
    );
}

#[test]
fn a_budget_holds_inside_the_job() {
    let (mut world, grid, _) = scene(1, None);
    let field = world.add_grid_field(grid, options(0.0, Some(500))).unwrap();
    let job = start(&mut world, field, 50.5);
    world.wait_for_job(job).unwrap();
    let info = world.field_info(field).unwrap();
    assert!(!info.is_complete && (400..=500).contains(&info.expansions), "{info:?}");
    assert_eq!(
        [55.0, 90.0].map(|x| sample(&world, field, at(x, 50.0)).status),
        [FlowStatus::Following, FlowStatus::BudgetExhausted]
    );
}

#[test]
fn a_grid_moves_with_its_surface_and_goes_with_it_in_the_middle_of_a_job() {
    let (mut world, ..) = scene(1, None);
    let (surface, pose) = (
        world.add_surface(SurfaceSettings::default()).unwrap(),
        Pose::new(Vec3::new(500.0, 20.0, -300.0), Quat::from_rotation_y(0.5)).unwrap(),
    );
    let grid = world.add_grid(Some(surface), open(100, 100)).unwrap();
    let field = world.add_grid_field(grid, options(0.0, None)).unwrap();
    let tower = world.stamp(grid, &block([40.0, 30.0, 45.0, 70.0])).unwrap();
    let job = start(&mut world, field, 90.5);
    world.wait_for_job(job).unwrap();
    let still = sample(&world, field, at(10.5, 45.5));
    world.set_surface_pose(surface, pose).unwrap();
    let moved = sample(&world, field, pose.to_world(at(10.5, 45.5)));
    assert!(
        moved.cost == still.cost
            && moved.direction.distance(pose.rotation() * still.direction) < 1e-4
    );

    let job = world.start_field(field, &Goal::footprint(world.footprint(tower).unwrap())).unwrap();
    world.remove_surface(surface).unwrap();
    assert_eq!(world.poll_job(job), Ok(JobStatus::Cancelled));
    let errors =
        [world.field_info(field).err(), world.unstamp(tower).err(), world.cost_grid(grid).err()];
    assert_eq!(errors.map(|error| error.unwrap().kind()), [ErrorKind::InvalidHandle; 3]);
}

#[test]
fn a_batch_is_the_same_on_any_threads_and_does_not_allocate() {
    let dice = &mut Dice::new(9);
    let positions: Vec<Vec3> = (0..5000).map(|_| dice.point(layout(110, 110))).collect();
    let [alone, shared] = [0, 3].map(|threads| {
        let (mut world, grid, field) = scene(threads, None);
        world.stamp(grid, &block([40.0, 30.0, 45.0, 70.0])).unwrap();
        let job = start(&mut world, field, 90.5);
        world.wait_for_job(job).unwrap();
        let mut samples = vec![FlowSample::default(); positions.len()];
        let usage = allocation_counter::measure(|| {
            world.sample_field(field, &positions, &mut samples).unwrap()
        });
        assert!(threads > 0 || usage.count_total == 0);
        samples
    });
    assert_eq!(alone, shared);
}

#[test]
fn worlds_with_other_stamps_or_goals_have_other_hashes() {
    let hash = |left: f32, goal: f32| {
        let (mut world, grid, field) = scene(0, None);
        world.stamp(grid, &block([left, 30.0, 45.0, 70.0])).unwrap();
        start(&mut world, field, goal);
        world.step(0.1).map(|()| world.state_hash()).unwrap()
    };
    assert!(
        hash(40.0, 5.0) == hash(40.0, 5.0)
            && hash(40.0, 5.0) != hash(41.0, 5.0)
            && hash(40.0, 5.0) != hash(40.0, 6.0)
    );
}

//! Requests that come faster than builds.

use std::sync::Arc;

use wayfold::navmesh::TileRange;
use wayfold::world::{BakeOptions, JobStatus, WorldSettings};
use wayfold::{ErrorKind, Vec3};

use crate::support::*;

fn lockstep(threads: usize) -> WorldSettings {
    settings(|own| (own.worker_threads, own.lockstep_delay) = (threads, Some(4)))
}

fn with_radius(radius: f32) -> BakeOptions {
    let mut options = BakeOptions::default();
    options.sizes[0].radius = radius;
    options
}

#[test]
fn a_request_in_every_step_starves_none() {
    let spread = settings(|own| (own.spread_jobs, own.work_budget) = (true, 600));
    for (settings, bakes) in
        [(lockstep(0), true), (lockstep(2), false), (spread, true), (spread, false)]
    {
        let (mut town, mut jobs) = (Town::new(settings, 64.0), Vec::new());
        let place =
            |index: usize| at(4.0 + (index % 8) as f32 * 7.0, 4.0 + (index / 8) as f32 * 7.0);
        for index in 0..60 {
            town.world.add_source(town.surface, block(place(index), Vec3::ONE, 0.0)).unwrap();
            jobs.push(match bakes {
                true => town.world.start_bake(town.surface, BakeOptions::default()).unwrap(),
                false => town.world.start_rebuild(town.surface).unwrap(),
            });
            town.step();
            if index == 30 {
                town = town.copy(settings.worker_threads);
            }
            for (index, &job) in jobs.iter().enumerate() {
                match town.world.poll_job(job).unwrap() {
                    JobStatus::Running(_) => {}
                    status => assert!(status == JobStatus::Done && !town.has_ground(place(index))),
                }
            }
        }
        assert!((4..=50).contains(&town.version()), "{} builds", town.version());
        town.world.wait_for_job(jobs[59]).unwrap();
        assert!(jobs.iter().all(|&job| town.world.poll_job(job) == Ok(JobStatus::Done)));
        assert!((0..60).all(|index| !town.has_ground(place(index))));
    }
}

#[test]
fn the_newest_bake_that_is_not_cancelled_wins_and_no_edit_is_lost() {
    // Any of four requests may be cancelled, before or after the first has landed.
    for (cancelled, steps) in (0..16).flat_map(|set| [(set, 0), (set, 5)]) {
        let (mut town, radii) = (Town::new(lockstep(0), 40.0), [0.25, 0.75, 1.0, 0.0]);
        let place = |index: usize| at(5.0 + 8.0 * index as f32, 20.0);
        let jobs = [0, 1, 2, 3].map(|index| {
            town.add_crate(place(index));
            match index {
                3 => town.world.start_rebuild(town.surface).unwrap(),
                _ => town.world.start_bake(town.surface, with_radius(radii[index])).unwrap(),
            }
        });
        (0..steps).for_each(|_| town.step());
        let is_kept = |index: usize| cancelled >> index & 1 == 0 || (index == 0 && steps > 0);
        for index in [2, 0, 3, 1].into_iter().filter(|index| cancelled >> index & 1 != 0) {
            town.world.cancel_job(jobs[index]).unwrap();
            town = town.copy(0);
        }
        town.settle();
        let radius = (0..3).rfind(|&index| is_kept(index)).map_or(0.5, |index| radii[index]);
        assert_eq!(town.mesh().agent_radius(), radius, "{cancelled:04b} after {steps} steps");
        for (index, job) in jobs.into_iter().enumerate() {
            let status = if is_kept(index) { JobStatus::Done } else { JobStatus::Cancelled };
            assert_eq!(town.world.poll_job(job), Ok(status));
            assert!(!town.has_ground(place(index)));
        }
    }
}

#[test]
fn a_failure_ends_the_requests_that_were_merged_and_not_those_behind() {
    let mut town = Town::new(lockstep(1), 40.0);
    let (world, surface) = (&mut town.world, town.surface);
    let [first, merged, failing] =
        [0.25, 0.75, 30.0].map(|radius| world.start_bake(surface, with_radius(radius)).unwrap());
    world.wait_for_job(first).unwrap();
    let behind = world.start_bake(surface, with_radius(1.0)).unwrap();
    world.wait_for_job(behind).unwrap();
    for job in [merged, failing] {
        assert_eq!(world.wait_for_job(job).unwrap_err().kind(), ErrorKind::EmptyBake);
    }
    assert_eq!((town.mesh().agent_radius(), town.version()), (1.0, 3));
}

#[test]
fn tiles_that_are_unloaded_after_a_waiting_request_stay_unloaded() {
    let mut town = Town::new(lockstep(0), 64.0);
    let (whole, surface) = (Arc::clone(town.mesh()), town.surface);
    town.world.start_rebuild(surface).unwrap();
    town.world.unload_tiles(surface, TileRange::new([0, 0], [0, 0]).unwrap()).unwrap();
    town.world.start_set_navmeshes(surface, vec![whole], None).unwrap();
    town.world.unload_tiles(surface, TileRange::new([1, 1], [1, 1]).unwrap()).unwrap();
    town.settle();
    assert!(town.has_ground(at(9.0, 9.0)) && !town.has_ground(at(50.0, 50.0)));
}

#[test]
fn with_no_workers_a_job_is_done_in_the_call_that_starts_it() {
    let mut town = Town::new(settings(|own| own.work_budget = 1), 64.0);
    town.add_crate(at(9.0, 9.0));
    town.step();
    assert!(town.has_ground(at(9.0, 9.0)), "an automatic rebuild is under way");
    town.world.start_bake(town.surface, with_radius(1.0)).unwrap();
    town.world.start_bake(town.surface, with_radius(0.25)).unwrap();
    town.step();
    assert!(town.mesh().agent_radius() == 0.25 && !town.has_ground(at(9.0, 9.0)));
}

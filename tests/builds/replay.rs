//! Rolling back over an edit.

use std::sync::Arc;

use wayfold::flow::Goal;
use wayfold::path::PathOptions;
use wayfold::{Affine3A, Vec3};

use crate::support::*;

#[test]
fn a_replay_uses_the_finished_navmesh_and_field_again_and_keeps_its_hashes() {
    for (threads, budget) in [(0, 2000), (0, 100), (2, 100)] {
        let settings = settings(|own| {
            (own.worker_threads, own.lockstep_delay, own.work_budget) = (threads, Some(1), budget);
        });
        let mut town = Town::new(settings, 64.0);
        let field = town.world.add_mesh_field(town.surface, 0, PathOptions::default()).unwrap();
        let job = town.world.start_field(field, &Goal::point(at(3.0, 3.0)).unwrap()).unwrap();
        town.world.wait_for_job(job).unwrap();
        let start = town.world.snapshot();
        let mut play = |x: f32, steps: usize| {
            town.world.restore(&start);
            town.world.add_source(town.surface, block(at(x, 20.0), Vec3::ONE, 0.0)).unwrap();
            let step = |tick: usize| {
                if tick == 1 {
                    town.add_crate(at(40.0, 40.0));
                }
                town.step();
                town.world.state_hash()
            };
            let hashes: Vec<u64> = (0..steps).map(step).collect();
            (
                hashes,
                town.mesh().clone(),
                std::ptr::from_ref(town.world.field(field).unwrap().unwrap()),
            )
        };
        // It is rolled back while its build is still running.
        let early = play(20.0, 1).0;
        let (first, again, other) = (play(20.0, 30), play(20.0, 30), play(21.0, 30));
        assert!(first.0 == again.0 && first.0[..1] == early);
        assert!(Arc::ptr_eq(&first.1, &again.1) && first.2 == again.2);
        assert!(other.1.to_bytes() != first.1.to_bytes() && other.0 != first.0);
    }
}

#[test]
fn old_navmeshes_are_kept_only_for_a_while_and_only_if_there_is_a_snapshot() {
    for (has_snapshot, most) in [(false, 1), (true, 40)] {
        let mut town = Town::new(settings(|_| {}), 40.0);
        let _snapshot = has_snapshot.then(|| town.world.snapshot());
        let cart = town.add_crate(at(5.0, 5.0));
        let drive = |tick: usize| {
            let place = Affine3A::from_translation(at(5.0 + 0.25 * tick as f32, 9.0));
            town.world.move_obstacle(cart, place).unwrap();
            town.step();
            Arc::downgrade(town.mesh())
        };
        let meshes: Vec<_> = (0..100).map(drive).collect();
        let kept = || meshes.iter().filter(|mesh| mesh.strong_count() > 0).count();
        assert!(kept() <= most, "{} are kept", kept());
        (0..200).for_each(|_| town.step());
        assert_eq!(kept(), 1);
    }
}

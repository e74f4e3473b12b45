//! Edits, jobs, and what they do to agents under way.

use std::sync::Arc;

use wayfold::bake::Obstacle;
use wayfold::crowd::AgentStatus;
use wayfold::navmesh::{NavMesh, TileRange};
use wayfold::path::PathStatus;
use wayfold::world::{BakeOptions, JobStatus, QueryOptions, SurfaceSettings, World, WorldSettings};
use wayfold::{Affine3A, ErrorKind, Random, Vec3};

use crate::stage::{Stage, at, cuboid, rectangle, settings, threads};

fn ground(side: f32) -> wayfold::bake::Source {
    cuboid(Vec3::new(0.0, -1.0, 0.0), at(side, side))
}

fn crate_at(place: Vec3, half_side: f32) -> Obstacle {
    Obstacle::cuboid(Vec3::splat(half_side))
        .unwrap()
        .with_transform(Affine3A::from_translation(place))
        .unwrap()
}

fn bytes(stage: &Stage) -> Vec<u8> {
    stage.world.pathfinder(stage.surface, 0).unwrap().mesh().to_bytes()
}

fn length(stage: &Stage) -> f32 {
    stage.world.find_path(at(2.0, 20.0), at(38.0, 20.0), &QueryOptions::default()).unwrap().length
}

#[test]
fn a_tower_rebuilds_four_tiles_in_the_background_and_spares_other_walkers() {
    let mut stage = Stage::with(vec![ground(512.0)], threads(1), BakeOptions::default());
    stage.time_step = 0.1;
    let original = bytes(&stage);
    let agents: Vec<_> = (0..500)
        .map(|index| 6.0 + index as f32)
        .map(|z| stage.send(at(200.0 - z % 7.0 * 3.0, z), at(330.0, z)))
        .collect();
    stage.run(1.0);
    let tower = cuboid(at(254.0, 254.0), Vec3::new(258.0, 6.0, 258.0));
    let mut source = None;
    for expected in [bytes(&Stage::new(vec![ground(512.0), tower.clone()])), original] {
        match source.take() {
            None => source = Some(stage.world.add_source(stage.surface, tower.clone()).unwrap()),
            Some(source) => stage.world.remove_source(source).unwrap(),
        }
        let (before, searches) = (bytes(&stage), stage.searches);
        let paths = |stage: &Stage| {
            agents.iter().map(|&agent| stage.world.agent_path(agent).unwrap()).collect::<Vec<_>>()
        };
        let old_paths = paths(&stage);
        let job = stage.world.start_rebuild(stage.surface).unwrap();
        assert!(bytes(&stage) == before, "queries use the old mesh meanwhile");
        stage.world.wait_for_job(job).unwrap();
        assert!(bytes(&stage) == expected);
        assert_eq!(stage.world.surface_info(stage.surface).unwrap().tiles_rebuilt, 4);
        for (old, new) in
            old_paths.iter().zip(paths(&stage)).filter(|(old, _)| (old[0].z - 256.0).abs() > 34.0)
        {
            assert_eq!(*old, new);
        }
        stage.run(1.0);
        assert!(
            (1..=70).contains(&(stage.searches - searches)),
            "{} searches",
            stage.searches - searches
        );
        assert!(agents.iter().all(|&agent| stage.state(agent).velocity.x > 3.0));
    }
}

#[test]
fn an_agent_goes_round_an_obstacle_that_appears_and_walks_out_of_one_that_lands_on_it() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 40.0, 40.0]], &[]);
    let (walker, buried) =
        (stage.send(at(2.0, 20.0), at(38.0, 20.0)), stage.send(at(20.0, 22.0), at(20.0, 22.0)));
    stage.run(1.0);
    stage.world.add_obstacle(stage.surface, crate_at(at(20.0, 20.0), 4.0)).unwrap();
    stage.run(1.0);
    stage.all_arrive_within(12.0);
    assert!(
        stage
            .trail(walker)
            .iter()
            .all(|state| (state.position - at(20.0, 20.0)).abs().max_element() > 4.3)
    );
    assert!(stage.position(buried).distance(at(20.0, 24.5)) < 0.6);
    assert!(
        stage
            .trail(buried)
            .windows(2)
            .all(|pair| pair[0].position.distance(pair[1].position) < 0.06)
    );
}

#[test]
fn a_gate_that_opens_wakes_those_that_it_held_up() {
    let mut stage = Stage::flat(&[[0.0, 18.0, 40.0, 22.0]], &[]);
    let gate = stage.world.add_obstacle(stage.surface, crate_at(at(20.0, 20.0), 2.0)).unwrap();
    let agent = stage.send(at(2.0, 20.0), at(38.0, 20.0));
    stage.run(8.0);
    assert_eq!(stage.status(agent), AgentStatus::NoPath);
    stage
        .world
        .move_obstacle(gate, Affine3A::from_translation(Vec3::new(20.0, 5.0, 20.0)))
        .unwrap();
    stage.all_arrive_within(8.0);
}

#[test]
fn a_cancelled_rebuild_changes_nothing_and_loses_no_edit() {
    for workers in [0, 2] {
        let mut stage = Stage::with(vec![ground(40.0)], threads(workers), BakeOptions::default());
        let wall = stage
            .world
            .add_source(stage.surface, cuboid(at(19.0, 10.0), Vec3::new(21.0, 3.0, 30.0)))
            .unwrap();
        let job = stage.world.start_rebuild(stage.surface).unwrap();
        stage.world.cancel_job(job).unwrap();
        assert_eq!(stage.world.poll_job(job), Ok(JobStatus::Cancelled));
        assert_eq!(stage.world.wait_for_job(job).unwrap_err().kind(), ErrorKind::Cancelled);
        assert!(
            length(&stage) == 36.0 && stage.world.surface_info(stage.surface).unwrap().is_outdated
        );

        let superseded = stage.world.start_rebuild(stage.surface).unwrap();
        stage.world.rebuild(stage.surface).unwrap();
        assert_eq!(stage.world.poll_job(superseded), Ok(JobStatus::Cancelled));
        assert!(
            length(&stage) > 41.0 && !stage.world.surface_info(stage.surface).unwrap().is_outdated
        );
        stage
            .world
            .move_source(wall, Affine3A::from_translation(Vec3::new(35.0, 1.5, 35.0)))
            .unwrap();
        stage.run_until(1e6, |stage| !stage.world.surface_info(stage.surface).unwrap().is_outdated);
        assert_eq!(length(&stage), 36.0);
        stage.world.release_job(job).unwrap();
        assert_eq!(stage.world.poll_job(job).unwrap_err().kind(), ErrorKind::InvalidHandle);
    }
}

#[test]
fn a_failed_bake_keeps_the_old_mesh_and_a_failed_rebuild_waits_for_the_next_edit() {
    let mut stage = Stage::new(vec![ground(40.0)]);
    let mut options = BakeOptions::default();
    options.sizes[0].radius = 30.0;
    assert_eq!(stage.world.bake(stage.surface, options).unwrap_err().kind(), ErrorKind::EmptyBake);
    let flat = stage.world.add_source(stage.surface, rectangle([0.0, 0.0, 5.0, 5.0])).unwrap();
    stage.run(0.1);
    let info = stage.world.surface_info(stage.surface).unwrap();
    assert!(info.failure.is_some() && info.version == 1 && length(&stage) == 36.0);
    stage.world.remove_source(flat).unwrap();
    stage.run(0.1);
    let info = stage.world.surface_info(stage.surface).unwrap();
    assert!(info.failure.is_none() && info.version == 2 && !info.is_outdated);
}

#[test]
fn a_loaded_navmesh_can_be_carved_with_no_sources() {
    let saved = bytes(&Stage::new(vec![ground(40.0)]));
    let mut world = World::new(WorldSettings::default()).unwrap();
    let surface = world.add_surface(SurfaceSettings::default()).unwrap();
    assert_eq!(
        world.find_path(Vec3::ZERO, Vec3::X, &QueryOptions::default()).unwrap_err().kind(),
        ErrorKind::NotBaked
    );
    world.add_obstacle(surface, crate_at(at(20.0, 20.0), 5.0)).unwrap();
    world
        .set_navmeshes(surface, vec![Arc::new(NavMesh::from_bytes(&saved).unwrap())], None)
        .unwrap();
    assert!(
        world
            .raycast(at(2.0, 20.0), at(38.0, 20.0), &QueryOptions::default())
            .unwrap()
            .unwrap()
            .position
            .distance(at(14.5, 20.0))
            < 0.01
    );
    assert!(world.uncarved_navmesh(surface, 0).unwrap().to_bytes() == saved);
}

#[test]
fn path_jobs_batches_and_single_queries_agree_and_obey_a_budget() {
    let walls: Vec<_> = (0..12)
        .map(|index| (4.0 + 4.0 * index as f32, (index % 2) as f32 * 3.0))
        .map(|(x, z)| cuboid(at(x, z), Vec3::new(x + 1.0, 3.0, z + 57.0)))
        .collect();
    let mut stage =
        Stage::with([walls, vec![ground(60.0)]].concat(), threads(2), BakeOptions::default());
    let pairs: Vec<[Vec3; 2]> =
        (0..50).map(|index| [at(1.0, 1.0 + index as f32), at(58.0, 30.0)]).collect();
    for (budget, status) in [(None, PathStatus::Complete), (Some(25), PathStatus::BudgetExhausted)]
    {
        let mut query = QueryOptions::default();
        query.path.expansion_budget = budget;
        let singles: Vec<_> = pairs
            .iter()
            .map(|pair| stage.world.find_path(pair[0], pair[1], &query).unwrap())
            .collect();
        assert!(
            singles
                .iter()
                .all(|path| path.status == status && path.expansions <= budget.unwrap_or(u32::MAX))
        );
        let job = stage.world.start_paths(&pairs, &query).unwrap();
        stage.world.wait_for_job(job).unwrap();
        assert!(
            stage.world.job_paths(job).unwrap() == singles
                && stage.world.find_paths(&pairs, &query).unwrap() == singles
        );
    }
}

#[test]
fn in_lockstep_edits_and_agents_give_one_hash_on_any_number_of_threads() {
    let hashes = [0, 1, 7].map(|workers| {
        let mut settings = threads(workers);
        settings.lockstep_delay = Some(3);
        let mut stage = Stage::with(vec![ground(80.0)], settings, BakeOptions::default());
        stage.time_step = 1.0 / 20.0;
        let mut random = Random::new(3);
        let mut place = || {
            at(
                2.0 + 76.0 * random.next_fraction() as f32,
                2.0 + 76.0 * random.next_fraction() as f32,
            )
        };
        (0..400).for_each(|_| _ = stage.send(place(), place()));
        let cart = stage.world.add_obstacle(stage.surface, crate_at(place(), 3.0)).unwrap();
        for _ in 0..12 {
            let corner = place();
            stage.world.add_source(stage.surface, cuboid(corner, corner + 4.0)).unwrap();
            stage.world.move_obstacle(cart, Affine3A::from_translation(place())).unwrap();
            let version = stage.world.surface_info(stage.surface).unwrap().version;
            let published: Vec<u64> = (0..20)
                .map(|_| {
                    stage.step();
                    stage.world.surface_info(stage.surface).unwrap().version - version
                })
                .collect();
            assert_eq!(published[..5], [0, 0, 0, 1, 1]);
        }
        stage.world.state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn a_world_or_a_surface_can_go_in_the_middle_of_a_bake() {
    let mut world = World::new(threads(2)).unwrap();
    let jobs = [0, 1].map(|_| {
        let surface = world.add_surface(SurfaceSettings::default()).unwrap();
        world.add_source(surface, ground(3000.0)).unwrap();
        (surface, world.start_bake(surface, BakeOptions::default()).unwrap())
    });
    world.remove_surface(jobs[0].0).unwrap();
    assert_eq!(world.poll_job(jobs[0].1), Ok(JobStatus::Cancelled));
    assert!(matches!(world.poll_job(jobs[1].1), Ok(JobStatus::Running(_))));
}

#[test]
fn a_rebuild_does_the_work_of_a_bake_that_it_replaces_and_drops_tiles_that_no_longer_fit() {
    let mut two_sizes = BakeOptions::default();
    two_sizes.sizes.push(two_sizes.sizes[0]);
    for replaced in [false, true] {
        let mut stage =
            Stage::with(vec![ground(40.0)], WorldSettings::default(), two_sizes.clone());
        let (world, surface) = (&mut stage.world, stage.surface);
        let job = world.start_bake(surface, BakeOptions::default()).unwrap();
        world.load_tiles(surface, 1, world.uncarved_navmesh(surface, 1).unwrap().clone()).unwrap();
        if replaced { world.release_job(job) } else { world.wait_for_job(job) }.unwrap();
        world.add_obstacle(surface, crate_at(at(20.0, 20.0), 5.0)).unwrap();
        world.rebuild(surface).unwrap();
        assert_eq!(world.surface_info(surface).unwrap().agent_types, 1);
        assert!(length(&stage) > 38.0);
    }
}

#[test]
fn an_engine_body_is_steered_out_of_an_obstacle_that_lands_on_it() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 40.0, 40.0]], &[]);
    let mut body = at(20.0, 21.0);
    let agent = stage.send_with(
        body,
        at(20.0, 35.0),
        crate::stage::settings(|settings| settings.external_body = true),
    );
    stage.world.add_obstacle(stage.surface, crate_at(at(20.0, 20.0), 4.0)).unwrap();
    stage.run_until(8.0, |stage| {
        body += stage.state(agent).velocity / 60.0;
        stage.world.set_positions(&[agent], &[body]).unwrap();
        stage.status(agent) == AgentStatus::Arrived
    });
    assert!(body.distance(at(20.0, 35.0)) < 0.15);
}

#[test]
fn walkers_keep_walking_among_drifting_obstacles() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 160.0, 160.0]], &[]);
    let walkers: Vec<_> = (0..70)
        .map(|index| 10.0 + 2.0 * index as f32)
        .map(|z| stage.send(at(2.0, z), at(158.0, 160.0 - z)))
        .collect();
    let place = |index: usize, time: f32| {
        at(40.0 + (index % 8) as f32 * 14.0, 8.0 + (index * 7 % 60) as f32 * 2.0 + 3.0 * time)
    };
    let crates: Vec<_> = (0..60)
        .map(|index| stage.world.add_obstacle(stage.surface, crate_at(place(index, 0.0), 1.0)))
        .collect::<Result<_, _>>()
        .unwrap();
    stage.run(1.5);
    let (started, searches) = (stage.time, stage.searches);
    while stage.time < started + 4.0 {
        for (index, &own) in crates.iter().enumerate() {
            let moved = Affine3A::from_translation(place(index, stage.time - started));
            stage.world.move_obstacle(own, moved).unwrap();
        }
        stage.step();
        for &walker in &walkers {
            let state = stage.state(walker);
            assert!(state.status == AgentStatus::Moving && state.velocity.x > 1.0, "{state:?}");
        }
    }
    assert!(stage.searches > searches + 70, "the obstacles crossed their paths");
}

#[test]
fn a_walker_goes_round_a_fire_that_is_lit_on_its_path_if_fire_is_costly_to_it() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 100.0, 40.0]], &[]);
    let wary = settings(|own| own.path.filter = own.path.filter.with_cost(3, 50.0).unwrap());
    let walkers = [
        stage.send_with(at(2.0, 19.0), at(98.0, 19.0), wary),
        stage.send(at(2.0, 21.0), at(98.0, 21.0)),
    ];
    stage.run(1.0);
    let fire = crate_at(at(70.0, 20.0), 5.0).with_area(3).unwrap();
    stage.world.add_obstacle(stage.surface, fire).unwrap();
    stage.all_arrive_within(35.0);
    let burns = |walker| {
        let mut trail = stage.trail(walker).iter();
        trail.any(|state| (state.position - at(70.0, 20.0)).abs().max_element() < 4.5)
    };
    assert_eq!(walkers.map(burns), [false, true]);
}

#[test]
fn an_agent_walks_out_from_the_middle_of_a_wide_building() {
    for is_source in [false, true] {
        let mut stage = Stage::new(vec![ground(80.0)]);
        let agent = stage.send(at(41.0, 40.0), at(41.0, 40.0));
        stage.run(0.5);
        let hall = cuboid(at(25.0, 25.0), Vec3::new(55.0, 6.0, 55.0));
        match is_source {
            true => drop(stage.world.add_source(stage.surface, hall)),
            false => drop(stage.world.add_obstacle(stage.surface, crate_at(at(40.0, 40.0), 15.0))),
        }
        stage.world.rebuild(stage.surface).unwrap();
        stage.run(8.0);
        assert!(stage.position(agent).x > 55.0, "{:?}", stage.state(agent));
    }
}

#[test]
fn an_unload_and_an_edit_of_a_source_do_the_same_in_one_build_as_in_two() {
    for unloads_first in [false, true] {
        let [together, apart] = [false, true].map(|builds_between| {
            let mut stage = Stage::new(vec![ground(64.0)]);
            let (world, surface) = (&mut stage.world, stage.surface);
            for unloads in [unloads_first, !unloads_first] {
                if unloads {
                    world.unload_tiles(surface, TileRange::new([0, 0], [0, 1]).unwrap()).unwrap();
                } else {
                    let hut = cuboid(at(30.0, 10.0), Vec3::new(34.0, 3.0, 12.0));
                    world.add_source(surface, hut).unwrap();
                }
                if builds_between {
                    world.rebuild(surface).unwrap();
                }
            }
            world.rebuild(surface).unwrap();
            bytes(&stage)
        });
        assert!(together == apart, "{unloads_first}");
    }
}

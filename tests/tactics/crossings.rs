//! Queries that cross to other surfaces, run in batches, or run out of budget.

use glam::{Quat, Vec2, Vec3};
use wayfold::Random;
use wayfold::bake::{Source, Winding};
use wayfold::geometry::Pose;
use wayfold::navmesh::Link;
use wayfold::perception::OccluderSettings;
use wayfold::tactics::{Criterion, Generator, Measure, PositionQuery, RankingStatus, Tactic};
use wayfold::world::{
    BakeOptions, LinkHandle, QueryOptions, SurfaceHandle, SurfaceSettings, World, WorldSettings,
};

use crate::support::*;

/// A bare quay from 0 to 20 in x and z, and a plank to a ship with a crate from 22 to 42 in x.
fn harbour(worker_threads: usize, plank_cost: Option<f32>) -> (World, SurfaceHandle, LinkHandle) {
    let mut settings = WorldSettings::default();
    settings.worker_threads = worker_threads;
    let mut world = World::new(settings).unwrap();
    let moored = Pose::new(at(42.0, 20.0), Quat::from_rotation_y(std::f32::consts::PI)).unwrap();
    let parts = [(Pose::IDENTITY, &[][..]), (moored, &[[13.0, 8.0, 15.0, 12.0, 3.0]])];
    let [quay, ship] = parts.map(|(pose, boxes)| {
        let (level, surface) = (yard(Vec2::splat(20.0), boxes), SurfaceSettings::default());
        let source = Source::mesh(&level.vertices, &level.triangles, Winding::Standard).unwrap();
        let surface = world.add_surface(surface).unwrap();
        world.add_source(surface, source).unwrap();
        world.bake(surface, BakeOptions::default()).unwrap();
        world.set_surface_pose(surface, pose).unwrap();
        world.add_surface_occluder(surface, OccluderSettings::default()).unwrap();
        surface
    });
    let mut plank = Link::new(at(19.0, 10.0), at(23.0, 10.0));
    plank.cost = plank_cost;
    let plank = world.add_link(quay, ship, plank).unwrap();
    (world, quay, plank)
}

#[test]
fn cover_is_found_on_a_ship_for_as_long_as_a_plank_leads_there() {
    let ((mut world, quay, plank), mut options) = (harbour(0, None), QueryOptions::default());
    let (start, threat) = (at(17.0, 10.0), at(5.0, 10.0));
    let cover = world.find_cover(start, threat, 15.0, &options).unwrap().position().unwrap();
    assert!((29.0..31.0).contains(&cover.x) && (8.0..12.0).contains(&cover.z), "{cover}");
    options.surface = Some(quay);
    assert_eq!(world.find_cover(start, threat, 15.0, &options).unwrap().best, []);
    world.remove_link(plank).unwrap();
    assert_eq!(world.find_cover(start, threat, 15.0, &QueryOptions::default()).unwrap().best, []);
}

#[test]
fn the_best_across_surfaces_are_those_of_finding_a_path_to_every_candidate() {
    for plank_cost in [None, Some(0.1)] {
        let ((world, ..), options) = (harbour(0, plank_cost), QueryOptions::default());
        let mut random = Random::new(3);
        for _ in 0..10 {
            let start = at(within(&mut random, 14.0..26.0), within(&mut random, 3.0..17.0));
            let lure = at(42.0 - start.x, within(&mut random, 3.0..17.0));
            let mut query = PositionQuery::new(start, Generator::Grid, 14.0);
            (query.spacing, query.count, query.points) = (2.5, 1024, vec![lure]);
            let all = world.find_positions(&query, &options).unwrap().best;
            let on_ship = all.iter().filter(|own| own.position.x > 21.0).count();
            assert!(on_ship > 5 && all.len() > on_ship + 5);

            let score = |position: Vec3| {
                let path = world.find_path(start, position, &options).unwrap();
                -path.cost - 0.5 * path.length - 2.0 * position.distance(lure)
            };
            let mut expected: Vec<f32> = all.iter().map(|own| score(own.position)).collect();
            expected.sort_by(|a, b| b.total_cmp(a));
            query.count = 3;
            query.criteria = vec![
                Criterion::new(Measure::PathCost).weighted(-1.0),
                Criterion::new(Measure::PathLength).weighted(-0.5),
                Criterion::new(Measure::Distance { to: lure }).weighted(-2.0),
            ];
            let ranking = world.find_positions(&query, &options).unwrap();
            assert!(ranking.best.len() == 3 && ranking.searches < ranking.candidates / 2);
            for (found, expected) in ranking.best.iter().zip(expected) {
                assert_near(found.score, expected, 0.02);
            }
        }
    }
}

#[test]
fn a_batch_gives_each_its_own_answer_on_any_number_of_threads_and_names_a_bad_query() {
    for threads in [0, 3] {
        let ((world, ..), options) = (harbour(threads, None), QueryOptions::default());
        let query = |index: usize| {
            let start = at(12.0 + index as f32, 6.0);
            let encounter = world.encounter(start, at(5.0, 10.0), 15.0, &options).unwrap();
            encounter.query([Tactic::Cover, Tactic::Flank, Tactic::Retreat][index % 3]).unwrap()
        };
        let mut queries: Vec<_> = (0..15).map(query).collect();
        let rankings = world.find_positions_for_each(&queries, &options).unwrap();
        let alone = queries.iter().map(|query| world.find_positions(query, &options).unwrap());
        assert_eq!(rankings, alone.collect::<Vec<_>>());
        assert!(rankings.iter().filter_map(|ranking| ranking.position()).count() > 8);
        (queries[4].radius, queries[9].radius) = (f32::NAN, -1.0);
        assert_refused(world.find_positions_for_each(&queries, &options), "queries[4]: radius");
    }
}

#[test]
fn a_spent_budget_is_told_apart_from_there_being_no_cover() {
    let ((world, ..), mut options) = (harbour(0, None), QueryOptions::default());
    options.path.expansion_budget = Some(0);
    let cover = |radius| world.find_cover(at(17.0, 10.0), at(5.0, 10.0), radius, &options).unwrap();
    assert_eq!(
        (cover(15.0).status, cover(15.0).position()),
        (RankingStatus::BudgetExhausted, None)
    );
    assert_eq!((cover(5.0).status, cover(5.0).position()), (RankingStatus::Complete, None));
}

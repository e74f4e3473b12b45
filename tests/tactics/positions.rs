use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use wayfold::Random;
use wayfold::bake::{Role, Source};
use wayfold::debug::{Drawing, Topic};
use wayfold::navmesh::Link;
use wayfold::tactics::{
    Criterion, Generator, Measure, PositionQuery, Ranking, RankingStatus, Stamp,
};
use wayfold::world::{BakeOptions, InfluenceHandle, InfluenceSettings};

use crate::support::*;

type Query = PositionQuery<InfluenceHandle>;

fn blocks() -> Scene {
    let boxes =
        [[10.0, 18.0, 30.0, 20.0, 3.0], [8.0, 8.0, 12.0, 11.0, 3.0], [24.0, 5.0, 26.0, 13.0, 1.2]];
    Scene::new(yard(Vec2::splat(40.0), &boxes))
}

fn ask(scene: &Scene, query: &Query) -> Ranking {
    scene.world.find_positions(query, &scene.options).unwrap()
}

fn every_position(scene: &Scene, query: &Query) -> Vec<Vec3> {
    let mut query = query.clone();
    (query.count, query.criteria) = (1024, Vec::new());
    let ranking = ask(scene, &query);
    assert_eq!(ranking.best.len(), ranking.candidates as usize);
    ranking.best.iter().map(|scored| scored.position).collect()
}

/// A measure, found with the world's other calls and the test against every triangle.
fn measured(scene: &Scene, start: Vec3, position: Vec3, measure: Measure<InfluenceHandle>) -> f32 {
    let path = || scene.world.find_path(start, position, &scene.options).unwrap();
    match measure {
        Measure::Distance { to } => position.distance(to),
        Measure::Direction { from, heading } => {
            heading.xz().angle_to((position - from).xz()).abs().to_degrees()
        }
        Measure::Influence { map } => scene.world.sample_influence(map, position).unwrap(),
        Measure::LineOfSight { eye, height } => {
            f32::from(!scene.is_blocked(eye, position + Vec3::Y * height))
        }
        Measure::Exposure { eye, height, .. } => {
            let points = [1.0, 0.55, 0.15].map(|share| position + Vec3::Y * height * share);
            points.iter().filter(|&&point| !scene.is_blocked(eye, point)).count() as f32 / 3.0
        }
        Measure::PathCost => path().cost,
        Measure::PathLength => path().length,
        Measure::PathClearance { from } => scene.clearance(start, position, from),
        other => panic!("{other:?} has no oracle"),
    }
}

#[test]
fn the_best_few_are_those_of_testing_every_candidate() {
    let mut scene = blocks();
    let grid = scene.world.add_grid(None, grid_of(40, 40, |_| false)).unwrap();
    let map = scene.world.add_influence_map(grid, InfluenceSettings::default()).unwrap();
    scene.world.stamp_influence(map, &[Stamp::new(at(20.0, 10.0), 30.0, 20.0)]).unwrap();
    let mut compared = 0;
    for seed in 0..60 {
        if seed == 30 {
            // It makes some paths cheaper than a straight line.
            let mut teleporter = Link::new(at(15.0, 14.0), at(22.0, 25.0));
            teleporter.cost = Some(0.5);
            scene.world.add_link(scene.surface, scene.surface, teleporter).unwrap();
            scene.world.rebuild(scene.surface).unwrap();
        }
        let mut random = Random::new(seed);
        let [start, other] =
            [(); 2].map(|()| at(within(&mut random, 13.0..23.0), within(&mut random, 3.0..17.0)));
        let generator =
            [Generator::Grid, Generator::Ring, Generator::CoverSpots][seed as usize % 3];
        let mut query = Query::new(start, generator, 16.0);
        (query.spacing, query.count) = (3.0, 4);
        let exposure = Measure::Exposure {
            eye: eye(other),
            height: 2.0,
            radius: 0.0,
            cover_distance: f32::INFINITY,
        };
        for (measure, scale) in [
            (Measure::PathCost, 25.0),
            (exposure, 1.0),
            (Measure::PathClearance { from: other }, 8.0),
            (Measure::Distance { to: other }, 25.0),
            (Measure::PathLength, 25.0),
            (Measure::LineOfSight { eye: eye(other), height: 0.9 }, 1.0),
            (Measure::Direction { from: other, heading: at(1.0, 2.0) }, 180.0),
            (Measure::Influence { map }, 20.0),
        ] {
            let (plain, value) = (Criterion::new(measure), within(&mut random, 0.0..scale));
            let weight = within(&mut random, -10.0..10.0) / scale;
            let forms = [
                plain.weighted(weight),
                plain.near(value, weight),
                plain.at_least(value / 2.0),
                plain.at_most(value + scale / 3.0),
            ];
            query.criteria.extend(forms.get(random.next_bits() as usize % 6));
        }
        let score = |position: Vec3| {
            query.criteria.iter().try_fold(0.0, |sum, criterion| {
                let value = measured(&scene, start, position, criterion.measure);
                let gain = criterion.ideal.map_or(value, |ideal| -(value - ideal).abs());
                (criterion.min..=criterion.max)
                    .contains(&value)
                    .then_some(sum + criterion.weight * gain)
            })
        };
        let mut scores: Vec<f32> =
            every_position(&scene, &query).into_iter().filter_map(score).collect();
        scores.sort_by(|first, second| second.total_cmp(first));
        let best = ask(&scene, &query).best;
        assert_eq!(best.len(), scores.len().min(4), "seed {seed}");
        for (found, expected) in best.iter().zip(scores) {
            assert_near(found.score, expected, 0.02);
            assert_near(score(found.position).unwrap(), expected, 0.02);
            compared += 1;
        }
    }
    assert!(compared > 120, "{compared}");
}

#[test]
fn generators_lay_their_candidates_where_they_say() {
    let scene = Scene::new(yard(Vec2::splat(40.0), &[]));
    let middle = at(20.0, 20.0);
    let mut query = Query::new(middle, Generator::Grid, 5.0);
    query.spacing = 1.0;
    assert_eq!(every_position(&scene, &query).len(), 81);
    (query.generator, query.inner_radius) = (Generator::Ring, 5.0);
    let ring = every_position(&scene, &query);
    assert_eq!(ring.len(), 32);
    ring.iter().for_each(|point| assert_near(point.distance(middle), 5.0, 1e-3));

    let scene = blocks();
    (query.generator, query.centre, query.inner_radius) =
        (Generator::CoverSpots, at(20.0, 19.0), 0.0);
    query.start = at(5.0, 5.0);
    let spots = every_position(&scene, &query);
    // Both faces of the long wall, and not its top.
    assert!((18..=22).contains(&spots.len()), "{spots:?}");
    spots.iter().for_each(|spot| assert_near((spot.z - 19.0).abs(), 1.6, 0.2));

    query.generator = Generator::Points;
    (query.points, query.include_start) = (vec![vec3(3.0, 1.0, 30.0), at(900.0, 0.0)], true);
    assert_eq!(every_position(&scene, &query), [query.start, at(3.0, 30.0)]);
}

#[test]
fn a_coarse_grid_finds_a_narrow_corridor_and_every_storey() {
    let mut level = yard(Vec2::new(30.0, 2.0), &[]);
    level.add_ramp(at(29.0, 1.0), vec3(41.0, 6.0, 1.0), 2.0);
    level.add_floor(Vec2::new(41.0, -4.0), Vec2::new(44.0, 2.0), 6.0);
    level.add_floor(Vec2::new(0.0, -4.0), Vec2::new(41.0, -1.0), 6.0);
    level.add_floor(Vec2::new(0.0, -1.0), Vec2::new(20.0, 2.0), 6.0);
    let scene = Scene::new(level);
    for offset in [0.0, 0.9, 2.0, 3.1] {
        let mut query = Query::new(at(10.0, 1.0), Generator::Grid, 9.0);
        (query.centre.z, query.spacing) = (offset, 4.0);
        let positions = every_position(&scene, &query);
        for height in [0.0, 6.0] {
            assert!(positions.iter().filter(|point| (point.y - height).abs() < 0.1).count() >= 3);
        }
    }
}

#[test]
fn ground_that_cannot_be_reached_is_never_a_candidate() {
    let mut scene = Scene::new(yard(Vec2::new(30.0, 10.0), &[]));
    let moat = Source::cuboid(vec3(1.0, 5.0, 20.0)).unwrap().with_role(Role::AreaVolume).unwrap();
    let moat =
        moat.with_area(3).unwrap().with_transform(glam::Affine3A::from_translation(at(15.0, 5.0)));
    scene.world.add_source(scene.surface, moat.unwrap()).unwrap();
    scene.world.bake(scene.surface, BakeOptions::default()).unwrap();
    for generator in [Generator::Grid, Generator::Ring, Generator::CoverSpots, Generator::Points] {
        let mut query = Query::new(at(10.0, 5.0), generator, 15.0);
        query.points = vec![at(20.0, 5.0), at(3.0, 3.0)];
        for (mask, can_cross) in [(u32::MAX, true), (1, false)] {
            scene.options.path.filter = scene.options.path.filter.with_mask(mask);
            assert_eq!(every_position(&scene, &query).iter().any(|at| at.x > 14.3), can_cross);
        }
    }
}

fn hidden_and_near() -> Query {
    let mut query = Query::new(at(20.0, 12.0), Generator::Grid, 20.0);
    let sight = Measure::LineOfSight { eye: eye(at(20.0, 4.0)), height: 1.7 };
    query.criteria = vec![
        Criterion::new(Measure::PathCost).weighted(-1.0),
        Criterion::new(sight).at_most(0.0),
        Criterion::new(Measure::Distance { to: at(20.0, 30.0) }).at_most(9.0),
    ];
    query
}

#[test]
fn cheap_tests_spare_the_dear_ones_in_whatever_order_they_are_given() {
    let (scene, mut query) = (blocks(), hidden_and_near());
    let ranking = ask(&scene, &query);
    let near = every_position(&scene, &query)
        .iter()
        .filter(|point| point.distance(at(20.0, 30.0)) <= 9.0)
        .count();
    assert!(ranking.searches <= ranking.rays && ranking.rays as usize <= near && near < 100);
    assert_eq!(ranking.strictest_criterion(), Some(2));
    query.criteria.reverse();
    let reversed = ask(&scene, &query);
    assert_eq!((reversed.best, reversed.rays), (ranking.best, ranking.rays));

    // With nothing in the way, the nearest candidate is the only one that is searched for.
    query.start = at(20.0, 39.4);
    query.centre = at(20.0, 30.0);
    let direct = ask(&scene, &query);
    assert_eq!((direct.rays, direct.searches), (1, 1));
}

#[test]
fn one_budget_holds_over_all_searches_and_the_result_says_when_it_ran_out() {
    let (mut scene, mut query) = (blocks(), hidden_and_near());
    query.count = 5;
    let free = ask(&scene, &query);
    assert!(free.status == RankingStatus::Complete && free.searches > 5);
    let mut partial_answers = 0;
    for budget in (0..free.expansions).step_by(7).chain([free.expansions, free.expansions + 1]) {
        scene.options.path.expansion_budget = Some(budget);
        let ranking = ask(&scene, &query);
        assert!(ranking.expansions <= budget);
        assert_eq!(ranking.status == RankingStatus::BudgetExhausted, budget <= free.expansions);
        assert!(budget <= free.expansions || ranking == free);
        scene.options.path.expansion_budget = None;
        for found in &ranking.best {
            assert_near(
                -found.score,
                measured(&scene, query.start, found.position, Measure::PathCost),
                1e-3,
            );
        }
        partial_answers += usize::from(
            ranking.status == RankingStatus::BudgetExhausted && !ranking.best.is_empty(),
        );
    }
    assert!(partial_answers > 0);
}

#[test]
fn positions_for_a_squad_keep_their_separation() {
    let (scene, mut query) = (blocks(), hidden_and_near());
    let alone = ask(&scene, &query).best;
    (query.count, query.separation) = (6, 4.0);
    let squad = ask(&scene, &query).best;
    assert_eq!((squad.len(), squad[0]), (6, alone[0]));
    for (index, own) in squad.iter().enumerate() {
        let is_behind = |other: &wayfold::tactics::ScoredPosition| {
            other.score >= own.score && other.position.distance(own.position) >= 4.0
        };
        assert!(squad[..index].iter().all(is_behind));
    }
}

#[test]
fn shown_scores_mark_every_candidate_until_they_are_hidden() {
    let (mut scene, query) = (blocks(), hidden_and_near());
    scene.world.show_scores(&query, &scene.options).unwrap();
    let mut drawing = Drawing::new(Topic::Scores.bit());
    scene.world.draw(&mut drawing, 0);
    let marks = (drawing.triangles().len() + drawing.lines().len() - 16) / 2;
    assert_eq!(marks, ask(&scene, &query).candidates as usize);
    assert_eq!(drawing.triangles().last().unwrap().colour, Topic::Scores.colour());
    assert_ne!(drawing.triangles()[0].colour, Topic::Scores.colour());
    drawing.clear();
    scene.world.hide_scores();
    scene.world.draw(&mut drawing, 0);
    assert!(drawing.triangles().is_empty() && drawing.lines().is_empty());
}

#[test]
fn bad_queries_are_refused_by_name_and_extreme_ones_end_quickly() {
    let scene = blocks();
    let changed = |change: &dyn Fn(&mut Query)| {
        let mut query = hidden_and_near();
        change(&mut query);
        scene.world.find_positions(&query, &scene.options)
    };
    assert_refused(changed(&|query| query.start.x = f32::NAN), "start is");
    assert_refused(changed(&|query| query.spacing = 0.0), "spacing is 0");
    assert_refused(changed(&|query| query.inner_radius = 21.0), "inner_radius is 21");
    assert_refused(changed(&|query| query.count = 5000), "limit is 1024");
    assert_refused(changed(&|query| query.points = vec![Vec3::INFINITY]), "points[0]");
    assert_refused(changed(&|query| query.criteria[2].min = 10.0), "criteria[2]: min is 10");
    assert_refused(changed(&|query| query.criteria[0].weight = f32::NAN), "weight is NaN");
    let upright = Measure::Direction { from: Vec3::ZERO, heading: Vec3::Y };
    assert_refused(changed(&|query| query.criteria[1].measure = upright), "criteria[1]: heading");
    let null = Measure::Influence { map: InfluenceHandle::default() };
    assert_refused(changed(&|query| query.criteria[1].measure = null), "handle is null");
    assert_eq!(
        changed(&|query| query.start.x = 500.0).unwrap().status,
        RankingStatus::StartOffMesh
    );
    for generator in [Generator::Grid, Generator::Ring, Generator::CoverSpots] {
        let sized = |radius, spacing, x| {
            changed(&|query| {
                (query.generator, query.radius, query.spacing, query.centre.x) =
                    (generator, radius, spacing, x)
            })
        };
        assert_refused(sized(1e9, 1e-6, 20.0), "over 65536 candidates");
        assert_refused(sized(20.0, 1e-5, 20.0), "over 65536 candidates");
        for (radius, spacing, x) in
            [(1e9, 1e9, 1e9), (0.0, 1e-6, 20.0), (5.0, 1e9, 20.0), (5.0, 1.0, -1e9)]
        {
            assert_eq!(sized(radius, spacing, x).unwrap().status, RankingStatus::Complete);
        }
    }
}

//! How much work a query does, and what it returns when it cannot finish.

use std::sync::LazyLock;

use glam::Vec3;
use wayfold::Workers;
use wayfold::navmesh::{Filter, Link};
use wayfold::path::{PathOptions, PathStatus, Pathfinder};

use crate::exact::seeds;
use crate::levels::*;
use crate::oracle::{Graph, Ground, distance_to_segment, plan};

const SEALED_ROOM: Vec3 = Vec3::new(262.0, 0.0, 264.0);

/// 512 m square: a maze of rooms 16 m apart, with pillars, in which one room has no door.
static MAZE: LazyLock<Pathfinder> = LazyLock::new(|| {
    let dice = &mut Dice::new(1);
    let doors: Vec<[bool; 2]> =
        (0..32 * 32).map(|_| [dice.chance(0.65), dice.chance(0.65)]).collect();
    let mut soup = cells([256; 2], |x, z| {
        let (room, within) = ((x / 8, z / 8), (x % 8, z % 8));
        let door = |axis: usize| doors[room.1 * 32 + room.0][axis];
        let open = match within {
            (0, 4) => door(0) && ![(16, 16), (17, 16)].contains(&room),
            (4, 0) => door(1) && ![(16, 16), (16, 17)].contains(&room),
            (0, _) | (_, 0) | (4, 4) => false,
            _ => true,
        };
        open.then_some((within == (2, 2)) as u8)
    });
    soup.vertices.iter_mut().for_each(|vertex| *vertex *= 2.0);
    pathfinder(soup.import())
});

fn room(dice: &mut Dice) -> Vec3 {
    at(dice.below(32) as f32 * 16.0 + 13.0, dice.below(32) as f32 * 16.0 + 5.0)
}

fn limited(mut options: PathOptions, budget: u32) -> PathOptions {
    options.expansion_budget = Some(budget);
    options
}

#[test]
fn a_sealed_room_is_unreachable_without_a_search() {
    let dice = &mut Dice::new(2);
    let pairs: Vec<[Vec3; 2]> = (0..200)
        .map(|_| [room(dice).with_z(dice.pick(&[5.0, 101.0, 405.0])), SEALED_ROOM])
        .collect();
    for budget in [0, 50, 400] {
        let options = limited(PathOptions::default(), budget);
        for (path, pair) in
            MAZE.find_paths(&pairs, &options, &Workers::none()).unwrap().iter().zip(&pairs)
        {
            assert_eq!((path.status, path.points[0]), (PathStatus::Unreachable, pair[0]));
            assert!(path.expansions <= budget);
            assert_eq!(MAZE.is_reachable(pair[0], pair[1], &options), Ok(false));
        }
    }
    let paths = MAZE.find_paths(&pairs, &PathOptions::default(), &Workers::none()).unwrap();
    let at_the_wall = paths.iter().filter(|path| path.points.last() == Some(&at(256.0, 264.0)));
    assert!(at_the_wall.count() > 180);
}

#[test]
fn landmarks_keep_a_long_query_from_searching_the_whole_map() {
    // Each room has four corners at its pillar and about five at its doors. Guided by the
    // straight line alone, these searches expand nearly a third of them.
    const CORNERS: u32 = 32 * 32 * 9;
    let dice = &mut Dice::new(3);
    let pairs: Vec<[Vec3; 2]> =
        (0..100).map(|_| [room(dice).with_x(13.0), room(dice).with_x(509.0)]).collect();
    let paths = MAZE.find_paths(&pairs, &PathOptions::default(), &Workers::none()).unwrap();
    let work: Vec<u32> = paths
        .iter()
        .filter(|path| path.status == PathStatus::Complete)
        .map(|path| path.expansions)
        .collect();
    let mean = work.iter().sum::<u32>() / work.len() as u32;
    assert!(work.len() > 50 && mean < CORNERS / 6, "{} paths, {mean} expansions each", work.len());
}

#[test]
fn a_batch_equals_single_queries_on_any_number_of_workers() {
    let dice = &mut Dice::new(4);
    let pairs: Vec<[Vec3; 2]> = (0..70).map(|_| [room(dice), room(dice)]).collect();
    for filter in [Filter::ALL, Filter::ALL.with_mask(1), priced(&[1.0, 4.0])] {
        let options = limited(options(filter), 20_000);
        let mut singles: Vec<_> = pairs
            .iter()
            .rev()
            .map(|&[start, goal]| MAZE.find_path(start, goal, &options).unwrap())
            .collect();
        singles.reverse();
        for count in [0, 1, 7] {
            assert!(
                MAZE.find_paths(&pairs, &options, &Workers::new(count).unwrap()).unwrap()
                    == singles
            );
        }
    }
}

#[test]
fn a_budget_is_never_exceeded_and_running_out_is_not_unreachable() {
    let mut exhausted = 0;
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| seeds(6).map(move |seed| (kind, seed))) {
        let dice = &mut Dice::new(seed);
        let finder = pathfinder(level(kind, dice));
        let links = if seed % 2 == 0 { random_links(finder.mesh(), dice) } else { Vec::new() };
        let finder = finder.with_links(&links, &Workers::none()).unwrap();
        let free = options(
            [Filter::ALL, Filter::ALL.with_mask(!2), priced(&[1.0, 5.0, 0.5])][seed as usize % 3],
        );
        let ground = Ground::forgiving(finder.mesh(), &free.filter);
        for _ in 0..20 {
            let [start, goal] = [(); 2].map(|()| awkward_point(&ground, dice));
            let whole = finder.find_path(start, goal, &free).unwrap();
            let needed = whole.expansions;
            for budget in
                [0, 1, needed / 4, needed / 2, needed.saturating_sub(1), needed, needed + 1]
            {
                let path = finder.find_path(start, goal, &limited(free, budget)).unwrap();
                let case = format!("{kind:?} {seed}, budget {budget}: {path:?}\n{whole:?}");
                assert!(path.expansions <= budget, "{case}");
                assert!(
                    path.points[0] == whole.points[0] && ground.follow(&path, &links).is_ok(),
                    "{case}"
                );
                match (whole.status, path.status) {
                    _ if budget >= needed => assert_eq!(path, whole, "{case}"),
                    (PathStatus::Complete, PathStatus::BudgetExhausted) => exhausted += 1,
                    (PathStatus::Complete, PathStatus::Complete) => {
                        assert_eq!(path.points.last(), whole.points.last(), "{case}")
                    }
                    statuses => assert_eq!(
                        statuses,
                        (PathStatus::Unreachable, PathStatus::Unreachable),
                        "{case}"
                    ),
                }
            }
        }
    }
    assert!(exhausted > 500);
}

#[test]
fn a_goal_in_plain_sight_needs_no_budget_though_a_teleporter_might_be_quicker() {
    let mut teleporter = Link::new(at(13.0, 5.0), at(509.0, 5.0));
    teleporter.cost = Some(0.0);
    let finder = MAZE.with_links(&[teleporter], &Workers::none()).unwrap();
    let ends = [at(29.0, 21.0), at(29.0, 23.0)];
    let path = finder.find_path(ends[0], ends[1], &limited(PathOptions::default(), 1)).unwrap();
    assert_eq!((path.status, path.points), (PathStatus::Complete, ends.into()));
}

#[test]
fn a_partial_path_is_the_shortest_to_the_nearest_reachable_point() {
    let mut partial = 0;
    for seed in seeds(20) {
        let dice = &mut Dice::new(seed);
        let finder = pathfinder(level(dice.pick(&[Kind::Grid, Kind::Triangles]), dice));
        let options = options(Filter::ALL.with_mask(dice.pick(&[!0, !2, 1])));
        let (ground, forgiving) = (
            Ground::new(finder.mesh(), &options.filter),
            Ground::forgiving(finder.mesh(), &options.filter),
        );
        let graph = Graph::of_vertices(&ground, &[]);
        for _ in 0..30 {
            let [start, goal] = [(); 2].map(|()| awkward_point(&ground, dice));
            let path = finder.find_path(start, goal, &options).unwrap();
            let ([from], PathStatus::Unreachable) = (&ground.places(start)[..], path.status) else {
                continue;
            };
            let walls = ground.walls(&ground.flood(&from.polygons, |_| true));
            let nearest = walls
                .iter()
                .map(|&wall| distance_to_segment(wall, plan(goal)))
                .fold(f64::MAX, f64::min);
            let end = *path.points.last().unwrap();
            assert!(
                (plan(end).distance(plan(goal)) - nearest).abs() < 1e-3,
                "{seed}: {nearest} from {goal}: {path:?}"
            );
            let costs = graph.costs_from(from.clone());
            let is_shortest = |place| (costs(place) - f64::from(path.cost)).abs() < 2e-3;
            assert!(
                ground.places(end).iter().any(is_shortest) && forgiving.follow(&path, &[]).is_ok(),
                "{seed}: {path:?}"
            );
            partial += 1;
        }
    }
    assert!(partial > 100);
}

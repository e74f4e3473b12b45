//! The cheapest way over many surfaces, and what it costs to find.

use wayfold::bake::Role;
use wayfold::geometry::Pose;
use wayfold::navmesh::Link;
use wayfold::path::PathStatus;
use wayfold::world::{BakeOptions, QueryOptions, Snapshot, SurfaceHandle, SurfaceSettings, World};
use wayfold::{Quat, Random, Vec3, Workers};

use crate::lifts::add_deck;
use crate::stage::{Stage, at, rectangle};

pub fn held_to(surface: SurfaceHandle) -> QueryOptions {
    let mut query = QueryOptions::default();
    query.surface = Some(surface);
    query
}

fn below(random: &mut Random, count: usize) -> usize {
    (random.next_fraction() as f32 * count as f32) as usize % count
}

/// Rooms of 20 m at several heights, with walls that may cut them in two.
pub fn rooms(random: &mut Random, count: usize) -> (Stage, Vec<SurfaceHandle>) {
    let mut stage = Stage::flat(&[[0.0, 0.0, 20.0, 20.0]], &[[9.0, 3.0, 10.0, 20.0]]);
    let mut surfaces = vec![stage.surface];
    for index in 1..count {
        let surface = stage.world.add_surface(SurfaceSettings::default()).unwrap();
        let (x, gap) = (4.0 + below(random, 12) as f32, 3.0 * below(random, 3) as f32);
        let wall = rectangle([x, gap, x + 1.0, 20.0]).with_role(Role::RemovalVolume).unwrap();
        for source in [rectangle([0.0, 0.0, 20.0, 20.0]), wall] {
            stage.world.add_source(surface, source).unwrap();
        }
        stage.world.bake(surface, BakeOptions::default()).unwrap();
        let tilt = if below(random, 8) == 0 { 0.1 } else { 0.0 };
        let turn = Quat::from_rotation_y(below(random, 7) as f32) * Quat::from_rotation_x(tilt);
        let place = Vec3::new(below(random, 30) as f32, 6.0 * index as f32, 0.0);
        stage.world.set_surface_pose(surface, Pose::new(place, turn).unwrap()).unwrap();
        surfaces.push(surface);
    }
    (stage, surfaces)
}

pub type Spot = (SurfaceHandle, Vec3);

pub fn spot(world: &World, surfaces: &[SurfaceHandle], random: &mut Random) -> Spot {
    let surface = surfaces[below(random, surfaces.len())];
    (surface, world.random_point(random, &held_to(surface)).unwrap().unwrap())
}

/// Adds links between random points. Returns each direction that is open, with its cost.
pub fn link_rooms(
    world: &mut World,
    surfaces: &[SurfaceHandle],
    count: usize,
    random: &mut Random,
) -> Vec<(Spot, Spot, f32)> {
    let mut crossings = Vec::new();
    for _ in 0..count {
        let (from, to) = (spot(world, surfaces, random), spot(world, surfaces, random));
        if from.0 == to.0 {
            continue;
        }
        let mut link = Link::new(from.1, to.1);
        (link.two_way, link.enabled) = (below(random, 4) > 0, below(random, 8) > 0);
        link.cost = (below(random, 2) == 0).then(|| below(random, 12) as f32);
        world.add_link(from.0, to.0, link).unwrap();
        let cost = link.cost.unwrap_or(from.1.distance(to.1));
        crossings.extend(link.enabled.then_some((from, to, cost)));
        crossings.extend((link.enabled && link.two_way).then_some((to, from, cost)));
    }
    crossings
}

/// Bellman and Ford's method over every pair of crossings, with queries held to one surface.
fn cheapest(world: &World, crossings: &[(Spot, Spot, f32)], start: Spot, goal: Spot) -> f32 {
    let walk = |from: Spot, to: Spot| {
        let path = (from.0 == to.0).then(|| world.find_path(from.1, to.1, &held_to(to.0)).unwrap());
        path.filter(|path| path.status == PathStatus::Complete)
            .map_or(f32::INFINITY, |path| path.cost)
    };
    let mut costs: Vec<f32> = crossings.iter().map(|own| walk(start, own.0) + own.2).collect();
    let between =
        |from: &(Spot, Spot, f32)| crossings.iter().map(|to| walk(from.1, to.0) + to.2).collect();
    let between: Vec<Vec<f32>> = crossings.iter().map(between).collect();
    for from in (0..crossings.len()).cycle().take(crossings.len().pow(2)) {
        for to in 0..crossings.len() {
            costs[to] = costs[to].min(costs[from] + between[from][to]);
        }
    }
    let endings = crossings.iter().zip(costs).map(|(own, cost)| cost + walk(own.1, goal));
    endings.fold(walk(start, goal), f32::min)
}

#[test]
fn the_way_over_random_rooms_is_the_cheapest() {
    let (mut crossed, mut cut_off) = (0, 0);
    for seed in 0..60 {
        let (random, query) = (&mut Random::new(seed), QueryOptions::default());
        let (mut stage, surfaces) = rooms(random, 2 + seed as usize % 5);
        let crossings = link_rooms(&mut stage.world, &surfaces, 2 + seed as usize % 13, random);
        for _ in 0..20 {
            let [start, goal] = [(); 2].map(|()| spot(&stage.world, &surfaces, random));
            let right = cheapest(&stage.world, &crossings, start, goal);
            let path = stage.world.find_path(start.1, goal.1, &query).unwrap();
            assert_eq!(stage.world.is_reachable(start.1, goal.1, &query), Ok(right.is_finite()));
            if right.is_finite() {
                assert_eq!(path.status, PathStatus::Complete, "seed {seed}");
                assert!((path.cost - right).abs() < 0.01, "seed {seed}: {right} {path:?}");
                crossed += usize::from(path.links.len() > 1);
                continue;
            }
            // It ends no further from the goal than any link that can be reached does.
            let miss = path.points.last().unwrap().distance(goal.1);
            let reached = crossings
                .iter()
                .filter(|own| cheapest(&stage.world, &crossings, start, own.1).is_finite());
            assert_eq!(path.status, PathStatus::Unreachable, "seed {seed}");
            assert!(
                reached.into_iter().all(|own| miss <= own.1.1.distance(goal.1) + 0.5),
                "seed {seed}"
            );
            cut_off += 1;
        }
    }
    assert!(crossed > 100 && cut_off > 100, "{crossed} {cut_off}");
}

/// A yard with rows of walls, and decks that each have two links to it.
fn yard_with_lifts(count: usize, height: f32) -> Stage {
    let wall = |index: usize| [8.0 + 12.0 * (index % 8) as f32, 4.0 + 12.0 * (index / 8) as f32];
    let walls: Vec<_> = (0..64).map(wall).map(|[x, z]| [x, z, x + 1.0, z + 8.0]).collect();
    let mut stage = Stage::flat(&[[0.0, 0.0, 100.0, 100.0]], &walls);
    for index in 0..count {
        let [x, z] = wall(index);
        let deck = add_deck(&mut stage, Vec3::new(x - 5.0, height, z), 4.0);
        for side in [-1.0, 1.0] {
            let link = Link::new(at(x - 5.0 + 2.0 * side, z), Vec3::new(x - 5.0 + side, height, z));
            stage.world.add_link(stage.surface, deck, link).unwrap();
        }
    }
    stage
}

#[test]
fn lifts_that_lead_nowhere_add_no_work() {
    for height in [0.5, 10.0] {
        let mut stages = [0, 50].map(|count| yard_with_lifts(count, height));
        let (random, yard) = (&mut Random::new(3), [stages[0].surface]);
        for _ in 0..40 {
            let [start, goal] = [(); 2].map(|()| spot(&stages[0].world, &yard, random).1);
            let [bare, busy] = stages.each_mut().map(|stage| {
                stage.send(start, goal);
                stage.world.find_path(start, goal, &QueryOptions::default()).unwrap()
            });
            assert_eq!(bare, busy);
        }
        stages.iter_mut().for_each(|stage| stage.run(2.0));
        assert!(stages[0].trails == stages[1].trails && stages[0].searches == stages[1].searches);
    }
}

#[test]
fn a_stored_job_finds_the_paths_that_it_would_have() {
    let random = &mut Random::new(5);
    let (mut stage, surfaces) = rooms(random, 5);
    link_rooms(&mut stage.world, &surfaces, 12, random);
    let pairs = [(); 30].map(|()| [(); 2].map(|()| spot(&stage.world, &surfaces, random).1));
    let right = stage.world.find_paths(&pairs, &QueryOptions::default()).unwrap();
    let job = stage.world.start_paths(&pairs, &QueryOptions::default()).unwrap();
    let bytes = stage.world.snapshot().to_bytes();
    stage.world.restore(&Snapshot::from_bytes(&bytes, &Workers::none()).unwrap());
    stage.world.wait_for_job(job).unwrap();
    assert_eq!(stage.world.job_paths(job).unwrap(), &right[..]);
}

//! Wider meshes follow edits, and what has been asked before never changes an answer.

use std::sync::Arc;

use wayfold::bake::{Obstacle, Source};
use wayfold::navmesh::{Link, NavMesh, TileRange};
use wayfold::world::{BakeOptions, Snapshot, SurfaceHandle, SurfaceSettings, World, WorldSettings};
use wayfold::{Random, Vec3, Workers};

use crate::oracle::Yard;
use crate::support::*;

/// Rows of pillars, between which many paths are equally short.
fn hall() -> Source {
    let is_pillar = |index: usize| index % 48 % 8 < 2 && index / 48 % 8 < 2;
    let cells: Vec<u8> =
        (0..48 * 48).map(|index| if is_pillar(index) { Source::BLOCKED } else { 0 }).collect();
    Source::grid(48, 48, 1.0, &cells).unwrap()
}

fn spot(random: &mut Random) -> Vec3 {
    at(within(random, 0.0..48.0).round() as f32, within(random, 0.0..48.0).round() as f32)
}

struct Site {
    world: World,
    surface: SurfaceHandle,
    whole: Arc<NavMesh>,
    is_solid: bool,
}

impl Site {
    fn new(seed: u64, settings: WorldSettings) -> Self {
        let mut world = World::new(settings).unwrap();
        let surface = world.add_surface(SurfaceSettings::default()).unwrap();
        let is_solid = seed % 2 == 1;
        let floor = if is_solid { block([0.0, -1.0, 0.0], [48.0, 0.0, 48.0]) } else { hall() };
        world.add_source(surface, floor).unwrap();
        let mut options = BakeOptions::default();
        (options.settings.tile_size, options.sizes[0].radius) =
            ([32, 16, 64][seed as usize % 3], 0.25);
        world.bake(surface, options).unwrap();
        let whole = world.uncarved_navmesh(surface, 0).unwrap().clone();
        Self { world, surface, whole, is_solid }
    }

    /// The same seed gives the same edit, and it needs no handle, so it may be played again.
    fn edit(&mut self, seed: u64) {
        let (world, surface, random) = (&mut self.world, self.surface, &mut Random::new(seed));
        let place = placement(
            spot(random),
            if seed.is_multiple_of(3) { 0.0 } else { within(random, 0.0..7.0) },
        );
        let half = Vec3::new(within(random, 0.3..4.0) as f32, 1.5, within(random, 0.3..1.5) as f32);
        let shape = Obstacle::cuboid(half).unwrap().with_transform(place).unwrap();
        let tile = [0; 2].map(|_| within(random, 0.0..3.0) as i32);
        let range = TileRange::new(tile, tile).unwrap();
        match random.next_bits() % 9 {
            0 | 1 => drop(world.add_obstacle(surface, shape).unwrap()),
            2 => drop(world.add_obstacle(surface, shape.with_area(3).unwrap()).unwrap()),
            3 => world.unload_tiles(surface, range).unwrap(),
            4 => world.load_tiles(surface, 0, self.whole.only_tiles(range)).unwrap(),
            5 => drop(
                world.add_link(surface, surface, Link::new(spot(random), spot(random))).unwrap(),
            ),
            6 if self.is_solid => {
                let source = Source::cuboid(half * Vec3::new(2.0, 1.0, 2.0)).unwrap();
                world.add_source(surface, source.with_transform(place).unwrap()).unwrap();
            }
            _ => {
                let obstacle = world.add_obstacle(surface, shape).unwrap();
                world.rebuild(surface).unwrap();
                world.find_path(spot(random), spot(random), &query(1.0)).unwrap();
                world.remove_obstacle(obstacle).unwrap();
            }
        }
    }
}

fn copy_of(world: &World) -> World {
    let mut copy = World::new(WorldSettings::default()).unwrap();
    copy.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes(), &Workers::none()).unwrap());
    copy
}

#[test]
fn a_query_after_edits_gets_the_very_path_that_a_first_query_would() {
    for seed in seeds(12) {
        let (mut site, random) =
            (Site::new(seed, WorldSettings::default()), &mut Random::new(seed));
        for round in 0..16 {
            site.edit(seed << 8 | round);
            site.world.rebuild(site.surface).unwrap();
            let pairs: Vec<_> = (0..24).map(|_| [spot(random), spot(random)]).collect();
            let fresh = copy_of(&site.world);
            for clearance in [1.0, 2.5] {
                let mut options = query(clearance);
                options.path.expansion_budget = (round % 4 == 0).then_some(150);
                options.path.filter =
                    options.path.filter.with_cost(3, (1 + round % 2) as f32).unwrap();
                let [known, first] =
                    [&site.world, &fresh].map(|own| own.find_paths(&pairs, &options).unwrap());
                for (known, first) in known.iter().zip(&first) {
                    assert_eq!(known, first, "seed {seed}, round {round}, {clearance}");
                }
            }
        }
    }
}

#[test]
fn the_mesh_of_an_agent_is_after_edits_as_if_it_were_made_then() {
    for seed in seeds(12) {
        let (mut site, random) =
            (Site::new(seed, WorldSettings::default()), &mut Random::new(seed));
        site.world.add_agent(site.surface, at(5.0, 5.0), of_radius(1.5)).unwrap();
        for round in 0..16 {
            site.edit(seed << 8 | round);
            site.world.rebuild(site.surface).unwrap();
            (0..round % 3 * 10).for_each(|_| site.world.step(0.0).unwrap());
            let narrow = site.world.pathfinder(site.surface, 0).unwrap();
            let fresh = narrow.with_clearance(1.5, &Workers::none()).unwrap();
            for [start, goal] in (0..24).map(|_| [spot(random), spot(random)]) {
                let held = site.world.find_path(start, goal, &query(1.5)).unwrap();
                let fresh = fresh.find_path(start, goal, &keeping(0.0)).unwrap();
                assert_eq!(
                    (held.status, held.points.first()),
                    (fresh.status, fresh.points.first())
                );
                assert!(
                    (held.cost - fresh.cost).abs() < 1e-3,
                    "seed {seed}, round {round}: {held:?}, {fresh:?}"
                );
            }
        }
    }
}

#[test]
fn a_replay_from_a_snapshot_is_exact_whatever_is_asked_meanwhile() {
    const TICKS: u64 = 90;
    let play = |site: &mut Site, seed: u64, is_curious: bool| {
        let tick = site.world.tick();
        let random = &mut Random::new(seed << 16 | tick);
        if tick.is_multiple_of(6) {
            let radius = [0.25, 0.5, 0.8, 1.0, 1.5, 1.8, 2.0, 2.2][random.next_bits() as usize % 8];
            let agent =
                site.world.add_agent(site.surface, spot(random), of_radius(radius)).unwrap();
            site.world.go_to(agent, spot(random)).unwrap();
        } else if tick % 6 == 2 {
            site.edit(seed << 8 | tick);
        } else if tick % 6 == 3 {
            let agent = site.world.agents().last().unwrap();
            let settings = of_radius(within(random, 0.2..2.0) as f32);
            site.world.set_agent_settings(agent, settings).unwrap();
        }
        if is_curious {
            site.world.find_path(spot(random), spot(random), &query(1.0)).unwrap();
        }
        site.world.step(TIME_STEP).unwrap();
        site.world.state_hash()
    };
    for seed in seeds(4) {
        let mut settings = WorldSettings::default();
        (settings.lockstep_delay, settings.work_budget) = (Some(1), 600);
        let (mut site, mut snapshots, mut hashes) =
            (Site::new(seed, settings), Vec::new(), Vec::new());
        for _ in 0..TICKS {
            snapshots.push(site.world.snapshot());
            hashes.push(play(&mut site, seed, false));
        }
        settings.worker_threads = 2;
        let mut other = Site::new(seed, settings);
        for start in (3..TICKS as usize).step_by(25) {
            site.world.restore(&snapshots[start]);
            other.world.restore(
                &Snapshot::from_bytes(&snapshots[start].to_bytes(), &Workers::none()).unwrap(),
            );
            other.surface = site.surface;
            for (tick, &hash) in hashes.iter().enumerate().skip(start).take(30) {
                assert_eq!(
                    play(&mut site, seed, true),
                    hash,
                    "seed {seed}: rolled back to {start}, at {tick}"
                );
                assert_eq!(
                    play(&mut other, seed, true),
                    hash,
                    "seed {seed}: read at {start}, at {tick}"
                );
            }
        }
    }
}

#[test]
fn an_edit_costs_the_same_on_a_large_level_as_on_a_small_one() {
    let allocations = |side: u32| {
        let is_pillar = |index: u32| index % side % 8 < 2 && index / side % 8 < 2;
        let cells: Vec<u8> =
            (0..side * side).map(|own| if is_pillar(own) { Source::BLOCKED } else { 0 }).collect();
        let (mut world, surface) =
            world_of(bake(&[Source::grid(side, side, 1.0, &cells).unwrap()], 0.25));
        world.add_agent(surface, at(5.0, 5.0), of_radius(1.0)).unwrap();
        let ask =
            |world: &World| world.find_path(at(77.0, 77.0), at(85.0, 85.0), &query(1.5)).unwrap();
        ask(&world);
        let shape =
            Obstacle::cuboid(Vec3::ONE).unwrap().with_transform(placement(at(77.0, 81.0), 0.5));
        let edit = || {
            world.add_obstacle(surface, shape.unwrap()).unwrap();
            world.rebuild(surface).unwrap();
            ask(&world);
        };
        allocation_counter::measure(edit).count_total
    };
    let [small, large] = [160, 480].map(allocations);
    assert!(large < small + small / 5, "{small} allocations became {large}");
}

#[test]
fn a_window_of_tiles_that_moves_gives_the_very_paths_that_a_first_query_would() {
    let whole = bake_in_tiles(&[hall()], 0.25, 16);
    let window = |x: i32| TileRange::new([x, x / 2], [x + 4, x / 2 + 4]).unwrap();
    let ((mut world, surface), random) =
        (world_of(whole.only_tiles(window(0))), &mut Random::new(1));
    for x in (0..8).chain((0..7).rev()) {
        world.unload_tiles(surface, TileRange::ALL).unwrap();
        world.load_tiles(surface, 0, whole.only_tiles(window(x))).unwrap();
        world.rebuild(surface).unwrap();
        let corner = at(4.0 * x as f32, 4.0 * (x / 2) as f32);
        let pairs: Vec<_> = (0..24).map(|_| [0; 2].map(|_| corner + spot(random) * 0.4)).collect();
        assert_eq!(
            world.find_paths(&pairs, &query(1.0)),
            copy_of(&world).find_paths(&pairs, &query(1.0))
        );
    }
}

#[test]
fn a_kept_clearance_has_the_tables_of_a_bake_whatever_agents_and_bakes_come() {
    let mut site = Site::new(0, WorldSettings::default());
    let pairs: Vec<_> =
        (0..20).map(|seed| [1, 2].map(|end| spot(&mut Random::new(2 * seed + end)))).collect();
    let is_as_fast = |site: &Site| {
        let narrow = site.world.pathfinder(site.surface, 0).unwrap();
        let whole = narrow.with_clearance(1.0, &Workers::none()).unwrap();
        let best = whole.find_paths(&pairs, &keeping(0.0), &Workers::none()).unwrap();
        let own = site.world.find_paths(&pairs, &query(1.0)).unwrap();
        own.iter().map(|path| path.expansions).eq(best.iter().map(|path| path.expansions))
    };
    assert!(!is_as_fast(&site));
    site.world.keep_clearances(site.surface, 0, &[1.0]).unwrap();
    assert!(site.world.keep_clearances(site.surface, 0, &[2.0; 17]).is_err());
    let agent = site.world.add_agent(site.surface, at(5.0, 5.0), of_radius(0.25)).unwrap();
    for radius in [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.25] {
        site.world.set_agent_settings(agent, of_radius(radius)).unwrap();
        assert!(is_as_fast(&site), "{radius}");
    }
    for radius in [1.0, 0.5] {
        let mut options = BakeOptions::default();
        options.sizes[0].radius = radius;
        site.world.bake(site.surface, options).unwrap();
        assert!(is_as_fast(&site), "baked for {radius}");
    }
}

#[test]
fn memory_stays_bounded_however_many_radii_are_asked_for() {
    let (mut world, surface) = world_of(bake(&Yard::two_doors().outline(), 0.25));
    let agent = world.add_agent(surface, at(15.0, 5.0), of_radius(0.25)).unwrap();
    let random = &mut Random::new(1);
    let mut round = || {
        allocation_counter::measure(|| {
            for _ in 0..1000 {
                let [own, asked] = [0; 2].map(|_| within(random, 0.25..1.5) as f32);
                world.set_agent_settings(agent, of_radius(own)).unwrap();
                world.find_path(at(5.0, 3.0), at(5.0, 17.0), &query(asked)).unwrap();
            }
        })
    };
    let [first, second] = [round(), round()].map(|own| own.bytes_current);
    assert!(first < 16 << 20 && second < first / 10, "{first} bytes, and then {second} more");
}

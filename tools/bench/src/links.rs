//! What links cost: lifts to the paths that ignore them, and very many links in time and memory.

use anyhow::{Context, Result, ensure};
use glam::{Affine3A, Vec2, Vec3};
use wayfold::Random;
use wayfold::bake::{Source, Winding};
use wayfold::crowd::AgentSettings;
use wayfold::navmesh::Link;
use wayfold::world::{
    BakeOptions, QueryOptions, SurfaceHandle, SurfaceSettings, World, WorldSettings,
};

use crate::filters::{SIDE, town};
use crate::heap::counted;
use crate::table::{Table, figure, ratio};
use crate::timing::{medians, timed};

/// Seconds.
const TIME_STEP: f32 = 1.0 / 60.0;
const LIFTS: usize = 50;
const PAIRS: usize = 500;
const STEPS: usize = 120;
const LINK_COUNTS: [usize; 3] = [20_000, 50_000, 100_000];

fn bake() -> Result<(World, SurfaceHandle)> {
    let (mut world, (houses, _)) =
        (World::new(WorldSettings::default())?, town(&mut Random::new(1)));
    let surface = world.add_surface(SurfaceSettings::default())?;
    world.add_source(
        surface,
        Source::mesh(&houses.vertices, &houses.triangles, Winding::Standard)?,
    )?;
    world.bake(surface, BakeOptions::default())?;
    Ok((world, surface))
}

/// Points in the streets.
fn anywhere(world: &World, count: usize, seed: u64) -> Result<Vec<Vec3>> {
    let (random, query) = (&mut Random::new(seed), QueryOptions::default());
    let (corner, _) = world.nearest_point(Vec3::ZERO, &query)?.context("the town has no corner")?;
    let points = world.random_points_near(corner, 2.0 * SIDE, count, random, &query)?;
    ensure!(points.len() == count, "the town has no streets");
    Ok(points)
}

/// Decks 10 m above the town, each with two links to it.
fn add_lifts(world: &mut World, town: SurfaceHandle) -> Result<()> {
    for foot in anywhere(world, LIFTS, 5)? {
        let (car, deck) = (world.add_surface(SurfaceSettings::default())?, foot + 10.0 * Vec3::Y);
        let place = Affine3A::from_translation(deck - 0.1 * Vec3::Y);
        world.add_source(car, Source::cuboid(Vec3::new(3.0, 0.1, 3.0))?.with_transform(place)?)?;
        world.bake(car, BakeOptions::default())?;
        for side in [Vec3::ZERO, Vec3::X] {
            world.add_link(town, car, Link::new(foot + side / 2.0, deck + side))?;
        }
    }
    Ok(())
}

pub fn lifts(rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "{LIFTS} lifts with two links each in a 512 m town, and {PAIRS} ways that use none. A query \
             is beside one that is held to the town, and agents are beside a town with no lifts. \
             Median of {rounds}."
        ),
        &["Work", "With lifts ms", "Without ms", "Ratio"],
    );
    let ((bare, bare_town), (mut world, town)) = (bake()?, bake()?);
    let (starts, goals) = (anywhere(&bare, PAIRS, 1)?, anywhere(&bare, PAIRS, 2)?);
    add_lifts(&mut world, town)?;
    let mut held = QueryOptions::default();
    held.surface = Some(town);
    let ask = |query: &QueryOptions| {
        let pairs = starts.iter().zip(&goals);
        timed(|| {
            pairs
                .map(|(&start, &goal)| Ok(world.find_path(start, goal, query)?.length))
                .sum::<Result<f32>>()
        })
    };
    let queries = medians(rounds, || {
        let (free, held) = (ask(&QueryOptions::default())?, ask(&held)?);
        ensure!(free.0 == held.0, "a path has used a lift");
        Ok([free.1, held.1].map(|time| time / PAIRS as f64))
    })?;

    let mut sides =
        [(world, town), (bare, bare_town)].map(|(world, town)| (world.snapshot(), world, town));
    let agents = medians(rounds, || {
        let mut times = [0.0; 2];
        for ((before, world, town), time) in sides.iter_mut().zip(&mut times) {
            world.restore(before);
            let agents = world.add_agents(*town, &starts, AgentSettings::default())?;
            (_, *time) = timed(|| {
                world.set_goals(&agents, &goals)?;
                Ok((0..STEPS).try_for_each(|_| world.step(TIME_STEP))?)
            })?;
        }
        Ok(times)
    })?;
    for (work, [with, without]) in
        [("One query".into(), queries), (format!("Orders and {STEPS} steps"), agents)]
    {
        table.add([work, figure(with * 1e3), figure(without * 1e3), ratio(with / without)]);
    }
    Ok(table)
}

pub fn many() -> Result<Table> {
    let mut table = Table::new(
        "Links of 3 m in a 512 m town: adding them and rebuilding, then 100 queries. One round.",
        &["Links", "Build s", "µs a link", "Peak heap MB", "Held MB", "Query ms"],
    );
    for count in LINK_COUNTS {
        let ((mut world, town), random) = (bake()?, &mut Random::new(3));
        let (feet, ends) = (anywhere(&world, count, 5)?, anywhere(&world, 200, 1)?);
        let mut build = || {
            for &foot in &feet {
                let way =
                    Vec2::new(random.next_fraction() as f32, random.next_fraction() as f32) - 0.5;
                let way = 3.0 * way.normalize_or(Vec2::X);
                world.add_link(town, town, Link::new(foot, foot + Vec3::new(way.x, 0.0, way.y)))?;
            }
            Ok(world.rebuild(town)?)
        };
        let (((), seconds), heap) = counted(|| timed(&mut build))?;
        let pairs = ends.as_chunks().0;
        let (_, query) = timed(|| Ok(world.find_paths(pairs, &QueryOptions::default())?))?;
        table.add([
            count.to_string(),
            figure(seconds),
            figure(seconds * 1e6 / count as f64),
            figure(heap.peak as f64 / 1e6),
            figure(heap.held as f64 / 1e6),
            figure(query * 1e3 / pairs.len() as f64),
        ]);
    }
    Ok(table)
}

//! Agents that are wider than the bake, beside a bake for their size.

use anyhow::{Context, Result};
use wayfold::bake::Obstacle;
use wayfold::navmesh::Filter;
use wayfold::path::{PathOptions, PathStatus, Pathfinder};
use wayfold::world::{QueryOptions, SurfaceSettings, World, WorldSettings};
use wayfold::{Affine3A, Random, Vec3, Workers};

use crate::peer::Settings;
use crate::scenes::{Scene, Scenes};
use crate::table::{Table, both, figure, percentage};
use crate::timing::{mean, medians, timed};

const BAKED_RADIUS: f32 = 0.25;
const RADII: [f32; 4] = [0.3, 0.5, 1.0, 2.0];
const PAIRS: usize = 500;
const EDITS: usize = 16;

pub fn run(scenes: &Scenes, rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Clearance: one bake for radius {BAKED_RADIUS}, median of {rounds} rounds. Paired figures are its wider mesh / a bake for\n\
             that radius, with their search tables. Cached is a query that only names its clearance. Edit is from adding an\n\
             obstacle until such a query is answered. Agree is the share of {PAIRS} pairs that both complete or neither does."
        ),
        &[
            "Level",
            "Radius",
            "Make ms",
            "Polygons",
            "Query µs",
            "Cached µs",
            "No tables µs",
            "Edit ms",
            "Agree",
            "Mean length",
        ],
    );
    for scene in scenes.levels()?.into_iter().chain(scenes.map("Aurora", Settings::OUTLINE)?) {
        let narrow = scene.bake_for(BAKED_RADIUS, &Workers::none())?;
        for radius in RADII {
            measure(&scene, &narrow, radius, rounds, &mut table)?;
        }
    }
    Ok(table)
}

fn measure(
    scene: &Scene,
    narrow: &Pathfinder,
    radius: f32,
    rounds: u32,
    table: &mut Table,
) -> Result<()> {
    let workers = &Workers::none();
    let widen = || Ok(narrow.with_clearance(radius, workers)?);
    let bake = || scene.bake_for(radius, workers);
    let making = medians(rounds, || Ok([timed(widen)?.1, timed(bake)?.1]))?;
    let (wider, baked) = (widen()?, bake()?);

    let random = &mut Random::new(1);
    let mut point =
        || baked.mesh().random_point(random, &Filter::ALL).context("there is no ground");
    let pairs = (0..PAIRS).map(|_| Ok([point()?, point()?])).collect::<Result<Vec<_>>>()?;
    let (plain, mut wide) = (PathOptions::default(), PathOptions::default());
    wide.clearance = radius;
    let lengths = |pathfinder: &Pathfinder, options: &PathOptions| -> Result<Vec<Option<f32>>> {
        let paths = pathfinder.find_paths(&pairs, options, workers)?.into_iter();
        Ok(paths.map(|path| (path.status == PathStatus::Complete).then_some(path.length)).collect())
    };
    let found = [lengths(narrow, &wide)?, lengths(&baked, &plain)?];
    let bare = without_tables(&wider)?;
    let [own, theirs, cached, untabled] = medians(rounds, || {
        let time = |pathfinder, options| timed(|| lengths(pathfinder, options)).map(|own| own.1);
        Ok([
            time(&wider, &plain)?,
            time(&baked, &plain)?,
            time(narrow, &wide)?,
            time(&bare, &plain)?,
        ])
    })?;
    let edits = [edit_time(narrow, wide, &pairs)?, edit_time(&baked, plain, &pairs)?];

    let compared = || found[0].iter().zip(&found[1]);
    let agreeing = compared().filter(|(own, theirs)| own.is_some() == theirs.is_some()).count();
    let shared = || compared().filter_map(|(&own, &theirs)| Some([own?, theirs?]));
    let each = |seconds: f64| figure(seconds * 1e6 / PAIRS as f64);
    table.add([
        scene.name.into(),
        radius.to_string(),
        both(making, |seconds| figure(seconds * 1e3)),
        both([&wider, &baked], |own| own.mesh().polygon_count().to_string()),
        both([own, theirs], each),
        each(cached),
        each(untabled),
        both(edits, |seconds| figure(seconds * 1e3)),
        percentage(agreeing as f64 / PAIRS as f64),
        both([0, 1], |side| format!("{:.2}", mean(shared().map(|pair| pair[side].into())))),
    ]);
    Ok(())
}

/// A search on one mesh for all radii could do no better, since every table depends on the radius.
fn without_tables(pathfinder: &Pathfinder) -> Result<Pathfinder> {
    let mut settings = WorldSettings::default();
    // A build that is spread over steps leaves its tables to them.
    settings.spread_jobs = true;
    let mut world = World::new(settings)?;
    let surface = world.add_surface(SurfaceSettings::default())?;
    let job = world.start_set_navmeshes(surface, vec![pathfinder.mesh().clone()], None)?;
    world.wait_for_job(job)?;
    Ok(world.pathfinder(surface, 0)?.clone())
}

/// The mean time from adding a crate to the answer of a query.
fn edit_time(pathfinder: &Pathfinder, options: PathOptions, pairs: &[[Vec3; 2]]) -> Result<f64> {
    let mut world = World::new(WorldSettings::default())?;
    let surface = world.add_surface(SurfaceSettings::default())?;
    world.set_navmeshes(surface, vec![pathfinder.mesh().clone()], None)?;
    let mut query = QueryOptions::default();
    query.path = options;
    let mut times = Vec::new();
    for (&[place, _], &[start, goal]) in pairs.iter().zip(&pairs[EDITS..]).take(EDITS) {
        world.find_path(start, goal, &query)?;
        let shape =
            Obstacle::cuboid(Vec3::ONE)?.with_transform(Affine3A::from_translation(place))?;
        let (obstacle, time) = timed(|| {
            let obstacle = world.add_obstacle(surface, shape)?;
            world.rebuild(surface)?;
            Ok(world.find_path(start, goal, &query).map(|_| obstacle)?)
        })?;
        times.push(time);
        world.remove_obstacle(obstacle)?;
        world.rebuild(surface)?;
    }
    Ok(mean(times))
}

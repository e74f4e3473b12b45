//! What edits and bakes do to a game's frames.

use std::time::Duration;

use anyhow::{Result, ensure};
use glam::{Affine3A, Vec3, vec3};
use wayfold::Random;
use wayfold::bake::{LinkSettings, Source};
use wayfold::crowd::AgentSettings;
use wayfold::world::{BakeOptions, JobStatus, WorldSettings};

use crate::large::Terrain;
use crate::site::{Site, TIME_STEP};
use crate::table::{Table, figure, ratio};
use crate::timing::{percentile, timed};

/// Steps in which the walkers find their first paths, which are not timed.
const WARM_UP: usize = 240;
const SETTLE: usize = 60;
const STEPS: usize = 600;
/// Steps that each frame rolls back.
const ROLLBACK: usize = 6;

pub fn run(rounds: u32) -> Result<String> {
    Ok(format!("{}\n{}\n{}", steps(rounds)?, rollback()?, cancel()?))
}

fn walkers(side: f32, count: usize, settings: WorldSettings) -> Result<Site> {
    let random = &mut Random::new(1);
    let mut site =
        Site::new(&Terrain::new(side, random).sources()?, settings, BakeOptions::default())?;
    for _ in 0..count {
        let [start, goal] = [site.spot(random)?, site.spot(random)?].map(|spot| spot.ends[0]);
        let agent = site.world.add_agent(site.surface, start, AgentSettings::default())?;
        site.world.go_to(agent, goal)?;
    }
    (0..WARM_UP).try_for_each(|_| site.world.step(TIME_STEP))?;
    Ok(site)
}

fn steps(rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Steps: 500 walkers on a 1 km terrain, with no workers, for {STEPS} steps at 60 a second. Each step's time \
             is its least\nin {rounds} runs, which leaves out the machine's own pauses."
        ),
        &["Edits", "Builds", "Median ms", "Worst ms", "Worst / median"],
    );
    let scenes = [("None", 0), ("A door, twice a second", 1), ("200 obstacles that drift", 200)];
    let mut site = walkers(1000.0, 500, WorldSettings::default())?;
    let random = &mut Random::new(2);
    let spots = (0..200).map(|_| site.spot(random)).collect::<Result<Vec<_>>>()?;
    let (surface, start) = (site.surface, site.world.snapshot().to_bytes());
    for (name, count) in scenes {
        let (mut times, mut builds) = (vec![f64::INFINITY; STEPS], 0);
        for _ in 0..rounds {
            // From bytes, so that no run finds the work of the one before.
            let world = &mut site.world;
            world.restore(&wayfold::world::Snapshot::from_bytes(&start, world.workers())?);
            // The allocator is slow once, after it has been given a whole world back.
            let elsewhere = world.add_obstacle(surface, spots[199].obstacle()?)?;
            (0..SETTLE).try_for_each(|_| world.step(TIME_STEP))?;
            world.remove_obstacle(elsewhere)?;
            (0..SETTLE).try_for_each(|_| world.step(TIME_STEP))?;
            let (first, mut obstacles) = (world.surface_info(surface)?.version, Vec::new());
            for (step, least) in times.iter_mut().enumerate() {
                let ((), seconds) = timed(|| {
                    if count == 1 && step % 60 == 30 {
                        obstacles.drain(..).try_for_each(|door| world.remove_obstacle(door))?;
                    } else if obstacles.is_empty() && step % 60 == 0 {
                        for spot in &spots[..count] {
                            obstacles.push(world.add_obstacle(surface, spot.obstacle()?)?);
                        }
                    }
                    for (&obstacle, spot) in obstacles.iter().zip(&spots).filter(|_| count > 1) {
                        let place = spot.centre + Vec3::X * TIME_STEP * step as f32;
                        world.move_obstacle(obstacle, Affine3A::from_translation(place))?;
                    }
                    Ok(world.step(TIME_STEP)?)
                })?;
                *least = least.min(seconds);
            }
            builds = world.surface_info(surface)?.version - first;
        }
        let [median, worst] = [50, 100].map(|percent| percentile(times.iter().copied(), percent));
        table.add([
            name.into(),
            builds.to_string(),
            figure(median * 1e3),
            figure(worst * 1e3),
            ratio(worst / median),
        ]);
    }
    Ok(table)
}

fn rollback() -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Rollback: 300 walkers on a 512 m terrain in lockstep. A box is added every 20 steps, and each time {ROLLBACK} \
             steps are\nplayed again {ROLLBACK} times. The times are those of these steps, and the hashes are compared."
        ),
        &["Edit", "First play ms", "Each replay ms"],
    );
    let mut settings = WorldSettings::default();
    settings.lockstep_delay = Some(1);
    let (mut site, random) = (walkers(512.0, 300, settings)?, &mut Random::new(2));
    for name in ["None", "Obstacle", "Source"] {
        let mut totals = [0.0; 2];
        const EDITS: usize = 10;
        for _ in 0..EDITS {
            let (spot, start, mut hash) = (site.spot(random)?, site.world.snapshot(), None);
            let (world, surface) = (&mut site.world, site.surface);
            for play in 0..=ROLLBACK {
                world.restore(&start);
                let ((), seconds) = timed(|| {
                    let place = Affine3A::from_translation(spot.centre);
                    match name {
                        "Obstacle" => _ = world.add_obstacle(surface, spot.obstacle()?)?,
                        "Source" => {
                            _ = world.add_source(
                                surface,
                                Source::cuboid(Vec3::ONE)?.with_transform(place)?,
                            )?
                        }
                        _ => {}
                    }
                    Ok((0..ROLLBACK).try_for_each(|_| world.step(TIME_STEP))?)
                })?;
                totals[play.min(1)] += seconds;
                ensure!(
                    *hash.get_or_insert(world.state_hash()) == world.state_hash(),
                    "a replay differs"
                );
            }
            (ROLLBACK..20).try_for_each(|_| world.step(TIME_STEP))?;
        }
        let [first, replay] =
            [totals[0], totals[1] / ROLLBACK as f64].map(|own| figure(own * 1e3 / EDITS as f64));
        table.add([name.into(), first, replay]);
    }
    Ok(table)
}

fn cancel() -> Result<Table> {
    let mut table = Table::new(
        "Cancel: a worker bakes 10,000 posts on 1 km, with generated links. The time is that of cancelling and \
         then dropping\nthe world, which waits for the worker.",
        &["Progress", "Reached after ms", "Stopped in ms"],
    );
    let place =
        |size, centre| Source::cuboid(size)?.with_transform(Affine3A::from_translation(centre));
    let mut level = vec![place(vec3(500.0, 0.1, 500.0), vec3(495.0, -0.1, 495.0))?];
    for index in 0..10_000_u16 {
        let centre = vec3(f32::from(index % 100) * 10.0, 2.0, f32::from(index / 100) * 10.0);
        level.push(place(vec3(0.15, 2.0, 0.15), centre)?);
    }
    let (mut settings, mut options) = (WorldSettings::default(), BakeOptions::default());
    (settings.worker_threads, options.links) = (1, Some(LinkSettings::default()));
    for share in [0.1, 0.64, 0.72, 0.8, 0.9] {
        let Site { mut world, surface } = Site::unbaked(&level, settings)?;
        // By the clock, since the work is on another thread.
        let began = std::time::Instant::now();
        let job = world.start_bake(surface, options.clone())?;
        while matches!(world.poll_job(job)?, JobStatus::Running(done) if done < share) {
            std::thread::sleep(Duration::from_micros(200));
        }
        let reached = began.elapsed();
        world.cancel_job(job)?;
        drop(world);
        let times = [reached, began.elapsed() - reached].map(|own| figure(own.as_secs_f64() * 1e3));
        table.add([&[share.to_string()], &times[..]].concat());
    }
    Ok(table)
}

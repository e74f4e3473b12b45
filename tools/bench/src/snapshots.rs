//! What a rollback game pays in every tick, beside the step itself.

use anyhow::Result;
use wayfold::bake::Source;
use wayfold::crowd::AgentSettings;
use wayfold::decision::Definition;
use wayfold::flow::{CostGrid, Goal, GridFieldOptions, GridLayout};
use wayfold::world::{
    BakeOptions, BrainSettings, SensorSettings, Snapshot, SurfaceSettings, World, WorldSettings,
};
use wayfold::{Random, Vec3, Workers};

use crate::table::{Table, figure};
use crate::timing::{medians, timed};

const COUNTS: [usize; 3] = [100, 1_000, 10_000];
/// Metres along the level, and cells along its field.
const SIDE: u32 = 512;
/// Ticks in a round, and snapshots in the ring.
const TICKS: usize = 8;
const GUARD: &str = include_str!("../../../examples/brains/guard.json");

/// Half of the agents follow a field and half a path. One in ten has a sensor and a brain.
fn town(count: usize) -> Result<World> {
    let mut world = World::new(WorldSettings::default())?;
    let surface = world.add_surface(SurfaceSettings::default())?;
    let is_house = |cell: u32| cell % SIDE % 32 >= 24 && cell / SIDE % 32 >= 24;
    let cells = |house: u8, street: u8| -> Vec<u8> {
        (0..SIDE * SIDE).map(|cell| if is_house(cell) { house } else { street }).collect()
    };
    world.add_source(surface, Source::grid(SIDE, SIDE, 1.0, &cells(Source::BLOCKED, 0))?)?;
    world.bake(surface, BakeOptions::default())?;
    let layout = GridLayout { origin: Vec3::ZERO, cell_size: 1.0, width: SIDE, height: SIDE };
    let grid = world.add_grid(Some(surface), CostGrid::new(layout, &cells(0, 1))?)?;
    let field = world.add_grid_field(grid, GridFieldOptions::default())?;
    world.start_field(field, &Goal::point(Vec3::new(260.0, 0.0, 260.0))?)?;

    let (guard, mut random) = (Definition::from_json(GUARD)?, Random::new(1));
    let mut along = || 2.0 + (SIDE - 12) as f32 * random.next_fraction() as f32;
    let mut place = || Vec3::new(along(), 0.0, along());
    for index in 0..count {
        let agent = world.add_agent(surface, place(), AgentSettings::default())?;
        if index % 10 == 0 {
            let mut settings = BrainSettings::default();
            settings.agent = Some(agent);
            settings.sensor = Some(world.add_agent_sensor(agent, SensorSettings::default())?);
            let brain = world.add_brain(&guard, settings)?;
            world.set_brain_route(brain, "route", &[place(), place()])?;
        } else if index % 2 == 0 {
            world.go_to(agent, place())?;
        } else {
            world.follow_field(agent, field)?;
        }
    }
    (0..40).try_for_each(|_| world.step(1.0 / 30.0))?;
    Ok(world)
}

/// Seconds for a step, a hash, a snapshot and a restore, each as the mean of a turn of the ring.
fn play(world: &mut World, ring: &mut [Snapshot]) -> Result<[f64; 4]> {
    let mut times = [0.0; 4];
    for snapshot in ring.iter_mut() {
        times[0] += timed(|| Ok(world.step(1.0 / 30.0)?))?.1;
        times[1] += timed(|| Ok(world.state_hash()))?.1;
        times[2] += timed(|| {
            world.snapshot_into(snapshot);
            Ok(())
        })?
        .1;
    }
    for snapshot in ring {
        times[3] += timed(|| {
            world.restore(snapshot);
            Ok(())
        })?
        .1;
    }
    Ok(times.map(|time| time / TICKS as f64))
}

pub fn run(rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Snapshots: milliseconds on one thread, median of {rounds} rounds. The level is {SIDE} m square, with a\n\
             field of as many cells. One agent in ten has a sensor and a brain."
        ),
        &["Agents", "Step", "Hash", "Snapshot", "Restore", "To bytes", "From bytes", "kB"],
    );
    for count in COUNTS {
        let mut world = town(count)?;
        let mut ring: Vec<Snapshot> = (0..TICKS).map(|_| world.snapshot()).collect();
        let ticks = medians(rounds, || play(&mut world, &mut ring))?;
        let bytes = ring[0].to_bytes();
        let stores = medians(rounds, || {
            let write = timed(|| Ok(ring[0].to_bytes()))?.1;
            Ok([write, timed(|| Ok(Snapshot::from_bytes(&bytes, &Workers::none())?))?.1])
        })?;
        let mut row = vec![count.to_string()];
        row.extend(ticks.into_iter().chain(stores).map(|time| figure(time * 1e3)));
        row.push(figure(bytes.len() as f64 / 1e3));
        table.add(row);
    }
    Ok(table)
}

//! Armies march down lanes to a castle while towers go up.

use std::fmt;

use anyhow::Result;
use glam::{Vec2, Vec3};
use serde::Serialize;
use wayfold::Workers;
use wayfold::bake::Source;
use wayfold::crowd::{AgentSettings, AgentStatus};
use wayfold::debug::{Drawing, Topic};
use wayfold::flow::{CostGrid, Footprint, Goal, GridFieldOptions, GridLayout, Lane, SpawnOptions};
use wayfold::world::{BakeOptions, SurfaceSettings, World, WorldSettings};

use crate::picture::{self, Trails};
use crate::progress::Progress;

/// Cells of one metre.
const SIZE: [u32; 2] = [200, 130];
const STEPS_A_SECOND: u32 = 30;
const CASTLE: [f32; 2] = [172.0, 65.0];
/// Each lane starts at a barracks.
const LANES: [&[[f32; 2]]; 3] = [
    &[[14.0, 24.0], [50.0, 12.0], [125.0, 14.0], [165.0, 30.0], CASTLE],
    &[[14.0, 65.0], [70.0, 78.0], [78.0, 45.0], [112.0, 45.0], [118.0, 72.0], CASTLE],
    &[[14.0, 106.0], [60.0, 118.0], [140.0, 112.0], [168.0, 96.0], CASTLE],
];
/// The second in which each goes up, and where.
const TOWERS: [(u32, [f32; 2]); 6] = [
    (9, [40.0, 71.0]),
    (18, [72.0, 12.0]),
    (20, [84.0, 116.0]),
    (32, [96.0, 45.0]),
    (36, [128.0, 113.0]),
    (44, [148.0, 23.0]),
];
const WAVES: u32 = 5;
const WAVE_SIZE: u32 = 30;
/// Seconds between waves, and after which the run ends in any case.
const WAVE_INTERVAL: u32 = 7;
const LONGEST_RUN: u32 = 240;

#[derive(Serialize)]
pub struct Report {
    agents: usize,
    arrived: usize,
    towers: usize,
    /// Builds and repairs.
    field_updates: u64,
    seconds: u32,
    state_hash: String,
}

fn at([x, z]: [f32; 2]) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// Returns the report and the picture.
pub fn run(workers: &Workers) -> Result<(Report, Vec<u8>)> {
    let mut settings = WorldSettings::default();
    (settings.worker_threads, settings.lockstep_delay) = (workers.count(), Some(2));
    let mut world = World::new(settings)?;
    let ([width, height], cells) = (SIZE, (SIZE[0] * SIZE[1]) as usize);
    let surface = world.add_surface(SurfaceSettings::default())?;
    world.add_source(surface, Source::grid(width, height, 1.0, &vec![0; cells])?)?;
    world.bake(surface, BakeOptions::default())?;
    let mesh = world.pathfinder(surface, 0)?.mesh().clone();

    let layout = GridLayout { origin: Vec3::ZERO, cell_size: 1.0, width, height };
    let grid = world.add_grid(Some(surface), CostGrid::new(layout, &vec![1; cells])?)?;
    let castle = Footprint::rectangle(at(CASTLE), Vec2::new(10.0, 12.0), 0.0)?;
    world.stamp(grid, &castle)?;
    let mut armies = Vec::new();
    for lane in LANES {
        let route: Vec<Vec3> = lane.iter().copied().map(at).collect();
        let march = route[1] - route[0];
        let barracks = world.stamp(
            grid,
            &Footprint::rectangle(
                route[0],
                Vec2::new(4.0, 5.0),
                Vec2::new(march.z, march.x).to_angle().to_degrees(),
            )?,
        )?;
        let field = world.add_grid_field(grid, GridFieldOptions::default())?;
        let job = world.start_field(
            field,
            &Goal::footprint(castle.clone()).along(Lane::new(&route)?.with_width(9.0)?),
        )?;
        world.release_job(job)?;
        armies.push((barracks, march, field));
    }

    let (mut waves, mut arrived, mut seconds) = (Vec::new(), 0, 0);
    let (total, progress) = ((WAVES * WAVE_SIZE) as usize * LANES.len(), Progress::new("Marching"));
    while arrived < total && seconds < LONGEST_RUN {
        for (colour, &(barracks, march, field)) in armies
            .iter()
            .enumerate()
            .filter(|_| seconds % WAVE_INTERVAL == 0 && seconds / WAVE_INTERVAL < WAVES)
        {
            let spawn =
                world.spawn_positions(barracks, march, WAVE_SIZE, &SpawnOptions::default())?;
            let agents = world.add_agents(surface, &spawn.positions, AgentSettings::default())?;
            world.set_headings(&agents, &vec![spawn.facing; agents.len()])?;
            world.set_fields(&agents, field)?;
            waves.push((colour, agents, Trails::new(&mesh, spawn.positions.into_iter())));
        }
        for (_, place) in TOWERS.into_iter().filter(|&(second, _)| second == seconds) {
            world.stamp(grid, &Footprint::circle(at(place), 3.5)?)?;
        }
        for _ in 0..STEPS_A_SECOND {
            world.step(1.0 / STEPS_A_SECOND as f32)?;
            for (_, agents, trails) in &mut waves {
                trails.extend(
                    agents.iter().filter_map(|&agent| Some(world.agent(agent).ok()?.position)),
                );
            }
        }
        arrived = world
            .agents()
            .filter(|&agent| {
                world.agent(agent).is_ok_and(|state| state.status == AgentStatus::Arrived)
            })
            .count();
        seconds += 1;
        progress.set(arrived as f64 / total as f64);
    }

    let mut buildings = Drawing::new(Topic::GridCosts.bit() | Topic::Footprints.bit());
    world.draw(&mut buildings, 0);
    let lines =
        waves.iter().flat_map(|(colour, _, trails)| trails.lines().map(|line| (*colour, line)));
    let picture = picture::draw_with_shapes(&mesh, None, &buildings, lines)?;
    let field_updates = armies
        .iter()
        .map(|&(_, _, field)| Ok(world.field_info(field)?.version))
        .sum::<Result<u64>>()?;
    let state_hash = format!("{:016x}", world.state_hash());
    Ok((
        Report { agents: total, arrived, towers: TOWERS.len(), field_updates, seconds, state_hash },
        picture,
    ))
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { agents, arrived, towers, field_updates, seconds, .. } = self;
        write!(
            formatter,
            "{arrived} of {agents} agents reached the castle in {seconds} s, past {towers} towers; fields were built or repaired {field_updates} times"
        )
    }
}

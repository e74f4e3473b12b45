//! Walkers under a window of tiles that moves over a town, beside the same town fully loaded.

use anyhow::Result;
use wayfold::crowd::AgentStatus;
use wayfold::navmesh::TileRange;
use wayfold::world::{SurfaceSettings, World, WorldSettings};

use crate::road_town::{TIME_STEP, Tally, bake, send, spots};
use crate::table::{Table, figure, ratio};
use crate::timing::{percentile, timed};

/// Metres.
const SIDE: f32 = 1024.0;
/// Tiles along a chunk's side, and chunks along the window's.
const CHUNK: i32 = 4;
const WINDOW: i32 = 4;
/// The window's first row of chunks.
const FIRST_ROW: i32 = 2;
const WALKERS: usize = 500;
/// Steps in which every walker gets its path; steps between two moves of the window; and its moves.
const WARM_UP: u32 = 70;
const PERIOD: u32 = 400;
const MOVES: i32 = 3;

pub fn run() -> Result<Table> {
    let mut table = Table::new(
        "500 walkers in a 1 km town, with goals beyond a window of 4 by 4 chunks of 128 m. Three times, a column\n\
         of chunks is loaded ahead and one unloaded behind. 1,200 steps at 60 Hz with no workers, with those calls.",
        &[
            "Tiles",
            "Median step ms",
            "99% ms",
            "Worst ms",
            "Worst / median",
            "Waiting",
            "Standing",
            "Mean speed m/s",
            "Off the mesh",
        ],
    );
    let (baked, surface) = bake(SIDE)?;
    let whole = baked.pathfinder(surface, 0)?.mesh();
    let starts = spots(&baked, [448.0, SIDE / 2.0], 60.0, WALKERS, 1)?;
    let goals = spots(&baked, [960.0, SIDE / 2.0], 60.0, WALKERS, 2)?;
    let chunks = |[x, z]: [i32; 2], side: i32| {
        TileRange::new([x * CHUNK, z * CHUNK], [(x + side) * CHUNK - 1, (z + side) * CHUNK - 1])
    };
    for is_streamed in [false, true] {
        let mut world = World::new(WorldSettings::default())?;
        let surface = world.add_surface(SurfaceSettings::default())?;
        let first = if is_streamed { chunks([0, FIRST_ROW], WINDOW)? } else { TileRange::ALL };
        world.set_navmeshes(surface, vec![whole.only_tiles(first).into()], None)?;
        let agents = send(&mut world, surface, &starts, &goals)?;
        (0..WARM_UP).try_for_each(|_| world.step(TIME_STEP))?;

        let (mut times, mut tally) = (Vec::new(), Tally::default());
        for column in 0..MOVES {
            // A game reads these from files, on another thread.
            let mut swaps = Vec::new();
            for row in (FIRST_ROW..FIRST_ROW + WINDOW).filter(|_| is_streamed) {
                swaps.push((
                    whole.only_tiles(chunks([column + WINDOW, row], 1)?),
                    chunks([column, row], 1)?,
                ));
            }
            for _ in 0..PERIOD {
                let ((), time) = timed(|| {
                    for (ahead, behind) in swaps.drain(..) {
                        world.load_tiles(surface, 0, ahead)?;
                        world.unload_tiles(surface, behind)?;
                    }
                    Ok(world.step(TIME_STEP)?)
                })?;
                times.push(time * 1e3);
                tally.add(&world, &agents)?;
            }
        }
        let [median, high, worst] =
            [50, 99, 100].map(|percent| percentile(times.iter().copied(), percent));
        let is_off = |&&agent: &&_| {
            world.agent(agent).is_ok_and(|state| state.status == AgentStatus::OffMesh)
        };
        let name = if is_streamed { "Streamed" } else { "All loaded" };
        let figures =
            [name.into(), figure(median), figure(high), figure(worst), ratio(worst / median)];
        table.add(
            [&figures[..], &tally.cells(), &[agents.iter().filter(is_off).count().to_string()]]
                .concat(),
        );
    }
    Ok(table)
}

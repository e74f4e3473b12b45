//! Flow fields on grids: a whole build beside the textbook search, repairs, samples and growth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use anyhow::{Result, ensure};
use wayfold::flow::{CostGrid, Footprint, Goal, GridField, GridFieldOptions, GridLayout};
use wayfold::{Random, UVec2, Vec2, Vec3};
use wayfold_levels::Grid;

use crate::heap;
use crate::scenes::Scenes;
use crate::table::{Table, figure, ratio};
use crate::timing::{mean, medians, percentile, timed};

const GOALS: usize = 8;
/// For each goal.
const STAMPS: usize = 25;
const SAMPLES: usize = 10_000;

pub fn run(scenes: &Scenes, rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Flow fields: mean over {GOALS} goals, median of {rounds} rounds. Wayfold finds costs and directions,\nand Dijkstra costs alone. A repair follows one 4 by 4 stamp on open ground."
        ),
        &[
            "Map",
            "Wayfold ms",
            "Dijkstra ms",
            "Ratio",
            "ns a cell",
            "Bytes a cell",
            "Repair ms, median",
            "Rebuild / repair",
            "Repair ms, 99th",
            "Sample ns",
        ],
    );
    if let Some(aurora) = scenes.grid("Aurora")? {
        measure("Aurora", &aurora, rounds, &mut table)?;
    }
    for side in [1024, 2048, 4096] {
        measure(&format!("Buildings, {side}²"), &buildings(side), 1, &mut table)?;
    }
    Ok(table)
}

/// Open ground with squares of 3 to 12 cells on a tenth of it.
fn buildings(side: u32) -> Grid {
    let (mut random, mut open) = (Random::new(1), vec![true; (side * side) as usize]);
    for _ in 0..side * side / 600 {
        let [x, y, size] = [side - 12, side - 12, 10]
            .map(|limit| (random.next_bits() % u64::from(limit)) as usize);
        (y..y + size + 3).for_each(|row| open[row * side as usize + x..][..size + 3].fill(false));
    }
    Grid { width: side, height: side, open }
}

fn measure(name: &str, map: &Grid, rounds: u32, table: &mut Table) -> Result<()> {
    let layout =
        GridLayout { origin: Vec3::ZERO, cell_size: 1.0, width: map.width, height: map.height };
    let costs: Vec<u8> = map.open.iter().map(|&is_open| is_open.into()).collect();
    let (mut grid, mut random) = (CostGrid::new(layout, &costs)?, Random::new(2));
    let build = |grid: &CostGrid, goal: UVec2| {
        Ok(GridField::new(grid, &Goal::point(layout.centre(goal))?, &GridFieldOptions::default())?)
    };
    let mut any_cell = || {
        UVec2::from(
            [map.width, map.height].map(|limit| (random.next_bits() % u64::from(limit)) as u32),
        )
    };
    // All from the map's largest region, so that every field covers nearly all of it.
    let open_cells = costs.iter().filter(|&&cost| cost != 0).count();
    let survey = loop {
        let field = build(&grid, any_cell())?;
        if field.expansions() as usize > open_cells / 2 {
            break field;
        }
    };
    let mut cells = std::iter::repeat_with(any_cell).filter(|&cell| survey.cost(cell).is_some());

    let (mut builds, mut repairs, mut samples, mut bytes) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for goal in cells.by_ref().take(GOALS).collect::<Vec<_>>() {
        let (field, usage) = heap::counted(|| build(&grid, goal))?;
        let (expected, probe) = (dijkstra(map, goal), cells.next().unwrap_or(goal));
        let expected = expected[(probe.y * map.width + probe.x) as usize];
        ensure!(
            field.cost(probe).is_some_and(|cost| (cost - expected).abs() <= 5e-4 * expected),
            "the two searches disagree"
        );
        bytes = bytes.max(usage.held);
        builds.push(medians(rounds, || {
            Ok([timed(|| build(&grid, goal))?.1, timed(|| Ok(dijkstra(map, goal)))?.1])
        })?);
        for cell in cells.by_ref().take(STAMPS) {
            let stamp = grid.stamp(Footprint::rectangle(
                layout.centre(cell) + 0.5,
                Vec2::splat(2.0),
                0.0,
            )?)?;
            repairs.push(timed(|| Ok(field.repaired(&grid)?))?.1);
            grid.unstamp(stamp)?;
        }
        let positions: Vec<Vec3> =
            cells.by_ref().take(SAMPLES).map(|cell| layout.centre(cell) + 0.3).collect();
        samples.push(
            timed(|| {
                positions
                    .iter()
                    .map(|&position| Ok(field.sample(position)?.direction))
                    .sum::<Result<Vec3>>()
            })?
            .1,
        );
    }
    let [own, peer] = [0, 1].map(|side| mean(builds.iter().map(|build| build[side])));
    let [repair, slow_repair] =
        [50, 99].map(|percent| percentile(repairs.iter().copied(), percent));
    let cells = costs.len() as f64;
    table.add([
        name.into(),
        figure(own * 1e3),
        figure(peer * 1e3),
        ratio(peer / own),
        figure(own * 1e9 / cells),
        figure(bytes as f64 / cells),
        figure(repair * 1e3),
        ratio(own / repair),
        figure(slow_repair * 1e3),
        figure(mean(samples) * 1e9 / SAMPLES as f64),
    ]);
    Ok(())
}

/// The peer: Dijkstra's search on the standard library's binary heap, with 8-way steps that cut no
/// corner. A cost and a cell share one integer key, as a careful programmer would have it.
fn dijkstra(map: &Grid, goal: UVec2) -> Vec<f32> {
    let (width, height) = (map.width as i32, map.height as i32);
    let is_open = |x: i32, y: i32| {
        (0..width).contains(&x) && (0..height).contains(&y) && map.open[(y * width + x) as usize]
    };
    let (mut costs, mut queue) = (vec![f32::INFINITY; map.open.len()], BinaryHeap::new());
    costs[(goal.y * map.width + goal.x) as usize] = 0.0;
    queue.push(Reverse(u64::from(goal.y << 16 | goal.x)));
    while let Some(Reverse(key)) = queue.pop() {
        let (cost, x, y) = (
            f32::from_bits((key >> 32) as u32),
            i32::from(key as u16),
            i32::from((key >> 16) as u16),
        );
        if cost > costs[(y * width + x) as usize] {
            continue;
        }
        for (across, down) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
        {
            let (next_x, next_y, is_diagonal) = (x + across, y + down, across != 0 && down != 0);
            if !is_open(next_x, next_y)
                || (is_diagonal && !(is_open(next_x, y) && is_open(x, next_y)))
            {
                continue;
            }
            let (offer, known) = (
                cost + if is_diagonal { std::f32::consts::SQRT_2 } else { 1.0 },
                &mut costs[(next_y * width + next_x) as usize],
            );
            if offer < *known {
                *known = offer;
                queue.push(Reverse(
                    u64::from(offer.to_bits()) << 32 | (next_y << 16 | next_x) as u64,
                ));
            }
        }
    }
    costs
}

//! How the cost of an agent grows with the crowd, at equal density and on trips of equal length.

use anyhow::Result;
use glam::{Vec3, vec3};
use wayfold::bake::{AgentSize, Bake, Source};
use wayfold::path::Pathfinder;
use wayfold::{Random, Workers};

use crate::crowd::{MOVING, TIME_STEP, gather};
use crate::heap::counted;
use crate::table::{Table, figure, percentage, ratio};
use crate::timing::{mean, medians, percentile, timed};

const CROWDS: [usize; 3] = [1000, 10_000, 100_000];
const SQUARE_METRES_AN_AGENT: usize = 10;
/// Metres along the side of a plot, which has one building.
const PLOT: usize = 12;
/// Metres from a start to its goal, as the crow flies.
const TRIP: std::ops::Range<f32> = 40.0..50.0;

pub fn run(rounds: u32, steps: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Scale: the first {steps} steps at 30 Hz on one thread, median of {rounds} rounds. \
             A town has {SQUARE_METRES_AN_AGENT} m² for each agent,\n\
             who walks to a goal {} to {} m off. Peak memory is the crowd's, without the navmesh.",
            TRIP.start, TRIP.end
        ),
        &[
            "Agents",
            "ns an agent",
            "Growth",
            "Median ms",
            "99th ms",
            "Worst ms",
            "Peak MB",
            "Moving",
        ],
    );
    let (workers, mut first_cost) = (Workers::none(), None);
    for agents in CROWDS {
        let (pathfinder, pairs) = town(agents)?;
        let [median, percentile_99, worst, peak, moving] = medians(rounds, || {
            // Steps seldom allocate, so counting does not slow them.
            let ((crowd, times), usage) = counted(|| {
                let mut crowd = gather(&pathfinder, &pairs)?;
                let step = |_| Ok(timed(|| Ok(crowd.step(TIME_STEP, &workers)?))?.1);
                let times = (0..steps).map(step).collect::<Result<Vec<f64>>>()?;
                Ok((crowd, times))
            })?;
            let [median, percentile_99, worst] =
                [50, 99, 100].map(|percent| percentile(times.iter().copied(), percent));
            let moving =
                crowd.agents().map(|(_, state)| f64::from(state.velocity.length() > MOVING));
            Ok([median, percentile_99, worst, usage.peak as f64, mean(moving)])
        })?;
        let cost = median / agents as f64;
        table.add([
            agents.to_string(),
            figure(cost * 1e9),
            ratio(cost / *first_cost.get_or_insert(cost)),
            figure(median * 1e3),
            figure(percentile_99 * 1e3),
            figure(worst * 1e3),
            figure(peak / 1e6),
            percentage(moving),
        ]);
    }
    Ok(table)
}

/// A square of 1 m cells with buildings on it, and a distinct start and goal for each agent.
fn town(agents: usize) -> Result<(Pathfinder, Vec<[Vec3; 2]>)> {
    let (side, mut random) = ((agents * SQUARE_METRES_AN_AGENT).isqrt(), Random::new(1));
    let mut below = |limit: usize| (random.next_fraction() * limit as f64) as usize;
    let mut cells = vec![0; side * side];
    for plot in 0..(side / PLOT).pow(2) {
        let [columns, rows] = [plot % (side / PLOT), plot / (side / PLOT)].map(|place| {
            let size = 2 + below(5);
            let first = place * PLOT + 1 + below(PLOT - 1 - size);
            first..first + size
        });
        rows.for_each(|row| cells[row * side..][columns.clone()].fill(Source::BLOCKED));
    }
    let workers = Workers::none();
    let ground = [Source::grid(side as u32, side as u32, 1.0, &cells)?];
    let mesh = Bake::new(&ground).run(AgentSize::default(), &workers)?;

    let centre = |cell: usize| vec3((cell % side) as f32 + 0.5, 0.0, (cell / side) as f32 + 0.5);
    let (mut starts, mut goals, mut pairs) = (cells.clone(), cells, Vec::new());
    while pairs.len() < agents {
        let [start, goal] = [(); 2].map(|()| below(side * side));
        if starts[start] == 0
            && goals[goal] == 0
            && TRIP.contains(&centre(start).distance(centre(goal)))
        {
            (starts[start], goals[goal]) = (Source::BLOCKED, Source::BLOCKED);
            pairs.push([start, goal].map(centre));
        }
    }
    Ok((Pathfinder::new(mesh, &workers), pairs))
}

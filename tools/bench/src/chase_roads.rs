//! Chasers in a town whose roads cost half, beside the same where they cost what other ground does.

use anyhow::{Result, ensure};
use wayfold::crowd::AgentSettings;

use crate::road_town::{ROAD, TIME_STEP, Tally, bake, spots};
use crate::table::{Table, figure, ratio};
use crate::timing::{mean, medians, percentile, timed};

/// Metres.
const SIDE: f32 = 512.0;
const CHASERS: usize = 1000;
const STEPS: usize = 600;
/// Metres per second, and the points of the route that the target runs round.
const TARGET_SPEED: f32 = 6.0;
const TARGET_STOPS: usize = 20;

/// The mean and the worst step in seconds, with its orders, and what the chasers did.
fn chase(road_cost: f32) -> Result<([f64; 2], Tally)> {
    let (mut world, surface) = bake(SIDE)?;
    let anywhere = |count, seed| spots(&world, [SIDE / 2.0; 2], SIDE, count, seed);
    let (starts, route) = (anywhere(CHASERS, 1)?, anywhere(TARGET_STOPS, 2)?);
    let [mut chasing, mut fleeing] = [AgentSettings::default(); 2];
    chasing.path.filter = chasing.path.filter.with_cost(ROAD, road_cost)?;
    (fleeing.locomotion.max_speed, fleeing.avoided_layers) = (TARGET_SPEED, 0);
    let chasers = world.add_agents(surface, &starts, chasing)?;
    let target = world.add_agent(surface, route[0], fleeing)?;
    world.follow_route(target, &route, true)?;

    let (mut times, mut tally) = (Vec::new(), Tally::default());
    for _ in 0..STEPS {
        let goals = vec![world.agent(target)?.position; CHASERS];
        let ((), time) = timed(|| {
            world.set_goals(&chasers, &goals)?;
            Ok(world.step(TIME_STEP)?)
        })?;
        times.push(time);
        tally.add(&world, &chasers)?;
    }
    let distance = world.agent(target)?.position.distance(route[0]);
    ensure!(distance > TARGET_SPEED, "the target has only come {distance} m");
    Ok(([mean(times.iter().copied()), percentile(times, 100)], tally))
}

pub fn run(rounds: u32) -> Result<Table> {
    let mut tallies = [Tally::default(), Tally::default()];
    let [plain_mean, plain_worst, roads_mean, roads_worst] = medians(rounds, || {
        let ((plain, plain_tally), (roads, roads_tally)) = (chase(1.0)?, chase(0.5)?);
        tallies = [plain_tally, roads_tally];
        Ok([plain[0], plain[1], roads[0], roads[1]])
    })?;
    let mut table = Table::new(
        "1,000 agents in a 512 m town are sent in every step to a target that runs at 6 m/s.\n\
         600 steps at 60 Hz with no workers, orders included.",
        &[
            "Roads cost",
            "Mean step ms",
            "Ratio",
            "Worst ms",
            "Waiting",
            "Standing",
            "Mean speed m/s",
        ],
    );
    let rows = [("1", plain_mean, plain_worst), ("0.5", roads_mean, roads_worst)];
    for ((cost, mean, worst), tally) in rows.into_iter().zip(tallies) {
        let times = [figure(1e3 * mean), ratio(mean / plain_mean), figure(1e3 * worst)];
        table.add([&[cost.to_string()][..], &times, &tally.cells()].concat());
    }
    Ok(table)
}

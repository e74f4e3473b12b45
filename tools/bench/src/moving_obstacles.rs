//! Walkers among carving obstacles that drift, beside the same obstacles at rest.

use anyhow::Result;
use glam::{Affine3A, Vec3};
use wayfold::bake::Obstacle;

use crate::road_town::{TIME_STEP, Tally, bake, send, spots};
use crate::table::{Table, figure};
use crate::timing::{percentile, timed};

/// Metres.
const SIDE: f32 = 256.0;
const WALKERS: usize = 500;
const OBSTACLES: usize = 200;
/// Steps before the obstacles set off, in which every walker gets its path, and steps after that.
const WARM_UP: u32 = 70;
const STEPS: u32 = 300;

pub fn run() -> Result<Table> {
    let mut table = Table::new(
        "500 walkers in a 256 m town, among 200 carving obstacles of 2 m that are moved in every step.\n\
         300 steps at 60 Hz with no workers. Shares and speeds are of those that have not arrived.",
        &["Obstacles m/s", "Median step ms", "Worst ms", "Waiting", "Standing", "Mean speed m/s"],
    );
    for speed in [0.0, 3.0] {
        let (mut world, surface) = bake(SIDE)?;
        let anywhere = |count, seed| spots(&world, [SIDE / 2.0; 2], SIDE, count, seed);
        let (starts, goals, places) =
            (anywhere(WALKERS, 1)?, anywhere(WALKERS, 2)?, anywhere(OBSTACLES, 3)?);
        let agents = send(&mut world, surface, &starts, &goals)?;
        let at = |place: Vec3, step: u32| {
            Affine3A::from_translation(place + Vec3::new(speed * TIME_STEP * step as f32, 1.0, 0.0))
        };
        let mut obstacles = Vec::new();
        for place in places {
            let shape = Obstacle::cuboid(Vec3::ONE)?.with_transform(at(place, 0))?;
            obstacles.push((world.add_obstacle(surface, shape)?, place));
        }
        (0..WARM_UP).try_for_each(|_| world.step(TIME_STEP))?;

        let (mut times, mut tally) = (Vec::new(), Tally::default());
        for step in 1..=STEPS {
            let ((), time) = timed(|| {
                for &(obstacle, place) in &obstacles {
                    world.move_obstacle(obstacle, at(place, step))?;
                }
                Ok(world.step(TIME_STEP)?)
            })?;
            times.push(time * 1e3);
            tally.add(&world, &agents)?;
        }
        let times = [50, 100].map(|percent| figure(percentile(times.iter().copied(), percent)));
        table.add([&[speed.to_string()][..], &times, &tally.cells()].concat());
    }
    Ok(table)
}

//! Steps, bakes and path queries of one world on two threads, beside the same calls alone.

mod abi;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::road_town::{ROAD, TIME_STEP, bake, send, spots};
use crate::table::{Table, figure, ratio};
use crate::timing::{mean, medians, percentile};
use abi::SharedWorld;

/// Metres.
const SIDE: f32 = 512.0;
const PATHS: usize = 300;
/// Steps in which every agent gets its path.
const WARM_UP: u32 = 70;

/// A call, given how many came before it.
type Call<'a> = &'a (dyn Fn(usize) -> Result<()> + Sync);

pub fn run(rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Two threads on one world through the C ABI, in a 512 m town. The other thread repeats its call without a\n\
             pause. Paths take roads at half cost. Times are by the wall clock, and need two idle cores. Median of {rounds}."
        ),
        &["Call", "Beside", "Alone ms", "Together ms", "Ratio", "Worst alone", "Worst together"],
    );
    let (mut world, surface) = bake(SIDE)?;
    let anywhere = |seed| spots(&world, [SIDE / 2.0; 2], SIDE, 10_000, seed);
    let (starts, goals) = (anywhere(1)?, anywhere(2)?);
    let mut populate = |agents: std::ops::Range<usize>| {
        send(&mut world, surface, &starts[agents.clone()], &goals[agents])?;
        (0..WARM_UP).try_for_each(|_| world.step(TIME_STEP))?;
        SharedWorld::new(&world, surface, ROAD, 0.5)
    };
    let (few, many) = (populate(0..100)?, populate(100..10_000)?);
    let path = |world: &SharedWorld, index: usize| {
        world.find_path(starts[index % PATHS], goals[index % PATHS])
    };
    let rows: [(_, &SharedWorld, usize, Call, Call); 4] = [
        (["Step of 100 agents", "paths"], &few, 600, &|_| few.step(TIME_STEP), &|index| {
            path(&few, index)
        }),
        (["Blocking bake", "paths"], &few, 1, &|_| few.bake(), &|index| path(&few, index)),
        (["Path", "steps of 10,000 agents"], &many, PATHS, &|index| path(&many, index), &|_| {
            many.step(TIME_STEP)
        }),
        (["Path", "blocking bakes"], &few, PATHS, &|index| path(&few, index), &|_| few.bake()),
    ];
    for ([name, other_name], world, count, call, other) in rows {
        // What the first query with a filter works out is kept for the rest.
        path(world, 0)?;
        let [alone, worst_alone, together, worst_together] = medians(rounds, || {
            world.rewind()?;
            let alone = time(count, call)?;
            world.rewind()?;
            let together = beside(other, || time(count, call))?;
            Ok([alone[0], alone[1], together[0], together[1]])
        })?;
        table.add([
            name.into(),
            other_name.into(),
            figure(alone),
            figure(together),
            ratio(together / alone),
            figure(worst_alone),
            figure(worst_together),
        ]);
    }
    Ok(table)
}

/// The mean and the worst of `count` calls, in milliseconds. A median would hide one long wait.
fn time(count: usize, call: Call) -> Result<[f64; 2]> {
    let once = |index| {
        let began = Instant::now();
        call(index).map(|()| began.elapsed().as_secs_f64() * 1e3)
    };
    let times = (0..count).map(once).collect::<Result<Vec<_>>>()?;
    Ok([mean(times.iter().copied()), percentile(times, 100)])
}

/// Runs `work` while another thread repeats `other`.
fn beside<T>(other: Call, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let (has_begun, is_over) = (std::sync::Barrier::new(2), AtomicBool::new(false));
    std::thread::scope(|scope| {
        let thread = scope.spawn(|| {
            has_begun.wait();
            (0..).take_while(|_| !is_over.load(Ordering::Relaxed)).try_for_each(other)
        });
        has_begun.wait();
        let result = work();
        is_over.store(true, Ordering::Relaxed);
        thread.join().map_err(|_| anyhow!("the other thread panicked"))??;
        result
    })
}

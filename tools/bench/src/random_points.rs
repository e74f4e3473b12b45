//! Many random points near one centre, beside a single one.

use anyhow::Result;

use crate::road_town::{bake, spots};
use crate::table::{Table, figure, ratio};
use crate::timing::{medians, timed};

/// Metres.
const SIDE: f32 = 1024.0;
const RADII: [f32; 3] = [20.0, 100.0, 500.0];

pub fn run(rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!("Random points near the middle of a 1 km town, in one call. Median of {rounds}."),
        &["Radius m", "1 point ms", "1,000 points ms", "Ratio"],
    );
    let (world, _) = bake(SIDE)?;
    for radius in RADII {
        let time = |count| {
            Ok::<_, anyhow::Error>(timed(|| spots(&world, [SIDE / 2.0; 2], radius, count, 1))?.1)
        };
        let [one, many] = medians(rounds, || Ok([time(1)?, time(1000)?]))?;
        table.add([radius.to_string(), figure(one * 1e3), figure(many * 1e3), ratio(many / one)]);
    }
    Ok(table)
}

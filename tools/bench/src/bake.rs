//! From triangles in memory to a navmesh that is ready for queries.

use anyhow::Result;
use wayfold::Workers;

use crate::scenes::Scenes;
use crate::table::{Table, both, figure, ratio};
use crate::timing::{geometric_mean, medians, timed};

pub fn run(scenes: &Scenes, rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!("Bake: median of {rounds} rounds. Paired figures are Wayfold / Recast."),
        &["Level", "Wayfold ms", "Recast ms", "Ratio", "2 threads ms", "Gain", "Polygons"],
    );
    let (alone, with_helper) = (Workers::none(), Workers::new(1)?);
    let (mut ratios, mut gains) = (Vec::new(), Vec::new());
    for scene in scenes.levels()? {
        // This also warms the caches and the allocator.
        let polygons =
            [scene.bake(&alone)?.mesh().polygon_count(), scene.bake_peer()?.polygon_count()];
        let [own, peer, parallel] = medians(rounds, || {
            let own = timed(|| scene.bake(&alone))?.1;
            let peer = timed(|| scene.bake_peer())?.1;
            Ok([own, peer, timed(|| scene.bake(&with_helper))?.1])
        })?;
        ratios.push(peer / own);
        gains.push(own / parallel);
        table.add([
            scene.name.into(),
            figure(own * 1e3),
            figure(peer * 1e3),
            ratio(peer / own),
            figure(parallel * 1e3),
            ratio(own / parallel),
            both(polygons, |count| count.to_string()),
        ]);
    }
    let [mean_ratio, mean_gain] = [ratios, gains].map(|values| ratio(geometric_mean(&values)));
    table.add(["Geometric mean", "", "", &mean_ratio, "", &mean_gain].map(String::from));
    Ok(table)
}

//! A whole path query: snapping both ends, searching and straightening.

use anyhow::Result;
use wayfold::path::{PathOptions, PathStatus, Pathfinder};
use wayfold::{Vec3, Workers};

use crate::peer;
use crate::scenes::{Scene, Scenes};
use crate::table::{Table, both, figure, percentage, ratio};
use crate::timing::{geometric_mean, mean, medians, timed};

pub fn run(scenes: &Scenes, rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Paths: mean query, median of {rounds} rounds. Paired figures are Wayfold / peer, which is Detour unless named.\n\
             Lengths are over the pairs that both complete."
        ),
        &["Level", "Wayfold µs", "Peer µs", "Ratio", "Polygons", "Complete", "Mean length"],
    );
    let mut ratios = Vec::new();
    for scene in scenes.levels()? {
        ratios.push(beside_detour(&scene, rounds, &mut table)?);
    }
    table.add(["Geometric mean", "", "", &ratio(geometric_mean(&ratios))].map(String::from));
    if let Some(scene) = scenes.map("Aurora", peer::Settings::OUTLINE)? {
        beside_detour(&scene, rounds, &mut table)?;
        #[cfg(feature = "rust-peers")]
        {
            let pathfinder = scene.bake(&Workers::none())?;
            let search = peer::polyanya::Search::new(pathfinder.mesh())?;
            let peer = (pathfinder.mesh().polygon_count(), |pair: &_| search.length(pair));
            let mut scene = scene;
            scene.name = "Aurora, beside polyanya";
            measure(&scene, &pathfinder, peer, rounds, &mut table)?;
        }
    }
    Ok(table)
}

fn beside_detour(scene: &Scene, rounds: u32, table: &mut Table) -> Result<f64> {
    let (pathfinder, mesh) = (scene.bake(&Workers::none())?, scene.bake_peer()?);
    let mut search = peer::Search::new(&mesh)?;
    measure(scene, &pathfinder, (mesh.polygon_count(), |pair| search.length(pair)), rounds, table)
}

/// Adds a row, and returns how many times as fast Wayfold is.
fn measure(
    scene: &Scene,
    pathfinder: &Pathfinder,
    (peer_polygons, mut peer_length): (usize, impl FnMut(&[Vec3; 2]) -> Option<f32>),
    rounds: u32,
    table: &mut Table,
) -> Result<f64> {
    let options = PathOptions::default();
    let own_lengths = || -> Result<Vec<Option<f32>>> {
        let mut lengths = Vec::with_capacity(scene.pairs.len());
        for &[start, goal] in &scene.pairs {
            let path = pathfinder.find_path(start, goal, &options)?;
            lengths.push((path.status == PathStatus::Complete).then_some(path.length));
        }
        Ok(lengths)
    };
    let mut peer_lengths =
        || -> Result<Vec<_>> { Ok(scene.pairs.iter().map(&mut peer_length).collect()) };

    // This also warms the caches.
    let lengths = [own_lengths()?, peer_lengths()?];
    let [own, peer] = medians(rounds, || Ok([timed(own_lengths)?.1, timed(&mut peer_lengths)?.1]))?;

    let count = scene.pairs.len() as f64;
    let shared =
        || lengths[0].iter().zip(&lengths[1]).filter_map(|(&own, &peer)| Some([own?, peer?]));
    table.add([
        scene.name.into(),
        figure(own * 1e6 / count),
        figure(peer * 1e6 / count),
        ratio(peer / own),
        both([pathfinder.mesh().polygon_count(), peer_polygons], |count| count.to_string()),
        both([0, 1], |side| percentage(lengths[side].iter().flatten().count() as f64 / count)),
        both([0, 1], |side| format!("{:.2}", mean(shared().map(|pair| pair[side].into())))),
    ]);
    Ok(peer / own)
}

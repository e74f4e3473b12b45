//! From a box being added to a baked level, or removed, to a path on the new navmesh.

use anyhow::{Context, Result};
use wayfold::Random;
use wayfold::bake::{Source, Winding};
use wayfold::world::{BakeOptions, WorldSettings};
use wayfold_levels::Mesh;

use crate::large::Terrain;
use crate::peer::{Edit, Editor, Settings};
use crate::scenes::Scenes;
use crate::site::{Item, Site};
use crate::table::{Table, both, figure, ratio};
use crate::timing::{mean, medians, timed};

const PLACES: usize = 16;
/// Metres along the side of the large scene.
const TERRAIN_SIDE: f32 = 512.0;

pub fn run(scenes: &Scenes, rounds: u32) -> Result<String> {
    let heading = ["Level", "Add ms", "Ratio", "Remove ms", "Ratio", "Tiles", "Deferred ms"];
    let mut sources = Table::new(
        format!(
            "Rebuild: a 2 m box is added to a world as a source, or removed, and a path past it is found. Mean \
             over {PLACES} places,\nmedian of {rounds} rounds. Paired figures are Wayfold / Recast, on the same \
             grid of tiles, and a ratio is the peer's time over Wayfold's.\nDeferred is the steps that then \
             fill the search tables."
        ),
        &heading,
    );
    let mut obstacles = Table::new(
        "The same box as a carving obstacle, beside DetourTileCache with uncompressed tiles of 48 cells.",
        &heading,
    );
    let mut levels = Vec::new();
    for scene in scenes.levels()? {
        let mesh = scene.triangles().context("a level is not made of triangles")?.clone();
        let source = Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard)?;
        levels.push((scene.name, mesh, vec![source]));
    }
    let terrain = Terrain::new(TERRAIN_SIDE, &mut Random::new(1));
    levels.push(("512 m terrain", terrain.triangles(), terrain.sources()?));

    for (name, mesh, level) in &levels {
        let mut site = Site::new(level, WorldSettings::default(), BakeOptions::default())?;
        for (edit, table) in [(Edit::Source, &mut sources), (Edit::Obstacle, &mut obstacles)] {
            let [add, peer_add, remove, peer_remove, tiles, peer_tiles, deferred] =
                measure(&mut site, mesh, edit, rounds)?;
            let milliseconds = |seconds: f64| figure(seconds * 1e3);
            table.add([
                name.to_string(),
                both([add, peer_add], milliseconds),
                ratio(peer_add / add),
                both([remove, peer_remove], milliseconds),
                ratio(peer_remove / remove),
                both([tiles, peer_tiles], figure),
                milliseconds(deferred),
            ]);
        }
    }
    Ok(format!("{sources}\n{obstacles}"))
}

fn measure(site: &mut Site, triangles: &Mesh, edit: Edit, rounds: u32) -> Result<[f64; 7]> {
    let mut editor = Editor::new(triangles, &Settings::REFERENCE, edit)?;
    let item = if edit == Edit::Source { Item::Source } else { Item::Obstacle };
    let (mut random, mut trials) = (Random::new(1), Vec::new());
    for _ in 0..PLACES {
        let spot = site.spot(&mut random)?;
        trials.push(medians(rounds, || {
            let [add, remove] = site.add_and_remove(item, &spot)?;
            let mut peer = |is_added| {
                timed(|| {
                    Ok((editor.set_box(&spot.corners(), is_added)?, editor.length(&spot.ends)))
                })
            };
            let (((peer_tiles, _), peer_add), (_, peer_remove)) = (peer(true)?, peer(false)?);
            let deferred = add.deferred.midpoint(remove.deferred);
            Ok([
                add.answer,
                peer_add,
                remove.answer,
                peer_remove,
                add.tiles,
                peer_tiles.into(),
                deferred,
            ])
        })?);
    }
    Ok(std::array::from_fn(|column| mean(trials.iter().map(|trial| trial[column]))))
}

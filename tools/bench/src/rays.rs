//! Single occlusion rays on a shipped level.

use anyhow::{Context, Result, bail};
use wayfold::bake::{AgentSize, Bake, Source, Winding};
use wayfold::navmesh::{Filter, NavMesh};
use wayfold::perception::{OccluderSettings, OccluderShape, Occluders};
use wayfold::{Affine3A, Random, Vec3, Workers};
use wayfold_levels::reference::{LEVELS, data_directory};
use wayfold_levels::{Level, Mesh, demo, flatten};

use crate::peer::RayScene;
use crate::scenes::Scenes;
use crate::table::{Table, both, figure, percentage, ratio};
use crate::timing::{medians, timed};

const RAYS: usize = 200_000;

/// Pandora, or without the data, the demo town.
fn level() -> Result<(&'static str, Mesh)> {
    let Some(data) = data_directory() else { return Ok(("town", demo::town().0)) };
    let level = LEVELS.iter().find(|level| level.name == "pandora").context("no such level")?;
    match Level::read(&data.join(level.file))? {
        Level::Meshes(meshes) => Ok((level.name, flatten(&meshes, level.scale))),
        Level::Grid(_) => bail!("{} has no triangles", level.file),
    }
}

/// From an eye to a chest, at random places of the navmesh that are within `range` of each other.
fn sight_lines(ground: &NavMesh, range: f32) -> Result<Vec<[Vec3; 2]>> {
    let mut random = Random::new(1);
    let places = (0..20_000).map(|_| ground.random_point(&mut random, &Filter::ALL));
    let places = places.collect::<Option<Vec<Vec3>>>().context("the level has no ground")?;
    let mut place =
        |height: f32| places[random.next_bits() as usize % places.len()] + height * Vec3::Y;
    let lines = std::iter::repeat_with(|| [place(1.6), place(1.0)]);
    Ok(lines.filter(|[from, to]| from.distance(*to) <= range).take(RAYS).collect())
}

pub fn run(_scenes: &Scenes, rounds: u32) -> Result<Table> {
    let (name, mesh) = level()?;
    let sources = [Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard)?];
    let ground = Bake::new(&sources).run(AgentSize::default(), &Workers::none())?;
    let (shape, own_build) = timed(|| Ok(OccluderShape::new(&sources)?))?;
    let (usual, usual_build) = timed(|| RayScene::new(&mesh, false))?;
    let (thorough, thorough_build) = timed(|| RayScene::new(&mesh, true))?;
    let mut occluders = Occluders::default();
    occluders.add(&shape, Affine3A::IDENTITY, OccluderSettings::default())?;

    let milliseconds = |seconds: f64| figure(seconds * 1e3);
    let mut table = Table::new(
        format!(
            "Rays: {RAYS} single occlusion rays on {name}, one thread, median of {rounds} rounds.\n\
             Embree's figures are at its default / high build quality; the ratio is to the faster.\n\
             Its tree took {} ms to build, and Wayfold's {} ms.",
            both([usual_build, thorough_build], milliseconds),
            milliseconds(own_build)
        ),
        &["Lines", "Wayfold ns", "Embree ns", "Ratio", "Blocked", "Answers that differ"],
    );
    for (kind, range) in [("Up to 10 m", 10.0), ("Up to 30 m", 30.0), ("Any length", f32::INFINITY)]
    {
        let lines = sight_lines(&ground, range)?;
        let test = || -> Result<Vec<bool>> {
            let mut blocked = Vec::with_capacity(lines.len());
            for &[from, to] in &lines {
                blocked.push(occluders.is_occluded(from, to, u32::MAX)?);
            }
            Ok(blocked)
        };
        let (blocked, peer_blocked) = (test()?, usual.test(&lines));
        let time_of = |scene: &RayScene| timed(|| Ok(scene.test(&lines))).map(|(_, time)| time);
        let [own, usual, thorough] =
            medians(rounds, || Ok([timed(test)?.1, time_of(&usual)?, time_of(&thorough)?]))?;
        let each = |seconds: f64| figure(seconds * 1e9 / RAYS as f64);
        table.add([
            kind.into(),
            each(own),
            both([usual, thorough], each),
            ratio(usual.min(thorough) / own),
            percentage(blocked.iter().filter(|&&blocked| blocked).count() as f64 / RAYS as f64),
            blocked
                .iter()
                .zip(peer_blocked)
                .filter(|&(&own, peer)| own != peer)
                .count()
                .to_string(),
        ]);
    }
    Ok(table)
}

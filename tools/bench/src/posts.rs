//! Baking open ground with thin posts on it, where every corner sees far.

use anyhow::{Context, Result};
use glam::{Vec2, vec3};
use wayfold::bake::{AgentSize, Bake, Source, Winding};
use wayfold::navmesh::Filter;
use wayfold::path::{PathOptions, Pathfinder};
use wayfold::{Random, Workers};
use wayfold_levels::Mesh;

use crate::heap::counted;
use crate::peer;
use crate::table::{Table, figure, ratio};
use crate::timing::timed;

/// Posts, and metres along a side.
const SIZES: [(usize, f32); 2] = [(5_000, 696.0), (50_000, 2200.0)];
const QUERIES: usize = 100;

pub fn run() -> Result<Table> {
    let mut table = Table::new(
        "Posts: one run on one thread. Wayfold's bake includes its source and search tables.",
        &["Posts", "Polygons", "Wayfold s", "Tables s", "Recast s", "Ratio", "Peak MB", "Query µs"],
    );
    for ((count, side), is_in_rows) in
        SIZES.into_iter().flat_map(|size| [(size, true), (size, false)])
    {
        let (workers, random) = (Workers::none(), &mut Random::new(1));
        let level = orchard(count, side, is_in_rows, random);
        let ((finder, own, tables), heap) = counted(|| {
            let (mesh, tiles) = timed(|| {
                let source = Source::mesh(&level.vertices, &level.triangles, Winding::Standard)?;
                Ok(Bake::new(&[source]).run(AgentSize::default(), &workers)?)
            })?;
            let (finder, tables) = timed(|| Ok(Pathfinder::new(mesh, &workers)))?;
            Ok((finder, tiles + tables, tables))
        })?;
        let peer = timed(|| peer::NavMesh::from_triangles(&level, &peer::Settings::REFERENCE))?.1;
        let mut place = || finder.mesh().random_point(random, &Filter::ALL).context("no ground");
        let pairs = (0..QUERIES).map(|_| Ok([place()?, place()?])).collect::<Result<Vec<_>>>()?;
        let queries =
            timed(|| Ok(finder.find_paths(&pairs, &PathOptions::default(), &workers)?))?.1;
        table.add([
            format!("{count} {} on {side} m", if is_in_rows { "in rows" } else { "at random" }),
            finder.mesh().polygon_count().to_string(),
            figure(own),
            figure(tables),
            figure(peer),
            ratio(peer / own),
            figure(heap.peak as f64 / 1e6),
            figure(queries * 1e6 / QUERIES as f64),
        ]);
    }
    Ok(table)
}

fn orchard(count: usize, side: f32, is_in_rows: bool, random: &mut Random) -> Mesh {
    let (mut mesh, row) = (Mesh::default(), (count - 1).isqrt() + 1);
    mesh.add_floor(Vec2::ZERO, Vec2::splat(side), 0.0);
    for index in 0..count {
        let [x, z] = [index % row, index / row].map(|place| match is_in_rows {
            true => (place as f32 + 0.5) / row as f32 * side,
            false => random.next_fraction() as f32 * side,
        });
        mesh.add_box(vec3(x - 0.15, 0.0, z - 0.15), vec3(x + 0.15, 4.0, z + 0.15));
    }
    mesh
}

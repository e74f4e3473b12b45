//! How time and memory grow with the area of a terrain that has buildings on it.

use std::f32::consts::PI;

use anyhow::Result;
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use wayfold::bake::{AgentSize, Bake, Source};
use wayfold::navmesh::NavMesh;
use wayfold::path::{PathOptions, PathStatus, Pathfinder};
use wayfold::{Random, Workers};
use wayfold_levels::Mesh;

use crate::heap::counted;
use crate::table::{Table, figure, percentage};
use crate::timing::timed;

/// Metres.
const SIDES: [f32; 3] = [500.0, 1000.0, 2000.0];
/// Metres between the terrain's samples.
const SPACING: f32 = 2.0;
const BUILDINGS_PER_SQUARE_KILOMETRE: f32 = 5000.0;
const QUERIES: usize = 200;

pub fn run() -> Result<Table> {
    let mut table = Table::new(
        "Large terrains: one run on one thread. The bake includes its sources and search tables.\n\
         Loaded is the heap of the navmesh, read from its file, with its Pathfinder.",
        &[
            "Side km",
            "Buildings",
            "Polygons",
            "Bake s",
            "s per km²",
            "Peak MB",
            "File MB",
            "Load s",
            "Loaded MB",
            "Query µs",
            "Complete",
        ],
    );
    for side in SIDES {
        table.add(measure(side)?);
    }
    Ok(table)
}

fn measure(side: f32) -> Result<Vec<String>> {
    let (workers, mut random) = (Workers::none(), Random::new(1));
    let square_kilometres = side * side / 1e6;
    let terrain = Terrain::new(side, &mut random);
    let ((baked, bake_time), baking) = counted(|| {
        timed(|| {
            let sources = terrain.sources()?;
            Ok(Pathfinder::new(Bake::new(&sources).run(AgentSize::default(), &workers)?, &workers))
        })
    })?;
    let file = baked.mesh().to_bytes();
    drop(baked);
    let ((loaded, load_time), loading) =
        counted(|| timed(|| Ok(Pathfinder::new(NavMesh::from_bytes(&file)?, &workers))))?;

    // Some ends fall in buildings, and snap to the ground outside or to the roof.
    let pairs = [(); QUERIES].map(|()| [(); 2].map(|()| place(side, &mut random)));
    let (paths, query_time) =
        timed(|| Ok(loaded.find_paths(&pairs, &PathOptions::default(), &workers)?))?;
    let complete = paths.iter().filter(|path| path.status == PathStatus::Complete).count();
    Ok(vec![
        (side / 1e3).to_string(),
        terrain.buildings.len().to_string(),
        loaded.mesh().polygon_count().to_string(),
        figure(bake_time),
        figure(bake_time / f64::from(square_kilometres)),
        figure(baking.peak as f64 / 1e6),
        figure(file.len() as f64 / 1e6),
        figure(load_time),
        figure(loading.held as f64 / 1e6),
        figure(query_time * 1e6 / QUERIES as f64),
        percentage(complete as f64 / QUERIES as f64),
    ])
}

/// Rolling ground, and turned boxes of 4 to 10 m a side scattered over it.
pub struct Terrain {
    /// Along each side.
    samples: usize,
    heights: Vec<f32>,
    /// The half extents and the place of each.
    buildings: Vec<(Vec3, Affine3A)>,
}

impl Terrain {
    pub fn new(side: f32, random: &mut Random) -> Self {
        let samples = (side / SPACING) as usize + 1;
        let heights = (0..samples * samples).map(|index| {
            height((index % samples) as f32 * SPACING, (index / samples) as f32 * SPACING)
        });
        let count = (side * side / 1e6 * BUILDINGS_PER_SQUARE_KILOMETRE) as usize;
        let buildings = (0..count).map(|_| {
            let [width, tallness, depth, turn] = [(); 4].map(|()| random.next_fraction() as f32);
            // Half of each lies below the ground, so that none floats on a slope.
            let half_extents = vec3(2.0 + 3.0 * width, 5.0 + 5.0 * tallness, 2.0 + 3.0 * depth);
            let turn = Quat::from_rotation_y(turn * PI);
            (half_extents, Affine3A::from_rotation_translation(turn, place(side, random)))
        });
        Self { samples, heights: heights.collect(), buildings: buildings.collect() }
    }

    pub fn sources(&self) -> Result<Vec<Source>> {
        let ground =
            Source::heightfield(self.samples, self.samples, Vec2::splat(SPACING), &self.heights);
        let building = |&(size, place)| Source::cuboid(size)?.with_transform(place);
        Ok(std::iter::once(ground)
            .chain(self.buildings.iter().map(building))
            .collect::<Result<_, _>>()?)
    }

    /// The same as one mesh.
    pub fn triangles(&self) -> Mesh {
        let (mut mesh, samples) = (Mesh::default(), self.samples as u32);
        for (index, &height) in (0..).zip(&self.heights) {
            let (column, row) = (index % samples, index / samples);
            mesh.vertices.push(vec3(column as f32 * SPACING, height, row as f32 * SPACING));
            if column + 1 < samples && row + 1 < samples {
                let far = index + samples;
                mesh.triangles.extend([[index, far, far + 1], [index, far + 1, index + 1]]);
            }
        }
        for &(half_extents, place) in &self.buildings {
            let first = mesh.vertices.len();
            mesh.add_box(-half_extents, half_extents);
            mesh.vertices[first..]
                .iter_mut()
                .for_each(|vertex| *vertex = place.transform_point3(*vertex));
        }
        mesh
    }
}

fn place(side: f32, random: &mut Random) -> Vec3 {
    let [x, z] = [(); 2].map(|()| random.next_fraction() as f32 * side);
    vec3(x, height(x, z), z)
}

fn height(x: f32, z: f32) -> f32 {
    // glam's sine gives the same bits on every platform.
    let sine = |angle| Vec2::from_angle(angle).y;
    8.0 * sine(x / 90.0) * sine(z / 70.0) + 1.5 * sine(x / 17.0 + z / 23.0)
}

//! The inputs, and how each side bakes them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wayfold::bake::{AgentSize, Bake, BakeSettings, Source, Winding};
use wayfold::path::Pathfinder;
use wayfold::{Vec3, Workers};
use wayfold_levels::reference::{LEVELS, data_directory};
use wayfold_levels::{Grid, Level, Mesh, demo, flatten, read_pairs};

use crate::peer;

pub struct Scene {
    pub name: &'static str,
    pub pairs: Vec<[Vec3; 2]>,
    shape: Shape,
    /// The agent radius is taken from here for both sides.
    peer_settings: peer::Settings,
}

enum Shape {
    Triangles(Mesh),
    Cells(Grid),
}

/// The data directory, if there is one.
pub struct Scenes(Option<PathBuf>);

impl Scenes {
    pub fn find() -> Self {
        Self(data_directory())
    }

    pub fn has_data(&self) -> bool {
        self.0.is_some()
    }

    /// The reference levels that have pairs, or without the data, the demo town.
    pub fn levels(&self) -> Result<Vec<Scene>> {
        let peer_settings = peer::Settings::REFERENCE;
        let Some(data) = &self.0 else {
            let (mesh, pairs) = demo::town();
            return Ok(vec![Scene {
                name: "town",
                pairs,
                shape: Shape::Triangles(mesh),
                peer_settings,
            }]);
        };
        let mut scenes = Vec::new();
        for level in LEVELS {
            let Some(pairs) = level.pairs else { continue };
            let shape = Shape::read(&data.join(level.file), level.scale)?;
            let pairs = read_pairs(data.join(pairs))?;
            scenes.push(Scene { name: level.name, pairs, shape, peer_settings });
        }
        Ok(scenes)
    }

    /// The cells of a Moving AI map, or `None` without the data.
    pub fn grid(&self, name: &str) -> Result<Option<Grid>> {
        let scene = self
            .0
            .as_ref()
            .map(|data| Level::read(&data.join(format!("grids/{name}.map"))))
            .transpose()?;
        Ok(scene.and_then(|level| if let Level::Grid(grid) = level { Some(grid) } else { None }))
    }

    /// A Moving AI map, or `None` without the data.
    pub fn map(&self, name: &'static str, peer_settings: peer::Settings) -> Result<Option<Scene>> {
        let Some(data) = &self.0 else { return Ok(None) };
        let file = data.join("grids").join(name);
        let shape = Shape::read(&file.with_extension("map"), 1.0)?;
        let pairs = read_pairs(file.with_extension("pairs"))?;
        Ok(Some(Scene { name, pairs, shape, peer_settings }))
    }
}

impl Shape {
    fn read(file: &Path, scale: f32) -> Result<Self> {
        Ok(match Level::read(file)? {
            Level::Meshes(meshes) => Self::Triangles(flatten(&meshes, scale)),
            Level::Grid(grid) => Self::Cells(grid),
        })
    }
}

impl Scene {
    /// Everything from the level in memory until it is ready for queries.
    pub fn bake(&self, workers: &Workers) -> Result<Pathfinder> {
        self.bake_for(self.peer_settings.radius, workers)
    }

    /// As `bake`, for agents of this radius.
    pub fn bake_for(&self, radius: f32, workers: &Workers) -> Result<Pathfinder> {
        let (mut settings, mut size) = (BakeSettings::default(), AgentSize::default());
        size.radius = radius;
        let source = match &self.shape {
            Shape::Triangles(mesh) => {
                Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard)?
            }
            Shape::Cells(grid) => {
                // As the command line bakes a map.
                (settings.cell_size, settings.minimum_island_area) = (1.0, 0.0);
                let area = |&is_open: &bool| if is_open { 0 } else { Source::BLOCKED };
                let cells: Vec<u8> = grid.open.iter().map(area).collect();
                Source::grid(grid.width, grid.height, 1.0, &cells)?
            }
        };
        Ok(Pathfinder::new(Bake::new(&[source]).settings(settings).run(size, workers)?, workers))
    }

    /// `None` for a map.
    pub fn triangles(&self) -> Option<&Mesh> {
        if let Shape::Triangles(mesh) = &self.shape { Some(mesh) } else { None }
    }

    /// As `bake`, for Recast.
    pub fn bake_peer(&self) -> Result<peer::NavMesh> {
        match &self.shape {
            Shape::Triangles(mesh) => peer::NavMesh::from_triangles(mesh, &self.peer_settings),
            Shape::Cells(grid) => peer::NavMesh::from_grid(grid, &self.peer_settings),
        }
    }
}

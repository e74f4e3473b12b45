//! Reads the input files, and bakes those that are levels.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::Args;
use wayfold::bake::{AgentSize, Bake, BakeSettings, Source, Winding};
use wayfold::navmesh::{NavMesh, TileRange};
use wayfold::path::Pathfinder;
use wayfold::{ErrorKind, Vec3, Workers};
use wayfold_levels::{Level, ReadError, flatten};

use crate::picture::Backdrop;
use crate::progress::Progress;
use crate::report::{WrongCall, note};
use crate::upright::{Up, make_upright};
use crate::values::{LARGEST, not_negative, positive, tile_range};

/// How to bake. What is not given keeps the library's default.
#[derive(Args, Default)]
pub struct BakeOptions {
    /// Metres to a unit of the file [default: 1]
    #[arg(long, value_parser = positive, value_name = "FACTOR")]
    scale: Option<f32>,
    /// The axis that points up in a file of triangles; the navmesh has y up [default: y]
    #[arg(long, value_enum, ignore_case = true, value_name = "AXIS")]
    up: Option<Up>,
    /// The side of a cell [default: 0.25; for a .map, the side of its own cells]
    #[arg(long, value_parser = positive, value_name = "METRES")]
    cell_size: Option<f32>,
    /// Surfaces closer than this in height merge [default: 0.1, or a quarter of a height below 0.4]
    #[arg(long, value_parser = positive, value_name = "METRES")]
    cell_height: Option<f32>,
    /// The distance that agents keep from walls; 0 for a point agent [default: 0.5]
    #[arg(long, value_parser = not_negative, value_name = "METRES")]
    radius: Option<f32>,
    /// The headroom that agents need [default: 2]
    #[arg(long, value_parser = positive, value_name = "METRES")]
    height: Option<f32>,
    /// The highest step [default: 0.4, or a fifth of a height up to 0.4]
    #[arg(long, value_parser = not_negative, value_name = "METRES")]
    climb: Option<f32>,
    /// The steepest slope, up to 85 [default: 45]
    #[arg(long, value_parser = not_negative, value_name = "DEGREES")]
    slope: Option<f32>,
    /// Smaller islands are dropped [default: 1, or less for a small agent; for a .map, 0]
    #[arg(long, value_parser = not_negative, value_name = "SQUARE_METRES")]
    minimum_island_area: Option<f32>,
    /// Cells along the side of a tile, from 8 to 1024 [default: 128]
    #[arg(long, value_name = "CELLS")]
    tile_size: Option<u32>,
    /// Bake only these tiles, both ends included; `wayfold merge` joins the parts
    #[arg(long, value_parser = tile_range, allow_hyphen_values = true)]
    #[arg(value_name = "MINX,MINZ,MAXX,MAXZ")]
    tiles: Option<TileRange>,
}

/// A navmesh that is ready for queries.
pub struct Ground {
    pub pathfinder: Pathfinder,
    /// The level that it was baked from, if that is known.
    pub backdrop: Option<Backdrop>,
}

impl Ground {
    /// The same ground for agents of this radius, if one was asked for.
    pub fn for_radius(self, radius: Option<f32>, workers: &Workers) -> Result<Self> {
        let Some(radius) = radius else { return Ok(self) };
        let baked = self.pathfinder.mesh().agent_radius();
        if radius < baked {
            note(format_args!(
                "note: the navmesh keeps {baked} m from walls, so --radius {radius} opens no narrower gap"
            ));
        }
        Ok(Self { pathfinder: self.pathfinder.with_clearance(radius, workers)?, ..self })
    }
}

impl BakeOptions {
    fn settings(&self, level: &Level, scale: f32) -> BakeSettings {
        let mut settings = BakeSettings::default();
        if let Level::Grid(_) = level {
            // The map's corners then lie on the lattice, and a lone open cell is kept.
            settings.cell_size = scale;
            settings.minimum_island_area = 0.0;
        }
        settings.cell_size = self.cell_size.unwrap_or(settings.cell_size);
        settings.cell_height =
            self.cell_height.unwrap_or(settings.cell_height.min(self.size().height / 4.0));
        settings.minimum_island_area =
            self.minimum_island_area.unwrap_or(settings.minimum_island_area);
        settings.tile_size = self.tile_size.unwrap_or(settings.tile_size);
        settings
    }

    fn size(&self) -> AgentSize {
        let mut size = AgentSize::default();
        size.radius = self.radius.unwrap_or(size.radius);
        size.height = self.height.unwrap_or(size.height);
        if size.height <= size.climb {
            size.climb *= size.height / AgentSize::default().height;
        }
        size.climb = self.climb.unwrap_or(size.climb);
        size.slope = self.slope.unwrap_or(size.slope);
        size
    }
}

/// Bakes a level. The time runs from the level in memory until the navmesh is ready for queries.
pub fn bake(level: Level, options: &BakeOptions, workers: &Workers) -> Result<(Ground, Duration)> {
    let scale = options.scale.unwrap_or(1.0);
    let settings = options.settings(&level, scale);
    let progress = Progress::new("Baking");
    let report = |fraction: f32| {
        progress.set(fraction.into());
        ControlFlow::Continue(())
    };

    let began = Instant::now();
    let (source, backdrop) = match level {
        Level::Meshes(meshes) => {
            // One source, since glTF splits a closed shape into a primitive for each material.
            let mut mesh = flatten(&meshes, scale);
            make_upright(&mut mesh, options.up)?;
            let source = Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard)?;
            (source, Backdrop::Triangles(mesh))
        }
        Level::Grid(_) if options.up == Some(Up::Z) => {
            return Err(WrongCall("--up z is for triangles; a .map is always level".into()).into());
        }
        Level::Grid(grid) => {
            let area = |&is_open: &bool| if is_open { 0 } else { Source::BLOCKED };
            let cells: Vec<u8> = grid.open.iter().map(area).collect();
            let source = Source::grid(grid.width, grid.height, scale, &cells)?;
            (source, Backdrop::Cells { grid, side: scale })
        }
    };
    let mesh = Bake::new(&[source])
        .settings(settings)
        .tiles(options.tiles.unwrap_or(TileRange::ALL))
        .progress(&report)
        .run(options.size(), workers)
        .map_err(|error| match error.kind() {
            // The source has been checked, which leaves the options.
            ErrorKind::InvalidArgument => anyhow::Error::new(WrongCall(error.to_string())),
            _ => error.into(),
        })?;
    let ground = Ground { pathfinder: Pathfinder::new(mesh, workers), backdrop: Some(backdrop) };
    Ok((ground, began.elapsed()))
}

/// Reads a navmesh file, or bakes a level file with the default settings.
pub fn read_ground(file: &Path, workers: &Workers) -> Result<Ground> {
    let level = match Level::read(file) {
        Err(ReadError::UnknownFormat { .. }) => {
            let pathfinder = Pathfinder::new(NavMesh::load(file)?, workers);
            return Ok(Ground { pathfinder, backdrop: None });
        }
        level => level?,
    };
    note(format_args!(
        "note: {} is a level, so it is baked with the default settings; `wayfold bake` takes others",
        file.display()
    ));
    let baked = bake(level, &BakeOptions::default(), workers);
    Ok(baked.with_context(|| format!("cannot bake {}", file.display()))?.0)
}

/// Reads starts and goals, and refuses any that the library would, before work begins.
pub fn read_pairs(file: &Path) -> Result<Vec<[Vec3; 2]>> {
    let pairs = wayfold_levels::read_pairs(file)?;
    let is_too_far = |point: &Vec3| point.abs().max_element() > LARGEST;
    if let Some(index) = pairs.iter().position(|pair| pair.iter().any(is_too_far)) {
        bail!("{}: pair {index} has a coordinate beyond ±{LARGEST}", file.display());
    }
    Ok(pairs)
}

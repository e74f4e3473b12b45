//! Keeps the tiles round the crowd loaded, and no others.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec3;
use wayfold::navmesh::{NavMesh, TileRange};
use wayfold::world::{SurfaceHandle, World};

/// Metres that are kept loaded behind the last agent, and ahead of the first.
const BEHIND: f32 = 16.0;
const AHEAD: f32 = 56.0;

/// A tile as a game would have it after reading its file.
struct Part {
    range: TileRange,
    mesh: Arc<NavMesh>,
    is_loaded: bool,
}

pub struct Window {
    /// From west to east.
    parts: Vec<Part>,
    tile_side: f32,
    /// The columns of tiles that should be loaded.
    columns: Range<i32>,
    pub loads: usize,
    pub unloads: usize,
    pub most_loaded: usize,
}

impl Window {
    /// Gives the surface the tiles round the crowd.
    pub fn open(
        whole: &NavMesh,
        crowd: &[Vec3],
        world: &mut World,
        surface: SurfaceHandle,
    ) -> Result<Self> {
        let all = whole.tile_range().context("the town has no ground")?;
        let ([west, north], [east, south]) = (all.min(), all.max());
        let columns = columns_round(crowd, whole.tile_side());
        let mut parts = Vec::new();
        for tile in (west..=east).flat_map(|x| (north..=south).map(move |z| [x, z])) {
            let range = TileRange::new(tile, tile)?;
            let mesh = whole.only_tiles(range).into();
            parts.push(Part { range, mesh, is_loaded: columns.contains(&tile[0]) });
        }
        let first =
            whole.only_tiles(TileRange::new([columns.start, north], [columns.end - 1, south])?);
        let loads = first.tile_count();
        world.set_navmeshes(surface, vec![first.into()], None)?;
        Ok(Self {
            parts,
            tile_side: whole.tile_side(),
            columns,
            loads,
            unloads: 0,
            most_loaded: loads,
        })
    }

    /// Loads or unloads one tile, if one is due.
    pub fn follow(
        &mut self,
        crowd: &[Vec3],
        world: &mut World,
        surface: SurfaceHandle,
    ) -> Result<()> {
        let wanted = columns_round(crowd, self.tile_side);
        // It only moves east, so that jostling at its edge loads nothing twice.
        self.columns = self.columns.start.max(wanted.start)..self.columns.end.max(wanted.end);
        let is_due =
            |part: &&mut Part| part.is_loaded != self.columns.contains(&part.range.min()[0]);
        let Some(part) = self.parts.iter_mut().find(is_due) else { return Ok(()) };
        part.is_loaded = !part.is_loaded;
        if part.is_loaded {
            world.load_tiles(surface, 0, part.mesh.clone())?;
            self.loads += 1;
        } else {
            world.unload_tiles(surface, part.range)?;
            self.unloads += 1;
        }
        self.most_loaded = self.most_loaded.max(self.loads - self.unloads);
        Ok(())
    }

    /// Metres along x.
    pub fn span(&self) -> Range<f32> {
        self.columns.start as f32 * self.tile_side..self.columns.end as f32 * self.tile_side
    }
}

fn columns_round(crowd: &[Vec3], tile_side: f32) -> Range<i32> {
    let (last, first) = crowd.iter().fold((f32::MAX, f32::MIN), |(last, first), position| {
        (last.min(position.x), first.max(position.x))
    });
    ((last - BEHIND) / tile_side).floor() as i32..((first + AHEAD) / tile_side).ceil() as i32
}

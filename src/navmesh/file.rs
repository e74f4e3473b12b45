//! The navmesh file. `docs/navmesh-format.md` describes it.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::DAffine2;

use super::heights::{HeightBlock, HeightGrid, Heights, MOST_THINNING, PlacedGrid};
use super::rim::Rim;
use super::tile::{Tile, TileCoordinate, TileEdge, TilePolygon};
use super::{Layout, NONE, NavMesh};
use crate::bytes::{Reader, Writer, open_envelope};
use crate::error::{Error, ErrorKind, LARGEST_VALUE, Result, refuse};
use crate::geometry::plan::{COORDINATE_LIMIT, Lattice, Point};

const MAGIC: [u8; 8] = *b"WAYFOLDN";
/// Version 2 adds rims and placed grids. A mesh with neither is written as version 1.
const VERSION: u32 = 2;

const FLAT_LAYER: u8 = 0;
const GRID_LAYER: u8 = 1;
const FAN_LAYER: u8 = 2;
const PLACED_LAYER: u8 = 3;
/// In place of a block's shift: it has no samples.
const FLAT_BLOCK: u8 = u8::MAX;

impl NavMesh {
    /// The bytes of a navmesh file. Equal meshes give equal bytes on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let is_placed = |layer: &Heights| matches!(layer, Heights::Placed(_));
        let is_new = self
            .tiles()
            .any(|tile| tile.rim != Rim::default() || tile.layers.iter().any(is_placed));
        let mut writer = Writer::new(MAGIC, if is_new { VERSION } else { 1 });
        let layout = &self.layout;
        writer.f64(layout.lattice.step);
        writer.i32(layout.tile_steps);
        for value in [
            layout.step_height,
            layout.minimum_island_area,
            layout.agent_radius,
            layout.agent_height,
            layout.agent_climb,
        ] {
            writer.f32(value);
        }
        writer.list(&self.tiles().collect::<Vec<_>>(), |writer, tile| write_tile(writer, tile));
        self.tiles().filter(|_| is_new).for_each(|tile| tile.rim.write(&mut writer));
        writer.finish()
    }

    /// Reads the bytes of a navmesh file, checking all of them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut reader = open_envelope(bytes, "navmesh", MAGIC, VERSION)?;
        let layout = Layout {
            lattice: Lattice { step: reader.f64()? },
            tile_steps: reader.i32()?,
            step_height: reader.f32()?,
            minimum_island_area: reader.f32()?,
            agent_radius: reader.f32()?,
            agent_height: reader.f32()?,
            agent_climb: reader.f32()?,
        };
        let mut tiles = reader.list(read_tile)?;
        for tile in tiles.iter_mut().filter(|_| bytes[MAGIC.len()] > 1) {
            tile.rim = Rim::read(&mut reader)?;
        }
        let tiles: Vec<_> = tiles.into_iter().map(Arc::new).collect();
        reader.finish()?;
        Self::check_stored(&layout, &tiles).map(|()| Self::assemble(layout, tiles))
    }

    /// Each tile has been checked by itself.
    pub(super) fn check_stored(layout: &Layout, tiles: &[Arc<Tile>]) -> Result<()> {
        let lengths = [
            layout.step_height,
            layout.minimum_island_area,
            layout.agent_radius,
            layout.agent_height,
            layout.agent_climb,
        ];
        if !(1e-12..=1e6).contains(&layout.lattice.step)
            || layout.tile_steps <= 0
            || lengths.iter().any(|length| !(0.0..=LARGEST_VALUE).contains(length))
        {
            refuse!(InvalidData, "the navmesh is corrupt: its sizes are out of range");
        }
        if !tiles.is_sorted_by(|first, second| first.coordinate < second.coordinate) {
            refuse!(InvalidData, "the navmesh is corrupt: its tiles are repeated or out of order");
        }
        Ok(())
    }

    /// Writes a navmesh file. An existing file is replaced whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        replace_file(path, &self.to_bytes()).map_err(|cause| {
            Error::new(ErrorKind::System, format!("cannot write {}: {cause}", path.display()))
        })
    }

    /// Reads a navmesh file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match std::fs::read(path) {
            Ok(bytes) => Self::from_bytes(&bytes)
                .map_err(|error| Error::new(error.kind(), format!("{}: {error}", path.display()))),
            Err(cause) => refuse!(System, "cannot read {}: {cause}", path.display()),
        }
    }
}

/// Writes beside the target and renames, which is atomic within a folder.
fn replace_file(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    static SAVES: AtomicU32 = AtomicU32::new(0);
    // Follow a symbolic link, and never put a file in place of a device or a pipe.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, bytes);
    }
    let mut draft = path.clone().into_os_string();
    draft.push(format!(".{}-{}.part", std::process::id(), SAVES.fetch_add(1, Ordering::Relaxed)));
    let written = std::fs::File::create(&draft)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    written.and_then(|()| std::fs::rename(&draft, path)).inspect_err(|_| {
        // The first error is the one worth reporting.
        let _ = std::fs::remove_file(&draft);
    })
}

pub(super) fn write_point(writer: &mut Writer, point: Point) {
    writer.i32(point.x);
    writer.i32(point.z);
}

pub(super) fn read_point(reader: &mut Reader) -> Result<Point> {
    let point = Point::new(reader.i32()?, reader.i32()?);
    if point.x.unsigned_abs().max(point.z.unsigned_abs()) > COORDINATE_LIMIT as u32 {
        refuse!(InvalidData, "the navmesh is corrupt: a vertex is out of range");
    }
    Ok(point)
}

/// All but its rim.
pub(super) fn write_tile(writer: &mut Writer, tile: &Tile) {
    let Tile { coordinate, polygons, edges, layers, rim: _ } = tile;
    writer.i32(coordinate.x);
    writer.i32(coordinate.z);
    writer.list(polygons, |writer, polygon| {
        writer.u32(polygon.edge_count);
        writer.u32(polygon.layer);
        writer.u8(polygon.area);
    });
    writer.list(edges, |writer, edge| {
        write_point(writer, edge.start);
        writer.u32(edge.across);
    });
    writer.list(layers, write_layer);
}

pub(super) fn read_tile(reader: &mut Reader) -> Result<Tile> {
    let tile = Tile {
        coordinate: TileCoordinate { x: reader.i32()?, z: reader.i32()? },
        polygons: reader.list(|reader| {
            Ok(TilePolygon { edge_count: reader.u32()?, layer: reader.u32()?, area: reader.u8()? })
        })?,
        edges: reader
            .list(|reader| Ok(TileEdge { start: read_point(reader)?, across: reader.u32()? }))?,
        layers: reader.list(read_layer)?.into(),
        rim: Rim::default(),
    };
    match tile.check() {
        Ok(()) => Ok(tile),
        Err(fault) => {
            let TileCoordinate { x, z } = tile.coordinate;
            refuse!(InvalidData, "the navmesh is corrupt: in tile ({x}, {z}), {fault}")
        }
    }
}

fn write_layer(writer: &mut Writer, layer: &Heights) {
    match layer {
        Heights::Flat(height) => {
            writer.u8(FLAT_LAYER);
            writer.f32(*height);
        }
        Heights::Grid(grid) => {
            writer.u8(GRID_LAYER);
            write_grid(writer, grid);
        }
        Heights::Placed(placed) => {
            writer.u8(PLACED_LAYER);
            placed.to_grid.to_cols_array().into_iter().for_each(|number| writer.f64(number));
            writer.f32(placed.rise);
            write_grid(writer, &placed.grid);
        }
        Heights::Fan(corners) => {
            writer.u8(FAN_LAYER);
            writer.list(corners, |writer, &(point, height)| {
                write_point(writer, point);
                writer.f32(height);
            });
        }
    }
}

fn write_grid(writer: &mut Writer, grid: &HeightGrid) {
    write_point(writer, grid.origin);
    writer.f32(grid.unit);
    writer.u32(grid.columns);
    writer.list(&grid.blocks, |writer, block| {
        writer.i32(block.base);
        if block.first_sample == NONE {
            return writer.u8(FLAT_BLOCK);
        }
        writer.u8(block.shift);
        writer.u8(block.thinning);
        writer.bytes(&grid.samples[block.first_sample as usize..][..block.side().pow(2)]);
    });
}

fn read_layer(reader: &mut Reader) -> Result<Heights> {
    match reader.u8()? {
        FLAT_LAYER => Ok(Heights::Flat(reader.f32()?)),
        GRID_LAYER => Ok(Heights::Grid(read_grid(reader)?.into())),
        PLACED_LAYER => {
            let mut numbers = [0.0; 6];
            for number in &mut numbers {
                *number = reader.f64()?;
            }
            if !numbers.iter().all(|number| number.abs() < 1e30) {
                refuse!(InvalidData, "the navmesh is corrupt: a height grid is out of place");
            }
            let (to_grid, rise) = (DAffine2::from_cols_array(&numbers), reader.f32()?);
            Ok(Heights::Placed(
                PlacedGrid { grid: read_grid(reader)?.into(), to_grid, rise }.into(),
            ))
        }
        FAN_LAYER => match reader.list(|reader| Ok((read_point(reader)?, reader.f32()?)))? {
            corners if corners.len() >= 3 => Ok(Heights::Fan(corners)),
            _ => refuse!(InvalidData, "the navmesh is corrupt: a height fan has under 3 corners"),
        },
        kind => refuse!(InvalidData, "the navmesh is corrupt: unknown kind of layer {kind}"),
    }
}

fn read_grid(reader: &mut Reader) -> Result<HeightGrid> {
    let (origin, unit, columns) = (read_point(reader)?, reader.f32()?, reader.u32()?);
    let mut samples = Vec::new();
    let blocks = reader.list(|reader| match (reader.i32()?, reader.u8()?) {
        (base, FLAT_BLOCK) => Ok(HeightBlock { base, shift: 0, thinning: 0, first_sample: NONE }),
        (base, shift @ 0..24) => {
            let thinning = reader.u8()?;
            if thinning > MOST_THINNING {
                refuse!(
                    InvalidData,
                    "the navmesh is corrupt: a height block has thinning {thinning}"
                );
            }
            let block = HeightBlock { base, shift, thinning, first_sample: samples.len() as u32 };
            samples.extend_from_slice(reader.bytes(block.side().pow(2))?);
            Ok(block)
        }
        (_, shift) => {
            refuse!(InvalidData, "the navmesh is corrupt: a height block has shift {shift}")
        }
    })?;
    if blocks.is_empty() || !blocks.len().is_multiple_of(columns as usize) {
        refuse!(InvalidData, "the navmesh is corrupt: a height grid is not rectangular");
    }
    samples.shrink_to_fit();
    Ok(HeightGrid { origin, unit, columns, blocks, samples })
}

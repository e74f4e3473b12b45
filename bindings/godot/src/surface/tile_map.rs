//! Reads a `TileMapLayer`. Its tiles are ground, less their collision polygons. Where the tile
//! set has navigation layers, the ground is their polygons.

use std::collections::hash_map::{Entry, HashMap};

use glam::{Affine3A, Vec2, Vec2Swizzles, Vec3};
use godot::classes::tile_set::{TileOffsetAxis, TileShape};
use godot::classes::{TileData, TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use wayfold::bake::{Role, Source};

use super::import::polygons_of;
use super::scan::{AREA_KEY, Placed, area_from};
use super::shapes_2d::{outline, rectangle, ring};
use super::tile_watch::{CHUNK_SIDE, Chunk, cells_of, first_cell};
use crate::complaint::Outcome;
use crate::space::Point;

/// What a bake takes from a layer.
#[derive(Clone, Copy, PartialEq)]
pub struct TileUse {
    pub layer: InstanceId,
    pub place: Affine3A,
    /// Of tiles that have none of their own.
    pub area: u32,
    pub collision_mask: u32,
    pub takes_ground: bool,
}

impl TileUse {
    /// The width of a row of its tiles.
    pub fn corridor_width(&self, layer: &Gd<TileMapLayer>) -> Option<f32> {
        let set = layer.get_tile_set()?;
        let corner = |at: Vec2| self.place.transform_vector3(Vec3::new(at.x, 0.0, at.y));
        let corners: Vec<Vec3> = cell_outline(&set).into_iter().map(corner).collect();
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let across = sides.map(|(&start, &end)| 2.0 * start.reject_from(end - start).length());
        // Between two hexagons there is only one side to pass through.
        let is_narrower =
            matches!(set.get_tile_shape(), TileShape::HEXAGON | TileShape::HALF_OFFSET_SQUARE);
        across.reduce(f32::min).map(|width| if is_narrower { width / 2.0 } else { width })
    }
}

/// What one kind of tile adds.
#[derive(Default)]
struct Tile {
    area: u32,
    /// Whether it fills its cell with ground, and with an obstacle.
    fills: [bool; 2],
    /// All else, about its middle.
    pieces: Vec<Source>,
}

const ROLES: [Role; 2] = [Role::Solid, Role::RemovalVolume];

pub struct TileReader<'a> {
    layer: &'a Gd<TileMapLayer>,
    purpose: TileUse,
    /// By tile and by how it is turned.
    kinds: HashMap<(InstanceId, i32), Tile>,
}

impl<'a> TileReader<'a> {
    pub fn new(layer: &'a Gd<TileMapLayer>, mut purpose: TileUse) -> Self {
        purpose.collision_mask *= u32::from(layer.is_collision_enabled());
        Self { layer, purpose, kinds: HashMap::new() }
    }

    pub fn read(&mut self, chunk: Chunk) -> Outcome<Vec<Placed>> {
        let (layer, place, mut placed) = (self.layer, self.purpose.place, Vec::new());
        let Some(set) = layer.get_tile_set().filter(|_| layer.is_enabled()) else {
            return Ok(placed);
        };
        let mut grids = ROLES.map(|_| [Source::BLOCKED; (CHUNK_SIDE * CHUNK_SIDE) as usize]);
        for (index, cell) in cells_of(chunk).enumerate() {
            let Some(data) = layer.get_cell_tile_data(cell) else { continue };
            let turns = layer.get_cell_alternative_tile(cell);
            let tile = match self.kinds.entry((data.instance_id(), turns)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Tile::read(&set, &data, turns, &self.purpose)?),
            };
            for (grid, _) in grids.iter_mut().zip(tile.fills).filter(|(_, fills)| *fills) {
                grid[index] = tile.area as u8;
            }
            for piece in &tile.pieces {
                let middle = Affine3A::from_translation(layer.map_to_local(cell).to_world());
                placed.push(Placed {
                    source: piece.clone().with_area(tile.area)?,
                    place: place * middle,
                });
            }
        }

        let size = set.get_tile_size().to_vector2().to_world().with_y(1.0);
        let corner = Affine3A::from_translation(first_cell(chunk).to_vector2().to_world() * size)
            * Affine3A::from_scale(Vec3::new(1.0, 1.0, size.z / size.x));
        for (grid, role) in grids.iter().zip(ROLES) {
            if grid.iter().any(|&cell| cell != Source::BLOCKED) {
                let source = Source::grid(CHUNK_SIDE as u32, CHUNK_SIDE as u32, size.x, grid)?;
                placed.push(Placed { source: source.with_role(role)?, place: place * corner });
            }
        }
        Ok(placed)
    }
}

/// A tile's navigation polygons about its middle, each with the layers that it is on.
pub fn navigation_rings(
    set: &Gd<TileSet>,
    data: &Gd<TileData>,
    turns: i32,
) -> Vec<(Vec<Vec2>, u32)> {
    let mut rings: Vec<(Vec<Vec2>, u32)> = Vec::new();
    for layer in 0..set.get_navigation_layers_count() {
        let polygon = data.clone().call("get_navigation_polygon", &[layer.to_variant()]);
        let Ok(polygon) = polygon.try_to() else { continue };
        let ((vertices, polygons), layers) =
            (polygons_of(&polygon), set.get_navigation_layer_layers(layer));
        let corner = |&index: &u32| vertices.get(index as usize).map(|at| Vec2::new(at.x, at.z));
        for indices in polygons {
            let ring = turned(indices.iter().filter_map(corner).collect(), turns);
            let is_same =
                |own: &Vec<Vec2>| own.len() == ring.len() && ring.iter().all(|at| own.contains(at));
            match rings.iter_mut().find(|(own, _)| is_same(own)) {
                Some((_, known)) => *known |= layers,
                None => rings.push((ring, layers)),
            }
        }
    }
    rings
}

impl Tile {
    fn read(
        set: &Gd<TileSet>,
        data: &Gd<TileData>,
        turns: i32,
        purpose: &TileUse,
    ) -> Outcome<Self> {
        let (whole, is_grid) = (cell_outline(set), set.get_tile_shape() == TileShape::SQUARE);
        let ground = match (purpose.takes_ground, set.get_navigation_layers_count()) {
            (false, _) => Vec::new(),
            (true, 0) => vec![whole.clone()],
            (true, _) => navigation_rings(set, data, turns).into_iter().map(|own| own.0).collect(),
        };
        let mut obstacles = Vec::new();
        for layer in 0..set.get_physics_layers_count() {
            if set.get_physics_layer_collision_layer(layer) & purpose.collision_mask != 0 {
                obstacles.extend((0..data.get_collision_polygons_count(layer)).map(|index| {
                    turned(ring(data.get_collision_polygon_points(layer, index).as_slice()), turns)
                }));
            }
        }

        let area = match set.get_custom_data_layer_by_name(AREA_KEY) {
            -1 => 0,
            layer => area_from(&data.get_custom_data_by_layer_id(layer))?,
        };
        let mut tile =
            Self { area: if area == 0 { purpose.area } else { area }, ..Self::default() };
        for (kind, rings) in [ground, obstacles].into_iter().enumerate() {
            for ring in rings {
                let start = ring.iter().position(|&point| point == whole[0]).unwrap_or(0);
                let is_whole = ring.len() == 4
                    && ring[(start + 2) % 4] == whole[2]
                    && whole.iter().all(|corner| ring.contains(corner));
                if is_grid && is_whole {
                    tile.fills[kind] = true;
                } else {
                    tile.pieces.extend(outline(&ring, ROLES[kind])?);
                }
            }
        }
        Ok(tile)
    }
}

/// Applies the flips that a cell's alternative holds.
fn turned(ring: Vec<Vec2>, turns: i32) -> Vec<Vec2> {
    let sign = |bit: i32| if turns & bit == 0 { 1.0 } else { -1.0 };
    let flip = Vec2::new(
        sign(TileSetAtlasSource::TRANSFORM_FLIP_H),
        sign(TileSetAtlasSource::TRANSFORM_FLIP_V),
    );
    let is_transposed = turns & TileSetAtlasSource::TRANSFORM_TRANSPOSE != 0;
    ring.into_iter().map(|point| if is_transposed { point.yx() } else { point } * flip).collect()
}

fn cell_outline(set: &Gd<TileSet>) -> Vec<Vec2> {
    let half = ring(&[set.get_tile_size().to_vector2()])[0] / 2.0;
    let unit: &[(f32, f32)] = match set.get_tile_shape() {
        TileShape::ISOMETRIC => &[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)],
        TileShape::HEXAGON => {
            &[(0.0, -1.0), (1.0, -0.5), (1.0, 0.5), (0.0, 1.0), (-1.0, 0.5), (-1.0, -0.5)]
        }
        _ => return rectangle(half),
    };
    let is_vertical = set.get_tile_offset_axis() == TileOffsetAxis::VERTICAL;
    unit.iter()
        .map(|&(x, y)| Vec2::from(if is_vertical { (y, x) } else { (x, y) }) * half)
        .collect()
}

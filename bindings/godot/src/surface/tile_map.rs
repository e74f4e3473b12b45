//! Reads a `TileMapLayer`. Its tiles are ground, less their collision polygons. Where the tile
//! set has navigation layers, the ground is their polygons.

use std::collections::HashMap;

use glam::{Affine3A, Vec2, Vec2Swizzles, Vec3};
use godot::classes::tile_set::{TileOffsetAxis, TileShape};
use godot::classes::{TileData, TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use wayfold::bake::{Role, Source};

use super::import::polygons_of;
use super::scan::{AREA_KEY, Geometry, Haul, area_from};
use super::shapes_2d::{outline, rectangle, ring};
use crate::complaint::Outcome;
use crate::space::Point;

/// A map with more cells than this in its rectangle for each used one is not read as a grid.
const SPARSEST: i64 = 64;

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

pub fn read(layer: &Gd<TileMapLayer>, place: Affine3A, haul: &mut Haul) -> Outcome {
    let Some(set) = layer.get_tile_set().filter(|_| layer.is_enabled()) else { return Ok(()) };
    let (cells, bounds) = (layer.get_used_cells(), layer.get_used_rect());
    let cell_count = i64::from(bounds.size.x) * i64::from(bounds.size.y);
    let is_grid =
        set.get_tile_shape() == TileShape::SQUARE && cell_count <= SPARSEST * cells.len() as i64;
    let mask = if layer.is_collision_enabled() { haul.collision_mask } else { 0 };
    let mut grids =
        ROLES.map(|_| vec![Source::BLOCKED; if is_grid { cell_count as usize } else { 0 }]);
    let mut tiles: HashMap<(InstanceId, i32), Tile> = HashMap::new();

    for cell in cells.iter_shared() {
        let Some(data) = layer.get_cell_tile_data(cell) else { continue };
        let turns = layer.get_cell_alternative_tile(cell);
        let key = (data.instance_id(), turns);
        let tile = match tiles.get(&key) {
            Some(tile) => tile,
            None => {
                let tile = Tile::read(&set, &data, turns, mask, is_grid, haul)?;
                tiles.entry(key).or_insert(tile)
            }
        };
        let offset = cell - bounds.position;
        for (grid, _) in grids.iter_mut().zip(tile.fills).filter(|(_, fills)| *fills) {
            grid[offset.y as usize * bounds.size.x as usize + offset.x as usize] = tile.area as u8;
        }
        for piece in &tile.pieces {
            let middle = Affine3A::from_translation(layer.map_to_local(cell).to_world());
            haul.add_as(piece.clone(), place * middle, tile.area)?;
        }
    }

    let size = set.get_tile_size().to_vector2().to_world().with_y(1.0);
    let corner = Affine3A::from_translation(bounds.position.to_vector2().to_world() * size)
        * Affine3A::from_scale(Vec3::new(1.0, 1.0, size.z / size.x));
    for (grid, role) in grids.iter().zip(ROLES) {
        if grid.iter().any(|&cell| cell != Source::BLOCKED) {
            let source = Source::grid(bounds.size.x as u32, bounds.size.y as u32, size.x, grid)?;
            haul.add_as(source.with_role(role)?, place * corner, 0)?;
        }
    }
    Ok(())
}

impl Tile {
    fn read(
        set: &Gd<TileSet>,
        data: &Gd<TileData>,
        turns: i32,
        collision_mask: u32,
        is_grid: bool,
        haul: &Haul,
    ) -> Outcome<Self> {
        let whole = cell_outline(set);
        let mut ground = Vec::new();
        for layer in 0..set.get_navigation_layers_count() {
            let polygon = data.clone().call("get_navigation_polygon", &[layer.to_variant()]);
            if let Ok(polygon) = polygon.try_to() {
                let (vertices, polygons) = polygons_of(&polygon);
                let corner =
                    |&index: &u32| vertices.get(index as usize).map(|at| Vec2::new(at.x, at.z));
                let piece =
                    |indices: &Vec<u32>| turned(indices.iter().filter_map(corner).collect(), turns);
                ground.extend(polygons.iter().map(piece));
            }
        }
        if set.get_navigation_layers_count() == 0 {
            ground.push(whole.clone());
        }
        if haul.geometry == Geometry::Colliders {
            ground.clear();
        }
        let mut obstacles = Vec::new();
        for layer in 0..set.get_physics_layers_count() {
            if set.get_physics_layer_collision_layer(layer) & collision_mask != 0 {
                obstacles.extend((0..data.get_collision_polygons_count(layer)).map(|index| {
                    turned(ring(data.get_collision_polygon_points(layer, index).as_slice()), turns)
                }));
            }
        }

        let area = match set.get_custom_data_layer_by_name(AREA_KEY) {
            -1 => 0,
            layer => area_from(&data.get_custom_data_by_layer_id(layer))?,
        };
        let mut tile = Self { area: if area == 0 { haul.area } else { area }, ..Self::default() };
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

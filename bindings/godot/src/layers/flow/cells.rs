//! A cost grid node's cells: where they come from, and when they are made again.

use std::collections::BTreeMap;

use glam::{Affine3A, UVec2, Vec3};
use godot::classes::tile_set::TileShape;
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;
use wayfold::flow::{CostGrid, GridLayout};
use wayfold::navmesh::Filter;
use wayfold::world::{GridHandle, SurfaceHandle};

use crate::complaint::{Fault, Outcome, refuse};
use crate::layers::lease::Lease;
use crate::layers::lookup::named;
use crate::realm::{Realm, with_realm, with_world};
use crate::runtime::is_editor;
use crate::saved_game::Record;
use crate::space::{Point, Space, affine_2d, affine_of};
use crate::spatial::Spatial;

/// The name of a tile set's custom data layer.
const COST_KEY: &str = "wayfold_cost";
/// The most cells that are allocated before the library has checked the grid's size.
const MOST_CELLS: i64 = 1 << 28;
/// How far an axis may lean, as a share of its length.
const SLACK: f32 = 1e-4;

/// The properties that decide the cells.
#[derive(Clone, PartialEq)]
pub enum Origin {
    Navmesh { cell_size: f32, agent_type: u32 },
    Array { cell_size: f32, size: Vector2i, costs: Costs },
    TileMap(NodePath),
}

/// It is compared in every frame, when it nearly always shares its bytes with the other.
#[derive(Clone)]
pub struct Costs(pub PackedByteArray);

impl PartialEq for Costs {
    fn eq(&self, other: &Self) -> bool {
        let [own, other] = [self.0.as_slice(), other.0.as_slice()];
        std::ptr::eq(own, other) || own == other
    }
}

/// All that calls for new cells when it changes.
#[derive(Clone, PartialEq)]
struct Inputs {
    origin: Origin,
    surface: Option<SurfaceHandle>,
    /// For a navmesh, once the surface has one. The library follows the navmesh itself.
    filter: Option<Filter>,
    /// In the editor, where the node is dragged.
    place: Option<Affine3A>,
}

#[derive(Clone, Default)]
pub struct Cells {
    lease: Option<Lease<GridHandle>>,
    surface: Option<SurfaceHandle>,
    /// Whether that was chosen by its navmesh, and so is kept.
    is_settled: bool,
    /// What they were last made from, and how that went.
    made: Option<(Inputs, Outcome)>,
    /// For a navmesh: that of its surface, when last looked at.
    seen_version: Option<u64>,
    /// What scripts have set, by row and column.
    edits: BTreeMap<(u32, u32), u8>,
    /// Whether they have been made since a signal last said so.
    pub is_news: bool,
}

impl Cells {
    pub fn handle(&self) -> Outcome<GridHandle> {
        let handle = self.lease.as_ref().map(|lease| lease.handle);
        handle.ok_or_else(|| Fault("it has no cells yet; wait for grid_changed".to_owned()))
    }

    /// The edits stay.
    pub fn leave(&mut self) {
        (self.lease, self.made, self.is_settled) = (None, None, false);
    }

    pub fn save(&self) -> Record {
        let edits =
            self.edits.iter().flat_map(|(&(row, column), &cost)| [row, column, cost.into()]);
        let edits: PackedInt32Array = edits.map(|number| number as i32).collect();
        Record::default().with_handles("surface", self.surface).with("edits", edits)
    }

    pub fn load(&mut self, record: Option<&Record>, node: &Gd<Node>, space: Space) {
        self.leave();
        let Some(record) = record else { return };
        (self.lease, self.surface) =
            (Lease::load(Some(record), node, space), record.handle("surface"));
        let edits = record.get::<PackedInt32Array>("edits");
        let edit = |&[row, column, cost]: &[i32; 3]| ((row as u32, column as u32), cost as u8);
        (self.edits, self.is_settled) =
            (edits.as_slice().as_chunks().0.iter().map(edit).collect(), true);
    }

    pub fn expire(&mut self) {
        (self.made, self.edits) = Default::default();
    }

    pub fn update(
        &mut self,
        place: &Spatial,
        path: &NodePath,
        origin: Origin,
        space: Space,
    ) -> Outcome {
        let node = place.node();
        if self.handle().is_ok_and(|grid| with_world(space, |world| world.cost_grid(grid).is_err()))
        {
            self.leave();
        }
        let surface = with_realm(space, |realm| self.choose_surface(realm, place, path))?;
        let filter = with_realm(space, |realm| match (&origin, surface) {
            (&Origin::Navmesh { agent_type, .. }, Some(surface)) if realm.is_baked(surface) => {
                if self.is_outgrown(realm, surface, agent_type).unwrap_or(true) {
                    self.made = None;
                }
                Some(realm.query(surface).path.filter)
            }
            _ => None,
        });
        let inputs =
            Inputs { surface, filter, place: is_editor().then(|| place.transform()), origin };
        if let Some((_, outcome)) = self.made.as_ref().filter(|made| made.0 == inputs) {
            return outcome.clone();
        }
        let outcome = make(place, &inputs.origin, inputs.surface, space).and_then(|grid| {
            grid.map_or(Ok(()), |grid| self.adopt(&node, grid, inputs.surface, space))
        });
        self.made = Some((inputs, outcome.clone()));
        outcome
    }

    /// Notes a new version of the navmesh, and tells whether that reaches beyond the cells.
    fn is_outgrown(
        &mut self,
        realm: &Realm,
        surface: SurfaceHandle,
        agent_type: u32,
    ) -> Outcome<bool> {
        let version = realm.world.surface_info(surface)?.version;
        if self.seen_version.replace(version) == Some(version) {
            return Ok(false);
        }
        let layout = realm.world.cost_grid(self.handle()?)?.layout();
        self.is_news = true;
        let is_outside = |corner: Vec3| layout.cell_at(corner).is_none();
        let bounds = realm.world.pathfinder(surface, agent_type)?.mesh().bounds();
        Ok(bounds.is_some_and(|all| is_outside(all.min()) || is_outside(all.max())))
    }

    fn choose_surface(
        &mut self,
        realm: &Realm,
        place: &Spatial,
        path: &NodePath,
    ) -> Outcome<Option<SurfaceHandle>> {
        let own = self.surface.filter(|&own| realm.surface(own).is_some());
        if self.is_settled && own.is_some() && path.is_empty() {
            return Ok(own);
        }
        let nearest = realm.surface_for(&place.node(), path, place.position())?;
        self.is_settled = nearest == own && own.is_some_and(|own| realm.is_baked(own));
        Ok(nearest.or(own))
    }

    /// Cells that lie where the old ones did take their place, so that all on them stays.
    fn adopt(
        &mut self,
        node: &Gd<Node>,
        mut grid: CostGrid,
        surface: Option<SurfaceHandle>,
        space: Space,
    ) -> Outcome {
        let layout = grid.layout();
        let size = UVec2::new(layout.width, layout.height);
        self.edits.retain(|&(row, column), _| column < size.x && row < size.y);
        for (&(row, column), &cost) in &self.edits {
            grid.set_costs(UVec2::new(column, row), UVec2::ONE, &[cost])?;
        }
        let old = self.handle().ok().filter(|_| self.surface == surface);
        let added = with_world(space, |world| {
            match old.filter(|&old| world.cost_grid(old).is_ok_and(|old| old.layout() == layout)) {
                Some(old) => world.set_grid_ground(old, grid).map(|()| None),
                None => world.add_grid(surface, grid).map(Some),
            }
        })?;
        if let Some(handle) = added {
            self.lease = Some(Lease::new(handle, node, space));
        }
        (self.surface, self.is_news) = (surface, true);
        Ok(())
    }

    /// The layout, and the transform from its space to global space.
    pub fn layout(&self, space: Space) -> Outcome<(GridLayout, Affine3A)> {
        let grid = self.handle()?;
        with_world(space, |world| {
            Ok((world.cost_grid(grid)?.layout(), affine_of(world.grid_pose(grid)?)))
        })
    }

    pub fn cost(&self, cell: Vector2i, space: Space) -> Outcome<u8> {
        // A negative index turns into one that is outside too.
        let (grid, cell) = (self.handle()?, UVec2::new(cell.x as u32, cell.y as u32));
        with_world(space, |world| Ok(world.cost_grid(grid)?.cost(cell)))
    }

    /// One cost fills the whole region.
    pub fn set_costs(&mut self, region: Rect2i, costs: &[u8], space: Space) -> Outcome {
        let (grid, layout) = (self.handle()?, self.layout(space)?.0);
        let [corner, size] =
            [region.position, region.size].map(|pair| UVec2::new(pair.x as u32, pair.y as u32));
        if !corner.saturating_add(size).cmple(UVec2::new(layout.width, layout.height)).all() {
            refuse!("{region} is not within its {} by {} cells", layout.width, layout.height);
        }
        let costs = match costs {
            [cost] => vec![*cost; size.element_product() as usize],
            costs => costs.to_vec(),
        };
        with_world(space, |world| world.set_grid_costs(grid, corner, size, &costs))?;
        self.edits.extend(rows(size).map(|cell| (corner.y + cell.y, corner.x + cell.x)).zip(costs));
        Ok(())
    }
}

fn rows(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |row| (0..size.x).map(move |column| UVec2::new(column, row)))
}

pub fn byte(name: &str, cost: i64) -> Outcome<u8> {
    u8::try_from(cost).map_err(|_| Fault(format!("{name} is {cost}; it must be from 0 to 255")))
}

/// `None` while the navmesh is not there.
fn make(
    place: &Spatial,
    origin: &Origin,
    surface: Option<SurfaceHandle>,
    space: Space,
) -> Outcome<Option<CostGrid>> {
    let pose = surface.map(|surface| with_realm(space, |realm| realm.pose(surface)));
    let to_surface = pose.map_or(Affine3A::IDENTITY, |pose| affine_of(pose).inverse());
    let local = to_surface * place.transform();
    match origin {
        &Origin::Navmesh { cell_size, agent_type } => with_realm(space, |realm| {
            let Some(surface) = surface.filter(|&surface| realm.is_baked(surface)) else {
                return Ok(None);
            };
            let mesh = realm.world.pathfinder(surface, agent_type)?.mesh();
            let filter = realm.query(surface).path.filter;
            Ok(Some(CostGrid::from_navmesh(mesh, cell_size, local.translation.y, &filter)?))
        }),
        Origin::Array { cell_size, size, costs: Costs(costs) } => {
            let layout = lay_out("it", local, Vec3::splat(*cell_size), *size)?;
            let costs = match costs.is_empty() {
                true => vec![1; layout.width as usize * layout.height as usize],
                false => costs.to_vec(),
            };
            Ok(Some(CostGrid::new(layout, &costs)?))
        }
        Origin::TileMap(path) => {
            let layer = named(&place.node(), "tile_map", path)?.or(place.node().get_parent());
            match layer.and_then(|layer| layer.try_cast().ok()) {
                Some(layer) => read_tiles(&layer, to_surface).map(Some),
                None => refuse!("tile_map must name a TileMapLayer, or its parent must be one"),
            }
        }
    }
}

/// The layout of cells of size `cell`, from the origin of `place` along its axes.
fn lay_out(subject: &str, place: Affine3A, cell: Vec3, size: Vector2i) -> Outcome<GridLayout> {
    if size.x < 1 || size.y < 1 || i64::from(size.x) * i64::from(size.y) > MOST_CELLS {
        refuse!("size is {size}; it must have from 1 to {MOST_CELLS} cells");
    }
    let [across, along] = [Vec3::X, Vec3::Z].map(|axis| place.transform_vector3(axis * cell));
    let is_along = |side: Vec3, axis: Vec3| side.abs_diff_eq(axis * across.x, SLACK * across.x);
    if cell.x > 0.0 && !(is_along(across, Vec3::X) && is_along(along, Vec3::Z)) {
        refuse!("cells must be square, and {subject} must not be turned against its surface");
    }
    let (width, height) = (size.x as u32, size.y as u32);
    Ok(GridLayout { origin: place.translation.into(), cell_size: across.x, width, height })
}

fn read_tiles(layer: &Gd<TileMapLayer>, to_surface: Affine3A) -> Outcome<CostGrid> {
    let is_square = |set: &Gd<TileSet>| set.get_tile_shape() == TileShape::SQUARE;
    let Some(set) = layer.get_tile_set().filter(is_square) else {
        refuse!("the tile map needs a tile set with square tiles; for others, use a navmesh");
    };
    let (bounds, tile) = (layer.get_used_rect(), set.get_tile_size().to_vector2().to_world());
    if !bounds.has_area() {
        refuse!("the tile map has no tiles");
    }
    let corner = Affine3A::from_translation(bounds.position.to_vector2().to_world() * tile);
    let place = to_surface * affine_2d(layer.get_global_transform()) * corner;
    let layout = lay_out("the tile map", place, tile, bounds.size)?;
    let cost_layer = set.get_custom_data_layer_by_name(COST_KEY);
    let physics_layers =
        if layer.is_collision_enabled() { set.get_physics_layers_count() } else { 0 };
    let mut costs = vec![0; layout.width as usize * layout.height as usize];
    for cell in layer.get_used_cells().iter_shared() {
        let Some(data) = layer.get_cell_tile_data(cell) else { continue };
        if (0..physics_layers).any(|physics| data.get_collision_polygons_count(physics) > 0) {
            continue;
        }
        let cost = match cost_layer {
            -1 => 1,
            layer => match data.get_custom_data_by_layer_id(layer).try_to() {
                Ok(cost) => cost,
                Err(_) => refuse!("the custom data layer {COST_KEY} must be of type int"),
            },
        };
        // A tile that nobody has priced has 0, so a negative cost is the one that blocks.
        let cost = if cost < 0 { 0 } else { byte(COST_KEY, cost)?.max(1) };
        let offset = cell - bounds.position;
        costs[offset.y as usize * layout.width as usize + offset.x as usize] = cost;
    }
    Ok(CostGrid::new(layout, &costs)?)
}

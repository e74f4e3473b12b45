//! `WayfoldCostGrid2D` and `WayfoldCostGrid3D`.

use glam::{Affine3A, Vec3};
use godot::prelude::*;
use wayfold::debug::Topic;
use wayfold::flow::GridLayout;

use super::cells::{Cells, Costs, Origin, byte};
use crate::class::{Presence, figure_of, takes_part};
use crate::complaint::{Outcome, refuse};
use crate::layers::lookup::has_surface;
use crate::realm::with_world;
use crate::rollback::rewinds;
use crate::runtime::{Frame, Member};
use crate::sketch::Figure;
use crate::space::{Point, Space};

const BORDER_COLOUR: Color = Color::from_rgb(0.95, 0.8, 0.3);
/// Physics frames between two drawings of the cells.
const DRAWING_PERIOD: u64 = 10;

macro_rules! grid_class {
    ($Class:ident, $Base:ident, $Vector:ident, $sources:literal $(, $tile_map:ident)?) => {
        /// Square cells with a cost for each: the ground of flow fields, footprints and influence
        /// maps.
        ///
        /// Put those under it, or name it in their `grid`. A cost is from 1 to 255, or 0 for a
        /// blocked cell. Agents can follow the fields of a grid that is on their surface.
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// Where the costs come from: one of the `SOURCE_` constants.
            #[export]
            #[var(hint = ENUM, hint_string = $sources)]
            source: i32,
            /// The side of a cell. A tile map has its own.
            #[export(range = (0.01, 100.0, 0.01, or_greater))]
            #[init(val = $Vector::SPACE.pick(16.0, 0.5))]
            cell_size: f32,
            /// The surface that it lies on and moves with. By default the nearest, if there is one.
            #[export]
            surface: NodePath,
            /// Which of the surface's navmeshes it samples.
            #[export(range = (0.0, 15.0))]
            agent_type: u32,
            $(
                /// The `TileMapLayer` that it reads. By default its parent.
                #[export]
                #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "TileMapLayer")]
                $tile_map: NodePath,
            )?
            /// The columns and rows of an array.
            #[export]
            #[init(val = Vector2i::new(64, 64))]
            size: Vector2i,
            /// The costs of an array, row after row. If it is empty, every cell costs 1.
            #[export]
            costs: PackedByteArray,
            /// Whether blocked and dear cells are drawn, in the editor and in the game.
            #[export]
            debug_enabled: bool,
            cells: Cells,
            presence: Presence,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// The surface's navmesh and `area_costs`, again whenever those change. Where storeys
            /// stack, the one nearest to this node counts.
            #[constant]
            const SOURCE_NAVMESH: i32 = 0;
            /// `size` and `costs`. The first cell's corner is where this node is when they are read.
            #[constant]
            const SOURCE_ARRAY: i32 = 1;
            /// In 2D, the used rectangle of `tile_map`. Empty cells and tiles with a collision
            /// polygon are blocked. Others cost what the custom data layer `wayfold_cost` says: 0
            /// counts as 1, and less blocks. Call `rebuild` after you change tiles.
            #[constant]
            const SOURCE_TILE_MAP: i32 = 2;

            /// The cells have been made from the source, for the first time or again.
            #[signal]
            fn grid_changed();

            /// Whether it has cells. From a navmesh, it has none until the surface is baked.
            #[func]
            fn is_ready(&self) -> bool {
                self.cells.handle().is_ok()
            }

            /// Reads the source again now, and drops the costs that scripts have set.
            #[func]
            fn rebuild(&mut self) {
                self.cells.expire();
                self.refresh();
            }

            /// The columns and rows that it has, whatever its source. Zero until it is ready.
            #[func]
            fn get_cell_count(&self) -> Vector2i {
                let count = |(layout, _): (GridLayout, _)| Vector2i::new(layout.width as i32, layout.height as i32);
                self.cells.layout(Self::SPACE).map_or(Vector2i::ZERO, count)
            }

            /// The cost of a cell with the footprints on it. It is 0 outside the grid.
            #[func]
            fn get_cell_cost(&self, cell: Vector2i) -> u8 {
                self.or_report(self.cells.cost(cell, Self::SPACE))
            }

            /// Sets the cost of a cell. It stays when the navmesh changes, but for as long as a
            /// building takes its ground. Fields repair themselves.
            #[func]
            fn set_cell_cost(&mut self, cell: Vector2i, cost: i64) {
                self.fill_region(Rect2i::new(cell, Vector2i::ONE), cost);
            }

            /// As `set_cell_cost`, for a rectangle of cells.
            #[func]
            fn fill_region(&mut self, region: Rect2i, cost: i64) {
                let outcome = byte("cost", cost).and_then(|cost| self.cells.set_costs(region, &[cost], Self::SPACE));
                self.or_report(outcome);
            }

            /// As `fill_region`, with a cost for each cell, row after row.
            #[func]
            fn set_region_costs(&mut self, region: Rect2i, costs: PackedByteArray) {
                let outcome = self.cells.set_costs(region, costs.as_slice(), Self::SPACE);
                self.or_report(outcome);
            }

            /// The cell under a global position. It may lie outside the grid.
            #[func]
            fn global_to_cell(&self, position: $Vector) -> Vector2i {
                let cell = from_cells(&self.cells, Self::SPACE).map(|place| {
                    Vector2::from_world(place.inverse().transform_point3(position.to_world())).floor().to_vector2i()
                });
                self.or_report(cell)
            }

            /// The global position of the middle of a cell.
            #[func]
            fn cell_to_global(&self, cell: Vector2i) -> $Vector {
                let middle = (cell.to_vector2() + Vector2::splat(0.5)).to_world();
                let position = from_cells(&self.cells, Self::SPACE).map(|place| place.transform_point3(middle));
                $Vector::from_world(self.or_report(position))
            }
        }

        takes_part!($Class, $Base, $Vector, Grids, ready: prepare);

        impl $Class {
            fn origin(&self) -> Outcome<Origin> {
                let cell_size = self.cell_size;
                Ok(match self.source {
                    Self::SOURCE_NAVMESH => Origin::Navmesh { cell_size, agent_type: self.agent_type },
                    Self::SOURCE_ARRAY => Origin::Array { cell_size, size: self.size, costs: Costs(self.costs.clone()) },
                    $(Self::SOURCE_TILE_MAP => Origin::TileMap(self.$tile_map.clone()),)?
                    other => refuse!("source is {other}; it must be a SOURCE_ constant for {}", Self::SPACE.suffix()),
                })
            }

            fn update(&mut self) -> Outcome {
                self.cells.update(&self.spatial()?, &self.surface, self.origin()?, Self::SPACE)
            }

            fn refresh(&mut self) {
                let (node, outcome) = (self.node(), self.update());
                self.presence.complaint.note(&node, outcome);
            }

            /// Lets the `_ready` of the scene use it. A script may still be setting it up, so
            /// what is wrong is left for the step to find.
            fn prepare(&mut self) {
                if self.update().is_err() {
                    self.cells.leave();
                }
            }

            fn leave(&mut self) {
                self.cells.leave();
            }
        }

        impl Member for $Class {
            rewinds!(cells);

            fn save(&self) -> crate::saved_game::Record {
                self.cells.save()
            }

            fn load(&mut self, record: Option<&crate::saved_game::Record>, _frame: &mut Frame) {
                self.cells.load(record, &self.node(), Self::SPACE);
            }

            fn before_step(&mut self, frame: &mut Frame) {
                self.refresh();
                let node = self.node();
                if std::mem::take(&mut self.cells.is_news) {
                    frame.emit(&node, "grid_changed", Vec::new());
                }
                let is_shown = (frame.shows_shapes || self.debug_enabled) && self.base().is_visible_in_tree();
                let figure = || figure(&self.cells, self.debug_enabled, frame.space).unwrap_or_default();
                let version = Some(frame.number / DRAWING_PERIOD);
                self.presence.show(&node, frame.space, version, is_shown.then_some(&figure));
            }

            fn warnings(&self) -> Vec<String> {
                let mut warnings = self.presence.warnings();
                if self.source == Self::SOURCE_NAVMESH && !has_surface(Self::SPACE) {
                    warnings.push("There is no surface whose navmesh it could sample.".to_owned());
                }
                warnings
            }
        }
    };
}

grid_class!(WayfoldCostGrid2D, Node2D, Vector2, "Navmesh,Array,Tile Map", tile_map);
grid_class!(WayfoldCostGrid3D, Node3D, Vector3, "Navmesh,Array");

/// From columns along x and rows along z to global space.
fn from_cells(cells: &Cells, space: Space) -> Outcome<Affine3A> {
    let (layout, place) = cells.layout(space)?;
    let scale = Affine3A::from_scale(Vec3::splat(layout.cell_size));
    Ok(place * Affine3A::from_translation(layout.origin) * scale)
}

fn figure(cells: &Cells, with_costs: bool, space: Space) -> Outcome<Figure> {
    let (grid, layout, place) =
        (cells.handle()?, cells.layout(space)?.0, from_cells(cells, space)?);
    let mut figure = with_world(space, |world| {
        let (costs, pose) = (world.cost_grid(grid)?, world.grid_pose(grid)?);
        let topics = if with_costs { Topic::GridCosts.bit() } else { 0 };
        wayfold::Result::Ok(figure_of(topics, |drawing| drawing.add_cost_grid(costs, pose)))
    })?;
    let (across, along) = (Vec3::X * layout.width as f32, Vec3::Z * layout.height as f32);
    let border = [Vec3::ZERO, across, across + along, along, Vec3::ZERO];
    figure.add_polyline(&border.map(|corner| place.transform_point3(corner)), BORDER_COLOUR);
    Ok(figure)
}

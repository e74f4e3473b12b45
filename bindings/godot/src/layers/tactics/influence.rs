//! `WayfoldInfluenceMap2D` and `WayfoldInfluenceMap3D`.

use glam::Vec3;
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;
use wayfold::debug::Topic;
use wayfold::tactics::{Combination, Extreme, Falloff, Stamp};
use wayfold::world::{GridHandle, InfluenceHandle, InfluenceSettings, World};

use crate::class::{Presence, choose, figure_of, takes_part};
use crate::complaint::{Outcome, refuse};
use crate::layers::lease::Lease;
use crate::layers::lookup::{Lookup, missing_grid};
use crate::realm::with_world;
use crate::rollback::rewinds;
use crate::runtime::{Frame, Member};
use crate::sketch::Figure;
use crate::space::{Point, Space, unpack};

const FALLOFFS: [Falloff; 4] =
    [Falloff::Linear, Falloff::Quadratic, Falloff::Constant, Falloff::Smooth];
const COMBINATIONS: [Combination; 6] = [
    Combination::Add,
    Combination::Multiply,
    Combination::Minimum,
    Combination::Maximum,
    Combination::Replace,
    Combination::Hold,
];
/// Physics frames between two drawings.
const DRAWING_PERIOD: u64 = 6;

#[derive(Clone, Default)]
struct Sheet {
    map: Option<(Lease<InfluenceHandle>, GridHandle)>,
    grid: Lookup,
}

impl Sheet {
    /// `None` while it has no grid.
    fn update(
        &mut self,
        node: &Gd<Node>,
        path: &NodePath,
        settings: InfluenceSettings,
        space: Space,
    ) -> Outcome<Option<InfluenceHandle>> {
        let grid = self.grid.grid(node, path, space)?;
        let grid = grid.filter(|&grid| with_world(space, |world| world.cost_grid(grid).is_ok()));
        self.map.take_if(|map| Some(map.1) != grid);
        let Some(grid) = grid else { return Ok(None) };
        if let Some((Lease { handle, .. }, _)) = self.map {
            with_world(space, |world| world.set_influence_settings(handle, settings))?;
            return Ok(Some(handle));
        }
        let handle = with_world(space, |world| world.add_influence_map(grid, settings))?;
        self.map = Some((Lease::new(handle, node, space), grid));
        Ok(Some(handle))
    }

    fn figure(&self, space: Space) -> Option<Figure> {
        let (lease, grid) = self.map.as_ref()?;
        with_world(space, |world| {
            let (map, costs) =
                (world.influence_map(lease.handle).ok()?, world.cost_grid(*grid).ok()?);
            let pose = world.grid_pose(*grid).ok()?;
            Some(figure_of(Topic::Influence.bit(), |drawing| {
                drawing.add_influence(map, costs, pose).ok();
            }))
        })
    }
}

fn stamps(
    positions: &[Vec3],
    [radius, strength]: [f32; 2],
    style: [i32; 2],
) -> Outcome<Vec<Stamp>> {
    let mut stamp = Stamp::new(Vec3::ZERO, radius, strength);
    stamp.falloff = choose("falloff", style[0], &FALLOFFS)?;
    stamp.combination = choose("combine", style[1], &COMBINATIONS)?;
    let at = |&position: &Vec3| {
        stamp.position = position;
        stamp
    };
    Ok(positions.iter().map(at).collect())
}

fn image(world: &World, map: InfluenceHandle) -> wayfold::Result<Option<Gd<Image>>> {
    let map = world.influence_map(map)?;
    let (layout, bytes) = (map.layout(), PackedFloat32Array::from(map.values()).to_byte_array());
    Ok(Image::create_from_data(
        layout.width as i32,
        layout.height as i32,
        false,
        Format::RF,
        &bytes,
    ))
}

macro_rules! influence_class {
    ($Class:ident, $Vector:ident, $Points:ident) => {
        /// A number for each cell of a cost grid, such as danger, control or scent.
        ///
        /// Scripts stamp values into it. They reach round walls, never through them, and can fade
        /// and spread by themselves. It starts from zero again if the grid's cells move or change
        /// in number, and when it leaves the tree.
        #[derive(GodotClass)]
        #[class(tool, init, base = Node)]
        pub struct $Class {
            /// The grid whose cells and walls it has. By default the one that it is under, or
            /// else the first.
            #[export]
            #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "WayfoldCostGrid2D,WayfoldCostGrid3D")]
            grid: NodePath,
            /// Seconds in which every value halves. With 0 nothing fades.
            #[export(range = (0.0, 60.0, 0.01, or_greater))]
            half_life: f32,
            /// The speed at which values spread by themselves.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            spread_speed: f32,
            /// The distance of spreading in which a value halves.
            #[export(range = (0.01, 100.0, 0.01, or_greater))]
            #[init(val = 4.0 * $Vector::SPACE.metre())]
            half_distance: f32,
            /// Whether its cells are drawn, shaded by value.
            #[export]
            debug_enabled: bool,
            sheet: Sheet,
            is_frozen: bool,
            presence: Presence,
            base: Base<Node>,
        }

        #[godot_api]
        impl $Class {
            /// A stamp weakens evenly towards its rim.
            #[constant]
            const FALLOFF_LINEAR: i32 = 0;
            /// It weakens quickly at first.
            #[constant]
            const FALLOFF_QUADRATIC: i32 = 1;
            /// It does not weaken.
            #[constant]
            const FALLOFF_CONSTANT: i32 = 2;
            /// It weakens slowly at the middle and at the rim.
            #[constant]
            const FALLOFF_SMOOTH: i32 = 3;
            /// A new value is added to the old.
            #[constant]
            const COMBINE_ADD: i32 = 0;
            /// The old is multiplied by it.
            #[constant]
            const COMBINE_MULTIPLY: i32 = 1;
            /// The lower stays.
            #[constant]
            const COMBINE_MINIMUM: i32 = 2;
            /// The higher stays.
            #[constant]
            const COMBINE_MAXIMUM: i32 = 3;
            /// It replaces the old.
            #[constant]
            const COMBINE_REPLACE: i32 = 4;
            /// The value that is further from zero stays, or the new one if they are as far. For
            /// stamps in every frame, it gives the same values at any frame rate.
            #[constant]
            const COMBINE_HOLD: i32 = 5;

            /// Whether its grid has cells. Until then it reads as zero, and changes are errors.
            #[func]
            fn is_ready(&mut self) -> bool {
                self.update().is_ok_and(|map| map.is_some())
            }

            /// Puts influence round a global position. `strength` may be negative. Stamps add up,
            /// so for what stays, use an influence source node.
            #[func]
            fn stamp(
                &mut self,
                position: $Vector,
                radius: f32,
                #[opt(default = 1.0)] strength: f32,
                #[opt(default = 0)] falloff: i32,
                #[opt(default = 0)] combine: i32,
            ) {
                self.stamp_all([position].into(), radius, strength, falloff, combine);
            }

            /// As `stamp`, at each of many positions, such as those of a swarm.
            #[func]
            fn stamp_all(
                &mut self,
                positions: $Points,
                radius: f32,
                #[opt(default = 1.0)] strength: f32,
                #[opt(default = 0)] falloff: i32,
                #[opt(default = 0)] combine: i32,
            ) {
                let stamps = stamps(&unpack(positions.as_slice()), [radius, strength], [falloff, combine]);
                self.change(&|world, map| Ok(world.stamp_influence(map, stamps.as_ref().map_err(Clone::clone)?)?));
            }

            /// Gives every cell one value.
            #[func]
            fn fill(&mut self, value: f32) {
                self.change(&|world, map| Ok(world.fill_influence(map, value)?));
            }

            /// Multiplies every value by a factor from 0 to 1.
            #[func]
            fn decay(&mut self, factor: f32) {
                self.change(&|world, map| Ok(world.decay_influence(map, factor)?));
            }

            /// Lets values travel this many cells at once, up to 1,024.
            #[func]
            fn spread(&mut self, cells: u32) {
                let half_distance = self.half_distance;
                self.change(&|world, map| Ok(world.spread_influence(map, half_distance, cells)?));
            }

            /// Joins `weight` times each value of another map on the same grid to its own.
            #[func]
            fn combine(&mut self, other: Option<Gd<Node>>, #[opt(default = 0)] combine: i32, #[opt(default = 1.0)] weight: f32) {
                let other = other.and_then(|other| other.try_cast::<Self>().ok());
                let other = match other {
                    Some(other) if other == self.to_gd() => self.update(),
                    other => other.map_or(Ok(None), |mut other| other.bind_mut().update()),
                };
                self.change(&|world, map| {
                    let Ok(Some(other)) = other else { refuse!("other must be a {} that is ready", stringify!($Class)) };
                    Ok(world.combine_influence(map, other, choose("combine", combine, &COMBINATIONS)?, weight)?)
                });
            }

            /// The value at a global position, blended between cells but never across a wall.
            #[func]
            fn sample(&mut self, position: $Vector) -> f32 {
                self.read(|world, map| world.sample_influence(map, position.to_world()))
            }

            /// As `sample`, for many positions in one call.
            #[func]
            fn sample_all(&mut self, positions: $Points) -> PackedFloat32Array {
                let mut values: Vec<f32> = self.read(|world, map| {
                    positions.as_slice().iter().map(|position| world.sample_influence(map, position.to_world())).collect()
                });
                values.resize(positions.len(), 0.0);
                values.into()
            }

            /// The middle of the open cell with the highest value within a walk of `radius`, or
            /// null if there is none. With a radius of 0, the whole map is searched.
            #[func]
            fn find_highest(&mut self, #[opt(default = $Vector::ZERO)] center: $Vector, #[opt(default = 0.0)] radius: f32) -> Variant {
                self.find(center, radius, Extreme::Highest)
            }

            /// As `find_highest`, for the lowest value.
            #[func]
            fn find_lowest(&mut self, #[opt(default = $Vector::ZERO)] center: $Vector, #[opt(default = 0.0)] radius: f32) -> Variant {
                self.find(center, radius, Extreme::Lowest)
            }

            /// Every value, row after row, as for a saved game.
            #[func]
            fn get_values(&mut self) -> PackedFloat32Array {
                self.read(|world, map| Ok(world.influence_map(map)?.values().into()))
            }

            /// Replaces every value.
            #[func]
            fn set_values(&mut self, values: PackedFloat32Array) {
                self.change(&|world, map| Ok(world.set_influence(map, values.as_slice())?));
            }

            /// The values as an image in `FORMAT_RF`, a pixel for each cell, for a minimap or a
            /// shader. It is null until the map is ready.
            #[func]
            fn get_image(&mut self) -> Option<Gd<Image>> {
                self.read(|world, map| image(world, map))
            }
        }

        takes_part!($Class, Node, $Vector, Fields);

        impl $Class {
            fn update(&mut self) -> Outcome<Option<InfluenceHandle>> {
                let (node, mut settings) = (self.node(), InfluenceSettings::default());
                if !node.is_inside_tree() {
                    return Ok(None);
                }
                settings.half_distance = self.half_distance;
                if !self.is_frozen {
                    settings.half_life = if self.half_life == 0.0 { f32::INFINITY } else { self.half_life };
                    settings.spread_speed = self.spread_speed;
                }
                self.sheet.update(&node, &self.grid, settings, Self::SPACE)
            }

            fn read<T: Default>(&mut self, read: impl FnOnce(&World, InfluenceHandle) -> wayfold::Result<T>) -> T {
                // The step reports bad settings, and reads come in every frame.
                self.update().ok();
                let Some((Lease { handle, .. }, _)) = self.sheet.map else { return T::default() };
                self.or_report(with_world(Self::SPACE, |world| Ok(read(world, handle)?)))
            }

            fn change(&mut self, change: &dyn Fn(&mut World, InfluenceHandle) -> Outcome) {
                let outcome = self.update().and_then(|map| match map {
                    Some(map) => with_world(Self::SPACE, |world| change(world, map)),
                    None => refuse!("it has no grid with cells yet; wait for is_ready"),
                });
                self.or_report(outcome);
            }

            fn find(&mut self, centre: $Vector, radius: f32, extreme: Extreme) -> Variant {
                let cell = self.read(|world, map| match radius == 0.0 {
                    true => world.best_influence(map, extreme),
                    false => world.best_influence_near(map, centre.to_world(), radius, extreme),
                });
                cell.map_or(Variant::nil(), |cell| Self::SPACE.variant(cell.position))
            }

            fn leave(&mut self) {
                self.sheet = Sheet::default();
            }
        }

        impl Member for $Class {
            rewinds!(sheet);

            fn save(&self) -> crate::saved_game::Record {
                crate::saved_game::Record::default().with_handles("grid", self.sheet.map.as_ref().map(|map| map.1))
            }

            fn load(&mut self, record: Option<&crate::saved_game::Record>, _frame: &mut Frame) {
                self.sheet.map = Lease::load(record, &self.node(), Self::SPACE).zip(record.and_then(|own| own.handle("grid")));
            }

            fn before_step(&mut self, frame: &mut Frame) {
                let node = self.node();
                self.is_frozen = frame.freezes(&node);
                let outcome = self.update().map(drop);
                self.presence.complaint.note(&node, outcome);
                let figure = || self.sheet.figure(frame.space).unwrap_or_default();
                let version = Some(frame.number / DRAWING_PERIOD);
                self.presence.show(&node, frame.space, version, self.debug_enabled.then_some(&figure));
            }

            fn warnings(&self) -> Vec<String> {
                let mut warnings = self.presence.warnings();
                if self.sheet.map.is_none() {
                    warnings.extend(missing_grid(&self.node(), Self::SPACE));
                }
                warnings
            }
        }
    };
}

influence_class!(WayfoldInfluenceMap2D, Vector2, PackedVector2Array);
influence_class!(WayfoldInfluenceMap3D, Vector3, PackedVector3Array);

//! `WayfoldFootprint2D` and `WayfoldFootprint3D`.

use glam::{Affine3A, Vec3};
use godot::prelude::*;
use wayfold::flow::{Footprint, SpawnOptions};
use wayfold::world::{FootprintHandle, GridHandle};

use super::cells::byte;
use crate::class::{Presence, takes_part};
use crate::complaint::{Outcome, refuse};
use crate::fixtures::{Outline, ROUND, class_with_shape, has_moved};
use crate::layers::lease::Lease;
use crate::layers::lookup::{Lookup, missing_grid};
use crate::realm::with_world;
use crate::rollback::rewinds;
use crate::runtime::{Frame, Member};
use crate::space::{Point, Space, affine_of};
use crate::spatial::Spatial;

const COLOUR: Color = Color::from_rgb(0.95, 0.8, 0.3);

/// What the world has been given. Each change has a new handle, by which fields notice it.
#[derive(Clone)]
struct Stamped {
    lease: Lease<FootprintHandle>,
    given: (GridHandle, Outline, u8, bool),
    /// In the space of the grid.
    place: Affine3A,
}

#[derive(Clone, Default)]
struct Stamp {
    stamped: Option<Stamped>,
    grid: Lookup,
}

impl Stamp {
    fn update(
        &mut self,
        spatial: &Spatial,
        path: &NodePath,
        (outline, cost, carves): (Outline, u8, bool),
        space: Space,
    ) -> Outcome {
        let (node, global) = (spatial.node(), spatial.transform());
        // Whatever goes wrong, it no longer stands where it stood.
        let old = self.stamped.take();
        outline.ring()?;
        let grid = self.grid.grid(&node, path, space)?;
        let pose = grid.and_then(|grid| with_world(space, |world| world.grid_pose(grid).ok()));
        let Some((grid, pose)) = grid.zip(pose) else { return Ok(()) };
        let (given, place) = ((grid, outline, cost, carves), affine_of(pose).inverse() * global);
        if old.as_ref().is_some_and(|old| old.given == given && !has_moved(old.place, place, space))
        {
            self.stamped = old;
            return Ok(());
        }
        let footprint = footprint(&given.1, global)?.with_cost(cost).with_carving(carves);
        let handle = with_world(space, |world| world.stamp(grid, &footprint))?;
        self.stamped = Some(Stamped { lease: Lease::new(handle, &node, space), given, place });
        Ok(())
    }

    fn spawn(&self, count: i64, march: Vec3, sizes: [f32; 2], space: Space) -> Outcome<Vec<Vec3>> {
        let Some(stamped) = &self.stamped else {
            refuse!("it is on no grid yet, so it cannot place units");
        };
        let Ok(count) = u32::try_from(count) else {
            refuse!("count is {count}; it must be from 0 to 65536");
        };
        let mut options = SpawnOptions::default();
        [options.radius, options.margin] = sizes;
        let producer = stamped.lease.handle;
        Ok(with_world(space, |world| world.spawn_positions(producer, march, count, &options))?
            .positions)
    }
}

fn footprint(outline: &Outline, place: Affine3A) -> Outcome<Footprint> {
    let [across, along] = [place.x_axis, place.z_axis].map(|axis| axis.length());
    if outline.shape == ROUND && (across - along).abs() <= 1e-3 * across {
        return Ok(Footprint::circle(place.translation.into(), outline.radius * across)?);
    }
    let corner = |point: glam::Vec2| place.transform_point3(Vec3::new(point.x, 0.0, point.y));
    Ok(Footprint::polygon(&outline.ring()?.into_iter().map(corner).collect::<Vec<_>>())?)
}

macro_rules! footprint_class {
    ($Class:ident, $Base:ident, $Vector:ident, $Points:ident $(, $height:ident)?) => {
        class_with_shape!(
            /// The ground that a building stands on, or a patch of mud, on a cost grid.
            ///
            /// It may be added, moved and freed at any time: flow fields repair themselves, and
            /// influence goes round it. One that blocks is also carved out of the navmesh of its
            /// grid's surface, and so stops all agents. Its height makes no difference.
            $Class {
                /// The least that its cells cost, up to 255. With 0 they are blocked.
                #[export(range = (0.0, 255.0))]
                cost: i64,
                /// If it blocks, it is also carved out of the navmesh. Without this it stops only
                /// the followers of its grid's fields.
                #[export]
                #[init(val = true)]
                carves: bool,
                /// The grid that it is on. By default the one that it is under, or else the first.
                #[export]
                #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "WayfoldCostGrid2D,WayfoldCostGrid3D")]
                grid: NodePath,
                stamp: Stamp,
            },
            {}, 1.0, $Base, $Vector $(, $height)?
        );

        #[godot_api]
        impl $Class {
            /// Whether it is on a grid.
            #[func]
            fn is_stamped(&self) -> bool {
                self.stamp.stamped.is_some()
            }

            /// Global positions for `count` new units, in ranks beyond this footprint in the
            /// direction `march`, nearest first. They are on open cells that can be walked to from
            /// here, and `margin` away from it, from each other and from the agents in the world.
            /// If there is no room for all, it is an error and there are none.
            #[func]
            fn get_spawn_positions(
                &mut self,
                count: i64,
                march: $Vector,
                #[opt(default = 0.5 * $Vector::SPACE.metre())] unit_radius: f32,
                #[opt(default = 0.25 * $Vector::SPACE.metre())] margin: f32,
            ) -> $Points {
                let positions = self
                    .update()
                    .and_then(|()| self.stamp.spawn(count, march.to_world(), [unit_radius, margin], Self::SPACE));
                $Vector::pack(&self.or_report(positions))
            }
        }

        takes_part!($Class, $Base, $Vector, Ground);

        impl $Class {
            fn update(&mut self) -> Outcome {
                if !self.enabled {
                    self.leave();
                    return Ok(());
                }
                let look = (self.outline(), byte("cost", self.cost)?, self.carves);
                self.stamp.update(&self.spatial()?, &self.grid, look, Self::SPACE)
            }

            fn leave(&mut self) {
                self.stamp = Stamp::default();
            }
        }

        impl Member for $Class {
            rewinds!(stamp);

            fn before_step(&mut self, frame: &mut Frame) {
                let (node, outcome) = (self.node(), self.update());
                self.presence.complaint.note(&node, outcome);
                self.show_outline(frame, true, COLOUR);
            }

            fn warnings(&self) -> Vec<String> {
                let mut warnings = self.presence.warnings();
                if !self.is_stamped() {
                    warnings.extend(missing_grid(&self.node(), Self::SPACE));
                }
                warnings
            }
        }
    };
}

footprint_class!(WayfoldFootprint2D, Node2D, Vector2, PackedVector2Array);
footprint_class!(WayfoldFootprint3D, Node3D, Vector3, PackedVector3Array, height);

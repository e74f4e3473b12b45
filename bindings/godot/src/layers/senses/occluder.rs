//! `WayfoldOccluder2D` and `WayfoldOccluder3D`.

use glam::Affine3A;
use godot::prelude::*;
use wayfold::bake::Role;
use wayfold::perception::{OccluderSettings, OccluderShape};
use wayfold::world::OccluderHandle;

use crate::class::{Presence, takes_part};
use crate::complaint::{Outcome, refuse};
use crate::fixtures::{Outline, class_with_shape};
use crate::layers::lease::Lease;
use crate::mask::Mask;
use crate::realm::with_world;
use crate::rollback::rewinds;
use crate::runtime::{Frame, Member};
use crate::space::{Point, Space};
use crate::spatial::Spatial;
use crate::surface::{Geometry, Scan, Scope};

const COLOUR: Color = Color::from_rgb(0.7, 0.5, 1.0);
/// Physics frames after which the editor looks again for geometry that was missing.
const RETRY_PERIOD: u64 = 60;

/// Where the geometry comes from.
#[derive(Clone, PartialEq)]
enum Form {
    /// With a collision mask.
    Parent(u32),
    Own(Outline),
}

impl Form {
    /// The shape, and the transform from its space to that of the node.
    fn shape(&self, place: &Spatial, space: Space) -> Outcome<(OccluderShape, Affine3A)> {
        let (sources, offset) = match self {
            Self::Own(outline) => {
                let role = space.pick(Role::RemovalVolume, Role::Solid);
                (outline.volumes(space, role)?, Affine3A::IDENTITY)
            }
            &Self::Parent(collision_mask) => {
                let geometry = space.pick(Geometry::Colliders, Geometry::Automatic);
                let scan = Scan { space, scope: Scope::Occluder, geometry, collision_mask };
                (scan.run(&place.node())?, place.transform().inverse())
            }
        };
        if sources.is_empty() {
            let wanted = space.pick(
                "a StaticBody2D or tiles that collide",
                "a StaticBody3D, a CSG shape, a GridMap or a mesh",
            );
            refuse!("its parent has no geometry; it needs {wanted}, or a shape of its own");
        }
        Ok((OccluderShape::new(&sources)?, offset))
    }
}

#[derive(Clone, Default)]
struct Screen {
    shape: Option<(Form, Outcome<(OccluderShape, Affine3A)>)>,
    /// With the transform and the settings that the world has.
    placed: Option<(Lease<OccluderHandle>, Affine3A, OccluderSettings)>,
}

impl Screen {
    fn update(
        &mut self,
        place: &Spatial,
        form: Form,
        settings: OccluderSettings,
        space: Space,
    ) -> Outcome {
        // A node that is scaled to nothing, as at the start of a tween, hides nothing.
        if place.transform().matrix3.determinant().abs() < 1e-12 {
            self.placed = None;
            return Ok(());
        }
        if self.shape.as_ref().is_none_or(|shape| shape.0 != form) {
            *self = Self::default();
        }
        let made = self.shape.get_or_insert_with(|| (form.clone(), form.shape(place, space)));
        let (shape, offset) = made.1.clone()?;
        let transform = place.transform() * offset;
        let Some((lease, old_transform, old_settings)) = &mut self.placed else {
            let handle =
                with_world(space, |world| world.add_occluder(None, &shape, transform, settings))?;
            self.placed = Some((Lease::new(handle, &place.node(), space), transform, settings));
            return Ok(());
        };
        with_world(space, |world| {
            if *old_transform != transform {
                world.move_occluder(lease.handle, transform)?;
            }
            if *old_settings != settings {
                world.set_occluder_settings(lease.handle, settings)?;
            }
            (*old_transform, *old_settings) = (transform, settings);
            Ok(())
        })
    }
}

macro_rules! occluder_class {
    ($Class:ident, $Base:ident, $Vector:ident, $physics_layers:ident $(, $height:ident)?) => {
        class_with_shape!(
            /// Blocks sight, muffles noises and gives cover.
            ///
            /// Put one under the level or its surface, and all the static geometry there counts.
            /// Put another under each door or crate that moves. It follows its transform at no
            /// great cost, and needs no physics query.
            $Class {
                /// Whether it takes the colliders of its parent and all under that, in place of
                /// its own shape. In 3D, CSG and grid maps count too, and meshes if there is
                /// nothing else. Nodes with an occluder of their own are left out. The geometry is
                /// read once; see `rebuild`.
                #[export]
                #[init(val = true)]
                use_parent_geometry: bool,
                /// The physics layers of the colliders that it takes.
                #[export($physics_layers)]
                #[init(val = Mask::ALL)]
                collision_mask: Mask,
                /// The share of a noise that passes each of its walls.
                #[export(range = (0.0, 1.0, 0.01))]
                #[init(val = 0.5)]
                transmission: f32,
                /// It stands in the way of sensors, noises and queries whose `occluder_mask`
                /// shares a layer with this.
                #[export]
                #[var(hint = LAYERS_AVOIDANCE)]
                #[init(val = Mask(1))]
                occluder_layers: Mask,
                screen: Screen,
            },
            {}, 1.0, $Base, $Vector $(, $height)?
        );

        #[godot_api]
        impl $Class {
            /// Reads its parent's geometry again, in the next physics frame.
            #[func]
            fn rebuild(&mut self) {
                self.screen.shape = None;
            }

            /// Whether any occluder on these layers lies between two global positions.
            #[func]
            fn is_occluded(from: $Vector, to: $Vector, #[opt(default = -1)] occluder_mask: i64) -> bool {
                let answer = with_world(Self::SPACE, |world| world.is_occluded(from.to_world(), to.to_world(), Mask::from_godot(occluder_mask).0));
                answer.map_err(|error| godot_error!("{}.is_occluded: {error}", stringify!($Class))).unwrap_or(false)
            }
        }

        takes_part!($Class, $Base, $Vector, Ground);

        impl $Class {
            fn update(&mut self) -> Outcome {
                let mut settings = OccluderSettings::default();
                settings.layers = if self.enabled { self.occluder_layers.0 } else { 0 };
                settings.transmission = self.transmission;
                let form = match self.use_parent_geometry {
                    true => Form::Parent(self.collision_mask.0),
                    false => Form::Own(self.outline()),
                };
                self.screen.update(&self.spatial()?, form, settings, Self::SPACE)
            }

            fn leave(&mut self) {
                self.screen = Screen::default();
            }
        }

        impl Member for $Class {
            rewinds!(screen);

            fn before_step(&mut self, frame: &mut Frame) {
                if frame.is_editor && self.screen.placed.is_none() && frame.number.is_multiple_of(RETRY_PERIOD) {
                    self.rebuild();
                }
                let (node, outcome) = (self.node(), self.update());
                self.presence.complaint.note(&node, outcome);
                self.show_outline(frame, !self.use_parent_geometry, COLOUR);
            }

            fn warnings(&self) -> Vec<String> {
                self.presence.warnings()
            }
        }
    };
}

occluder_class!(WayfoldOccluder2D, Node2D, Vector2, flags_2d_physics);
occluder_class!(WayfoldOccluder3D, Node3D, Vector3, flags_3d_physics, height);

//! `WayfoldNoise2D` and `WayfoldNoise3D`.

use glam::Vec3;
use godot::prelude::*;
use wayfold::perception::{Falloff, Noise, Propagation};
use wayfold::world::TargetHandle;

use crate::class::{Presence, choose, takes_part};
use crate::complaint::Outcome;
use crate::layers::lease::handle_of;
use crate::layers::lookup::{Lookup, own_target};
use crate::mask::Mask;
use crate::realm::with_world;
use crate::runtime::{Frame, Member};
use crate::sketch::Figure;
use crate::space::Point;
use crate::surface::capsule;

const COLOUR: Color = Color::from_rgb(0.4, 0.8, 1.0);

fn figure(Noise { position, range, .. }: Noise) -> Figure {
    let mut ring: Vec<Vec3> = capsule(range, 0.0)
        .iter()
        .map(|spoke| position + Vec3::new(spoke.x, 0.0, spoke.y))
        .collect();
    ring.extend(ring.first().copied());
    let mut figure = Figure::default();
    figure.add_polyline(&ring, COLOUR);
    figure
}

macro_rules! noise_class {
    ($Class:ident, $Base:ident, $Vector:ident) => {
        /// A sound that sensors can hear: a footstep, a shot, a thrown stone.
        ///
        /// Call `play` where you play the audio. The player hears nothing from this node.
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// Its level at the source. A sensor hears what arrives above its `hearing_threshold`.
            #[export(range = (0.0, 10.0, 0.01, or_greater))]
            #[init(val = 1.0)]
            loudness: f32,
            /// The distance at which nothing is left of it.
            #[export(range = (0.01, 1000.0, 0.01, or_greater))]
            #[init(val = 15.0 * $Vector::SPACE.metre())]
            max_distance: f32,
            /// How it fades: one of the `FALLOFF_` constants.
            #[export(enum = (Linear, Quadratic, Constant))]
            falloff: i32,
            /// The way that it takes: one of the `PROPAGATION_` constants.
            #[export]
            #[var(hint = ENUM, hint_string = "Through Walls,Along Navmesh")]
            propagation: i32,
            /// Any number, which listeners get back: what kind of noise it is.
            #[export]
            tag: u32,
            /// Who makes it. By default the target of the physics body or the agent's parent that
            /// this node is under. Listeners learn who that is, and where the noise was.
            #[export]
            #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "WayfoldTarget2D,WayfoldTarget3D")]
            maker: NodePath,
            /// A sensor hears it if its `noise_mask` shares a layer with this.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Mask(1))]
            noise_layers: Mask,
            /// The layers of the occluders that muffle it.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Mask::ALL)]
            occluder_mask: Mask,
            own: Lookup,
            presence: Presence,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// Half is left at half the distance.
            #[constant]
            const FALLOFF_LINEAR: i32 = 0;
            /// A quarter is left at half the distance.
            #[constant]
            const FALLOFF_QUADRATIC: i32 = 1;
            /// All is left, up to `max_distance`.
            #[constant]
            const FALLOFF_CONSTANT: i32 = 2;
            /// A straight line, on which each wall of an occluder muffles it.
            #[constant]
            const PROPAGATION_THROUGH_WALLS: i32 = 0;
            /// The shortest path on the navmesh. With no path it is not heard.
            #[constant]
            const PROPAGATION_ALONG_NAVMESH: i32 = 1;

            /// Makes the noise here, once. The node may be freed straight afterwards.
            #[func]
            fn play(&mut self) {
                let outcome = self.spatial().and_then(|place| self.make(place.position()));
                self.or_report(outcome);
            }

            /// Makes the noise at a global position, once.
            #[func]
            fn play_at(&mut self, position: $Vector) {
                let outcome = self.spatial().and_then(|_| self.make(position.to_world()));
                self.or_report(outcome);
            }
        }

        takes_part!($Class, $Base, $Vector, Targets);

        impl $Class {
            fn noise(&self, position: Vec3) -> Outcome<Noise> {
                let mut noise = Noise::new(position);
                noise.height = Self::SPACE.pick(0.0, noise.height);
                (noise.loudness, noise.range, noise.tag) =
                    (self.loudness, self.max_distance, self.tag);
                (noise.layers, noise.occluder_layers) = (self.noise_layers.0, self.occluder_mask.0);
                noise.falloff = choose(
                    "falloff",
                    self.falloff,
                    &[Falloff::Linear, Falloff::Quadratic, Falloff::Constant],
                )?;
                noise.propagation = choose(
                    "propagation",
                    self.propagation,
                    &[Propagation::ThroughWalls, Propagation::AlongNavmesh],
                )?;
                Ok(noise)
            }

            fn find_maker(&mut self) -> Outcome<Option<TargetHandle>> {
                let maker = self.own.owner::<TargetHandle>(
                    &self.node(),
                    ("maker", &self.maker),
                    Self::SPACE,
                    own_target,
                )?;
                Ok(maker.and_then(|maker| handle_of(&maker, Self::SPACE)))
            }

            fn make(&mut self, position: Vec3) -> Outcome {
                let (noise, maker) = (self.noise(position)?, self.find_maker()?);
                let outcome: Outcome =
                    with_world(Self::SPACE, |world| Ok(world.make_noise(noise, maker)?));
                outcome.map_err(|fault| fault.renaming(&[("range", "max_distance")]))
            }

            fn leave(&mut self) {
                self.own = Lookup::default();
            }
        }

        impl Member for $Class {
            fn before_step(&mut self, frame: &mut Frame) {
                let node = self.node();
                if frame.is_editor {
                    let outcome = self.find_maker().map(drop);
                    self.presence.complaint.note(&node, outcome);
                }
                let is_shown = frame.shows_shapes && self.base().is_visible_in_tree();
                let noise = is_shown.then(|| self.noise(self.spatial()?.position()));
                let figure = || noise.clone().and_then(Result::ok).map(figure).unwrap_or_default();
                self.presence.show(&node, frame.space, None, is_shown.then_some(&figure));
            }

            fn warnings(&self) -> Vec<String> {
                self.presence.warnings()
            }
        }
    };
}

noise_class!(WayfoldNoise2D, Node2D, Vector2);
noise_class!(WayfoldNoise3D, Node3D, Vector3);

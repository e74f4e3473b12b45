//! `WayfoldTarget2D` and `WayfoldTarget3D`.

use glam::{Vec2, Vec3};
use godot::prelude::*;
use wayfold::perception::Appearance;
use wayfold::world::TargetHandle;

use crate::class::{Presence, takes_part};
use crate::complaint::{Outcome, refuse};
use crate::layers::lease::Lease;
use crate::mask::Mask;
use crate::realm::with_world;
use crate::rollback::rewinds;
use crate::runtime::{Frame, Member};
use crate::sketch::Figure;
use crate::space::Space;
use crate::spatial::Spatial;

const COLOUR: Color = Color::from_rgb(1.0, 0.35, 0.55);
/// Where the head, the waist and the shins are, as shares of the height.
const LEVELS: [f32; 3] = [0.9, 0.55, 0.2];

/// The points that are looked for: across the line of sight, and up.
fn samples(radius: f32, height: Option<f32>) -> Outcome<Vec<Vec2>> {
    for (name, length) in [("radius", radius), ("height", height.unwrap_or(0.0))] {
        if !(0.0..=1e9).contains(&length) {
            refuse!("{name} is {length}; it must be from 0 to 1e9");
        }
    }
    let levels = height.map_or(vec![0.0], |height| LEVELS.map(|share| share * height).to_vec());
    let waist = levels[levels.len() / 2];
    let sides = [-radius, radius].map(|side| Vec2::new(side, waist));
    let spine = levels.into_iter().map(|level| Vec2::new(0.0, level));
    Ok(spine.chain(sides.into_iter().filter(|_| radius > 0.0)).collect())
}

fn keep(
    lease: &mut Option<Lease<TargetHandle>>,
    place: &Spatial,
    appearance: Appearance,
    space: Space,
) -> Outcome {
    let position = place.position();
    let Some(Lease { handle, .. }) = *lease else {
        let handle = with_world(space, |world| world.add_target(position, appearance))?;
        *lease = Some(Lease::new(handle, &place.node(), space));
        return Ok(());
    };
    with_world(space, |world| {
        world.place_targets(&[handle], &[position], None)?;
        Ok(world.set_appearance(handle, appearance)?)
    })
}

/// A cross at each sample.
fn figure(position: Vec3, appearance: &Appearance, space: Space) -> Figure {
    let mut figure = Figure::default();
    for sample in &appearance.samples[..appearance.sample_count as usize] {
        let middle = position + appearance.up * sample.y + Vec3::X * sample.x;
        for arm in Vec3::AXES.map(|axis| axis * 0.12 * space.metre()) {
            figure.add_polyline(&[middle - arm, middle + arm], COLOUR);
        }
    }
    figure
}

macro_rules! target_class {
    ($Class:ident, $Base:ident, $Vector:ident $(, $height:ident)?) => {
        /// Makes the player, or anything else, something that sensors can see and remember.
        ///
        /// Put it under the character, at its feet. Sensors name this node in their signals, so
        /// the character is its parent.
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// Its team. A sensor notices it if layer `team + 1` of its `team_mask` is on.
            #[export(range = (0.0, 31.0))]
            team: u32,
            /// Multiplies how fast sensors notice it, for shadow and camouflage. With 0 it cannot
            /// be seen.
            #[export(range = (0.0, 2.0, 0.01, or_greater))]
            #[init(val = 1.0)]
            visibility: f32,
            $(
                /// Sensors look for its head, waist and shins. Lower this while it crouches.
                #[export(range = (0.0, 10.0, 0.01, or_greater))]
                #[init(val = 1.8)]
                $height: f32,
            )?
            /// Above 0, sensors also look for its two sides, at the cost of two more rays.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            radius: f32,
            /// A sensor sees it if its `target_mask` shares a layer with this.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Mask(1))]
            target_layers: Mask,
            lease: Option<Lease<TargetHandle>>,
            presence: Presence,
            base: Base<$Base>,
        }

        takes_part!($Class, $Base, $Vector, Targets, ready: prepare);

        impl $Class {
            fn appearance(&self, place: &Spatial) -> Outcome<Appearance> {
                let samples = samples(self.radius, [$(Some(self.$height),)? None][0])?;
                let mut appearance = Appearance::default();
                (appearance.team, appearance.layers) = (self.team, self.target_layers.0);
                appearance.visibility = self.visibility;
                appearance.up = Vec3::from(place.transform().y_axis).normalize_or(Vec3::Y);
                appearance.samples[..samples.len()].copy_from_slice(&samples);
                appearance.sample_count = samples.len() as u32;
                Ok(appearance)
            }

            fn update(&mut self) -> Outcome<(Vec3, Appearance)> {
                let place = self.spatial()?;
                let appearance = self.appearance(&place)?;
                keep(&mut self.lease, &place, appearance, Self::SPACE)?;
                Ok((place.position(), appearance))
            }

            /// Lets scripts name it at once. The step reports what is wrong.
            fn prepare(&mut self) {
                self.update().ok();
            }

            fn leave(&mut self) {
                self.lease = None;
            }
        }

        impl Member for $Class {
            rewinds!(lease);

            fn load(&mut self, record: Option<&crate::saved_game::Record>, _frame: &mut Frame) {
                self.lease = Lease::load(record, &self.node(), Self::SPACE);
            }

            fn before_step(&mut self, frame: &mut Frame) {
                let (node, outcome) = (self.node(), self.update());
                self.presence.complaint.note(&node, outcome.clone().map(drop));
                let is_shown = frame.shows_shapes && self.base().is_visible_in_tree();
                let figure = || outcome.as_ref().map(|(at, look)| figure(*at, look, frame.space)).unwrap_or_default();
                self.presence.show(&node, frame.space, None, is_shown.then_some(&figure));
            }

            fn warnings(&self) -> Vec<String> {
                self.presence.warnings()
            }
        }
    };
}

target_class!(WayfoldTarget2D, Node2D, Vector2);
target_class!(WayfoldTarget3D, Node3D, Vector3, height);

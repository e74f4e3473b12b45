//! `WayfoldInfluenceSource2D` and `WayfoldInfluenceSource3D`.

use godot::prelude::*;
use wayfold::tactics::Stamp;
use wayfold::world::InfluenceHandle;

use crate::class::{Presence, takes_part};
use crate::complaint::Outcome;
use crate::layers::lease::{first_owner, handle_of};
use crate::layers::lookup::Lookup;
use crate::realm::with_world;
use crate::runtime::{Frame, Member};
use crate::space::Point;

macro_rules! source_class {
    ($Class:ident, $Base:ident, $Vector:ident) => {
        /// Holds an influence map at its strength round a character or a building.
        ///
        /// The values are the same at any frame rate. The map's `half_life` fades the trail that it
        /// leaves as it moves.
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// The map that it stamps. By default the first in the tree.
            #[export]
            #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "WayfoldInfluenceMap2D,WayfoldInfluenceMap3D")]
            map: NodePath,
            /// How far it reaches, on foot.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 5.0 * $Vector::SPACE.metre())]
            radius: f32,
            /// Its value at the middle. It may be negative, and with 0 it stamps nothing.
            #[export]
            #[init(val = 1.0)]
            strength: f32,
            known_map: Lookup,
            presence: Presence,
            base: Base<$Base>,
        }

        takes_part!($Class, $Base, $Vector, Minds);

        impl $Class {
            fn stamp(&mut self, is_awake: bool) -> Outcome {
                let (node, space) = (self.node(), Self::SPACE);
                let first = |_: &Gd<Node>, space| first_owner::<InfluenceHandle>(space);
                let map = self.known_map.owner::<InfluenceHandle>(&node, ("map", &self.map), space, first)?;
                let Some(map) = map.and_then(|map| handle_of(&map, space)).filter(|_| is_awake) else {
                    return Ok(());
                };
                let stamp = Stamp::source(self.spatial()?.position(), self.radius, self.strength);
                Ok(with_world(space, |world| world.stamp_influence(map, &[stamp]))?)
            }

            fn leave(&mut self) {
                self.known_map = Lookup::default();
            }
        }

        impl Member for $Class {
            // After the step has faded the map, so that scripts always read the full strength.
            fn after_step(&mut self, frame: &mut Frame) {
                let node = self.node();
                let outcome = self.stamp(!frame.is_editor && !frame.freezes(&node));
                self.presence.complaint.note(&node, outcome);
            }

            fn warnings(&self) -> Vec<String> {
                self.presence.warnings()
            }
        }
    };
}

source_class!(WayfoldInfluenceSource2D, Node2D, Vector2);
source_class!(WayfoldInfluenceSource3D, Node3D, Vector3);

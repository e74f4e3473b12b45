//! Which way a sensor looks on a character that walks without turning.

use glam::Vec3;
use godot::prelude::*;

use crate::agent::{agent_at, handle_of};
use crate::layers::lookup::{Lookup, ancestors};
use crate::realm::with_world;
use crate::saved_game::Record;
use crate::space::Space;

/// Frames with a turn after which a sensor is taken to be aimed by the game. One or two are a
/// character being placed.
const AIMED_AFTER: u8 = 3;
/// Metres per second from which an agent counts as walking.
const WALKING_SPEED: f32 = 0.1;

#[derive(Clone, Default)]
pub struct Facing {
    agent: Lookup,
    /// The front of the node in the last frame.
    front: Option<Vec3>,
    turns: u8,
    /// Whether the agent has walked since the node last turned.
    has_walked: bool,
}

impl Facing {
    pub fn save(&self) -> Record {
        Record::default().with("turns", self.turns).with("has_walked", self.has_walked)
    }

    pub fn load(record: &Record) -> Self {
        Self { turns: record.get("turns"), has_walked: record.get("has_walked"), ..Self::default() }
    }

    /// The node's own `front`, or its agent's heading if nothing turns the node.
    pub fn forward(&mut self, node: &Gd<Node>, front: Vec3, space: Space) -> Vec3 {
        if self.front.replace(front).is_some_and(|last| !last.abs_diff_eq(front, 1e-4)) {
            (self.turns, self.has_walked) = (self.turns.saturating_add(1), false);
            return front;
        }
        self.heading(node, space).map_or(front, |heading| {
            (heading * front.with_y(0.0).length()).with_y(front.y).normalize_or(front)
        })
    }

    fn heading(&mut self, node: &Gd<Node>, space: Space) -> Option<Vec3> {
        if self.turns >= AIMED_AFTER {
            return None;
        }
        let agent = self.agent.find(space, &|| ancestors(node).find_map(|own| agent_at(&own)))?;
        if ["move_parent", "turn_parent"].iter().all(|&flag| agent.get(flag).booleanize()) {
            return None;
        }
        let handle = handle_of(&agent)?;
        let state = with_world(space, |world| world.agent(handle).ok())?;
        self.has_walked |= state.velocity.length() > WALKING_SPEED * space.metre();
        self.has_walked.then_some(state.heading)
    }
}

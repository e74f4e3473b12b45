//! What an agent's moves and searches have found. A reactive branch asks at every turn, and must
//! neither search again nor start a move that would end at once: each start interrupts the branch
//! that runs after it.

use glam::Vec3;

use super::movement::Walker;
use crate::decision::{Action, Arguments, Verb};
use crate::error::Result;
use crate::hash::combine;
use crate::stored::stored;
use crate::world::QueryOptions;

/// Seconds for which a search is not made again.
const LIFE: f32 = 0.5;
/// Metres that a threat, a goal or the agent must move for a finding not to hold.
const SHIFT: f32 = 1.5;
/// Metres by which a goal may move, and the agent be pushed from it, for an arrival to hold.
const GOAL_DRIFT: f32 = 0.1;
const NUDGE: f32 = 0.5;

#[derive(Clone, Default)]
pub(super) struct Findings {
    arrival: Option<Arrival>,
    /// At most one for each leaf.
    searches: Vec<Finding>,
}

/// The agent is as near to a goal as walls and others allow. It lasts while its leaf asks at
/// every turn.
#[derive(Clone, Copy)]
struct Arrival {
    node: u32,
    goal: Vec3,
    /// Metres that were left.
    left: f32,
    was_asked: bool,
}

/// A refuge from a threat; or for a move, a goal that it could not reach and where it got to.
#[derive(Clone, Copy)]
struct Finding {
    node: u32,
    /// The threat or the goal.
    subject: Vec3,
    spot: Option<Vec3>,
    /// Seconds since the search.
    age: f32,
    /// Turns begun since it last answered a move.
    idle_turns: u8,
}

impl Findings {
    /// `is_turn` tells whether the brain is about to think.
    #[inline]
    pub fn age(&mut self, time_step: f32, is_turn: bool) {
        for finding in &mut self.searches {
            finding.age = (finding.age + time_step).min(LIFE);
            finding.idle_turns = finding.idle_turns.saturating_add(is_turn.into());
        }
        self.arrival.take_if(|own| is_turn && !std::mem::take(&mut own.was_asked));
    }

    pub fn state_hash(&self) -> u64 {
        let searches =
            self.searches.iter().map(|own| own.spot.unwrap_or(own.subject).extend(own.age));
        let arrival = self.arrival.map(|own| own.goal.extend(own.left));
        combine(0, searches.chain(arrival).flat_map(|own| own.to_array().map(f32::to_bits)))
    }

    fn of(&self, node: u32) -> Option<Finding> {
        self.searches.iter().find(|own| own.node == node).copied()
    }

    fn forget(&mut self, node: u32) {
        self.searches.retain(|own| own.node != node);
    }

    pub fn note(&mut self, node: u32, subject: Vec3, spot: Option<Vec3>) {
        self.forget(node);
        self.searches.push(Finding { node, subject, spot, age: 0.0, idle_turns: 0 });
    }

    pub fn note_arrival(&mut self, node: u32, goal: Vec3, left: f32) {
        self.arrival = Some(Arrival { node, goal, left, was_asked: true });
    }

    /// Whether the leaf's last arrival stands, with `left` metres to go.
    pub fn has_arrived(&mut self, node: u32, goal: Vec3, left: f32) -> bool {
        let standing = self.arrival.as_mut().filter(|own| {
            own.node == node && own.goal.distance(goal) <= GOAL_DRIFT && left <= own.left + NUDGE
        });
        standing.map(|own| own.was_asked = true).is_some()
    }
}

impl Walker<'_> {
    /// Where to flee or to hide. The answer is kept for a moment, and for as long as the agent is
    /// `under_way` to it and the threat stays put.
    pub(super) fn refuge(
        &mut self,
        action: &Action,
        position: Vec3,
        under_way: bool,
    ) -> Result<Option<Vec3>> {
        let Arguments { point: threat, number: radius, .. } = action.arguments;
        let holds =
            |own: &Finding| own.age < LIFE || (under_way && own.subject.distance(threat) <= SHIFT);
        if let Some(refuge) = self.legs.findings.of(action.node).filter(holds) {
            return Ok(refuge.spot);
        }
        let options = self.query_options()?;
        let ranking = match action.verb {
            Verb::TakeCover => self.world.find_cover(position, threat, radius, &options)?,
            _ => self.world.find_retreat(position, threat, radius, &options)?,
        };
        self.legs.findings.note(action.node, threat, ranking.position());
        Ok(ranking.position())
    }

    /// Whether the leaf has got as near to `goal` as it can, and there is still no way on. While it
    /// asks at every turn, that holds wherever the branch that took over leads the agent.
    pub(super) fn is_dead_end(&mut self, node: u32, position: Vec3, goal: Vec3) -> Result<bool> {
        let Some(finding) = self.legs.findings.of(node) else { return Ok(false) };
        let is_there = finding.spot.is_some_and(|spot| spot.distance(position) <= SHIFT);
        if finding.subject.distance(goal) > SHIFT || (finding.idle_turns > 1 && !is_there) {
            return Ok(false);
        }
        let is_fresh = finding.age < LIFE && finding.subject == goal;
        let options = QueryOptions { surface: None, ..self.query_options()? };
        let is_closed = is_fresh || !self.world.is_reachable(position, goal, &options)?;
        self.legs.findings.forget(node);
        let age = if is_fresh { finding.age } else { 0.0 };
        self.legs.findings.searches.extend(is_closed.then_some(Finding {
            age,
            idle_turns: 0,
            ..finding
        }));
        Ok(is_closed)
    }
}

stored! { struct Findings { 1 arrival, 2 searches } }
stored! { struct Arrival { 1 node, 2 goal, 3 left, 4 was_asked } }
stored! { struct Finding { 1 node, 2 subject, 3 spot, 4 age, 5 idle_turns } }

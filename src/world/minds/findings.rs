//! What an agent's searches have found. They are dear, and a reactive branch asks at every tick.

use glam::Vec3;

use super::movement::Walker;
use crate::decision::{Action, Arguments, Verb};
use crate::error::Result;
use crate::hash::combine;
use crate::world::QueryOptions;

/// Seconds for which a search is not made again.
const LIFE: f32 = 0.5;
/// Metres that a threat, a goal or the agent must move for a finding not to hold.
const SHIFT: f32 = 1.5;

#[derive(Default)]
pub(super) struct Findings {
    /// For fleeing, and for taking cover.
    refuges: [Option<Finding>; 2],
    /// The last goal that it could not reach, and where it got to.
    dead_end: Option<Finding>,
}

#[derive(Clone, Copy)]
struct Finding {
    /// The leaf that asked for a refuge.
    node: u32,
    /// The threat or the goal.
    subject: Vec3,
    spot: Option<Vec3>,
    /// Seconds since the search.
    age: f32,
}

impl Findings {
    pub fn age(&mut self, time_step: f32) {
        let findings = self.refuges.iter_mut().flatten().chain(&mut self.dead_end);
        findings.for_each(|finding| finding.age = (finding.age + time_step).min(LIFE));
    }

    pub fn state_hash(&self) -> u64 {
        let findings = self.refuges.iter().flatten().chain(&self.dead_end);
        let numbers =
            findings.flat_map(|own| own.spot.unwrap_or(own.subject).extend(own.age).to_array());
        combine(0, numbers.map(f32::to_bits))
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
        let options = self.query_options()?;
        let is_cover = action.verb == Verb::TakeCover;
        let kept = &mut self.legs.findings.get_or_insert_default().refuges[usize::from(is_cover)];
        let holds = |own: &Finding| {
            let is_settled = under_way && own.subject.distance(threat) <= SHIFT;
            own.node == action.node && (own.age < LIFE || is_settled)
        };
        if let Some(refuge) = kept.filter(holds) {
            return Ok(refuge.spot);
        }
        let spot = match is_cover {
            true => self.world.find_cover(position, threat, radius, &options)?.position(),
            false => self.world.find_retreat(position, threat, radius, &options)?.position(),
        };
        *kept = Some(Finding { node: action.node, subject: threat, spot, age: 0.0 });
        Ok(spot)
    }

    pub(super) fn note_dead_end(&mut self, position: Vec3, goal: Vec3) {
        let finding = Finding { node: 0, subject: goal, spot: Some(position), age: 0.0 };
        self.legs.findings.get_or_insert_default().dead_end = Some(finding);
    }

    /// Whether it has got as near to `goal` as it can, and there is still no way on. Such a move
    /// fails without starting, or it would interrupt the branch that took over from it for ever.
    pub(super) fn is_dead_end(&mut self, position: Vec3, goal: Vec3) -> Result<bool> {
        let holds = |own: &Finding| {
            own.subject.distance(goal) <= SHIFT
                && own.spot.is_some_and(|spot| spot.distance(position) <= SHIFT)
        };
        let kept = self.legs.findings.as_ref().and_then(|findings| findings.dead_end).filter(holds);
        let Some(finding) = kept else { return Ok(false) };
        if finding.age < LIFE && finding.subject == goal {
            return Ok(true);
        }
        let options = QueryOptions { surface: None, ..self.query_options()? };
        let is_closed = !self.world.is_reachable(position, goal, &options)?;
        let renewed = is_closed.then_some(Finding { age: 0.0, ..finding });
        self.legs.findings.get_or_insert_default().dead_end = renewed;
        Ok(is_closed)
    }
}

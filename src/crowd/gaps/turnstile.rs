//! Answers those who ask for a passage, so that nobody gets one while others hold it the other way.

use glam::Vec3;

use super::turns::{Stage, Turn};
use crate::crowd::agent::Footing;
use crate::crowd::agents::Agents;
use crate::crowd::bodies::{Bodies, Flag};
use crate::crowd::tuning::TUNING;
use crate::stored::stored;

/// Radii within which two claims are for one gap. Each jamb of a door measures its own.
const SAME_GAP: f32 = 2.0;

/// A gap or a link, and a way through it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Claim {
    pub middle: Vec3,
    pub forward: Vec3,
}

impl Claim {
    /// Positive if they go the same way through one gap, and negative if they meet in it.
    pub fn agreement(&self, other: &Self, radius: f32) -> f32 {
        let reach = SAME_GAP * radius;
        let is_near = self.middle.distance_squared(other.middle) <= reach * reach;
        if is_near { self.forward.dot(other.forward) } else { 0.0 }
    }
}

#[derive(Clone, Copy)]
struct Claimant {
    slot: u32,
    radius: f32,
    turn: Turn,
    /// Whether it holds no passage as the step begins.
    asks: bool,
}

/// It holds only storage.
#[derive(Default)]
pub(crate) struct Turnstile {
    claimants: Vec<Claimant>,
    /// From west to east, each with the index of its claimant.
    claims: Vec<(Claim, u32)>,
}

impl Turnstile {
    pub(in crate::crowd) fn run(&mut self, agents: &mut Agents, bodies: &Bodies, time_step: f32) {
        self.claimants.clear();
        self.claimants.reserve(16 + agents.len() / 16);
        self.claims.reserve(64 + agents.len() / 8);
        for (slot, body) in (0..).zip(&bodies.all).filter(|(_, body)| body.has(Flag::TakesTurns)) {
            let Some((_, agent)) = agents.in_slot(slot) else { continue };
            let mut turn = agent.turn;
            // One that stands still must not keep the others out for ever.
            let is_stuck = agent.headway.waited > TUNING.turn_lapse;
            if agent.footing == Footing::Mesh && turn.stage == Stage::Passing && is_stuck {
                (turn.stage, turn.waited) = (Stage::Waiting, 0.0);
            }
            let is_on_its_way = match agent.footing {
                Footing::Mesh => !agent.stands_by() && !agent.settings.locked,
                Footing::Link { .. } => true,
                Footing::Off | Footing::Returning => false,
            };
            let claimant =
                Claimant { slot, radius: body.radius, turn, asks: turn.stage != Stage::Passing };
            self.claimants.extend(is_on_its_way.then_some(claimant));
        }
        self.answer(time_step);
        for &Claimant { slot, turn, .. } in self.claimants.iter().filter(|own| own.asks) {
            if let Some(agent) = agents.in_slot_mut(slot) {
                agent.headway.waited *= f32::from(turn.stage != Stage::Passing);
                agent.turn = turn;
            }
        }
    }

    /// Those who have waited longest come first.
    fn answer(&mut self, time_step: f32) {
        let Self { claimants, claims } = self;
        claimants.sort_unstable_by(|a, b| {
            b.turn.waited.total_cmp(&a.turn.waited).then(a.slot.cmp(&b.slot))
        });
        claims.clear();
        for (index, claimant) in (0..).zip(&*claimants) {
            claims.extend(claimant.turn.claims().iter().map(|&claim| (claim, index)));
        }
        claims.sort_unstable_by(|a, b| a.0.middle.x.total_cmp(&b.0.middle.x));
        for index in 0..claimants.len() {
            let Claimant { radius, turn, asks: true, .. } = claimants[index] else { continue };
            let (mut is_taken, mut is_due) = (false, false);
            for own in turn.claims() {
                let [west, east] = [-SAME_GAP, SAME_GAP].map(|radii| own.middle.x + radii * radius);
                let near = claims[claims.partition_point(|other| other.0.middle.x < west)..].iter();
                for (claim, other) in near.take_while(|other| other.0.middle.x <= east) {
                    let other = &claimants[*other as usize];
                    if other.slot != claimants[index].slot && own.agreement(claim, radius) < 0.0 {
                        is_taken |= other.turn.stage == Stage::Passing;
                        is_due |= other.turn.waited > TUNING.turn.max(turn.waited);
                    }
                }
            }
            let own = &mut claimants[index].turn;
            own.stage = if is_taken || is_due { Stage::Waiting } else { Stage::Passing };
            own.waited = if is_taken { own.waited + time_step } else { 0.0 };
        }
    }
}

stored! { struct Claim { 1 middle, 2 forward } }

#[cfg(test)]
mod tests {
    use super::*;

    /// Through gaps at these places along x.
    fn turn(stage: Stage, way: f32, gaps: &[f32], waited: f32) -> Turn {
        let mut turn = Turn::default();
        (turn.stage, turn.waited) = (stage, waited);
        gaps.iter()
            .for_each(|&x| turn.claim(Claim { middle: Vec3::X * x, forward: Vec3::X * way }));
        turn
    }

    /// Whether each of those who ask may pass.
    fn answers(turns: &[Turn]) -> Vec<bool> {
        let claimant = |(slot, &turn): (u32, &Turn)| Claimant {
            slot,
            radius: 0.5,
            turn,
            asks: turn.stage != Stage::Passing,
        };
        let mut turnstile =
            Turnstile { claimants: (0..).zip(turns).map(claimant).collect(), claims: Vec::new() };
        turnstile.answer(0.1);
        turnstile.claimants.sort_by_key(|own| own.slot);
        let askers = turnstile.claimants.iter().filter(|own| own.asks);
        askers.map(|own| own.turn.stage == Stage::Passing).collect()
    }

    #[test]
    fn one_direction_passes_at_a_time_and_the_other_gets_its_turn() {
        let east = turn(Stage::Asking, 1.0, &[10.0, 20.0], 0.0);
        let west = turn(Stage::Asking, -1.0, &[20.3, 9.8], 0.0);
        assert_eq!(answers(&[east, west, east]), [true, false, true]);
        let (inside, elsewhere) =
            (turn(Stage::Passing, 1.0, &[20.0], 0.0), turn(Stage::Asking, -1.0, &[22.0], 0.0));
        assert_eq!(answers(&[inside, west, elsewhere]), [false, true]);
        let impatient = turn(Stage::Waiting, -1.0, &[20.0, 10.0], TUNING.turn + 1.0);
        assert_eq!(answers(&[inside, east, impatient]), [false, false]);
        assert_eq!(answers(&[east, impatient, west]), [false, true, true]);
    }
}

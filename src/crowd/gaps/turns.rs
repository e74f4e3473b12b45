//! Lets one direction at a time through a passage: a link, or a run of gaps that are one lane wide.
//!
//! An agent asks for all gaps of its passage at once, shortly before it gets there, so nobody holds
//! one end while another holds the other. Only the agents keep any state.

use glam::Vec2;

use super::survey::{Crossing, Survey};
use crate::crowd::agent::{Agent, Footing};
use crate::crowd::agents::Agents;
use crate::crowd::bodies::{Bodies, Flag};
use crate::crowd::preferred::Preference;
use crate::crowd::step::Situation;
use crate::crowd::tuning::TUNING;
use crate::geometry::plan::Point;
use crate::hash::mix;
use crate::navmesh::RayEnd;
use crate::stored::{require, stored};

/// Gaps of one passage that an agent claims: the first ones, and the last.
const MAX_CLAIMS: usize = 6;
/// Radii between two gaps within which there is no room to pass, whatever the width.
const NO_PASSING_PLACE: f32 = 6.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    /// No passage is ahead.
    #[default]
    None,
    /// One is, but it is too far to ask for.
    Approaching,
    /// It has asked, and has no answer yet.
    Asking,
    Waiting,
    Passing,
    /// It is through, and has let go of the passage.
    Leaving,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turn {
    pub stage: Stage,
    /// The first `count` are a hash of each gap or link, with the way through it in the lowest bit.
    claims: [u32; MAX_CLAIMS],
    count: u8,
    entry: Point,
    exit: Point,
    /// The direction in which it goes in.
    forward: Vec2,
    /// Seconds for which it has waited while the other direction passed.
    waited: f32,
}

fn link_claim(end: u32) -> u32 {
    (mix(u64::from(end / 2)) as u32) << 1 | (end % 2)
}

impl Turn {
    #[inline(always)]
    pub fn is_claimed(&self) -> bool {
        matches!(self.stage, Stage::Asking | Stage::Waiting | Stage::Passing)
    }

    fn claims(&self) -> &[u32] {
        &self.claims[..usize::from(self.count)]
    }

    /// For an agent that goes onto a link at this end.
    pub fn enter_link(&mut self, end: u32) {
        if self.stage != Stage::None {
            (self.stage, self.claims[0], self.count) = (Stage::Passing, link_claim(end), 1);
        }
    }

    pub fn leave(&mut self, exit: Point) {
        let stage = if self.stage == Stage::Passing { Stage::Leaving } else { Stage::None };
        *self = Self { stage, exit, ..Self::default() };
    }

    /// Whether it may have just come through, so that a survey should look.
    #[inline(always)]
    pub(super) fn is_at_exit(&self, here: &Situation) -> bool {
        self.stage == Stage::Passing && here.looks && {
            let offset = here.offset_to(self.exit);
            offset.length() < 4.0 * here.body.radius && offset.dot(here.body.direction) < 0.0
        }
    }

    /// Takes the first passage of a survey. `link` is the end at which the next link is entered.
    pub(super) fn plan(
        &mut self,
        survey: &Survey,
        link: Option<u32>,
        radius: f32,
        here: &Situation,
    ) {
        let is_one_lane =
            |own: &&Crossing| own.is_closed && own.width < TUNING.one_lane * 2.0 * radius;
        let mut next = Self { stage: Stage::Approaching, ..Self::default() };
        let mut last: Option<&Crossing> = None;
        for crossing in survey.crossings.iter().filter(is_one_lane) {
            let middle =
                Point::nearest(crossing.left.as_dvec2().midpoint(crossing.right.as_dvec2()));
            match last {
                None => {
                    next.entry = middle;
                    next.forward =
                        (crossing.right - crossing.left).as_vec2().perp().normalize_or_zero();
                }
                Some(last) if has_passing_place(survey, [last, crossing], radius, here) => break,
                Some(_) => {}
            }
            let place = usize::from(next.count).min(MAX_CLAIMS - 1);
            next.claims[place] = (crossing.corner.key() as u32) << 1 | u32::from(crossing.way());
            (next.count, next.exit, last) = (place as u8 + 1, middle, Some(crossing));
        }
        if let (0, Some((start, end))) = (next.count, survey.link_start.zip(link)) {
            (next.claims[0], next.count, next.entry, next.exit) =
                (link_claim(end), 1, start, start);
            next.forward = if self.claims() == next.claims() {
                self.forward
            } else {
                here.offset_to(start).normalize_or_zero()
            };
        }
        if next.claims().iter().any(|claim| self.claims().contains(claim)) {
            *self = Self { stage: self.stage, waited: self.waited, ..next };
        } else if self.stage == Stage::Passing {
            self.leave(self.exit);
            self.hold_next(next, radius, here);
        } else if self.stage == Stage::Leaving {
            self.hold_next(next, radius, here);
        } else {
            *self = if next.count > 0 { next } else { Self::default() };
        }
    }

    /// One that is leaving keeps its right of way, unless the next passage is too near for that.
    fn hold_next(&mut self, next: Self, radius: f32, here: &Situation) {
        if next.count > 0 && here.offset_to(next.entry).length() < 2.0 * TUNING.leaving * radius {
            *self = next;
        }
    }
}

/// Whether two agents can pass each other between two gaps.
fn has_passing_place(
    survey: &Survey,
    [first, second]: [&Crossing; 2],
    radius: f32,
    here: &Situation,
) -> bool {
    if second.distance - first.distance < NO_PASSING_PLACE * radius {
        return false;
    }
    let Some((middle, direction)) = survey.point_at(first.distance.midpoint(second.distance))
    else {
        return true;
    };
    let (mesh, position) = (here.mesh, here.mesh.layout.lattice.place(middle, here.body.elevation));
    let Some(at) = mesh.locate(position, second.distance, u32::MAX) else { return true };
    let across = direction.perp() * (2.0 * radius / mesh.step());
    let room = |across: Vec2| {
        let target = Point::nearest(at.point.as_dvec2() + across.as_dvec2());
        match mesh.walk_ray(at, target, u32::MAX, |_| {}) {
            RayEnd::Reached(_) => 2.0 * radius,
            RayEnd::Blocked(exit) => {
                mesh.touch(at.point, target, exit, u32::MAX).0.point.distance(at.point)
                    * mesh.step()
            }
        }
    };
    room(across) + room(-across) >= TUNING.one_lane * 2.0 * radius
}

impl Agent {
    /// Asks for its passage in time, and waits beside the entry if it is refused.
    #[inline(always)]
    pub(super) fn await_turn(&mut self, preference: &mut Preference, here: &Situation) {
        let (turn, radius, locomotion) =
            (&mut self.turn, self.settings.radius, &self.settings.locomotion);
        let aside = TUNING.waiting_place * radius;
        match turn.stage {
            Stage::Approaching => {
                let speed = locomotion.max_speed;
                let braking = speed * (speed / locomotion.max_acceleration + 2.0 * here.time_step);
                if here.offset_to(turn.entry).length() < 2.0 * aside + braking {
                    turn.stage = Stage::Asking;
                }
            }
            Stage::Leaving if here.offset_to(turn.exit).length() > TUNING.leaving * radius => {
                *turn = Turn::default();
            }
            Stage::Waiting => {
                let place =
                    here.offset_to(turn.entry) - (turn.forward + turn.forward.perp()) * aside;
                let target = here.point_at(place);
                let place =
                    here.mesh.slide(self.location, target, self.settings.mask(), |_| {}).point;
                let (direction, distance) = here.offset_to(place).normalize_and_length();
                let speed = locomotion.stopping_speed((distance - radius).max(0.0), here.time_step);
                if speed > 0.0 {
                    preference.direction = direction;
                }
                (preference.speed, preference.room) = (preference.speed.min(speed), distance);
                (preference.opening, self.avoidance.is_deflected) = (Some([0.0; 2]), true);
            }
            _ => {}
        }
    }
}

/// The state of one gap or link in a step.
#[derive(Clone, Copy)]
struct Lock {
    key: u32,
    /// By way: whether someone holds it, and the longest that someone has waited for it.
    is_held: [bool; 2],
    waited: [f32; 2],
}

/// Answers those who ask for a passage. It holds only storage.
#[derive(Default)]
pub(crate) struct Turnstile {
    /// In order of key.
    locks: Vec<Lock>,
    /// The slots of those who ask or wait, each with its turn.
    askers: Vec<(u32, Turn)>,
}

impl Turnstile {
    pub(in crate::crowd) fn run(&mut self, agents: &mut Agents, bodies: &Bodies, time_step: f32) {
        self.locks.clear();
        self.askers.clear();
        self.locks.reserve(64 + agents.len() / 4);
        self.askers.reserve(16 + agents.len() / 16);
        for (slot, _) in (0..).zip(&bodies.all).filter(|(_, body)| body.has(Flag::TakesTurns)) {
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
            if is_on_its_way {
                self.add(slot, turn);
            }
        }
        self.answer(time_step);
        for &(slot, turn) in &self.askers {
            if let Some(agent) = agents.in_slot_mut(slot) {
                agent.headway.waited *= f32::from(turn.stage != Stage::Passing);
                agent.turn = turn;
            }
        }
    }

    fn add(&mut self, slot: u32, turn: Turn) {
        self.locks.extend(turn.claims().iter().map(|&claim| {
            let mut lock = Lock { key: claim >> 1, is_held: [false; 2], waited: [0.0; 2] };
            lock.is_held[claim as usize % 2] = turn.stage == Stage::Passing;
            lock.waited[claim as usize % 2] = turn.waited;
            lock
        }));
        self.askers.extend((turn.stage != Stage::Passing).then_some((slot, turn)));
    }

    /// Those who have waited longest come first.
    fn answer(&mut self, time_step: f32) {
        self.locks.sort_unstable_by_key(|lock| lock.key);
        self.locks.dedup_by(|later, first| {
            let is_same = later.key == first.key;
            for way in (0..2).filter(|_| is_same) {
                first.is_held[way] |= later.is_held[way];
                first.waited[way] = first.waited[way].max(later.waited[way]);
            }
            is_same
        });
        self.askers.sort_unstable_by(|a, b| b.1.waited.total_cmp(&a.1.waited).then(a.0.cmp(&b.0)));
        for (_, turn) in &mut self.askers {
            let find =
                |locks: &[Lock], claim: u32| locks.partition_point(|lock| lock.key < claim >> 1);
            let (mut is_taken, mut is_due) = (false, false);
            for &claim in turn.claims() {
                let (lock, other) = (&self.locks[find(&self.locks, claim)], 1 - claim as usize % 2);
                is_taken |= lock.is_held[other];
                is_due |= lock.waited[other] > TUNING.turn.max(turn.waited);
            }
            turn.stage = if is_taken || is_due { Stage::Waiting } else { Stage::Passing };
            turn.waited = if is_taken { turn.waited + time_step } else { 0.0 };
            for &claim in turn.claims().iter().filter(|_| turn.stage == Stage::Passing) {
                let index = find(&self.locks, claim);
                self.locks[index].is_held[claim as usize % 2] = true;
            }
        }
    }
}

stored! {
    struct Turn { 1 stage, 2 claims, 3 count, 4 entry, 5 exit, 6 forward, 7 waited }
    check |own| require(usize::from(own.count) <= MAX_CLAIMS, "an agent claims too many gaps")
}
stored! { enum Stage { 0 None, 1 Approaching, 2 Asking, 3 Waiting, 4 Passing, 5 Leaving } }

#[cfg(test)]
mod tests {
    use super::*;

    fn turn(stage: Stage, claims: &[u32], waited: f32) -> Turn {
        let mut turn = Turn { stage, count: claims.len() as u8, waited, ..Turn::default() };
        turn.claims[..claims.len()].copy_from_slice(claims);
        turn
    }

    /// Whether each of those who ask may pass.
    fn answers(turns: &[Turn]) -> Vec<bool> {
        let mut turnstile = Turnstile::default();
        (0..).zip(turns).for_each(|(slot, &turn)| turnstile.add(slot, turn));
        turnstile.answer(0.1);
        turnstile.askers.sort_by_key(|asker| asker.0);
        turnstile.askers.iter().map(|asker| asker.1.stage == Stage::Passing).collect()
    }

    #[test]
    fn one_direction_passes_at_a_time_and_the_other_gets_its_turn() {
        let (east, west) = ([10, 20], [21, 11]);
        let asking = |claims: &[u32]| turn(Stage::Asking, claims, 0.0);
        assert_eq!(answers(&[asking(&east), asking(&west), asking(&east)]), [true, false, true]);
        assert_eq!(
            answers(&[turn(Stage::Passing, &[20], 0.0), asking(&west), asking(&[31])]),
            [false, true]
        );
        let impatient = turn(Stage::Waiting, &west, TUNING.turn + 1.0);
        assert_eq!(
            answers(&[turn(Stage::Passing, &east, 0.0), asking(&east), impatient]),
            [false, false]
        );
        assert_eq!(answers(&[asking(&east), impatient, asking(&west)]), [false, true, true]);
    }
}

//! Who gives way to whom, and how a deadlock between two streams is broken.
//!
//! Every body has a claim. One that makes room for a higher claim borrows most of it for a
//! step, so the request passes through a throng to where there is space.

use glam::Vec2;

use super::agent::Agent;
use super::bodies::{Body, Kind};
use super::walker::{LONGEST_STALL, Walker};

/// Each priority spans this many claims; those below rank agents of one priority.
const CLAIMS_PER_PRIORITY: u16 = 256;
/// Added by an agent that has been slowed. Only idlers heed so little.
const IMPATIENT_CLAIM: u16 = 30;
/// Agents on the move ignore a lead up to this.
const SMALL_CLAIM: u16 = 32;
/// Added by an agent that has precedence in a deadlock.
const PRECEDENCE_CLAIM: u16 = 96;
/// No claim is higher.
pub(super) const HIGHEST_CLAIM: u16 = u8::MAX as u16 * CLAIMS_PER_PRIORITY + PRECEDENCE_CLAIM;
/// Lost each time a claim is passed on, which bounds its reach.
const CLAIM_DECAY: u16 = 1;

/// The slowness at which an agent stops going round idlers and expects them to move.
const IMPATIENCE: f32 = 0.2;
/// The slowness at which it takes part in breaking deadlocks.
const CONTENTION: f32 = 0.4;
/// Seconds without headway that make a meeting a deadlock.
const DEADLOCK_AFTER: f32 = 1.0;
/// Seconds that precedence lasts after it was last needed, and what each follower gets less.
const PRECEDENCE_TERM: f32 = 2.0;
const PRECEDENCE_DECAY: f32 = 0.2;
/// Of two streams, the one that heads more this way goes first. It lies along no axis or
/// diagonal, since corridors do.
const FAVOURED_COURSE: Vec2 = Vec2::new(0.8, 0.6);
/// Seconds in which each of four directions has its turn to withdraw.
pub(super) const WITHDRAWAL_ROUND: f32 = 40.0;
/// The share of its top speed at which an agent backs off.
const RETREAT_SPEED: f32 = 0.7;

/// What an agent must do about another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Duty {
    /// Nothing: the other gives way.
    None,
    /// Half of the avoiding.
    Half,
    /// Go round the other as it moves now.
    Whole,
    /// Make room for what the other intends, and borrow this claim if that takes any.
    Yield(u16),
}

/// The claim to which idlers of its own priority give way.
pub(super) fn insistent_claim(agent: &Agent) -> u16 {
    u16::from(agent.settings.priority) * CLAIMS_PER_PRIORITY + IMPATIENT_CLAIM
}

pub(super) fn claim_of(agent: &Agent, kind: Kind) -> u16 {
    let raise = match kind {
        Kind::Moving if agent.precedence > 0.0 => PRECEDENCE_CLAIM,
        // Idlers that are wedged together insist as well, and would hold it up for good.
        Kind::Moving if agent.slowness > IMPATIENCE => {
            IMPATIENT_CLAIM + u16::from(agent.stall > 0.5 * LONGEST_STALL)
        }
        _ => 0,
    };
    (u16::from(agent.settings.priority) * CLAIMS_PER_PRIORITY + raise).max(agent.borrowed_claim)
}

#[inline]
pub(super) fn duty(own: &Body, other: &Body) -> Duty {
    if other.kind == Kind::Fixed || other.avoided_layers & own.layers == 0 {
        return Duty::Whole;
    }
    let margin =
        if own.kind == Kind::Moving && other.kind == Kind::Moving { SMALL_CLAIM } else { 0 };
    match (own.kind, other.kind) {
        (_, Kind::Idle) if other.claim > own.claim && other.intent == Vec2::ZERO => Duty::Whole,
        _ if other.claim > own.claim + margin => {
            Duty::Yield(other.claim.saturating_sub(CLAIM_DECAY))
        }
        _ if own.claim > other.claim + margin => Duty::None,
        (Kind::Moving, Kind::Idle) => Duty::Whole,
        (Kind::Idle, Kind::Moving) => Duty::None,
        _ => Duty::Half,
    }
}

impl Walker<'_> {
    /// Where several streams lock each other, precedence only moves the knot about. Then the
    /// agents that head one way all walk back for a while, and the next time those that head
    /// another. It needs no pressure to be passed on, so it works at any depth.
    #[inline(always)]
    pub fn must_withdraw(&mut self) -> bool {
        let (agent, turn) = (&mut *self.agent, self.around.clock * 4.0 / WITHDRAWAL_ROUND);
        if agent.stall < 0.75 * LONGEST_STALL
            || agent.counterflow < 0.01
            || self.body.kind != Kind::Moving
            || turn.fract() > 0.5
        {
            return false;
        }
        let course = (0..turn as u32).fold(FAVOURED_COURSE, |course, _| course.perp());
        let withdraws = agent.course.dot(course) < 0.0;
        if withdraws {
            agent.precedence = -self.around.time_step;
        }
        withdraws
    }

    /// Wins, keeps, inherits or loses precedence.
    #[inline(always)]
    pub fn contend(&mut self) {
        let (agent, own, time_step) = (&mut *self.agent, self.body, self.around.time_step);
        if agent.precedence < 0.0 {
            agent.precedence = (agent.precedence + time_step).min(0.0);
            return;
        }
        agent.precedence = (agent.precedence - time_step).max(0.0);
        if agent.slowness < CONTENTION || own.kind != Kind::Moving {
            return;
        }
        let mut is_opposed = false;
        for neighbour in
            self.scratch.neighbours.iter().filter(|neighbour| neighbour.gap < own.radius)
        {
            let other = &self.around.bodies.all[neighbour.index as usize];
            if other.kind != Kind::Moving || neighbour.offset.dot(agent.course) <= 0.0 {
                continue;
            }
            let agreement = other.course.dot(agent.course);
            if agreement > 0.5 {
                agent.precedence = agent.precedence.max(other.precedence - PRECEDENCE_DECAY);
            } else if agreement < 0.0 && neighbour.offset.dot(other.course) < 0.0 {
                is_opposed = true;
                let is_favoured = (own.course - other.course).dot(FAVOURED_COURSE) > 0.0;
                if other.precedence > 0.0 && !is_favoured {
                    agent.precedence = 0.0;
                    return;
                }
                let is_free = other.precedence < 0.0 || (other.precedence == 0.0 && is_favoured);
                if agent.precedence > 0.0 || (is_free && agent.stall > DEADLOCK_AFTER) {
                    agent.precedence = PRECEDENCE_TERM;
                }
            }
        }
        // The others cannot back off, as in a dead end, so it is their turn.
        if is_opposed && agent.precedence > 0.0 && agent.stall >= LONGEST_STALL {
            (agent.precedence, agent.stall) = (-LONGEST_STALL, LONGEST_STALL / 2.0);
        }
    }

    /// The velocity at which the agent must retreat from those who press on it, if it must.
    #[inline(always)]
    pub fn back_off(&mut self, top_speed: f32) -> Option<Vec2> {
        let own = self.body;
        // A heap only gives where it is pressed, so that it stays tight and round.
        let is_in_a_heap = self.is_in_a_heap();
        let personal_space = own.radius * if is_in_a_heap { 0.1 } else { 0.5 };
        let (mut retreat, mut claim) = (Vec2::ZERO, 0);
        for neighbour in &self.scratch.neighbours {
            let other = &self.around.bodies.all[neighbour.index as usize];
            let has_precedence = other.claim % CLAIMS_PER_PRIORITY > SMALL_CLAIM;
            // The rarest condition comes first, so that the branch is predicted.
            let insists = (has_precedence || own.kind == Kind::Idle)
                && other.claim > own.claim
                && other.kind != Kind::Fixed;
            if !(insists && neighbour.gap < personal_space) {
                continue;
            }
            let away = neighbour.offset / -neighbour.distance;
            let pressure = other.intent.dot(away);
            if pressure > 0.1 * other.intent.length() {
                // An idler steps out of the way as well, rather than be pushed along it.
                let across = other.intent.perp().normalize_or_zero();
                let aside = across
                    * across.dot(away).signum()
                    * f32::from(
                        own.kind == Kind::Idle && other.kind == Kind::Moving && !is_in_a_heap,
                    );
                retreat += (away + aside) * pressure;
                claim = claim.max(other.claim.saturating_sub(CLAIM_DECAY));
            }
        }
        let is_pressed = retreat != Vec2::ZERO && self.agent.precedence <= 0.0;
        let direction = match is_pressed.then(|| retreat.try_normalize()).flatten() {
            Some(direction) => direction,
            None => is_in_a_heap.then_some(Vec2::ZERO)?,
        };
        self.agent.borrowed_claim = claim;
        let speed = top_speed * RETREAT_SPEED;
        // A heap passes pressure right through, so that it shifts until it is centred on its goal.
        let passed_on = if is_in_a_heap { 1.1 } else { 0.85 };
        Some(
            direction
                * if own.kind == Kind::Idle {
                    speed.min(passed_on * retreat.length())
                } else {
                    speed
                },
        )
    }
}

//! Who gives way to whom. Of any two agents one has the right of way, and both work out the same.
//!
//! The one who has it may press into the rim of the other, who then moves off and presses the next.
//! Nobody else presses, so a queue stands without pressure and always has room to give.

use glam::Vec2;

use super::Neighbour;
use crate::crowd::agent::{Agent, Arrival, Order};
use crate::crowd::bodies::{Body, Flag, Kind};
use crate::crowd::gaps::Stage;
use crate::crowd::step::{Scratch, Situation};
use crate::crowd::tuning::TUNING;
use crate::steering::avoidance::Encounter;
use crate::steering::lanes::greater;

/// What ranks agents of one priority, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    #[default]
    Idle,
    /// It is near its goal, or on its way back to a spot that it has given up for another.
    Parking,
    /// It waits for its turn at a one-lane gap or a link.
    Waiting,
    Walking,
    /// It has its turn.
    Passing,
    /// It is coming out, through those who wait.
    Leaving,
}

impl Precedence {
    #[inline(always)]
    pub(in crate::crowd) fn of(agent: &Agent) -> Self {
        match agent.turn.stage {
            _ if matches!(agent.arrival, Arrival::Strolling(_)) => Self::Parking,
            _ if agent.stands_by()
                || matches!(agent.arrival, Arrival::InReach | Arrival::Easing(_)) =>
            {
                Self::Idle
            }
            Stage::Waiting => Self::Waiting,
            Stage::Passing => Self::Passing,
            Stage::Leaving => Self::Leaving,
            _ if matches!(agent.arrival, Arrival::Returning(_)) || agent.is_near_goal() => {
                Self::Parking
            }
            _ => Self::Walking,
        }
    }
}

impl Agent {
    #[inline(always)]
    fn is_near_goal(&self) -> bool {
        let reach = TUNING.parking * self.settings.radius;
        self.order == Order::GoTo && self.position.distance_squared(self.goal) < reach * reach
    }
}

/// What an agent is to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The other keeps its course, or cannot move.
    Dodges,
    /// It expects the other to make room.
    Outranks,
    Yields,
    /// They come towards each other, and both keep right.
    Meets,
    /// It is ahead where they go the same way, or first where their ways cross.
    Leads,
    Follows,
}

#[inline(always)]
pub(super) fn role(own: &Body, other: &Body, offset: Vec2) -> Role {
    use Precedence::{Passing, Waiting, Walking};
    if matches!(other.kind, Kind::Fixed | Kind::Heedless) || other.avoided_layers & own.layers == 0
    {
        return Role::Dodges;
    }
    let agreement = own.direction.dot(other.direction);
    let ranks = [own, other].map(|body| (body.priority, body.precedence));
    if ranks[0] != ranks[1] {
        let (lower, higher) = (ranks[0].min(ranks[1]), ranks[0].max(ranks[1]));
        // Those who wait stand in the queue like any other, and a turn counts only across it.
        let is_queue = lower.0 == higher.0
            && match (lower.1, higher.1) {
                (Waiting, Walking) => true,
                (Walking | Passing, _) => agreement > 0.0,
                _ => false,
            };
        if !is_queue {
            return if ranks[0] > ranks[1] { Role::Outranks } else { Role::Yields };
        }
    }
    if agreement < TUNING.opposed {
        Role::Meets
    } else if offset.dot(own.direction + other.direction) < 0.0 {
        Role::Leads
    } else {
        Role::Follows
    }
}

/// What the bodies round an agent ask of it, as of a look ahead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Yielding {
    /// The velocity that takes it out of the way of those that it yields to.
    pub sidestep: Vec2,
    /// Whether one of those is still passing.
    pub is_passed: bool,
    /// Whether someone ahead comes the other way, or has settled at its goal.
    pub meets_stream: bool,
    pub meets_cluster: bool,
}

/// Gives the solver an encounter for each neighbour.
#[inline(always)]
pub(in crate::crowd) fn meet(agent: &Agent, here: &Situation, scratch: &mut Scratch) -> Yielding {
    let (own, mut yielding) = (here.body, Yielding::default());
    let stance = Stance {
        is_held_up: agent.headway.delay > TUNING.held_up,
        is_wedged: agent.headway.waited > TUNING.wedged,
        is_queueing: agent.lane.is_queue(),
        is_in_throng: agent.neighbours.are_many(),
        is_in_standoff: agent.headway.waited > TUNING.standoff,
        hope: greater(1.0 - agent.headway.waited / TUNING.give_time, 0.1),
    };
    let chased = agent.chased();
    scratch.solver.encounters.clear();
    for neighbour in &scratch.neighbours {
        let other = here.body_of(neighbour);
        let role = role(own, other, neighbour.offset);
        let mut encounter = stance.encounter(role, [own, other], neighbour, here.slot);
        if Some(neighbour.index) == chased {
            let touch = own.radius + other.radius;
            (encounter.responsibility, encounter.kept) = (0.0, touch);
            (encounter.reach, encounter.core) = (touch, TUNING.core * touch);
        }
        if here.looks {
            yielding.note(role, [own, other], &encounter, &stance, here);
        }
        scratch.solver.encounters.push(encounter);
    }
    yielding
}

/// How an agent's last seconds bear on its encounters.
pub(super) struct Stance {
    pub is_held_up: bool,
    pub is_wedged: bool,
    pub is_queueing: bool,
    pub is_in_throng: bool,
    pub is_in_standoff: bool,
    /// From 0 to 1: how far it still expects idlers to move.
    pub hope: f32,
}

impl Stance {
    #[inline(always)]
    pub fn encounter(
        &self,
        role: Role,
        [own, other]: [&Body; 2],
        neighbour: &Neighbour,
        slot: u32,
    ) -> Encounter {
        let touch = own.radius + other.radius;
        // Physics lets nothing into a solid body, so the part that gives lies outside it.
        let is_solid = (own.has(Flag::Solid) | other.has(Flag::Solid))
            & ((own.kind == Kind::Moving) | (other.kind == Kind::Moving));
        let reach = if is_solid & (role != Role::Dodges) { touch / TUNING.core } else { touch };
        let core = TUNING.core * reach;
        let mut encounter = Encounter {
            offset: neighbour.offset,
            distance: neighbour.distance,
            velocity: other.velocity,
            reach,
            kept: reach,
            core,
            passing: reach,
            responsibility: 1.0,
            give: 0.0,
            mobility: 1.0,
            is_heedless: false,
            is_leader: false,
        };
        let presses = match role {
            Role::Dodges => {
                (encounter.core, encounter.is_heedless) = (reach, true);
                false
            }
            // Late comers move a cluster up until it lies round its goal.
            Role::Outranks
                if other.has_taken_goal_of(own) || own.precedence == Precedence::Idle =>
            {
                encounter.mobility = if own.precedence == other.precedence { 1.0 } else { 0.0 };
                encounter.give = TUNING.cluster_give * self.hope;
                own.precedence != Precedence::Idle
            }
            Role::Outranks => {
                let is_senior = own.priority > other.priority;
                let give = if is_senior { TUNING.priority_give } else { TUNING.idler_give };
                (encounter.give, encounter.mobility) = (give * self.hope, TUNING.leader_mobility);
                if self.is_in_throng && other.kind == Kind::Idle && self.hope > 0.5 {
                    encounter.passing = TUNING.threading * reach;
                }
                true
            }
            Role::Meets => {
                encounter.responsibility = 0.5;
                let wins = slot < neighbour.index;
                if self.is_in_standoff & wins {
                    encounter.mobility = TUNING.leader_mobility;
                }
                self.is_held_up & (wins | !self.is_in_standoff)
            }
            Role::Leads => {
                encounter.mobility = TUNING.leader_mobility;
                self.is_held_up & (self.is_wedged | !self.is_queueing)
            }
            Role::Follows => {
                encounter.is_leader = self.is_queueing;
                false
            }
            Role::Yields => false,
        };
        let room = if encounter.is_leader { reach * (1.0 + TUNING.queue_gap) } else { reach };
        encounter.kept = if presses { core } else { room };
        encounter
    }
}

impl Yielding {
    #[inline(always)]
    fn note(
        &mut self,
        role: Role,
        [own, other]: [&Body; 2],
        encounter: &Encounter,
        stance: &Stance,
        here: &Situation,
    ) {
        let is_ahead = encounter.offset.dot(own.direction) > 0.0;
        self.meets_stream |= is_ahead & (own.direction.dot(other.direction) < TUNING.opposed);
        self.meets_cluster |= is_ahead && other.has_taken_goal_of(own);
        if !matches!(role, Role::Yields | Role::Dodges) || other.intent == Vec2::ZERO {
            return;
        }
        // One who walks can steer round what is ahead. Late comers and chasers stop by themselves.
        let can_steer = own.precedence > Precedence::Waiting && is_ahead && !stance.is_held_up;
        if can_steer
            || own.has_taken_goal_of(other)
            || other.is_after(own, own.centre(here.mesh.step()))
        {
            return;
        }
        let horizon = here.around.settings.avoidance_horizon
            * if role == Role::Dodges { 1.0 } else { TUNING.sidestep_horizon };
        let own_course = own.direction * own.velocity.dot(own.direction);
        self.sidestep += encounter.sidestep(other.intent - own_course, horizon);
        let passed_by = encounter.offset.dot(other.intent.normalize_or_zero());
        self.is_passed |= passed_by < 0.5 * encounter.reach
            && encounter.distance < 2.0 * encounter.reach + horizon * other.intent.length();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    fn walker(direction: Vec2, priority: u8, precedence: Precedence) -> Body {
        let mut body = Body::default();
        (body.kind, body.layers, body.avoided_layers) = (Kind::Moving, 1, 1);
        (body.direction, body.priority, body.precedence) = (direction, priority, precedence);
        body
    }

    #[test]
    fn any_two_agents_agree_on_who_gives_way() {
        use Precedence::*;
        let mut random = Random::new(1);
        let mut draw = || {
            let [angle, priority, rank] = [(); 3].map(|()| random.next_fraction() as f32);
            let precedence =
                [Idle, Parking, Waiting, Walking, Passing, Leaving][(6.0 * rank) as usize];
            walker(Vec2::from_angle(7.0 * angle), (1.3 * priority) as u8, precedence)
        };
        for _ in 0..2000 {
            let (first, second, offset) = (draw(), draw(), draw().direction);
            let expected = match role(&first, &second, offset) {
                Role::Outranks => Role::Yields,
                Role::Yields => Role::Outranks,
                Role::Leads => Role::Follows,
                Role::Follows => Role::Leads,
                same => same,
            };
            assert_eq!(role(&second, &first, -offset), expected);
        }
    }

    #[test]
    fn priority_comes_before_a_turn_and_a_queue_keeps_its_order() {
        let (passing, senior) =
            (walker(Vec2::X, 1, Precedence::Passing), walker(-Vec2::X, 2, Precedence::Idle));
        assert_eq!(role(&passing, &senior, Vec2::X), Role::Yields);
        assert_eq!(
            role(&passing, &walker(-Vec2::X, 1, Precedence::Walking), Vec2::X),
            Role::Outranks
        );
        assert_eq!(
            role(&passing, &walker(Vec2::X, 1, Precedence::Walking), Vec2::X),
            Role::Follows
        );
        let mut blind = walker(Vec2::X, 0, Precedence::Idle);
        blind.avoided_layers = 0;
        assert_eq!(role(&passing, &blind, Vec2::X), Role::Dodges);
    }
}

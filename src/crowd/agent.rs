//! One agent's state.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::march::Leg;
use super::plan::Plan;
use super::report::{AgentState, AgentStatus, EventKind};
use super::settings::AgentSettings;
use crate::geometry::plan::Point;
use crate::navmesh::{Location, NONE, NavMesh};
use crate::path::Pathfinder;
use crate::slots::Key;
use crate::steering::locomotion::Motion;
use crate::steering::orca::LANES;

/// Where an agent's feet are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Footing {
    /// At its location.
    Mesh,
    /// Away from the mesh, until the game brings it back.
    Off,
    /// The mesh changed under it, and it is walking to its location, the nearest ground left.
    Returning,
    /// On its way to its location, the far end of a link. `arc_height` is for one that comes from
    /// another surface, and so has no slot here.
    Link { index: Option<u32>, start: Vec3, arc_height: f32 },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Order {
    None,
    GoTo,
    /// The goal is where the agent leaves this surface, so it does not brake for it.
    GoToBridge,
    /// The goal is on another surface, and out of reach however near it lies.
    GoTowards,
    /// The game moves the goal, and gives its speed.
    ChasePoint {
        speed: f32,
    },
    ChaseAgent(Key),
    /// The goal is one that this field leads to.
    Field(Key),
    /// The goal is point `next`.
    Route {
        points: Vec<Vec3>,
        next: usize,
        looped: bool,
    },
}

/// How far an order has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    /// The plan does not lead to the goal yet.
    Unplanned,
    /// The plan leads to the goal.
    Complete,
    /// The budget cut the plan short; the search goes on from its end.
    Partial,
    /// The plan leads as near to the goal as the mesh allows.
    Unreachable,
    /// It has come to the end of such a plan, and keeps that spot.
    DeadEnd,
    /// Blockers close every way.
    Obstructed,
    /// The plan's end is now the spot that the agent keeps.
    Arrived,
}

#[derive(Debug)]
pub(super) struct Agent {
    /// Valid unless the footing is [`Footing::Off`].
    pub location: Location,
    pub position: Vec3,
    pub footing: Footing,
    pub motion: Motion,
    /// The direction in which its path leads; zero if it has nowhere to go.
    pub course: Vec2,
    /// The velocity that it would take if those who must give way did.
    pub intent: Vec2,
    /// Whether that differed from its wish when it last looked ahead.
    pub is_dodging: bool,
    /// What is left of a push, in metres per second.
    pub shove: Vec2,
    /// The velocity at which it is moving out of an overlap. It carries no momentum.
    pub drift: Vec2,
    /// Seconds until it has braked to the spot that it will keep.
    pub braking: f32,
    /// Seconds since it stopped pressing on, because its goal has no room left.
    pub easing: f32,
    /// Whether it has been thrown far enough to need a search when it comes to rest.
    pub thrown: bool,
    /// Whether it is forcing its way back to a goal that it was pushed from, and how often it has.
    pub returning: bool,
    pub returns: u8,
    /// Right of way that it borrows while it makes room for another.
    pub borrowed_claim: u16,
    /// From 0 to 1: how much of its wished speed it has lately been denied.
    pub slowness: f32,
    /// From 0 to 1: how wide it takes corners, because it has been held up.
    pub caution: f32,
    /// The sine of the angle by which it aims wide of its next corner.
    pub berth: f32,
    /// Seconds for which oncoming agents must still back off for it; if negative, seconds until
    /// it may ask for that again.
    pub precedence: f32,
    /// Seconds for which it has been slow. Unlike a stall, being pushed back does not hurry it on.
    pub lingering: f32,
    /// Seconds for which it has made little headway.
    pub stall: f32,
    /// From 0 to 1: how firmly it keeps to its side, because others come the other way.
    pub counterflow: f32,
    /// The bodies that it heeds, nearest first as of its last search; then [`NONE`].
    pub neighbours: [u32; LANES],
    /// Metres that its next search for them needs to cover; infinite if that is due at once.
    pub sight_range: f32,
    /// Whether it has been pushed off its line since it last looked for its next bend.
    pub deflected: bool,
    pub stopped: bool,
    /// The velocity that the game wishes for, in place of the one that its order gives.
    pub drive: Option<Vec2>,
    /// Whether the game has set the velocity at which it moves in the next step.
    pub is_forced: bool,
    /// Whether it needs a search, and whether the crowd's queue knows.
    pub wants_path: bool,
    pub queued: bool,
    /// Whether its path should be looked at again, though it can walk on meanwhile.
    pub doubts_path: bool,
    /// Whether an edit may have made another path cheaper than its own.
    pub is_path_outdated: bool,
    /// Whether the goal has left the corridor of the last search.
    pub goal_strayed: bool,
    /// Searches for this goal that the budget cut short.
    pub partial_searches: u8,
    /// Whether a chaser has caught up.
    pub in_reach: bool,
    /// The hash of the still blockers that its last search allowed for.
    pub known_blockers: u64,
    /// Seconds until it may ask for a way round blockers again.
    pub detour_delay: f32,
    pub reported_blocked: bool,
    /// One bit for each [`EventKind`] not yet reported.
    pub events: u8,
    pub progress: Progress,
    pub order: Order,
    /// Only for following a field on a grid.
    pub leg: Leg,
    /// Its paths round a wall that have led nowhere, in a row.
    pub failed_roundings: u8,
    /// The cost of its field where it settled, once that field has been replaced.
    pub settled_cost: Option<f32>,
    /// As the game gave it.
    pub goal: Vec3,
    /// Where the goal was at the last search.
    pub planned_goal: Vec3,
    /// Metres from the goal to the ground on which it was last located.
    pub goal_gap: f32,
    pub plan: Plan,
    pub settings: AgentSettings,
}

impl Agent {
    pub fn new(position: Vec3, settings: AgentSettings) -> Self {
        let location = Location { polygon: 0, point: Point::default() };
        Self {
            location,
            position,
            footing: Footing::Off,
            motion: Motion { velocity: Vec2::ZERO, heading: Vec2::Y },
            course: Vec2::ZERO,
            intent: Vec2::ZERO,
            is_dodging: false,
            shove: Vec2::ZERO,
            drift: Vec2::ZERO,
            braking: 0.0,
            easing: 0.0,
            thrown: false,
            returning: false,
            returns: 0,
            borrowed_claim: 0,
            slowness: 0.0,
            caution: 0.0,
            berth: 0.0,
            precedence: 0.0,
            lingering: 0.0,
            stall: 0.0,
            counterflow: 0.0,
            neighbours: [NONE; LANES],
            sight_range: f32::INFINITY,
            deflected: false,
            stopped: false,
            drive: None,
            is_forced: false,
            wants_path: false,
            queued: false,
            doubts_path: false,
            is_path_outdated: false,
            goal_strayed: false,
            partial_searches: 0,
            in_reach: false,
            known_blockers: 0,
            detour_delay: 0.0,
            reported_blocked: false,
            events: 0,
            progress: Progress::Arrived,
            order: Order::None,
            leg: Leg::Direct,
            failed_roundings: 0,
            settled_cost: None,
            goal: position,
            planned_goal: position,
            goal_gap: 0.0,
            plan: Plan::at(location),
            settings,
        }
    }

    pub fn raise(&mut self, event: EventKind) {
        self.events |= 1 << event as u8;
    }

    pub fn is_chasing(&self) -> bool {
        matches!(self.order, Order::ChasePoint { .. } | Order::ChaseAgent(_))
    }

    /// Whether it only keeps its spot.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.stopped || matches!(self.progress, Progress::Arrived | Progress::DeadEnd)
    }

    /// Whether it has nowhere to go, by its order or by the game's own wish.
    #[inline]
    pub fn stands_by(&self) -> bool {
        self.is_idle() && (self.stopped || self.drive.is_none_or(|velocity| velocity == Vec2::ZERO))
    }

    /// Puts it on the mesh near `position`, or off the mesh there, and starts its plan afresh.
    pub fn place(&mut self, mesh: &NavMesh, position: Vec3) {
        match mesh.locate(position, self.settings.footing_reach(), self.settings.mask()) {
            Some(location) => {
                self.stand_at(mesh, location);
                self.forget_plan();
            }
            None => self.leave_mesh(position),
        }
    }

    pub fn stand_at(&mut self, mesh: &NavMesh, location: Location) {
        (self.location, self.position, self.footing) =
            (location, mesh.position(location), Footing::Mesh);
    }

    pub fn leave_mesh(&mut self, position: Vec3) {
        if self.footing != Footing::Off {
            self.raise(EventKind::OffMesh);
        }
        (self.position, self.footing) = (position, Footing::Off);
        self.halt();
    }

    pub fn halt(&mut self) {
        self.drift = Vec2::ZERO;
        (self.motion.velocity, self.intent, self.shove) = (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
    }

    /// Drops the plan. An order that is still open gets a new one.
    pub fn forget_plan(&mut self) {
        self.plan.reset(self.location);
        (self.stall, self.sight_range) = (0.0, f32::INFINITY);
        if self.progress != Progress::Arrived {
            (self.progress, self.wants_path) = (Progress::Unplanned, true);
        }
    }

    /// Makes the present spot the one to keep.
    pub fn settle(&mut self, progress: Progress) {
        self.braking = self.motion.velocity.length() / self.settings.locomotion.max_acceleration;
        (self.returning, self.easing) = (false, 0.0);
        self.plan.reset(self.location);
        (self.progress, self.wants_path, self.reported_blocked, self.stall) =
            (progress, false, false, 0.0);
    }

    pub fn status(&self) -> AgentStatus {
        match (self.footing, self.progress) {
            (Footing::Off | Footing::Returning, _) => AgentStatus::OffMesh,
            (Footing::Link { .. }, _) => AgentStatus::OnLink,
            _ if self.settings.locked => AgentStatus::Locked,
            _ if self.stopped => AgentStatus::Stopped,
            _ if self.order == Order::None => AgentStatus::Idle,
            (_, Progress::Arrived) => AgentStatus::Arrived,
            (_, Progress::DeadEnd) => AgentStatus::NoPath,
            _ if self.in_reach || self.returning => AgentStatus::Arrived,
            _ if self.reported_blocked => AgentStatus::Blocked,
            (_, Progress::Unplanned) if self.motion.velocity == Vec2::ZERO => {
                AgentStatus::WaitingForPath
            }
            _ => AgentStatus::Moving,
        }
    }

    /// Seconds for which it has tried in vain to get on.
    pub fn time_wasted(&self) -> f32 {
        self.stall.min(self.lingering)
    }

    pub fn velocity(&self) -> Vec2 {
        self.motion.velocity + self.shove + self.drift
    }

    pub fn state(&self) -> AgentState {
        let level = |plan: Vec2| Vec3::new(plan.x, 0.0, plan.y);
        AgentState {
            position: self.position,
            velocity: level(self.velocity()),
            heading: level(self.motion.heading),
            status: self.status(),
        }
    }

    /// Gives it a goal for its order. A goal that has only drifted needs no search.
    pub fn retarget(&mut self, mesh: &NavMesh, goal: Vec3, crossed: &mut Vec<u32>) {
        let moved_far = goal.distance(self.planned_goal) > self.settings.replan_distance;
        (self.goal, self.returning, self.returns, self.easing) = (goal, false, 0, 0.0);
        if self.footing != Footing::Mesh {
            (self.progress, self.wants_path) = (Progress::Unplanned, true);
            return;
        }
        if !matches!(self.progress, Progress::Complete | Progress::Arrived | Progress::Unplanned) {
            if moved_far {
                (self.progress, self.wants_path, self.partial_searches) =
                    (Progress::Unplanned, true, 0);
            }
            return;
        }
        let mask = self.settings.mask();
        let located = self.locate_goal(mesh);
        self.goal_gap = self.gap_from_goal(mesh, located);
        let within = located
            .and_then(|located| self.plan.move_goal(mesh, self.location, located, mask, crossed));
        self.goal_strayed |= within != Some(true) || self.progress != Progress::Complete;
        // A plan that ends short of the goal asks again at its end, unless stretches lie between.
        let is_cut_short = within.is_none() && !self.plan.is_last_stretch();
        self.wants_path |= is_cut_short || (moved_far && self.goal_strayed);
        self.progress = if within.is_some() { Progress::Complete } else { Progress::Unplanned };
    }

    /// Its position, each point where its path turns, and any further points of its route.
    pub fn path<'a>(&'a self, mesh: &'a NavMesh) -> impl Iterator<Item = Vec3> + 'a {
        let under_way = self.footing != Footing::Off && self.progress != Progress::Arrived;
        let landing = (under_way && self.footing != Footing::Mesh).then_some(self.location);
        let planned =
            under_way.then(|| self.plan.points(mesh, self.location)).into_iter().flatten();
        let unplanned =
            matches!(self.progress, Progress::Unplanned | Progress::Partial).then_some(self.goal);
        let route = match &self.order {
            Order::Route { points, next, .. } if self.progress != Progress::Arrived => {
                &points[next + 1..]
            }
            _ => &[],
        };
        let on_mesh = landing.into_iter().chain(planned).map(|location| mesh.position(location));
        [self.position].into_iter().chain(on_mesh).chain(unplanned).chain(route.iter().copied())
    }

    /// Metres in plan view along [`Agent::path`], and on to a goal that is off the mesh.
    pub fn remaining_distance(&self, pathfinder: &Pathfinder) -> f32 {
        let mesh = pathfinder.mesh();
        let (length, end) = self.path(mesh).fold((0.0, self.position), |(sum, last), point| {
            (sum + last.xz().distance(point.xz()), point)
        });
        length + self.gap_to_goal(pathfinder, end)
    }
}

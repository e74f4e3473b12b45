//! One agent's state.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::engine_body::EngineBody;
use super::gaps::{Lane, Turn};
use super::groups::Member;
use super::phases::{Avoidance, Headway, Neighbours};
use super::plan::Plan;
use super::preferred::FieldMarch;
use super::report::{AgentState, AgentStatus, EventKind};
use super::settings::AgentSettings;
use super::tuning::TUNING;
use crate::geometry::plan::Point;
use crate::navmesh::{Location, NavMesh};
use crate::path::Pathfinder;
use crate::slots::Key;
use crate::steering::locomotion::Motion;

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
    /// The game moves the goal, and gives its velocity.
    ChasePoint {
        velocity: Vec2,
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

/// How an agent stands to the end of its path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Arrival {
    UnderWay,
    /// A chaser has caught up.
    InReach,
    /// Its goal has no room left, and it has waited this many seconds for all to come to rest.
    Easing(f32),
    /// It keeps the spot where it comes to rest.
    Settling,
    /// It keeps the end of its plan. The counts are the times that it has failed to get back there.
    AtSpot(u8),
    /// It has been moved off that, and is on its way back.
    Strolling(u8),
    /// It has been moved so far that it follows its order again.
    Returning(u8),
}

/// What the game does to an agent besides its order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Control {
    pub is_stopped: bool,
    /// Whether the game has set the velocity at which it moves in the next step.
    pub is_forced: bool,
    /// The velocity that the game prefers, in place of the one that the order gives.
    pub drive: Option<Vec2>,
    /// What is left of a push, in metres per second.
    pub shove: Vec2,
}

/// Why and when an agent needs a path.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Search {
    /// Whether it needs a search, and whether one of the crowd's queues knows.
    pub is_wanted: bool,
    pub is_queued: bool,
    /// Whether its path should be looked at again, though it can walk on meanwhile.
    pub doubts_path: bool,
    /// Whether an edit may have made another path cheaper than its own.
    pub is_path_outdated: bool,
    /// Whether the goal has left the corridor of the last search.
    pub goal_strayed: bool,
    /// Whether it has been thrown far enough to need a search when it comes to rest.
    pub is_thrown: bool,
    /// Whether its arrival radius has shrunk, so that the same goal is a new order.
    pub must_close_in: bool,
    /// Searches for this goal that a budget cut short.
    pub partial_searches: u8,
    /// Seconds until it may ask for a way round blockers again.
    pub detour_delay: f32,
    /// The hash of the still blockers that its last search allowed for.
    pub known_blockers: u64,
    /// Where the goal was at the last search.
    pub planned_goal: Vec3,
    /// Metres from the goal to the ground on which it was last located.
    pub goal_gap: f32,
}

/// Each phase of a step writes its own part; `step.rs` lists them.
#[derive(Debug)]
pub(super) struct Agent {
    /// Valid unless the footing is [`Footing::Off`].
    pub location: Location,
    pub position: Vec3,
    pub footing: Footing,
    pub motion: Motion,
    /// The velocity at which a body that cannot slip sideways is moved out of an overlap.
    pub drift: Vec2,
    /// The direction of its preferred velocity; zero if it has nowhere to go.
    pub direction: Vec2,
    pub neighbours: Neighbours,
    pub lane: Lane,
    pub turn: Turn,
    pub avoidance: Avoidance,
    pub headway: Headway,
    /// A step passes it over. Any change wakes it, as does a body that comes near.
    pub is_asleep: bool,
    /// One bit for each [`EventKind`] not yet reported.
    pub events: u8,
    pub control: Control,
    /// From the first position that the game gives for an `external_body`.
    pub engine_body: Option<Box<EngineBody>>,
    pub order: Order,
    /// As the game gave it.
    pub goal: Vec3,
    pub progress: Progress,
    pub arrival: Arrival,
    pub search: Search,
    pub field_march: FieldMarch,
    /// Its place in a group that is on the march.
    pub member: Option<Member>,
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
            drift: Vec2::ZERO,
            direction: Vec2::ZERO,
            neighbours: Neighbours::default(),
            lane: Lane::default(),
            turn: Turn::default(),
            avoidance: Avoidance::default(),
            headway: Headway::default(),
            is_asleep: false,
            events: 0,
            control: Control::default(),
            engine_body: None,
            order: Order::None,
            goal: position,
            progress: Progress::Arrived,
            arrival: Arrival::Settling,
            search: Search { planned_goal: position, ..Search::default() },
            field_march: FieldMarch::default(),
            member: None,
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
        self.control.is_stopped || matches!(self.progress, Progress::Arrived | Progress::DeadEnd)
    }

    /// Whether it has nowhere to go, by its order or by the game's own wish.
    #[inline]
    pub fn stands_by(&self) -> bool {
        let Control { is_stopped, drive, .. } = self.control;
        self.is_idle() && (is_stopped || drive.is_none_or(|velocity| velocity == Vec2::ZERO))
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
        (self.motion.velocity, self.drift, self.control.shove) =
            (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
        self.avoidance = Avoidance::default();
    }

    /// Drops the plan. An order that is still open gets a new one.
    pub fn forget_plan(&mut self) {
        self.plan.reset(self.location);
        (self.neighbours, self.lane, self.turn) = Default::default();
        match self.progress {
            Progress::Arrived => self.arrival = Arrival::Settling,
            _ => self.ask_for_path(),
        }
    }

    /// Sets off for its goal, once a search has found the way.
    pub fn ask_for_path(&mut self) {
        (self.progress, self.search.is_wanted) = (Progress::Unplanned, true);
        if matches!(self.arrival, Arrival::Settling | Arrival::AtSpot(_) | Arrival::Strolling(_)) {
            self.arrival = Arrival::UnderWay;
        }
    }

    /// Pushes back to a goal that it has been moved from, after `returns` such times.
    pub fn return_to_goal(&mut self, returns: u8, mesh: &NavMesh, crossed: &mut Vec<u32>) {
        if matches!(self.order, Order::Field(_)) {
            self.set_off();
        } else {
            self.retarget(mesh, self.goal, crossed);
        }
        (self.arrival, self.headway) = (Arrival::Returning(returns), Headway::default());
    }

    /// Makes the spot where it comes to rest the one to keep.
    pub fn settle(&mut self, progress: Progress) {
        self.plan.reset(self.location);
        self.arrival = match self.arrival {
            Arrival::Returning(count) => Arrival::AtSpot(count),
            _ => Arrival::Settling,
        };
        (self.progress, self.search.is_wanted, self.member) = (progress, false, None);
        (self.headway, self.lane, self.turn) = Default::default();
    }

    pub fn status(&self) -> AgentStatus {
        match (self.footing, self.progress) {
            (Footing::Off | Footing::Returning, _) => AgentStatus::OffMesh,
            (Footing::Link { .. }, _) => AgentStatus::OnLink,
            _ if self.settings.locked => AgentStatus::Locked,
            _ if self.control.is_stopped => AgentStatus::Stopped,
            _ if self.order == Order::None => AgentStatus::Idle,
            (_, Progress::Arrived) => AgentStatus::Arrived,
            (_, Progress::DeadEnd) => AgentStatus::NoPath,
            _ if self.arrival == Arrival::InReach || self.is_nearly_back() => AgentStatus::Arrived,
            _ if self.headway.is_blocked => AgentStatus::Blocked,
            (_, Progress::Unplanned) if self.motion.velocity == Vec2::ZERO => {
                AgentStatus::WaitingForPath
            }
            _ => AgentStatus::Moving,
        }
    }

    /// Whether it has been pushed from a goal that it had reached, but not far.
    fn is_nearly_back(&self) -> bool {
        let reach = self.settings.arrival_radius + TUNING.displaced * self.settings.radius;
        // The goal of a field's follower is that of all, and no place of its own.
        matches!(self.arrival, Arrival::Returning(_))
            && (matches!(self.order, Order::Field(_))
                || self.position.xz().distance(self.goal.xz()) <= reach + self.search.goal_gap)
    }

    /// That of its last step, or for an `external_body` the one that it should take.
    #[inline(always)]
    pub fn velocity(&self) -> Vec2 {
        self.motion.velocity + self.control.shove + self.drift
    }

    #[inline(always)]
    pub fn real_velocity(&self) -> Vec2 {
        match &self.engine_body {
            Some(body) if self.footing == Footing::Mesh => body.velocity(),
            _ => self.velocity(),
        }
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
        let moved_far = goal.distance(self.search.planned_goal) > self.settings.replan_distance;
        self.goal = goal;
        if self.arrival != Arrival::InReach {
            self.arrival = Arrival::UnderWay;
        }
        if self.footing != Footing::Mesh {
            return self.ask_for_path();
        }
        if !matches!(self.progress, Progress::Complete | Progress::Arrived | Progress::Unplanned) {
            if moved_far {
                self.ask_for_path();
                self.search.partial_searches = 0;
            }
            return;
        }
        let mask = self.settings.mask();
        let located = self.locate_goal(mesh);
        self.search.goal_gap = self.gap_from_goal(mesh, located);
        let within = located
            .and_then(|located| self.plan.move_goal(mesh, self.location, located, mask, crossed));
        self.search.goal_strayed |= within != Some(true) || self.progress != Progress::Complete;
        // A plan that ends short of the goal asks again at its end, unless stretches lie between.
        let is_cut_short = within.is_none() && !self.plan.is_last_stretch();
        self.search.is_wanted |= is_cut_short || (moved_far && self.search.goal_strayed);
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

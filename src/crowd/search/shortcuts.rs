//! Finds the agents for whom an edit has opened a shorter way, and puts their paths in doubt.
//!
//! The edit only notes its openings. The steps that follow sweep over the agents, a few at a time.

use glam::Vec2;

use crate::crowd::agent::{Agent, Footing, Order, Progress};
use crate::crowd::agents::Agents;
use crate::crowd::clearance::Pathfinders;
use crate::navmesh::Location;
use crate::path::{Arrival, MAX_OPENINGS, Opening, Openings, Pathfinder};
use crate::stored::stored;

/// Radii that a shortcut must save.
const MIN_GAIN: f32 = 4.0;
/// How much longer than a straight line the way to and from an opening is taken to be.
const WINDING: f32 = 1.1;
/// The work of a step, and one more for this many agents. A unit is an agent or a corridor's edge.
const BUDGET: usize = 512;
const AGENTS_PER_UNIT: usize = 2;
/// Paths that a step may put in doubt, and one more for this many agents.
const MAX_DOUBTS: usize = 2;
const AGENTS_PER_DOUBT: usize = 256;

#[derive(Default)]
pub(crate) struct Shortcuts {
    /// Those for the next sweep.
    pub pending: Openings,
    /// Those of the sweep that is under way, and the slot that it has come to.
    current: Openings,
    next_slot: u32,
}

impl Shortcuts {
    /// Goes on with the sweep, or starts the next.
    pub(super) fn sweep(&mut self, agents: &mut Agents, pathfinders: Pathfinders) {
        if self.current.all().is_empty() {
            std::mem::swap(&mut self.current, &mut self.pending);
            self.next_slot = 0;
        }
        let mut budget = BUDGET + agents.len() / AGENTS_PER_UNIT;
        let mut doubts = MAX_DOUBTS + agents.len() / AGENTS_PER_DOUBT;
        while budget > 0 && doubts > 0 && !self.current.all().is_empty() {
            let slot = self.next_slot;
            if slot >= agents.slot_count() {
                return self.current.clear();
            }
            (self.next_slot, budget) = (slot + 1, budget - 1);
            if let Some((_, agent)) = agents.in_slot(slot).filter(|(_, agent)| agent.trusts_path())
                && agent.has_shortcut(&self.current, pathfinders.of(&agent.settings), &mut budget)
                && let Some(agent) = agents.in_slot_mut(slot)
            {
                agent.outdate_path();
                doubts -= 1;
            }
        }
    }
}

impl Agent {
    /// Whether it is on a path that nothing else will have it look at again.
    fn trusts_path(&self) -> bool {
        matches!(self.progress, Progress::Complete | Progress::Unreachable)
            && self.footing != Footing::Off
            && !(self.search.is_wanted
                || self.search.is_path_outdated
                || matches!(self.order, Order::Field(_)))
    }

    /// Has it search again in the time that steps have to spare, and walk on meanwhile.
    pub(in crate::crowd) fn outdate_path(&mut self) {
        (self.search.is_path_outdated, self.search.doubts_path) = (true, true);
    }

    fn has_shortcut(
        &self,
        openings: &Openings,
        pathfinder: &Pathfinder,
        budget: &mut usize,
    ) -> bool {
        let (mesh, filter) = (pathfinder.mesh(), &self.settings.path.filter);
        let place = |at: Location| at.point.as_vec2() * mesh.step();
        let (start, goal) = (place(self.location), place(self.plan.last_point()));
        let min_gain = MIN_GAIN * self.settings.radius;
        // This rules most agents out with no look at their paths.
        let to_beat = start.distance(goal) + self.plan.excess() * mesh.step() - min_gain;
        let is_on_the_way = |opening: &&Opening| {
            opening.entrance.distance(start) + opening.exit.distance(goal) < to_beat
                && opening.helps(self.settings.agent_type, filter)
        };
        let (mut trials, mut count) = ([None; MAX_OPENINGS], 0);
        for opening in openings.all().iter().filter(is_on_the_way) {
            trials[count] = Some(Trial::new(opening, opening.rate(filter)));
            count += 1;
        }
        if count == 0 {
            return false;
        }
        let (mut from, mut work) = (start, self.plan.edges().count());
        for waypoint in self.plan.waypoints(mesh, self.location) {
            let to = place(waypoint.at);
            for trial in trials[..count].iter_mut().flatten() {
                match waypoint.arrival {
                    Arrival::Link(end) => trial.cross(pathfinder.link_cost(end, filter)),
                    _ => {
                        trial.walk([from, to], filter.cost(mesh.polygon(waypoint.at.polygon).area))
                    }
                }
            }
            (from, work) = (to, work + count);
        }
        *budget = budget.saturating_sub(work);
        trials.iter().flatten().any(|trial| trial.gain() > min_gain)
    }
}

/// Follows a path, and finds the best places to leave it for an opening and to join it again.
/// Lengths are in metres of ground that costs what the opening does.
#[derive(Clone, Copy)]
struct Trial<'a> {
    opening: &'a Opening,
    rate: f32,
    /// Of the path so far.
    length: f32,
    /// The least length to the opening, and the most that is saved by going on from there.
    to_opening: f32,
    from_opening: f32,
}

impl<'a> Trial<'a> {
    fn new(opening: &'a Opening, rate: f32) -> Self {
        let (to_opening, from_opening) = (f32::INFINITY, f32::NEG_INFINITY);
        Self { opening, rate, length: 0.0, to_opening, from_opening }
    }

    fn cross(&mut self, cost: f32) {
        self.length += cost / self.rate;
    }

    /// Cheaper ground counts by its length, since the way through the opening may be as cheap.
    fn walk(&mut self, [from, to]: [Vec2; 2], rate: f32) {
        let (direction, length) = (to - from).normalize_and_length();
        let weight = (rate / self.rate).max(1.0);
        // It is best left a little before the point abreast of the opening, and joined after it.
        let best = |centre: Vec2, sign: f32| {
            let aside = direction.perp_dot(centre - from).abs();
            let lead = aside / (WINDING * WINDING - 1.0).sqrt();
            let along = (direction.dot(centre - from) + sign * lead).max(0.0).min(length);
            [0.0, along, length].map(|along| (from + direction * along, along * weight))
        };
        let Opening { entrance, exit, .. } = self.opening;
        for (point, along) in best(entrance.centre(), -1.0) {
            let whole = self.length + along + WINDING * entrance.distance(point);
            self.to_opening = self.to_opening.min(whole);
        }
        for (point, along) in best(exit.centre(), 1.0) {
            let saved = self.length + along - WINDING * exit.distance(point);
            self.from_opening = self.from_opening.max(saved);
        }
        self.length += length * weight;
    }

    fn gain(&self) -> f32 {
        self.from_opening - self.to_opening - self.opening.toll / self.rate
    }
}

stored! { struct Shortcuts: Clone { 1 pending, 2 current, 3 next_slot } }

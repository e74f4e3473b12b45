//! What agents know of each other during a step: a copy, so that all can move at once.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::agent::{Agent, Footing, Order, Progress};
use super::right_of_way::claim_of;
use crate::error::{Result, check_not_negative, check_point, check_positive};
use crate::geometry::plan::{Lattice, Point};
use crate::hash::combine;
use crate::navmesh::{Location, NavMesh};
use crate::simd::prefetch;
use crate::slots::Slots;
use crate::steering::neighbours::{Disc, NeighbourGrid};

/// An upright cylinder that agents keep out of and cannot move, such as a vehicle or a fire.
/// Unlike a carving obstacle it does not change the mesh, so it may move every step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blocker {
    /// The middle of its base.
    pub position: Vec3,
    /// Metres per second. Each step moves it on by this. Default zero.
    pub velocity: Vec3,
    /// Metres.
    pub radius: f32,
    /// Metres. Default 2.
    pub height: f32,
    /// The width of the ring round it that bodies and goals are also kept out of. Default 0.
    pub keep_out: f32,
    /// The avoidance layers that it is on. Default 1.
    pub layers: u32,
}

impl Blocker {
    /// A blocker that stands still.
    pub fn new(position: Vec3, radius: f32) -> Self {
        Self { position, velocity: Vec3::ZERO, radius, height: 2.0, keep_out: 0.0, layers: 1 }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_point("the blocker's position", self.position)?;
        check_point("the blocker's velocity", self.velocity)?;
        check_not_negative("the blocker's radius", self.radius)?;
        check_positive("the blocker's height", self.height)?;
        check_not_negative("the blocker's keep_out", self.keep_out)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// A free slot, or an agent that is off the mesh.
    #[default]
    Absent,
    /// A blocker or a locked agent.
    Fixed,
    Idle,
    Moving,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    /// Exact, for offsets between bodies far from the origin.
    pub point: Point,
    pub position: Vec3,
    pub radius: f32,
    pub height: f32,
    pub velocity: Vec2,
    pub course: Vec2,
    pub intent: Vec2,
    pub counterflow: f32,
    pub precedence: f32,
    pub layers: u32,
    pub avoided_layers: u32,
    pub claim: u16,
    pub kind: Kind,
    /// The goal at which it has arrived, if it has.
    pub reached_goal: Option<Vec2>,
}

impl Body {
    fn of_agent(agent: &Agent) -> Self {
        let settings = &agent.settings;
        let kind = match agent.footing {
            Footing::Mesh if settings.locked => Kind::Fixed,
            Footing::Mesh if agent.stands_by() => Kind::Idle,
            Footing::Mesh => Kind::Moving,
            _ => Kind::Absent,
        };
        let at_goal = matches!(agent.progress, Progress::Arrived | Progress::DeadEnd)
            && agent.order != Order::None;
        Self {
            point: agent.location.point,
            position: agent.position,
            radius: settings.radius,
            height: settings.height,
            velocity: agent.velocity(),
            course: agent.course,
            intent: agent.intent,
            counterflow: agent.counterflow,
            precedence: agent.precedence,
            layers: settings.layers,
            avoided_layers: settings.avoided_layers,
            claim: claim_of(agent, kind),
            kind,
            reached_goal: at_goal.then(|| agent.goal.xz()),
        }
    }

    fn of_blocker(blocker: &Blocker, lattice: Lattice) -> Self {
        Self {
            point: lattice.snap(blocker.position),
            position: blocker.position,
            radius: blocker.radius + blocker.keep_out,
            height: blocker.height,
            velocity: blocker.velocity.xz(),
            layers: blocker.layers,
            kind: Kind::Fixed,
            ..Self::default()
        }
    }

    #[inline]
    pub fn avoids(&self, other: &Self) -> bool {
        let rise = other.position.y - self.position.y;
        self.avoided_layers & other.layers != 0 && rise < self.height && -rise < other.height
    }

    /// Whether it has arrived at the goal of an agent of this radius.
    pub fn has_reached(&self, goal: Vec3, radius: f32) -> bool {
        self.reached_goal.is_some_and(|own| own.distance(goal.xz()) < radius.max(self.radius))
    }

    /// Whether paths have to go round it.
    pub fn is_still_blocker(&self) -> bool {
        self.kind == Kind::Fixed
            && self.velocity.length_squared() < 0.01 * self.radius * self.radius
    }

    /// The shortest move that takes a disc out of this body, given the disc's offset from it.
    /// It serves agents and their goals alike, so that an agent can stand where its goal ends up.
    #[inline]
    pub fn way_out(&self, offset: Vec2, radius: f32, if_centred: Vec2) -> Vec2 {
        let depth = self.radius + radius - offset.length();
        if depth > 0.0 { offset.normalize_or(if_centred) * depth } else { Vec2::ZERO }
    }

    /// Where a goal for `agent` goes if this body covers it.
    pub fn clear_location(
        &self,
        mesh: &NavMesh,
        goal: Location,
        agent: &Self,
        mask: u32,
    ) -> Option<Location> {
        let offset = (goal.point - self.point).as_vec2() * mesh.step();
        let towards_agent = (agent.point - self.point).as_vec2().normalize_or(Vec2::X);
        let way_out = self.way_out(offset, agent.radius, towards_agent);
        let covers = way_out.length() > 4.0 * mesh.step()
            && Self { position: mesh.position(goal), ..*agent }.avoids(self);
        let target = Point::nearest(goal.point.as_dvec2() + (way_out / mesh.step()).as_dvec2());
        covers.then(|| mesh.slide(goal, target, mask, |_| {}))
    }

    fn disc(&self) -> Disc {
        Disc { centre: self.position.xz(), radius: self.radius }
    }
}

/// Agents by slot, then blockers.
#[derive(Default)]
pub(super) struct Bodies {
    pub all: Vec<Body>,
    pub grid: NeighbourGrid,
    /// A hash of where the still blockers stand, which is zero only if there are none.
    pub still_blockers: u64,
}

impl Bodies {
    /// Visits the still blockers whose rims are within `range` of `point`.
    pub fn visit_still_blockers(
        &self,
        point: Vec2,
        range: f32,
        mut visitor: impl FnMut(u32, &Body),
    ) {
        self.grid.visit(point, range, |index, _| {
            let body = &self.all[index as usize];
            if body.is_still_blocker() {
                visitor(index, body);
            }
        });
    }

    pub fn gather(
        &mut self,
        agents: &mut Slots<Agent>,
        blockers: &Slots<Blocker>,
        lattice: Lattice,
    ) {
        self.all.clear();
        let agents = &*agents.slots_mut();
        self.all.extend(agents.iter().enumerate().map(|(slot, agent)| {
            // An agent is too long for the processor to see the pattern by itself.
            agents.get(slot + 8).into_iter().for_each(prefetch);
            agent.as_ref().map_or_else(Body::default, Body::of_agent)
        }));
        // The geometric mean, from the floats' bits: it follows the many, not the few giants.
        let radii = self
            .all
            .iter()
            .filter(|body| body.radius > 0.0)
            .map(|body| u64::from(body.radius.to_bits()));
        let (count, sum) = radii.fold((0, 0), |(count, sum), bits| (count + 1, sum + bits));
        let usual_radius = sum.checked_div(count).map_or(1.0, |bits| f32::from_bits(bits as u32));
        self.all.extend(blockers.iter().map(|(_, blocker)| Body::of_blocker(blocker, lattice)));
        let still = self.all.iter().filter(|body| body.is_still_blocker());
        self.still_blockers = still.fold(0, |hash, body| {
            combine(hash, [body.point.x as u32, body.point.z as u32, body.radius.to_bits()]) | 1
        });

        let present = (0..).zip(&self.all).filter(|(_, body)| body.kind != Kind::Absent);
        self.grid.rebuild(
            present.map(|(index, body)| (index, body.disc())),
            |index| self.all[index as usize].disc(),
            6.0 * usual_radius,
        );
    }
}

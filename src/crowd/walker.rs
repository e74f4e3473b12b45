//! One agent's step. It writes only that agent, so agents can be stepped in any order.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::agent::{Agent, Footing, Progress};
use super::avoid::Neighbour;
use super::bodies::{Bodies, Body};
use super::clearance::Pathfinders;
use super::fields::Followed;
use super::report::EventKind;
use super::settings::CrowdSettings;
use crate::flow::GridField;
use crate::geometry::plan::Point;
use crate::navmesh::{Flood, NavMesh};
use crate::slots::Slots;
use crate::steering::Movement;
use crate::steering::half_planes::HalfPlanes;

/// Seconds without headway after which an agent reports that it is blocked.
const BLOCKED_AFTER: f32 = 4.0;
/// Seconds at which the count of a stall stops.
pub(super) const LONGEST_STALL: f32 = 8.0;
/// Seconds in which an agent goes back to cutting corners.
const CAUTION_MEMORY: f32 = 3.0;
/// Lattice steps by which rounding may shift a move.
pub(super) const ROUNDING: f32 = 4.0;
/// Seconds over which slowness is averaged.
const SLOWNESS_MEMORY: f32 = 0.4;

/// What all agents read during a step.
pub(super) struct Surroundings<'a> {
    pub pathfinders: Pathfinders<'a>,
    pub bodies: &'a Bodies,
    pub fields: &'a Slots<Followed>,
    pub settings: &'a CrowdSettings,
    pub tick: u32,
    /// Seconds into the round of withdrawals.
    pub clock: f32,
    pub time_step: f32,
}

/// Storage that one thread reuses from agent to agent.
pub(super) struct Scratch {
    pub crossed: Vec<u32>,
    pub flood: Flood,
    pub neighbours: Vec<Neighbour>,
    /// The direction away from each near wall, and its distance in metres.
    pub walls: Vec<(Vec2, f32)>,
    pub planes: HalfPlanes,
}

impl Default for Scratch {
    /// With room for all but freak cases, so that steps do not allocate.
    fn default() -> Self {
        Self {
            crossed: Vec::with_capacity(1024),
            flood: Flood::default(),
            neighbours: Vec::with_capacity(16),
            walls: Vec::with_capacity(16),
            planes: HalfPlanes::default(),
        }
    }
}

pub(super) struct Walker<'a> {
    pub agent: &'a mut Agent,
    pub slot: u32,
    /// The agent as the others see it.
    pub body: &'a Body,
    pub mesh: &'a NavMesh,
    /// The field that it follows, if that is on a grid.
    pub grid: Option<&'a GridField>,
    pub around: &'a Surroundings<'a>,
    pub scratch: &'a mut Scratch,
    /// The offset to where it will stop, if it is heading straight there.
    pub last_leg: Option<Vec2>,
}

impl<'a> Walker<'a> {
    pub fn new(
        agent: &'a mut Agent,
        slot: u32,
        around: &'a Surroundings<'a>,
        scratch: &'a mut Scratch,
    ) -> Self {
        let mesh = around.pathfinders.of(&agent.settings).mesh();
        Self {
            grid: agent.followed(around.fields).and_then(Followed::grid),
            agent,
            slot,
            body: &around.bodies.all[slot as usize],
            mesh,
            around,
            scratch,
            last_leg: None,
        }
    }

    #[inline(always)]
    pub fn step(&mut self) {
        match self.agent.footing {
            _ if self.agent.settings.locked => self.agent.halt(),
            Footing::Off => self.leave_building(),
            Footing::Link { .. } if self.agent.settings.manual_links || self.agent.stopped => {
                self.agent.motion.velocity = Vec2::ZERO
            }
            Footing::Link { .. } | Footing::Returning => self.glide(),
            Footing::Mesh => self.walk(),
        }
    }

    /// Whether this agent's turn has come, once in `period` steps.
    #[inline]
    pub fn is_due(&self, period: u32) -> bool {
        self.around.tick.wrapping_add(self.slot).is_multiple_of(period)
    }

    /// Metres from the agent.
    #[inline]
    pub fn offset_to(&self, point: Point) -> Vec2 {
        (point - self.agent.location.point).as_vec2() * self.mesh.step()
    }

    /// Where `velocity` leads in this step.
    #[inline]
    pub fn target_of(&self, velocity: Vec2) -> Point {
        let stride = DVec2::from(velocity * self.around.time_step) / self.mesh.layout.lattice.step;
        Point::nearest(self.agent.location.point.as_dvec2() + stride)
    }

    #[inline(always)]
    fn walk(&mut self) {
        self.find_neighbours();
        let march =
            self.agent.followed(self.around.fields).and_then(|followed| self.march(followed));
        let wish = march.unwrap_or_else(|| self.follow_order());
        if self.agent.footing != Footing::Mesh {
            return;
        }
        let drive = self.agent.drive.filter(|_| !self.agent.stopped);
        let wish = drive.map_or(wish, |velocity| {
            velocity.clamp_length_max(self.agent.settings.locomotion.max_speed)
        });
        self.agent.course =
            if self.agent.stands_by() { Vec2::ZERO } else { wish.normalize_or_zero() };
        let is_forced = std::mem::take(&mut self.agent.is_forced);
        let at_rest = wish == Vec2::ZERO && self.agent.velocity() == Vec2::ZERO;
        if at_rest && !self.is_disturbed() {
            (self.agent.intent, self.agent.borrowed_claim, self.agent.counterflow) =
                (Vec2::ZERO, 0, 0.0);
            self.agent.slowness = 0.0;
            return;
        }
        let velocity = if is_forced {
            self.scratch.planes.clear();
            (self.agent.intent, self.agent.deflected) = (wish, true);
            self.agent.motion.velocity
        } else {
            let way = if self.must_withdraw() { -wish } else { wish };
            self.avoid(way)
        };
        let velocity =
            self.grid.map_or(velocity, |field| self.keep_off_blocked_cells(field, velocity));
        self.advance(velocity);
        self.measure_headway(wish);
        let is_braking = self.agent.braking > 0.0;
        if is_braking {
            self.agent.braking -= self.around.time_step;
        }
        if (is_braking || drive.is_some()) && self.agent.is_idle() && !self.agent.stopped {
            self.agent.plan.reset(self.agent.location);
        }
    }

    /// `velocity` includes the shove.
    #[inline(always)]
    fn advance(&mut self, mut velocity: Vec2) {
        let target = self.target_of(velocity);
        let (agent, mesh, time_step) = (&mut *self.agent, self.mesh, self.around.time_step);
        let locomotion = &agent.settings.locomotion;

        if !agent.settings.external_body {
            let from = agent.location;
            let reached = mesh
                .slide(from, target, agent.settings.mask(), |edge| agent.plan.cross(mesh, edge));
            // Grazing a corner can miss by rounding alone, which must not turn the agent.
            if reached.point.distance(target) > ROUNDING {
                velocity = ((reached.point - from.point).as_vec2() * (mesh.step() / time_step))
                    .clamp_length_max(velocity.length());
                agent.deflected = true;
            }
            (agent.location, agent.position) = (reached, mesh.position(reached));
        }
        if agent.shove != Vec2::ZERO {
            // A shove is spent on whatever it hit, and fades at the rate that the body can brake.
            let direction = agent.shove.normalize_or_zero();
            let left = agent.shove.length().min((velocity - agent.motion.velocity).dot(direction));
            agent.shove = direction * (left - locomotion.max_acceleration * time_step).max(0.0);
            (agent.deflected, agent.drift) = (true, Vec2::ZERO);
            return;
        }
        match agent.drift == Vec2::ZERO {
            true => agent.motion.velocity = velocity,
            false => agent.drift = velocity - agent.motion.velocity,
        }
        // A body that is only jostled keeps facing its way.
        let speed = velocity.length();
        if locomotion.movement == Movement::Free && speed > 0.05 * locomotion.max_speed {
            let facing =
                velocity + agent.course * (locomotion.max_speed - speed).max(0.0) * agent.slowness;
            agent.motion.heading = locomotion.turn(agent.motion.heading, facing, speed, time_step);
        }
    }

    #[inline(always)]
    fn measure_headway(&mut self, wish: Vec2) {
        let (agent, time_step) = (&mut *self.agent, self.around.time_step);
        let wished = wish.length_squared();
        let headway = if wished > 0.0 {
            ((agent.motion.velocity + agent.drift).dot(wish) / wished).clamp(-1.0, 1.0)
        } else {
            1.0
        };
        // Getting up to speed is not being held up.
        let held_up =
            if self.scratch.neighbours.is_empty() { 0.0 } else { (1.0 - headway).min(1.0) };
        agent.slowness += (held_up - agent.slowness) * (time_step / SLOWNESS_MEMORY).min(1.0);
        // In a column it keeps its place abreast of the others before it is held up at all.
        let marches_along = |neighbour: &Neighbour| {
            let course = self.around.bodies.all[neighbour.index as usize].course;
            u32::from(
                (neighbour.gap < 2.0 * agent.settings.radius) & (course.dot(agent.course) > 0.9),
            )
        };
        let is_in_column = self.scratch.neighbours.iter().map(marches_along).sum::<u32>() >= 5;
        let wary = (2.5 * agent.slowness - 0.2).clamp(if is_in_column { 0.4 } else { 0.0 }, 1.0);
        agent.caution = wary.max(agent.caution - time_step / CAUTION_MEMORY);
        agent.lingering = if agent.slowness > 0.3 { agent.lingering + time_step } else { 0.0 };
        // Going to and fro is no headway, but ground that is given up to make room is not held
        // against the agent.
        let gives_way = agent.borrowed_claim > 0;
        let headway = if gives_way { headway.max(0.0) } else { headway };
        agent.stall = (agent.stall + time_step * (1.0 - 8.0 * headway)).clamp(0.0, LONGEST_STALL);
        if gives_way && agent.is_idle() {
            agent.stall = 0.0;
        }
        let blocked = !agent.is_idle()
            && (agent.stall > BLOCKED_AFTER
                || (agent.failed_roundings >= 3 && self.grid.is_some())
                || agent.progress == Progress::Obstructed);
        if blocked && !agent.reported_blocked {
            agent.raise(EventKind::Blocked);
        }
        agent.reported_blocked = blocked || (agent.reported_blocked && agent.stall > 0.0);
    }

    /// Moves in a straight line through the air to its location.
    fn glide(&mut self) {
        if self.jump() {
            return;
        }
        let (agent, time_step) = (&mut *self.agent, self.around.time_step);
        let locomotion = &agent.settings.locomotion;
        let offset = self.mesh.position(agent.location) - agent.position;
        let stride = offset.clamp_length_max(locomotion.max_speed * time_step);
        agent.motion.velocity = offset.normalize_or_zero().xz() * locomotion.max_speed;
        agent.motion.heading = locomotion.turn(agent.motion.heading, offset.xz(), 0.0, time_step);
        // An engine's body is only steered back to the mesh; over a link it is carried.
        if agent.settings.external_body && agent.footing == Footing::Returning {
            return;
        }
        agent.position += stride;
        if stride == offset {
            agent.land(self.mesh, &mut self.scratch.crossed);
        }
    }
}

impl Agent {
    /// Ends a link or a return at its location.
    pub(super) fn land(&mut self, mesh: &NavMesh, crossed: &mut Vec<u32>) {
        if matches!(self.footing, Footing::Link { .. }) {
            self.raise(EventKind::LinkCrossed);
        }
        self.stand_at(mesh, self.location);
        if !self.plan.next_stretch(mesh, self.settings.mask(), crossed) {
            self.forget_plan();
        }
    }
}

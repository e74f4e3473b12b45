//! What agents know of each other during a step: a copy, so that all can move at once.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::agent::{Agent, Arrival, Footing, Order, Progress};
use super::phases::Precedence;
use super::settings::Detail;
use crate::error::{Result, check_not_negative, check_point, check_positive};
use crate::geometry::plan::{Lattice, Point};
use crate::hash::combine;
use crate::navmesh::{Location, NavMesh};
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
    /// An agent that keeps its course whatever others do, as on a link.
    Heedless,
    Idle,
    Moving,
}

/// What a body may say of its agent.
#[derive(Clone, Copy)]
pub(super) enum Flag {
    Awake,
    HasEvents,
    WantsSearch,
    TakesTurns,
    /// It has arrived at its goal.
    AtGoal,
    /// The engine's physics lets nothing into its radius.
    Solid,
    OnLink,
    Chasing,
}

/// It fills one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Body {
    /// Exact, for offsets between bodies far from the origin.
    pub point: Point,
    /// The height of its feet.
    pub elevation: f32,
    pub radius: f32,
    pub height: f32,
    /// How it really moves.
    pub velocity: Vec2,
    /// How it would move if those in its way made room.
    pub intent: Vec2,
    /// That of its path; zero if it has nowhere to go.
    pub direction: Vec2,
    pub goal: Vec2,
    pub layers: u32,
    pub avoided_layers: u32,
    pub kind: Kind,
    pub priority: u8,
    pub precedence: Precedence,
    flags: u8,
}

impl Body {
    #[inline(always)]
    pub fn of_agent(agent: &Agent, lattice: Lattice) -> Self {
        let (settings, velocity) = (&agent.settings, agent.real_velocity());
        // The engine takes it somewhere that it was not asked to go, as it does a player.
        let is_carried = agent.engine_body.is_some()
            && velocity.length() > agent.velocity().length() + 0.3 * settings.locomotion.max_speed;
        let kind = match agent.footing {
            Footing::Off | Footing::Returning => Kind::Absent,
            Footing::Mesh if settings.locked => Kind::Fixed,
            Footing::Link { .. } => Kind::Heedless,
            Footing::Mesh if is_carried => Kind::Heedless,
            Footing::Mesh if agent.stands_by() => Kind::Idle,
            Footing::Mesh => Kind::Moving,
        };
        let is_steered = matches!(kind, Kind::Idle | Kind::Moving);
        let has_ended = matches!(agent.progress, Progress::Arrived | Progress::DeadEnd)
            || matches!(agent.arrival, Arrival::Easing(_));
        let flags = [
            (Flag::Awake, !agent.is_asleep),
            (Flag::HasEvents, agent.events != 0),
            (Flag::WantsSearch, agent.wants_search() && !agent.search.is_queued),
            (Flag::TakesTurns, agent.turn.is_claimed()),
            (Flag::AtGoal, has_ended && !matches!(agent.order, Order::None)),
            (Flag::Chasing, agent.is_chasing()),
            (Flag::Solid, settings.external_body),
            (Flag::OnLink, matches!(agent.footing, Footing::Link { .. })),
        ];
        Self {
            point: match agent.footing {
                Footing::Mesh => agent.location.point,
                _ => lattice.snap(agent.position),
            },
            elevation: agent.position.y,
            radius: settings.radius,
            height: settings.height,
            velocity,
            intent: if is_steered { agent.avoidance.intent } else { velocity },
            direction: match agent.footing {
                _ if is_steered => agent.direction,
                // It may be waiting for the one ahead, and will go on.
                Footing::Link { .. } if !(settings.manual_links || agent.control.is_stopped) => {
                    agent.motion.heading
                }
                _ => velocity.normalize_or_zero(),
            },
            goal: agent.goal.xz(),
            layers: settings.layers,
            avoided_layers: match settings.detail {
                Detail::Minimal => 0,
                _ => settings.avoided_layers,
            },
            kind,
            priority: settings.priority,
            precedence: Precedence::of(agent),
            flags: flags
                .iter()
                .fold(0, |all, &(flag, is_set)| all | u8::from(is_set) << flag as u8),
        }
    }

    fn of_blocker(blocker: &Blocker, lattice: Lattice) -> Self {
        Self {
            point: lattice.snap(blocker.position),
            elevation: blocker.position.y,
            radius: blocker.radius + blocker.keep_out,
            height: blocker.height,
            velocity: blocker.velocity.xz(),
            intent: blocker.velocity.xz(),
            layers: blocker.layers,
            kind: Kind::Fixed,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn has(&self, flag: Flag) -> bool {
        self.flags >> flag as u8 & 1 != 0
    }

    #[inline(always)]
    pub fn avoids(&self, other: &Self) -> bool {
        let rise = other.elevation - self.elevation;
        (self.avoided_layers & other.layers != 0) & (rise < self.height) & (-rise < other.height)
    }

    /// Whether it has arrived at a goal that leaves no room for that of `other`.
    #[inline(always)]
    pub fn has_taken_goal_of(&self, other: &Self) -> bool {
        let reach = self.radius.max(other.radius);
        self.has(Flag::AtGoal) && self.goal.distance_squared(other.goal) < reach * reach
    }

    /// Whether it chases the body whose centre is at `centre`.
    #[inline(always)]
    pub fn is_after(&self, other: &Self, centre: Vec2) -> bool {
        self.has(Flag::Chasing) && self.goal.distance_squared(centre) < other.radius * other.radius
    }

    /// Whether paths have to go round it.
    #[inline(always)]
    pub fn is_still_blocker(&self) -> bool {
        self.kind == Kind::Fixed
            && self.velocity.length_squared() < 0.01 * self.radius * self.radius
    }

    /// Where a goal for `agent` goes if this body covers it: to the rim to which avoidance would
    /// push the agent, so that it can stand there.
    pub fn clear_location(
        &self,
        mesh: &NavMesh,
        goal: Location,
        agent: &Self,
        mask: u32,
    ) -> Option<Location> {
        let offset = (goal.point - self.point).as_vec2() * mesh.step();
        let depth = self.radius + agent.radius - offset.length();
        let towards_agent = (agent.point - self.point).as_vec2().normalize_or(Vec2::X);
        let way_out = offset.normalize_or(towards_agent) * (depth / mesh.step());
        let covers = depth > 4.0 * mesh.step()
            && Self { elevation: mesh.height(goal), ..*agent }.avoids(self);
        let target = Point::nearest(goal.point.as_dvec2() + way_out.as_dvec2());
        covers.then(|| mesh.slide(goal, target, mask, |_| {}))
    }

    /// Metres, where a lattice step has `step` of them.
    #[inline(always)]
    pub fn centre(&self, step: f32) -> Vec2 {
        self.point.as_vec2() * step
    }
}

/// Agents by slot, then blockers.
#[derive(Default)]
pub(super) struct Bodies {
    pub all: Vec<Body>,
    pub grid: NeighbourGrid,
    /// A hash of where the still blockers stand, which is zero only if there are none.
    pub still_blockers: u64,
    pub has_sleepers: bool,
    pub wants_searches: bool,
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

    /// Adds the blockers to the agents' bodies, and sorts all into the grid.
    pub fn index(&mut self, blockers: &Slots<Blocker>, lattice: Lattice) {
        let agent_slots = self.all.len();
        self.all.extend(blockers.iter().map(|(_, blocker)| Body::of_blocker(blocker, lattice)));
        // The geometric mean, from the floats' bits: it follows the many, not the few giants.
        let (mut count, mut sum) = (0, 0);
        (self.still_blockers, self.has_sleepers, self.wants_searches) = (0, false, false);
        for (index, body) in self.all.iter().enumerate() {
            self.wants_searches |= body.has(Flag::WantsSearch);
            self.has_sleepers |= (body.kind == Kind::Idle) & !body.has(Flag::Awake);
            if index < agent_slots && body.radius > 0.0 {
                (count, sum) = (count + 1, sum + u64::from(body.radius.to_bits()));
            }
            if body.is_still_blocker() {
                let words = [body.point.x as u32, body.point.z as u32, body.radius.to_bits()];
                self.still_blockers = combine(self.still_blockers, words) | 1;
            }
        }
        let usual_radius = sum.checked_div(count).map_or(1.0, |bits| f32::from_bits(bits as u32));
        let disc =
            |body: &Body| Disc { centre: body.centre(lattice.step as f32), radius: body.radius };
        let present = (0..).zip(&self.all).filter(|(_, body)| body.kind != Kind::Absent);
        self.grid.rebuild(
            present.map(|(index, body)| (index, disc(body))),
            |index| disc(&self.all[index as usize]),
            8.0 * usual_radius,
        );
    }
}

//! Lets one direction at a time through a passage: a link, or a run of gaps that are one lane wide.
//!
//! An agent asks for all gaps of its passage at once, shortly before it gets there, so nobody holds
//! one end while another holds the other. Only the agents keep any state.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::survey::{Crossing, Survey, width_for_two};
use super::turnstile::Claim;
use crate::crowd::agent::Agent;
use crate::crowd::phases::{Neighbour, Precedence};
use crate::crowd::preferred::Preference;
use crate::crowd::step::Situation;
use crate::crowd::tuning::TUNING;
use crate::geometry::plan::Point;
use crate::navmesh::RayEnd;
use crate::stored::{require, stored};

/// Gaps of one passage that an agent claims: the first ones, and the last.
const MAX_CLAIMS: usize = 3;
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
    /// The first `count` are in use.
    claims: [Claim; MAX_CLAIMS],
    count: u8,
    entry: Point,
    exit: Point,
    /// The direction in which it goes in.
    forward: Vec2,
    /// Seconds for which it has waited while the other direction passed.
    pub(super) waited: f32,
}

impl Turn {
    #[inline(always)]
    pub fn is_claimed(&self) -> bool {
        matches!(self.stage, Stage::Asking | Stage::Waiting | Stage::Passing)
    }

    pub(super) fn claims(&self) -> &[Claim] {
        &self.claims[..usize::from(self.count)]
    }

    /// Past the limit, it takes the place of the last.
    pub(super) fn claim(&mut self, claim: Claim) {
        self.count = (self.count + 1).min(MAX_CLAIMS as u8);
        self.claims[usize::from(self.count) - 1] = claim;
    }

    /// For an agent that goes onto a link.
    pub fn enter_link(&mut self) {
        if self.stage != Stage::None {
            self.stage = Stage::Passing;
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

    /// Takes the first passage of a survey. `link` has the start and the end of the next link.
    pub(super) fn plan(&mut self, survey: &Survey, link: Option<[Vec3; 2]>, here: &Situation) {
        let (mesh, radius) = (here.mesh, here.body.radius);
        let mut next = Self { stage: Stage::Approaching, ..Self::default() };
        let mut last: Option<&Crossing> = None;
        for crossing in survey.crossings.iter().filter(|own| own.is_one_lane(here.body)) {
            let middle =
                Point::nearest(crossing.left.as_dvec2().midpoint(crossing.right.as_dvec2()));
            let forward = (crossing.right - crossing.left).as_vec2().perp().normalize_or_zero();
            match last {
                None => (next.entry, next.forward) = (middle, forward),
                Some(last) if has_passing_place(survey, [last, crossing], radius, here) => break,
                Some(_) => {}
            }
            let place = mesh
                .layout
                .lattice
                .place(middle, mesh.height(mesh.location_of(crossing.corner.vertex)));
            let claim = Claim { middle: place, forward: forward.extend(0.0).xzy() };
            if next.claims().last().is_none_or(|own| own.agreement(&claim, 0.25 * radius) <= 0.0) {
                next.claim(claim);
            }
            (next.exit, last) = (middle, Some(crossing));
        }
        if let (0, Some((entry, [start, end]))) = (next.count, survey.link_start.zip(link)) {
            next.claim(Claim {
                middle: start.midpoint(end),
                forward: (end - start).normalize_or_zero(),
            });
            let is_known = self.entry == entry && self.stage != Stage::None;
            next.forward =
                if is_known { self.forward } else { here.offset_to(entry).normalize_or_zero() };
            (next.entry, next.exit) = (entry, entry);
        }
        let is_held =
            |claim: &Claim| self.claims().iter().any(|own| own.agreement(claim, radius) > 0.0);
        if next.claims().iter().any(is_held) {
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
    let across = direction.perp() * (4.0 * radius / mesh.step());
    let room = |across: Vec2| {
        let target = Point::nearest(at.point.as_dvec2() + across.as_dvec2());
        match mesh.walk_ray(at, target, u32::MAX, |_| {}) {
            RayEnd::Reached(_) => 4.0 * radius,
            RayEnd::Blocked(exit) => {
                mesh.touch(at.point, target, exit, u32::MAX).0.point.distance(at.point)
                    * mesh.step()
            }
        }
    };
    room(across) + room(-across) >= width_for_two(here.body)
}

impl Agent {
    /// Asks for its passage in time, and waits beside the entry if it is refused.
    #[inline(always)]
    pub(super) fn await_turn(
        &mut self,
        preference: &mut Preference,
        neighbours: &[Neighbour],
        here: &Situation,
    ) {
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
                // All have the same place, so it stops behind whoever is nearer to that.
                let is_ahead = |own: &&Neighbour| {
                    here.body_of(own).precedence == Precedence::Waiting
                        && own.offset.distance(direction * distance) < distance
                };
                let gaps = neighbours.iter().filter(is_ahead).map(|own| own.gap - 0.5 * radius);
                let room = gaps.fold(distance - radius, f32::min);
                let speed = locomotion.stopping_speed(room.max(0.0), here.time_step);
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

stored! {
    struct Turn { 1 stage, 2 claims, 3 count, 4 entry, 5 exit, 6 forward, 7 waited }
    check |own| require(usize::from(own.count) <= MAX_CLAIMS, "an agent claims too many gaps")
}
stored! { enum Stage { 0 None, 1 Approaching, 2 Asking, 3 Waiting, 4 Passing, 5 Leaving } }

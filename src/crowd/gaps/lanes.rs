//! Keeps an agent to its part of the next busy gap: all of it if everyone goes one way, and the
//! right side if others come the other way.

use glam::Vec2;

use super::corners::CornerOffset;
use super::reroute::Request;
use super::streams::turn_for_stream;
use super::survey::{Crossing, Survey};
use crate::crowd::agent::Agent;
use crate::crowd::preferred::Preference;
use crate::crowd::step::Situation;
use crate::crowd::tuning::TUNING;
use crate::geometry::plan::Point;
use crate::navmesh::RayEnd;
use crate::steering::half_planes::HalfPlane;
use crate::stored::stored;

/// Radii along a path within which gaps are one place, of which the tightest counts.
const ONE_PLACE: f32 = 10.0;
/// Diameters across which two streams fill a gap however thin they are.
const NARROW: f32 = 2.5;
/// The cosine of the sharpest turn that an agent makes to get into its lane.
const SHARPEST_TURN: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lane {
    part: Part,
    corner: Option<CornerOffset>,
    /// The turn from its path that leads there, as a cosine and a sine.
    turn: Option<Vec2>,
    /// Surveys until it may look for another way again.
    pub reroute_delay: u8,
}

/// The part of a gap that an agent uses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Part {
    /// Its path is new, and has not been surveyed.
    #[default]
    Unknown,
    /// No gap ahead is busy.
    Any,
    /// It goes through between these points. Where walls bound the gap, it queues to do so.
    Between { right: Point, left: Point, is_two_way: bool, is_closed: bool },
}

impl Lane {
    /// Whether it queues for a gap.
    #[inline(always)]
    pub fn is_queue(&self) -> bool {
        matches!(self.part, Part::Between { is_closed: true, .. })
    }

    pub fn outdate(&mut self) {
        (self.part, self.corner, self.turn) = (Part::Unknown, None, None);
    }

    #[inline(always)]
    pub(super) fn is_outdated(&self, here: &Situation) -> bool {
        match self.part {
            Part::Unknown => true,
            Part::Any => false,
            Part::Between { right, left, .. } => (left - right).cross(here.body.point - right) < 0,
        }
    }
}

/// The size and speed of those who use a gap, which an agent takes to be its own.
#[derive(Clone, Copy)]
struct Users {
    radius: f32,
    speed: f32,
}

impl Users {
    /// The share of a gap's capacity that is asked of it.
    fn load(self, crossing: &Crossing) -> f32 {
        let users = f32::from(crossing.along.users) + f32::from(crossing.against.users);
        users / (TUNING.survey_in_traffic * crossing.capacity(self.radius, self.speed))
    }

    /// Metres across that so many need.
    fn width_for(self, users: u16) -> f32 {
        let lane_flow = TUNING.lane_flow * self.speed / (2.0 * self.radius);
        f32::from(users) / (TUNING.survey_in_traffic * lane_flow)
            * TUNING.lane_spacing
            * self.radius
    }

    /// For the corner at which a path bends next, if that is near and too busy for one file.
    fn offset_at_next_corner(
        self,
        crossings: &[Crossing],
        here: &Situation,
    ) -> Option<CornerOffset> {
        let crossing = crossings.iter().find(|own| {
            let to_corner = here.offset_to(own.corner.point);
            own.offset.distance(to_corner) < 0.1 * self.radius && is_in_front(own, here)
        })?;
        let file = TUNING.lane_spacing * self.radius;
        let widest =
            (self.width_for(crossing.along.users) - file).min(TUNING.corner_share * crossing.width);
        let is_near = crossing.distance < 2.0 * widest + 2.0 * TUNING.survey_interval * self.speed;
        let side = if crossing.way() == 0 { 1.0 } else { -1.0 };
        (is_near && widest > file * TUNING.corner_least && crossing.against.users == 0)
            .then(|| CornerOffset::measure(crossing.corner.point, side, widest, here))?
    }

    /// The metres from the right end of a gap between which an agent should go through, if it
    /// matters.
    fn part_of(self, crossing: &Crossing) -> Option<[f32; 2]> {
        let Crossing { width, along, against, is_closed, .. } = *crossing;
        let is_busy = is_closed && self.load(crossing) > TUNING.busy;
        let (own, other) = (self.width_for(along.users.max(1)), self.width_for(against.users));
        let apart = 0.5 * TUNING.lane_spacing * self.radius;
        if against.users == 0 {
            return is_busy.then_some([0.0, width]);
        }
        if is_closed && (width < NARROW * 2.0 * self.radius || own + other > 0.5 * width) {
            let border = (width * own / (own + other)).max(apart).min(width - apart);
            return Some([0.0, (border - apart).max(0.0)]);
        }
        // Both streams would touch the corner, so the one that has it on its left keeps off.
        let has_corner_on_left = crossing.way() == 0;
        (has_corner_on_left && other > 0.5 * self.radius)
            .then(|| [0.0, (width - other - apart).max(0.0)])
    }
}

impl Agent {
    /// Takes its lane from a survey. With `is_counted`, it also counts itself at the gaps, and asks
    /// for another way if the queue is long.
    pub(super) fn choose_lane(&mut self, is_counted: bool, here: &Situation, survey: &mut Survey) {
        let users =
            Users { radius: self.settings.radius, speed: self.settings.locomotion.max_speed };
        let mut chosen: Option<(Crossing, [f32; 2])> = None;
        let mut end_of_place = f32::INFINITY;
        for crossing in survey.crossings.iter().filter(|own| is_in_front(own, here)) {
            if crossing.distance > end_of_place {
                break;
            }
            // Of two that are about as tight, such as the ends of a doorway, the first counts.
            let is_tighter = |own: &(Crossing, _)| crossing.width < 0.8 * own.0.width;
            if let Some(part) =
                users.part_of(crossing).filter(|_| chosen.as_ref().is_none_or(is_tighter))
            {
                end_of_place = end_of_place.min(crossing.distance + ONE_PLACE * users.radius);
                chosen = Some((*crossing, part));
            }
        }
        self.lane.turn = self.lane.corner.and(self.lane.turn);
        self.lane.part = chosen.map_or(Part::Any, |(crossing, part)| {
            let ends = [crossing.right, crossing.left].map(Point::as_dvec2);
            // A lane with no width still needs a direction.
            let least = 0.05 * users.radius.min(crossing.width);
            let place = |metres: f32| {
                Point::nearest(ends[0].lerp(ends[1], f64::from(metres / crossing.width)))
            };
            let [right, left] = [part[0], part[1].max(least)].map(place);
            let (is_two_way, is_closed) = (crossing.against.users > 0, crossing.is_closed);
            if right == left {
                Part::Any
            } else {
                Part::Between { right, left, is_two_way, is_closed }
            }
        });
        if self.lane.corner.is_none() && self.neighbours.are_many() {
            self.lane.corner = users.offset_at_next_corner(&survey.crossings, here);
        }
        if !is_counted {
            return;
        }
        let bottleneck = chosen.map(|own| own.0).filter(|crossing| crossing.is_closed);
        let is_held_up = self.headway.delay > 0.5 || self.turn.stage == super::Stage::Waiting;
        survey.count(bottleneck.filter(|_| is_held_up).map(|crossing| crossing.corner));
        self.lane.reroute_delay = self.lane.reroute_delay.saturating_sub(1);
        if let Some(bottleneck) =
            bottleneck.filter(|_| self.settings.reroutes && self.lane.reroute_delay == 0)
        {
            let request =
                Request::new(here.slot, &bottleneck, &survey.crossings, users.radius, users.speed);
            survey.reroutes.extend(request);
        }
    }

    /// Turns it towards its lane, and tells avoidance which turns stay within that.
    #[inline(always)]
    pub(super) fn keep_lane(&mut self, preference: &mut Preference, here: &Situation) {
        if let Some(corner) = self.lane.corner.filter(|_| here.looks) {
            self.lane.turn =
                corner.turn(here.offset_to(corner.corner), preference.direction).filter(|&turn| {
                    let reach = TUNING.corner_probe * self.settings.radius;
                    self.has_clear_way(turn.rotate(preference.direction) * reach, here)
                });
            self.lane.corner = self.lane.turn.and(self.lane.corner);
        }
        let Part::Between { right, left, is_two_way, is_closed } = self.lane.part else {
            let is_due = here.around.surveys.is_due(here.slot)
                || (here.looks_far && self.lane.turn.is_some());
            if is_due && self.lane.corner.is_none() {
                let (mask, speed) = (self.settings.mask(), self.settings.locomotion.max_speed);
                self.lane.turn = self
                    .neighbours
                    .are_many()
                    .then(|| {
                        turn_for_stream(
                            self.location,
                            mask,
                            preference.direction,
                            preference.room,
                            speed,
                            here,
                        )
                    })
                    .flatten();
            }
            return self.apply_turn(preference);
        };
        let ends = [right, left].map(|end| here.offset_to(end));
        if here.looks && is_two_way {
            self.lane.turn = self.turn_into_lane(ends, is_closed, preference.direction, here);
        }
        self.apply_turn(preference);
        if is_two_way && is_closed && self.headway.waited < TUNING.standoff {
            let normal = (ends[0] - ends[1]).normalize_or_zero();
            let least = (ends[1].dot(normal) / TUNING.border_time).min(0.0);
            preference.border = Some(HalfPlane { normal, least });
        }
        if here.looks && is_closed {
            let sines = ends.map(|end| preference.direction.perp_dot(end.normalize_or_zero()));
            preference.opening = Some([sines[0].min(0.0), sines[1].max(0.0)]);
        }
    }

    #[inline(always)]
    fn apply_turn(&mut self, preference: &mut Preference) {
        if let Some(turn) = self.lane.turn {
            preference.direction = turn.rotate(preference.direction);
            self.avoidance.is_deflected = true;
        }
    }

    fn turn_into_lane(
        &self,
        ends: [Vec2; 2],
        is_closed: bool,
        direction: Vec2,
        here: &Situation,
    ) -> Option<Vec2> {
        let lead = TUNING.lane_change * self.settings.radius;
        let aim = aim_for_lane(ends, is_closed, direction, lead)?;
        let turn = Vec2::new(direction.dot(aim), direction.perp_dot(aim)).try_normalize()?;
        let sharpest = Vec2::new(SHARPEST_TURN, -(1.0 - SHARPEST_TURN * SHARPEST_TURN).sqrt());
        let turn = if turn.x < SHARPEST_TURN { sharpest } else { turn };
        let leg = direction * aim.length().min(lead) * 0.9;
        let turns = [turn, (turn + Vec2::X).normalize()];
        turns.into_iter().find(|turn| self.has_clear_way(turn.rotate(leg), here))
    }

    fn has_clear_way(&self, leg: Vec2, here: &Situation) -> bool {
        let end =
            here.mesh.walk_ray(self.location, here.point_at(leg), self.settings.mask(), |_| {});
        matches!(end, RayEnd::Reached(_))
    }
}

/// Whether the agent is before a gap, and its path leads there with no great bend.
fn is_in_front(crossing: &Crossing, here: &Situation) -> bool {
    (crossing.left - crossing.right).cross(here.body.point - crossing.right) > 0
        && crossing.distance <= 1.15 * crossing.offset.length() + here.body.radius
}

/// The offset at which to aim, if `direction` leads to the left of a lane. `ends` are the offsets to
/// the lane's right and left. In a corridor, an agent gets over within `lead` metres.
fn aim_for_lane(
    [right, left]: [Vec2; 2],
    is_closed: bool,
    direction: Vec2,
    lead: f32,
) -> Option<Vec2> {
    let across = (left - right).try_normalize()?;
    let forward = -across.perp();
    let (depth, is_on_wrong_side) = (left.dot(forward), left.dot(across) < 0.0);
    if is_closed && is_on_wrong_side && depth > lead && direction.dot(forward) > 0.8 {
        let aim = left - forward * (depth - lead.max(-1.5 * left.dot(across)).min(depth));
        return (direction.perp_dot(aim) < 0.0).then_some(aim);
    }
    (depth > 0.0 && direction.perp_dot(left) < 0.0).then_some(left)
}

stored! { struct Lane { 1 part, 2 turn, 3 reroute_delay, 4 corner } }
stored! { enum Part { 0 Unknown, 1 Any, 2 Between { 1 right, 2 left, 3 is_two_way, 4 is_closed } } }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_agent_aims_at_its_lane_only_if_it_heads_for_the_other() {
        let lane = |depth: f32, left: f32| [Vec2::new(depth, left - 2.0), Vec2::new(depth, left)];
        assert_eq!(aim_for_lane(lane(3.0, 1.0), true, Vec2::X, 4.0), None);
        assert_eq!(aim_for_lane(lane(3.0, -1.0), true, Vec2::X, 4.0), Some(Vec2::new(3.0, -1.0)));
        // In a long corridor it gets over at once, and not by the far end.
        assert_eq!(aim_for_lane(lane(40.0, -1.0), true, Vec2::X, 4.0), Some(Vec2::new(4.0, -1.0)));
    }
}

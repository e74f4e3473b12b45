//! Finds the gaps that an agent's path goes through next.

use glam::Vec2;

use super::reroute::Request;
use super::traffic::{Corner, Gap, Note, Tally};
use super::turns::Stage;
use crate::crowd::agent::Agent;
use crate::crowd::bodies::{Body, Flag};
use crate::crowd::step::Situation;
use crate::crowd::tuning::TUNING;
use crate::geometry::plan::{Point, offset_to_segment, side};
use crate::navmesh::{Edge, Flood, NONE};

/// The most bends and edges of a path that a survey takes in.
const MAX_BENDS: usize = 16;
const MAX_EDGES: usize = 64;
/// With fewer corners than this on its way, a survey in traffic goes this many times as far, so
/// that it finds the other end of a long corridor.
const FEW_CORNERS: usize = 8;
const FURTHER: f32 = 2.5;

/// Where a path goes through a gap. Lengths are in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub corner: Corner,
    /// The gap's ends, as seen along the path.
    pub right: Point,
    pub left: Point,
    pub width: f32,
    pub is_closed: bool,
    /// The path's length up to it, and the offset from the agent to where it goes through.
    pub distance: f32,
    pub offset: Vec2,
    /// Those who go the agent's way, and those who come the other.
    pub along: Tally,
    pub against: Tally,
    /// The index of its record, or [`NONE`].
    pub(super) record: u32,
}

impl Crossing {
    /// As in [`Note::Seen`].
    pub fn way(&self) -> u8 {
        u8::from(self.corner.point != self.left)
    }

    /// Whether two such bodies cannot pass each other in it.
    pub(super) fn is_one_lane(&self, body: &Body) -> bool {
        self.is_closed && self.width < width_for_two(body)
    }

    /// Agents a second that it lets through, of this size and speed.
    pub fn capacity(&self, radius: f32, speed: f32) -> f32 {
        capacity(self.width, radius, speed)
    }
}

/// Metres that the centres of two such bodies need across a gap to pass. Solid ones do not give.
pub(super) fn width_for_two(body: &Body) -> f32 {
    2.0 * body.radius * if body.has(Flag::Solid) { TUNING.core.recip() } else { TUNING.one_lane }
}

pub(super) fn capacity(width: f32, radius: f32, speed: f32) -> f32 {
    (1.0 + width / (2.0 * radius)) * TUNING.lane_flow * speed / (2.0 * radius)
}

/// The last survey of one thread, and what all of its surveys in a step leave for the crowd.
pub(crate) struct Survey {
    /// In order along the path.
    pub crossings: Vec<Crossing>,
    /// The agent's place and the bends ahead, each with the metres up to it.
    points: Vec<(Point, f32)>,
    /// The start of the link at which the path that was surveyed ends.
    pub link_start: Option<Point>,
    edges: Vec<u32>,
    pub notes: Vec<Note>,
    pub reroutes: Vec<Request>,
}

impl Default for Survey {
    fn default() -> Self {
        Self {
            crossings: Vec::with_capacity(4 * MAX_EDGES),
            points: Vec::with_capacity(MAX_BENDS + 1),
            link_start: None,
            edges: Vec::with_capacity(4 * MAX_EDGES),
            notes: Vec::with_capacity(4096),
            reroutes: Vec::with_capacity(256),
        }
    }
}

impl Survey {
    /// With `is_counted`, it is the agent's survey of this round.
    pub(super) fn run(
        &mut self,
        agent: &Agent,
        is_counted: bool,
        here: &Situation,
        flood: &mut Flood,
    ) {
        let (mesh, speed) = (here.mesh, agent.settings.locomotion.max_speed);
        let (near, far) = match agent.neighbours.are_many() {
            true => (TUNING.survey_in_traffic * speed, FURTHER * TUNING.survey_in_traffic * speed),
            false => (TUNING.survey_alone * speed, FURTHER * TUNING.survey_alone * speed),
        };
        self.trace(agent, far, here);
        self.crossings.clear();
        let (mut last, mut corners) = ([None; 2], 0);
        self.look_at_jambs(agent.location.polygon, is_counted, agent, here, flood);
        for index in 0..self.edges.len().min(MAX_EDGES) {
            let edge = mesh.edge(self.edges[index]);
            let distance = offset_to_segment(edge.start, edge.end, here.body.point).length() as f32;
            let reach = if corners < FEW_CORNERS { far } else { near };
            // Those who come the other way claim the far end of a passage, however long it is.
            if distance * mesh.step() > reach
                && agent.turn.stage != Stage::Passing
                && !self.crossings.iter().any(|own| own.is_one_lane(here.body))
            {
                break;
            }
            // Edges that follow each other often share an end.
            let ends: [&Edge; 2] = [edge, mesh.edge(edge.twin)];
            for (last, corner) in last.iter_mut().zip(ends.map(Corner::at_start_of)) {
                if let Some(corner) = corner.filter(|&corner| *last != Some(corner)) {
                    (*last, corners) = (Some(corner), corners + 1);
                    self.look_at(corner, is_counted, agent, here, flood);
                }
            }
            self.look_at_jambs(edge.across, is_counted, agent, here, flood);
        }
        self.crossings.sort_unstable_by(|a, b| {
            a.distance.total_cmp(&b.distance).then(a.corner.cmp(&b.corner))
        });
        self.crossings.dedup_by_key(|crossing| crossing.corner);
    }

    /// One polygon can reach through a narrow gap, whose corners then end no edge that the path
    /// crosses. So this takes those of its corners that the path passes closely.
    fn look_at_jambs(
        &mut self,
        polygon: u32,
        is_counted: bool,
        agent: &Agent,
        here: &Situation,
        flood: &mut Flood,
    ) {
        let reach = f64::from(width_for_two(here.body) / here.mesh.step());
        for corner in here.mesh.edges_of(polygon).iter().filter_map(Corner::at_start_of) {
            let is_close = |leg: &[(Point, f32)]| {
                leg[0].0 != leg[1].0
                    && offset_to_segment(leg[0].0, leg[1].0, corner.point).length_squared()
                        < reach * reach
            };
            if self.points.windows(2).any(is_close)
                && self.crossings.iter().all(|own| own.corner != corner)
            {
                self.look_at(corner, is_counted, agent, here, flood);
            }
        }
    }

    /// Lists the bends and the edges of the next `reach` metres of the agent's path.
    fn trace(&mut self, agent: &Agent, reach: f32, here: &Situation) {
        let (mesh, plan) = (here.mesh, &agent.plan);
        let (mut from, mut length) = (agent.location.point, 0.0);
        self.points.clear();
        self.points.push((from, 0.0));
        for at in plan.points_before_link(mesh, agent.location).take(MAX_BENDS) {
            length += std::mem::replace(&mut from, at.point).distance(at.point) * mesh.step();
            self.points.push((from, length));
            // Two more show on which side it passes the far end of a long corridor.
            if self.points.iter().rev().nth(2).is_some_and(|point| point.1 > reach) {
                break;
            }
        }
        let is_at_link = length <= reach && plan.has_links() && from == plan.end_of_walk().point;
        self.link_start = is_at_link.then_some(from);
        self.edges.clear();
        self.edges.extend(plan.edges().take(MAX_EDGES));
        let mut from = plan.end;
        for waypoint in plan.later_stretches().take(MAX_BENDS) {
            let is_near = here.offset_to(from.point).length() < reach;
            if self.edges.len() >= MAX_EDGES || !is_near {
                break;
            }
            let room = 4 * MAX_EDGES;
            mesh.walk_ray(from, waypoint.at.point, agent.settings.mask(), |edge| {
                self.edges.extend((self.edges.len() < room).then_some(edge));
            });
            from = waypoint.at;
        }
    }

    fn look_at(
        &mut self,
        corner: Corner,
        is_counted: bool,
        agent: &Agent,
        here: &Situation,
        flood: &mut Flood,
    ) {
        let (mesh, (index, record)) = (here.mesh, here.around.traffic.find(corner));
        let gap = record.filter(|record| record.is_trusted()).map(|record| record.gap);
        let gap = gap.unwrap_or_else(|| {
            let reach = TUNING.widest_gap * agent.settings.radius / mesh.step();
            let (across, is_closed) =
                mesh.gap_at(corner.vertex, reach, agent.settings.mask(), flood);
            let gap = Gap { corner, across, is_closed };
            self.notes.push(Note::Measured(gap));
            gap
        });
        let Some((distance, point, has_corner_on_left)) = crossing(&self.points, gap) else {
            self.notes.extend((is_counted && index != NONE).then_some(Note::Seen(index, None)));
            return;
        };
        let tallies = record.map(|record| record.tallies()).unwrap_or_default();
        let (left, right, [along, against]) = match has_corner_on_left {
            true => (corner.point, gap.across, tallies),
            false => (gap.across, corner.point, [tallies[1], tallies[0]]),
        };
        self.crossings.push(Crossing {
            corner,
            right,
            left,
            width: left.distance(right) * mesh.step(),
            is_closed: gap.is_closed,
            distance,
            offset: here.offset_to(point),
            along,
            against,
            record: index,
        });
    }

    /// Counts the agent at each gap, and as queued at the one whose corner is `queued_at`.
    pub(super) fn count(&mut self, queued_at: Option<Corner>) {
        let known = self.crossings.iter().filter(|crossing| crossing.record != NONE);
        self.notes.extend(known.map(|crossing| {
            Note::Seen(crossing.record, Some((crossing.way(), Some(crossing.corner) == queued_at)))
        }));
    }

    /// The point of the path that is `distance` metres along it, and the direction there.
    pub(super) fn point_at(&self, distance: f32) -> Option<(Point, Vec2)> {
        let leg = self.points.windows(2).find(|leg| leg[1].1 > distance)?;
        let ((from, start), (to, end)) = (leg[0], leg[1]);
        let point =
            from.as_dvec2().lerp(to.as_dvec2(), f64::from((distance - start) / (end - start)));
        Some((Point::nearest(point), (to - from).as_vec2().normalize_or_zero()))
    }
}

/// Where a path first goes through a gap: the metres up to there, the point, and whether the corner
/// is on its left. A path that bends round the corner goes through.
pub(super) fn crossing(points: &[(Point, f32)], gap: Gap) -> Option<(f32, Point, bool)> {
    let (corner, across) = (gap.corner.point, gap.across);
    points.windows(2).find_map(|leg| {
        let ((from, start), (to, end)) = (leg[0], leg[1]);
        let sides = [from, to].map(|point| side(corner, across, point));
        if (sides[0] < 0) == (sides[1] < 0) {
            return None;
        }
        let share = sides[0] as f64 / (sides[0] as f64 - sides[1] as f64);
        let point = from.as_dvec2().lerp(to.as_dvec2(), share);
        let span = (across - corner).as_dvec2();
        let along = (point - corner.as_dvec2()).dot(span) / span.length_squared();
        let distance = start + (end - start) * share as f32;
        (-0.01..=1.01).contains(&along).then(|| (distance, Point::nearest(point), sides[0] < 0))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_goes_through_a_gap_that_it_crosses_or_whose_corner_it_rounds() {
        let corner = Corner { point: Point::new(0, 0), vertex: 0 };
        let gap = Gap { corner, across: Point::new(0, -100), is_closed: true };
        let through = |points: &[(i32, i32)]| {
            let points: Vec<_> = (0_u8..)
                .zip(points)
                .map(|(index, &(x, z))| (Point::new(x, z), f32::from(index)))
                .collect();
            crossing(&points, gap)
                .map(|(distance, _, has_corner_on_left)| (distance, has_corner_on_left))
        };
        assert_eq!(through(&[(-50, -50), (50, -50)]), Some((0.5, true)));
        assert_eq!(through(&[(50, -50), (-50, -50)]), Some((0.5, false)));
        assert_eq!(through(&[(-50, 20), (0, 0), (50, 20)]), Some((1.0, true)));
        assert_eq!(through(&[(50, 20), (0, 0), (-50, 20)]), Some((1.0, false)));
        assert_eq!(through(&[(-50, -150), (50, -150)]), None);
    }
}

//! Looks for a way that is quicker than a queue: A* over the edges of the mesh, in which each queue
//! costs the time that it takes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::survey::{Crossing, capacity, crossing};
use super::traffic::{Corner, Tally, Traffic};
use crate::crowd::agent::{Agent, Footing, Progress};
use crate::crowd::agents::Agents;
use crate::crowd::clearance::Pathfinders;
use crate::crowd::report::StepStatistics;
use crate::crowd::tuning::TUNING;
use crate::geometry::plan::Point;
use crate::navmesh::{Edge, NONE, NavMesh};
use crate::stored::stored;

/// Expansions that a step may spend: this many, and one more for so many agents.
const BASE_BUDGET: i32 = 128;
const AGENTS_PER_EXPANSION: usize = 4;
/// Expansions after which a search gives up. Later steps pay for what it takes beyond a budget.
const MAX_EXPANSIONS: u32 = 2000;
/// Radii from an agent's bottleneck within which a queue is its own.
const OWN_QUEUE: f32 = 10.0;

/// An agent's wish for another way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    slot: u32,
    /// The gap for which it queues, and metres from there within which a queue is the same.
    corner: Point,
    reach: f32,
    /// The seconds that it expects to wait, and the share of the queue that is ahead of it.
    wait: f32,
    share: f32,
}

impl Request {
    /// `None` if the wait is too short to matter.
    pub(super) fn new(
        slot: u32,
        bottleneck: &Crossing,
        all: &[Crossing],
        radius: f32,
        speed: f32,
    ) -> Option<Self> {
        let reach = OWN_QUEUE * radius;
        let same_place =
            all.iter().filter(|own| (own.distance - bottleneck.distance).abs() < reach);
        let (own, all) = same_place.fold((0.0, 0.0), |(own, all), crossing| {
            let [along, against] =
                [crossing.along, crossing.against].map(|tally| f32::from(tally.queued));
            (own + along, all + along + against)
        });
        // A queue fans out from its gap, with about a square of ground for each in it.
        let radii = bottleneck.distance / radius;
        let ahead = radii * (0.75 * radii + bottleneck.width / radius + 2.0) / 4.0;
        let share = if own > ahead { ahead / own } else { 1.0 };
        let wait = share * all / bottleneck.capacity(radius, speed);
        let (corner, reach) = (bottleneck.corner.point, reach + bottleneck.width);
        (wait > TUNING.reroute_wait).then_some(Self { slot, corner, reach, wait, share })
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// The edge by which it enters its polygon, and the point on that.
    edge: u32,
    point: Point,
    /// Metres of ground at a cost of 1.
    cost: f32,
    parent: u32,
    joins_own_queue: bool,
}

#[derive(Default)]
pub(crate) struct Rerouter {
    /// Expansions that may still be spent; below zero after a long search.
    credit: i32,
    requests: Vec<Request>,
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// By edge, whether it has been expanded. All false between searches.
    is_closed: Vec<bool>,
    edges: Vec<u32>,
}

impl Rerouter {
    /// Serves the longest waits first. The others ask again after their next survey.
    pub(in crate::crowd) fn run(
        &mut self,
        requests: impl Iterator<Item = Request>,
        agents: &mut Agents,
        (pathfinders, traffic): (Pathfinders, &Traffic),
        statistics: &mut StepStatistics,
    ) {
        let budget = BASE_BUDGET + (agents.len() / AGENTS_PER_EXPANSION) as i32;
        self.credit = self.credit.saturating_add(budget).min(budget);
        self.requests.clear();
        self.requests.reserve(agents.len() / 8);
        self.requests.extend(requests);
        self.requests.sort_unstable_by(|a, b| a.wait.total_cmp(&b.wait).then(b.slot.cmp(&a.slot)));
        while self.credit > 0
            && let Some(request) = self.requests.pop()
            && let Some(agent) = agents.in_slot_mut(request.slot)
        {
            let is_walking = agent.footing == Footing::Mesh && agent.progress == Progress::Complete;
            // Its path may lead round blockers, of which this search knows nothing.
            if !is_walking || agent.member.is_some() || agent.plan.avoids_blockers {
                continue;
            }
            let mesh = pathfinders.of(&agent.settings).mesh();
            let (expansions, is_found) = self.search(agent, mesh, traffic, request);
            if is_found {
                agent.plan.replace_walk(mesh, &self.edges);
                agent.lane.outdate();
            }
            let delay = if is_found { TUNING.reroute_commitment } else { TUNING.reroute_interval };
            agent.lane.reroute_delay =
                (delay.max(0.25 * request.wait) / TUNING.survey_interval) as u8;
            self.credit -= expansions as i32;
            statistics.searches += 1;
            statistics.expansions += u64::from(expansions);
        }
    }

    /// Returns the expansions, and whether the quickest way avoids the agent's queue. Its edges are
    /// then in `self.edges`.
    fn search(
        &mut self,
        agent: &Agent,
        mesh: &NavMesh,
        traffic: &Traffic,
        request: Request,
    ) -> (u32, bool) {
        let (filter, goal) = (&agent.settings.path.filter, agent.plan.end_of_walk());
        let least_rate = filter.cost_range(mesh.areas_present).0 * mesh.step();
        self.is_closed.resize(mesh.edge_id_limit() as usize, false);
        self.open.clear();
        self.nodes.clear();
        let point = agent.location.point;
        self.nodes.push(Node {
            edge: NONE,
            point,
            cost: 0.0,
            parent: NONE,
            joins_own_queue: false,
        });
        self.open.push(Reverse((0, 0)));
        let (mut expansions, mut end) = (0, None);
        while let Some(Reverse((_, index))) =
            self.open.pop().filter(|_| expansions < MAX_EXPANSIONS)
        {
            let node = self.nodes[index as usize];
            let polygon = match (index, node.edge) {
                (0, _) => agent.location.polygon,
                (_, NONE) => {
                    end = Some(node);
                    break;
                }
                (_, edge) if std::mem::replace(&mut self.is_closed[edge as usize], true) => {
                    continue;
                }
                (_, edge) => mesh.edge(edge).across,
            };
            expansions += 1;
            let rate = filter.cost(mesh.polygon(polygon).area);
            let mut reach = |edge: u32, point: Point| {
                let mut next = Node { edge, point, parent: index, ..node };
                next.cost += node.point.distance(point) * mesh.step() * rate;
                for (metres, is_own) in queues(
                    mesh.edges_of(polygon),
                    [node.point, point],
                    agent,
                    mesh,
                    traffic,
                    request,
                ) {
                    next.cost += metres * rate;
                    next.joins_own_queue |= is_own;
                }
                let whole = next.cost + point.distance(goal.point) * least_rate;
                self.open.push(Reverse((whole.to_bits(), self.nodes.len() as u32)));
                self.nodes.push(next);
            };
            if polygon == goal.polygon {
                reach(NONE, goal.point);
                continue;
            }
            for (id, edge) in mesh.numbered_edges(polygon) {
                if mesh.is_open(edge.across, filter.mask())
                    && edge.twin != node.edge
                    && !self.is_closed[id as usize]
                {
                    reach(id, point_towards(edge, node.point, goal.point));
                }
            }
        }
        for node in self.nodes.iter().filter(|node| node.edge != NONE) {
            self.is_closed[node.edge as usize] = false;
        }
        let Some(end) = end.filter(|end| !end.joins_own_queue) else { return (expansions, false) };
        let way =
            std::iter::successors(Some(end), |node| self.nodes.get(node.parent as usize).copied());
        self.edges.clear();
        self.edges.extend(way.map(|node| node.edge).filter(|&edge| edge != NONE));
        self.edges.reverse();
        (expansions, true)
    }
}

/// The queues at a polygon's corners that a leg goes through: the metres that could be walked in
/// the time that each takes, and whether it is the agent's own.
fn queues<'a>(
    outline: &'a [Edge],
    leg: [Point; 2],
    agent: &'a Agent,
    mesh: &'a NavMesh,
    traffic: &'a Traffic,
    request: Request,
) -> impl Iterator<Item = (f32, bool)> + 'a {
    let records = outline.iter().filter_map(|edge| traffic.find(Corner::at_start_of(edge)?).1);
    records.filter_map(move |record| {
        let (corner, speed) = (record.gap.corner.point, agent.settings.locomotion.max_speed);
        let is_own = corner.distance(request.corner) * mesh.step() < request.reach;
        // Of those on their way to another gap, some will be queueing when it gets there.
        let coming = if is_own { 0.0 } else { TUNING.reroute_foresight };
        let count = |tally: &Tally| f32::from(tally.queued).max(coming * f32::from(tally.users));
        let queued: f32 = record.tallies().iter().map(count).sum();
        (queued > 0.0).then(|| crossing(&leg.map(|point| (point, 0.0)), record.gap))??;
        let width = corner.distance(record.gap.across) * mesh.step();
        let share = if is_own { request.share * TUNING.reroute_discount } else { 1.0 };
        Some((share * queued / capacity(width, agent.settings.radius, speed) * speed, is_own))
    })
}

/// The point of an edge that is nearest to the line from `from` to `goal`.
fn point_towards(edge: &Edge, from: Point, goal: Point) -> Point {
    let (start, end) = (edge.start.as_dvec2(), edge.end.as_dvec2());
    let (normal, along) = ((end - start).perp().normalize(), end - start);
    let [before, after] = [from, goal].map(|point| (point.as_dvec2() - start).dot(normal).abs());
    let [first, second] = [from, goal].map(|point| (point.as_dvec2() - start).dot(along));
    // A goal on this side of the edge counts as its mirror image.
    let share = if before + after > 0.0 { before / (before + after) } else { 0.0 };
    let place = (first + (second - first) * share) / along.length_squared();
    Point::nearest(start + along * place.clamp(0.0, 1.0))
}

stored! { struct Rerouter: Clone { 1 credit } scratch { requests, nodes, open, is_closed, edges } }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_those_far_back_in_a_long_queue_ask_for_another_way() {
        let wait = |queued: u16, distance: f32| {
            let (point, tally) = (Point::default(), Tally { users: queued, queued });
            let door = Crossing {
                corner: Corner { point, vertex: 0 },
                right: point,
                left: point,
                width: 1.0,
                is_closed: true,
                distance,
                offset: glam::Vec2::X * distance,
                along: tally,
                against: Tally::default(),
                record: NONE,
            };
            Request::new(0, &door, &[door], 0.5, 3.5).map(|request| request.wait)
        };
        assert_eq!((wait(5, 10.0), wait(100, 1.0)), (None, None));
        assert!(wait(100, 4.0).is_some() && wait(100, 4.0) < wait(100, 8.0));
    }
}

//! The cheapest path with no tables: a short one over ground of uneven cost, or one round posts.
//!
//! Within ground of one cost a path is straight between corners, so this is A* over the corners
//! that the filter leaves, each looking round when it is reached. Borders between costs are
//! crossed at sample points, which [`super::refract`] then slides to their best places.

mod explorer;

use self::explorer::Explorer;
use super::corners::{Corner, Hand};
use super::landmarks::Estimate;
use super::queue::Queue;
use super::route::{Arrival, Query, Waypoint};
use super::sight::{Sight, Wedge};
use crate::navmesh::{Location, NONE};

/// Samples along a length of border equal to the distance from start to goal.
const SAMPLES_PER_SPAN: f32 = 20.0;

#[derive(Clone, Copy)]
enum Kind {
    /// A vertex that no path bends at.
    Plain,
    Corner(Corner),
    /// A vertex between costs, a spot round a post, or the start: a path may leave it in any direction.
    Free,
    LinkEnd(u32),
    /// A sample on this edge, arrived at from the edge's own polygon.
    Border(u32),
}

#[derive(Clone, Copy)]
struct Node {
    kind: Kind,
    at: Location,
    estimate: f32,
    cost: f32,
    /// For a vertex, the least cost at which it has been seen, whether or not a path bends there.
    seen_at: f32,
    parent: u32,
    hand: Hand,
    by_link: bool,
}

/// Costs here are lattice steps times the filter's cost.
#[derive(Default)]
pub(super) struct CheapestSearch {
    sight: Sight,
    graph: Graph,
    fan: Vec<u32>,
}

#[derive(Default)]
struct Graph {
    /// The start is node 0.
    nodes: Vec<Node>,
    /// The node of each spoke, then the first sample of each edge, then the node of each link
    /// end and of each spot round a post; or [`NONE`].
    fixed: Vec<u32>,
    /// The entries of `fixed` that are set.
    fixed_keys: Vec<u32>,
    /// The nodes along each border that has been seen, or [`NONE`].
    samples: Vec<u32>,
    queue: Queue,
    goal_polygons: Vec<u32>,
    /// The cheapest complete path so far, and its last node.
    best: (f32, u32),
    /// Lattice steps between samples.
    spacing: f32,
}

impl CheapestSearch {
    /// Looks for a path that costs less than `ceiling`; `least_cost` is that of the cheapest open
    /// ground. Returns whether the waypoints reach the goal.
    pub async fn run(
        &mut self,
        query: &Query<'_>,
        least_cost: f32,
        ceiling: f32,
        budget: &mut u32,
        waypoints: &mut Vec<Waypoint>,
    ) -> bool {
        let Query { pathfinder, start, goal, filter, posts, pause } = *query;
        let (mesh, links) = (&*pathfinder.mesh, pathfinder.links());
        let (landmarks, rates) =
            (&pathfinder.tables.landmarks, links.cheapest_rates(filter, least_cost));
        let around = mesh.edges_of(goal.polygon).iter().filter(|_| landmarks.are_filled());
        let around = around
            .map(|edge| (landmarks.at_vertex(edge.vertex()), edge.start.distance(goal.point)));
        let estimate = Estimate::new(around, false, rates);

        self.sight.stand_at(mesh, goal, filter.mask());
        let graph = &mut self.graph;
        graph.goal_polygons.clone_from(&self.sight.roots);
        let keys = 2 * (mesh.edge_id_limit() + links.slot_count) as usize + posts.spot_count();
        graph.fixed.resize(keys.max(graph.fixed.len()), NONE);
        graph.fixed_keys.drain(..).for_each(|key| graph.fixed[key as usize] = NONE);
        graph.samples.clear();
        graph.queue.clear();
        graph.nodes.clear();
        graph.best = (ceiling, NONE);
        graph.spacing = (start.point.distance(goal.point) / SAMPLES_PER_SPAN).max(64.0);
        let start_estimate = start.point.distance(goal.point) * estimate.rates.0;
        graph.nodes.push(Node {
            kind: Kind::Free,
            at: start,
            estimate: start_estimate,
            cost: 0.0,
            seen_at: 0.0,
            parent: NONE,
            hand: Hand::Right,
            by_link: false,
        });
        graph.queue.push(start_estimate, 0);

        let mut finished = true;
        while let Some((priority, id)) =
            self.graph.queue.pop().filter(|&(priority, _)| finished && priority < self.graph.best.0)
        {
            let node = &self.graph.nodes[id as usize];
            if priority <= node.cost + node.estimate {
                finished = budget.checked_sub(1).map(|rest| *budget = rest).is_some()
                    && self.expand(query, &estimate, id, budget);
                pause.wait(*budget).await;
            }
        }
        let complete = finished && self.graph.best.1 != NONE;
        self.graph.write_waypoints(query, complete, waypoints);
        complete
    }

    /// Returns false if the budget ran out.
    fn expand(&mut self, query: &Query, estimate: &Estimate, id: u32, budget: &mut u32) -> bool {
        let (mesh, links, mask) =
            (&*query.pathfinder.mesh, query.pathfinder.links(), query.filter.mask());
        let node = self.graph.nodes[id as usize];
        let mut explorer = Explorer {
            graph: &mut self.graph,
            query,
            estimate,
            from: id,
            eye: node.at.point,
            rate: 0.0,
            taut: None,
            own_border: NONE,
        };
        let mut wedge = Wedge::ALL;
        let incoming = || node.at.point - explorer.graph.departure(query, node.parent).point;
        match node.kind {
            Kind::Plain => return true,
            Kind::Free => {}
            Kind::Corner(corner) if corner.is_edge_on(incoming()) => {}
            Kind::Corner(corner) => {
                let incoming = incoming();
                explorer.taut = Some((node.hand, incoming));
                wedge = corner.ways_on(node.hand, incoming);
            }
            Kind::LinkEnd(end) => {
                if query.pathfinder.can_enter(end, mask) {
                    let far = explorer.link_end(end ^ 1);
                    explorer.offer(
                        far,
                        links.cost(mesh, end, query.filter) / mesh.step(),
                        Hand::Right,
                        true,
                    );
                }
                if !node.by_link {
                    return true;
                }
            }
            Kind::Border(edge) if query.posts.is_empty() && explorer.is_outdone(edge) => {
                return true;
            }
            Kind::Border(edge) => explorer.own_border = mesh.edge(edge).twin,
        }

        let from = explorer.graph.departure(query, id);
        explorer.eye = from.point;
        self.sight.stand_at(mesh, from, mask);
        std::mem::swap(&mut self.fan, &mut self.sight.roots);
        // Going back to the side that a border was reached from never pays.
        self.fan.retain(|&polygon| explorer.own_border == NONE || polygon != node.at.polygon);
        self.fan.iter().all(|&polygon| {
            self.sight.roots.clear();
            self.sight.roots.push(polygon);
            explorer.rate = query.rate(polygon);
            self.sight.look(mesh, from.point, &wedge, budget, &mut explorer)
        })
    }
}

impl Graph {
    fn register(&mut self, key: u32, node: u32) {
        self.fixed[key as usize] = node;
        self.fixed_keys.push(key);
    }

    /// Where a path goes on from a node: for a sample, just across its border.
    fn departure(&self, query: &Query, id: u32) -> Location {
        let (mesh, node) = (&query.pathfinder.mesh, &self.nodes[id as usize]);
        match node.kind {
            Kind::Border(edge) => mesh.settle(mesh.edge(edge).across, node.at.point.as_dvec2()),
            _ => node.at,
        }
    }

    fn write_waypoints(&self, query: &Query, complete: bool, waypoints: &mut Vec<Waypoint>) {
        let reached =
            (0..self.nodes.len() as u32).filter(|&id| self.nodes[id as usize].cost.is_finite());
        let straight =
            |id: &u32| (self.nodes[*id as usize].at.point - query.goal.point).length_squared();
        let mut id = if complete { self.best.1 } else { reached.min_by_key(straight).unwrap_or(0) };
        waypoints.clear();
        waypoints.extend(complete.then_some(Waypoint::walk(query.goal)));
        while let Some(node) = self.nodes.get(id as usize) {
            match node.kind {
                Kind::Border(edge) => {
                    waypoints.push(Waypoint {
                        at: self.departure(query, id),
                        arrival: Arrival::Border(edge),
                    });
                    waypoints.push(Waypoint::walk(node.at));
                }
                Kind::LinkEnd(end) if node.by_link => {
                    waypoints.push(Waypoint { at: node.at, arrival: Arrival::Link(end ^ 1) })
                }
                _ => waypoints.push(Waypoint::walk(node.at)),
            }
            id = node.parent;
        }
        waypoints.reverse();
    }
}

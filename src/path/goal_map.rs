//! The cheapest way to the nearest of some goals, from everywhere on a navmesh.
//!
//! Dijkstra's search runs back from the goals over the places where a path can bend: corners,
//! link ends, and points along the borders between costs. Each looks round once, and leaves a
//! window in every polygon for which it may be the best next point. Over ground of one cost the
//! result is exact.

use glam::DVec2;

use super::corners::Corner;
use super::queue::Queue;
use super::sight::{Observer, Sight, Wedge};
use super::{Arrival, Pathfinder, Waypoint};
use crate::geometry::plan::Point;
use crate::groups::Groups;
use crate::navmesh::{AREA_COUNT, Edge, Filter, Location, NONE, NavMesh};

/// Lattice steps between the points at which a border is crossed, and the fewest and most gaps
/// between them on one edge.
const BORDER_SPACING: f32 = 4.0 * 2048.0;
const BORDER_GAPS: [f32; 2] = [8.0, 32.0];

#[derive(Clone, Copy)]
struct Node {
    at: Location,
    /// Lattice steps of ground that costs 1.
    cost: f32,
    /// The next node on the way to the goal, and how it is reached; [`NONE`] at a goal.
    next: u32,
    onward: Arrival,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Goal,
    Corner(Corner),
    /// A link's end or a border point. `from` is the node from which `by` leads here.
    Landing {
        from: u32,
        by: Arrival,
    },
}

/// The part of a polygon from which a node is in sight.
#[derive(Clone, Copy)]
struct Window {
    node: u32,
    wedge: Wedge,
}

pub(crate) struct GoalMap {
    nodes: Vec<Node>,
    /// By polygon, cheapest node first.
    windows: Groups<Window>,
}

impl GoalMap {
    /// The node to head for from `at`, and the whole cost, in lattice steps.
    pub fn first_node(&self, at: Location, rate: f32) -> Option<(u32, f32)> {
        let mut best = (NONE, f32::INFINITY);
        for window in self.windows.get(at.polygon) {
            let node = &self.nodes[window.node as usize];
            if node.cost >= best.1 {
                break;
            }
            if window.wedge.contains(at.point - node.at.point) {
                let cost = node.cost + rate * at.point.distance(node.at.point);
                // Of two in line the further wins, whatever the rounding.
                if cost < best.1 * (1.0 - 1e-6) {
                    best = (window.node, cost);
                }
            }
        }
        (best.0 != NONE).then_some(best)
    }

    /// Whether it is also the map for `new`, which differs from `old` only where it does not reach.
    pub fn holds_for(&self, old: &Pathfinder, new: &Pathfinder, filter: &Filter) -> bool {
        let is_reached = |polygon: u32| polygon != NONE && !self.windows.get(polygon).is_empty();
        let joins_it = |polygon: u32| {
            new.mesh.is_open(polygon, filter.mask())
                && new.mesh.edges_of(polygon).iter().any(|edge| is_reached(edge.across))
        };
        let is_apart = |&tile: &_| {
            let has = |mesh: &NavMesh, wanted: &dyn Fn(u32) -> bool| {
                mesh.mesh_tile(tile).is_some_and(|own| mesh.polygon_ids_of(own).any(wanted))
            };
            !has(&old.mesh, &is_reached) && !has(&new.mesh, &joins_it)
        };
        let crossing = |pathfinder: &Pathfinder, end: u32| {
            let (links, mesh) = (pathfinder.links(), &pathfinder.mesh);
            let (from, to) =
                links.crossing(end).filter(|_| pathfinder.can_enter(end, filter.mask()))?;
            (is_reached(from.polygon) || is_reached(to.polygon))
                .then(|| (from, to, links.cost(mesh, end, filter)))
        };
        let mut ends = 0..2 * old.links().slot_count.max(new.links().slot_count);
        old.mesh.layout == new.mesh.layout
            && new.mesh.renumbered_tiles(&old.mesh).iter().all(is_apart)
            && ends.all(|end| crossing(old, end) == crossing(new, end))
    }

    /// The way from a node, which is reached on foot, to the goal.
    pub fn waypoints(&self, first: u32) -> impl Iterator<Item = Waypoint> {
        let after = |&(node, _): &(&Node, Arrival)| {
            Some((self.nodes.get(node.next as usize)?, node.onward))
        };
        let nodes =
            std::iter::successors(Some((&self.nodes[first as usize], Arrival::Walk)), after);
        nodes.map(|(node, arrival)| Waypoint { at: node.at, arrival })
    }
}

pub(crate) struct GoalSearch<'a> {
    pathfinder: &'a Pathfinder,
    filter: &'a Filter,
    nodes: Vec<Node>,
    is_settled: Vec<bool>,
    queue: Queue,
    /// The link ends and border points in each polygon.
    landings: Groups<u32>,
    /// By edge: the corner at its start, once that is known.
    corners: Vec<Option<u32>>,
    /// By edge: costs within which its start and its end can reach a goal.
    ceilings: Vec<[f32; 2]>,
    windows: Vec<(u32, Window)>,
    /// By polygon.
    pub is_reached: Vec<bool>,
}

impl<'a> GoalSearch<'a> {
    pub fn new(pathfinder: &'a Pathfinder, filter: &'a Filter) -> Self {
        let (mesh, links, mask) = (&*pathfinder.mesh, pathfinder.links(), filter.mask());
        let rate = |polygon: u32| filter.cost(mesh.polygon(polygon).area);
        let (mut nodes, mut placed) = (Vec::new(), Vec::new());
        let mut add_pair = |ends: [Location; 2], by: [Arrival; 2]| {
            let first = nodes.len() as u32;
            for side in 0..2 {
                placed.push((ends[side].polygon, first + side as u32));
                let kind = Kind::Landing { from: first + 1 - side as u32, by: by[side] };
                nodes.push(Node {
                    at: ends[side],
                    cost: f32::INFINITY,
                    next: NONE,
                    onward: Arrival::Walk,
                    kind,
                });
            }
        };
        for end in (0..2 * links.slot_count).step_by(2) {
            if let Some(ends) = links.crossing(end).filter(|_| pathfinder.can_enter(end, mask)) {
                add_pair(ends.into(), [Arrival::Link(end + 1), Arrival::Link(end)]);
            }
        }
        let edges = mesh.polygon_ids().flat_map(|polygon| mesh.numbered_edges(polygon));
        for (id, edge) in edges.filter(|(_, edge)| edge.start < edge.end) {
            if mesh.is_open(edge.polygon, mask)
                && mesh.is_open(edge.across, mask)
                && rate(edge.polygon) != rate(edge.across)
            {
                let gaps = (edge.start.distance(edge.end) / BORDER_SPACING)
                    .clamp(BORDER_GAPS[0], BORDER_GAPS[1]) as u32;
                for point in 0..=gaps {
                    let share = (f64::from(point) / f64::from(gaps)).clamp(0.01, 0.99);
                    let place = edge.start.as_dvec2().lerp(edge.end.as_dvec2(), share);
                    add_pair(
                        [edge.polygon, edge.across].map(|polygon| mesh.settle(polygon, place)),
                        [Arrival::Border(edge.twin), Arrival::Border(id)],
                    );
                }
            }
        }
        Self {
            pathfinder,
            filter,
            is_settled: vec![false; nodes.len()],
            nodes,
            queue: Queue::default(),
            landings: Groups::new(mesh.polygon_id_limit() as usize, placed.into_iter()),
            corners: vec![None; mesh.edge_id_limit() as usize],
            ceilings: vec![[f32::INFINITY; 2]; mesh.edge_id_limit() as usize],
            windows: Vec::new(),
            is_reached: vec![false; mesh.polygon_id_limit() as usize],
        }
    }

    /// `cost` is what remains beyond it, in lattice steps.
    pub fn add_goal(&mut self, at: Location, cost: f32) {
        let node = self.add(at, Kind::Goal);
        self.offer(node, cost, NONE, Arrival::Walk);
    }

    fn add(&mut self, at: Location, kind: Kind) -> u32 {
        self.nodes.push(Node { at, cost: f32::INFINITY, next: NONE, onward: Arrival::Walk, kind });
        self.is_settled.push(false);
        self.nodes.len() as u32 - 1
    }

    fn offer(&mut self, id: u32, cost: f32, next: u32, onward: Arrival) {
        let node = &mut self.nodes[id as usize];
        if cost < node.cost && !self.is_settled[id as usize] {
            (node.cost, node.next, node.onward) = (cost, next, onward);
            self.queue.push(cost, id);
        }
    }

    /// Expands the cheapest node. Each polygon that it looks through takes one from `allowance`,
    /// as it does itself. Returns `None` if there is no node left, or else whether that sufficed.
    pub fn expand(&mut self, sight: &mut Lookout, allowance: &mut u32) -> Option<bool> {
        let (_, id) = std::iter::from_fn(|| self.queue.pop())
            .find(|&(_, id)| !self.is_settled[id as usize])?;
        let Some(rest) = allowance.checked_sub(1) else { return Some(false) };
        (*allowance, self.is_settled[id as usize]) = (rest, true);
        let (pathfinder, node) = (self.pathfinder, self.nodes[id as usize]);
        let mesh = &*pathfinder.mesh;
        let limit = match node.kind {
            Kind::Goal => Wedge::ALL,
            Kind::Corner(corner) => {
                corner.shadow(node.at.point - self.nodes[node.next as usize].at.point)
            }
            Kind::Landing { from, by } => {
                let toll = match by {
                    Arrival::Link(end) if !pathfinder.can_enter(end, self.filter.mask()) => {
                        f32::INFINITY
                    }
                    Arrival::Link(end) => {
                        pathfinder.links().cost(mesh, end, self.filter) / mesh.step()
                    }
                    _ => 0.0,
                };
                self.offer(from, node.cost + toll, id, by);
                // Nobody walks to it only to walk on.
                if node.onward == Arrival::Walk {
                    return Some(true);
                }
                Wedge::ALL
            }
        };
        let rate = self.filter.cost(mesh.polygon(node.at.polygon).area);
        let alike = (0..AREA_COUNT as u8).filter(|&area| self.filter.cost(area) == rate);
        let mask = self.filter.mask() & alike.fold(0, |mask, area| mask | 1 << area);
        let Lookout(sight) = sight;
        sight.stand_at(mesh, node.at, mask);
        let mut view =
            View { search: self, mesh, id, eye: node.at.point, cost: node.cost, rate, mask };
        Some(sight.look(mesh, node.at.point, &limit, allowance, &mut view))
    }

    pub fn finish(mut self) -> GoalMap {
        // Later goals are searched from after the rest.
        self.windows.sort_by_key(|(_, window)| self.nodes[window.node as usize].cost.to_bits());
        GoalMap {
            windows: Groups::new(self.is_reached.len(), self.windows.iter().copied()),
            nodes: self.nodes,
        }
    }
}

/// Storage for looking round.
#[derive(Default)]
pub(crate) struct Lookout(Sight);

/// One node's look over the ground that costs what its own does.
struct View<'a, 'b> {
    search: &'a mut GoalSearch<'b>,
    mesh: &'b NavMesh,
    id: u32,
    eye: Point,
    cost: f32,
    rate: f32,
    mask: u32,
}

impl View<'_, '_> {
    fn offer(&mut self, node: u32) {
        let distance = self.eye.distance(self.search.nodes[node as usize].at.point);
        self.search.offer(node, self.cost + self.rate * distance, self.id, Arrival::Walk);
    }

    /// The node of the corner at the start of an edge, or [`NONE`].
    fn corner_at(&mut self, spoke: u32) -> u32 {
        if let Some(node) = self.search.corners[spoke as usize] {
            return node;
        }
        let node = match Corner::at(self.mesh, spoke, self.mask) {
            None => NONE,
            Some(corner) => {
                // All the edges round one corner share the node of the wall that leaves it.
                let wall = self.mesh.fan_end(spoke, true, self.mask);
                let known = self.search.corners[wall as usize];
                let node = known.unwrap_or_else(|| {
                    self.search.add(self.mesh.edge(wall).start_location(), Kind::Corner(corner))
                });
                *self.search.corners[wall as usize].insert(node)
            }
        };
        *self.search.corners[spoke as usize].insert(node)
    }
}

impl Observer for View<'_, '_> {
    fn vertex(&mut self, spoke: &Edge) -> bool {
        let node = self.corner_at(self.mesh.id_of(spoke));
        if let Some(&Node { kind: Kind::Corner(corner), .. }) = self.search.nodes.get(node as usize)
            && corner.hand(spoke.start - self.eye).is_some()
        {
            self.offer(node);
        }
        false
    }

    fn polygon(&mut self, polygon: u32, wedge: &Wedge) {
        self.search.windows.push((polygon, Window { node: self.id, wedge: *wedge }));
        self.search.is_reached[polygon as usize] = true;
        for index in self.search.landings.span(polygon, polygon) {
            let node = self.search.landings.items()[index];
            if wedge.contains(self.search.nodes[node as usize].at.point - self.eye) {
                self.offer(node);
            }
        }
    }

    /// Sight stops at an edge if all that it covers of it is cheaper by way of one of its ends.
    fn passes(&mut self, id: u32, edge: &Edge, wedge: &Wedge) -> bool {
        if !self.mesh.is_open(edge.across, self.mask) {
            return false;
        }
        let ends = [edge.start, edge.end].map(|end| (end - self.eye).as_dvec2());
        let meeting = |side: Point| -> DVec2 {
            let [before, after] = ends.map(|end| side.as_dvec2().perp_dot(end));
            ends[0].lerp(
                ends[1],
                if before == after { 0.0 } else { (before / (before - after)).clamp(0.0, 1.0) },
            )
        };
        let covered = [meeting(wedge.right), meeting(wedge.left)];
        let walk = |from: DVec2, to: DVec2| self.rate * from.distance(to) as f32;
        let costs = covered.map(|place| self.cost + walk(DVec2::ZERO, place));
        let mut ceilings = self.search.ceilings[id as usize];
        let is_beaten = |end: usize| {
            costs[1 - end]
                > (ceilings[end] + walk(ends[end], covered[1 - end])) * 1.0001 + 8.0 * self.rate
        };
        if is_beaten(0) || is_beaten(1) {
            return false;
        }
        for end in 0..2 {
            ceilings[end] = ceilings[end].min(costs[end] + walk(covered[end], ends[end]));
        }
        self.search.ceilings[id as usize] = ceilings;
        self.search.ceilings[edge.twin as usize] = [ceilings[1], ceilings[0]];
        true
    }
}

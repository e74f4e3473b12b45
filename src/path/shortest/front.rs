//! The open list of the shortest search, and how its nodes are expanded.

use std::task::Poll;

use wide::f32x8;

use super::look::{Outlook, View, least_cost_through};
use crate::geometry::plan::Point;
use crate::navmesh::{Edge, Location, NONE};
use crate::path::Tables;
use crate::path::corners::{Corner, Hand, Passage, Tangent};
use crate::path::graph::{Head, TO_LINK, TileLists};
use crate::path::landmarks::Estimate;
use crate::path::queue::Queue;
use crate::path::route::Query;
use crate::path::sight::{Cone, Sight, Wedge};
use crate::simd::prefetch;

/// Polygons that a look goes through before the rest of it is queued.
pub(super) const LOOK: u32 = 6;
/// The same for a corner, most of whose sight leads away from the goal.
const CORNER_LOOK: u32 = 4;
/// Corners by which a path that has run out of budget may be made longer, and the polygons that
/// each of them may look through.
const MAX_PRESSED_CORNERS: usize = 16;
const PRESSED_LOOK: u32 = 64;
/// The tangents of a list whose ends are asked for at once. Few more are taut.
const PREFETCHED: usize = 4;
/// Marks an entry of the queue as a cone.
const CONE: u32 = 1 << 31;

/// Which end of a path a search spreads from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Start,
    Goal,
}

pub(super) const SIDES: [Side; 2] = [Side::Start, Side::Goal];

/// The arrays are by [`Side`].
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Node {
    /// The search in which the other fields were last set.
    search: u32,
    costs: [f32; 2],
    parents: [u32; 2],
    hands: [Hand; 2],
    settled: [bool; 2],
    by_link: bool,
}

impl Node {
    const UNSEEN: Self = Self {
        search: 0,
        costs: [f32::INFINITY; 2],
        parents: [NONE; 2],
        hands: [Hand::Right; 2],
        settled: [false; 2],
        by_link: false,
    };
}

/// Sight from a node, or from an end of the path, that waits for its turn.
#[derive(Clone, Copy)]
struct QueuedCone {
    cone: Cone,
    side: Side,
    from: u32,
    eye: Point,
    cost: f32,
}

/// Nodes are vertices, and after them the ends of links.
#[derive(Default)]
pub(super) struct Frontier {
    nodes: Vec<Node>,
    search: u32,
    /// Of cones, and of nodes, each doubled and with its side added.
    queue: Queue,
    cones: Vec<QueuedCone>,
    /// The cheapest complete path so far and where its sides meet; [`NONE`] for the straight line.
    pub best: (f32, u32),
    /// The node with the least estimate, for a path that runs out of budget.
    pub nearest: (f32, u32),
}

impl Frontier {
    pub fn begin(&mut self, node_count: u32, straight_line: f32) {
        self.queue.clear();
        self.cones.clear();
        if self.search == u32::MAX {
            self.nodes.clear();
            self.search = 0;
        }
        self.search += 1;
        (self.best, self.nearest) = ((straight_line, NONE), (f32::INFINITY, NONE));
        if self.nodes.len() < node_count as usize {
            self.nodes.resize(node_count as usize, Node::UNSEEN);
        }
    }

    /// A node and those before it, each with whether a link led to it.
    pub fn chain(&self, last: u32, side: Side) -> impl Iterator<Item = (u32, bool)> {
        let state = |node: u32| Some((node, self.nodes.get(node as usize)?));
        let states =
            std::iter::successors(state(last), move |own| state(own.1.parents[side as usize]));
        states.map(move |(node, state)| (node, state.by_link && side == Side::Start))
    }
}

pub(super) struct Search<'a> {
    pub query: &'a Query<'a>,
    pub outlook: Outlook<'a>,
    pub tables: &'a Tables,
    pub ground_cost: f32,
    /// If not, the search from the goal ends with what the goal sees.
    pub skips_dead_ends: bool,
    /// Whether the budget is low enough for the most promising node to matter.
    pub may_run_out: bool,
    /// By [`Side`].
    pub estimates: [Estimate; 2],
    pub frontier: &'a mut Frontier,
    /// That of the entry being expanded. No path by way of it costs less.
    pub priority: f32,
}

/// Where a node is expanded from.
#[derive(Clone, Copy)]
struct Origin {
    side: Side,
    node: u32,
    point: Point,
    cost: f32,
}

impl Search<'_> {
    pub fn run(&mut self, sight: &mut Sight, view: &mut View, budget: &mut u32) -> Poll<()> {
        let pause_point = self.query.pause.get();
        while *budget >= pause_point {
            let Some((priority, entry)) =
                self.frontier.queue.pop().filter(|&(priority, _)| priority < self.frontier.best.0)
            else {
                return Poll::Ready(());
            };
            let (node, side) = (entry / 2, entry as usize % 2);
            if entry & CONE == 0
                && std::mem::replace(&mut self.frontier.nodes[node as usize].settled[side], true)
            {
                continue;
            }
            if *budget == 0 {
                self.press_on(sight, view);
                return Poll::Ready(());
            }
            self.priority = priority;
            if entry & CONE != 0 {
                self.follow_cone(
                    self.frontier.cones[(entry & !CONE) as usize],
                    sight,
                    view,
                    budget,
                );
                continue;
            }
            *budget -= 1;
            match node.checked_sub(self.outlook.first_link) {
                Some(end) => self.expand_link_end(end, sight, view, budget),
                None => self.expand_corner(SIDES[side], node, sight, view, (budget, CORNER_LOOK)),
            }
        }
        Poll::Pending
    }

    /// The search from the start leaves dead ends to the goal's, so when it is cut short it may have
    /// got nowhere. This follows any tangents from its best corner for as long as they lead nearer.
    fn press_on(&mut self, sight: &mut Sight, view: &mut View) {
        self.skips_dead_ends = false;
        for _ in 0..MAX_PRESSED_CORNERS {
            let node = self.frontier.nearest.1;
            if node < self.outlook.first_link {
                self.expand_corner(
                    Side::Start,
                    node,
                    sight,
                    view,
                    (&mut { u32::MAX }, PRESSED_LOOK),
                );
            }
            if self.frontier.nearest.1 == node {
                return;
            }
        }
    }

    #[inline(always)]
    pub fn landmarks_at(&self, node: u32) -> f32x8 {
        match node.checked_sub(self.outlook.first_link) {
            None => self.tables.landmarks.at_vertex(node),
            Some(end) => self.tables.landmarks.at_end(end),
        }
    }

    /// What offers to their ends will read.
    #[inline(always)]
    fn prefetch_nodes(&self, tangents: &[Tangent]) {
        if !self.outlook.mesh.outgrows_cache() {
            return;
        }
        for &Tangent { to, .. } in
            tangents.iter().filter(|own| own.to.node() < self.outlook.first_link)
        {
            prefetch(&self.frontier.nodes[to.node() as usize]);
            self.tables.landmarks.prefetch(to.node());
            self.ways_of(to).inspect(|lists| prefetch(lists.ways(to)));
        }
    }

    #[inline(always)]
    fn ways_of(&self, passage: Passage) -> Option<&TileLists> {
        self.tables.graph.lists_of(passage.node()).filter(|_| self.skips_dead_ends)
    }

    #[inline(always)]
    fn end_of(&self, side: Side) -> Point {
        if side == Side::Start { self.query.start.point } else { self.query.goal.point }
    }

    #[inline(always)]
    fn target_of(&self, side: Side) -> Point {
        if side == Side::Start { self.query.goal.point } else { self.query.start.point }
    }

    #[inline]
    fn origin(&self, side: Side, node: u32, point: Point) -> Origin {
        let state = self.frontier.nodes.get(node as usize);
        Origin { side, node, point, cost: state.map_or(0.0, |state| state.costs[side as usize]) }
    }

    #[inline]
    fn point(&self, side: Side, node: u32) -> Point {
        match node.checked_sub(self.outlook.first_link) {
            None => self.outlook.mesh.vertex(node).point,
            Some(_) if node == NONE => self.end_of(side),
            Some(end) => {
                self.outlook.links.on_mesh.end(end).map_or(Point::default(), |at| at.point)
            }
        }
    }

    fn expand_link_end(&mut self, end: u32, sight: &mut Sight, view: &mut View, budget: &mut u32) {
        let Query { pathfinder, filter, .. } = *self.query;
        let Outlook { mesh, links, first_link, .. } = self.outlook;
        let Some((near, far)) = links.crossing(end) else { return };
        let from = self.origin(Side::Start, first_link + end, near.point);
        if pathfinder.can_enter(end, filter.mask()) {
            let toll = links.cost(mesh, end, filter) / (self.ground_cost * mesh.step());
            let to = Passage::new(first_link + (end ^ 1), Hand::Right);
            self.offer(from, to, far.point, toll, true, |_| true);
        }
        // A walk never bends at a link's end without crossing.
        if self.frontier.nodes[from.node as usize].by_link {
            self.look_round(from, near, &Wedge::ALL, sight, view, (budget, LOOK));
        }
    }

    #[inline]
    fn expand_corner(
        &mut self,
        side: Side,
        node: u32,
        sight: &mut Sight,
        view: &mut View,
        allowed: (&mut u32, u32),
    ) {
        let Outlook { mesh, closed, first_link, .. } = self.outlook;
        let (state, vertex) = (self.frontier.nodes[node as usize], mesh.vertex(node));
        let from = Origin { side, node, point: vertex.point, cost: state.costs[side as usize] };
        let incoming = vertex.point - self.point(side, state.parents[side as usize]);
        let hand = state.hands[side as usize];
        let (passage, lists) = (Passage::new(node, hand), self.tables.graph.lists_of(node));
        let is_taut = |tangent: &&Tangent| hand.is_taut(incoming, tangent.offset);
        let ways = lists.filter(|_| self.skips_dead_ends).map(|lists| (lists, lists.ways(passage)));
        let ways = ways.filter(|(_, ways)| ways.areas & closed == 0);
        if let (Some((lists, ways)), Side::Start) = (ways, side) {
            let live = lists.live_tangents(ways);
            self.prefetch_nodes(&live[..live.len().min(PREFETCHED)]);
            for tangent in live.iter().take_while(is_taut) {
                self.offer(
                    from,
                    tangent.to,
                    from.point + tangent.offset,
                    tangent.length(),
                    false,
                    |_| true,
                );
            }
            if ways.is_plain {
                return;
            }
        }
        let Some((lists, head)) = self.tables.graph.head(passage, closed) else {
            if let Some((spoke, corner)) = Corner::under_mask(mesh, vertex, !closed) {
                let at = mesh.edge(spoke).start_location();
                self.look_round(from, at, &corner.ways_on(hand, incoming), sight, view, allowed);
            }
            return;
        };
        let near = match (ways, side) {
            (None, _) => lists.near_tangents(head),
            (Some((_, ways)), Side::Goal) => &lists.near_tangents(head)[ways.first_dead.into()..],
            (Some(_), Side::Start) => &[],
        };
        near.iter().take_while(is_taut).for_each(|tangent| self.walk(from, tangent));
        if side == Side::Start {
            for &Tangent { to, offset } in lists.other_tangents(head).iter().filter(is_taut) {
                let to =
                    if to.0 & TO_LINK == 0 { to } else { Passage(to.0 - TO_LINK + 2 * first_link) };
                self.walk(from, &Tangent { to, offset });
            }
            self.queue_far_cones(from, lists, head, hand, incoming);
        }
    }

    fn queue_far_cones(
        &mut self,
        from: Origin,
        lists: &TileLists,
        head: &Head,
        hand: Hand,
        incoming: Point,
    ) {
        let Outlook { mesh, closed, .. } = self.outlook;
        for far in lists.far_cones(head) {
            let sharpest = if hand == Hand::Right { far.wedge.right } else { far.wedge.left };
            if hand.is_taut(incoming, sharpest) {
                let exit = mesh.edge(far.exit);
                if mesh.is_open(exit.across, !closed) {
                    self.queue_cone(from, Cone::through(exit, far.wedge), exit);
                }
            }
        }
    }

    /// `allowed` is the budget, and how much of it this look may take.
    fn look_round(
        &mut self,
        from: Origin,
        at: Location,
        wedge: &Wedge,
        sight: &mut Sight,
        view: &mut View,
        (budget, most): (&mut u32, u32),
    ) {
        let (mesh, granted) = (self.outlook.mesh, most.min(*budget));
        let mut allowance = granted;
        sight.stand_at(mesh, at, !self.outlook.closed);
        self.outlook.look(sight, (at.point, Some(wedge)), &mut allowance, view);
        *budget -= granted - allowance;
        self.take_view(from.side, from.node, at.point, view, sight);
    }

    fn follow_cone(
        &mut self,
        queued: QueuedCone,
        sight: &mut Sight,
        view: &mut View,
        budget: &mut u32,
    ) {
        let QueuedCone { cone, side, from, eye, cost } = queued;
        // If its node has been reached for less since, it looks again from the start.
        if self.origin(side, from, eye).cost < cost {
            return;
        }
        let granted = LOOK.min(*budget);
        let mut allowance = granted;
        sight.cones.push(cone);
        self.outlook.look(sight, (eye, None), &mut allowance, view);
        *budget -= granted - allowance;
        self.take_view(side, from, eye, view, sight);
    }

    /// Offers what a node has seen, and queues the cones that its sight has left.
    #[inline]
    pub fn take_view(&mut self, side: Side, node: u32, eye: Point, view: &View, sight: &mut Sight) {
        let from = self.origin(side, node, eye);
        if view.sees_goal && node == NONE && side == Side::Start {
            let straight_line = eye.distance(self.query.goal.point);
            if straight_line < self.frontier.best.0 {
                self.frontier.best = (straight_line, NONE);
            }
        }
        self.prefetch_nodes(&view.legs);
        view.legs.iter().for_each(|leg| self.walk(from, leg));
        for cone in sight.cones.drain(..) {
            self.queue_cone(from, cone, self.outlook.mesh.edge(cone.entry));
        }
    }

    #[inline]
    fn queue_cone(&mut self, from: Origin, cone: Cone, portal: &Edge) {
        let Origin { side, node, point, cost } = from;
        let rate = self.estimates[0].rates.0;
        let least =
            cost + least_cost_through(point, portal, &cone.wedge, self.target_of(side), rate);
        let frontier = &mut *self.frontier;
        if least < frontier.best.0 {
            frontier.queue.push(least.max(self.priority), CONE | frontier.cones.len() as u32);
            frontier.cones.push(QueuedCone { cone, side, from: node, eye: point, cost });
        }
    }

    /// Offers the end of a tangent, which is queued only if the search can go on from there.
    #[inline(always)]
    fn walk(&mut self, from: Origin, tangent: &Tangent) {
        let Tangent { to, offset } = *tangent;
        let goes_on = |search: &Self| match to.node().checked_sub(search.outlook.first_link) {
            None if search.skips_dead_ends => {
                let lists = search.tables.graph.lists_of(to.node());
                lists.is_none_or(|lists| {
                    lists.ways(to).gates[from.side as usize].admits(to.hand(), offset)
                })
            }
            None => from.side == Side::Start,
            Some(end) => from.side == Side::Start && search.outlook.links.is_entrance(end),
        };
        self.offer(from, to, from.point + offset, tangent.length(), false, goes_on);
    }

    #[inline(always)]
    fn offer(
        &mut self,
        from: Origin,
        to: Passage,
        point: Point,
        added_cost: f32,
        by_link: bool,
        goes_on: impl FnOnce(&Self) -> bool,
    ) {
        let (node, side, cost) = (to.node(), from.side as usize, from.cost + added_cost);
        let frontier = &mut *self.frontier;
        let state = &mut frontier.nodes[node as usize];
        if state.search != frontier.search {
            *state = Node { search: frontier.search, ..Node::UNSEEN };
        } else if cost >= state.costs[side] {
            return;
        }
        // Nodes that the landmarks do not know have lower estimates, so one may be opened again.
        (state.costs[side], state.parents[side], state.hands[side]) = (cost, from.node, to.hand());
        state.settled[side] = false;
        state.by_link = if from.side == Side::Start { by_link } else { state.by_link };
        if cost + state.costs[side ^ 1] < frontier.best.0 {
            frontier.best = (cost + state.costs[side ^ 1], node);
        }
        let goes_on = goes_on(self);
        if !goes_on {
            // An older entry must not expand it for a way that it cannot go on from.
            self.frontier.nodes[node as usize].settled[side] = true;
            if from.side == Side::Goal || !self.may_run_out {
                return;
            }
        }
        let straight = point.distance(self.target_of(from.side));
        let estimate = self.estimates[side].at(self.landmarks_at(node), straight);
        let frontier = &mut *self.frontier;
        if from.side == Side::Start && estimate < frontier.nearest.0 {
            frontier.nearest = (estimate, node);
        }
        if goes_on && cost + estimate < frontier.best.0 {
            frontier.queue.push((cost + estimate).max(self.priority), node * 2 + side as u32);
            if self.outlook.mesh.outgrows_cache() && node < self.outlook.first_link {
                prefetch(self.outlook.mesh.vertex(node));
                self.ways_of(to).inspect(|lists| lists.prefetch(to));
            }
        }
    }
}

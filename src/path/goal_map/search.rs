//! Settles nodes in order of rank, and passes each change on to the nodes that it may affect.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::nodes::{Ground, Kind, Label, Node, NodeId, goal_tag};
use super::{Cell, Changes, GoalMap, Window};
use crate::navmesh::{Filter, Location, NONE, NavMesh};
use crate::path::sight::{Sight, Wedge};
use crate::path::{Arrival, Pathfinder};

/// Sets of goals in one map. Each is only for the ground from which no earlier one can be reached.
pub(crate) const MAX_ROUNDS: usize = 9;

pub(crate) struct GoalSearch<'a> {
    ground: Ground<'a>,
    map: GoalMap,
    /// Every node that may change is here, at or before the label that it has and that it will get.
    queue: BinaryHeap<Reverse<(Label, NodeId)>>,
    sight: Sight,
    /// Storage for the windows that a node had and that it gets, each with its polygon.
    removed: Vec<(u32, Window)>,
    added: Vec<(u32, Window)>,
    /// Storage for nodes to queue.
    offers: Vec<(NodeId, Label)>,
}

/// The best way on from a node.
struct Way {
    label: Label,
    next: Option<(NodeId, Arrival)>,
    /// The directions in which it then looks; `None` if it need not.
    limit: Option<Wedge>,
}

impl<'a> GoalSearch<'a> {
    pub fn new(pathfinder: &'a Pathfinder, filter: &'a Filter, map: GoalMap) -> Self {
        let (queue, sight, removed, added, offers) = Default::default();
        Self { ground: Ground::new(pathfinder, filter), map, queue, sight, removed, added, offers }
    }

    /// Takes away all that depends on one more of the changed polygons of this search's ground.
    /// Returns the work done, or `None` if none is left.
    pub fn clear_next(&mut self, changes: &mut Changes) -> Option<u32> {
        let polygon = changes.old.pop()?;
        let mut work = 1;
        let own = self.map.nodes(polygon).iter().map(|node| NodeId { polygon, tag: node.tag });
        let onlookers = self.map.windows(polygon).iter().map(|window| window.node);
        for id in own.chain(onlookers).collect::<Vec<_>>() {
            let Some(&Node { label, .. }) = self.map.node(id) else { continue };
            work += self.unsettle(id);
            self.enqueue(id, label);
        }
        if self.map.cells.get(polygon).is_some_and(|cell| cell.has_nodes) {
            *self.map.cells.get_mut(polygon) = Cell::default();
        }
        Some(work)
    }

    /// Goes on with the next version of the ground, once all changes have been cleared.
    pub fn move_to(&mut self, pathfinder: &'a Pathfinder, filter: &'a Filter) {
        self.ground = Ground::new(pathfinder, filter);
    }

    /// Joins one more of the changed polygons of the new ground to what lies round it.
    pub fn join_next(&mut self, changes: &mut Changes) -> Option<u32> {
        let polygon = changes.new.pop()?;
        if self.ground.is_open(polygon) {
            for index in 0..self.cell(polygon).nodes.len() {
                let node = self.map.nodes(polygon)[index];
                let id = NodeId { polygon, tag: node.tag };
                let label = self.best_way(id, &node).label;
                self.enqueue(id, label);
            }
        }
        Some(1)
    }

    /// Each goal comes with the cost that remains beyond it, in lattice steps. The rounds before
    /// this one must be over.
    pub fn set_goals(&mut self, round: usize, goals: Vec<(Location, f32)>) {
        let id = |index, at: Location| NodeId { polygon: at.polygon, tag: goal_tag(round, index) };
        for (index, old) in std::mem::take(&mut self.map.goals[round]).into_iter().enumerate() {
            let id = id(index, old.0);
            if goals.get(index) != Some(&old) && self.map.node(id).is_some() {
                self.unsettle(id);
                self.cell(id.polygon).nodes.retain(|node| node.tag != id.tag);
            }
        }
        for (index, &(at, cost)) in goals.iter().enumerate() {
            let (id, label) = (id(index, at), Label::new(round, cost));
            let nodes = &mut self.cell(at.polygon).nodes;
            if let Err(place) = nodes.binary_search_by_key(&id.tag, |node| node.tag) {
                nodes.insert(place, Node::goal(index, at.point, label));
                self.enqueue(id, label);
            }
        }
        self.map.goals[round] = goals;
    }

    /// Visits the next node of a round. Each polygon that it looks through takes one from
    /// `allowance`, as it does itself. Returns `None` if there is none, or else whether that sufficed.
    pub fn expand(&mut self, round: usize, allowance: &mut u32) -> Option<bool> {
        let (now, id, node) = loop {
            let &Reverse((due, id)) = self.queue.peek().filter(|own| own.0.0.round() <= round)?;
            self.queue.pop();
            if let Some(node) = self.map.node_mut(id).filter(|node| node.due == due) {
                node.due = Label::UNREACHED;
                break (due, id, *node);
            }
        };
        let Some(rest) = allowance.checked_sub(1) else { return Some(false) };
        *allowance = rest;
        let way = self.best_way(id, &node);
        if way.label <= now {
            return Some(self.settle(id, &node, way, allowance));
        }
        if node.label > now {
            self.enqueue(id, way.label.min(node.label));
            return Some(true);
        }
        *allowance = allowance.saturating_sub(self.unsettle(id));
        self.enqueue(id, way.label);
        Some(true)
    }

    /// As it is so far. The rounds that are over are final.
    pub fn map(&self) -> &GoalMap {
        &self.map
    }

    pub fn finish(self) -> GoalMap {
        self.map
    }

    fn cell(&mut self, polygon: u32) -> &mut Cell {
        let cell = self.map.cells.get_mut(polygon);
        if !cell.has_nodes {
            (cell.nodes, cell.has_nodes) = (self.ground.nodes_of(polygon), true);
        }
        cell
    }

    fn enqueue(&mut self, id: NodeId, label: Label) {
        if self.map.node(id).is_some_and(|node| label < node.due)
            && let Some(node) = self.map.node_mut(id)
        {
            node.due = label;
            self.queue.push(Reverse((label, id)));
        }
    }

    /// Tells a node of a way that is new.
    #[inline]
    fn offer(&mut self, id: NodeId, label: Label) {
        match self.map.node(id) {
            Some(node) if !node.heeds(label) => return,
            Some(_) => {}
            None if label == Label::UNREACHED => return,
            None => _ = self.cell(id.polygon),
        }
        self.enqueue(id, label);
    }

    /// Of equal ways it takes the one by the node of the lowest rank.
    fn best_way(&mut self, id: NodeId, node: &Node) -> Way {
        let (ground, map) = (&self.ground, &self.map);
        let rate = ground.rate(id.polygon);
        let by = |window: &Window| {
            (window.label.plus(rate * window.eye.distance(node.point)), window.rank(), window.eye)
        };
        let sees = |window: &&Window| window.wedge.contains(node.point - window.eye);
        let no_way = Way { label: Label::UNREACHED, next: None, limit: None };
        let (toll, crossing) = match node.kind {
            Kind::Goal(label) => return Way { label, next: None, limit: Some(Wedge::ALL) },
            Kind::Corner(corner) => {
                let at = Location { polygon: id.polygon, point: node.point };
                self.sight.stand_at(ground.mesh, at, ground.sight_mask(id.polygon));
                let windows = self.sight.roots.iter().flat_map(|&root| map.windows(root));
                let is_tangent = |window: &&Window| {
                    window.eye != node.point && corner.hand(node.point - window.eye).is_some()
                };
                let best = windows.filter(sees).filter(is_tangent).map(by).min();
                return best.map_or(no_way, |(label, (_, next), eye)| Way {
                    label,
                    next: Some((next, Arrival::Walk)),
                    limit: Some(corner.shadow(node.point - eye)),
                });
            }
            Kind::Border(edge, _) => (0.0, Arrival::Border(edge)),
            Kind::LinkEnd(end) => (ground.toll(end), Arrival::Link(end)),
        };
        let walk = map.windows(id.polygon).iter().filter(sees).map(by).min();
        let over = ground.partner(node.kind).and_then(|partner| {
            let beyond = map.node(partner)?.label;
            Some((beyond.plus(toll), (beyond, partner)))
        });
        match (over, walk) {
            (Some(over @ (label, (_, next))), _)
                if walk.is_none_or(|own| over < (own.0, own.1)) =>
            {
                Way { label, next: Some((next, crossing)), limit: Some(Wedge::ALL) }
            }
            // Nobody walks to it only to walk on.
            (_, Some((label, (_, next), _))) => {
                Way { label, next: Some((next, Arrival::Walk)), limit: None }
            }
            _ => no_way,
        }
    }

    /// Gives a node its way and its windows. False if the allowance ran out.
    fn settle(&mut self, id: NodeId, old: &Node, way: Way, allowance: &mut u32) -> bool {
        let Way { label, next, limit } = way;
        self.removed.clear();
        match old.label == label {
            true => self.remove_windows(id, label),
            false => {
                *allowance = allowance.saturating_sub(self.unsettle(id));
                self.removed.clear();
                self.map.size = self.map.size.wrapping_add(1);
                if let Some(partner) = self.ground.partner(old.kind) {
                    let toll = match old.kind {
                        Kind::LinkEnd(end) => self.ground.toll(end ^ 1),
                        _ => 0.0,
                    };
                    self.offer(partner, label.plus(toll));
                }
            }
        }
        if let Some(node) = self.map.node_mut(id) {
            (node.label, node.next) = (label, next);
        }
        let mut added = std::mem::take(&mut self.added);
        let sufficed = limit.is_none_or(|wedge| {
            let ceilings = [f32::INFINITY; 2];
            let root = Window { label, node: id, eye: old.point, wedge, entry: NONE, ceilings };
            self.map.look(&self.ground, root, &mut self.sight, allowance, &mut added)
        });

        // The rest of a window follows from these, for one node with one label.
        let key = |&(polygon, Window { entry, wedge, .. }): &(u32, Window)| {
            (polygon, entry, wedge.right, wedge.left)
        };
        let mut removed = std::mem::take(&mut self.removed);
        removed.sort_unstable_by_key(key);
        let mut stays = vec![false; removed.len()];
        for own @ (polygon, window) in added.drain(..) {
            self.insert_window(polygon, window);
            match removed.binary_search_by_key(&key(&own), key) {
                Ok(index) => stays[index] = true,
                Err(_) => {
                    self.doubt_beside(polygon, &window);
                    self.make_offers(polygon, &window);
                }
            }
        }
        for ((polygon, window), _) in removed.iter().zip(stays).filter(|(_, stays)| !stays) {
            self.doubt_after_loss(*polygon, window);
        }
        (self.added, self.removed) = (added, removed);
        sufficed
    }

    /// Takes a node's way and windows from it, if it has any. Returns the work done.
    fn unsettle(&mut self, id: NodeId) -> u32 {
        let is_settled = |node: &&Node| node.label != Label::UNREACHED;
        let Some(&old) = self.map.node(id).filter(is_settled) else { return 0 };
        if let Some(node) = self.map.node_mut(id) {
            (node.label, node.next) = (Label::UNREACHED, None);
        }
        self.map.size = self.map.size.wrapping_sub(1);
        self.remove_windows(id, old.label);
        for index in 0..self.removed.len() {
            let (polygon, window) = self.removed[index];
            self.doubt_after_loss(polygon, &window);
        }
        if let Some(partner) = self.ground.partner(old.kind)
            && let Some(node) = self.map.node(partner).filter(|node| leans_on(node, id))
        {
            self.enqueue(partner, node.label);
        }
        self.removed.len() as u32
    }

    fn insert_window(&mut self, polygon: u32, window: Window) {
        let windows = &mut self.cell(polygon).windows;
        let before = first_round(windows);
        let later = windows.iter().rev().take_while(|own| own.rank() > window.rank()).count();
        windows.insert(windows.len() - later, window);
        let after = first_round(windows);
        self.map.size = self.map.size.wrapping_add(u32::from(window.entry != NONE));
        self.map.note_reach(self.ground.mesh, polygon, [before, after]);
    }

    /// Moves a node's windows to `removed`. The polygons that have them hang together.
    fn remove_windows(&mut self, id: NodeId, label: Label) {
        self.removed.clear();
        self.remove_windows_in(id.polygon, (label, id));
        let (mesh, mut next) = (self.ground.mesh, 0);
        while let Some(&(polygon, _)) = self.removed.get(next) {
            next += self.removed[next..].iter().take_while(|own| own.0 == polygon).count();
            for edge in mesh.edges_of(polygon) {
                self.remove_windows_in(edge.across, (label, id));
            }
        }
    }

    fn remove_windows_in(&mut self, polygon: u32, rank: (Label, NodeId)) {
        let windows = self.map.windows(polygon);
        let first = windows.partition_point(|own| own.rank() < rank);
        let count = windows[first..].iter().take_while(|own| own.rank() == rank).count();
        if count > 0 {
            let windows = &mut self.map.cells.get_mut(polygon).windows;
            let before = first_round(windows);
            for window in windows.drain(first..first + count) {
                self.map.size = self.map.size.wrapping_sub(u32::from(window.entry != NONE));
                self.removed.push((polygon, window));
            }
            let after = first_round(windows);
            self.map.note_reach(self.ground.mesh, polygon, [before, after]);
        }
    }

    /// Offers the way by a new window to the nodes that it shows.
    fn make_offers(&mut self, polygon: u32, window: &Window) {
        let ground = &self.ground;
        let (rate, mask) = (ground.rate(polygon), ground.sight_mask(polygon));
        let label = |point| window.label.plus(rate * window.eye.distance(point));
        for (spoke, edge) in ground.mesh.numbered_edges(polygon) {
            let direction = edge.start - window.eye;
            if window.wedge.contains(direction)
                && edge.start != window.eye
                && let Some((id, corner)) = ground.corner(spoke, edge, mask)
                && corner.hand(direction).is_some()
            {
                self.offers.push((id, label(edge.start)));
            }
        }
        for node in self.map.nodes(polygon).iter().filter(|node| node.is_landing()) {
            if node.label > window.label
                && window.wedge.contains(node.point - window.eye)
                && node.heeds(label(node.point))
            {
                self.offers.push((NodeId { polygon, tag: node.tag }, label(node.point)));
            }
        }
        while let Some((id, label)) = self.offers.pop() {
            self.offer(id, label);
        }
    }

    /// Queues the later nodes whose looks may have been stopped, or let through, by a window. They
    /// include the corners that it shows, since a corner has a window in each polygon round it.
    fn doubt_beside(&mut self, polygon: u32, window: &Window) {
        let behind = self.ground.mesh.find_edge(window.entry).map_or(NONE, |edge| edge.across);
        for polygon in [polygon, behind] {
            for index in (0..self.map.windows(polygon).len()).rev() {
                let (label, id) = self.map.windows(polygon)[index].rank();
                if (label, id) <= window.rank() {
                    break;
                }
                if id != window.node {
                    self.enqueue(id, label);
                }
            }
        }
    }

    fn doubt_after_loss(&mut self, polygon: u32, window: &Window) {
        self.doubt_beside(polygon, window);
        for index in 0..self.map.nodes(polygon).len() {
            let node = &self.map.nodes(polygon)[index];
            if leans_on(node, window.node) {
                self.enqueue(NodeId { polygon, tag: node.tag }, node.label);
            }
        }
    }
}

impl GoalMap {
    /// `rounds` are the first that reached a polygon before a change of its windows, and after.
    fn note_reach(&mut self, mesh: &NavMesh, polygon: u32, rounds: [Option<usize>; 2]) {
        if rounds[0] != rounds[1] {
            let size = (2.0 * mesh.plan_area(polygon)) as i128;
            rounds[0].inspect(|&round| self.reached[round] -= size);
            rounds[1].inspect(|&round| self.reached[round] += size);
        }
    }
}

fn first_round(windows: &[Window]) -> Option<usize> {
    windows.first().map(|window| window.label.round())
}

fn leans_on(node: &Node, other: NodeId) -> bool {
    node.next.is_some_and(|(next, _)| next == other)
}

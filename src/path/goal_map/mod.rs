//! The cheapest way to the nearest of some goals, from everywhere on a navmesh.
//!
//! Dijkstra's search runs back from the goals over the places where a path can bend: corners,
//! link ends, and points along the borders between costs. Each looks round once, and leaves a
//! window in every polygon for which it may be the best next point. Over ground of one cost the
//! result is exact.
//!
//! What a node does depends only on the windows that cheaper nodes have left near it. So a repair
//! takes nodes in the same order, visits only those beside a window that has changed, and ends with
//! the very map that a new search would make. A new search is the repair of an empty map.

mod changes;
mod look;
mod nodes;
mod search;

pub(crate) use changes::Changes;
use nodes::{Label, Node, NodeId};
pub(crate) use search::{GoalSearch, MAX_ROUNDS};

use super::sight::Wedge;
use super::{Arrival, Waypoint};
use crate::chunked::Chunked;
use crate::geometry::plan::Point;
use crate::navmesh::Location;

/// The part of a polygon from which a node is in sight.
#[derive(Clone, Copy)]
struct Window {
    label: Label,
    node: NodeId,
    eye: Point,
    wedge: Wedge,
    /// The polygon's edge by which sight enters it, or `NONE` if it holds the eye.
    entry: u32,
    /// The costs of the start and the end of that edge, by way of the node.
    ceilings: [f32; 2],
}

impl Window {
    /// The order in which nodes are settled.
    fn rank(&self) -> (Label, NodeId) {
        (self.label, self.node)
    }
}

/// What lies in one polygon.
#[derive(Clone, Default)]
struct Cell {
    /// In order of rank.
    windows: Vec<Window>,
    /// In order of tag.
    nodes: Vec<Node>,
    /// Whether it has its nodes, which are made when the search first comes to it.
    has_nodes: bool,
}

/// Copies share the tiles that a repair has not touched.
#[derive(Clone, Default)]
pub(crate) struct GoalMap {
    /// By polygon.
    cells: Chunked<Cell, 7>,
    /// By round: each goal, with the cost that remains beyond it.
    goals: [Vec<(Location, f32)>; MAX_ROUNDS],
    /// By round: twice the square lattice steps of the polygons that it is the first to reach.
    reached: [i128; MAX_ROUNDS],
    /// The expansions that a new search takes.
    size: u32,
}

impl GoalMap {
    fn windows(&self, polygon: u32) -> &[Window] {
        self.cells.get(polygon).map_or(&[], |cell| &cell.windows)
    }

    fn nodes(&self, polygon: u32) -> &[Node] {
        self.cells.get(polygon).map_or(&[], |cell| &cell.nodes)
    }

    fn node(&self, id: NodeId) -> Option<&Node> {
        let nodes = self.nodes(id.polygon);
        nodes.binary_search_by_key(&id.tag, |node| node.tag).ok().map(|index| &nodes[index])
    }

    fn node_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        let index = self.nodes(id.polygon).binary_search_by_key(&id.tag, |node| node.tag).ok()?;
        Some(&mut self.cells.get_mut(id.polygon).nodes[index])
    }

    /// The expansions that a new search for it takes.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// Whether the goals of this round, or of an earlier one, can be reached from a polygon.
    pub fn reaches(&self, polygon: u32, round: usize) -> bool {
        self.windows(polygon).first().is_some_and(|window| window.label.round() <= round)
    }

    /// The square lattice steps of all such polygons.
    pub fn reached_area(&self, round: usize) -> f64 {
        self.reached[..=round].iter().sum::<i128>() as f64 / 2.0
    }

    /// The node to head for from `at`, and the whole cost, in lattice steps.
    pub fn first_node(&self, at: Location, rate: f32) -> Option<(NodeId, f32)> {
        let (mut best, mut least) = (None, f32::INFINITY);
        for window in self.windows(at.polygon) {
            if window.label.cost() >= least {
                break;
            }
            if window.wedge.contains(at.point - window.eye) {
                let cost = window.label.cost() + rate * at.point.distance(window.eye);
                // Of two in line the further wins, whatever the rounding.
                if cost < least * (1.0 - 1e-6) {
                    (best, least) = (Some(window.node), cost);
                }
            }
        }
        Some((best?, least))
    }

    /// The way from a node, which is reached on foot, to the goal.
    pub fn waypoints(&self, first: NodeId) -> impl Iterator<Item = Waypoint> {
        let mut step = Some((first, Arrival::Walk));
        std::iter::from_fn(move || {
            let (id, arrival) = step?;
            let node = self.node(id)?;
            step = node.next;
            Some(Waypoint { at: Location { polygon: id.polygon, point: node.point }, arrival })
        })
    }
}

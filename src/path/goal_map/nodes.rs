//! The places where a way to a goal can bend, and the polygon that each belongs to.

use crate::geometry::plan::Point;
use crate::navmesh::{AREA_COUNT, Edge, Filter, NavMesh};
use crate::path::corners::Corner;
use crate::path::{Arrival, Pathfinder};

/// Lattice steps between the points at which a border is crossed, and the fewest and most gaps
/// between them on one edge.
const BORDER_SPACING: f32 = 4.0 * 2048.0;
const BORDER_GAPS: [f32; 2] = [8.0, 32.0];
/// The bits of a border point's tag that count along its edge.
const BORDER_BITS: u32 = 6;

/// The top bits of a tag, by kind of node.
const BORDER: u32 = 1 << 30;
const LINK_END: u32 = 2 << 30;
const GOAL: u32 = 3 << 30;

/// Stays the same while the node's polygon does, whatever the search has done.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId {
    pub(super) polygon: u32,
    pub(super) tag: u32,
}

/// The round of a goal, and then the cost of a way to it in lattice steps of ground that costs 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label(u64);

impl Label {
    pub const UNREACHED: Self = Self(u64::MAX);

    pub fn new(round: usize, cost: f32) -> Self {
        Self((round as u64) << 32 | u64::from(cost.abs().to_bits()))
    }

    pub fn round(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn cost(self) -> f32 {
        f32::from_bits(self.0 as u32)
    }

    /// Always greater, even for a step that is free, so that no two nodes can lean on each other.
    #[inline]
    pub fn plus(self, step: f32) -> Self {
        let cost = self.cost() + step;
        match cost.is_finite() {
            true => Self::new(self.round(), cost).max(Self(self.0 + 1)),
            false => Self::UNREACHED,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub tag: u32,
    pub point: Point,
    pub kind: Kind,
    pub label: Label,
    /// The next node on the way to the goal, and how that is reached.
    pub next: Option<(NodeId, Arrival)>,
    /// Its place in the search's queue, if it has one.
    pub due: Label,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Goal(Label),
    Corner(Corner),
    /// With its polygon's edge, and the same point in the polygon beyond.
    Border(u32, NodeId),
    LinkEnd(u32),
}

impl Node {
    fn new(tag: u32, point: Point, kind: Kind) -> Self {
        Self { tag, point, kind, label: Label::UNREACHED, next: None, due: Label::UNREACHED }
    }

    pub fn goal(index: usize, point: Point, label: Label) -> Self {
        Self::new(goal_tag(label.round(), index), point, Kind::Goal(label))
    }

    /// Whether a new way with this label may be its best, before it is next visited.
    #[inline]
    pub fn heeds(&self, label: Label) -> bool {
        label <= self.label && label < self.due
    }

    /// Whether it is a border point or a link's end.
    pub fn is_landing(&self) -> bool {
        matches!(self.kind, Kind::Border(..) | Kind::LinkEnd(_))
    }
}

pub(super) fn goal_tag(round: usize, index: usize) -> u32 {
    GOAL | (round as u32) << 24 | index as u32
}

/// A navmesh and its links as one filter sees them.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub pathfinder: &'a Pathfinder,
    pub mesh: &'a NavMesh,
    filter: &'a Filter,
    /// By area, the open areas that cost the same.
    alike: [u32; AREA_COUNT],
}

impl<'a> Ground<'a> {
    pub fn new(pathfinder: &'a Pathfinder, filter: &'a Filter) -> Self {
        let alike = std::array::from_fn(|own| {
            let areas =
                (0..AREA_COUNT as u8).filter(|&area| filter.cost(area) == filter.cost(own as u8));
            filter.mask() & areas.fold(0, |mask, area| mask | 1 << area)
        });
        Self { pathfinder, mesh: &pathfinder.mesh, filter, alike }
    }

    pub fn is_open(&self, polygon: u32) -> bool {
        self.mesh.is_open(polygon, self.filter.mask())
    }

    pub fn rate(&self, polygon: u32) -> f32 {
        self.filter.cost(self.mesh.polygon(polygon).area)
    }

    /// The areas that sight passes through from an open polygon.
    pub fn sight_mask(&self, polygon: u32) -> u32 {
        self.alike[usize::from(self.mesh.polygon(polygon).area)]
    }

    /// The corner at the start of an edge. Its node belongs to the wall that leaves it, or for a
    /// spiral with no wall, to its first spoke.
    #[inline]
    pub fn corner(&self, spoke: u32, edge: &Edge, mask: u32) -> Option<(NodeId, Corner)> {
        let mesh = self.mesh;
        if mesh.areas_present & !mask == 0 && !(edge.starts_at_corner() || edge.starts_at_spiral())
        {
            return None;
        }
        let vertex = mesh.vertex(edge.vertex());
        let (corner, wall) = match vertex.areas & !mask {
            0 if edge.starts_at_spiral() => (Corner::SPIRAL, vertex.spoke),
            _ if edge.starts_at_spiral() => (Corner::SPIRAL, mesh.fan_end(spoke, true, mask)),
            0 => (vertex.is_corner().then(|| Corner::of(vertex))?, vertex.spoke),
            _ => (Corner::at(mesh, spoke, mask)?, mesh.fan_end(spoke, true, mask)),
        };
        let polygon = mesh.edge(wall).polygon;
        Some((NodeId { polygon, tag: wall - mesh.polygon(polygon).first_edge }, corner))
    }

    /// The nodes of an open polygon, in order of tag.
    pub fn nodes_of(&self, polygon: u32) -> Vec<Node> {
        let (mesh, mask, mut nodes) = (self.mesh, self.sight_mask(polygon), Vec::new());
        let place = |id: u32| id - mesh.polygon(mesh.edge(id).polygon).first_edge;
        let may_bend = |edge: &Edge| !mesh.is_open(edge.across, mask) || edge.starts_at_spiral();
        for (id, edge) in mesh.numbered_edges(polygon).filter(|(_, edge)| may_bend(edge)) {
            let own = NodeId { polygon, tag: place(id) };
            let corner = self.corner(id, edge, mask).filter(|corner| corner.0 == own);
            nodes.extend(corner.map(|(_, at)| Node::new(own.tag, edge.start, Kind::Corner(at))));
        }
        let is_border = |edge: &Edge| !mesh.is_open(edge.across, mask) && self.is_open(edge.across);
        for (id, edge) in mesh.numbered_edges(polygon).filter(|(_, edge)| is_border(edge)) {
            let (low, high) = (edge.start.min(edge.end), edge.start.max(edge.end));
            let gaps =
                (low.distance(high) / BORDER_SPACING).clamp(BORDER_GAPS[0], BORDER_GAPS[1]) as u32;
            for index in 0..=gaps {
                let share = (f64::from(index) / f64::from(gaps)).clamp(0.01, 0.99);
                let at = mesh.settle(polygon, low.as_dvec2().lerp(high.as_dvec2(), share));
                let tag = |id: u32| BORDER | place(id) << BORDER_BITS | index;
                let twin = NodeId { polygon: edge.across, tag: tag(edge.twin) };
                nodes.push(Node::new(tag(id), at.point, Kind::Border(id, twin)));
            }
        }
        let ends = self.link_ends(polygon);
        nodes.extend(ends.map(|(end, at)| Node::new(LINK_END | end, at, Kind::LinkEnd(end))));
        nodes
    }

    /// In order.
    pub fn link_ends(&self, polygon: u32) -> impl Iterator<Item = (u32, Point)> {
        let ends = &self.pathfinder.links().on_mesh;
        let is_own = move |end: u32| ends.end(end).is_some_and(|at| at.polygon == polygon);
        ends.in_polygon(polygon).iter().copied().filter(move |&(end, _)| is_own(end))
    }

    /// For a border point or a link's end, the node on the other side.
    pub fn partner(&self, kind: Kind) -> Option<NodeId> {
        match kind {
            Kind::Border(_, twin) => Some(twin),
            Kind::LinkEnd(end) => {
                let far = self.pathfinder.links().on_mesh.end(end ^ 1)?;
                Some(NodeId { polygon: far.polygon, tag: LINK_END | (end ^ 1) })
            }
            _ => None,
        }
    }

    /// Lattice steps for crossing a link from `end`; infinite if it cannot be entered there.
    pub fn toll(&self, end: u32) -> f32 {
        match self.pathfinder.can_enter(end, self.filter.mask()) {
            true => self.pathfinder.link_cost(end, self.filter) / self.mesh.step(),
            false => f32::INFINITY,
        }
    }
}

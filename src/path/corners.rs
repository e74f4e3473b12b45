//! The corners that shortest paths bend round.

use super::sight::Wedge;
use crate::geometry::plan::Point;
use crate::navmesh::{NavMesh, Vertex, corner_walls};

/// Which hand the obstacle is on, as a path passes a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Hand {
    #[default]
    Right,
    Left,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    pub fn other(self) -> Self {
        if self == Self::Right { Self::Left } else { Self::Right }
    }

    /// Whether going on towards `outgoing` wraps round the obstacle, as a taut string would.
    #[inline]
    pub fn is_taut(self, incoming: Point, outgoing: Point) -> bool {
        let turn = incoming.cross(outgoing);
        if self == Self::Right { turn <= 0 } else { turn >= 0 }
    }
}

/// A place that a search can pass through, with the hand on which it passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Passage(pub u32);

impl Passage {
    #[inline]
    pub fn new(node: u32, hand: Hand) -> Self {
        Self(node * 2 + hand as u32)
    }

    #[inline]
    pub fn node(self) -> u32 {
        self.0 / 2
    }

    #[inline]
    pub fn hand(self) -> Hand {
        if self.0.is_multiple_of(2) { Hand::Right } else { Hand::Left }
    }
}

/// An edge of the visibility graph: a straight line that is tangent to the obstacle at each end
/// that has one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tangent {
    pub to: Passage,
    /// From its start to its end.
    pub offset: Point,
}

impl Tangent {
    /// Lattice steps.
    #[inline]
    pub fn length(&self) -> f32 {
        Point::default().distance(self.offset)
    }
}

/// A vertex at which the ground spans more than half a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    /// The directions that pass it with the obstacle on the right: from that of the wall which
    /// leaves it to that of the wall which arrives.
    tangents: Wedge,
}

impl Corner {
    /// For a vertex round which the ground winds more than once. A path may bend any way there.
    pub const SPIRAL: Self = Self { tangents: Wedge::ALL };

    /// The corner at the start of `spoke`, if there is one when only `mask` is open.
    pub fn at(mesh: &NavMesh, spoke: u32, mask: u32) -> Option<Self> {
        let [leaving, arriving] =
            [true, false].map(|clockwise| mesh.edge(mesh.fan_end(spoke, clockwise, mask)));
        corner_walls(leaving, arriving)
            .filter(|_| !mesh.is_open(leaving.across, mask))
            .map(Self::between)
    }

    /// For a vertex that is a corner with every area open.
    #[inline]
    pub fn of(vertex: &Vertex) -> Self {
        Self::between(vertex.walls)
    }

    #[inline]
    pub fn between([right, left]: [Point; 2]) -> Self {
        Self { tangents: Wedge { right, left } }
    }

    /// The corner at a vertex when only `mask` is open, and one of its spokes. Closed ground may cut
    /// a fan into several, of which at most one spans over half a turn.
    pub fn under_mask(mesh: &NavMesh, vertex: &Vertex, mask: u32) -> Option<(u32, Self)> {
        if vertex.areas & !mask == 0 {
            return vertex.is_corner().then(|| (vertex.spoke, Self::of(vertex)));
        }
        let next = |&spoke: &u32| {
            mesh.next_spoke(spoke, false, u32::MAX).1.filter(|&next| next != vertex.spoke)
        };
        let is_first = |&spoke: &u32| {
            let edge = mesh.edge(spoke);
            mesh.is_open(edge.polygon, mask) && !mesh.is_open(edge.across, mask)
        };
        let mut firsts = std::iter::successors(Some(vertex.spoke), next).filter(is_first);
        firsts.find_map(|spoke| Some((spoke, Self::at(mesh, spoke, mask)?)))
    }

    /// The directions that it hides from a path that comes to it along `incoming`.
    #[inline]
    pub fn shadow(&self, incoming: Point) -> Wedge {
        match self.hand(incoming).filter(|_| !self.is_edge_on(incoming)) {
            Some(Hand::Right) => Wedge { left: incoming, ..self.tangents(Hand::Right) },
            Some(Hand::Left) => Wedge { right: incoming, ..self.tangents(Hand::Left) },
            None => Wedge::ALL,
        }
    }

    /// The directions in which a taut path that came along `incoming` may go on. Where that is
    /// only straight on, there are more, since sight needs some width.
    #[inline]
    pub fn ways_on(&self, hand: Hand, incoming: Point) -> Wedge {
        let shadow = self.shadow(incoming);
        let has_width = shadow.right.cross(shadow.left) > 0 || self.is_edge_on(incoming);
        if has_width { shadow } else { self.tangents(hand) }
    }

    pub fn tangents(&self, hand: Hand) -> Wedge {
        if hand == Hand::Right { self.tangents } else { self.tangents.reversed() }
    }

    /// How a path that comes in `direction` passes the corner. `None` if it runs into it.
    #[inline]
    pub fn hand(&self, direction: Point) -> Option<Hand> {
        let [on_right, on_left] = self.can_pass(direction);
        if on_right { Some(Hand::Right) } else { on_left.then_some(Hand::Left) }
    }

    /// Whether a path that comes in `direction` can pass it on each [`Hand`].
    #[inline]
    pub fn can_pass(&self, direction: Point) -> [bool; 2] {
        let (right, left) =
            (self.tangents.right.cross(direction), direction.cross(self.tangents.left));
        [(right | left) >= 0, right.max(left) <= 0]
    }

    /// Whether it is the tip of a wall of no thickness that lies along `direction`. Such a tip
    /// can be passed on either hand.
    #[inline]
    pub fn is_edge_on(&self, direction: Point) -> bool {
        self.tangents.right.cross(direction) == 0 && self.tangents.left.cross(direction) == 0
    }
}

//! The corners that shortest paths bend round, and the straight lines between them.

use super::sight::{Observer, Sight, Wedge};
use crate::geometry::plan::Point;
use crate::groups::Groups;
use crate::navmesh::{Edge, Location, NONE, NavMesh};
use crate::workers::Workers;

/// Vertices in one piece of parallel work.
const BATCH: usize = 256;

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

/// A straight line that is tangent to the obstacle at each end that has one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tangent {
    pub to: Passage,
    /// Lattice steps.
    pub length: f32,
}

/// A vertex at which the ground spans more than half a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    /// The directions that pass it with the obstacle on the right: from that of the wall which
    /// leaves it to that of the wall which arrives.
    tangents: Wedge,
}

impl Corner {
    /// The corner at the start of `spoke`, if there is one when only `mask` is open.
    pub fn at(mesh: &NavMesh, spoke: u32, mask: u32) -> Option<Self> {
        let [leaving, arriving] =
            [true, false].map(|clockwise| mesh.edge(mesh.fan_end(spoke, clockwise, mask)));
        let (right, left) = (leaving.end - leaving.start, arriving.end - arriving.start);
        let reflex = right.cross(left) > 0 || (right.cross(left) == 0 && right.dot(left) < 0);
        (reflex && !mesh.is_open(leaving.across, mask))
            .then_some(Self { tangents: Wedge { right, left } })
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

/// Indexed by vertex.
pub(super) struct Corners {
    pub corners: Vec<Option<Corner>>,
    pub points: Vec<Point>,
    /// An edge that starts at the vertex.
    pub spokes: Vec<u32>,
    /// The lines that leave each [`Passage`], the sharpest turn first. So the taut ones come first.
    pub tangents: Groups<Tangent>,
    /// In order, the vertices that the ground winds more than once round, as a spiral stair does
    /// round a post of no thickness. Tangents cannot describe them, so if there are any, paths
    /// are searched for without tables.
    pub spirals: Vec<u32>,
}

/// The vertices that a taut path can reach from each corner in one straight line; some twice.
/// They are several times as many as the tangents, so they are kept only while tables are made.
pub(super) struct Sightings(Vec<Groups<u32>>);

impl Sightings {
    #[inline]
    pub fn from(&self, vertex: u32) -> &[u32] {
        self.0[vertex as usize / BATCH].get(vertex % BATCH as u32)
    }
}

/// Storage that one thread reuses from corner to corner.
#[derive(Default)]
struct Scratch {
    sight: Sight,
    vertices: Vec<u32>,
    tangents: Vec<(Point, Tangent)>,
}

impl Corners {
    pub fn new(mesh: &NavMesh, workers: &Workers) -> (Self, Sightings) {
        let mut spokes = vec![NONE; mesh.vertex_count as usize];
        for (id, edge) in (0..).zip(&mesh.edges) {
            spokes[edge.vertex as usize] = id;
        }
        let mut table = Self {
            corners: spokes.iter().map(|&spoke| Corner::at(mesh, spoke, u32::MAX)).collect(),
            points: spokes.iter().map(|&spoke| mesh.edge(spoke).start).collect(),
            spirals: find_spirals(mesh),
            spokes,
            tangents: Groups::default(),
        };
        let (tangents, sightings) = table.survey(mesh, workers);
        table.tangents = Groups::concat(&tangents);
        (table, sightings)
    }

    /// What [`Corners::new`] returned beside it.
    pub fn sightings(&self, mesh: &NavMesh, workers: &Workers) -> Sightings {
        self.survey(mesh, workers).1
    }

    /// Looks round from every corner. The tangents are in batches.
    fn survey(&self, mesh: &NavMesh, workers: &Workers) -> (Vec<Groups<Tangent>>, Sightings) {
        let count = self.points.len();
        let batches = workers.map(count.div_ceil(BATCH), |scratch: &mut Scratch, batch| {
            let (mut tangents, mut vertices) = (Groups::default(), Groups::default());
            for vertex in batch * BATCH..count.min((batch + 1) * BATCH) {
                self.look_round(mesh, vertex as u32, scratch, &mut tangents);
                vertices.push(scratch.vertices.drain(..));
            }
            (tangents, vertices)
        });
        let (tangents, vertices) = batches.into_iter().unzip();
        (tangents, Sightings(vertices))
    }

    #[inline]
    pub fn direction(&self, from: u32, to: u32) -> Point {
        self.points[to as usize] - self.points[from as usize]
    }

    #[inline]
    pub fn is_edge_on(&self, vertex: u32, direction: Point) -> bool {
        self.corners[vertex as usize].is_some_and(|corner| corner.is_edge_on(direction))
    }

    /// The hands on which a path that comes to `at` in `direction` may go on.
    #[inline]
    pub fn hands(&self, at: Passage, direction: Point) -> impl Iterator<Item = Hand> + use<> {
        [at.hand(), at.hand().other()]
            .into_iter()
            .take(1 + usize::from(self.is_edge_on(at.node(), direction)))
    }

    pub fn location(&self, mesh: &NavMesh, vertex: u32) -> Location {
        mesh.edge(self.spokes[vertex as usize]).start_location()
    }

    /// Whether the vertex at `spoke` is a corner, and the tangent to it from `eye` if there is one.
    #[inline]
    pub fn tangent_from(&self, eye: Point, spoke: &Edge) -> (bool, Option<Tangent>) {
        let Some(corner) = &self.corners[spoke.vertex as usize] else { return (false, None) };
        let tangent = |hand| Tangent {
            to: Passage::new(spoke.vertex, hand),
            length: eye.distance(spoke.start),
        };
        (true, corner.hand(spoke.start - eye).map(tangent))
    }

    /// Adds a list to `found` for each hand, and leaves the vertices that it saw in the scratch.
    fn look_round(
        &self,
        mesh: &NavMesh,
        vertex: u32,
        Scratch { sight, vertices, tangents: seen }: &mut Scratch,
        found: &mut Groups<Tangent>,
    ) {
        let Some(corner) = self.corners[vertex as usize] else {
            return Hand::BOTH.into_iter().for_each(|_| found.push(std::iter::empty()));
        };
        let at = self.location(mesh, vertex);
        sight.stand_at(mesh, at, u32::MAX);

        for hand in Hand::BOTH {
            let mut collect = Vertices(|spoke: &Edge| {
                let (is_corner, tangent) = self.tangent_from(at.point, spoke);
                seen.extend(tangent.map(|tangent| (spoke.start - at.point, tangent)));
                vertices.push(spoke.vertex);
                is_corner
            });
            let wedge = corner.tangents(hand);
            sight.look(mesh, at.point, &wedge, &mut { u32::MAX }, &mut collect);
            let (sharpest, sign) =
                if hand == Hand::Right { (wedge.right, 1) } else { (wedge.left, -1) };
            // The two sides of a half turn are in line, and are told apart by the sharpest one.
            let rank = |&(direction, tangent): &(Point, Tangent)| {
                (direction.dot(sharpest) < 0, tangent.to)
            };
            seen.sort_unstable_by(|one, other| {
                (sign * other.0.cross(one.0)).cmp(&0).then_with(|| rank(one).cmp(&rank(other)))
            });
            seen.dedup_by_key(|(_, tangent)| tangent.to);
            found.push(seen.drain(..).map(|(_, tangent)| tangent));
        }
    }
}

/// Ground winds more than once round a vertex if it covers the direction of its first edge twice.
fn find_spirals(mesh: &NavMesh) -> Vec<u32> {
    let mut firsts = vec![NONE; mesh.vertex_count as usize];
    for (id, edge) in (0..).zip(&mesh.edges) {
        if edge.twin == NONE || firsts[edge.vertex as usize] == NONE {
            firsts[edge.vertex as usize] = id;
        }
    }
    let covers_again = |&(id, edge): &(u32, &Edge)| {
        let first = firsts[edge.vertex as usize];
        let direction = mesh.edge(first).end - edge.start;
        let right = edge.end - edge.start;
        let left = mesh.edge(mesh.polygon(edge.polygon).previous(id)).start - edge.start;
        let on_right = right.cross(direction) == 0 && right.dot(direction) > 0;
        id != first && (on_right || (right.cross(direction) > 0 && direction.cross(left) > 0))
    };
    let mut spirals: Vec<u32> =
        (0..).zip(&mesh.edges).filter(covers_again).map(|(_, edge)| edge.vertex).collect();
    spirals.sort_unstable();
    spirals.dedup();
    spirals
}

/// An observer that only wants vertices.
pub(super) struct Vertices<F>(pub F);

impl<F: FnMut(&Edge) -> bool> Observer for Vertices<F> {
    #[inline]
    fn vertex(&mut self, spoke: &Edge) -> bool {
        self.0(spoke)
    }
}

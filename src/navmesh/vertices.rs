//! A vertex is a fan of polygons that join round a point. Storeys that stack, and ground that
//! touches only at a corner, share a position but not a vertex.
//!
//! A fan may reach into several tiles. It belongs to that of its first spoke: the wall that leaves
//! it, or if it has none, its first edge in order of tile.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::assemble::Numbering;
use super::tile::TileCoordinate;
use super::{Edge, NONE, NavMesh};
use crate::geometry::plan::Point;

/// Flags beside the id in [`Edge::label`].
const CORNER: u32 = 1 << 31;
const SPIRAL: u32 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub(crate) struct Vertex {
    pub point: Point,
    /// At a corner, the directions of the wall that leaves it and of the one that arrives. Zero
    /// elsewhere.
    pub walls: [Point; 2],
    /// Its first spoke.
    pub spoke: u32,
    /// One bit for each area in its fan.
    pub areas: u32,
}

impl Vertex {
    /// Whether the ground spans more than half a turn there.
    #[inline]
    pub fn is_corner(&self) -> bool {
        self.walls[0] != Point::default()
    }
}

/// The directions of two walls that meet, if the ground spans more than half a turn between them.
pub(crate) fn corner_walls(leaving: &Edge, arriving: &Edge) -> Option<[Point; 2]> {
    let (right, left) = (leaving.end - leaving.start, arriving.end - arriving.start);
    (right.cross(left) > 0 || (right.cross(left) == 0 && right.dot(left) < 0))
        .then_some([right, left])
}

impl Edge {
    /// The vertex at `start`.
    #[inline]
    pub fn vertex(&self) -> u32 {
        self.label & !(CORNER | SPIRAL)
    }

    #[inline]
    pub fn starts_at_corner(&self) -> bool {
        self.label & CORNER != 0
    }

    /// Whether the ground winds more than once round `start`, as a spiral stair does round a post
    /// of no thickness.
    pub fn starts_at_spiral(&self) -> bool {
        self.label & SPIRAL != 0
    }
}

impl NavMesh {
    /// Numbers the vertices of tiles that have been laid out anew, and of any neighbour whose own
    /// have changed by that. False if the numbering does not fit.
    pub(super) fn number_vertices(
        &mut self,
        tiles: &BTreeSet<TileCoordinate>,
        numbering: Numbering,
    ) -> bool {
        let (mut known, mut pending) = (tiles.clone(), tiles.clone());
        while let Some(coordinate) = pending.pop_first() {
            let mut enlist = |other| {
                let is_new = known.insert(other);
                pending.extend(is_new.then_some(other));
            };
            if !self.number_vertices_of(coordinate, numbering, &mut enlist) {
                return false;
            }
        }
        true
    }

    fn number_vertices_of(
        &mut self,
        coordinate: TileCoordinate,
        numbering: Numbering,
        enlist: &mut impl FnMut(TileCoordinate),
    ) -> bool {
        let Some(tile) = self.tiles.get(coordinate) else { return true };
        let (own, old_ids) = (tile.edges.clone(), tile.vertices.clone());
        let (mut vertices, mut fan) = (Vec::with_capacity(own.len() / 2), Vec::with_capacity(16));
        // Labels of its own vertices, counted from zero, for its own edges and for those of others.
        let (mut labels, mut abroad) = (vec![NONE; own.len()], Vec::with_capacity(64));
        let mut borrowed = Vec::with_capacity(64);
        let mut is_seen = vec![false; own.len()];
        for spoke in own.clone() {
            if is_seen[(spoke - own.start) as usize] {
                continue;
            }
            let (vertex, flags) = self.survey_fan(spoke, &own, &mut fan);
            let is_own = own.contains(&vertex.spoke);
            for &spoke in &fan {
                let label = vertices.len() as u32 | flags;
                if own.contains(&spoke) {
                    is_seen[(spoke - own.start) as usize] = true;
                    labels[(spoke - own.start) as usize] = if is_own { label } else { NONE };
                } else if is_own {
                    abroad.push((spoke, label));
                }
                if !own.contains(&spoke) && spoke != vertex.spoke {
                    let other = self.tile_with(self.edge(spoke).polygon);
                    let known = self.edge(spoke).vertex();
                    if other.vertices.contains(&known) && self.vertex(known).spoke == spoke {
                        enlist(other.stored.coordinate);
                    }
                }
            }
            if is_own {
                vertices.push(vertex);
                continue;
            }
            let first = self.edge(vertex.spoke);
            let owner = self.tile_with(first.polygon);
            let is_current = owner.vertices.contains(&first.vertex())
                && first.label == first.vertex() | flags
                && *self.vertex(first.vertex()) == vertex;
            match is_current {
                true => borrowed.extend(fan.iter().map(|&spoke| (spoke, first.label))),
                false => enlist(owner.stored.coordinate),
            }
        }

        self.vertices.remove(&old_ids);
        let Some(ids) = numbering.ids(&mut self.vertices, coordinate, 2, vertices.len()) else {
            return false;
        };
        self.vertices.insert(ids.start, vertices.into());
        for (edge, &label) in self.edges.change_from(own.start).iter_mut().zip(&labels) {
            edge.label = if label == NONE { edge.label } else { label + ids.start };
        }
        let abroad = abroad.into_iter().map(|(spoke, label)| (spoke, label + ids.start));
        for (spoke, label) in abroad.chain(borrowed) {
            if self.edge(spoke).label != label {
                self.edges.change_from(spoke)[0].label = label;
            }
        }
        if let Some(tile) = self.tiles.get_mut(coordinate).map(Arc::make_mut) {
            tile.vertices = ids;
            tile.has_spiral = labels.iter().any(|&label| label != NONE && label & SPIRAL != 0);
        }
        true
    }

    /// The vertex at the start of `spoke` with its flags. `fan` is left with all of its spokes.
    /// `own` are the edges of the spoke's tile.
    fn survey_fan(
        &self,
        spoke: u32,
        own: &std::ops::Range<u32>,
        fan: &mut Vec<u32>,
    ) -> (Vertex, u32) {
        let mut first = self.fan_end(spoke, true, u32::MAX);
        let leaving = self.edge(first);
        let direction = leaving.end - leaving.start;
        let (mut areas, mut laps, mut next) = (0, 0, first);
        fan.clear();
        let arriving = loop {
            let edge = self.edge(next);
            let polygon = self.polygon(edge.polygon);
            let before = self.edge(polygon.previous(next));
            // Each lap covers the direction of the first edge once.
            let (right, left) = (edge.end - edge.start, before.start - edge.start);
            let turn = right.cross(direction);
            laps += u32::from(
                (turn == 0 && right.dot(direction) > 0) || (turn > 0 && direction.cross(left) > 0),
            );
            areas |= 1 << polygon.area;
            fan.push(next);
            next = before.twin;
            if next == NONE || next == first {
                break before;
            }
        };
        let walls = corner_walls(leaving, arriving).filter(|_| leaving.twin == NONE);
        if leaving.twin != NONE {
            first = match fan.iter().all(|spoke| own.contains(spoke)) {
                true => spoke,
                false => {
                    let order =
                        |&spoke: &u32| (self.tile_of(self.edge(spoke).polygon).coordinate, spoke);
                    fan.iter().copied().min_by_key(order).unwrap_or(first)
                }
            };
        }
        let flags = walls.map_or(0, |_| CORNER) | if laps > 1 { SPIRAL } else { 0 };
        (
            Vertex { point: leaving.start, walls: walls.unwrap_or_default(), spoke: first, areas },
            flags,
        )
    }
}

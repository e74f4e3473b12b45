//! A tile as it lies in one navmesh: its ids, its joins to its neighbours, and its regions.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::index::PolygonIndex;
use super::pockets::number_pockets;
use super::scatter::Lottery;
use super::seams::{BORDERS, Contact, INSIDE, Seam, collect_seams, find_contacts};
use super::tile::{SEAM, Tile};
use super::{Edge, Layout, NONE, Pocket, Polygon};
use crate::geometry::plan::{Point, side};
use crate::geometry::sets::DisjointSets;
use crate::groups::Groups;
use crate::hash::{digest, mix};

#[derive(Clone)]
pub(crate) struct MeshTile {
    pub stored: Arc<Tile>,
    pub(super) shape: Arc<Shape>,
    /// By border, in the same order as the neighbour has them.
    pub(super) contacts: [Vec<Contact>; BORDERS],
    /// The edge of each of those contacts.
    pub portals: [Vec<u32>; BORDERS],
    pub polygons: Range<u32>,
    pub edges: Range<u32>,
    /// Those whose first spoke is in this tile.
    pub vertices: Range<u32>,
    pub(super) has_spiral: bool,
    /// Region `n` has the id of polygon `n`.
    pub regions: Vec<Region>,
    /// By region, the edges that lead to another.
    pub exits: Groups<u32>,
    /// By area, its polygons by size; made for the first random point.
    pub(super) by_area: OnceLock<Arc<[Lottery<u32>]>>,
}

/// What follows from a stored tile whatever lies beside it.
pub(super) struct Shape {
    pub index: PolygonIndex,
    pub seams: [Vec<Seam>; BORDERS + 1],
    pub hash: u64,
}

/// Polygons of one area type that hang together within a tile.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Region {
    pub area: u8,
    /// Twice its square lattice steps.
    pub(super) doubled_size: i64,
    pub(super) polygon_count: u32,
    /// Whether it has a seam that meets nothing, and so may go on in an absent tile.
    pub(super) is_unfinished: bool,
    /// Whether its island is too small to keep. Nothing leads to it, and no query finds it.
    pub is_dropped: bool,
}

impl MeshTile {
    /// With no ids and no neighbours yet.
    pub(super) fn new(stored: Arc<Tile>, layout: &Layout) -> Self {
        let corners = stored.edges.iter().flat_map(|edge| [edge.start.x, edge.start.z]);
        let areas = stored.polygons.iter().map(|polygon| polygon.area.into());
        let shape = Shape {
            index: PolygonIndex::new(&stored),
            seams: collect_seams(&stored, layout.tile_steps),
            hash: mix(digest(0, corners.map(i32::cast_unsigned).chain(areas))),
        };
        Self {
            stored,
            shape: shape.into(),
            contacts: Default::default(),
            portals: Default::default(),
            polygons: 0..0,
            edges: 0..0,
            vertices: 0..0,
            has_spiral: false,
            regions: Vec::new(),
            exits: Groups::default(),
            by_area: OnceLock::new(),
        }
    }

    /// One bit for each area that it has, and the number of its polygons; dropped ones aside.
    pub(crate) fn tally(&self) -> (u32, usize) {
        let kept = self.regions.iter().filter(|region| !region.is_dropped);
        kept.fold((0, 0), |(areas, count), region| {
            (areas | 1 << region.area, count + region.polygon_count as usize)
        })
    }

    /// Its polygons and edges, numbered from zero. Seam edges are cut where their neighbours
    /// change, so that every edge has at most one twin. Edges to other tiles are left as walls.
    pub(super) fn lay_out(&mut self, layout: &Layout) -> (Vec<Polygon>, Vec<Edge>) {
        let tile = &*self.stored;
        let inner = find_contacts(&[(tile, &self.shape.seams[INSIDE])], layout.step_height);
        let count = self.contacts.iter().map(Vec::len).sum::<usize>() + 2 * inner.len();
        let mut contacts = Vec::with_capacity(count);
        for (border, own) in self.contacts.iter().enumerate() {
            contacts.extend(own.iter().enumerate().map(|(pair, contact)| (contact, border, pair)));
            self.portals[border].resize(own.len(), NONE);
        }
        for (pair, sides) in inner.iter().enumerate() {
            contacts.extend(sides.iter().map(|contact| (contact, INSIDE, pair)));
        }
        contacts.sort_unstable_by_key(|(Contact { edge, start, end }, ..)| {
            let along = *end - *start;
            (*edge, start.x * along.x.signum() + start.z * along.z.signum())
        });

        let mut polygons = Vec::with_capacity(tile.polygons.len());
        let mut edges = Vec::with_capacity(tile.edges.len() + contacts.len());
        let (mut first_of_pair, mut unfinished) = (vec![NONE; inner.len()], Vec::new());
        let mut contacts = contacts.into_iter().peekable();
        // Where each stored edge went.
        let mut placed = Vec::with_capacity(tile.edges.len());
        for (polygon, (stored, outline)) in (0..).zip(tile.outlines()) {
            let first_edge = edges.len() as u32;
            for (place, side) in outline.iter().enumerate() {
                let end = outline.get(place + 1).unwrap_or(&outline[0]).start;
                let (stored_id, mut reached) = (placed.len() as u32, side.start);
                placed.push(edges.len() as u32);
                while let Some((contact, border, pair)) =
                    contacts.next_if(|(contact, ..)| contact.edge == stored_id)
                {
                    if contact.start != reached {
                        push_edge(&mut edges, polygon, [reached, contact.start], NONE);
                    }
                    let (id, twin) = match border {
                        INSIDE => {
                            let twin = first_of_pair[pair];
                            (&mut first_of_pair[pair], twin)
                        }
                        _ => (&mut self.portals[border][pair], NONE),
                    };
                    *id = push_edge(&mut edges, polygon, [contact.start, contact.end], twin);
                    reached = contact.end;
                }
                if side.across == SEAM && reached == side.start {
                    unfinished.push(polygon);
                }
                if reached != end {
                    // The later edge of a pair ties both together. A wall or seam has no place.
                    let earlier = placed.get(side.across as usize).copied();
                    push_edge(&mut edges, polygon, [reached, end], earlier.unwrap_or(NONE));
                }
            }
            polygons.push(Polygon {
                first_edge,
                edge_count: edges.len() as u32 - first_edge,
                layer: stored.layer,
                region: 0,
                pocket: Pocket::OUTSIDE,
                area: stored.area,
            });
        }
        self.find_regions(&mut polygons, &edges, &unfinished);
        number_pockets(&mut polygons, &edges, self.portals.iter().flatten().copied());
        (polygons, edges)
    }

    fn find_regions(&mut self, polygons: &mut [Polygon], edges: &[Edge], unfinished: &[u32]) {
        let (mut sets, mut exits) = (DisjointSets::new(polygons.len()), self.portals.concat());
        for (id, edge) in (0..).zip(edges).filter(|(_, edge)| edge.across < edge.polygon) {
            match polygons[edge.polygon as usize].area == polygons[edge.across as usize].area {
                true => sets.join(edge.polygon, edge.across),
                false => exits.extend([id, edge.twin]),
            }
        }
        self.regions.clear();
        for id in 0..polygons.len() {
            let (root, area) = (sets.root(id as u32) as usize, polygons[id].area);
            polygons[id].region =
                if root == id { self.regions.len() as u32 } else { polygons[root].region };
            self.regions.extend((root == id).then_some(Region {
                area,
                doubled_size: 0,
                polygon_count: 0,
                is_unfinished: false,
                is_dropped: false,
            }));
            let Polygon { region, first_edge, edge_count, .. } = polygons[id];
            let region = &mut self.regions[region as usize];
            let size = doubled_size(&edges[first_edge as usize..][..edge_count as usize]);
            region.doubled_size = region.doubled_size.saturating_add(size);
            region.polygon_count += 1;
        }
        for &polygon in unfinished {
            self.regions[polygons[polygon as usize].region as usize].is_unfinished = true;
        }
        let region_of = |edge: u32| polygons[edges[edge as usize].polygon as usize].region;
        self.exits.refill(self.regions.len(), exits.iter().map(|&edge| (region_of(edge), edge)));
    }

    /// Moves what [`MeshTile::lay_out`] gave to the tile's own ids.
    pub(super) fn renumber(&mut self, polygons: &mut [Polygon], edges: &mut [Edge]) {
        let (first_polygon, first_edge) = (self.polygons.start, self.edges.start);
        for polygon in polygons {
            polygon.first_edge += first_edge;
            polygon.region += first_polygon;
            polygon.pocket = polygon.pocket.moved_by(first_polygon);
        }
        for edge in edges {
            edge.polygon += first_polygon;
            edge.across = edge.across.saturating_add(first_polygon);
            edge.twin = edge.twin.saturating_add(first_edge);
        }
        let own_edges = self.portals.iter_mut().flatten().chain(self.exits.items_mut());
        own_edges.for_each(|edge| *edge += first_edge);
    }
}

/// Twice the square lattice steps of a polygon.
pub(super) fn doubled_size(edges: &[Edge]) -> i64 {
    edges.iter().map(|edge| side(edge.start, edge.end, edges[0].start)).sum()
}

/// Returns its id. `twin` is an edge that is already there, or [`NONE`].
#[inline(always)]
fn push_edge(edges: &mut Vec<Edge>, polygon: u32, [start, end]: [Point; 2], twin: u32) -> u32 {
    let id = edges.len() as u32;
    let across = edges.get_mut(twin as usize).map_or(NONE, |other| {
        (other.twin, other.across) = (id, polygon);
        other.polygon
    });
    edges.push(Edge { start, end, polygon, across, twin, label: NONE });
    id
}

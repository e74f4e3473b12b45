//! Joins tiles into the flat arrays that queries read.

use std::sync::Arc;

use super::index::PolygonIndex;
use super::seams::find_contacts;
use super::tile::{SEAM, Tile, TilePolygon};
use super::{Edge, Layout, NONE, NavMesh, Polygon};
use crate::geometry::plan::Point;
use crate::geometry::sets::DisjointSets;

impl NavMesh {
    /// The tiles must be valid and have distinct coordinates. Their order does not matter.
    pub(crate) fn assemble(layout: Layout, mut tiles: Vec<Arc<Tile>>) -> Self {
        tiles.retain(|tile| !tile.polygons.is_empty());
        tiles.sort_by_key(|tile| tile.coordinate);
        let (mut polygons, mut edges, unfinished) = stitch(&tiles, layout.step_height);
        label_islands(&mut polygons, &edges);
        let least_area =
            f64::from(layout.minimum_island_area) / (layout.lattice.step * layout.lattice.step);
        drop_small_islands(&mut polygons, &mut edges, &unfinished, least_area);
        let vertex_count = label_vertices(&polygons, &mut edges);
        let index = PolygonIndex::new(&polygons, &edges);
        let areas_present = polygons.iter().fold(0, |mask, polygon| mask | 1 << polygon.area);
        Self { layout, tiles, polygons, edges, vertex_count, areas_present, index }
    }
}

/// Cuts seam edges where their neighbours change, so that every edge has at most one twin.
/// Also returns the polygons with a seam that meets nothing.
fn stitch(tiles: &[Arc<Tile>], step_height: f32) -> (Vec<Polygon>, Vec<Edge>, Vec<u32>) {
    let contacts = find_contacts(tiles, step_height);
    let stored_edges: usize = tiles.iter().map(|tile| tile.edges.len()).sum();
    let mut polygons: Vec<Polygon> =
        Vec::with_capacity(tiles.iter().map(|tile| tile.polygons.len()).sum());
    let mut edges: Vec<Edge> = Vec::with_capacity(stored_edges + contacts.len());
    let mut unfinished = Vec::new();
    let mut first_of_pair = vec![NONE; contacts.len() / 2];
    let mut contacts = &contacts[..];
    // Where each edge of one tile went, and the edges of the tiles before it.
    let (mut placed, mut first_stored) = (Vec::new(), 0);

    for (tile_index, tile) in (0..).zip(tiles) {
        placed.clear();
        for (stored, outline) in tile.outlines() {
            let (polygon, first_edge) = (polygons.len() as u32, edges.len() as u32);
            for (place, side) in outline.iter().enumerate() {
                let end = outline.get(place + 1).unwrap_or(&outline[0]).start;
                let stored_id = (first_stored + placed.len()) as u32;
                placed.push(edges.len() as u32);
                let mut reached = side.start;
                if side.across == SEAM {
                    while let Some((contact, rest)) = contacts.split_first()
                        && contact.edge == stored_id
                    {
                        if contact.start != reached {
                            push_edge(&mut edges, polygon, [reached, contact.start], NONE);
                        }
                        let twin = &mut first_of_pair[contact.pair as usize];
                        *twin = push_edge(&mut edges, polygon, [contact.start, contact.end], *twin);
                        (reached, contacts) = (contact.end, rest);
                    }
                    if reached == side.start {
                        unfinished.push(polygon);
                    }
                }
                if reached != end {
                    // The later edge of a pair ties both together. A wall or seam has no place.
                    let earlier = placed.get(side.across as usize).copied();
                    push_edge(&mut edges, polygon, [reached, end], earlier.unwrap_or(NONE));
                }
            }
            let (edge_count, TilePolygon { layer, area, .. }) =
                (edges.len() as u32 - first_edge, *stored);
            polygons.push(Polygon {
                first_edge,
                edge_count,
                tile: tile_index,
                layer,
                island: 0,
                area,
            });
        }
        first_stored += tile.edges.len();
    }
    (polygons, edges, unfinished)
}

/// Returns its id. `twin` is an edge that is already there, or [`NONE`].
#[inline(always)]
fn push_edge(edges: &mut Vec<Edge>, polygon: u32, [start, end]: [Point; 2], twin: u32) -> u32 {
    let id = edges.len() as u32;
    let across = edges.get_mut(twin as usize).map_or(NONE, |other| {
        (other.twin, other.across) = (id, polygon);
        other.polygon
    });
    edges.push(Edge { start, end, polygon, across, twin, vertex: NONE });
    id
}

/// Names each island by its lowest polygon.
fn label_islands(polygons: &mut [Polygon], edges: &[Edge]) {
    let mut sets = DisjointSets::new(polygons.len());
    for edge in edges.iter().filter(|edge| edge.across < edge.polygon) {
        sets.join(edge.polygon, edge.across);
    }
    for (id, polygon) in polygons.iter_mut().enumerate() {
        polygon.island = sets.root(id as u32);
    }
}

/// `least_area` is in square lattice steps. An island that may go on in an absent tile stays.
fn drop_small_islands(
    polygons: &mut Vec<Polygon>,
    edges: &mut Vec<Edge>,
    unfinished: &[u32],
    least_area: f64,
) {
    let mut island_areas = vec![0.0; polygons.len()];
    for polygon in polygons.iter() {
        island_areas[polygon.island as usize] += polygon.plan_area(edges);
    }
    for &polygon in unfinished {
        island_areas[polygons[polygon as usize].island as usize] = f64::INFINITY;
    }
    let kept: Vec<bool> = polygons
        .iter()
        .map(|polygon| island_areas[polygon.island as usize] >= least_area)
        .collect();
    if kept.iter().all(|&kept| kept) {
        return;
    }
    let polygon_ids = renumber(kept.iter().copied());
    let edge_ids = renumber(edges.iter().map(|edge| kept[edge.polygon as usize]));
    let new_id = |ids: &[u32], id: u32| ids.get(id as usize).copied().unwrap_or(NONE);
    polygons.retain_mut(|polygon| {
        polygon.first_edge = new_id(&edge_ids, polygon.first_edge);
        polygon.island = new_id(&polygon_ids, polygon.island);
        polygon.island != NONE
    });
    edges.retain_mut(|edge| {
        edge.twin = new_id(&edge_ids, edge.twin);
        edge.across = new_id(&polygon_ids, edge.across);
        edge.polygon = new_id(&polygon_ids, edge.polygon);
        edge.polygon != NONE
    });
}

fn renumber(kept: impl Iterator<Item = bool>) -> Vec<u32> {
    let mut count = 0;
    kept.map(|kept| {
        count += u32::from(kept);
        if kept { count - 1 } else { NONE }
    })
    .collect()
}

/// A vertex is a fan of polygons that join round a point. Storeys that stack, and ground that
/// touches only at a corner, share a position but not a vertex.
fn label_vertices(polygons: &[Polygon], edges: &mut [Edge]) -> u32 {
    let mut count = 0;
    for first in 0..edges.len() as u32 {
        if edges[first as usize].vertex != NONE {
            continue;
        }
        // One way round as far as a wall, and then the other way.
        let mut id = first;
        while let Some(edge) = edges.get_mut(id as usize).filter(|edge| edge.vertex == NONE) {
            edge.vertex = count;
            id = polygons.get(edge.across as usize).map_or(NONE, |across| across.next(edge.twin));
        }
        let mut back = if id == NONE { first } else { NONE };
        while let Some(edge) = edges.get_mut(back as usize) {
            edge.vertex = count;
            let arriving = polygons[edge.polygon as usize].previous(back);
            back = edges[arriving as usize].twin;
        }
        count += 1;
    }
    count
}

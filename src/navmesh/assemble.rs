//! Joins tiles into the flat arrays that queries read.

use std::sync::Arc;

use super::index::PolygonIndex;
use super::seams::find_contacts;
use super::tile::{SEAM, Tile, WALL};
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
    let mut contacts = contacts.iter().peekable();
    let mut placed = Vec::with_capacity(stored_edges);

    for (tile_index, tile) in tiles.iter().enumerate() {
        let (first_polygon, first_stored) = (polygons.len(), placed.len());
        for side in tile.sides() {
            let polygon = (first_polygon + side.polygon) as u32;
            if polygon as usize == polygons.len() {
                let stored = tile.polygons[side.polygon];
                let (first_edge, tile) = (edges.len() as u32, tile_index as u32);
                polygons.push(Polygon {
                    first_edge,
                    edge_count: 0,
                    tile,
                    layer: stored.layer,
                    island: 0,
                    area: stored.area,
                });
            }
            let stored = placed.len() as u32;
            placed.push(edges.len() as u32);
            let mut push = |start: Point, end: Point, twin: u32| {
                let id = edges.len() as u32;
                let across = edges.get_mut(twin as usize).map_or(NONE, |other| {
                    (other.twin, other.across) = (id, polygon);
                    other.polygon
                });
                edges.push(Edge { start, end, polygon, across, twin, vertex: NONE });
                polygons[polygon as usize].edge_count += 1;
                id
            };
            let mut reached = side.start;
            while let Some(contact) = contacts.next_if(|contact| contact.edge == stored) {
                if contact.start != reached {
                    push(reached, contact.start, NONE);
                }
                let twin = &mut first_of_pair[contact.pair as usize];
                *twin = push(contact.start, contact.end, *twin);
                reached = contact.end;
            }
            if side.across == SEAM && reached == side.start {
                unfinished.push(polygon);
            }
            if reached != side.end {
                // The later edge of a pair ties both together.
                let earlier = match side.across {
                    WALL | SEAM => None,
                    twin => placed.get(first_stored + twin as usize).copied(),
                };
                push(reached, side.end, earlier.unwrap_or(NONE));
            }
        }
    }
    (polygons, edges, unfinished)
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
    let mut fans = DisjointSets::new(edges.len());
    for (id, edge) in edges.iter().enumerate().filter(|(_, edge)| edge.twin != NONE) {
        fans.join(id as u32, polygons[edge.across as usize].next(edge.twin));
    }
    let mut count = 0;
    for id in 0..edges.len() {
        let root = fans.root(id as u32) as usize;
        edges[id].vertex = if root == id { count } else { edges[root].vertex };
        count += u32::from(root == id);
    }
    count
}

//! Finds where the seam edges of tiles and layers meet.
//!
//! The two sides of a seam are cut into edges independently, so one edge may meet several.

use std::sync::Arc;

use super::tile::{SEAM, Tile};
use crate::geometry::plan::Point;

/// A stretch of a seam edge that opens onto another.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// The edge, counting through the edges of all tiles.
    pub edge: u32,
    /// In the edge's own direction.
    pub start: Point,
    pub end: Point,
    /// Shared with the contact on the other side.
    pub pair: u32,
}

struct Seam {
    /// Whether it runs along z, and its other coordinate.
    line: (bool, i32),
    low: i32,
    high: i32,
    rising: bool,
    edge: u32,
    tile: usize,
    layer: usize,
}

impl Seam {
    fn point(&self, along: i32) -> Point {
        match self.line {
            (true, x) => Point::new(x, along),
            (false, z) => Point::new(along, z),
        }
    }
}

/// Contacts in order of edge, and along each. `step_height` is the largest step between two sides.
pub(super) fn find_contacts(tiles: &[Arc<Tile>], step_height: f32) -> Vec<Contact> {
    let seams = collect_seams(tiles);
    let mut candidates = Vec::new();
    for (index, first) in seams.iter().enumerate() {
        let overlapping = (index + 1..seams.len())
            .take_while(|&other| seams[other].line == first.line && seams[other].low < first.high);
        for other in overlapping.filter(|&other| seams[other].rising != first.rising) {
            let second = &seams[other];
            let (low, high) = (second.low, first.high.min(second.high));
            let middle = first.point(low.midpoint(high));
            let height = |seam: &Seam| tiles[seam.tile].layers[seam.layer].at(middle);
            let gap = (height(first) - height(second)).abs();
            if gap <= step_height {
                candidates.push((gap, [index, other], low, high));
            }
        }
    }
    // Where storeys lie so close that two could match, the nearer one wins.
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    // For each seam, the last stretch taken from it; each of those names the one before.
    let mut latest = vec![usize::MAX; seams.len()];
    let mut taken: Vec<(i32, i32, usize)> = Vec::with_capacity(2 * candidates.len());
    let mut contacts = Vec::with_capacity(2 * candidates.len());
    for (_, sides, low, high) in candidates {
        let is_taken = |&side: &usize| {
            std::iter::successors(taken.get(latest[side]), |stretch| taken.get(stretch.2))
                .any(|&(from, to, _)| from < high && low < to)
        };
        if sides.iter().any(is_taken) {
            continue;
        }
        let pair = contacts.len() as u32 / 2;
        for side in sides {
            taken.push((low, high, latest[side]));
            latest[side] = taken.len() - 1;
            let seam = &seams[side];
            let (from, to) = if seam.rising { (low, high) } else { (high, low) };
            contacts.push(Contact {
                edge: seam.edge,
                start: seam.point(from),
                end: seam.point(to),
                pair,
            });
        }
    }
    contacts.sort_by_key(|contact| {
        let along = contact.end - contact.start;
        (contact.edge, contact.start.x * along.x.signum() + contact.start.z * along.z.signum())
    });
    contacts
}

fn collect_seams(tiles: &[Arc<Tile>]) -> Vec<Seam> {
    let (mut seams, mut first) = (Vec::new(), 0);
    for (index, tile) in tiles.iter().enumerate() {
        for (polygon, edges) in tile.outlines() {
            for (place, edge) in edges.iter().enumerate().filter(|(_, edge)| edge.across == SEAM) {
                let (start, end) = (edge.start, edges.get(place + 1).unwrap_or(&edges[0]).start);
                let (line, from, to) = match start.x == end.x {
                    true => ((true, start.x), start.z, end.z),
                    false => ((false, start.z), start.x, end.x),
                };
                seams.push(Seam {
                    line,
                    low: from.min(to),
                    high: from.max(to),
                    rising: from < to,
                    edge: (first + place) as u32,
                    tile: index,
                    layer: polygon.layer as usize,
                });
            }
            first += edges.len();
        }
    }
    seams.sort_by_key(|seam| (seam.line, seam.low));
    seams
}

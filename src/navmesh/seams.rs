//! Finds where the seam edges of tiles and layers meet.
//!
//! The two sides of a seam are cut into edges independently, so one edge may meet several.

use super::tile::{SEAM, Tile, TileCoordinate};
use crate::geometry::plan::Point;

/// A tile's borders are numbered -x, +x, -z, +z, so that `border ^ 1` is the one opposite.
pub(crate) const BORDERS: usize = 4;
/// In place of a border: the seams between the layers of one tile.
pub(super) const INSIDE: usize = BORDERS;

impl TileCoordinate {
    pub(crate) fn beyond(self, border: usize) -> Self {
        let (x, z) = [(-1, 0), (1, 0), (0, -1), (0, 1)][border];
        Self { z: self.z.wrapping_add(z), x: self.x.wrapping_add(x) }
    }
}

/// A stretch of a seam edge that opens onto another.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Contact {
    /// Index in [`Tile::edges`].
    pub edge: u32,
    /// In the edge's own direction.
    pub start: Point,
    pub end: Point,
}

#[derive(Clone, Copy)]
pub(super) struct Seam {
    /// Whether it runs along z, and its other coordinate.
    line: (bool, i32),
    low: i32,
    high: i32,
    rising: bool,
    edge: u32,
    layer: u32,
}

impl Seam {
    fn point(&self, along: i32) -> Point {
        match self.line {
            (true, x) => Point::new(x, along),
            (false, z) => Point::new(along, z),
        }
    }
}

/// The seams on each border, and then those inside.
pub(super) fn collect_seams(tile: &Tile, tile_steps: i32) -> [Vec<Seam>; BORDERS + 1] {
    let (mut seams, mut first) = (<[Vec<Seam>; BORDERS + 1]>::default(), 0);
    for (polygon, edges) in tile.outlines() {
        for (place, edge) in edges.iter().enumerate().filter(|(_, edge)| edge.across == SEAM) {
            let (start, end) = (edge.start, edges.get(place + 1).unwrap_or(&edges[0]).start);
            let (line, from, to, index, low_border) = match start.x == end.x {
                true => ((true, start.x), start.z, end.z, tile.coordinate.x, 0),
                false => ((false, start.z), start.x, end.x, tile.coordinate.z, 2),
            };
            let border = match i64::from(line.1) - i64::from(index) * i64::from(tile_steps) {
                0 => low_border,
                offset if offset == i64::from(tile_steps) => low_border + 1,
                _ => INSIDE,
            };
            seams[border].push(Seam {
                line,
                low: from.min(to),
                high: from.max(to),
                rising: from < to,
                edge: (first + place) as u32,
                layer: polygon.layer,
            });
        }
        first += edges.len();
    }
    seams
}

/// The pairs of stretches that meet, among the seams of one tile or between those of two. Of two
/// tiles, the first has the first of each pair. `step_height` is the largest step between sides.
pub(super) fn find_contacts(sides: &[(&Tile, &[Seam])], step_height: f32) -> Vec<[Contact; 2]> {
    let mut seams: Vec<(usize, &Seam)> =
        Vec::with_capacity(sides.iter().map(|own| own.1.len()).sum());
    for (side, (_, own)) in sides.iter().enumerate() {
        seams.extend(own.iter().map(|seam| (side, seam)));
    }
    seams.sort_by_key(|(_, seam)| (seam.line, seam.low));
    let mut candidates = Vec::with_capacity(seams.len());
    for (index, &(side, first)) in seams.iter().enumerate() {
        let later = (index + 1..).zip(&seams[index + 1..]);
        let overlapping =
            later.take_while(|(_, (_, other))| other.line == first.line && other.low < first.high);
        for (other, &(other_side, second)) in overlapping {
            if second.rising == first.rising || (sides.len() > 1 && side == other_side) {
                continue;
            }
            let (low, high) = (second.low, first.high.min(second.high));
            let middle = first.point(low.midpoint(high));
            let height =
                |side: usize, seam: &Seam| sides[side].0.layers[seam.layer as usize].at(middle);
            let gap = (height(side, first) - height(other_side, second)).abs();
            if gap <= step_height {
                let pair = if side <= other_side { [index, other] } else { [other, index] };
                candidates.push((gap, pair, low, high));
            }
        }
    }
    // Where storeys lie so close that two could match, the nearer one wins.
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    // For each seam, the last stretch taken from it; each of those names the one before.
    let mut latest = vec![usize::MAX; seams.len()];
    let mut taken: Vec<(i32, i32, usize)> = Vec::with_capacity(2 * candidates.len());
    let mut contacts = Vec::with_capacity(candidates.len());
    for (_, pair, low, high) in candidates {
        let is_taken = |&side: &usize| {
            std::iter::successors(taken.get(latest[side]), |stretch| taken.get(stretch.2))
                .any(|&(from, to, _)| from < high && low < to)
        };
        if pair.iter().any(is_taken) {
            continue;
        }
        contacts.push(pair.map(|side| {
            taken.push((low, high, latest[side]));
            latest[side] = taken.len() - 1;
            let seam = seams[side].1;
            let (from, to) = if seam.rising { (low, high) } else { (high, low) };
            Contact { edge: seam.edge, start: seam.point(from), end: seam.point(to) }
        }));
    }
    // By place, so that the order on one side outlasts a change of heights on the other.
    contacts.sort_by_key(|[first, _]| first.start.min(first.end));
    contacts
}

//! Cuts outlines out of the polygons of one tile, or paints them with an area type.
//!
//! Polygons that are cut and join each other form a cluster, which is snap-rounded as one so
//! that both sides of an edge bend alike. Each sheet of a cluster (polygons with the same heights
//! and outlines to lose) is then made into polygons again. Last, the new edges are paired by the
//! old edges that they lie on, never by position alone, because storeys stack.

use std::borrow::Cow;

use crate::bake::flat::convex::sides;
use crate::bake::flat::overlay::{Divide, Segment, classify};
use crate::bake::flat::snap::{Spots, check_piece_count};
use crate::bake::polygons::Polygoniser;
use crate::bake::triangulate::{Beyond, Border};
use crate::error::Result;
use crate::geometry::plan::Point;
use crate::geometry::sets::DisjointSets;
use crate::navmesh::tile::{SEAM, Tile, TileEdge, TilePolygon, TileSide, WALL};
use crate::navmesh::{AREA_COUNT, NONE};

// Labels. Those below `PAINT` are the area types of the ground.
const PAINT: u32 = AREA_COUNT as u32;
const CUT: u32 = 2 * PAINT;
const FRAME: u32 = CUT + 1;
/// Portals from here on are new edges inside a sheet.
const DIAGONAL: u32 = 1 << 31;

/// What an outline does to the ground.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::bake) enum Ink {
    /// Gives what is inside an area type. Of two, the higher wins.
    Paint(u8),
    /// Removes what is inside.
    Cut,
    /// Removes what is outside.
    Frame,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Kept,
    Rebuilt,
    Removed,
}

/// A polygon of the old tile.
struct Old {
    edges: std::ops::Range<usize>,
    state: State,
    /// Its layer, and its own index if it cannot share its outlines with the rest of the layer.
    sheet: (u32, u32),
    /// Entries of [`Cutter::outlines`].
    outlines: Vec<usize>,
    /// The paint that covers all of it.
    paint: Option<u8>,
}

/// A stretch of an old edge after rounding.
#[derive(Clone, Copy)]
struct Piece {
    ends: [Point; 2],
    edge: usize,
}

struct Cluster {
    /// In order of sheet.
    polygons: Vec<usize>,
    spots: Spots,
    /// In order of sheet, and along each edge.
    pieces: Vec<Piece>,
}

/// An outline that is laid on one polygon acts on all of its layer that is made anew, so each
/// polygon that it overlaps must either have it or be [isolated](Cutter::isolate).
pub(in crate::bake) struct Cutter<'a> {
    base: &'a Tile,
    sides: Vec<TileSide>,
    polygons: Vec<Old>,
    outlines: Vec<(Cow<'a, [Point]>, Ink)>,
    /// For each old edge: [`WALL`], [`SEAM`], or a number shared with the edge across it.
    portals: Vec<u32>,
    portal_count: u32,
    /// Whether all that is made anew is one cluster, so that edges which touch get the same ends.
    pub rounds_together: bool,
}

impl<'a> Cutter<'a> {
    pub fn new(base: &'a Tile) -> Self {
        let mut end = 0;
        let old = |polygon: &TilePolygon| {
            let first = end;
            end += polygon.edge_count as usize;
            let sheet = (polygon.layer, NONE);
            Old { edges: first..end, state: State::Kept, sheet, outlines: Vec::new(), paint: None }
        };
        let portal = |(id, edge): (u32, &TileEdge)| match edge.across {
            WALL | SEAM => edge.across,
            twin => twin.min(id),
        };
        let mut sides = Vec::with_capacity(base.edges.len());
        base.sides().for_each(|side| sides.push(side));
        Self {
            base,
            sides,
            polygons: base.polygons.iter().map(old).collect(),
            outlines: Vec::new(),
            portals: (0..).zip(&base.edges).map(portal).collect(),
            portal_count: base.edges.len() as u32,
            rounds_together: false,
        }
    }

    /// Returns its number. It is counter-clockwise.
    pub fn add_outline(&mut self, outline: impl Into<Cow<'a, [Point]>>, ink: Ink) -> usize {
        self.outlines.push((outline.into(), ink));
        self.outlines.len() - 1
    }

    /// Lays an outline on a polygon.
    pub fn apply(&mut self, polygon: usize, outline: usize) {
        self.polygons[polygon].outlines.push(outline);
        self.rebuild(polygon);
    }

    /// As [`Cutter::apply`], for an outline that covers all of the polygon.
    pub fn cover(&mut self, polygon: usize, outline: usize) {
        let old = &mut self.polygons[polygon];
        match self.outlines[outline].1 {
            Ink::Paint(area) => {
                old.outlines.push(outline);
                old.paint = old.paint.max(Some(area));
            }
            Ink::Cut => self.remove(polygon),
            Ink::Frame => {}
        }
    }

    pub fn remove(&mut self, polygon: usize) {
        self.polygons[polygon].state = State::Removed;
    }

    pub fn is_removed(&self, polygon: usize) -> bool {
        self.polygons[polygon].state == State::Removed
    }

    /// Has a polygon made anew, even with no outline. It then need not be convex.
    pub fn rebuild(&mut self, polygon: usize) {
        if !self.is_removed(polygon) {
            self.polygons[polygon].state = State::Rebuilt;
        }
    }

    /// Keeps the outlines of the rest of its layer from a polygon, and its own from them.
    pub fn isolate(&mut self, polygon: usize) {
        self.polygons[polygon].sheet.1 = polygon as u32;
    }

    pub fn changes_nothing(&self) -> bool {
        self.polygons.iter().all(|old| old.state == State::Kept && old.paint.is_none())
    }

    pub fn finish(mut self, polygoniser: &mut Polygoniser) -> Result<Tile> {
        // Until the end, an edge's `across` holds its portal.
        let Tile { coordinate, layers, rim, .. } = self.base;
        let mut tile = Tile {
            coordinate: *coordinate,
            layers: layers.clone(),
            rim: rim.clone(),
            // A crate adds about this much.
            polygons: Vec::with_capacity(self.polygons.len() + 8),
            edges: Vec::with_capacity(self.sides.len() + 40),
        };
        for cluster in self.clusters()? {
            self.add_cluster(&cluster, &mut tile, polygoniser)?;
        }
        for (old, &polygon) in self.polygons.iter().zip(&self.base.polygons) {
            if old.state == State::Kept {
                let edge = |id: usize| TileEdge { across: self.portals[id], ..self.base.edges[id] };
                tile.edges.extend(old.edges.clone().map(edge));
                tile.polygons
                    .push(TilePolygon { area: old.paint.unwrap_or(polygon.area), ..polygon });
            }
        }
        pair_portals(&mut tile);
        Ok(tile)
    }

    /// The polygon across an edge, if it is in this state.
    fn neighbour(&self, edge: usize, state: State) -> Option<usize> {
        let polygon = self.sides.get(self.sides[edge].across as usize)?.polygon;
        (self.polygons[polygon].state == state).then_some(polygon)
    }

    /// Whether an edge has the same sheet and area on both sides, so that it need not be kept.
    fn is_inner(&self, edge: usize) -> bool {
        let kind =
            |polygon: usize| (self.polygons[polygon].sheet, self.base.polygons[polygon].area);
        self.neighbour(edge, State::Rebuilt).map(kind) == Some(kind(self.sides[edge].polygon))
    }

    fn outlines_of(&self, polygons: &[usize]) -> impl Iterator<Item = ([Point; 2], Ink)> {
        let mut ids: Vec<usize> =
            polygons.iter().flat_map(|&id| &self.polygons[id].outlines).copied().collect();
        ids.sort_unstable();
        ids.dedup();
        let outlines = ids.into_iter().map(|id| &self.outlines[id]);
        outlines.flat_map(|(outline, ink)| sides(outline).map(move |ends| (ends, *ink)))
    }

    /// Rounds every cluster. A neighbour joins it if their shared edge bends or splits.
    fn clusters(&mut self) -> Result<Vec<Cluster>> {
        let mut clusters: Vec<Cluster> = Vec::new();
        loop {
            let mut sets = DisjointSets::new(self.polygons.len());
            let mut members: Vec<usize> = (0..self.polygons.len())
                .filter(|&id| self.polygons[id].state == State::Rebuilt)
                .collect();
            for &id in &members {
                let edges = self.polygons[id].edges.clone();
                for other in edges.filter_map(|edge| self.neighbour(edge, State::Rebuilt)) {
                    sets.join(id as u32, other as u32);
                }
                if self.rounds_together {
                    sets.join(id as u32, members[0] as u32);
                }
            }
            let roots: Vec<u32> = (0..self.polygons.len() as u32).map(|id| sets.root(id)).collect();
            members.sort_by_key(|&id| (roots[id], self.polygons[id].sheet));
            let mut earlier = std::mem::take(&mut clusters);
            earlier.sort_by_key(|cluster| std::cmp::Reverse(roots[cluster.polygons[0]]));
            for polygons in members.chunk_by(|&a, &b| roots[a] == roots[b]) {
                let mut same = None;
                while let Some(old) =
                    earlier.pop_if(|old| roots[old.polygons[0]] == roots[polygons[0]])
                {
                    same = Some(old).filter(|old| old.polygons == polygons);
                }
                clusters.push(same.map_or_else(|| self.round(polygons), Ok)?);
            }
            let split = clusters.iter().flat_map(|cluster| cluster.pieces.windows(2));
            let drawn_in: Vec<usize> = split
                .filter(|pair| pair[0].edge == pair[1].edge)
                .filter_map(|pair| self.neighbour(pair[0].edge, State::Kept))
                .collect();
            if drawn_in.is_empty() {
                return Ok(clusters);
            }
            drawn_in.into_iter().for_each(|id| self.polygons[id].state = State::Rebuilt);
        }
    }

    fn round(&self, polygons: &[usize]) -> Result<Cluster> {
        let edges = || polygons.iter().flat_map(|&id| self.polygons[id].edges.clone());
        let ends = |edge: usize| [self.sides[edge].start, self.sides[edge].end];
        let inner: Vec<[Point; 2]> =
            edges().filter(|&edge| self.is_inner(edge)).map(ends).collect();
        let outer = edges().filter(|&edge| !self.is_inner(edge)).map(ends);
        let spots = Spots::hot(
            outer.chain(self.outlines_of(polygons).map(|(ends, _)| ends)).collect(),
            &inner,
        )?;
        let (mut pieces, mut route) = (Vec::with_capacity(2 * edges().count()), Vec::new());
        for edge in edges() {
            spots.route(ends(edge), &mut route);
            pieces.extend(route.windows(2).map(|ends| Piece { ends: [ends[0], ends[1]], edge }));
            check_piece_count(pieces.len())?;
        }
        Ok(Cluster { polygons: polygons.to_vec(), spots, pieces })
    }

    /// The portal of each piece. Where rounding has pressed a polygon flat, its own pieces there
    /// have none, and those on either side of it share one.
    fn find_portals(&mut self, pieces: &[Piece]) -> Vec<Option<u32>> {
        let key = |ends: [Point; 2], edge: usize| (ends, self.sides[edge].polygon);
        let mut sorted: Vec<_> =
            (0_u32..).zip(pieces).map(|(id, piece)| (key(piece.ends, piece.edge), id)).collect();
        sorted.sort_unstable();
        let mut sets = DisjointSets::new(pieces.len());
        let mut flattened = vec![false; pieces.len()];
        for (id, &Piece { ends: [start, end], edge }) in (0..).zip(pieces) {
            let reverse_in = |edge: usize| {
                let place = sorted.binary_search_by_key(&key([end, start], edge), |entry| entry.0);
                place.ok().map(|place| sorted[place].1)
            };
            let twin =
                self.neighbour(edge, State::Rebuilt).map(|_| self.sides[edge].across as usize);
            let own = reverse_in(edge);
            flattened[id as usize] = own.is_some();
            own.into_iter().chain(twin.and_then(reverse_in)).for_each(|other| sets.join(id, other));
        }
        let mut portals: Vec<u32> = (self.portal_count..).take(pieces.len()).collect();
        self.portal_count += pieces.len() as u32;
        for (id, _) in (0..).zip(pieces).filter(|(_, piece)| self.sides[piece.edge].across == SEAM)
        {
            portals[sets.root(id) as usize] = SEAM;
        }
        let resolve = |(id, piece): (u32, &Piece)| {
            let portal = portals[sets.root(id) as usize];
            if self.neighbour(piece.edge, State::Kept).is_some() {
                self.portals[self.sides[piece.edge].across as usize] = portal;
            }
            (!flattened[id as usize]).then_some(portal)
        };
        (0..).zip(pieces).map(resolve).collect()
    }

    fn add_cluster(
        &mut self,
        cluster: &Cluster,
        tile: &mut Tile,
        polygoniser: &mut Polygoniser,
    ) -> Result<()> {
        let portals = self.find_portals(&cluster.pieces);
        let mut pieces = cluster.pieces.iter().zip(portals).peekable();
        let sheet_of = |polygon: usize| self.polygons[polygon].sheet;
        let mut route = Vec::new();
        for polygons in cluster.polygons.chunk_by(|&a, &b| sheet_of(a) == sheet_of(b)) {
            let sheet = sheet_of(polygons[0]);
            let (mut segments, mut rim) = (Vec::with_capacity(64), Vec::with_capacity(64));
            while let Some((piece, portal)) =
                pieces.next_if(|(piece, _)| sheet_of(self.sides[piece.edge].polygon) == sheet)
            {
                rim.extend(portal.map(|portal| (piece.ends, portal)));
                if !self.is_inner(piece.edge) {
                    let area = self.base.polygons[self.sides[piece.edge].polygon].area;
                    segments.push(Segment::new(piece.ends, area.into()));
                }
            }
            for (ends, ink) in self.outlines_of(polygons) {
                let label = match ink {
                    Ink::Paint(area) => PAINT + u32::from(area),
                    Ink::Cut => CUT,
                    Ink::Frame => FRAME,
                };
                cluster.spots.route(ends, &mut route);
                segments
                    .extend(route.windows(2).map(|ends| Segment::new([ends[0], ends[1]], label)));
                check_piece_count(segments.len())?;
            }
            rim.sort_unstable();
            add_sheet(tile, sheet.0, segments, &rim, polygoniser)?;
        }
        Ok(())
    }
}

/// Adds the ground that the segments leave. `rim` has the portals of the old edges, in order.
fn add_sheet(
    tile: &mut Tile,
    layer: u32,
    segments: Vec<Segment>,
    rim: &[([Point; 2], u32)],
    polygoniser: &mut Polygoniser,
) -> Result<()> {
    let portal = |start: Point, end: Point| {
        rim.binary_search_by_key(&[start, end], |entry| entry.0).ok().map(|place| rim[place].1)
    };
    let is_framed = segments.iter().any(|segment| segment.label == FRAME);
    let area = |labels: &[u32]| {
        let labels = if is_framed { labels.strip_suffix(&[FRAME])? } else { labels };
        (*labels.first()? < PAINT && *labels.last()? != CUT)
            .then(|| (labels[labels.len() - 1] % PAINT) as u8)
    };
    let border = |Divide { start, end, left, right }| {
        // An old edge is paired later, by its portal.
        let beyond = match (left?, right) {
            (_, None) => Beyond::Wall,
            _ if portal(start, end).is_some() => Beyond::Wall,
            (own, Some(other)) => (own != other).then_some(Beyond::Area(other))?,
        };
        Some(Border { start, end, area: left?, beyond })
    };
    let divides = classify(segments, area).into_iter().flat_map(Divide::both_ways);
    let mut borders = Vec::with_capacity(2 * rim.len() + 16);
    borders.extend(divides.filter_map(border));
    if borders.is_empty() {
        return Ok(());
    }
    let mut part = Tile::default();
    part.edges.reserve(3 * borders.len());
    part.polygons.reserve(borders.len());
    polygoniser.add_polygons(&mut part, &borders, layer)?;
    let first = tile.edges.len() as u32;
    for (id, side) in (0_u32..).zip(part.sides()) {
        let across = match side.across {
            WALL => portal(side.start, side.end).unwrap_or(WALL),
            twin => DIAGONAL + first + twin.min(id),
        };
        tile.edges.push(TileEdge { start: side.start, across });
    }
    tile.polygons.extend(part.polygons);
    Ok(())
}

/// Replaces each portal by the other edge that has it, or by a wall if that was cut away.
fn pair_portals(tile: &mut Tile) {
    let mut open = Vec::with_capacity(tile.edges.len());
    let sides = (0_u32..).zip(tile.sides()).filter(|(_, side)| !matches!(side.across, WALL | SEAM));
    sides.for_each(|(id, side)| open.push((side.across, side.start, side.end, id)));
    open.sort_unstable_by_key(|side| side.0);
    for sharing in open.chunk_by(|first, second| first.0 == second.0) {
        sharing.iter().for_each(|&(.., id)| tile.edges[id as usize].across = WALL);
        if let [(_, start, end, first), (_, from, to, second)] = *sharing
            && (start, end) == (to, from)
        {
            tile.edges[first as usize].across = second;
            tile.edges[second as usize].across = first;
        }
    }
}

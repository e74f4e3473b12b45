//! Finds where a tile's floors end with nothing in the way, before they are eroded.
//!
//! Open cell borders are chained and straightened. The floor behind each is then walked, to learn
//! how far it is clear.

use glam::DVec2;

use super::floors::{BARRED, Floors};
use super::settings::{BakeSettings, Body, UNITS_PER_CELL_HEIGHT};
use super::spans::Spans;
use crate::geometry::plan::Point;
use crate::navmesh::NONE;
use crate::navmesh::heights::CELL_SHIFT;
use crate::navmesh::rim::{Rim, Threshold};

/// By direction.
const OFFSETS: [Point; 4] =
    [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)];
/// From a cell's lowest corner to the start of its border in each direction.
const STARTS: [Point; 4] = [Point::new(1, 0), Point::new(1, 1), Point::new(0, 1), Point::new(0, 0)];
/// Cells by which the corners of a straight line's staircase stray from a chord: over √2.
const STAIRCASE: f64 = 1.45;
/// Cells by which a line that is fitted to a staircase may miss the true one.
const SLANT_SLACK: f64 = 0.5;
/// Cells beyond two radii that a threshold may be deep.
pub(super) const MAX_EXTRA_DEPTH: usize = 6;

/// One side of a floor's cell, with the floor on its left.
#[derive(Clone, Copy)]
struct Border {
    floor: u32,
    direction: usize,
    /// From the tile's first cell, so that its padding has no effect on rounding.
    cell: Point,
}

impl Border {
    fn ends(&self) -> [DVec2; 2] {
        [0, 1].map(|turn| (self.cell + STARTS[(self.direction + turn) % 4]).as_dvec2())
    }
}

/// The floor behind one border.
struct Sample {
    /// Cells along the line.
    span: [f64; 2],
    /// Whole cells of clear floor.
    depth: usize,
    /// Height units at the line, and their rise for each cell inward.
    height: f64,
    rise: f64,
    area: u8,
}

/// A straight edge of the floor, in cells.
struct Line {
    origin: DVec2,
    along: DVec2,
    is_exact: bool,
}

struct Finder<'a> {
    floors: &'a Floors,
    body: &'a Body,
    settings: &'a BakeSettings,
    /// Cells. Two radii for the body, and enough more to reach the simplified outline.
    full_depth: usize,
    thresholds: Vec<Threshold>,
}

/// `edge_floors` are those that lack a link, in order.
pub(super) fn find_rim(
    floors: &Floors,
    edge_floors: &[u32],
    spans: &Spans,
    body: &Body,
    settings: &BakeSettings,
) -> Rim {
    let extra = (settings.edge_error.ceil() as usize + 2).min(MAX_EXTRA_DEPTH);
    let mut finder = Finder {
        floors,
        body,
        settings,
        full_depth: 2 * body.radius + extra,
        thresholds: Vec::new(),
    };
    let borders = finder.open_borders(edge_floors, spans);
    let mut first_of_floor = vec![NONE; floors.floors.len()];
    for (id, border) in borders.iter().enumerate().rev() {
        first_of_floor[border.floor as usize] = id as u32;
    }
    let next = |border| finder.next(border, &borders, &first_of_floor).unwrap_or(usize::MAX);
    let next: Vec<usize> = borders.iter().map(next).collect();
    let (mut is_first, mut is_taken) = (vec![true; borders.len()], vec![false; borders.len()]);
    next.iter().filter(|&&id| id < borders.len()).for_each(|&id| is_first[id] = false);
    let mut chain = Vec::new();
    // Loops are what is left after the chains that have a start.
    for first in (0..borders.len()).filter(|&id| is_first[id]).chain(0..borders.len()) {
        chain.clear();
        let mut id = first;
        while is_taken.get(id) == Some(&false) {
            is_taken[id] = true;
            chain.push(borders[id]);
            id = next[id];
        }
        // Most chains run round the tops of walls, which are too narrow to stand on.
        if chain.iter().filter(|border| finder.is_deep(border)).nth(2 * body.radius).is_some() {
            // A loop is opened at a corner.
            let corner = (1..chain.len()).find(|&id| chain[id].direction != chain[0].direction);
            chain.rotate_left(corner.filter(|_| !is_first[first]).unwrap_or(0));
            finder.straighten(&chain, [!is_first[first]; 2]);
        }
    }
    Rim { is_open: false, thresholds: finder.thresholds.into() }
}

impl Finder<'_> {
    fn link(&self, floor: u32, direction: usize) -> u32 {
        self.floors.floors.get(floor as usize).map_or(NONE, |own| own.links[direction % 4])
    }

    fn padding(&self) -> Point {
        let cells = (self.floors.side as i32 - self.settings.tile_size as i32) / 2;
        Point::new(cells, cells)
    }

    /// The cells that this body may look at, whatever others pad the tile for.
    fn sees(&self, cell: Point, margin: usize) -> bool {
        let range = -(margin as i32)..self.settings.tile_size as i32 + margin as i32;
        range.contains(&cell.x) && range.contains(&cell.z)
    }

    /// In order of floor and direction.
    fn open_borders(&self, edge_floors: &[u32], spans: &Spans) -> Vec<Border> {
        let (floors, body, side) = (self.floors, self.body, self.floors.side);
        let (mut borders, mut row) = (Vec::new(), 0);
        for &id in edge_floors {
            while floors.columns(row * side, (row + 1) * side).end <= id as usize {
                row += 1;
            }
            let floor = &floors.floors[id as usize];
            let cell = Point::new(floor.x.into(), row as i32) - self.padding();
            if floor.area == BARRED || !self.sees(cell, body.radius) {
                continue;
            }
            for direction in (0..4).filter(|&direction| floor.links[direction] == NONE) {
                let beyond = cell + self.padding() + OFFSETS[direction];
                let lowest = spans.lowest(beyond.z as usize * side + beyond.x as usize);
                let mut column = std::iter::successors(lowest, |span| spans.above(span));
                let beside = column.find(|span| span.top >= floor.height - body.climb);
                let is_open = beside.is_none_or(|span| span.bottom >= floor.height + body.height);
                borders.extend(is_open.then_some(Border { floor: id, direction, cell }));
            }
        }
        borders
    }

    /// Whether the floor goes on for more than a radius behind it.
    fn is_deep(&self, &Border { floor, direction, cell }: &Border) -> bool {
        let (radius, back) = (self.body.radius, OFFSETS[(direction + 2) % 4]);
        let last = cell + Point::new(back.x * radius as i32, back.z * radius as i32);
        self.sees(last, radius + 1)
            && (0..radius).fold(floor, |id, _| self.link(id, direction + 2)) != NONE
    }

    /// The index of the border that follows it, if that is open.
    fn next(
        &self,
        &Border { floor, direction, .. }: &Border,
        borders: &[Border],
        first_of_floor: &[u32],
    ) -> Option<usize> {
        let ahead = self.link(floor, direction + 1);
        let key = match (ahead, self.link(ahead, direction)) {
            (NONE, _) => (floor, (direction + 1) % 4),
            (_, NONE) => (ahead, direction),
            (_, round) => (round, (direction + 3) % 4),
        };
        let first = first_of_floor[key.0 as usize] as usize;
        let mut own = borders.get(first..)?.iter().take_while(|own| own.floor == key.0);
        own.position(|own| own.direction == key.1).map(|place| first + place)
    }

    /// Splits a chain into straight lines, as Douglas and Peucker do.
    fn straighten(&mut self, chain: &[Border], is_free: [bool; 2]) {
        let mut pending = vec![(chain, is_free)];
        while let Some((chain, is_free)) = pending.pop() {
            let (start, end) = (chain[0].ends()[0], chain[chain.len() - 1].ends()[1]);
            let along = (end - start).try_normalize();
            let stray = |id: usize| {
                let offset = chain[id].ends()[0] - start;
                along.map_or(offset.length(), |along| along.perp_dot(offset).abs())
            };
            let corners =
                (1..chain.len()).filter(|&id| chain[id].direction != chain[id - 1].direction);
            match corners.max_by(|&a, &b| stray(a).total_cmp(&stray(b))) {
                Some(id) if stray(id) > STAIRCASE || along.is_none() => {
                    pending.push((&chain[id..], [true, is_free[1]]));
                    pending.push((&chain[..id], [is_free[0], true]));
                }
                _ => self.add_line(chain, is_free),
            }
        }
    }

    fn add_line(&mut self, mut chain: &[Border], is_free: [bool; 2]) {
        // A sill that juts out by a cell has a border at each side.
        if let [_, middle @ .., _] = chain
            && middle.len() > 2
            && middle.iter().all(|own| own.direction == middle[0].direction)
        {
            let is_aside = |id: usize| usize::from(chain[id].direction != middle[0].direction);
            chain = &chain[is_aside(0)..chain.len() - is_aside(chain.len() - 1)];
        }
        let line = fit(chain);
        let samples: Vec<Sample> = chain.iter().map(|border| self.sample(border, &line)).collect();
        // At a slanted corner, the way in from the last borders runs off the floor's other edge.
        let lost = if line.is_exact { 0 } else { 3 };
        for depth in 2 * self.body.radius + 1..=self.full_depth {
            let mut first = 0;
            for run in samples.chunk_by(|a, b| (a.depth >= depth) == (b.depth >= depth)) {
                let (before, after) = (first, samples.len() - first - run.len());
                first += run.len();
                // Any other run is too shallow, or is all in a deeper one.
                if run.iter().map(|sample| sample.depth).min() == Some(depth) {
                    let is_free = [is_free[0] && before <= lost, is_free[1] && after <= lost];
                    self.add_run(run, &line, depth, is_free);
                }
            }
        }
    }

    /// Walks in from a border, square to the line.
    fn sample(&self, border: &Border, line: &Line) -> Sample {
        let floor = |id: u32| &self.floors.floors[id as usize];
        let inward = line.along.perp();
        let directions = [if inward.x > 0.0 { 0 } else { 2 }, if inward.y > 0.0 { 1 } else { 3 }];
        let depth_of = |cell: Point| (cell.as_dvec2() + 0.5 - line.origin).dot(inward);
        let (mut id, mut cell) = (border.floor, border.cell);
        let (first, mut rise) = (depth_of(cell), 0.0);
        while depth_of(cell) + 0.5 < self.full_depth as f64 {
            let stray = |direction: usize| {
                (cell + OFFSETS[direction] - border.cell).as_dvec2().dot(line.along).abs()
            };
            let direction = directions[usize::from(stray(directions[1]) < stray(directions[0]))];
            let (next, next_cell) = (self.link(id, direction), cell + OFFSETS[direction]);
            if !self.floors.is_open(next) || !self.sees(next_cell, self.body.radius + 1) {
                break;
            }
            (id, cell) = (next, next_cell);
            // The slope as far as the polygons, where the heights must agree.
            if (first + 0.5..self.body.radius as f64 + 2.0).contains(&depth_of(cell)) {
                rise = f64::from(floor(id).height - floor(border.floor).height)
                    / (depth_of(cell) - first);
            }
        }
        Sample {
            span: border.ends().map(|end| (end - line.origin).dot(line.along)),
            depth: ((depth_of(cell) + 0.5) as usize).min(self.full_depth),
            height: f64::from(floor(border.floor).height) - rise * first,
            rise,
            area: floor(border.floor).area,
        }
    }

    /// Splits a run where its area changes or its heights bend.
    fn add_run(&mut self, run: &[Sample], line: &Line, depth: usize, is_free: [bool; 2]) {
        let climb = f64::from(self.body.climb);
        let tolerance = match line.is_exact {
            true => (climb / 4.0).min(f64::from(UNITS_PER_CELL_HEIGHT) / 2.0),
            false => climb / 2.0,
        };
        let mut pending = vec![(run, is_free)];
        while let Some((run, is_free)) = pending.pop() {
            let (first, last) = (&run[0], &run[run.len() - 1]);
            let heights = |own: &Sample| {
                DVec2::new(0.0, self.body.radius as f64 + 1.0) * own.rise + own.height
            };
            let stray = |id: usize| {
                let expected =
                    heights(first).lerp(heights(last), id as f64 / (run.len() - 1) as f64);
                (heights(&run[id]) - expected).abs().max_element()
            };
            let bend = (1..run.len() - 1).max_by(|&a, &b| stray(a).total_cmp(&stray(b)));
            let split = run.iter().position(|own| own.area != first.area);
            if let Some(id) = split.or(bend.filter(|&id| stray(id) > tolerance.max(2.0))) {
                pending
                    .extend([(&run[id..], [true, is_free[1]]), (&run[..id], [is_free[0], true])]);
                continue;
            }
            let steps = f64::from(1 << CELL_SHIFT);
            let origin = (self.floors.origin + self.padding()).as_dvec2();
            let ends = [first.span[0], last.span[1]]
                .map(|cells| Point::nearest((origin + line.origin + line.along * cells) * steps));
            let metres = |units: f64| units as f32 * self.settings.height_unit() as f32;
            self.thresholds.extend((last.span[1] - first.span[0] > 0.1).then_some(
                Threshold {
                    ends,
                    depth: (depth as i32) << CELL_SHIFT,
                    slack: if line.is_exact { 0 } else { (SLANT_SLACK * steps) as i32 },
                    heights:
                        [first, last].map(|own| {
                            [own.height, own.height + own.rise * depth as f64].map(metres)
                        }),
                    is_free,
                    area: first.area,
                },
            ));
        }
    }
}

/// The line of which the borders are the staircase, by least squares.
fn fit(chain: &[Border]) -> Line {
    let (start, end) = (chain[0].ends()[0], chain[chain.len() - 1].ends()[1]);
    let chord = (end - start).normalize();
    if chain.iter().all(|own| own.direction == chain[0].direction) {
        return Line { origin: start, along: chord, is_exact: true };
    }
    let middles = || chain.iter().map(|own| own.ends()[0].midpoint(own.ends()[1]) - start);
    let mean = middles().sum::<DVec2>() / chain.len() as f64;
    let moment: DVec2 = middles().map(|middle| (middle - mean) * (middle - mean).dot(chord)).sum();
    let along = moment.try_normalize().unwrap_or(chord);
    // A floor fills every cell that it overlaps, so on average its cells jut out by this.
    let excess = along.abs().element_sum() / 2.0;
    Line { origin: start + mean + along.perp() * excess, along, is_exact: false }
}

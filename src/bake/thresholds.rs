//! Finds where a tile's floors end with nothing in the way, before they are eroded.
//!
//! Open cell borders are chained and straightened. The floor behind each is then walked, to learn
//! how far it is clear.

use glam::DVec2;

use super::boundary::Gap;
use super::floors::{Floors, OFFSETS, STARTS};
use super::settings::{BakeSettings, Body, UNITS_PER_CELL_HEIGHT};
use super::spans::Spans;
use crate::geometry::plan::Point;
use crate::navmesh::NONE;
use crate::navmesh::heights::CELL_SHIFT;
use crate::navmesh::rim::{Rim, Threshold};

/// Cells by which the corners of a straight line's staircase stray from a chord: over √2.
const STAIRCASE: f64 = 1.45;
/// Cells by which a line that is fitted to a staircase may miss the true one.
const SLANT_SLACK: f64 = 0.5;
/// Cells beyond two radii that a threshold may be deep.
pub(super) const MAX_EXTRA_DEPTH: usize = 6;

impl Gap {
    /// With the floor on their left.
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
    /// Whole cells.
    radius: usize,
    /// Cells. Two radii for the body, and enough more to reach the simplified outline.
    full_depth: usize,
    thresholds: Vec<Threshold>,
}

/// `gaps` are in order of floor and direction.
pub(super) fn find_rim(
    floors: &Floors,
    gaps: &[Gap],
    spans: &Spans,
    body: &Body,
    settings: &BakeSettings,
) -> Rim {
    let radius = body.whole_radius();
    let extra = (settings.edge_error.ceil() as usize + 3).min(MAX_EXTRA_DEPTH);
    let mut finder = Finder {
        floors,
        body,
        settings,
        radius,
        full_depth: 2 * radius + extra,
        thresholds: Vec::new(),
    };
    let borders = gaps.iter().copied().filter(|gap| finder.is_open(gap, spans));
    let borders: Vec<Gap> = borders.collect();
    let mut first_of_floor = vec![NONE; floors.len()];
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
        if chain.iter().filter(|border| finder.is_deep(border)).nth(2 * radius).is_some() {
            // A loop is opened at a corner.
            let corner = (1..chain.len()).find(|&id| chain[id].direction != chain[0].direction);
            chain.rotate_left(corner.filter(|_| !is_first[first]).unwrap_or(0));
            finder.straighten(&chain, [!is_first[first]; 2]);
        }
    }
    Rim { is_open: false, thresholds: finder.thresholds.into() }
}

impl Finder<'_> {
    /// The cells that this body may look at, whatever others pad the tile for.
    fn sees(&self, cell: Point, margin: usize) -> bool {
        let range = -(margin as i32)..self.settings.tile_size as i32 + margin as i32;
        cell.x.min(cell.z) >= range.start && cell.x.max(cell.z) < range.end
    }

    /// Whether nothing stands beyond it.
    fn is_open(&self, &Gap { floor, direction, cell }: &Gap, spans: &Spans) -> bool {
        let height = self.floors.height(floor);
        if !self.floors.is_open(floor) || !self.sees(cell, self.radius) {
            return false;
        }
        let lowest = spans.lowest(self.floors.column(cell + OFFSETS[direction]));
        let mut column = std::iter::successors(lowest, |span| spans.above(span));
        let beside = column.find(|span| span.top >= height - self.body.climb);
        beside.is_none_or(|span| span.bottom >= height + self.body.height)
    }

    /// Whether the floor goes on for more than a radius behind it.
    fn is_deep(&self, &Gap { floor, direction, cell }: &Gap) -> bool {
        let (radius, back) = (self.radius, OFFSETS[(direction + 2) % 4]);
        let last = cell + Point::new(back.x * radius as i32, back.z * radius as i32);
        self.sees(last, radius + 1)
            && (0..radius).fold(floor, |id, _| self.floors.link(id, direction + 2)) != NONE
    }

    /// The index of the border that follows it, if that is open.
    fn next(
        &self,
        &Gap { floor, direction, .. }: &Gap,
        borders: &[Gap],
        first_of_floor: &[u32],
    ) -> Option<usize> {
        let ahead = self.floors.link(floor, direction + 1);
        let key = match (ahead, self.floors.link(ahead, direction)) {
            (NONE, _) => (floor, (direction + 1) % 4),
            (_, NONE) => (ahead, direction),
            (_, round) => (round, (direction + 3) % 4),
        };
        let first = first_of_floor[key.0 as usize] as usize;
        let mut own = borders.get(first..)?.iter().take_while(|own| own.floor == key.0);
        own.position(|own| own.direction == key.1).map(|place| first + place)
    }

    /// Splits a chain into straight lines, as Douglas and Peucker do.
    fn straighten(&mut self, chain: &[Gap], is_free: [bool; 2]) {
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

    fn add_line(&mut self, mut chain: &[Gap], is_free: [bool; 2]) {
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
        for depth in 2 * self.radius + 1..=self.full_depth {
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
    fn sample(&self, border: &Gap, line: &Line) -> Sample {
        let inward = line.along.perp();
        let directions = [if inward.x > 0.0 { 0 } else { 2 }, if inward.y > 0.0 { 1 } else { 3 }];
        let [along_x, along_z] = directions.map(|own| OFFSETS[own].as_dvec2().dot(line.along));
        let first = (border.cell.as_dvec2() + 0.5 - line.origin).dot(inward);
        let (mut id, mut cell, mut depth, mut stray) = (border.floor, border.cell, first, 0.0);
        // The slope is taken as far as the polygons, where the heights must agree.
        let (slope_depths, mut slope_end) = (first + 0.5..self.radius as f64 + 2.0, None);
        while depth + 0.5 < self.full_depth as f64 {
            let (direction, deeper, aside) = match (stray + along_z).abs() < (stray + along_x).abs()
            {
                true => (directions[1], inward.y.abs(), along_z),
                false => (directions[0], inward.x.abs(), along_x),
            };
            (id, cell) = (self.floors.link(id, direction), cell + OFFSETS[direction]);
            if !self.floors.is_open(id) || !self.sees(cell, self.radius + 1) {
                break;
            }
            (depth, stray) = (depth + deeper, stray + aside);
            if slope_depths.contains(&depth) {
                slope_end = Some((id, depth));
            }
        }
        let height = self.floors.height(border.floor);
        let rise = slope_end.map_or(0.0, |(id, depth)| {
            f64::from(self.floors.height(id) - height) / (depth - first)
        });
        Sample {
            span: border.ends().map(|end| (end - line.origin).dot(line.along)),
            depth: ((depth + 0.5) as usize).min(self.full_depth),
            height: f64::from(height) - rise * first,
            rise,
            area: self.floors.areas[border.floor as usize],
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
            let heights =
                |own: &Sample| DVec2::new(0.0, self.radius as f64 + 1.0) * own.rise + own.height;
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
            let origin = self.floors.origin.as_dvec2() + f64::from(self.floors.padding);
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
fn fit(chain: &[Gap]) -> Line {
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

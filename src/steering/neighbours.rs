//! Finds the discs nearest to a point, from arrays sorted by grid cell.

use std::ops::Range;

use glam::Vec2;

use super::lanes::greater;
use crate::geometry::plan::floor_to_integer;
use crate::groups::Groups;

/// Each class takes discs up to this many times as large as the one before, so that a few
/// giants do not widen every search.
const CLASS_RATIO: f32 = 3.0;
const CLASS_COUNT: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

/// Discs whose distances are measured at once.
const CHUNK: usize = 8;
/// Candidates that a search may hold before the far ones are thrown out.
const ROOM: usize = 56;

/// A distance above a disc's index, in the bits of a number that sorts as the pair does.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Candidate(f64);

impl Candidate {
    /// Keeps the number normal, so that it does not matter whether the host flushes to zero.
    const BIAS: u32 = 1 << 20;
    const NONE: Self = Self::new(f32::INFINITY, 0);

    #[inline(always)]
    const fn new(distance: f32, index: u32) -> Self {
        let high = distance.to_bits().wrapping_add(Self::BIAS);
        Self(f64::from_bits((high as u64) << 32 | index as u64))
    }

    /// Metres from the point of the search to the disc's rim.
    #[inline(always)]
    pub fn distance(self) -> f32 {
        f32::from_bits(((self.0.to_bits() >> 32) as u32).wrapping_sub(Self::BIAS))
    }

    #[inline(always)]
    pub fn index(self) -> u32 {
        self.0.to_bits() as u32
    }
}

/// The storage of one search for the nearest discs.
pub(crate) struct Candidates {
    found: [Candidate; ROOM + 2 * CHUNK],
    sorted: [Candidate; ROOM + 2 * CHUNK],
}

impl Default for Candidates {
    fn default() -> Self {
        Self { found: [Candidate::NONE; _], sorted: [Candidate::NONE; _] }
    }
}

impl Candidates {
    /// Leaves in `sorted` the nearest `wanted` of the first `count` found that `counts` accepts, and
    /// returns how many those are. It sorts by counting the nearer ones, which takes no branch.
    #[inline(always)]
    fn select(&mut self, count: usize, wanted: usize, counts: &impl Fn(u32) -> bool) -> usize {
        self.found[count..][..CHUNK].fill(Candidate::NONE);
        let found = &self.found[..count];
        for chunk in self.found[..count.next_multiple_of(CHUNK)].as_chunks::<CHUNK>().0 {
            let mut ranks = [0_u64; CHUNK];
            for other in found {
                for (rank, own) in ranks.iter_mut().zip(chunk) {
                    *rank += u64::from(other.0 < own.0);
                }
            }
            for (&rank, &own) in ranks.iter().zip(chunk) {
                self.sorted[rank as usize] = own;
            }
        }
        let mut kept = 0;
        for index in 0..count {
            let own = self.sorted[index];
            self.sorted[kept] = own;
            kept += usize::from(counts(own.index()));
            if kept == wanted {
                break;
            }
        }
        kept
    }

    /// Makes room, and returns how many are left.
    #[cold]
    fn thin_out(&mut self, count: usize, wanted: usize, counts: &impl Fn(u32) -> bool) -> usize {
        let kept = self.select(count, wanted, counts);
        self.found[..kept].copy_from_slice(&self.sorted[..kept]);
        kept
    }
}

#[derive(Default)]
pub(crate) struct NeighbourGrid {
    classes: [SizeClass; CLASS_COUNT],
    classes_in_use: usize,
}

/// A table of cells that wraps round, so its size follows the count and not the extent.
#[derive(Default)]
struct SizeClass {
    largest_radius: f32,
    cells_per_metre: f64,
    /// Cells along each side; a power of two.
    side: i32,
    /// A disc's cell and index.
    entries: Vec<(u32, u32)>,
    cells: Groups<u32>,
    /// In the order of `cells`, with padding so that a whole vector can be read at any disc.
    x: Vec<f32>,
    z: Vec<f32>,
    radii: Vec<f32>,
    indices: Vec<u32>,
}

impl NeighbourGrid {
    /// `cell_size` should be about the range of a search in a throng.
    pub fn rebuild(
        &mut self,
        discs: impl Iterator<Item = (u32, Disc)> + Clone,
        disc_at: impl Fn(u32) -> Disc,
        cell_size: f32,
    ) {
        let smallest_limit = cell_size / 2.0;
        let class_of = |radius: f32| {
            let limits =
                std::iter::successors(Some(smallest_limit), |limit| Some(limit * CLASS_RATIO));
            limits.take(CLASS_COUNT - 1).take_while(|&limit| radius > limit).count()
        };
        let mut census = [(0_usize, 0.0_f32); CLASS_COUNT];
        for (_, disc) in discs.clone() {
            let (count, largest) = &mut census[class_of(disc.radius)];
            (*count, *largest) = (*count + 1, largest.max(disc.radius));
        }
        self.classes_in_use =
            census.iter().rposition(|&(count, _)| count > 0).map_or(0, |last| last + 1);
        for (class, (count, largest)) in self.classes.iter_mut().zip(census) {
            class.largest_radius = largest;
            class.cells_per_metre = f64::from(cell_size.max(2.0 * largest)).recip();
            class.side = (3 * count.isqrt() / 2).next_power_of_two() as i32;
            class.entries.clear();
        }
        for (index, disc) in discs {
            let class = &mut self.classes[class_of(disc.radius)];
            let [x, z] =
                [disc.centre.x, disc.centre.y].map(|metres| class.cell(metres) & (class.side - 1));
            class.entries.push(((z * class.side + x) as u32, index));
        }
        self.classes[..self.classes_in_use].iter_mut().for_each(|class| class.sort(&disc_at));
    }

    /// Visits each disc whose rim is within `range` of `point`, with that distance, which is
    /// zero from inside.
    #[inline]
    pub fn visit(&self, point: Vec2, range: f32, mut visitor: impl FnMut(u32, f32)) {
        for class in self.classes_in_use() {
            class.visit_runs(point, range, |places| {
                for first in places.clone().step_by(CHUNK) {
                    let (distances, indices) = class.measure(first..places.end, point);
                    let discs = indices.iter().zip(distances).filter(|disc| disc.1 <= range);
                    discs.for_each(|(&index, distance)| visitor(index, distance));
                }
            });
        }
    }

    /// The nearest `wanted` of the discs that [`NeighbourGrid::visit`] would give and `counts`
    /// accepts, nearest first. At most 16 may be wanted.
    #[inline(always)]
    pub fn nearest<'a>(
        &self,
        point: Vec2,
        mut range: f32,
        wanted: usize,
        counts: impl Fn(u32) -> bool,
        candidates: &'a mut Candidates,
    ) -> &'a [Candidate] {
        let mut count = 0;
        for class in self.classes_in_use() {
            class.visit_runs(
                point,
                range,
                #[inline(always)]
                |places| {
                    for first in places.clone().step_by(CHUNK) {
                        if count > ROOM {
                            count = candidates.thin_out(count, wanted, &counts);
                            if count == wanted {
                                range = candidates.found[wanted - 1].distance();
                            }
                        }
                        // With no branch, since which discs are in range cannot be predicted.
                        let (distances, indices) = class.measure(first..places.end, point);
                        for (distance, &index) in distances.into_iter().zip(indices) {
                            candidates.found[count % 64] = Candidate::new(distance, index);
                            count += usize::from(distance <= range);
                        }
                    }
                },
            );
        }
        let count = candidates.select(count, wanted, &counts);
        &candidates.sorted[..count]
    }

    /// The index of every disc, in the order in which they are stored.
    pub fn order(&self) -> impl Iterator<Item = u32> {
        self.classes_in_use().flat_map(|class| class.cells.items()).copied()
    }

    #[inline(always)]
    fn classes_in_use(&self) -> impl Iterator<Item = &SizeClass> {
        self.classes[..self.classes_in_use].iter().filter(|class| !class.entries.is_empty())
    }
}

impl SizeClass {
    #[inline]
    fn cell(&self, metres: f32) -> i32 {
        floor_to_integer(f64::from(metres) * self.cells_per_metre)
    }

    /// Visits runs of places that hold, among others, every disc whose rim is within `range` of
    /// `point`, however that distance is rounded.
    #[inline(always)]
    fn visit_runs(&self, point: Vec2, range: f32, mut visitor: impl FnMut(Range<usize>)) {
        let reach = (range + self.largest_radius) * 1.001 + 1e-6;
        let last = self.side - 1;
        let span = |centre: f32| {
            let first = self.cell(centre - reach);
            (first & last, self.cell(centre + reach).saturating_sub(first).min(last))
        };
        let ((first_x, more_x), (first_z, more_z)) = (span(point.x), span(point.y));
        for z in first_z..first_z + more_z + 1 {
            let row = (z & last) * self.side;
            let (mut from, mut to) = (first_x, first_x + more_x);
            // Twice if the row wraps round.
            while to >= 0 {
                visitor(self.cells.span((row + from) as u32, (row + to.min(last)) as u32));
                (from, to) = (0, to - self.side);
            }
        }
    }

    fn sort(&mut self, disc_at: impl Fn(u32) -> Disc) {
        self.cells.refill((self.side * self.side) as usize, self.entries.iter().copied());
        for values in [&mut self.x, &mut self.z, &mut self.radii] {
            values.resize(self.entries.len() + CHUNK, 0.0);
        }
        self.indices.clear();
        self.indices.extend(self.cells.items().iter().chain(&[0; CHUNK]));
        for (place, &index) in self.cells.items().iter().enumerate() {
            let Disc { centre, radius } = disc_at(index);
            (self.x[place], self.z[place], self.radii[place]) = (centre.x, centre.y, radius);
        }
    }

    /// The distances to the rims of the first discs of a run, and their indices. Past the run's
    /// end the distances are not numbers, so they are in no range.
    #[inline(always)]
    fn measure(&self, places: Range<usize>, point: Vec2) -> ([f32; CHUNK], &[u32]) {
        let chunk = places.start..places.start + CHUNK;
        let (x, z) = (&self.x[chunk.clone()], &self.z[chunk.clone()]);
        let (radii, count) = (&self.radii[chunk.clone()], places.len() as u32);
        let mut distances = [0.0; CHUNK];
        for (lane, distance) in distances.iter_mut().enumerate() {
            let (x, z) = (x[lane] - point.x, z[lane] - point.y);
            let to_rim = greater((x * x + z * z).sqrt() - radii[lane], 0.0);
            *distance = if (lane as u32) < count { to_rim } else { f32::NAN };
        }
        (distances, &self.indices[chunk])
    }
}

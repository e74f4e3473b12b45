//! Finds the discs nearest to a point, from arrays sorted by grid cell.

use std::ops::Range;

use glam::Vec2;
use wide::f32x4;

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

/// The closest few of the discs offered to it, nearest first.
pub(crate) struct Nearest<const MOST: usize> {
    /// The bits of the distance to the rim, which sort as it does, above the disc's index.
    keys: [u64; MOST],
    count: usize,
}

impl<const MOST: usize> Nearest<MOST> {
    pub const EMPTY: Self = Self { keys: [u64::MAX; MOST], count: 0 };

    /// Without branches, since which disc is nearer cannot be predicted.
    #[inline]
    pub fn offer(&mut self, index: u32, distance: f32) {
        self.offer_key(key_of(index, distance));
    }

    #[inline]
    fn offer_key(&mut self, mut key: u64) {
        for kept in &mut self.keys {
            (*kept, key) = (key.min(*kept), key.max(*kept));
        }
        self.count = MOST.min(self.count + 1);
    }

    #[inline]
    pub fn indices(&self) -> impl ExactSizeIterator<Item = u32> {
        self.keys[..self.count].iter().map(|&key| key as u32)
    }

    /// The distance to the last disc, if as many were found as fit.
    #[inline]
    pub fn furthest(&self) -> Option<f32> {
        (self.count == MOST).then(|| f32::from_bits((self.keys[MOST - 1] >> 32) as u32))
    }
}

/// The sign of a zero distance is dropped, since it differs between processors.
#[inline]
fn key_of(index: u32, distance: f32) -> u64 {
    u64::from(distance.abs().to_bits()) << 32 | u64::from(index)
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
            class.visit_runs(point, range + class.largest_radius, |places| {
                class.scan(places, point, range, &mut visitor)
            });
        }
    }

    /// The nearest of the discs that [`NeighbourGrid::visit`] would give and `counts` accepts, but
    /// for the disc `own`.
    #[inline(always)]
    pub fn nearest<const MOST: usize>(
        &self,
        point: Vec2,
        range: f32,
        own: u32,
        counts: impl Fn(u32) -> bool,
    ) -> Nearest<MOST> {
        // Asking costs a trip to memory and nearly all count, so at first only the nearest are asked.
        let mut nearest = self.nearest_of_all(point, range, own);
        if !nearest.indices().fold(true, |all, index| all & counts(index)) {
            nearest = Nearest::EMPTY;
            self.visit(point, range, |index, distance| {
                if index != own && counts(index) {
                    nearest.offer(index, distance);
                }
            });
        }
        nearest
    }

    /// It lists the discs in range with no branch, since which those are cannot be predicted.
    #[inline(always)]
    fn nearest_of_all<const MOST: usize>(
        &self,
        point: Vec2,
        range: f32,
        own: u32,
    ) -> Nearest<MOST> {
        const ROOM: usize = 32;
        let (mut nearest, mut keys, mut count) = (Nearest::EMPTY, [0; ROOM], 0);
        for class in self.classes_in_use() {
            class.visit_runs(point, range + class.largest_radius, |places| {
                for first in places.clone().step_by(4) {
                    if count > ROOM - 4 {
                        let listed = &keys[..std::mem::take(&mut count)];
                        listed.iter().for_each(|&key| nearest.offer_key(key));
                    }
                    let (distances, hits) = class.measure(first..places.end, point, range);
                    for (lane, &index) in class.indices[first..first + 4].iter().enumerate() {
                        keys[count % ROOM] = key_of(index, distances[lane]);
                        count += usize::from((hits >> lane & 1 != 0) & (index != own));
                    }
                }
            });
        }
        keys[..count].iter().for_each(|&key| nearest.offer_key(key));
        nearest
    }

    /// The index of every disc, in the order in which they are stored.
    pub fn order(&self) -> impl Iterator<Item = u32> {
        self.classes_in_use().flat_map(|class| class.cells.items()).copied()
    }

    /// Visits stretches of [`NeighbourGrid::order`] that hold, among others, every disc whose rim
    /// is within `range` of `point`, however that distance is rounded.
    #[inline(always)]
    pub fn visit_runs(&self, point: Vec2, range: f32, mut visitor: impl FnMut(Range<usize>)) {
        let mut before = 0;
        for class in self.classes_in_use() {
            class.visit_runs(
                point,
                (range + class.largest_radius) * 1.001 + 1e-6,
                #[inline(always)]
                |places| visitor(before + places.start..before + places.end),
            );
            before += class.entries.len();
        }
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

    /// The places of the discs in the cells within `reach` of `point` along each axis.
    #[inline(always)]
    fn visit_runs(&self, point: Vec2, reach: f32, mut visitor: impl FnMut(Range<usize>)) {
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
            values.resize(self.entries.len() + 3, 0.0);
        }
        self.indices.clear();
        self.indices.extend(self.cells.items().iter().chain(&[0; 3]));
        for (place, &index) in self.cells.items().iter().enumerate() {
            let Disc { centre, radius } = disc_at(index);
            (self.x[place], self.z[place], self.radii[place]) = (centre.x, centre.y, radius);
        }
    }

    #[inline]
    fn scan(
        &self,
        places: Range<usize>,
        point: Vec2,
        range: f32,
        visitor: &mut impl FnMut(u32, f32),
    ) {
        for first in places.clone().step_by(4) {
            let (distances, mut hits) = self.measure(first..places.end, point, range);
            while hits != 0 {
                let lane = hits.trailing_zeros() as usize;
                hits &= hits - 1;
                // The sign of a zero from `fast_max` differs between processors.
                visitor(self.indices[first + lane], distances[lane].abs());
            }
        }
    }

    /// The distances to the rims of the first four of these discs, and a bit for each in range.
    #[inline(always)]
    fn measure(&self, places: Range<usize>, point: Vec2, range: f32) -> ([f32; 4], u32) {
        let load = |values: &[f32]| {
            f32x4::from_array(values[places.start..places.start + 4].try_into().unwrap_or_default())
        };
        let (x, z) = (load(&self.x) - point.x, load(&self.z) - point.y);
        let distances = ((x * x + z * z).sqrt() - load(&self.radii)).fast_max(f32x4::ZERO);
        let hits = distances.simd_le(f32x4::splat(range)).to_bitmask();
        (distances.to_array(), hits & ((1 << places.len().min(4)) - 1))
    }
}

//! Finds the few bodies nearest to each of several, without a branch on any distance.

use glam::Vec3Swizzles;

use super::lanes::{greater, lesser};
use super::nearby::{MOST_NEIGHBOURS, Nearby, Seen};

/// Bodies whose distances are measured at once.
const CHUNK: usize = 8;
/// Candidates that one search may hold before the far ones are thrown out.
const ROOM: usize = 96;

/// A distance above a body's index, in the bits of a number that sorts as the pair does.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Candidate(f64);

impl Candidate {
    /// Keeps the number normal, so that it does not matter whether the host flushes to zero.
    const BIAS: u32 = 1 << 20;
    /// At an infinite distance.
    pub const NONE: Self = Self::new(f32::INFINITY, 0);

    #[inline(always)]
    const fn new(distance: f32, index: u32) -> Self {
        Self(f64::from_bits(
            (distance.to_bits().wrapping_add(Self::BIAS) as u64) << 32 | index as u64,
        ))
    }

    /// Metres from the searcher's centre to the body's rim.
    #[inline(always)]
    pub fn distance(self) -> f32 {
        f32::from_bits(((self.0.to_bits() >> 32) as u32).wrapping_sub(Self::BIAS))
    }

    #[inline(always)]
    pub fn index(self) -> u32 {
        self.0.to_bits() as u32
    }
}

/// The bodies in the order of the grid, with padding so that a chunk can be read at any of them.
#[derive(Default)]
pub(super) struct Sorted {
    /// x, y, z, radius and height.
    values: [Vec<f32>; 5],
    indices: Vec<u32>,
}

impl Sorted {
    pub fn refill(&mut self, bodies: &[Seen], order: impl Iterator<Item = u32>) {
        self.indices.clear();
        order.for_each(|index| self.indices.push(index));
        self.values.iter_mut().for_each(|values| values.resize(bodies.len() + CHUNK, 0.0));
        let [x, y, z, radii, heights] =
            self.values.each_mut().map(|values| &mut values[..bodies.len()]);
        for (place, &index) in self.indices[..bodies.len()].iter().enumerate() {
            let Seen { position, radius, height, .. } = bodies[index as usize];
            (x[place], y[place], z[place]) = position.into();
            (radii[place], heights[place]) = (radius, height);
        }
        self.indices.resize(bodies.len() + CHUNK, 0);
    }
}

/// Runs `GROUP` searches side by side.
pub(super) struct Finder<const GROUP: usize> {
    candidates: [[Candidate; ROOM + CHUNK]; GROUP],
    counts: [usize; GROUP],
}

impl<const GROUP: usize> Finder<GROUP> {
    pub const EMPTY: Self =
        Self { candidates: [[Candidate(0.0); ROOM + CHUNK]; GROUP], counts: [0; GROUP] };

    /// Gives search `slot` the others on a body's storey within `range` of its centre, and some
    /// beyond.
    #[inline(always)]
    pub fn look(&mut self, slot: usize, nearby: &Nearby, index: u32, range: f32) {
        let (own, candidates) = (nearby.bodies[index as usize], &mut self.candidates[slot]);
        let Sorted { values: [x, y, z, radii, heights], indices } = &nearby.sorted;
        // One length for all leaves one bounds check.
        let total = indices.len();
        let (x, y, z) = (&x[..total], &y[..total], &z[..total]);
        let (radii, heights) = (&radii[..total], &heights[..total]);
        let mut count = 0;
        nearby.grid.visit_runs(
            own.position.xz(),
            range,
            #[inline(always)]
            |places| {
                let mut first = places.start;
                loop {
                    if count >= ROOM {
                        count = keep_nearest(&mut candidates[..count]);
                    }
                    let (x, y, z) = (chunk(x, first), chunk(y, first), chunk(z, first));
                    let (radii, heights) = (chunk(radii, first), chunk(heights, first));
                    let indices = chunk(indices, first);
                    let mut found = [Candidate::NONE; CHUNK];
                    for (lane, found) in found.iter_mut().enumerate() {
                        let (x, z) = (x[lane] - own.position.x, z[lane] - own.position.z);
                        let distance = greater((x * x + z * z).sqrt() - radii[lane], 0.0);
                        let rise = (y[lane] - own.position.y).abs();
                        let counts =
                            (indices[lane] != index) & (rise <= greater(own.height, heights[lane]));
                        *found = Candidate::new(
                            if counts { distance } else { f32::INFINITY },
                            indices[lane],
                        );
                    }
                    candidates[count..][..CHUNK].copy_from_slice(&found);
                    count += CHUNK.min(places.end - first);
                    first += CHUNK;
                    if first >= places.end {
                        break;
                    }
                }
            },
        );
        candidates[count] = Candidate::NONE;
        self.counts[slot] = count;
    }

    /// For each search, at least the nearest `wanted` in order.
    #[inline(always)]
    pub fn nearest(&self, wanted: usize) -> [[Candidate; GROUP]; MOST_NEIGHBOURS] {
        /// The default count, which also fits the processor's registers.
        const FEW: usize = 10;
        let mut all = [[Candidate::NONE; GROUP]; MOST_NEIGHBOURS];
        match wanted <= FEW {
            true => all[..FEW].copy_from_slice(&self.sift::<FEW>()),
            false => all = self.sift(),
        }
        all
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop)]
    fn sift<const KEPT: usize>(&self) -> [[Candidate; GROUP]; KEPT] {
        let mut ranks = [[Candidate::NONE.0; GROUP]; KEPT];
        let counts = self.counts.map(|count| count.min(ROOM + CHUNK - 1));
        for row in 0..counts.into_iter().max().unwrap_or(0) {
            let mut offered = [0.0; GROUP];
            for slot in 0..GROUP {
                offered[slot] = self.candidates[slot][row.min(counts[slot])].0;
            }
            for rank in 0..KEPT {
                for slot in 0..GROUP {
                    let (kept, other) = (ranks[rank][slot], offered[slot]);
                    (ranks[rank][slot], offered[slot]) =
                        (lesser(kept, other), greater(other, kept));
                }
            }
        }
        let mut sifted = [[Candidate::NONE; GROUP]; KEPT];
        for rank in 0..KEPT {
            for slot in 0..GROUP {
                sifted[rank][slot] = Candidate(ranks[rank][slot]);
            }
        }
        sifted
    }
}

#[inline(always)]
fn chunk<T: Copy + Default>(values: &[T], first: usize) -> [T; CHUNK] {
    values[first..first + CHUNK].try_into().unwrap_or_default()
}

/// Moves all that can still matter to the front, and returns how many those are.
#[cold]
fn keep_nearest(candidates: &mut [Candidate]) -> usize {
    candidates.select_nth_unstable_by_key(MOST_NEIGHBOURS, |candidate| candidate.0.to_bits());
    MOST_NEIGHBOURS
}

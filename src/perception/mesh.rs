//! Triangles in a tree that is split where the surface area heuristic says.

use std::ops::{ControlFlow, Range};

use glam::Vec3;

use super::quads::{cover_of, extent_of, pair};
use super::tree::{Extent, LEAF, Line, MOST_LEVELS, Node, WIDTH, split_at_rank, walk};
use super::triangles::{Pack, Projection};
use crate::error::{Result, reserve};

const BINS: usize = 16;
/// Quads in a leaf.
const LEAF_SIZE: usize = 4;

#[derive(Debug)]
pub(super) struct Mesh {
    nodes: Vec<Node>,
    packs: Vec<Pack>,
    pub extent: Extent,
    magnitude: f32,
}

struct Item {
    extent: Extent,
    cover: f32,
    quad: u32,
}

/// Items that are to become one child.
struct Group {
    items: Range<usize>,
    extent: Extent,
    /// How much of its box its triangles fill.
    density: f32,
}

impl Mesh {
    /// `None` if there are no triangles.
    pub fn new(triangles: &[[Vec3; 3]]) -> Result<Option<Self>> {
        if triangles.is_empty() {
            return Ok(None);
        }
        let quads = pair(triangles)?;
        let mut items = reserve("triangles", quads.len())?;
        items.extend((0..).zip(&quads).map(|(quad, corners)| Item {
            extent: extent_of(corners),
            cover: cover_of(corners),
            quad,
        }));
        let all = Group::new(&items, 0..items.len());
        let mut mesh = Self {
            nodes: reserve("nodes", items.len() / 10 + 1)?,
            packs: reserve("triangles", items.len() / 3 + 1)?,
            extent: all.extent,
            magnitude: all.extent.magnitude(),
        };
        mesh.nodes.push(Node::EMPTY);
        let mut pending = vec![(0, all, MOST_LEVELS as u32)];
        while let Some((node, group, levels)) = pending.pop() {
            for (lane, child) in group.divide(&mut items, levels).into_iter().enumerate() {
                mesh.nodes[node].set_extent(lane, child.extent);
                if child.items.len() <= LEAF_SIZE {
                    mesh.nodes[node].children[lane] = LEAF | mesh.packs.len() as u32;
                    let own = items[child.items].iter();
                    mesh.packs.push(Pack::new(own.map(|item| quads[item.quad as usize])));
                } else {
                    mesh.nodes[node].children[lane] = mesh.nodes.len() as u32;
                    pending.push((mesh.nodes.len(), child, levels - 1));
                    mesh.nodes.push(Node::EMPTY);
                }
            }
        }
        mesh.nodes.shrink_to_fit();
        mesh.packs.shrink_to_fit();
        Ok(Some(mesh))
    }

    /// Visits the fractions of the line at which it meets triangles, in no order.
    #[inline(always)]
    pub fn cross(
        &self,
        line: &Line,
        visit: &mut impl FnMut(f32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Most short lines reach no leaf.
        let mut projection = None::<Projection>;
        walk(
            &self.nodes,
            line,
            self.magnitude,
            #[inline(always)]
            |leaf| {
                let projection = match &projection {
                    Some(known) => known,
                    None => projection.insert(Projection::new(line.ends())),
                };
                projection.cross(&self.packs[leaf], visit)
            },
        )
    }
}

impl Group {
    fn new(items: &[Item], range: Range<usize>) -> Self {
        let (extent, cover) =
            items[range.clone()].iter().fold((Extent::EMPTY, 0.0), |(extent, cover), item| {
                (extent.join(item.extent), cover + item.cover)
            });
        Self { items: range, extent, density: cover / extent.area().max(f32::MIN_POSITIVE) }
    }

    /// Up to [`WIDTH`] parts, each of which fits in a tree of `levels - 1` levels.
    fn divide(self, items: &mut [Item], levels: u32) -> Vec<Self> {
        // Once there is no level to spare, even splits are the only safe ones.
        let evenly = self.items.len() as u64 > LEAF_SIZE as u64 * (WIDTH as u64).pow(levels - 1);
        let urgency =
            |part: &Self| if evenly { part.items.len() as f32 } else { part.extent.area() };
        let mut parts = Vec::with_capacity(WIDTH);
        parts.push(self);
        while parts.len() < WIDTH {
            let divisible = (0..parts.len()).filter(|&part| parts[part].items.len() > LEAF_SIZE);
            let Some(chosen) =
                divisible.max_by(|&a, &b| urgency(&parts[a]).total_cmp(&urgency(&parts[b])))
            else {
                break;
            };
            let range = parts.swap_remove(chosen).items;
            let own = &mut items[range.clone()];
            let cheapest = if evenly { None } else { split_cheaply(own) };
            let middle = range.start
                + cheapest.unwrap_or_else(|| {
                    let half = own.len() / 2;
                    split_at_rank(own, half, |item| item.extent.centre());
                    half
                });
            parts.extend(
                [range.start..middle, middle..range.end].map(|part| Self::new(items, part)),
            );
        }
        // A walk takes them in order, and the densest is the likeliest to block a line.
        parts.sort_by(|a, b| b.density.total_cmp(&a.density));
        parts
    }
}

/// Moves the items on one side of the best plane to the front, and counts them. `None` if no
/// plane parts them.
fn split_cheaply(items: &mut [Item]) -> Option<usize> {
    let spread = Extent::around(items.iter().map(|item| item.extent.centre()));
    let scale = BINS as f32 / (spread.max - spread.min).max(Vec3::splat(1e-20));
    let bin_of = |item: &Item, axis: usize| {
        (((item.extent.centre()[axis] - spread.min[axis]) * scale[axis]) as usize).min(BINS - 1)
    };
    let join = |a: (Extent, usize), b: (Extent, usize)| (a.0.join(b.0), a.1 + b.1);
    // A line meets only some leaves of a box, so their number counts to the power of 3/4.
    let cost = |(extent, count): (Extent, usize)| {
        let root = (count.div_ceil(LEAF_SIZE) as f32).sqrt();
        extent.area() * root * root.sqrt()
    };
    let mut best: Option<(f32, usize, usize)> = None;
    for axis in 0..3 {
        let mut bins = [(Extent::EMPTY, 0); BINS];
        for item in &*items {
            let bin = &mut bins[bin_of(item, axis)];
            *bin = join(*bin, (item.extent, 1));
        }
        let mut above = bins;
        (0..BINS - 1).rev().for_each(|bin| above[bin] = join(above[bin], above[bin + 1]));
        let mut below = (Extent::EMPTY, 0);
        for bin in (0..BINS - 1).filter(|&bin| bins[bin].1 > 0 && above[bin + 1].1 > 0) {
            below = join(below, bins[bin]);
            let total = cost(below) + cost(above[bin + 1]);
            if best.is_none_or(|(least, ..)| total < least) {
                best = Some((total, axis, bin));
            }
        }
    }
    let (_, axis, last_bin) = best?;
    let mut count = 0;
    for index in 0..items.len() {
        if bin_of(&items[index], axis) <= last_bin {
            items.swap(count, index);
            count += 1;
        }
    }
    Some(count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use crate::simd::KEEPS_TO_BASELINE;

    #[test]
    fn every_width_of_vector_visits_the_same_faces_in_the_same_order() {
        let mut random = Random::new(1);
        let mut point = |size: f64| {
            Vec3::from([(); 3].map(|()| (size * random.next_fraction()).round() as f32))
        };
        let strip: Vec<Vec3> =
            (0..900).map(|index| point(4.0) + Vec3::X * (index / 40) as f32).collect();
        let mesh = Mesh::new(&strip.array_windows().copied().collect::<Vec<_>>()).unwrap().unwrap();
        // On whole numbers, many lines graze boxes and edges or run along an axis.
        let lines: Vec<_> =
            (0..2000).map(|_| [point(6.0), point(6.0) * Vec3::new(4.0, 1.0, 1.0)]).collect();
        let [baseline, widest] = [true, false].map(|keeps| {
            KEEPS_TO_BASELINE.set(keeps);
            let mut fractions = Vec::new();
            for &line in &lines {
                let _ = mesh.cross(&Line::new(line), &mut |fraction| {
                    fractions.push(fraction.to_bits());
                    ControlFlow::Continue(())
                });
            }
            fractions
        });
        assert!(baseline.len() > 10_000 && baseline == widest);
    }
}

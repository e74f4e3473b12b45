//! Triangles in a tree that is split where the surface area heuristic says.

use std::ops::{ControlFlow, Range};

use glam::Vec3;

use super::tree::{Extent, LEAF, MOST_LEVELS, Node, WIDTH, split_at_rank, walk};
use super::triangles::{Pack, Projection};
use crate::error::{Result, reserve};

const BINS: usize = 16;
/// Triangles in a leaf.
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
    triangle: u32,
}

/// Items that are to become one child.
struct Group {
    items: Range<usize>,
    extent: Extent,
}

impl Mesh {
    /// `None` if there are no triangles.
    pub fn new(triangles: &[[Vec3; 3]]) -> Result<Option<Self>> {
        if triangles.is_empty() {
            return Ok(None);
        }
        let mut items = reserve("triangles", triangles.len())?;
        items.extend(
            (0..)
                .zip(triangles)
                .map(|(triangle, &corners)| Item { extent: Extent::around(corners), triangle }),
        );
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
                    mesh.packs.push(Pack::new(own.map(|item| triangles[item.triangle as usize])));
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
        line: [Vec3; 2],
        visit: &mut impl FnMut(f32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Most short lines reach no leaf.
        let mut projection = None;
        walk(&self.nodes, line, self.magnitude, |leaf| {
            projection.get_or_insert_with(|| Projection::new(line)).cross(&self.packs[leaf], visit)
        })
    }
}

impl Group {
    fn new(items: &[Item], range: Range<usize>) -> Self {
        let extents = items[range.clone()].iter().map(|item| item.extent);
        Self { items: range, extent: extents.fold(Extent::EMPTY, Extent::join) }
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
        // A walk takes them in order, and the largest is the likeliest to block a line.
        parts.sort_by(|a, b| b.extent.area().total_cmp(&a.extent.area()));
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
    let cost = |(extent, count): (Extent, usize)| extent.area() * count.div_ceil(LEAF_SIZE) as f32;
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

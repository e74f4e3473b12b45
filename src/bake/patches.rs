//! Boxes round a mesh's runs of triangles, so that work on a few tiles can pass over the rest.

use std::ops::Range;

use glam::Vec3;

use crate::geometry::LocalBounds;

/// Triangles in a row that share a box.
const PATCH_TRIANGLES: usize = 32;
/// Boxes under each box of the tree.
const BRANCHES: usize = 8;
/// A mesh with no more patches has no tree.
const MAX_LOOSE_PATCHES: usize = 32;

/// All boxes are in the mesh's own space.
#[derive(Debug)]
pub(super) struct Patches {
    triangle_count: u32,
    boxes: Vec<LocalBounds>,
    /// The patches along a Morton curve.
    order: Vec<u32>,
    /// The first level has a box round each few patches of `order`, and so on upward.
    levels: Vec<Vec<LocalBounds>>,
}

fn around<'a>(boxes: impl IntoIterator<Item = &'a LocalBounds>) -> LocalBounds {
    LocalBounds::around(boxes.into_iter().flat_map(|own| [own.min(), own.max()]))
}

impl Patches {
    pub fn new(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let corners = |patch: &[[u32; 3]]| {
            LocalBounds::around(patch.as_flattened().iter().map(|&index| vertices[index as usize]))
        };
        let boxes: Vec<LocalBounds> = triangles.chunks(PATCH_TRIANGLES).map(corners).collect();
        let (mut order, mut levels) = (Vec::new(), Vec::<Vec<LocalBounds>>::new());
        if boxes.len() > MAX_LOOSE_PATCHES {
            let whole = around(&boxes);
            let scale = 1023.0 / (whole.max() - whole.min()).max_element();
            order.extend(0..boxes.len() as u32);
            order.sort_by_cached_key(|&patch| {
                let own = &boxes[patch as usize];
                morton_code((own.min().midpoint(own.max()) - whole.min()) * scale)
            });
            let group = |own: &[u32]| around(own.iter().map(|&patch| &boxes[patch as usize]));
            levels.push(order.chunks(BRANCHES).map(group).collect());
            while let Some(top) = levels.last().filter(|top| top.len() > BRANCHES) {
                levels.push(top.chunks(BRANCHES).map(around).collect());
            }
        }
        Self { triangle_count: triangles.len() as u32, boxes, order, levels }
    }

    pub fn bounds(&self) -> LocalBounds {
        around(self.levels.last().unwrap_or(&self.boxes))
    }

    /// In order, the box and the triangles of each patch that may be wanted. Those within a larger
    /// box that is not `wanted` are left out.
    pub fn select(
        &self,
        wanted: impl Fn(&LocalBounds) -> bool,
    ) -> impl Iterator<Item = (&LocalBounds, Range<u32>)> {
        let mut found: Vec<usize> = (0..self.levels.last().map_or(0, Vec::len)).collect();
        for (height, level) in self.levels.iter().enumerate().rev() {
            let below = self.levels[..height].last().map_or(self.order.len(), Vec::len);
            let kept = found.into_iter().filter(|&node| wanted(&level[node]));
            found =
                kept.flat_map(|node| node * BRANCHES..below.min((node + 1) * BRANCHES)).collect();
        }
        found.iter_mut().for_each(|place| *place = self.order[*place] as usize);
        found.sort_unstable();
        let loose = 0..if self.levels.is_empty() { self.boxes.len() } else { 0 };
        loose.chain(found).map(|patch| {
            let [first, end] = [patch, patch + 1].map(|patch| (patch * PATCH_TRIANGLES) as u32);
            (&self.boxes[patch], first..end.min(self.triangle_count))
        })
    }
}

/// Interleaves ten bits of each coordinate.
fn morton_code(point: Vec3) -> u32 {
    let spread = |value: f32| {
        let steps = [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
        steps.into_iter().fold(value as u32 & 1023, |bits, (by, mask)| (bits | bits << by) & mask)
    };
    spread(point.x) | spread(point.y) << 1 | spread(point.z) << 2
}

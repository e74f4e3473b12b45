//! The triangles behind a tile's spans, from which the real walls and ledges are found.

use glam::DVec3;

use super::scan::{Facet, Scanner};

/// Touches that are kept: 12 MB. Later triangles are scanned a second time.
const MAX_TOUCHES: usize = 1 << 20;

/// A column that a triangle passes through, and its heights there.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub column: u32,
    pub bottom: i32,
    pub top: i32,
}

/// A triangle that is too steep to walk on, or a face of a removal volume.
#[derive(Clone, Copy)]
pub(super) struct Steep {
    pub corners: [DVec3; 3],
    pub removes: bool,
}

#[derive(Default)]
pub(super) struct Facets {
    /// The walkable ones.
    pub grounds: Vec<[DVec3; 3]>,
    /// Each with the end of its touches.
    steep: Vec<(Steep, u32)>,
    touches: Vec<Touch>,
    /// The steep ones that came after [`MAX_TOUCHES`].
    later: Vec<(Steep, Facet)>,
}

impl Facets {
    pub fn clear(&mut self) {
        self.grounds.clear();
        self.steep.clear();
        self.touches.clear();
        self.later.clear();
    }

    /// Scans a steep triangle and keeps it.
    #[inline(always)]
    pub fn scan(
        &mut self,
        scanner: &Scanner,
        facet: &Facet,
        removes: bool,
        mut visit: impl FnMut(usize, i32, i32),
    ) {
        let (steep, start) = (Steep { corners: facet.corners, removes }, self.touches.len());
        scanner.scan_steep(
            facet,
            #[inline(always)]
            |column, bottom, top| {
                self.touches.push(Touch { column: column as u32, bottom, top });
                visit(column, bottom, top);
            },
        );
        if start < MAX_TOUCHES {
            self.steep.push((steep, self.touches.len() as u32));
        } else {
            self.touches.truncate(start);
            self.later.push((steep, *facet));
        }
    }

    /// In the order in which they were scanned.
    pub fn for_each_steep(&self, scanner: &Scanner, mut visit: impl FnMut(&Steep, &[Touch])) {
        let (mut start, mut again) = (0, Vec::new());
        for &(ref steep, end) in &self.steep {
            visit(steep, &self.touches[std::mem::replace(&mut start, end as usize)..end as usize]);
        }
        for (steep, facet) in &self.later {
            again.clear();
            scanner.scan_steep(facet, |column, bottom, top| {
                again.push(Touch { column: column as u32, bottom, top });
            });
            visit(steep, &again);
        }
    }
}

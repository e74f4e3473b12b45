//! The solid stretches in each column of cells of a padded tile.

use std::ops::Range;

use super::settings::UNITS_PER_CELL_HEIGHT;
use crate::geometry::plan::Point;
use crate::navmesh::NONE;

/// Height units within which two surfaces count as the same, since each is rounded.
const COINCIDENT: i32 = 2;

/// In place of an area: the ground is unwalkable, or lies in a removal volume.
pub(super) const REMOVED: u8 = u8::MAX - 1;

/// The highest surface in a span that is not too steep to stand on.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    /// Height units, at the cell's centre.
    pub height: i32,
    /// Rise over run.
    pub gradient: f32,
    pub area: u8,
}

impl Ground {
    /// Far below every real height.
    pub const NONE: Self = Self { height: i32::MIN / 2, gradient: f32::INFINITY, area: 0 };

    #[inline]
    fn merge(&mut self, other: Self) {
        if other.height > self.height + COINCIDENT {
            *self = other;
        } else if other.height >= self.height - COINCIDENT {
            self.height = self.height.max(other.height);
            self.gradient =
                if other.gradient < self.gradient { other.gradient } else { self.gradient };
            self.area = self.area.max(other.area);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub bottom: i32,
    pub top: i32,
    pub ground: Ground,
    above: u32,
}

impl Span {
    /// What an empty column holds: far above every real height.
    const ABSENT: Self =
        Self { bottom: i32::MAX, top: i32::MAX, ground: Ground::NONE, above: NONE };

    #[inline]
    pub fn is_absent(&self) -> bool {
        self.bottom == Self::ABSENT.bottom
    }

    /// Whether its top is walkable ground, no steeper than `gradient`, with nothing above.
    #[inline]
    pub fn is_bare(&self, gradient: f32) -> bool {
        let Ground { height, gradient: own, area } = self.ground;
        self.above == NONE && self.top == height && own <= gradient && area != REMOVED
    }

    #[inline]
    fn absorb(&mut self, bottom: i32, top: i32, ground: Ground) {
        self.bottom = self.bottom.min(bottom);
        self.top = self.top.max(top);
        if ground.height != Ground::NONE.height {
            self.ground.merge(ground);
        }
    }
}

#[derive(Default)]
pub(super) struct Spans {
    /// The cell of column zero.
    pub origin: Point,
    /// Columns along each side.
    pub side: usize,
    /// Columns before the tile proper.
    pub padding: usize,
    /// The lowest span of each column, in rows along x, and then all the others.
    spans: Vec<Span>,
}

impl Spans {
    pub fn reset(&mut self, first_cell: Point, size: usize, padding: usize) {
        let side = size + 2 * padding;
        self.origin = first_cell - Point::new(padding as i32, padding as i32);
        (self.side, self.padding) = (side, padding);
        self.spans.clear();
        // Untouched room is free, and growing would copy.
        self.spans.reserve(3 * side * side);
        self.spans.resize(side * side, Span::ABSENT);
    }

    /// Adds a stretch, merging it with those within a cell height of it.
    #[inline(always)]
    pub fn add(&mut self, column: usize, bottom: i32, top: i32, ground: Ground) {
        let (mut current, new) = (column, self.spans.len() as u32);
        loop {
            let span = &mut self.spans[current];
            if span.bottom > top + UNITS_PER_CELL_HEIGHT {
                if span.bottom == Span::ABSENT.bottom {
                    *span = Span { bottom, top, ground, above: NONE };
                } else {
                    let raised = std::mem::replace(span, Span { bottom, top, ground, above: new });
                    self.spans.push(raised);
                }
                return;
            }
            if span.top + UNITS_PER_CELL_HEIGHT >= bottom {
                let grows = top > span.top;
                span.absorb(bottom, top, ground);
                if grows & (span.above != NONE) {
                    self.absorb_above(current);
                }
                return;
            }
            if span.above == NONE {
                span.above = new;
                return self.spans.push(Span { bottom, top, ground, above: NONE });
            }
            current = span.above as usize;
        }
    }

    /// Adds a surface to some columns of a row. `ground` gives its height in each, counted from the
    /// first, and what that is to stand on.
    #[inline(always)]
    pub fn add_surface(&mut self, columns: Range<usize>, ground: impl Fn(i32) -> (i32, Ground)) {
        let mut next = columns.start;
        while next < columns.end {
            // Most columns are empty, or hold the solid whose top this is.
            for span in &mut self.spans[next..columns.end] {
                let (height, ground) = ground((next - columns.start) as i32);
                if span.is_absent() {
                    *span = Span { bottom: height, top: height, ground, above: NONE };
                } else if span.bottom <= height && height <= span.top {
                    span.absorb(height, height, ground);
                } else {
                    break;
                }
                next += 1;
            }
            while next < columns.end && !self.spans[next].is_absent() {
                let (height, ground) = ground((next - columns.start) as i32);
                self.add(next, height, height, ground);
                next += 1;
            }
        }
    }

    /// Merges a span that has grown with those that it now reaches.
    #[inline(always)]
    fn absorb_above(&mut self, id: usize) {
        let reach = self.spans[id].top + UNITS_PER_CELL_HEIGHT;
        while let Some(&above) = self.above(&self.spans[id]).filter(|above| above.bottom <= reach) {
            self.spans[id].absorb(above.bottom, above.top, above.ground);
            self.spans[id].above = above.above;
        }
    }

    pub fn for_each_ground(&mut self, column: usize, mut visit: impl FnMut(&mut Ground)) {
        let mut current = column as u32;
        while let Some(span) = self.spans.get_mut(current as usize) {
            if span.ground.gradient.is_finite() {
                visit(&mut span.ground);
            }
            current = span.above;
        }
    }

    #[inline]
    pub fn lowest(&self, column: usize) -> Option<&Span> {
        Some(&self.spans[column]).filter(|span| !span.is_absent())
    }

    /// The lowest span of each column in a row.
    #[inline]
    pub fn row(&self, z: usize) -> &[Span] {
        &self.spans[z * self.side..][..self.side]
    }

    #[inline]
    pub fn above(&self, span: &Span) -> Option<&Span> {
        self.spans.get(span.above as usize)
    }
}

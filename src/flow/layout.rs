//! Where a grid's cells lie.

use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::error::{Result, check_point, check_range, refuse};

/// The most cells along a side of a grid.
const LONGEST_SIDE: u32 = 8192;

/// Square cells in the x-z plane. A cell is named by its column along x and its row along z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridLayout {
    /// The corner with the lowest x and z. Its y is the height at which the grid lies.
    pub origin: Vec3,
    /// Metres.
    pub cell_size: f32,
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl GridLayout {
    pub(crate) fn check(&self) -> Result<()> {
        let Self { width, height, .. } = *self;
        check_point("the grid's origin", self.origin)?;
        check_range("cell_size", self.cell_size, 1e-3, 1e5)?;
        if width.min(height) == 0 {
            refuse!(
                InvalidArgument,
                "the grid is {width} by {height} cells; it needs at least one"
            );
        }
        if width.max(height) > LONGEST_SIDE {
            refuse!(
                LimitExceeded,
                "the grid is {width} by {height} cells; the limit is {LONGEST_SIDE} a side"
            );
        }
        // Further out, a position is too coarse to tell where in a cell it is.
        if self.origin.xz().abs().max_element() > 1e6 * self.cell_size {
            refuse!(
                InvalidArgument,
                "the grid's origin {} is over a million cells from zero; put the grid on a surface that stands there",
                self.origin
            );
        }
        Ok(())
    }

    /// The cell under a point, if there is one.
    pub fn cell_at(&self, point: Vec3) -> Option<UVec2> {
        let place = self.place(point);
        let is_inside = place.cmpge(Vec2::ZERO).all() && place.cmplt(self.size().as_vec2()).all();
        is_inside.then(|| place.as_uvec2())
    }

    /// The middle of a cell.
    pub fn centre(&self, cell: UVec2) -> Vec3 {
        self.point(cell.as_vec2() + 0.5)
    }

    pub(crate) fn size(&self) -> IVec2 {
        IVec2::new(self.width as i32, self.height as i32)
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// A point, measured in cells from the origin.
    #[inline]
    pub(crate) fn place(&self, point: Vec3) -> Vec2 {
        (point.xz() - self.origin.xz()) / self.cell_size
    }

    /// The reverse of [`GridLayout::place`].
    #[inline]
    pub(crate) fn point(&self, place: Vec2) -> Vec3 {
        self.origin + Vec3::new(place.x, 0.0, place.y) * self.cell_size
    }
}

/// The cell that holds a place, which may be outside the grid.
#[inline]
pub(super) fn cell_of(place: Vec2) -> IVec2 {
    // Far enough out for any grid, and near enough that sums of cells cannot overflow.
    let place = place.clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
    let truncated = place.as_ivec2();
    truncated - IVec2::select(truncated.as_vec2().cmpgt(place), IVec2::ONE, IVec2::ZERO)
}

#[inline]
pub(super) fn middle(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// Cells from a place to the nearest point of a cell.
#[inline]
pub(super) fn distance_to_cell(place: Vec2, cell: IVec2) -> f32 {
    ((middle(cell) - place).abs() - 0.5).max(Vec2::ZERO).length()
}

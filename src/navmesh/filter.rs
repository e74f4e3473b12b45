//! Which areas a query may enter, and what they cost.

use crate::error::{Result, check_range, refuse};
use crate::stored::stored;

/// Area types are numbered from 0 up to, but not including, this.
pub const AREA_COUNT: usize = 32;

pub(crate) fn check_area(area: u32) -> Result<u8> {
    if area as usize >= AREA_COUNT {
        refuse!(InvalidArgument, "area is {area}; it must be below {AREA_COUNT}");
    }
    Ok(area as u8)
}

/// The areas that a query or an agent may enter, and the cost of a metre in each.
/// By default every area is open at cost 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    mask: u32,
    costs: [f32; AREA_COUNT],
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}

impl Filter {
    /// Every area is open at cost 1.
    pub const ALL: Self = Self { mask: u32::MAX, costs: [1.0; AREA_COUNT] };

    /// Opens area `n` only if bit `n` of `mask` is set.
    #[must_use]
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sets the cost of a metre in `area`, from 0.001 to 1,000,000.
    pub fn with_cost(mut self, area: u32, cost: f32) -> Result<Self> {
        let area = check_area(area)?;
        if let Err(error) = check_range("its cost", cost, 1e-3, 1e6) {
            refuse!(InvalidArgument, "area {area}: {error}");
        }
        self.costs[usize::from(area)] = cost;
        Ok(self)
    }

    /// One bit for each open area.
    pub fn mask(&self) -> u32 {
        self.mask
    }

    /// The cost of a metre in each area.
    pub fn costs(&self) -> &[f32; AREA_COUNT] {
        &self.costs
    }

    /// The least and greatest cost among those of `areas` that are open.
    pub(crate) fn cost_range(&self, areas: u32) -> (f32, f32) {
        let open = areas & self.mask;
        let areas = open.trailing_zeros()..AREA_COUNT as u32 - open.leading_zeros();
        let costs = areas.filter(|area| open >> area & 1 != 0).map(|area| self.cost(area as u8));
        costs.fold((f32::INFINITY, 0.0), |(least, most), cost| (least.min(cost), most.max(cost)))
    }

    #[inline]
    pub(crate) fn cost(&self, area: u8) -> f32 {
        self.costs[usize::from(area) % AREA_COUNT]
    }
}

stored! {
    struct Filter { 1 mask, 2 costs }
    check |own| own.costs.into_iter().try_for_each(|cost| own.with_cost(0, cost).map(drop))
}

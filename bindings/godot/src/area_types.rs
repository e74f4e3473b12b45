//! Gives each combination of navigation layers and cost that regions have an area type.
//!
//! Layer n at cost 1 is area type n − 1. Other combinations take types from 31 downwards.

use wayfold::navmesh::{AREA_COUNT, Filter};

use crate::complaint::{Outcome, refuse};

/// The layers that open some ground, and the cost of walking on it.
#[derive(Clone, Copy, PartialEq)]
pub struct Terms {
    pub layers: u32,
    pub cost: f32,
}

impl Terms {
    fn plain_area(self) -> Option<usize> {
        (self.layers.is_power_of_two() && self.cost == 1.0).then(|| self.layers.ilog2() as usize)
    }
}

#[derive(Clone, Default)]
pub struct AreaTypes {
    /// What each stands for, and the step in which a node last asked for it.
    slots: [Option<(Terms, u64)>; AREA_COUNT],
    /// Goes up when one takes another meaning.
    pub version: u64,
}

impl AreaTypes {
    /// Call it in every step for as long as the type is in use.
    pub fn claim(&mut self, terms: Terms, tick: u64) -> Outcome<u32> {
        let slots = &mut self.slots;
        let known = slots.iter().position(|slot| slot.is_some_and(|(own, _)| own == terms));
        let plain = || terms.plain_area().filter(|&area| slots[area].is_none());
        // The one that has been unused for longest, since old ground keeps its type until a rebuild.
        let last_use = |&area: &usize| slots[area].map(|(_, used)| used);
        let is_free = |area: &usize| last_use(area).is_none_or(|used| used + 1 < tick);
        let spare = || (1..AREA_COUNT).rev().filter(is_free).min_by_key(last_use);
        let Some(area) = known.or_else(plain).or_else(spare) else {
            refuse!(
                "regions and links may have {AREA_COUNT} combinations of navigation_layers and cost"
            );
        };
        self.version += u64::from(known.is_none() && terms.plain_area() != Some(area));
        slots[area] = Some((terms, tick));
        Ok(area as u32)
    }

    /// The types that stand for more than their own layer.
    pub fn lent(&self) -> impl Iterator<Item = (u32, Terms)> {
        let used = (0..).zip(&self.slots).filter_map(|(area, slot)| Some((area, (*slot)?.0)));
        used.filter(|&(area, terms)| terms.plain_area() != Some(area as usize))
    }

    /// The reverse of [`AreaTypes::lent`].
    pub fn lend(&mut self, area: u32, terms: Terms, tick: u64) {
        self.slots[area as usize % AREA_COUNT] = Some((terms, tick));
    }

    /// The mask of the types that these `navigation_layers` open.
    pub fn open_to(&self, layers: u32) -> u32 {
        self.lent().fold(layers, |mask, (area, terms)| {
            mask & !(1 << area) | u32::from(terms.layers & layers != 0) << area
        })
    }

    pub fn priced(&self, filter: Filter) -> Filter {
        let price = |filter: Filter, (area, terms): (u32, Terms)| {
            filter.with_cost(area, terms.cost.clamp(1e-3, 1e6)).unwrap_or(filter)
        };
        self.lent().fold(filter, price)
    }
}

//! Random picks that do not repeat the latest ones.
//!
//! The state is a turn, then an order of the items. The first places of that order are a ring of
//! the latest picks, and a pick swaps the oldest of them with one of the rest. A place holds its
//! item XOR its own index, so that all zeros is a fresh picker.

use super::below;
use crate::Random;
use crate::error::{Result, refuse, reserve};
use crate::stored::stored;

const MOST_ITEMS: u32 = 1 << 24;

/// Picks evenly among the items that are not among its latest picks, in constant time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picker {
    avoid_last: u32,
    state: Vec<u32>,
}

impl Picker {
    /// Picks from `count` items, at most 2²⁴, and never one of the last `avoid_last`, which must
    /// be fewer.
    pub fn new(count: u32, avoid_last: u32) -> Result<Self> {
        check(count, avoid_last)?;
        let mut state = reserve("items", count as usize + 1)?;
        state.resize(count as usize + 1, 0);
        Ok(Self { avoid_last, state })
    }

    /// Goes on from a saved [`Picker::state`].
    pub fn restore(state: &[u32], avoid_last: u32) -> Result<Self> {
        let count = u32::try_from(state.len().saturating_sub(1)).unwrap_or(u32::MAX);
        let mut picker = Self::new(count, avoid_last)?;
        check_state(state, avoid_last)?;
        picker.state.copy_from_slice(state);
        Ok(picker)
    }

    /// All that it remembers: one number more than it has items.
    pub fn state(&self) -> &[u32] {
        &self.state
    }

    /// The index of the next item.
    pub fn pick(&mut self, random: &mut Random) -> u32 {
        pick(&mut self.state, self.avoid_last, random).expect("a picker's state is checked")
    }
}

/// A number of a picker's state. It must be able to hold twice the number of items.
pub(crate) trait Word: Copy + Into<u32> + TryFrom<u32> {}
impl<T: Copy + Into<u32> + TryFrom<u32>> Word for T {}

/// Fails if no picker can have these sizes.
pub(crate) fn check(count: u32, avoid_last: u32) -> Result<()> {
    if count > MOST_ITEMS {
        refuse!(LimitExceeded, "count is {count}; the limit is {MOST_ITEMS}");
    }
    if avoid_last >= count {
        refuse!(
            InvalidArgument,
            "avoid_last is {avoid_last}, which leaves none of {count} items to pick"
        );
    }
    Ok(())
}

/// Fails if no picks could have led to `state`.
pub(crate) fn check_state<W: Word>(state: &[W], avoid_last: u32) -> Result<()> {
    let Some((&turn, order)) = state.split_first() else { return check(0, avoid_last) };
    check(order.len() as u32, avoid_last)?;
    let mut seen = reserve("items", order.len())?;
    seen.resize(order.len(), false);
    let is_order = (0..).zip(order).all(|(place, &word): (u32, _)| {
        let item = (word.into() ^ place) as usize;
        seen.get_mut(item).is_some_and(|seen| !std::mem::replace(seen, true))
    });
    if !is_order || turn.into() >= (2 * avoid_last).max(1) {
        return Err(foreign_state(order.len(), avoid_last));
    }
    Ok(())
}

/// The next pick from a caller's `state`: one word more than there are items, all zero at first.
/// Only the words that it uses are checked.
pub(crate) fn pick<W: Word>(state: &mut [W], avoid_last: u32, random: &mut Random) -> Result<u32> {
    let count = state.len().saturating_sub(1);
    check(count as u32, avoid_last)?;
    advance(state, avoid_last, random).ok_or_else(|| foreign_state(count, avoid_last))
}

fn advance<W: Word>(state: &mut [W], avoid_last: u32, random: &mut Random) -> Option<u32> {
    let (turn_word, order) = state.split_first_mut()?;
    let (turn, count): (u32, _) = ((*turn_word).into(), order.len() as u32);
    if avoid_last == 0 {
        return Some(below(count, random));
    }
    // Turns below `avoid_last` fill the ring, so the first picks are from every item not yet used.
    let next_turn = (turn < 2 * avoid_last).then(|| turn + 1)?;
    let next_turn = if next_turn == 2 * avoid_last { avoid_last } else { next_turn };
    let (oldest, held, mut rolled) = (turn % avoid_last, turn.min(avoid_last), random.clone());
    let chosen = held + below(count - held, &mut rolled);
    let item_at = |place: u32| Some(order[place as usize].into() ^ place).filter(|&at| at < count);
    let (picked, released) = (item_at(chosen)?, item_at(oldest)?);
    let word = |value: u32| W::try_from(value).ok();
    (order[chosen as usize], order[oldest as usize], *turn_word) =
        (word(released ^ chosen)?, word(picked ^ oldest)?, word(next_turn)?);
    *random = rolled;
    Some(picked)
}

fn foreign_state(count: usize, avoid_last: u32) -> crate::Error {
    let message = format!(
        "the state is not that of a picker of {count} items that avoids its last {avoid_last}; \
         a new one is all zeros"
    );
    crate::Error::new(crate::ErrorKind::InvalidData, message)
}

stored! {
    struct Picker { 1 avoid_last, 2 state }
    check |own| check_state(&own.state, own.avoid_last)
}

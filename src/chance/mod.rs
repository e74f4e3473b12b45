//! Seeded chance and pacing: who reacts, how long they think, and where they go next.
//!
//! ```
//! use wayfold::Random;
//! use wayfold::chance::{Picker, ThinkTime, choose_reactor};
//!
//! let mut random = Random::new(7);
//! if let Some(guard) = choose_reactor(&[0.75, 0.0, 0.4], &mut random)? {
//!     let mut think = ThinkTime::new(2.0);
//!     think.jitter = 0.25;
//!     println!("guard {guard} answers in {} s", think.draw(0, None, &mut random)?);
//! }
//! let mut patrol = Picker::new(6, 2)?;
//! assert_ne!(patrol.pick(&mut random), patrol.pick(&mut random));
//! # Ok::<(), wayfold::Error>(())
//! ```

pub(crate) mod picker;
mod reaction;
mod think_time;

pub use picker::Picker;
pub use reaction::{choose_reactor, reaction_rate};
pub use think_time::{PacingReport, ThinkTime};

use crate::Random;

/// A whole number from 0 up to, but not including, `count`.
fn below(count: u32, random: &mut Random) -> u32 {
    ((u128::from(random.next_bits()) * u128::from(count)) >> 64) as u32
}

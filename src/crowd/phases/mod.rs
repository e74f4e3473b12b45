//! The phases of an agent's step that deal with other bodies and move it. `step.rs` has their order.

mod avoidance;
mod crossing;
mod headway;
mod integration;
mod neighbours;
mod right_of_way;

pub(super) use avoidance::Avoidance;
pub(super) use headway::Headway;
pub(super) use neighbours::{Neighbour, Neighbours, is_in_traffic};
pub(super) use right_of_way::{Precedence, Yielding, meet};

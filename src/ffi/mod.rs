//! The C ABI. It only converts and forwards.
//!
//! `guard`, `memory`, `registry` and `shared_world` are the machinery. Every other file is a
//! section of `include/wayfold.h`, and its documentation is written for C. These rules keep the ABI
//! able to grow:
//!
//! - No struct has padding or a pointer, so each has one layout on every platform.
//! - A definition leads with its size and only gains fields at its end. A struct that is nested in
//!   another never changes. An item of an array has reserved fields if it may grow.
//! - An enum comes in only within a struct, where it can be checked before it is a Rust value.
//! - A function checks every pointer before it changes anything.
//!
//! # Safety
//! All functions have one contract: a pointer that is neither null nor misaligned leads to as many
//! items as the call says, no output overlaps another argument, and no other thread changes them
//! during the call.
#![allow(unsafe_code, reason = "C passes raw pointers")]
#![allow(unsafe_op_in_unsafe_fn, reason = "every function hands on the one contract above")]
#![allow(non_camel_case_types, reason = "types have the names that C sees")]

/// Converts both ways between two enums whose variants have the same names.
macro_rules! mirror {
    ($c:ident, $rust:ident: $($variant:ident),+) => {
        impl From<$rust> for $c {
            fn from(value: $rust) -> Self {
                match value { $($rust::$variant => Self::$variant),+ }
            }
        }
        impl From<$c> for $rust {
            fn from(value: $c) -> Self {
                match value { $($c::$variant => Self::$variant),+ }
            }
        }
    };
}

/// Converts both ways between the C and Rust forms of handles.
macro_rules! convert {
    ($($c:ident: $rust:ident),+) => {$(
        impl From<$rust> for $c {
            fn from(handle: $rust) -> Self {
                Self { id: handle.to_bits() }
            }
        }
        impl From<$c> for $rust {
            fn from(handle: $c) -> Self {
                Self::from_bits(handle.id)
            }
        }
    )+};
}

mod guard;
mod memory;
mod registry;
mod shared_world;

mod agent_settings;
mod agents;
mod bakes;
mod blockers;
mod bodies;
mod chance;
mod debug;
mod decision;
mod events;
mod flow;
mod formations;
mod geometry;
mod handles;
mod jobs;
mod links;
mod navmeshes;
mod obstacles;
mod open_orders;
mod orders;
mod paths;
mod perception;
mod pieces;
mod queries;
mod snapshots;
mod sources;
mod status;
mod steering;
mod surfaces;
mod tactics;
mod tiles;
mod trackers;
mod worlds;

#[cfg(test)]
mod tests;

//! Influence maps and position queries.

mod criterion;
mod influence;
mod query;
mod source;

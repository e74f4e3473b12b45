//! Chance, influence maps and position queries.

mod chance;
mod crossings;
mod encounters;
mod influence;
mod influence_in_worlds;
mod levels;
mod positions;
mod support;

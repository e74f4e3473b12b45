//! Builds in a world: what they cost, how they queue, and how they are spread over steps.

mod budget;
mod edits;
mod openings;
mod queue;
mod replanning;
mod replay;
mod streaming;
mod support;

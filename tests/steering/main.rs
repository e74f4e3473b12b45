//! Steering batches and formations.

mod avoidance;
mod batches;
mod behaviours;
mod formations;
mod groups;
mod obstacles;
mod support;
mod travel;

//! Occlusion, sight, hearing and memory.

mod agents;
mod batches;
mod budgets;
mod flat;
mod hearing;
mod memory;
mod occluders;
mod rays;
mod refusals;
mod saving;
mod sight;
mod support;

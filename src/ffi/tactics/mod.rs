//! Influence maps and position queries.

// Header order: influence_settings influence criteria positions encounters

mod criteria;
mod encounters;
mod influence;
mod influence_settings;
mod positions;

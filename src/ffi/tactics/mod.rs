//! Influence maps and position queries.

// Header order: influence criteria positions

mod criteria;
mod influence;
mod positions;

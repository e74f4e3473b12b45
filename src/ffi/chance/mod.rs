//! Seeded chance and pacing.

// Header order: draws

mod draws;

//! Seeded chance and pacing.

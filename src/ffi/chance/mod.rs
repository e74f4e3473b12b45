//! Seeded chance and pacing.

// Header order:

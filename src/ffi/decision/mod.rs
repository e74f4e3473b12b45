//! Brains.

// Header order:

//! Brains.

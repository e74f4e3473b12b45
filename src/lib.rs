//! Wayfold.

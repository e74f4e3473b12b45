//! Draws the tactics layer.

//! Draws the perception layer.

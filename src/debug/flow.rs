//! Draws the flow layer.

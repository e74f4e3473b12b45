//! Influence maps and position queries.

// Header order:

//! Influence maps and position queries.

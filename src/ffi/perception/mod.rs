//! Sight, hearing and memory.

// Header order:

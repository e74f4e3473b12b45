//! Sight, hearing and memory.

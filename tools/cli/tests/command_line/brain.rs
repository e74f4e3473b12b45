//! `wayfold brain`.

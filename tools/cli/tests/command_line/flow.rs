//! `wayfold flow`.

//! The levels that tests and benchmarks run on.

/// A level in the data directory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReferenceLevel {
    /// A short name for reports.
    pub name: &'static str,
    /// The geometry, relative to the data directory.
    pub file: &'static str,
    /// Metres to a unit of the file.
    pub scale: f32,
    /// Connected starts and goals, already scaled, relative to the data directory.
    pub pairs: Option<&'static str>,
}

/// Corridors, storeys, terrain and two shipped levels.
pub const LEVELS: [ReferenceLevel; 5] = [
    ReferenceLevel {
        name: "dungeon",
        file: "levels/dungeon.obj",
        scale: 1.0,
        pairs: Some("levels/dungeon.pairs"),
    },
    ReferenceLevel {
        name: "nav_test",
        file: "levels/nav_test.obj",
        scale: 1.0,
        pairs: Some("levels/nav_test.pairs"),
    },
    ReferenceLevel {
        name: "undulating",
        file: "levels/undulating.obj",
        scale: 1.0,
        pairs: Some("levels/undulating.pairs"),
    },
    ReferenceLevel {
        name: "pandora",
        file: "levels/pandora.obj",
        scale: 0.125,
        pairs: Some("levels/pandora.pairs"),
    },
    ReferenceLevel { name: "zdm2", file: "levels/zdm2.glb", scale: 1.0, pairs: None },
];

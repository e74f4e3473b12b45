//! Stored snapshots. One that loads is restored, stepped and read.
#![no_main]

#[path = "../../tests/determinism/exercise.rs"]
mod exercise;
#[path = "../../tests/determinism/scene.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod scene;

use wayfold::Workers;
use wayfold::world::Snapshot;
use wayfold_fuzz::{resealed, sow};

/// Between them, these ticks have each kind of job and of pending edit.
fn seeds() -> Vec<Vec<u8>> {
    let mut scene = scene::Scene::new(1, 7);
    let run_to = |tick: u64| {
        (scene.world.tick()..tick).for_each(|_| scene.advance());
        scene.world.snapshot().to_bytes()
    };
    [20, 55, 80, 135, 210, 280, 300, 360, 430, 440, 470, 500].map(run_to).into()
}

libfuzzer_sys::fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    if let Ok(snapshot) = Snapshot::from_bytes(&resealed(bytes), &Workers::none()) {
        exercise::exercise(&snapshot);
    }
});

// Most of libFuzzer's own mutations change a length, and are refused at once.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    if seed.is_multiple_of(4) {
        return libfuzzer_sys::fuzzer_mutate(bytes, size, most);
    }
    exercise::forge(&mut bytes[..size], &mut wayfold::Random::new(seed.into()));
    size.min(most)
});

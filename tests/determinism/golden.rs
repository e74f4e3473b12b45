//! One hash for every platform, build and number of threads.

use crate::flock::Flock;
use crate::renew;
use crate::scene::{LENGTH, Scene};

/// Enough agents for a step to be shared among threads.
const CROWD: usize = 140;

/// A hash of the hashes of all ticks.
fn play(threads: usize) -> String {
    let (mut scene, mut hash) = (Scene::new(threads, CROWD), 0_u64);
    let mut flock = Flock::new(threads);
    for _ in 0..LENGTH {
        scene.advance();
        hash = hash.rotate_left(7) ^ scene.world.state_hash() ^ flock.advance().unwrap();
    }
    format!("{hash:016x}")
}

/// Runs `body` as a host that has set flush-to-zero would.
#[allow(unsafe_code, reason = "the control register is only reachable from assembly")]
fn with_flush_to_zero<T>(body: impl FnOnce() -> T) -> T {
    // SAFETY: it changes how subnormal numbers are rounded on this test's own thread.
    #[cfg(target_arch = "x86_64")]
    let set = |on: bool| unsafe {
        let mode: u32 = if on { 0x9fc0 } else { 0x1f80 };
        std::arch::asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack));
    };
    // SAFETY: as above.
    #[cfg(target_arch = "aarch64")]
    let set = |on: bool| unsafe {
        std::arch::asm!("msr fpcr, {}", in(reg) u64::from(on) << 24, options(nostack));
    };
    set(true);
    let result = body();
    let halved = std::hint::black_box(std::hint::black_box(f32::MIN_POSITIVE) / 2.0).to_bits();
    set(false);
    assert_eq!(halved, 0, "the host's mode was not kept");
    result
}

#[test]
fn the_scene_gives_the_golden_hash_on_any_threads_and_with_flush_to_zero() {
    let hash = play(1);
    for threads in [2, 8] {
        assert_eq!(play(threads), hash, "{threads} threads differ from one");
    }
    assert_eq!(with_flush_to_zero(|| play(2)), hash, "flush-to-zero makes a difference");
    if !renew("golden", "golden.txt", format!("{hash}\n")) {
        assert_eq!(
            hash,
            include_str!("golden.txt").trim(),
            "if behaviour was meant to change, run `cargo xtask golden`"
        );
    }
}

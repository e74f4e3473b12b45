//! Lockstep and rollback. `golden` and `fixture` need no file and no other process, so they run
//! under an emulator.

mod damage;
mod exercise;
mod fixture;
mod flock;
mod golden;
mod hash;
mod rollback;
mod scene;

/// Writes a file of this test anew if `WAYFOLD_RENEW` names it, and says whether it did.
fn renew(what: &str, file: &str, contents: impl AsRef<[u8]>) -> bool {
    let is_wanted = std::env::var("WAYFOLD_RENEW").is_ok_and(|wanted| wanted == what);
    if is_wanted {
        let path = format!("{}/tests/determinism/{file}", env!("CARGO_MANIFEST_DIR"));
        std::fs::write(path, contents).unwrap();
    }
    is_wanted
}

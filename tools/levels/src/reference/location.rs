//! Finds the data directory.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The directory that `WAYFOLD_DATA` names, or else `../shared/data` from the workspace root.
/// `None` if that directory does not exist.
pub fn data_directory() -> Option<PathBuf> {
    Some(expected_directory()).filter(|directory| directory.is_dir())
}

/// The data directory for a test. If it is absent, says that the test was skipped.
///
/// # Panics
/// If it is absent and `WAYFOLD_REQUIRE_DATA` is set, so that CI cannot pass by skipping.
pub fn require(test_name: &str) -> Option<PathBuf> {
    let directory = data_directory();
    if directory.is_none() {
        let reason = format!(
            "{test_name} needs the test data in {}; WAYFOLD_DATA names another place",
            expected_directory().display()
        );
        assert!(
            env::var_os("WAYFOLD_REQUIRE_DATA").is_none(),
            "WAYFOLD_REQUIRE_DATA is set, and {reason}"
        );
        // The test harness hides `eprintln!` in a test that passes, but not the handle.
        let _ = io::stderr().write_all(format!("skipped: {reason}\n").as_bytes());
    }
    directory
}

fn expected_directory() -> PathBuf {
    let workspace =
        Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new(""));
    // Each package's tests start in another directory, so a relative path is from the root.
    let named = env::var_os("WAYFOLD_DATA").filter(|path| !path.is_empty());
    workspace.join(named.unwrap_or_else(|| "../shared/data".into()))
}

//! Reads bytes as if they were a file.

use std::path::Path;

use wayfold_levels::ReadError;

/// Writes a temporary file and reads it. An error becomes its message.
pub fn read_as<T>(
    name: &str,
    bytes: impl AsRef<[u8]>,
    read: impl Fn(&Path) -> Result<T, ReadError>,
) -> Result<T, String> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    read(&path).map_err(|error| error.to_string())
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, String>, expected: &str) {
    let message = outcome.unwrap_err();
    assert!(message.contains(expected), "{message:?} lacks {expected:?}");
}

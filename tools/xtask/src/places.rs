//! Where things are on disk.

use std::env;
use std::path::{Path, PathBuf};

/// A path within the repository.
pub fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    let manifest =
        env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    let mut root = PathBuf::from(manifest);
    root.pop();
    root.pop();
    root.join(path)
}

/// A path within Cargo's build folder.
pub fn in_target(path: impl AsRef<Path>) -> PathBuf {
    in_repository(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into())).join(path)
}

/// Where a tool that the system lacks is installed. `WAYFOLD_TOOLS` can name a folder that
/// several checkouts share.
pub fn tool_folder(name: &str) -> PathBuf {
    env::var_os("WAYFOLD_TOOLS").map_or_else(|| in_target("tools"), PathBuf::from).join(name)
}

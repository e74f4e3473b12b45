//! Why a file was refused.

use std::io;
use std::path::{Path, PathBuf};

/// Why a file was refused. The message is complete: it names the file and the cause.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The system could not supply the file's bytes.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The extension is not that of a level.
    #[error("{}: unknown kind of level; use .obj, .glb, .gltf or .map", path.display())]
    UnknownFormat {
        /// The file.
        path: PathBuf,
    },
    /// One line of a text file is wrong.
    #[error("{}, line {line}: {cause}", path.display())]
    Line {
        /// The file.
        path: PathBuf,
        /// Counted from 1.
        line: usize,
        /// What is wrong with the line.
        cause: String,
    },
    /// The file is wrong in a way that belongs to no line.
    #[error("{}: {cause}", path.display())]
    Invalid {
        /// The file.
        path: PathBuf,
        /// What is wrong with the file.
        cause: String,
    },
}

/// What a parser found wrong. Parsers see only bytes, so the path is added afterwards.
pub(crate) struct Fault {
    line: Option<usize>,
    cause: String,
}

impl Fault {
    pub(crate) fn on_line(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub(crate) fn whole(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

/// Runs `parse` on a file's bytes, and names the file in any error.
pub(crate) fn parse_file<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, Fault>,
) -> Result<T, ReadError> {
    let path = path.to_owned();
    let bytes = match std::fs::read(&path) {
        Ok(bytes) => bytes,
        Err(cause) => return Err(ReadError::Unreadable { path, cause }),
    };
    parse(&bytes).map_err(|Fault { line, cause }| match line {
        Some(line) => ReadError::Line { path, line, cause },
        None => ReadError::Invalid { path, cause },
    })
}

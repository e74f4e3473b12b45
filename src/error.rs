//! The one error type, and the checks that most arguments go through.

use glam::Vec3;

use crate::stored::stored;

/// The result of a call that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused. A refused call has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The class of an [`Error`], for code that reacts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is not finite, is out of range, or contradicts another.
    InvalidArgument,
    /// A handle is null, stale, of another kind or from another world.
    InvalidHandle,
    /// The request is past a documented limit, or memory ran out.
    LimitExceeded,
    /// A bake found nothing to walk on.
    EmptyBake,
    /// The surface has no navmesh yet.
    NotBaked,
    /// No navmesh lies within reach of a point.
    OffMesh,
    /// The work was cancelled.
    Cancelled,
    /// Stored data is truncated, corrupt or from a newer release.
    InvalidData,
    /// The operating system refused a file or a thread.
    System,
    /// A fault in Wayfold itself.
    Internal,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, message }
    }

    /// An [`ErrorKind::Internal`] that carries the text of a caught panic.
    pub(crate) fn from_panic(payload: &(dyn std::any::Any + Send)) -> Self {
        let text = match payload.downcast_ref::<String>() {
            Some(text) => text,
            None => payload.downcast_ref::<&str>().copied().unwrap_or("no text"),
        };
        Self::new(ErrorKind::Internal, format!("internal panic: {text}"))
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// Returns an error of the given kind with a formatted message.
macro_rules! refuse {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::Error::new($crate::ErrorKind::$kind, format!($($message)+)))
    };
}
pub(crate) use refuse;

/// The largest size, speed or coordinate accepted. Its square is still a finite `f32`.
pub(crate) const LARGEST_VALUE: f32 = 1e9;

#[inline]
pub(crate) fn check_range(name: &str, value: f32, lowest: f32, highest: f32) -> Result<()> {
    #[cold]
    fn refusal(name: &str, value: f32, lowest: f32, highest: f32) -> Result<()> {
        refuse!(InvalidArgument, "{name} is {value}; it must be from {lowest} to {highest}");
    }
    if (lowest..=highest).contains(&value) { Ok(()) } else { refusal(name, value, lowest, highest) }
}

#[inline]
pub(crate) fn check_not_negative(name: &str, value: f32) -> Result<()> {
    check_range(name, value, 0.0, LARGEST_VALUE)
}

#[inline]
pub(crate) fn check_positive(name: &str, value: f32) -> Result<()> {
    check_range(name, value, 1e-6, LARGEST_VALUE)
}

#[inline]
pub(crate) fn check_point(name: impl std::fmt::Display, point: Vec3) -> Result<()> {
    #[cold]
    fn refusal(name: &dyn std::fmt::Display, point: Vec3) -> Result<()> {
        refuse!(
            InvalidArgument,
            "{name} is {point}; every coordinate must be finite and within ±{LARGEST_VALUE}"
        );
    }
    if point.abs().cmple(Vec3::splat(LARGEST_VALUE)).all() { Ok(()) } else { refusal(&name, point) }
}

/// An empty vector with room for `count` items, or an error where the allocator would abort.
pub(crate) fn reserve<T>(what: &str, count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    if items.try_reserve_exact(count).is_err() {
        refuse!(LimitExceeded, "not enough memory for {count} {what}");
    }
    Ok(items)
}

stored! { struct Error { 1 kind, 2 message } }
stored! {
    enum ErrorKind {
        0 InvalidArgument, 1 InvalidHandle, 2 LimitExceeded, 3 EmptyBake, 4 NotBaked, 5 OffMesh,
        6 Cancelled, 7 InvalidData, 8 System, 9 Internal,
    }
}

//! Versions and errors

use std::ffi::c_char;

use safer_ffi::derive_ReprC;

use super::guard::with_last_error;
use super::memory::Buffer;
use crate::ErrorKind;

/// Changes only when programs built against an earlier header would break.
pub const WF_ABI_MAJOR: u32 = 1;
/// Grows with each release that adds to the ABI.
pub const WF_ABI_MINOR: u32 = 1;
/// Bytes that hold any message of `wf_last_error`.
pub const WF_MESSAGE_CAPACITY: u32 = 2048;

/// How a call ended.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum wf_status {
    /// It did what was asked.
    Ok = 0,
    /// A pointer is null or misaligned, or a value is not finite, is out of range, or contradicts
    /// another.
    InvalidArgument = 1,
    /// A handle is null, stale, of another kind or from another world.
    InvalidHandle = 2,
    /// A buffer is too short. The count says what it needs.
    BufferTooSmall = 3,
    /// The request is past a documented limit, or memory ran out.
    LimitExceeded = 4,
    /// A bake found nothing to walk on. The message says why.
    EmptyBake = 5,
    /// The surface has no navmesh yet.
    NotBaked = 6,
    /// No navmesh lies within reach of a point.
    OffMesh = 7,
    /// The work was cancelled.
    Cancelled = 8,
    /// Stored data is truncated, corrupt or from a newer release.
    InvalidData = 9,
    /// The operating system refused a file or a thread.
    System = 10,
    /// A fault in Wayfold itself. Please report it.
    Internal = 11,
    /// An earlier fault in Wayfold left this world or steering in an unknown state. It can only be
    /// destroyed.
    FailedEarlier = 12,
}

impl From<ErrorKind> for wf_status {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::InvalidArgument => Self::InvalidArgument,
            ErrorKind::InvalidHandle => Self::InvalidHandle,
            ErrorKind::LimitExceeded => Self::LimitExceeded,
            ErrorKind::EmptyBake => Self::EmptyBake,
            ErrorKind::NotBaked => Self::NotBaked,
            ErrorKind::OffMesh => Self::OffMesh,
            ErrorKind::Cancelled => Self::Cancelled,
            ErrorKind::InvalidData => Self::InvalidData,
            ErrorKind::System => Self::System,
            ErrorKind::Internal => Self::Internal,
        }
    }
}

/// The loaded library's version, as `major << 16 | minor`. It serves this header if its major
/// equals WF_ABI_MAJOR and its minor is at least WF_ABI_MINOR.
#[unsafe(no_mangle)]
pub extern "C" fn wf_abi_version() -> u32 {
    WF_ABI_MAJOR << 16 | WF_ABI_MINOR
}

/// Copies the message of the last call that failed on this thread, as UTF-8 with a final zero,
/// which `count` includes. `count` may be null. A short buffer gets as much as fits. Only another
/// function's failure replaces the message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_last_error(
    text: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    // Not guarded, since a failure here must leave the message alone.
    let mut unwanted = 0;
    let count = if count.is_null() { &raw mut unwanted } else { count };
    Buffer::new("text", text, capacity, count)
        .and_then(|buffer| with_last_error(|message| buffer.fill_text(message)))
        .map_or_else(|failure| failure.status, |()| wf_status::Ok)
}

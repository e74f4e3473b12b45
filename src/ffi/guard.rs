//! What every call goes through, and the message that a failed one leaves.

use std::cell::RefCell;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use parking_lot::RwLock;

use super::registry::Registry;
use super::status::{WF_MESSAGE_CAPACITY, wf_status};
use crate::Error;
use crate::float_mode::StandardFloatMode;

pub(super) type Outcome<T = ()> = Result<T, Failure>;

/// Why a call failed.
#[derive(Debug)]
pub(super) struct Failure {
    pub status: wf_status,
    pub message: String,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { status: error.kind().into(), message: error.to_string() }
    }
}

/// Returns a failure with the given status and a formatted message.
macro_rules! fail {
    ($status:ident, $($message:tt)+) => {
        return Err($crate::ffi::guard::Failure {
            status: $crate::ffi::status::wf_status::$status,
            message: format!($($message)+),
        })
    };
}
pub(super) use fail;

/// Names the argument that a failure is about.
pub(super) trait About<T> {
    fn about(self, argument: impl Display) -> Outcome<T>;
}

impl<T, E: Into<Failure>> About<T> for Result<T, E> {
    fn about(self, argument: impl Display) -> Outcome<T> {
        self.map_err(|error| {
            let Failure { status, message } = error.into();
            Failure { status, message: format!("{argument}: {message}") }
        })
    }
}

/// Room for the text without its final zero.
const LONGEST_MESSAGE: usize = WF_MESSAGE_CAPACITY as usize - 1;

thread_local! {
    /// Bytes and their number. It has no destructor, which would outlive an unloaded library.
    static LAST_ERROR: RefCell<([u8; LONGEST_MESSAGE], usize)> =
        const { RefCell::new(([0; LONGEST_MESSAGE], 0)) };
}

pub(super) fn with_last_error<T>(read: impl FnOnce(&str) -> T) -> T {
    LAST_ERROR.with_borrow(|(bytes, length)| read(str::from_utf8(&bytes[..*length]).unwrap_or("")))
}

/// Runs the body of an exported function, which must be a closure written in that function: the
/// closure's type gives the name that leads the message.
pub(super) fn guard<Body: FnOnce() -> Outcome>(body: Body) -> wf_status {
    let _mode = StandardFloatMode::enter();
    match catching(body) {
        Ok(()) => wf_status::Ok,
        Err(failure) => record(std::any::type_name::<Body>(), failure),
    }
}

fn catching<T>(body: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|panic| Err(Error::from_panic(&*panic).into()))
}

#[cold]
fn record(closure: &str, failure: Failure) -> wf_status {
    let function = closure.split("::").find(|part| part.starts_with("wf_")).unwrap_or(closure);
    let text = format!("{function}: {}", failure.message);
    let kept = &text.as_bytes()[..text.floor_char_boundary(LONGEST_MESSAGE)];
    LAST_ERROR.with_borrow_mut(|(bytes, length)| {
        bytes[..kept.len()].copy_from_slice(kept);
        *length = kept.len();
    });
    failure.status
}

/// Something that calls change, behind its lock.
pub(super) struct Guarded<Item> {
    /// What it is called in messages.
    noun: &'static str,
    /// `None` for a call that looked it up just before it was destroyed.
    item: RwLock<Option<Item>>,
    /// The panic that left it in an unknown state.
    fault: OnceLock<Error>,
}

impl<Item> Guarded<Item> {
    pub fn new(noun: &'static str, item: Item) -> Self {
        Self { noun, item: RwLock::new(Some(item)), fault: OnceLock::new() }
    }

    /// Waits for the calls that are inside the item, and keeps later ones out.
    pub fn take(&self) -> Option<Item> {
        self.item.write().take()
    }

    /// Any number of threads may read at once.
    pub fn read<T>(&self, body: impl FnOnce(&Item) -> Outcome<T>) -> Outcome<T> {
        self.run(self.item.read().as_ref(), body)
    }

    pub fn write<T>(&self, body: impl FnOnce(&mut Item) -> Outcome<T>) -> Outcome<T> {
        self.run(self.item.write().as_mut(), body)
    }

    /// To be called under the lock, so that no other call sees a half-made change, or else on
    /// something that never changes.
    pub fn run<Access, T>(
        &self,
        item: Option<Access>,
        body: impl FnOnce(Access) -> Outcome<T>,
    ) -> Outcome<T> {
        let noun = self.noun;
        let Some(item) = item else {
            fail!(InvalidHandle, "the {noun} handle is stale: another thread destroyed it");
        };
        if let Some(fault) = self.fault.get() {
            fail!(FailedEarlier, "the {noun} failed in an earlier call; destroy it ({fault})");
        }
        catch_unwind(AssertUnwindSafe(|| body(item))).unwrap_or_else(|panic| {
            let error = Error::from_panic(&*panic);
            self.fault.get_or_init(|| error.clone());
            Err(error.into())
        })
    }
}

impl<Item> Registry<Guarded<Item>> {
    pub fn create(&self, item: Item) -> u64 {
        self.insert(Arc::new(Guarded::new(self.noun, item)))
    }

    /// Waits for the calls that are inside the item, then drops it on this thread.
    pub fn destroy(&self, id: u64) -> Outcome {
        drop(self.remove(id)?.take());
        Ok(())
    }

    pub fn read<T>(&self, id: u64, body: impl FnOnce(&Item) -> Outcome<T>) -> Outcome<T> {
        self.get(id)?.read(body)
    }

    pub fn write<T>(&self, id: u64, body: impl FnOnce(&mut Item) -> Outcome<T>) -> Outcome<T> {
        self.get(id)?.write(body)
    }
}

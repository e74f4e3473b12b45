//! Sight, hearing and memory.

// Header order: occluders faculties targets sensors noises memories batches

/// Converts both ways between two structs whose fields have the same names.
macro_rules! same_fields {
    ($c:ident, $rust:ident: $($field:ident),+) => {
        impl From<$rust> for $c {
            fn from(own: $rust) -> Self {
                Self { $($field: own.$field.into()),+ }
            }
        }
        impl From<$c> for $rust {
            fn from(own: $c) -> Self {
                Self { $($field: own.$field.into()),+ }
            }
        }
    };
}

mod batches;
mod faculties;
mod memories;
mod noises;
pub(super) mod occluders;
pub(super) mod sensors;
pub(super) mod targets;

use crate::world::Handle;

/// `None` for a null handle.
fn unless_null<const KIND: u8>(handle: impl Into<Handle<KIND>>) -> Option<Handle<KIND>> {
    Some(handle.into()).filter(|&handle| handle != Handle::default())
}

//! Building brain definitions in code
//!
//! A builder holds the objects of a brain file, each known by a number; the file itself is object
//! 0. Keys and values are those of docs/brain-format.md, and are checked when it is built.

use std::ffi::c_char;

use safer_ffi::derive_ReprC;

use super::blackboards::wf_value;
use super::definitions::wf_brain_definition;
use crate::decision::{Outline, Term};
use crate::ffi::guard::{Guarded, Outcome, guard};
use crate::ffi::memory::{Out, file_name, value as read_value};
use crate::ffi::registry::Registry;
use crate::ffi::status::wf_status;

static BUILDERS: Registry<Guarded<Outline>> = Registry::new(12, "brain builder");

/// A definition that is being built. It lasts until wf_brain_builder_destroy.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_brain_builder {
    pub id: u64,
}

unsafe fn add(
    builder: wf_brain_builder,
    object: u32,
    key: *const c_char,
    is_item: bool,
    term: Option<Term>,
) -> Outcome<u32> {
    let key = file_name("key", key)?;
    BUILDERS.write(builder.id, |outline| Ok(outline.add(object, key, is_item, term)?))
}

/// Makes an empty builder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_builder_create(builder: *mut wf_brain_builder) -> wf_status {
    guard(|| {
        Out::one("builder", builder)?.put(wf_brain_builder { id: BUILDERS.create(Outline::new()) })
    })
}

/// Frees a builder.
#[unsafe(no_mangle)]
pub extern "C" fn wf_brain_builder_destroy(builder: wf_brain_builder) -> wf_status {
    guard(|| BUILDERS.destroy(builder.id))
}

/// Gives a key a new, empty object, as "root", "blackboard" and "effects" need.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_builder_set_object(
    builder: wf_brain_builder,
    object: u32,
    key: *const c_char,
    new_object: *mut u32,
) -> wf_status {
    guard(|| Out::one("new_object", new_object)?.put(add(builder, object, key, false, None)?))
}

/// Adds a new, empty object to the list that a key holds, as "sequence" and "go" need.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_builder_append_object(
    builder: wf_brain_builder,
    object: u32,
    key: *const c_char,
    new_object: *mut u32,
) -> wf_status {
    guard(|| Out::one("new_object", new_object)?.put(add(builder, object, key, true, None)?))
}

/// Gives a key a text: a name, a type or a formula.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_builder_set_text(
    builder: wf_brain_builder,
    object: u32,
    key: *const c_char,
    text: *const c_char,
) -> wf_status {
    guard(|| add(builder, object, key, false, Some(file_name("text", text)?.into())).map(drop))
}

/// Adds a text to the list that a key holds, as "tasks" needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_builder_append_text(
    builder: wf_brain_builder,
    object: u32,
    key: *const c_char,
    text: *const c_char,
) -> wf_status {
    guard(|| add(builder, object, key, true, Some(file_name("text", text)?.into())).map(drop))
}

/// Gives a key a bool, a number or a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_builder_set_value(
    builder: wf_brain_builder,
    object: u32,
    key: *const c_char,
    value: *const wf_value,
) -> wf_status {
    guard(|| {
        let term = Outline::term(read_value("value", value)?.to_value()?)?;
        add(builder, object, key, false, Some(term)).map(drop)
    })
}

/// Makes a definition of what the builder holds. A fault's message has its cause and its path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_builder_build(
    builder: wf_brain_builder,
    definition: *mut wf_brain_definition,
) -> wf_status {
    guard(|| {
        let out = Out::one("definition", definition)?;
        let built = BUILDERS.read(builder.id, |outline| Ok(outline.build()?))?;
        out.put(wf_brain_definition::register(built))
    })
}

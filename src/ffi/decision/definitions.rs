//! Brain definitions
//!
//! A definition is a brain as authored: see docs/brain-format.md. It never changes, belongs to no
//! world, and may be used from any thread. Brains keep what they need of it, so it may be destroyed
//! as soon as they have been added. All names are UTF-8 that ends with a zero.

use std::ffi::c_char;
use std::sync::Arc;

use safer_ffi::derive_ReprC;

use super::fixed_text;
use crate::decision::{Definition, ValueType};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::memory::{Buffer, Out, array, file_name};
use crate::ffi::navmeshes::WF_NONE;
use crate::ffi::registry::Registry;
use crate::ffi::status::wf_status;

static DEFINITIONS: Registry<Definition> = Registry::new(11, "brain definition");

/// A brain as authored, which any number of brains can run.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_brain_definition {
    pub id: u64,
}

impl wf_brain_definition {
    pub(super) fn register(definition: Definition) -> Self {
        Self { id: DEFINITIONS.insert(Arc::new(definition)) }
    }

    pub(super) fn get(self) -> Outcome<Arc<Definition>> {
        DEFINITIONS.get(self.id)
    }
}

/// What a key of a blackboard holds.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_value_type {
    /// True or false.
    Bool = 0,
    /// A number within 1e9 of zero.
    Number = 1,
    /// A position or a velocity.
    Point = 2,
    /// The id of a handle, or a number of the game's own. Zero is none.
    Id = 3,
    /// A list of points, for a patrol.
    Route = 4,
    /// Up to 63 bytes of UTF-8.
    Text = 5,
    /// Bools, numbers, points, ids or texts, up to a capacity.
    List = 6,
}
mirror!(wf_value_type, ValueType: Bool, Number, Point, Id, Route, Text, List);

/// A key of a blackboard. Its index among the definition's keys is the `key` that calls take.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_key_info {
    pub name: [c_char; 64],
    pub value_type: wf_value_type,
    /// Flag: every definition has it, at this index.
    pub built_in: u32,
    /// For a list, the type of its items; otherwise its own type.
    pub item_type: wf_value_type,
    /// Flag: it is a bool that the game is to set before each turn of the brain.
    pub is_condition: u32,
}

/// A node of a definition. Nodes are numbered depth first, from the root at 0.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_node_info {
    /// Its "name"; without one, the name of its action, of the node that it uses, or of its kind.
    pub name: [c_char; 64],
    /// As brain files spell it, such as "selector".
    pub kind: [c_char; 32],
    /// The index of the node that it is in, or WF_NONE.
    pub parent: u32,
    /// Its line in the file, from 1.
    pub line: u32,
    pub reserved: [u32; 2],
}

/// Reads a brain file from memory, up to 4 MB. A fault gets WF_STATUS_INVALID_DATA, with its line,
/// column, cause and path in the message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_definition_from_json(
    bytes: *const u8,
    byte_count: u32,
    definition: *mut wf_brain_definition,
) -> wf_status {
    guard(|| {
        let (bytes, out) =
            (array("bytes", bytes, byte_count)?, Out::one("definition", definition)?);
        out.put(wf_brain_definition::register(Definition::from_json(bytes)?))
    })
}

/// Reads a brain file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_definition_load(
    path: *const c_char,
    definition: *mut wf_brain_definition,
) -> wf_status {
    guard(|| {
        let (path, out) = (file_name("path", path)?, Out::one("definition", definition)?);
        out.put(wf_brain_definition::register(Definition::load(path)?))
    })
}

/// Frees a definition. Brains that run it go on.
#[unsafe(no_mangle)]
pub extern "C" fn wf_brain_definition_destroy(definition: wf_brain_definition) -> wf_status {
    guard(|| DEFINITIONS.remove(definition.id).map(drop))
}

/// The index of the key with this name. It holds for every brain of the definition.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_definition_find_key(
    definition: wf_brain_definition,
    name: *const c_char,
    key: *mut u32,
) -> wf_status {
    guard(|| Out::one("key", key)?.put(definition.get()?.key(file_name("name", name)?)?.0))
}

/// The built-in keys, then its own in the order of their names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_definition_get_keys(
    definition: wf_brain_definition,
    keys: *mut wf_key_info,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        Buffer::new("keys", keys, capacity, count)?.fill(definition.get()?.keys().map(|key| {
            wf_key_info {
                name: fixed_text(key.name),
                value_type: key.value_type.into(),
                built_in: key.built_in.into(),
                item_type: key.list.map_or(key.value_type, |list| list.item).into(),
                is_condition: key.is_condition.into(),
            }
        }))
    })
}

/// Every node, in the order of their indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_definition_get_nodes(
    definition: wf_brain_definition,
    nodes: *mut wf_node_info,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        Buffer::new("nodes", nodes, capacity, count)?.fill(definition.get()?.nodes().map(|node| {
            wf_node_info {
                name: fixed_text(node.name),
                kind: fixed_text(node.kind),
                parent: node.parent.unwrap_or(WF_NONE),
                line: node.line,
                reserved: [0; 2],
            }
        }))
    })
}

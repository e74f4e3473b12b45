//! Blackboards
//!
//! A key is its index in the brain's definition. Find it once, and keep it.

use std::ffi::c_char;

use glam::Vec3;
use safer_ffi::derive_ReprC;

use super::brains::wf_brain;
use super::definitions::wf_value_type;
use crate::decision::{Key, Value};
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::{About, Outcome, fail, guard};
use crate::ffi::handles::wf_world;
use crate::ffi::memory::{Buffer, Out, array, file_name, input_type, twins, value as read_value};
use crate::ffi::status::wf_status;

/// The value of any key but a route, a text or a list. Only the field of its type counts.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_value {
    pub value_type: wf_value_type,
    /// Flag: the value of a bool.
    pub truth: u32,
    pub number: f32,
    pub point: wf_vec3,
    pub id: u64,
}
input_type!(wf_value, value_type: wf_value_type);

impl From<Value> for wf_value {
    fn from(value: Value) -> Self {
        let (value_type, point) = (value.value_type().into(), Vec3::ZERO.into());
        let empty = Self { value_type, truth: 0, number: 0.0, point, id: 0 };
        match value {
            Value::Bool(truth) => Self { truth: truth.into(), ..empty },
            Value::Number(number) => Self { number, ..empty },
            Value::Point(point) => Self { point: point.into(), ..empty },
            Value::Id(id) => Self { id, ..empty },
        }
    }
}

impl wf_value {
    pub(super) fn to_value(self) -> Outcome<Value> {
        Ok(match self.value_type {
            wf_value_type::Bool => Value::Bool(self.truth != 0),
            wf_value_type::Number => Value::Number(self.number),
            wf_value_type::Point => Value::Point(self.point.into()),
            wf_value_type::Id => Value::Id(self.id),
            wf_value_type::Route => {
                fail!(InvalidArgument, "a route is set with wf_brain_set_route")
            }
            wf_value_type::Text => fail!(InvalidArgument, "a text is set with wf_brain_set_text"),
            wf_value_type::List => fail!(InvalidArgument, "a list is set with wf_brain_set_list"),
        })
    }
}

/// wf_brain_definition_find_key for a brain's definition.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_find_key(
    world: wf_world,
    brain: wf_brain,
    name: *const c_char,
    key: *mut u32,
) -> wf_status {
    guard(|| {
        let (name, key) = (file_name("name", name)?, Out::one("key", key)?);
        key.put(world.ask(|world| world.brain(brain.into())?.definition().key(name))?.0)
    })
}

/// Reads a key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_get_value(
    world: wf_world,
    brain: wf_brain,
    key: u32,
    value: *mut wf_value,
) -> wf_status {
    guard(|| {
        Out::one("value", value)?.put(world.ask(|world| world.brain(brain.into())?.get(Key(key)))?)
    })
}

/// Gives a key a value of its own type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_set_value(
    world: wf_world,
    brain: wf_brain,
    key: u32,
    value: *const wf_value,
) -> wf_status {
    guard(|| {
        let value = read_value("value", value)?.to_value()?;
        world.change(|world| world.set_brain_value(brain.into(), Key(key), value))
    })
}

/// Reads one key of each brain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brains_get_values(
    world: wf_world,
    brains: *const wf_brain,
    count: u32,
    key: u32,
    values: *mut wf_value,
) -> wf_status {
    guard(|| {
        let (brains, values) =
            (array("brains", brains, count)?, Out::many("values", values, count)?);
        world.read(|world| {
            let found = brains.iter().map(|&brain| world.brain(brain.into())?.get(Key(key)));
            for (index, value) in found.clone().enumerate() {
                value.about(format_args!("brains[{index}]"))?;
            }
            values.put_all(found.flatten())
        })
    })
}

/// Sets one key of each brain, or of none if any is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brains_set_values(
    world: wf_world,
    brains: *const wf_brain,
    count: u32,
    key: u32,
    values: *const wf_value,
) -> wf_status {
    guard(|| {
        let (brains, values) = (array("brains", brains, count)?, array("values", values, count)?);
        for (index, value) in values.iter().enumerate() {
            value.to_value().about(format_args!("values[{index}]"))?;
        }
        let values = values.iter().filter_map(|value| value.to_value().ok());
        let pairs = brains.iter().map(|&brain| brain.into()).zip(values);
        world.change(|world| world.set_each_brain_value(pairs, Key(key)))
    })
}

/// Reads the points of a route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_get_route(
    world: wf_world,
    brain: wf_brain,
    key: u32,
    points: *mut wf_vec3,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let points = Buffer::new("points", points, capacity, count)?;
        world.read(|world| points.fill(world.brain(brain.into())?.route(Key(key))?.iter().copied()))
    })
}

/// Gives a route up to 65,536 points in world space: none, or more than any random patrol of it
/// has to avoid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_set_route(
    world: wf_world,
    brain: wf_brain,
    key: u32,
    points: *const wf_vec3,
    point_count: u32,
) -> wf_status {
    guard(|| {
        let points = twins("points", points, point_count)?;
        world.change(|world| world.set_brain_route(brain.into(), Key(key), points))
    })
}

/// Reads a text. The count includes the final zero, and is at most 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_get_text(
    world: wf_world,
    brain: wf_brain,
    key: u32,
    text: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        Buffer::new("text", text, capacity, count)?
            .fill_text(&world.ask(|world| world.brain(brain.into())?.text(Key(key)))?)
    })
}

/// Gives a text up to 63 bytes of UTF-8, which end with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_set_text(
    world: wf_world,
    brain: wf_brain,
    key: u32,
    text: *const c_char,
) -> wf_status {
    guard(|| {
        let text = file_name("text", text)?;
        world.change(|world| world.set_brain_text(brain.into(), Key(key), text))
    })
}

/// Reads the items of a list of anything but texts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_get_list(
    world: wf_world,
    brain: wf_brain,
    key: u32,
    values: *mut wf_value,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        Buffer::new("values", values, capacity, count)?
            .fill(world.ask(|world| world.brain(brain.into())?.list(Key(key)))?.into_iter())
    })
}

/// Gives such a list items of its own type, up to its capacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_set_list(
    world: wf_world,
    brain: wf_brain,
    key: u32,
    values: *const wf_value,
    value_count: u32,
) -> wf_status {
    guard(|| {
        let values = array("values", values, value_count)?.iter().map(|value| value.to_value());
        let values = values.collect::<Outcome<Vec<_>>>()?;
        world.change(|world| world.set_brain_list(brain.into(), Key(key), &values))
    })
}

/// Reads a list of texts: the UTF-8 of one after the other, each with a zero at its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_get_text_list(
    world: wf_world,
    brain: wf_brain,
    key: u32,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let texts = world.ask(|world| world.brain(brain.into())?.text_list(Key(key)))?;
        let joined: Vec<u8> = texts.iter().flat_map(|text| text.bytes().chain([0])).collect();
        Buffer::new("bytes", bytes, capacity, count)?.fill(joined.into_iter())
    })
}

/// Gives a list of texts its items, in the form that wf_brain_get_text_list writes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_set_text_list(
    world: wf_world,
    brain: wf_brain,
    key: u32,
    bytes: *const u8,
    byte_count: u32,
) -> wf_status {
    guard(|| {
        let Ok(joined) = str::from_utf8(array("bytes", bytes, byte_count)?) else {
            fail!(InvalidArgument, "bytes are not UTF-8");
        };
        let texts: Vec<&str> = joined.split_terminator('\0').collect();
        world.change(|world| world.set_brain_text_list(brain.into(), Key(key), &texts))
    })
}

/// Whether a brain will think in a step of `time_step` seconds. If so, set its conditions first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_is_due(
    world: wf_world,
    brain: wf_brain,
    time_step: f32,
    due: *mut u32,
) -> wf_status {
    guard(|| {
        Out::one("due", due)?.put(world.ask(|world| world.is_brain_due(brain.into(), time_step))?)
    })
}

//! The types, values and keys of a blackboard.

use std::fmt;

use glam::Vec3;

use super::Definition;
use super::collections::TEXT_SIZE;
use super::words::{Slot, Words};
use crate::error::{LARGEST_VALUE, Result, check_point, check_range, refuse};

/// What a key holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueType {
    /// True or false.
    Bool,
    /// A number within ±10⁹.
    Number,
    /// A position or a velocity.
    Point,
    /// A handle's bits, or a number of the game's own. Zero is none.
    Id,
    /// A list of points, for a patrol.
    Route,
    /// Up to 63 bytes of UTF-8.
    Text,
    /// Bools, numbers, points, ids or texts, up to a capacity.
    List,
}

impl ValueType {
    /// Those that a list can hold.
    pub(super) const ITEMS: [Self; 5] =
        [Self::Bool, Self::Number, Self::Point, Self::Id, Self::Text];
    /// Those whose name alone declares a key.
    pub(super) const NAMED: [Self; 6] =
        [Self::Bool, Self::Number, Self::Point, Self::Id, Self::Route, Self::Text];

    /// As brain files spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Number => "number",
            Self::Point => "point",
            Self::Id => "id",
            Self::Route => "route",
            Self::Text => "text",
            Self::List => "list",
        }
    }

    /// Such as "an id".
    pub(super) fn with_article(self) -> String {
        format!("{} {}", if self == Self::Id { "an" } else { "a" }, self.name())
    }

    /// Words that it takes. Routes are kept apart, and a list's size is in its `ListType`.
    pub(super) const fn size(self) -> usize {
        match self {
            Self::Bool | Self::Number => 1,
            Self::Point => 3,
            Self::Id => 2,
            Self::Text => TEXT_SIZE,
            Self::Route | Self::List => 0,
        }
    }
}

/// The value of any key but a route, a text or a list.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// See [`ValueType::Bool`].
    Bool(bool),
    /// See [`ValueType::Number`].
    Number(f32),
    /// See [`ValueType::Point`].
    Point(Vec3),
    /// See [`ValueType::Id`].
    Id(u64),
}

macro_rules! conversions {
    ($($variant:ident($type:ty)),+) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )+};
}
conversions!(Bool(bool), Number(f32), Point(Vec3), Id(u64));

impl Value {
    /// Its type.
    pub fn value_type(self) -> ValueType {
        match self {
            Self::Bool(_) => ValueType::Bool,
            Self::Number(_) => ValueType::Number,
            Self::Point(_) => ValueType::Point,
            Self::Id(_) => ValueType::Id,
        }
    }

    pub(super) fn check(self, name: &str) -> Result<()> {
        match self {
            Self::Number(number) => check_range(name, number, -LARGEST_VALUE, LARGEST_VALUE),
            Self::Point(point) => check_point(name, point),
            Self::Bool(_) | Self::Id(_) => Ok(()),
        }
    }

    /// `None` for a type that is no `Value`.
    #[inline]
    pub(super) fn read(words: &[u32], slot: Slot, value_type: ValueType) -> Option<Self> {
        match value_type {
            ValueType::Bool => Some(Self::Bool(words[slot] != 0)),
            ValueType::Number => Some(Self::Number(words.number(slot))),
            ValueType::Point => Some(Self::Point(words.point(slot))),
            ValueType::Id => Some(Self::Id(words.wide(slot))),
            ValueType::Route | ValueType::Text | ValueType::List => None,
        }
    }

    #[inline]
    pub(super) fn write(self, words: &mut [u32], slot: Slot) {
        // Adding zero turns -0 into 0, so that equal values have equal words.
        let bits = |number: f32| (number + 0.0).to_bits();
        match self {
            Self::Bool(truth) => words[slot] = truth.into(),
            Self::Number(number) => words[slot] = bits(number),
            Self::Point(point) => {
                words[slot..slot + 3].copy_from_slice(&point.to_array().map(bits))
            }
            Self::Id(id) => words.set_wide(slot, id),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(truth) => truth.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Point(point) => point.fmt(formatter),
            Self::Id(id) => id.fmt(formatter),
        }
    }
}

/// The index of a key in one definition. It is quicker than a name. The keys that are constants
/// here are in every definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u32);

macro_rules! built_in_keys {
    ($($index:literal $constant:ident $name:literal $type:ident $about:literal,)+) => {
        impl Key {
            $(#[doc = concat!("`", $name, "`: ", $about)]
            pub const $constant: Self = Self($index);)+
        }
        /// In the order of their indices.
        pub(super) const BUILT_IN_KEYS: &[(&str, ValueType)] = &[$(($name, ValueType::$type)),+];
    };
}
built_in_keys! {
    0 SELF_POSITION "self.position" Point "where the agent is.",
    1 SELF_SPEED "self.speed" Number "how fast it goes, in metres per second.",
    2 SELF_MOVING "self.moving" Bool "whether it is on its way to a goal.",
    3 SELF_ARRIVED "self.arrived" Bool "whether it is at its goal.",
    4 SELF_BLOCKED "self.blocked" Bool "whether others have held it up for seconds.",
    5 SELF_NO_PATH "self.no_path" Bool "whether its goal is out of reach.",
    6 SELF_OFF_MESH "self.off_mesh" Bool "whether it is off the navmesh.",
    7 TARGET_VISIBLE "target.visible" Bool "whether its sensor sees a target.",
    8 TARGET_KNOWN "target.known" Bool "whether it sees or remembers one. Clearing this forgets it.",
    9 TARGET_ID "target.id" Id "that target's handle.",
    10 TARGET_POSITION "target.position" Point "where the target was last known to be.",
    11 TARGET_VELOCITY "target.velocity" Point "how it moved then.",
    12 TARGET_DISTANCE "target.distance" Number "metres from `self.position` to there.",
    13 TARGET_AWARENESS "target.awareness" Number "how aware of it the sensor is, from 0 to 1.",
    14 TARGET_AGE "target.age" Number "seconds since it was last sensed.",
    15 NOISE_HEARD "noise.heard" Bool "whether a noise has been heard since the brain cleared this.",
    16 NOISE_POSITION "noise.position" Point "where the latest noise was.",
    17 NOISE_TAG "noise.tag" Number "that noise's tag.",
}

/// The slot of each built-in key, and then the first slot after them.
pub(super) const BUILT_IN_SLOTS: [Slot; BUILT_IN_KEYS.len() + 1] = {
    let (mut slots, mut index) = ([0; BUILT_IN_KEYS.len() + 1], 0);
    while index < BUILT_IN_KEYS.len() {
        slots[index + 1] = slots[index] + BUILT_IN_KEYS[index].1.size();
        index += 1;
    }
    slots
};

/// A [`Key`], or the name of one.
pub trait KeyName: Copy {
    /// The key that this is in `definition`.
    fn find(self, definition: &Definition) -> Result<Key>;
}

impl KeyName for Key {
    #[inline]
    fn find(self, definition: &Definition) -> Result<Key> {
        let count = definition.program().keys.len();
        if self.0 as usize >= count {
            refuse!(InvalidArgument, "key is {}, but the blackboard has {count} keys", self.0);
        }
        Ok(self)
    }
}

impl KeyName for &str {
    fn find(self, definition: &Definition) -> Result<Key> {
        definition.key(self)
    }
}

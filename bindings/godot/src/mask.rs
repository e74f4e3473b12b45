//! The type of every layer and mask that a script sets.

use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, SimpleVar};

/// The low 32 bits of any integer, as Godot's own masks take them. A `u32` would refuse `~2`.
#[derive(Clone, Copy, Debug)]
pub struct Mask(pub u32);

impl Mask {
    pub const ALL: Self = Self(u32::MAX);

    pub fn with(self, bit: u32, is_set: bool) -> Self {
        Self(if is_set { self.0 | bit } else { self.0 & !bit })
    }
}

impl GodotConvert for Mask {
    type Via = i64;

    fn godot_shape() -> GodotShape {
        u32::godot_shape()
    }
}

impl ToGodot for Mask {
    type Pass = ByValue;

    fn to_godot(&self) -> i64 {
        self.0.into()
    }
}

impl FromGodot for Mask {
    fn try_from_godot(bits: i64) -> Result<Self, ConvertError> {
        Ok(Self(bits as u32))
    }
}

impl SimpleVar for Mask {}

impl Export for Mask {}

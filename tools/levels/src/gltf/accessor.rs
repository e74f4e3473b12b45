//! Typed arrays within buffers.

use glam::Vec3;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::buffer::View;
use gltf::json::validation::{Checked, USize64};
use gltf::json::{Accessor, Index, Root};

use super::buffers::Buffers;
use super::{MOST_ELEMENTS, look_up};

/// What an accessor that is all zeros, and so takes no room in the file, may stand for.
const MAX_ZERO_BYTES: usize = 1 << 30;

/// Reads the accessors of one file.
pub(super) struct Accessors<'a> {
    pub(super) root: &'a Root,
    pub(super) buffers: &'a Buffers<'a>,
}

impl Accessors<'_> {
    pub(super) fn positions(&self, index: Index<Accessor>) -> Result<Vec<Vec3>, String> {
        let accessor = look_up(&self.root.accessors, index, "accessor")?;
        if accessor.buffer_view.is_none() && accessor.sparse.is_none() {
            return Err("an accessor has no data; the file may be compressed".into());
        }
        Ok(self.numbers(index, Type::Vec3)?.into_iter().map(Vec3::from_array).collect())
    }

    /// `COUNT` is the number of components of `shape`.
    pub(super) fn numbers<const COUNT: usize>(
        &self,
        index: Index<Accessor>,
        shape: Type,
    ) -> Result<Vec<[f32; COUNT]>, String> {
        let (accessor, component) = self.typed(index, shape)?;
        let size = component.size();
        self.read(accessor, COUNT * size, [0.0; COUNT], |bytes| {
            std::array::from_fn(|place| {
                coordinate(&bytes[place * size..][..size], component, accessor.normalized)
            })
        })
    }

    pub(super) fn indices(&self, index: Index<Accessor>) -> Result<Vec<u32>, String> {
        let (accessor, component) = self.typed(index, Type::Scalar)?;
        self.read(accessor, index_size(component)?, 0, unsigned)
    }

    fn typed(
        &self,
        index: Index<Accessor>,
        shape: Type,
    ) -> Result<(&Accessor, ComponentType), String> {
        let accessor = look_up(&self.root.accessors, index, "accessor")?;
        match accessor.component_type {
            Checked::Valid(component) if accessor.type_ == Checked::Valid(shape) => {
                Ok((accessor, component.0))
            }
            _ => Err(format!("accessor {index} is not a {shape:?} of a known component type")),
        }
    }

    /// Decodes elements of `size` bytes, then applies the sparse replacements.
    fn read<T: Clone>(
        &self,
        accessor: &Accessor,
        size: usize,
        zero: T,
        decode: impl Fn(&[u8]) -> T,
    ) -> Result<Vec<T>, String> {
        let count = checked_count(accessor.count)?;
        if accessor.buffer_view.is_none() && count.saturating_mul(size) > MAX_ZERO_BYTES {
            return Err(format!("an accessor with no buffer view has {count} elements"));
        }
        let mut values = match accessor.buffer_view {
            Some(view) => {
                let offset = accessor.byte_offset.unwrap_or_default();
                self.elements(view, offset, count, size)?.map(&decode).collect()
            }
            None => vec![zero; count],
        };
        let Some(sparse) = &accessor.sparse else {
            return Ok(values);
        };
        let Checked::Valid(component) = sparse.indices.component_type else {
            return Err("sparse indices have an unknown component type".into());
        };
        let changed = checked_count(sparse.count)?;
        let places = self.elements(
            sparse.indices.buffer_view,
            sparse.indices.byte_offset,
            changed,
            index_size(component.0)?,
        )?;
        let replacements =
            self.elements(sparse.values.buffer_view, sparse.values.byte_offset, changed, size)?;
        for (place, bytes) in places.map(unsigned).zip(replacements) {
            *values.get_mut(place as usize).ok_or_else(|| {
                format!("sparse index {place} is out of range for {count} elements")
            })? = decode(bytes);
        }
        Ok(values)
    }

    fn elements(
        &self,
        index: Index<View>,
        offset: USize64,
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]>, String> {
        let view = look_up(&self.root.buffer_views, index, "buffer view")?;
        let stride =
            view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0).unwrap_or(size);
        let needed =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = self.buffers.bytes(index)?;
        let bytes = usize::try_from(offset.0)
            .ok()
            .and_then(|offset| bytes.get(offset..)?.get(..needed))
            .filter(|_| stride >= size)
            .ok_or_else(|| {
                format!("buffer view {index} cannot hold {count} elements of {size} bytes")
            })?;
        Ok(bytes.chunks(stride).map(move |element| &element[..size]))
    }
}

fn checked_count(count: USize64) -> Result<usize, String> {
    if count.0 > MOST_ELEMENTS as u64 {
        return Err(format!("an accessor has {} elements; the limit is {MOST_ELEMENTS}", count.0));
    }
    Ok(count.0 as usize)
}

fn index_size(component: ComponentType) -> Result<usize, String> {
    match component {
        ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => Ok(component.size()),
        _ => Err(format!("indices must be unsigned integers, but are {component:?}")),
    }
}

/// Reads up to four bytes, least significant first.
fn unsigned(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

/// Integer coordinates come from quantised meshes.
fn coordinate(bytes: &[u8], component: ComponentType, normalized: bool) -> f32 {
    let bits = unsigned(bytes);
    let (value, largest) = match component {
        ComponentType::F32 => return f32::from_bits(bits),
        ComponentType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
        ComponentType::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
        ComponentType::U8 => (bits as f32, f32::from(u8::MAX)),
        ComponentType::U16 => (bits as f32, f32::from(u16::MAX)),
        ComponentType::U32 => (bits as f32, u32::MAX as f32),
    };
    if normalized { (value / largest).max(-1.0) } else { value }
}

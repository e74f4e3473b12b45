//! One node's part of a saved game.

use glam::Vec3;
use godot::prelude::*;
use wayfold::world::Handle;

use crate::space::Point;

/// Values by name. A missing one reads as its default, so later releases may add more.
#[derive(Clone, Default)]
pub struct Record(pub VarDictionary);

impl Record {
    pub fn with(mut self, key: &str, value: impl ToGodot) -> Self {
        self.0.set(key, &value.to_variant());
        self
    }

    pub fn get<T: FromGodot + Default>(&self, key: &str) -> T {
        self.0.get(key).and_then(|value| value.try_to().ok()).unwrap_or_default()
    }

    pub fn with_point(self, key: &str, point: Vec3) -> Self {
        self.with(key, Vector3::from_world(point))
    }

    pub fn point(&self, key: &str) -> Vec3 {
        self.get::<Vector3>(key).to_world()
    }

    pub fn with_handles<const KIND: u8>(
        self,
        key: &str,
        handles: impl IntoIterator<Item = Handle<KIND>>,
    ) -> Self {
        self.with(
            key,
            handles.into_iter().map(|own| own.to_bits() as i64).collect::<PackedInt64Array>(),
        )
    }

    pub fn handles<const KIND: u8>(&self, key: &str) -> Vec<Handle<KIND>> {
        let bits = self.get::<PackedInt64Array>(key);
        bits.as_slice().iter().map(|&own| Handle::from_bits(own as u64)).collect()
    }

    pub fn handle<const KIND: u8>(&self, key: &str) -> Option<Handle<KIND>> {
        self.handles(key).pop()
    }

    pub fn with_records(self, key: &str, records: impl IntoIterator<Item = Self>) -> Self {
        self.with(key, records.into_iter().map(|own| own.0.to_variant()).collect::<VarArray>())
    }

    pub fn records(&self, key: &str) -> Vec<Self> {
        self.get::<VarArray>(key)
            .iter_shared()
            .filter_map(|own| own.try_to().ok())
            .map(Self)
            .collect()
    }

    /// It is kept as its path, and left out if it is not in the tree.
    pub fn with_node(self, key: &str, node: InstanceId) -> Self {
        let node = Gd::<Node>::try_from_instance_id(node).ok().filter(|node| node.is_inside_tree());
        self.with(key, node.map(|node| node.get_path()).unwrap_or_default())
    }

    /// `near` is any node of the tree.
    pub fn node(&self, key: &str, near: &Gd<Node>) -> Option<Gd<Node>> {
        near.get_node_or_null(&self.get::<NodePath>(key))
    }
}

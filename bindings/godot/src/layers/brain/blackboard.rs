//! Converts between Godot's values and a blackboard's.

use glam::Vec3;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use wayfold::decision::{Brain, Definition, KeyInfo, Value, ValueType};

use crate::agent::{agent_at, handle_of};
use crate::complaint::{Fault, Outcome, refuse};
use crate::layers::lease::bits_of;
use crate::layers::lookup::named;
use crate::space::{Point, Space, unpack};
use crate::spatial::Spatial;

/// What the names of the keys' properties start with.
pub const PREFIX: &str = "blackboard/";

/// What a script gives a key.
pub enum Entry {
    Value(Value),
    Route(Vec<Vec3>),
    /// For an id, which changes when the node gets another handle.
    Node(InstanceId),
    Text(String),
    Texts(Vec<String>),
    /// Its values, and the nodes that some of them are the ids of.
    List(Vec<Value>, Vec<(InstanceId, u64)>),
}

impl Entry {
    pub fn read(key: KeyInfo, value: &Variant, space: Space) -> Outcome<Self> {
        let Some(list) = key.list else {
            return Self::single(key.name, key.value_type, value, space);
        };
        let Some(items) = items_of(value) else {
            refuse!("the key \"{}\" takes an array, not {value}", key.name);
        };
        let (mut values, mut texts, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
        for (index, item) in items.iter().enumerate() {
            match Self::single(&format!("{}[{index}]", key.name), list.item, item, space)? {
                Self::Value(value) => values.push(value),
                Self::Text(text) => texts.push(text),
                Self::Node(node) => {
                    nodes.push((node, id_of(node, space)));
                    values.push(Value::Id(id_of(node, space)));
                }
                _ => {}
            }
        }
        Ok(if list.item == ValueType::Text {
            Self::Texts(texts)
        } else {
            Self::List(values, nodes)
        })
    }

    fn single(key: &str, kind: ValueType, value: &Variant, space: Space) -> Outcome<Self> {
        let node = value.try_to::<Gd<Node>>().ok();
        let place = node.as_ref().and_then(|node| Spatial::find(node.instance_id(), space));
        let number = || value.try_to::<f64>().or(value.try_to::<i64>().map(|whole| whole as f64));
        let (entry, wanted) = match kind {
            ValueType::Bool => {
                (value.try_to().ok().map(|truth| Self::Value(Value::Bool(truth))), "a bool")
            }
            ValueType::Number => {
                (number().ok().map(|number| Self::Value(Value::Number(number as f32))), "a number")
            }
            ValueType::Point => {
                let point = point_of(value, space).or(place.map(|place| place.position()));
                let wanted = space.pick("a Vector2 or a Node2D", "a Vector3 or a Node3D");
                (point.map(|point| Self::Value(Value::Point(point))), wanted)
            }
            ValueType::Route => {
                let points =
                    place.map(|place| route_along(&place, space)).or(points_of(value, space));
                (points.map(Self::Route), "an array of points, a path, or the parent of markers")
            }
            ValueType::Text => {
                let is_text =
                    [VariantType::STRING, VariantType::STRING_NAME].contains(&value.get_type());
                (is_text.then(|| Self::Text(value.to_string())), "a string")
            }
            _ => {
                let id = value.try_to::<i64>().ok().or(value.is_nil().then_some(0));
                let plain = id.map(|id| Self::Value(Value::Id(id as u64)));
                (
                    node.map(|node| Self::Node(node.instance_id())).or(plain),
                    "a node, an int or null",
                )
            }
        };
        entry.ok_or_else(|| Fault(format!("the key \"{key}\" takes {wanted}, not {value}")))
    }
}

fn point_of(value: &Variant, space: Space) -> Option<Vec3> {
    match space {
        Space::Two => value.try_to().ok().map(Vector2::to_world),
        Space::Three => value.try_to().ok().map(Vector3::to_world),
    }
}

fn points_of(value: &Variant, space: Space) -> Option<Vec<Vec3>> {
    let packed = match space {
        Space::Two => value.try_to::<PackedVector2Array>().map(|all| unpack(all.as_slice())),
        Space::Three => value.try_to::<PackedVector3Array>().map(|all| unpack(all.as_slice())),
    };
    packed.ok().or_else(|| {
        value.try_to::<AnyArray>().ok()?.iter_shared().map(|item| point_of(&item, space)).collect()
    })
}

/// The points of a path, or else the places of the node's children.
fn route_along(place: &Spatial, space: Space) -> Vec<Vec3> {
    let mut points = place.curve_points().unwrap_or_else(|| {
        let children = place.node().get_children();
        children
            .iter_shared()
            .filter_map(|child| Some(Spatial::new(child, space)?.position()))
            .collect()
    });
    // A patrol closes its loop by itself, and would pause twice there.
    if points.len() > 2 && points.first() == points.last() {
        points.pop();
    }
    points
}

/// Those of an array of any type, packed or not.
fn items_of(value: &Variant) -> Option<Vec<Variant>> {
    let untyped = value.try_to_relaxed::<VarArray>().map(|own| own.iter_shared().collect());
    untyped.or_else(|_| value.try_to::<AnyArray>().map(|own| own.iter_shared().collect())).ok()
}

/// The node paths in a value from the inspector: itself, or its items.
pub fn paths_in(value: &Variant) -> Vec<NodePath> {
    let items = items_of(value).unwrap_or_else(|| vec![value.clone()]);
    items.iter().filter_map(|item| item.try_to().ok()).collect()
}

/// A value from the inspector, with the nodes that its paths lead to from `brain`.
pub fn with_nodes(value: &Variant, brain: &Gd<Node>, key: &str) -> Outcome<Variant> {
    let follow = |item: &Variant| match item.try_to::<NodePath>() {
        Ok(path) => Ok(named(brain, &format!("the key \"{key}\""), &path)?.to_variant()),
        Err(_) => Ok(item.clone()),
    };
    match items_of(value).filter(|_| !paths_in(value).is_empty()) {
        Some(items) => Ok(items.iter().map(follow).collect::<Outcome<VarArray>>()?.to_variant()),
        None => follow(value),
    }
}

/// Whether a key is an id, or a list of them.
pub fn holds_ids(key: KeyInfo) -> bool {
    key.list.map_or(key.value_type, |list| list.item) == ValueType::Id
}

/// The id that stands for a node now: its handle, that of its agent, or its instance id.
pub fn id_of(node: InstanceId, space: Space) -> u64 {
    let Ok(alive) = Gd::<Node>::try_from_instance_id(node) else { return 0 };
    bits_of(node, space).unwrap_or_else(|| match agent_at(&alive) {
        Some(agent) => handle_of(&agent).map_or(0, |agent| agent.to_bits()),
        None if crate::layers::field_of(&alive).is_some() => 0,
        None => node.to_i64() as u64,
    })
}

pub fn key_info<'a>(definition: &'a Definition, key: &str) -> Outcome<KeyInfo<'a>> {
    match definition.keys().nth(definition.key(key)?.0 as usize) {
        Some(info) => Ok(info),
        None => refuse!("there is no key \"{key}\""),
    }
}

/// The value of a key. `of_id` gives what stands for an id.
pub fn variant_of(
    brain: &Brain,
    key: KeyInfo,
    space: Space,
    of_id: &dyn Fn(u64) -> Variant,
) -> Outcome<Variant> {
    let single = |value: Value| match value {
        Value::Bool(truth) => truth.to_variant(),
        Value::Number(number) => number.to_variant(),
        Value::Point(point) => space.variant(point),
        Value::Id(id) => of_id(id),
        _ => Variant::nil(),
    };
    Ok(match (key.value_type, key.list.map(|list| list.item)) {
        (ValueType::Route, _) => space.packed_variant(brain.route(key.key)?),
        (ValueType::Text, _) => brain.text(key.key)?.to_variant(),
        (_, Some(ValueType::Text)) => brain
            .text_list(key.key)?
            .iter()
            .map(String::to_variant)
            .collect::<VarArray>()
            .to_variant(),
        (_, Some(_)) => {
            brain.list(key.key)?.into_iter().map(single).collect::<VarArray>().to_variant()
        }
        _ => single(brain.get(key.key)?),
    })
}

/// Whether the inspector takes a node for a key of this type.
pub fn takes_path(kind: ValueType) -> bool {
    matches!(kind, ValueType::Id | ValueType::Route)
}

/// A key that is not `overridden` is not saved, so that it follows the brain file.
pub fn property_of(key: KeyInfo, is_overridden: bool, space: Space) -> PropertyInfo {
    let name = format!("{PREFIX}{}", key.name);
    let mut property = match (key.value_type, space) {
        (ValueType::Bool, _) => PropertyInfo::new_export::<bool>(&name),
        (ValueType::Number, _) => PropertyInfo::new_export::<f64>(&name),
        (ValueType::Text, _) => PropertyInfo::new_export::<GString>(&name),
        (ValueType::List, _) if holds_ids(key) => {
            PropertyInfo::new_export::<Array<NodePath>>(&name)
        }
        (ValueType::List, _) => PropertyInfo::new_export::<VarArray>(&name),
        (ValueType::Point, Space::Two) => PropertyInfo::new_export::<Vector2>(&name),
        (ValueType::Point, Space::Three) => PropertyInfo::new_export::<Vector3>(&name),
        _ => PropertyInfo::new_export::<NodePath>(&name),
    };
    property.usage =
        if is_overridden { PropertyUsageFlags::DEFAULT } else { PropertyUsageFlags::EDITOR };
    property
}

/// A property that is saved, but not shown.
pub fn stored(key: &str, value: &Variant) -> PropertyInfo {
    let mut property = PropertyInfo::new_var::<Variant>(&format!("{PREFIX}{key}"));
    (property.variant_type, property.usage) = (value.get_type(), PropertyUsageFlags::STORAGE);
    property
}

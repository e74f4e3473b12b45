//! The JSON Schema, written from the grammar.

use serde_json::{Map, Value, json};

use super::grammar::{COMMON, COMPOUND_TASK, FILE, Field, KINDS, ROLES, Shape, TASK};
use crate::decision::ValueType;
use crate::decision::program::LONGEST_NAME;
use crate::error::LARGEST_VALUE;

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn fixed_value(value_type: ValueType) -> Option<Value> {
    match value_type {
        ValueType::Bool => Some(json!({ "type": "boolean" })),
        ValueType::Number => Some(reference("number")),
        ValueType::Point => Some(reference("point")),
        ValueType::Id | ValueType::Route => None,
    }
}

fn formula(types: &[ValueType]) -> Value {
    let fixed = types.iter().copied().filter_map(fixed_value);
    json!({ "anyOf": fixed.chain([json!({ "type": "string" })]).collect::<Vec<_>>() })
}

fn shape(shape: Shape) -> Value {
    let map = |values: Value| json!({ "type": "object", "additionalProperties": values });
    match shape {
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Text => json!({ "type": "string" }),
        Shape::Name => json!({ "type": "string", "minLength": 1, "maxLength": LONGEST_NAME }),
        Shape::Names => json!({ "type": "array", "items": { "type": "string" } }),
        Shape::Choice(names) => json!({ "enum": names }),
        Shape::Range(least, most) => json!({ "type": "number", "minimum": least, "maximum": most }),
        Shape::Whole(least, most) => {
            json!({ "type": "integer", "minimum": least, "maximum": most })
        }
        Shape::Formula(types) => formula(types),
        Shape::Amount => {
            json!({ "type": ["number", "string"], "minimum": 0, "maximum": LARGEST_VALUE })
        }
        Shape::Assignments => map(formula(&ValueType::ALL)),
        Shape::List(fields) => json!({ "type": "array", "items": object(fields) }),
        Shape::Nodes(role) => {
            json!({ "type": "array", "minItems": 1, "items": reference(role.name) })
        }
        Shape::Node => json!({ "allOf": [reference("node")] }),
        Shape::NamedNodes => map(reference("node")),
        Shape::Blackboard => {
            let mut forms: Vec<Value> =
                ValueType::ALL.into_iter().filter_map(fixed_value).collect();
            forms.push(json!({ "type": "array", "items": reference("point") }));
            forms.push(json!({ "enum": ValueType::ALL.map(ValueType::name) }));
            map(json!({ "anyOf": forms }))
        }
    }
}

fn properties<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Map<String, Value> {
    let property = |field: &Field| {
        let mut property = shape(field.shape);
        property["description"] = field.about.into();
        (field.name.to_owned(), property)
    };
    fields.into_iter().map(property).collect()
}

fn names<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Vec<&'static str> {
    fields.into_iter().map(|field| field.name).collect()
}

fn required(fields: &[Field]) -> Vec<&'static str> {
    names(fields.iter().filter(|field| field.is_required))
}

fn object(fields: &[Field]) -> Value {
    json!({
        "type": "object",
        "properties": properties(fields),
        "required": required(fields),
        "additionalProperties": false,
    })
}

/// A node of one kind. It lists the keys that it may have in any role.
fn kind(fields: &[Field]) -> Value {
    json!({
        "properties": properties(fields),
        "required": required(fields),
        "propertyNames": { "anyOf": [{ "enum": names(fields) }, reference("shared_key")] },
    })
}

pub(in crate::decision) fn schema() -> String {
    let mut role_keys = names(ROLES.iter().flat_map(|role| role.fields));
    role_keys.sort_unstable();
    role_keys.dedup();
    let mut definitions = json!({
        "number": { "type": "number", "minimum": -LARGEST_VALUE, "maximum": LARGEST_VALUE },
        "point": { "type": "array", "items": reference("number"), "minItems": 3, "maxItems": 3 },
        "shared_key": { "enum": ([names(COMMON), role_keys.clone()].concat()) },
        "any_node": {
            "type": "object",
            "properties": properties(COMMON),
            "oneOf": KINDS.iter().map(|fields| kind(fields)).collect::<Vec<_>>(),
        },
    });
    for role in ROLES {
        let own = names(role.fields);
        let foreign: Vec<_> = role_keys.iter().filter(|key| !own.contains(key)).collect();
        let node = json!({
            "allOf": [reference("any_node")],
            "properties": properties(role.fields),
            "required": required(role.fields),
            "propertyNames": { "not": { "enum": foreign } },
        });
        definitions[role.name] = match role.name == TASK.name {
            true => json!({ "anyOf": [object(COMPOUND_TASK), node] }),
            false => node,
        };
    }
    let mut schema = object(FILE);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Wayfold brain".into();
    schema["definitions"] = definitions;
    schema["allowComments"] = true.into();
    schema["allowTrailingCommas"] = true.into();
    // Another crate in the build may have made maps keep their order of insertion.
    schema.sort_all_objects();
    format!("{schema:#}\n")
}

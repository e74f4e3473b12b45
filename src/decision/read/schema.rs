//! The JSON Schema, written from the grammar. Its `x-` keywords tell editors what JSON Schema
//! cannot: the order of fields, the type of a formula, and what a name refers to.

use serde_json::{Map, Value, json};

use super::formulas::FUNCTIONS;
use super::grammar::{
    COMMON, COMPOUND_TASK, CONDITION_TYPE, FILE, Field, KINDS, LIST, ROLES, Shape, TASK,
};
use crate::decision::ValueType;
use crate::decision::blackboard::BUILT_IN_KEYS;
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
        _ => None,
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
        Shape::Values => json!({ "type": "array" }),
        Shape::Name | Shape::Reference(_) => {
            json!({ "type": "string", "minLength": 1, "maxLength": LONGEST_NAME })
        }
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
        Shape::Assignments => map(json!({ "type": ["boolean", "number", "string", "array"] })),
        Shape::List(fields) => json!({ "type": "array", "items": object(fields) }),
        Shape::Nodes(role) => {
            json!({ "type": "array", "minItems": 1, "items": reference(role.name) })
        }
        Shape::Node => json!({ "allOf": [reference("node")] }),
        Shape::NamedNodes => map(reference("node")),
        Shape::Blackboard => {
            let mut forms: Vec<Value> =
                ValueType::ITEMS.into_iter().filter_map(fixed_value).collect();
            forms.push(json!({ "type": "array", "items": reference("point") }));
            let types = ValueType::NAMED.map(ValueType::name).into_iter().chain([CONDITION_TYPE]);
            forms.push(json!({ "enum": types.collect::<Vec<_>>() }));
            forms.push(json!({ "type": "string", "pattern": "^'.*'$" }));
            forms.push(object(LIST));
            map(json!({ "anyOf": forms }))
        }
    }
}

fn properties<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Map<String, Value> {
    let property = |field: &Field| {
        let mut property = shape(field.shape);
        property["description"] = field.about.into();
        match field.shape {
            Shape::Formula(types) => {
                property["x-formula"] = types.iter().map(|own| own.name()).collect()
            }
            Shape::Amount => property["x-formula"] = json!([ValueType::Number.name()]),
            Shape::Reference(noun) => property["x-refers-to"] = noun.into(),
            Shape::Names => property["x-refers-to"] = TASK.name.into(),
            Shape::Assignments => property["x-refers-to"] = "key".into(),
            _ => {}
        }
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
        "x-order": names(fields),
    })
}

/// A node of one kind. It lists the keys that it may have in any role.
fn kind(fields: &[Field]) -> Value {
    json!({
        "properties": properties(fields),
        "required": required(fields),
        "propertyNames": { "anyOf": [{ "enum": names(fields) }, reference("shared_key")] },
        "x-order": names(fields),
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
            "x-order": names(COMMON),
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
            "x-order": own,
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
    schema["x-built-in-keys"] = BUILT_IN_KEYS.iter().map(|key| (key.0, key.1.name())).collect();
    schema["x-functions"] = FUNCTIONS.iter().map(|function| (function.0, function.2)).collect();
    schema["allowComments"] = true.into();
    schema["allowTrailingCommas"] = true.into();
    // Another crate in the build may have made maps keep their order of insertion.
    schema.sort_all_objects();
    format!("{schema:#}\n")
}

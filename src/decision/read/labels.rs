//! What debuggers and pictures say of a node, in the words of its file.

use super::cursor::Object;
use super::grammar::Shape;
use super::json::{Data, Json};
use crate::decision::program::Label;

/// A value on one line, without quotes.
fn plain(json: &Json) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match &json.value {
        Data::Null => "null".to_owned(),
        Data::Bool(truth) => truth.to_string(),
        Data::Number(number) => number.to_string(),
        Data::Text(text) => text.clone(),
        Data::List(items) => format!("[{}]", joined(items.iter().map(plain).collect())),
        Data::Object(members) => joined(
            members.iter().map(|own| format!("{} = {}", own.key, plain(&own.value))).collect(),
        ),
    }
}

pub(super) fn label(kind: &'static str, object: &Object, parent: Option<u32>) -> Label {
    let text_of = |name: &str| match object.field(name)? {
        (_, Shape::Nodes(_) | Shape::List(_)) => None,
        (cursor, _) => Some(plain(cursor.json)),
    };
    let is_option = |name: &&str| ![kind, "name", "note"].contains(name);
    let options = object.field_names().filter(is_option).filter_map(|name| {
        match (text_of(name)?, object.field(name)?.1) {
            (value, Shape::Flag) => (value == "true").then(|| name.to_owned()),
            (value, _) => Some(format!("{name} {value}")),
        }
    });
    let name = object.text("name").or(object.text("action")).or(object.text("use"));
    let name = name.or(object.text("service")).unwrap_or(kind);
    let place = object.cursor.json.place;
    Label {
        name: name.to_owned(),
        kind,
        parent,
        line: place.line,
        column: place.column,
        detail: text_of(kind).filter(|detail| detail != name).unwrap_or_default(),
        options: options.collect::<Vec<_>>().join(" · "),
        only_if: text_of("if"),
        only_while: text_of("while"),
        is_in_service: false,
        transitions: Vec::new(),
    }
}

/// Such as `if target.visible`, or `on success`.
pub(super) fn transition_text(transition: &Object) -> String {
    let part = |name: &str| Some(format!("{name} {}", plain(transition.field(name)?.0.json)));
    let parts: Vec<String> = ["on", "if"].into_iter().filter_map(part).collect();
    if parts.is_empty() { "on end".to_owned() } else { parts.join(" ") }
}

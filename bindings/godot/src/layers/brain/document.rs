//! `WayfoldBrainDocument`.

use godot::classes::Json;
use godot::prelude::*;
use wayfold::decision::{CurveHandle, Definition, Diagnostic, Document, ResponseCurve};

/// The text of a brain file, for tools that edit it. The brain editor is built on it.
///
/// An edit keeps the file's comments, order, line ends and encoding. Values are named by JSON
/// Pointers, such as `"/root/selector/0/while"`, and are given as JSON text. A call that fails
/// changes nothing, and leaves its cause in `error`.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct WayfoldBrainDocument {
    /// Why the last call that could fail did so; empty if it did not.
    #[var(no_set)]
    error: GString,
    document: Document,
}

#[godot_api]
impl WayfoldBrainDocument {
    /// The JSON Schema of brain files.
    #[func]
    fn get_schema() -> Variant {
        Json::parse_string(&Definition::json_schema())
    }

    /// Takes the bytes of a file. It fails only if they are not text.
    #[func]
    fn set_bytes(&mut self, bytes: PackedByteArray) -> bool {
        self.attempt(|own| Document::from_bytes(bytes.as_slice()).map(|read| *own = read)).is_some()
    }

    /// The file, in the encoding that it came in.
    #[func]
    fn get_bytes(&self) -> PackedByteArray {
        self.document.to_bytes().into()
    }

    /// Replaces all of its text.
    #[func]
    fn set_text(&mut self, text: String) {
        self.document.set_text(text);
    }

    /// All of its text.
    #[func]
    fn get_text(&self) -> GString {
        self.document.text().into()
    }

    /// What it holds, as dictionaries and arrays in the order of the file; or null if the JSON is
    /// broken.
    #[func]
    fn get_data(&mut self) -> Variant {
        self.attempt(|own| own.to_strict_json())
            .map(|json| Json::parse_string(&json))
            .unwrap_or_default()
    }

    /// What keeps it from loading. Each has a `message`, a `pointer`, a `line` and a `column`.
    #[func]
    fn get_diagnostics(&self) -> Array<VarDictionary> {
        let describe = |Diagnostic { message, pointer, line, column, .. }| {
            let mut entries = VarDictionary::new();
            entries.set("message", &message.to_variant());
            entries.set("pointer", &pointer.to_variant());
            entries.set("line", line);
            entries.set("column", column);
            entries
        };
        self.document.diagnostics().into_iter().map(describe).collect()
    }

    /// The pointer of the value that starts at a line and a column, or an empty string.
    #[func]
    fn get_pointer_at(&self, line: u32, column: u32) -> String {
        self.document.pointer_at(line, column).unwrap_or_default()
    }

    /// The response curves in a formula. Each has its `points`, its `arguments` as ranges of
    /// characters, and `handles`: a `point`, the index of the `argument` that is its input, and
    /// `has_output` if the next argument is its output.
    #[func]
    fn get_curves(&self, formula: String) -> Array<VarDictionary> {
        let flat = |point: glam::Vec2| Vector2::new(point.x, point.y);
        let characters = |offset: usize| formula[..offset].chars().count() as i32;
        let handle = |CurveHandle { point, argument, has_output, .. }| {
            let mut entries = VarDictionary::new();
            entries.set("point", flat(point));
            entries.set("argument", argument as u32);
            entries.set("has_output", has_output);
            entries
        };
        let describe = |ResponseCurve { arguments, points, handles, .. }| {
            let ranges = arguments
                .into_iter()
                .map(|own| Vector2i::new(characters(own.start), characters(own.end)));
            let mut entries = VarDictionary::new();
            entries.set("arguments", &ranges.collect::<Array<_>>().to_variant());
            entries.set(
                "points",
                &points.into_iter().map(flat).collect::<PackedVector2Array>().to_variant(),
            );
            entries.set(
                "handles",
                &handles.into_iter().map(handle).collect::<Array<_>>().to_variant(),
            );
            entries
        };
        self.document.curves(&formula).into_iter().map(describe).collect()
    }

    /// The text of a value, with the comments inside it; or an empty string.
    #[func]
    fn get_json(&mut self, pointer: String) -> String {
        self.attempt(|own| own.get(&pointer)).unwrap_or_default()
    }

    /// As `get_json`, with the comments above and beside the value too.
    #[func]
    fn copy_json(&mut self, pointer: String) -> String {
        self.attempt(|own| own.copy(&pointer)).unwrap_or_default()
    }

    /// Replaces a value, or adds it to its object.
    #[func]
    fn set_json(&mut self, pointer: String, json: String) -> bool {
        self.attempt(|own| own.set(&pointer, &json)).is_some()
    }

    /// Adds an item to a list before the index that `pointer` ends with, or last for `-`. It
    /// returns the pointer of the item, or an empty string.
    #[func]
    fn insert_json(&mut self, pointer: String, json: String) -> String {
        self.attempt(|own| own.insert(&pointer, &json)).unwrap_or_default()
    }

    /// Removes a value.
    #[func]
    fn remove(&mut self, pointer: String) -> bool {
        self.attempt(|own| own.remove(&pointer)).is_some()
    }

    /// Gives a member of an object another key.
    #[func]
    fn rename(&mut self, pointer: String, key: String) -> bool {
        self.attempt(|own| own.rename(&pointer, &key)).is_some()
    }

    /// Moves a value, with its comments, to where `insert_json` would put it. It returns its new
    /// pointer, or an empty string.
    #[func]
    fn relocate(&mut self, from: String, to: String) -> String {
        self.attempt(|own| own.relocate(&from, &to)).unwrap_or_default()
    }
}

impl WayfoldBrainDocument {
    fn attempt<T>(&mut self, call: impl FnOnce(&mut Document) -> wayfold::Result<T>) -> Option<T> {
        let result = call(&mut self.document);
        self.error = result
            .as_ref()
            .err()
            .map(|error| GString::from(&error.to_string()))
            .unwrap_or_default();
        result.ok()
    }
}

//! `WayfoldBrainDefinition`.

use godot::classes::{FileAccess, Json};
use godot::prelude::*;
use wayfold::decision::Definition;

use crate::complaint::{Fault, Outcome, refuse};

/// What a brain does: behavior trees, state machines, utility and planners, written as JSON.
///
/// Drag a `.json` file into `file`, or type into `text`. Any number of brains can share one
/// definition, in 2D and 3D. The file is a dependency of the scene, so exports include it.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct WayfoldBrainDefinition {
    /// The brain file. Where it is set, `text` is not used.
    #[export]
    #[var(set)]
    file: Option<Gd<Json>>,
    /// The JSON itself, for a small brain or one that a script makes.
    #[export(multiline)]
    #[var(set)]
    text: GString,
    /// `None` until it is needed.
    read: Option<Outcome<Definition>>,
    /// When the file had last been changed, as it was read.
    file_time: u64,
    /// Goes up whenever it has to be read again.
    revision: u64,
    /// Goes up when the debugger brings an edit, which running brains take in their stride.
    edition: u64,
    base: Base<Resource>,
}

#[godot_api]
impl WayfoldBrainDefinition {
    /// Sets `file`. Brains that run the definition start afresh.
    #[func]
    fn set_file(&mut self, file: Option<Gd<Json>>) {
        self.file = file;
        self.reload();
    }

    /// Sets `text`. Brains that run the definition start afresh.
    #[func]
    fn set_text(&mut self, text: GString) {
        self.text = text;
        self.reload();
    }

    /// Reads the file again, as after an edit while the game runs. Brains start afresh.
    #[func]
    fn reload(&mut self) {
        (self.read, self.revision) = (None, self.revision + 1);
        self.base_mut().emit_changed();
    }

    /// What is wrong with it, with the line and the column; or an empty string.
    #[func]
    fn get_error(&mut self) -> GString {
        self.definition().err().map_or_else(GString::new, |Fault(text)| GString::from(&text))
    }

    /// The names of the actions that it may ask of scripts, sorted.
    #[func]
    fn get_action_names(&mut self) -> PackedStringArray {
        let names = |own: Definition| own.action_names().into_iter().map(GString::from).collect();
        self.definition().map(names).unwrap_or_default()
    }

    /// The names of its own blackboard keys, sorted.
    #[func]
    fn get_key_names(&mut self) -> PackedStringArray {
        let names = |own: Definition| {
            own.keys().filter(|key| !key.built_in).map(|key| GString::from(key.name)).collect()
        };
        self.definition().map(names).unwrap_or_default()
    }
}

/// Differs for other contents.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    /// The resource and its revision. A brain starts afresh when these change.
    pub origin: (InstanceId, u64),
    pub edition: u64,
}

impl WayfoldBrainDefinition {
    pub fn open(resource: &Option<Gd<Self>>) -> Outcome<(Definition, Stamp)> {
        let Some(mut resource) = resource.clone() else { refuse!("it has no definition") };
        let (id, mut own) = (resource.instance_id(), resource.bind_mut());
        Ok((own.definition()?, Stamp { origin: (id, own.revision), edition: own.edition }))
    }

    /// The path of a file of its own. JSON that a script made, or that is built in, has none.
    pub fn path(&self) -> Option<GString> {
        Some(self.file.as_ref()?.get_path()).filter(|path| path.to_lower().ends_with(".json"))
    }

    /// Notices an edit of the file. It is for the editor, where a restart does no harm.
    pub fn watch(&mut self) {
        let time = self.path().map_or(0, |path| FileAccess::get_modified_time(&path));
        if std::mem::replace(&mut self.file_time, time) != time {
            (self.read, self.revision) = (None, self.revision + 1);
        }
    }

    /// Takes an edit of its file while the game runs. A faulty one changes nothing.
    pub fn update(&mut self, bytes: &[u8]) -> wayfold::Result<()> {
        (self.read, self.edition) = (Some(Ok(Definition::from_json(bytes)?)), self.edition + 1);
        Ok(())
    }

    fn definition(&mut self) -> Outcome<Definition> {
        let read = self.read.take().unwrap_or_else(|| self.parse());
        self.read.insert(read).clone()
    }

    /// Godot keeps only the parsed data of a file in a game, and errors should give its lines.
    fn parse(&self) -> Outcome<Definition> {
        let (subject, bytes) =
            match (self.path().filter(|path| FileAccess::file_exists(path)), &self.file) {
                (Some(path), _) => (path.to_string(), FileAccess::get_file_as_bytes(&path)),
                (None, Some(json)) => {
                    let text = Json::stringify_ex(&json.get_data()).sort_keys(false).done();
                    ("its definition's file".to_owned(), text.to_utf8_buffer())
                }
                (None, None) if self.text.is_empty() => {
                    refuse!("its definition has no file and no text")
                }
                (None, None) => ("its definition's text".to_owned(), self.text.to_utf8_buffer()),
            };
        Definition::from_json(bytes.as_slice())
            .map_err(|error| Fault(format!("{subject}: {error}")))
    }
}

//! Loads the brain files that Godot's own JSON loader refuses: those with comments, or in UTF-16.

use std::cell::RefCell;

use godot::classes::{FileAccess, IResourceFormatLoader, Json, ResourceLoader};
use godot::global::Error;
use godot::prelude::*;
use wayfold::decision::Document;

thread_local! {
    static LOADER: RefCell<Option<Gd<InternalWayfoldBrainLoader>>> = RefCell::default();
}

pub fn add_loader() {
    let loader = InternalWayfoldBrainLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader_ex(&loader).at_front(true).done();
    LOADER.set(Some(loader));
}

pub fn remove_loader() {
    LOADER
        .take()
        .inspect(|loader| ResourceLoader::singleton().remove_resource_format_loader(loader));
}

/// `None` for a file that is no brain, or that Godot can read itself.
fn open(path: &GString) -> Option<Document> {
    if !path.to_lower().ends_with(".json") || !FileAccess::file_exists(path) {
        return None;
    }
    let bytes = FileAccess::get_file_as_bytes(path);
    let document = Document::from_bytes(bytes.as_slice())
        .ok()
        .filter(|own| own.text().contains("\"root\""))?;
    let is_utf8 = str::from_utf8(bytes.as_slice()).is_ok();
    (!is_utf8 || Json::new_gd().parse(document.text()) != Error::OK).then_some(document)
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatLoader)]
struct InternalWayfoldBrainLoader;

#[godot_api]
impl IResourceFormatLoader for InternalWayfoldBrainLoader {
    fn recognize_path(&self, path: GString, type_: StringName) -> bool {
        ["", "JSON", "Resource"].contains(&&*type_.to_string()) && open(&path).is_some()
    }

    fn load(
        &self,
        path: GString,
        _original: GString,
        _use_sub_threads: bool,
        _cache_mode: i32,
    ) -> Variant {
        let (Some(document), mut json) = (open(&path), Json::new_gd()) else {
            return Error::ERR_FILE_CANT_READ.to_variant();
        };
        if crate::runtime::is_editor() {
            // The script editor shows and saves this text, so it must be the file's own.
            json.parse_ex(document.text()).keep_text(true).done();
            return json.to_variant();
        }
        match document.to_strict_json() {
            Ok(strict) => json.parse(&strict),
            Err(error) => {
                godot_error!("{path}: {error}");
                return Error::ERR_PARSE_ERROR.to_variant();
            }
        };
        json.to_variant()
    }
}

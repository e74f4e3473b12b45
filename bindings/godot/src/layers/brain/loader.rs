//! Loads the brain files that Godot's own JSON loader refuses: those with comments, or in UTF-16.
//! In the editor it loads them all, and keeps Godot from writing them again.

use std::cell::RefCell;

use godot::classes::{
    FileAccess, IResourceFormatLoader, IResourceFormatSaver, Json, ResourceLoader, ResourceSaver,
};
use godot::global::Error;
use godot::prelude::*;
use wayfold::decision::Document;

/// The metadata that holds the hash of a resource's data as it was loaded.
const LOADED: &str = "_wayfold_loaded";

thread_local! {
    static SAVER: RefCell<Option<Gd<InternalWayfoldBrainSaver>>> = RefCell::default();
    static LOADER: RefCell<Option<Gd<InternalWayfoldBrainLoader>>> = RefCell::default();
}

pub fn add_loader() {
    let loader = InternalWayfoldBrainLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader_ex(&loader).at_front(true).done();
    LOADER.set(Some(loader));
    if crate::runtime::is_editor() {
        let saver = InternalWayfoldBrainSaver::new_gd();
        ResourceSaver::singleton().add_resource_format_saver_ex(&saver).at_front(true).done();
        SAVER.set(Some(saver));
    }
}

pub fn remove_loader() {
    SAVER.take().inspect(|saver| ResourceSaver::singleton().remove_resource_format_saver(saver));
    LOADER
        .take()
        .inspect(|loader| ResourceLoader::singleton().remove_resource_format_loader(loader));
}

/// `None` for a file that is no brain, or that a game can leave to Godot.
fn open(path: &GString) -> Option<Document> {
    if !path.to_lower().ends_with(".json") || !FileAccess::file_exists(path) {
        return None;
    }
    let bytes = FileAccess::get_file_as_bytes(path);
    let document = Document::from_bytes(bytes.as_slice())
        .ok()
        .filter(|own| own.text().contains("\"root\""))?;
    let is_utf8 = str::from_utf8(bytes.as_slice()).is_ok();
    (crate::runtime::is_editor() || !is_utf8 || Json::new_gd().parse(document.text()) != Error::OK)
        .then_some(document)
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
            let hash = json.get_data().hash_u32();
            json.set_meta(LOADED, &hash.to_variant());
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

/// When a file changes on disk, the editor copies its data and metadata into the loaded resource,
/// drops the text, and counts that as an edit. Saving a scene would then write the data out: with
/// no comments, or as `null` if Godot could not parse it. This takes that save, and writes nothing.
#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatSaver)]
struct InternalWayfoldBrainSaver;

#[godot_api]
impl IResourceFormatSaver for InternalWayfoldBrainSaver {
    fn recognize(&self, resource: Option<Gd<Resource>>) -> bool {
        resource.and_then(|own| own.try_cast::<Json>().ok()).is_some_and(|json| {
            let data = json.get_data();
            let is_as_loaded =
                || json.has_meta(LOADED) && json.get_meta(LOADED) == data.hash_u32().to_variant();
            // A file may be too broken to be known for a brain.
            json.get_parsed_text().is_empty() && (data.is_nil() || is_as_loaded())
        })
    }

    fn recognize_path(&self, resource: Option<Gd<Resource>>, path: GString) -> bool {
        resource.is_some_and(|own| own.get_path() == path) && FileAccess::file_exists(&path)
    }

    fn save(&mut self, _resource: Option<Gd<Resource>>, _path: GString, _flags: u32) -> Error {
        Error::OK
    }
}

//! The container and the JSON in it.

use gltf::json::{Root, Value, deserialize};

use super::container;
use crate::text::decode;

/// Everything else is dropped unread, so that a fault in a material cannot refuse a level.
const NEEDED: [&str; 10] = [
    "accessors",
    "asset",
    "bufferViews",
    "buffers",
    "extensionsRequired",
    "meshes",
    "nodes",
    "scene",
    "scenes",
    "skins",
];

/// Parts of the names of extensions that change only looks, or that the accessors handle.
const HARMLESS: [&str; 6] =
    ["_material", "_texture", "_lights", "_technique", "_animation", "KHR_mesh_quantization"];

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const MESHOPT: &[&str] = match cfg!(feature = "meshopt") {
    true => &["EXT_meshopt_compression", "KHR_meshopt_compression"],
    false => &[],
};

pub(super) struct Document<'a> {
    pub root: Root,
    /// The binary chunk of a `.glb` file.
    pub binary: Option<&'a [u8]>,
    /// For each node, its object for instancing, if it has one.
    pub instancing: Vec<Option<Value>>,
    /// For each buffer view, its object for meshopt compression, if it has one.
    pub compression: Vec<Option<Value>>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Document<'_>, String> {
    let (bytes, binary) =
        if bytes.starts_with(b"glTF") { container::split(bytes)? } else { (bytes, None) };
    let invalid = |error| format!("is not valid glTF 2.0: {error}");
    let mut json: Value =
        deserialize::from_str(decode(bytes).trim_end_matches('\0')).map_err(invalid)?;
    if let Some(members) = json.as_object_mut() {
        members.retain(|name, _| NEEDED.contains(&name.as_str()));
    }
    // The format lets an empty scene leave out `nodes`, but the crate's schema does not.
    let scenes = json.get_mut("scenes").and_then(Value::as_array_mut);
    for scene in scenes.into_iter().flatten().filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    let instancing = extensions(&json["nodes"], &[INSTANCING]);
    let compression = extensions(&json["bufferViews"], MESHOPT);
    let root: Root = deserialize::from_value(json).map_err(invalid)?;
    let is_known = |name: &str| {
        name == INSTANCING
            || MESHOPT.contains(&name)
            || HARMLESS.iter().any(|part| name.contains(part))
    };
    match root.extensions_required.iter().find(|name| !is_known(name)) {
        Some(name) if name.contains("compression") => Err(format!(
            "is compressed with {name}, which is not supported; export it without compression"
        )),
        Some(name) => Err(format!(
            "requires {name}, which is not supported; export it without that extension"
        )),
        None => Ok(Document { root, binary, instancing, compression }),
    }
}

/// For each of some items, its object for the first of these extensions that it has.
fn extensions(items: &Value, names: &[&str]) -> Vec<Option<Value>> {
    let object =
        |item: &Value| names.iter().find_map(|&name| item["extensions"].get(name).cloned());
    items.as_array().into_iter().flatten().map(object).collect()
}

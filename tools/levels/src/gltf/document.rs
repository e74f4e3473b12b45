//! The container and the JSON in it.

use std::borrow::Cow;

use gltf::json::{Root, Value, deserialize};

use crate::text::decode;

/// Everything else is dropped unread, so that a fault in a material cannot refuse a level.
const NEEDED: [&str; 9] = [
    "accessors",
    "asset",
    "bufferViews",
    "buffers",
    "extensionsRequired",
    "meshes",
    "nodes",
    "scene",
    "scenes",
];

/// Parts of the names of extensions that change only looks, or that the accessors handle.
const HARMLESS: [&str; 6] =
    ["_material", "_texture", "_lights", "_technique", "_animation", "KHR_mesh_quantization"];

const HEADER_BYTES: usize = 12;

/// The binary chunk of a `.glb` file.
pub(super) type BinaryChunk<'a> = Option<Cow<'a, [u8]>>;

pub(super) fn parse(bytes: &[u8]) -> Result<(Root, BinaryChunk<'_>), String> {
    if !bytes.starts_with(b"glTF") {
        return Ok((parse_json(bytes)?, None));
    }
    let length = bytes
        .get(8..)
        .and_then(<[u8]>::first_chunk)
        .map(|&length| u32::from_le_bytes(length) as usize);
    let whole = length
        .filter(|&length| length >= HEADER_BYTES)
        .and_then(|length| bytes.get(..length))
        .ok_or_else(|| {
            format!("is cut short or damaged: its header does not match its {} bytes", bytes.len())
        })?;
    let container = gltf::Glb::from_slice(whole)
        .map_err(|error| format!("is not valid binary glTF 2.0: {error}"))?;
    Ok((parse_json(&container.json)?, container.bin))
}

fn parse_json(bytes: &[u8]) -> Result<Root, String> {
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
    let root: Root = deserialize::from_value(json).map_err(invalid)?;
    let is_harmless = |name: &str| HARMLESS.iter().any(|part| name.contains(part));
    match root.extensions_required.iter().find(|name| !is_harmless(name)) {
        Some(name) if name.contains("compression") => Err(format!(
            "is compressed with {name}, which is not supported; export it without compression"
        )),
        Some(name) => Err(format!(
            "requires {name}, which is not supported; export it without that extension"
        )),
        None => Ok(root),
    }
}

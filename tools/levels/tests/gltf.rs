//! glTF files, whole and damaged.

mod support;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Vec3, vec3};
use serde_json::{Value, json};
use support::{assert_refused, read_as};
use wayfold_levels::{Level, Mesh, flatten};

/// An upward-facing square, in the order of a strip.
const SQUARE: [Vec3; 4] = [Vec3::ZERO, Vec3::Z, Vec3::X, vec3(1.0, 0.0, 1.0)];

/// The square with a stride of 16 bytes, then its indices.
fn buffer() -> Vec<u8> {
    let positions =
        SQUARE.iter().flat_map(|vertex| vertex.extend(9.0).to_array()).flat_map(f32::to_le_bytes);
    positions.chain([0, 1, 3, 0, 3, 2].into_iter().flat_map(u16::to_le_bytes)).collect()
}

fn document() -> Value {
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer()));
    json!({
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": 76, "uri": uri}],
        "bufferViews": [
            {"buffer": 0, "byteLength": 64, "byteStride": 16},
            {"buffer": 0, "byteOffset": 64, "byteLength": 12},
        ],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"},
        ],
        "images": [{"uri": "missing.png"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "nodes": [{"mesh": 0}],
    })
}

fn binary() -> Vec<u8> {
    let mut document = document();
    document["buffers"] = json!([{"byteLength": 76}]);
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + 76), word(text.len()), *b"JSON"];
    [header.as_flattened(), &text, &word(76), b"BIN\0", &buffer()].concat()
}

fn flat(level: Level) -> Mesh {
    let Level::Meshes(meshes) = level else { panic!("read as a grid") };
    flatten(&meshes, 1.0)
}

fn read_changed(change: impl FnOnce(&mut Value)) -> Result<Mesh, String> {
    let mut document = document();
    change(&mut document);
    read_as("level.gltf", document.to_string(), Level::read).map(flat)
}

fn upward_area(mesh: &Mesh) -> f32 {
    let corners =
        mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.vertices[index as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum()
}

#[test]
fn embedded_binary_and_external_buffers_agree() {
    let embedded = read_changed(|_| {}).unwrap();
    assert_eq!(embedded.vertices, SQUARE);
    assert_eq!(embedded.triangles, [[0, 1, 3], [0, 3, 2]]);
    assert_eq!(flat(read_as("level.GLB", binary(), Level::read).unwrap()), embedded);

    let mut document = document();
    document["buffers"][0]["uri"] = json!("my%20level.bin");
    assert_refused(read_as("level.gltf", document.to_string(), Level::read), "my level.bin");
    let external = read_as("level.gltf", document.to_string(), |path| {
        std::fs::write(path.with_file_name("my level.bin"), buffer()).unwrap();
        Level::read(path)
    });
    assert_eq!(flat(external.unwrap()), embedded);
}

#[test]
fn the_default_scene_places_instances_through_their_parents() {
    let mesh = read_changed(|document| {
        document["nodes"] = json!([
            {"mesh": 0},
            {"children": [2, 3], "translation": [10, 0, 0], "scale": [2, 2, 2]},
            {"mesh": 0, "rotation": [0, 1, 0, 0], "translation": [0, 1, 0]},
            {"mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]},
        ]);
        document["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}, {}]);
        document["scene"] = json!(1);
    })
    .unwrap();
    assert_eq!([mesh.vertices[3], mesh.vertices[7]], [vec3(8.0, 2.0, -2.0), vec3(8.0, 0.0, 12.0)]);
    assert_eq!(upward_area(&mesh), 8.0, "the mirrored instance faces up too");
}

#[test]
fn a_very_deep_hierarchy_reads() {
    let parents = (1..=50_000).map(|child| json!({"children": [child], "translation": [0, 1, 0]}));
    let mesh =
        read_changed(|document| document["nodes"] = parents.chain([json!({"mesh": 0})]).collect());
    assert_eq!(mesh.unwrap().vertices[0].y, 50_000.0);
}

#[test]
fn strips_and_fans_keep_their_winding_and_lines_are_ignored() {
    let mesh = read_changed(|document| {
        document["accessors"][1]["count"] = json!(3);
        document["meshes"][0]["primitives"] = json!([
            {"attributes": {"POSITION": 0}, "mode": 5},
            {"attributes": {"POSITION": 0}, "mode": 1},
            {"attributes": {"POSITION": 0}, "mode": 6},
        ]);
    });
    assert_eq!(mesh.unwrap().triangles, [[0, 1, 2], [1, 3, 2], [4, 5, 6], [4, 6, 7]]);
}

fn make_sparse(document: &mut Value) {
    document["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": {"bufferView": 1, "byteOffset": 4, "componentType": 5123},
        "values": {"bufferView": 0, "byteOffset": 4},
    });
}

#[test]
fn a_sparse_accessor_replaces_vertices() {
    let mesh = read_changed(make_sparse).unwrap();
    assert_eq!(mesh.vertices, [SQUARE[0], SQUARE[1], SQUARE[2], vec3(0.0, 0.0, 9.0)]);
}

#[test]
fn an_inconsistent_or_compressed_file_is_refused_with_its_cause() {
    for (member, value, cause) in [
        ("nodes", json!([{"children": [1]}, {"children": [0], "mesh": 0}]), "cycle"),
        ("nodes", json!([{"mesh": 4}]), "mesh 4 does not exist"),
        ("nodes", json!([{}]), "has no triangles"),
        ("extensionsRequired", json!(["KHR_draco_mesh_compression"]), "compressed with KHR_draco"),
        ("extensionsRequired", json!(["EXT_meshopt_compression"]), "compressed with EXT_meshopt"),
    ] {
        assert_refused(read_changed(|document| document[member] = value), cause);
    }
    assert_refused(
        read_changed(|document| document["accessors"][0]["count"] = json!(3)),
        "index 3 is out of range",
    );
    assert_refused(
        read_changed(|document| document["accessors"][0]["count"] = json!(5)),
        "cannot hold 5",
    );
    assert!(
        read_changed(|document| document["extensionsRequired"] = json!(["KHR_texture_basisu"]))
            .is_ok()
    );
}

#[test]
fn no_cut_or_changed_byte_causes_a_panic() {
    let whole = binary();
    for place in 0..whole.len() {
        assert!(read_as("level.glb", &whole[..place], Level::read).is_err());
        for byte in [0, b'0', b'9', 0xff] {
            let mut damaged = whole.clone();
            damaged[place] = byte;
            if let Ok(level) = read_as("level.glb", damaged, Level::read) {
                assert!(!upward_area(&flat(level)).is_nan());
            }
        }
    }
}

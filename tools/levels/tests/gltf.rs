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

/// Adds a buffer with these bytes, and returns the index of a view of it.
fn add_view(document: &mut Value, bytes: &[u8]) -> usize {
    let uri = format!("data:;base64,{}", BASE64_STANDARD.encode(bytes));
    let buffer = push(&mut document["buffers"], json!({"byteLength": bytes.len(), "uri": uri}));
    push(&mut document["bufferViews"], json!({"buffer": buffer, "byteLength": bytes.len()}))
}

fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

/// Returns the index of the accessor.
fn add_floats<const COUNT: usize>(document: &mut Value, elements: &[[f32; COUNT]]) -> usize {
    let bytes: Vec<u8> = elements.as_flattened().iter().flat_map(|own| own.to_le_bytes()).collect();
    let shape = if COUNT == 16 { "MAT4".into() } else { format!("VEC{COUNT}") };
    let view = add_view(document, &bytes);
    let accessor =
        json!({"bufferView": view, "componentType": 5126, "count": elements.len(), "type": shape});
    push(&mut document["accessors"], accessor)
}

#[track_caller]
fn assert_vertices(mesh: &Mesh, expected: impl IntoIterator<Item = Vec3>) {
    let expected: Vec<Vec3> = expected.into_iter().collect();
    let is_near = |(own, wanted): (&Vec3, &Vec3)| own.distance(*wanted) < 2e-3;
    let is_same =
        mesh.vertices.len() == expected.len() && mesh.vertices.iter().zip(&expected).all(is_near);
    assert!(is_same, "{:?}, not {expected:?}", mesh.vertices);
}

#[test]
fn instances_are_scaled_turned_and_moved_before_their_node_is() {
    let instanced = |is_required: bool, scales: &[[f32; 3]]| {
        read_changed(|document| {
            let moves = add_floats(document, &[[5.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
            let scales = add_floats(document, scales);
            // No turn, and a quarter turn about y.
            let turns = [0, 0, 0, 32767, 0, 23170, 0, 23170].map(i16::to_le_bytes);
            let view = add_view(document, turns.as_flattened());
            let turns = json!({"bufferView": view, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC4"});
            let turns = push(&mut document["accessors"], turns);
            let attributes =
                json!({"TRANSLATION": moves, "ROTATION": turns, "SCALE": scales, "_ID": 0});
            let extensions = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
            document["nodes"] = json!([{"mesh": 0, "scale": [1, 10, 1], "extensions": extensions}]);
            let list = if is_required { "extensionsRequired" } else { "extensionsUsed" };
            document[list] = json!(["EXT_mesh_gpu_instancing"]);
        })
    };
    for is_required in [false, true] {
        let mesh = instanced(is_required, &[[-1.0, 1.0, 1.0], [2.0, 1.0, 3.0]]).unwrap();
        let first = SQUARE.map(|own| vec3(5.0 - own.x, 0.0, own.z));
        let second = SQUARE.map(|own| vec3(3.0 * own.z, 10.0, -2.0 * own.x));
        assert_vertices(&mesh, [first, second].concat());
        assert!((upward_area(&mesh) - 7.0).abs() < 1e-3, "the mirrored instance faces up too");
    }
    assert_refused(instanced(false, &[[1.0; 3]]), "differ in count");
}

#[test]
fn morph_targets_take_the_weights_of_the_node_or_else_of_the_mesh() {
    let mesh = read_changed(|document| {
        let [up, along] =
            [Vec3::Y, Vec3::X].map(|shift| add_floats(document, &[shift.to_array(); 4]));
        let zeros = push(
            &mut document["accessors"],
            json!({"componentType": 5126, "count": 4, "type": "VEC3"}),
        );
        document["meshes"][0]["primitives"][0]["targets"] =
            json!([{"POSITION": up}, {"NORMAL": up}, {"POSITION": along}, {"POSITION": zeros}]);
        document["meshes"][0]["weights"] = json!([0.5, 1, -2, 1]);
        document["nodes"] =
            json!([{"mesh": 0, "scale": [1, 4, 1]}, {"mesh": 0, "weights": [3, 0, 0, 0]}]);
    });
    let shifts = [vec3(-2.0, 2.0, 0.0), vec3(0.0, 3.0, 0.0)];
    assert_vertices(&mesh.unwrap(), shifts.map(|shift| SQUARE.map(|own| own + shift)).concat());
}

#[test]
fn a_skinned_mesh_is_placed_by_its_joints_and_not_by_its_node() {
    let skinned = |second_joint: u8| {
        read_changed(|document| {
            let view = add_view(document, [[0, second_joint, 9, 9]; 4].as_flattened());
            let joints =
                json!({"bufferView": view, "componentType": 5121, "count": 4, "type": "VEC4"});
            let joints = push(&mut document["accessors"], joints);
            let weights =
                add_floats(document, &[0.0, 0.0, 0.5, 1.0].map(|own| [1.0 - own, own, 0.0, 0.0]));
            let binds = [Vec3::ZERO, Vec3::NEG_X]
                .map(|own| glam::Mat4::from_translation(own).to_cols_array());
            let binds = add_floats(document, &binds);
            document["meshes"][0]["primitives"][0]["attributes"] =
                json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
            document["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": binds}]);
            document["nodes"] = json!([
                {"mesh": 0, "skin": 0, "translation": [100, 100, 100]},
                {"children": [2], "translation": [0, 0, 7]},
                {"translation": [1, 2, 0]},
            ]);
        })
    };
    let raised = SQUARE.into_iter().zip([0.0, 0.0, 1.0, 2.0]);
    assert_vertices(&skinned(1).unwrap(), raised.map(|(own, y)| own + vec3(0.0, y, 7.0)));
    assert_refused(skinned(2), "no joint 2");
}

#[test]
fn chunks_of_unknown_kinds_are_passed_over() {
    let (whole, expected) = (binary(), read_changed(|_| {}).unwrap());
    for place in [whole.len() - 84, whole.len()] {
        let mut bytes = [&whole[..place], b"\x04\0\0\0XTRAdata", &whole[place..]].concat();
        let length = bytes.len() as u32;
        bytes[8..12].copy_from_slice(&length.to_le_bytes());
        assert_eq!(flat(read_as("level.glb", bytes, Level::read).unwrap()), expected);
    }
}

#[cfg(feature = "meshopt")]
#[test]
fn views_that_meshopt_compressed_are_decoded_and_damaged_ones_are_refused() {
    let compressed = |name: &str, mode: &str, change: &dyn Fn(&mut Value)| {
        read_changed(|document| {
            // In the exponential filter, a word is a power of two above 24 bits of mantissa.
            let words = SQUARE
                .map(|own| own.extend(0.0).to_array().map(|own| 0xfe << 24 | (4.0 * own) as u32));
            let encode = if mode == "INDICES" {
                meshopt::encode_index_sequence
            } else {
                meshopt::encode_index_buffer
            };
            let streams = [meshopt::encode_vertex_buffer(&words), encode(&[0, 1, 3, 0, 3, 2], 4)];
            let layouts = [("ATTRIBUTES", "EXPONENTIAL", 4, 16), (mode, "NONE", 6, 2)];
            for (view, (mode, filter, count, stride)) in layouts.into_iter().enumerate() {
                let stream = streams[view].as_ref().unwrap();
                add_view(document, stream);
                let mut layout = json!({
                    "buffer": view + 1, "byteLength": stream.len(), "byteStride": stride,
                    "count": count, "mode": mode, "filter": filter,
                });
                change(&mut layout);
                document["bufferViews"][view]["extensions"] = json!({name: layout});
            }
            document["buffers"][0] = json!({"byteLength": 76});
            document["extensionsRequired"] = json!([name]);
        })
    };
    for (name, mode) in
        [("EXT_meshopt_compression", "TRIANGLES"), ("KHR_meshopt_compression", "INDICES")]
    {
        let mesh = compressed(name, mode, &|_| {}).unwrap();
        assert_eq!((&mesh.vertices[..], upward_area(&mesh)), (&SQUARE[..], 1.0));
        for (member, value, cause) in [
            ("byteLength", json!(5), "damaged"),
            ("count", json!(1_u64 << 60), "do not match"),
            ("byteStride", json!(null), "no byteStride"),
            ("filter", json!("QUATERNION"), "cannot have"),
            ("mode", json!("TRIANGLES"), "cannot have"),
            ("buffer", json!(7), "buffer 7 does not exist"),
        ] {
            assert_refused(compressed(name, mode, &|layout| layout[member] = value.clone()), cause);
        }
    }
}

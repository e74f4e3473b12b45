//! OBJ files as tools write them.

mod support;

use glam::{Vec3, vec3};
use support::{assert_refused, read_as};
use wayfold_levels::{Level, Mesh};

const VERTICES: &str = "v 0 0 0\nv 0 0 1\nv 1.5 0 0\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Mesh, String> {
    read_as("level.OBJ", bytes, Level::read).map(|level| match level {
        Level::Meshes(mut meshes) => meshes.remove(0),
        Level::Grid(_) => panic!("read as a grid"),
    })
}

#[track_caller]
fn assert_is_the_triangle(bytes: impl AsRef<[u8]>) {
    let mesh = read(bytes).unwrap();
    assert_eq!(mesh.vertices, [Vec3::ZERO, Vec3::Z, vec3(1.5, 0.0, 0.0)]);
    assert_eq!(mesh.triangles, [[0, 1, 2]]);
}

#[test]
fn encodings_and_line_ends_do_not_matter() {
    let text = format!("{VERTICES}f 1 2 3\n");
    let marked = format!("\u{feff}{text}");
    assert_is_the_triangle(text.replace('\n', "\r\n"));
    assert_is_the_triangle(text.replace('\n', "\r"));
    assert_is_the_triangle(text.replace(' ', " \t"));
    assert_is_the_triangle(&marked);
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_is_the_triangle(marked.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>());
    }
    assert_is_the_triangle([b"o caf\xe9 # \xff\n", text.as_bytes()].concat());
}

#[test]
fn every_form_of_face_gives_the_same_triangle() {
    for face in [
        "f -3 -2 -1",
        "f 1/9 2/9 3/9",
        "f 1//9 2//9 3//9",
        "f 1/1/1 2/0/ 3/-7/2 # floor",
        "f 1 \\\r\n2\\\n 3",
    ] {
        assert_is_the_triangle(format!("{VERTICES}{face}"));
    }
    assert_is_the_triangle(format!("f 1 2 3\n{VERTICES}"));
}

#[test]
fn all_but_positions_and_faces_is_ignored() {
    assert_is_the_triangle(
        "mtllib gone.mtl\n# C:\\levels\\\nv 0 0 0 1\ng walls\\\nv 0 0 1 0.2 0.3 0.4\nv +15e-1 0. .0\n\
         vn nan nan nan\nl 1 2\np 1\nnovel 7\nusemtl\nf 1 2 3",
    );
}

#[test]
fn negative_indices_count_from_the_vertices_so_far() {
    let mesh = read(format!("{VERTICES}f -3 -2 -1\n").repeat(2)).unwrap();
    assert_eq!(mesh.triangles, [[0, 1, 2], [3, 4, 5]]);
}

#[test]
fn a_concave_face_keeps_its_area_and_winding_in_any_plane() {
    // A U of area 7, with a corner in the middle of a straight edge.
    let outline = [(0, 0), (1, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)];
    let slanted = vec3(0.6, 0.0, 0.8);
    for (across, along) in
        [(Vec3::Z, Vec3::X), (Vec3::X, Vec3::Z), (Vec3::Y, Vec3::Z), (slanted, Vec3::Y)]
    {
        for start in 0..outline.len() {
            let mut text = String::new();
            for &(x, y) in outline.iter().cycle().skip(start).take(outline.len()) {
                let point = across * x as f32 + along * y as f32;
                text += &format!("v {} {} {}\n", point.x, point.y, point.z);
            }
            let mesh = read(text + "f 1 2 3 4 5 6 7 8 9").unwrap();
            let mut total = 0.0;
            for triangle in mesh.triangles {
                let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize]);
                let area = (b - a).cross(c - a).dot(across.cross(along)) / 2.0;
                assert!(area > -1e-5);
                total += area;
            }
            assert!((total - 7.0).abs() < 1e-4, "{total}");
        }
    }
}

#[test]
fn a_broken_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("v 0 NaN 0", "\"NaN\" is not a finite number"),
        ("v 0 1e60 0", "\"1e60\" is not a finite number"),
        ("v 0 up 0", "\"up\" is not a number"),
        ("v 0,5 0 0", "\"0,5\" has a decimal comma"),
        ("v 0 0", "a vertex needs 3 coordinates"),
        ("f 0 1 2", "vertex index 0 is not allowed"),
        ("f 1 2 4", "vertex index 4 is out of range"),
        ("f 1 2 -4", "vertex index -4 is out of range"),
        ("f 1 2", "a face needs at least 3 corners"),
    ] {
        assert_refused(read(format!("{VERTICES}{line}")), &format!("level.OBJ, line 4: {cause}"));
    }
}

#[test]
fn a_file_that_is_no_level_is_refused() {
    assert_refused(read(VERTICES), "level.OBJ: has no faces");
    assert_refused(read(b"\x64\x86\0\0\x01"), "it is binary");
    assert_refused(read_as("level.fbx", "", Level::read), "use .obj, .glb, .gltf or .map");
}

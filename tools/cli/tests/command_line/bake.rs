//! `bake` and `merge`.

use glam::{Vec2, vec3};
use serde_json::json;
use wayfold_levels::{Mesh, demo, reference};

use crate::support::{Folder, assert_near, assert_point, map, number, obj};

const SQUARE: &str = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3\nf 1 3 4\n";

#[test]
fn a_floor_loses_the_radius_on_every_side_at_any_scale() {
    let folder = Folder::new();
    folder.write("floor.obj", SQUARE);
    for (options, side) in [
        ("", 9.0),
        ("--radius 1", 8.0),
        ("--scale 2", 19.0),
        ("--scale 0.5 --radius 0.125 --cell-size 0.125 --cell-height 0.05", 4.75),
    ] {
        let report = folder.json(&format!("bake floor.obj -o floor.navmesh {options}"));
        assert_near(&report["walkable_area"], side * side, 1e-6);
        assert_eq!((&report["triangles"], &report["polygons"]), (&json!(2), &json!(1)));
        assert!(number(&report["bake_ms"]) > 0.0);
    }
}

#[test]
fn height_climb_and_slope_each_decide_what_can_be_passed() {
    let lane = |add: fn(&mut Mesh)| {
        let mut mesh = Mesh::default();
        mesh.add_floor(Vec2::ZERO, Vec2::new(20.0, 6.0), 0.0);
        add(&mut mesh);
        obj(&mesh)
    };
    let lintel = lane(|mesh| mesh.add_box(vec3(9.0, 1.5, -1.0), vec3(11.0, 4.0, 7.0)));
    let step = lane(|mesh| mesh.add_box(vec3(8.0, -1.0, -1.0), vec3(12.0, 0.7, 7.0)));
    let ridge = lane(|mesh| {
        mesh.add_ramp(vec3(7.0, 0.0, 3.0), vec3(10.0, 4.0, 3.0), 8.0);
        mesh.add_ramp(vec3(13.0, 0.0, 3.0), vec3(10.0, 4.0, 3.0), 8.0);
    });
    let folder = Folder::new();
    for (level, option) in [(lintel, "--height 1.2"), (step, "--climb 0.8"), (ridge, "--slope 60")]
    {
        folder.write("lane.obj", level);
        for (option, status) in [("", "partial"), (option, "complete")] {
            folder.json(&format!("bake lane.obj -o lane.navmesh {option}"));
            let report = folder.json("path lane.navmesh --from 2,0,3 --to 18,0,3");
            assert_eq!(report["paths"][0]["status"], status, "{option}");
        }
    }
}

#[test]
fn obj_files_as_tools_write_them_bake_like_a_plain_one() {
    let folder = Folder::new();
    folder.write("plain.obj", SQUARE);
    folder.json("bake plain.obj -o plain.navmesh");
    let corners = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\n";
    for (name, text) in [
        ("windows.OBJ", format!("\u{feff}{}", SQUARE.replace('\n', "\r\n"))),
        ("tabs.Obj", SQUARE.replace(' ', "\t")),
        ("quad.obj", format!("{corners}f 1 2 3 4")),
        ("negative.obj", format!("{corners}f -4 -3 -2 -1\n")),
        ("pentagon.obj", format!("{corners}v 5 0 0\nf 1 2 3 4 5\n")),
        ("slashes.obj", format!("{corners}vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 4/1/1\n")),
        ("colours.obj", format!("{}f 1 2 3 4\n", corners.replace('\n', " 1 0.5 0\n"))),
        ("material.obj", format!("# Ä\nmtllib gone.mtl\no floor\nusemtl stone\ns off\n{SQUARE}")),
    ] {
        folder.write(name, text);
        folder.json(&format!("bake {name} -o other.navmesh"));
        assert!(folder.read("other.navmesh") == folder.read("plain.navmesh"), "{name}");
    }
}

#[test]
fn gltf_nodes_are_placed_by_their_parents_and_may_mirror() {
    let folder = Folder::new();
    let corners = [[0, 0, 0], [0, 0, 1], [1, 0, 1], [0, 0, 0], [1, 0, 1], [1, 0, 0]];
    let numbers = corners.as_flattened().iter().map(|&number| number as f32);
    folder.write("square.bin", numbers.flat_map(f32::to_le_bytes).collect::<Vec<u8>>());
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let document = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": 72, "uri": "square.bin"}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "scenes": [{"nodes": [0]}],
        "nodes": [
            // A quarter turn takes +x to -z, and +z to +x.
            {"translation": [100, 5, -50], "rotation": [0, half, 0, half], "children": [1, 2]},
            {"mesh": 0, "scale": [10, 1, 4]},
            {"mesh": 0, "scale": [-6, 1, 4]},
        ],
    });
    folder.write("level.gltf", document.to_string());
    let report = folder.json("bake level.gltf -o level.navmesh");
    assert_eq!(report["triangles"], 4);
    assert_near(&report["walkable_area"], 15.0 * 3.0, 1e-3);
    let path = &folder.json("path level.navmesh --from 101,6,-59 --to 103,6,-45")["paths"][0];
    assert_eq!(path["status"], "complete");
    assert_point(&path["points"][0], vec3(101.0, 5.0, -59.0));
    assert_point(&path["points"][1], vec3(103.0, 5.0, -45.0));
}

#[test]
fn a_map_keeps_every_open_cell_at_any_scale() {
    let folder = Folder::new();
    folder.write("cells.map", map(&["....@@@", ".@T.@.@", "G..S@@@"]));
    for scale in [0.1, 1.0, 16.0] {
        let report = folder.json(&format!("bake cells.map -o out --radius 0 --scale {scale}"));
        assert_near(&report["walkable_area"], 11.0 * scale * scale, 1e-5 * scale * scale);
        assert_eq!(report["triangles"], 0);
    }
}

#[test]
fn ranges_baked_by_separate_processes_merge_into_the_bytes_of_one_bake() {
    let folder = Folder::new();
    folder.write("town.obj", obj(&demo::town().0));
    folder.write("cells.map", map(&["..@.......@........."; 20]));
    for level in ["town.obj", "town.obj --tile-size 50", "cells.map --tile-size 8"] {
        let whole = folder.json(&format!("bake {level} -o whole --threads 1"));
        let ranges = [("west", "-99,-99,0,99"), ("east", "1,-99,99,99"), ("empty", "200,0,200,0")];
        let processes = ranges.map(|(part, range)| {
            let mut command = folder.command(&format!("bake {level} -o {part} --tiles {range}"));
            command.stdout(std::process::Stdio::null()).spawn().unwrap()
        });
        for mut process in processes {
            assert!(process.wait().unwrap().success());
        }
        assert!(["west", "east"].iter().all(|part| folder.read(part) != folder.read("whole")));
        let merged = folder.json("merge east empty west -o west");
        assert!(folder.read("west") == folder.read("whole"), "{level}");
        assert_eq!(merged["polygons"], whole["polygons"]);
    }
}

#[test]
fn every_reference_level_bakes_to_the_same_bytes_on_any_thread_count() {
    let Some(data) = reference::require("the command line's reference bakes") else { return };
    let folder = Folder::new();
    for level in reference::LEVELS {
        let [one, eight] = [1, 8].map(|threads| {
            let arguments = format!("bake -o out --threads {threads} --scale {}", level.scale);
            let output = folder.command(&arguments).arg(data.join(level.file)).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            folder.read("out")
        });
        assert!(one == eight, "{}", level.name);
    }
}

//! `path`.

use glam::vec3;
use serde_json::json;
use wayfold_levels::{read_lengths, reference};

use crate::support::{Folder, assert_near, assert_point, map, number};

#[test]
fn a_point_agent_turns_on_the_corners_of_a_map() {
    let folder = Folder::new();
    folder.write("room.map", map(&["......", "......", ".@@@..", "......", "......"]));
    folder.json("bake room.map -o room.navmesh --radius 0");
    let report = folder.json("path room.navmesh --from 2,0,0 --to 2,0,5");
    let path = &report["paths"][0];
    assert_eq!(path["points"], json!([[2., 0., 0.], [1., 0., 2.], [1., 0., 3.], [2., 0., 5.]]));
    assert_near(&path["length"], 1.0 + 2.0 * 5_f64.sqrt(), 1e-5);
    assert!(number(&report["query_us_mean"]) > 0.0);
}

#[test]
fn a_radius_above_the_baked_one_takes_only_the_gaps_that_it_fits() {
    let folder = Folder::new();
    let open = "............";
    folder.write("room.map", map(&[open, open, open, "@.@@@@@...@@", open, open, open]));
    folder.json("bake room.map -o room.navmesh --radius 0");
    let path = |radius: f32| {
        let ends = "--from 1.5,0,1.5 --to 1.5,0,5.5";
        folder.json(&format!("path room.navmesh {ends} --radius {radius}"))["paths"][0].clone()
    };
    assert_near(&path(0.45)["length"], 4.0, 1e-3);
    assert!(number(&path(1.0)["length"]) > 14.0 && path(1.0)["status"] == "complete");
    folder.write_pairs("pairs", &[[vec3(1.5, 0.0, 1.5), vec3(1.5, 0.0, 5.5)]]);
    for (options, arrived) in [
        ("--steps 120 --radius 0.45", 1),
        ("--steps 120 --radius 1", 0),
        ("--steps 600 --radius 1", 1),
    ] {
        assert_eq!(
            folder.json(&format!("crowd room.navmesh --pairs pairs {options}"))["arrived"],
            arrived
        );
    }
}

#[test]
fn coordinates_may_be_negative_with_or_without_an_equals_sign() {
    let folder = Folder::with_yard();
    for ends in ["--from -1,2,5 --to -4,-1,9", "--to=-4,-1,9 --from=-1,2,5"] {
        let path = &folder.json(&format!("path yard.navmesh {ends}"))["paths"][0];
        assert_point(&path["points"][0], vec3(-1.0, 0.0, 5.0));
        assert_near(&path["length"], 5.0, 0.01);
    }
}

#[test]
fn each_pair_gets_a_status_and_a_reason_in_order() {
    let folder = Folder::with_yard();
    let (ground, roof, far) = (vec3(0.0, 0.0, 9.0), vec3(0.0, 3.0, 0.0), vec3(99.0, 0.0, 0.0));
    let cases = [
        ([ground, -ground], json!(["complete", null])),
        ([ground, roof], json!(["partial", "unreachable"])),
        ([far, ground], json!(["off_mesh", "start_off_mesh"])),
        ([ground, far], json!(["off_mesh", "goal_off_mesh"])),
    ];
    // Enough for several batches.
    let cases: Vec<_> = cases.iter().cycle().take(2500).collect();
    folder.write_pairs("pairs", &cases.iter().map(|case| case.0).collect::<Vec<_>>());
    let report = folder.json("path yard.navmesh --pairs pairs --threads 1");
    assert_eq!(report["paths"].as_array().unwrap().len(), cases.len());
    for (index, (_, expected)) in cases.into_iter().enumerate() {
        let path = &report["paths"][index];
        assert_eq!(&json!([path["status"], path["reason"]]), expected);
        assert_eq!(path["points"] == json!([]), path["status"] == "off_mesh");
    }
    let (summary, _) = folder.run("path yard.navmesh --pairs pairs", 0);
    assert!(summary.contains("625 complete, 625 partial, 1250 off the mesh"));
}

#[test]
fn a_level_in_place_of_a_navmesh_is_baked_with_a_note() {
    let folder = Folder::with_yard();
    let run = |file| folder.run(&format!("path {file} --from 1,0,9 --to 1,0,-9 --json"), 0);
    let paths = |printed: &str| printed[printed.find("\"paths\"").unwrap()..].to_owned();
    let ((baked, silence), (direct, note)) = (run("yard.navmesh"), run("yard.obj"));
    assert_eq!(paths(&baked), paths(&direct));
    assert_eq!(silence, "");
    assert!(note.contains("default settings"), "{note}");
}

#[test]
fn paths_on_a_reference_map_have_the_known_shortest_lengths() {
    let Some(data) = reference::require("the command line's shortest paths") else { return };
    let folder = Folder::new();
    for name in ["arena.map", "arena.pairs"] {
        folder.write(name, std::fs::read(data.join("grids").join(name)).unwrap());
    }
    folder.json("bake arena.map -o arena.navmesh --radius 0");
    let report = folder.json("path arena.navmesh --pairs arena.pairs");
    for (index, length) in
        read_lengths(data.join("grids/arena.shortest")).unwrap().iter().enumerate()
    {
        assert_near(&report["paths"][index]["length"], *length, 0.005);
    }
}

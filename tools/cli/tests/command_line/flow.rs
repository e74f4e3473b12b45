//! `wayfold flow`, and the siege.

use serde_json::json;

use crate::support::{Folder, assert_near, map, number};

fn with_castle() -> Folder {
    let folder = Folder::new();
    folder.write(
        "castle.map",
        map(&["........", ".@@@@@..", ".@.@@@..", ".@@@@@..", "........", "........"]),
    );
    folder
}

#[test]
fn costs_cut_no_corner_and_are_null_where_blocked_or_cut_off() {
    let report = with_castle().json("flow castle.map --goal 0,0 --sample 7,1 --sample 1,4 --sample 1,1 --sample 2,2 --sample 0,0");
    assert_near(&report["costs"][0], 6.0 + 2_f64.sqrt(), 1e-3);
    assert_eq!(
        report["costs"].as_array().unwrap()[1..],
        [json!(5.0), json!(null), json!(null), json!(0.0)]
    );
    assert!(report["goal"] == json!([0, 0]) && number(&report["build_ms"]) > 0.0);
}

#[test]
fn a_blocked_goal_reports_the_cell_outside_that_was_used() {
    let folder = with_castle();
    let report =
        folder.json("flow castle.map --goal 3,2 --sample 0,0 --sample 2,2 --image field.png");
    assert_eq!((&report["goal"], &report["costs"]), (&json!([3, 0]), &json!([3.0, 0.0])));
    assert!(folder.read("field.png").starts_with(b"\x89PNG"));
}

#[test]
fn cells_outside_the_map_and_maps_with_no_open_cell_are_refused() {
    let folder = with_castle();
    folder.write("solid.map", map(&["@@", "@@"]));
    for (arguments, code, words) in [
        ("castle.map --goal 8,0", 1, "--goal 8,0 is outside the map, which is 8 by 6"),
        ("castle.map --goal 0,0 --sample -1,2", 1, "--sample -1,2 is outside"),
        ("castle.map --goal 1.5,2", 2, "not a whole number"),
        ("solid.map --goal 0,0", 1, "no open cell"),
    ] {
        let (_, error) = folder.run(&format!("flow {arguments}"), code);
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn every_army_of_the_siege_reaches_the_castle_on_any_number_of_threads() {
    let [alone, shared] =
        [1, 3].map(|threads| Folder::new().json(&format!("demo siege --threads {threads}")));
    // Three builds, each repaired for six towers; the first two also for the later barracks.
    assert!(alone["arrived"] == 450 && alone["field_updates"] == 3 + 3 * 6 + 2, "{alone}");
    assert_eq!(alone["state_hash"], shared["state_hash"]);
}

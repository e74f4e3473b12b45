//! `wayfold brain`, and the stealth scene.

use serde_json::{Value, json};

use crate::support::Folder;

const GUARD: &str = include_str!("../../../../examples/brains/guard.json");

#[test]
fn a_sound_file_gets_its_keys_actions_and_tree() {
    let folder = Folder::new();
    folder
        .write("guard.json", format!("\u{feff}{}", GUARD.lines().collect::<Vec<_>>().join("\r\n")));
    let report = &folder.json("brain guard.json --tree")["brains"][0];
    assert_eq!((&report["nodes"], &report["actions"]), (&json!(8), &json!(["strike"])));
    assert_eq!(report["keys"][0], json!({ "name": "route", "type": "route" }));
    assert_eq!(
        report["tree"][3],
        json!({ "name": "strike", "kind": "action", "parent": 1, "line": 14 })
    );
    let (printed, _) = folder.run("brain guard.json --tree", 0);
    assert!(printed.starts_with("guard.json is sound: 8 nodes\n"), "{printed}");
    assert!(printed.contains("\n    14      action strike\n"), "{printed}");
}

#[test]
fn every_faulty_file_is_named_with_the_place_and_the_cause() {
    let folder = Folder::new();
    folder.write("good.json", GUARD);
    folder.write("bad.json", GUARD.replace("\"linger\"", "\"lingre\""));
    let (printed, errors) = folder.run("brain bad.json good.json missing.json", 1);
    let errors: Vec<&str> = errors.lines().collect();
    assert_eq!((printed.as_str(), errors.len()), ("", 2));
    assert_eq!(
        errors[0],
        "error: bad.json: line 21, column 63: unknown key \"lingre\"; did you mean \"linger\"? \
         (at root.selector[1].sequence[0])"
    );
    assert!(errors[1].starts_with("error: cannot read missing.json"));
    folder.run("brain", 2);
    folder.run("brain good.json bad.json --image brain.png", 2);
}

#[test]
fn a_picture_has_a_row_for_each_leaf_and_never_replaces_the_file() {
    let folder = Folder::new();
    let size_of = |leaves: usize| {
        let root = json!({ "sequence": vec![json!({ "wait": 1, "name": "é世" }); leaves] });
        folder.write("brain.json", json!({ "root": root }).to_string());
        folder.run("brain brain.json --image brain.png", 0);
        let picture = tiny_skia::Pixmap::decode_png(&folder.read("brain.png")).unwrap();
        assert!(picture.pixels().iter().any(|pixel| pixel.red() < 80), "it has dark text");
        [picture.width(), picture.height()]
    };
    let [one, two, five] = [1, 2, 5].map(size_of);
    assert_eq!((five[0], five[1] - one[1]), (one[0], 4 * (two[1] - one[1])));
    folder.run("brain brain.json --image brain.json", 2);
}

#[test]
fn it_prints_the_published_schema() {
    let published: Value = include_str!("../../../../docs/brain.schema.json").parse().unwrap();
    assert!(Folder::new().run("brain --schema", 0).0.parse::<Value>().unwrap() == published);
}

#[test]
fn guards_patrol_chase_search_and_give_up_on_any_number_of_threads() {
    let folder = Folder::new();
    let report = folder.json("demo stealth --threads 1");
    assert_eq!(report, folder.json("demo stealth --threads 3"));
    let story = |guard: usize| -> Vec<&str> {
        let turns = report["guards"][guard].as_array().unwrap();
        turns.iter().map(|turn| turn["activity"].as_str().unwrap()).collect()
    };
    assert_eq!(story(0), ["patrol", "attack", "search", "patrol"]);
    assert!((1..3).all(|guard| story(guard).last() == Some(&"patrol")));
    assert_eq!(report["escaped"], true);
    assert!(folder.read("wayfold-demo.png").starts_with(b"\x89PNG"));
}

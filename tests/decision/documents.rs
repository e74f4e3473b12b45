//! Editing a brain file without disturbing the rest of its text.

use serde_json::{Value, json};
use wayfold::Random;
use wayfold::decision::{Definition, Document};

use crate::support::{below, in_repository};

const COMMENTED: &str = r#"// The gate.
{
  "root": {
    "selector": [
      // First things first.
      { "action": "shoot", "if": "target.visible" }, // Loud.
      {
        "sequence": [{ "wait": 1 }, /* Then: */ { "wait": 2 }]
      },
      { "wait": 3 } // Idle.
    ]
  }
}
"#;

fn open(text: &str) -> Document {
    Document::from_bytes(text.as_bytes()).unwrap()
}

fn data(document: &Document) -> Value {
    document.to_strict_json().unwrap().parse().unwrap()
}

fn examples() -> Vec<String> {
    let files = std::fs::read_dir(in_repository("examples/brains")).unwrap();
    let mut texts: Vec<String> =
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    texts.sort();
    texts
}

#[test]
fn opening_and_saving_changes_no_byte_in_any_encoding_even_of_a_broken_file() {
    for text in examples().iter().map(String::as_str).chain([COMMENTED, "{ \"root\": [é", ""]) {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes().to_vec(), marked.into_bytes(), little, big] {
            assert_eq!(Document::from_bytes(&bytes).unwrap().to_bytes(), bytes);
        }
    }
    assert!(Document::from_bytes(b"{\xff}").unwrap_err().to_string().contains("UTF-8"));
}

#[test]
fn an_edit_touches_only_its_own_lines_and_comments_follow_their_node() {
    let edited = |edit: fn(&mut Document)| {
        let [mut unix, mut windows] = [COMMENTED, &COMMENTED.replace('\n', "\r\n")].map(open);
        edit(&mut unix);
        edit(&mut windows);
        assert_eq!(windows.text(), unix.text().replace('\n', "\r\n"));
        unix.text().to_owned()
    };
    assert_eq!(
        edited(|own| own.set("/root/selector/2/wait", "4").unwrap()),
        COMMENTED.replace('3', "4")
    );
    assert_eq!(
        edited(|own| own.set("/root/reactive", "true").unwrap()),
        COMMENTED.replace("    \"selector", "    \"reactive\": true,\n    \"selector")
    );
    assert_eq!(
        edited(|own| own.rename("/root/selector/0/if", "while").unwrap()),
        COMMENTED.replace("\"if\"", "\"while\"")
    );
    let first = "      // First things first.\n      { \"action\": \"shoot\", \"if\": \"target.visible\" }, // Loud.\n";
    assert_eq!(edited(|own| own.remove("/root/selector/0").unwrap()), COMMENTED.replace(first, ""));
    assert_eq!(
        edited(|own| assert_eq!(
            own.relocate("/root/selector/0", "/root/selector/2").unwrap(),
            "/root/selector/1"
        )),
        COMMENTED
            .replace(first, "")
            .replace("      { \"wait\": 3", &format!("{first}      {{ \"wait\": 3"))
    );
}

#[test]
fn a_file_that_is_built_from_nothing_is_laid_out_as_people_write_it() {
    let mut document = open("{}\n");
    document.set("/root", r#"{ "selector": [] }"#).unwrap();
    document.insert("/root/selector/-", r#"{ "wait": 1 }"#).unwrap();
    document.insert("/root/selector/0", r#"{ "action": "eat" }"#).unwrap();
    document.set("/root/selector/0/if", "\"hungry\"").unwrap();
    document.set("/blackboard/hungry", "true").unwrap();
    let expected = r#"{
  "root": {
    "selector": [
      { "action": "eat", "if": "hungry" },
      { "wait": 1 }
    ]
  },
  "blackboard": { "hungry": true }
}
"#;
    assert_eq!(document.text(), expected);
    assert!(Definition::from_json(document.to_bytes()).is_ok());
}

fn pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        pointers(inner, format!("{pointer}/{}", key.replace('/', "~1")), all);
    }
    for (index, inner) in value.as_array().into_iter().flatten().enumerate() {
        pointers(inner, format!("{pointer}/{index}"), all);
    }
    all.push(pointer);
}

#[test]
fn random_edits_do_what_they_do_to_parsed_json_and_moves_lose_no_comment() {
    let crammed = "{\"a\":[1,// one\n2/*two*/,3,// three\n],\"b\":{/* none */},\"c\":[// empty\n],\n\t\"d\":[4 // four\n,5]}";
    let fragments = ["7.5", "[]", "{ \"k\": [1.5] }", "// above\n[\n  0.5 // inside\n] // beside"];
    for (seed, text) in (0..).zip([COMMENTED, crammed, &examples()[0]].repeat(20)) {
        let (mut document, random) = (open(text), &mut Random::new(seed));
        for round in 0..30 {
            let (mut expected, mut all, before) = (data(&document), Vec::new(), document.clone());
            pointers(&expected, String::new(), &mut all);
            let (pointer, fragment) = (&all[below(all.len(), random)], fragments[below(4, random)]);
            let (value, (parent, key)) =
                (data(&open(fragment)), pointer.rsplit_once('/').unwrap_or_default());
            let is_item = expected.pointer(parent).unwrap().is_array();
            let is_move = is_item && round % 4 == 0;
            let result = match (expected.pointer_mut(pointer).unwrap(), round % 4) {
                _ if is_move => {
                    let items = expected.pointer_mut(parent).unwrap().as_array_mut().unwrap();
                    items[..=key.parse().unwrap()].rotate_right(1);
                    document.relocate(pointer, &format!("{parent}/0")).map(drop)
                }
                (Value::Array(items), 0..=2) => {
                    let index = below(items.len() + 1, random);
                    items.insert(index, value);
                    document.insert(&format!("{pointer}/{index}"), fragment).map(drop)
                }
                (Value::Object(members), _) if round % 4 < 3 || pointer.is_empty() => {
                    members.insert(format!("n/{round}"), value);
                    document.set(&format!("{pointer}/n~1{round}"), fragment)
                }
                (old, 0..=1) => {
                    *old = value;
                    document.set(pointer, fragment)
                }
                _ => {
                    match expected.pointer_mut(parent).unwrap() {
                        Value::Array(items) => drop(items.remove(key.parse().unwrap())),
                        other => {
                            drop(other.as_object_mut().unwrap().remove(&key.replace("~1", "/")))
                        }
                    }
                    document.remove(pointer)
                }
            };
            let context = format!(
                "round {round} at {pointer} in\n{}\ngave\n{}",
                before.text(),
                document.text()
            );
            assert_eq!((result, data(&document)), (Ok(()), expected), "{context}");
            let comments = |own: &Document| {
                own.text().matches("//").count() + own.text().matches("/*").count()
            };
            assert!(!is_move || comments(&document) == comments(&before), "{context}");
        }
    }
}

#[test]
fn an_edit_that_is_refused_changes_nothing() {
    let mut document = open(COMMENTED);
    assert!(document.set("/root/selector/0/if", "target").is_err());
    assert!(document.insert("/root/selector/9", "{}").is_err());
    assert!(document.rename("/root/selector/0/if", "action").is_err());
    assert!(document.relocate("/root/selector/1", "/root/selector/1/sequence/0").is_err());
    assert!(document.relocate("/root/selector/1", "/root/selector/0/if/0").is_err());
    assert!(document.remove("/nodes").is_err());
    assert_eq!(document.text(), COMMENTED);
    assert!(open("{ \"root\": ").set("/note", "1").is_err());
}

#[test]
fn each_faulty_node_has_its_own_diagnostic() {
    let text = json!({
        "nodes": { "spare": { "check": "nope" } },
        "root": { "machine": [
            { "name": "first", "wait": -1 },
            { "sequence": [{ "wait": 1, "jiter": 0 }, { "sequence": [] }], "go": [{ "to": "first" }] },
        ] },
    });
    let found = open(&format!("{text:#}")).diagnostics();
    let pointers: Vec<&str> = found.iter().map(|own| &*own.pointer).collect();
    let inner = "/root/machine/1/sequence";
    assert_eq!(
        pointers,
        [
            "/nodes/spare/check",
            "/root/machine/0/wait",
            &format!("{inner}/0/jiter"),
            &format!("{inner}/1/sequence")
        ]
    );
    assert_eq!(found[2].message, "unknown key \"jiter\"; did you mean \"jitter\"?");
    let broken = &open("{\n  \"root\" 1 }").diagnostics()[0];
    assert_eq!((broken.line, broken.column, &*broken.pointer), (2, 10, ""));
    assert!(examples().iter().all(|text| open(text).diagnostics().is_empty()));
}

#[test]
fn curves_are_found_in_a_formula_with_their_arguments() {
    let formula = "ramp(min(a, 5), 10, low) * curve(a, 0, 1, 4, 3)";
    let curves = open(r#"{ "blackboard": { "a": 0, "low": 2 } }"#).curves(formula);
    let arguments: Vec<&str> =
        curves[0].arguments.iter().map(|own| &formula[own.clone()]).collect();
    assert_eq!((curves.len(), arguments), (2, vec!["min(a, 5)", "10", "low"]));
    assert!(
        curves[0]
            .points
            .iter()
            .all(|own| (own.y - ((10.0 - own.x) / 8.0).clamp(0.0, 1.0)).abs() < 1e-6)
    );
    let handles: Vec<_> =
        curves[1].handles.iter().map(|own| (own.point.to_array(), own.argument)).collect();
    assert_eq!(handles, [([0.0, 1.0], 1), ([4.0, 3.0], 3)]);
}

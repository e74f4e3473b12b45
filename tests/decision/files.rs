//! Brain files as people write them, right and wrong.

use std::fs;

use wayfold::decision::{Brain, Builder, Definition, Node};
use wayfold::{ErrorKind, Random};

use crate::support::{Play, below, file, in_repository};

fn example_text(name: &str) -> String {
    fs::read_to_string(in_repository(&format!("examples/brains/{name}.json"))).unwrap()
}

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> String {
    Definition::from_json(text).unwrap_err().to_string()
}

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let text = example_text("villager");
    let wide = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    };
    let saved: [Vec<u8>; 8] = [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").replace("  ", "\t").into(),
        text.replace('\n', " // why\r\n").replace(": ", ": /* \" */").into(),
        text.replace(" }", ", }").into(),
        // Sorted keys, on one line.
        text.parse::<serde_json::Value>().unwrap().to_string().into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ];
    let outcome = |bytes: &[u8]| {
        let mut play = Play::of(Brain::new(&Definition::from_json(bytes).unwrap(), 0));
        (play.set("hunger", 90.0).tick(), play.brain.describe(), play.brain.save())
    };
    for (index, bytes) in saved.iter().enumerate() {
        assert_eq!(outcome(bytes), outcome(text.as_bytes()), "form {index}");
    }
}

#[test]
fn an_error_gives_the_line_the_column_the_cause_and_the_path() {
    let text = "{\n  \"root\": {\n    \"selector\": [\n      { \"name\": \"é\", \"wiat\": 2 }\n    ]\n  }\n}";
    let expected =
        r#"line 4, column 22: unknown node "wiat"; did you mean "wait"? (at root.selector[0])"#;
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(refusal(format!("\u{feff}{}", text.replace('\n', ending))), expected);
    }
    let built = Builder::new(Node::sequence([Node::wait(1), Node::wait(-2)])).build().unwrap_err();
    assert_eq!(
        built.to_string(),
        r#""wait" is -2; it must not be negative (at root.sequence[1].wait)"#
    );
}

#[test]
fn each_mistake_in_a_node_is_named() {
    for (root, words) in [
        (r#"{"dance": 1}"#, r#"unknown node "dance"; expected one of: sequence, selector"#),
        (r#"{"moveTo": "here"}"#, r#"did you mean "move_to"?"#),
        (r#"{"wait": 1, "coolDown": 2}"#, r#"unknown key "coolDown"; did you mean "cooldown"?"#),
        (r#"{"wait": 1, "check": true}"#, r#"this has "check" and "wait""#),
        (r#"{"name": "x"}"#, "this node has no kind"),
        (r#"{"wait": 1, "wait": 2}"#, r#"the key "wait" is given twice"#),
        (r#"{"wait": true}"#, "expected a number, but found true (at root.wait)"),
        (r#"{"wait": null}"#, "expected a number, but found null"),
        (r#"{"wait": 1e30}"#, "expected a number from"),
        (r#"{"wait": "here"}"#, r#"expected a number, but "here" is a point"#),
        (r#"{"wait": 1, "invert": "yes"}"#, r#"expected true or false, but found the text "yes""#),
        (r#"{"wait": 1, "score": 1}"#, r#""score" is for a choice"#),
        (r#"{"sequence": {"wait": 1}}"#, "expected a list"),
        (r#"{"sequence": []}"#, "at least one node"),
        (r#"{"sequence": ["wait"]}"#, "expected a node"),
        (r#"{"move_to": [1, 2]}"#, "expected a point as [x, y, z]"),
        (r#"{"check": "amo > 0"}"#, r#"no key "amo"; did you mean "ammo"?"#),
        (r#"{"check": "target.visble"}"#, r#"did you mean "target.visible"?"#),
        (r#"{"check": "mana > 0"}"#, r#"declare it under "blackboard""#),
        (r#"{"check": "ammo = 0"}"#, r#"write "==""#),
        (r#"{"check": "ammo > 0 && true"}"#, r#"write "and""#),
        (r#"{"check": "ammo and true"}"#, r#""and" cannot take a number and a bool"#),
        (r#"{"check": "(ammo > 0"}"#, "the formula ends"),
        (r#"{"wait": "rmap(ammo, 0, 1)"}"#, r#"did you mean "ramp"?"#),
        (r#"{"wait": "ramp(ammo, 0)"}"#, "ramp() takes three numbers"),
        (r#"{"wait": "curve(ammo, 2, 0, 1, 1)"}"#, "rising inputs"),
        (r#"{"wait": "1,5"}"#, "decimals take a point"),
        (r#"{"set": {"ammo": true}}"#, "expected a number, but found true (at root.set.ammo)"),
        (r#"{"set": {"way": 1}}"#, "only the game can set a route"),
        (r#"{"chase": "target.id"}"#, "chase target.position"),
        (r#"{"patrol": "here"}"#, r#"expected a route, but "here" is a point"#),
        (r#"{"patrol": "way", "order": "randon"}"#, r#"did you mean "random"?"#),
        (r#"{"patrol": "way", "order": "random", "avoid_last": 2}"#, "avoid_last is 2"),
        (r#"{"use": "nothing"}"#, r#"unknown named node "nothing""#),
        (r#"{"utility": [{"wait": 1}]}"#, r#"needs "score""#),
        (r#"{"machine": [{"action": "idle", "go": [{"to": "idel"}]}]}"#, r#"did you mean "idle"?"#),
        (
            r#"{"machine": [{"wait": 1, "go": [{"to": "wait"}]}, {"wait": 2}]}"#,
            "more than one state",
        ),
        (r#"{"goap": [{"wait": 1, "effects": {"ammo": 1}}]}"#, r#"needs "goal""#),
        (r#"{"goap": [{"wait": 1}], "goal": true}"#, "no plan would take this step"),
        (r#"{"htn": [{"name": "a", "method": []}]}"#, r#"did you mean "methods"?"#),
        (r#"{"htn": [{"methods": [{"tasks": ["b"]}]}]}"#, r#"unknown task "b""#),
        (r#"{"htn": [{"wait": 1}], "budget": 1.5}"#, "a whole number from 1 to 100000"),
    ] {
        let message =
            refusal(file(r#""ammo": 3, "here": "point", "way": [[0,0,0], [1,0,0]]"#, root));
        assert!(
            message.starts_with("line 1, column ") && message.contains(words),
            "{root}: {message}"
        );
    }
}

#[test]
fn each_mistake_in_a_file_is_named() {
    for (text, words) in [
        (&b""[..], "expected a value, but the file ends"),
        (b"{}", r#"needs "root""#),
        (b"[]", "expected an object"),
        (br#"{"Root": {}}"#, r#"did you mean "root"?"#),
        (br#"{"version": 2, "novelty": 1}"#, "use a newer Wayfold"),
        (br#"{"root": {"wait": 1} "note": ""}"#, "column 22: expected ',' or '}'"),
        (br#"{"root": {"wait": 1}} }"#, "expected the end of the file"),
        (br#"{"root": {"wait": True}}"#, "is not true, false or a JSON number"),
        (b"{'root': 1}", "straight double quotes"),
        (b"{\"root\n\": 1}", "no closing quote"),
        (b"{\n\"note\": \"caf\xe9\"}", "line 2, column 13: this is not UTF-8"),
        (br#"{"root": {"wait": 1}, "blackboard": {"a": "nubmer"}}"#, r#"did you mean "number"?"#),
        (br#"{"root": {"wait": 1}, "blackboard": {"a": "3"}}"#, "without quotes"),
(br#"{"root": {"wait": 1}, "blackboard": {"a b": 1}}"#, "cannot be a key"),
        (br#"{"root": {"wait": 1}, "blackboard": {"self.x": 1}}"#, "are built in"),
        (br#"{"root": {"wait": 1}, "nodes": {"spare": {"wiat": 1}}}"#, "(at nodes.spare)"),
        (
            br#"{"root": {"use": "a"}, "nodes": {"a": {"sequence": [{"use": "b"}]}, "b": {"use": "a"}}}"#,
            r#"a cycle: "a" uses "b" uses "a" (at nodes.b.use)"#,
        ),
    ] {
        let message = refusal(text);
        assert!(message.starts_with("line ") && message.contains(words), "{message}");
    }
}

#[test]
fn limits_are_exact_and_fit_a_small_stack() {
    let nested = |depth: usize| {
        let inner =
            r#""repeat": 2, "goal": "a > 0", "time_limit": 9, "goap": [{"effects": {"a": 1}, "#;
        let formula = format!("{}a{}", "abs(".repeat(16), ")".repeat(16)) + &" + a".repeat(100);
        let leaf = format!(r#""action": "deep", "number": "{formula}""#);
        file(
            r#""a": 0"#,
            &format!("{{{}{leaf}{}}}", inner.repeat(depth - 1), "}]".repeat(depth - 1)),
        )
    };
    let deepest = nested(64);
    let run = move || Play::of(Brain::new(&Definition::from_json(deepest).unwrap(), 0)).tick();
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap();
    assert_eq!(thread.join().unwrap(), "+deep");

    let wide = |count: usize| {
        file("", &format!(r#"{{"sequence": [{}]}}"#, r#"{"wait": 1},"#.repeat(count - 1)))
    };
    assert_eq!(Definition::from_json(wide(4096)).unwrap().nodes().len(), 4096);
    let doubling = (0..30).map(|level| {
        format!(r#""n{level}": {{"sequence": [{{"use": "n{0}"}}, {{"use": "n{0}"}}]}},"#, level + 1)
    });
    let doubling = format!(
        r#"{{"root": {{"use": "n0"}}, "nodes": {{{} "n30": {{"wait": 1}}}}}}"#,
        doubling.collect::<String>()
    );
    for (text, words) in [
        (nested(65), "nested 64 deep"),
        (nested(5000), "nested 64 deep"),
        ("[".repeat(1_000_000), "nested 64 deep"),
        (wide(4097), "4096 nodes"),
        (doubling, "4096 nodes"),
        (" ".repeat(5 << 20), "4194304 bytes"),
    ] {
        let error = Definition::from_json(text).unwrap_err();
        assert!(
            error.kind() == ErrorKind::LimitExceeded && error.to_string().contains(words),
            "{error}"
        );
    }
    for formula in ["(".repeat(100), "-".repeat(100_000), "1+".repeat(100_000)] {
        assert!(refusal(file("", &format!(r#"{{"wait": "{formula}1"}}"#))).contains(" may "));
    }
}

#[test]
fn a_damaged_file_is_refused_or_runs() {
    let (random, mut loaded) = (&mut Random::new(1), 0);
    for name in ["guard", "intruder", "soldier", "villager"] {
        let text = example_text(name).into_bytes();
        for _ in 0..1000 {
            let (mut damaged, [from, to]) =
                (text.clone(), [(); 2].map(|()| below(text.len() - 12, random)));
            damaged
                .splice(to..to + below(12, random), text[from..from + below(12, random)].to_vec());
            match Definition::from_json(damaged) {
                Ok(definition) => {
                    Play::of(Brain::new(&definition, 0)).after(1.0);
                    loaded += 1;
                }
                Err(error) => assert!(error.to_string().starts_with("line "), "{error}"),
            }
        }
    }
    assert!((100..3900).contains(&loaded), "{loaded}");
}

#[test]
fn the_published_schema_is_the_readers_grammar() {
    let (path, schema) = (in_repository("docs/brain.schema.json"), Definition::json_schema());
    if std::env::var_os("WAYFOLD_UPDATE_SCHEMA").is_some() {
        fs::write(&path, &schema).unwrap();
    }
    let is_current = fs::read_to_string(path).is_ok_and(|text| text.replace('\r', "") == schema);
    assert!(is_current, "docs/brain.schema.json is stale; run this with WAYFOLD_UPDATE_SCHEMA=1");
}

#[test]
fn the_manual_names_every_key_and_its_examples_load() {
    let manual = fs::read_to_string(in_repository("docs/brain-format.md")).unwrap();
    let mut values = vec![Definition::json_schema().parse::<serde_json::Value>().unwrap()];
    let mut names: Vec<String> = Play::new("", r#"{"wait": 1}"#)
        .brain
        .definition()
        .keys()
        .map(|key| key.name.into())
        .collect();
    while let Some(value) = values.pop() {
        names.extend(
            value["properties"].as_object().into_iter().flat_map(|own| own.keys().cloned()),
        );
        values.extend(value.as_object().into_iter().flat_map(|own| own.values().cloned()));
        values.extend(value.as_array().into_iter().flatten().cloned());
    }
    names.retain(|name| !manual.contains(&format!("`{name}`")));
    assert!(names.is_empty(), "the manual lacks {names:?}");

    let pages = manual + &fs::read_to_string(in_repository("docs/brains.md")).unwrap();
    let examples = pages.split("```json").skip(1).filter_map(|rest| rest.split("```").next());
    let loaded: Vec<_> = examples.map(|text| Definition::from_json(text).unwrap()).collect();
    assert!(loaded.len() >= 5);
}

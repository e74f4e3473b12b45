//! Texts and lists on the blackboard.

use wayfold::Random;
use wayfold::decision::{Brain, Definition, Status, Value};

use crate::support::{Play, at, below, definition, file};

const KEYS: &str = r#""mood": "'calm'", "said": "text", "n": 0, "yes": false,
    "bag": {"list": "text", "items": ["key", "'épée'"]},
    "few": {"list": "number", "capacity": 3}, "spots": {"list": "point", "items": [[1, 2, 3]]}"#;

#[test]
fn formulas_compare_choose_and_look_into_them() {
    for condition in [
        "mood == 'calm' and mood != 'calm ' and said == ''",
        "if(yes, 'a, (b)', mood) == mood",
        "count(bag) == 2 and contains(bag, 'épée') and not contains(bag, mood)",
        "item(bag, 0) == 'key' and item(bag, 2) == '' and item(bag, -1) == ''",
        "item(spots, 0) == point(1, 2, 3) and not contains(few, 0) and item(few, 0) == 0",
    ] {
        let mut play = Play::new(KEYS, &format!(r#"{{"check": "{condition}"}}"#));
        play.tick();
        assert_eq!(play.status, Some(Status::Success), "{condition}");
    }
}

#[test]
fn a_list_follows_a_vector_and_a_set_that_would_overflow_changes_nothing() {
    let root = r#"{"selector": [{"if": "yes", "set": {"few": "remove(few, n)"}},
        {"set": {"few": "append(few, n)", "said": "'added'"}}]}"#;
    let (mut play, mut expected, random) = (Play::new(KEYS, root), Vec::new(), &mut Random::new(1));
    for _ in 0..500 {
        let (number, removes) = (Value::Number(below(3, random) as f32), below(2, random) == 0);
        play.brain.set_text("said", "").unwrap();
        play.set("n", number).set("yes", removes).tick();
        let adds = !removes && expected.len() < 3;
        if let Some(index) = expected.iter().position(|&own| own == number && removes) {
            expected.remove(index);
        }
        expected.extend(adds.then_some(number));
        assert_eq!(play.brain.list("few").unwrap(), expected);
        assert_eq!(
            (play.status, play.brain.text("said").unwrap() == "added"),
            (Some((adds || removes).into()), adds)
        );
    }
}

#[test]
fn a_planner_plans_with_them() {
    let mut play = Play::new(
        KEYS,
        r#"{"goal": "mood == 'rich' and count(bag) == 0", "goap": [
            {"action": "sell", "needs": "contains(bag, 'gem')", "effects": {"mood": "'rich'", "bag": []}},
            {"action": "dig", "needs": "contains(bag, 'key')", "effects": {"bag": "append(bag, 'gem')"}}]}"#,
    );
    assert_eq!((play.tick(), play.plan()), ("+dig".into(), vec!["dig".into(), "sell".into()]));
    play.finish("dig", true).tick();
    assert_eq!(play.brain.text_list("bag").unwrap(), ["key", "épée", "gem"]);
}

#[test]
fn they_are_saved_and_what_does_not_fit_is_refused() {
    let own = definition(KEYS, r#"{"wait": 1}"#);
    let (mut brain, longest) = (Brain::new(&own, 0), "é".repeat(31) + "x");
    brain.set_text("mood", &longest).unwrap();
    brain.set_text_list("bag", &["", "rope"]).unwrap();
    brain.set_list("spots", &[at(4.0, 5.0).into()]).unwrap();
    for (result, words) in [
        (brain.set_text("mood", &format!("{longest}x")), "has 64 bytes"),
        (brain.set_text("n", "one"), "is a number, not a text"),
        (brain.set_list("few", &[1.0.into(); 4]), "raise its \"capacity\""),
        (brain.set_list("spots", &[at(0.0, 0.0).into(), true.into()]), "spots[1] is a bool"),
        (brain.set_list("few", &[f32::NAN.into()]), "few[0]"),
        (brain.set_list("bag", &[]), "list of texts"),
        (brain.get("bag").map(drop), "is a list"),
    ] {
        assert!(result.as_ref().unwrap_err().to_string().contains(words), "{result:?}");
    }
    let restored = Brain::restore(&own, &brain.save()).unwrap();
    assert_eq!(restored.text("mood").unwrap(), longest);
    assert_eq!(restored.text_list("bag").unwrap(), ["", "rope"]);
    assert_eq!(restored.list("spots").unwrap(), [at(4.0, 5.0).into()]);
}

#[test]
fn a_file_that_misuses_them_is_told_how() {
    for (root, words) in [
        (r#"{"set": {"mood": "angry"}}"#, "single quotes"),
        (r#"{"check": "mood == 'calm"}"#, "no closing '"),
        (r#"{"check": "contains(bag, 1)"}"#, "contains() takes"),
        (r#"{"check": "count(append(few, 1)) > 0"}"#, "a key that is a list"),
        (r#"{"check": "bag == bag"}"#, "cannot take a list"),
        (r#"{"set": {"few": "bag"}}"#, "other items"),
        (r#"{"set": {"few": [1, 2, 3, 4]}}"#, "room for 3"),
    ] {
        let error = Definition::from_json(file(KEYS, root)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_version_1_file_may_have_keys_that_are_named_as_their_functions_are() {
    let keys = r#""count": 1, "item": 2, "append": 3, "remove": 4, "contains": 5, "text": 0"#;
    let root = r#"{"set": {"text": "count + item + append + remove + contains"}}"#;
    let mut play = Play::new(keys, root);
    play.tick();
    assert_eq!(play.number("text"), 15.0);
}

//! State machines and utility, and how all five kinds nest.

use wayfold::decision::Brain;
use wayfold::decision::Status::{Failure, Running, Success};

use crate::support::{Play, example};

#[test]
fn a_state_is_left_by_its_guard_only_after_its_dwell() {
    let root = r#"{"machine": [
        {"action": "idle", "go": [{"to": "alert", "if": "alarm"}]},
        {"action": "alert", "dwell": 2, "go": [{"to": "idle", "if": "not alarm"}]}]}"#;
    let mut play = Play::new(r#""alarm": false"#, root);
    assert_eq!([play.tick(), play.set("alarm", true).tick()], ["+idle", "-idle +alert"]);
    assert_eq!((play.brain.state(0), play.brain.active_path()), (Some(2), "alert".into()));
    assert_eq!([play.set("alarm", false).after(1.9), play.after(0.1)], ["", "-alert +idle"]);
    assert_eq!(Play::new(r#""alarm": true"#, root).tick(), "+alert", "it never starts to idle");
}

#[test]
fn a_state_that_ends_takes_the_way_for_its_result_or_waits_for_one() {
    let root = r#"{"machine": [
        {"action": "try", "go": [{"to": "cheer", "on": "success"}, {"to": "try", "if": "brave"}]},
        {"action": "cheer"}]}"#;
    let mut play = Play::new(r#""brave": false"#, root);
    assert_eq!([play.tick(), play.finish("try", false).tick(), play.tick()], ["+try", "", ""]);
    assert_eq!((play.status, play.brain.active_path()), (Some(Running), "try".into()));
    assert_eq!(play.set("brave", true).tick(), "+try");
    assert_eq!(play.set("brave", false).finish("try", true).tick(), "+cheer");
    play.finish("cheer", false).tick();
    assert_eq!(play.status, Some(Failure), "a state with no way out ends the machine");
}

#[test]
fn leaving_an_outer_state_leaves_the_machine_inside_it() {
    let root = r#"{"from_any": [{"to": "die", "if": "dead"}, {"to": "hide", "if": "hurt"}], "machine": [
        {"name": "alive", "machine": [{"action": "a", "go": [{"to": "b"}]}, {"action": "b"}]},
        {"action": "hide"}, {"action": "die"}]}"#;
    let mut play = Play::new(r#""dead": false, "hurt": false"#, root);
    assert_eq!([play.tick(), play.finish("a", true).tick()], ["+a", "+b"]);
    assert_eq!(play.brain.active_path(), "alive > b");
    assert_eq!(play.set("dead", true).set("hurt", true).tick(), "-b +die");
    assert_eq!([play.tick(), play.tick()], ["", ""], "two open ways do not flicker");
}

#[test]
fn states_that_lead_to_each_other_cannot_hang_a_tick() {
    let root = r#"{"machine": [{"action": "ok_a", "go": [{"to": "ok_b"}]}, {"action": "ok_b", "go": [{"to": "ok_a"}]}]}"#;
    let mut play = Play::new("", root);
    assert_eq!([play.tick(), play.tick(), play.tick()], ["+ok_a", "+ok_b", "+ok_a"]);
}

const NEEDS: &str = r#""hunger": 0.5, "thirst": 0.4"#;

#[test]
fn inertia_keeps_a_choice_until_another_is_clearly_better() {
    let root = r#"{"inertia": 0.2, "utility": [{"action": "eat", "score": "hunger"}, {"action": "drink", "score": "thirst"}]}"#;
    let mut play = Play::new(NEEDS, root);
    assert_eq!(play.tick(), "+eat");
    assert!(
        [0.6, 0.4, 0.69, 0.3]
            .into_iter()
            .all(|level: f32| play.set("thirst", level).tick().is_empty())
    );
    assert_eq!(play.set("thirst", 0.75).tick(), "-eat +drink");
    assert_eq!([0, 1, 2].map(|node| play.brain.score(node)), [None, Some(0.5), Some(0.75)]);
    assert_eq!(play.brain.describe(), "utility: scores eat 0.50, drink 0.75\n  drink (action)\n");
    assert_eq!(play.set("thirst", 0.0).set("hunger", 0.0).tick(), "-drink");
    assert_eq!(play.status, Some(Failure), "a score of 0 never runs");
}

#[test]
fn a_choice_that_cannot_start_leaves_the_next_best_undisturbed() {
    let root = r#"{"utility": [{"action": "eat", "score": "hunger", "if": "has_food"}, {"action": "drink", "score": "thirst", "dwell": 3}]}"#;
    let mut play = Play::new(&format!(r#"{NEEDS}, "has_food": false"#), root);
    assert_eq!([play.tick(), play.set("hunger", 1.0).after(1.0)], ["+drink", ""]);
    assert_eq!([play.set("has_food", true).after(1.9), play.after(0.1)], ["", "-drink +eat"]);
    assert_eq!(play.finish("eat", false).tick(), "+drink");
    play.finish("drink", true).tick();
    assert_eq!(play.status, Some(Success));
}

#[test]
fn utility_planners_and_trees_nest() {
    let mut play = Play::of(Brain::new(&example("villager"), 0));
    assert_eq!(
        (play.tick(), play.brain.active_path()),
        ("+move_to".into(), "work > fetch_axe".into())
    );
    assert!(play.brain.describe().contains("plan fetch_axe, chop, chop, chop, sell"));
    assert_eq!(play.set("hunger", 90.0).set("coins", 1.0).tick(), "-move_to +beg");
    assert!(play.brain.describe().contains("plan beg, buy_bread, eat"));
    assert_eq!(play.finish("beg", true).tick(), "+move_to");
    assert_eq!(play.brain.active_path(), "get_fed > buy_bread > move_to");
    assert_eq!(play.finish("move_to", true).finish("haggle", true).tick(), "+haggle +eat");
    play.finish("eat", true).tick();
    assert_eq!(
        (play.status, play.number("hunger"), play.number("coins")),
        (Some(Success), 0.0, 0.0)
    );
}

//! Composites, modifiers and the leaves that need no body.

use wayfold::decision::Status::{Failure, Running, Success};
use wayfold::decision::{Brain, Value};
use wayfold::{ErrorKind, Vec3};

use crate::support::{Play, at, definition};

#[test]
fn a_sequence_remembers_its_place_and_a_reactive_one_checks_again() {
    for (reactive, log, status) in [(false, "", Running), (true, "-work", Failure)] {
        let root = format!(
            r#"{{"sequence": [{{"check": "able"}}, {{"action": "work"}}], "reactive": {reactive}}}"#
        );
        let mut play = Play::new(r#""able": true"#, &root);
        assert_eq!(play.tick(), "+work");
        assert_eq!((play.set("able", false).tick(), play.status), (log.into(), Some(status)));
    }
}

#[test]
fn a_reactive_selector_cancels_the_old_branch_before_it_starts_the_new() {
    for (reactive, log) in [(false, ""), (true, "-stroll +run")] {
        let root = format!(
            r#"{{"selector": [{{"action": "run", "if": "afraid"}}, {{"action": "stroll"}}], "reactive": {reactive}}}"#
        );
        let mut play = Play::new(r#""afraid": false"#, &root);
        assert_eq!([play.tick(), play.tick()], ["+stroll", ""]);
        assert_eq!(play.set("afraid", true).tick(), log);
        assert_eq!(play.set("afraid", false).tick(), "", "\"if\" is asked only at the start");
    }
}

#[test]
fn a_parallel_ends_by_its_rule_and_cancels_the_rest() {
    for (until, ended, succeeded, status) in [
        ("all", "a", true, Running),
        ("all", "b", false, Failure),
        ("any", "b", true, Success),
        ("any", "a", false, Running),
        ("first", "a", false, Failure),
        ("first", "a", true, Success),
        ("first", "b", false, Running),
    ] {
        let root = format!(
            r#"{{"parallel": [{{"action": "a"}}, {{"action": "b"}}], "until": "{until}"}}"#
        );
        let (mut play, other) = (Play::new("", &root), if ended == "a" { "b" } else { "a" });
        assert_eq!(play.tick(), "+a +b");
        let log = play.finish(ended, succeeded).tick();
        assert_eq!(play.status, Some(status), "{until} {ended}");
        if status == Running {
            assert_eq!([log, play.finish(other, succeeded).tick()], ["", ""]);
            assert_eq!(play.status, Some(succeeded.into()));
        } else {
            assert_eq!(log, format!("-{other}"));
        }
    }
}

#[test]
fn invert_and_optional_change_the_result() {
    for (root, status) in [
        (r#"{"action": "ok", "invert": true}"#, Failure),
        (r#"{"action": "no", "invert": true}"#, Success),
        (r#"{"action": "work", "invert": true}"#, Running),
        (r#"{"action": "ok", "if": false, "optional": true}"#, Success),
        (r#"{"action": "ok", "invert": true, "optional": true}"#, Success),
    ] {
        let mut play = Play::new("", root);
        play.tick();
        assert_eq!(play.status, Some(status), "{root}");
    }
}

#[test]
fn a_cooldown_counts_from_the_end_of_a_run_and_not_from_a_refusal() {
    let root = r#"{"sequence": [{"check": "able"}, {"action": "cast"}], "cooldown": 2}"#;
    let mut play = Play::new(r#""able": false"#, root);
    assert_eq!([play.tick(), play.set("able", true).tick(), play.after(5.0)], ["", "+cast", ""]);
    play.finish("cast", true).tick();
    assert_eq!([play.after(1.9), play.after(0.1)], ["", "+cast"]);
    play.brain.interrupt(&mut play.game);
    assert_eq!([play.after(1.9), play.after(0.1)], ["-cast", "+cast"]);
}

#[test]
fn a_cooldown_holds_back_an_action_that_fails_as_it_starts() {
    let root =
        r#"{"reactive": true, "selector": [{"action": "no", "cooldown": 2}, {"action": "work"}]}"#;
    let mut play = Play::new("", root);
    assert_eq!(
        [play.tick(), play.after(1.9), play.after(0.1)],
        ["+no +work", "", "-work +no +work"]
    );
}

#[test]
fn a_patrol_whose_route_is_emptied_stops_even_if_it_is_to_try_again() {
    let mut play = Play::new(r#""way": [[1,0,0]]"#, r#"{"patrol": "way", "retry": "forever"}"#);
    assert_eq!(play.tick(), "+move_to");
    play.brain.set_route("way", &[]).unwrap();
    assert_eq!((play.tick(), play.status), ("-move_to".into(), Some(Running)));
}

#[test]
fn a_time_limit_interrupts_but_keeps_a_result_that_came_in_time() {
    let root = r#"{"sequence": [{"action": "a"}, {"action": "b"}], "time_limit": 1}"#;
    let mut play = Play::new("", root);
    assert_eq!([play.tick(), play.after(0.9), play.after(0.1)], ["+a", "", "-a"]);
    assert_eq!(play.status, Some(Failure));
    assert_eq!([play.tick(), play.finish("a", true).after(1.0)], ["+a", ""], "b is too late");
    assert_eq!([play.tick(), play.finish("a", true).tick()], ["+a", "+b"]);
    play.finish("b", true).after(1.0);
    assert_eq!(play.status, Some(Success));
}

#[test]
fn repeat_and_retry_count_their_runs_and_take_a_tick_for_each() {
    for (root, runs, status) in [
        (r#"{"action": "ok", "repeat": 3}"#, 3, Success),
        (r#"{"action": "ok", "repeat": 0}"#, 0, Success),
        (r#"{"action": "no", "repeat": 3}"#, 1, Failure),
        (r#"{"action": "no", "retry": 2}"#, 3, Failure),
        (r#"{"action": "ok", "repeat": "forever"}"#, 50, Running),
    ] {
        let (mut play, mut count) = (Play::new("", root), 0);
        for _ in 0..50 {
            count += play.tick().matches('+').count();
            if play.status != Some(Running) {
                break;
            }
        }
        assert_eq!((count, play.status), (runs, Some(status)), "{root}");
    }
}

#[test]
fn services_run_on_their_cadence_and_end_with_their_node() {
    let root = r#"{"action": "work", "services": [
        {"every": 0.5, "set": {"count": "count + 1"}}, {"every": 0.1, "action": "scan"}]}"#;
    let mut play = Play::new(r#""count": 0"#, root);
    assert_eq!(play.tick(), "+scan +work");
    assert!((0..100).all(|_| play.after(0.02).is_empty()));
    assert_eq!(play.number("count"), 5.0);
    assert_eq!(play.finish("work", true).tick(), "-scan");
}

#[test]
fn a_wait_takes_its_time_exactly_at_any_rate() {
    for rate in [10, 24, 30, 50, 60, 90, 120, 144] {
        for seconds in [1, 5, 60] {
            let mut play = Play::new("", &format!(r#"{{"wait": {seconds}}}"#));
            play.after(1234.5);
            let has_ended =
                |_: &i32| play.after(1.0 / rate as f32).is_empty() && play.status == Some(Success);
            assert_eq!((1..).find(has_ended), Some(rate * seconds), "{seconds} s at {rate} Hz");
        }
    }
}

#[test]
fn jittered_waits_spread_round_their_mean() {
    let waiting = definition("", r#"{"wait": 2, "jitter": 0.25}"#);
    let time = |seed| {
        let mut play = Play::of(Brain::new(&waiting, seed));
        let has_ended = |_: &i32| play.after(0.01).is_empty() && play.status == Some(Success);
        (0..).find(has_ended).unwrap()
    };
    let times: Vec<i32> = (0..2000).map(time).collect();
    assert!((times.iter().sum::<i32>() / 2000 - 200).abs() <= 2);
    assert_eq!((times.iter().min(), times.iter().max()), (Some(&151), Some(&250)));
}

#[test]
fn one_set_changes_its_keys_together() {
    let mut play = Play::new(r#""a": 1, "b": 2"#, r#"{"set": {"a": "b", "b": "a"}}"#);
    play.tick();
    assert_eq!([play.number("a"), play.number("b")], [2.0, 1.0]);
}

#[test]
fn the_blackboard_refuses_what_is_not_of_a_keys_type() {
    let mut brain = Play::new(r#""ammo": 3, "foe": "id", "way": "route""#, r#"{"wait": 1}"#).brain;
    for (refusal, words) in [
        (brain.set("ammo", true), "\"ammo\" is a number, not a bool"),
        (brain.set("ammo", f32::NAN), "ammo is NaN"),
        (brain.set("amo", 1.0), "did you mean \"ammo\"?"),
        (brain.set("way", Vec3::ONE), "\"way\" is a route, not a point"),
        (brain.set_route("foe", &[]), "\"foe\" is an id, not a route"),
        (brain.set_route("way", &[Vec3::ONE, Vec3::INFINITY]), "way[1] is"),
        (brain.set(wayfold::decision::Key(999), 1.0), "key is 999"),
    ] {
        let error = refusal.unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidArgument && error.to_string().contains(words),
            "{error}"
        );
    }
    brain.set("foe", u64::MAX).unwrap();
    assert_eq!(
        [brain.get("ammo"), brain.get("foe")],
        [Ok(Value::Number(3.0)), Ok(Value::Id(u64::MAX))]
    );
    assert_eq!(brain.route("way"), Ok(&[][..]));
}

/// The x of each point that a patrol of four sets out for.
fn patrol_points(options: &str, count: usize) -> Vec<usize> {
    let mut play = Play::new(r#""way": []"#, &format!(r#"{{"patrol": "way", {options}}}"#));
    play.brain.set_route("way", &[0.0, 1.0, 2.0, 3.0].map(|x| at(x, 0.0))).unwrap();
    let next = |_| {
        assert_eq!(play.tick(), "+move_to");
        play.finish("move_to", true).game.arguments.point.x as usize
    };
    (0..count).map(next).collect()
}

#[test]
fn a_patrol_takes_its_points_in_its_order() {
    assert_eq!(patrol_points(r#""order": "loop""#, 6), [0, 1, 2, 3, 0, 1]);
    assert_eq!(patrol_points(r#""order": "bounce""#, 9), [0, 1, 2, 3, 2, 1, 0, 1, 2]);
    let random = patrol_points(r#""order": "random", "avoid_last": 2"#, 4000);
    assert!(random.windows(3).all(|last| !last[..2].contains(&last[2])));
    assert!(random.windows(5).any(|last| last[0] != last[4]));
    for point in 0..4 {
        assert!(random.iter().filter(|&&own| own == point).count().abs_diff(1000) < 60);
    }
}

#[test]
fn a_route_too_short_for_its_random_patrol_is_refused() {
    let root = r#"{"patrol": "way", "order": "random", "avoid_last": 2}"#;
    let mut play = Play::new(r#""way": [[0,0,0], [1,0,0], [2,0,0]]"#, root);
    let error = play.brain.set_route("way", &[Vec3::X, Vec3::Z]).unwrap_err();
    assert!(error.to_string().contains("avoid_last is 2"), "{error}");
    assert_eq!(play.brain.route("way").unwrap().len(), 3);
    play.brain.set_route("way", &[]).unwrap();
    assert_eq!((play.tick(), play.status), (String::new(), Some(Failure)));
}

#[test]
fn a_patrol_pauses_resumes_where_it_was_and_fails_only_if_it_reaches_nothing() {
    let root = r#"{"patrol": "way", "pause": 1, "while": "calm"}"#;
    let mut play = Play::new(r#""way": [[0,0,0], [1,0,0], [2,0,0]], "calm": true"#, root);
    assert_eq!([play.tick(), play.finish("move_to", true).tick()], ["+move_to", ""]);
    assert_eq!([play.after(0.9), play.after(0.1)], ["", "+move_to"]);
    assert_eq!(
        [play.set("calm", false).tick(), play.set("calm", true).tick()],
        ["-move_to", "+move_to"]
    );
    assert_eq!(play.game.arguments.point.x, 1.0);
    let statuses = [(); 3].map(|()| (play.finish("move_to", false).tick(), play.status).1);
    assert_eq!(statuses, [Running, Running, Failure].map(Some));
}

#[test]
fn an_investigation_looks_around_and_follows_a_new_lead() {
    let mut play = Play::new(r#""spot": [5, 0, 0]"#, r#"{"investigate": "spot", "linger": 2}"#);
    assert_eq!([play.tick(), play.finish("move_to", false).tick()], ["+move_to", "+look_around"]);
    assert_eq!(play.set("spot", at(5.5, 0.0)).after(1.0), "");
    assert_eq!(play.set("spot", at(9.0, 0.0)).tick(), "-look_around +move_to");
    assert_eq!([play.finish("move_to", true).tick(), play.after(1.9)], ["+look_around", ""]);
    assert_eq!((play.after(0.1), play.status), ("-look_around".into(), Some(Success)));
}

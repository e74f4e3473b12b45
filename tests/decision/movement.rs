//! The leaves that move an agent.

use wayfold::bake::Source;
use wayfold::crowd::AgentStatus;
use wayfold::flow::Goal;
use wayfold::navmesh::Link;
use wayfold::path::PathOptions;
use wayfold::world::{AgentHandle, BakeOptions, BrainHandle, SurfaceSettings};
use wayfold::{Affine3A, Vec3};

use crate::support::{TIME_STEP, Yard, at, definition};

/// An agent that runs `leaf`, and then asks for the action `won` or `lost`.
fn attempt(yard: &mut Yard, leaf: &str, start: Vec3) -> (AgentHandle, BrainHandle) {
    let root = format!(
        r#"{{"selector": [{{"sequence": [{leaf}, {{"action": "won"}}]}}, {{"action": "lost"}}]}}"#
    );
    yard.add(&definition(r#""aim": "point", "other": "id", "on": true"#, &root), start)
}

#[test]
fn a_move_succeeds_at_its_goal_and_fails_if_there_is_no_way() {
    for (leaf, result, goal, distances) in [
        (r#"{"move_to": [0, 0, -5]}"#, "won", at(0.0, -5.0), 0.0..0.2),
        (r#"{"move_to": [9, 0, 9], "within": 3}"#, "won", at(9.0, 9.0), 2.4..3.0),
        (r#"{"move_to": [0, 0, -1], "within": 3}"#, "won", at(0.0, -1.0), 2.4..3.0),
        (r#"{"move_to": [0, 0, 60]}"#, "lost", at(0.0, 60.0), 40.0..60.0),
    ] {
        let mut yard = Yard::new();
        let (agent, _) = attempt(&mut yard, leaf, at(0.0, 1.0));
        assert_eq!(yard.next_action(), result, "{leaf}");
        yard.run(1.0);
        let position = yard.position(agent);
        assert!(distances.contains(&position.distance(goal)), "{leaf}: {position}");
        assert_eq!(position.z < 0.0, goal.z < 0.0, "near through a wall is not near");
    }
}

#[test]
fn interrupting_a_move_stops_the_agent_and_gives_its_speed_back() {
    for leaf in ["move_to", "chase", "investigate"] {
        let mut yard = Yard::new();
        let leaf = format!(r#"{{"{leaf}": [18, 0, 5], "speed": 1.5, "while": "on"}}"#);
        let (agent, brain) = attempt(&mut yard, &leaf, at(-18.0, 5.0));
        yard.run(2.0);
        let own = yard.world.brain(brain).unwrap();
        assert_eq!(own.get("self.moving"), Ok(true.into()));
        assert!((yard.world.agent(agent).unwrap().velocity.length() - 1.5).abs() < 0.01, "{leaf}");
        let before = yard.position(agent);
        yard.world.set_brain_value(brain, "on", false).unwrap();
        yard.run(2.0);
        let state = yard.world.agent(agent).unwrap();
        assert!(
            state.status == AgentStatus::Idle && state.position.distance(before) < 0.2,
            "{leaf}"
        );
        assert_eq!(yard.world.agent_settings(agent).unwrap().locomotion.max_speed, 3.5);
    }
}

#[test]
fn a_speed_that_the_game_sets_during_a_move_is_kept() {
    let mut yard = Yard::new();
    let (agent, _) = attempt(&mut yard, r#"{"move_to": [4, 0, 5], "speed": 2}"#, at(0.0, 5.0));
    yard.run(0.5);
    let mut settings = yard.world.agent_settings(agent).unwrap();
    settings.locomotion.max_speed = 7.0;
    yard.world.set_agent_settings(agent, settings).unwrap();
    assert_eq!(yard.next_action(), "won");
    assert_eq!(yard.world.agent_settings(agent).unwrap().locomotion.max_speed, 7.0);
}

#[test]
fn a_move_that_takes_over_is_not_stopped_by_the_one_it_replaces() {
    let root = r#"{"reactive": true, "selector": [{"move_to": [-15, 0, 5], "if": "back"}, {"move_to": [15, 0, 5]}]}"#;
    let mut yard = Yard::new();
    let (agent, brain) = yard.add(&definition(r#""back": false"#, root), at(0.0, 5.0));
    yard.run(1.0);
    yard.world.set_brain_value(brain, "back", true).unwrap();
    yard.run(8.0);
    assert!(yard.position(agent).distance(at(-15.0, 5.0)) < 0.2);
}

#[test]
fn a_patrol_passes_its_points_without_halting_and_skips_one_out_of_reach() {
    let keys =
        r#""way": [[-10, 0, 5], [0, 0, 5], [0, 0, 90], [10, 0, 5], [10, 0, 15], [-10, 0, 15]]"#;
    let mut yard = Yard::new();
    let (agent, _) =
        yard.add(&definition(keys, r#"{"patrol": "way", "within": 1}"#), at(-15.0, 5.0));
    yard.run(1.0);
    let mut corners = vec![at(10.0, 5.0), at(10.0, 15.0), at(-10.0, 15.0), at(-10.0, 5.0)];
    let mut slow_steps = 0;
    for _ in 0..900 {
        yard.run(TIME_STEP);
        let state = yard.world.agent(agent).unwrap();
        slow_steps += usize::from(state.velocity.length() < 1.5);
        corners.retain(|corner| corner.distance(state.position) > 1.1);
    }
    assert!(corners.is_empty() && slow_steps < 20, "{corners:?} {slow_steps}");
}

#[test]
fn a_chase_catches_an_agent_and_fails_when_that_is_gone() {
    for is_removed in [false, true] {
        let mut yard = Yard::new();
        let (agent, brain) = attempt(&mut yard, r#"{"chase": "other"}"#, at(-6.0, 4.0));
        let quarry = yard.add_agent(at(-5.0, -4.0));
        yard.world.go_to(quarry, at(18.0, -15.0)).unwrap();
        yard.world.set_brain_value(brain, "other", quarry.to_bits()).unwrap();
        yard.run(1.0);
        if is_removed {
            yard.world.remove_agent(quarry).unwrap();
            assert_eq!(yard.next_action(), "lost");
        } else {
            assert_eq!(yard.next_action(), "won");
            assert!(yard.position(agent).distance(yard.position(quarry)) < 1.6);
        }
    }
    let mut yard = Yard::new();
    attempt(&mut yard, r#"{"chase": "other"}"#, at(-6.0, 4.0));
    yard.run(TIME_STEP);
    assert_eq!(yard.world.action_events().next().unwrap().action.name, "lost", "none is nobody");
}

#[test]
fn one_who_flees_gets_far_enough_even_from_a_threat_that_follows() {
    for speed in [0.0, 1.5] {
        let mut yard = Yard::new();
        let (agent, brain) =
            attempt(&mut yard, r#"{"flee": "aim", "distance": 9}"#, at(-12.0, 8.0));
        let mut threat = at(-14.0, 8.0);
        let result = (0..600).find_map(|_| {
            threat = threat.move_towards(yard.position(agent), speed * TIME_STEP);
            yard.world.set_brain_value(brain, "aim", threat).unwrap();
            yard.run(TIME_STEP);
            yard.world.action_events().next().map(|event| event.action.name.to_owned())
        });
        assert_eq!(result.as_deref(), Some("won"));
        assert!(yard.position(agent).distance(threat) >= 8.9);
    }
}

#[test]
fn cover_is_hidden_from_the_threat() {
    for x in [6.0, 8.0, 10.0] {
        let mut yard = Yard::new();
        let (agent, _) = attempt(&mut yard, r#"{"take_cover": [0, 0, 15]}"#, at(x, 2.0));
        assert_eq!(yard.next_action(), "won");
        let [eye, head] = [at(0.0, 15.0), yard.position(agent)].map(|feet| feet + Vec3::Y * 1.6);
        assert!(yard.world.is_occluded(eye, head, u32::MAX).unwrap());
    }
}

#[test]
fn finding_no_cover_does_not_disturb_the_branch_below() {
    let root = r#"{"reactive": true, "selector": [{"take_cover": [10, 0, 15], "distance": 3}, {"action": "fight"}]}"#;
    let mut yard = Yard::new();
    yard.add(&definition("", root), at(15.0, 15.0));
    assert_eq!(yard.next_action(), "fight");
    for _ in 0..60 {
        yard.run(TIME_STEP);
        assert_eq!(yard.world.action_events().len(), 0);
    }
}

#[test]
fn an_investigator_turns_all_the_way_round_and_smoothly_however_seldom_it_thinks() {
    for interval in [0.0, 0.5] {
        let mut yard = Yard::new();
        let (agent, brain) = attempt(&mut yard, r#"{"investigate": [3, 0, 5]}"#, at(0.0, 5.0));
        let mut settings = yard.world.brain_settings(brain).unwrap();
        settings.interval = interval;
        yard.world.set_brain_settings(brain, settings).unwrap();
        let mut unseen = vec![Vec3::X, Vec3::Z, -Vec3::X, -Vec3::Z];
        while yard.world.action_events().len() == 0 {
            let before = yard.world.agent(agent).unwrap();
            yard.run(TIME_STEP);
            let heading = yard.world.agent(agent).unwrap().heading;
            assert!(before.status != AgentStatus::Arrived || heading.dot(before.heading) > 0.98);
            unseen.retain(|direction| direction.dot(heading) < 0.95);
        }
        assert!(
            unseen.is_empty() && yard.position(agent).distance(at(3.0, 5.0)) < 0.2,
            "{unseen:?}"
        );
    }
}

#[test]
fn a_field_is_followed_to_its_goal_and_no_further() {
    let mut yard = Yard::new();
    let (agent, brain) = attempt(&mut yard, r#"{"follow_field": "other"}"#, at(0.0, 5.0));
    let field = yard.world.add_mesh_field(yard.surface, 0, PathOptions::default()).unwrap();
    yard.world.start_field(field, &Goal::point(at(2.0, -9.0)).unwrap()).unwrap();
    yard.world.set_brain_value(brain, "other", field.to_bits()).unwrap();
    assert_eq!(yard.next_action(), "won");
    yard.world.start_field(field, &Goal::point(at(15.0, 15.0)).unwrap()).unwrap();
    yard.run(3.0);
    assert!(yard.position(agent).distance(at(2.0, -9.0)) < 1.0);

    let (_, second) = attempt(&mut yard, r#"{"follow_field": "other"}"#, at(0.0, 5.0));
    yard.world.set_brain_value(second, "other", field.to_bits()).unwrap();
    yard.run(0.5);
    yard.world.remove_field(field).unwrap();
    assert_eq!(yard.next_action(), "lost");
}

/// Runs `leaves` and then the action `work` in a reactive node, and checks that the work, once it
/// has started, is left alone for ten seconds.
#[track_caller]
fn assert_work_is_undisturbed(yard: &mut Yard, kind: &str, leaves: &str, id: u64) -> AgentHandle {
    let root = format!(r#"{{"reactive": true, "{kind}": [{leaves}, {{"action": "work"}}]}}"#);
    let (agent, brain) = yard.add(&definition(r#""other": "id""#, &root), at(0.0, 5.0));
    yard.world.set_brain_value(brain, "other", id).unwrap();
    assert_eq!(yard.next_action(), "work");
    for _ in 0..300 {
        yard.run(TIME_STEP);
        assert_eq!(yard.world.action_events().len(), 0, "{leaves}");
    }
    agent
}

#[test]
fn a_move_that_is_done_or_hopeless_does_not_interrupt_the_branch_after_it() {
    for (kind, leaves) in [
        ("sequence", r#"{"move_to": [3, 0, 5]}"#),
        ("sequence", r#"{"move_to": [3, 0, 20.5]}"#),
        ("sequence", r#"{"move_to": [3, 3, 5]}"#),
        ("sequence", r#"{"chase": [6, 0, 5]}"#),
        ("sequence", r#"{"take_cover": [0, 0, -15]}"#),
        ("sequence", r#"{"take_cover": [0, 0, 15], "distance": 14}"#),
        ("sequence", r#"{"take_cover": [19, 0, 5], "distance": 14}"#),
        ("sequence", r#"{"flee": [1, 0, 6]}"#),
        ("selector", r#"{"move_to": [0, 0, 30]}"#),
        ("selector", r#"{"chase": [0, 0, 30]}"#),
        ("selector", r#"{"move_to": [0, 0, 30]}, {"move_to": [30, 0, 9]}"#),
    ] {
        assert_work_is_undisturbed(&mut Yard::new(), kind, leaves, 0);
    }
}

#[test]
fn a_goal_that_others_stand_on_is_reached_once() {
    for leaf in [r#"{"move_to": [9, 0, 9]}"#, r#"{"follow_field": "other"}"#] {
        let mut yard = Yard::new();
        let field = yard.world.add_mesh_field(yard.surface, 0, PathOptions::default()).unwrap();
        yard.world.start_field(field, &Goal::point(at(9.0, 9.0)).unwrap()).unwrap();
        for x in 0..6 {
            let other = yard.add_agent(at(7.0 + 1.1 * x as f32, 10.0));
            match leaf.contains("field") {
                true => yard.world.follow_field(other, field).unwrap(),
                false => yard.world.go_to(other, at(9.0, 9.0)).unwrap(),
            }
        }
        yard.run(5.0);
        let agent = assert_work_is_undisturbed(&mut yard, "sequence", leaf, field.to_bits());
        assert!((0.5..4.0).contains(&yard.position(agent).distance(at(9.0, 9.0))), "{leaf}");

        yard.world.warp(agent, at(-9.0, 9.0)).unwrap();
        assert_eq!([yard.next_action(), yard.next_action()], ["work", "work"], "it goes back");
        assert!(yard.position(agent).distance(at(9.0, 9.0)) < 4.0, "{leaf}");
    }
}

#[test]
fn a_field_that_is_gone_does_not_interrupt_the_branch_after_it() {
    let mut yard = Yard::new();
    let field = yard.world.add_mesh_field(yard.surface, 0, PathOptions::default()).unwrap();
    yard.world.remove_field(field).unwrap();
    assert_work_is_undisturbed(
        &mut yard,
        "selector",
        r#"{"follow_field": "other"}"#,
        field.to_bits(),
    );
}

#[test]
fn a_hopeless_move_gets_as_near_as_it_can_and_then_lets_the_next_branch_walk_away() {
    for leaf in ["move_to", "chase"] {
        let root = format!(
            r#"{{"reactive": true, "selector": [
            {{"{leaf}": [0, 0, 30]}}, {{"sequence": [{{"move_to": [12, 0, 5]}}, {{"action": "home"}}]}}]}}"#
        );
        let mut yard = Yard::new();
        let place = Affine3A::from_translation(Vec3::new(0.0, -0.5, 30.0));
        let island =
            Source::cuboid(Vec3::new(5.0, 0.5, 5.0)).unwrap().with_transform(place).unwrap();
        yard.world.add_source(yard.surface, island).unwrap();
        yard.world.bake(yard.surface, BakeOptions::default()).unwrap();
        let (agent, _) = yard.add(&definition("", &root), at(0.0, 12.0));
        yard.run(2.5);
        assert!(yard.position(agent).z > 18.0, "{leaf}");
        assert_eq!(yard.next_action(), "home");
    }
}

#[test]
fn a_hopeless_move_is_taken_up_again_when_a_way_opens() {
    let root = r#"{"reactive": true, "selector": [
        {"sequence": [{"move_to": [0, 0, 30]}, {"action": "won"}]}, {"action": "sulk"}]}"#;
    let mut yard = Yard::new();
    yard.add(&definition("", root), at(0.0, 15.0));
    assert_eq!(yard.next_action(), "sulk");
    let place = Affine3A::from_translation(Vec3::new(0.0, -0.5, 26.0));
    let pier = Source::cuboid(Vec3::new(3.0, 0.5, 7.0)).unwrap().with_transform(place).unwrap();
    yard.world.add_source(yard.surface, pier).unwrap();
    yard.world.bake(yard.surface, BakeOptions::default()).unwrap();
    assert_eq!(
        [yard.next_action(), yard.next_action()],
        ["sulk", "won"],
        "the first is its cancellation"
    );
}

#[test]
fn moves_and_chases_cross_to_another_surface_by_the_direct_way() {
    for leaf in ["move_to", "chase"] {
        let mut yard = Yard::new();
        let barge = yard.world.add_surface(SurfaceSettings::default()).unwrap();
        let place = Affine3A::from_translation(Vec3::new(0.0, -0.5, 32.0));
        let deck =
            Source::cuboid(Vec3::new(20.0, 0.5, 8.0)).unwrap().with_transform(place).unwrap();
        yard.world.add_source(barge, deck).unwrap();
        yard.world.bake(barge, BakeOptions::default()).unwrap();
        yard.world
            .add_link(yard.surface, barge, Link::new(at(-10.0, 19.0), at(-10.0, 25.0)))
            .unwrap();
        let (agent, _) =
            attempt(&mut yard, &format!(r#"{{"{leaf}": [15, 0, 35]}}"#), at(0.0, 10.0));
        yard.run(2.0);
        assert!(yard.position(agent).x < -4.0, "{leaf} must head for the plank");
        assert_eq!(yard.next_action(), "won");
        assert!(yard.position(agent).distance(at(15.0, 35.0)) < 1.6);
    }
}

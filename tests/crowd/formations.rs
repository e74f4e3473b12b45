//! Groups on the march.

use wayfold::crowd::{Formation, FormationShape};
use wayfold::{Vec2, Vec3};

use crate::stage::{Stage, at, settings};

/// Six files of four, at three speeds. Returns their slots.
fn march(stage: &mut Stage, goal: Vec3) -> Vec<Vec3> {
    for index in 0..24_u8 {
        let place = at(f32::from(index / 6) - 1.5, f32::from(index % 6) - 2.5) * 1.6;
        let speed = 3.0 + f32::from(index % 3);
        stage.add(place - Vec3::X * 40.0, settings(|own| own.locomotion.max_speed = speed));
    }
    let mut formation = Formation::new(FormationShape::Box, 1.6);
    formation.width = 6;
    stage.world.move_group(&stage.agents, goal, Vec3::ZERO, &formation).unwrap()
}

fn middle(places: &[Vec3]) -> Vec3 {
    places.iter().sum::<Vec3>() / places.len() as f32
}

/// Marches until the group's middle is at `x`, and gives the most metres that any is out of rank.
fn disorder_at(stage: &mut Stage, slots: &[Vec3], x: f32) -> f32 {
    let places =
        |stage: &Stage| stage.agents.iter().map(|&own| stage.position(own)).collect::<Vec<_>>();
    stage.run_until(40.0, |stage| middle(&places(stage)).x > x);
    let shift = middle(slots) - middle(&places(stage));
    places(stage)
        .iter()
        .zip(slots)
        .map(|(place, slot)| slot.distance(place + shift))
        .fold(0.0, f32::max)
}

#[test]
fn a_group_of_unequal_speeds_keeps_its_ranks() {
    let mut stage = Stage::open();
    let slots = march(&mut stage, at(40.0, 0.0));
    for x in [-25.0, 0.0, 25.0] {
        let disorder = disorder_at(&mut stage, &slots, x);
        assert!(disorder < 0.8, "{disorder} m at {x}");
    }
    // The slowest needs 27 s for the whole way.
    stage.all_arrive_within(29.0 - stage.time);
}

#[test]
fn a_group_narrows_for_a_gap_and_forms_up_again() {
    for width in [1.5, 3.0, 6.0] {
        let walls = [[-16.0, -30.0, -12.0, -width / 2.0], [-16.0, width / 2.0, -12.0, 30.0]];
        let mut stage = Stage::flat(&[[-50.0, -20.0, 50.0, 20.0]], &walls);
        let slots = march(&mut stage, at(40.0, 0.0));
        let disorder = disorder_at(&mut stage, &slots, 25.0);
        assert!(disorder < 0.8, "{disorder} m after a gap of {width}");
        stage.all_arrive_within(45.0 - stage.time);
        assert!(stage.closest_approach() > 0.8);
    }
}

#[test]
fn a_group_wheels_round_a_corner_together_and_leaves_one_who_cannot_come() {
    let mut stage = Stage::flat(&[[-50.0, -10.0, 10.0, 10.0], [-10.0, 0.0, 10.0, 60.0]], &[]);
    let slots = march(&mut stage, at(0.0, 50.0));
    stage.run(2.0);
    let straggler = stage.agents[0];
    stage.world.stop(straggler).unwrap();
    for _ in 0..28 {
        stage.run(1.0);
        let places: Vec<Vec3> = stage.agents[1..].iter().map(|&own| stage.position(own)).collect();
        let reach = places.iter().map(|place| place.distance(middle(&places))).fold(0.0, f32::max);
        assert!(reach < Vec2::new(2.4, 4.0).length() + 2.5, "{reach} m at {} s", stage.time);
    }
    stage.world.resume(straggler).unwrap();
    stage.all_arrive_within(40.0);
    stage.run(3.0);
    assert!(
        stage.agents.iter().zip(slots).all(|(&own, slot)| stage.position(own).distance(slot) < 0.5)
    );
}

#[test]
fn a_line_that_a_block_splits_still_gets_to_its_slots() {
    for (count, aside) in [(5_u8, 0.0), (5, 1.0), (7, 0.0), (9, -2.0)] {
        let mut stage = Stage::flat(&[[0.0, -20.0, 40.0, 20.0]], &[[10.5, -1.5, 29.5, 1.5]]);
        for index in 0..count {
            stage.add(
                at(5.0, aside + 2.0 * f32::from(index) - f32::from(count - 1)),
                settings(|_| {}),
            );
        }
        let line = Formation::new(FormationShape::Line, 3.0);
        stage.world.move_group(&stage.agents, at(32.0, 0.0), Vec3::X, &line).unwrap();
        stage.all_arrive_within(17.0);
    }
}

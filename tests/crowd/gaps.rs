//! Turns at one-lane gaps and at links.

use wayfold::crowd::AgentStatus;
use wayfold::navmesh::Link;
use wayfold::{Random, Vec3};

use crate::stage::{Stage, at, settings};

/// Two rooms, and between them a passage of this width and length.
pub fn rooms(width: f32, length: f32) -> Stage {
    let [aside, along] = [width / 2.0, length / 2.0];
    let walls = [[-along, -9.0, along, -aside], [-along, aside, along, 9.0]];
    Stage::flat(&[[-along - 14.0, -8.0, along + 14.0, 8.0]], &walls)
}

#[test]
fn those_who_swap_through_one_lane_take_turns_and_each_gets_to_its_own_goal() {
    let passages =
        [(2.0, 4.0), (1.8, 4.0), (1.3, 0.5), (1.2, 4.0), (1.6, 15.0), (2.2, 8.0), (1.4, 60.0)];
    for (seed, (width, length)) in (0..).zip(passages.repeat(3)) {
        let (mut stage, mut random, mut goals) =
            (rooms(width, length), Random::new(seed), Vec::new());
        stage.time_step = 1.0 / [60.0, 30.0, 20.0][seed as usize / passages.len()];
        for (index, side) in (0..8_u8).flat_map(|index| [(index, 1.0), (index, -1.0)]) {
            let place = at(f32::from(index / 4) - 0.5, f32::from(index % 4) - 1.5) * 1.4;
            let shift = at(side * (length / 2.0 + 3.0), 0.0);
            stage.send(place - shift + at(0.0, 0.2) * random.next_fraction() as f32, place + shift);
            goals.push(place + shift);
        }
        stage.all_arrive_within(35.0 + length);
        stage.run(5.0);
        for (&agent, goal) in stage.agents.iter().zip(goals) {
            assert!(
                stage.position(agent).distance(goal) < 0.7,
                "{width} by {length} m, seed {seed}"
            );
        }
        assert!(stage.closest_approach() > 0.8, "{width} m: {}", stage.closest_approach());
    }
}

fn linked_floors() -> Stage {
    let mut stage = Stage::flat(&[[-16.0, -8.0, 0.0, 8.0], [3.0, -8.0, 19.0, 8.0]], &[]);
    let link = Link::new(at(-0.7, 0.0), at(3.7, 0.0));
    stage.world.add_link(stage.surface, stage.surface, link).unwrap();
    stage
}

#[test]
fn those_who_come_abreast_to_a_link_cross_it_in_file() {
    for count in [2_u8, 3, 4, 6, 9] {
        let mut stage = linked_floors();
        for z in (0..count).map(|index| (f32::from(index) - f32::from(count - 1) / 2.0) * 1.5) {
            stage.send(at(-6.0, z), at(15.0, z));
        }
        stage.all_arrive_within(8.0 + f32::from(count));
        assert!(stage.closest_approach() > 0.75, "{count}: {}", stage.closest_approach());
    }
}

#[test]
fn a_locked_agent_by_the_exit_of_a_link_does_not_strand_a_walker() {
    for aside in [0.0, 0.3, 0.6, 0.9, 1.2] {
        let mut stage = linked_floors();
        stage.add(at(3.7, aside), settings(|settings| settings.locked = true));
        let walker = stage.send(at(-5.0, 0.0), at(10.0, 0.0));
        stage.run(15.0);
        let state = stage.state(walker);
        let waits_before = state.position.x < 0.0 && state.status == AgentStatus::Blocked;
        assert!(state.status == AgentStatus::Arrived || (waits_before && aside < 1.0), "{state:?}");
    }
}

#[test]
fn a_queue_at_a_door_never_walks_back() {
    let mut stage = rooms(2.0, 1.0);
    for index in 0..70_u8 {
        let place = at(f32::from(index / 10) - 3.0, f32::from(index % 10) - 4.5) * 1.5;
        stage.send(place - Vec3::X * 9.0, place + Vec3::X * 9.0);
    }
    stage.all_arrive_within(45.0);
    for trail in &stage.trails {
        let before_door = trail.iter().take_while(|state| state.position.x < -0.5);
        let mut nearest = f32::MAX;
        for distance in before_door.map(|state| state.position.length()) {
            nearest = nearest.min(distance);
            assert!(distance < nearest + 0.7, "back from {nearest} m to {distance}");
        }
    }
}

//! Agents whose bodies a small physics engine moves.

use wayfold::crowd::{AgentSettings, AgentStatus};
use wayfold::{Random, Vec3};

use crate::gaps::rooms;
use crate::stage::{Stage, at, settings};

/// Solid discs of radius 0.5, which slide along each other and along boxes.
struct Physics {
    places: Vec<Vec3>,
    /// The least and the greatest corner of each.
    boxes: Vec<[Vec3; 2]>,
}

impl Physics {
    fn step(&mut self, stage: &mut Stage) {
        stage.step();
        for (own, &agent) in stage.agents.iter().enumerate() {
            let mut place = self.places[own] + stage.state(agent).velocity * stage.time_step;
            let nearest = |place: Vec3| {
                let others = self.places.iter().enumerate().filter(|other| other.0 != own);
                let discs = others.map(move |(_, &other)| (other, 1.0));
                discs.chain(self.boxes.iter().map(move |&[min, max]| (place.clamp(min, max), 0.5)))
            };
            for _ in 0..4 {
                for (point, reach) in nearest(place).collect::<Vec<_>>() {
                    place = point + (place - point).clamp_length_min(reach);
                }
            }
            if nearest(place).all(|(point, reach)| place.distance(point) > reach - 0.005) {
                self.places[own] = place;
            }
        }
        stage.world.set_positions(&stage.agents, &self.places).unwrap();
    }

    #[track_caller]
    fn all_arrive_within(&mut self, stage: &mut Stage, seconds: f32) {
        let is_late = |stage: &Stage| {
            stage.agents.iter().any(|&own| stage.status(own) != AgentStatus::Arrived)
        };
        while is_late(stage) {
            assert!(stage.time < seconds, "{:.1?}", self.places);
            self.step(stage);
        }
    }
}

fn solid() -> AgentSettings {
    settings(|settings| settings.external_body = true)
}

#[test]
fn thirty_solid_bodies_pass_a_door_from_both_sides() {
    for (seed, width) in (0..).zip([2.4, 2.4, 2.4, 2.4, 2.4, 2.4, 1.4, 1.8, 2.1, 3.0]) {
        let (mut stage, mut random, mut places) =
            (rooms(width, 1.0), Random::new(seed), Vec::new());
        for (index, side) in (0..15_u8).flat_map(|index| [(index, 1.0), (index, -1.0)]) {
            let place = at(f32::from(index / 5) - 1.0, f32::from(index % 5) - 2.0) * 2.0;
            let jitter = at(random.next_fraction() as f32, random.next_fraction() as f32) * 0.5;
            places.push(place + jitter - at(side * 8.0, 0.0));
            stage.send_with(places[places.len() - 1], place + at(side * 8.0, 0.0), solid());
        }
        let boxes =
            vec![[at(-0.5, -9.0), at(0.5, -width / 2.0)], [at(-0.5, width / 2.0), at(0.5, 9.0)]];
        Physics { places, boxes }.all_arrive_within(&mut stage, 60.0);
    }
}

#[test]
fn a_body_finds_its_way_round_a_crate_that_the_navmesh_does_not_show() {
    for (half, aside) in [(0.5, 0.0), (1.0, 0.3), (2.0, 0.0), (2.0, 1.0)] {
        let mut stage = Stage::open();
        stage.send_with(at(-6.0, 0.0), at(6.0, 0.0), solid());
        let boxes = vec![[at(-0.5, aside - half), at(0.5, aside + half)]];
        Physics { places: vec![at(-6.0, 0.0)], boxes }.all_arrive_within(&mut stage, 15.0);
    }
}

#[test]
fn a_body_that_such_a_crate_shuts_in_says_that_it_is_blocked_and_goes_on_when_that_is_gone() {
    let mut stage = rooms(3.0, 8.0);
    let agent = stage.send_with(at(-8.0, 0.0), at(8.0, 0.0), solid());
    let walls = [[at(-4.0, -9.0), at(4.0, -1.5)], [at(-4.0, 1.5), at(4.0, 9.0)]];
    let boxes = [&walls[..], &[[at(0.0, -1.5), at(1.0, 1.5)]]].concat();
    let mut physics = Physics { places: vec![at(-8.0, 0.0)], boxes };
    (0..9 * 60).for_each(|_| physics.step(&mut stage));
    assert_eq!(stage.status(agent), AgentStatus::Blocked);
    // Now and then it tries again.
    (0..30 * 60).for_each(|_| physics.step(&mut stage));
    let moving = stage.trail(agent)[9 * 60..]
        .iter()
        .filter(|own| own.status != AgentStatus::Blocked)
        .count();
    assert!(moving < 6 * 60, "{moving} steps");
    physics.boxes.pop();
    physics.all_arrive_within(&mut stage, 55.0);
}

//! Agents that are fast for their brakes.

use wayfold::crowd::{AgentSettings, EventKind};
use wayfold::world::QueryOptions;
use wayfold::{Random, Vec3};

use crate::stage::{Stage, at, settings};

fn fast(speed: f32, acceleration: f32) -> AgentSettings {
    settings(|own| {
        (own.locomotion.max_speed, own.locomotion.max_acceleration) = (speed, acceleration)
    })
}

/// Sixty-four buildings, and the streets between them.
fn town(random: &mut Random) -> Stage {
    let mut between =
        |least: f32, most: f32| least + (most - least) * random.next_fraction() as f32;
    let building = |plot: u8| {
        let [x, z] = [plot % 8, plot / 8].map(|index| 16.0 * f32::from(index));
        [
            x + between(1.0, 6.0),
            z + between(1.0, 6.0),
            x + between(9.0, 15.0),
            z + between(9.0, 15.0),
        ]
    };
    Stage::flat(&[[-4.0, -4.0, 132.0, 132.0]], &(0..64).map(building).collect::<Vec<_>>())
}

#[test]
fn a_lone_agent_brakes_for_corners_and_arrives() {
    let casts = [
        (15.0, 20.0, 60.0),
        (10.0, 8.0, 60.0),
        (20.0, 8.0, 30.0),
        (40.0, 60.0, 20.0),
        (6.0, 2.0, 50.0),
    ];
    for (seed, (speed, acceleration, rate)) in (0..).zip(casts) {
        let random = &mut Random::new(seed);
        let (mut stage, mut lone) = (town(random), fast(speed, acceleration));
        (stage.time_step, lone.layers, lone.avoided_layers) = (1.0 / rate, 0, 0);
        let mut street = || {
            let [along, across] = [(); 2].map(|()| random.next_fraction() as f32);
            at(128.0 * along, 16.0 * (9.0 * across).floor())
        };
        let trips: Vec<[Vec3; 2]> = (0..60).map(|_| [street(), street()]).collect();
        trips.iter().for_each(|&[from, to]| _ = stage.send_with(from, to, lone));
        stage.all_arrive_within(90.0);
        for (&agent, &[from, to]) in stage.agents.iter().zip(&trips) {
            let shortest =
                stage.world.find_path(from, to, &QueryOptions::default()).unwrap().length;
            let walked = stage.walked(agent);
            assert!(walked < 1.08 * shortest + 1.0, "{speed} m/s: {walked} m for {shortest}");
            assert_eq!(stage.count(agent, EventKind::Blocked), 0);
        }
    }
}

#[test]
fn a_chaser_stops_at_its_reach_of_a_standing_target() {
    for (speed, acceleration) in [(4.0, 20.0), (10.0, 20.0), (10.0, 5.0), (30.0, 100.0)] {
        for is_agent in [false, true] {
            let (mut stage, target) = (Stage::open(), at(20.0, 0.0));
            let chaser = stage.add(Vec3::ZERO, fast(speed, acceleration));
            if is_agent {
                let prey = stage.add(target, AgentSettings::default());
                stage.world.chase_agent(chaser, prey).unwrap();
            } else {
                stage.world.chase_point(chaser, target, Vec3::ZERO).unwrap();
            }
            stage.run(8.0);
            let touch = if is_agent { 19.0 } else { 20.0 };
            let furthest = stage.trail(chaser).iter().fold(0.0, |x, state| state.position.x.max(x));
            assert!((touch - 0.11..touch + 0.02).contains(&furthest), "{speed} m/s: {furthest}");
            assert_eq!(stage.count(chaser, EventKind::Arrived), 1);
        }
    }
}

//! Sensors and targets that agents carry.

use wayfold::crowd::AgentSettings;
use wayfold::geometry::Pose;
use wayfold::perception::{Appearance, Noise, Verdict};
use wayfold::world::SenseEventKind::{Forgotten, Lost, Seen};
use wayfold::world::{
    AgentHandle, SensorHandle, SensorSettings, SurfaceHandle, TargetHandle, World,
};
use wayfold::{ErrorKind, Quat, Vec2, Vec3};

use crate::support::*;

struct Person {
    agent: AgentHandle,
    sensor: SensorHandle,
    target: TargetHandle,
}

/// A guard at the origin and a thief 8 m ahead, who both face +z.
fn deck() -> (World, SurfaceHandle, [Person; 2]) {
    let mut world = new_world();
    let (surface, _) = add_level(&mut world, &[rectangle(Vec2::splat(-30.0), Vec2::splat(30.0))]);
    let people = [0.0, 8.0].map(|z| {
        let agent = world.add_agent(surface, at(0.0, z), AgentSettings::default()).unwrap();
        let sensor = world.add_agent_sensor(agent, SensorSettings::default()).unwrap();
        Person {
            agent,
            sensor,
            target: world.add_agent_target(agent, Appearance::default()).unwrap(),
        }
    });
    (world, surface, people)
}

#[test]
fn a_sensor_looks_where_its_agent_faces_and_names_both_agents() {
    let (mut world, _, [guard, thief]) = deck();
    world.make_noise(Noise::new(at(0.0, -9.0)), Some(guard.target)).unwrap();
    world.go_to(thief.agent, at(0.0, 18.0)).unwrap();
    let events = run(&mut world, 1.5);
    let [seen] = events[..] else { panic!("{events:?}") };
    assert_eq!(
        (seen.kind, seen.sensor, seen.sensor_agent),
        (Seen, guard.sensor, Some(guard.agent))
    );
    assert_eq!((seen.target, seen.target_agent), (Some(thief.target), Some(thief.agent)));
    let (memory, truth) =
        (world.focus(guard.sensor).unwrap().unwrap(), world.agent(thief.agent).unwrap());
    assert!(
        memory.position.distance(truth.position) < 0.5
            && memory.velocity.distance(truth.velocity) < 0.01
    );
    assert_eq!(world.explain_sight(guard.sensor, guard.target).unwrap().verdict, Verdict::Itself);

    world.go_to(guard.agent, at(0.0, -3.0)).unwrap();
    assert_eq!(kinds(&run(&mut world, 2.0)), [Lost]);
    world.warp(thief.agent, at(0.0, 8.0)).unwrap();
    world.cancel_order(thief.agent).unwrap();
    world.aim_sensor(guard.sensor, Some(Vec3::Z)).unwrap();
    assert_eq!(kinds(&run(&mut world, 1.0)), [Seen]);
    world.aim_sensor(guard.sensor, None).unwrap();
    assert_eq!(kinds(&run(&mut world, 1.0)), [Lost]);
}

#[test]
fn a_removed_agent_takes_its_sensor_and_its_target_with_it() {
    let (mut world, surface, [guard, thief]) = deck();
    run(&mut world, 1.0);
    world.remove_agent(thief.agent).unwrap();
    world.add_agent(surface, at(0.0, 8.0), AgentSettings::default()).unwrap();
    assert_eq!(world.focus(guard.sensor), Ok(None));
    assert_eq!(
        world.explain_sight(guard.sensor, thief.target).unwrap_err().kind(),
        ErrorKind::InvalidHandle
    );
    assert_eq!(kinds(&run(&mut world, 1.0)), [Lost, Forgotten]);
    assert!(world.sensors().eq([guard.sensor]) && world.targets().eq([guard.target]));
    world.remove_surface(surface).unwrap();
    assert_eq!(run(&mut world, 1.0), []);
    assert_eq!((world.sensors().count(), world.targets().count()), (0, 0));
}

#[test]
fn a_place_remembered_on_a_ship_sails_with_it() {
    let (mut world, ship, [guard, thief]) = deck();
    run(&mut world, 1.0);
    world.warp(thief.agent, at(20.0, -20.0)).unwrap();
    let pose = Pose::new(Vec3::new(500.0, 3.0, 40.0), Quat::from_rotation_y(1.0)).unwrap();
    world.set_surface_pose(ship, pose).unwrap();
    assert_eq!(kinds(&run(&mut world, 1.0)), [Lost]);
    let memory = world.focus(guard.sensor).unwrap().unwrap();
    assert!(memory.position.distance(pose.to_world(at(0.0, 8.0))) < 1e-3, "{memory:?}");
}

#[test]
fn the_place_of_a_player_who_is_no_agent_sails_with_the_ship_only_if_it_is_on_board() {
    let (mut world, ship, [guard, _]) = deck();
    let pier = Vec3::new(0.0, -5.0, 15.0);
    let places = [at(2.0, 6.0), pier, at(-3.0, -4.0), at(9.0, -9.0)];
    let people = places.map(|place| world.add_target(place, Appearance::default()).unwrap());
    // Two are seen, one is heard and one is reported.
    world.make_noise(Noise::new(places[2]), Some(people[2])).unwrap();
    world.inform(guard.sensor, people[3], places[3]).unwrap();
    run(&mut world, 1.0);
    let pose = Pose::new(Vec3::new(500.0, 3.0, 40.0), Quat::from_rotation_y(1.0)).unwrap();
    world.set_surface_pose(ship, pose).unwrap();
    run(&mut world, 1.0);
    for (person, place) in people.into_iter().zip(places) {
        let memory = world.memory(guard.sensor, person).unwrap().unwrap();
        let expected = if place == pier { pier } else { pose.to_world(place) };
        assert!(memory.position.distance(expected) < 1e-3, "{memory:?} is not at {expected}");
    }
}

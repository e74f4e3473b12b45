//! Bad input, odd time steps, and long runs of random calls.

use wayfold::bake::Obstacle;
use wayfold::crowd::{AgentSettings, AgentStatus, Blocker};
use wayfold::navmesh::Link;
use wayfold::steering::Movement;
use wayfold::world::AgentHandle;
use wayfold::{Affine3A, ErrorKind, Random, Vec3};

use crate::stage::{Stage, at, rectangle, settings};

#[test]
fn bad_values_are_refused_by_name_and_change_nothing() {
    let mut stage = Stage::open();
    let agents = [0.0, 5.0].map(|z| stage.send(at(0.0, z), at(20.0, z)));
    stage.run(0.5);
    let (hash, world) = (stage.world.state_hash(), &mut stage.world);
    let refusals = [
        (world.set_goals(&agents, &[at(1.0, 1.0), Vec3::NAN]), "goal of agent 1"),
        (world.set_positions(&agents, &[at(1.0, 1.0), Vec3::INFINITY]), "position of agent 1"),
        (world.set_headings(&agents, &[Vec3::X, Vec3::Y]), "heading of agent 1"),
        (world.push(agents[0], Vec3::NAN), "push on agent 0"),
        (world.follow_route(agents[0], &[], false), "route of agent 0"),
        (world.chase_agent(agents[0], agents[0]), "agent 0 cannot chase itself"),
        (
            world.set_agent_settings(agents[1], settings(|settings| settings.radius = -1.0)),
            "agent 1: radius is -1",
        ),
        (
            world.set_agent_settings(agents[1], settings(|settings| settings.agent_type = 3)),
            "agent_type is 3",
        ),
        (
            world
                .add_agents(stage.surface, &[Vec3::ZERO, Vec3::NAN], AgentSettings::default())
                .map(drop),
            "new agent 1",
        ),
        (world.step(f32::NAN), "time_step is NaN"),
        (world.step(-0.1), "time_step is -0.1"),
        (world.step(f32::INFINITY), "time_step is inf"),
    ];
    for (result, words) in refusals {
        let error = result.unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidArgument && error.to_string().contains(words),
            "{error}"
        );
    }
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn null_stale_foreign_and_mistyped_handles_are_refused() {
    let (mut stage, mut other) = (Stage::open(), Stage::open());
    let [stale, foreign] =
        [&mut stage, &mut other].map(|stage| stage.add(Vec3::ZERO, AgentSettings::default()));
    stage.world.remove_agent(stale).unwrap();
    stage.add(Vec3::ZERO, AgentSettings::default());
    let mistyped = AgentHandle::from_bits(stage.surface.to_bits());
    for (handle, words) in [
        (AgentHandle::default(), "null"),
        (stale, "stale"),
        (foreign, "another world"),
        (mistyped, "wrong kind"),
    ] {
        let error = stage.world.go_to(handle, Vec3::X).unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidHandle && error.to_string().contains(words),
            "{error}"
        );
    }
}

#[test]
fn zero_tiny_and_very_long_time_steps_are_safe() {
    let mut stage = Stage::flat(&[[-20.0, -20.0, 20.0, 20.0]], &[[-0.1, -15.0, 0.1, 15.0]]);
    let agents = [-10.0, 10.0].map(|x| stage.send(at(x, 1.0), at(-x, 1.0)));
    stage.run(1.0);
    let before = agents.map(|agent| stage.state(agent));
    for time_step in [0.0, f32::MIN_POSITIVE, 1e-9] {
        stage.time_step = time_step;
        stage.step();
        assert_eq!(agents.map(|agent| stage.state(agent)), before);
    }
    stage.time_step = 1e6;
    (0..14).for_each(|_| stage.step());
    assert!(agents.iter().all(|&agent| stage.status(agent) == AgentStatus::Arrived && stage.walked(agent) > 30.0));
}

#[test]
fn random_calls_never_break_an_agent() {
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let mud = rectangle([10.0, 0.0, 25.0, 45.0]).with_area(1).unwrap();
        let mut stage = Stage::new(vec![
            rectangle([0.0, 0.0, 50.0, 30.0]),
            rectangle([0.0, 34.0, 50.0, 50.0]),
            mud,
        ]);
        let (surface, mut obstacles, mut links) = (stage.surface, Vec::new(), Vec::new());
        let mut pick = |count: usize| (random.next_bits() % count as u64) as usize;
        (0..40).for_each(|index| _ = stage.add(at(index as f32, 5.0), AgentSettings::default()));
        for _ in 0..700 {
            let (agent, other) = (stage.agents[pick(40)], stage.agents[pick(40)]);
            let [place, second] =
                [0, 1].map(|_| at(pick(112) as f32 / 2.0 - 3.0, pick(112) as f32 / 2.0 - 3.0));
            let world = &mut stage.world;
            match pick(20) {
                0 => world.warp(agent, place).unwrap(),
                1 => world.push(agent, (place - second) * [0.1, 1.0, 1e5][pick(3)]).unwrap(),
                2 if agent != other => world.chase_agent(agent, other).unwrap(),
                3 => world.follow_route(agent, &[place, second, second], pick(2) == 0).unwrap(),
                4 => if pick(3) == 0 { world.stop(agent) } else { world.resume(agent) }.unwrap(),
                5 => world.set_positions(&[agent], &[place]).unwrap(),
                6 => obstacles.push(
                    world
                        .add_obstacle(
                            surface,
                            Obstacle::cylinder(1.0 + pick(4) as f32, 2.0)
                                .unwrap()
                                .with_transform(Affine3A::from_translation(place))
                                .unwrap(),
                        )
                        .unwrap(),
                ),
                7 if !obstacles.is_empty() => {
                    world.remove_obstacle(obstacles.swap_remove(pick(obstacles.len()))).unwrap()
                }
                8 => {
                    links.push(world.add_link(surface, surface, Link::new(place, second)).unwrap())
                }
                9 if !links.is_empty() => {
                    world.remove_link(links.swap_remove(pick(links.len()))).unwrap()
                }
                10 if pick(4) == 0 => {
                    world.add_blocker(surface, Blocker::new(place, pick(3) as f32)).unwrap();
                }
                11 | 12 => {
                    let changed = settings(|settings| {
                        settings.radius = [0.0, 0.2, 0.5, 3.0][pick(4)];
                        settings.locomotion.max_speed = [0.0, 3.5, 3.5, 500.0][pick(4)];
                        settings.locomotion.movement =
                            [Movement::Free, Movement::HeadingFirst][pick(2)];
                        settings.path.filter = settings
                            .path
                            .filter
                            .with_cost(1, [0.2, 1.0, 5.0][pick(3)])
                            .unwrap()
                            .with_mask([1, 3, 3][pick(3)]);
                        settings.path.expansion_budget = [None, None, Some(0), Some(30)][pick(4)];
                        (settings.priority, settings.locked, settings.external_body) =
                            ([0, 50, 255][pick(3)], pick(6) == 0, pick(9) == 0);
                    });
                    world.set_agent_settings(agent, changed).unwrap();
                }
                13 => world.cancel_order(agent).unwrap(),
                _ => world.go_to(agent, place).unwrap(),
            }
            stage.time_step = [0.004, 0.016, 0.033, 0.25][pick(4)];
            stage.step();
            assert!(stage.world.remaining_distance(other).unwrap().is_finite());
        }
    }
}

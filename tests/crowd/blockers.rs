//! Things that agents cannot push aside.

use wayfold::Vec2;
use wayfold::crowd::{AgentStatus, Blocker, EventKind};
use wayfold::world::AgentHandle;

use crate::stage::{Stage, at, settings};

fn post(stage: &mut Stage, x: f32, z: f32) -> AgentHandle {
    stage.add(at(x, z), settings(|settings| settings.locked = true))
}

/// Two rooms, with doors 3 wide at x = 0 and x = 20.
fn two_doors() -> Stage {
    Stage::flat(
        &[
            [-10.0, -15.0, 30.0, -0.5],
            [-10.0, 0.5, 30.0, 15.0],
            [-1.5, -1.0, 1.5, 1.0],
            [18.5, -1.0, 21.5, 1.0],
        ],
        &[],
    )
}

fn plug(stage: &mut Stage, x: f32) -> [AgentHandle; 3] {
    [-1.0, 0.0, 1.0].map(|offset| post(stage, x + offset, 0.0))
}

#[test]
fn a_goal_inside_a_keep_out_ring_moves_to_its_rim() {
    for (bearing, depth) in
        (0..8).flat_map(|bearing| [0.0, 0.5, 2.0, 3.2].map(|depth| (bearing, depth)))
    {
        let mut stage = Stage::open();
        let mut fire = Blocker::new(at(0.0, 0.0), 1.0);
        fire.keep_out = 2.0;
        stage.world.add_blocker(stage.surface, fire).unwrap();
        let direction = Vec2::from_angle(bearing as f32 * std::f32::consts::FRAC_PI_4);
        let agent = stage.send(at(-12.0, 0.0), at(direction.x, direction.y) * depth);
        stage.all_arrive_within(8.0);
        let expected =
            if depth == 0.0 { at(-3.5, 0.0) } else { at(direction.x, direction.y) * 3.5 };
        assert!(
            stage.position(agent).distance(expected) < 0.2,
            "{bearing}, {depth}: {}",
            stage.position(agent)
        );
        assert!(stage.trail(agent).iter().all(|state| state.position.length() > 3.49));
    }
}

#[test]
fn an_agent_inside_a_ring_is_pushed_to_the_same_rim() {
    let mut stage = Stage::open();
    let agent = stage.add(at(0.0, 1.0), settings(|_| {}));
    stage.world.add_blocker(stage.surface, Blocker::new(at(0.0, 0.0), 3.0)).unwrap();
    stage.run(3.0);
    assert!(stage.position(agent).distance(at(0.0, 3.5)) < 0.1, "{}", stage.position(agent));
}

#[test]
fn a_u_of_locked_agents_is_no_trap() {
    for start in [at(0.0, -10.0), at(0.4, -6.0), at(0.0, -1.5), at(-3.0, -12.0)] {
        let mut stage = Stage::open();
        for (x, z) in [
            (-2.0, -2.0),
            (-2.0, -1.0),
            (-2.0, 0.0),
            (-1.0, 0.3),
            (0.0, 0.3),
            (1.0, 0.3),
            (2.0, 0.0),
            (2.0, -1.0),
            (2.0, -2.0),
        ] {
            post(&mut stage, x, z);
        }
        stage.send(start, at(0.0, 10.0));
        stage.all_arrive_within(2.0 * start.distance(at(0.0, 10.0)) / 3.5);
        assert!(stage.closest_approach() > 0.98);
    }
}

#[test]
fn a_plugged_door_sends_the_agent_to_the_other() {
    for plugged_late in [false, true] {
        let mut stage = two_doors();
        let agent = stage.send(at(0.0, -12.0), at(0.0, 10.0));
        stage.run(if plugged_late { 1.0 } else { 0.0 });
        plug(&mut stage, 0.0);
        stage.all_arrive_within(20.0);
        assert!(stage.trail(agent).iter().any(|state| state.position.x > 18.5));
        assert_eq!(stage.count(agent, EventKind::Blocked), 0);
    }
}

#[test]
fn with_both_doors_plugged_it_reports_blocked_and_goes_on_when_one_opens() {
    let mut stage = two_doors();
    plug(&mut stage, 0.0);
    let guards = plug(&mut stage, 20.0);
    let agent = stage.send(at(0.0, -10.0), at(0.0, 10.0));
    stage.run(12.0);
    assert_eq!(
        (stage.status(agent), stage.count(agent, EventKind::Blocked)),
        (AgentStatus::Blocked, 1)
    );
    assert_eq!(stage.state(agent).velocity.length(), 0.0);
    guards.into_iter().for_each(|guard| stage.world.remove_agent(guard).unwrap());
    stage.run_until(20.0, |stage| stage.status(agent) == AgentStatus::Arrived);
}

#[test]
fn agents_get_out_of_the_way_of_a_moving_blocker() {
    for offset in [0.0, 0.4, -1.0] {
        let mut stage = Stage::open();
        let mut cart = Blocker::new(at(-15.0, 0.0), 1.5);
        cart.velocity = at(3.0, 0.0);
        stage.world.add_blocker(stage.surface, cart).unwrap();
        let agents = [
            stage.add(at(0.0, offset), settings(|_| {})),
            stage.send(at(30.0, offset), at(-20.0, offset)),
        ];
        for _ in 0..20 * 60 {
            stage.step();
            let centre = cart.position + cart.velocity * stage.time;
            assert!(
                agents.iter().all(|&agent| stage.position(agent).distance(centre) > 1.9),
                "hit at {} s",
                stage.time
            );
        }
        assert!(stage.position(agents[0]).distance(at(0.0, offset)) < 0.3);
        assert_eq!(stage.status(agents[1]), AgentStatus::Arrived);
    }
}

#[test]
fn an_agent_that_is_hemmed_in_from_the_start_reports_blocked() {
    let mut stage = Stage::open();
    for index in 0..6 {
        let place = Vec2::from_angle(index as f32 * std::f32::consts::FRAC_PI_3) * 1.02;
        post(&mut stage, place.x, place.y);
    }
    let agent = stage.send(at(0.0, 0.0), at(10.0, 0.0));
    stage.run(2.0);
    assert_eq!(
        (stage.status(agent), stage.count(agent, EventKind::Blocked)),
        (AgentStatus::Blocked, 1)
    );
}

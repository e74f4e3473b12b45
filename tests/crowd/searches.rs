//! The search work of a step.

use wayfold::bake::{Role, Source};
use wayfold::crowd::{AgentSettings, AgentStatus, Blocker};
use wayfold::{Affine3A, Random, Vec3};

use crate::stage::{Stage, at, rectangle};

/// The most expansions in a step of a small crowd: twice the ceiling.
const MOST: u64 = 2 * (12_000 + 90 * 1000 / 60);

/// A square of 200 m with 2,400 posts on it, round which searches are costly.
fn forest() -> Vec<Source> {
    let mut random = Random::new(5);
    let post = |index: u16| {
        let jitter = at(random.next_fraction() as f32, random.next_fraction() as f32);
        let place = at(f32::from(index % 49), f32::from(index / 49)) * 4.0 + jitter + at(3.5, 3.5);
        let post = rectangle([-0.3, -0.3, 0.3, 0.3]).with_role(Role::RemovalVolume).unwrap();
        post.with_transform(Affine3A::from_translation(place)).unwrap()
    };
    (0..2400).map(post).chain([rectangle([0.0, 0.0, 200.0, 200.0])]).collect()
}

/// Steps until `is_done`, and returns the expansions of all those steps.
#[track_caller]
fn run_bounded(stage: &mut Stage, seconds: u32, is_done: impl Fn(&Stage) -> bool) -> u64 {
    let mut expansions = 0;
    for _ in 0..60 * seconds {
        stage.world.step(1.0 / 60.0).unwrap();
        assert!(stage.world.statistics().expansions <= MOST, "{:?}", stage.world.statistics());
        expansions += stage.world.statistics().expansions;
        if is_done(stage) {
            return expansions;
        }
    }
    panic!("not done after {expansions} expansions");
}

#[test]
fn a_thousand_costly_orders_are_spread_over_steps() {
    let mut stage = Stage::new(forest());
    let mud = rectangle([0.0, 60.0, 200.0, 140.0])
        .with_role(Role::AreaVolume)
        .unwrap()
        .with_area(1)
        .unwrap();
    stage.world.add_source(stage.surface, mud).unwrap();
    stage.world.rebuild(stage.surface).unwrap();
    let mut settings = AgentSettings::default();
    settings.path.filter = settings.path.filter.with_cost(1, 4.0).unwrap();
    let starts: Vec<Vec3> = (0..1000_u16)
        .map(|own| at(f32::from(own % 100) * 2.0 + 1.0, f32::from(own / 100) * 4.0 + 2.0))
        .collect();
    let goals: Vec<Vec3> = starts.iter().map(|start| at(200.0, 200.0) - start).collect();
    let agents = stage.world.add_agents(stage.surface, &starts, settings).unwrap();
    stage.world.set_goals(&agents, &goals).unwrap();
    let expansions = run_bounded(&mut stage, 30, |stage| stage.world.statistics().waiting == 0);
    assert!(expansions > 10 * MOST, "only {expansions}");
    assert!(agents.iter().all(|&agent| !stage.world.agent_plan(agent).unwrap().is_pending));
}

#[test]
fn a_search_for_a_long_way_round_blockers_goes_on_in_later_steps() {
    let mut stage = Stage::new(forest());
    for index in 0..48_u8 {
        let blocker = Blocker::new(at(f32::from(index) * 4.0, 102.0), 2.0);
        stage.world.add_blocker(stage.surface, blocker).unwrap();
    }
    let agent = stage.send(at(10.0, 90.0), at(10.0, 114.0));
    let expansions = run_bounded(&mut stage, 130, |stage| {
        assert_ne!(stage.status(agent), AgentStatus::Blocked);
        stage.status(agent) == AgentStatus::Arrived
    });
    assert!(expansions > 20_000, "only {expansions}");
}

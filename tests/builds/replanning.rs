//! Searches that an edit calls for, spread over the steps that follow it.

use wayfold::bake::{Obstacle, Role};
use wayfold::crowd::{AgentSettings, AgentStatus};
use wayfold::navmesh::Filter;
use wayfold::world::{AgentHandle, BakeOptions};
use wayfold::{Affine3A, Vec3};

use crate::support::*;

const SIDE: f32 = 200.0;
/// The budget of a step, and what one look may take beyond it.
const MAX_EXPANSIONS: u64 = 128 + 100;

/// Houses, and a wall from north to south with a door in the middle and a gap at each end. Two
/// agents are on their way to the door when it shuts.
fn shut_door(seed: u64, filter: Filter) -> (Town, Vec<(AgentHandle, Vec3)>) {
    let dice = &mut Dice::new(seed);
    let houses = (0..260).map(|_| dice.house(SIDE));
    let is_clear = |bounds: wayfold::geometry::WorldBounds| {
        [5.0, 100.0, 195.0].iter().all(|x| bounds.max().x < x - 5.0 || bounds.min().x > x + 5.0)
    };
    let mut sources: Vec<_> = houses.filter(|own| own.bounds().is_some_and(is_clear)).collect();
    sources.push(floor(SIDE));
    sources.extend([54.0, 146.0].map(|z| block(at(100.0, z), Vec3::new(0.5, 3.0, 44.0), 0.0)));
    let mud = block(at(150.0, 100.0), Vec3::new(10.0, 1.0, 100.0), 0.0);
    sources.push(mud.with_role(Role::AreaVolume).unwrap().with_area(1).unwrap());
    let mut town = Town::unbaked(settings(|_| {}), &sources);
    town.world.bake(town.surface, BakeOptions::default()).unwrap();

    let mut settings = AgentSettings::default();
    settings.path.filter = filter;
    let walk = |z: f32| {
        let agent = town.world.add_agent(town.surface, at(5.0, z), settings).unwrap();
        town.world.go_to(agent, at(195.0, z)).unwrap();
        (agent, at(195.0, z))
    };
    let walkers = [90.0, 110.0].map(walk).to_vec();
    (0..50).for_each(|_| town.step());
    let door = Obstacle::cuboid(Vec3::new(0.5, 2.0, 3.0)).unwrap();
    let place = Affine3A::from_translation(at(100.0, 100.0));
    town.world.add_obstacle(town.surface, door.with_transform(place).unwrap()).unwrap();
    (town, walkers)
}

fn filters() -> [Filter; 2] {
    [Filter::ALL, Filter::ALL.with_cost(1, 2.0).unwrap()]
}

#[test]
fn agents_walk_on_while_their_searches_take_several_steps() {
    for seed in 0..3 {
        let (mut town, walkers) = shut_door(seed, Filter::ALL);
        let (mut searches, mut total) = (0, 0);
        for _ in 0..38 {
            town.step();
            let statistics = town.world.statistics();
            assert!(statistics.expansions <= MAX_EXPANSIONS, "seed {seed}: {statistics:?}");
            (searches, total) = (searches + statistics.searches, total + statistics.expansions);
            for &(agent, _) in &walkers {
                assert!(town.world.agent(agent).unwrap().velocity.length() > 1.0);
            }
        }
        assert!(searches == 2 && total > 2 * MAX_EXPANSIONS, "seed {seed}: {searches}, {total}");
        for &(agent, goal) in &walkers {
            let position = town.world.agent(agent).unwrap().position;
            let shortest =
                town.world.find_path(position, goal, &Default::default()).unwrap().length;
            let left = town.world.remaining_distance(agent).unwrap();
            assert!(shortest > 230.0 && (left - shortest).abs() < 1.0, "{left} for {shortest}");
        }
    }
}

#[test]
fn a_snapshot_in_the_middle_of_a_search_plays_on_alike() {
    for filter in filters() {
        let (mut town, walkers) = shut_door(7, filter);
        let play = |town: &mut Town| {
            let step = |_| {
                town.step();
                (town.world.state_hash(), town.world.statistics())
            };
            (0..30).map(step).collect::<Vec<_>>()
        };
        let mut pauses = 0;
        for _ in 0..8 {
            town.step();
            let statistics = town.world.statistics();
            pauses += u32::from(statistics.expansions > 0 && statistics.searches == 0);
            let (snapshot, mut copy) = (town.world.snapshot(), town.copy(2));
            let first = play(&mut town);
            assert_eq!(play(&mut copy), first);
            // With a later search under way.
            for steps in [2, 0] {
                town.world.restore(&snapshot);
                (0..steps).for_each(|_| town.step());
            }
            assert_eq!(play(&mut town), first);
            town.world.restore(&snapshot);
        }
        assert!(pauses > 0);
        (0..5000).for_each(|_| town.step());
        for (agent, _) in walkers {
            assert_eq!(town.world.agent(agent).unwrap().status, AgentStatus::Arrived);
        }
    }
}

#[test]
fn edits_that_keep_restarting_a_search_do_not_starve_it() {
    for (period, filter) in
        [1, 2, 3].into_iter().flat_map(|own| filters().map(|filter| (own, filter)))
    {
        let (mut town, walkers) = shut_door(1, filter);
        let cart = town.add_crate(at(195.0, 20.0));
        for tick in 0..45 {
            if tick % period == 0 {
                let place = Affine3A::from_translation(at(195.0, 20.0 + 0.1 * tick as f32));
                town.world.move_obstacle(cart, place).unwrap();
            }
            town.step();
        }
        for (agent, _) in walkers {
            let plan = town.world.agent_plan(agent).unwrap();
            assert!(
                !plan.is_pending && town.world.remaining_distance(agent).unwrap() > 230.0,
                "{period}: {plan:?}"
            );
        }
    }
}

#[test]
fn an_agent_never_has_no_distance_left_to_a_goal_that_an_edit_has_freed() {
    let mut town = Town::unbaked(settings(|_| {}), &[floor(60.0)]);
    town.world.bake(town.surface, BakeOptions::default()).unwrap();
    let building = Obstacle::cuboid(Vec3::new(5.0, 2.0, 6.0)).unwrap();
    let building = building.with_transform(Affine3A::from_translation(at(30.0, 30.0))).unwrap();
    let building = town.world.add_obstacle(town.surface, building).unwrap();
    let agent = town.world.add_agent(town.surface, at(20.0, 30.0), AgentSettings::default());
    let (agent, goal) = (agent.unwrap(), at(29.9, 30.0));
    (0..10).for_each(|_| town.step());
    town.world.go_to(agent, goal).unwrap();
    (0..200).for_each(|_| town.step());
    assert_eq!(town.world.agent(agent).unwrap().status, AgentStatus::NoPath);
    town.world.remove_obstacle(building).unwrap();
    for step in 0..30 {
        town.step();
        assert!(town.world.remaining_distance(agent).unwrap() > 3.0, "step {step}");
    }
    assert_eq!(town.world.agent(agent).unwrap().status, AgentStatus::Moving);
}

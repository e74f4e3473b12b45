//! Agents make use of ground and links that open after they have set off.

use wayfold::bake::{Obstacle, Piece};
use wayfold::crowd::{AgentSettings, AgentStatus};
use wayfold::geometry::Pose;
use wayfold::navmesh::{Filter, Link};
use wayfold::world::{AgentHandle, BakeOptions, LinkHandle, ObstacleHandle};
use wayfold::{Affine3A, Quat, Vec3};

use crate::support::*;

const DOOR: Vec3 = Vec3::new(30.0, 0.0, 30.0);

/// A wall from north to south with a doorway in the middle, and a gap at its far end.
fn walled() -> Town {
    let wall = |z: f32, half: f32| block(at(30.0, z), Vec3::new(0.3, 3.0, half), 0.0);
    let sources = [floor(60.0), wall(14.0, 14.0), wall(43.0, 11.0)];
    let mut town = Town::unbaked(settings(|_| {}), &sources);
    town.world.bake(town.surface, BakeOptions::default()).unwrap();
    town
}

impl Town {
    fn cover(&mut self, place: Vec3, [x, z]: [f32; 2], area: Option<u32>) -> ObstacleHandle {
        let shape = Obstacle::cuboid(Vec3::new(x, 1.0, z)).unwrap().with_area(area).unwrap();
        let shape = shape.with_transform(Affine3A::from_translation(place)).unwrap();
        self.world.add_obstacle(self.surface, shape).unwrap()
    }

    fn shut_door(&mut self) -> ObstacleHandle {
        self.cover(DOOR, [0.3, 2.5], None)
    }

    fn link_through_door(&mut self, change: impl FnOnce(&mut Link)) -> LinkHandle {
        self.world.add_link(self.surface, self.surface, door_link(change)).unwrap()
    }

    fn send(&mut self, start: Vec3, goal: Vec3, settings: AgentSettings) -> AgentHandle {
        self.settle();
        let agent = self.world.add_agent(self.surface, start, settings).unwrap();
        self.world.go_to(agent, goal).unwrap();
        self.steps(10);
        agent
    }

    fn steps(&mut self, count: usize) {
        (0..count).for_each(|_| self.step());
    }

    /// Returns the metres that the agent goes until it has arrived, and where it is then.
    fn finish(&mut self, agent: AgentHandle) -> (f32, Vec3) {
        let (mut length, mut last) = (0.0, self.world.agent(agent).unwrap().position);
        for _ in 0..3000 {
            self.step();
            let state = self.world.agent(agent).unwrap();
            length += std::mem::replace(&mut last, state.position).distance(state.position);
            if state.status == AgentStatus::Arrived {
                return (length, last);
            }
        }
        panic!("it is still at {last}");
    }
}

fn door_link(change: impl FnOnce(&mut Link)) -> Link {
    let mut link = Link::new(DOOR - 2.0 * Vec3::X, DOOR + 2.0 * Vec3::X);
    change(&mut link);
    link
}

#[test]
fn an_agent_goes_all_the_way_to_a_goal_that_an_obstacle_has_left() {
    let goal = at(20.0, 30.0);
    // It may come before the order or after it, and go before the agent has stopped or after.
    for (is_early, stay, radius) in
        [(true, 20, 0.5), (false, 50, 0.5), (true, 400, 0.5), (false, 400, 1.0)]
    {
        let (mut town, mut settings) = (walled(), AgentSettings::default());
        settings.radius = radius;
        let early = is_early.then(|| town.cover(goal, [2.5; 2], None));
        let agent = town.send(at(3.0, 30.0), goal, settings);
        let cart = early.unwrap_or_else(|| town.cover(goal, [2.5; 2], None));
        town.steps(stay);
        assert_eq!(town.world.agent(agent).unwrap().status == AgentStatus::Arrived, stay == 400);
        town.world.remove_obstacle(cart).unwrap();
        for mut town in [town.copy(0), town] {
            let (_, end) = town.finish(agent);
            assert!(end.distance(goal) < 0.15, "{end}: {is_early} {stay}");
        }
    }
}

#[test]
fn an_agent_goes_on_to_a_goal_under_which_a_piece_has_come() {
    let room = Piece::new([Town::new(settings(|_| {}), 20.0).mesh().clone()]).unwrap();
    for (wait, is_route) in [(0, false), (500, false), (0, true), (500, true)] {
        let (mut town, goal) = (Town::unbaked(settings(|_| {}), &[]), at(23.0, 10.0));
        town.world.add_piece(town.surface, room.clone()).unwrap();
        let agent = town.send(at(1.0, 10.0), goal, AgentSettings::default());
        if is_route {
            town.world.follow_route(agent, &[at(3.0, 10.0), goal], false).unwrap();
        }
        town.steps(100 + wait);
        let pose = Pose::new(at(20.0, 0.0), Quat::IDENTITY).unwrap();
        town.world.add_piece(town.surface, room.clone().with_pose(pose)).unwrap();
        town.settle();
        assert!(town.finish(agent).1.distance(goal) < 0.15, "{wait} {is_route}");
    }
}

#[test]
fn edits_that_leave_a_goal_covered_do_not_stir_the_agent_beside_it() {
    let (mut town, goal) = (walled(), at(20.0, 30.0));
    town.cover(goal, [2.0; 2], None);
    let agent = town.send(at(3.0, 30.0), goal, AgentSettings::default());
    town.finish(agent);
    let other = town.add_crate(at(20.0, 33.0));
    for step in 0..20 {
        if step == 10 {
            town.world.remove_obstacle(other).unwrap();
        }
        town.step();
        assert_eq!(town.world.agent(agent).unwrap().status, AgentStatus::Arrived);
        assert!(town.world.events().is_empty() && town.world.statistics().searches == 0);
    }
}

#[test]
fn an_agent_turns_from_a_link_that_has_become_too_dear() {
    type Change = fn(&mut Link);
    let changes: [(Change, bool); 3] = [
        (|link| link.cost = Some(1000.0), false),
        (|link| link.area = 2, false),
        (|link| link.cost = Some(8.0), true),
    ];
    for (index, (change, is_taken)) in changes.into_iter().enumerate() {
        let (mut town, mut settings) = (walled(), AgentSettings::default());
        settings.path.filter = Filter::ALL.with_cost(2, 100.0).unwrap();
        town.shut_door();
        let link = town.link_through_door(|_| {});
        let agent = town.send(at(5.0, 30.0), at(40.0, 30.0), settings);
        town.world.set_link(link, town.surface, town.surface, door_link(change)).unwrap();
        let (length, _) = town.finish(agent);
        assert_eq!(length < 36.0, is_taken, "{index}: {length}");
    }
}

#[test]
fn an_agent_leaves_its_detour_for_a_way_that_opens() {
    type Open = Box<dyn FnOnce(&mut Town)>;
    let ways: [fn(&mut Town) -> Open; 8] = [
        |town| {
            let door = town.shut_door();
            Box::new(move |town| town.world.remove_obstacle(door).unwrap())
        },
        |town| {
            let wall = block(DOOR, Vec3::new(0.3, 3.0, 2.5), 0.0);
            let wall = town.world.add_source(town.surface, wall).unwrap();
            Box::new(move |town| town.world.remove_source(wall).unwrap())
        },
        |town| {
            let closed = town.cover(DOOR, [1.0, 2.5], Some(1));
            Box::new(move |town| town.world.set_obstacle_area(closed, 3).unwrap())
        },
        |town| {
            let fire = town.cover(DOOR, [1.0, 2.5], Some(2));
            Box::new(move |town| town.world.remove_obstacle(fire).unwrap())
        },
        |town| {
            town.shut_door();
            Box::new(|town| _ = town.link_through_door(|_| {}))
        },
        |town| {
            town.shut_door();
            let link = town.link_through_door(|link| link.enabled = false);
            Box::new(move |town| town.world.set_link_enabled(link, true).unwrap())
        },
        |town| {
            town.shut_door();
            let (link, surface) =
                (town.link_through_door(|own| own.cost = Some(500.0)), town.surface);
            Box::new(move |town| {
                town.world.set_link(link, surface, surface, door_link(|_| {})).unwrap()
            })
        },
        |town| {
            let (whole, first) = (town.mesh().clone(), [0, 0]);
            let range = wayfold::navmesh::TileRange::new(first, first).unwrap();
            town.world.unload_tiles(town.surface, range).unwrap();
            Box::new(move |town| town.world.load_tiles(town.surface, 0, whole).unwrap())
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let (mut town, mut settings) = (walled(), AgentSettings::default());
        settings.path.filter = Filter::ALL.with_mask(!0b10).with_cost(2, 100.0).unwrap();
        let open = way(&mut town);
        let agent = town.send(at(20.0, 33.0), at(40.0, 30.0), settings);
        assert!(town.world.remaining_distance(agent).unwrap() > 45.0, "{index}");
        open(&mut town);
        let (length, _) = town.finish(agent);
        assert!(length < 23.0, "{index}: {length}");
    }
}

#[test]
fn a_door_that_opens_costs_a_search_only_to_those_whom_it_helps() {
    for seed in 0..3 {
        let (mut town, dice) = (walled(), &mut Dice::new(seed));
        let door = town.shut_door();
        town.settle();
        let mut walkers = Vec::new();
        for _ in 0..150 {
            let mut place = || {
                at(2.0 + dice.up_to(24.0) + 32.0 * dice.up_to(2.0).floor(), 2.0 + dice.up_to(56.0))
            };
            let (start, goal) = (place(), place());
            let agent =
                town.world.add_agent(town.surface, start, AgentSettings::default()).unwrap();
            town.world.go_to(agent, goal).unwrap();
            town.world.stop(agent).unwrap();
            walkers.push((agent, goal));
        }
        town.steps(60);
        let left = |town: &Town| {
            Vec::from_iter(walkers.iter().map(|own| town.world.remaining_distance(own.0).unwrap()))
        };
        let (before, mut searches) = (left(&town), 0);
        town.world.remove_obstacle(door).unwrap();
        town.steps(3);
        let mut copy = town.copy(2);
        for _ in 0..60 {
            town.step();
            copy.step();
            assert_eq!(town.world.statistics(), copy.world.statistics());
            assert!(town.world.statistics().searches <= 8);
            searches += town.world.statistics().searches;
        }
        assert_eq!(town.world.state_hash(), copy.world.state_hash());
        let mut helped = 0;
        for ((&(agent, goal), before), now) in walkers.iter().zip(before).zip(left(&town)) {
            let position = town.world.agent(agent).unwrap().position;
            let shortest =
                town.world.find_path(position, goal, &Default::default()).unwrap().length;
            assert!(now < 1.1 * shortest + 2.0, "seed {seed}: {now} for {shortest}");
            helped += u32::from(shortest < before - 0.1);
        }
        assert!(helped > 30 && searches <= helped + 8, "seed {seed}: {searches} for {helped}");
    }
}

#[test]
fn of_two_doors_one_above_the_other_each_is_noticed() {
    for height in [0.0, 4.0] {
        let wall = |z: f32, half: f32| block(at(30.0, z), Vec3::new(0.3, 8.0, half), 0.0);
        let upper = block(Vec3::new(30.0, 3.75, 30.0), Vec3::new(30.0, 0.25, 30.0), 0.0);
        let sources = [floor(60.0), upper, wall(14.0, 14.0), wall(43.0, 11.0)];
        let (mut town, up) = (Town::unbaked(settings(|_| {}), &sources), Vec3::Y * height);
        town.world.bake(town.surface, BakeOptions::default()).unwrap();
        let [door, _] =
            [height, 4.0 - height].map(|y| town.cover(DOOR.with_y(y), [0.3, 2.5], None));
        let agent = town.send(at(20.0, 30.0) + up, at(40.0, 30.0) + up, AgentSettings::default());
        assert!(town.world.remaining_distance(agent).unwrap() > 45.0);
        town.world.remove_obstacle(door).unwrap();
        assert!(town.finish(agent).0 < 23.0, "{height}");
    }
}

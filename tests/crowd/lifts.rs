//! Lifts and ferries, with a link at each landing.

use wayfold::crowd::{AgentStatus, EventKind};
use wayfold::geometry::Pose;
use wayfold::navmesh::Link;
use wayfold::world::{
    BakeOptions, LinkHandle, QueryOptions, Snapshot, SurfaceHandle, SurfaceSettings,
};
use wayfold::{Quat, Vec3, Workers};

use crate::stage::{Stage, at, cuboid, settings};

pub const UP: Vec3 = Vec3::new(0.0, 6.0, 0.0);
pub const ACROSS: Vec3 = Vec3::new(12.0, 0.0, 0.0);

/// How a game may give the two links.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fitting {
    /// Each names both surfaces, and lies where it will be used.
    Named,
    /// The far one is made when the car first comes.
    Late,
    /// Both belong to the level, or both to the car.
    OnLevel,
    OnCar,
    /// As an engine does: they are set again in every step, on the nearest surfaces, standing still
    /// or moving with the car.
    SetStill,
    SetMoving,
}

const FITTINGS: [Fitting; 6] = {
    use Fitting::*;
    [Named, Late, OnLevel, OnCar, SetStill, SetMoving]
};

/// A car of 4 m that goes to and fro between two floors. It stays at each for a quarter of a period.
pub struct Lift {
    pub stage: Stage,
    pub car: SurfaceHandle,
    pub links: [Option<LinkHandle>; 2],
    fitting: Fitting,
    travel: Vec3,
    period: f32,
    /// Radians that it turns on its way.
    turn: f32,
    /// Whether the game enables each link only while the car is there.
    switches: bool,
}

pub fn slab(centre: Vec3, side: f32) -> wayfold::bake::Source {
    let half = at(side, side) / 2.0;
    cuboid(centre - half - Vec3::Y, centre + half)
}

pub fn add_deck(stage: &mut Stage, centre: Vec3, side: f32) -> SurfaceHandle {
    let deck = stage.world.add_surface(SurfaceSettings::default()).unwrap();
    stage.world.add_source(deck, slab(centre, side)).unwrap();
    stage.world.bake(deck, BakeOptions::default()).unwrap();
    deck
}

fn moved_to(position: Vec3) -> Pose {
    Pose::new(position, Quat::IDENTITY).unwrap()
}

impl Lift {
    pub fn new(fitting: Fitting, travel: Vec3, period: f32, turn: f32, switches: bool) -> Self {
        let mut stage =
            Stage::new(vec![slab(at(-7.0, 0.0), 10.0), slab(at(7.0, 0.0) + travel, 10.0)]);
        let car = add_deck(&mut stage, Vec3::ZERO, 4.0);
        let mut lift =
            Self { stage, car, links: [None; 2], fitting, travel, period, turn, switches };
        (0..2).for_each(|index| lift.fit(index, Pose::IDENTITY, index == 0));
        lift
    }

    pub fn goal(&self) -> Vec3 {
        at(9.0, 0.0) + self.travel
    }

    fn fit(&mut self, index: usize, pose: Pose, is_docked: bool) {
        let (world, level, car) = (&mut self.stage.world, self.stage.surface, self.car);
        let ends = [[at(-3.0, 0.0), at(-1.0, 0.0)], [at(1.0, 0.0), at(3.0, 0.0)]][index];
        let unturned = Quat::from_rotation_y(-self.turn * index as f32);
        let [start, end] = ends.map(|end| match self.fitting {
            Fitting::OnCar | Fitting::SetMoving => pose.to_world(unturned * end),
            _ => end + self.travel * index as f32,
        });
        let mut link = Link::new(start, end);
        link.enabled = is_docked || !self.switches;
        let mut anywhere = QueryOptions::default();
        anywhere.path.snap_distance = f32::INFINITY;
        let nearest = |end: Vec3| world.nearest_point(end, &anywhere).unwrap().unwrap().1;
        let is_set = matches!(self.fitting, Fitting::SetStill | Fitting::SetMoving);
        let [from, to] = match self.fitting {
            Fitting::Named | Fitting::Late => [[level, car], [car, level]][index],
            Fitting::OnLevel => [level; 2],
            Fitting::OnCar => [car; 2],
            _ => [start, end].map(nearest),
        };
        match self.links[index] {
            None if self.fitting == Fitting::Late && !is_docked => {}
            None => self.links[index] = Some(world.add_link(from, to, link).unwrap()),
            Some(handle) if is_set => world.set_link(handle, from, to, link).unwrap(),
            Some(handle) => world.set_link_enabled(handle, link.enabled).unwrap(),
        }
    }

    /// Moves the car to where it is at this time, and returns the share of its way.
    pub fn drive(&mut self) -> f32 {
        let quarters = 4.0 * (self.stage.time / self.period).fract();
        let share = (quarters - 1.0).clamp(0.0, 1.0) - (quarters - 3.0).clamp(0.0, 1.0);
        let pose =
            Pose::new(self.travel * share, Quat::from_rotation_y(self.turn * share)).unwrap();
        self.stage.world.set_surface_pose(self.car, pose).unwrap();
        (0..2).for_each(|index| self.fit(index, pose, share == index as f32));
        share
    }

    /// Also checks that nobody takes a link whose ends are apart.
    pub fn run_until_all_arrive(&mut self, periods: f32) {
        let has_arrived = |stage: &Stage| {
            stage.agents.iter().all(|&own| stage.status(own) == AgentStatus::Arrived)
        };
        let (deadline, case) = (
            self.stage.time + periods * self.period,
            (self.fitting, self.travel, self.period, self.turn, self.switches),
        );
        while !has_arrived(&self.stage) {
            let states =
                || self.stage.agents.iter().map(|&own| self.stage.state(own)).collect::<Vec<_>>();
            assert!(self.stage.time < deadline, "{case:?}: {:?}", states());
            self.drive();
            self.stage.step();
            for event in
                self.stage.world.events().iter().filter(|own| own.kind == EventKind::LinkReached)
            {
                let link = self.stage.world.link_progress(event.agent).unwrap().unwrap();
                let leap = link.end - link.start;
                assert!(leap.length() < 5.0 && leap.y.abs() < 1.1, "{case:?}: {link:?}");
            }
        }
    }
}

#[test]
fn a_rider_waits_boards_rides_and_steps_off() {
    for fitting in FITTINGS {
        for travel in [UP, -UP, ACROSS] {
            for (period, turn, switches) in [
                (12.0, 0.0, true),
                (12.0, 0.0, false),
                (4.0, 0.0, false),
                (20.0, 1.57, true),
                (8.0, -std::f32::consts::PI, false),
            ] {
                let mut lift = Lift::new(fitting, travel, period, turn, switches);
                let rider = lift.stage.send(at(-8.0, 2.0), lift.goal());
                lift.run_until_all_arrive(3.0);
                let (stage, case) = (&lift.stage, (fitting, travel, period, turn));
                assert!(stage.position(rider).distance(lift.goal()) < 0.2, "{case:?}");
                assert_eq!(stage.count(rider, EventKind::Arrived), 1, "{case:?}");
                // Nothing tells of a landing whose link is not there yet, is in use at another, or
                // faces away from its floor.
                let is_on_car = matches!(fitting, Fitting::OnCar | Fitting::SetMoving);
                let faces_away = turn.abs() > 3.0 || (turn != 0.0 && travel != ACROSS);
                if fitting != Fitting::Late && !(is_on_car && faces_away) {
                    assert_eq!(stage.count(rider, EventKind::PathFailed), 0, "{case:?}");
                }
                assert_eq!(
                    stage.count(rider, EventKind::LinkReached),
                    stage.count(rider, EventKind::LinkCrossed)
                );

                // By now both landings are known, so the way back fails at no time.
                lift.stage.events.clear();
                lift.stage.world.go_to(rider, at(-8.0, 2.0)).unwrap();
                lift.run_until_all_arrive(3.0);
                let counts = [EventKind::PathFailed, EventKind::LinkReached, EventKind::Arrived]
                    .map(|kind| lift.stage.count(rider, kind));
                assert_eq!(counts, [0, 2, 1], "{case:?}");
                assert!(
                    lift.stage
                        .trail(rider)
                        .iter()
                        .any(|state| state.status == AgentStatus::WaitingForLink)
                );
            }
        }
    }
}

#[test]
fn riders_go_both_ways_at_once() {
    for (fitting, travel) in
        [(Fitting::Named, UP), (Fitting::OnCar, UP), (Fitting::SetStill, ACROSS)]
    {
        let mut lift = Lift::new(fitting, travel, 16.0, 0.0, false);
        for z in [-3.0, -1.5, 0.0, 1.5, 3.0] {
            let ends = [at(-9.0, z), at(9.0, z) + travel];
            lift.stage.send(ends[0], ends[1]);
            lift.stage.send(ends[1] + Vec3::X * 1.5, ends[0] - Vec3::X * 1.5);
        }
        lift.run_until_all_arrive(3.0);
        for &rider in &lift.stage.agents {
            let goal = lift.stage.world.agent_plan(rider).unwrap().goal;
            assert!(lift.stage.position(rider).distance(goal) < 2.0);
        }
    }
}

#[test]
fn a_lift_that_has_never_moved_is_boarded_and_can_be_called() {
    for fitting in [Fitting::Named, Fitting::OnLevel, Fitting::OnCar] {
        let Lift { mut stage, car, links, .. } = Lift::new(fitting, UP, 1.0, 0.0, false);
        let rider = stage.send_with(
            at(-8.0, 2.0),
            at(9.0, 0.0) + UP,
            settings(|own| own.manual_links = true),
        );
        for (link, position) in [(links[1], UP), (None, UP)] {
            stage.run_until(10.0, |stage| {
                if stage.status(rider) == AgentStatus::OnLink {
                    stage.world.finish_link(rider).unwrap();
                }
                stage.status(rider)
                    == if link.is_some() {
                        AgentStatus::WaitingForLink
                    } else {
                        AgentStatus::Arrived
                    }
            });
            assert_eq!(stage.world.awaited_link(rider), Ok(link));
            assert_eq!(stage.world.agent_surface(rider) == Ok(car), link.is_some());
            let attachment = stage.world.link_attachment(links[1].unwrap(), 0).unwrap();
            assert_eq!(attachment.start && attachment.end, link.is_none(), "{fitting:?}");
            stage.world.set_surface_pose(car, moved_to(position)).unwrap();
            stage.step();
        }
        assert_eq!(stage.count(rider, EventKind::PathFailed), 0);
    }
}

#[test]
fn one_door_on_the_car_serves_every_floor() {
    let mut stage =
        Stage::new((0..4).map(|floor| slab(at(-7.0, 0.0) + UP * floor as f32, 10.0)).collect());
    let car = add_deck(&mut stage, Vec3::ZERO, 4.0);
    stage.world.add_link(car, car, Link::new(at(-3.0, 0.0), at(-1.0, 0.0))).unwrap();
    let drive = |stage: &mut Stage| {
        let (stop, share) = ((stage.time / 3.0) as usize, (stage.time % 3.0 - 2.0).max(0.0));
        let [from, to] = [stop, stop + 1].map(|stop| [0.0, 1.0, 2.0, 3.0, 2.0, 1.0][stop % 6]);
        stage.world.set_surface_pose(car, moved_to(UP * (from + (to - from) * share))).unwrap();
    };
    stage.run_until(19.0, |stage| (drive(stage), stage.time > 18.0).1);
    let trips = [(0.0, 3.0), (2.0, 1.0), (3.0, 0.0)].map(|(from, to)| {
        (stage.send(at(-6.0, 2.0) + UP * from, at(-9.0, 0.0) + UP * to), at(-9.0, 0.0) + UP * to)
    });
    stage.run_until(40.0, |stage| {
        drive(stage);
        trips.iter().all(|&(rider, goal)| stage.position(rider).distance(goal) < 0.2)
    });
    assert!(trips.iter().all(|&(rider, _)| stage.count(rider, EventKind::LinkReached) == 2));
}

#[test]
fn a_gangway_closes_when_the_ship_sails_and_a_teleporter_does_not() {
    let cases = [
        (at(-3.0, 0.0), None, false),
        (at(-11.0, 0.0), None, true),
        (at(-3.0, 0.0), Some(f32::INFINITY), true),
        (at(-11.0, 0.0), Some(12.0), false),
    ];
    for (start, max_length, stays_open) in cases {
        let mut stage = Stage::new(vec![slab(at(-7.0, 0.0), 10.0)]);
        let ship = add_deck(&mut stage, Vec3::ZERO, 4.0);
        let mut link = Link::new(start, at(-1.0, 0.0));
        link.max_length = max_length;
        let link = stage.world.add_link(stage.surface, ship, link).unwrap();
        let rolling = Pose::new(Vec3::new(0.3, 0.3, 0.2), Quat::from_rotation_x(0.1)).unwrap();
        for (pose, is_away) in [
            (rolling, false),
            (moved_to(at(40.0, 0.0)), true),
            (moved_to(UP * 2.0), true),
            (Pose::IDENTITY, false),
        ] {
            stage.world.set_surface_pose(ship, pose).unwrap();
            // A new cost does not make it anew.
            let (mut changed, [from, to]) = stage.world.link(link).unwrap();
            changed.cost = Some(changed.cost.unwrap_or(0.0) + 1.0);
            stage.world.set_link(link, from, to, changed).unwrap();
            let is_open =
                stage.world.is_reachable(at(-7.0, 0.0), pose.position(), &QueryOptions::default());
            assert_eq!(is_open, Ok(stays_open || !is_away), "{start} {max_length:?} {pose:?}");
        }
    }
}

#[test]
fn an_open_way_that_is_little_longer_is_taken_rather_than_waiting() {
    let mut lift = Lift::new(Fitting::Named, UP, 12.0, 0.0, false);
    let ladder = Link::new(at(-11.0, 4.0), at(11.0, 4.0) + UP);
    lift.stage.world.add_link(lift.stage.surface, lift.stage.surface, ladder).unwrap();
    let climber = lift.stage.send(at(-4.0, 0.0), at(4.0, 0.0) + UP);
    lift.stage.all_arrive_within(20.0);
    assert_eq!(lift.stage.count(climber, EventKind::LinkReached), 1);
}

/// A lift, and a ladder between its floors that costs this much.
fn lift_and_ladder(fitting: Fitting, period: f32, cost: f32) -> Lift {
    let mut lift = Lift::new(fitting, UP, period, 0.0, false);
    let mut ladder = Link::new(at(-11.0, 4.0), at(11.0, 4.0) + UP);
    ladder.cost = Some(cost);
    lift.stage.world.add_link(lift.stage.surface, lift.stage.surface, ladder).unwrap();
    lift.stage.step();
    lift
}

#[test]
fn a_lift_is_waited_for_if_the_open_way_is_much_longer() {
    for fitting in [Fitting::Named, Fitting::OnLevel, Fitting::OnCar] {
        for delay in [0.0, 2.0, 4.0, 7.0, 10.0] {
            let mut lift = lift_and_ladder(fitting, 12.0, 100.0);
            while lift.stage.time < delay {
                lift.drive();
                lift.stage.step();
            }
            let rider = lift.stage.send(at(-8.0, 2.0), lift.goal());
            lift.run_until_all_arrive(2.0);
            let counts = [EventKind::PathFailed, EventKind::LinkReached]
                .map(|kind| lift.stage.count(rider, kind));
            assert_eq!(counts, [0, 2], "{fitting:?} after {delay} s");
        }
    }
}

#[test]
fn a_rider_gives_up_on_a_lift_that_never_comes_or_never_leaves() {
    for (stuck_at, crossings, goal_moves) in [(0.5, 1, false), (0.0, 3, false), (0.5, 1, true)] {
        let Lift { mut stage, car, .. } = lift_and_ladder(Fitting::Named, 1.0, 70.0);
        stage.world.set_surface_pose(car, moved_to(UP * stuck_at)).unwrap();
        let (goal, mut waited) = (at(9.0, 0.0) + UP, 0.0);
        let rider = stage.send(at(-8.0, 2.0), goal);
        stage.run_until(45.0, |stage| {
            if goal_moves && stage.count(rider, EventKind::LinkReached) == 0 {
                stage.world.go_to(rider, goal + at(0.0, 2.0 * (stage.time % 2.0).floor())).unwrap();
            }
            waited += f32::from(stage.status(rider) == AgentStatus::WaitingForLink) / 60.0;
            stage.status(rider) == AgentStatus::Arrived
        });
        // The ladder takes about 19 s longer than the lift would have.
        assert!((15.0..23.0).contains(&waited), "{waited} s at {stuck_at}");
        assert_eq!(stage.count(rider, EventKind::LinkReached), crossings);
        assert_eq!(stage.count(rider, EventKind::PathFailed), 0);
    }
}

#[test]
fn riders_on_both_shores_wait_for_a_ferry_that_has_never_docked() {
    for (side, on_ferry) in [(4.0, false), (4.0, true), (20.0, false), (20.0, true)] {
        // It starts in the middle of a river that is 30 m wider than itself.
        let (half, quay) = (side / 2.0, side / 2.0 + 15.0);
        let shores = [-1.0, 1.0].map(|sign| at(sign * (quay + 20.0), 0.0));
        let mut stage = Stage::new(shores.map(|centre| slab(centre, 40.0)).into());
        let ferry = add_deck(&mut stage, Vec3::ZERO, side);
        for sign in [-1.0, 1.0] {
            let (surface, edge) = if on_ferry { (ferry, half) } else { (stage.surface, quay) };
            let [start, end] = [-1.0, 1.0].map(|offset| at(sign * (edge + offset), 0.0));
            stage.world.add_link(surface, surface, Link::new(start, end)).unwrap();
        }
        let drive = |stage: &mut Stage| {
            let place = (30.0 * libm::sinf(stage.time / 4.0)).clamp(-15.0, 15.0);
            stage.world.set_surface_pose(ferry, moved_to(at(place, 0.0))).unwrap();
        };
        stage.run_until(1.0, |stage| (drive(stage), stage.time > 0.1).1);
        let riders = [0, 1].map(|from| stage.send(shores[from], shores[1 - from]));
        stage.run_until(80.0, |stage| {
            drive(stage);
            riders.iter().all(|&rider| stage.status(rider) == AgentStatus::Arrived)
        });
        let failures = riders.map(|rider| stage.count(rider, EventKind::PathFailed));
        assert_eq!(failures, [0, 0], "{side} {on_ferry}");
    }
}

#[test]
fn nobody_waits_for_a_link_whose_end_is_only_covered() {
    let mut stage = Stage::new(vec![slab(at(-12.0, 0.0), 20.0), slab(at(14.0, 0.0), 20.0)]);
    let (level, raft) = (stage.surface, add_deck(&mut stage, at(-12.0, 12.0), 4.0));
    let place = wayfold::Affine3A::from_translation(at(-3.0, 0.0));
    let stack = wayfold::bake::Obstacle::cuboid(Vec3::splat(2.0)).unwrap();
    stage.world.add_obstacle(level, stack.with_transform(place).unwrap()).unwrap();
    stage.world.rebuild(level).unwrap();
    stage.world.add_link(level, raft, Link::new(at(-12.0, 9.0), at(-12.0, 11.0))).unwrap();
    stage.world.add_link(level, level, Link::new(at(-3.0, 0.0), at(5.0, 0.0))).unwrap();
    let jumper = stage.send(at(-12.0, 0.0), at(14.0, 0.0));
    stage.run_until(10.0, |stage| stage.count(jumper, EventKind::PathFailed) > 0);
    assert_eq!(stage.world.awaited_link(jumper), Ok(None));
}

#[test]
fn a_ride_goes_on_alike_from_stored_bytes() {
    for fitting in [Fitting::Named, Fitting::OnCar, Fitting::SetStill] {
        let hashes = [false, true].map(|reloads| {
            let mut lift = Lift::new(fitting, ACROSS, 8.0, 0.5, false);
            lift.stage.send(at(-8.0, 2.0), lift.goal());
            let step = |tick: u32| {
                lift.drive();
                if reloads && tick.is_multiple_of(7) {
                    let bytes = lift.stage.world.snapshot().to_bytes();
                    lift.stage
                        .world
                        .restore(&Snapshot::from_bytes(&bytes, &Workers::none()).unwrap());
                }
                lift.stage.step();
                lift.stage.world.state_hash()
            };
            (0..900).map(step).collect::<Vec<_>>()
        });
        assert!(hashes[0] == hashes[1], "{fitting:?}");
    }
}

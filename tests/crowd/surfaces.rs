//! Surfaces that move, and links between surfaces.

use wayfold::crowd::{AgentStatus, EventKind};
use wayfold::geometry::Pose;
use wayfold::navmesh::Link;
use wayfold::path::PathStatus;
use wayfold::world::{BakeOptions, LinkHandle, QueryOptions, SurfaceHandle, SurfaceSettings};
use wayfold::{Quat, Random, Vec3};

use crate::stage::{Stage, at, rectangle, settings, solid};

#[test]
fn agents_on_a_moving_ship_walk_as_on_a_still_one() {
    let trails = [0.0, 1.0].map(|pace: f32| {
        let mut ship = wayfold_levels::Mesh::default();
        ship.add_box(Vec3::new(-15.0, -1.0, -5.0), at(15.0, 5.0));
        ship.add_box(Vec3::new(0.0, 2.7, -5.0), Vec3::new(15.0, 3.0, 5.0));
        ship.add_ramp(at(-8.0, 0.0), Vec3::new(0.0, 3.0, 0.0), 4.0);
        let mut stage = Stage::new(vec![solid(&ship)]);
        for z in [-3.0, -1.0, 1.0, 3.0] {
            stage.send(at(12.0, z), Vec3::new(12.0, 3.0, -z));
            stage.send(Vec3::new(8.0, 3.0, z), at(8.0, z));
        }
        let mut local = Vec::new();
        for step in 0..30 * 60 {
            let time = pace * step as f32 / 60.0;
            let pose =
                Pose::new(at(5.0 * time, 0.0), Quat::from_rotation_y((20.0 * time).to_radians()))
                    .unwrap();
            stage.world.set_surface_pose(stage.surface, pose).unwrap();
            stage.step();
            local.extend(stage.agents.iter().map(|&agent| pose.to_local(stage.position(agent))));
        }
        stage.all_arrive_within(0.0);
        assert_eq!(stage.world.surface_info(stage.surface).unwrap().version, 1);
        local
    });
    assert!(trails[0].iter().zip(&trails[1]).all(|(still, moving)| still.distance(*moving) < 1e-3));
}

/// A quay, a turned barge beyond it and a far bank, with planks between.
fn harbour() -> (Stage, [SurfaceHandle; 2], [LinkHandle; 2]) {
    let mut stage = Stage::flat(&[[0.0, 0.0, 10.0, 10.0]], &[]);
    let surfaces = [(12.0, 0.5), (24.0, 0.0)].map(|(x, yaw)| {
        let mut settings = SurfaceSettings::default();
        settings.pose = Pose::new(at(x + 5.0, 5.0), Quat::from_rotation_y(yaw)).unwrap();
        let surface = stage.world.add_surface(settings).unwrap();
        stage.world.add_source(surface, rectangle([x, 0.0, x + 10.0, 10.0])).unwrap();
        stage.world.bake(surface, BakeOptions::default()).unwrap();
        surface
    });
    let planks = [(stage.surface, surfaces[0], 9.0), (surfaces[0], surfaces[1], 21.0)];
    let links = planks.map(|(from, to, x)| {
        stage.world.add_link(from, to, Link::new(at(x, 2.0), at(x + 4.0, 2.0))).unwrap()
    });
    (stage, surfaces, links)
}

#[test]
fn paths_cross_links_between_surfaces() {
    let (mut stage, [barge, _], links) = harbour();
    let (start, goal, mut query) = (at(5.0, 5.0), at(29.0, 5.0), QueryOptions::default());
    let path = stage.world.find_path(start, goal, &query).unwrap();
    assert_eq!((path.status, path.points.len()), (PathStatus::Complete, 6));
    assert_eq!(
        path.links.iter().map(|crossing| (crossing.point, crossing.link)).collect::<Vec<_>>(),
        [(1, links[0]), (3, links[1])]
    );
    assert!((path.cost - 26.0).abs() < 0.01 && (path.length - 26.0).abs() < 0.01);
    assert!(stage.world.is_reachable(goal, start, &query).unwrap());

    stage.world.set_link_enabled(links[1], false).unwrap();
    let path = stage.world.find_path(start, goal, &query).unwrap();
    assert!(
        path.status == PathStatus::Unreachable
            && path.points.last().unwrap().distance(at(21.5, 5.0)) < 0.01
    );
    assert!(!stage.world.is_reachable(start, goal, &query).unwrap());
    query.surface = Some(barge);
    assert_eq!(
        stage.world.find_path(start, goal, &query).unwrap().status,
        PathStatus::StartOffMesh
    );
}

#[test]
fn point_queries_follow_a_surface_as_it_moves() {
    let (mut stage, [barge, _], _) = harbour();
    let (query, mut random) = (QueryOptions::default(), Random::new(1));
    stage
        .world
        .set_surface_pose(
            barge,
            Pose::new(Vec3::new(17.0, 3.0, 105.0), Quat::from_rotation_y(0.5)).unwrap(),
        )
        .unwrap();
    let (world, deck) = (&stage.world, Vec3::new(14.0, 3.0, 105.0));
    let (point, surface) = world.nearest_point(deck + Vec3::Y, &query).unwrap().unwrap();
    assert!(
        surface == barge
            && point.distance(deck) < 1e-3
            && world.ground_at(deck - Vec3::Y, &query).unwrap().unwrap().distance(deck) < 1e-3
    );
    let wall = world.nearest_wall(deck, 10.0, &query).unwrap().unwrap();
    assert!((wall.distance - 1.5).abs() < 0.01 && wall.normal.distance(Vec3::X) < 0.01);
    assert!(
        world
            .move_along(deck, deck + at(-5.0, 1.0), &query)
            .unwrap()
            .unwrap()
            .distance(deck + at(-1.5, 1.0))
            < 0.01
    );
    assert!(
        world.random_point_near(deck, 2.0, &mut random, &query).unwrap().unwrap().distance(deck)
            <= 2.0
    );
    let on_barge = (0..900)
        .filter(|_| world.random_point(&mut random, &query).unwrap().unwrap().z > 50.0)
        .count();
    assert!((250..350).contains(&on_barge), "{on_barge}");
}

#[test]
fn an_agent_waits_for_a_plank_and_then_crosses_two_surfaces() {
    for manual_links in [false, true] {
        let (mut stage, [barge, bank], links) = harbour();
        stage.world.set_link_enabled(links[1], false).unwrap();
        let agent = stage.send_with(
            at(5.0, 5.0),
            at(29.0, 5.0),
            settings(|settings| settings.manual_links = manual_links),
        );
        let mut crossed = Vec::new();
        let mut run_until = |stage: &mut Stage, status: AgentStatus| {
            stage.run_until(12.0, |stage| {
                if let Some(progress) = stage.world.link_progress(agent).unwrap() {
                    crossed.extend(progress.link.filter(|link| !crossed.contains(link)));
                    manual_links.then(|| stage.world.finish_link(agent).unwrap());
                }
                stage.status(agent) == status
            });
        };
        run_until(&mut stage, AgentStatus::NoPath);
        assert_eq!(stage.world.agent_surface(agent), Ok(barge));
        stage.world.set_link_enabled(links[1], true).unwrap();
        run_until(&mut stage, AgentStatus::Arrived);
        assert!(
            stage.world.agent_surface(agent) == Ok(bank)
                && stage.position(agent).distance(at(29.0, 5.0)) < 0.11
        );
        assert_eq!(crossed, links);
        assert_eq!(
            [EventKind::LinkReached, EventKind::LinkCrossed, EventKind::Arrived]
                .map(|kind| stage.count(agent, kind)),
            [2, 2, 1]
        );
    }
}

#[test]
fn a_journey_ordered_in_the_air_or_on_a_small_budget_still_finds_its_planks() {
    for (lift, budget) in [(9.0, None), (0.0, Some(12))] {
        let (mut stage, [_, bank], _) = harbour();
        let post =
            rectangle([6.0, 0.0, 7.0, 7.0]).with_role(wayfold::bake::Role::RemovalVolume).unwrap();
        stage.world.add_source(stage.surface, post).unwrap();
        let agent = stage.send_with(
            Vec3::new(2.0, lift, 2.0),
            at(29.0, 5.0),
            settings(|settings| settings.path.expansion_budget = budget),
        );
        stage.run(0.1);
        stage.world.set_positions(&[agent], &[at(2.0, 2.0)]).unwrap();
        stage.all_arrive_within(20.0);
        assert_eq!(stage.world.agent_surface(agent), Ok(bank));
    }
}

#[test]
fn the_drawn_ground_lies_on_ramps_and_hills() {
    use wayfold::debug::{Drawing, Topic};
    let mut level = wayfold_levels::Mesh::default();
    level.add_floor(wayfold::Vec2::ZERO, wayfold::Vec2::splat(12.0), 0.0);
    level.add_ramp(at(12.0, 6.0), Vec3::new(20.0, 3.0, 6.0), 12.0);
    level.add_floor(wayfold::Vec2::new(20.0, 0.0), wayfold::Vec2::new(30.0, 12.0), 3.0);
    let (stage, mut drawing) =
        (Stage::new(vec![solid(&level)]), Drawing::new(Topic::Ground.bit() | Topic::Walls.bit()));
    stage.world.draw(&mut drawing, 0);
    let centres =
        drawing.triangles().iter().map(|triangle| triangle.corners.iter().sum::<Vec3>() / 3.0);
    for point in
        centres.chain(drawing.lines().iter().map(|line| line.corners[0].midpoint(line.corners[1])))
    {
        assert!((point.y - (3.0 * (point.x - 12.0) / 8.0).clamp(0.0, 3.0)).abs() < 0.12, "{point}");
    }
    assert!((3..2000).contains(&drawing.triangles().len()), "{}", drawing.triangles().len());
}

//! Agents and off-mesh links.

use wayfold::Vec3;
use wayfold::bake::LinkSettings;
use wayfold::crowd::{AgentStatus, EventKind};
use wayfold::navmesh::{Link, TileRange};
use wayfold::path::PathStatus;
use wayfold::world::{BakeOptions, LinkHandle, QueryOptions, WorldSettings};

use crate::stage::{Stage, at, cuboid, rectangle, settings};

/// Two islands ten tiles apart, and a link between them.
fn islands(enabled: bool) -> (Stage, LinkHandle) {
    let mut options = BakeOptions::default();
    options.settings.tile_size = 16;
    let mut stage = Stage::with(
        vec![rectangle([0.0, 0.0, 10.0, 10.0]), rectangle([48.0, 0.0, 58.0, 10.0])],
        WorldSettings::default(),
        options,
    );
    let mut link = Link::new(at(9.0, 5.0), at(49.0, 5.0));
    link.enabled = enabled;
    let link = stage.world.add_link(stage.surface, stage.surface, link).unwrap();
    (stage, link)
}

#[test]
fn enabling_a_link_wakes_a_waiting_agent() {
    let (mut stage, link) = islands(false);
    let agent = stage.send(at(2.0, 2.0), at(56.0, 8.0));
    stage.run(6.0);
    assert_eq!(stage.status(agent), AgentStatus::NoPath);
    stage.world.set_link_enabled(link, true).unwrap();
    stage.run_until(5.0, |stage| stage.status(agent) == AgentStatus::OnLink);
    assert_eq!(stage.world.link_progress(agent).unwrap().unwrap().link, Some(link));
    stage.all_arrive_within(15.0);
    let kinds: Vec<EventKind> = stage.events.iter().map(|event| event.1).collect();
    assert_eq!(
        kinds,
        [EventKind::PathFailed, EventKind::LinkReached, EventKind::LinkCrossed, EventKind::Arrived]
    );
    assert!(
        stage
            .trail(agent)
            .windows(2)
            .all(|pair| pair[0].position.distance(pair[1].position) < 0.06)
    );
}

#[test]
fn a_link_that_closes_or_goes_is_not_taken() {
    for remove in [false, true] {
        let (mut stage, link) = islands(true);
        let agent = stage.send(at(1.0, 5.0), at(56.0, 8.0));
        stage.run(1.0);
        if remove {
            stage.world.remove_link(link)
        } else {
            stage.world.set_link_enabled(link, false)
        }
        .unwrap();
        stage.run(6.0);
        assert_eq!(
            (stage.status(agent), stage.count(agent, EventKind::LinkReached)),
            (AgentStatus::NoPath, 0)
        );
    }
}

#[test]
fn the_game_can_carry_an_agent_across() {
    let (mut stage, _) = islands(true);
    let agent = stage.send_with(
        at(2.0, 2.0),
        at(56.0, 8.0),
        settings(|settings| settings.manual_links = true),
    );
    assert!(stage.world.finish_link(agent).is_err());
    stage.run(6.0);
    let progress = stage.world.link_progress(agent).unwrap().unwrap();
    assert!(
        stage.position(agent).distance(at(9.0, 5.0)) < 0.2
            && progress.end.distance(at(49.0, 5.0)) < 1e-3
    );
    stage.world.set_positions(&[agent], &[Vec3::new(30.0, 8.0, 5.0)]).unwrap();
    stage.step();
    assert_eq!((stage.status(agent), stage.position(agent).y), (AgentStatus::OnLink, 8.0));
    stage.world.finish_link(agent).unwrap();
    stage.all_arrive_within(4.0);
}

#[test]
fn a_throng_gets_through_one_link_both_ways() {
    let (mut stage, _) = islands(true);
    for index in 0..12 {
        let (x, z) = (1.0 + 1.5 * (index / 4) as f32, 2.0 + 2.0 * (index % 4) as f32);
        stage.send(at(x, z), at(58.0 - x, z));
        stage.send(at(58.0 - x, z), at(x, z));
    }
    stage.all_arrive_within(40.0);
}

#[test]
fn a_long_link_works_in_either_load_order_and_reports_a_loose_end() {
    let halves =
        [TileRange::new([0, 0], [5, 5]).unwrap(), TileRange::new([6, 0], [20, 5]).unwrap()];
    for order in [[0, 1], [1, 0]] {
        let (mut stage, link) = islands(true);
        let whole = stage.world.uncarved_navmesh(stage.surface, 0).unwrap().clone();
        let (world, surface) = (&mut stage.world, stage.surface);
        world.unload_tiles(surface, TileRange::ALL).unwrap();
        for (loaded, half) in order.into_iter().enumerate() {
            world.load_tiles(surface, 0, whole.only_tiles(halves[half])).unwrap();
            world.rebuild(surface).unwrap();
            let attachment = world.link_attachment(link, 0).unwrap();
            assert_eq!(
                [attachment.start, attachment.end],
                [0, 1].map(|end| order[..=loaded].contains(&end))
            );
        }
        assert_eq!(world.uncarved_navmesh(surface, 0).unwrap().to_bytes(), whole.to_bytes());
        world.add_source(surface, rectangle([47.0, 3.0, 50.0, 14.0])).unwrap();
        world.rebuild(surface).unwrap();
        let path = world.find_path(at(2.0, 5.0), at(56.0, 5.0), &QueryOptions::default()).unwrap();
        assert_eq!((path.status, path.links[0].link), (PathStatus::Complete, link));
        assert!((path.cost - 54.0).abs() < 1e-3);
    }
}

#[test]
fn generated_links_follow_edits_and_take_an_agent_down_but_not_up() {
    let mut options = BakeOptions::default();
    options.links = Some(LinkSettings::default());
    let mut stage = Stage::with(
        vec![cuboid(Vec3::new(-15.0, -1.0, -15.0), at(15.0, 15.0))],
        WorldSettings::default(),
        options,
    );
    assert!(stage.world.generated_links(stage.surface, 0).unwrap().is_empty());
    stage
        .world
        .add_source(stage.surface, cuboid(at(-4.0, -4.0), Vec3::new(4.0, 2.5, 4.0)))
        .unwrap();
    stage.world.rebuild(stage.surface).unwrap();
    let (down, up) = (
        stage.send(Vec3::new(0.0, 2.5, 0.0), at(12.0, 0.0)),
        stage.send(at(-12.0, 0.0), Vec3::new(0.0, 2.5, 2.0)),
    );
    stage.run(8.0);
    assert_eq!(
        [down, up].map(|agent| stage.status(agent)),
        [AgentStatus::Arrived, AgentStatus::NoPath]
    );
}

#[test]
fn an_agent_follows_the_arc_of_a_jump_up_a_ledge_and_down_again() {
    let mut options = BakeOptions::default();
    options.links.insert(LinkSettings::default()).jump_height = 1.5;
    let ground = cuboid(Vec3::new(-15.0, -1.0, -15.0), at(15.0, 15.0));
    let terrace = cuboid(at(-4.0, -15.0), Vec3::new(4.0, 1.2, 15.0));
    let mut stage = Stage::with(vec![ground, terrace], WorldSettings::default(), options);
    let agent = stage.send(at(-12.0, -3.0), at(12.0, 5.0));
    stage.run_until(5.0, |stage| stage.status(agent) == AgentStatus::OnLink);
    assert!(stage.world.link_progress(agent).unwrap().unwrap().arc_height > 0.5);
    stage.all_arrive_within(12.0);
    assert_eq!(stage.count(agent, EventKind::LinkCrossed), 2);
    let trail: Vec<Vec3> = stage.trail(agent).iter().map(|state| state.position).collect();
    assert!(trail.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.2));
    for feet in &trail {
        // From the centre of the body's lower cap to the terrace.
        let beyond = Vec3::new(feet.x.abs() - 4.0, feet.y + 0.5 - 1.2, 0.0).max(Vec3::ZERO);
        assert!(beyond.length() > 0.47 && feet.y < 1.52, "{feet}");
    }
}

#[test]
fn neither_an_engine_body_nor_a_new_filter_strands_an_agent_on_a_link() {
    let (mut stage, _) = islands(true);
    let (mut body, mut own) =
        (Vec3::new(2.0, 1.0, 2.0), settings(|settings| settings.external_body = true));
    let agent = stage.send_with(body, at(56.0, 8.0), own);
    stage.run_until(25.0, |stage| {
        body += stage.state(agent).velocity / 60.0;
        stage.world.set_positions(&[agent], &[body]).unwrap();
        own.path.filter =
            own.path.filter.with_cost(3, if body.x > 30.0 { 2.0 } else { 1.0 }).unwrap();
        stage.world.set_agent_settings(agent, own).unwrap();
        stage.status(agent) == AgentStatus::Arrived
    });
    assert_eq!(stage.count(agent, EventKind::LinkCrossed), 1);
}

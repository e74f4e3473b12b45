//! Links that change, that are wide, and that are for chosen agent types; within a surface and
//! between two.

use wayfold::bake::AgentSize;
use wayfold::crowd::{AgentStatus, EventKind};
use wayfold::navmesh::Link;
use wayfold::path::PathStatus;
use wayfold::world::{BakeOptions, QueryOptions, SurfaceHandle, SurfaceSettings, WorldSettings};
use wayfold::{ErrorKind, Vec3};

use crate::stage::{Stage, at, rectangle, settings};

/// Two banks with a gap from x = 10 to 14, for agents of two sizes. Returns the far one's surface.
fn banks(are_apart: bool, lockstep_delay: Option<u32>) -> (Stage, SurfaceHandle) {
    let (mut options, mut world) = (BakeOptions::default(), WorldSettings::default());
    options.sizes = vec![AgentSize::default(); 2];
    (options.sizes[1].radius, world.lockstep_delay) = (0.8, lockstep_delay);
    let mut stage = Stage::with(vec![rectangle([0.0, 0.0, 10.0, 20.0])], world, options.clone());
    let far = match are_apart {
        true => stage.world.add_surface(SurfaceSettings::default()).unwrap(),
        false => stage.surface,
    };
    stage.world.add_source(far, rectangle([14.0, 0.0, 24.0, 20.0])).unwrap();
    stage.world.bake(far, options).unwrap();
    (stage, far)
}

fn plank(z: f32) -> Link {
    Link::new(at(9.0, z), at(15.0, z))
}

#[test]
fn a_link_that_changes_in_every_step_is_never_gone() {
    for (are_apart, delay) in [(false, None), (false, Some(3)), (true, None)] {
        let (mut stage, far) = banks(are_apart, delay);
        let (near, query) = (stage.surface, QueryOptions::default());
        let link = stage.world.add_link(near, far, plank(4.0)).unwrap();
        stage.world.rebuild(near).unwrap();
        let agent = stage.send(at(1.0, 10.0), at(23.0, 10.0));
        stage.run_until(15.0, |stage| {
            let mut moved = plank(4.0 + stage.time);
            moved.cost = Some(5.0 + stage.time);
            stage.world.set_link(link, near, far, moved).unwrap();
            let path = stage.world.find_path(at(1.0, 10.0), at(23.0, 10.0), &query).unwrap();
            assert_eq!((path.status, path.links[0].link), (PathStatus::Complete, link));
            assert!((path.points[1].z - moved.start.z).abs() < 0.2);
            stage.status(agent) == AgentStatus::Arrived
        });
        let kinds = [EventKind::PathFailed, EventKind::LinkReached, EventKind::LinkCrossed];
        assert_eq!(kinds.map(|kind| stage.count(agent, kind)), [0, 1, 1], "{are_apart} {delay:?}");
        assert!(stage.time < 9.0, "{}", stage.time);
    }
}

#[test]
fn a_change_that_is_refused_or_changes_nothing_leaves_the_link_alone() {
    let (mut stage, far) = banks(false, None);
    let link = stage.world.add_link(far, far, plank(4.0)).unwrap();
    stage.step();
    let changes: [fn(&mut Link); 3] =
        [|own| own.width = -1.0, |own| own.max_length = Some(f32::NAN), |own| own.end = Vec3::NAN];
    for change in changes {
        let mut bad = plank(9.0);
        change(&mut bad);
        let error = stage.world.set_link(link, far, far, bad).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    }
    assert_eq!(stage.world.link(link), Ok((plank(4.0), [far; 2])));
    stage.world.set_link(link, far, far, plank(4.0)).unwrap();
    assert!(!stage.world.surface_info(far).unwrap().is_outdated);
}

#[test]
fn a_wide_link_is_crossed_where_the_way_meets_it() {
    for are_apart in [false, true] {
        let (mut stage, far) = banks(are_apart, None);
        let mut wide = plank(10.0);
        wide.width = 12.0;
        let link = stage.world.add_link(stage.surface, far, wide).unwrap();
        stage.step();
        for (agent_type, radius) in [(0, 0.5), (1, 0.8)] {
            let mut query = QueryOptions::default();
            query.agent_type = agent_type;
            for z in (4..76).map(|quarters| quarters as f32 / 4.0) {
                let path = stage.world.find_path(at(2.0, z), at(22.0, z), &query).unwrap();
                let entry = path.points[path.links[0].point];
                assert!(
                    path.links[0].link == link
                        && (entry.z - z.clamp(4.0, 16.0)).abs() <= radius + 0.01,
                    "{z} {entry}"
                );
            }
        }
        let agents = [5.0, 10.0, 15.0].map(|z| stage.send(at(2.0, z), at(22.0, z)));
        stage.all_arrive_within(10.0);
        assert!(agents.iter().all(|&agent| stage.walked(agent) < 20.1));

        stage.world.set_link_enabled(link, false).unwrap();
        assert_eq!(
            stage.world.is_reachable(at(2.0, 5.0), at(22.0, 5.0), &QueryOptions::default()),
            Ok(false)
        );
    }
}

#[test]
fn a_link_serves_only_its_agent_types() {
    for are_apart in [false, true] {
        let (mut stage, far) = banks(are_apart, None);
        let link = stage.world.add_link(stage.surface, far, plank(10.0)).unwrap();
        for agent_types in [0b01, 0b10, 0, 0b11] {
            let mut chosen = plank(10.0);
            chosen.agent_types = agent_types;
            stage.world.set_link(link, stage.surface, far, chosen).unwrap();
            let agents = [0, 1].map(|kind| {
                let z = 5.0 + 10.0 * kind as f32;
                stage.send_with(at(6.0, z), at(18.0, z), settings(|own| own.agent_type = kind))
            });
            stage.run(8.0);
            for (kind, agent) in (0..).zip(agents) {
                let may_cross = agent_types >> kind & 1 != 0;
                assert_eq!(
                    stage.status(agent),
                    if may_cross { AgentStatus::Arrived } else { AgentStatus::NoPath }
                );
                assert_eq!(stage.world.link_attachment(link, kind).unwrap().start, may_cross);
                stage.world.remove_agent(agent).unwrap();
            }
        }
    }
}

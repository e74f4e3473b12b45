//! Links serve wider agents wherever there is room near their ends.

use wayfold::bake::{Obstacle, Source};
use wayfold::crowd::AgentStatus;
use wayfold::flow::Goal;
use wayfold::navmesh::{Link, NavMesh};
use wayfold::world::{Snapshot, SurfaceHandle, World};
use wayfold::{Vec3, Workers};

use crate::support::*;

fn floor(min: [f32; 2], max: [f32; 2]) -> Source {
    let corners = [min, [max[0], min[1]], max, [min[0], max[1]]];
    Source::outline(&corners.map(Into::into), &[]).unwrap()
}

fn shore(x: f32) -> NavMesh {
    bake(&[floor([x, 0.0], [x + 10.0, 10.0])], 0.25)
}

/// Two floors 10 m square, with a gap from x = 10 to 12.
fn shores(is_one_surface: bool) -> (World, SurfaceHandle, SurfaceHandle) {
    let both = bake(&[floor([0.0, 0.0], [10.0, 10.0]), floor([12.0, 0.0], [22.0, 10.0])], 0.25);
    let (mut world, near) = world_of(if is_one_surface { both } else { shore(0.0) });
    let far = if is_one_surface { near } else { add_ground(&mut world, shore(12.0)) };
    (world, near, far)
}

fn crosses(world: &World, clearance: f32) -> bool {
    world.is_reachable(at(5.0, 5.0), at(17.0, 5.0), &query(clearance)).unwrap()
}

#[test]
fn the_ends_of_a_link_draw_back_from_the_ledge() {
    for is_one_surface in [true, false] {
        let (mut world, near, far) = shores(is_one_surface);
        let link = world.add_link(near, far, Link::new(at(9.8, 5.0), at(12.2, 5.0))).unwrap();
        world.rebuild(near).unwrap();
        let path = world.find_path(at(5.0, 5.0), at(17.0, 5.0), &query(3.0)).unwrap();
        let expected = [5.0, 7.0, 15.0, 17.0].map(|x| at(x, 5.0));
        assert!(
            path.points.len() == 4
                && path.points.iter().zip(expected).all(|(a, b)| a.distance(b) < 0.01),
            "{path:?}"
        );
        assert_eq!(path.links[0].link, link);

        let agent = world.add_agent(near, at(5.0, 5.0), of_radius(2.0)).unwrap();
        for is_open in [false, true] {
            world.set_link_enabled(link, is_open).unwrap();
            assert_eq!([2.0, 3.0].map(|own| crosses(&world, own)), [is_open; 2]);
        }
        let job = world.start_paths(&[[at(5.0, 5.0), at(17.0, 5.0)]], &query(3.0)).unwrap();
        world.go_to(agent, at(17.0, 5.0)).unwrap();
        world.restore(
            &Snapshot::from_bytes(&world.snapshot().to_bytes(), &Workers::none()).unwrap(),
        );
        let (status, trail) = walk(&mut world, agent);
        assert!(status == AgentStatus::Arrived && trail[trail.len() - 1].x > 16.8);
        assert_eq!(world.job_paths(job).unwrap(), [path]);

        // It leaves a way 1.5 m wide along the ledge.
        let wall = Obstacle::cuboid(Vec3::new(0.25, 1.0, 3.0)).unwrap();
        let wall = world
            .add_obstacle(near, wall.with_transform(placement(at(8.25, 5.0), 0.0)).unwrap())
            .unwrap();
        world.rebuild(near).unwrap();
        assert_eq!([0.5, 2.0, 3.0].map(|own| crosses(&world, own)), [true, false, false]);
        world.remove_obstacle(wall).unwrap();
        world.rebuild(near).unwrap();
        assert!(crosses(&world, 2.0) && crosses(&world, 3.0));
    }
}

#[test]
fn a_jump_follows_its_arc_at_any_size_and_between_surfaces_too() {
    for (is_one_surface, radius) in [(true, 1.5), (false, 0.25), (false, 1.5)] {
        let (mut world, near, far) = shores(is_one_surface);
        let mut link = Link::new(at(9.8, 5.0), at(12.2, 5.0));
        link.arc_height = 1.0;
        world.add_link(near, far, link).unwrap();
        world.rebuild(near).unwrap();
        let agent = world.add_agent(near, at(5.0, 5.0), of_radius(radius)).unwrap();
        world.go_to(agent, at(17.0, 5.0)).unwrap();
        while world.link_progress(agent).unwrap().is_none() && world.tick() < 100 {
            world.step(TIME_STEP).unwrap();
        }
        assert_eq!(world.link_progress(agent).unwrap().unwrap().arc_height, 1.0);
        let (status, trail) = walk(&mut world, agent);
        let top = trail.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        assert!(status == AgentStatus::Arrived && (top.y - 1.0).abs() < 0.02, "{top}");
        assert!((top.x - 11.0).abs() < 0.5, "{top}");
    }
}

#[test]
fn a_field_leads_wide_followers_over_the_link_that_has_room() {
    // A jetty 1 m wide has the nearer link.
    let quay = bake(&[floor([0.0, 0.0], [10.0, 20.0]), floor([10.0, 2.0], [16.0, 3.0])], 0.25);
    let (mut world, near) = world_of(quay);
    let far = add_ground(&mut world, bake(&[floor([17.0, 0.0], [27.0, 20.0])], 0.25));
    for (x, z) in [(15.7, 2.5), (9.7, 17.0)] {
        world.add_link(near, far, Link::new(at(x, z), at(17.3, z))).unwrap();
    }
    for (radius, clearance) in [(0.25, 0.0), (1.5, 0.0), (1.5, 1.5)] {
        let field = world.add_mesh_field(far, 0, keeping(clearance)).unwrap();
        let job = world.start_field(field, &Goal::point(at(22.0, 2.5)).unwrap()).unwrap();
        world.wait_for_job(job).unwrap();
        let agent = world.add_agent(near, at(5.0, 2.5), of_radius(radius)).unwrap();
        world.follow_field(agent, field).unwrap();
        let (status, trail) = walk(&mut world, agent);
        assert_eq!(status, AgentStatus::Arrived, "{radius} on a field for {clearance}");
        assert_eq!(trail.iter().any(|own| own.z > 16.0), radius > 1.0);
        world.remove_agent(agent).unwrap();
    }
}

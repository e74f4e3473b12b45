//! Views of a world's ground, for queries from other threads.

use wayfold::bake::Obstacle;
use wayfold::geometry::Pose;
use wayfold::world::{GroundView, QueryOptions, SurfaceHandle, SurfaceSettings};
use wayfold::{Affine3A, Quat, Random, Vec3};

use crate::scale::allocations_of;
use crate::stage::{Stage, at};

/// The answer to every kind of query.
fn answers(view: &GroundView) -> String {
    let (from, to, query) = (at(-9.0, 0.5), at(9.0, 0.0), &QueryOptions::default());
    let random = &mut Random::new(1);
    let points = (
        view.nearest_point(Vec3::ZERO, query),
        view.ground_at(from, query),
        view.area_at(to, query),
    );
    let rays = (
        view.raycast(from, to, query),
        view.move_along(from, to, query),
        view.nearest_wall(to, 99.0, query),
    );
    let paths = (
        view.find_path(from, to, query),
        view.find_paths(&[[to, from]], query),
        view.is_reachable(from, to, query),
    );
    let draws =
        (view.random_point(random, query), view.random_points_near(from, 9.0, 3, random, query));
    format!("{points:?} {rays:?} {paths:?} {draws:?}")
}

#[test]
fn a_view_keeps_its_answers_while_its_world_changes_and_after_that_is_gone() {
    let mut stage = Stage::open();
    let view = stage.world.ground_view();
    let first = answers(&view);
    assert!(!first.contains("Err") && !first.contains("None"), "{first}");
    std::thread::scope(|scope| {
        scope.spawn(|| (0..200).for_each(|_| assert_eq!(answers(&view), first)));
        for round in 1..20 {
            let place = Affine3A::from_translation(at(0.0, round as f32 - 1.0));
            let wall = Obstacle::cuboid(Vec3::ONE).unwrap().with_transform(place).unwrap();
            stage.world.add_obstacle(stage.surface, wall).unwrap();
            stage.world.rebuild(stage.surface).unwrap();
            let pose = Pose::new(at(0.1 * round as f32, 0.0), Quat::IDENTITY).unwrap();
            stage.world.set_surface_pose(stage.surface, pose).unwrap();
            assert_ne!(answers(&stage.world.ground_view()), first);
            stage.step();
        }
        drop(stage);
    });
    assert_eq!(answers(&view), first);
}

#[test]
fn a_new_view_searches_as_the_world_does_in_every_step_after_an_edit() {
    let posts: Vec<[f32; 4]> = (0..400)
        .map(|index| [index % 20, index / 20].map(|line| 3.0 + 4.7 * line as f32))
        .map(|[x, z]| [x, z + 0.3 * (x % 3.0), x + 1.0, z + 1.5])
        .collect();
    let mut stage = Stage::flat(&[[0.0, 0.0, 100.0, 100.0]], &posts);
    let place = Affine3A::from_translation(at(50.0, 50.0));
    let hall = Obstacle::cuboid(Vec3::splat(6.0)).unwrap().with_transform(place).unwrap();
    stage.world.add_obstacle(stage.surface, hall).unwrap();
    let (from, to, query) = (at(1.0, 1.0), at(99.0, 98.0), QueryOptions::default());
    for _ in 0..200 {
        stage.step();
        let seen = stage.world.ground_view().find_path(from, to, &query).unwrap();
        let own = stage.world.pathfinder(stage.surface, 0).unwrap();
        let own = own.find_path(from, to, &query.path).unwrap();
        assert_eq!((seen.points, seen.expansions), (own.points, own.expansions));
    }
}

#[test]
fn a_view_refuses_surfaces_as_its_world_does() {
    let mut stage = Stage::open();
    let [unbaked, removed] =
        [(); 2].map(|()| stage.world.add_surface(SurfaceSettings::default()).unwrap());
    stage.world.ground_view();
    stage.world.remove_surface(removed).unwrap();
    let (view, foreign) = (stage.world.ground_view(), Stage::open().surface);
    for surface in [unbaked, removed, foreign, SurfaceHandle::default(), stage.surface] {
        let mut query = QueryOptions::default();
        (query.surface, query.agent_type) = (Some(surface), 1);
        let refusal = stage.world.pathfinder(surface, 1).unwrap_err();
        assert_eq!(view.nearest_point(Vec3::ZERO, &query), Err(refusal));
    }
}

#[test]
fn taking_a_view_after_each_step_of_a_moving_surface_allocates_nothing() {
    let mut stage = Stage::open();
    stage.step();
    stage.world.ground_view();
    let allocations = allocations_of(|| {
        for step in 0..10 {
            let pose = Pose::new(Vec3::Y * 0.1 * step as f32, Quat::IDENTITY).unwrap();
            stage.world.set_surface_pose(stage.surface, pose).unwrap();
            stage.world.step(0.01).unwrap();
            let ground = stage.world.ground_view().ground_at(Vec3::ZERO, &QueryOptions::default());
            assert_eq!(ground, Ok(Some(pose.position())));
        }
    });
    assert_eq!(allocations, 0);
}

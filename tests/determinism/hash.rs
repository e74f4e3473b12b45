//! The hash notices a difference in any layer.

use wayfold::bake::Obstacle;
use wayfold::crowd::Blocker;
use wayfold::flow::{Footprint, Goal};
use wayfold::geometry::Pose;
use wayfold::perception::Noise;
use wayfold::world::{QueryOptions, World};
use wayfold::{Affine3A, Quat, Result};

use crate::scene::{Scene, at};

#[test]
fn one_call_to_any_layer_changes_the_hash() {
    let mut scene = Scene::new(1, 8);
    (0..55).for_each(|_| scene.advance());
    let before = scene.world.snapshot();
    let names = Scene { world: crate::scene::empty_world(1), cast: scene.cast };
    let town = names.the("town");
    let carve = |world: &mut World, x: f32| {
        let place = Affine3A::from_translation(at(x, 29.0));
        world.add_obstacle(town, Obstacle::cylinder(0.5, 2.0)?.with_transform(place)?)?;
        world.rebuild(town)
    };
    let lead = |world: &mut World, x: f32| {
        let job = world.start_field(names.the("fields"), &Goal::point(at(x, 3.0))?)?;
        world.wait_for_job(job)
    };
    type Call<'a> = &'a dyn Fn(&mut World) -> Result<()>;
    let calls: [(&str, Call); 20] = [
        ("nothing", &|_| Ok(())),
        ("a pose", &|world| world.set_surface_pose(town, Pose::new(at(0.0, 1.0), Quat::IDENTITY)?)),
        ("a source", &|world| world.remove_source(names.the("house"))),
        ("an obstacle", &|world| carve(world, 15.0)),
        ("an obstacle elsewhere", &|world| carve(world, 15.25)),
        ("a link", &|world| world.set_link_enabled(names.the("ladder"), false)),
        ("a job", &|world| world.start_paths(&[], &QueryOptions::default()).map(drop)),
        ("a push", &|world| world.push(names.the("crowd"), at(0.01, 0.0))),
        ("a goal", &|world| world.go_to(names.the("crowd"), at(3.0, 3.0))),
        ("a goal on the raft", &|world| world.go_to(names.the("crowd"), at(36.0, 14.0))),
        ("a blocker", &|world| world.add_blocker(town, Blocker::new(at(1.0, 1.0), 1.0)).map(drop)),
        ("a footprint", &|world| {
            world.stamp(names.the("grid"), &Footprint::circle(at(5.0, 5.0), 1.0)?).map(drop)
        }),
        ("a field", &|world| lead(world, 3.0)),
        ("a field to elsewhere", &|world| lead(world, 4.0)),
        ("an occluder", &|world| world.move_occluder(names.the("door"), Affine3A::IDENTITY)),
        ("a noise", &|world| world.make_noise(Noise::new(at(1.0, 1.0)), None)),
        ("a memory", &|world| world.inform(names.the("sensors"), names.the("decoy"), at(1.0, 1.0))),
        ("influence", &|world| world.decay_influence(names.the("danger"), 0.999)),
        ("a blackboard", &|world| world.set_brain_value(names.the("brains"), "logs", 9.0)),
        ("a route", &|world| world.set_brain_route(names.the("brains"), "route", &[])),
    ];
    let mut seen = std::collections::BTreeMap::new();
    for (what, call) in calls {
        scene.world.restore(&before);
        call(&mut scene.world).unwrap();
        let same = seen.insert(scene.world.state_hash(), what);
        assert_eq!(same, None, "the hash is the same after {what}");
    }
}

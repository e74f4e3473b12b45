//! Poses, bounds, winding and mirroring.

use glam::vec3;
use wayfold::bake::{AgentSize, Bake, BakeVolume, Source, Winding};
use wayfold::geometry::{LocalBounds, Pose, WorldBounds};
use wayfold::{Affine3A, ErrorKind, Quat, Vec3, Workers};
use wayfold_levels::Mesh;

use crate::support::*;

fn yard() -> Mesh {
    let mut level = floor(40.0, 24.0);
    level.add_box(vec3(5.0, 0.0, 5.0), vec3(11.0, 3.0, 9.0));
    level.add_box(vec3(29.3, 0.0, 12.6), vec3(35.1, 0.3, 19.4));
    level
}

fn placed_yards() -> impl Iterator<Item = (Pose, [Source; 1])> {
    let places = [(vec3(500.0, 20.0, -300.0), 30.0), (vec3(-900.0, -64.0, 77.7), 201.0_f32)];
    places.into_iter().map(|(position, degrees)| {
        let rotation = Quat::from_rotation_y(degrees.to_radians());
        let transform = Affine3A::from_rotation_translation(rotation, position);
        let sources = [source(&yard()).with_transform(transform).unwrap()];
        (Pose::new(position, rotation).unwrap(), sources)
    })
}

#[test]
fn a_moved_and_turned_surface_gets_the_same_mesh_as_at_the_origin() {
    let build = LocalBounds::new(vec3(2.0, -1.0, 2.0), vec3(38.0, 5.0, 20.0)).unwrap();
    let run = |sources: &[Source], pose, volume| {
        let bake = Bake::new(sources).pose(pose).volume(volume);
        bake.run(AgentSize::default(), &Workers::none()).unwrap()
    };
    let expected = run(&[source(&yard())], Pose::IDENTITY, BakeVolume::Local(build));
    let bounds = expected.bounds().unwrap();
    assert_eq!(
        (bounds.min(), bounds.max().with_y(0.0)),
        (vec3(2.0, 0.0, 2.0), vec3(38.0, 0.0, 20.0))
    );
    for (pose, sources) in placed_yards() {
        let both = BakeVolume::Separate { collect: build.to_world(&pose), build };
        for volume in [both, BakeVolume::Local(build)] {
            assert!(run(&sources, pose, volume).to_bytes() == expected.to_bytes());
        }
        let whole = run(&sources, pose, BakeVolume::Everything);
        assert!(whole.to_bytes() == bake(&[source(&yard())]).to_bytes());
    }
}

#[test]
fn world_bounds_passed_as_local_are_recognised() {
    for (pose, sources) in placed_yards() {
        let (min, max) = (pose.position() - 50.0, pose.position() + 50.0);
        let collect = WorldBounds::new(min, max).unwrap();
        let volume = BakeVolume::Separate { collect, build: LocalBounds::new(min, max).unwrap() };
        let bake = Bake::new(&sources).pose(pose).volume(volume);
        for words in [
            format!("world bounds {min} to {max}"),
            format!("local bounds {min} to {max}"),
            "seem to have been passed as local".to_owned(),
        ] {
            let baked = bake.run(AgentSize::default(), &Workers::none());
            assert_refused(baked, ErrorKind::EmptyBake, &words);
        }
    }
}

#[test]
fn reversed_winding_gives_the_same_mesh_when_it_is_declared() {
    let level = clutter(3, 40);
    let reversed: Vec<[u32; 3]> = level.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect();
    let declared = Source::mesh(&level.vertices, &reversed, Winding::Reversed).unwrap();
    assert!(bake(&[declared]).to_bytes() == bake(&[source(&level)]).to_bytes());
}

#[test]
fn a_mirroring_transform_keeps_floors_up_and_solids_solid() {
    for scale in [vec3(-1.0, 1.0, 1.0), vec3(1.0, 1.0, -2.0), vec3(-1.0, 1.0, -1.0)] {
        let mesh = bake(&[source(&yard()).with_transform(Affine3A::from_scale(scale)).unwrap()]);
        assert_eq!(ground(&mesh, vec3(20.0, 0.0, 3.0) * scale), Some(0.0));
        assert_eq!(ground(&mesh, vec3(8.0, 0.0, 7.0) * scale), None);
        assert_eq!(ground(&mesh, vec3(8.0, 3.0, 7.0) * scale), Some(3.0));
    }
    let flipped = Affine3A::from_scale(Vec3::ONE.with_y(-1.0));
    let sources = [source(&floor(9.0, 9.0)).with_transform(flipped).unwrap()];
    let baked = Bake::new(&sources).run(AgentSize::default(), &Workers::none());
    assert_refused(baked, ErrorKind::EmptyBake, "facing down");
}

//! Skies and fog that stand round a level, and solids that only look as if they did.

use glam::{vec2, vec3};
use wayfold::bake::{Role, Source};
use wayfold::world::{BakeOptions, SurfaceSettings, World, WorldSettings};
use wayfold::{Affine3A, Vec3};
use wayfold_levels::Mesh;

use crate::support::*;

/// A floor 20 square, as a sheet or as a slab, with a solid block on it.
fn level(is_slab: bool) -> [Mesh; 2] {
    let slab = closed_box(vec3(0.0, -0.5, 0.0), vec3(20.0, 0.0, 20.0));
    let block = closed_box(vec3(3.0, 0.0, 3.0), vec3(9.0, 3.0, 9.0));
    [if is_slab { slab } else { floor(20.0, 20.0) }, block]
}

#[test]
fn a_level_in_a_sky_or_in_fog_bakes_as_it_does_without() {
    for seed in 0..64 {
        let mut random = Random(seed);
        let [ground, block] = level(seed % 2 == 0);
        let (pose, as_one) = (any_pose(&mut random), seed / 2 % 2 == 0);
        let margin = random.point(Vec3::splat(0.6), Vec3::splat([3.0, 5000.0][seed as usize / 32]));
        let top = vec3(20.0, 3.0, 20.0);
        let sky = closed_box(-margin, top + margin.with_y(margin.y + 2.0));
        let tower = closed_box(vec3(14.0, 0.0, 14.0), vec3(17.0, 30.0, 17.0));
        let room = reversed(closed_box(vec3(11.0, 0.0, 2.0), vec3(18.0, 3.0, 9.0)));
        let (inside, round): (Vec<&Mesh>, Vec<Mesh>) = match seed / 4 % 8 {
            0 => (vec![&ground], vec![sky]),
            1 => (vec![&ground, &block, &room], vec![sky]),
            // One in another, and two that cross.
            2 => (vec![&ground, &block], vec![closed_box(-2.0 * margin, top + 4.0 * margin), sky]),
            3 => {
                let fog = closed_box(-3.0 * margin.with_y(0.2), (top + 3.0 * margin).with_y(4.5));
                (vec![&ground, &block], vec![sky, fog])
            }
            // It stands on the floor, it has the floor's outline, or a tower rises out of it.
            4 => (vec![&ground, &block], vec![closed_box(-margin.with_y(0.0), top + margin + 9.0)]),
            5 => (vec![&ground, &block], vec![closed_box(-Vec3::Y, top.with_y(6.0))]),
            6 => (vec![&ground, &tower], vec![closed_box(-margin, (top + margin).with_y(5.0))]),
            _ => (vec![&ground, &block], Vec::new()),
        };
        let expected = bake(&posed(&inside, pose, as_one));
        let mut all: Vec<&Mesh> = inside.iter().copied().chain(&round).collect();
        all.rotate_left(seed as usize % 3 % inside.len().max(2));
        let mut sources = posed(&all, pose, as_one);
        if round.is_empty() {
            let place = pose * Affine3A::from_translation(vec3(10.0, 0.0, 10.0));
            let ball = Source::sphere(15.0 + margin.x).unwrap().with_transform(place).unwrap();
            sources.insert(
                0,
                ball.with_role([Role::Solid, Role::Unwalkable][seed as usize % 2]).unwrap(),
            );
        }
        assert!(bake(&sources).to_bytes() == expected.to_bytes(), "seed {seed}");
    }
}

#[test]
fn fog_is_left_out_under_a_sky_that_faces_inward() {
    for seed in 0..8 {
        let [ground, block] = level(seed % 2 == 0);
        let sky = reversed(closed_box(Vec3::splat(-20.0), Vec3::splat(40.0)));
        let fog = closed_box(Vec3::splat(-3.0), vec3(23.0, 6.0, 23.0));
        let (pose, as_one) = (any_pose(&mut Random(seed)), seed < 4);
        let expected = bake(&posed(&[&sky, &ground, &block], pose, as_one));
        let mesh = bake(&posed(&[&sky, &ground, &fog, &block], pose, as_one));
        assert!(mesh.to_bytes() == expected.to_bytes(), "seed {seed}");
    }
}

#[test]
fn a_solid_with_something_buried_in_it_is_no_sky() {
    let thick = closed_box(vec3(-5.0, -10.0, -5.0), vec3(25.0, 0.0, 25.0));
    let mut buried = Mesh::default();
    buried.add_floor(vec2(0.0, 0.0), vec2(20.0, 20.0), -6.0);
    let [on_top, small] =
        [0.0, -7.0].map(|y| closed_box(vec3(1.0, y, 1.0), vec3(3.0, y + 1.0, 3.0)));
    let pillar = closed_box(vec3(2.0, -19.0, 2.0), vec3(18.0, -9.9, 18.0));
    let base = closed_box(vec3(-5.0, -11.0, -5.0), vec3(25.0, -10.0, 25.0));
    let mut wider = Mesh::default();
    wider.add_floor(vec2(-5.5, -5.5), vec2(25.5, 25.5), -9.0);
    let cases: [&[&Mesh]; 5] = [&[&buried, &on_top], &[&small], &[&pillar], &[&base], &[&wider]];
    for seed in 0..30 {
        let pose = any_pose(&mut Random(seed));
        let meshes = [&[&thick], cases[seed as usize % 5]].concat();
        let mesh = bake(&posed(&meshes, pose, seed % 2 == 0));
        let has_ground = |y| ground(&mesh, pose.transform_point3(vec3(10.0, y, 10.0))).is_some();
        assert!(has_ground(0.0) && ![-6.0, -9.0, -10.0].into_iter().any(has_ground), "seed {seed}");
    }
}

#[test]
fn edits_that_make_and_unmake_a_sky_equal_a_fresh_bake() {
    let mut world = World::new(WorldSettings::default()).unwrap();
    let surface = world.add_surface(SurfaceSettings::default()).unwrap();
    let sky = block(vec3(-40.0, -5.0, -40.0), vec3(60.0, 20.0, 60.0));
    let mut sources = vec![sky.clone()];
    world.add_source(surface, sky).unwrap();
    world.bake(surface, BakeOptions::default()).unwrap();
    let [ground, inside] = level(true).map(|mesh| source(&mesh));
    let on_top = block(vec3(0.0, 20.0, 0.0), vec3(3.0, 21.0, 3.0));
    let mut last = None;
    for (added, is_sky) in
        [(Some(ground), true), (Some(inside), true), (Some(on_top), false), (None, true)]
    {
        match added {
            Some(added) => {
                last = Some(world.add_source(surface, added.clone()).unwrap());
                sources.push(added);
            }
            None => {
                world.remove_source(last.unwrap()).unwrap();
                sources.pop();
            }
        }
        world.rebuild(surface).unwrap();
        let mesh = world.uncarved_navmesh(surface, 0).unwrap();
        assert!(mesh.to_bytes() == bake(&sources).to_bytes());
        assert_eq!(mesh.walkable_area() < 400.0, is_sky);
    }
}

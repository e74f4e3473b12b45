//! Solids whose faces are all there twice, and shapes with no thickness.

use glam::{Vec3Swizzles, vec3};
use wayfold::bake::{Role, Source};
use wayfold::{Affine3A, Quat, Vec3};
use wayfold_levels::{Mesh, flatten};

use crate::support::*;

/// An upright prism over a convex outline, as its faces.
fn prism(outline: &[(f32, f32)], bottom: f32, top: f32) -> Vec<Vec<Vec3>> {
    let ring = |y: f32| outline.iter().map(move |&(x, z)| vec3(x, y, z));
    let mut faces = vec![ring(bottom).collect::<Vec<_>>(), ring(top).rev().collect()];
    for (from, to) in ring(bottom).zip(ring(bottom).cycle().skip(1)) {
        faces.push(vec![from, from.with_y(top), to.with_y(top), to]);
    }
    faces
}

/// Both sides of each face, in one of the ways in which exporters write them.
fn doubled(faces: &[Vec<Vec3>], way: u32, random: &mut Random) -> Mesh {
    let [sharing, order, has_other_diagonals] = [way % 4, way / 4 % 4, way / 16 % 2];
    let (mut mesh, mut triangles) = (Mesh::default(), Vec::new());
    let mut known: Vec<(usize, Vec3)> = Vec::new();
    for side in 0..2 {
        for (number, face) in faces.iter().enumerate() {
            let group = [0, side, number, 2 * number + side][sharing as usize];
            let mut index = |&point: &Vec3| {
                known.iter().position(|&own| own == (group, point)).unwrap_or_else(|| {
                    known.push((group, point));
                    known.len() - 1
                }) as u32
            };
            let mut corners: Vec<u32> = face.iter().map(&mut index).collect();
            if side == 1 {
                corners[1 - has_other_diagonals as usize..].reverse();
            }
            for pair in corners[1..].windows(2) {
                let rank = [side as f32, number as f32, -(side as f32), random.between(0.0, 1.0)];
                triangles.push((rank[order as usize], [corners[0], pair[0], pair[1]]));
            }
        }
    }
    triangles.sort_by(|first, second| first.0.total_cmp(&second.0));
    mesh.vertices = known.into_iter().map(|own| own.1).collect();
    mesh.triangles = triangles.into_iter().map(|own| own.1).collect();
    mesh
}

fn square(min: f32, max: f32) -> [(f32, f32); 4] {
    [(min, min), (max, min), (max, max), (min, max)]
}

#[test]
fn a_block_with_every_face_doubled_bakes_as_the_plain_block() {
    for way in 0..96 {
        let mut random = Random(way.into());
        let (sides, radius) = (3 + way % 5, random.between(3.0, 6.0));
        let corner = |step: u32| {
            let (sine, cosine) = libm::sincosf(std::f32::consts::TAU * step as f32 / sides as f32);
            (14.0 + radius * cosine, 14.0 + radius * sine)
        };
        let (bottom, top) = ([0.0, -0.7][way as usize % 2], random.between(2.5, 6.0));
        let faces = prism(&(0..sides).map(corner).collect::<Vec<_>>(), bottom, top);
        let two_sided = doubled(&faces, way, &mut random);
        let plain = Source::convex_hull(&two_sided.vertices).unwrap();
        let (pose, ground_mesh) = (any_pose(&mut random), floor(28.0, 28.0));
        let mut expected = posed(&[&ground_mesh], pose, false);
        expected.push(plain.with_transform(pose).unwrap());
        // Alone in its mesh, a shell whose inward faces come first is a room.
        let as_one = way / 4 % 4 >= 2 || way >= 64;
        let mut sources = posed(&[&ground_mesh, &two_sided], pose, as_one);
        if way % 3 == 0 {
            // The same with the pose in its vertices, whose faces are then flat only to rounding.
            let placed = [ground_mesh, two_sided].map(|mesh| Mesh { transform: pose, ..mesh });
            sources = vec![source(&flatten(&placed, 1.0))];
        }
        let mesh = bake(&sources);
        assert_eq!(ground(&mesh, pose.transform_point3(vec3(14.0, 0.0, 14.0))), None, "way {way}");
        assert!(ground(&mesh, pose.transform_point3(vec3(14.0, top, 14.0))).is_some(), "way {way}");
        let difference = mesh.walkable_area() - bake(&expected).walkable_area();
        assert!(difference.abs() < 1.0, "way {way}: {difference}");
    }
}

#[test]
fn a_doubled_block_on_the_borders_of_cells_takes_no_more_room() {
    let plain =
        bake(&[source(&floor(16.0, 16.0)), block(vec3(4.0, 0.0, 4.0), vec3(10.0, 4.0, 10.0))]);
    for way in 0..32 {
        let two_sided = doubled(&prism(&square(4.0, 10.0), 0.0, 4.0), way, &mut Random(1));
        let mesh = bake(&posed(&[&floor(16.0, 16.0), &two_sided], Affine3A::IDENTITY, true));
        assert_eq!(mesh.walkable_area(), plain.walkable_area(), "way {way}");
    }
}

#[test]
fn doubled_blocks_are_solid_where_they_share_faces_and_edges() {
    for way in [0, 2, 3, 4, 6, 7, 16, 18, 22] {
        let mut random = Random(way.into());
        let beside = square(4.0, 10.0).map(|(x, z)| (x + 6.0, z));
        let mut faces = [square(4.0, 10.0), beside, square(10.0, 16.0).map(|(x, z)| (x + 6.0, z))]
            .map(|outline| prism(&outline, 0.0, 4.0))
            .concat();
        faces.push(prism(&square(0.0, 26.0), 0.0, 0.0).swap_remove(1));
        let pose = any_pose(&mut random);
        let mesh = bake(&posed(&[&doubled(&faces, way, &mut random)], pose, true));
        let has_ground = |x, z| ground(&mesh, pose.transform_point3(vec3(x, 0.0, z))).is_some();
        assert!(
            !has_ground(7.0, 7.0) && !has_ground(13.0, 7.0) && !has_ground(19.0, 13.0),
            "{way}"
        );
        assert!(has_ground(7.0, 20.0), "way {way}");
    }
}

#[test]
fn a_level_that_is_one_two_sided_room_keeps_its_floor() {
    for way in 0..32 {
        let mut random = Random(way.into());
        let room = doubled(&prism(&square(0.0, 16.0), 0.0, 5.0), way, &mut random);
        let (pose, crate_) =
            (any_pose(&mut random), closed_box(vec3(2.0, -0.1, 2.0), vec3(5.0, 3.0, 5.0)));
        let has_ground =
            |mesh: &_, x| ground(mesh, pose.transform_point3(vec3(x, 0.0, x))).is_some();
        let furnished = bake(&posed(&[&room, &crate_], pose, way % 3 == 0));
        assert!(has_ground(&furnished, 10.0) && !has_ground(&furnished, 3.5), "way {way}");
        // With nothing in it, the faces that come first say what it is.
        if let order @ 0..3 = way / 4 % 4 {
            assert_eq!(has_ground(&bake(&posed(&[&room], pose, true)), 10.0), order == 2, "{way}");
        }
    }
}

#[test]
fn a_doubled_block_serves_as_a_volume() {
    for way in [0, 1, 2, 3, 20, 23] {
        let two_sided = doubled(&prism(&square(4.0, 10.0), -1.0, 3.0), way, &mut Random(1));
        let volume = source(&two_sided).with_area(3).unwrap().with_role(Role::AreaVolume).unwrap();
        let mesh = bake(&[source(&floor(16.0, 16.0)), volume]);
        let areas = [7.0, 12.0].map(|x| area_at(&mesh, vec3(x, 0.0, x)));
        assert_eq!(areas, [Some(3), Some(0)], "way {way}");
    }
}

#[test]
fn a_shape_with_no_thickness_is_a_floor_from_either_side() {
    for seed in 0..24 {
        let mut random = Random(seed);
        let half = random.point(Vec3::splat(2.0), Vec3::splat(7.0)).with_y(0.0);
        let flip = Quat::from_rotation_x([0.0, std::f32::consts::PI][seed as usize % 2]);
        let pose = any_pose(&mut random) * Affine3A::from_quat(flip);
        let corners = square(-1.0, 1.0).map(|(x, z)| vec3(x, 0.0, z) * half);
        let inner = [(); 9].map(|()| random.point(-half, half));
        let squashed = pose * Affine3A::from_scale(vec3(1.0, 0.0, 1.0));
        let shapes = [
            (Source::cuboid(half), pose, 4.0 * (half.x - 0.5) * (half.z - 0.5)),
            (Source::cuboid(half.with_y(1.0)), squashed, 4.0 * (half.x - 0.5) * (half.z - 0.5)),
            (
                Source::convex_hull(&[&inner[..], &corners].concat()),
                pose,
                4.0 * (half.x - 0.5) * (half.z - 0.5),
            ),
            (
                Source::cylinder(half.x, 0.0),
                pose,
                std::f32::consts::PI * (half.x - 0.5) * (half.x - 0.5),
            ),
        ];
        for (shape, pose, area) in shapes {
            let mesh = bake(&[shape.unwrap().with_transform(pose).unwrap()]);
            assert!(
                (ground(&mesh, pose.translation.into()).unwrap() - pose.translation.y).abs() < 0.01
            );
            // The outline is true to a cell.
            let rim = 4.0 * half.xz().element_sum();
            assert!((mesh.walkable_area() as f32 - area).abs() < 0.25 * rim, "seed {seed}");
        }
    }
}

#[test]
fn a_box_with_no_thickness_is_a_wall_or_a_volume_and_one_with_no_area_is_nothing() {
    for seed in 0..16 {
        let mut random = Random(seed);
        let pose = if seed == 0 { Affine3A::IDENTITY } else { any_pose(&mut random) };
        let with = |shape: Source| {
            let place = pose * Affine3A::from_translation(vec3(6.0, 0.0, 6.0));
            let mut sources = posed(&[&floor(12.0, 12.0)], pose, true);
            sources.push(shape.with_transform(place).unwrap());
            bake(&sources)
        };
        assert_eq!(island_count(&with(Source::cuboid(vec3(0.0, 3.0, 7.0)).unwrap())), 2);
        let patch = Source::cuboid(vec3(2.0, 0.0, 2.0)).unwrap().with_area(4).unwrap();
        let marked = with(patch.with_role(Role::AreaVolume).unwrap());
        assert_eq!(area_at(&marked, pose.transform_point3(vec3(6.0, 0.0, 6.0))), Some(4));
        let bare = bake(&posed(&[&floor(12.0, 12.0)], pose, true)).walkable_area();
        for nothing in [Source::cuboid(Vec3::Y), Source::sphere(0.0), Source::capsule(0.0, 0.0)] {
            assert_eq!(with(nothing.unwrap()).walkable_area(), bare);
        }
    }
}

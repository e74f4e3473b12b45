//! Outlines against the exact geometry, at many turns and offsets.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3Swizzles, vec2, vec3};
use wayfold::bake::{Bake, Role, Source};
use wayfold::navmesh::NavMesh;
use wayfold::{Affine3A, Quat, Vec3, Workers};
use wayfold_levels::Mesh;

use crate::support::*;

const CELL: f32 = 0.25;

/// The first poses keep to the axes, where walls fall on the borders and centres of cells.
fn poses(count: usize) -> impl Iterator<Item = Affine3A> {
    let mut random = Random(16);
    let on_axes = (0..16).map(|step| vec3((step % 4) as f32, 0.0, (step / 4) as f32) * CELL / 4.0);
    let diagonal = (0..8).map(|step| {
        let shift = Affine3A::from_translation(Vec3::X * step as f32 * CELL / 8.0);
        shift * Affine3A::from_rotation_y(TAU / 8.0)
    });
    let others = std::iter::repeat_with(move || any_pose(&mut random));
    on_axes.map(Affine3A::from_translation).chain(diagonal).chain(others).take(count)
}

/// Small tiles, so that their borders cut most things.
fn bake_at(level: &Mesh, pose: Affine3A, radius: f32) -> NavMesh {
    let sources = posed(&[level], pose, true);
    let bake = Bake::new(&sources).settings(tiles_of(24));
    bake.run(size(|size| size.radius = radius), &Workers::none()).unwrap()
}

fn can_cross(level: &Mesh, pose: Affine3A, radius: f32, half_length: f32) -> bool {
    let [start, goal] = [-1.0, 1.0].map(|end| pose.transform_point3(Vec3::X * end * half_length));
    walk(bake_at(level, pose, radius), start, goal).is_some()
}

fn doorway(width: f32, depth: f32) -> Mesh {
    let (mut level, half) = (Mesh::default(), depth / 2.0);
    level.add_floor(vec2(-half - 3.0, -2.5), vec2(half + 3.0, 2.5), 0.0);
    level.add_box(vec3(-half, 0.0, -3.0), vec3(half, 3.0, -width / 2.0));
    level.add_box(vec3(-half, 0.0, width / 2.0), vec3(half, 3.0, 3.0));
    level
}

/// Two platforms, and boards with this gap between them.
fn bridge(width: f32, gap: f32) -> Mesh {
    let mut level = Mesh::default();
    level.add_box(vec3(-5.0, -0.5, -2.0), vec3(-2.0, 0.0, 2.0));
    level.add_box(vec3(2.0, -0.5, -2.0), vec3(5.0, 0.0, 2.0));
    let boards = if gap > 0.0 { 10 } else { 1 };
    for board in 0..boards {
        let [from, to] = [board, board + 1].map(|end| 4.0 * end as f32 / boards as f32 - 2.0);
        level.add_box(vec3(from + gap, -0.05, -width / 2.0), vec3(to, 0.0, width / 2.0));
    }
    level
}

#[test]
fn doors_and_corridors_with_a_cell_to_spare_are_open_and_narrow_ones_are_shut() {
    for (index, pose) in poses(300).enumerate() {
        let depth = [0.02, 0.2, 0.5, 6.0][index % 4];
        for radius in [0.5, [0.25, 0.3, 0.62, 1.0, 0.4][index % 5]] {
            let passes =
                |width: f32| can_cross(&doorway(width, depth), pose, radius, depth / 2.0 + 1.5);
            assert!(passes(2.0 * radius + CELL), "pose {index}, radius {radius}");
            assert!(!passes(2.0 * radius - 0.8 * CELL), "pose {index}, radius {radius}");
        }
    }
}

#[test]
fn a_bridge_carries_those_who_fit_on_it() {
    for (index, pose) in poses(240).enumerate() {
        let gap = [0.0, 0.0, 0.04, 0.12][index % 4];
        assert!(can_cross(&bridge(1.25, gap), pose, 0.5, 3.5), "pose {index}, gap {gap}");
        assert!(!can_cross(&bridge(0.75, gap), pose, 0.5, 3.5), "pose {index}, gap {gap}");
    }
}

fn distance_to(point: Vec2, [start, end]: [Vec2; 2]) -> f32 {
    let fraction = (point - start).dot(end - start) / start.distance_squared(end);
    point.distance(start.lerp(end, fraction.clamp(0.0, 1.0)))
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

/// A level's ground at height 0: an outline less some convex shapes.
struct Ground {
    outline: Vec<Vec2>,
    holes: Vec<Vec<Vec2>>,
}

impl Ground {
    /// Negative off the ground.
    fn clearance(&self, point: Vec2) -> f32 {
        let is_in = |shape: &Vec<Vec2>| {
            let turns = || sides(shape).map(|[start, end]| (end - start).perp_dot(point - start));
            turns().all(|turn| turn > 0.0) || turns().all(|turn| turn < 0.0)
        };
        let all = self.holes.iter().chain([&self.outline]).flat_map(|shape| sides(shape));
        let distance = all.map(|side| distance_to(point, side)).fold(f32::MAX, f32::min);
        if is_in(&self.outline) && !self.holes.iter().any(is_in) { distance } else { -distance }
    }

    /// Metres: the least clearance of the mesh's rim, and the most.
    fn measure(&self, mesh: &NavMesh, pose: Affine3A) -> [f32; 2] {
        let (back, mut range) = (pose.inverse(), [f32::MAX, f32::MIN]);
        for [start, end] in rim(mesh).iter().map(|ends| ends.map(|at| back.transform_point3(at))) {
            let steps = (start.distance(end) / 0.04).ceil().max(1.0);
            for step in (0..=steps as u32).filter(|_| start.y.abs() < 0.1) {
                let clearance = self.clearance(start.lerp(end, step as f32 / steps).xz());
                range = [range[0].min(clearance), range[1].max(clearance)];
            }
        }
        range
    }
}

fn square(half: f32) -> Vec<Vec2> {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| vec2(x, z) * half).to_vec()
}

/// A floor round a convex pit, whose corners are counter-clockwise about the origin.
fn floor_round(pit: &[Vec2]) -> (Mesh, Ground) {
    let mut level = Mesh::default();
    let outline: Vec<Vec2> = pit.iter().map(|corner| corner.normalize() * 9.0).collect();
    for (inner, outer) in sides(pit).zip(sides(&outline)) {
        let first = level.vertices.len() as u32;
        level.vertices.extend([inner, outer].concat().iter().map(|at| vec3(at.x, 0.0, at.y)));
        level.triangles.extend([[0, 1, 3], [0, 3, 2]].map(|own| own.map(|index| first + index)));
    }
    (level, Ground { outline, holes: vec![pit.to_vec()] })
}

#[test]
fn the_mesh_keeps_the_radius_from_the_edge_of_a_pit() {
    let mut random = Random(3);
    for (index, pose) in poses(300).enumerate() {
        let (corners, size) = ([4, 3, 4, 5, 8, 32][index % 6], random.between(1.0, 2.5));
        let corner = |step: usize| Vec2::from_angle(TAU * (step as f32 + 0.5) / corners as f32);
        let pit: Vec<Vec2> = (0..corners).map(|step| corner(step) * size).collect();
        let (level, ground) = floor_round(&pit);
        let [least, most] = ground.measure(&bake_at(&level, pose, 0.5), pose);
        assert!(least > 0.5 - 0.4 * CELL, "pose {index}: {least}");
        assert!(most < 0.5 + CELL, "pose {index}: {most}");
    }
}

#[test]
fn the_corner_of_a_pit_between_two_floors_is_kept_clear() {
    let mut level = Mesh::default();
    level.add_floor(vec2(-4.0, -4.0), vec2(0.0, 4.0), 0.0);
    level.add_floor(vec2(0.0, -4.0), vec2(4.0, 0.0), 0.0);
    let pit = square(2.5).iter().map(|&corner| corner + 2.5).collect();
    let ground = Ground { outline: square(4.0), holes: vec![pit] };
    for (index, pose) in poses(300).enumerate() {
        let [least, most] = ground.measure(&bake_at(&level, pose, 0.5), pose);
        assert!(least > 0.5 - 0.2 * CELL && most < 0.5 + CELL, "pose {index}: {least} to {most}");
    }
}

#[test]
fn the_mesh_keeps_any_radius_from_walls_and_removal_volumes_and_gives_up_little() {
    let mut random = Random(5);
    for (index, pose) in poses(300).enumerate() {
        let (mut floor, mut boxes) = (Mesh::default(), Mesh::default());
        floor.add_floor(Vec2::splat(-6.0), Vec2::splat(6.0), 0.0);
        let mut ground = Ground { outline: square(6.0), holes: Vec::new() };
        for _ in 0..7 {
            let centre = random.point(vec3(-6.0, 1.0, -6.0), vec3(6.0, 1.0, 6.0));
            let half_extents = random.point(vec3(0.01, 1.5, 0.01), vec3(2.0, 1.5, 0.7));
            let first = boxes.vertices.len();
            boxes.add_turned_box(centre, half_extents, random.between(0.0, TAU));
            let top = boxes.vertices[first..].iter().filter(|corner| corner.y > 1.0);
            ground.holes.push(top.map(|corner| corner.xz()).collect());
        }
        let radius = [0.5, 0.5, 0.25, 0.37, 1.0][index % 5];
        let mut sources = posed(&[&floor, &boxes], pose, false);
        if index % 3 == 0 {
            sources[1] = sources[1].clone().with_role(Role::RemovalVolume).unwrap();
        }
        let bake = Bake::new(&sources).settings(tiles_of(24));
        let mesh = bake.run(size(|size| size.radius = radius), &Workers::none()).unwrap();
        assert_sound(&mesh);
        let [least, most] = ground.measure(&mesh, pose);
        assert!(least > radius - 0.4 * CELL, "pose {index}: {least} of {radius}");
        assert!(most < radius + CELL, "pose {index}: {most} of {radius}");
    }
}

#[test]
fn a_turned_floor_is_a_rectangle_of_the_exact_size() {
    let loss = |pose| 8.3 * 5.1 - bake(&posed(&[&floor(9.3, 6.1)], pose, true)).walkable_area();
    let losses: Vec<f64> = poses(100).map(loss).collect();
    // A tile's border may blunt a corner.
    assert!(losses.iter().all(|loss| (-0.03..0.3).contains(loss)), "{losses:?}");
    assert!(losses.iter().filter(|&&loss| loss < 0.03).count() >= 90, "{losses:?}");
}

#[test]
fn the_mesh_runs_at_exactly_the_radius_along_a_straight_wall() {
    let mut level = floor(20.0, 20.0);
    level.add_box(vec3(6.0, 0.0, 9.0), vec3(14.0, 3.0, 11.0));
    for (index, pose) in poses(40).enumerate() {
        let mesh = bake(&posed(&[&level], pose, true));
        let beside = |z: f32| ground(&mesh, pose.transform_point3(vec3(10.0, 0.0, z))).is_some();
        assert!(beside(11.506) && !beside(11.494), "pose {index}");
    }
}

#[test]
fn a_wall_stops_a_body_that_is_shorter_than_its_slope_rises_in_a_cell() {
    let mut level = Mesh::default();
    level.add_ramp(vec3(-4.0, -3.7, 0.0), vec3(4.0, 3.7, 0.0), 6.0);
    let open = level.clone();
    level.add_box(vec3(-0.5, -3.0, -4.0), vec3(0.5, 3.0, 4.0));
    let short = size(|size| (size.height, size.climb) = (0.3, 0.1));
    for (index, pose) in poses(40).enumerate() {
        let [start, goal] = [-2.5, 2.5].map(|x| pose.transform_point3(vec3(x, 0.925 * x, 0.0)));
        let passes =
            |level| walk(bake_for(&posed(&[level], pose, true), short), start, goal).is_some();
        assert!(passes(&open) && !passes(&level), "pose {index}");
    }
}

#[test]
fn a_door_is_as_exact_in_a_tile_with_very_many_walls() {
    let mut thicket = Mesh::default();
    for step in 0..12_000 {
        let (x, z) = (step as f32 * 1e-4, 24.0 + step as f32 * 2e-4);
        thicket.add_box(vec3(1.0 + x, 0.0, z), vec3(30.0, 3.0, z + 0.1));
    }
    let place = Affine3A::from_translation(vec3(10.07, 0.0, 10.03));
    let bake_with = |width: f32| {
        let door = source(&doorway(width, 0.2)).with_transform(place).unwrap();
        let mesh = bake(&[source(&thicket).with_role(Role::Hollow).unwrap(), door]);
        walk(mesh, vec3(8.0, 0.0, 10.0), vec3(12.0, 0.0, 10.0)).is_some()
    };
    assert!(bake_with(1.25) && !bake_with(0.8));
}

#[test]
fn outlines_never_cross_whatever_the_radius_and_the_areas() {
    // The others round an edge onto the corner of a tile, or move a corner over a thin loop.
    for seed in (0..seeds(40)).chain([108, 120, 975, 1579]) {
        let mut random = Random(seed);
        let mut sources = vec![source(&clutter(seed, 150))];
        for _ in 0..seed % 2 * 60 {
            let tilt = Quat::from_scaled_axis(random.point(Vec3::splat(-0.8), Vec3::splat(0.8)));
            let centre = random.point(Vec3::ZERO, vec3(48.0, 2.0, 48.0));
            let slab = Source::cuboid(random.point(Vec3::splat(0.1), vec3(4.0, 0.5, 2.0))).unwrap();
            sources.push(
                slab.with_transform(Affine3A::from_rotation_translation(tilt, centre)).unwrap(),
            );
        }
        for area in 0..30 {
            let centre = random.point(Vec3::ZERO, vec3(48.0, 2.0, 48.0));
            let (mut patch, turn) = (Mesh::default(), (area % 2) as f32 * random.between(0.0, TAU));
            patch.add_turned_box(centre, random.point(Vec3::splat(0.2), Vec3::splat(5.0)), turn);
            let patch = source(&patch).with_role(Role::AreaVolume).unwrap();
            sources.push(patch.with_area(area % 4).unwrap());
        }
        let mut settings = tiles_of([8, 17, 64][seed as usize % 3]);
        settings.edge_error = [0.0, settings.edge_error, 1.3, 8.0][seed as usize % 4];
        settings.minimum_island_area = 0.0;
        let radius = [0.0, 0.05, 0.125, 0.25, 0.3, 0.5, 0.9][seed as usize % 7];
        let bake = Bake::new(&sources).settings(settings);
        let mesh = bake.run(size(|size| size.radius = radius), &Workers::none());
        let mesh = mesh.unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_sound(&mesh);
        assert_eq!(NavMesh::from_bytes(&mesh.to_bytes()).unwrap().to_bytes(), mesh.to_bytes());
    }
}

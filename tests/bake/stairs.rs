//! Steps, judged by their real risers.

use glam::{vec2, vec3};
use wayfold::{Affine3A, Vec3};
use wayfold_levels::Mesh;

use crate::support::*;

/// A floor, and a landing of this height from `x` on.
fn landings(x: f32, height: f32) -> Mesh {
    let mut level = Mesh::default();
    level.add_floor(vec2(-3.0, -2.0), vec2(0.0, 2.0), 0.0);
    level.add_floor(vec2(x, -2.0), vec2(x + 3.0, 2.0), height);
    level
}

fn can_climb(level: &Mesh, top: Vec3, climb: f32, pose: Affine3A) -> bool {
    let mesh = bake_for(&posed(&[level], pose, true), size(|size| size.climb = climb));
    let [start, goal] = [vec3(-1.5, 0.0, 0.0), top].map(|end| pose.transform_point3(end));
    walk(mesh, start, goal).is_some()
}

fn pose(index: usize, random: &mut Random) -> Affine3A {
    let pose = any_pose(random);
    match index % 5 {
        0 => Affine3A::from_translation(pose.translation.into()),
        _ => pose,
    }
}

#[test]
fn every_flight_within_the_climb_and_the_slope_is_connected() {
    let mut random = Random(9);
    for index in 0..seeds(500) as usize {
        let climb = [0.4, 0.4, 0.25, 0.1][index % 4];
        let rise = climb * random.between(0.3, 1.05).min(1.0);
        let tread = rise * random.between(0.9, 1.4).max(1.0);
        let (length, height) = (9.0 * tread, 9.0 * rise);
        let mut level = landings(length, height);
        for step in 0..9 {
            let (x, y) = (step as f32 * tread, (step + 1) as f32 * rise);
            // Solid, or of boards that overlap.
            let (front, bottom) = if index % 3 == 0 { (x - 0.02, y - 0.02) } else { (x, 0.0) };
            level.add_box(vec3(front, bottom, -0.8), vec3(x + tread, y, 0.8));
        }
        let top = vec3(length + 1.5, height, 0.0);
        let is_connected = can_climb(&level, top, climb, pose(index, &mut random));
        assert!(is_connected, "flight {index}: rise {rise}, tread {tread}, climb {climb}");
    }
}

#[test]
fn a_step_behind_a_thin_wall_does_not_lead_over_it() {
    let mut random = Random(11);
    for index in 0..seeds(90) as usize {
        let (mut level, thickness) = (landings(0.0, 0.35), [0.02, 0.05, 0.1][index % 3]);
        level.add_box(vec3(0.0, 0.0, -2.0), vec3(thickness, 0.7, 2.0));
        let is_connected = can_climb(&level, vec3(1.5, 0.35, 0.0), 0.4, pose(index, &mut random));
        assert!(!is_connected, "wall {index}");
    }
}

#[test]
fn a_ledge_above_the_climb_is_no_stair_though_it_is_stacked_or_has_a_trim() {
    let mut random = Random(10);
    for index in 0..seeds(150) as usize {
        // Along an axis, a trim can have a row of cells to itself, and is then a step.
        let trim = if index % 5 == 0 { 0.0 } else { [0.0, 0.01, 0.04][index % 3] };
        let height = random.between(0.43, 0.75);
        let mut level = landings(0.0, height);
        level.add_box(vec3(-trim, 0.0, -2.0), vec3(3.0, height / 2.0, 2.0));
        level.add_box(vec3(0.0, height / 2.0, -2.0), vec3(3.0, height, 2.0));
        let turn = if index % 5 == 0 { 0.0 } else { random.between(0.35, 1.2) };
        let pose = pose(0, &mut random) * Affine3A::from_rotation_y(turn);
        let is_connected = can_climb(&level, vec3(1.5, height, 0.0), 0.4, pose);
        assert!(!is_connected, "ledge {index}: height {height}, trim {trim}");
    }
}

//! Real levels, checked against their own triangles.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use glam::{Vec3Swizzles, vec3};
use wayfold::bake::{LinkSettings, generate_links};
use wayfold::geometry::Pose;
use wayfold::navmesh::Filter;
use wayfold::path::{Path, PathOptions, PathStatus, Pathfinder};
use wayfold::{Quat, Vec3, Workers};
use wayfold_levels::reference::{LEVELS, require};
use wayfold_levels::{Level, Mesh, flatten, read_pairs};

use crate::oracle::Triangles;
use crate::support::*;

struct Baked {
    name: &'static str,
    level: Mesh,
    triangles: Triangles,
    pathfinder: Pathfinder,
    paths: Vec<Path>,
}

/// Empty if the data is absent.
fn levels(test_name: &str) -> &'static [Baked] {
    static BAKED: OnceLock<Vec<Baked>> = OnceLock::new();
    let Some(data) = require(test_name) else { return &[] };
    BAKED.get_or_init(|| {
        Vec::from(LEVELS.map(|reference| {
            let Level::Meshes(meshes) = Level::read(&data.join(reference.file)).unwrap() else {
                panic!("{} holds no meshes", reference.name)
            };
            let level = flatten(&meshes, reference.scale);
            let pathfinder = Pathfinder::new(bake(&[source(&level)]), &Workers::none());
            let pairs = reference.pairs.map(|file| read_pairs(data.join(file)).unwrap());
            let paths = pathfinder
                .find_paths(&pairs.unwrap_or_default(), &PathOptions::default(), &Workers::none())
                .unwrap();
            let triangles = Triangles::new(&level);
            Baked { name: reference.name, level, triangles, pathfinder, paths }
        }))
    })
}

fn around(point: Vec3, radius: f32) -> impl Iterator<Item = Vec3> {
    (0..16)
        .map(move |step| point + Quat::from_rotation_y(step as f32 * TAU / 16.0) * Vec3::X * radius)
}

#[test]
fn real_levels_bake_sound_meshes_that_connect_their_pairs() {
    for level in levels("real_levels_bake_sound_meshes_that_connect_their_pairs") {
        assert_sound(level.pathfinder.mesh());
        assert!(level.pathfinder.mesh().walkable_area() > 500.0, "{}", level.name);
        let complete =
            level.paths.iter().filter(|path| path.status == PathStatus::Complete).count();
        assert!(complete * 100 >= level.paths.len() * 98, "{}: {complete}", level.name);
    }
}

#[test]
fn paths_on_real_levels_stay_on_the_ground_and_out_of_walls() {
    let mut faults = Vec::new();
    for Baked { name, triangles, pathfinder, paths, .. } in
        levels("paths_on_real_levels_stay_on_the_ground_and_out_of_walls")
    {
        // Ground may be up to a step away at a stair, and cracks under a cell wide are bridged.
        let has_ground = |feet: Vec3| {
            [feet].into_iter().chain(around(feet, 0.25)).any(|place| {
                let mut below = triangles.hits(place + Vec3::Y * 0.41, place - Vec3::Y * 0.41);
                below.any(|normal| normal.y > 0.7)
            })
        };
        for leg in paths.iter().flat_map(|path| path.points.windows(2)) {
            let steps = (leg[0].xz().distance(leg[1].xz()) / 0.2).ceil().max(1.0);
            let mut feet = leg[0];
            for step in 1..=steps as u32 {
                let ahead = leg[0].lerp(leg[1], step as f32 / steps).with_y(feet.y);
                let next = pathfinder.mesh().nearest_point(ahead, 0.7, &Filter::ALL).unwrap();
                let next = next.unwrap_or_else(|| panic!("{name}: no mesh at {ahead}"));
                assert!(next.xz().distance(ahead.xz()) < 0.1, "{name}: off the mesh at {ahead}");
                let is_blocked = |height: f32| {
                    triangles.hits(feet + Vec3::Y * height, next + Vec3::Y * height).count() > 0
                };
                if [0.7, 1.6].into_iter().any(is_blocked) {
                    faults.push(format!("{name}: through a wall at {next}"));
                }
                if !has_ground(next) {
                    faults.push(format!("{name}: in the air at {next}"));
                }
                feet = next;
            }
            assert!((feet.y - leg[1].y).abs() < 0.41, "{name}: on another storey at {feet}");
        }
    }
    assert!(faults.is_empty(), "{} faults: {:#?}", faults.len(), &faults[..faults.len().min(20)]);
}

#[test]
fn real_meshes_keep_the_radius_from_walls() {
    let mut faults = Vec::new();
    for Baked { name, triangles, pathfinder, .. } in
        levels("real_meshes_keep_the_radius_from_walls")
    {
        for [start, end] in rim(pathfinder.mesh()) {
            let waist = start + vec3(0.0, 1.2, 0.0);
            let is_wall = |to: Vec3| triangles.hits(waist, to).any(|normal| normal.y.abs() < 0.7);
            if around(waist, 0.4).any(is_wall) {
                faults.push(format!("{name}: {start} to {end}"));
            }
        }
    }
    assert!(faults.is_empty(), "{} faults: {:#?}", faults.len(), &faults[..faults.len().min(20)]);
}

#[test]
fn links_on_real_levels_attach_and_pass_through_nothing() {
    for Baked { name, level, triangles, pathfinder, .. } in
        levels("links_on_real_levels_attach_and_pass_through_nothing")
    {
        let (mesh, settings) = (pathfinder.mesh(), LinkSettings::default());
        let generate = |workers: &Workers| {
            generate_links(mesh, &[source(level)], Pose::IDENTITY, &settings, workers).unwrap()
        };
        let links = generate(&Workers::none());
        assert_eq!(links, generate(&Workers::new(3).unwrap()));
        assert!(*name != "zdm2" || links.len() > 20, "{} links", links.len());
        for link in links {
            assert!(ground(mesh, link.start).is_some() && ground(mesh, link.end).is_some());
            let waist = link.start + Vec3::Y * 1.2;
            let legs = [waist, link.end.with_y(waist.y), link.end + Vec3::Y * 0.5];
            let hits = legs.windows(2).flat_map(|leg| triangles.hits(leg[0], leg[1])).count();
            assert_eq!(hits, 0, "{name}: {link:?}");
        }
    }
}

//! Polygons from other tools become the ground that they show.

use glam::{Quat, Vec2, Vec3, vec3};
use wayfold::ErrorKind;
use wayfold::navmesh::{Filter, ImportSettings, NavMesh};
use wayfold::path::{PathOptions, PathStatus};

use crate::exact::seeds;
use crate::levels::*;
use crate::oracle::{Ground, plan};

pub fn wall_length(mesh: &NavMesh) -> f64 {
    let walls = Ground::new(mesh, &Filter::ALL).walls(&Vec::from_iter(0..mesh.polygon_count()));
    walls.iter().map(|[start, end]| start.distance(*end)).sum()
}

/// 40 m square, in tiles that each cut their borders in their own places and have their own
/// error in height. Every copy of a vertex is off by up to `noise`.
pub fn tiled_square(dice: &mut Dice, noise: f32) -> Soup {
    let mut soup = Soup::default();
    for tile in 0..16 {
        let origin =
            vec3((tile % 4) as f32 * 10.0, dice.within(-0.1..0.1), (tile / 4) as f32 * 10.0);
        let corners = [at(0.0, 0.0), at(10.0, 0.0), at(10.0, 10.0), at(0.0, 10.0)];
        let hub = at(dice.within(1.0..9.0), dice.within(1.0..9.0));
        for side in 0..4 {
            let mut cuts: Vec<f32> = (0..dice.below(5))
                .map(|_| dice.below(100) as f32 / 100.0)
                .chain([0.0, 1.0])
                .collect();
            cuts.sort_by(f32::total_cmp);
            let along = |share: f32| corners[side].lerp(corners[(side + 1) % 4], share);
            let mut triangles: Vec<[Vec3; 3]> =
                cuts.windows(2).map(|cut| [along(cut[0]), along(cut[1]), hub]).collect();
            // Engines triangulate a straight border into slivers of no area.
            triangles.extend(
                cuts.windows(3)
                    .filter(|_| dice.chance(0.3))
                    .map(|cut| [0, 1, 2].map(|index| along(cut[index]))),
            );
            for mut triangle in triangles {
                if dice.chance(0.5) {
                    triangle.reverse();
                }
                soup.add(
                    &triangle
                        .map(|corner| origin + corner + dice.direction() * dice.within(0.0..noise)),
                    0,
                );
            }
        }
    }
    soup
}

#[test]
fn unwelded_tiles_with_junctions_steps_and_slivers_join_without_cracks() {
    for seed in seeds(150) {
        let dice = &mut Dice::new(seed);
        let noise = dice.pick(&[0.0, 1e-4, 1e-3, 3e-3]);
        let mut soup = tiled_square(dice, noise);
        let unit = dice.pick(&[1.0, 1.0, 0.001, 100.0, 4096.0]);
        let turn = Quat::from_rotation_y(dice.pick(&[0.0, 0.001, 0.7]));
        let offset = dice.pick(&[Vec3::ZERO, vec3(-900.0, 50.0, 3000.0)]);
        let place = |point: Vec3| (turn * point + offset) * unit;
        soup.vertices.iter_mut().for_each(|vertex| *vertex = place(*vertex));
        let mesh = soup.import_with(|settings| {
            settings.weld_distance *= unit;
            settings.step_height *= unit;
        });
        let (walls, area) =
            (wall_length(&mesh) / f64::from(unit), mesh.walkable_area() / f64::from(unit * unit));
        assert!(
            (walls - 160.0).abs() < 0.05 && (area - 1600.0).abs() < 1.0,
            "{seed}, noise {noise}: {walls} {area}"
        );
        let bytes = mesh.to_bytes();
        assert_eq!(NavMesh::from_bytes(&bytes).unwrap().to_bytes(), bytes);
        let mut options = PathOptions::default();
        options.snap_distance *= unit;
        let path = pathfinder(mesh)
            .find_path(place(at(1.0, 2.0)), place(at(39.0, 33.0)), &options)
            .unwrap();
        assert_eq!((path.status, path.points.len()), (PathStatus::Complete, 2), "{seed}");
    }
}

#[test]
fn concave_polygons_keep_their_area_and_outline() {
    for seed in seeds(100) {
        let dice = &mut Dice::new(seed);
        let count = 4 + dice.below(60);
        let spoke =
            |index: usize| Vec2::from_angle(index as f32 / count as f32 * std::f32::consts::TAU);
        let mut star: Vec<Vec3> = (0..count)
            .map(|index| at(spoke(index).x, spoke(index).y) * dice.within(2.0..20.0))
            .collect();
        let sides = || (0..count).map(|index| (plan(star[index]), plan(star[(index + 1) % count])));
        let area: f64 = sides().map(|(start, end)| start.perp_dot(end) / 2.0).sum();
        let outline: f64 = sides().map(|(start, end)| start.distance(end)).sum();
        if dice.chance(0.5) {
            star.reverse();
        }
        let mesh = Soup::default().add(&star, 7).import();
        assert!(
            (mesh.walkable_area() - area).abs() < 0.02
                && (wall_length(&mesh) - outline).abs() < 0.02,
            "{seed}"
        );
        assert!(mesh.polygons().all(|polygon| polygon.area() == 7 && polygon.island() == 0));
    }
}

#[test]
fn a_ring_that_reaches_round_a_hole_leaves_the_hole() {
    let ring = [(0, 0), (9, 0), (9, 9), (0, 9), (0, 0), (3, 3), (3, 6), (6, 6), (6, 3), (3, 3)];
    for start in 0..ring.len() {
        let mut ring = ring.map(|(x, z)| at(x as f32, z as f32));
        ring.rotate_left(start);
        let mesh = Soup::default().add(&ring, 0).import();
        assert_eq!((mesh.walkable_area(), wall_length(&mesh)), (72.0, 48.0));
    }
}

#[test]
fn edges_join_only_within_a_step_and_storeys_stay_apart() {
    for (rise, joined) in [(0.0, true), (0.39, true), (-0.39, true), (0.41, false)] {
        let mut soup = Soup::default();
        for storey in 0..20 {
            let y = storey as f32 * 3.0;
            soup.rectangle(0.0..4.0, 0.0..4.0, y, 0).rectangle(
                4.0..8.0,
                storey as f32 % 2.0..4.0,
                y + rise,
                0,
            );
        }
        let finder = pathfinder(soup.import());
        for (from, to) in (0..20).flat_map(|from| (0..20).map(move |to| (from, to))) {
            let ends = [vec3(1.0, from as f32 * 3.0, 2.0), vec3(7.0, to as f32 * 3.0, 2.0)];
            assert_eq!(
                finder.is_reachable(ends[0], ends[1], &PathOptions::default()),
                Ok(joined && from == to)
            );
        }
    }
}

#[test]
fn both_sides_of_a_two_sided_mesh_count_once() {
    let mut soup = cells([16, 3], |_, _| Some(0));
    let backs: Vec<Vec<u32>> =
        soup.polygons.iter().map(|front| front.iter().rev().copied().collect()).collect();
    soup.polygons.extend(backs);
    soup.areas.clear();
    assert_eq!((soup.import().walkable_area(), wall_length(&soup.import())), (48.0, 38.0));
}

#[test]
fn tangled_polygons_give_a_mesh_that_can_be_searched() {
    let mut refused = 0;
    for seed in seeds(300) {
        let dice = &mut Dice::new(seed);
        let (spacing, noise) = (dice.pick(&[0.008, 0.02, 1.0]), dice.pick(&[0.0, 0.01]));
        let point = |dice: &mut Dice| {
            vec3(
                dice.below(6) as f32 * spacing,
                dice.below(3) as f32 * 0.3,
                dice.below(6) as f32 * spacing,
            ) + dice.direction() * noise
        };
        let mut soup = Soup::default();
        soup.rectangle(-1.0..0.0, 0.0..1.0, 0.0, 0);
        for _ in 0..40 {
            let corners: Vec<Vec3> = (0..3 + dice.below(4)).map(|_| point(dice)).collect();
            soup.add(&corners, dice.below(2) as u8);
        }
        let settings = ImportSettings::default();
        let mesh =
            match NavMesh::from_polygons(&soup.vertices, &soup.polygons, &soup.areas, &settings) {
                Ok(mesh) => mesh,
                Err(error) => {
                    assert!(error.to_string().contains("overlap"), "{seed}: {error}");
                    refused += 1;
                    continue;
                }
            };
        let finder = pathfinder(NavMesh::from_bytes(&mesh.to_bytes()).unwrap());
        for filter in [Filter::ALL, Filter::ALL.with_mask(1), priced(&[1.0, 3.0])] {
            let (start, goal) = (point(dice), point(dice));
            let path = finder.find_path(start, goal, &options(filter)).unwrap();
            let reachable = finder.is_reachable(start, goal, &options(filter)).unwrap();
            assert!(path.cost.is_finite());
            assert_eq!(reachable, path.status == PathStatus::Complete, "{seed}: {path:?}");
        }
    }
    assert!(refused <= seeds(300).end / 1000);
}

#[test]
fn bad_polygons_are_refused_with_the_cause() {
    let vertices = [at(0.0, 0.0), at(1.0, 0.0), at(0.0, 1.0), Vec3::Y, Vec3::NAN];
    let refuses = |polygons: &[&[u32]], areas: &[u8], settings, kind, cause: &str| {
        let error = NavMesh::from_polygons(&vertices, polygons, areas, &settings).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error:?}");
    };
    let (mut settings, invalid) = (ImportSettings::default(), ErrorKind::InvalidArgument);
    refuses(&[&[0, 1, 5]], &[], settings, invalid, "polygon 0 uses vertex 5");
    refuses(&[&[0, 1, 4]], &[], settings, invalid, "vertex 4");
    refuses(&[&[0, 1, 2], &[0, 1]], &[], settings, invalid, "polygon 1 has 2 corners");
    refuses(&[&[0, 1, 2]], &[0, 0], settings, invalid, "2 areas for 1 polygons");
    refuses(&[&[0, 1, 2]], &[32], settings, invalid, "area 32");
    refuses(&[&[0; 5000]], &[], settings, ErrorKind::LimitExceeded, "5000 corners");
    refuses(&[&[0, 1, 3]], &[], settings, ErrorKind::EmptyBake, "y is up");
    refuses(&[], &[], settings, ErrorKind::EmptyBake, "none of the 0");
    settings.weld_distance = 1e9;
    refuses(&[&[0, 1, 2]], &[], settings, ErrorKind::EmptyBake, "weld_distance");
    settings.weld_distance = f32::NAN;
    refuses(&[&[0, 1, 2]], &[], settings, invalid, "weld_distance");
}

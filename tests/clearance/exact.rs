//! Wider meshes and their paths, against exact geometry and against bakes for their size.

use glam::DVec2;
use wayfold::navmesh::{Filter, NavMesh};
use wayfold::path::{PathOptions, PathStatus, Pathfinder};
use wayfold::{ErrorKind, Random, Workers};

use crate::oracle::Yard;
use crate::support::*;

const RADII: [f32; 4] = [0.3, 0.5, 1.0, 2.0];
/// Corners are rounded in steps of 45°, whose tips are this many radii from them.
const CORNER_REACH: f64 = 1.09;
/// Metres, for the lattice and for `f32`.
const ROUNDING: f64 = 2e-3;
const CELL: f64 = 0.25;

/// A bake with small or large tiles, a file or an import, for a radius of 0 or 0.25.
fn narrow_mesh(yard: &Yard, seed: u64) -> NavMesh {
    let (radius, tile_size) =
        ([0.25, 0.0][seed as usize % 2], [128, 16, 40][seed as usize / 2 % 3]);
    let mesh = bake_in_tiles(&yard.outline(), radius, tile_size);
    match seed % 5 {
        0 => imported(&mesh),
        1 => NavMesh::from_bytes(&mesh.to_bytes()).unwrap(),
        _ => mesh,
    }
}

fn length(pathfinder: &Pathfinder, ends: [DVec2; 2], options: &PathOptions) -> Option<f64> {
    let path = pathfinder.find_path(lifted(ends[0]), lifted(ends[1]), options).unwrap();
    (path.status == PathStatus::Complete).then_some(path.length.into())
}

#[test]
fn a_wider_mesh_is_the_ground_on_which_the_disc_fits() {
    for seed in seeds(200) {
        let random = &mut Random::new(seed);
        let yard = Yard::random(random);
        let radius = within(random, 0.26..3.0);
        let wider =
            narrow_mesh(&yard, seed).with_clearance(radius as f32, &Workers::none()).unwrap();
        // Reading a file checks that polygons are convex and that adjacency is symmetric.
        let wider = NavMesh::from_bytes(&wider.to_bytes()).unwrap();
        for polygon in wider.polygons() {
            let corners: Vec<DVec2> = polygon.vertices().map(plan).collect();
            for (index, across) in polygon.neighbours().enumerate() {
                let edge = [corners[index], corners[(index + 1) % corners.len()]];
                let room = yard.room_along(edge);
                assert!(room > radius - ROUNDING, "seed {seed}: {edge:?} has {room} of {radius}");
                let room = yard.room_at(edge[0].midpoint(edge[1]));
                assert!(
                    across.is_some() || room < CORNER_REACH * radius + ROUNDING,
                    "seed {seed}: the wall {edge:?} has {room} of {radius}"
                );
            }
        }
        // An island of under 1 m² is dropped, and a circle of 0.6 m is more.
        let roomy = std::iter::repeat_with(|| yard.point(random)).take(100);
        for point in roomy.filter(|&own| yard.room_at(own) > CORNER_REACH * radius + 0.6) {
            let found = wider.nearest_point(lifted(point), 0.01, &Filter::ALL).unwrap();
            assert!(found.is_some(), "seed {seed}: no ground at {point}");
        }
    }
}

#[test]
fn paths_keep_their_clearance_and_are_the_shortest_that_do() {
    let (mut complete, mut cut_off) = (0, 0);
    for seed in seeds(120) {
        let random = &mut Random::new(1 << 32 | seed);
        let yard = Yard::random(random);
        let pathfinder = Pathfinder::new(narrow_mesh(&yard, seed), &Workers::none());
        let radius = f64::from(RADII[seed as usize / 6 % 4]);
        let points: Vec<_> = (0..9).map(|_| yard.roomy_point(1.1 * radius + 0.6, random)).collect();
        let (start, goals) = (points[0], &points[1..]);
        let [least, most] =
            [radius - ROUNDING, CORNER_REACH * radius].map(|own| yard.shortest(own, start, goals));
        for (index, &goal) in goals.iter().enumerate() {
            let path =
                pathfinder.find_path(lifted(start), lifted(goal), &keeping(radius as f32)).unwrap();
            for leg in path.points.windows(2) {
                let room = yard.room_along([plan(leg[0]), plan(leg[1])]);
                assert!(room > radius - ROUNDING, "seed {seed}: {leg:?} has {room} of {radius}");
            }
            let found = (path.status == PathStatus::Complete).then_some(f64::from(path.length));
            let [found, least, most] =
                [found, least[index], most[index]].map(|own| own.unwrap_or(1e9));
            assert!(
                (0.997 * least - ROUNDING..=most + ROUNDING).contains(&found),
                "seed {seed}: {found} is not from {least} to {most}"
            );
            *(if found < 1e9 { &mut complete } else { &mut cut_off }) += 1;
        }
    }
    assert!(complete > 500 && cut_off > 20, "{complete} complete, {cut_off} cut off");
}

#[test]
fn one_flat_bake_serves_as_a_bake_for_each_size() {
    for seed in seeds(100) {
        let random = &mut Random::new(2 << 32 | seed);
        let yard = Yard::random(random);
        let finder = |radius| Pathfinder::new(bake(&yard.outline(), radius), &Workers::none());
        let narrow = finder(0.25);
        for radius in RADII {
            let baked = finder(radius);
            for _ in 0..10 {
                let ends = [0; 2].map(|_| yard.roomy_point(1.1 * f64::from(radius) + 0.6, random));
                let own = length(&narrow, ends, &keeping(radius)).unwrap_or(1e9);
                let theirs = length(&baked, ends, &keeping(0.0)).unwrap_or(1e9);
                assert!(
                    (own / theirs - 1.0).abs() < 0.01,
                    "seed {seed}, {radius}: {own}, {theirs}"
                );
            }
        }
    }
}

#[test]
fn one_voxel_bake_serves_as_a_bake_for_each_size() {
    let (mut pairs, mut near_limit, mut faults) = (0, 0, Vec::new());
    for seed in seeds(25) {
        let random = &mut Random::new(3 << 32 | seed);
        let yard = Yard::random(random);
        let finder = |radius| Pathfinder::new(bake(&yard.solids(), radius), &Workers::none());
        let narrow = finder(0.25);
        for radius in RADII {
            let (baked, size) = (finder(radius), f64::from(radius));
            let points: Vec<_> =
                (0..11).map(|_| yard.roomy_point(1.1 * size + 0.6, random)).collect();
            let (start, goals) = (points[0], &points[1..]);
            let exact = [-CELL, 0.0, CELL].map(|own| yard.shortest(size + own / 2.0, start, goals));
            for (index, &goal) in goals.iter().enumerate() {
                let [least, middle, most] = exact.each_ref().map(|own| own[index].unwrap_or(1e9));
                // A length grows slowly and evenly with the radius, until a gap closes.
                if most > least + 2.0 || (least + most - 2.0 * middle).abs() > 0.05 {
                    near_limit += 1;
                    continue;
                }
                let own = length(&narrow, [start, goal], &keeping(radius)).unwrap_or(1e9);
                let theirs = length(&baked, [start, goal], &keeping(0.0)).unwrap_or(1e9);
                if (own / theirs - 1.0).abs() > 0.01 {
                    faults.push(format!(
                        "seed {seed}, {radius}: {own} for {theirs}; exactly {least}, {middle}, {most}"
                    ));
                }
                pairs += 1;
            }
        }
    }
    assert!(faults.is_empty(), "of {pairs} pairs: {faults:#?}");
    assert!(near_limit < pairs / 10, "{near_limit} pairs pass a gap within a cell of the limit");
}

#[test]
fn a_gap_is_open_exactly_to_those_who_fit() {
    // In the last, a tile's border cuts a jamb's corner next to a vertex.
    for seed in seeds(100).chain([333]) {
        let random = &mut Random::new(4 << 32 | seed);
        let (turn, offset) =
            (DVec2::from_angle(within(random, 0.0..7.0)), within(random, -40.0..40.0));
        let place = |point: DVec2| turn.rotate(point) + offset;
        let Yard { room, boxes } = Yard::two_doors();
        let yard =
            Yard { room: room.map(place), boxes: boxes.iter().map(|own| own.map(place)).collect() };
        let narrow = Pathfinder::new(bake(&yard.outline(), 0.25), &Workers::none());
        let ends = [DVec2::new(5.0, 3.0), DVec2::new(5.0, 17.0)].map(place);
        let length = |radius| {
            let wider = narrow.with_clearance(radius, &Workers::none()).unwrap();
            length(&wider, ends, &PathOptions::default())
        };
        assert!(length(0.79).is_some_and(|own| own < 14.01), "seed {seed}");
        assert!(length(0.81).is_some_and(|own| own > 40.0), "seed {seed}");
        assert!(length(1.49).is_some() && length(1.51).is_none(), "seed {seed}");
    }
}

#[test]
fn a_clearance_is_rounded_up_by_at_most_a_twentieth_and_a_round_one_not_at_all() {
    let (world, _) = world_of(bake(&Yard::two_doors().outline(), 0.25));
    let kept = |clearance| {
        let corner = world.nearest_point(at(15.0, 0.0), &query(clearance)).unwrap();
        corner.unwrap().0.z
    };
    for round in [0.3, 0.35, 0.4, 0.5, 0.6, 0.75, 1.0, 1.2, 1.25, 1.5, 2.0, 2.5, 3.0] {
        assert!((kept(round) - round).abs() < 1e-3, "{round} became {}", kept(round));
    }
    for asked in (0..300).map(|index| 0.25 + index as f32 * 0.0113) {
        assert!((0.998..1.051).contains(&(kept(asked) / asked)), "{asked} became {}", kept(asked));
    }
    assert_eq!([kept(0.0), kept(0.1)], [0.25; 2]);
}

#[test]
fn a_clearance_that_nothing_has_finds_no_ground_and_a_bad_one_is_refused() {
    let (world, _) = world_of(bake_in_tiles(&Yard::two_doors().outline(), 0.25, 8));
    let find = |clearance| world.find_path(at(5.0, 3.0), at(5.0, 17.0), &query(clearance));
    for clearance in [6.0, 100.0, 1e9] {
        assert_eq!(find(clearance).unwrap().status, PathStatus::StartOffMesh);
    }
    for clearance in [-1.0, f32::NAN, f32::INFINITY] {
        let error = find(clearance).unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidArgument && error.to_string().contains("clearance")
        );
    }
}

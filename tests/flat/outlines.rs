//! Outlines that overlap, abut and cross themselves.

use std::ops::ControlFlow;

use glam::DVec2;
use wayfold::bake::{Bake, BakeVolume, Role, Source};
use wayfold::geometry::{LocalBounds, Pose};
use wayfold::navmesh::{NavMesh, TileRange};
use wayfold::{ErrorKind, Quat, Vec2, Vec3, Workers};

use crate::oracle::{self, distance, sides, winds_round};
use crate::support::*;

struct Shape {
    /// The outline, then the holes.
    rings: Vec<Vec<DVec2>>,
    role: Role,
    area: u32,
}

/// With a `pitch`, points lie on a coarse grid, so that edges and corners often coincide.
fn random_shapes(random: &mut Random, pitch: Option<f32>) -> Vec<Shape> {
    let roles = [Role::Solid, Role::Hollow, Role::RemovalVolume, Role::Solid, Role::AreaVolume];
    let shape = |index: usize| {
        let centre = random.point(-8.0, 8.0);
        let reaches = [if index < 2 { 14.0 } else { 7.0 }, 3.0, 3.0];
        let ring_count = 1 + random.below(3);
        let ring = |&reach: &f32| {
            let points = (0..3 + random.below(5)).map(|_| centre + random.point(-reach, reach));
            points
                .map(|at| pitch.map_or(at, |pitch| (at / pitch).round() * pitch).as_dvec2())
                .collect()
        };
        let rings = reaches[..ring_count].iter().map(ring).collect();
        Shape { rings, role: roles[index % 5], area: random.below(3) as u32 }
    };
    (0..10).map(shape).collect()
}

fn source(shape: &Shape) -> Source {
    let rings: Vec<Vec<Vec2>> =
        shape.rings.iter().map(|ring| ring.iter().map(|point| point.as_vec2()).collect()).collect();
    let holes: Vec<&[Vec2]> = rings[1..].iter().map(Vec::as_slice).collect();
    let source = Source::outline(&rings[0], &holes).unwrap();
    source.with_role(shape.role).unwrap().with_area(shape.area).unwrap()
}

fn area_at(shapes: &[Shape], point: DVec2) -> Option<u32> {
    let covers = |shape: &&Shape| {
        shape.rings.iter().enumerate().all(|(id, ring)| winds_round(ring, point) == (id == 0))
    };
    let areas = |role| {
        shapes.iter().filter(move |shape| shape.role == role).filter(covers).map(|shape| shape.area)
    };
    let ground = areas(Role::Solid).chain(areas(Role::Hollow)).max()?;
    (areas(Role::RemovalVolume).count() == 0)
        .then(|| areas(Role::AreaVolume).next_back().unwrap_or(ground))
}

#[test]
fn random_outlines_keep_exactly_the_ground_that_is_clear_of_walls() {
    const TOLERANCE: f64 = 2e-3;
    for seed in 0..240 {
        let mut random = Random(seed);
        let shapes = random_shapes(&mut random, [None, Some(2.0), Some(0.5)][seed as usize % 3]);
        let radius = [0.0, 0.05, 0.3, 0.5, 1.0][seed as usize % 5];
        let sources: Vec<Source> = shapes.iter().map(source).collect();
        let mesh = bake(&sources, settings(0.25, [8, 20, 128, 1024][seed as usize % 4]), radius);
        let edges: Vec<_> =
            shapes.iter().flat_map(|shape| &shape.rings).flat_map(|ring| sides(ring)).collect();
        let true_walls = oracle::walls(&edges, |point| area_at(&shapes, point).is_some());
        let clearance = |point| distance(true_walls.iter().copied(), point);
        let (least, most) = (f64::from(radius) - TOLERANCE, f64::from(radius) * 1.1 + TOLERANCE);

        for [start, end] in walls(&mesh) {
            for point in [start, start.midpoint(end)].map(plan) {
                let found = clearance(point);
                assert!(
                    (least..=most).contains(&found),
                    "seed {seed}: a wall at {point} is {found} clear"
                );
            }
        }
        let polygons = outlines(&mesh);
        for _ in 0..300 {
            let point = random.point(-16.0, 16.0).as_dvec2();
            let (area, clear) = (area_at(&shapes, point), clearance(point));
            if distance(edges.iter().copied(), point) > TOLERANCE && !(least..most).contains(&clear)
            {
                let found = polygons.iter().filter(|polygon| winds_round(&polygon.0, point));
                let expected = Vec::from_iter(area.filter(|_| clear >= most));
                assert_eq!(
                    Vec::from_iter(found.map(|polygon| polygon.1)),
                    expected,
                    "seed {seed} at {point}"
                );
            }
        }
    }
}

#[test]
fn outlines_as_small_as_the_lattice_give_valid_meshes() {
    let mut baked = 0;
    for seed in 0..600 {
        let mut random = Random(seed);
        let sources: Vec<Source> = random_shapes(&mut random, None).iter().map(source).collect();
        let cell_size = [300.0, 1024.0, 4096.0][seed as usize % 3];
        let bake = Bake::new(&sources).settings(settings(cell_size, 8));
        match bake.run(size(random.between(-0.5, 1.5).max(0.0)), &Workers::none()) {
            Ok(mesh) => baked += checked(&mesh).polygon_count().min(1),
            Err(error) => assert_eq!(error.kind(), ErrorKind::EmptyBake, "seed {seed}: {error}"),
        }
    }
    assert!(baked > 400, "only {baked} have ground");
}

#[test]
fn slanted_sources_that_abut_leave_no_crack() {
    for seed in 0..200 {
        let mut random = Random(seed);
        let far = [0.0, 50.0, 900.0, 6000.0][seed as usize % 4];
        let place = placement(Vec3::new(far, 0.0, -far), random.between(0.0, 6.3));
        let turned = |min: [f32; 2], max: [f32; 2]| {
            let corners = rectangle(min.into(), max.into());
            let corners = corners
                .map(|at| plan(place.transform_point3(Vec3::new(at.x, 0.0, at.y))).as_vec2());
            Source::outline(&corners, &[]).unwrap()
        };
        let (first, second) = (random.between(1.0, 9.0), random.between(11.0, 19.0));
        let sources = [
            turned([0.0, 0.0], [20.0, 5.0]),
            turned([0.0, 5.0], [first, 10.0]),
            turned([first, 5.0], [second, 10.0]),
            turned([second, 5.0], [20.0, 10.0]),
        ];
        let area = bake(&sources, settings(0.25, 16), 0.5).walkable_area();
        assert!((area - 19.0 * 9.0).abs() < 0.05, "seed {seed}: {area}");
    }
}

#[test]
fn an_update_equals_a_fresh_bake() {
    let (workers, sizes) = (Workers::none(), [size(0.0), size(0.3), size(0.9)]);
    for seed in 0..30 {
        let mut random = Random(seed);
        let mut sources: Vec<Source> =
            random_shapes(&mut random, None).iter().map(source).collect();
        let settings = settings(0.25, 8 + seed as u32);
        let before = Bake::new(&sources).settings(settings).run_sizes(&sizes, &workers).unwrap();
        let moved = &mut sources[2 + random.below(8)];
        let old_bounds = moved.bounds().unwrap();
        *moved = moved.clone().with_transform(placement(Vec3::X * 9.0, 1.0)).unwrap();
        let changed = [old_bounds, moved.bounds().unwrap()];
        let previous: Vec<&NavMesh> = before.iter().collect();
        let after = Bake::new(&sources).settings(settings);
        for (mesh, size) in
            after.update(&previous, &changed, &sizes, &workers).unwrap().iter().zip(sizes)
        {
            assert!(
                mesh.to_bytes() == after.run(size, &workers).unwrap().to_bytes(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn threads_and_ranges_of_tiles_give_the_same_bytes() {
    let sources: Vec<Source> = random_shapes(&mut Random(1), None).iter().map(source).collect();
    let bake = Bake::new(&sources).settings(settings(0.25, 16));
    let whole = bake.run(size(0.3), &Workers::none()).unwrap().to_bytes();
    let workers = Workers::new(3).unwrap();
    let halves = [([-99, -99], [0, 99]), ([1, -99], [99, 99])].map(|(min, max)| {
        bake.tiles(TileRange::new(min, max).unwrap()).run(size(0.3), &workers).unwrap()
    });
    assert!(NavMesh::merge(&[&halves[0], &halves[1]]).unwrap().to_bytes() == whole);
    let cancelled = bake.progress(&|_| ControlFlow::Break(())).run(size(0.3), &workers);
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_posed_surface_is_baked_in_its_own_space_and_cut_off_at_the_volume() {
    let position = Vec3::new(500.0, 20.0, -300.0);
    let pose = Pose::new(position, Quat::from_rotation_y(0.5)).unwrap();
    let sources = [slab([0.0, 0.0], [1e6, 10.0]).with_transform(placement(position, 0.5)).unwrap()];
    let volume =
        LocalBounds::new(Vec3::new(-5.0, -1.0, -5.0), Vec3::new(40.125, 1.0, 20.0)).unwrap();
    let bake = Bake::new(&sources).pose(pose).volume(BakeVolume::Local(volume));
    let bounds = bake.run(size(0.5), &Workers::none()).unwrap().bounds().unwrap();
    assert!(bounds.min().distance(Vec3::new(0.5, 0.0, 0.5)) < 1e-3, "{bounds}");
    assert!(bounds.max().distance(Vec3::new(40.125, 0.0, 9.5)) < 1e-3, "{bounds}");
}

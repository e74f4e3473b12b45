//! Rays, walls, heights and random points.

use glam::{Vec3, vec3};
use wayfold::Random;
use wayfold::navmesh::{Filter, NavMesh};

use crate::exact::seeds;
use crate::levels::*;
use crate::oracle::{Ground, distance_to_segment, plan};

/// Calls `check` with points of many levels that have one meaning.
pub fn for_many_points(mut check: impl FnMut(&NavMesh, &Filter, &Ground, Vec3, &mut Dice)) {
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| seeds(6).map(move |seed| (kind, seed))) {
        let dice = &mut Dice::new(seed);
        let mesh = level(kind, dice);
        let filter = Filter::ALL.with_mask(dice.pick(&[!0, !2]));
        let ground = Ground::new(&mesh, &filter);
        for _ in 0..150 {
            let point = awkward_point(&ground, dice);
            if ground.places(point).len() == 1 {
                check(&mesh, &filter, &ground, point, dice);
            }
        }
    }
}

#[test]
fn a_ray_goes_as_far_as_the_ground_does() {
    let mut hits = 0;
    for_many_points(|mesh, filter, ground, from, dice| {
        let to = awkward_point(ground, dice);
        // A ray that grazes a wall magnifies the rounding of its ends, which the oracle lacks.
        if [from, to].iter().any(|&end| (plan(end) * 8192.0).fract() != glam::DVec2::ZERO) {
            return;
        }
        let ray = mesh.raycast(from, to, 1.0, filter).unwrap().unwrap();
        let reach = ground.reach(&ground.places(from)[0], plan(to));
        let length = plan(from).distance(plan(to));
        let case = format!("{from} to {to}: {reach} of {length}, {ray:?}");
        assert!((f64::from(ray.distance) - reach).abs() < 1e-3, "{case}");
        assert_eq!(ray.hit, reach < length - 1e-5, "{case}");
        assert!(
            plan(ray.position).distance(plan(from).move_towards(plan(to), reach)) < 1e-3,
            "{case}"
        );
        assert!(!ground.places(ray.position).is_empty(), "{case}");
        if ray.hit {
            let is_that_wall = |&[start, end]: &[glam::DVec2; 2]| {
                distance_to_segment([start, end], plan(ray.position)) < 1e-3
                    && (end - start).perp().normalize().distance(plan(ray.normal)) < 1e-5
            };
            let island = ground.flood(&ground.places(from)[0].polygons, |_| true);
            assert!(
                ray.normal.dot(to - from) < 0.0 && ground.walls(&island).iter().any(is_that_wall),
                "{case}"
            );
            hits += 1;
        }
    });
    assert!(hits > 1000);
}

#[test]
fn a_ray_towards_a_distant_point_keeps_its_direction() {
    let mesh = cells([8, 8], |_, _| Some(0)).import();
    let ray = mesh.raycast(at(0.0, 0.0), at(8e8, 2e8), 1.0, &Filter::ALL).unwrap().unwrap();
    assert_eq!((ray.position, ray.normal, ray.hit), (at(8.0, 2.0), Vec3::NEG_X, true));
}

#[test]
fn the_nearest_wall_is_on_the_same_storey() {
    for_many_points(|mesh, filter, ground, from, dice| {
        let place = &ground.places(from)[0];
        let wall = mesh.nearest_wall(from, f32::INFINITY, filter).unwrap().unwrap();
        let distance = f64::from(wall.distance);
        let near = ground.flood(&place.polygons, |edge| {
            distance_to_segment(edge, place.point) < distance + 1e-3
        });
        let nearest = ground
            .walls(&near)
            .iter()
            .map(|&wall| distance_to_segment(wall, place.point))
            .fold(f64::MAX, f64::min);
        assert!((nearest - distance).abs() < 1e-3, "{from}: {nearest}, {wall:?}");
        assert!(
            plan(wall.position + wall.normal * wall.distance).distance(place.point) < 1e-3
                && wall.normal.is_normalized()
        );
        let limit = dice.within(0.2..1.0);
        assert_eq!(
            mesh.nearest_wall(from, limit, filter),
            Ok((wall.distance <= limit).then_some(wall))
        );
    });
}

#[test]
fn heights_and_areas_come_from_the_nearest_open_storey() {
    let mut soup = Soup::default();
    soup.rectangle(0.0..8.0, 0.0..8.0, 0.0, 1);
    soup.add(
        &[vec3(0.0, 4.0, 0.0), vec3(8.0, 8.0, 0.0), vec3(8.0, 10.0, 8.0), vec3(0.0, 6.0, 8.0)],
        2,
    );
    let (mesh, dice) = (soup.import(), &mut Dice::new(0));
    for _ in 0..200 {
        let point = at(dice.within(0.0..8.0), dice.within(0.0..8.0));
        let roof = 4.0 + point.x / 2.0 + point.z / 4.0;
        let height = |y: f32, reach: f32, mask: u32| {
            mesh.height_at(point.with_y(y), reach, &Filter::ALL.with_mask(mask)).unwrap()
        };
        assert_eq!(
            (height(1.9, 9.0, !0), height(1.9, 1.8, !0), height(50.0, 60.0, 2)),
            (Some(0.0), None, Some(0.0))
        );
        assert!((height(roof * 0.51, 9.0, !0).unwrap() - roof).abs() < 1e-3);
        for (y, area) in [(0.5, Some(1)), (roof, Some(2)), (-2.0, None)] {
            assert_eq!(mesh.area_at(point.with_y(y), 1.0, &Filter::ALL), Ok(area));
        }
    }
    assert_eq!(mesh.height_at(at(8.01, 4.0), 9.0, &Filter::ALL), Ok(None));
}

/// Checks that points fall evenly on the half-metre squares that `expected` takes all of.
fn assert_even(points: &[Vec3], expected: impl Fn(Vec3) -> bool) {
    let square = |point: Vec3| (point.z * 2.0) as usize * 64 + (point.x * 2.0) as usize;
    let mut counts = vec![0.0_f32; 64 * 64];
    points.iter().for_each(|&point| counts[square(point)] += 1.0);
    let corners = [at(0.01, 0.01), at(0.49, 0.01), at(0.01, 0.49), at(0.49, 0.49)];
    let whole = |index: &usize| {
        corners
            .iter()
            .all(|&corner| expected(at((index % 64) as f32, (index / 64) as f32) / 2.0 + corner))
    };
    let counts: Vec<f32> = (0..counts.len()).filter(whole).map(|index| counts[index]).collect();
    let squares = counts.len() as f32;
    let mean = counts.iter().sum::<f32>() / squares;
    let chi_squared: f32 = counts.iter().map(|count| (count - mean) * (count - mean) / mean).sum();
    assert!(
        mean > 30.0 && chi_squared < squares + 4.0 * (2.0 * squares).sqrt(),
        "{chi_squared} over {squares}"
    );
}

#[test]
fn random_points_are_even_over_open_ground() {
    let area = |x: usize, z: usize| {
        [Some(0), Some(0), Some(0), Some(5), Some(9), None][(x * x / 9 + z) % 6]
    };
    let mesh = cells([12; 2], area).import();
    let (filter, random) = (Filter::ALL.with_mask(!(1 << 9)), &mut Random::new(1));
    let points: Vec<Vec3> =
        (0..50_000).map(|_| mesh.random_point(random, &filter).unwrap()).collect();
    assert!(points.iter().all(|&point| mesh.height_at(point, 0.0, &filter) == Ok(Some(0.0))));
    assert_even(&points, |point| {
        point.max_element() < 12.0
            && matches!(area(point.x as usize, point.z as usize), Some(0 | 5))
    });
    assert_eq!(mesh.random_point(random, &Filter::ALL.with_mask(2)), None);
    assert_eq!(
        mesh.random_point(&mut Random::new(random.state()), &filter),
        mesh.random_point(random, &filter)
    );
}

#[test]
fn random_points_nearby_are_even_and_do_not_pass_a_wall_that_leaves_the_circle() {
    // The wall at x = 7 has a door at z = 11.
    let mesh = cells([16; 2], |x, z| (x != 7 || z == 11).then_some(0)).import();
    let (centre, random) = (at(6.0, 5.0), &mut Random::new(2));
    for (radius, through_the_door) in [(5.0, false), (8.0, true)] {
        let points: Vec<Vec3> = (0..40_000)
            .map(|_| {
                mesh.random_point_near(centre, radius, 1.0, random, &Filter::ALL).unwrap().unwrap()
            })
            .collect();
        let expected = |point: Vec3| {
            let beyond = point.x >= 8.0 || (11.0..=12.0).contains(&point.z);
            point.distance(centre) <= radius && (point.x <= 7.0 || (through_the_door && beyond))
        };
        assert!(points.iter().all(|&point| expected(point)));
        assert_even(&points, expected);
    }
    let mut near =
        |centre, radius| mesh.random_point_near(centre, radius, 2.0, random, &Filter::ALL).unwrap();
    assert_eq!(
        (near(centre, 0.0), near(at(-1.0, 0.0), 0.5), near(at(-3.0, 0.0), 9.0)),
        (Some(centre), None, None)
    );
    assert!(near(centre, f32::INFINITY).is_some_and(|point| point != centre));
}

#[test]
fn many_random_points_nearby_are_those_of_single_calls_and_find_their_ground_once() {
    let mesh = cells([32; 2], |x, z| (x % 3 != 0 || z % 3 != 0).then_some(0)).import();
    let many = |count| {
        let random = &mut Random::new(5);
        mesh.random_points_near(at(16.5, 16.5), 14.0, 1.0, count, random, &Filter::ALL).unwrap()
    };
    let random = &mut Random::new(5);
    let mut single = || mesh.random_point_near(at(16.5, 16.5), 14.0, 1.0, random, &Filter::ALL);
    assert!(many(50).into_iter().all(|point| single() == Ok(Some(point))));
    let allocations = |count| allocation_counter::measure(|| drop(many(count))).count_total;
    assert_eq!(allocations(1000), allocations(1));
}

#[test]
fn random_points_nearby_can_be_walked_to() {
    let random = &mut Random::new(3);
    for_many_points(|mesh, filter, ground, centre, dice| {
        let radius = dice.within(0.01..5.0);
        let point = mesh.random_point_near(centre, radius, 1.0, random, filter).unwrap().unwrap();
        let within = |edge| distance_to_segment(edge, plan(centre)) < f64::from(radius);
        let reached = ground.flood(&ground.places(centre)[0].polygons, within);
        assert!(plan(point).distance(plan(centre)) <= f64::from(radius) + 1e-6);
        assert!(
            ground
                .places(point)
                .iter()
                .flat_map(|place| &place.polygons)
                .any(|polygon| reached.contains(polygon))
        );
    });
}

#[test]
fn queries_refuse_bad_numbers_and_miss_distant_ground() {
    let (mesh, filter) = (cells([2, 2], |_, _| Some(0)).import(), &Filter::ALL);
    let found = |point: Vec3, reach: f32| {
        [
            mesh.raycast(point, Vec3::ONE, reach, filter).map(|found| found.is_some()),
            mesh.move_along(point, Vec3::ONE, reach, filter).map(|found| found.is_some()),
            mesh.nearest_wall(point, reach, filter).map(|found| found.is_some()),
            mesh.height_at(point, reach, filter).map(|found| found.is_some()),
            mesh.area_at(point, reach, filter).map(|found| found.is_some()),
            mesh.random_point_near(point, reach, reach, &mut Random::new(0), filter)
                .map(|found| found.is_some()),
        ]
    };
    assert!(found(Vec3::ONE, 2.0).iter().all(|found| *found == Ok(true)));
    assert!(found(Vec3::splat(1e9), 2.0).iter().all(|found| *found == Ok(false)));
    for (point, reach) in
        [(Vec3::NAN, 1.0), (Vec3::INFINITY, 1.0), (Vec3::ONE, -1.0), (Vec3::ONE, f32::NAN)]
    {
        assert!(found(point, reach).iter().all(Result::is_err));
    }
    assert!(mesh.raycast(Vec3::ONE, Vec3::NAN, 1.0, filter).is_err());
}

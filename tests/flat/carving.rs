//! Obstacles cut out of navmeshes of every origin.

use glam::DVec2;
use wayfold::bake::{Obstacle, Source, Winding, carve};
use wayfold::navmesh::{Filter, ImportSettings, NavMesh};
use wayfold::path::{PathOptions, PathStatus, Pathfinder};
use wayfold::{Affine3A, Quat, Vec2, Vec3, Workers};
use wayfold_levels::{Level, Mesh, flatten, reference};

use crate::oracle::{distance, hull, sides, winds_round};
use crate::support::*;

/// An obstacle as the oracle sees it.
struct Block {
    outline: Vec<DVec2>,
    bottom: f32,
    top: f32,
}

impl Block {
    /// Whether it takes the ground at a point, for this reach in plan and slack in height.
    fn takes(&self, point: Vec3, reach: f64, slack: f32) -> bool {
        let depth = || {
            let sign = if winds_round(&self.outline, plan(point)) { 1.0 } else { -1.0 };
            sign * distance(sides(&self.outline), plan(point))
        };
        (self.bottom - 2.0 - slack..=self.top + slack).contains(&point.y)
            && self.outline[0].distance(plan(point)) < 12.0
            && depth() > -reach
    }
}

fn random_ground(mesh: &NavMesh, random: &mut Random) -> Vec3 {
    let bounds = mesh.bounds().unwrap();
    let [x, y, z] = [0, 1, 2].map(|axis| random.between(bounds.min()[axis], bounds.max()[axis]));
    mesh.nearest_point(Vec3::new(x, y, z), 1000.0, &Filter::ALL).unwrap().unwrap()
}

/// On odd seeds they stand square on a coarse grid, so that edges and corners often coincide.
fn scatter(mesh: &NavMesh, seed: u64, count: usize) -> (Vec<Obstacle>, Vec<Block>) {
    let mut random = Random(seed);
    let one = |_| {
        let mut centre = random_ground(mesh, &mut random) + Vec3::Y * random.between(-0.5, 3.0);
        let mut half = Vec3::from([0; 3].map(|_| random.between(0.05, 1.5)));
        let mut turn = Quat::from_rotation_y(random.between(0.0, 6.3));
        if seed % 2 == 1 {
            let coarse = |value: Vec3| ((value * 2.0).ceil() / 2.0).with_y(value.y);
            (centre, half, turn) = (coarse(centre), coarse(half), Quat::IDENTITY);
        } else if random.below(4) == 0 {
            turn *= Quat::from_rotation_x(random.between(0.0, 1.5));
        }
        let place = Affine3A::from_rotation_translation(turn, centre);
        let signs = (0..8)
            .map(|id| Vec3::from([1, 2, 4].map(|bit| if id & bit == 0 { -1.0 } else { 1.0 })));
        let corners: Vec<Vec3> = signs.map(|sign| place.transform_point3(sign * half)).collect();
        let heights = || corners.iter().map(|corner| corner.y);
        let block = Block {
            outline: hull(&corners.iter().copied().map(plan).collect::<Vec<_>>()),
            bottom: heights().fold(f32::MAX, f32::min),
            top: heights().fold(f32::MIN, f32::max),
        };
        (Obstacle::cuboid(half).unwrap().with_transform(place).unwrap(), block)
    };
    (0..count).map(one).unzip()
}

/// The ground at a point, on its own storey.
fn ground_at(mesh: &NavMesh, point: Vec3, filter: &Filter, tolerance: f64) -> Option<Vec3> {
    let nearest = mesh.nearest_point(point, 0.5, filter).unwrap();
    nearest.filter(|&found| plan(found).distance(plan(point)) < tolerance)
}

/// `slack` is the height by which uneven ground may blur the top and bottom of an obstacle.
fn check_random_carving(base: &NavMesh, seed: u64, count: usize, slack: f32) {
    let (obstacles, blocks) = scatter(base, seed, count);
    let carved = checked(&carve(base, &obstacles, &Workers::none()).unwrap());
    let radius = f64::from(base.agent_radius());
    let must_go = |point| blocks.iter().any(|block| block.takes(point, radius - 1e-3, -slack));
    let may_go = |point| blocks.iter().any(|block| block.takes(point, radius * 1.1 + 3e-3, slack));

    let mut random = Random(seed + 1000);
    for _ in 0..1500 {
        let point = random_ground(base, &mut random);
        let found = ground_at(&carved, point, &Filter::ALL, 5e-4);
        assert!(found.is_some() || may_go(point), "seed {seed}: ground is lost at {point}");
        if !may_go(point) {
            assert!(
                (found.unwrap().y - point.y).abs() < 0.01,
                "seed {seed}: {point} became {found:?}"
            );
            let plain = Filter::ALL.with_mask(1);
            let had_plain = ground_at(base, point, &plain, 1e-5).is_some();
            let has_plain = ground_at(&carved, point, &plain, 5e-4).is_some();
            let near_plain = ground_at(base, point, &plain, 1e-3).is_some();
            assert!(
                if has_plain { near_plain } else { !had_plain },
                "seed {seed}: area at {point}"
            );
        } else if must_go(point) {
            assert_eq!(ground_at(&carved, point, &Filter::ALL, 1e-5), None, "seed {seed}");
        }
    }
    // A wall that is neither an old one nor beside an obstacle would be a lost connection.
    let old_walls: Vec<[DVec2; 2]> = walls(base).iter().map(|wall| wall.map(plan)).collect();
    for [start, end] in walls(&carved) {
        assert!(!must_go(start), "seed {seed}: ground is left at {start}");
        let middle = start.midpoint(end);
        if !may_go(middle) && distance(old_walls.iter().copied(), plan(middle)) > 1e-3 {
            // On uneven ground, an edge's middle is not halfway between its ends in height.
            let on_ground = base.nearest_point(middle, 3.0, &Filter::ALL).unwrap().unwrap();
            assert!(may_go(on_ground), "seed {seed}: a false wall from {start} to {end}");
        }
    }
}

fn bake_level(level: &Mesh, tile_size: u32) -> NavMesh {
    let source = Source::mesh(&level.vertices, &level.triangles, Winding::Standard).unwrap();
    bake(&[source], settings(0.25, tile_size), 0.5)
}

/// Two floors 3 apart, and a ramp up to the second.
fn storeys() -> Mesh {
    let mut level = Mesh::default();
    level.add_floor(Vec2::ZERO, Vec2::splat(40.0), 0.0);
    level.add_floor(Vec2::ZERO, Vec2::new(25.0, 40.0), 3.0);
    level.add_ramp(Vec3::new(37.0, 0.0, 20.0), Vec3::new(25.0, 3.0, 20.0), 8.0);
    level
}

fn cuboid(half_extents: [f32; 3], centre: [f32; 3]) -> Obstacle {
    Obstacle::cuboid(half_extents.into())
        .unwrap()
        .with_transform(placement(centre.into(), 0.0))
        .unwrap()
}

#[test]
fn random_obstacles_take_their_outlines_from_flat_ground() {
    for seed in 0..24 {
        let road = slab([0.0, -3.0], [40.0, 3.0]).with_transform(placement(Vec3::ZERO, -0.7));
        let sources = [slab([-25.0; 2], [25.0; 2]), road.unwrap().with_area(2).unwrap()];
        let settings = settings(0.25, [16, 50, 128, 1024][seed as usize / 2 % 4]);
        check_random_carving(
            &bake(&sources, settings, [0.5, 0.0, 0.3][seed as usize % 3]),
            seed,
            250,
            1e-4,
        );
    }
}

#[test]
fn random_obstacles_take_ground_from_their_own_storey() {
    for seed in 0..12 {
        check_random_carving(
            &bake_level(&storeys(), [24, 64, 256][seed as usize % 3]),
            seed,
            200,
            0.1,
        );
    }
}

#[test]
fn random_obstacles_carve_real_levels() {
    let Some(data) = reference::require("carving real levels") else { return };
    for level in reference::LEVELS {
        let Level::Meshes(meshes) = Level::read(&data.join(level.file)).unwrap() else { panic!() };
        let base = bake_level(&flatten(&meshes, level.scale), 128);
        (0..4).for_each(|seed| check_random_carving(&base, seed, 200, 0.3));
    }
}

#[test]
fn random_obstacles_carve_imported_storeys_and_slopes() {
    let mut level = Mesh::default();
    level.add_terrain(Vec2::ZERO, Vec2::splat(40.0), 2.0, |x, z| {
        libm::sinf(x / 4.0) * libm::cosf(z / 4.0)
    });
    level.add_terrain(Vec2::ZERO, Vec2::splat(30.0), 7.5, |x, _| 3.5 + x / 5.0);
    let areas: Vec<u8> = (0..level.triangles.len()).map(|id| u8::from(id % 7 == 0)).collect();
    for seed in 0..12 {
        let mut settings = ImportSettings::default();
        settings.agent_radius = [0.5, 0.0, 0.2][seed as usize % 3];
        let base = NavMesh::from_polygons(&level.vertices, &level.triangles, &areas, &settings);
        check_random_carving(&base.unwrap(), seed, 250, 0.1);
    }
}

#[test]
fn an_obstacle_carves_between_its_top_and_an_agent_height_below_it() {
    let base = bake_level(&storeys(), 128);
    let storeys_carved = |bottom: f32, top: f32| {
        let obstacle = cuboid([1.0, (top - bottom) / 2.0, 1.0], [10.0, top.midpoint(bottom), 10.0]);
        let carved = carve(&base, &[obstacle], &Workers::none()).unwrap();
        [0.0, 3.0]
            .map(|y| ground_at(&carved, Vec3::new(10.0, y, 10.0), &Filter::ALL, 0.1).is_none())
    };
    assert_eq!(storeys_carved(0.0, 0.05), [true, false]);
    assert_eq!(storeys_carved(1.9, 2.9), [true, false]);
    assert_eq!(storeys_carved(2.1, 2.9), [false, false]);
    assert_eq!(storeys_carved(3.0, 4.0), [false, true]);
    assert_eq!(storeys_carved(-1.0, 9.0), [true, true]);
    assert_eq!(storeys_carved(-1.0, -0.1), [false, false]);
}

#[test]
fn a_path_goes_round_a_cylinder_and_stops_at_a_wall_of_no_thickness() {
    let (base, workers) =
        (bake(&[slab([-20.0; 2], [20.0; 2])], settings(0.25, 32), 0.5), Workers::none());
    let path_past = |obstacle: Obstacle| {
        let finder = Pathfinder::new(carve(&base, &[obstacle], &workers).unwrap(), &workers);
        finder.find_path(Vec3::X * -10.0, Vec3::X * 10.0, &PathOptions::default()).unwrap()
    };
    // Two tangents and an arc, for a circle of radius 5.
    let shortest = 2.0 * 75.0_f32.sqrt() + 5.0 * std::f32::consts::FRAC_PI_3;
    let length = path_past(Obstacle::cylinder(4.5, 2.0).unwrap()).length;
    assert!((shortest..shortest * 1.01).contains(&length), "{length}");
    let wall = Obstacle::convex(&[Vec3::new(-1e8, 0.0, -1e9), Vec3::new(1e8, 0.0, 1e9)]).unwrap();
    assert_ne!(path_past(wall).status, PathStatus::Complete);
}

#[test]
fn obstacles_of_extreme_sizes_take_all_or_next_to_nothing() {
    let base = bake_level(&storeys(), 64);
    let left_by = |obstacle| carve(&base, &[obstacle], &Workers::none()).unwrap().walkable_area();
    let stretch = Affine3A::from_scale(Vec3::splat(1e9)) * placement(Vec3::ZERO, 0.3);
    assert_eq!(
        left_by(Obstacle::cuboid(Vec3::splat(1e9)).unwrap().with_transform(stretch).unwrap()),
        0.0
    );
    assert_eq!(left_by(cuboid([1.0; 3], [1e9, 0.0, 0.0])), base.walkable_area());
    let taken = base.walkable_area() - left_by(cuboid([0.0; 3], [9.0, 0.5, 9.0]));
    assert!((0.785..0.85).contains(&taken), "{taken}");
}

#[test]
fn the_order_of_obstacles_and_the_thread_count_change_nothing() {
    let base = bake_level(&storeys(), 32);
    let (mut obstacles, _) = scatter(&base, 0, 100);
    let first = carve(&base, &obstacles, &Workers::none()).unwrap();
    obstacles.reverse();
    assert!(
        carve(&base, &obstacles, &Workers::new(3).unwrap()).unwrap().to_bytes() == first.to_bytes()
    );
}

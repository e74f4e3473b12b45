//! Pieces join where their floors meet and the agent fits, and nowhere else.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use wayfold::bake::{Obstacle, Piece, Source, Winding, carve, join_pieces};
use wayfold::flow::{Goal, MeshField};
use wayfold::navmesh::{Filter, NavMesh};
use wayfold::path::PathStatus;
use wayfold::{Random, Workers};

use crate::exact::seeds;
use crate::import::wall_length;
use crate::levels::*;
use crate::rooms::*;

fn sites(count: u64) -> impl Iterator<Item = (Site, Dice)> {
    seeds(count).map(Dice::new).map(|mut dice| (Site::random(&mut dice), dice))
}

/// The way between the middles of two pieces, the second of which is at `offset` and turned round.
fn way_between(site: Site, [first, second]: [&Piece; 2], offset: Vec3) -> Option<f32> {
    let mesh = joined(&[site.place(first, Vec3::ZERO, 0.0), site.place(second, offset, PI)]);
    site.walk(&pathfinder(mesh), Vec3::ZERO, offset)
}

/// It rises by 3 m over 9 m along x, from the origin.
fn ramp() -> Piece {
    let slope =
        [vec3(0.0, 0.0, -2.0), vec3(0.0, 0.0, 2.0), vec3(9.0, 3.0, 2.0), vec3(9.0, 3.0, -2.0)];
    piece(&[Source::mesh(&slope, &[[0, 1, 2], [0, 2, 3]], Winding::Standard).unwrap()])
}

fn assert_near(found: Option<f32>, expected: f32, tolerance: f32, context: impl std::fmt::Debug) {
    assert!(
        found.is_some_and(|found| (found - expected).abs() <= tolerance),
        "{found:?}, not {expected}: {context:?}"
    );
}

#[test]
fn rooms_baked_apart_join_at_their_doorways_and_keep_clear_of_the_jambs() {
    for (site, mut dice) in sites(60) {
        let (door, thickness) = (dice.pick(&[1.5, 2.0, 3.0]), dice.pick(&[0.05, 0.25, 0.4, 1.0]));
        let is_flat = dice.chance(0.3);
        let room = piece(&if is_flat {
            vec![flat_room(door, thickness)]
        } else {
            room([door; 4], thickness)
        });
        let turn = dice.below(4) as f32 * FRAC_PI_2;
        let finder = pathfinder(joined(&[
            site.place(&room, Vec3::ZERO, 0.0),
            site.place(&room, at(SIDE, 0.0), turn),
        ]));
        let context = (site, door, thickness, is_flat);
        assert_near(site.walk(&finder, Vec3::ZERO, at(SIDE, 0.0)), SIDE, 1e-3, context);
        // From corner to corner, the way hugs one side of the doorway.
        let ends = [at(3.0, 3.5), at(7.0, 3.5)].map(|end| site.point(end));
        let path = finder.find_path(ends[0], ends[1], &options(Filter::ALL)).unwrap();
        let to_local = |point: Vec3| Quat::from_rotation_y(-site.turn) * (point - site.origin);
        for leg in path.points.windows(2) {
            for point in (0..=50).map(|step| to_local(leg[0].lerp(leg[1], step as f32 / 50.0))) {
                let clear = Vec2::new((point.x - 5.0).abs() - thickness, door / 2.0 - point.z)
                    .max(Vec2::ZERO);
                // A voxel bake itself comes this close to a corner.
                assert!(clear.length() > 0.35, "{point}: {context:?}");
            }
        }
    }
}

#[test]
fn nothing_joins_through_a_wall_over_a_pit_or_between_storeys() {
    let (open, door) = (piece(&[slab()]), piece(&room([2.0; 4], 0.25)));
    let sheet = |winding| {
        let corners =
            [(0.0, -5.0), (0.0, 5.0), (3.0, 5.0), (3.0, -5.0)].map(|(y, z)| vec3(5.0, y, z));
        piece(&[slab(), Source::mesh(&corners, &[[0, 1, 2], [0, 2, 3]], winding).unwrap()])
    };
    let lintel = block(vec3(4.9, 1.5, -5.0), vec3(5.0, 3.0, 5.0));
    let shut = Obstacle::cuboid(vec3(0.1, 1.0, 1.0))
        .unwrap()
        .with_transform(Affine3A::from_translation(at(4.7, 0.0)));
    let closed = [
        sheet(Winding::Standard),
        sheet(Winding::Reversed),
        piece(&room([0.0; 4], 0.01)),
        piece(&room([0.9; 4], 0.25)),
        piece(&[slab(), lintel]),
        Piece::new([carve(&door.navmeshes()[0], &[shut.unwrap()], &Workers::none()).unwrap()])
            .unwrap(),
        piece(&[flat_room(0.9, 0.05)]),
    ];
    for (site, _) in sites(12) {
        for (index, closed) in closed.iter().enumerate() {
            for other in [&open, &door, closed] {
                assert_eq!(
                    way_between(site, [closed, other], at(SIDE, 0.0)),
                    None,
                    "{index} {site:?}"
                );
            }
        }
        for (offset, joins) in [
            (vec3(SIDE + 0.005, 0.0, 0.0), true),
            (vec3(SIDE + 0.05, 0.0, 0.0), false),
            (vec3(SIDE - 0.4, 0.0, 0.0), true),
            (vec3(SIDE, 0.35, 0.0), true),
            (vec3(SIDE, 0.5, 0.0), false),
            (vec3(SIDE, -3.5, 0.0), false),
            (vec3(SIDE, 0.0, 0.8), true),
            (vec3(SIDE, 0.0, 1.1), false),
        ] {
            assert_eq!(
                way_between(site, [&door, &door], offset).is_some(),
                joins,
                "{offset} {site:?}"
            );
        }
    }
}

#[test]
fn a_plaza_of_floors_has_no_holes_or_cracks() {
    let square = [(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)].map(Vec2::from);
    let imported =
        Piece::new([Soup::default().rectangle(-5.0..5.0, -5.0..5.0, 0.0, 0).import()]).unwrap();
    let kinds = [
        (piece(&[slab()]), 29.0),
        (piece(&[Source::outline(&square, &[]).unwrap()]), 29.0),
        (imported, 30.0),
    ];
    for (site, mut dice) in sites(60) {
        let (floor, side) = &kinds[dice.below(3)];
        let pitch = dice.pick(&[SIDE, SIDE, SIDE + 0.004, SIDE - 0.002]);
        let place = |id: usize| {
            site.place(
                floor,
                at((id % 3) as f32, (id / 3) as f32) * pitch,
                dice.below(4) as f32 * FRAC_PI_2,
            )
        };
        let mesh = joined(&Vec::from_iter((0..9).map(place)));
        let (side, context) = (side + 2.0 * (pitch - SIDE), (site, side, pitch));
        assert_near(Some(wall_length(&mesh) as f32), 4.0 * side, 0.02, context);
        assert_near(Some(mesh.walkable_area() as f32), side * side, 0.1, context);
        assert_near(
            site.walk(&pathfinder(mesh), Vec3::ZERO, at(20.0, 20.0)),
            800_f32.sqrt(),
            1e-3,
            context,
        );
    }
}

#[test]
fn floors_with_slanted_edges_join_with_no_hole_where_three_or_four_meet() {
    for (count, (site, mut dice)) in
        [6, 4].into_iter().flat_map(|count| sites(30).map(move |site| (count, site)))
    {
        let turned = |corner: usize| Quat::from_rotation_y(corner as f32 * TAU / count as f32);
        let corners = Vec::from_iter((0..count).map(|corner| turned(corner) * at(6.0, 0.0)));
        let fan = Vec::from_iter((2..count as u32).map(|corner| [0, corner - 1, corner]));
        let floor = Source::mesh(&corners, &fan, Winding::Standard).unwrap();
        // Each is baked askew by its own angle, so their cells do not match.
        let mut place = |local: Vec3| {
            let askew = dice.within(0.0..TAU);
            let floor = floor.clone().with_transform(Affine3A::from_rotation_y(askew)).unwrap();
            site.place(&piece(&[floor]), local, -askew)
        };
        let beside = |side: usize| corners[side] + corners[(side + 1) % count];
        let diagonal = corners.iter().filter(|_| count == 4).map(|&corner| 2.0 * corner);
        let middles = (0..count).map(beside).chain([Vec3::ZERO]).chain(diagonal);
        let finder = pathfinder(joined(&Vec::from_iter(middles.map(&mut place))));
        for (side, &corner) in corners.iter().enumerate() {
            for goal in [beside(side), corner * 1.5] {
                let walk = site.walk(&finder, Vec3::ZERO, goal);
                assert_near(walk, goal.length(), 1e-3, (count, site, side));
            }
        }
        let wall = finder.mesh().nearest_wall(site.origin, 9.0, &Filter::ALL).unwrap();
        assert!(wall.is_none(), "{wall:?}: {count} {site:?}");
        let apart =
            pathfinder(joined(&[Vec3::ZERO, beside(0) + beside(0).normalize() * 0.52].map(place)));
        assert_eq!(site.walk(&apart, Vec3::ZERO, beside(0)), None, "{site:?}");
    }
}

#[test]
fn hills_that_were_baked_in_parts_keep_their_heights_and_join_all_along() {
    let height = |x: f32, z: f32| 1.5 * libm::sinf(x / 4.0) * libm::cosf(z / 4.0);
    let part = |first: f32| {
        let heights = Vec::from_iter(
            (0..21 * 21).map(|id| height(first + (id % 21) as f32, (id / 21) as f32)),
        );
        piece(&[Source::heightfield(21, 21, Vec2::ONE, &heights).unwrap()])
    };
    let parts = [part(0.0), part(20.0)];
    for (site, mut dice) in sites(10) {
        let mesh = joined(&[
            site.place(&parts[0], Vec3::ZERO, 0.0),
            site.place(&parts[1], at(20.0, 0.0), 0.0),
        ]);
        assert_near(Some(wall_length(&mesh) as f32), 2.0 * (39.0 + 19.0), 0.02, site);
        for _ in 0..200 {
            let (x, z) =
                (20.0 + dice.pick(&[1.0, 19.0]) * dice.within(-1.0..1.0), dice.within(1.0..19.0));
            let point = site.point(vec3(x, height(x, z), z));
            let found = mesh.nearest_point(point, 1.0, &Filter::ALL).unwrap().unwrap();
            assert!(found.distance(point) < 0.1, "{found} for {point}: {site:?}");
        }
    }
}

#[test]
fn storeys_join_each_by_itself() {
    let floors = [slab(), block(vec3(-5.0, 2.8, -5.0), vec3(5.0, 3.0, 5.0))];
    let house = piece(&floors);
    for (site, _) in sites(10) {
        let finder = pathfinder(joined(&[
            site.place(&house, Vec3::ZERO, 0.0),
            site.place(&house, at(SIDE, 0.0), 0.0),
        ]));
        for (from, to) in [(0.0, 0.0), (0.0, 3.0), (3.0, 0.0), (3.0, 3.0)] {
            assert_eq!(
                site.walk(&finder, Vec3::Y * from, vec3(SIDE, to, 0.0)).is_some(),
                from == to,
                "{site:?}"
            );
        }
    }
}

#[test]
fn pieces_join_baked_ground_beside_them_and_under_them() {
    let ground =
        Arc::new(bake(&[block(vec3(-40.0, -1.0, -40.0), vec3(32.0, 0.0, 40.0))], 0.5, 128));
    let room = piece(&room([2.0; 4], 0.25));
    let ramp = ramp();
    for (site, mut dice) in sites(20) {
        let beside = Site { origin: at(37.0, dice.within(-30.0..30.0)), turn: 0.0 };
        let on = Site { origin: site.origin.with_y(0.0) / 2.0, ..site };
        let pieces = [beside.place(&room, Vec3::ZERO, PI), on.place(&ramp, Vec3::ZERO, 0.0)];
        let finder = pathfinder(join_pieces(Some(&ground), &pieces, 0, &Workers::none()).unwrap());
        assert_near(beside.walk(&finder, Vec3::ZERO, at(-8.0, 0.0)), 8.0, 1e-3, beside);
        assert_near(on.walk(&finder, at(-3.0, 0.0), vec3(8.0, 2.67, 0.0)), 11.4, 0.5, on);
    }
}

#[test]
fn imported_rooms_join_where_they_touch_or_within_the_join_distance() {
    let import = |half: f32| {
        Piece::new([Soup::default().rectangle(-half..half, -half..half, 0.0, 0).import()]).unwrap()
    };
    let (eroded, wide) = (import(4.5), import(6.0));
    let bridging = eroded.clone().with_join_distance(1.1).unwrap();
    for (site, _) in sites(20) {
        assert_eq!(way_between(site, [&eroded, &eroded], at(SIDE, 0.0)), None);
        assert_near(way_between(site, [&eroded, &bridging], at(SIDE, 0.0)), SIDE, 1e-3, site);
        assert_near(way_between(site, [&wide, &wide], at(SIDE, 0.0)), SIDE, 1e-3, site);
        let overlapping =
            joined(&[site.place(&wide, Vec3::ZERO, 0.0), site.place(&wide, at(SIDE, 2.0), 0.0)]);
        assert_near(Some(overlapping.walkable_area() as f32), 2.0 * 144.0 - 20.0, 0.02, site);
    }
}

#[test]
fn any_level_keeps_its_shape_and_its_ways_as_a_piece() {
    for (kind, (site, mut dice)) in
        KINDS.into_iter().flat_map(|kind| sites(8).map(move |site| (kind, site)))
    {
        let mesh = Arc::new(level(kind, &mut dice));
        let placed = joined(&[site.place(&Piece::new([mesh.clone()]).unwrap(), Vec3::ZERO, 0.0)]);
        assert_near(
            Some(wall_length(&placed) as f32),
            wall_length(&mesh) as f32,
            0.02,
            (kind, site),
        );
        assert_near(
            Some(placed.walkable_area() as f32),
            mesh.walkable_area() as f32,
            0.02,
            (kind, site),
        );
    }
}

/// The most turns that the ground makes round one vertex.
fn most_turns(mesh: &NavMesh) -> f32 {
    let polygons = Vec::from_iter(mesh.polygons());
    let rings =
        Vec::from_iter(polygons.iter().map(|own| Vec::from_iter(own.vertices().map(Vec3::xz))));
    let turns_from = |first: usize, vertex: Vec2| {
        let (mut angle, mut next) = (0.0, Some(first));
        while let Some(id) = next.filter(|&id| id != first || angle == 0.0) {
            let (ring, count) = (&rings[id], rings[id].len());
            let place = ring.iter().position(|&own| own == vertex).unwrap();
            let [ahead, behind] =
                [1, count - 1].map(|by| (ring[(place + by) % count] - vertex).as_dvec2());
            angle += libm::atan2(ahead.perp_dot(behind).abs(), ahead.dot(behind)).max(1e-9) as f32;
            next = polygons[id].neighbours().nth(place).unwrap();
        }
        angle / TAU
    };
    let corners =
        rings.iter().enumerate().flat_map(|(id, ring)| ring.iter().map(move |&at| (id, at)));
    corners.map(|(id, vertex)| turns_from(id, vertex)).fold(0.0, f32::max)
}

#[test]
fn slabs_and_ramps_that_overlap_as_steps_make_no_spiral_and_fields_cross_them() {
    let (floor, step) =
        (piece(&[block(vec3(-20.0, -1.0, -20.0), at(20.0, 20.0))]), piece(&[slab()]));
    let ramp = ramp();
    for (site, mut dice) in sites(60) {
        let mut pieces = vec![site.place(&floor, Vec3::ZERO, 0.0)];
        for level in 1..=2 + dice.below(5) {
            let place = dice.direction() * dice.within(0.0..6.0) + Vec3::Y * 0.25 * level as f32;
            let askew = dice.within(0.0..TAU);
            pieces.push(site.place(
                dice.pick(&[&step, &step, &ramp]),
                place,
                dice.pick(&[0.0, askew, askew]),
            ));
        }
        let (finder, options) = (pathfinder(joined(&pieces)), options(Filter::ALL));
        assert!(most_turns(finder.mesh()) < 1.001, "{site:?}");
        let (goal, random) = (site.point(at(17.0, 3.0)), &mut Random::new(1));
        let field = MeshField::new(&finder, &Goal::point(goal).unwrap(), &options).unwrap();
        for _ in 0..100 {
            let start = finder.mesh().random_point(random, &Filter::ALL).unwrap();
            let (path, cost) = (
                finder.find_path(start, goal, &options).unwrap(),
                field.sample(start).unwrap().cost,
            );
            let is_complete = path.status == PathStatus::Complete;
            assert!(
                if is_complete { (cost - path.cost).abs() < 0.01 } else { cost.is_infinite() },
                "{cost} for {path:?}: {site:?}"
            );
        }
    }
}

#[test]
fn ground_under_a_piece_stays_only_where_there_is_headroom() {
    let (floor, roof) =
        (piece(&[block(vec3(-20.0, -1.0, -20.0), at(20.0, 20.0))]), piece(&[slab()]));
    for (site, _) in sites(6) {
        for height in [0.5, 1.9, 2.0, 3.0] {
            let mesh = joined(&[
                site.place(&floor, Vec3::ZERO, 0.0),
                site.place(&roof, Vec3::Y * height, 0.0),
            ]);
            let area = 39.0 * 39.0 + if height < 2.0 { 0.0 } else { 81.0 };
            assert_near(Some(mesh.walkable_area() as f32), area, 0.05, (site, height));
        }
        let mesh =
            joined(&[site.place(&floor, Vec3::ZERO, 0.0), site.place(&ramp(), Vec3::Y * 0.5, 0.0)]);
        let has_floor = |x: f32| {
            mesh.nearest_point(site.point(at(x, 0.0)), 0.1, &Filter::ALL).unwrap().is_some()
        };
        assert_eq!([2.0, 4.0, 5.0, 8.0].map(has_floor), [false, false, true, true], "{site:?}");
    }
}

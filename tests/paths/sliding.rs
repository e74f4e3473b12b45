//! Moves that slide along walls.

use glam::{Quat, Vec2, Vec3};
use wayfold::navmesh::{Filter, NavMesh};
use wayfold::path::PathStatus;

use crate::exact::seeds;
use crate::levels::*;
use crate::queries::for_many_points;

fn slide(mesh: &NavMesh, from: Vec3, offset: Vec3) -> Vec3 {
    mesh.move_along(from, from + offset, 0.01, &Filter::ALL).unwrap().unwrap()
}

#[test]
fn a_move_never_leaves_the_mesh_or_tunnels() {
    for_many_points(|mesh, filter, ground, from, dice| {
        let length = dice.pick(&[0.001, 0.06, 1.0, 5.0]);
        let directions = [dice.direction(), Vec3::X, Vec3::NEG_Z, at(0.5, 0.5)];
        let offset = dice.pick(&directions) * length;
        let end = mesh.move_along(from, from + offset, 1.0, filter).unwrap().unwrap();
        let start = &ground.places(from)[0];
        let within = |edge| {
            crate::oracle::distance_to_segment(edge, start.point) <= f64::from(length) + 1e-3
        };
        let reached = ground.flood(&start.polygons, within);
        let mut polygons = ground.places(end).into_iter().flat_map(|place| place.polygons);
        assert!(polygons.any(|polygon| reached.contains(&polygon)), "{from} by {offset}: {end}");
        assert!(
            (end - from).with_y(0.0).length() <= length + 1e-3
                && (end - from).dot(offset) >= -1e-3 * length,
            "{from} by {offset}: {end}"
        );
    });
}

#[test]
fn a_move_is_never_shorter_than_the_path_to_its_end() {
    for seed in seeds(10) {
        let dice = &mut Dice::new(seed);
        let finder = pathfinder(level(dice.pick(&[Kind::Triangles, Kind::Boxes]), dice));
        let random = &mut wayfold::Random::new(seed);
        for _ in 0..500 {
            let (from, length) =
                (finder.mesh().random_point(random, &Filter::ALL).unwrap(), dice.within(0.0..9.0));
            let end = slide(finder.mesh(), from, dice.direction() * length);
            // An end on a pinch point may be taken for the other side.
            let path = finder.find_path(from, end, &options(Filter::ALL)).unwrap();
            let is_vertex = || {
                finder
                    .mesh()
                    .polygons()
                    .any(|polygon| polygon.vertices().any(|vertex| vertex == end))
            };
            assert!(
                (path.status == PathStatus::Complete && path.length <= length + 2e-3)
                    || is_vertex(),
                "{seed}: {length} {path:?}"
            );
        }
    }
}

#[test]
fn a_move_keeps_its_speed_along_a_straight_wall_at_any_angle() {
    for seed in seeds(200) {
        let dice = &mut Dice::new(seed);
        let angle = dice.within(0.0..6.3);
        let turn = Quat::from_rotation_y(dice.pick(&[0.0, 1e-4, angle, angle]));
        // The wall is z = 0, in pieces that rounding leaves slightly out of line, or lined with slivers.
        let (piece, sliver) = (dice.pick(&[0.125, 1.0, 40.0]), dice.pick(&[0.0, 0.0003, 0.002]));
        let mut soup = Soup::default();
        for x in (0..(40.0 / piece) as usize).map(|index| index as f32 * piece) {
            let (start, apex, end) = (at(x, 0.0), at(x + piece / 2.0, sliver), at(x + piece, 0.0));
            soup.add(&[start, end, apex], 0)
                .add(&[start, apex, end, at(x + piece, 5.0), at(x, 5.0)], 0);
        }
        soup.vertices.iter_mut().for_each(|vertex| *vertex = turn * *vertex);
        let mesh = soup.import();
        let (length, steps) = dice.pick(&[(0.06, 200), (0.5, 30), (15.0, 1)]);
        let heading = Vec2::from_angle(-dice.pick(&[0.0, 0.01, 0.5, 1.0, 1.5]));
        let wish = at(heading.x * dice.pick(&[1.0, -1.0]), heading.y) * length;
        let mut position = turn * at(20.3, 0.0);
        for step in 0..steps {
            let next = slide(&mesh, position, turn * wish);
            let moved = turn.inverse() * (next - position);
            assert!(
                (moved.x - wish.x).abs() < 5e-4 + length * 4e-3 && moved.z.abs() < 0.01,
                "{seed}, step {step}: {moved} for {wish}"
            );
            position = next;
        }
    }
}

#[test]
fn a_move_slides_round_a_pillar_and_on() {
    for seed in seeds(100) {
        let dice = &mut Dice::new(seed);
        let (sides, phase) = (dice.pick(&[3, 4, 7, 32, 200]), dice.within(0.0..6.3));
        let spoke = |index: usize| {
            let unit = Vec2::from_angle(
                phase + (index % sides) as f32 / sides as f32 * std::f32::consts::TAU,
            );
            at(unit.x, unit.y)
        };
        let mut soup = Soup::default();
        for side in 0..sides {
            soup.add(
                &[
                    spoke(side) * 2.0,
                    spoke(side) * 40.0,
                    spoke(side + 1) * 40.0,
                    spoke(side + 1) * 2.0,
                ],
                0,
            );
        }
        // Only a wall that is square to the move may stop it.
        let squarest = (0..sides)
            .map(|side| (spoke(side + 1) - spoke(side)).normalize().x.abs())
            .fold(1.0, f32::min);
        let (mesh, mut position) = (soup.import(), at(-3.0, dice.pick(&[-0.9, 0.5, 0.8])));
        for _ in 0..300 {
            let next = slide(&mesh, position, at(0.06, 0.0));
            assert!(
                next.distance(position) >= 0.06 * squarest - 1e-3,
                "{seed}: stuck at {position}"
            );
            position = next;
        }
        assert!(position.x > 2.0 || squarest < 0.25, "{seed}: {position}");
    }
}

#[test]
fn a_move_into_a_corner_rests_there() {
    for seed in seeds(200) {
        let dice = &mut Dice::new(seed);
        let (turn, spread) =
            (Quat::from_rotation_y(dice.within(0.0..6.3)), dice.pick(&[0.5, 3.0, 10.0, 30.0]));
        let mesh = Soup::default()
            .add(
                &[at(0.0, 0.0), at(10.0, spread), at(10.0, -spread)].map(|corner| turn * corner),
                0,
            )
            .import();
        let mut position = turn * at(2.0, dice.within(-0.15..0.15) * spread);
        let wish = turn * at(-0.5, dice.within(-0.1..0.1));
        for step in 0..200 {
            position = slide(&mesh, position, wish);
            assert!(step < 190 || position.length() < 0.005, "{seed}, step {step}: {position}");
        }
    }
}

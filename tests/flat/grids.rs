//! Tile grids.

use wayfold::bake::{Role, Source};
use wayfold::path::{Path, PathOptions, PathStatus, Pathfinder};
use wayfold::{Vec3, Workers};
use wayfold_levels::{Level, read_lengths, read_pairs, reference};

use crate::oracle::winds_round;
use crate::support::*;

/// `#` is blocked and a digit is an area type.
fn grid(rows: &[&str], cell_side: f32) -> Source {
    let cell = |letter: u8| if letter == b'#' { Source::BLOCKED } else { letter - b'0' };
    let cells: Vec<u8> = rows.concat().bytes().map(cell).collect();
    Source::grid(rows[0].len() as u32, rows.len() as u32, cell_side, &cells).unwrap()
}

const BEND: [&str; 5] = ["00#######", "00000000#", "00#####0#", "#######0#", "#####0000"];

fn route(cell_side: f32, tile_size: u32, from: [f32; 2], to: [f32; 2]) -> Path {
    let mesh = bake(&[grid(&BEND, cell_side)], settings(cell_side, tile_size), cell_side * 0.375);
    let [start, goal] = [from, to].map(|[x, z]| Vec3::new(x, 0.0, z) * cell_side);
    Pathfinder::new(mesh, &Workers::none()).find_path(start, goal, &PathOptions::default()).unwrap()
}

#[test]
fn a_corridor_one_tile_wide_is_passable_in_pixels_as_in_metres() {
    let metres = route(1.0, 128, [0.5, 0.5], [5.5, 4.5]);
    for (cell_side, tile_size) in [(16.0, 128), (16.0, 8), (256.0, 8), (0.1, 128)] {
        let pixels = route(cell_side, tile_size, [0.5, 0.5], [5.5, 4.5]);
        assert_eq!(pixels.status, PathStatus::Complete);
        assert_eq!(pixels.points.len(), metres.points.len());
        for (&pixel, &metre) in pixels.points.iter().zip(&metres.points) {
            assert!((pixel / cell_side).distance(metre) < 1e-5, "{pixel} against {metre}");
        }
    }
}

#[test]
fn a_path_exactly_along_an_axis_is_straight_even_on_the_rim() {
    for z in [1.375, 1.5, 1.625] {
        let path = route(16.0, 8, [0.5, z], [7.5, z]);
        assert_eq!((path.status, path.points.len(), path.length), (PathStatus::Complete, 2, 112.0));
    }
}

#[test]
fn the_radius_is_kept_exactly_whatever_the_cell_size() {
    for (cell_size, radius) in
        [(16.0, 6.0), (16.0, 0.0), (16.0, 7.75), (0.015625, 6.0), (512.0, 6.0)]
    {
        let mesh = bake(&[grid(&["0000"], 16.0)], settings(cell_size, 1024), radius);
        let bounds = mesh.bounds().unwrap();
        assert_eq!(bounds.min(), Vec3::new(radius, 0.0, radius));
        assert_eq!(bounds.max(), Vec3::new(64.0 - radius, 0.0, 16.0 - radius));
        assert_eq!(mesh.walkable_area() as f32, (64.0 - 2.0 * radius) * (16.0 - 2.0 * radius));
    }
}

#[test]
fn a_right_angle_takes_two_vertices_at_any_rotation() {
    for turn in 0..40 {
        let place = placement(Vec3::new(20.0, 0.0, 20.0), turn as f32 * 0.17);
        let room = grid(&["000", "0#0", "000"], 2.0).with_transform(place).unwrap();
        assert_eq!(walls(&bake(&[room], settings(1.0, 128), 0.4)).len(), 4 + 8, "turn {turn}");
    }
}

#[test]
fn blocked_cells_that_touch_at_a_corner_cannot_be_passed() {
    for (turn, shift) in (0..12).flat_map(|turn| (5..10).map(move |shift| (turn, shift as f32))) {
        let place = placement(Vec3::new(shift, 0.0, shift), turn as f32 * 0.3);
        let source = grid(&["00#", "0#0", "#00"], 1.0).with_transform(place).unwrap();
        assert_eq!(island_count(&bake(&[source], settings(1.0, 8), 0.0)), 2);
    }
}

#[test]
fn every_cell_keeps_its_area_type_in_a_turned_or_mirrored_grid() {
    for seed in 0..20 {
        let mut random = Random(seed);
        let cells: Vec<u8> =
            (0..600).map(|_| [0, 0, 1, 31, Source::BLOCKED][random.below(5)]).collect();
        let mirror =
            wayfold::Affine3A::from_scale(Vec3::new([1.0, -1.5][seed as usize % 2], 1.0, 1.0));
        let place = placement(Vec3::new(-7.0, 3.0, 2.0), (seed / 2) as f32 * 0.7) * mirror;
        let source = Source::grid(30, 20, 0.7, &cells).unwrap().with_transform(place).unwrap();
        let mesh = bake(&[source.with_area(4).unwrap()], settings(0.7, 8), 0.0);
        assert_eq!(mesh.bounds().map(|bounds| (bounds.min().y, bounds.max().y)), Some((0.0, 0.0)));
        let polygons = outlines(&mesh);
        for (index, &cell) in cells.iter().enumerate() {
            let inside = Vec3::new((index % 30) as f32 + 0.4, 0.0, (index / 30) as f32 + 0.7) * 0.7;
            let point = plan(place.transform_point3(inside));
            let found = polygons.iter().find(|polygon| winds_round(&polygon.0, point));
            let expected =
                (cell != Source::BLOCKED).then_some(if cell == 0 { 4 } else { cell.into() });
            assert_eq!(found.map(|polygon| polygon.1), expected, "seed {seed}, cell {index}");
        }
    }
}

#[test]
fn the_open_cells_of_a_grid_can_remove_or_paint() {
    let stamp = |role| grid(&["2#", "##"], 2.0).with_role(role).unwrap();
    let with = |role| bake(&[slab([0.0, 0.0], [4.0, 4.0]), stamp(role)], settings(1.0, 8), 0.0);
    assert_eq!(with(Role::RemovalVolume).walkable_area(), 12.0);
    let painted = with(Role::AreaVolume);
    assert_eq!(painted.walkable_area(), 16.0);
    assert_eq!(painted.polygons().filter(|polygon| polygon.area() == 2).count(), 1);
}

#[test]
fn paths_on_game_maps_have_the_known_shortest_lengths() {
    let Some(data) = reference::require("shortest lengths on grids") else { return };
    let workers = Workers::new(2).unwrap();
    for (name, tile_size) in [("arena", 8), ("arena", 128), ("brc202d", 32), ("Aurora", 128)] {
        let file = |extension: &str| data.join(format!("grids/{name}.{extension}"));
        let Level::Grid(map) = Level::read(&file("map")).unwrap() else { panic!("not a grid") };
        let cells: Vec<u8> =
            map.open.iter().map(|&open| if open { 0 } else { Source::BLOCKED }).collect();
        let source = Source::grid(map.width, map.height, 1.0, &cells).unwrap();
        let mesh = bake(&[source], settings(1.0, tile_size), 0.0);
        assert_eq!(mesh.walkable_area(), map.open.iter().filter(|&&open| open).count() as f64);
        let pairs = read_pairs(file("pairs")).unwrap();
        let finder = Pathfinder::new(mesh, &workers);
        let paths = finder.find_paths(&pairs, &PathOptions::default(), &workers).unwrap();
        let lengths = read_lengths(file("shortest")).unwrap();
        assert_eq!(lengths.len(), paths.len());
        let wrong: Vec<_> = (paths.iter().zip(lengths).zip(&pairs))
            .filter(|((path, length), _)| {
                path.status != PathStatus::Complete
                    || (f64::from(path.length) - length).abs() > (length * 5e-4).max(5e-3)
            })
            .map(|((path, length), pair)| (pair, path.status, path.length, length))
            .collect();
        assert!(wrong.is_empty(), "{name}: {} are wrong: {wrong:?}", wrong.len());
    }
}

use std::f32::consts::SQRT_2;

use glam::{IVec2, UVec2, Vec3};
use wayfold::Random;
use wayfold::flow::CostGrid;
use wayfold::tactics::{Combination, Extreme, Falloff, InfluenceMap, Stamp};

use crate::support::*;

fn stamped(grid: &CostGrid, stamps: &[Stamp]) -> InfluenceMap {
    let mut map = InfluenceMap::new(grid).unwrap();
    map.stamp(grid, stamps).unwrap();
    map
}

fn cells(grid: &CostGrid) -> impl Iterator<Item = UVec2> + use<> {
    let layout = grid.layout();
    (0..layout.height).flat_map(move |z| (0..layout.width).map(move |x| UVec2::new(x, z)))
}

/// Walks in eight directions that cut no corner, relaxed until nothing changes.
fn walks_from(grid: &CostGrid, source: UVec2) -> Vec<f32> {
    let index = |cell: IVec2| (cell.y * grid.layout().width as i32 + cell.x) as usize;
    let is_open = |cell: IVec2| grid.cost(cell.as_uvec2()) != 0;
    let mut walks = vec![f32::INFINITY; cells(grid).count()];
    walks[index(source.as_ivec2())] = 0.0;
    loop {
        let before = walks.clone();
        for cell in cells(grid).map(|cell| cell.as_ivec2()) {
            for step in (0..9).map(|index| IVec2::new(index % 3, index / 3) - 1) {
                let touched = [IVec2::ZERO, step, step.with_x(0), step.with_y(0)];
                if touched.iter().all(|&offset| is_open(cell + offset)) {
                    let walk = walks[index(cell + step)] + step.as_vec2().length();
                    walks[index(cell)] = walks[index(cell)].min(walk);
                }
            }
        }
        if walks == before {
            return walks;
        }
    }
}

/// A grid of any small size with a third of its cells blocked, and an open cell of it.
fn rubble(seed: u64) -> (CostGrid, UVec2) {
    let mut random = Random::new(seed);
    let size = UVec2::from([(); 2].map(|()| within(&mut random, 1.0..30.0) as u32));
    let source = UVec2::from(size.to_array().map(|side| random.next_bits() as u32 % side));
    (grid_of(size.x, size.y, |cell| cell != source && random.next_fraction() < 0.3), source)
}

#[test]
fn a_stamp_in_the_open_is_round_for_each_falloff_even_from_off_the_grid() {
    type Curve = fn(f32) -> f32;
    let curves: [(Falloff, Curve); 4] = [
        (Falloff::Linear, |share| 1.0 - share),
        (Falloff::Constant, |_| 1.0),
        (Falloff::Quadratic, |share| (1.0 - share) * (1.0 - share)),
        (Falloff::Smooth, |share| 1.0 - share * share * (3.0 - 2.0 * share)),
    ];
    // The wall is in the way of nothing, but makes the stamp search.
    for grid in [grid_of(24, 20, |_| false), grid_of(24, 20, |cell| cell.y == 0)] {
        for (position, (falloff, curve)) in [at(11.3, 8.6), at(-3.0, 4.2), at(24.0, 20.0)]
            .into_iter()
            .flat_map(|at| curves.map(|c| (at, c)))
        {
            let mut stamp = Stamp::new(position, 9.0, -4.0);
            stamp.falloff = falloff;
            let map = stamped(&grid, &[stamp]);
            for (cell, &value) in cells(&grid).zip(map.values()) {
                let is_own = grid.layout().cell_at(position) == Some(cell);
                let share =
                    if is_own { 0.0 } else { grid.layout().centre(cell).distance(position) / 9.0 };
                let is_reached = share <= 1.0 && grid.cost(cell) != 0;
                assert_near(value, if is_reached { -4.0 * curve(share) } else { 0.0 }, 1e-4);
            }
        }
    }
}

#[test]
fn a_stamp_walks_round_walls_and_never_through_them() {
    for seed in 0..40 {
        let (grid, source) = rubble(seed);
        let radius = 4.0 + seed as f32;
        let map = stamped(&grid, &[Stamp::new(grid.layout().centre(source), radius, radius)]);
        for (walk, &value) in walks_from(&grid, source).into_iter().zip(map.values()) {
            let [least, most] = [1.001, 1.0 / 1.083].map(|scale| (radius - walk * scale).max(0.0));
            assert!((least - 1e-3..=most + 1e-3).contains(&value), "{seed}: {value} after {walk}");
        }
    }
}

#[test]
fn a_stamp_comes_out_of_its_own_building_but_not_across_the_wall_that_it_leans_on() {
    let tower = grid_of(20, 20, |cell| cell.min_element() >= 8 && cell.max_element() < 12);
    let map = stamped(&tower, &[Stamp::new(at(10.0, 10.0), 8.0, 8.0)]);
    for point in [at(5.5, 9.5), at(14.5, 10.5), at(9.5, 5.5), at(10.5, 14.5)] {
        assert_near(map.sample(&tower, point).unwrap(), 3.47, 0.01);
    }
    let wall = grid_of(20, 20, |cell| cell.x == 10);
    let map = stamped(&wall, &[Stamp::new(at(10.2, 10.0), 8.0, 8.0)]);
    assert!(map.sample(&wall, at(8.0, 10.0)).unwrap() > 5.0);
    assert_eq!(map.sample(&wall, at(11.5, 10.0)), Ok(0.0));
}

#[test]
fn a_stamp_smaller_than_a_cell_marks_its_own_cell() {
    let grid = grid_of(3, 1, |_| false);
    for radius in [0.0, 0.1, 0.6] {
        assert_eq!(
            stamped(&grid, &[Stamp::new(at(1.1, 0.9), radius, 2.0)]).values(),
            [0.0, 2.0, 0.0]
        );
    }
}

#[test]
fn spreading_settles_on_the_walk_from_the_source() {
    for seed in 0..40 {
        let (grid, source) = rubble(seed);
        let strength = if seed % 2 == 0 { 8.0 } else { -8.0 };
        let mut map = stamped(&grid, &[Stamp::new(grid.layout().centre(source), 0.0, strength)]);
        map.spread(&grid, 6.0, 150).unwrap();
        for (walk, &value) in walks_from(&grid, source).into_iter().zip(map.values()) {
            let expected = strength * libm::exp2f(-walk / 6.0);
            assert_near(value, expected, 1e-4 * expected.abs());
        }
    }
}

#[test]
fn spreading_moves_one_cell_a_pass_in_every_direction() {
    let grid = grid_of(11, 11, |_| false);
    let mut map = stamped(&grid, &[Stamp::new(at(5.5, 5.5), 0.0, 1.0)]);
    map.spread(&grid, SQRT_2, 3).unwrap();
    for (cell, &value) in cells(&grid).zip(map.values()) {
        assert_eq!(value > 0.0, (cell.as_ivec2() - 5).abs().max_element() <= 3);
    }
    assert_near(map.sample(&grid, at(2.5, 8.5)).unwrap(), 0.125, 1e-6);
}

#[test]
fn maps_decay_and_combine_cell_by_cell_and_stay_finite() {
    let grid = grid_of(3, 1, |_| false);
    let with = |values: [f32; 3]| {
        let mut map = InfluenceMap::new(&grid).unwrap();
        map.set_values(&values).map(|()| map).unwrap()
    };
    for (combination, expected) in [
        (Combination::Add, [-3.0, 4.0, 3.0]),
        (Combination::Multiply, [-4.0, 4.0, 0.0]),
        (Combination::Minimum, [-4.0, 2.0, 0.0]),
        (Combination::Maximum, [1.0, 2.0, 3.0]),
        (Combination::Replace, [-4.0, 2.0, 0.0]),
    ] {
        let mut map = with([1.0, 2.0, 3.0]);
        map.combine(&with([2.0, -1.0, 0.0]), combination, -2.0).unwrap();
        assert_eq!(map.values(), expected);
    }
    let mut map = with([1e9, -1e9, 1.0]);
    map.combine(&map.clone(), Combination::Multiply, 1e9).unwrap();
    map.decay(0.5).unwrap();
    assert_eq!(map.values(), [5e8; 3]);
    (0..80).for_each(|_| map.decay(0.5).unwrap());
    assert_eq!(map.values(), [0.0; 3]);
}

#[test]
fn samples_are_bilinear_in_the_open_and_do_not_leak_through_a_diagonal_wall() {
    let (open, mut random) = (grid_of(9, 9, |_| false), Random::new(1));
    let mut map = InfluenceMap::new(&open).unwrap();
    let slope = |point: Vec3| 2.0 * point.x - 3.0 * point.z;
    let values: Vec<f32> = cells(&open).map(|cell| slope(open.layout().centre(cell))).collect();
    map.set_values(&values).unwrap();
    for _ in 0..200 {
        let point = at(within(&mut random, 0.5..8.5), within(&mut random, 0.5..8.5));
        assert_near(map.sample(&open, point).unwrap(), slope(point), 1e-4);
    }
    assert_eq!(map.sample(&open, at(-0.1, 4.0)), Ok(0.0));

    let walled = grid_of(9, 9, |cell| cell.x == cell.y);
    map.fill(0.0).unwrap();
    let mut stamp = Stamp::new(at(7.0, 1.0), 30.0, 1.0);
    stamp.falloff = Falloff::Constant;
    map.stamp(&walled, &[stamp]).unwrap();
    for _ in 0..2000 {
        let point = at(within(&mut random, 0.0..9.0), within(&mut random, 0.0..9.0));
        let (value, side) =
            (map.sample(&walled, point).unwrap(), point.x.floor() - point.z.floor());
        if side != 0.0 {
            assert_near(value, f32::from(side > 0.0), 1e-6);
        }
    }
}

#[test]
fn the_best_cell_nearby_is_one_that_can_be_walked_to() {
    let grid = grid_of(20, 20, |cell| cell.x == 10 && cell.y < 19);
    let stamps = [Stamp::new(at(11.5, 2.5), 0.0, 9.0), Stamp::new(at(5.5, 2.5), 0.0, 4.0)];
    let map = stamped(&grid, &stamps);
    let best = |radius, extreme| {
        map.best_cell_near(&grid, at(9.4, 2.5), radius, extreme).unwrap().unwrap().position
    };
    assert_eq!(best(10.0, Extreme::Highest), stamps[1].position);
    assert_eq!(best(40.0, Extreme::Highest), stamps[0].position);
    assert_eq!(best(40.0, Extreme::Lowest), at(9.5, 2.5));
    assert_eq!(map.best_cell(&grid, Extreme::Highest).unwrap().unwrap().value, 9.0);
    assert_eq!(map.best_cell_near(&grid, at(-50.0, 0.0), 5.0, Extreme::Lowest), Ok(None));
    assert_eq!(map.best_cell(&grid_of(20, 20, |_| true), Extreme::Lowest), Ok(None));
}

#[test]
fn bad_influence_is_refused_by_name_and_changes_nothing() {
    let (grid, other) = (grid_of(4, 4, |cell| cell.x == 2), grid_of(4, 5, |_| false));
    let (good, mut map) = (Stamp::new(at(1.0, 1.0), 2.0, 1.0), InfluenceMap::new(&grid).unwrap());
    assert_refused(
        map.stamp(&grid, &[good, Stamp::new(Vec3::NAN, 1.0, 1.0)]),
        "stamps[1].position",
    );
    assert_refused(map.stamp(&grid, &[Stamp::new(Vec3::ZERO, -1.0, 1.0)]), "stamps[0].radius");
    assert_refused(map.stamp(&other, &[good]), "the grid has");
    assert_refused(map.set_values(&[1.0; 15]), "15 values for 16 cells");
    assert_refused(map.set_values(&[f32::INFINITY; 16]), "values[0] is inf");
    assert_refused(map.decay(1.5), "factor is 1.5");
    assert_refused(map.spread(&grid, 0.0, 1), "half_distance is 0");
    assert_refused(map.spread(&grid, 1.0, u32::MAX), "limit is 1024");
    let foreign = InfluenceMap::new(&other).unwrap();
    assert_refused(map.combine(&foreign, Combination::Add, 1.0), "the other map has");
    assert_eq!(map.values(), [0.0; 16]);
    for (place, radius) in [(1e9, 1e9), (-1e9, 1e9), (1e9, 0.0), (0.0, 1e9)] {
        map.stamp(&grid, &[Stamp::new(at(place, 0.0), radius, 1e9)]).unwrap();
        assert!(map.sample(&grid, at(place, place)).unwrap().is_finite());
    }
}

#[test]
fn a_stamp_that_multiplies_caps_or_sets_fades_to_no_effect_at_its_rim() {
    let layout =
        wayfold::flow::GridLayout { origin: at(0.0, 0.0), cell_size: 1.0, width: 21, height: 1 };
    let grid = wayfold::flow::CostGrid::new(layout, &[1; 21]).unwrap();
    for combination in [Combination::Multiply, Combination::Minimum, Combination::Replace] {
        let (mut map, mut ground) =
            (InfluenceMap::new(&grid).unwrap(), Stamp::new(at(0.5, 0.5), 30.0, 1.0));
        let mut stamp = Stamp::new(at(0.5, 0.5), 10.0, 0.5);
        (ground.falloff, stamp.combination) = (Falloff::Constant, combination);
        map.stamp(&grid, &[ground, stamp]).unwrap();
        assert_eq!([0, 5, 10, 15].map(|column| map.values()[column]), [0.5, 0.75, 1.0, 1.0]);
    }
}

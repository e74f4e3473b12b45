//! Making grids, and stamping footprints on them.

use glam::Vec3Swizzles;
use wayfold::bake::{AgentSize, Bake, Source, Winding};
use wayfold::flow::{CostGrid, Footprint, GridLayout};
use wayfold::navmesh::Filter;
use wayfold::{Quat, UVec2, Vec2, Vec3, Workers};
use wayfold_levels::Mesh;

use crate::support::*;

fn costs(grid: &CostGrid) -> Vec<u8> {
    cells(grid.layout()).map(|cell| grid.cost(cell)).collect()
}

#[test]
fn a_footprint_covers_exactly_the_cells_that_it_reaches_into() {
    let dice = &mut Dice::new(6);
    for _ in 0..100 {
        let (centre, half, yaw) = (
            at(dice.within(-2.0..26.0), dice.within(-2.0..26.0)),
            Vec2::new(dice.within(0.1..7.0), dice.within(0.1..7.0)),
            dice.within(-7.0..7.0),
        );
        let beyond_box = |point: Vec3| {
            ((Quat::from_rotation_y(-yaw) * (point - centre)).xz().abs() - half).max_element()
        };
        let beyond_circle = |point: Vec3| point.distance(centre) - half.x;
        let shapes: [(_, &dyn Fn(Vec3) -> f32); 2] = [
            (Footprint::rectangle(centre, half, yaw.to_degrees()), &beyond_box),
            (Footprint::circle(centre, half.x), &beyond_circle),
        ];
        for (footprint, beyond) in shapes {
            let mut grid = open(24, 24);
            grid.stamp(footprint.unwrap()).unwrap();
            for cell in cells(grid.layout()) {
                let samples =
                    cells(layout(11, 11)).map(|part| cell.as_vec2() + part.as_vec2() / 10.0);
                let least = samples
                    .map(|sample| beyond(at(sample.x, sample.y)))
                    .fold(f32::INFINITY, f32::min);
                assert!(
                    if grid.cost(cell) == 0 { least < 0.08 } else { least > -0.003 },
                    "{cell}: {least}"
                );
            }
        }
    }
}

#[test]
fn a_building_aligned_with_the_grid_covers_no_more_than_its_own_cells() {
    for (cell_size, quarter_turns) in [(1.0, 0.0), (0.1, 1.0), (16.0, 3.0)] {
        let layout =
            GridLayout { origin: at(-70.0, 30.0) * cell_size, cell_size, width: 40, height: 40 };
        let mut grid = CostGrid::new(layout, &[1; 1600]).unwrap();
        let centre = layout.origin + at(32.0, 9.0) * cell_size;
        grid.stamp(
            Footprint::rectangle(centre, Vec2::splat(2.0 * cell_size), quarter_turns * 90.0)
                .unwrap(),
        )
        .unwrap();
        assert_eq!(costs(&grid).iter().filter(|&&cost| cost == 0).count(), 16);
    }
    let mut grid = open(8, 8);
    let corners = [
        (1.0, 1.0),
        (6.0, 1.0),
        (6.0, 6.0),
        (4.0, 6.0),
        (4.0, 3.0),
        (3.0, 3.0),
        (3.0, 6.0),
        (1.0, 6.0),
    ];
    grid.stamp(Footprint::polygon(&corners.map(|(x, z)| at(x, z))).unwrap()).unwrap();
    assert_eq!(
        (costs(&grid).iter().filter(|&&cost| cost == 0).count(), grid.cost(UVec2::new(3, 4))),
        (22, 1)
    );
}

#[test]
fn overlapping_footprints_come_off_in_any_order() {
    let dice = &mut Dice::new(7);
    let ground: Vec<u8> = (0..40 * 40).map(|_| dice.below(6) as u8).collect();
    let new = || CostGrid::new(layout(40, 40), &ground).unwrap();
    let mut grid = CostGrid::new(layout(40, 40), &[1; 1600]).unwrap();
    let footprints: Vec<_> =
        (0..40).map(|_| dice.footprint(layout(40, 40)).with_cost(dice.below(8) as u8)).collect();
    let mut standing: Vec<_> = footprints
        .into_iter()
        .map(|footprint| (grid.stamp(footprint.clone()).unwrap(), footprint))
        .collect();
    grid.set_costs(UVec2::ZERO, UVec2::splat(40), &ground).unwrap();
    while !standing.is_empty() {
        let (id, _) = standing.swap_remove(dice.below(standing.len() as u32) as usize);
        grid.unstamp(id).unwrap();
        assert_refused(grid.unstamp(id), "stale");
        let mut expected = ground.clone();
        for (_, footprint) in &standing {
            let mut alone = new();
            alone.stamp(footprint.clone()).unwrap();
            expected.iter_mut().zip(costs(&alone)).for_each(|(cost, own)| {
                *cost = if own.min(*cost) == 0 { 0 } else { own.max(*cost) }
            });
        }
        assert_eq!(costs(&grid), expected);
    }
}

#[test]
fn a_grid_from_a_navmesh_has_its_walls_its_costs_and_one_storey() {
    let mut level = Mesh::default();
    level.add_floor(Vec2::ZERO, Vec2::splat(40.0), 0.0);
    level.add_floor(Vec2::new(0.0, 30.0), Vec2::splat(40.0), 5.0);
    // With its margins it is thinner than a cell, and lies between two rows of middles.
    level.add_box(at(0.0, 11.9), Vec3::new(30.0, 3.0, 12.1));
    let mut mud = Mesh::default();
    mud.add_floor(Vec2::new(20.0, 20.0), Vec2::splat(28.0), 0.0);
    let source =
        |mesh: &Mesh| Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard).unwrap();
    let mesh = Bake::new(&[source(&level), source(&mud).with_area(3).unwrap()])
        .run(AgentSize::default(), &Workers::none())
        .unwrap();
    let sample =
        |height, filter: Filter| CostGrid::from_navmesh(&mesh, 2.0, height, &filter).unwrap();
    let cost_at = |grid: &CostGrid, point| grid.cost(grid.layout().cell_at(point).unwrap());

    let grid = sample(0.0, Filter::ALL.with_cost(3, 4.6).unwrap());
    assert_eq!([at(25.0, 25.0), at(5.0, 25.0)].map(|point| cost_at(&grid, point)), [5, 1]);
    assert_eq!(cost_at(&sample(0.0, Filter::ALL.with_mask(1)), at(25.0, 25.0)), 0);
    assert!(
        walk(&field_to(&grid, at(5.0, 35.0)), at(5.0, 5.0), 0.3).iter().any(|point| point.x > 30.0)
    );
    let upstairs = field_to(&sample(5.0, Filter::ALL), at(5.0, 37.0));
    assert!(
        upstairs.sample(at(35.0, 37.0)).unwrap().cost.is_finite()
            && upstairs.sample(at(5.0, 25.0)).unwrap().cost.is_infinite()
    );
    assert_refused(CostGrid::from_navmesh(&mesh, 0.001, 0.0, &Filter::ALL), "the limit is 8192");
}

#[test]
fn grids_that_make_no_sense_are_refused() {
    assert_refused(CostGrid::new(layout(0, 5), &[]), "needs at least one");
    assert_refused(CostGrid::new(layout(100_000, 100_000), &[]), "the limit is 8192");
    assert_refused(CostGrid::new(layout(4, 4), &[1; 15]), "15 costs for 4 by 4");
    assert_refused(
        CostGrid::new(GridLayout { cell_size: f32::NAN, ..layout(1, 1) }, &[1]),
        "cell_size is NaN",
    );
    assert_refused(CostGrid::from_tiles(layout(2, 1), &[0, 2], &[1, 1]), "cell 1 has tile 2");
    assert_refused(open(4, 4).set_costs(UVec2::splat(u32::MAX), UVec2::ONE, &[1]), "do not fit");
    assert_refused(Footprint::circle(Vec3::ZERO, -1.0), "radius is -1");
    assert_refused(Footprint::polygon(&[Vec3::ZERO; 2]), "2 corners");
    let mut grid = open(4, 4);
    grid.stamp(Footprint::circle(at(1e9, 1e9), 1e6).unwrap()).unwrap();
    assert_eq!(costs(&grid), [1; 16]);
}

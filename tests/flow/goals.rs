//! Goals that are blocked, several, or a building.

use wayfold::flow::{CostGrid, FlowStatus, Footprint, Goal, GridField};
use wayfold::{UVec2, Vec2};

use crate::support::*;

#[test]
fn a_goal_inside_a_building_moves_to_the_nearest_open_cell_at_build_time_or_after_a_stamp() {
    let dice = &mut Dice::new(5);
    for _ in 0..60 {
        let (goal, mut grid) = (at(dice.within(30.0..50.0), dice.within(30.0..50.0)), open(80, 80));
        let before = field_to(&grid, goal);
        let half = Vec2::new(dice.within(1.0..18.0), dice.within(1.0..18.0));
        let building = grid
            .stamp(
                Footprint::rectangle(goal + at(0.6, -0.3), half, dice.within(0.0..180.0)).unwrap(),
            )
            .unwrap();
        let open_centres = cells(grid.layout())
            .filter(|&cell| grid.cost(cell) != 0)
            .map(|cell| grid.layout().centre(cell));
        let nearest =
            open_centres.map(|centre| centre.distance(goal)).fold(f32::INFINITY, f32::min);
        let after = before.repaired(&grid).unwrap();
        for field in [&field_to(&grid, goal), &after] {
            let used: Vec<_> = field.goals().collect();
            assert!(
                used.len() == 1 && (used[0].distance(goal) - nearest).abs() < 1e-4,
                "{used:?} for {goal}"
            );
            assert!(end(&walk(field, at(1.0, 1.0), 0.5)).distance(used[0]) < 0.75);
        }
        grid.unstamp(building).unwrap();
        assert!(after.repaired(&grid).unwrap().goals().next().unwrap().distance(goal) < 1e-4);
    }
}

#[test]
fn followers_outside_reach_the_wall_when_the_nearest_open_cell_is_a_sealed_courtyard() {
    for (thickness, yard) in [(3.0, 1.0), (8.0, 4.0), (30.0, 10.0)] {
        let (inner, outer) = (60.0 + yard, 60.0 + yard + thickness);
        let low = 60.0 - thickness;
        let walls = [
            [low, low, outer, 60.0],
            [low, inner, outer, outer],
            [low, 60.0, 60.0, inner],
            [inner, 60.0, outer, inner],
        ];
        let field = field_to(&stamped(open(128, 128), &walls), at(inner + 0.5, 60.5));
        assert_eq!(
            field.goals().collect::<Vec<_>>(),
            [at(outer + 0.5, 60.5), at(inner - 0.5, 60.5)]
        );
        for start in [at(1.0, 1.0), at(120.0, 120.0)] {
            assert!(end(&walk(&field, start, 0.5)).distance(at(outer + 0.5, 60.5)) < 0.75);
        }
    }
}

#[test]
fn a_building_that_splits_the_map_is_reached_from_both_sides_but_not_from_a_far_pocket() {
    let mut grid = stamped(open(100, 40), &[[40.0, 0.0, 50.0, 40.0], [0.0, 0.0, 100.0, 5.0]]);
    grid = stamped(grid, &[[90.0, 5.0, 91.0, 9.0], [90.0, 8.0, 100.0, 9.0]]);
    let field = field_to(&grid, at(42.5, 20.5));
    assert_eq!(field.goals().collect::<Vec<_>>(), [at(39.5, 20.5), at(50.5, 20.5)]);
    assert_eq!(field.sample(at(95.0, 6.0)).unwrap().status, FlowStatus::CutOff);
}

#[test]
fn followers_head_for_the_nearest_of_several_goals_or_the_nearest_wall_of_a_building() {
    let castle = block([40.0, 40.0, 60.0, 60.0]);
    let mut grid = open(100, 100);
    grid.stamp(castle.clone()).unwrap();
    let goals = [at(10.2, 10.7), at(90.0, 15.0), at(20.0, 95.0)];
    let several = field(&grid, &Goal::points(&goals).unwrap());
    for (start, goal) in [at(30.0, 20.0), at(70.0, 30.0), at(50.0, 80.0)].into_iter().zip(goals) {
        assert!(several.sample(start).unwrap().target.distance(goal) < 1e-4);
    }
    for clearance in [0.0, 0.5, 1.0, 2.7] {
        let siege =
            GridField::new(&grid, &Goal::footprint(castle.clone()), &options(clearance, None))
                .unwrap();
        for (start, wall) in [
            (at(5.5, 45.5), at(40.0, 45.5)),
            (at(55.5, 95.5), at(55.5, 60.0)),
            (at(90.5, 10.5), at(60.0, 40.0)),
        ] {
            let gap = end(&walk(&siege, start, 0.1)).distance(wall);
            assert!(gap < clearance + 1.5, "{gap} from the wall with clearance {clearance}");
        }
    }
    let meadow = field(&grid, &Goal::footprint(block([70.0, 70.0, 80.0, 80.0]).with_cost(1)));
    assert_eq!((meadow.goals().count(), meadow.cost(UVec2::new(69, 75))), (100, Some(1.0)));
}

#[test]
fn goals_that_cannot_be_served_are_refused() {
    let build = |grid: &CostGrid, goal, clearance| {
        GridField::new(grid, &Goal::point(goal).unwrap(), &options(clearance, None))
    };
    assert_refused(
        build(&stamped(open(70, 70), &[[0.0, 0.0, 70.0, 70.0]]), at(5.0, 5.0), 0.0),
        "no open cell",
    );
    assert_refused(
        build(&stamped(open(5, 5), &[[2.0, 2.0, 3.0, 3.0]]), at(1.0, 1.0), 9.0),
        "with that much clearance",
    );
    assert_refused(build(&open(10, 10), at(10.5, 5.0), 0.0), "outside the grid");
    assert_refused(build(&open(10, 10), at(5.0, 5.0), 65.0), "the limit is 64 cells");
    assert_refused(Goal::points(&[]), "there are 0 goals");
    assert_refused(Goal::point(at(f32::INFINITY, 0.0)), "goal 0");
}

#[test]
fn costs_too_high_to_count_are_refused_and_do_not_wrap() {
    let is_wall = |cell: UVec2| cell.y % 2 == 1 && cell.x != if cell.y % 4 == 1 { 511 } else { 0 };
    let costs: Vec<u8> =
        cells(layout(512, 512)).map(|cell| if is_wall(cell) { 0 } else { 255 }).collect();
    let maze = CostGrid::new(layout(512, 512), &costs).unwrap();
    assert_refused(
        GridField::new(&maze, &Goal::point(at(0.5, 0.5)).unwrap(), &options(0.0, None)),
        "lower the costs",
    );
}

#[test]
fn a_walled_in_building_is_reached_although_a_sealed_cell_beside_it_is_open() {
    let walls = [
        [30.0, 30.0, 50.0, 34.0],
        [30.0, 46.0, 50.0, 50.0],
        [30.0, 34.0, 34.0, 46.0],
        [47.0, 34.0, 50.0, 46.0],
        [46.0, 35.0, 47.0, 46.0],
    ];
    let grid = stamped(stamped(open(80, 80), &walls), &[[34.0, 34.0, 46.0, 46.0]]);
    let field = field(&grid, &Goal::footprint(block([34.0, 34.0, 46.0, 46.0])));
    assert!(end(&walk(&field, at(2.0, 2.0), 0.5)).distance(at(40.0, 40.0)) < 11.5);
}

#[test]
fn a_goal_on_a_cliff_leaves_a_far_island_cut_off() {
    let field = field_to(&stamped(open(300, 40), &[[50.0, 0.0, 250.0, 40.0]]), at(52.0, 20.0));
    assert_eq!(
        [10.0, 280.0].map(|x| field.sample(at(x, 20.0)).unwrap().status),
        [FlowStatus::Following, FlowStatus::CutOff]
    );
}

//! Directions at any angle, and what a follower is told when it cannot simply go on.

use wayfold::flow::{CostGrid, FlowStatus, Goal, GridField};

use crate::support::*;

#[test]
fn with_the_goal_in_sight_the_direction_is_straight_at_it() {
    // The pillars stand within the 8-way paths, but not in the way.
    let grid = stamped(open(200, 200), &[[130.0, 99.0, 132.0, 102.0], [60.0, 60.0, 62.0, 62.0]]);
    let (goal, dice) = (at(100.3, 100.8), &mut Dice::new(3));
    let field = field_to(&grid, goal);
    let mut seen = 0;
    for start in (0..3000).map(|_| dice.point(grid.layout())) {
        let line = (0..=2000).map(|step| start.lerp(goal, step as f32 / 2000.0));
        let is_near_pillar = |point: wayfold::Vec3| {
            point.distance(at(131.0, 100.5)) < 2.0 || point.distance(at(61.0, 61.0)) < 1.6
        };
        if !line.into_iter().any(is_near_pillar) {
            seen += 1;
            assert!(
                field.sample(start).unwrap().direction.distance((goal - start).normalize()) < 1e-4,
                "{start}"
            );
        }
    }
    assert!(seen > 2800);
}

#[test]
fn open_ground_behind_a_wall_has_no_bias_either() {
    let grid = stamped(open(200, 200), &[[100.0, 0.0, 101.0, 150.0]]);
    let (goal, dice) = (at(150.5, 20.5), &mut Dice::new(4));
    let field = field_to(&grid, goal);
    for _ in 0..200 {
        let start = at(dice.within(0.0..90.0), dice.within(0.0..140.0));
        let shortest = start.distance(at(100.0, 150.0)) + 1.0 + at(101.0, 150.0).distance(goal);
        let trail = walk(&field, start, 0.3);
        // The 8-way path is up to 8% longer.
        assert!(length(&trail) < shortest * 1.01, "{start}: {} for {shortest}", length(&trail));
        let before_the_wall = trail.windows(3).filter(|points| points[2].x < 95.0);
        for points in before_the_wall {
            let turn = (points[1] - points[0]).angle_between(points[2] - points[1]);
            assert!(turn < 0.1, "{start}: turns by {turn} at {}", points[1]);
        }
    }
}

#[test]
fn a_road_is_taken_although_the_goal_is_in_sight() {
    let costs: Vec<u8> =
        cells(layout(100, 20)).map(|cell| if cell.y == 12 { 1 } else { 4 }).collect();
    let field = field_to(&CostGrid::new(layout(100, 20), &costs).unwrap(), at(95.5, 2.5));
    let trail = walk(&field, at(4.5, 2.5), 0.3);
    assert!(
        trail
            .iter()
            .filter(|point| (25.0..75.0).contains(&point.x))
            .all(|point| (12.0..13.0).contains(&point.z))
    );
}

#[test]
fn a_follower_in_a_blocked_cell_leaves_for_the_cheapest_open_cell_nearby() {
    let grid = stamped(open(60, 60), &[[20.0, 20.0, 31.0, 31.0], [40.0, 10.0, 41.0, 50.0]]);
    let field = field_to(&grid, at(55.5, 25.5));
    for (inside, way) in [
        (at(20.4, 25.5), at(-1.0, 0.0)),
        (at(25.5, 30.7), at(0.0, 1.0)),
        (at(40.2, 25.5), at(-1.0, 0.0)),
    ] {
        let sample = field.sample(inside).unwrap();
        assert!(
            sample.status == FlowStatus::Escaping && sample.direction.dot(way) > 0.5,
            "{inside}: {sample:?}"
        );
        walk(&field, inside, 0.1);
    }
    // From the middle every side is as near, so it takes the one that is best.
    let exit = field.sample(at(25.5, 25.5)).unwrap().target;
    assert!(exit.x > 25.5 && exit.z < 25.5, "{exit}");
    for cell in cells(grid.layout()).filter(|&cell| grid.cost(cell) == 0) {
        let trail = walk(&field, grid.layout().centre(cell), 0.2);
        assert!(
            trail
                .iter()
                .filter(|&&point| field.sample(point).unwrap().status == FlowStatus::Escaping)
                .count()
                < 45
        );
    }
}

#[test]
fn a_follower_that_is_cut_off_or_outside_is_told_so() {
    let field = field_to(&stamped(open(30, 30), &[[10.0, 0.0, 11.0, 30.0]]), at(25.0, 15.0));
    let cut_off = field.sample(at(9.5, 15.0)).unwrap();
    assert_eq!(
        (cut_off.status, cut_off.direction, cut_off.cost),
        (FlowStatus::CutOff, at(0.0, 0.0), f32::INFINITY)
    );
    // One that is pushed into the wall of its pen does not come out on the other side.
    assert!(field.sample(at(10.2, 15.5)).unwrap().direction.x < 0.0);
    for far in [3.0, 1e9] {
        let outside = field.sample(at(30.0 + far, 15.0)).unwrap();
        assert_eq!((outside.status, outside.direction), (FlowStatus::Outside, at(-1.0, 0.0)));
    }
    assert_eq!(field.sample(at(10.5, -2.0)).unwrap().direction, at(0.0, 0.0));
    assert_refused(field.sample(at(f32::NAN, 0.0)), "the position is");
}

#[test]
fn large_units_keep_out_of_narrow_gaps() {
    // Gaps of 1, 3 and 7 cells.
    let grid = stamped(
        open(60, 30),
        &[
            [0.0, 14.0, 5.0, 16.0],
            [6.0, 14.0, 25.0, 16.0],
            [28.0, 14.0, 45.0, 16.0],
            [52.0, 14.0, 60.0, 16.0],
        ],
    );
    let build = |clearance| {
        GridField::new(&grid, &Goal::point(at(5.5, 25.5)).unwrap(), &options(clearance, None))
            .unwrap()
    };
    for (clearance, gap) in [
        (0.5, 5.0..6.0),
        (0.6, 25.0..28.0),
        (1.5, 25.0..28.0),
        (1.6, 45.0..52.0),
        (3.5, 45.0..52.0),
    ] {
        let crossing = walk(&build(clearance), at(5.5, 5.5), 0.3)
            .into_iter()
            .find(|point| point.z > 15.0)
            .unwrap();
        assert!(gap.contains(&crossing.x), "clearance {clearance} crosses at {crossing}");
    }
    assert_eq!(build(3.6).sample(at(5.5, 5.5)).unwrap().status, FlowStatus::CutOff);
    // Too near a wall, it backs away on its own side.
    assert!(build(3.5).sample(at(15.0, 13.9)).unwrap().direction.z < 0.0);
}

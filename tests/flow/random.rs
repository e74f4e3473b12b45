//! Seeded grids and stamps, against the textbook search and against new builds.

use wayfold::Vec3;
use wayfold::flow::{CostGrid, FlowStatus, Goal, GridField, GridLayout, Lane};

use crate::support::*;

/// `WAYFOLD_SEEDS` multiplies the number of seeds.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("WAYFOLD_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}

/// A grid with noise, patches of mud and buildings, a goal of any kind, and a clearance.
fn scene(dice: &mut Dice, with_lane: bool) -> (CostGrid, Goal, f32) {
    let cell_size = [1.0, 0.25, 16.0][dice.below(3) as usize];
    let origin = at(dice.within(-50.0..50.0), dice.within(-50.0..50.0)) * cell_size;
    let layout =
        GridLayout { origin, cell_size, width: 8 + dice.below(64), height: 8 + dice.below(64) };
    let (walls, speckles) =
        ([0, 0, 3, 25][dice.below(4) as usize], [0, 0, 20][dice.below(3) as usize]);
    let costs: Vec<u8> = cells(layout)
        .map(|_| {
            if dice.below(100) < walls {
                0
            } else if dice.below(100) < speckles {
                1 + dice.below(255) as u8
            } else {
                1
            }
        })
        .collect();
    let mut grid = CostGrid::new(layout, &costs).unwrap();
    for _ in 0..dice.below(layout.width * layout.height / 150 + 1) {
        grid.stamp(dice.footprint(layout).with_cost([0, 0, 3][dice.below(3) as usize])).unwrap();
    }
    let points: Vec<Vec3> = (0..2 + dice.below(4)).map(|_| dice.point(layout)).collect();
    let goal = match dice.below(3) {
        _ if with_lane => {
            let lane =
                Lane::new(&points).unwrap().with_width(cell_size * dice.within(0.0..8.0)).unwrap();
            Goal::lane(lane.with_firmness(dice.within(1.0..5.0)).unwrap())
        }
        0 => Goal::point(points[0]).unwrap(),
        1 => Goal::points(&points).unwrap(),
        _ => Goal::footprint(dice.footprint(layout)),
    };
    (
        grid,
        goal,
        if walls < 10 && dice.below(3) == 0 { cell_size * dice.within(0.0..2.0) } else { 0.0 },
    )
}

#[test]
fn costs_equal_the_textbook_search_and_every_connected_cell_leads_to_a_goal() {
    let mut walks = 0;
    for (seed, with_lane) in seeds(60).map(|seed| (seed, seed % 3 == 0)) {
        let dice = &mut Dice::new(seed);
        let (grid, goal, clearance) = scene(dice, with_lane);
        let Ok(field) = GridField::new(&grid, &goal, &options(clearance, None)) else {
            assert!(narrowed(&grid, clearance).iter().all(|&weight| weight == 0), "seed {seed}");
            continue;
        };
        let layout = grid.layout();
        let expected = dijkstra(
            layout,
            &narrowed(&grid, clearance),
            field.goals().map(|goal| layout.cell_at(goal).unwrap()),
        );
        for (cell, expected) in cells(layout).zip(expected) {
            assert_eq!(field.cost(cell).is_some(), expected.is_finite(), "seed {seed}, {cell}");
            let Some(cost) = field.cost(cell) else { continue };
            assert!(
                with_lane || (f64::from(cost) - expected).abs() <= 1e-4 * expected,
                "seed {seed}, {cell}: {cost} for {expected}"
            );
            let start = layout.centre(cell)
                + at(dice.within(-0.49..0.49), dice.within(-0.49..0.49)) * layout.cell_size;
            let stride = dice.within(0.2..0.99);
            let walked = std::panic::catch_unwind(|| walk(&field, start, stride));
            assert!(walked.is_ok(), "seed {seed}");
            walks += 1;
        }
    }
    assert!(walks > 30_000, "{walks}");
}

#[test]
fn a_repaired_field_equals_a_new_one() {
    for seed in seeds(60) {
        let dice = &mut Dice::new(1000 + seed);
        let (mut grid, goal, clearance) = scene(dice, seed % 3 == 0);
        let (layout, options) = (
            grid.layout(),
            options(clearance, [None, None, Some(700), Some(1 << 20)][dice.below(4) as usize]),
        );
        let Ok(mut field) = GridField::new(&grid, &goal, &options) else { continue };
        let mut stamps = Vec::new();
        for change in 0..12 {
            match dice.below(4) {
                0 if !stamps.is_empty() => grid
                    .unstamp(stamps.swap_remove(dice.below(stamps.len() as u32) as usize))
                    .unwrap(),
                1 if !stamps.is_empty() => {
                    grid.set_footprint(stamps[0], dice.footprint(layout)).unwrap()
                }
                _ => stamps.push(
                    grid.stamp(dice.footprint(layout).with_cost([0, 0, 9][dice.below(3) as usize]))
                        .unwrap(),
                ),
            }
            let (repaired, new) = (field.repaired(&grid), GridField::new(&grid, &goal, &options));
            assert_eq!(repaired.is_ok(), new.is_ok(), "seed {seed}");
            let (Ok(repaired), Ok(new)) = (repaired, new) else { continue };
            assert!(
                repaired.goals().eq(new.goals())
                    && repaired.expansions() <= options.expansion_budget.unwrap_or(u32::MAX)
            );
            for centre in cells(layout).map(|cell| layout.centre(cell)) {
                assert_eq!(
                    repaired.sample(centre),
                    new.sample(centre),
                    "seed {seed}, change {change}, {centre}"
                );
            }
            field = repaired;
        }
    }
}

#[test]
fn a_repair_works_only_on_what_a_stamp_affects() {
    let mut grid = stamped(open(512, 512), &[[250.0, 250.0, 262.0, 262.0]]);
    let mut field = field_to(&grid, at(256.0, 256.0));
    assert!(field.expansions() > 250_000);
    for corner in [at(40.0, 170.0), at(400.0, 300.0), at(330.0, 20.0)] {
        grid.stamp(block([corner.x, corner.z, corner.x + 4.0, corner.z + 4.0])).unwrap();
        field = field.repaired(&grid).unwrap();
        assert!((1..2500).contains(&field.expansions()), "{}", field.expansions());
    }
}

#[test]
fn a_budget_leaves_the_true_costs_nearest_to_the_goal_and_says_that_it_ran_out() {
    for seed in seeds(30) {
        let (grid, goal, _) = scene(&mut Dice::new(2000 + seed), seed % 3 == 0);
        let Ok(whole) = GridField::new(&grid, &goal, &options(0.0, None)) else { continue };
        for budget in [0, whole.expansions() / 2, whole.expansions()] {
            let part = GridField::new(&grid, &goal, &options(0.0, Some(budget))).unwrap();
            assert!(
                part.expansions() <= budget && part.is_complete() == (budget == whole.expansions())
            );
            let furthest =
                cells(grid.layout()).filter_map(|cell| part.cost(cell)).fold(0.0, f32::max);
            for (cell, cost) in
                cells(grid.layout()).filter_map(|cell| Some((cell, whole.cost(cell)?)))
            {
                let centre = grid.layout().centre(cell);
                if part.cost(cell).is_some() {
                    assert_eq!(part.cost(cell), Some(cost));
                    walk(&part, centre, 0.7);
                } else {
                    assert!(
                        cost >= furthest
                            && part.sample(centre).unwrap().status == FlowStatus::BudgetExhausted
                    );
                }
            }
        }
    }
}

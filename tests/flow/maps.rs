//! Real maps with published optimal costs.

use wayfold::UVec2;
use wayfold::flow::CostGrid;
use wayfold_levels::Level;
use wayfold_levels::reference::{read_scenarios, require};

use crate::support::*;

/// `WAYFOLD_ALL_SCENARIOS` checks every line in place of a spread of them.
#[test]
fn costs_match_the_published_optima() {
    let Some(data) = require("costs_match_the_published_optima") else { return };
    for name in ["arena", "brc202d", "Aurora"] {
        let Level::Grid(map) = Level::read(&data.join(format!("grids/{name}.map"))).unwrap() else {
            panic!("{name} is no grid")
        };
        let costs: Vec<u8> = map.open.iter().map(|&is_open| is_open.into()).collect();
        let grid = CostGrid::new(layout(map.width, map.height), &costs).unwrap();
        let scenarios = read_scenarios(data.join(format!("grids/{name}.map.scen"))).unwrap();
        let every = if std::env::var_os("WAYFOLD_ALL_SCENARIOS").is_some() {
            1
        } else {
            scenarios.pairs.len() / 40
        };
        for (&[start, goal], &optimum) in
            scenarios.pairs.iter().zip(&scenarios.lengths).step_by(every)
        {
            let field = field_to(&grid, goal + at(0.5, 0.5));
            let cost = f64::from(field.cost(UVec2::new(start.x as u32, start.z as u32)).unwrap());
            assert!(
                (cost - optimum).abs() <= 5e-4 * optimum,
                "{name}, {start} to {goal}: {cost} for {optimum}"
            );
            let walked = f64::from(length(&walk(&field, start + at(0.5, 0.5), 0.4)));
            assert!(
                walked <= optimum + 0.5,
                "{name}, {start} to {goal}: walked {walked} for {optimum}"
            );
        }
    }
}

#[test]
fn a_field_holds_at_most_eight_bytes_a_cell() {
    use wayfold::flow::{Goal, GridField, Lane};
    let (mut grid, dice) = (open(512, 512), &mut Dice::new(1));
    (0..800).for_each(|_| _ = grid.stamp(dice.footprint(grid.layout())).unwrap());
    let lane = Lane::new(&[at(5.0, 5.0), at(400.0, 90.0), at(500.0, 500.0)]).unwrap();
    for (goal, most) in [(Goal::point(at(250.0, 250.0)).unwrap(), 6.1), (Goal::lane(lane), 7.2)] {
        let mut kept = None;
        let usage = allocation_counter::measure(|| {
            kept = GridField::new(&grid, &goal, &options(1.5, None)).ok()
        });
        assert!(kept.is_some() && usage.bytes_current as f64 <= most * 512.0 * 512.0, "{usage:?}");
    }
}

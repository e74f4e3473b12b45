//! Where a producer's units appear.

use glam::Vec3Swizzles;
use wayfold::flow::{Footprint, SpawnOptions};
use wayfold::{Quat, Vec2};

use crate::support::*;

#[test]
fn units_appear_beyond_a_producer_of_any_size_and_rotation_on_open_cells_apart_and_facing_the_march()
 {
    let dice = &mut Dice::new(8);
    for _ in 0..150 {
        let (mut grid, centre) =
            (open(120, 120), at(dice.within(55.0..65.0), dice.within(55.0..65.0)));
        let (half, turn) =
            (Vec2::new(dice.within(0.3..15.0), dice.within(0.3..15.0)), dice.within(0.0..7.0));
        let producer = Footprint::rectangle(centre, half, turn.to_degrees()).unwrap();
        grid.stamp(producer.clone()).unwrap();
        (0..30).for_each(|_| {
            _ = grid.stamp(Footprint::circle(dice.point(grid.layout()), 1.0).unwrap()).unwrap()
        });
        let (march, mut options) =
            (Quat::from_rotation_y(dice.within(0.0..7.0)) * at(0.0, 1.0), SpawnOptions::default());
        (options.radius, options.margin) = (dice.within(0.2..1.5), dice.within(0.0..0.5));
        let extent = (Quat::from_rotation_y(-turn) * march).xz().abs().dot(half);
        let taken = [(centre + march * (extent + 2.0), 1.0)];
        let count = 1 + dice.below(40);

        let spawn = grid.spawn(&producer, march * 3.0, count, &options, &taken).unwrap();
        assert!(spawn.positions.len() == count as usize && spawn.facing.distance(march) < 1e-5);
        for (index, &position) in spawn.positions.iter().enumerate() {
            assert!(
                (position - centre).dot(march) >= extent + options.radius + options.margin - 1e-4
            );
            assert!(position.distance(taken[0].0) >= 1.0 + options.radius - 1e-4);
            assert!(
                spawn.positions[..index]
                    .iter()
                    .all(|other| other.distance(position) >= 2.0 * options.radius + options.margin)
            );
            let mut rim = (0..32).map(|step| {
                position
                    + Quat::from_rotation_y(step as f32 * 0.2) * at(0.999 * options.radius, 0.0)
            });
            assert!(rim.all(|point| grid.cost(grid.layout().cell_at(point).unwrap()) != 0));
        }
    }
}

#[test]
fn units_do_not_appear_beyond_a_wall() {
    let producer = block([10.0, 28.0, 14.0, 32.0]);
    let grid = stamped(open(60, 60), &[[10.0, 28.0, 14.0, 32.0], [17.0, 0.0, 18.0, 60.0]]);
    let spawn = |count, march| grid.spawn(&producer, march, count, &SpawnOptions::default(), &[]);
    assert!(
        spawn(30, at(1.0, 0.0))
            .unwrap()
            .positions
            .iter()
            .all(|position| (14.0..17.0).contains(&position.x))
    );
    assert_refused(spawn(500, at(1.0, 0.0)), "of 500 units");
    assert_refused(spawn(1, wayfold::Vec3::Y), "zero or vertical");
}

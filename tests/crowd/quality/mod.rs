//! How throngs look to a player. The times follow from what each gap lets through at walking speed.

mod judge;
mod scenes;

use judge::{Cast, Play};
use scenes::*;

/// Seconds after a scene's limit by which all must be at rest at their goals.
const SETTLING: f32 = 25.0;

#[track_caller]
fn holds(scene: &Scene, cast: Cast) {
    // `WAYFOLD_SEEDS` multiplies the number of seeds, for a longer soak.
    for seed in 0..2 * std::env::var("WAYFOLD_SEEDS").map_or(1, |times| times.parse().unwrap()) {
        let found = Play::new(scene, cast, seed, |_| {}).run(scene.seconds + SETTLING).verdict();
        let is_good = found.seconds <= scene.seconds
            && found.unsettled == 0
            && found.detour <= scene.detour
            && found.reversals <= 1.5
            && found.jolts <= 0.005
            && found.overlap <= 0.02;
        assert!(is_good, "{:?}, {cast:?}, seed {seed}: {found:?}", scene.walls);
    }
}

macro_rules! usual {
    ($($name:ident: $scene:expr,)*) => {$(
        #[test]
        fn $name() {
            holds(&$scene, Cast::USUAL);
        }
    )*};
}

usual! {
    a_march: march(),
    a_corner: corner(),
    a_door_2_wide: door(2, 62.0),
    a_door_3_wide: door(3, 44.0),
    a_door_4_wide: door(4, 34.0),
    a_door_7_wide: door(7, 26.0),
    a_choice_of_doors: two_doors(),
    a_corridor_8_wide: long_corridor(8, 45.0),
    a_corridor_5_wide: long_corridor(5, 62.0),
    a_corridor_3_wide: short_corridor(3, 34.0),
    a_corridor_4_wide: short_corridor(4, 30.0),
    a_crossing: crossing(),
    a_circle_of_120: circle(120),
    a_circle_of_50: circle(50),
}

fn holds_everywhere(cast: Cast) {
    for scene in [corner(), door(3, 44.0), two_doors(), short_corridor(3, 34.0), crossing()] {
        holds(&scene, cast);
    }
}

#[test]
fn people_at_a_walk() {
    holds_everywhere(Cast { diameter: 0.6, speed: 1.4, acceleration: 8.0, rate: 50.0 });
}

#[test]
fn giants() {
    holds_everywhere(Cast { diameter: 3.0, speed: 6.0, acceleration: 20.0, rate: 20.0 });
}

#[test]
fn runners() {
    holds_everywhere(Cast { diameter: 0.8, speed: 5.0, acceleration: 50.0, rate: 60.0 });
}

#[test]
fn few_steps_a_second() {
    holds_everywhere(Cast { rate: 15.0, ..Cast::USUAL });
}

#[test]
fn many_steps_a_second() {
    holds_everywhere(Cast { rate: 144.0, ..Cast::USUAL });
}

#[test]
fn agents_take_the_far_door_without_dithering_unless_that_is_turned_off() {
    for reroutes in [true, false] {
        let scene = two_doors();
        let play = Play::new(&scene, Cast::USUAL, 0, |own| own.reroutes = reroutes).run(60.0);
        let mut at_far_door = 0;
        for agent in 0..scene.trips.len() {
            let before_wall: Vec<f32> =
                play.trail(agent).take_while(|own| own.x < 40.0).map(|own| own.y).collect();
            let furthest = before_wall.iter().copied().fold(0.0, f32::max);
            let takes_far_door = before_wall[before_wall.len() - 1] > 30.0;
            assert!(takes_far_door || furthest < 33.0, "agent {agent} turned back at {furthest}");
            at_far_door += usize::from(takes_far_door && before_wall[0] < 27.0);
        }
        assert!(if reroutes { at_far_door > 20 } else { at_far_door == 0 }, "{at_far_door}");
    }
}

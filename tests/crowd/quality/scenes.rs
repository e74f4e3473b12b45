//! Throngs on plain ground, laid out in body diameters so that each can be played at any size.

use std::f32::consts::TAU;

use wayfold::Vec2;

/// Diameters between the bodies of a block.
const SPACING: f32 = 1.6;

pub struct Scene {
    pub size: [u32; 2],
    /// `[min x, min z, max x, max z]`.
    pub walls: Vec<[u32; 4]>,
    /// A start and a goal for each agent.
    pub trips: Vec<[Vec2; 2]>,
    /// The seconds that it may take for bodies 1 m wide at 3.5 m/s.
    pub seconds: f32,
    /// How many times as long as the shortest paths the walks may be.
    pub detour: f32,
}

fn block(centre: [f32; 2], [columns, rows]: [u8; 2], shift: [f32; 2]) -> Vec<[Vec2; 2]> {
    let middle = Vec2::new(f32::from(columns - 1), f32::from(rows - 1)) / 2.0;
    let places = (0..columns).flat_map(|x| (0..rows).map(move |z| Vec2::new(x.into(), z.into())));
    let starts = places.map(|place| Vec2::from(centre) + (place - middle) * SPACING);
    starts.map(|start| [start, start + Vec2::from(shift)]).collect()
}

fn both_ways(trips: Vec<[Vec2; 2]>) -> Vec<[Vec2; 2]> {
    trips.iter().copied().chain(trips.iter().map(|&[start, goal]| [goal, start])).collect()
}

fn scene(size: [u32; 2], walls: &[[u32; 4]], trips: Vec<[Vec2; 2]>, seconds: f32) -> Scene {
    Scene { size, walls: walls.to_vec(), trips, seconds, detour: 1.2 }
}

pub fn march() -> Scene {
    scene([100, 40], &[], block([15.0, 20.0], [10, 10], [70.0, 0.0]), 21.0)
}

pub fn corner() -> Scene {
    scene([70, 70], &[[0, 20, 50, 70]], block([14.0, 10.0], [10, 10], [46.0, 42.0]), 34.0)
}

pub fn door(width: u32, seconds: f32) -> Scene {
    let walls = [[39, 0, 41, 19], [39, 19 + width, 41, 40]];
    scene([80, 40], &walls, block([20.0, 20.0], [10, 15], [40.0, 0.0]), seconds)
}

/// The second door is wide, and the long way.
pub fn two_doors() -> Scene {
    let walls = [[39, 0, 41, 19], [39, 21, 41, 38], [39, 44, 41, 50]];
    let trips = block([20.0, 20.0], [10, 15], [40.0, 0.0]);
    Scene { detour: 1.45, ..scene([80, 50], &walls, trips, 38.0) }
}

pub fn long_corridor(width: u32, seconds: f32) -> Scene {
    let walls = [[30, 0, 70, 11], [30, 11 + width, 70, 30]];
    scene([100, 30], &walls, both_ways(block([14.0, 15.0], [10, 10], [72.0, 0.0])), seconds)
}

pub fn short_corridor(width: u32, seconds: f32) -> Scene {
    let walls = [[25, 0, 45, 9], [25, 9 + width, 45, 21]];
    scene([70, 21], &walls, both_ways(block([12.0, 10.5], [6, 5], [46.0, 0.0])), seconds)
}

pub fn crossing() -> Scene {
    let streams =
        [block([12.0, 40.0], [10, 5], [56.0, 0.0]), block([40.0, 12.0], [5, 10], [0.0, 56.0])];
    scene([80, 80], &[], streams.map(both_ways).concat(), 32.0)
}

pub fn circle(count: u8) -> Scene {
    let spokes =
        (0..count).map(|index| Vec2::from_angle(TAU * f32::from(index) / f32::from(count)));
    let trips = spokes.map(|spoke| [40.0 + 32.0 * spoke, 40.0 - 32.0 * spoke]).collect();
    scene([80, 80], &[], trips, 32.0)
}

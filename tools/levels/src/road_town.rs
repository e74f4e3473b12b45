//! A generated town of any size, with roads. It lies flat at y = 0, from the origin along +x and +z.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

/// Metres along the side of a lot. Its house leaves at least a metre free on every side.
const LOT_SIDE: f32 = 13.0;
/// Metres between the roads that wind along x, and between those that cross them.
const ROAD_SPACING: Vec2 = vec2(96.0, 80.0);
const ROAD_HALF_WIDTH: f32 = 3.0;
/// Metres by which a road swings to either side, and the length of a straight piece of it.
const ROAD_SWING: f32 = 16.0;
const ROAD_PIECE: f32 = 32.0;

/// An upright box that is turned about its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    /// Metres, before it is turned.
    pub half_extents: Vec3,
    /// Places its middle.
    pub transform: Affine3A,
}

impl Block {
    /// One that stands on the ground, with its own x along `direction`.
    pub fn new(centre: Vec2, half_extents: Vec3, direction: Vec2) -> Self {
        let turn = Quat::from_rotation_y(-direction.to_angle());
        let middle = vec3(centre.x, half_extents.y - 0.5, centre.y);
        Self { half_extents, transform: Affine3A::from_rotation_translation(turn, middle) }
    }

    /// Its middle, on the ground.
    pub fn centre(&self) -> Vec3 {
        Vec3::from(self.transform.translation).with_y(0.0)
    }

    /// The corners of its outline, on the ground.
    pub fn corners(&self) -> [Vec3; 4] {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| {
            self.transform.transform_point3(self.half_extents * vec3(x, 0.0, z)).with_y(0.0)
        })
    }

    /// Metres from its outline to a point, in the ground plane. Zero within it.
    pub fn distance(&self, point: Vec3) -> f32 {
        let local = self.transform.inverse().transform_point3(point).xz();
        (local.abs() - self.half_extents.xz()).max(Vec2::ZERO).length()
    }
}

/// Houses on lots between winding roads. All of the open ground hangs together.
#[derive(Clone, Debug, PartialEq)]
pub struct RoadTown {
    /// Its top is the ground.
    pub floor: Block,
    /// Of 4 to 8 m a side.
    pub houses: Vec<Block>,
    /// Straight pieces, to be baked as area volumes.
    pub roads: Vec<Block>,
}

impl RoadTown {
    /// The same size, in metres, always gives the same town.
    pub fn new(size: Vec2) -> Self {
        let roads = roads(size);
        let lots = (size / LOT_SIDE).as_uvec2();
        let houses = (0..lots.element_product()).map(|lot| {
            let [width, depth, turn, x, z] = [0, 1, 2, 3, 4].map(|draw| fraction(5 * lot + draw));
            let half_extents = vec3(2.0 + 1.8 * width, 2.5, 2.0 + 1.8 * depth);
            let slack = LOT_SIDE - 2.0 * (half_extents.xz().length() + 1.0);
            let middle =
                (vec2((lot % lots.x) as f32, (lot / lots.x) as f32) + 0.5) * size / lots.as_vec2();
            Block::new(
                middle + (vec2(x, z) - 0.5) * slack,
                half_extents,
                Vec2::from_angle(turn * PI),
            )
        });
        let is_off_road = |house: &Block| {
            let (centre, reach) = (house.centre(), house.half_extents.xz().length());
            let mut near =
                roads.iter().filter(|road| road.centre().distance(centre) < 2.0 * ROAD_PIECE);
            near.all(|road| road.distance(centre) > reach)
        };
        let houses = houses.filter(is_off_road).collect();
        let floor = Block {
            half_extents: vec3(size.x, 1.0, size.y) / 2.0,
            transform: Affine3A::from_translation(vec3(size.x, -1.0, size.y) / 2.0),
        };
        Self { floor, houses, roads }
    }
}

fn roads(size: Vec2) -> Vec<Block> {
    let counts = (size / ROAD_SPACING).round().max(Vec2::ONE).as_uvec2();
    let mut pieces = Vec::new();
    for (axis, count) in [(0, counts.y), (1, counts.x)] {
        for road in 0..count {
            let middle = (road as f32 + 0.5) * size[1 - axis] / count as f32;
            let bend = |index: u32| {
                let along = (index as f32 * ROAD_PIECE).min(size[axis]);
                // glam's sine gives the same bits on every platform.
                let swing = Vec2::from_angle(along / 230.0 * TAU + 2.4 * road as f32).y;
                let across = middle + swing * ROAD_SWING / (1 + axis) as f32;
                if axis == 0 { vec2(along, across) } else { vec2(across, along) }
            };
            pieces.extend((0..(size[axis] / ROAD_PIECE).ceil() as u32).map(|index| {
                let (start, end) = (bend(index), bend(index + 1));
                // A little longer, so that the outside of a bend has no gap.
                let half_extents = vec3(start.distance(end) / 2.0 + 0.6, 1.0, ROAD_HALF_WIDTH);
                Block::new(start.midpoint(end), half_extents, end - start)
            }));
        }
    }
    pieces
}

/// A number from 0 to 1 that looks unrelated to those of other keys.
fn fraction(key: u32) -> f32 {
    let mixed =
        (0..3).fold(key, |bits, _| (bits ^ bits >> 15).wrapping_add(1).wrapping_mul(0x9e37_79b1));
    (mixed >> 8) as f32 / (1 << 24) as f32
}

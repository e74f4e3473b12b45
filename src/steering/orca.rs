//! Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha), for eight
//! neighbours at once. Only lane-wise exact operations are used, so every platform agrees.

use glam::Vec2;
use wide::f32x8;

use super::half_planes::HalfPlane;

pub(crate) const LANES: usize = 8;

/// Radians by which a meeting may be off centre and still be passed on the usual side. Plain
/// ORCA has no usual side, and stalls when a meeting is symmetric.
const PASSING_BIAS: f32 = 0.05;

/// One neighbour a lane, relative to the agent.
#[derive(Clone, Copy, Default)]
pub(crate) struct Encounters {
    offset_x: [f32; LANES],
    offset_z: [f32; LANES],
    velocity_x: [f32; LANES],
    velocity_z: [f32; LANES],
    reach: [f32; LANES],
    share: [f32; LANES],
    count: usize,
}

impl Encounters {
    /// `offset` must not be zero. `reach` is the sum of the radii, and `share` how much of the
    /// avoiding falls to the agent.
    #[inline]
    pub fn push(&mut self, offset: Vec2, velocity: Vec2, reach: f32, share: f32) {
        let lane = self.count;
        (self.offset_x[lane], self.offset_z[lane]) = (offset.x, offset.y);
        (self.velocity_x[lane], self.velocity_z[lane]) = (velocity.x, velocity.y);
        (self.reach[lane], self.share[lane]) = (reach, share);
        self.count += 1;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    /// For each neighbour in turn, the velocities that miss it for `horizon` seconds.
    #[inline]
    pub fn half_planes(
        &self,
        velocity: Vec2,
        wish: Vec2,
        horizon: f32,
    ) -> impl Iterator<Item = HalfPlane> + use<> {
        let (x, z) = (f32x8::from_array(self.offset_x), f32x8::from_array(self.offset_z));
        let (other_x, other_z) =
            (f32x8::from_array(self.velocity_x), f32x8::from_array(self.velocity_z));
        let tiny = f32x8::splat(1e-20);
        let distance_squared = (x * x + z * z).fast_max(tiny);
        // Bodies that overlap count as just touching.
        let reach = f32x8::from_array(self.reach).fast_min(distance_squared.sqrt() * 0.9999);
        let tangent = (distance_squared - reach * reach).fast_max(f32x8::ZERO).sqrt();
        let (closing_x, closing_z) =
            (f32x8::splat(velocity.x) - other_x, f32x8::splat(velocity.y) - other_z);

        // The velocities that collide in time form a cone, cut off near its tip by a circle.
        let urgency = horizon.recip();
        let (from_centre_x, from_centre_z) = (closing_x - x * urgency, closing_z - z * urgency);
        let from_centre =
            (from_centre_x * from_centre_x + from_centre_z * from_centre_z).fast_max(tiny).sqrt();
        let along = from_centre_x * x + from_centre_z * z;
        let nearest_to_circle = (-along).simd_gt(reach * from_centre);

        // The circle only asks for braking. If the wish leads into the neighbour, go round.
        let (wish_x, wish_z) = (f32x8::splat(wish.x) - other_x, f32x8::splat(wish.y) - other_z);
        let (wish_along, wish_across) = (wish_x * x + wish_z * z, x * wish_z - z * wish_x);
        let wish_collides = (wish_across.abs() * tangent).simd_lt(wish_along * reach)
            & (wish_along * horizon).simd_gt(tangent * tangent);
        let on_circle = nearest_to_circle & !wish_collides;

        let (lead_x, lead_z) = (closing_x + wish_x * 0.25, closing_z + wish_z * 0.25);
        let passes_left =
            (x * lead_z - z * lead_x).simd_gt((x * lead_x + z * lead_z).abs() * PASSING_BIAS);
        let turned_tangent = passes_left.select(tangent, -tangent);
        let leg_x = (-z * turned_tangent - x * reach) / distance_squared;
        let leg_z = (x * turned_tangent - z * reach) / distance_squared;

        let normal_x = on_circle.select(from_centre_x / from_centre, leg_x);
        let normal_z = on_circle.select(from_centre_z / from_centre, leg_z);
        let depth = on_circle
            .select(reach * urgency - from_centre, -(closing_x * leg_x + closing_z * leg_z));
        let least =
            normal_x * velocity.x + normal_z * velocity.y + f32x8::from_array(self.share) * depth;

        let (normal_x, normal_z, least) =
            (normal_x.to_array(), normal_z.to_array(), least.to_array());
        (0..self.count).map(move |lane| HalfPlane {
            normal: Vec2::new(normal_x[lane], normal_z[lane]),
            least: least[lane],
        })
    }
}

/// A direction from one body to another on the very same point: the reverse of the one back.
pub(crate) fn tie_break(own_id: u32, other_id: u32) -> Vec2 {
    let hash = crate::hash::combine(0, [own_id.min(other_id), own_id.max(other_id)]);
    let direction =
        Vec2::new(f32::from(hash as i16) + 0.5, f32::from((hash >> 16) as i16) + 0.5).normalize();
    if own_id < other_id { direction } else { -direction }
}

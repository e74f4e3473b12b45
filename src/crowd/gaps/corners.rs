//! Spreads a throng across the width of a corner, where every shortest path touches one point.
//!
//! Each agent leaves room at the corner for those who walk abreast of it on the inside.

use glam::Vec2;

use crate::crowd::bodies::Kind;
use crate::crowd::step::Situation;
use crate::crowd::tuning::TUNING;
use crate::geometry::plan::Point;
use crate::stored::stored;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CornerOffset {
    pub corner: Point,
    /// Metres that the agent keeps from it; negative if it is on the agent's right.
    metres: f32,
}

impl CornerOffset {
    /// `side` is 1 for a corner on the left and -1 for one on the right. `widest` is in metres.
    pub fn measure(corner: Point, side: f32, widest: f32, here: &Situation) -> Option<Self> {
        let (own, bodies) = (here.body, here.around.bodies);
        let inward = own.direction.perp() * side;
        let depth = TUNING.abreast * own.radius;
        let (mut count, mut innermost) = (0.0, 0.0_f32);
        let middle = own.centre(here.mesh.step()) + inward * (0.5 * widest);
        bodies.grid.visit(middle, 0.5 * widest + own.radius, |index, _| {
            let other = &bodies.all[index as usize];
            let offset = here.offset_to(other.point);
            let is_abreast =
                offset.dot(own.direction).abs() < depth && offset.dot(inward) > own.radius;
            if is_abreast
                && other.kind == Kind::Moving
                && own.avoids(other)
                && other.direction.dot(own.direction) > 0.7
            {
                (count, innermost) = (count + 1.0, innermost.max(offset.dot(inward)));
            }
        });
        let needed = count * TUNING.corner_room * own.radius * own.radius / (2.0 * depth);
        let metres = needed.min(innermost).min(widest);
        (metres > own.radius).then_some(Self { corner, metres: metres * side })
    }

    /// The turn from `direction` that keeps the distance, as a cosine and a sine. `None` once the
    /// corner, which is `offset` away, is behind.
    pub fn turn(self, offset: Vec2, direction: Vec2) -> Option<Vec2> {
        let (towards, distance) = offset.normalize_and_length();
        let sine = (self.metres / distance).clamp(-1.0, 1.0);
        let tangent = Vec2::new((1.0 - sine * sine).sqrt(), -sine).rotate(towards);
        let turn = Vec2::new(direction.dot(tangent), direction.perp_dot(tangent));
        let is_needed = turn.y * self.metres < 0.0;
        (offset.dot(direction) > 0.0).then_some(if is_needed { turn } else { Vec2::X })
    }
}

stored! { struct CornerOffset { 1 corner, 2 metres } }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walker_keeps_its_distance_round_a_corner_on_either_side() {
        for side in [1.0, -1.0] {
            let own = CornerOffset { corner: Point::default(), metres: 3.0 * side };
            let (mut place, goal) = (Vec2::new(-20.0, -side), Vec2::new(1.0, 20.0 * side));
            let mut nearest = f32::MAX;
            while place.distance(goal) > 0.1 {
                let aim = if place.x < 0.0 { Vec2::ZERO } else { goal };
                let direction = (aim - place).normalize();
                place += own.turn(-place, direction).unwrap_or(Vec2::X).rotate(direction) * 0.05;
                nearest = nearest.min(place.length());
            }
            assert!((nearest - 3.0).abs() < 0.05, "{nearest}");
        }
    }
}

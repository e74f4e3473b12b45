//! Turns a grid field's 8-way steps into a direction at any angle.
//!
//! Every rule here leads only into cells that are open and no dearer, so followers neither cut a
//! corner nor go in circles.

use glam::{IVec2, Vec2, Vec3};

use super::lane::LaneSeeds;
use super::layout::{cell_of, distance_to_cell, middle};
use super::ray::is_clear;
use super::steps::{BLOCKED, STEPS, STRAIGHT, UNREACHED, each_step, open_cost, step_length};
use super::tiles::cells_between;
use super::{FlowSample, FlowStatus, GridField};
use crate::error::{Result, check_point};

/// With more goal cells than this, none is looked for along a straight line.
const MOST_SIGHTED_GOALS: usize = 16;
/// Cells within which a follower on closed ground looks for a way out.
const LONGEST_ESCAPE: i32 = 192;
/// Cells along a lane to the point that a follower heads for, besides the lane's half width.
const LANE_LEAD: f32 = 2.0;
/// Cells of the way to that point that must be clear.
const LANE_SIGHT: f32 = 4.0;

impl GridField {
    /// The way on from a position in the grid's space. Its height does not matter.
    pub fn sample(&self, position: Vec3) -> Result<FlowSample> {
        check_point("the position", position).map(|()| self.guide(position))
    }

    pub(crate) fn guide(&self, position: Vec3) -> FlowSample {
        let layout = &self.grid.layout;
        let place = layout.place(position);
        let (cell, towards) = (cell_of(place), |status, target: Vec2, cost: f32| {
            FlowSample::towards(status, position, layout.point(target).with_y(position.y), cost)
        });
        match self.costs.get(cell) {
            0 => towards(FlowStatus::AtGoal, self.seeds.stop_in(cell).unwrap_or(place), 0.0),
            UNREACHED => FlowSample::unreached(self.is_complete, position),
            BLOCKED if layout.cell_at(position).is_none() => {
                let entry = middle(cell.clamp(IVec2::ZERO, layout.size() - 1));
                let entry = Vec2::select(cell.cmpeq(cell_of(entry)), place, entry);
                match self.grid.costs.get(cell_of(entry)) {
                    0 => FlowSample::waiting(FlowStatus::Outside, position),
                    _ => towards(FlowStatus::Outside, entry, f32::INFINITY),
                }
            }
            BLOCKED => match self.way_out(place, cell) {
                Some((exit, UNREACHED)) => towards(FlowStatus::Escaping, exit, f32::INFINITY),
                Some((exit, cost)) => towards(
                    FlowStatus::Escaping,
                    exit,
                    self.metres(cost) + exit.distance(place) * layout.cell_size,
                ),
                None => FlowSample::waiting(FlowStatus::CutOff, position),
            },
            cost => {
                let steps = self.steps_from(cell);
                let target = match &self.lane {
                    Some(lane) => self.along_lane(lane, place, cell, cost, steps),
                    None => self.goal_in_sight(place, cell, cost),
                };
                towards(
                    FlowStatus::Following,
                    target.unwrap_or_else(|| self.downhill(place, cell, cost, steps)),
                    self.metres(cost),
                )
            }
        }
    }

    /// Whether a straight line stays on cells of one weight.
    fn is_even(&self, from: Vec2, to: Vec2, weight: u8) -> bool {
        let tile_passes =
            |cell| self.weights.tile_of(cell).is_some_and(|tile| self.even_weights[tile] == weight);
        is_clear(from, to, |cell| self.weights.get(cell) == weight, tile_passes)
    }

    /// The nearest goal, if a straight line over even ground is the best way to it.
    fn goal_in_sight(&self, place: Vec2, cell: IVec2, cost: i32) -> Option<Vec2> {
        (self.seeds.cells.len() <= MOST_SIGHTED_GOALS).then_some(())?;
        let (seed, stop) = self.seeds.iter().min_by_key(|&(seed, _)| open_cost(seed - cell))?;
        let weight = self.weights.get(cell);
        // Less means cheaper ground elsewhere. More than a staircase means something in the way.
        let [least, most] =
            [open_cost(seed - cell), i64::from((seed - cell).abs().element_sum() * STRAIGHT)]
                .map(|length| length * i64::from(weight));
        ((least..=most).contains(&i64::from(cost)) && self.is_even(place, stop, weight))
            .then_some(stop)
    }

    /// A point further along the lane and as far to its side, if nothing makes that a detour.
    fn along_lane(
        &self,
        lane: &LaneSeeds,
        place: Vec2,
        cell: IVec2,
        cost: i32,
        steps: u8,
    ) -> Option<Vec2> {
        let ((seed, is_on_lane), weight) = (lane.seed(cell), self.weights.get(cell));
        let (remaining, lead) =
            (seed as f32 / STRAIGHT as f32, lane.half_width.min(16.0) + LANE_LEAD);
        (is_on_lane && remaining > lead).then_some(())?;
        let (leg, abreast) = lane.point_at(remaining);
        let (along, aside) =
            ((place - abreast).dot(leg.direction), leg.direction.perp_dot(place - abreast));
        let room = (lane.half_width - 0.75).max(0.0);
        let (aside, ahead) = (aside.clamp(-room, room), remaining - along.clamp(-1.0, 1.0) - lead);
        let beside = |remaining: f32| {
            let (leg, point) = lane.point_at(remaining);
            let target = point + leg.direction.perp() * aside;
            // On the inside of a turn, such points fold back onto the other leg.
            ((lane.seed(cell_of(target)).0 as f32 / STRAIGHT as f32 - remaining).abs() < 1.5)
                .then_some(target)
        };
        let target =
            [0.0, 1.0, 2.0].into_iter().find_map(|skip| beside(ahead - skip * aside.abs()))?;

        // Any line will do while it makes good headway. Held to the very cheapest, all followers would
        // cross the lane to pass a building on the same side.
        let near = place.move_towards(target, LANE_SIGHT);
        let gain = (seed - lane.seed(cell_of(near)).0) * i32::from(weight);
        let is_on_the_way = gain > 0 && self.costs.get(cell_of(near)) <= cost - gain / 3;
        // Elsewhere in the cell the steps may be followed, and the two must not pull against each other.
        let agrees = each_step(steps).all(|step| STEPS[step].as_vec2().dot(target - place) > 0.0);
        let is_abreast = |other| self.costs.get(other) == cost && lane.seed(other).0 == seed;
        let passes = |other| {
            self.weights.get(other) == weight && (self.costs.get(other) < cost || is_abreast(other))
        };
        (is_on_the_way && agrees && is_clear(place, near, passes, |_| false)).then_some(near)
    }

    /// A bit for a best step from a cell, or for a straight and a diagonal one side by side.
    fn steps_from(&self, cell: IVec2) -> u8 {
        let steps = if self.lane.is_some() {
            self.terrain().best_steps(&self.costs, cell).1
        } else {
            self.headings.get(cell)
        };
        match steps & steps.rotate_right(1) {
            0 => steps & steps.wrapping_neg(),
            pairs => 3_u8.rotate_left(pairs.trailing_zeros()),
        }
    }

    /// Where both a straight and a diagonal step are best, the cheapest paths fill a parallelogram.
    /// Its far corner is where they next bend, so that is the point to head for.
    fn downhill(&self, place: Vec2, cell: IVec2, cost: i32, taken: u8) -> Vec2 {
        let firmness = self.lane.as_ref().map_or(1.0, |lane| lane.firmness);
        let weight = firmness * f32::from(self.weights.get(cell));
        let run = |step: usize| {
            STEPS[step]
                * self.run_length(
                    cell,
                    cost,
                    STEPS[step],
                    (step_length(step) as f32 * weight) as i32,
                )
        };
        let target = middle(cell + each_step(taken).map(run).sum::<IVec2>());

        // A diagonal way passes through a cell to one side. If that is dearer, it takes the corner.
        let Some(diagonal) = each_step(taken & 0xaa).next().map(|step| STEPS[step]) else {
            return target;
        };
        let corner = middle(cell) + 0.5 * diagonal.as_vec2();
        let (to_corner, to_target) = ((corner - place).abs(), (target - place).abs());
        let side = diagonal
            * if to_corner.x * to_target.y < to_corner.y * to_target.x {
                IVec2::X
            } else {
                IVec2::Y
            };
        if self.costs.get(cell + side) < cost {
            target
        } else if to_corner.min_element() > (0.2 * to_corner.max_element()).max(0.01) {
            corner + (corner - place).normalize() * 0.1
        } else {
            // From along its edge, the line through the corner would hardly enter the cell beyond.
            corner - 0.1 * diagonal.as_vec2()
        }
    }

    /// How many times `step`, which is a best one, lowers the cost by `fall`: by doubling, then halving.
    fn run_length(&self, cell: IVec2, cost: i32, step: IVec2, fall: i32) -> i32 {
        let holds = |count: i32| {
            i64::from(self.costs.get(cell + step * count))
                == i64::from(cost) - i64::from(fall) * i64::from(count)
        };
        let mut count = 1;
        while holds(2 * count) {
            count *= 2;
        }
        let mut stride = count / 2;
        while stride > 0 {
            count += if holds(count + stride) { stride } else { 0 };
            stride /= 2;
        }
        count
    }

    /// From closed ground, a place in the cheapest of the open cells that are about the nearest,
    /// and its cost. One much further may lie beyond the wall that the follower was pushed into.
    fn way_out(&self, place: Vec2, cell: IVec2) -> Option<(Vec2, i32)> {
        let exit_in = |other: IVec2| place.clamp(other.as_vec2() + 0.25, other.as_vec2() + 0.75);
        // Ground that only lacks clearance must not be left through a wall.
        let is_real = |other| self.grid.costs.get(other) != 0;
        let is_exit = |&other: &IVec2| {
            self.costs.get(other) != BLOCKED
                && (!is_real(cell) || is_clear(place, exit_in(other), is_real, |_| false))
        };
        let ring = |reach: i32| {
            let (low, high) = (cell - reach, cell + reach);
            let rows = cells_between(low, high.with_y(low.y))
                .chain(cells_between(low.with_y(high.y), high));
            let columns = cells_between(low + IVec2::Y, (high - IVec2::Y).with_x(low.x))
                .chain(cells_between((low + IVec2::Y).with_x(high.x), high - IVec2::Y));
            rows.chain(columns).filter(is_exit)
        };
        let furthest = if is_real(cell) {
            4 + (2.0 * self.options.clearance / self.grid.layout.cell_size) as i32
        } else {
            LONGEST_ESCAPE
        };
        let first = (1..=furthest).find(|&reach| ring(reach).next().is_some())?;
        let within = |distance: f32| {
            (first..=distance as i32 + 1)
                .flat_map(ring)
                .map(|other| (distance_to_cell(place, other), other))
                .filter(move |found| found.0 <= distance)
        };
        let nearest = within(1.5 * first as f32).map(|found| found.0).reduce(f32::min)?;
        let price = |&(distance, other): &(f32, IVec2)| {
            i64::from(self.costs.get(other)) + (2.0 * distance * STRAIGHT as f32) as i64
        };
        let (_, exit) = within(1.5 * nearest + 0.25).min_by_key(price)?;
        Some((exit_in(exit), self.costs.get(exit)))
    }
}

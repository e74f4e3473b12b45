//! The velocities nearest to their wishes that keep bodies clear of each other and of shapes.
//!
//! ORCA looks ahead, and may have no answer in a throng. Contact limits then let each of two
//! bodies close only half of their gap in a step, which standing still always satisfies.

// A lane indexes many arrays at once.
#![allow(clippy::needless_range_loop)]

use glam::{Vec2, Vec3Swizzles};

use super::closest::{Candidate, Finder};
use super::half_planes::HalfPlane;
use super::lanes::{Vectors, choose, greater, length, lesser, no_longer_than};
use super::limits::{Limit, nearest_allowed};
use super::nearby::{MOST_NEIGHBOURS, Nearby, Seen};
use super::orca::{Encounter, EncounterLanes};
use super::shapes::{Shapes, Touch};
use super::{SteeringSettings, TINY};

const MOST_WALLS: usize = 8;
/// Seconds ahead that a body keeps from running into a shape.
const WALL_HORIZON: f32 = 0.25;
/// Seconds in which bodies that overlap move apart.
const SEPARATION_TIME: f32 = 0.1;

/// What all bodies of a call avoid, and how.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub nearby: &'a Nearby,
    pub shapes: &'a Shapes,
    pub settings: &'a SteeringSettings,
    pub time_step: f32,
}

impl Surroundings<'_> {
    pub fn safe_velocity(self, index: u32, wish: Vec2) -> Vec2 {
        Avoider::<1, 1>::default().run(self, index, |_| wish, &mut [0.0]).get(0)
    }

    #[inline(always)]
    fn horizon(self) -> f32 {
        self.settings.avoidance_horizon.max(self.time_step)
    }

    /// The limit that keeps a body off something, and the push with which it leaves an overlap.
    /// `velocity` is that of the thing, and `normal` leads away from it.
    #[inline(always)]
    fn keep_off(
        self,
        normal: Vec2,
        gap: f32,
        share: f32,
        velocity: Vec2,
        brakes: f32,
    ) -> (HalfPlane, Vec2) {
        let (room, receding) = (greater(gap, 0.0) * share, lesser(velocity.dot(normal), 0.0));
        // It may have to brake and swerve at once, so it counts on a quarter of its brakes.
        let stoppable = (receding * receding + 0.5 * brakes * room).sqrt();
        let limit = HalfPlane { normal, least: -lesser(stoppable, room / self.time_step) };
        (limit, -(normal * lesser(gap, 0.0) / greater(SEPARATION_TIME, 2.0 * self.time_step)))
    }
}

/// Works on `LANES` bodies at once, and searches for the neighbours of `GROUP` at once. A body's
/// result does not depend on either, nor on the others in the lanes.
pub(super) struct Avoider<const LANES: usize, const GROUP: usize> {
    finder: Finder<GROUP>,
    velocities: Vectors<LANES>,
    top_speeds: [f32; LANES],
    brakes: [f32; LANES],
    separations: Vectors<LANES>,
    /// Each body's neighbours, nearest first, and how many it has.
    encounters: [EncounterLanes<LANES>; MOST_NEIGHBOURS],
    neighbour_counts: [u32; LANES],
    walls: [Limit<LANES>; MOST_WALLS],
    /// The most that any of the bodies has.
    most_neighbours: usize,
    most_walls: usize,
    /// Both start with the walls.
    ahead: [Limit<LANES>; MOST_WALLS + MOST_NEIGHBOURS],
    contacts: [Limit<LANES>; MOST_WALLS + MOST_NEIGHBOURS],
}

impl<const LANES: usize, const GROUP: usize> Default for Avoider<LANES, GROUP> {
    fn default() -> Self {
        Self {
            finder: Finder::EMPTY,
            velocities: Vectors::ZERO,
            top_speeds: [0.0; _],
            brakes: [0.0; _],
            separations: Vectors::ZERO,
            encounters: [EncounterLanes::default(); _],
            neighbour_counts: [0; _],
            walls: [Limit::NONE; _],
            most_neighbours: 0,
            most_walls: 0,
            ahead: [Limit::NONE; _],
            contacts: [Limit::NONE; _],
        }
    }
}

impl<const LANES: usize, const GROUP: usize> Avoider<LANES, GROUP> {
    /// Works on as many bodies as there are `ranges`, up to `LANES`, from the index `first` on.
    ///
    /// `ranges` has the metres within which each is likely to find its neighbours, or zero, and
    /// is set for the next call. A wrong range costs time and changes no result.
    #[inline(always)]
    pub fn run(
        &mut self,
        around: Surroundings,
        first: u32,
        wish_of: impl Fn(usize) -> Vec2,
        ranges: &mut [f32],
    ) -> Vectors<LANES> {
        let bodies = &around.nearby.bodies[first as usize..][..ranges.len()];
        let mut wishes = Vectors::ZERO;
        (self.top_speeds, self.separations) = ([0.0; _], Vectors::ZERO);
        for (lane, body) in bodies.iter().enumerate() {
            wishes.set(lane, wish_of(lane));
            self.velocities.set(lane, body.velocity);
            self.top_speeds[lane] = body.top_speed;
            self.brakes[lane] = body.brakes;
        }
        for lane in 0..LANES {
            wishes.set(lane, no_longer_than(wishes.get(lane), self.top_speeds[lane]));
        }
        self.meet_walls(around, bodies);
        self.meet_neighbours(around, first, ranges);
        self.touch_neighbours(around);

        let mut intents = self.look_ahead(&wishes, &[around.horizon(); LANES]);
        self.veer(around, &wishes, &mut intents);
        for lane in 0..LANES {
            intents.set(lane, intents.get(lane) + self.separations.get(lane));
        }
        let contacts = &mut self.contacts[..self.most_walls + self.most_neighbours];
        let mut safe = nearest_allowed(contacts, &intents, &self.top_speeds);
        for lane in 0..LANES {
            safe.set(lane, choose(self.top_speeds[lane] == 0.0, Vec2::ZERO, safe.get(lane)));
        }
        safe
    }

    fn meet_walls(&mut self, around: Surroundings, bodies: &[Seen]) {
        self.most_walls = 0;
        if around.shapes.is_empty() {
            return;
        }
        let horizon = WALL_HORIZON.max(around.time_step);
        for (lane, body) in bodies.iter().enumerate() {
            let walls =
                nearest_walls(around.shapes, body, body.radius + self.top_speeds[lane] * horizon);
            for (rank, Touch { distance, normal }) in walls.into_iter().flatten().enumerate() {
                if rank == self.most_walls {
                    (self.walls[rank], self.contacts[rank]) = (Limit::NONE, Limit::NONE);
                    self.most_walls += 1;
                }
                let gap = distance - body.radius;
                self.walls[rank].set(
                    lane,
                    HalfPlane { normal, least: -gap.max(0.0) / horizon },
                    true,
                );
                let (limit, push) =
                    around.keep_off(normal, gap, 1.0, Vec2::ZERO, self.brakes[lane]);
                self.contacts[rank].set(lane, limit, true);
                self.separations.set(lane, self.separations.get(lane) + push);
            }
        }
    }

    /// In a throng the nearest few are close by, so a search starts small and grows if it must.
    #[inline(always)]
    fn meet_neighbours(&mut self, around: Surroundings, first: u32, ranges: &mut [f32]) {
        let (nearby, wanted) = (around.nearby, around.settings.max_neighbours as usize);
        let (mut searching, mut count, mut furthest) = ([0; LANES], 0, [0.0; LANES]);
        for (lane, range) in ranges.iter_mut().enumerate() {
            let (radius, speed) =
                (nearby.bodies[first as usize + lane].radius, self.top_speeds[lane]);
            furthest[lane] =
                radius + (speed + greater(nearby.highest_speed, speed)) * around.horizon();
            // A range from another batch may take in a great many bodies of this one.
            let guess = if *range > 0.0 {
                lesser(*range, 4.0 * nearby.cell_size)
            } else {
                nearby.cell_size
            };
            *range = lesser(guess, furthest[lane]);
            searching[count] = lane;
            count += usize::from(speed > 0.0);
        }
        (self.neighbour_counts, self.most_neighbours) = ([0; _], 0);
        while count > 0 {
            let (lanes, lane_count) = (searching, std::mem::take(&mut count));
            for group in lanes[..lane_count].chunks(GROUP) {
                for (slot, &lane) in group.iter().enumerate() {
                    self.finder.look(slot, nearby, first + lane as u32, ranges[lane]);
                }
                let ranks = self.finder.nearest(wanted);
                for (slot, &lane) in group.iter().enumerate() {
                    let (last, range) = (ranks[wanted - 1][slot].distance(), &mut ranges[lane]);
                    if last > *range && *range < furthest[lane] {
                        *range = lesser(lesser(last, 2.5 * *range), furthest[lane]);
                        searching[count] = lane;
                        count += 1;
                        continue;
                    }
                    *range = 1.05 * lesser(last, furthest[lane]);
                    let found = ranks[..wanted].iter().map(|rank| rank[slot]);
                    let found = found.take_while(|other| other.distance() <= furthest[lane]);
                    self.note_neighbours(nearby, first + lane as u32, lane, found);
                }
            }
        }
    }

    #[inline(always)]
    fn note_neighbours(
        &mut self,
        nearby: &Nearby,
        index: u32,
        lane: usize,
        found: impl Iterator<Item = Candidate>,
    ) {
        let (radius, mut count) = (nearby.bodies[index as usize].radius, 0);
        for (other, encounters) in found.zip(&mut self.encounters) {
            let (offset, other) =
                (nearby.offset(index, other.index()), &nearby.bodies[other.index() as usize]);
            let (velocity, reach, share) = (
                other.velocity,
                radius + other.radius,
                if other.top_speed == 0.0 { 1.0 } else { 0.5 },
            );
            encounters.set(lane, Encounter { offset, velocity, reach, share });
            count += 1;
        }
        self.neighbour_counts[lane] = count as u32;
        self.most_neighbours = self.most_neighbours.max(count);
    }

    #[inline(always)]
    fn touch_neighbours(&mut self, around: Surroundings) {
        for (rank, encounters) in self.encounters[..self.most_neighbours].iter().enumerate() {
            let mut contact = Limit::NONE;
            for lane in 0..LANES {
                let Encounter { offset, velocity, reach, share } = encounters.get(lane);
                let (distance, is_there) =
                    (length(offset), (rank as u32) < self.neighbour_counts[lane]);
                let normal = -(offset * distance.recip());
                let (limit, push) =
                    around.keep_off(normal, distance - reach, share, velocity, self.brakes[lane]);
                contact.set(lane, limit, is_there);
                let separation = self.separations.get(lane);
                self.separations.set(lane, choose(is_there, separation + push, separation));
            }
            self.contacts[self.most_walls + rank] = contact;
        }
    }

    #[inline(always)]
    fn look_ahead(&mut self, wishes: &Vectors<LANES>, horizons: &[f32; LANES]) -> Vectors<LANES> {
        let mut urgencies = [0.0; LANES];
        for lane in 0..LANES {
            urgencies[lane] = horizons[lane].recip();
        }
        self.ahead[..self.most_walls].copy_from_slice(&self.walls[..self.most_walls]);
        for (rank, encounters) in self.encounters[..self.most_neighbours].iter().enumerate() {
            let mut limit = Limit::NONE;
            for lane in 0..LANES {
                let (velocity, wish) = (self.velocities.get(lane), wishes.get(lane));
                let plane = encounters.get(lane).half_plane(
                    velocity,
                    wish,
                    horizons[lane],
                    urgencies[lane],
                );
                limit.set(lane, plane, (rank as u32) < self.neighbour_counts[lane]);
            }
            self.ahead[self.most_walls + rank] = limit;
        }
        nearest_allowed(
            &mut self.ahead[..self.most_walls + self.most_neighbours],
            wishes,
            &self.top_speeds,
        )
    }

    /// All who are held up veer the same way and look less far, so a jam turns like a wheel.
    #[inline(always)]
    fn veer(
        &mut self,
        around: Surroundings,
        wishes: &Vectors<LANES>,
        intents: &mut Vectors<LANES>,
    ) {
        let (mut veered, mut horizons, mut veers) = (Vectors::ZERO, [0.0; LANES], [0; LANES]);
        let horizon = around.horizon();
        for lane in 0..LANES {
            let wish = wishes.get(lane);
            let held_up =
                lesser(1.0 - intents.get(lane).dot(wish) / (0.7 * wish.length_squared()), 1.0);
            veers[lane] = u32::from((length(wish) > TINY) & (held_up > 0.0));
            let turned = wish - wish.perp() * 2.0 * held_up;
            veered.set(lane, turned * length(turned).recip() * length(wish));
            horizons[lane] = greater(horizon * (1.0 - 0.7 * held_up), around.time_step);
        }
        for wall in &self.walls[..self.most_walls] {
            for lane in 0..LANES {
                veers[lane] &= u32::from(!wall.get(lane).excludes(wishes.get(lane)));
            }
        }
        if veers == [0; LANES] {
            return;
        }
        let second = self.look_ahead(&veered, &horizons);
        for lane in 0..LANES {
            intents.set(lane, choose(veers[lane] != 0, second.get(lane), intents.get(lane)));
        }
    }
}

/// Nearest first.
fn nearest_walls(shapes: &Shapes, body: &Seen, range: f32) -> [Option<Touch>; MOST_WALLS] {
    let mut walls: [Option<Touch>; MOST_WALLS] = [None; MOST_WALLS];
    shapes.visit_near(body.position.xz(), range, |touch| {
        let is_further =
            |wall: &Option<Touch>| wall.is_none_or(|wall| wall.distance > touch.distance);
        if let Some(place) = walls.iter().position(is_further) {
            walls[place..].rotate_right(1);
            walls[place] = Some(touch);
        }
    });
    walls
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::simd::KEEPS_TO_BASELINE;
    use crate::steering::{Body, Shape, Steering};
    use crate::{Random, Workers};

    const TIME_STEP: f32 = 0.05;

    /// Bodies of all sizes on several storeys; some are fixed, and many stand on one spot.
    fn throng(seed: u64) -> (Vec<Body>, Vec<Vec3>) {
        let mut random = Random::new(seed);
        let mut fraction = || random.next_fraction() as f32;
        let body = |index: usize| {
            let mut vector =
                || Vec3::new(fraction(), 0.0, fraction()) * 2.0 - Vec3::new(1.0, 0.0, 1.0);
            let (mut body, wish) = (Body::at(vector() * 25.0), vector() * 4.0);
            body.velocity = vector() * 2.0;
            body.position.y = 5.0 * fraction();
            body.radius = if index.is_multiple_of(40) { 4.0 } else { 0.2 + 0.4 * fraction() };
            match index % 8 {
                0 | 1 => body.position = Vec3::ONE,
                2 => body.locomotion.max_speed = 0.0,
                _ => {}
            }
            (body, wish)
        };
        (0..500).map(body).unzip()
    }

    #[test]
    fn the_neighbours_found_are_the_nearest_whatever_the_first_range() {
        let ((bodies, _), mut nearby) = (throng(1), Nearby::default());
        nearby.gather(&bodies);
        for (max_neighbours, range) in [(10, 0.0), (16, 0.01), (3, 1e6)] {
            let settings = SteeringSettings { max_neighbours, ..SteeringSettings::default() };
            let (shapes, mut avoider) = (Shapes::default(), Avoider::<1, 1>::default());
            let around = Surroundings {
                nearby: &nearby,
                shapes: &shapes,
                settings: &settings,
                time_step: TIME_STEP,
            };
            for (index, own) in (0..).zip(&nearby.bodies).filter(|(_, own)| own.top_speed > 0.0) {
                let distance = |other: &Seen| {
                    ((other.position - own.position).xz().length() - other.radius).max(0.0)
                };
                let mut others: Vec<(u32, &Seen)> = (0..).zip(&nearby.bodies).collect();
                others.retain(|&(id, other)| {
                    id != index
                        && (other.position.y - own.position.y).abs() <= own.height
                        && distance(other) <= own.radius + 2.0 * own.top_speed
                });
                others.sort_by(|first, second| distance(first.1).total_cmp(&distance(second.1)));
                others.truncate(max_neighbours as usize);
                avoider.run(around, index, |_| Vec2::ZERO, &mut [range]);
                let found = avoider.encounters[..avoider.most_neighbours].iter();
                let expected = others.iter().map(|&(other, _)| nearby.offset(index, other));
                assert!(found.map(|lanes| lanes.get(0).offset).eq(expected), "body {index}");
            }
        }
    }

    #[test]
    fn every_width_of_vector_and_one_body_alone_give_the_same_bits() {
        let circles = [-9.0, 0.0, 3.0].map(|x| Shape::Circle { centre: Vec3::X * x, radius: 2.0 });
        let (mut steering, mut shapes, mut nearby) =
            (Steering::new(), Shapes::default(), Nearby::default());
        steering.set_shapes(&circles).unwrap();
        shapes.replace(&circles).unwrap();
        for seed in 0..4 {
            let (bodies, wishes) = throng(seed);
            nearby.gather(&bodies);
            let settings = steering.settings();
            let around = Surroundings {
                nearby: &nearby,
                shapes: &shapes,
                settings: &settings,
                time_step: TIME_STEP,
            };
            let bits = |velocity: Vec2| velocity.to_array().map(f32::to_bits);
            let alone: Vec<_> = (0..)
                .zip(&wishes)
                .map(|(index, wish)| bits(around.safe_velocity(index, wish.xz())))
                .collect();
            for is_baseline in [true, false] {
                KEEPS_TO_BASELINE.set(is_baseline);
                let mut safe = wishes.clone();
                steering.avoid(&bodies, &wishes, TIME_STEP, &Workers::none(), &mut safe).unwrap();
                assert!(safe.iter().map(|safe| bits(safe.xz())).eq(alone.iter().copied()));
            }
        }
    }
}

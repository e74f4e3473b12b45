//! The bodies round an agent. When it looks ahead it searches for them, mostly in front. In between
//! it keeps in mind only those that it could touch.

use glam::Vec2;

use crate::crowd::bodies::{Body, Flag, Kind};
use crate::crowd::step::{Scratch, Situation};
use crate::crowd::tuning::TUNING;
use crate::steering::Locomotion;
use crate::steering::avoidance::tie_break;
use crate::steering::lanes::{greater, lesser};
use crate::stored::{require, stored};

const MAX_CONTACTS: usize = 8;
/// Neighbours that make a throng.
const THRONG: u8 = 4;
/// Radii behind its centre that an agent's search covers at least.
const BEHIND: f32 = 1.8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbours {
    /// The first `count` are the indices of the bodies that it could touch before its next look.
    contacts: [u32; MAX_CONTACTS],
    count: u8,
    /// How many bodies its last search found.
    found: u8,
    /// Metres that its next search needs to cover; infinite if that is due at once.
    range: f32,
    /// Whether someone has appeared beside it, so that it looks at once.
    pub is_alerted: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub index: u32,
    /// Metres from the agent; never zero.
    pub offset: Vec2,
    pub distance: f32,
    /// Metres between the two bodies; negative if they overlap.
    pub gap: f32,
}

impl Neighbour {
    #[inline(always)]
    fn new(here: &Situation, index: u32, other: &Body) -> Self {
        let offset = match other.point == here.body.point {
            true => tie_break(here.slot, index) * here.mesh.step(),
            false => here.offset_to(other.point),
        };
        let distance = offset.length_squared().sqrt();
        Self { index, offset, distance, gap: distance - here.body.radius - other.radius }
    }

    /// Whether a straight walk by `leg` would bump into it.
    pub fn is_in_the_way(&self, leg: Vec2) -> bool {
        let along = (self.offset.dot(leg) / leg.length_squared()).min(1.0);
        along > 0.0 && (self.offset - leg * along).length() < self.distance - self.gap
    }
}

impl Default for Neighbours {
    fn default() -> Self {
        Self { contacts: [0; _], count: 0, found: 0, range: f32::INFINITY, is_alerted: false }
    }
}

impl Neighbours {
    #[inline(always)]
    pub fn are_unknown(&self) -> bool {
        self.range == f32::INFINITY || self.is_alerted
    }

    /// Whether the agent is in a throng.
    #[inline(always)]
    pub fn are_many(&self) -> bool {
        self.found >= THRONG
    }

    /// Fills the scratch list with the bodies that the agent avoids in this step.
    #[inline(always)]
    pub(in crate::crowd) fn update(
        &mut self,
        here: &Situation,
        locomotion: &Locomotion,
        scratch: &mut Scratch,
    ) {
        scratch.neighbours.clear();
        if here.looks {
            return self.search(here, locomotion, scratch);
        }
        for &index in &self.contacts[..usize::from(self.count)] {
            let is_there = |other: &&Body| other.kind != Kind::Absent && index != here.slot;
            if let Some(other) = here.around.bodies.all.get(index as usize).filter(is_there) {
                scratch.neighbours.push(Neighbour::new(here, index, other));
            }
        }
    }

    #[inline(always)]
    fn search(&mut self, here: &Situation, locomotion: &Locomotion, scratch: &mut Scratch) {
        let (own, bodies) = (here.body, here.around.bodies);
        let is_new = self.range == f32::INFINITY;
        self.is_alerted = false;
        let speed = greater(locomotion.max_speed, own.velocity.length_squared().sqrt());
        let stride =
            speed * greater(here.around.settings.avoidance_horizon, 3.0 * here.look_interval);
        let (behind, centre) = (BEHIND * own.radius, own.centre(here.mesh.step()));
        // One that avoids nobody still wakes those who have to avoid it.
        let counts = |index: u32| {
            let other = &bodies.all[index as usize];
            (index != here.slot) & (own.avoids(other) | other.avoids(own))
        };
        let is_unseen = own.kind == Kind::Absent || (own.layers == 0 && own.avoided_layers == 0);
        (self.count, self.found, self.range) = (0, 0, lesser(self.range, behind + stride));
        if is_unseen || (own.avoided_layers == 0 && !bodies.has_sleepers) {
            return;
        }
        // In a throng the nearest few are close by, so the search shrinks, and with it its lead.
        let found = loop {
            let lead = TUNING.search_lead * greater(self.range / 1.1 - behind, 0.0);
            let middle = centre + own.direction * lead;
            let found = bodies.grid.nearest(
                middle,
                self.range,
                TUNING.neighbours,
                counts,
                &mut scratch.candidates,
            );
            let furthest = found.get(TUNING.neighbours - 1).map(|last| last.distance());
            self.range = furthest.map_or(1.3 * self.range, |furthest| 1.1 * furthest);
            self.range = greater(self.range, behind + 0.05 * stride);
            if furthest
                .is_none_or(|furthest| furthest >= lead + own.radius || lead <= 0.3 * stride * 0.5)
            {
                break found;
            }
        };
        self.found = found.len() as u8;

        let (time, mut gaps) = (here.look_interval + TUNING.contact_time, [0.0; MAX_CONTACTS]);
        // Metres that two bodies may gain on each other by swerving before the next look.
        let swerve = lesser(locomotion.max_acceleration * here.look_interval, 2.0 * speed)
            * here.look_interval;
        let margin = 0.5 * own.radius + greater(0.3 * speed * time, swerve);
        for index in found.iter().map(|found| found.index()) {
            let other = &bodies.all[index as usize];
            let neighbour = Neighbour::new(here, index, other);
            let is_told = match other.has(Flag::Awake) {
                true => is_new && other.kind == Kind::Moving && other.intent != Vec2::ZERO,
                false => other.kind == Kind::Idle && wakes(own, other, &neighbour),
            };
            if is_told {
                scratch.alerted.push(index);
            }
            if !own.avoids(other) {
                continue;
            }
            scratch.neighbours.push(neighbour);
            let closing =
                (own.velocity - other.velocity).dot(neighbour.offset) / neighbour.distance;
            if neighbour.gap < margin + greater(closing, 0.0) * time {
                self.keep_in_mind(&neighbour, &mut gaps);
            }
        }
    }

    /// When it has too many, the furthest goes. `gaps` are those of the ones that it has.
    #[inline(always)]
    fn keep_in_mind(&mut self, neighbour: &Neighbour, gaps: &mut [f32; MAX_CONTACTS]) {
        let mut place = usize::from(self.count);
        if place == MAX_CONTACTS {
            place =
                (1..MAX_CONTACTS).fold(0, |far, own| if gaps[own] > gaps[far] { own } else { far });
            if gaps[place] <= neighbour.gap {
                return;
            }
        } else {
            self.count += 1;
        }
        (self.contacts[place], gaps[place]) = (neighbour.index, neighbour.gap);
    }
}

/// Whether an idler is near the way that `own` would take, if that is `offset` from it.
#[inline]
fn is_near_the_way(own: &Body, idler: &Body, offset: Vec2) -> bool {
    own.intent != Vec2::ZERO && {
        let reach = own.radius + idler.radius;
        let along = (offset.dot(own.intent) / own.intent.length_squared()).clamp(0.0, 1.0);
        (offset - own.intent * along).length_squared() < 2.5 * reach * reach
    }
}

fn wakes(own: &Body, sleeper: &Body, neighbour: &Neighbour) -> bool {
    // Two that lean on each other at rest must not wake each other in turn.
    let depth = if own.velocity == Vec2::ZERO && own.kind == Kind::Idle { 0.3 } else { 0.0 };
    sleeper.avoids(own)
        && (neighbour.gap < -depth * sleeper.radius
            || is_near_the_way(own, sleeper, neighbour.offset))
}

/// Whether someone who walks could make an agent at rest move.
#[inline]
pub(in crate::crowd) fn is_in_traffic(here: &Situation, neighbours: &[Neighbour]) -> bool {
    neighbours.iter().any(|own| is_near_the_way(here.body_of(own), here.body, -own.offset))
}

stored! {
    struct Neighbours { 1 contacts, 2 count, 3 found, 4 range, 5 is_alerted }
    check |own| {
        let is_possible = usize::from(own.count) <= MAX_CONTACTS && own.range >= 0.0;
        require(is_possible, "no run could have led to an agent's neighbours")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_are_kept_in_mind_in_whatever_order_they_come() {
        let (mut own, mut gaps) = (Neighbours::default(), [0.0; MAX_CONTACTS]);
        for index in (0..13).map(|count| count * 5 % 13) {
            let neighbour = Neighbour { index, offset: Vec2::X, distance: 1.0, gap: index as f32 };
            own.keep_in_mind(&neighbour, &mut gaps);
        }
        own.contacts.sort_unstable();
        assert_eq!(own.contacts, [0, 1, 2, 3, 4, 5, 6, 7]);
    }

    #[test]
    fn a_sleeper_is_woken_by_one_who_heads_for_it_and_not_by_one_who_leans_on_it() {
        let mut idler = Body::default();
        (idler.kind, idler.radius, idler.height) = (Kind::Idle, 0.5, 2.0);
        (idler.layers, idler.avoided_layers) = (1, 1);
        let mut walker = idler;
        (walker.kind, walker.intent) = (Kind::Moving, Vec2::X * 3.0);
        let at = |offset: Vec2| Neighbour {
            index: 0,
            offset,
            distance: offset.length(),
            gap: offset.length() - 1.0,
        };
        assert!(wakes(&walker, &idler, &at(Vec2::new(3.0, 0.5))));
        assert!(!wakes(&walker, &idler, &at(Vec2::new(2.0, 2.0))));
        assert!(
            !wakes(&idler, &idler, &at(Vec2::X * 0.97))
                && wakes(&idler, &idler, &at(Vec2::X * 0.5))
        );
    }
}

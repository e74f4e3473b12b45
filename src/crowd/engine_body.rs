//! What a crowd learns of a body that the engine moves: how it really moves, and what it bumps
//! into that the navmesh does not show.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::agent::Agent;
use super::phases::Neighbour;
use super::tracker::Tracker;
use super::tuning::TUNING;
use crate::stored::stored;

/// Unseen things that a body remembers. After that many it tries no further way round.
const MAX_BUMPS: usize = 16;
/// Top speeds beyond which a move is a teleport.
const TELEPORT_SPEED: f32 = 20.0;

#[derive(Debug)]
pub(super) struct EngineBody {
    /// Where the game last said that it is, unless a step has read that since.
    pub told: Option<Vec3>,
    tracker: Tracker,
    /// Seconds for which something unseen has stopped it.
    stopped_for: f32,
    /// The middles of those things, and the seconds since it last met one.
    pub bumps: Vec<Vec3>,
    since_bump: f32,
}

impl EngineBody {
    pub fn at(position: Vec3) -> Self {
        let tracker = Tracker::at(position.with_y(0.0));
        Self { told: None, tracker, stopped_for: 0.0, bumps: Vec::new(), since_bump: 0.0 }
    }

    /// Metres per second.
    pub fn velocity(&self) -> Vec2 {
        self.tracker.velocity().xz()
    }
}

impl Agent {
    /// Takes in what the engine made of the last step's velocity.
    pub(super) fn watch_engine_body(&mut self, neighbours: &[Neighbour], time_step: f32) {
        let (asked, radius) = (self.velocity(), self.settings.radius);
        let (is_idle, top_speed) = (self.is_idle(), self.settings.locomotion.max_speed);
        let Some(body) = &mut self.engine_body else { return };
        let told = body.told.take();
        let position = told.unwrap_or(body.tracker.position()).with_y(0.0);
        body.tracker.update(position, time_step, TELEPORT_SPEED * top_speed.max(asked.length()));

        let (real, lost) = (body.velocity(), asked - body.velocity());
        let is_stopped = asked.length() > 0.3 * top_speed
            && real.dot(asked) < 0.3 * asked.length_squared()
            && real.length() < 0.6 * asked.length();
        let is_to_blame =
            |other: &Neighbour| other.gap < 0.5 * radius && other.offset.dot(lost) > 0.0;
        if !is_stopped || is_idle || neighbours.iter().any(is_to_blame) {
            body.stopped_for = 0.0;
        } else if told.is_some() {
            body.stopped_for += time_step;
        }

        body.since_bump = (body.since_bump + time_step).min(TUNING.bump_memory);
        if body.stopped_for > TUNING.bump_time && body.bumps.len() < MAX_BUMPS {
            let ahead = lost.normalize_or_zero() * ((1.0 + TUNING.bump_size) * radius);
            body.bumps.push(self.position + Vec3::new(ahead.x, 0.0, ahead.y));
            (body.stopped_for, body.since_bump, self.search.is_wanted) = (0.0, 0.0, true);
        } else if body.since_bump >= TUNING.bump_memory && !body.bumps.is_empty() {
            // It may have been a door, which has opened since.
            body.bumps.clear();
            self.search.is_wanted |= self.progress == super::agent::Progress::Obstructed;
        }
    }
}

stored! { struct EngineBody: Clone { 1 told, 2 tracker, 3 stopped_for, 4 bumps, 5 since_bump } }

//! What a sensor knows, how that changes, and the events that follow.

use std::cmp::Ordering;

use glam::Vec3;

use super::bodies::{Bodies, Spot};
use super::sensors::Sensor;
use crate::world::{AgentHandle, SensorHandle, TargetHandle};

/// With a full memory, a target in sight gives way to one within this share of its distance.
const MUCH_NEARER: f32 = 0.5;

/// How something was learnt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sense {
    /// The target was in sight.
    Sight,
    /// A noise was heard.
    Hearing,
    /// The game said so, with [`crate::world::World::inform`].
    Report,
}

/// What a sensor knows of one target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// `None` for the latest noise that had no maker.
    pub target: Option<TargetHandle>,
    /// The agent that the target is on.
    pub agent: Option<AgentHandle>,
    /// Where it was last seen or heard. That place moves with the surface of the target's agent,
    /// or else with that of the sensor's agent if it is on that ground.
    pub position: Vec3,
    /// Its velocity then, if it was seen; otherwise zero.
    pub velocity: Vec3,
    /// When that was, in seconds of steps since the world was made.
    pub time: f64,
    /// Seconds since then.
    pub age: f32,
    /// How it was learnt.
    pub sense: Sense,
    /// The tag of the noise, if it was heard; otherwise 0.
    pub tag: u32,
    /// From 0 to 1. It builds while the target is in sight, and fades while it is not.
    pub awareness: f32,
    /// The share of its samples that were in plain view at the last look.
    pub exposure: f32,
    /// Whether any was.
    pub is_visible: bool,
    /// True from its "seen" event to its "lost" event. This is the one to act on: it does not
    /// flicker.
    pub is_detected: bool,
}

/// What a sensor noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SenseEventKind {
    /// It detected a target.
    Seen,
    /// A detected target has been out of sight for too long, or was removed.
    Lost,
    /// A noise reached it.
    Heard,
    /// It dropped its memory of something that it had detected, heard or been told of.
    Forgotten,
}

/// An event of the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SenseEvent {
    /// What happened.
    pub kind: SenseEventKind,
    /// To whom.
    pub sensor: SensorHandle,
    /// The agent that the sensor is on.
    pub sensor_agent: Option<AgentHandle>,
    /// `None` for a noise with no maker. It is stale if the target was removed.
    pub target: Option<TargetHandle>,
    /// The agent that the target is on.
    pub target_agent: Option<AgentHandle>,
    /// Where the noise was, or where the target was last known to be.
    pub position: Vec3,
    /// For "heard", the level at which the noise arrived; otherwise 0.
    pub loudness: f32,
    /// As [`Memory::tag`].
    pub tag: u32,
}

/// How a target looked at the last look.
#[derive(Clone, Copy)]
pub(super) struct Impression {
    pub exposure: f32,
    pub salience: f32,
    pub distance: f32,
}

/// A memory as it is stored.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    pub target: Option<TargetHandle>,
    pub agent: Option<AgentHandle>,
    pub spot: Spot,
    pub velocity: Vec3,
    pub time: f64,
    pub sense: Sense,
    pub tag: u32,
    /// The level at which it was heard, or 0.
    pub loudness: f32,
    pub awareness: f32,
    /// `None` while it is out of sight.
    pub impression: Option<Impression>,
    pub is_detected: bool,
    /// False for a mere glimpse, which is dropped with no event when awareness runs out.
    pub is_known: bool,
    /// That of its target, or 0.
    pub team: u32,
    /// Whether it came from a saved game, and has had no news since.
    pub is_restored: bool,
}

impl Trace {
    /// News of a target, at rest and out of sight.
    pub fn new(
        (target, agent): (Option<TargetHandle>, Option<AgentHandle>),
        spot: Spot,
        time: f64,
        sense: Sense,
    ) -> Self {
        Self {
            target,
            agent,
            spot,
            velocity: Vec3::ZERO,
            time,
            sense,
            tag: 0,
            loudness: 0.0,
            awareness: 0.0,
            impression: None,
            is_detected: false,
            is_known: sense != Sense::Sight,
            team: 0,
            is_restored: false,
        }
    }

    /// Whether the wider view that keeps a target applies to it.
    pub fn is_followed(&self) -> bool {
        self.is_detected || self.impression.is_some()
    }

    /// Later news is fresher, and of the noises of one moment, the louder.
    pub fn freshness(&self) -> (f64, f32) {
        (self.time, if self.sense == Sense::Hearing { self.loudness } else { f32::INFINITY })
    }

    /// The lesser of two is the first to make room.
    fn worth(&self, other: &Self) -> Ordering {
        let rank = |trace: &Self| {
            let nearness = trace.impression.map(|impression| -impression.distance);
            (nearness, trace.is_detected, trace.freshness())
        };
        rank(self).partial_cmp(&rank(other)).unwrap_or(Ordering::Equal)
    }
}

/// A sensor whose memories are changing.
pub(super) struct Mind<'a> {
    pub handle: SensorHandle,
    pub sensor: &'a mut Sensor,
    pub bodies: Bodies<'a>,
    pub events: &'a mut Vec<SenseEvent>,
}

impl Mind<'_> {
    pub fn announce(&mut self, kind: SenseEventKind, trace: &Trace) {
        self.events.push(SenseEvent {
            kind,
            sensor: self.handle,
            sensor_agent: self.sensor.agent,
            target: trace.target,
            target_agent: trace.agent,
            position: self.bodies.position(trace.spot),
            loudness: if kind == SenseEventKind::Heard { trace.loudness } else { 0.0 },
            tag: trace.tag,
        });
    }

    fn forget(&mut self, index: usize) {
        let trace = self.sensor.traces.remove(index);
        if trace.is_detected {
            self.announce(SenseEventKind::Lost, &trace);
        }
        if trace.is_known {
            self.announce(SenseEventKind::Forgotten, &trace);
        }
    }

    pub fn forget_where(&mut self, unwanted: impl Fn(&Trace) -> bool) {
        while let Some(index) = self.sensor.traces.iter().position(&unwanted) {
            self.forget(index);
        }
    }

    fn least_worth(&self, among: impl Fn(&Trace) -> bool) -> Option<(usize, &Trace)> {
        let traces = self.sensor.traces.iter().enumerate();
        traces.filter(|(_, trace)| among(trace)).min_by(|a, b| a.1.worth(b.1))
    }

    /// The memory that gives way to news when there is no room. Teams share the room, so that a
    /// crowd of one team never hides another.
    fn displaced_by(&self, news: &Trace) -> Option<usize> {
        let mut counts = [0_u16; u32::BITS as usize];
        self.sensor.traces.iter().for_each(|trace| counts[trace.team as usize] += 1);
        let (count, own) =
            (|trace: &Trace| counts[trace.team as usize], counts[news.team as usize]);
        let may_go = |trace: &Trace| {
            trace.team == news.team
                || count(trace) > own
                || (!trace.is_followed() && count(trace) > 1)
        };
        let (index, least) = self.least_worth(may_go)?;
        let gives_way = match (least.impression, news.impression) {
            (Some(old), Some(new)) => new.distance < MUCH_NEARER * old.distance,
            (None, Some(_)) => true,
            (_, None) => !least.is_followed() && news.freshness() >= least.freshness(),
        };
        if gives_way {
            return Some(index);
        }
        // A lead of one would only change hands for ever.
        let most =
            counts.into_iter().max().filter(|&most| most > own + 1 && news.target.is_some())?;
        self.least_worth(|trace| count(trace) == most).map(|(index, _)| index)
    }

    /// Takes in news. Hearsay does not overrule the eyes, nor crowd out a detected target of
    /// its own team.
    pub fn learn(&mut self, news: Trace) {
        if let Some(old) = self.sensor.traces.iter_mut().find(|old| old.target == news.target) {
            let is_known = old.is_known || news.is_known;
            // Noises must not put off the loss of a target that is out of sight.
            let awareness =
                if old.is_detected { old.awareness } else { old.awareness.max(news.awareness) };
            let stands = old.impression.is_some() || old.freshness() > news.freshness();
            let latest = if stands && news.impression.is_none() { *old } else { news };
            *old = Trace { awareness, is_known, is_detected: old.is_detected, ..latest };
            return;
        }
        if self.sensor.traces.len() >= self.sensor.settings.attention.capacity as usize {
            let Some(index) = self.displaced_by(&news) else { return };
            self.forget(index);
        }
        self.sensor.traces.push(news);
    }

    /// Lets `time_step` seconds pass, up to `now`.
    pub fn advance(&mut self, now: f64, time_step: f32) {
        let attention = self.sensor.settings.attention;
        while self.sensor.traces.len() > attention.capacity as usize
            && let Some((index, _)) = self.least_worth(|_| true)
        {
            self.forget(index);
        }
        let mut index = 0;
        while let Some(trace) = self.sensor.traces.get_mut(index) {
            let salience = trace.impression.map(|impression| impression.salience);
            trace.awareness = attention.advance(trace.awareness, salience, time_step);
            let is_over = now >= trace.time + f64::from(attention.forget_time)
                || (!trace.is_known && trace.awareness == 0.0);
            let change = match (salience, trace.is_detected) {
                (None, _) if is_over => {
                    self.forget(index);
                    continue;
                }
                (Some(_), false) if trace.awareness >= attention.detect_threshold => {
                    Some(SenseEventKind::Seen)
                }
                (None, true) if trace.awareness <= attention.lose_threshold => {
                    Some(SenseEventKind::Lost)
                }
                _ => None,
            };
            if let Some(kind) = change {
                (trace.is_detected, trace.is_known) = (kind == SenseEventKind::Seen, true);
                let trace = *trace;
                self.announce(kind, &trace);
            }
            index += 1;
        }
        self.sensor.settled = now;
        self.sensor.rest();
    }
}

//! Sensors, targets and occluders in snapshots.

use super::bodies::Spot;
use super::memory::{Impression, Sense, SenseEvent, SenseEventKind, Trace};
use super::occluders::{Form, OccluderRecord};
use super::sensors::{Sensor, SensorSettings};
use super::targets::{Presence, TargetRecord};
use super::{SenseSettings, SenseStatistics, Senses};
use crate::error::Result;
use crate::perception::check_direction;
use crate::stored::{require, stored};

stored! {
    struct Senses: Clone {
        1 settings, 2 time, 3 settled, 4 scene, 5 occluders, 6 riders, 7 sensors, 8 targets,
        9 has_departures, 10 queue, 11 looks, 12 noises, 13 events, 14 early_events, 15 statistics,
    }
    derived { memory_room }
    check Self::check_stored
}
stored! { struct SenseSettings { 1 budget, 2 engine_rays } }
stored! { struct SenseStatistics { 1 looks, 2 rays, 3 waiting_sensors, 4 waiting_noises } }
stored! {
    struct Sensor: Clone {
        1 settings, 2 agent, 3 position, 4 forward, 5 next_look, 6 has_looked, 7 rests_until,
        8 settled, 9 traces,
    }
    check |own| own.forward.map_or(Ok(()), |forward| check_direction("forward", forward))
}
stored! {
    struct SensorSettings { 1 sight, 2 hearing, 3 attention, 4 interval, 5 own_target }
    check |own| own.check()
}
stored! {
    struct Trace {
        1 target, 2 agent, 3 spot, 4 velocity, 5 time, 6 sense, 7 tag, 8 loudness, 9 awareness,
        10 impression, 11 is_detected, 12 is_known, 13 team = 0, 14 is_restored = false,
    }
    check |own| require(own.team < u32::BITS, "a memory is of no team")
}
stored! { struct Impression { 1 exposure, 2 salience, 3 distance } }
stored! { enum Sense { 0 Sight, 1 Hearing, 2 Report } }
stored! {
    struct SenseEvent {
        1 kind, 2 sensor, 3 sensor_agent, 4 target, 5 target_agent, 6 position, 7 loudness, 8 tag,
    }
}
stored! { enum SenseEventKind { 0 Seen, 1 Lost, 2 Heard, 3 Forgotten } }
stored! { struct Spot { 1 position, 2 on } }
stored! {
    struct TargetRecord {
        1 appearance, 2 agent, 3 position, 4 velocity, 5 placed_at, 6 placed_over,
        7 pace = f32::INFINITY, 8 pace_ends = 0.0,
    }
}
stored! {
    struct Presence { 1 handle, 2 agent, 3 spot, 4 velocity, 5 team = 0 }
    check |own| require(own.team < u32::BITS, "a target is of no team")
}
stored! { struct OccluderRecord { 1 settings, 2 carrier, 3 form } }
stored! {
    enum Form {
        0 Shape { 1 id, 2 shape, 3 transform }, 1 Level { 1 version, 2 meshes, 3 flat, 4 walls },
    }
}

impl Senses {
    fn check_stored(&mut self) -> Result<()> {
        let capacities = self.sensors.iter().map(|(_, own)| own.settings.attention.capacity);
        self.memory_room = capacities.map(|capacity| capacity as usize).sum();
        let has_times =
            [self.time, self.settled].iter().all(|time| (0.0..f64::INFINITY).contains(time));
        require(
            has_times && self.settings.budget > 0,
            "the senses' clock or budget is out of range",
        )?;
        let mut riders = self.riders.clone();
        riders.sort_unstable();
        let mut carried = self.occluders.select(|record| record.carrier.is_some());
        carried.sort_unstable();
        require(riders == carried, "an occluder does not match its surface")
    }
}

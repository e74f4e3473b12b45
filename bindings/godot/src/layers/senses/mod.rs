//! Sensors, and what they see, hear and are blocked by.

mod facing;
mod knowledge;
mod noise;
mod occluder;
mod physics;
mod sensor;
mod target;

use godot::prelude::*;
use wayfold::world::SenseEventKind;

use super::lease::owner_id;
use crate::realm::with_world;
use crate::runtime::Frame;

pub fn before_step(frame: &Frame) {
    physics::before_step(frame.space);
}

/// Turns the step's events into signals.
pub fn after_step(frame: &mut Frame) {
    let space = frame.space;
    physics::answer_rays(space);
    for event in with_world(space, |world| world.sense_events().to_vec()) {
        let sensor = owner_id(event.sensor.to_bits(), space);
        let target = event.target.and_then(|target| owner_id(target.to_bits(), space));
        // An earlier handler may free either node, so they are looked up at the last moment.
        frame.defer(move || {
            let alive = |id: Option<InstanceId>| Gd::<Node>::try_from_instance_id(id?).ok();
            let Some(mut sensor) = alive(sensor).filter(|node| node.is_inside_tree()) else {
                return;
            };
            let (target, position) = (alive(target).to_variant(), space.variant(event.position));
            let (signal, arguments) = match event.kind {
                SenseEventKind::Seen if !target.is_nil() => ("target_seen", vec![target]),
                SenseEventKind::Lost => ("target_lost", vec![target, position]),
                SenseEventKind::Forgotten if event.target.is_some() => {
                    ("target_forgotten", vec![target])
                }
                SenseEventKind::Heard => (
                    "noise_heard",
                    vec![position, event.loudness.to_variant(), event.tag.to_variant(), target],
                ),
                _ => return,
            };
            sensor.emit_signal(signal, &arguments);
        });
    }
}

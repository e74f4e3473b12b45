//! What the world writes to a blackboard before its brain thinks.

use super::{Mind, unless_null};
use crate::crowd::AgentStatus;
use crate::decision::{Key, Value};
use crate::world::{Memory, SensorHandle, World};

impl Mind {
    fn live_sensor(&self) -> Option<SensorHandle> {
        unless_null(self.sensor).filter(|_| !self.is_senseless)
    }

    /// Returns the memory that the `target.` keys now describe.
    pub(super) fn learn(&mut self, world: &World) -> Option<Memory> {
        let mut focus = None;
        if let Some(sensor) = self.live_sensor() {
            let found = world.focus(sensor);
            (self.is_senseless, focus) = (found.is_err(), found.unwrap_or(None));
            self.learn_of_target(focus);
            self.learn_of_noises(world);
        }
        self.learn_of_self(world);
        let [own, target] =
            [Key::SELF_POSITION, Key::TARGET_POSITION].map(|key| self.brain.get(key));
        if let (Ok(Value::Point(own)), Ok(Value::Point(target))) = (own, target) {
            self.brain.inform(Key::TARGET_DISTANCE, own.distance(target));
        }
        focus
    }

    fn learn_of_self(&mut self, world: &World) {
        use AgentStatus::{
            Arrived, Blocked, Moving, NoPath, OffMesh, OnLink, WaitingForLink, WaitingForPath,
        };
        let (sensor, brain) = (self.live_sensor(), &mut self.brain);
        if let Some(Ok(state)) = unless_null(self.agent).map(|agent| world.agent(agent)) {
            let is_moving =
                matches!(state.status, WaitingForPath | WaitingForLink | Moving | Blocked | OnLink);
            brain.inform(Key::SELF_POSITION, state.position);
            brain.inform(Key::SELF_SPEED, state.velocity.length());
            brain.inform(Key::SELF_MOVING, is_moving);
            brain.inform(Key::SELF_ARRIVED, state.status == Arrived);
            brain.inform(Key::SELF_BLOCKED, state.status == Blocked);
            brain.inform(Key::SELF_NO_PATH, state.status == NoPath);
            brain.inform(Key::SELF_OFF_MESH, state.status == OffMesh);
        } else if let Some(Ok(observer)) = sensor.map(|own| world.observer(own)) {
            brain.inform(Key::SELF_POSITION, observer.position);
        }
    }

    /// With no target, the last position stays, for a branch that is still using it.
    pub(super) fn learn_of_target(&mut self, focus: Option<Memory>) {
        let brain = &mut self.brain;
        brain.inform(Key::TARGET_KNOWN, focus.is_some());
        brain.inform(Key::TARGET_VISIBLE, focus.is_some_and(|memory| memory.is_detected));
        let target = focus.and_then(|memory| memory.target).unwrap_or_default();
        brain.inform(Key::TARGET_ID, target.to_bits());
        brain.inform(Key::TARGET_AWARENESS, focus.map_or(0.0, |memory| memory.awareness));
        brain.inform(Key::TARGET_AGE, focus.map_or(f32::INFINITY, |memory| memory.age));
        brain.inform(Key::TARGET_VELOCITY, focus.map(|own| own.velocity).unwrap_or_default());
        focus.inspect(|memory| brain.inform(Key::TARGET_POSITION, memory.position));
    }

    /// It reads memories and not events, so that it misses none between its turns.
    fn learn_of_noises(&mut self, world: &World) {
        for memory in world.heard_noises(self.sensor) {
            if memory.time > self.heard_at {
                self.heard_at = memory.time;
                self.brain.inform(Key::NOISE_HEARD, true);
                self.brain.inform(Key::NOISE_POSITION, memory.position);
                self.brain.inform(Key::NOISE_TAG, memory.tag as f32);
            }
        }
    }
}

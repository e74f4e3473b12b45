//! What scripts can ask of a sensor, and tell it.

use glam::Vec3;
use godot::prelude::*;
use wayfold::perception::Verdict;
use wayfold::world::{Memory, Sense, SensorHandle, TargetHandle, World};

use crate::complaint::{Outcome, name_of, refuse};
use crate::layers::lease::{handle_of, owner_of};
use crate::layers::lookup::{class_of, is, owner_under};
use crate::realm::with_world;
use crate::space::Space;

pub struct Knowledge {
    /// `None` while it is not in the world, and so knows nothing.
    pub sensor: Option<SensorHandle>,
    pub space: Space,
}

impl Knowledge {
    /// `node` is a target or has one under it. `None` if it is null or not in the world.
    fn target(&self, node: Option<Gd<Node>>) -> Outcome<Option<TargetHandle>> {
        let (Some(node), space) = (node, self.space) else { return Ok(None) };
        let own = is::<TargetHandle>(&node, space).then(|| node.clone());
        match own.or_else(|| owner_under::<TargetHandle>(&node, space)) {
            Some(target) => Ok(handle_of(&target, space)),
            None => refuse!("{} has no {}", name_of(&node), class_of::<TargetHandle>(space)),
        }
    }

    fn about<T>(
        &self,
        node: Option<Gd<Node>>,
        ask: impl FnOnce(&mut World, SensorHandle, TargetHandle) -> wayfold::Result<T>,
    ) -> Outcome<Option<T>> {
        let Some((sensor, target)) = self.sensor.zip(self.target(node)?) else { return Ok(None) };
        Ok(Some(with_world(self.space, |world| ask(world, sensor, target))?))
    }

    pub fn memory(&self, node: Option<Gd<Node>>) -> Outcome<Option<Memory>> {
        Ok(self.about(node, |world, sensor, target| world.memory(sensor, target))?.flatten())
    }

    pub fn memories(&self) -> Vec<Memory> {
        with_world(self.space, |world| Some(world.memories(self.sensor?).ok()?.collect()))
            .unwrap_or_default()
    }

    pub fn focus(&self) -> Option<Memory> {
        with_world(self.space, |world| world.focus(self.sensor?).ok()?)
    }

    pub fn node_of(&self, memory: &Memory) -> Option<Gd<Node>> {
        owner_of(memory.target?, self.space)
    }

    pub fn inform(&self, node: Option<Gd<Node>>, position: Vec3) -> Outcome {
        match self.about(node, |world, sensor, target| world.inform(sensor, target, position))? {
            Some(()) => Ok(()),
            None => refuse!("inform needs both the sensor and a target in the scene tree"),
        }
    }

    pub fn forget(&self, node: Option<Gd<Node>>) -> Outcome {
        self.about(node, |world, sensor, target| world.forget(sensor, Some(target))).map(drop)
    }

    pub fn forget_all(&self) {
        with_world(self.space, |world| world.forget(self.sensor?, None).ok());
    }

    /// The number of targets, their paths with a zero after each, and the library's own bytes.
    pub fn save(&self, node: &Gd<Node>) -> Outcome<PackedByteArray> {
        let Some(sensor) = self.sensor else {
            refuse!("save_state needs the sensor in the scene tree")
        };
        let memories = self.memories();
        let targets: Vec<TargetHandle> =
            memories.iter().filter_map(|memory| memory.target).collect();
        let mut bytes = (targets.len() as u16).to_le_bytes().to_vec();
        for &target in &targets {
            let path = owner_of(target, self.space).map(|own| node.get_path_to(&own).to_string());
            bytes.extend(path.unwrap_or_default().bytes().chain([0]));
        }
        bytes.extend(with_world(self.space, |world| world.save_memories(sensor, &targets))?);
        Ok(bytes.into())
    }

    pub fn restore(&self, node: &Gd<Node>, state: &PackedByteArray) -> Outcome {
        let Some(sensor) = self.sensor else {
            refuse!("restore_state needs the sensor in the scene tree")
        };
        let (&count, rest) = state.as_slice().split_first_chunk().unwrap_or((&[0; 2], &[]));
        let mut parts: Vec<&[u8]> =
            rest.splitn(usize::from(u16::from_le_bytes(count)) + 1, |&byte| byte == 0).collect();
        let bytes = parts.pop().unwrap_or_default();
        let find = |path: &[u8]| {
            handle_of(&node.get_node_or_null(str::from_utf8(path).ok()?)?, self.space)
        };
        let targets: Vec<TargetHandle> =
            parts.into_iter().map(|path| find(path).unwrap_or_default()).collect();
        Ok(with_world(self.space, |world| world.restore_memories(sensor, bytes, &targets))?)
    }

    pub fn explain(&self, node: Option<Gd<Node>>) -> Outcome<GString> {
        let Some(report) =
            self.about(node, |world, own, target| world.explain_sight(own, target))?
        else {
            return Ok("not in the scene tree".into());
        };
        let occluder = report.obstruction.and_then(|hit| owner_of(hit.occluder, self.space));
        Ok(match (report.verdict, occluder) {
            (Verdict::Itself, _) => "its own body",
            (Verdict::TeamIgnored, _) => "not in team_mask",
            (Verdict::LayerIgnored, _) => "not in target_mask",
            (Verdict::Invisible, _) => "visibility is 0",
            (Verdict::OutOfRange, _) => "out of range",
            (Verdict::OutsideHorizontalView, _) => "beside or behind the view",
            (Verdict::OutsideVerticalView, _) => "above or below the view",
            (Verdict::Occluded, Some(occluder)) => {
                return Ok(GString::from(&format!("hidden by {}", name_of(&occluder))));
            }
            (Verdict::Occluded, None) => "hidden by a collider",
            (Verdict::Seen, _) => "seen",
            _ => "not noticed yet",
        }
        .into())
    }

    pub fn describe(&self, memory: &Memory) -> VarDictionary {
        let sense = [Sense::Sight, Sense::Hearing].iter().position(|&sense| sense == memory.sense);
        let mut entries = VarDictionary::new();
        entries.set("target", &self.node_of(memory).to_variant());
        entries.set("position", &self.space.variant(memory.position));
        entries.set("velocity", &self.space.variant(memory.velocity));
        entries.set("age", memory.age);
        entries.set("sense", sense.unwrap_or(2) as i32);
        entries.set("tag", memory.tag);
        entries.set("awareness", memory.awareness);
        entries.set("exposure", memory.exposure);
        entries.set("seen", memory.is_detected);
        entries
    }
}

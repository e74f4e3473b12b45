//! A brain node's brain. It stays in the world, paused, while the node is out of the tree, and so
//! keeps its blackboard and its place.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use wayfold::decision::{Brain, Definition, Value};
use wayfold::world::{BrainHandle, BrainSettings};

use super::blackboard::{Entry, id_of, property_of, stored, takes_path, type_of, variant_of};
use super::definition::{Stamp, WayfoldBrainDefinition};
use crate::complaint::{Outcome, report};
use crate::layers::chance::random_seed;
use crate::layers::lease::{Lease, owner_id};
use crate::layers::lookup::named;
use crate::realm::with_world;
use crate::saved_game::Record;
use crate::space::Space;

pub type Resource = Option<Gd<WayfoldBrainDefinition>>;

#[derive(Clone)]
pub struct Mind {
    space: Space,
    brain: Option<(Lease<BrainHandle>, Stamp)>,
    /// The keys that are set as properties.
    presets: BTreeMap<String, Variant>,
    /// Those of them that the brain has yet to get.
    due: BTreeSet<String>,
    /// The keys that hold nodes, each with the id that was last written for it.
    bound: BTreeMap<String, (InstanceId, Option<u64>)>,
    /// The actions that it has complained of.
    pub unhandled: BTreeSet<String>,
}

impl Mind {
    pub fn new(space: Space) -> Self {
        let (presets, due, bound, unhandled) = Default::default();
        Self { space, brain: None, presets, due, bound, unhandled }
    }

    pub fn handle(&self) -> Option<BrainHandle> {
        self.brain.as_ref().filter(|(lease, _)| lease.is_valid()).map(|(lease, _)| lease.handle)
    }

    pub fn inspect<T>(&self, look: impl FnOnce(&Brain) -> T) -> Option<T> {
        let handle = self.handle()?;
        with_world(self.space, |world| world.brain(handle).ok().map(look))
    }

    /// Makes sure that the world has a brain of this definition, with the presets.
    pub fn wake(
        &mut self,
        node: &Gd<Node>,
        resource: &Resource,
        seed: i64,
    ) -> Outcome<BrainHandle> {
        let opened = WayfoldBrainDefinition::open(resource);
        let stamp = opened.as_ref().ok().map(|opened| opened.1);
        let is_there = self.inspect(|_| ()).is_some();
        self.brain.take_if(|brain| Some(brain.1) != stamp || !is_there);
        let (definition, stamp) = opened?;
        let handle = match self.handle() {
            Some(handle) => handle,
            None => {
                let handle = add(&definition, seed, self.space)?;
                self.brain = Some((Lease::new(handle, node, self.space), stamp));
                (self.due, self.bound) = (self.presets.keys().cloned().collect(), BTreeMap::new());
                handle
            }
        };
        self.apply_presets(node, &definition);
        Ok(handle)
    }

    fn apply_presets(&mut self, node: &Gd<Node>, definition: &Definition) {
        for key in std::mem::take(&mut self.due) {
            // A scene may hold a key that the file no longer has.
            let Some(value) = self.presets.get(&key).filter(|_| definition.key(&key).is_ok())
            else {
                continue;
            };
            let value = match value.try_to::<NodePath>() {
                Ok(_) if !node.is_inside_tree() => {
                    self.due.insert(key);
                    continue;
                }
                Ok(path) => {
                    named(node, &format!("the key \"{key}\""), &path).map(|at| at.to_variant())
                }
                Err(_) => Ok(value.clone()),
            };
            report(node, value.and_then(|value| self.set(&key, &value)));
        }
    }

    /// Joins it to an agent and a sensor, or to none.
    pub fn connect(&mut self, change: impl FnOnce(&mut BrainSettings)) -> Outcome {
        let Some(brain) = self.handle() else { return Ok(()) };
        with_world(self.space, |world| {
            let old = world.brain_settings(brain)?;
            let mut new = old;
            change(&mut new);
            if new.agent == old.agent {
                return Ok(world.set_brain_settings(brain, new)?);
            }
            // Another agent would send it back to its root. To the user, it is the same agent.
            let saved = world.save_brain(brain)?;
            world.set_brain_settings(brain, new)?;
            Ok(world.restore_brain(brain, &saved)?)
        })
    }

    /// Pauses it and lets go of its agent. Its actions are asked for again when it goes on.
    pub fn shelve(&mut self) -> Outcome {
        self.connect(|own| (own.agent, own.sensor, own.paused) = (None, None, true))?;
        let Some(brain) = self.handle() else { return Ok(()) };
        with_world(self.space, |world| Ok(world.restore_brain(brain, &world.save_brain(brain)?)?))
    }

    pub fn restore(&mut self, brain: BrainHandle, bytes: &[u8]) -> Outcome {
        with_world(self.space, |world| world.restore_brain(brain, bytes))?;
        // Paths have yet to be followed, and ids of another run mean nothing in this one.
        let is_id = |key: &String| self.inspect(|own| own.get(key.as_str()));
        let due = self.due.iter().filter(|key| matches!(is_id(key), Some(Ok(Value::Id(_)))));
        self.due = due.cloned().collect();
        self.bound.values_mut().for_each(|bound| bound.1 = None);
        self.refresh_ids()
    }

    /// The keys that hold nodes, for a saved game.
    pub fn save(&self) -> Record {
        let bound = self.bound.iter().map(|(key, &(node, written))| {
            let record = Record::default().with("key", key.as_str()).with_node("node", node);
            record.with("id", written.unwrap_or(0) as i64)
        });
        Record::default().with_records("bound", bound)
    }

    /// Takes over the brain of a saved game. Its actions are asked for again.
    pub fn load(
        &mut self,
        record: Option<&Record>,
        node: &Gd<Node>,
        resource: &Resource,
    ) -> Outcome {
        let stamp = WayfoldBrainDefinition::open(resource).ok().map(|opened| opened.1);
        self.brain = stamp.and_then(|stamp| Some((Lease::load(record, node, self.space)?, stamp)));
        let Some((brain, record)) = self.handle().zip(record) else { return Ok(()) };
        let bound = |own: &Record| {
            let written = Some(own.get::<i64>("id") as u64);
            Some((own.get::<String>("key"), (own.node("node", node)?.instance_id(), written)))
        };
        (self.due, self.bound) =
            (BTreeSet::new(), record.records("bound").iter().filter_map(bound).collect());
        with_world(self.space, |world| Ok(world.restore_brain(brain, &world.save_brain(brain)?)?))
    }

    pub fn set(&mut self, key: &str, value: &Variant) -> Outcome {
        let Some((brain, kind)) = self.handle().zip(self.inspect(|own| type_of(own, key))) else {
            return Ok(());
        };
        let entry = Entry::read(key, kind?, value, self.space)?;
        self.due.remove(key);
        self.bound.remove(key);
        match entry {
            Entry::Value(value) => {
                with_world(self.space, |world| world.set_brain_value(brain, key, value))?
            }
            Entry::Route(points) => {
                with_world(self.space, |world| world.set_brain_route(brain, key, &points))?;
            }
            Entry::Node(node) => drop(self.bound.insert(key.to_owned(), (node, None))),
        }
        self.refresh_ids()
    }

    pub fn get(&self, key: &str) -> Outcome<Variant> {
        let read = |own: &Brain| (own.get(key), variant_of(own, key, self.space));
        let Some((value, plain)) = self.inspect(read) else { return Ok(Variant::nil()) };
        let Ok(Value::Id(id)) = value else { return plain };
        let own = self.bound.get(key).filter(|bound| bound.1 == Some(id)).map(|bound| bound.0);
        Ok(match own.or(self.node_for(id)) {
            Some(node) => Gd::<Node>::try_from_instance_id(node).ok().to_variant(),
            None if id == 0 => Variant::nil(),
            None => plain?,
        })
    }

    /// Writes the ids of the nodes that have got other handles, or have been freed.
    pub fn refresh_ids(&mut self) -> Outcome {
        let Some(brain) = self.handle() else { return Ok(()) };
        for (key, (node, written)) in &mut self.bound {
            let id = id_of(*node, self.space);
            let old = written.replace(id);
            with_world(self.space, |world| {
                // If the brain has set the key itself since then, that stands.
                let present = world.brain(brain)?.get(key.as_str())?;
                match old.is_none_or(|old| old != id && present == Value::Id(old)) {
                    true => world.set_brain_value(brain, key.as_str(), Value::Id(id)),
                    false => Ok(()),
                }
            })?;
        }
        Ok(())
    }

    pub fn node_for(&self, id: u64) -> Option<InstanceId> {
        let bound = self.bound.values().find(|bound| id != 0 && bound.1 == Some(id));
        bound.map(|bound| bound.0).or(owner_id(id, self.space))
    }

    pub fn properties(&self, resource: &Resource) -> Vec<PropertyInfo> {
        let Ok((definition, _)) = WayfoldBrainDefinition::open(resource) else {
            // While the file is broken, saving the scene must not lose them.
            return self.presets.iter().map(|(key, value)| stored(key, value)).collect();
        };
        let own = definition.keys().filter(|key| !key.built_in);
        own.map(|key| property_of(key, self.presets.contains_key(key.name), self.space)).collect()
    }

    /// What the file gives a key, as a property.
    pub fn default_of(&self, key: &str, resource: &Resource) -> Option<Variant> {
        let fresh = Brain::new(&WayfoldBrainDefinition::open(resource).ok()?.0, 0);
        match takes_path(type_of(&fresh, key).ok()?) {
            true => Some(NodePath::default().to_variant()),
            false => variant_of(&fresh, key, self.space).ok(),
        }
    }

    /// In a running game, the present value of a key that does not take a path.
    pub fn property(&self, key: &str, resource: &Resource) -> Option<Variant> {
        let is_live = |own: &Brain| type_of(own, key).is_ok_and(|kind| !takes_path(kind));
        if self.inspect(is_live) == Some(true) && !self.due.contains(key) {
            return self.get(key).ok();
        }
        self.presets.get(key).cloned().or_else(|| self.default_of(key, resource))
    }

    pub fn preset(&mut self, key: &str, value: Variant, resource: &Resource) {
        let is_default =
            crate::runtime::is_editor() && self.default_of(key, resource) == Some(value.clone());
        if is_default || value.try_to::<NodePath>().is_ok_and(|path| path.is_empty()) {
            self.presets.remove(key);
        } else {
            self.presets.insert(key.to_owned(), value);
            self.due.insert(key.to_owned());
        }
    }

    /// The presets that name no node.
    pub fn loose_paths(&self, node: &Gd<Node>) -> Vec<String> {
        let check = |(key, value): (&String, &Variant)| {
            Some(named(node, &format!("The key \"{key}\""), &value.try_to().ok()?).err()?.0)
        };
        self.presets.iter().filter_map(check).collect()
    }
}

/// A world gives each new brain other chance, so one with a seed of its own is restored from one
/// that was made outside.
fn add(definition: &Definition, seed: i64, space: Space) -> Outcome<BrainHandle> {
    let seed = if seed == 0 { random_seed() } else { seed as u64 };
    let mut settings = BrainSettings::default();
    settings.paused = true;
    with_world(space, |world| {
        let handle = world.add_brain(definition, settings)?;
        world.restore_brain(handle, &Brain::new(definition, seed).save())?;
        Ok(handle)
    })
}

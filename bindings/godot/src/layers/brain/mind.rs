//! A brain node's brain. It stays in the world, paused, while the node is out of the tree, and so
//! keeps its blackboard and its place.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use wayfold::decision::{Brain, Definition, Value};
use wayfold::world::{BrainHandle, BrainSettings};

use super::blackboard::{
    Entry, holds_ids, id_of, key_info, paths_in, property_of, stored, takes_path, variant_of,
    with_nodes,
};
use super::debugger;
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
    /// The nodes in each list of ids, with the ids that were last written for them.
    listed: BTreeMap<String, Vec<(InstanceId, u64)>>,
    /// The keys that scripts work out.
    pub conditions: Arc<[String]>,
    /// The actions, services and conditions that it has complained of.
    pub unhandled: BTreeSet<String>,
}

impl Mind {
    pub fn new(space: Space) -> Self {
        let (presets, due, bound, listed, conditions, unhandled) = Default::default();
        Self { space, brain: None, presets, due, bound, listed, conditions, unhandled }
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
        let stamp = opened.as_ref().ok().map(|opened| opened.1.origin);
        let is_there = self.inspect(|_| ()).is_some();
        self.brain.take_if(|brain| Some(brain.1.origin) != stamp || !is_there);
        let (definition, stamp) = opened?;
        let handle = match self.handle() {
            Some(handle) if self.brain.as_ref().is_some_and(|brain| brain.1 == stamp) => handle,
            Some(handle) => {
                self.reload(handle, &definition)?;
                self.adopt(&definition, resource);
                self.brain.iter_mut().for_each(|brain| brain.1 = stamp);
                handle
            }
            None => {
                let handle = add(&definition, seed, self.space)?;
                self.brain = Some((Lease::new(handle, node, self.space), stamp));
                (self.due, self.bound) = (self.presets.keys().cloned().collect(), BTreeMap::new());
                self.listed.clear();
                self.adopt(&definition, resource);
                handle
            }
        };
        self.apply_presets(node, &definition);
        Ok(handle)
    }

    /// Notes what scripts and the debugger need to know of the definition that it now runs.
    fn adopt(&mut self, definition: &Definition, resource: &Resource) {
        let conditions = definition.keys().filter(|key| key.is_condition);
        self.conditions = conditions.map(|key| key.name.to_owned()).collect();
        resource.iter().for_each(debugger::announce);
    }

    /// Goes on under an edited file. A key that is new, or of another type, gets its preset again.
    fn reload(&mut self, brain: BrainHandle, definition: &Definition) -> Outcome {
        let Some(old) = self.inspect(|own| own.definition().clone()) else { return Ok(()) };
        with_world(self.space, |world| world.reload_brain(brain, definition))?;
        let shape = |own, key| key_info(own, key).ok().map(|key| (key.value_type, key.list));
        let names: Vec<String> =
            old.keys().chain(definition.keys()).map(|key| key.name.to_owned()).collect();
        for key in names.iter().filter(|key| shape(&old, key) != shape(definition, key)) {
            self.bound.remove(key);
            self.listed.remove(key);
            self.due.insert(key.clone());
        }
        Ok(())
    }

    fn apply_presets(&mut self, node: &Gd<Node>, definition: &Definition) {
        for key in std::mem::take(&mut self.due) {
            // A scene may hold a key that the file no longer has.
            let Some(value) = self.presets.get(&key).filter(|_| definition.key(&key).is_ok())
            else {
                continue;
            };
            if !paths_in(value).is_empty() && !node.is_inside_tree() {
                self.due.insert(key);
                continue;
            }
            let value = with_nodes(value, node, &key);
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
        let items_of = |key: &str| self.inspect(|own| own.list(key).ok()).flatten();
        let lists = self.listed.keys().filter_map(|key| Some((key.clone(), items_of(key)?)));
        let lists: Vec<_> = lists.collect();
        with_world(self.space, |world| world.restore_brain(brain, bytes))?;
        // Paths have yet to be followed, and ids of another run mean nothing in this one.
        let is_stale =
            |item: &Value| matches!(*item, Value::Id(id) if id != 0 && self.node_for(id).is_none());
        for (key, items) in &lists {
            if items_of(key).is_some_and(|restored| restored.iter().any(is_stale)) {
                with_world(self.space, |world| world.set_brain_list(brain, key.as_str(), items))?;
            }
        }
        let has_ids = |key: &&String| {
            self.inspect(|own| key_info(own.definition(), key).is_ok_and(holds_ids)) == Some(true)
        };
        self.due = self.due.iter().filter(has_ids).cloned().collect();
        self.bound.values_mut().for_each(|bound| bound.1 = None);
        self.refresh_ids()
    }

    /// The nodes that keys hold, for a saved game.
    pub fn save(&self) -> Record {
        let record = |key: &str, node, id: u64| {
            Record::default().with("key", key).with_node("node", node).with("id", id as i64)
        };
        let bound = self.bound.iter().map(|(key, own)| record(key, own.0, own.1.unwrap_or(0)));
        let listed = (self.listed.iter())
            .flat_map(|(key, nodes)| nodes.iter().map(move |own| record(key, own.0, own.1)));
        Record::default().with_records("bound", bound).with_records("listed", listed)
    }

    /// Takes over the brain of a saved game. Its actions are asked for again. If its file has been
    /// edited since, it goes on under the new one.
    pub fn load(
        &mut self,
        record: Option<&Record>,
        node: &Gd<Node>,
        resource: &Resource,
    ) -> Outcome {
        let opened = WayfoldBrainDefinition::open(resource).ok();
        self.brain =
            opened.as_ref().and_then(|own| Some((Lease::load(record, node, self.space)?, own.1)));
        let (Some(brain), Some(record), Some((definition, _))) = (self.handle(), record, opened)
        else {
            return Ok(());
        };
        let nodes_under = |name: &str| {
            record.records(name).into_iter().filter_map(|own| {
                let held = own.node("node", node)?.instance_id();
                Some((own.get::<String>("key"), held, own.get::<i64>("id") as u64))
            })
        };
        self.bound = nodes_under("bound").map(|(key, held, id)| (key, (held, Some(id)))).collect();
        (self.due, self.listed) = Default::default();
        for (key, held, id) in nodes_under("listed") {
            self.listed.entry(key).or_default().push((held, id));
        }
        self.adopt(&definition, resource);
        if self.inspect(|own| own.definition().source() != definition.source()) == Some(true) {
            return self.reload(brain, &definition);
        }
        with_world(self.space, |world| Ok(world.restore_brain(brain, &world.save_brain(brain)?)?))
    }

    pub fn set(&mut self, key: &str, value: &Variant) -> Outcome {
        let Some((brain, definition)) =
            self.handle().zip(self.inspect(|own| own.definition().clone()))
        else {
            return Ok(());
        };
        let entry = Entry::read(key_info(&definition, key)?, value, self.space)?;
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
            Entry::Text(text) => {
                with_world(self.space, |world| world.set_brain_text(brain, key, &text))?
            }
            Entry::Texts(texts) => {
                with_world(self.space, |world| world.set_brain_text_list(brain, key, &texts))?
            }
            Entry::List(values, nodes) => {
                with_world(self.space, |world| world.set_brain_list(brain, key, &values))?;
                self.listed.insert(key.to_owned(), nodes);
                self.listed.retain(|_, nodes| !nodes.is_empty());
            }
        }
        self.refresh_ids()
    }

    pub fn get(&self, key: &str) -> Outcome<Variant> {
        let of_id = |id: u64| {
            let own = self.bound.get(key).filter(|bound| bound.1 == Some(id)).map(|bound| bound.0);
            match own.or(self.node_for(id)) {
                Some(node) => Gd::<Node>::try_from_instance_id(node).ok().to_variant(),
                None if id == 0 => Variant::nil(),
                None => (id as i64).to_variant(),
            }
        };
        let read =
            |own: &Brain| variant_of(own, key_info(own.definition(), key)?, self.space, &of_id);
        self.inspect(read).unwrap_or(Ok(Variant::nil()))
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
        for (key, nodes) in &mut self.listed {
            for (node, written) in nodes {
                let (id, key) = (id_of(*node, self.space), key.as_str());
                let old = std::mem::replace(written, id);
                if old != id {
                    with_world(self.space, |world| {
                        let mut items = world.brain(brain)?.list(key)?;
                        items
                            .iter_mut()
                            .filter(|own| **own == Value::Id(old))
                            .take(1)
                            .for_each(|own| *own = Value::Id(id));
                        world.set_brain_list(brain, key, &items)
                    })?;
                }
            }
        }
        Ok(())
    }

    pub fn node_for(&self, id: u64) -> Option<InstanceId> {
        let bound = self.bound.values().find(|bound| id != 0 && bound.1 == Some(id));
        let listed =
            || self.listed.values().flatten().find(|own| id != 0 && own.1 == id).map(|own| own.0);
        bound.map(|bound| bound.0).or_else(listed).or(owner_id(id, self.space))
    }

    pub fn properties(&self, resource: &Resource) -> Vec<PropertyInfo> {
        let Ok((definition, _)) = WayfoldBrainDefinition::open(resource) else {
            // While the file is broken, saving the scene must not lose them.
            return self.presets.iter().map(|(key, value)| stored(key, value)).collect();
        };
        let own = definition.keys().filter(|key| !key.built_in && !key.is_condition);
        own.map(|key| property_of(key, self.presets.contains_key(key.name), self.space)).collect()
    }

    /// What the file gives a key, as a property.
    pub fn default_of(&self, key: &str, resource: &Resource) -> Option<Variant> {
        let fresh = Brain::new(&WayfoldBrainDefinition::open(resource).ok()?.0, 0);
        let key = key_info(fresh.definition(), key).ok()?;
        match takes_path(key.value_type) {
            true => Some(NodePath::default().to_variant()),
            false => variant_of(&fresh, key, self.space, &|id| (id as i64).to_variant()).ok(),
        }
    }

    /// In a running game, the present value of a key that does not take a path.
    pub fn property(&self, key: &str, resource: &Resource) -> Option<Variant> {
        let is_live = |own: &Brain| {
            key_info(own.definition(), key)
                .is_ok_and(|key| !takes_path(key.value_type) && !holds_ids(key))
        };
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
        let check =
            |key: &str, path| Some(named(node, &format!("The key \"{key}\""), &path).err()?.0);
        let faults = (self.presets.iter())
            .flat_map(|(key, value)| paths_in(value).into_iter().map(move |path| check(key, path)));
        faults.flatten().collect()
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

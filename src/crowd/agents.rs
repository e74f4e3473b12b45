//! The table of a crowd's agents. It notes which of them are changed between steps, so that a step
//! need not read those that sleep.

use std::ops::Deref;

use super::agent::Agent;
use super::bodies::Body;
use crate::error::Result;
use crate::geometry::plan::Lattice;
use crate::slots::{Key, Slots};
use crate::stored::{Reader, Stored, Writer};

pub(super) struct Agents {
    slots: Slots<Agent>,
    /// By slot, whether its body is up to date. Those past the end are not.
    is_published: Vec<bool>,
}

impl Deref for Agents {
    type Target = Slots<Agent>;

    fn deref(&self) -> &Slots<Agent> {
        &self.slots
    }
}

impl Agents {
    pub fn new() -> Self {
        Self { slots: Slots::new("agent"), is_published: Vec::new() }
    }

    fn touch(&mut self, slot: u32) {
        if let Some(is_published) = self.is_published.get_mut(slot as usize) {
            *is_published = false;
        }
    }

    pub fn insert(&mut self, agent: Agent) -> Result<Key> {
        self.slots.insert(agent).inspect(|key| self.touch(key.slot))
    }

    pub fn remove(&mut self, key: Key) -> Result<Agent> {
        self.slots.remove(key).inspect(|_| self.touch(key.slot))
    }

    /// It wakes the agent.
    pub fn get_mut(&mut self, key: Key) -> Result<&mut Agent> {
        self.touch(key.slot);
        self.slots.get_mut(key).map(Agent::woken)
    }

    /// As [`Agents::get_mut`], for whoever is in a slot.
    pub fn in_slot_mut(&mut self, slot: u32) -> Option<&mut Agent> {
        self.touch(slot);
        self.slots.slots_mut().get_mut(slot as usize)?.as_mut().map(Agent::woken)
    }

    /// As [`Agents::get_mut`], for each that is `wanted`.
    pub fn select_mut(
        &mut self,
        wanted: impl Fn(&Agent) -> bool,
    ) -> impl Iterator<Item = &mut Agent> {
        let is_published = &mut self.is_published;
        self.slots.iter_mut().filter(move |(_, agent)| wanted(agent)).map(|(key, agent)| {
            if let Some(is_published) = is_published.get_mut(key.slot as usize) {
                *is_published = false;
            }
            agent.woken()
        })
    }

    /// Takes an agent out of its slot for a while.
    pub fn lend(&mut self, slot: u32) -> Option<Agent> {
        self.in_slot_mut(slot)?;
        self.slots.slots_mut()[slot as usize].take()
    }

    pub fn put_back(&mut self, slot: u32, agent: Agent) {
        self.slots.slots_mut()[slot as usize] = Some(agent);
    }

    /// It wakes nobody and notes no change, so the caller must see to the bodies.
    pub fn slots_mut(&mut self) -> &mut [Option<Agent>] {
        self.slots.slots_mut()
    }

    /// Makes `bodies` those of the slots.
    pub fn publish(&mut self, bodies: &mut Vec<Body>, lattice: Lattice) {
        let agents = &*self.slots.slots_mut();
        bodies.resize(agents.len(), Body::default());
        self.is_published.resize(agents.len(), false);
        let body = |agent: &Option<Agent>| {
            agent.as_ref().map_or_else(Body::default, |agent| Body::of_agent(agent, lattice))
        };
        for (slot, is_published) in self.is_published.iter_mut().enumerate() {
            if !*is_published {
                (bodies[slot], *is_published) = (body(&agents[slot]), true);
            }
        }
    }
}

impl Agent {
    fn woken(&mut self) -> &mut Self {
        self.is_asleep = false;
        self
    }
}

impl Clone for Agents {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), is_published: Vec::new() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.slots.clone_from(&source.slots);
        self.is_published.clear();
    }
}

impl Stored for Agents {
    fn write(&self, writer: &mut Writer) {
        self.slots.write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let mut slots = super::migration::read_agents(reader)?;
        slots.set_noun("agent");
        Ok(Self { slots, is_published: Vec::new() })
    }
}

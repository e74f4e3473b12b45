//! The order in which agents are stepped: across the ground, so that the bodies and polygons that
//! one has read are still in the cache for the next. The order cannot change any result.

use super::agent::Agent;
use super::bodies::{Bodies, Body, Flag, Kind};
use super::step::{Scratch, Situation, Surroundings};
use crate::navmesh::NONE;
use crate::simd::{prefetch, vectorised};
use crate::workers::Workers;

/// Agents in one piece of parallel work.
const BATCH: usize = 128;
/// Entries by which an agent is fetched from memory ahead of its step.
const LEAD: usize = 3;

/// A slot, its agent, and the body that the next step will see.
type Entry<'a> = Option<(u32, &'a mut Option<Agent>, &'a mut Body)>;

#[derive(Default)]
pub(super) struct UpdateOrder {
    /// By slot, the place in the order; [`NONE`] for those that sleep.
    places: Vec<u32>,
    /// Empty between steps, and kept for its storage.
    entries: Vec<Entry<'static>>,
    /// The agents' bodies after the step.
    pub next_bodies: Vec<Body>,
    /// One for each thread.
    pub scratch: Vec<Scratch>,
}

impl UpdateOrder {
    pub fn step(&mut self, agents: &mut [Option<Agent>], around: &Surroundings, workers: &Workers) {
        let (count, bodies) = (self.arrange(agents.len(), around.bodies), &around.bodies.all);
        let mut entries = emptied(std::mem::take(&mut self.entries));
        entries.reserve(agents.len());
        entries.resize_with(count, || None);
        self.next_bodies.resize(agents.len(), Body::default());
        let slots = (0..).zip(agents).zip(&mut self.next_bodies).zip(&self.places);
        for (((slot, agent), next_body), &place) in slots {
            match entries.get_mut(place as usize) {
                Some(entry) => *entry = Some((slot, agent, next_body)),
                None => *next_body = bodies[slot as usize],
            }
        }
        workers.for_each(entries.chunks_mut(BATCH), &mut self.scratch, |scratch, entries| {
            vectorised(
                #[inline(always)]
                || step_all(entries, around, scratch),
            );
        });
        self.entries = emptied(entries);
    }

    /// Returns how many are awake. Those that are not in the grid come last.
    fn arrange(&mut self, slots: usize, bodies: &Bodies) -> usize {
        self.places.clear();
        let is_awake = bodies.all[..slots].iter().map(|body| body.has(Flag::Awake));
        self.places.extend(is_awake.map(|is_awake| if is_awake { 0 } else { NONE }));
        let absent =
            (0..slots as u32).filter(|&slot| bodies.all[slot as usize].kind == Kind::Absent);
        let mut next = 0;
        bodies.grid.order().chain(absent).for_each(|slot| {
            if let Some(place) = self.places.get_mut(slot as usize).filter(|place| **place != NONE)
            {
                (*place, next) = (next, next + 1);
            }
        });
        next as usize
    }
}

#[inline(always)]
fn step_all(entries: &mut [Entry], around: &Surroundings, scratch: &mut Scratch) {
    let bodies = &around.bodies.all;
    for index in 0..entries.len() {
        if let Some(Some((slot, agent, next_body))) = entries.get(index + LEAD) {
            prefetch::<Option<Agent>>(agent);
            prefetch::<Body>(next_body);
            prefetch(&bodies[*slot as usize]);
        }
        if let Some((slot, Some(agent), next_body)) = &mut entries[index] {
            let here = Situation::new(agent, *slot, around);
            agent.step(&here, scratch);
            **next_body = Body::of_agent(agent, here.mesh.layout.lattice);
        }
    }
}

/// The same storage for another lifetime. The standard library collects such a list in place.
fn emptied<'a>(mut entries: Vec<Entry<'_>>) -> Vec<Entry<'a>> {
    entries.clear();
    entries.into_iter().map(|_| None).collect()
}

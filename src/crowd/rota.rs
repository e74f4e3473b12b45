//! The order in which agents are stepped: across the ground, so that the bodies and polygons that
//! one has read are still in the cache for the next. The order cannot change any result.

use super::agent::Agent;
use super::bodies::Bodies;
use super::walker::{Scratch, Surroundings, Walker};
use crate::navmesh::NONE;
use crate::simd::{prefetch, vectorised};
use crate::workers::Workers;

/// Agents in one piece of parallel work.
const BATCH: usize = 128;
/// Turns by which an agent is fetched from memory ahead of its step.
const LEAD: usize = 3;

/// A slot and what it holds.
type Turn<'a> = Option<(u32, &'a mut Option<Agent>)>;

#[derive(Default)]
pub(super) struct Rota {
    /// By slot, the place in the order.
    places: Vec<u32>,
    /// Empty between steps, and kept for its storage.
    turns: Vec<Turn<'static>>,
    scratch: Vec<Scratch>,
}

impl Rota {
    pub fn step(&mut self, agents: &mut [Option<Agent>], around: &Surroundings, workers: &Workers) {
        self.arrange(agents.len(), around.bodies);
        let mut turns = emptied(std::mem::take(&mut self.turns));
        turns.resize_with(agents.len(), || None);
        for (turn, &place) in (0..).zip(agents).zip(&self.places) {
            turns[place as usize] = Some(turn);
        }
        let bodies = &around.bodies.all;
        workers.for_each(turns.chunks_mut(BATCH), &mut self.scratch, |scratch, turns| {
            for index in 0..turns.len() {
                if let Some(Some((_, agent))) = turns.get(index + LEAD) {
                    prefetch::<Option<Agent>>(agent);
                }
                if let Some(Some((_, Some(next)))) = turns.get(index + 1) {
                    // The last body stands in for no neighbour, which saves a branch.
                    let body = |&index: &u32| &bodies[(index as usize).min(bodies.len() - 1)];
                    next.neighbours.iter().map(body).for_each(prefetch);
                }
                if let Some((slot, Some(agent))) = &mut turns[index] {
                    vectorised(
                        #[inline(always)]
                        || Walker::new(agent, *slot, around, scratch).step(),
                    );
                }
            }
        });
        self.turns = emptied(turns);
    }

    /// Those that are not in the grid, such as agents on links, come last.
    fn arrange(&mut self, slots: usize, bodies: &Bodies) {
        self.places.clear();
        self.places.resize(slots, NONE);
        let mut next = 0;
        for slot in bodies.grid.order().filter(|&index| (index as usize) < slots) {
            (self.places[slot as usize], next) = (next, next + 1);
        }
        for place in self.places.iter_mut().filter(|place| **place == NONE) {
            (*place, next) = (next, next + 1);
        }
    }
}

/// The same storage for another lifetime. The standard library collects such a list in place.
fn emptied<'a>(mut turns: Vec<Turn<'_>>) -> Vec<Turn<'a>> {
    turns.clear();
    turns.into_iter().map(|_| None).collect()
}

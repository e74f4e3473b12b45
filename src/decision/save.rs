//! A running brain as bytes.

use glam::Vec3;

use super::blackboard::BUILT_IN_SLOTS;
use super::program::{Kind, Program, status_word};
use super::words::Words;
use super::{Brain, Definition, Status, ValueType};
use crate::Random;
use crate::bytes::{Reader, Writer, open_envelope};
use crate::chance::Picker;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::hash::{digest, mix};
use crate::slots::{GENERATION_BITS, SLOT_BITS};

const MAGIC: [u8; 8] = *b"WFBRAIN\0";
const VERSION: u32 = 1;
pub(super) const BUILT_IN_SIZE: usize = BUILT_IN_SLOTS[BUILT_IN_SLOTS.len() - 1];

impl Brain {
    /// Its blackboard, timers, chance and place in the definition. An action that was running is
    /// started again by the restored brain's first tick.
    pub fn save(&self) -> Vec<u8> {
        self.save_with(|_| Status::Running)
    }

    /// [`Brain::save`] for a host with results that the brain has not polled yet. `status` gives
    /// that of a ticket, and an action that has ended is not started again.
    pub fn save_with(&self, status: impl Fn(u64) -> Status) -> Vec<u8> {
        let mut writer = Writer::new(MAGIC, VERSION);
        writer.u64(self.definition.program().fingerprint);
        writer.f64(self.memory.clock);
        writer.f64(self.due);
        writer.f32(self.interval);
        writer.u64(self.memory.random.state());
        // The built-in keys go apart, so that a later release can add some.
        let words = self.lasting_words(status);
        for part in <[&[u32]; 2]>::from(words.split_at(BUILT_IN_SIZE)) {
            writer.list(part, |writer, &word| writer.u32(word));
        }
        if let Some(routes) = &self.memory.routes {
            for points in &routes.points {
                writer.list(points, |writer, point| {
                    point.to_array().into_iter().for_each(|coordinate| writer.f32(coordinate));
                });
            }
            for picker in &routes.pickers {
                let state = picker.as_ref().map_or(&[][..], Picker::state);
                writer.list(state, |writer, &word| writer.u32(word));
            }
        }
        writer.finish()
    }

    /// A ticket means nothing to another host, and a search that found nothing may find a plan
    /// once the definition has been tuned.
    fn lasting_words(&self, status: impl Fn(u64) -> Status) -> Box<[u32]> {
        let (program, mut words) = (self.definition.program(), self.memory.words.clone());
        for (node, step) in program.nodes.iter().enumerate() {
            if let Kind::Planner(planner) = &step.kind {
                planner.forget_searches(&mut words);
            }
            if let Some(request) = step.kind.request().filter(|_| words.bit(program.acting, node)) {
                let ended = status_word(status(words.wide(request.ticket)));
                words.set_wide(request.ticket, ended.into());
                words.set_bit(program.acting, node, false);
            }
        }
        words
    }

    /// A brain that goes on from [`Brain::save`]. The definition must have the nodes and keys
    /// that the saved one had; its numbers and formulas may differ.
    pub fn restore(definition: &Definition, bytes: &[u8]) -> Result<Self> {
        let mut reader = open_envelope(bytes, "saved brain", MAGIC, VERSION)?;
        if reader.u64()? != definition.program().fingerprint {
            refuse!(
                InvalidData,
                "the brain was saved with a definition that has other nodes or keys"
            );
        }
        let mut brain = Self::new(definition, 0);
        brain.read(&mut reader).and_then(|()| reader.finish()).map_err(|error| {
            match error.kind() {
                ErrorKind::InvalidData => error,
                _ => Error::new(
                    ErrorKind::InvalidData,
                    format!("the saved brain does not fit: {error}"),
                ),
            }
        })?;
        Ok(brain)
    }

    fn read(&mut self, reader: &mut Reader) -> Result<()> {
        let definition = self.definition.clone();
        let program = definition.program();
        (self.memory.clock, self.due, self.interval) =
            (reader.f64()?, reader.f64()?, reader.f32()?);
        self.memory.random = Random::new(reader.u64()?);
        let mut words = reader.list(Reader::u32)?;
        words.resize(BUILT_IN_SIZE, 0);
        words.extend(reader.list(Reader::u32)?);
        self.memory.words = words.into();
        let times = [self.memory.clock, self.due, self.interval.into()];
        if times.iter().any(|time| !(0.0..f64::INFINITY).contains(time))
            || !is_possible(program, &self.memory.words)
        {
            refuse!(InvalidData, "the saved brain is corrupt: no run could have led to its state");
        }
        for key in definition.keys() {
            if key.value_type == ValueType::Route {
                let point = |reader: &mut Reader| {
                    Ok(Vec3::new(reader.f32()?, reader.f32()?, reader.f32()?))
                };
                self.set_route(key.key, &reader.list(point)?)?;
            } else if let Ok(value) = self.get(key.key) {
                self.set(key.key, value)?;
            } else {
                definition.slot(key.key)?.check(&self.memory.words)?;
            }
        }
        let pickers = self.memory.routes.iter_mut().flat_map(|routes| &mut routes.pickers);
        for (picker, &(_, avoid_last)) in pickers.zip(&program.random_patrols) {
            let state = reader.list(Reader::u32)?;
            // If `avoid_last` has been tuned since, the patrol may start afresh.
            if let Some(fresh) = picker.as_mut().filter(|own| own.state().len() == state.len())
                && let Ok(saved) = Picker::restore(&state, avoid_last)
            {
                *fresh = saved;
            }
        }

        Ok(())
    }

    /// A hash of its state, equal for two brains that were given the same calls. Of an id it takes
    /// the low 42 bits, which are the same for handles of two such worlds.
    pub fn state_hash(&self) -> u64 {
        let program = self.definition.program();
        let mut words = self.lasting_words(|_| Status::Running);
        for key in &program.keys {
            let ids = match key.list {
                Some(list) if list.item == ValueType::Id => key.slot + 1..key.range().end,
                None if key.value_type == ValueType::Id => key.range(),
                _ => continue,
            };
            for slot in ids.step_by(2) {
                let id = words.wide(slot);
                words.set_wide(slot, id & ((1 << (SLOT_BITS + GENERATION_BITS)) - 1));
            }
        }
        let wide = [self.memory.clock.to_bits(), self.due.to_bits(), self.memory.random.state()];
        let mut hash = digest(wide.into_iter().fold(0, |hash, part| mix(hash ^ part)), words);
        if let Some(routes) = &self.memory.routes {
            let points = routes.points.iter().flat_map(|points| points.iter());
            hash = digest(hash, points.flat_map(|point| point.to_array().map(f32::to_bits)));
            hash = digest(hash, routes.pickers.iter().flatten().flat_map(Picker::state).copied());
        }
        hash
    }
}

/// Whether every running node is in a running parent, and none has a ticket.
fn is_possible(program: &Program, words: &[u32]) -> bool {
    let is_running = |node: usize| words.bit(program.running, node);
    words.len() == program.words.len()
        && program.labels.iter().enumerate().all(|(node, label)| {
            !words.bit(program.acting, node)
                && (!is_running(node) || label.parent.is_none_or(|own| is_running(own as usize)))
        })
}
